#include "assets/models/assimp_parts.h"

#include "base/geometry.h"
#include "base/limits.h"

#include <assimp/cimport.h>
#include <string.h>

/* A mesh of the scene, in one of its places. */
typedef struct Part {
    const struct aiMesh *mesh;
    Vector axes[3], origin;
    Vector normal_axes[3];
    bool is_mirrored;
} Part;

typedef struct Joiner {
    const struct aiScene *scene;
    Geometry *geometry;
    uint32_t *renumbered; /* for each vertex of the present part: its new index plus 1, or 0 */
} Joiner;

/* ---- Counting ---- */

static size_t count_node(const struct aiScene *scene, const struct aiNode *node, size_t count) {
    for (unsigned i = 0; i < node->mNumMeshes && count <= LIMIT_MESH_TRIANGLES; i++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
        for (const struct aiFace *face = mesh->mFaces; face != mesh->mFaces + mesh->mNumFaces;
             face++)
            count += face->mNumIndices > 2 ? face->mNumIndices - 2 : 0;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count = count_node(scene, node->mChildren[i], count);
    return count;
}

size_t assimp_count_triangles(const struct aiScene *scene) {
    return scene->mRootNode ? count_node(scene, scene->mRootNode, 0) : 0;
}

/* ---- Placing ---- */

static Part place_part(const struct aiMesh *mesh, const struct aiMatrix4x4 *m) {
    Part part = {.mesh = mesh,
                 .axes = {{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                 .origin = {m->a4, m->b4, m->c4}};
    part.is_mirrored = vector_dot(vector_cross(part.axes[0], part.axes[1]), part.axes[2]) < 0;
    /* The cofactors are the inverse transpose but for a factor, and exist for a flat scale too. */
    for (int i = 0; i < 3; i++) {
        const Vector cofactors = vector_cross(part.axes[(i + 1) % 3], part.axes[(i + 2) % 3]);
        part.normal_axes[i] = vector_scale(cofactors, part.is_mirrored ? -1 : 1);
    }
    return part;
}

static Vector along_axes(const Vector axes[3], struct aiVector3D by) {
    const Vector across = vector_add_scaled(vector_scale(axes[0], by.x), axes[1], by.y);
    return vector_add_scaled(across, axes[2], by.z);
}

static Vector position_of(const Part *part, unsigned index) {
    return vector_add(part->origin, along_axes(part->axes, part->mesh->mVertices[index]));
}

/* Zero if the file gives none that has a direction. */
static Vector normal_of(const Part *part, unsigned index) {
    if (!part->mesh->mNormals) return VECTOR_ZERO;
    const Vector normal = along_axes(part->normal_axes, part->mesh->mNormals[index]);
    return isfinite(vector_length(normal)) ? vector_unit(normal, VECTOR_ZERO) : VECTOR_ZERO;
}

static Vector flat_normal(const Part *part, const unsigned corners[3]) {
    const Vector first = position_of(part, corners[0]);
    return vector_unit(vector_cross(vector_subtract(position_of(part, corners[1]), first),
                                    vector_subtract(position_of(part, corners[2]), first)),
                       VECTOR_Y);
}

/* ---- Joining ---- */

/* Assimp's v runs up. Where there are no UVs, u is NaN until the box is known. */
static uint32_t add_vertex(Geometry *geometry, const Part *part, unsigned index, Vector normal) {
    const struct aiVector3D *uvs = part->mesh->mTextureCoords[0];
    geometry->vertices[geometry->vertex_count] =
        (mote_mesh_vertex){vector_public(position_of(part, index)), vector_public(normal),
                           uvs ? uvs[index].x : NAN, uvs ? 1 - uvs[index].y : 0};
    return (uint32_t)geometry->vertex_count++;
}

static uint32_t add_corner(const Joiner *joiner, const Part *part, const unsigned corners[3],
                           int corner) {
    const unsigned index = corners[corner];
    if (joiner->renumbered[index]) return joiner->renumbered[index] - 1;
    const Vector normal = normal_of(part, index);
    if (vector_equal(normal, VECTOR_ZERO))
        return add_vertex(joiner->geometry, part, index, flat_normal(part, corners));
    joiner->renumbered[index] = add_vertex(joiner->geometry, part, index, normal) + 1;
    return joiner->renumbered[index] - 1;
}

static void add_part(const Joiner *joiner, const Part *part) {
    Geometry *geometry = joiner->geometry;
    memset(joiner->renumbered, 0, part->mesh->mNumVertices * sizeof *joiner->renumbered);
    for (unsigned i = 0; i < part->mesh->mNumFaces; i++) {
        const struct aiFace *face = &part->mesh->mFaces[i];
        if (face->mNumIndices != 3) continue;
        /* A mirror turns a triangle inside out, unless two of its corners change places. */
        const unsigned corners[3] = {face->mIndices[0], face->mIndices[part->is_mirrored ? 2 : 1],
                                     face->mIndices[part->is_mirrored ? 1 : 2]};
        uint32_t *indices = geometry->indices + 3 * geometry->triangle_count++;
        for (int j = 0; j < 3; j++) indices[j] = add_corner(joiner, part, corners, j);
    }
}

/* `placement` is that of the node's parent. */
static void add_node(const Joiner *joiner, const struct aiNode *node,
                     struct aiMatrix4x4 placement) {
    aiMultiplyMatrix4(&placement, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const Part part = place_part(joiner->scene->mMeshes[node->mMeshes[i]], &placement);
        add_part(joiner, &part);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        add_node(joiner, node->mChildren[i], placement);
}

static void project_missing_uvs(const Geometry *geometry) {
    double left = INFINITY, right = -INFINITY, bottom = INFINITY, top = -INFINITY;
    mote_mesh_vertex *const end = geometry->vertices + geometry->vertex_count;
    for (const mote_mesh_vertex *vertex = geometry->vertices; vertex < end; vertex++) {
        left = smaller(left, vertex->position.x);
        right = larger(right, vertex->position.x);
        bottom = smaller(bottom, vertex->position.y);
        top = larger(top, vertex->position.y);
    }
    for (mote_mesh_vertex *vertex = geometry->vertices; vertex < end; vertex++) {
        if (!isnan(vertex->u)) continue;
        vertex->u = (float)(right > left ? (vertex->position.x - left) / (right - left) : 0.5);
        vertex->v = (float)(top > bottom ? (top - vertex->position.y) / (top - bottom) : 0.5);
    }
}

bool assimp_join_parts(const struct aiScene *scene, Geometry *geometry) {
    size_t most_vertices = 1;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        if (scene->mMeshes[i]->mNumVertices > most_vertices)
            most_vertices = scene->mMeshes[i]->mNumVertices;
    }
    /* Room that shared vertices leave unused is never touched, and so costs no memory. */
    const size_t corners = 3 * assimp_count_triangles(scene) + 1;
    *geometry = (Geometry){.vertices = malloc(corners * sizeof *geometry->vertices),
                           .indices = malloc(corners * sizeof *geometry->indices)};
    const Joiner joiner = {scene, geometry, malloc(most_vertices * sizeof *joiner.renumbered)};
    const bool has_room = geometry->vertices && geometry->indices && joiner.renumbered;
    if (has_room) {
        add_node(&joiner, scene->mRootNode,
                 (struct aiMatrix4x4){.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1});
        project_missing_uvs(geometry);
    }
    free(joiner.renumbered);
    return has_room;
}
