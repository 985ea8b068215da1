#include "render/renderer.h"

#include "render/bloom.h"
#include "render/color.h"
#include "render/sprites/draw.h"

#include <stdlib.h>

extern const char screen_vert_glsl[], checker_frag_glsl[], finish_frag_glsl[];

/* The bits of a variant of the finishing shader, in the order of its options. */
enum {
    FINISH_HDR = 1 << 0,
    FINISH_BLOOM = 1 << 1,
    FINISH_TRANSPARENT = 1 << 2,
    FINISH_SUPERSAMPLE = 1 << 3,
    FINISH_OVERDRAW = 1 << 4
};

enum { UNIT_CANVAS, UNIT_GLOW };

/* Beyond this many pixels, full floats would take more than 256 MiB. */
enum { MOST_FULL_FLOAT_PIXELS = 1 << 24 };

static const float checker_shades[2] = {0.4F, 0.6F};
static const float lowest_knee = 0.7F;
static const float bloom_fade_share = 0.15F;

struct Renderer {
    TextureStore textures;
    SpriteDrawer *sprites;
    Bloom glow;
    ProgramFamily checker, finish;
    GLuint no_vertices;
    RenderTarget canvas; /* where particles are blended, if the picture needs finishing */
};

RenderLook render_look_from_settings(const mote_settings *settings) {
    return (RenderLook){.backdrop = RENDER_BACKDROP_COLOR,
                        .background = settings->background,
                        .hdr = settings->hdr,
                        .bloom = settings->bloom,
                        .exposure = settings->exposure};
}

Renderer *renderer_create(void) {
    Renderer *painter = calloc(1, sizeof *painter);
    if (painter) painter->sprites = sprites_create();
    if (!painter || !painter->sprites) {
        free(painter);
        return NULL;
    }
    bloom_create(&painter->glow);
    painter->checker = (ProgramFamily){.vertex = screen_vert_glsl, .fragment = checker_frag_glsl};
    painter->finish =
        (ProgramFamily){.vertex = screen_vert_glsl,
                        .fragment = finish_frag_glsl,
                        .options = {"HDR", "BLOOM", "TRANSPARENT", "SUPERSAMPLE", "OVERDRAW"}};
    glGenVertexArrays(1, &painter->no_vertices);
    return painter;
}

void renderer_free(Renderer *painter) {
    if (!painter) return;
    textures_free(&painter->textures);
    sprites_free(painter->sprites);
    bloom_free(&painter->glow);
    program_family_free(&painter->checker);
    program_family_free(&painter->finish);
    glDeleteVertexArrays(1, &painter->no_vertices);
    target_free(&painter->canvas);
    free(painter);
}

const char *renderer_set_scene(Renderer *painter, const Scene *loaded) {
    return textures_load(&painter->textures, loaded);
}

static unsigned finish_variant(const RenderLook *look) {
    unsigned variant = look->supersample > 1 ? FINISH_SUPERSAMPLE : 0;
    if (look->overdraw) return variant | FINISH_OVERDRAW;
    if (look->hdr) variant |= FINISH_HDR;
    if (look->bloom > 0) variant |= FINISH_BLOOM;
    if (look->backdrop == RENDER_BACKDROP_NONE) variant |= FINISH_TRANSPARENT;
    return variant;
}

static bool prepare_canvas(Renderer *painter, const RenderTarget *surface, const RenderLook *look) {
    int samples = look->supersample > 1 ? look->supersample : 1;
    int width = surface->width * samples;
    int height = surface->height * samples;
    /* Classic blending clamps at white after every sprite, as only a fixed-point format does. */
    GLenum format = look->hdr || look->overdraw ? GL_RGBA16F : GL_RGBA16;
    if (look->hdr && look->precise && (int64_t)width * height <= MOST_FULL_FLOAT_PIXELS)
        format = GL_RGBA32F;
    return target_resize(&painter->canvas, width, height, format);
}

/* An sRGB value as the canvas holds it. It is first rounded to a level, which dither then keeps. */
static float canvas_value(float value, const RenderLook *look) {
    value = roundf(glm_clamp(value, 0, 1) * UINT8_MAX) / UINT8_MAX;
    return look->hdr ? color_to_linear(value) : value;
}

