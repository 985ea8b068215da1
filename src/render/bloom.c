#include "render/bloom.h"

#include <math.h>

extern const char screen_vert_glsl[], bloom_frag_glsl[];

enum { VARIANT_FIRST = 1 << 0, VARIANT_SRGB = 1 << 1 };

/* A level counts by the octave of its shorter side: from nothing at 4 pixels to fully at 8, and
 * from fully at 180 to nothing at 360. */
static const float coarsest_octave = 2, finest_octave = 8.5F;
static const float finest_weight = 0.16F, falloff_an_octave = 0.8F;

/* In texels of the source. With bilinear taps, shrinking is then the binomial filter 1 3 3 1. */
static const float shrink_reach = 0.75F, enlarge_reach = 0.6F;

void bloom_create(bloom *glow) {
    *glow = (bloom){.shaders = {screen_vert_glsl, bloom_frag_glsl, {"FIRST", "SRGB"}}};
    /* Were the edge repeated instead, a spark would flare up as it left the picture. */
    glGenSamplers(1, &glow->dark_border);
    glSamplerParameteri(glow->dark_border, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(glow->dark_border, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glSamplerParameteri(glow->dark_border, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
}

void bloom_free(bloom *glow) {
    program_family_free(&glow->shaders);
    glDeleteSamplers(1, &glow->dark_border);
    for (int i = 0; i < BLOOM_MOST_LEVELS; i++) target_free(&glow->levels[i]);
}

static float octave_of(const target *canvas, int level) {
    return log2f(fminf((float)canvas->width, (float)canvas->height)) - (float)(level + 1);
}

static float weight_of(const target *canvas, int level) {
    float octave = octave_of(canvas, level);
    float share = fminf(fminf(octave - coarsest_octave, finest_octave - octave), 1);
    return fmaxf(share, 0) * finest_weight * powf(falloff_an_octave, finest_octave - 1 - octave);
}

/* Returns how many levels there are, or 0. */
static int create_levels(bloom *glow, const target *canvas) {
    int count = 2;
    while (count < BLOOM_MOST_LEVELS && octave_of(canvas, count) > coarsest_octave) count++;
    const target *larger = canvas;
    for (int i = 0; i < count; larger = &glow->levels[i++]) {
        if (!target_resize(&glow->levels[i], (larger->width + 1) / 2, (larger->height + 1) / 2,
                           GL_RGBA16F))
            return 0;
    }
    return count;
}

static void resample(GLuint program, const target *from, const target *to, float reach,
                     float weight) {
    target_bind(to);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    glUniform2f(glGetUniformLocation(program, "reach"), reach / (float)from->width,
                reach / (float)from->height);
    glUniform1f(glGetUniformLocation(program, "weight"), weight);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

GLuint bloom_spread(bloom *glow, const target *canvas, const float background[3], bool linear) {
    int count = create_levels(glow, canvas);
    GLuint program = program_use(&glow->shaders, VARIANT_FIRST | (linear ? 0 : VARIANT_SRGB));
    if (!count || !program) return 0;
    const target *levels = glow->levels;
    glUniform3fv(glGetUniformLocation(program, "background"), 1, background);
    resample(program, canvas, &levels[0], shrink_reach, 1);

    program = program_use(&glow->shaders, 0);
    if (!program) return 0;
    glBindSampler(0, glow->dark_border);
    for (int i = 1; i < count; i++) resample(program, &levels[i - 1], &levels[i], shrink_reach, 1);
    glBindSampler(0, 0);

    /* Back up again, each level keeping its own share, as far as the first that has none. */
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
    int level = count - 1;
    do {
        glBlendColor(0, 0, 0, weight_of(canvas, level - 1));
        resample(program, &levels[level], &levels[level - 1], enlarge_reach,
                 level == count - 1 ? weight_of(canvas, level) : 1);
    } while (--level > 0 && octave_of(canvas, level) < finest_octave);
    glDisable(GL_BLEND);
    return levels[level].texture;
}
