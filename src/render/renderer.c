/* Draws one picture: the backdrop, the sprites, and then the finishing pass, which adds bloom, maps
 * tones and rounds to 8 bits. A picture that needs no finishing goes straight into its target. */
#include "render/renderer.h"

#include "render/color.h"
#include "render/picture/bloom.h"
#include "render/picture/target_format.h"
#include "render/picture/targets.h"

#include <stdlib.h>

extern const char screen_vert_glsl[], color_glsl[], checker_frag_glsl[], finish_frag_glsl[];

/* The bits of a variant of the finishing shader, in the order of its defines. */
enum {
    FINISH_HDR = 1 << 0,
    FINISH_BLOOM = 1 << 1,
    FINISH_TRANSPARENT = 1 << 2,
    FINISH_SUPERSAMPLE = 1 << 3,
    FINISH_OVERDRAW = 1 << 4,
    FINISH_MULTISAMPLE = 1 << 5
};

enum { UNIT_BLENDED, UNIT_GLOW };

static const float checker_shades[2] = {0.4F, 0.6F};
static const float lowest_knee = 0.7F;
static const float bloom_fade_share = 0.15F;

/* What a pixel of the target costs apart from the sprites, in DrawProgress's units. */
static const double direct_pixel_work = 1, finished_pixel_work = 12, sampled_pixel_work = 6;

struct Renderer {
    Painter *painter;
    StoredScene *scene;
    bool scene_writes_depth;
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
                        .has_meshes = settings->has_meshes};
}

Renderer *renderer_create(void) {
    static const char *const screen[] = {screen_vert_glsl, NULL};
    static const char *const checker[] = {checker_frag_glsl, NULL};
    static const char *const finishing[] = {color_glsl, finish_frag_glsl, NULL};
    static const char *const defines[] = {"HDR",         "BLOOM",    "TRANSPARENT",
                                          "SUPERSAMPLE", "OVERDRAW", "MULTISAMPLE"};
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer) renderer->painter = painter_create();
    if (!renderer || !renderer->painter) {
        free(renderer);
        return NULL;
    }
    const GlFormats formats = renderer->targets.formats = gl_formats();
    bloom_create(&renderer->bloom, target_format_available(GL_RGBA16F, true, formats));
    renderer->checker = (ProgramVariants){.vertex = screen, .fragment = checker};
    renderer->finish =
        (ProgramVariants){.vertex = screen, .fragment = finishing, .defines = defines};
    glGenVertexArrays(1, &renderer->empty_array);
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (!renderer) return;
    painter_free(renderer->painter);
    bloom_free(&renderer->bloom);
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
    return NULL;
}

static unsigned finish_variant(const RenderLook *look) {
    unsigned variant = look->supersample > 1 ? FINISH_SUPERSAMPLE : 0;
    if (look->overdraw) return variant | FINISH_OVERDRAW;
    if (look->hdr) variant |= FINISH_HDR;
    if (look->bloom > 0) variant |= FINISH_BLOOM;
    if (look->backdrop == RENDER_BACKDROP_NONE) variant |= FINISH_TRANSPARENT;
    return variant;
}

/* Converts an sRGB value for blending. It is first rounded to 8 bits, which dither then keeps. */
static float blended_value(float value, const RenderLook *look) {
    value = roundf(glm_clamp(value, 0, 1) * UINT8_MAX) / UINT8_MAX;
    return look->hdr ? color_to_linear(value) : value;
}

/* The backdrop's colour for blending. A checker gives its lighter shade. */
static void backdrop_color(const RenderLook *look, vec4 color) {
    glm_vec4_zero(color);
    if (look->overdraw || look->backdrop == RENDER_BACKDROP_NONE) return;
    vec3 written = {look->background.red, look->background.green, look->background.blue};
    if (look->backdrop == RENDER_BACKDROP_CHECKER) glm_vec3_fill(written, checker_shades[1]);
    for (int i = 0; i < 3; i++) color[i] = blended_value(written[i], look);
    color[3] = 1;
}

