/* Something to draw into: the window, or a framebuffer with one colour texture. */
#ifndef MOTE_RENDER_DRIVER_TARGET_H
#define MOTE_RENDER_DRIVER_TARGET_H

#include "assets/image.h"

#include "render/driver/gl.h"

/* A zeroed target is empty. The window is `(RenderTarget){.width = w, .height = h}`, in drawable
 * pixels, and needs no freeing. */
typedef struct RenderTarget {
    int width, height;
    GLuint framebuffer, texture;
    GLenum format;
    int left, bottom; /* where a host's viewport lies in its framebuffer */
} RenderTarget;

/* Makes an empty or resized target this size, in a sized format; does nothing if it already is.
 * Its pixels are then undefined. On failure (too large for the driver) it is left empty. */
bool target_resize(RenderTarget *target, int width, int height, GLenum format);
void target_free(RenderTarget *target);

/* Binds the framebuffer, with a viewport that covers it. */
void target_bind(const RenderTarget *target);

/* Whether it turns what is drawn from linear light to sRGB. Only on ES can that not be left off. */
static inline bool target_encodes(const RenderTarget *target) {
    return target->format == GL_SRGB8_ALPHA8 && gl_is_es();
}

/* Copies its pixels into an image of the same size. Read the window before swapping; its alpha
 * reads as opaque. */
void target_read(const RenderTarget *target, Image *image);

#endif
