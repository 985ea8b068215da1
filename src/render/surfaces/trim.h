/* Cuts a material's sprites down to what shows of their texture, as plain sprites are. */
#ifndef MOTE_RENDER_SURFACES_TRIM_H
#define MOTE_RENDER_SURFACES_TRIM_H

#include "render/sprites/run.h"

/* Whether the run is of sprites that change no pixel where their texture is empty. */
bool trim_is_possible(const Run *run);

/* Gives the current program what it needs for that. The run's maps must have been bound. It changes
 * the active texture unit. */
void trim_bind(TextureStore *textures, const Run *run, GLuint program);

#endif
