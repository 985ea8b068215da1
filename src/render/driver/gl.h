/* OpenGL 3.3 core or OpenGL ES 3.0, whichever the current context is. Include this in place of the
 * loader's header. A function that only one of the two has is null in the other. */
#ifndef MOTE_RENDER_DRIVER_GL_H
#define MOTE_RENDER_DRIVER_GL_H

#include <glad/gl.h>
#include <stdbool.h>

/* OpenGL's RGBA16 and ES's RGBA16_EXT have one number, so formats need no other name on ES. These
 * tell which can be filtered, drawn into and blended. OpenGL has them all. */
typedef struct GlFormats {
    bool has_shorts; /* GL_RGBA16 */
    bool has_halves; /* GL_RGBA16F */
    bool has_floats; /* GL_RGBA32F */
} GlFormats;

/* Finds the current context's functions. Gives NULL, or else the cause of failure. */
const char *gl_load(GLADloadfunc find_function);

bool gl_is_es(void);

/* On ES this searches the list of extensions, so keep the answer. */
GlFormats gl_formats(void);

/* The oldest error that the driver has not yet been asked for, in words, or NULL. */
const char *gl_take_error(void);

/* Causes of failure are texts. These two are told from the rest by their addresses. */
extern const char gl_too_large[], gl_no_memory[];

/* The type that ES demands of the pixels for an RGBA format. Half floats are given as floats. */
GLenum gl_pixel_type(GLenum format);

#endif
