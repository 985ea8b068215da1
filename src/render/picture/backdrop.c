#include "render/picture/backdrop.h"

#include "render/color.h"

#include <cglm/cglm.h>

extern const char screen_vert_glsl[], checker_frag_glsl[];

static const float checker_shades[2] = {0.4F, 0.6F};

ProgramVariants backdrop_programs(void) {
    static const char *const vertex[] = {screen_vert_glsl, NULL};
    static const char *const fragment[] = {checker_frag_glsl, NULL};
    return (ProgramVariants){.vertex = vertex, .fragment = fragment};
}

/* Converts an sRGB value for blending. It is first rounded to 8 bits, which dither then keeps. */
static float blended_value(float value, bool linear) {
    value = roundf(glm_clamp(value, 0, 1) * UINT8_MAX) / UINT8_MAX;
    return linear ? color_to_linear(value) : value;
}

void backdrop_color(const mote_gl_look *look, bool linear, float color[4]) {
    color[0] = color[1] = color[2] = color[3] = 0;
    if (look->overdraw || look->backdrop == MOTE_GL_BACKDROP_NONE ||
        look->backdrop == MOTE_GL_BACKDROP_HOST)
        return;
    vec3 written = {look->background.red, look->background.green, look->background.blue};
    if (look->backdrop == MOTE_GL_BACKDROP_CHECKER) glm_vec3_fill(written, checker_shades[1]);
    for (int i = 0; i < 3; i++) color[i] = blended_value(written[i], linear);
    color[3] = 1;
}

void backdrop_clear(const RenderTarget *target, const mote_gl_look *look, bool linear) {
    float color[4];
    backdrop_color(look, linear, color);
    glScissor(target->left, target->bottom, target->width, target->height);
    glEnable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 0, color);
    glDisable(GL_SCISSOR_TEST);
}

const char *backdrop_draw(ProgramVariants *programs, const RenderTarget *target,
                          const mote_gl_look *look, bool linear) {
    if (look->backdrop != MOTE_GL_BACKDROP_CHECKER || look->overdraw) {
        backdrop_clear(target, look, linear);
        return NULL;
    }
    GLuint program = program_use(programs, 0);
    if (!program) return program_failure(programs);
    float stretch = fmaxf(look->stretch, 1);
    glUniform1f(glGetUniformLocation(program, "side"),
                fmaxf(roundf((float)target->height * stretch / 40), 4) / stretch);
    glUniform2f(glGetUniformLocation(program, "shades"), blended_value(checker_shades[0], linear),
                blended_value(checker_shades[1], linear));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return NULL;
}
