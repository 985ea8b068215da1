/* The built-in cube. Each face holds a whole image, upright as on a sprite. */
#ifndef MOTE_GENERATE_MESHES_CUBE_H
#define MOTE_GENERATE_MESHES_CUBE_H

#include "generate/meshes/draft.h"
#include "generate/meshes/mesh.h"

MeshSize cube_size(const MeshRecipe *recipe);
void cube_make(const MeshRecipe *recipe, MeshDraft *draft);

#endif
