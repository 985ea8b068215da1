/* Moves a mesh's points by noise. The noise depends on a point's place alone, so vertices that
 * shared one still do, and no crack opens. */
#ifndef MOTE_GENERATE_MESHES_ROUGHNESS_H
#define MOTE_GENERATE_MESHES_ROUGHNESS_H

#include "generate/meshes/mesh.h"

/* New vertices for `geometry`, in `memory`; NULL if that runs out. Their normals turn with the
 * surface, so that what was smooth stays smooth, and what was sharp stays sharp. */
const mote_mesh_vertex *roughen(const mote_geometry *geometry, double distance, uint64_t seed,
                                Arena *memory);

#endif
