/* Leaves out some of a large batch's entries evenly, for a draft. */
#ifndef MOTE_RENDER_PAINTER_THINNING_H
#define MOTE_RENDER_PAINTER_THINNING_H

#include "render/sprites/entries.h"

/* Thinning keeps this many ribbon segments in a row, since single ones would be dust. */
enum { THINNED_SEGMENTS = 16 };

/* The first `kept` entries of each `period` are drawn. */
typedef struct Thinning {
    size_t kept, period;
} Thinning;

/* About `most` entries are kept, or all if that is 0. */
static inline Thinning thinning_of(const mote_batch *batch, size_t most) {
    const size_t count = entries_count(batch);
    if (most == 0 || count <= most) return (Thinning){SIZE_MAX, SIZE_MAX};
    const size_t row = entries_are_segments(batch) ? THINNED_SEGMENTS : 1;
    const size_t kept = row < most ? row : most;
    return (Thinning){kept, kept * ((count + most - 1) / most)};
}

/* How many entries before `end` are kept. */
static inline size_t thinning_count(Thinning thinning, size_t end) {
    if (end <= thinning.kept) return end;
    const size_t rest = end % thinning.period;
    return end / thinning.period * thinning.kept + (rest < thinning.kept ? rest : thinning.kept);
}

/* The first entry that is kept, from `entry` on. */
static inline size_t thinning_next(Thinning thinning, size_t entry) {
    if (entry < thinning.kept || entry % thinning.period < thinning.kept) return entry;
    return entry - entry % thinning.period + thinning.period;
}

/* How many are kept in a row, from one that is up to `end`. */
static inline size_t thinning_row(Thinning thinning, size_t entry, size_t end) {
    const size_t row = thinning.kept - (entry < thinning.kept ? entry : entry % thinning.period);
    return row < end - entry ? row : end - entry;
}

#endif
