/* Draws one picture: the backdrop, the sprites, and then the finishing pass, which adds bloom, maps
 * tones and rounds to 8 bits. A picture that needs no finishing goes straight into its target. */
#include "render/renderer.h"

#include "render/bloom.h"
#include "render/color.h"
#include "render/target_format.h"

#include <stdlib.h>

extern const char screen_vert_glsl[], color_glsl[], checker_frag_glsl[], finish_frag_glsl[];

/* The bits of a variant of the finishing shader, in the order of its defines. */
enum {
    FINISH_HDR = 1 << 0,
    FINISH_BLOOM = 1 << 1,
    FINISH_TRANSPARENT = 1 << 2,
    FINISH_SUPERSAMPLE = 1 << 3,
    FINISH_OVERDRAW = 1 << 4
};

enum { UNIT_BLENDED, UNIT_GLOW };

/* Beyond this many pixels, full floats would take more than 256 MiB. */
enum { MOST_FULL_FLOAT_PIXELS = 1 << 24 };

static const float checker_shades[2] = {0.4F, 0.6F};
static const float lowest_knee = 0.7F;
static const float bloom_fade_share = 0.15F;

/* What a pixel of the target costs apart from the sprites, in DrawProgress's units. */
static const double direct_pixel_work = 1, finished_pixel_work = 12;

struct Renderer {
    GlFormats formats;
    TextureStore textures;
    StoredScene *scene;
    SpriteDrawer *sprites;
    Bloom bloom;
    ProgramVariants checker, finish;
    GLuint empty_array;
    RenderTarget blended; /* where particles are blended, if the picture needs finishing */
    RenderTarget target;  /* the caller's, and the look, of the picture under way */
    RenderLook look;
    bool is_direct; /* that picture needs no finishing */
    const char *failure;
};

static const char too_large[] = "the graphics driver cannot draw a picture this large";

static bool fail(Renderer *renderer, const char *cause) {
    renderer->failure = cause;
    return false;
}

const char *renderer_failure(const Renderer *renderer) {
    return renderer->failure;
}

static bool driver_agrees(Renderer *renderer) {
    const GLenum error = glGetError();
    return error == GL_NO_ERROR ||
           fail(renderer,
                error == GL_OUT_OF_MEMORY ? too_large : "the graphics driver reports an error");
}

RenderLook render_look_from_settings(const mote_settings *settings) {
    return (RenderLook){.backdrop = RENDER_BACKDROP_COLOR,
                        .background = settings->background,
                        .hdr = settings->hdr,
                        .bloom = settings->bloom,
                        .exposure = settings->exposure};
}

Renderer *renderer_create(void) {
    static const char *const screen[] = {screen_vert_glsl, NULL};
    static const char *const checker[] = {checker_frag_glsl, NULL};
    static const char *const finishing[] = {color_glsl, finish_frag_glsl, NULL};
    static const char *const defines[] = {"HDR", "BLOOM", "TRANSPARENT", "SUPERSAMPLE", "OVERDRAW"};
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer) renderer->sprites = sprites_create();
    if (!renderer || !renderer->sprites) {
        free(renderer);
        return NULL;
    }
    renderer->formats = gl_formats();
    bloom_create(&renderer->bloom, target_format_available(GL_RGBA16F, true, renderer->formats));
    renderer->checker = (ProgramVariants){.vertex = screen, .fragment = checker};
    renderer->finish =
        (ProgramVariants){.vertex = screen, .fragment = finishing, .defines = defines};
    glGenVertexArrays(1, &renderer->empty_array);
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (!renderer) return;
    textures_free(&renderer->textures);
    sprites_free(renderer->sprites);
    bloom_free(&renderer->bloom);
    program_free_variants(&renderer->checker);
    program_free_variants(&renderer->finish);
    glDeleteVertexArrays(1, &renderer->empty_array);
    target_free(&renderer->blended);
    free(renderer);
}

const char *renderer_set_scene(Renderer *renderer, const Scene *scene) {
    StoredScene *old = renderer->scene;
    const char *cause = textures_add_scene(&renderer->textures, scene, &renderer->scene);
    if (!cause) textures_remove_scene(&renderer->textures, old);
    return cause;
}

