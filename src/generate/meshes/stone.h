/* The built-in rock and crystal: convex solids, cut by planes that the seed scatters. An image is
 * projected on each facet along the nearest axis, and on their sides v runs from bottom to top. */
#ifndef MOTE_GENERATE_MESHES_STONE_H
#define MOTE_GENERATE_MESHES_STONE_H

#include "generate/meshes/draft.h"
#include "generate/meshes/mesh.h"

MeshSize stone_size(const MeshRecipe *recipe);
void stone_cut(const MeshRecipe *recipe, MeshDraft *draft);

#endif
