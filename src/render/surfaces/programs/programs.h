/* Links a program for each variant of a material, once. */
#ifndef MOTE_RENDER_SURFACES_PROGRAMS_PROGRAMS_H
#define MOTE_RENDER_SURFACES_PROGRAMS_PROGRAMS_H

#include "render/driver/program.h"
#include "render/surfaces/programs/user_shader.h"
#include "render/surfaces/programs/variant.h"
#include "render/surfaces/uploads/cache.h"

typedef struct SurfaceProgram {
    Cached cached;
    GLuint name;          /* 0 if the driver refused it */
    uint64_t pass_number; /* for its user: of the pass whose uniforms it has */
    char log[PROGRAM_LOG_BYTES];
} SurfaceProgram;

Cache programs_create(void);

/* NULL if memory runs out. */
SurfaceProgram *programs_find(Cache *programs, const SurfaceVariant *variant);

/* Tries a user's shader by itself. If the driver refuses it, this gives MOTE_ERROR_INPUT and fills
 * `error`. */
mote_status programs_check(const mote_shader *shader, ShaderError *error);

#endif
