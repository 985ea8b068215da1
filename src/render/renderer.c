/* Draws one picture: the backdrop, the sprites, and then the finishing pass, which adds bloom, maps
 * tones and rounds to 8 bits or to a palette. A picture that needs no finishing goes straight into
 * its target. Pixel art is enlarged last of all. */
#include "render/renderer.h"

#include "render/picture/backdrop.h"
#include "render/picture/bloom.h"
#include "render/picture/palette_table.h"
#include "render/picture/target_format.h"
#include "render/picture/targets.h"

#include <stdlib.h>

extern const char screen_vert_glsl[], color_glsl[], palette_glsl[], finish_frag_glsl[];

/* The bits of a variant of the finishing shader, in the order of its defines. */
enum {
    FINISH_HDR = 1 << 0,
    FINISH_BLOOM = 1 << 1,
    FINISH_TRANSPARENT = 1 << 2,
    FINISH_SUPERSAMPLE = 1 << 3,
    FINISH_OVERDRAW = 1 << 4,
    FINISH_MULTISAMPLE = 1 << 5,
    FINISH_PALETTE = 1 << 6,
    FINISH_OUTLINE = 1 << 7
};

enum { UNIT_BLENDED, UNIT_GLOW, UNIT_PALETTE };

static const float lowest_knee = 0.7F;
static const float bloom_fade_share = 0.15F;

/* What a pixel of the target costs apart from the sprites, in DrawProgress's units. */
static const double direct_pixel_work = 1, finished_pixel_work = 12, sampled_pixel_work = 6,
                    palette_color_work = 0.5;

struct Renderer {
    Painter *painter;
    StoredScene *scene;
    bool scene_writes_depth;
    Palette scene_palette;
    PaletteTable palette;
    Bloom bloom;
    ProgramVariants checker, finish;
    GLuint empty_array;

    /* The picture under way. */
    PictureTargets targets;
    EffectBatches effect;
    RenderLook look;
    const char *failure;
};

static bool fail(Renderer *renderer, const char *cause) {
    renderer->failure = cause;
    return false;
}

const char *renderer_failure(const Renderer *renderer) {
    return renderer->failure;
}

static bool succeeds(Renderer *renderer, const char *cause) {
    return !cause || fail(renderer, cause);
}

RenderLook render_look_from_settings(const mote_settings *settings) {
    return (RenderLook){.backdrop = RENDER_BACKDROP_COLOR,
                        .background = settings->background,
                        .hdr = settings->hdr,
                        .bloom = settings->bloom,
                        .exposure = settings->exposure,
                        .light = settings->light,
                        .has_meshes = settings->has_meshes,
                        .art = pixel_art_from_settings(settings)};
}

Renderer *renderer_create(void) {
    static const char *const screen[] = {screen_vert_glsl, NULL};
    static const char *const finishing[] = {color_glsl, palette_glsl, finish_frag_glsl, NULL};
    static const char *const defines[] = {"HDR",      "BLOOM",       "TRANSPARENT", "SUPERSAMPLE",
                                          "OVERDRAW", "MULTISAMPLE", "PALETTE",     "OUTLINE"};
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer) renderer->painter = painter_create();
    if (!renderer || !renderer->painter) {
        free(renderer);
        return NULL;
    }
    const GlFormats formats = renderer->targets.formats = gl_formats();
    bloom_create(&renderer->bloom, target_format_available(GL_RGBA16F, true, formats));
    renderer->checker = backdrop_programs();
    renderer->finish =
        (ProgramVariants){.vertex = screen, .fragment = finishing, .defines = defines};
    glGenVertexArrays(1, &renderer->empty_array);
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (!renderer) return;
    painter_free(renderer->painter);
    bloom_free(&renderer->bloom);
    palette_table_free(&renderer->palette);
    program_free_variants(&renderer->checker);
    program_free_variants(&renderer->finish);
    glDeleteVertexArrays(1, &renderer->empty_array);
    targets_free(&renderer->targets);
    free(renderer);
}

static bool writes_depth(const mote_effect *effect) {
    const mote_material *material;
    for (size_t i = 0; (material = mote_effect_material(effect, i, NULL)); i++)
        if (material->writes_depth) return true;
    return false;
}

const char *renderer_set_scene(Renderer *renderer, const Scene *scene) {
    StoredScene *old = renderer->scene;
    const char *cause = painter_add_scene(renderer->painter, scene, &renderer->scene);
    if (cause) return cause;
    painter_remove_scene(renderer->painter, old);
    renderer->scene_writes_depth = writes_depth(scene->effect);
    renderer->scene_palette = scene->palette;
    return NULL;
}

