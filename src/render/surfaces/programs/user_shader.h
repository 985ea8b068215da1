/* Joins the user's GLSL to ours, and reads the driver's complaints about it. Needs no OpenGL. */
#ifndef MOTE_RENDER_SURFACES_PROGRAMS_USER_SHADER_H
#define MOTE_RENDER_SURFACES_PROGRAMS_USER_SHADER_H

#include "mote.h"

#include <stdio.h>

/* Writes the shader as the last part of a stage, with its own line numbers. `ours` is all that
 * comes before it: whatever the user declares under one of those names is renamed, so that no name
 * that a later release adds can break a shader. */
void user_shader_write(const mote_shader *shader, const char *ours, FILE *glsl);

enum { SHADER_ERROR_BYTES = 512 };

/* It owns the strings of its diagnostic, and so must not move. */
typedef struct ShaderError {
    mote_diagnostic diagnostic;
    char message[SHADER_ERROR_BYTES], line[SHADER_ERROR_BYTES];
} ShaderError;

/* Makes the first error in a driver's log a diagnostic in the shader's file. One that names no line
 * is placed where the effect names the shader, and has its path in the message. */
void user_shader_read_log(const mote_shader *shader, const char *log, ShaderError *error);

#endif
