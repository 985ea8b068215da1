/* Faster passes for ages and positions, for the commonest keys. In the lanes that are shown, they
 * give the same bits as lanes.h and motion.h of sim/kernels. */
#ifndef MOTE_BATCH_KERNELS_FAST_POSITIONS_H
#define MOTE_BATCH_KERNELS_FAST_POSITIONS_H

#include "batch/kernels/chunk.h"

/* Whether each particle simply dies at the end of its life. */
WIDE_INLINE bool ages_are_simple(const ColumnLayout *layout) {
    return !layout_stores(layout, COLUMN_DEATH) && !layout_stores(layout, COLUMN_DEATH_LEAD);
}

typedef struct AgeReader {
    const float *born, *leads, *lives; /* the last is null if all have `usual_life` */
    Wide usual_life;
    Moment when;
    float tick_rate;
} AgeReader;

WIDE_INLINE AgeReader ages_open(const SpriteChunk *chunk) {
    return (AgeReader){lanes_column(chunk->first, COLUMN_BORN),
                       lanes_column(chunk->first, COLUMN_LEAD),
                       chunk_column(chunk, COLUMN_LIFE),
                       wide_splat(chunk->first.layout->uniform[COLUMN_LIFE]),
                       chunk->view->when,
                       chunk->first.emitter->tick_rate};
}

WIDE_INLINE void ages_read(const AgeReader *reader, Staging *staging, size_t vector) {
    const size_t lane = vector * WIDE_LANES;
    const Wide age = age_since(wide_load(reader->born + lane), wide_load(reader->leads + lane),
                               reader->when, reader->tick_rate);
    const Wide life = RARELY(!reader->lives) ? reader->usual_life : wide_load(reader->lives + lane);
    staging->shown[vector] = wide_at_most(WIDE_ZERO, age) & wide_less(age, life * NEARLY_ONE);
    staging->share[vector] = age / life;
    staging->age[vector] = age;
}

WIDE_CALLED void ages_stage(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const AgeReader reader = ages_open(chunk);
    const float *ahead = chunk_next_columns(chunk, COLUMN_BORN);
    for (size_t i = 0; i < chunk->vectors; i++) {
        ages_read(&reader, staging, i);
        chunk_prefetch(ahead, i);
    }
}

enum { AGES_HEAD_START = 2 };

/* Ages run ahead, so that the drag terms fill the wait for their divisions. What they read past the
 * end of a column is the next column, since velocity is always stored after them. */
WIDE_INLINE void ages_and_drag_loop(const SpriteChunk *restrict chunk, const AgeReader *reader,
                                    const Medium *medium, Staging *restrict staging,
                                    bool all_are_light) {
    const float *ahead = chunk_next_columns(chunk, COLUMN_BORN);
    const size_t vectors = chunk->vectors;
    for (size_t i = 0; i < vectors; i++) {
        ages_read(reader, staging, i + AGES_HEAD_START);
        const DragTerms terms = all_are_light ? drag_light_terms(medium->drag, staging->age[i])
                                              : medium_terms(medium, staging->age[i]);
        staging->once[i] = terms.once;
        staging->twice[i] = terms.twice;
        chunk_prefetch(ahead, i);
    }
}

WIDE_CALLED void ages_stage_with_drag(const SpriteChunk *restrict chunk,
                                      Staging *restrict staging) {
    const AgeReader reader = ages_open(chunk);
    const Medium medium = medium_of(chunk->first);
    for (size_t i = 0; i < AGES_HEAD_START; i++) ages_read(&reader, staging, i);
    /* The first are the oldest. */
    if (medium.has_drag && mask_all(drag_is_light(medium.drag, staging->age[0]))) {
        ages_and_drag_loop(chunk, &reader, &medium, staging, true);
    } else {
        ages_and_drag_loop(chunk, &reader, &medium, staging, false);
    }
}

/* Particles are ballistic if their motion is in closed form from birth, in a shared medium. */
WIDE_INLINE bool ballistics_apply(const Emitter *emitter) {
    return !layout_is_stepped(emitter->pool.layout) && medium_is_shared(emitter) &&
           !emitter->is_anchored;
}

/* Where a chunk of ballistic particles starts from, and what pulls it. */
typedef struct Ballistics {
    Wide3 start, pull;
    const float *starts; /* if not null, each has its own */
    const float *velocities;
    size_t stride;
    bool is_plain; /* all start at the origin, and are pulled along y alone */
} Ballistics;

WIDE_INLINE Ballistics ballistics_open(const SpriteChunk *chunk) {
    const ColumnLayout *layout = chunk->first.layout;
    const Wide3 pull = medium_of(chunk->first).acceleration,
                start = wide3_splat(&layout->uniform[COLUMN_POSITION]);
    const float *starts = chunk_column(chunk, COLUMN_POSITION);
    const Wide askew = wide3_extent(start) + wide_abs(pull.x) + wide_abs(pull.z);
    return (Ballistics){.start = start,
                        .pull = pull,
                        .starts = starts,
                        .velocities = lanes_column(chunk->first, COLUMN_VELOCITY),
                        .stride = layout->stride,
                        .is_plain = !starts && !mask_any(wide_less(WIDE_ZERO, askew))};
}

WIDE_INLINE Wide3 ballistics_position(const Ballistics *all, size_t vector, Wide once, Wide twice) {
    const size_t lane = vector * WIDE_LANES;
    Wide3 gone = wide3_scale(wide3_load(all->velocities + lane, all->stride), once);
    gone.y += all->pull.y * twice;
    if (USUALLY(all->is_plain)) return gone;
    gone.x += all->pull.x * twice;
    gone.z += all->pull.z * twice;
    return all->starts ? wide3_add(wide3_load(all->starts + lane, all->stride), gone)
                       : wide3_add(all->start, gone);
}

WIDE_CALLED void ballistics_stage(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const Medium medium = medium_of(chunk->first);
    const Ballistics all = ballistics_open(chunk);
    for (size_t i = 0; i < chunk->vectors; i++) {
        const DragTerms terms = medium_terms(&medium, staging->age[i]);
        chunk_prefetch(chunk_next_motion(chunk), i);
        const Wide3 launch = lanes_load_varying3(chunk_lanes(chunk, i), COLUMN_VELOCITY);
        staging_store_motion(staging, i,
                             (WideMotion){ballistics_position(&all, i, terms.once, terms.twice),
                                          drag_solve(terms, launch, medium.acceleration).velocity});
    }
}

/* For stepped particles in a shared medium that are seen between two ticks: their step again, but
 * only as far as that moment. */
WIDE_CALLED void medium_stage(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const Moment when = chunk->view->when;
    Step steps[CHUNK_VECTORS];
    uint16_t obstructed[CHUNK_VECTORS];
    for (size_t i = 0; i < chunk->vectors; i++)
        steps[i] = step_until(chunk_lanes(chunk, i), when, staging->age[i]);
    const MotionArrays ends = {(float *)staging->streams[STREAM_X],
                               (float *)staging->streams[STREAM_RIGHT], STAGING_STRIDE, false};
    const size_t count = medium_step(chunk->first, chunk->vectors, steps, ends, obstructed);
    for (const uint16_t *i = obstructed; i < obstructed + count; i++)
        motion_store(ends, *i, motion_within_step(chunk_lanes(chunk, *i), when, staging->age[*i]));
}

#endif