static unsigned finish_variant(const RenderLook *look) {
    unsigned variant = look->supersample > 1 ? FINISH_SUPERSAMPLE : 0;
    if (look->overdraw) return variant | FINISH_OVERDRAW;
    if (look->hdr) variant |= FINISH_HDR;
    if (look->bloom > 0) variant |= FINISH_BLOOM;
    if (look->art.has_outline) variant |= FINISH_OUTLINE;
    if (look->art.has_palette) return variant | FINISH_PALETTE;
    if (look->backdrop == RENDER_BACKDROP_NONE) variant |= FINISH_TRANSPARENT;
    return variant;
}

/* What the particles are blended over. For a palette or an outline that is nothing, so that the
 * backdrop has no part in their colours or their coverage. */
static RenderLook blending_look(const RenderLook *look) {
    RenderLook blending = *look;
    if (pixel_art_needs_coverage(&look->art)) blending.backdrop = RENDER_BACKDROP_NONE;
    return blending;
}

static bool draw_backdrop(Renderer *renderer, const RenderTarget *target, const RenderLook *look,
                          bool linear) {
    glBindVertexArray(renderer->empty_array);
    return succeeds(renderer, backdrop_draw(&renderer->checker, target, look, linear));
}

static void take_palette(Renderer *renderer, const PixelArt *art) {
    Palette listed;
    if (art->colors) palette_from_list(&listed, art->colors, art->color_count);
    palette_table_set(&renderer->palette, art->colors ? &listed : &renderer->scene_palette);
}

static void bind_palette(const Renderer *renderer, GLuint program) {
    glActiveTexture(GL_TEXTURE0 + UNIT_PALETTE);
    glBindTexture(GL_TEXTURE_2D, renderer->palette.texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_BLENDED);
    glUniform1i(glGetUniformLocation(program, "palette"), UNIT_PALETTE);
    glUniform1i(glGetUniformLocation(program, "palette_count"),
                (GLint)renderer->palette.palette.count);
    glUniform1i(glGetUniformLocation(program, "dithers"), renderer->look.art.dither);
}

static void bind_outline(const RenderLook *look, const RenderTarget *target, GLuint program) {
    const mote_color ink = look->art.outline;
    glUniform3f(glGetUniformLocation(program, "outline"), ink.red, ink.green, ink.blue);
    glUniform2f(glGetUniformLocation(program, "picture_pixels"), (float)target->width,
                (float)target->height);
}

/* Light far past white would fill a pixel of which it covers a little, and so make an edge jagged
 * again, unless each sample's tone is mapped before they are averaged. */
static bool maps_samples(const Renderer *renderer) {
    return renderer->look.hdr && renderer->targets.deep.color.texture;
}

static bool bind_glow(Renderer *renderer, const vec4 backdrop, BloomGlow *glow) {
    *glow = bloom_draw(&renderer->bloom, &renderer->targets.blended, backdrop, renderer->look.hdr,
                       renderer->look.stretch);
    const char *log = renderer->bloom.programs.log;
    if (!glow->texture) return fail(renderer, *log ? log : gl_too_large);
    glActiveTexture(GL_TEXTURE0 + UNIT_GLOW);
    glBindTexture(GL_TEXTURE_2D, glow->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_BLENDED);
    return true;
}

/* What has an outline but no palette may be partly transparent, and is laid over its backdrop. */
static void draw_finished(unsigned variant) {
    if ((variant & (FINISH_OUTLINE | FINISH_PALETTE | FINISH_TRANSPARENT)) == FINISH_OUTLINE) {
        glEnable(GL_BLEND);
        glBlendEquation(GL_FUNC_ADD);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
}

static bool finish(Renderer *renderer, const RenderTarget *target, const RenderLook *look) {
    unsigned variant = finish_variant(look) | (maps_samples(renderer) ? FINISH_MULTISAMPLE : 0);
    const RenderLook blending = blending_look(look);
    vec4 backdrop;
    backdrop_color(&blending, look->hdr, backdrop);
    glBindVertexArray(renderer->empty_array);
    BloomGlow glow = {0};
    if (variant & FINISH_BLOOM && !bind_glow(renderer, backdrop, &glow)) return false;
    target_bind(target);
    const bool lies_on_backdrop = variant & (FINISH_PALETTE | FINISH_OUTLINE);
    if (lies_on_backdrop && !draw_backdrop(renderer, target, look, false)) return false;
    GLuint program = program_use(&renderer->finish, variant);
    if (!program) return fail(renderer, renderer->finish.log);
    if (variant & FINISH_PALETTE) bind_palette(renderer, program);
    if (variant & FINISH_OUTLINE) bind_outline(look, target, program);
    if (variant & FINISH_MULTISAMPLE)
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, renderer->targets.deep.color.texture);
    else
        glBindTexture(GL_TEXTURE_2D, renderer->targets.blended.texture);
    float fade = look->contain_bloom ? bloom_fade_share : 0;
    glUniform1i(glGetUniformLocation(program, "blended"), UNIT_BLENDED);
    glUniform1i(glGetUniformLocation(program, "bloom_glow"), UNIT_GLOW);
    glUniform1i(glGetUniformLocation(program, "samples"), look->supersample);
    glUniform1f(glGetUniformLocation(program, "bloom"), look->bloom);
    glUniform2fv(glGetUniformLocation(program, "glow_extent"), 1, glow.extent);
    glUniform1f(glGetUniformLocation(program, "bloom_fade"), fade);
    /* The knee is never below the backdrop, which must come out as it was written. */
    glUniform1f(glGetUniformLocation(program, "knee"), fmaxf(lowest_knee, glm_vec3_max(backdrop)));
    glUniform1i(glGetUniformLocation(program, "premultiplied"), look->premultiplied);
    glUniform1i(glGetUniformLocation(program, "cut_out"), look->cut_out);
    draw_finished(variant);
    return true;
}

