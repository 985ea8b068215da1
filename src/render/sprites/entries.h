/* Reads one entry of a batch: a sprite, a mesh or a ribbon's segment. Needs no OpenGL. */
#ifndef MOTE_RENDER_SPRITES_ENTRIES_H
#define MOTE_RENDER_SPRITES_ENTRIES_H

#include "render/pass.h"

/* How the shaders see an entry. */
typedef enum RecordKind {
    RECORD_SQUARE,   /* a square whose edges lie along the screen's */
    RECORD_ORIENTED, /* a sprite with two edges of its own */
    RECORD_RIBBON,   /* the four corners of a segment */
    RECORD_MESH      /* an oriented sprite, with a third edge in its spare words */
} RecordKind;

/* Some neighbouring entries of a batch, and how they are to be seen. */
typedef struct Entries {
    const mote_batch *batch;
    RecordKind kind;
    size_t first, count;
} Entries;

static inline bool entries_are_segments(const mote_batch *batch) {
    return batch->corners || batch->along;
}

/* A strip has a segment from each point but its last, though some of them lead nowhere. */
static inline size_t entries_count(const mote_batch *batch) {
    return batch->count - (batch->along && batch->count > 0);
}

/* Squares that have a material, or that the pass would turn or shear on screen, count as oriented
 * sprites. */
RecordKind entries_kind(const mote_batch *batch, const DrawPass *pass);

static inline mote_vector entry_vector(const float *const arrays[3], size_t i) {
    return (mote_vector){arrays[0][i], arrays[1][i], arrays[2][i]};
}

static inline mote_vector entry_scaled(mote_vector way, float by) {
    return (mote_vector){way.x * by, way.y * by, way.z * by};
}

/* These three are for sprites and meshes. */
static inline mote_vector entry_centre(const mote_batch *batch, size_t i) {
    return (mote_vector){batch->x[i], batch->y[i], batch->z[i]};
}

static inline mote_vector entry_right(const mote_batch *batch, size_t i) {
    return batch->size ? entry_scaled(batch->view_right, batch->size[i])
                       : entry_vector(batch->right, i);
}

static inline mote_vector entry_up(const mote_batch *batch, size_t i) {
    return batch->size ? entry_scaled(batch->view_up, batch->size[i]) : entry_vector(batch->up, i);
}

/* A segment's four corners. Those of a strip are worked out in `room`. */
const mote_vertex *entry_corners(const mote_batch *batch, size_t i, mote_vertex room[4]);

/* Of a sprite, a mesh or a strip's point. */
mote_color entry_color(const mote_batch *batch, size_t i);

/* The point by which any entry is sorted. */
mote_vector entry_middle(const mote_batch *batch, size_t i);

/* A box around any entry, but for what a shader displaces. */
ClipBox entry_box(const mote_batch *batch, size_t i, const Screen *screen);

/* Whether a shader may draw the batch's entries anywhere at all. */
static inline bool entries_are_displaced(const mote_batch *batch) {
    return batch->mesh && batch->material->shader && batch->material->shader->displaces;
}

/* Whether the fronts of one of a batch's meshes are clockwise on the screen. */
bool entry_is_mirrored(const mote_batch *batch, size_t i, const DrawPass *pass);

#endif