static bool draw_backdrop(Renderer *renderer, const RenderTarget *blended, const RenderLook *look) {
    if (look->backdrop != RENDER_BACKDROP_CHECKER || look->overdraw) {
        vec4 color;
        backdrop_color(look, color);
        glClearColor(color[0], color[1], color[2], color[3]);
        glClear(GL_COLOR_BUFFER_BIT);
        return true;
    }
    GLuint program = program_use(&renderer->checker, 0);
    if (!program) return fail(renderer, renderer->checker.log);
    float stretch = fmaxf(look->stretch, 1);
    glUniform1f(glGetUniformLocation(program, "side"),
                fmaxf(roundf((float)blended->height * stretch / 40), 4) / stretch);
    glUniform2f(glGetUniformLocation(program, "shades"), blended_value(checker_shades[0], look),
                blended_value(checker_shades[1], look));
    glBindVertexArray(renderer->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

/* Light far past white would fill a pixel of which it covers a little, and so make an edge jagged
 * again, unless each sample's tone is mapped before they are averaged. */
static bool maps_samples(const Renderer *renderer) {
    return renderer->look.hdr && renderer->targets.deep.color.texture;
}

static bool finish(Renderer *renderer, const RenderTarget *target, const RenderLook *look) {
    unsigned variant = finish_variant(look) | (maps_samples(renderer) ? FINISH_MULTISAMPLE : 0);
    vec4 backdrop;
    backdrop_color(look, backdrop);
    glBindVertexArray(renderer->empty_array);
    BloomGlow glow = {0};
    if (variant & FINISH_BLOOM) {
        glow = bloom_draw(&renderer->bloom, &renderer->targets.blended, backdrop, look->hdr,
                          look->stretch);
        const char *log = renderer->bloom.programs.log;
        if (!glow.texture) return fail(renderer, *log ? log : gl_too_large);
        glActiveTexture(GL_TEXTURE0 + UNIT_GLOW);
        glBindTexture(GL_TEXTURE_2D, glow.texture);
        glActiveTexture(GL_TEXTURE0 + UNIT_BLENDED);
    }
    GLuint program = program_use(&renderer->finish, variant);
    if (!program) return fail(renderer, renderer->finish.log);
    target_bind(target);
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
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static void take_context(void) {
    while (glGetError() != GL_NO_ERROR) continue; /* earlier errors are the caller's */
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_BLEND);
}

bool renderer_begin(Renderer *renderer, const RenderTarget *target, const Camera *camera,
                    const mote_batch *batches, const RenderLook *look) {
    take_context();
    renderer->failure = NULL;
    renderer->look = *look;
    renderer->effect = (EffectBatches){batches, look->exposure, look->light};
    const PictureNeeds needs = {.look = look,
                                .batches = batches,
                                .depth = look->has_meshes || renderer->scene_writes_depth,
                                .finishing = finish_variant(look) != 0};
    if (!targets_prepare(&renderer->targets, target, &needs)) return fail(renderer, gl_too_large);
    PaintView view = {.linear = look->hdr,
                      .ignores_depth = !needs.depth,
                      .overdraw = look->overdraw,
                      .most_in_batch = look->most_in_batch};
    float aspect = look->aspect > 0 ? look->aspect : (float)target->width / (float)target->height;
    camera_view_matrix(camera, view.view);
    camera_projection(camera, aspect, needs.depth, view.projection);
    return succeeds(renderer, painter_begin(renderer->painter, &view, &renderer->effect, 1)) &&
           draw_backdrop(renderer, targets_flat(&renderer->targets), look) &&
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
    target_bind(&targets->final);
    glBindVertexArray(0);
    return drawn && succeeds(renderer, gl_take_error());
}

DrawProgress renderer_progress(const Renderer *renderer) {
    const RenderTarget *blended = targets_flat(&renderer->targets);
    double pixel_work = renderer->targets.is_direct ? direct_pixel_work : finished_pixel_work;
    if (renderer->targets.deep.is_multisampled) pixel_work += sampled_pixel_work;
    double whole_target = pixel_work * blended->width * blended->height;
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
