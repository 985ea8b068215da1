/* Gives emitters their meshes, materials and shapes' tables, from values that have no mistakes. */
#ifndef MOTE_EFFECT_SURFACES_BUILDER_H
#define MOTE_EFFECT_SURFACES_BUILDER_H

#include "effect/document/document.h"
#include "effect/surfaces/stock.h"

typedef struct PendingMesh PendingMesh;

/* Lasts for one model. The caller fills in the first group of fields, and zeroes the rest. */
typedef struct SurfaceBuilder {
    LoadLog *log;
    Arena *memory, *scratch; /* as for definition_resolve */
    Stock *stock;            /* for its meshes, tables and stipples */
    bool has_surfaces;       /* the host draws them */

    /* Each different pattern of the model, by its id, and the sizes of those and of the stock. */
    NameTable patterns;
    size_t triangles, pixels, shape_count, shape_entries;
    PendingMesh *pending;

    /* The document in hand. Each of its sections and lines is built once, however often used. */
    const Document *document;
    DocumentValues *values;
    const mote_mesh **section_meshes;  /* by the [mesh]'s index */
    struct BuiltTexture *textures;     /* by the [texture]'s index */
    struct BuiltChoice *entry_choices; /* by the entry's index */
} SurfaceBuilder;

typedef struct BuiltTexture {
    mote_map map;
    MapMotion motion;
} BuiltTexture;

typedef struct BuiltChoice {
    MeshChoice choice;
    bool has_model; /* one of them is from a file */
} BuiltChoice;

/* ---- materials.c ---- */

/* Fills in the surfaces of the document's emitters, in `values`. A limit that is passed goes to the
 * log; if memory runs out, an arena's `failed` says so. */
void surfaces_build(SurfaceBuilder *builder, const Document *document, DocumentValues *values);

/* Gives an emitter of the model new copies of its materials, with the present numbers and curves of
 * the builder's document. It needs only the builder's `memory`, `document` and `values`. */
void surfaces_revise_materials(SurfaceBuilder *builder, ModelEmitter *emitter);

/* ---- shapes.c ---- */

/* A hash of the numbers of an emitter that decide which table and stipples it has. */
uint64_t surfaces_hash_shape(const ModelEmitter *emitter, bool is_2d);

/* While this stays the same, an emitter can keep its table, its stipples and its set of materials.
 */
static inline uint64_t surfaces_needs(const ModelEmitter *emitter, bool is_2d) {
    const bool has_ribbons =
        emitter->trail_material && (emitter->trail.least != 0 || emitter->trail.most != 0);
    return has_ribbons +
           (shape_has_table(emitter->shape) ? surfaces_hash_shape(emitter, is_2d) : 0);
}

/* Fills in an emitter's `source`, if its shape has one. */
void surfaces_build_shape(SurfaceBuilder *builder, const Section *section, ModelEmitter *emitter);

/* ---- meshes.c ---- */

/* What an entry of `mesh` draws from. New meshes are empty until the next function fills them. */
BuiltChoice surfaces_mesh_choice(SurfaceBuilder *builder, const KeyEntry *entry);
void surfaces_generate_meshes(SurfaceBuilder *builder);

/* ---- maps.c ---- */

/* What a texture's name leads to. `repeats` says, for u and v, whether the surface's coordinates
 * run past 1, so that a texture without a `wrap` should repeat. */
BuiltTexture surfaces_texture(SurfaceBuilder *builder, const Reference *reference,
                              const bool repeats[2]);

/* Whether a texture's name leads to no more than a whole, still image, or to none. */
bool surfaces_is_plain(const Reference *reference);

#endif
