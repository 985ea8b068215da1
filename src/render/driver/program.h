/* Compiles and links shaders that are written once for GLSL 3.30 and GLSL ES 3.00. */
#ifndef MOTE_RENDER_DRIVER_PROGRAM_H
#define MOTE_RENDER_DRIVER_PROGRAM_H

#include "render/driver/gl.h"

#include <stddef.h>
#include <stdint.h>

enum { PROGRAM_LOG_BYTES = 4096 };

/* Links a program, whose stages are each a list of pieces of text that ends in NULL. Before them go
 * the #version line, high precision for every type, and the macro AFFINE, which is `noperspective`
 * where there is such a word. On failure it gives 0, and the driver's words in `log`. */
GLuint program_link(const char *const *vertex, const char *const *fragment,
                    char log[PROGRAM_LOG_BYTES]);

/* One pair of shaders, and a program for each variant of them that has been used. Set the first
 * four fields and zero the rest. */
typedef struct ProgramVariants {
    const char *const *vertex, *const *fragment; /* as for program_link */
    const char *const *defines; /* bit i of a variant defines the macro defines[i] */
    size_t note_bytes;          /* see program_notes */
    struct LinkedVariant *linked;
    char log[PROGRAM_LOG_BYTES]; /* why program_use last gave 0 */
} ProgramVariants;

/* Makes a variant the current program and returns it, or 0. */
GLuint program_use(ProgramVariants *programs, uint64_t variant);

/* The log of a program that could not be linked, as a cause of failure. */
const char *program_cause(const char log[PROGRAM_LOG_BYTES]);

static inline const char *program_failure(const ProgramVariants *programs) {
    return program_cause(programs->log);
}

/* The caller's own `note_bytes` for the variant that program_use last gave, as for the places of
 * its uniforms. They start zeroed. */
void *program_notes(const ProgramVariants *programs);

void program_free_variants(ProgramVariants *programs);

#endif
