#include "render/picture/finish.h"

#include "render/picture/backdrop.h"
#include "render/picture/target_format.h"

#include <float.h>

extern const char screen_vert_glsl[], color_glsl[], palette_glsl[], host_glsl[], finish_vert_glsl[],
    finish_frag_glsl[], enlarge_frag_glsl[];

/* The bits of a variant of the finishing shader, in the order of its defines. */
enum {
    FINISH_HDR = 1 << 0,
    FINISH_BLOOM = 1 << 1,
    FINISH_TRANSPARENT = 1 << 2,
    FINISH_SUPERSAMPLE = 1 << 3,
    FINISH_OVERDRAW = 1 << 4,
    FINISH_MULTISAMPLE = 1 << 5,
    FINISH_PALETTE = 1 << 6,
    FINISH_OUTLINE = 1 << 7,
    FINISH_OVER_HOST = 1 << 8,
    FINISH_CONTAINED = 1 << 9,
    FINISH_TILED = 1 << 10,
    FINISH_QUIET = 1 << 11
};

enum { UNIT_BLENDED, UNIT_GLOW, UNIT_PALETTE, UNIT_HOST, UNIT_TILES };

static const float lowest_knee = 0.7F;
static const float bloom_fade_share = 0.15F;

void finisher_create(Finisher *finisher, GlFormats formats) {
    static const char *const screen[] = {screen_vert_glsl, NULL};
    static const char *const covering[] = {finish_vert_glsl, NULL};
    static const char *const finishing[] = {color_glsl, palette_glsl, host_glsl, finish_frag_glsl,
                                            NULL};
    static const char *const enlarging[] = {color_glsl, enlarge_frag_glsl, NULL};
    static const char *const defines[] = {"HDR",       "BLOOM",       "TRANSPARENT", "SUPERSAMPLE",
                                          "OVERDRAW",  "MULTISAMPLE", "PALETTE",     "OUTLINE",
                                          "OVER_HOST", "CONTAINED",   "TILED",       "QUIET"};
    *finisher =
        (Finisher){.checker = backdrop_programs(),
                   .tiles = tiles_create(),
                   .finish = {.vertex = covering, .fragment = finishing, .defines = defines},
                   .enlarge = {.vertex = screen, .fragment = enlarging}};
    glGenSamplers(1, &finisher->nearest);
    glSamplerParameteri(finisher->nearest, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(finisher->nearest, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(finisher->nearest, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(finisher->nearest, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    bloom_create(&finisher->bloom, target_format_available(GL_RGBA16F, true, formats),
                 finisher->nearest);
}

void finisher_free(Finisher *finisher) {
    bloom_free(&finisher->bloom);
    tiles_free(&finisher->tiles);
    glDeleteSamplers(1, &finisher->nearest);
    palette_table_free(&finisher->palette);
    program_free_variants(&finisher->checker);
    program_free_variants(&finisher->finish);
    program_free_variants(&finisher->enlarge);
}

static unsigned finish_variant(const mote_gl_look *look) {
    unsigned variant = look->supersample > 1 ? FINISH_SUPERSAMPLE : 0;
    if (look->overdraw) return variant | FINISH_OVERDRAW;
    if (look->hdr) variant |= FINISH_HDR;
    if (look->bloom > 0) variant |= FINISH_BLOOM;
    if (look->bloom > 0 && look->contain_bloom) variant |= FINISH_CONTAINED;
    if (look->art.has_outline) variant |= FINISH_OUTLINE;
    if (look->art.has_palette) return variant | FINISH_PALETTE;
    if (look->backdrop == MOTE_GL_BACKDROP_NONE) variant |= FINISH_TRANSPARENT;
    return variant;
}

bool finish_is_needed(const mote_gl_look *look) {
    return finish_variant(look) != 0;
}

mote_gl_look finish_blending_look(const mote_gl_look *look) {
    mote_gl_look blending = *look;
    if (pixel_art_needs_coverage(&look->art)) blending.backdrop = MOTE_GL_BACKDROP_NONE;
    return blending;
}

const char *finish_draw_backdrop(Finisher *finisher, const RenderTarget *target,
                                 const mote_gl_look *look, bool linear) {
    finisher->draw_calls += look->backdrop == MOTE_GL_BACKDROP_CHECKER && !look->overdraw;
    return backdrop_draw(&finisher->checker, target, look, linear);
}

/* ---- The finishing pass ---------------------------------------------------------------------- */

static void bind_palette(const PaletteTable *table, const mote_gl_look *look, GLuint program) {
    glActiveTexture(GL_TEXTURE0 + UNIT_PALETTE);
    glBindTexture(GL_TEXTURE_2D, table->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_BLENDED);
    glUniform1i(glGetUniformLocation(program, "palette"), UNIT_PALETTE);
    glUniform1i(glGetUniformLocation(program, "palette_count"), (GLint)table->palette.count);
    glUniform1i(glGetUniformLocation(program, "dithers"), look->art.dither);
}

static void bind_outline(const mote_gl_look *look, GLuint program) {
    const mote_color ink = look->art.outline;
    glUniform3f(glGetUniformLocation(program, "outline"), ink.red, ink.green, ink.blue);
}

static void bind_glow(BloomLevel glow, const RenderTarget *source, const mote_gl_look *look,
                      GLuint program) {
    glActiveTexture(GL_TEXTURE0 + UNIT_GLOW);
    glBindTexture(GL_TEXTURE_2D, glow.target->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_BLENDED);
    glUniform1i(glGetUniformLocation(program, "bloom_glow"), UNIT_GLOW);
    glUniform1f(glGetUniformLocation(program, "bloom"), look->bloom);
    glUniform2f(glGetUniformLocation(program, "glow_extent"),
                (float)source->width / ((float)glow.target->width * glow.texel_pixels),
                (float)source->height / ((float)glow.target->height * glow.texel_pixels));
    glUniform1f(glGetUniformLocation(program, "bloom_fade"), bloom_fade_share);
}

static void bind_blended(const PictureTargets *targets, const mote_gl_look *look, GLuint program) {
    if (targets_map_samples(targets, look))
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, targets->deep.color.texture);
    else
        glBindTexture(GL_TEXTURE_2D, targets->blended.texture);
    glUniform1i(glGetUniformLocation(program, "blended"), UNIT_BLENDED);
    glUniform2f(glGetUniformLocation(program, "blended_pixels"), (float)targets->blended.width,
                (float)targets->blended.height);
    glUniform2f(glGetUniformLocation(program, "picture_pixels"), (float)targets->final.width,
                (float)targets->final.height);
    glUniform1i(glGetUniformLocation(program, "samples"), look->supersample);
    glUniform1i(glGetUniformLocation(program, "premultiplied"), look->premultiplied);
    glUniform1i(glGetUniformLocation(program, "cut_out"), look->cut_out);
    glUniform2i(glGetUniformLocation(program, "origin"), targets->final.left,
                targets->final.bottom);
    glUniform1i(glGetUniformLocation(program, "encodes"), target_encodes(&targets->final));
}

static void draw_over(bool blends) {
    if (blends) glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
}

/* What one picture's finishing goes by. */
typedef struct Finishing {
    const PictureTargets *targets;
    const mote_gl_look *look;
    const HostPicture *host;
    unsigned variant;
    vec4 backdrop; /* the colour that the particles were blended over */
    float knee;
    BloomGlow glow;
} Finishing;

static void draw_tiles(const RenderTarget *map, const Finishing *finishing, GLuint program) {
    glActiveTexture(GL_TEXTURE0 + UNIT_TILES);
    glBindTexture(GL_TEXTURE_2D, map->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_BLENDED);
    glUniform1i(glGetUniformLocation(program, "tiles"), UNIT_TILES);
    glUniform1f(glGetUniformLocation(program, "tile_pixels"), TILE_PIXELS);
    glUniform3fv(glGetUniformLocation(program, "backdrop"), 1, finishing->backdrop);
    glDrawArrays(GL_POINTS, 0, map->width * map->height);
}

static const char *draw_finished(Finisher *finisher, const Finishing *finishing, unsigned variant) {
    const PictureTargets *targets = finishing->targets;
    const mote_gl_look *look = finishing->look;
    const GLuint program = program_use(&finisher->finish, variant);
    if (!program) return program_failure(&finisher->finish);
    if (variant & FINISH_PALETTE) bind_palette(&finisher->palette, look, program);
    if (variant & FINISH_OUTLINE) bind_outline(look, program);
    if (variant & FINISH_BLOOM) bind_glow(finishing->glow.light, &targets->blended, look, program);
    if (variant & FINISH_OVER_HOST) host_picture_bind(finishing->host, program, UNIT_HOST);
    bind_blended(targets, look, program);
    glUniform1f(glGetUniformLocation(program, "lowest_knee"), finishing->knee);
    target_bind(&targets->final);
    glBindSampler(UNIT_BLENDED, finisher->nearest);
    /* What has an outline but no palette may be partly transparent, and lies over its backdrop. */
    const bool blends =
        (variant & (FINISH_OUTLINE | FINISH_PALETTE | FINISH_TRANSPARENT)) == FINISH_OUTLINE;
    if (variant & FINISH_TILED)
        draw_tiles(&finisher->tiles.map, finishing, program);
    else
        draw_over(blends);
    glBindSampler(UNIT_BLENDED, 0);
    finisher->draw_calls++;
    return NULL;
}

static const char *draw_glow(Finisher *finisher, Finishing *finishing) {
    const mote_gl_look *look = finishing->look;
    BloomSource source = {
        .picture = &finishing->targets->blended,
        .under = finishing->variant & FINISH_OVER_HOST ? &finishing->targets->under : NULL,
        .linear = look->hdr,
        .stretch = look->stretch};
    glm_vec4_ucopy(finishing->backdrop, source.background);
    const char *cause = bloom_draw(&finisher->bloom, &source, &finishing->glow);
    finisher->draw_calls += finishing->glow.draw_calls;
    return cause;
}

static const char *draw_quiet_tiles(Finisher *finisher, Finishing *finishing) {
    const mote_gl_look *look = finishing->look;
    const float most_glow =
        look->hdr ? (finishing->knee - glm_vec3_max(finishing->backdrop)) / look->bloom : FLT_MAX;
    const char *cause =
        tiles_find(&finisher->tiles, &finishing->targets->final, &finishing->glow, most_glow);
    finisher->draw_calls++;
    return cause ? cause : draw_finished(finisher, finishing, finishing->variant | FINISH_QUIET);
}

/* Only bloom looks at every pixel before they are finished, and so can tell which have changed. */
static unsigned choose_variant(const Finisher *finisher, const PictureTargets *targets,
                               const mote_gl_look *look) {
    const unsigned variant = finish_variant(look) |
                             (targets_map_samples(targets, look) ? FINISH_MULTISAMPLE : 0) |
                             (look->backdrop == MOTE_GL_BACKDROP_HOST ? FINISH_OVER_HOST : 0);
    const unsigned harmless = FINISH_HDR | FINISH_MULTISAMPLE | FINISH_CONTAINED;
    const bool is_tiled = (variant & ~harmless) == FINISH_BLOOM &&
                          look->backdrop == MOTE_GL_BACKDROP_COLOR &&
                          tiles_fit(&finisher->tiles, &targets->final);
    return variant | (is_tiled ? FINISH_TILED : 0);
}

const char *finish_picture(Finisher *finisher, const PictureTargets *targets,
                           const mote_gl_look *look, const HostPicture *host) {
    const unsigned variant = choose_variant(finisher, targets, look);
    const mote_gl_look blending = finish_blending_look(look);
    Finishing finishing = {.targets = targets, .look = look, .host = host, .variant = variant};
    backdrop_color(&blending, look->hdr, finishing.backdrop);
    /* The knee is never below the backdrop, which must come out as it was written. */
    finishing.knee = fmaxf(lowest_knee, glm_vec3_max(finishing.backdrop));
    const char *cause = variant & FINISH_BLOOM ? draw_glow(finisher, &finishing) : NULL;
    if (!cause && variant & FINISH_TILED) cause = draw_quiet_tiles(finisher, &finishing);
    if (!cause && variant & (FINISH_PALETTE | FINISH_OUTLINE)) {
        target_bind(&targets->final);
        cause =
            finish_draw_backdrop(finisher, &targets->final, look, target_encodes(&targets->final));
    }
    return cause ? cause : draw_finished(finisher, &finishing, variant);
}

const char *finish_enlarge(Finisher *finisher, const PictureTargets *targets, PixelArea area) {
    const RenderTarget *enlarged = &targets->enlarged;
    const GLuint program = program_use(&finisher->enlarge, 0);
    if (!program) return program_failure(&finisher->enlarge);
    target_bind(enlarged);
    glBindTexture(GL_TEXTURE_2D, targets->grid.texture);
    glUniform4f(glGetUniformLocation(program, "area"), (float)(enlarged->left + area.left),
                (float)(enlarged->bottom + enlarged->height - area.top - area.height),
                (float)area.width, (float)area.height);
    glUniform1i(glGetUniformLocation(program, "encodes"), target_encodes(enlarged));
    draw_over(true);
    finisher->draw_calls++;
    return NULL;
}