static unsigned finish_variant(const RenderLook *look) {
    unsigned variant = look->supersample > 1 ? FINISH_SUPERSAMPLE : 0;
    if (look->overdraw) return variant | FINISH_OVERDRAW;
    if (look->hdr) variant |= FINISH_HDR;
    if (look->bloom > 0) variant |= FINISH_BLOOM;
    if (look->backdrop == RENDER_BACKDROP_NONE) variant |= FINISH_TRANSPARENT;
    return variant;
}

static int samples_of(const RenderLook *look) {
    return look->supersample > 1 ? look->supersample : 1;
}

static GLenum wanted_format(const RenderTarget *target, const mote_batch *batches,
                            const RenderLook *look) {
    if (look->overdraw) return GL_RGBA16F;
    int64_t pixels = (int64_t)target->width * target->height * samples_of(look) * samples_of(look);
    if (look->hdr && look->precise && pixels <= MOST_FULL_FLOAT_PIXELS) return GL_RGBA32F;
    bool is_deep = look->precise || finish_variant(look) != 0;
    return target_format_choose(batches, (FormatRequest){look->hdr, is_deep, look->exposure});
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

static bool finish(Renderer *renderer, const RenderTarget *target, const RenderLook *look) {
    unsigned variant = finish_variant(look);
    vec4 backdrop;
    backdrop_color(look, backdrop);
    glBindVertexArray(renderer->empty_array);
    BloomGlow glow = {0};
    if (variant & FINISH_BLOOM) {
        glow = bloom_draw(&renderer->bloom, &renderer->blended, backdrop, look->hdr, look->stretch);
        const char *log = renderer->bloom.programs.log;
        if (!glow.texture) return fail(renderer, *log ? log : too_large);
        glActiveTexture(GL_TEXTURE0 + UNIT_GLOW);
        glBindTexture(GL_TEXTURE_2D, glow.texture);
        glActiveTexture(GL_TEXTURE0 + UNIT_BLENDED);
    }
    GLuint program = program_use(&renderer->finish, variant);
    if (!program) return fail(renderer, renderer->finish.log);
    target_bind(target);
    glBindTexture(GL_TEXTURE_2D, renderer->blended.texture);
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

static const RenderTarget *blending_target(const Renderer *renderer) {
    return renderer->is_direct ? &renderer->target : &renderer->blended;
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
    renderer->target = *target;
    renderer->look = *look;
    GLenum format = target_format_available(wanted_format(target, batches, look),
                                            look->hdr || look->overdraw, renderer->formats);
    renderer->is_direct = format == GL_RGBA8 && finish_variant(look) == 0;
    if (!renderer->is_direct && !target_resize(&renderer->blended, target->width * samples_of(look),
                                               target->height * samples_of(look), format))
        return fail(renderer, too_large);
    const RenderTarget *blended = blending_target(renderer);
    SpritePass pass = {.pixels = {(float)blended->width, (float)blended->height},
                       .linear = look->hdr,
                       .must_clamp =
                           !look->hdr && !look->overdraw && gl_pixel_type(format) == GL_FLOAT,
                       .exposure = look->exposure,
                       .faintest = renderer->is_direct ? 0.5F / UINT8_MAX : 0,
                       .overdraw = look->overdraw};
    float aspect = look->aspect > 0 ? look->aspect : pass.pixels[0] / pass.pixels[1];
    camera_view_matrix(camera, pass.view);
    camera_projection(camera, aspect, pass.has_depth, pass.projection);
    glm_mat4_mul(pass.projection, pass.view, pass.world_to_clip);
    sprites_begin(renderer->sprites, &pass, batches, look->most_in_batch);
    target_bind(blended);
    return draw_backdrop(renderer, blended, look) && driver_agrees(renderer);
}

bool renderer_continue(Renderer *renderer, double work) {
    take_context();
    target_bind(blending_target(renderer));
    if (!sprites_continue(renderer->sprites, &renderer->textures, work))
        return fail(renderer, sprites_failure(renderer->sprites));
    return driver_agrees(renderer);
}

bool renderer_resolve(Renderer *renderer) {
    take_context();
    bool drawn = renderer->is_direct || finish(renderer, &renderer->target, &renderer->look);
    target_bind(&renderer->target);
    glBindVertexArray(0);
    return drawn && driver_agrees(renderer);
}

DrawProgress renderer_progress(const Renderer *renderer) {
    const RenderTarget *blended = blending_target(renderer);
    double pixel_work = renderer->is_direct ? direct_pixel_work : finished_pixel_work;
    double whole_target = pixel_work * blended->width * blended->height;
    DrawProgress progress = sprites_progress(renderer->sprites);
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
