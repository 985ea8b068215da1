/* Joins the parts of an imported scene into one mesh, each as its nodes place it. */
#ifndef MOTE_ASSETS_MODELS_ASSIMP_PARTS_H
#define MOTE_ASSETS_MODELS_ASSIMP_PARTS_H

#include "assets/models/geometry.h"

#include <assimp/scene.h>

/* The triangles that the scene's faces make, counted each time that they are placed. It stops
 * counting soon after LIMIT_MESH_TRIANGLES. */
size_t assimp_count_triangles(const struct aiScene *scene);

/* The scene is triangulated, with at least one triangle and no more than the limit. Points and
 * lines are left out. A part without normals is flat-shaded, and one without UVs takes them from
 * the front of the model's box, as a sprite would. False if memory runs out. */
bool assimp_join_parts(const struct aiScene *scene, Geometry *geometry);

#endif
