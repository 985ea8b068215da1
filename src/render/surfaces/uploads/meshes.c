/* A mesh's indices are there twice: wound backwards, and then as they are. With back faces culled,
 * the first half draws its inside and the second its outside. So one call draws each copy's inside
 * before its outside, and still keeps the copies in order. */
#include "render/surfaces/uploads/meshes.h"

#include <stdlib.h>
#include <string.h>

enum { BUFFER_VERTICES, BUFFER_ENDS, BUFFER_INDICES, BUFFER_COUNT };

/* The locations in shaders/surface.vert.glsl. Each normal follows its position. */
enum { LOCATION_POSITION = 0, LOCATION_END_POSITION = 2, LOCATION_UV = 4 };

static void release_mesh(Cached *item) {
    const UploadedMesh *mesh = (UploadedMesh *)item;
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(BUFFER_COUNT, mesh->buffers);
}

Cache meshes_create(void) {
    return (Cache){.release = release_mesh};
}

static void point_at(GLuint location, GLint floats, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(mote_mesh_vertex),
                          (const void *)offset);
}

static void upload_vertices(GLuint buffer, GLuint location, const mote_mesh_vertex *vertices,
                            size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_STATIC_DRAW);
    point_at(location, 3, offsetof(mote_mesh_vertex, position));
    point_at(location + 1, 3, offsetof(mote_mesh_vertex, normal));
}

static bool upload_indices(GLuint buffer, const mote_geometry *geometry) {
    const size_t count = 3 * geometry->triangle_count;
    uint32_t *indices = malloc((2 * count + 1) * sizeof *indices);
    if (!indices) return false;
    for (size_t i = 0; i < count; i++) indices[i] = geometry->indices[i + 2 - 2 * (i % 3)];
    memcpy(indices + count, geometry->indices, count * sizeof *indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(2 * count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    free(indices);
    return true;
}

static bool has_plain_uv(const mote_geometry *geometry) {
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        const mote_mesh_vertex *vertex = &geometry->vertices[i];
        if (vertex->u < 0 || vertex->u > 1 || vertex->v < 0 || vertex->v > 1) return false;
    }
    return true;
}

static bool upload(UploadedMesh *uploaded, const mote_mesh *mesh) {
    const mote_geometry *geometry = &mesh->geometry;
    *uploaded = (UploadedMesh){.index_count = (GLsizei)(3 * geometry->triangle_count),
                               .has_plain_uv = has_plain_uv(geometry)};
    const GLuint *buffers = uploaded->buffers;
    glGenVertexArrays(1, &uploaded->vertex_array);
    glGenBuffers(BUFFER_COUNT, uploaded->buffers);
    glBindVertexArray(uploaded->vertex_array);
    if (mesh->ends)
        upload_vertices(buffers[BUFFER_ENDS], LOCATION_END_POSITION, mesh->ends,
                        geometry->vertex_count);
    upload_vertices(buffers[BUFFER_VERTICES], LOCATION_POSITION, geometry->vertices,
                    geometry->vertex_count);
    point_at(LOCATION_UV, 2, offsetof(mote_mesh_vertex, u));
    return upload_indices(buffers[BUFFER_INDICES], geometry);
}

const UploadedMesh *meshes_find(Cache *meshes, const mote_mesh *mesh) {
    UploadedMesh *uploaded = cache_find(meshes, mesh->id);
    if (uploaded) return uploaded;
    uploaded = malloc(sizeof *uploaded);
    if (!uploaded) return NULL;
    if (!upload(uploaded, mesh)) {
        release_mesh(&uploaded->cached);
        free(uploaded);
        return NULL;
    }
    cache_add(meshes, &uploaded->cached, mesh->id,
              mesh->geometry.vertex_count * sizeof(mote_mesh_vertex) +
                  2 * (size_t)uploaded->index_count * sizeof(uint32_t));
    return uploaded;
}

void meshes_draw(const UploadedMesh *mesh, MeshSides sides, bool is_mirrored, size_t copies) {
    const bool has_inside = sides == SIDES_BACK || sides == SIDES_BACK_THEN_FRONT;
    const size_t first = has_inside ? 0 : (size_t)mesh->index_count;
    const GLsizei count = mesh->index_count * (sides == SIDES_BACK_THEN_FRONT ? 2 : 1);
    if (sides != SIDES_AS_THEY_COME) {
        glEnable(GL_CULL_FACE);
        glCullFace(GL_BACK);
        glFrontFace(is_mirrored ? GL_CW : GL_CCW);
    }
    glBindVertexArray(mesh->vertex_array);
    glDrawElementsInstanced(GL_TRIANGLES, count, GL_UNSIGNED_INT,
                            (const void *)(first * sizeof(uint32_t)), (GLsizei)copies);
    glDisable(GL_CULL_FACE);
}
