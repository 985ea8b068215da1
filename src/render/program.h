/* Compiles the embedded shaders. */
#ifndef MOTE_RENDER_PROGRAM_H
#define MOTE_RENDER_PROGRAM_H

#include <glad/gl.h>

/* Links a program from two sources that have no #version line; `defines` goes before both. On
 * failure it prints the driver's log, as that is a bug of ours or the driver's, and gives 0. */
GLuint program_link(const char *defines, const char *vertex, const char *fragment);

enum { PROGRAM_MOST_OPTIONS = 9, PROGRAM_MOST_VARIANTS = 1 << PROGRAM_MOST_OPTIONS };

/* One pair of shaders with its variants, each compiled when it is first wanted. */
typedef struct ProgramFamily {
    const char *vertex, *fragment;
    const char *options[PROGRAM_MOST_OPTIONS]; /* bit i of a variant defines options[i] */
    GLuint variants[PROGRAM_MOST_VARIANTS];
} ProgramFamily;

/* Makes a variant the current program and returns it, or 0. Its shaders can call the functions of
 * shaders/color.glsl. */
GLuint program_use(ProgramFamily *family, unsigned variant);
void program_family_free(ProgramFamily *family);

#endif
