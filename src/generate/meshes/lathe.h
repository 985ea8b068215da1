/* Turns an outline about y, into a grid with columns along u and rows along v. */
#ifndef MOTE_GENERATE_MESHES_LATHE_H
#define MOTE_GENERATE_MESHES_LATHE_H

#include "generate/meshes/draft.h"
#include "generate/meshes/mesh.h"

MeshSize lathe_size(const MeshRecipe *recipe);

/* The draft must have `ends` if the recipe has a `profile_end`. */
void lathe_turn(const MeshRecipe *recipe, MeshDraft *draft);

#endif
