/* Uploads each mesh once, and draws any number of copies of it in one call. */
#ifndef MOTE_RENDER_SURFACES_UPLOADS_MESHES_H
#define MOTE_RENDER_SURFACES_UPLOADS_MESHES_H

#include "mote.h"
#include "render/driver/gl.h"
#include "render/surfaces/uploads/cache.h"

typedef struct UploadedMesh {
    Cached cached;
    GLuint vertex_array, buffers[3];
    GLsizei index_count;
    bool has_plain_uv; /* every u and v is from 0 to 1 */
} UploadedMesh;

/* Which sides of each copy's triangles are drawn. */
typedef enum MeshSides {
    SIDES_AS_THEY_COME,
    SIDES_FRONT,
    SIDES_BACK,
    SIDES_BACK_THEN_FRONT
} MeshSides;

Cache meshes_create(void);

/* NULL if memory runs out. It may change the bound vertex array. */
const UploadedMesh *meshes_find(Cache *meshes, const mote_mesh *mesh);

/* `is_mirrored` says that the copies' fronts are clockwise on the screen. It binds the mesh's
 * vertex array, and leaves face culling off. */
void meshes_draw(const UploadedMesh *mesh, MeshSides sides, bool is_mirrored, size_t copies);

#endif
