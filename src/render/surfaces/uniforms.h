/* Gives the current program the numbers of a pass and of a material. */
#ifndef MOTE_RENDER_SURFACES_UNIFORMS_H
#define MOTE_RENDER_SURFACES_UNIFORMS_H

#include "render/driver/gl.h"
#include "render/sprites/state.h"

void uniforms_set_pass(GLuint program, const DrawPass *pass);
void uniforms_set_state(GLuint program, const DrawState *state, const DrawPass *pass);

#endif