static void take_context(void) {
    while (glGetError() != GL_NO_ERROR) continue; /* earlier errors are the caller's */
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_BLEND);
}

/* A grid has the same pixels at any size of target, and in the window as in an export. */
static RenderLook settled_look(RenderLook look, const RenderTarget *target) {
    if (pixel_art_has_grid(&look.art)) {
        look.aspect = (float)look.art.width / (float)look.art.height;
        look.stretch = 1;
        look.supersample = 1;
        look.precise = true;
    }
    if (look.aspect <= 0) look.aspect = (float)target->width / (float)target->height;
    return look;
}

bool renderer_begin(Renderer *renderer, const RenderTarget *target, const Camera *camera,
                    const mote_batch *batches, const RenderLook *look) {
    take_context();
    renderer->failure = NULL;
    renderer->look = settled_look(*look, target);
    look = &renderer->look;
    if (look->art.has_palette) take_palette(renderer, &look->art);
    renderer->effect = (EffectBatches){batches, look->exposure, look->light};
    const PictureNeeds needs = {.look = look,
                                .batches = batches,
                                .depth = look->has_meshes || renderer->scene_writes_depth,
                                .finishing = finish_variant(look) != 0};
    if (!targets_prepare(&renderer->targets, target, &needs)) return fail(renderer, gl_too_large);
    PaintView view = {.linear = look->hdr,
                      .ignores_depth = !needs.depth,
                      .overdraw = look->overdraw,
                      .hard_edges = pixel_art_has_grid(&look->art),
                      .most_in_batch = look->most_in_batch};
    const RenderLook blending = blending_look(look);
    camera_view_matrix(camera, view.view);
    camera_projection(camera, look->aspect, needs.depth, view.projection);
    return succeeds(renderer, painter_begin(renderer->painter, &view, &renderer->effect, 1)) &&
           draw_backdrop(renderer, targets_flat(&renderer->targets), &blending, look->hdr) &&
           succeeds(renderer, gl_take_error());
}

bool renderer_continue(Renderer *renderer, double work) {
    return succeeds(renderer, painter_continue(renderer->painter, work));
}

bool renderer_resolve(Renderer *renderer) {
    const PictureTargets *targets = &renderer->targets;
    take_context();
    if (targets->deep.color.framebuffer && (!maps_samples(renderer) || renderer->look.bloom > 0))
        depth_target_resolve(&targets->deep, targets_flat(targets));
    bool drawn = targets->is_direct || finish(renderer, &targets->final, &renderer->look);
    if (pixel_art_has_grid(&renderer->look.art)) {
        target_bind(&targets->enlarged);
        backdrop_clear(&renderer->look, false);
        targets_enlarge(targets, &renderer->look.art);
    }
    target_bind(&targets->enlarged);
    glBindVertexArray(0);
    return drawn && succeeds(renderer, gl_take_error());
}

DrawProgress renderer_progress(const Renderer *renderer) {
    const RenderTarget *blended = targets_flat(&renderer->targets);
    double pixel_work = renderer->targets.is_direct ? direct_pixel_work : finished_pixel_work;
    if (renderer->targets.deep.is_multisampled) pixel_work += sampled_pixel_work;
    if (renderer->look.art.has_outline) pixel_work *= 5; /* it finishes its neighbours too */
    if (renderer->look.art.has_palette)
        pixel_work += palette_color_work * (double)renderer->palette.palette.count;
    double whole_target = pixel_work * blended->width * blended->height;
    const RenderTarget *enlarged = &renderer->targets.enlarged;
    if (pixel_art_has_grid(&renderer->look.art))
        whole_target += direct_pixel_work * enlarged->width * enlarged->height;
    DrawProgress progress = painter_progress(renderer->painter);
    progress.work += whole_target;
    progress.passes = whole_target;
    return progress;
}

bool renderer_draw(Renderer *renderer, const RenderTarget *target, const Camera *camera,
                   const mote_batch *batches, const RenderLook *look) {
    if (renderer_begin(renderer, target, camera, batches, look) &&
        renderer_continue(renderer, INFINITY))
        return renderer_resolve(renderer);
    target_bind(target);
    glBindVertexArray(0);
    return false;
}
