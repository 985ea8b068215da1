#include "render/surfaces/distortion.h"

#include "render/surfaces/pass_copy.h"
#include "render/surfaces/units.h"

extern const char screen_vert_glsl[], distort_frag_glsl[];

void distortion_create(Distortion *distortion) {
    static const char *const vertex[] = {screen_vert_glsl, NULL};
    static const char *const fragment[] = {distort_frag_glsl, NULL};
    *distortion = (Distortion){.program = {.vertex = vertex, .fragment = fragment}};
}

void distortion_free(Distortion *distortion) {
    target_free(&distortion->shifts);
    target_free(&distortion->backdrop);
    program_free_variants(&distortion->program);
}

bool distortion_collect(Distortion *distortion, const DrawPass *pass) {
    const PassExtent extent = pass_extent(pass);
    if (!target_resize(&distortion->backdrop, extent.right, extent.top, pass->color_format) ||
        !target_resize(&distortion->shifts, extent.right, extent.top, GL_RGBA16F))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, distortion->shifts.framebuffer);
    if (!distortion->is_pending) glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    distortion->is_pending = true;
    return true;
}

static void bind_image(GLuint program, const char *name, GLuint unit, const RenderTarget *image) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, image->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindSampler(unit, 0);
    glUniform1i(glGetUniformLocation(program, name), (GLint)unit);
}

bool distortion_apply(Distortion *distortion, const DrawPass *pass) {
    distortion->is_pending = false;
    const GLuint program = program_use(&distortion->program, 0);
    if (!program) return false;
    pass_copy(pass, distortion->backdrop.framebuffer, GL_COLOR_BUFFER_BIT);
    bind_image(program, "shifts", UNIT_MAPS, &distortion->shifts);
    bind_image(program, "backdrop", UNIT_MAPS + 1, &distortion->backdrop);
    pass_set_bounds(program, pass);
    glUniform2f(glGetUniformLocation(program, "texel"), 1 / (float)distortion->shifts.width,
                1 / (float)distortion->shifts.height);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}
