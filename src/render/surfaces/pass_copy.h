/* Copies what a pass has drawn so far, since no shader may read what it is drawn into. */
#ifndef MOTE_RENDER_SURFACES_PASS_COPY_H
#define MOTE_RENDER_SURFACES_PASS_COPY_H

#include "render/driver/gl.h"
#include "render/pass.h"

/* The viewport's edges in the target. A copy keeps each pixel in its place, as one of a
 * multisampled target must, so it needs `right` by `top` pixels. */
typedef struct PassExtent {
    int left, bottom, right, top;
} PassExtent;

static inline PassExtent pass_extent(const DrawPass *pass) {
    const int left = (int)pass->origin[0], bottom = (int)pass->origin[1];
    return (PassExtent){left, bottom, left + (int)pass->pixels[0], bottom + (int)pass->pixels[1]};
}

/* Tells the current program the centres of the viewport's first and last pixels. */
static inline void pass_set_bounds(GLuint program, const DrawPass *pass) {
    const PassExtent extent = pass_extent(pass);
    glUniform4f(glGetUniformLocation(program, "viewport_bounds"), (float)extent.left + 0.5F,
                (float)extent.bottom + 0.5F, (float)extent.right - 0.5F, (float)extent.top - 0.5F);
}

/* `buffers` is the bit of colour or of depth. The pass's framebuffer is bound afterwards. */
static inline void pass_copy(const DrawPass *pass, GLuint framebuffer, GLbitfield buffers) {
    const PassExtent box = pass_extent(pass);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, pass->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(box.left, box.bottom, box.right, box.top, box.left, box.bottom, box.right,
                      box.top, buffers, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
}

#endif
