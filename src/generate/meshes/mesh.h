/* Makes the triangles of a mesh: from a profile, a built-in shape or a decoded model. */
#ifndef MOTE_GENERATE_MESHES_MESH_H
#define MOTE_GENERATE_MESHES_MESH_H

#include "base/memory.h"

/* In the order of MESH_SHAPE_WORDS. */
typedef enum MeshShape {
    MESH_SPHERE,
    MESH_CUBE,
    MESH_CYLINDER,
    MESH_CONE,
    MESH_TORUS,
    MESH_ROCK,
    MESH_CRYSTAL,
    MESH_DOME,
    MESH_DISC,
    MESH_RING,
    MESH_PROFILE,
    MESH_MODEL
} MeshShape;

#define MESH_SHAPE_WORDS "sphere, cube, cylinder, cone, torus, rock, crystal, dome, disc, ring"

typedef struct ProfilePoint {
    double radius, y;
} ProfilePoint;

typedef struct Profile {
    uint32_t count;
    const ProfilePoint *points;
    bool is_smooth;
} Profile;

/* The keys of a [mesh] section, in the language's units. */
typedef struct MeshRecipe {
    MeshShape shape;
    Profile profile;     /* of two points or more, not all at one place */
    Profile profile_end; /* of as many, or of none */
    mote_geometry model; /* its indices are in range, and its numbers finite */
    uint64_t model_id;   /* a hash of that */
    double arc, arc_start, twist, rise, roughness;
    uint32_t sides; /* 0: as many as look round */
    uint64_t seed;
} MeshRecipe;

/* Whether `arc`, `arc_start`, `sides`, `twist` and `rise` apply to a shape. */
bool mesh_is_turned(MeshShape shape);

/* These two are cheap, and build nothing. The count is exact, up to a thousand million. */
uint64_t mesh_id(const MeshRecipe *recipe);
size_t mesh_triangle_count(const MeshRecipe *recipe);

/* The mesh lives in `memory`, and may share the model's arrays. False if memory runs out. */
bool mesh_build(const MeshRecipe *recipe, Arena *memory, mote_mesh *mesh);

#endif
