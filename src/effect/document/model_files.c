/* Has the host's decoder read a model, once for each path, and checks and copies what it lends. */
#include "effect/document/document.h"

#include "base/geometry.h"
#include "base/random.h"

#include <math.h>

enum { VERTEX_FLOATS = sizeof(mote_mesh_vertex) / sizeof(float) };

static bool is_usable(const mote_mesh_vertex *vertex) {
    float numbers[VERTEX_FLOATS];
    memcpy(numbers, vertex, sizeof numbers);
    for (size_t i = 0; i < VERTEX_FLOATS; i++) {
        if (!(fabsf(numbers[i]) <= LIMIT_NUMBER)) return false;
    }
    return true;
}

/* Corners on one line may be off it by a float's rounding. */
static bool has_area(const mote_geometry *model) {
    for (size_t i = 0; i < model->triangle_count; i++) {
        Vector corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = vector_of_public(model->vertices[model->indices[3 * i + j]].position);
        const Vector a = vector_subtract(corners[1], corners[0]);
        const Vector b = vector_subtract(corners[2], corners[0]);
        if (vector_length(vector_cross(a, b)) > 1e-6 * vector_length(a) * vector_length(b))
            return true;
    }
    return false;
}

/* Empty if it has none. */
static Phrase find_fault(const LoadState *load, const mote_geometry *model) {
    if (model->triangle_count == 0 || !model->vertices || !model->indices)
        return phrase_format("it has no triangles");
    if (model->triangle_count > LIMIT_MESH_TRIANGLES)
        return phrase_format("it has more triangles than the limit of %d", LIMIT_MESH_TRIANGLES);
    if (model->vertex_count > (size_t)3 * LIMIT_MESH_TRIANGLES)
        return phrase_format("it has more vertices than the limit of %d", 3 * LIMIT_MESH_TRIANGLES);
    if (load->model_triangles + model->triangle_count > LIMIT_EFFECT_TRIANGLES) {
        return phrase_format("with it, the effect has more triangles than the limit of %d",
                             LIMIT_EFFECT_TRIANGLES);
    }
    for (size_t i = 0; i < 3 * model->triangle_count; i++) {
        if (model->indices[i] >= model->vertex_count)
            return phrase_format("a triangle names a vertex that it does not have");
    }
    for (size_t i = 0; i < model->vertex_count; i++) {
        if (!is_usable(&model->vertices[i]))
            return phrase_format("it has a number that is not finite, or is beyond 1e9");
    }
    return has_area(model) ? (Phrase){{0}} : phrase_format("none of its triangles has any area");
}

static uint64_t hash_geometry(const mote_geometry *model) {
    uint64_t hash = hash_combine(model->vertex_count, model->triangle_count);
    for (size_t i = 0; i < model->vertex_count; i++) {
        uint32_t bits[VERTEX_FLOATS];
        memcpy(bits, &model->vertices[i], sizeof bits);
        for (size_t j = 0; j < VERTEX_FLOATS; j += 2)
            hash = hash_combine(hash, (uint64_t)bits[j] << 32 | bits[j + 1]);
    }
    for (size_t i = 0; i < 3 * model->triangle_count; i++)
        hash = hash_combine(hash, model->indices[i]);
    return hash;
}

static void keep_geometry(LoadState *load, ModelFile *file, const mote_geometry *lent) {
    mote_mesh_vertex *vertices = arena_allocate(load->memory, lent->vertex_count, sizeof *vertices);
    uint32_t *indices = arena_allocate(load->memory, 3 * lent->triangle_count, sizeof *indices);
    if (!vertices || !indices) return;
    memcpy(vertices, lent->vertices, lent->vertex_count * sizeof *vertices);
    memcpy(indices, lent->indices, 3 * lent->triangle_count * sizeof *indices);
    file->geometry = (mote_geometry){vertices, indices, lent->vertex_count, lent->triangle_count};
    file->id = hash_geometry(lent);
    load->model_triangles += lent->triangle_count;
}

static void decode_model(LoadState *load, const char *path, ModelFile *file) {
    const mote_decoder *decoder = &load->decoder;
    mote_geometry lent = {0};
    const char *cause = file_path_is_builtin(path) ? "there is no such built-in model"
                        : decoder->model           ? decoder->model(decoder->user, path, &lent)
                                                   : "this program reads no models";
    const Phrase fault = cause ? phrase_format("%s", cause) : find_fault(load, &lent);
    if (cause || *fault.text) {
        file->fault = arena_copy_text(load->memory, fault.text, strlen(fault.text));
    } else {
        keep_geometry(load, file, &lent);
    }
}

bool model_file_read(LoadState *load, const KeyEntry *entry, Reference *reference) {
    const char *path = reference->file.path;
    load_note_file(load, reference->file);
    ModelFile *file = name_table_find(&load->model_paths, span_of_text(path));
    if (!file) {
        file = arena_allocate(load->memory, 1, sizeof *file);
        if (!file || !name_table_add(&load->model_paths, load->memory, path, file)) return false;
        decode_model(load, path, file);
    }
    reference->model = file;
    if (file->fault) {
        log_error(&load->log, reference->text, "", "%s: cannot use the model '%s': %s",
                  entry->key->about.name, path, file->fault);
    }
    return file->geometry.triangle_count > 0;
}
