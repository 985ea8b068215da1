/* A framebuffer with a depth buffer, and several samples in each pixel, for a picture that has
 * meshes or anything opaque. */
#ifndef MOTE_RENDER_PICTURE_DEPTH_TARGET_H
#define MOTE_RENDER_PICTURE_DEPTH_TARGET_H

#include "render/driver/target.h"

enum { DEPTH_TARGET_SAMPLES = 4 };

/* A zeroed one is empty. */
typedef struct DepthTarget {
    /* Its texture is a GL_TEXTURE_2D_MULTISAMPLE. With one sample it has none, nor on ES, whose
     * shaders cannot read samples. */
    RenderTarget color;
    GLuint buffers[2];
    bool is_multisampled;
} DepthTarget;

/* Whether the driver can multisample a format that it can draw into. */
bool depth_target_can_multisample(GLenum format);

/* Gives it the size and format of `like`; does nothing if it already has them. Its pixels are then
 * undefined. On failure (too large for the driver) it is left empty. */
bool depth_target_resize(DepthTarget *target, const RenderTarget *like, bool is_multisampled);
void depth_target_free(DepthTarget *target);

/* Binds it, and makes every depth the furthest. */
void depth_target_clear(const DepthTarget *target);

/* Gives each pixel of `into` the mean of its samples. */
void depth_target_resolve(const DepthTarget *target, const RenderTarget *into);

#endif
