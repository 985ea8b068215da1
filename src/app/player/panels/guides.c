/* The guides are lines in the effect's space: the grid, the axes, and the outlines of shapes and
 * forces. */
#include "app/player/panels/panel.h"

#include "app/player/playback/nice_number.h"

enum { GRID_REACH = 12, GRID_MAJOR = 5, GRID_CELLS_PER_VIEW = 12, MOST_OUTLINE_SEGMENTS = 50000 };

static const Rgba axis_colors[3] = {0xf2635fff, 0x6fcf6aff, 0x5c9dffff};

typedef struct Projector {
    Canvas *canvas;
    Box screen;
    mat4 world_to_clip;
    bool is_on_light;
    Rgba emitter_color; /* of the emitter being outlined */
    bool draws_halos;
    int segments_left;
} Projector;

static Point to_screen(const Projector *projector, const vec4 clip) {
    const Box screen = projector->screen;
    return (Point){screen.x + (1 + clip[0] / clip[3]) * screen.width / 2,
                   screen.y + (1 - clip[1] / clip[3]) * screen.height / 2};
}

/* Cuts a segment down to what lies within the picture's four sides, which also leaves out all that
 * is behind the camera. Returns whether anything is left. */
static bool clip_segment(vec4 from, vec4 to) {
    float enter = 0, leave = 1;
    for (int side = 0; side < 4; side++) {
        const float sign = side % 2 ? 1.0F : -1.0F;
        const float start = from[3] + sign * from[side / 2], end = to[3] + sign * to[side / 2];
        if (start < 0 && end < 0) return false;
        if (start < 0) enter = fmaxf(enter, start / (start - end));
        if (end < 0) leave = fminf(leave, start / (start - end));
    }
    vec4 first;
    glm_vec4_lerp(from, to, enter, first);
    glm_vec4_lerp(from, to, leave, to);
    glm_vec4_copy(first, from);
    return enter <= leave && from[3] > 0 && to[3] > 0;
}

static void to_clip(Projector *projector, const vec3 world, vec4 clip) {
    glm_mat4_mulv(projector->world_to_clip, (vec4){world[0], world[1], world[2], 1}, clip);
}

static void draw_segment(Projector *projector, const vec3 from, const vec3 to, float width,
                         Rgba color) {
    vec4 start, end;
    to_clip(projector, from, start);
    to_clip(projector, to, end);
    if (!clip_segment(start, end)) return;
    canvas_line(projector->canvas, to_screen(projector, start), to_screen(projector, end), width,
                color);
}

/* Returns the axis across the grid: the floor's, or z where the xy plane is all there is to see. */
static int grid_normal(const Preview *preview) {
    const mote_view view = camera_view(&preview->home);
    if (view.orthographic && fabsf(view.forward.z) > 0.999F) return 2;
    const float *up = preview->camera.up;
    if (fabsf(up[1]) >= fabsf(up[0]) && fabsf(up[1]) >= fabsf(up[2])) return 1;
    return fabsf(up[2]) >= fabsf(up[0]) ? 2 : 0;
}

/* Lines go a cell at a time, so that the grid can fade towards its rim. */
static void draw_grid(Projector *projector, const Preview *preview, float cell) {
    const int normal = grid_normal(preview);
    const Rgba color = projector->is_on_light ? 0x000000ff : 0xffffffff;
    for (int turn = 1; turn <= 2; turn++) {
        const int along = (normal + turn) % 3, across = (normal + 3 - turn) % 3;
        const float middle_along = roundf(preview->camera.target[along] / cell);
        const float middle_across = roundf(preview->camera.target[across] / cell);
        for (int line = -GRID_REACH; line <= GRID_REACH; line++) {
            const float number = middle_across + (float)line;
            const float strength = fmodf(number, GRID_MAJOR) == 0 ? 0.34F : 0.17F;
            for (int step = -GRID_REACH; step < GRID_REACH; step++) {
                const float out = hypotf((float)line, (float)step + 0.5F) / GRID_REACH;
                vec3 from = {0}, to = {0};
                from[across] = to[across] = number * cell;
                from[along] = (middle_along + (float)step) * cell;
                to[along] = from[along] + cell;
                if (out < 1)
                    draw_segment(projector, from, to, 1,
                                 rgba_fade(color, strength * (1 - out * out)));
            }
        }
    }
}