/* The backdrop's colour as the canvas holds it; of a checker, the lighter. */
static void backdrop_color(const RenderLook *look, vec4 color) {
    glm_vec4_zero(color);
    if (look->overdraw || look->backdrop == RENDER_BACKDROP_NONE) return;
    vec3 written = {look->background.red, look->background.green, look->background.blue};
    if (look->backdrop == RENDER_BACKDROP_CHECKER) glm_vec3_fill(written, checker_shades[1]);
    for (int i = 0; i < 3; i++) color[i] = canvas_value(written[i], look);
    color[3] = 1;
}

static bool draw_backdrop(Renderer *painter, const RenderTarget *canvas, const RenderLook *look) {
    if (look->backdrop != RENDER_BACKDROP_CHECKER || look->overdraw) {
        vec4 color;
        backdrop_color(look, color);
        glClearColor(color[0], color[1], color[2], color[3]);
        glClear(GL_COLOR_BUFFER_BIT);
        return true;
    }
    GLuint program = program_use(&painter->checker, 0);
    if (!program) return false;
    glUniform1f(glGetUniformLocation(program, "side"),
                fmaxf(roundf((float)canvas->height / 40), 4));
    glUniform2f(glGetUniformLocation(program, "shades"), canvas_value(checker_shades[0], look),
                canvas_value(checker_shades[1], look));
    glBindVertexArray(painter->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static bool finish(Renderer *painter, const RenderTarget *surface, const RenderLook *look) {
    unsigned variant = finish_variant(look);
    vec4 backdrop;
    backdrop_color(look, backdrop);
    glBindVertexArray(painter->no_vertices);
    BloomHalo halo = {0};
    if (variant & FINISH_BLOOM) {
        halo = bloom_spread(&painter->glow, &painter->canvas, backdrop, look->hdr);
        if (!halo.texture) return false;
        glActiveTexture(GL_TEXTURE0 + UNIT_GLOW);
        glBindTexture(GL_TEXTURE_2D, halo.texture);
        glActiveTexture(GL_TEXTURE0 + UNIT_CANVAS);
    }
    GLuint program = program_use(&painter->finish, variant);
    if (!program) return false;
    target_bind(surface);
    glBindTexture(GL_TEXTURE_2D, painter->canvas.texture);
    float fade = look->contain_bloom ? bloom_fade_share : 0;
    glUniform1i(glGetUniformLocation(program, "canvas"), UNIT_CANVAS);
    glUniform1i(glGetUniformLocation(program, "glow"), UNIT_GLOW);
    glUniform1i(glGetUniformLocation(program, "samples"), look->supersample);
    glUniform1f(glGetUniformLocation(program, "bloom"), look->bloom);
    glUniform2fv(glGetUniformLocation(program, "glow_extent"), 1, halo.extent);
    glUniform1f(glGetUniformLocation(program, "bloom_fade"), fade);
    /* Never below the backdrop, which must come out as it was written. */
    glUniform1f(glGetUniformLocation(program, "knee"), fmaxf(lowest_knee, glm_vec3_max(backdrop)));
    glUniform1i(glGetUniformLocation(program, "premultiplied"), look->premultiplied);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

bool renderer_draw(Renderer *painter, const RenderTarget *surface, const Camera *eye,
                   const mote_batch *batches, const RenderLook *look) {
    while (glGetError() != GL_NO_ERROR) continue; /* not ours */
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_BLEND);
    bool direct = finish_variant(look) == 0 && !look->precise;
    bool drawn = direct || prepare_canvas(painter, surface, look);
    const RenderTarget *canvas = direct ? surface : &painter->canvas;
    if (drawn) {
        SpritePass pass = {.screen.pixels = {(float)canvas->width, (float)canvas->height},
                           .linear = look->hdr,
                           .exposure = look->exposure,
                           .faintest = direct ? 0.5F / UINT8_MAX : 0,
                           .count = look->overdraw};
        camera_matrix(eye, pass.screen.pixels[0] / pass.screen.pixels[1],
                      pass.screen.world_to_clip);
        target_bind(canvas);
        drawn = draw_backdrop(painter, canvas, look) &&
                sprites_draw(painter->sprites, &painter->textures, &pass, batches) &&
                (direct || finish(painter, surface, look));
    }
    target_bind(surface);
    glBindVertexArray(0);
    return drawn && glGetError() == GL_NO_ERROR;
}
