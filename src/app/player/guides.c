/* Lines in the effect's space: the grid, the axes, and the outlines of shapes and forces. */
#include "app/player/panels/panel.h"

#include <math.h>

#include "app/player/picture.h"
#include "app/player/round_number.h"

enum { GRID_REACH = 12, GRID_MAJOR = 5, GRID_CELLS_PER_VIEW = 12, MOST_OUTLINE_SEGMENTS = 50000 };

static const Paint axis_paints[3] = {0xf2635fff, 0x6fcf6aff, 0x5c9dffff};

typedef struct Projector {
    Canvas *sheet;
    Box screen;
    mat4 world_to_clip;
    bool is_ground_light;
    Paint emitter_color; /* of the outlines in hand */
    bool draws_halos;
    int segments_left;
} Projector;

static Point to_screen(const Projector *lens, const vec4 clip) {
    return (Point){(1 + clip[0] / clip[3]) * lens->screen.width / 2,
                   (1 - clip[1] / clip[3]) * lens->screen.height / 2};
}

/* Cuts a segment down to what lies within the picture's four sides, which also leaves out all that
 * is behind the eye. Returns whether anything is left. */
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

static void to_clip(Projector *lens, const vec3 world, vec4 clip) {
    glm_mat4_mulv(lens->world_to_clip, (vec4){world[0], world[1], world[2], 1}, clip);
}

static void draw_segment(Projector *lens, const vec3 from, const vec3 to, float width,
                         Paint color) {
    vec4 start, end;
    to_clip(lens, from, start);
    to_clip(lens, to, end);
    if (!clip_segment(start, end)) return;
    canvas_line(lens->sheet, to_screen(lens, start), to_screen(lens, end), width, color);
}

/* The floor, or the xy plane where that is all there is to see. */
static int grid_normal(const Player *self) {
    const mote_view view = camera_view(&self->first_eye);
    if (view.orthographic && fabsf(view.forward.z) > 0.999F) return 2;
    const float *up = self->eye.up;
    if (fabsf(up[1]) >= fabsf(up[0]) && fabsf(up[1]) >= fabsf(up[2])) return 1;
    return fabsf(up[2]) >= fabsf(up[0]) ? 2 : 0;
}

/* Lines go a cell at a time, so that the grid can fade towards its rim. */
static void draw_grid(Projector *lens, const Player *self, float cell) {
    const int normal = grid_normal(self);
    const Paint ink = lens->is_ground_light ? 0x000000ff : 0xffffffff;
    for (int turn = 1; turn <= 2; turn++) {
        const int along = (normal + turn) % 3, across = (normal + 3 - turn) % 3;
        const float middle_along = roundf(self->eye.target[along] / cell);
        const float middle_across = roundf(self->eye.target[across] / cell);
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
                    draw_segment(lens, from, to, 1, paint_faded(ink, strength * (1 - out * out)));
            }
        }
    }
}

static void draw_axes(Projector *lens, int dimensions, float length) {
    for (int axis = 0; axis < dimensions && axis < 3; axis++) {
        vec3 tip = {0};
        tip[axis] = length;
        draw_segment(lens, (vec3){0}, tip, 1.6F, axis_paints[axis]);
        vec4 clip;
        to_clip(lens, tip, clip);
        if (clip[3] <= 0 || !box_holds(lens->screen, to_screen(lens, clip))) continue;
        const Point at = to_screen(lens, clip);
        const char name[] = {(char)('x' + axis), '\0'};
        canvas_disc(lens->sheet, at, 7.5F, axis_paints[axis]);
        text_centered(lens->sheet, (Box){at.x - 8, at.y - 9, 16, 16}, HEADING(0x101216ff), name);
    }
}

static void draw_outline(void *user, mote_outline kind, mote_vector from, mote_vector to) {
    Projector *lens = user;
    if (lens->segments_left <= 0) return;
    lens->segments_left--;
    Paint color = kind == MOTE_OUTLINE_FORCE      ? 0xd68bffff
                  : kind == MOTE_OUTLINE_COLLIDER ? 0xdfe5eeff
                                                  : lens->emitter_color;
    if (lens->is_ground_light) color = (color >> 1 & 0x7f7f7f00) | (color & 0xff);
    const bool is_main = kind == MOTE_OUTLINE_SHAPE || kind == MOTE_OUTLINE_PATH;
    float width = is_main ? 1.4F : 1;
    color = paint_faded(color, is_main ? 1 : 0.75F);
    if (lens->draws_halos) {
        width += 2;
        color = lens->is_ground_light ? 0xffffff50 : 0x00000060;
    }
    draw_segment(lens, (vec3){from.x, from.y, from.z}, (vec3){to.x, to.y, to.z}, width, color);
}

/* A pass of halos goes first, so that the lines can be seen against a bright effect. */
static void draw_outlines(Projector *lens, const Player *self, bool halos) {
    lens->draws_halos = halos;
    lens->segments_left = MOST_OUTLINE_SEGMENTS;
    const mote_effect *effect = self->playing.loaded.effect;
    const float reach = camera_span(&self->first_eye) / 5;
    const char *name;
    for (size_t emitter = 0; (name = mote_effect_emitter(effect, emitter)); emitter++) {
        if (!tuning_shows(&self->live, name)) continue;
        lens->emitter_color = emitter_paint(self, emitter);
        mote_each_outline(self->instance, emitter, reach, draw_outline, lens);
    }
}

float guides_cell(const Camera *eye) {
    return (float)round_number(camera_span(eye) / GRID_CELLS_PER_VIEW);
}

void guides_draw(const Player *self, Box screen, bool is_ground_light) {
    Projector lens = {.sheet = self->sheet, .screen = screen, .is_ground_light = is_ground_light};
    camera_matrix(&self->eye, screen.width / screen.height, lens.world_to_clip);
    const float cell = guides_cell(&self->eye);
    if (self->shows[TOGGLE_GRID]) draw_grid(&lens, self, cell);
    if (self->shows[TOGGLE_OUTLINES]) {
        draw_outlines(&lens, self, true);
        draw_outlines(&lens, self, false);
    }
    if (self->shows[TOGGLE_AXES]) {
        draw_axes(&lens, mote_instance_settings(self->instance)->dimensions, 2 * cell);
    }
}
