#include "render/picture/finish.h"

#include "render/picture/backdrop.h"
#include "render/picture/target_format.h"

extern const char screen_vert_glsl[], color_glsl[], palette_glsl[], host_glsl[], finish_vert_glsl[], finish_frag_glsl[],
    enlarge_frag_glsl[];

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
    FINISH_CONTAINED = 1 << 9
};

enum { UNIT_BLENDED, UNIT_GLOW, UNIT_PALETTE, UNIT_HOST };

static const float lowest_knee = 0.7F;
static const float bloom_fade_share = 0.15F;

void finisher_create(Finisher *finisher, GlFormats formats) {
    static const char *const screen[] = {screen_vert_glsl, NULL};
    static const char *const covering[] = {finish_vert_glsl, NULL};
    static const char *const finishing[] = {color_glsl, palette_glsl, host_glsl, finish_frag_glsl,
                                            NULL};
    static const char *const enlarging[] = {color_glsl, enlarge_frag_glsl, NULL};
    static const char *const defines[] = {"HDR",         "BLOOM",    "TRANSPARENT",
                                          "SUPERSAMPLE", "OVERDRAW", "MULTISAMPLE",
                                          "PALETTE",     "OUTLINE",  "OVER_HOST", "CONTAINED"};
    *finisher = (Finisher){.checker = backdrop_programs(),
                           .finish = {.vertex = covering, .fragment = finishing, .defines = defines},
                           .enlarge = {.vertex = screen, .fragment = enlarging}};
    glGenSamplers(1, &finisher->nearest);
    glSamplerParameteri(finisher->nearest, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(finisher->nearest, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(finisher->nearest, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(finisher->nearest, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    bloom_create(&finisher->bloom, target_format_available(GL_RGBA16F, true, formats), finisher->nearest);
}

void finisher_free(Finisher *finisher) {
    bloom_free(&finisher->bloom);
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

static void bind_glow(const BloomGlow *glow, const mote_gl_look *look, GLuint program) {
    glActiveTexture(GL_TEXTURE0 + UNIT_GLOW);
    glBindTexture(GL_TEXTURE_2D, glow->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_BLENDED);
    glUniform1i(glGetUniformLocation(program, "bloom_glow"), UNIT_GLOW);
    glUniform1f(glGetUniformLocation(program, "bloom"), look->bloom);
    glUniform2fv(glGetUniformLocation(program, "glow_extent"), 1, glow->extent);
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

/* `backdrop` is the colour that the particles were blended over. */
static const char *draw_finished(Finisher *finisher, const PictureTargets *targets,
                                 const mote_gl_look *look, const HostPicture *host,
                                 const BloomGlow *glow, vec4 backdrop) {
    const unsigned variant = finish_variant(look) |
                             (targets_map_samples(targets, look) ? FINISH_MULTISAMPLE : 0) |
                             (look->backdrop == MOTE_GL_BACKDROP_HOST ? FINISH_OVER_HOST : 0);
    const GLuint program = program_use(&finisher->finish, variant);
    if (!program) return program_failure(&finisher->finish);
    if (variant & FINISH_PALETTE) bind_palette(&finisher->palette, look, program);
    if (variant & FINISH_OUTLINE) bind_outline(look, program);
    if (variant & FINISH_BLOOM) bind_glow(glow, look, program);
    if (variant & FINISH_OVER_HOST) host_picture_bind(host, program, UNIT_HOST);
    bind_blended(targets, look, program);
    /* The knee is never below the backdrop, which must come out as it was written. */
    glUniform1f(glGetUniformLocation(program, "lowest_knee"),
                fmaxf(lowest_knee, glm_vec3_max(backdrop)));
    target_bind(&targets->final);
    glBindSampler(UNIT_BLENDED, finisher->nearest);
    /* What has an outline but no palette may be partly transparent, and lies over its backdrop. */
    draw_over((variant & (FINISH_OUTLINE | FINISH_PALETTE | FINISH_TRANSPARENT)) == FINISH_OUTLINE);
    glBindSampler(UNIT_BLENDED, 0);
    finisher->draw_calls++;
    return NULL;
}

const char *finish_picture(Finisher *finisher, const PictureTargets *targets,
                           const mote_gl_look *look, const HostPicture *host) {
    const unsigned variant = finish_variant(look);
    const mote_gl_look blending = finish_blending_look(look);
    BloomSource source = {&targets->blended,
                          look->backdrop == MOTE_GL_BACKDROP_HOST ? &targets->under : NULL,
                          .linear = look->hdr, .stretch = look->stretch};
    backdrop_color(&blending, look->hdr, source.background);
    BloomGlow glow = {0};
    const char *cause =
        variant & FINISH_BLOOM ? bloom_draw(&finisher->bloom, &source, &glow) : NULL;
    finisher->draw_calls += glow.draw_calls;
    if (!cause && variant & (FINISH_PALETTE | FINISH_OUTLINE)) {
        target_bind(&targets->final);
        cause =
            finish_draw_backdrop(finisher, &targets->final, look, target_encodes(&targets->final));
    }
    return cause ? cause : draw_finished(finisher, targets, look, host, &glow, source.background);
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
