/* Compiles the embedded shaders. */
#ifndef MOTE_RENDER_PROGRAM_H
#define MOTE_RENDER_PROGRAM_H

#include <glad/gl.h>

/* Links a program from two sources that have no #version line; `defines` goes before both. On
 * failure it prints the driver's log, as that is a bug of ours or the driver's, and gives 0. */
GLuint program_create(const char *defines, const char *vertex, const char *fragment);

#endif
