/* Compiles and links the embedded shaders. */
#ifndef MOTE_RENDER_PROGRAM_H
#define MOTE_RENDER_PROGRAM_H

#include <glad/gl.h>

/* Links a program from two sources that have no #version line; `defines` goes before both. On
 * failure it prints the driver's log, as that is a bug of ours or the driver's, and gives 0. */
GLuint program_link(const char *defines, const char *vertex, const char *fragment);

enum { PROGRAM_MOST_DEFINES = 10, PROGRAM_MOST_VARIANTS = 1 << PROGRAM_MOST_DEFINES };

/* One pair of shaders, and a program for each variant of them that has been used. */
typedef struct ProgramVariants {
    const char *vertex, *fragment;
    const char *prelude;                       /* goes before both; may be null */
    const char *defines[PROGRAM_MOST_DEFINES]; /* bit i of a variant defines the macro defines[i] */
    GLuint linked[PROGRAM_MOST_VARIANTS];
} ProgramVariants;

/* Makes a variant the current program and returns it, or 0. Its shaders can call the functions of
 * shaders/color.glsl. */
GLuint program_use(ProgramVariants *programs, unsigned variant);
void program_free_variants(ProgramVariants *programs);

#endif