static void draw_axes(Projector *projector, int dimensions, float length) {
    for (int axis = 0; axis < dimensions && axis < 3; axis++) {
        vec3 tip = {0};
        tip[axis] = length;
        draw_segment(projector, (vec3){0}, tip, 1.6F, axis_colors[axis]);
        vec4 clip;
        to_clip(projector, tip, clip);
        if (clip[3] <= 0 || !box_contains(projector->screen, to_screen(projector, clip))) continue;
        const Point at = to_screen(projector, clip);
        const char name[] = {(char)('x' + axis), '\0'};
        canvas_disc(projector->canvas, at, 7.5F, axis_colors[axis]);
        text_centered(projector->canvas, (Box){at.x - 8, at.y - 9, 16, 16}, HEADING(0x101216ff),
                      name);
    }
}

static void draw_outline(void *user, mote_outline kind, mote_vector from, mote_vector to) {
    Projector *projector = user;
    if (projector->segments_left <= 0) return;
    projector->segments_left--;
    Rgba color = kind == MOTE_OUTLINE_FORCE      ? 0xd68bffff
                 : kind == MOTE_OUTLINE_COLLIDER ? 0xdfe5eeff
                                                 : projector->emitter_color;
    if (projector->is_on_light) color = (color >> 1 & 0x7f7f7f00) | (color & 0xff);
    const bool is_main =
        kind == MOTE_OUTLINE_SHAPE || kind == MOTE_OUTLINE_PATH || kind == MOTE_OUTLINE_GOAL;
    float width = is_main ? 1.4F : 1;
    color = rgba_fade(color, is_main ? 1 : 0.75F);
    if (projector->draws_halos) {
        width += 2;
        color = projector->is_on_light ? 0xffffff50 : 0x00000060;
    }
    draw_segment(projector, (vec3){from.x, from.y, from.z}, (vec3){to.x, to.y, to.z}, width, color);
}

static void draw_outline_pass(Projector *projector, const Preview *preview, bool only_highlighted) {
    const Playback *playback = &preview->playback;
    const float reach = camera_span(&preview->home) / 5;
    projector->segments_left = MOST_OUTLINE_SEGMENTS;
    for (size_t emitter = 0; mote_effect_emitter(playback->effect, emitter); emitter++) {
        if (!tuning_shows(&playback->tuning, emitter)) continue;
        if (only_highlighted && !view_highlights(preview->view, emitter)) continue;
        projector->emitter_color = panel_emitter_color(playback, emitter);
        mote_each_outline(playback->instance, emitter, reach, draw_outline, projector);
    }
}

/* A pass of halos goes first, so that the lines can be seen against a bright effect. */
static void draw_outlines(Projector *projector, const Preview *preview, bool only_highlighted) {
    projector->draws_halos = true;
    draw_outline_pass(projector, preview, only_highlighted);
    projector->draws_halos = false;
    draw_outline_pass(projector, preview, only_highlighted);
}

float guides_grid_spacing(const Camera *camera) {
    return (float)nice_number(camera_span(camera) / GRID_CELLS_PER_VIEW);
}

static bool has_light_background(mote_gl_look look) {
    const mote_color color = look.background;
    return look.backdrop == MOTE_GL_BACKDROP_COLOR && !look.overdraw &&
           0.21F * color.red + 0.72F * color.green + 0.07F * color.blue > 0.55F;
}

void guides_draw_border(Canvas *canvas, Box screen, const Preview *preview) {
    const mote_gl_look look = preview_look(preview);
    if (!pixel_art_has_grid(&look.art)) return;
    canvas_outline(canvas, box_inset(screen, -1, -1), 0,
                   has_light_background(look) ? 0x00000040 : 0xffffff30);
}

void guides_draw(Canvas *canvas, Box screen, const Preview *preview, bool with_highlights) {
    const Playback *playback = &preview->playback;
    Projector projector = {.canvas = canvas,
                           .screen = screen,
                           .is_on_light = has_light_background(preview_look(preview))};
    camera_matrix(&preview->camera, screen.width / screen.height, projector.world_to_clip);
    const float cell = guides_grid_spacing(&preview->camera);
    if (preview->view->shows[TOGGLE_GRID]) draw_grid(&projector, preview, cell);
    const bool outlines_all = preview->view->shows[TOGGLE_OUTLINES];
    if (outlines_all || with_highlights) draw_outlines(&projector, preview, !outlines_all);
    if (preview->view->shows[TOGGLE_AXES]) {
        draw_axes(&projector, mote_instance_settings(playback->instance)->dimensions, 2 * cell);
    }
}
