/* Ages and places for the commonest keys. In the lanes that are shown, they have the same bits as
 * lanes.h and motion.h give. */
#ifndef MOTE_BATCH_KERNELS_FAST_POSITIONS_H
#define MOTE_BATCH_KERNELS_FAST_POSITIONS_H

#include "batch/kernels/chunk.h"
#include "sim/kernels/medium.h"

/* Whether each particle simply dies at the end of its life. */
WIDE_INLINE bool ages_simply(const Layout *shape) {
    return !layout_stores(shape, COLUMN_DEATH) && !layout_stores(shape, COLUMN_DEATH_LEAD);
}

/* Whether motion is in closed form from birth, and all fall and are slowed alike. */
WIDE_INLINE bool moves_simply(const Emitter *source) {
    return !layout_is_stepped(source->particles.layout) && has_one_medium(source) &&
           !source->is_anchored;
}

typedef struct BirthRecord {
    const float *born, *leads, *lives; /* the last is null if all have `usual_life` */
    Wide usual_life;
    Moment when;
    float tick_rate;
} BirthRecord;

WIDE_INLINE BirthRecord birth_record_of(const Portion *from) {
    return (BirthRecord){stored_column(from, COLUMN_BORN),
                         stored_column(from, COLUMN_LEAD),
                         column_of(from, COLUMN_LIFE),
                         wide_splat(from->first.layout->uniform[COLUMN_LIFE]),
                         from->seen->when,
                         from->first.source->tick_rate};
}

WIDE_INLINE void lay_ages(const BirthRecord *of, Tray *to, size_t index) {
    const size_t lane = index * WIDE_LANES;
    const Wide age =
        age_from(wide_load(of->born + lane), wide_load(of->leads + lane), of->when, of->tick_rate);
    const Wide life = RARELY(!of->lives) ? of->usual_life : wide_load(of->lives + lane);
    to->shown[index] = wide_at_most(WIDE_ZERO, age) & wide_less(age, life * NEARLY_ONE);
    to->share[index] = age / life;
    to->age[index] = age;
}

WIDE_CALLED void find_simple_ages(const Portion *restrict from, Tray *restrict to) {
    const BirthRecord births = birth_record_of(from);
    const float *ahead = columns_ahead(from, COLUMN_BORN);
    for (size_t i = 0; i < from->vectors; i++) {
        lay_ages(&births, to, i);
        fetch_ahead(ahead, i);
    }
}

enum { HEAD_START = 2 };

/* Ages run ahead, so that the glides fill the wait for the divisions. What they read past the end
 * of a column is the next column, since velocity is always stored after them. */
WIDE_INLINE void age_and_glide(const Portion *restrict from, const BirthRecord *births,
                               const Medium *in, Tray *restrict to, bool all_are_light) {
    const float *ahead = columns_ahead(from, COLUMN_BORN);
    const size_t vectors = from->vectors;
    for (size_t i = 0; i < vectors; i++) {
        lay_ages(births, to, i + HEAD_START);
        const Glide by =
            all_are_light ? glide_lightly(in->drag, to->age[i]) : glide_in(in, to->age[i]);
        to->once[i] = by.once;
        to->twice[i] = by.twice;
        fetch_ahead(ahead, i);
    }
}

WIDE_CALLED void find_ages_and_glides(const Portion *restrict from, Tray *restrict to) {
    const BirthRecord births = birth_record_of(from);
    const Medium in = medium_of(from->first);
    for (size_t i = 0; i < HEAD_START; i++) lay_ages(&births, to, i);
    /* The first are the oldest. */
    if (in.has_drag && mask_all(is_light_glide(in.drag, to->age[0]))) {
        age_and_glide(from, &births, &in, to, true);
    } else {
        age_and_glide(from, &births, &in, to, false);
    }
}

/* Where particles that move simply start from, and what pulls them. */
typedef struct Course {
    Wide3 start, pull;
    const float *starts; /* if not null, each has its own */
    const float *velocities;
    size_t stride;
    bool is_plain; /* all start at the origin, and are pulled along y alone */
} Course;

WIDE_INLINE Course course_of(const Portion *from) {
    const Layout *shape = from->first.layout;
    const Wide3 pull = medium_of(from->first).acceleration,
                start = wide3_splat(&shape->uniform[COLUMN_POSITION]);
    const float *starts = column_of(from, COLUMN_POSITION);
    const Wide askew = wide3_extent(start) + wide_abs(pull.x) + wide_abs(pull.z);
    return (Course){start,         pull,
                    starts,        stored_column(from, COLUMN_VELOCITY),
                    shape->stride, !starts && !mask_any(wide_less(WIDE_ZERO, askew))};
}

WIDE_INLINE Wide3 place_on_course(const Course *all, size_t index, Wide once, Wide twice) {
    const size_t lane = index * WIDE_LANES;
    Wide3 gone = wide3_scale(wide3_load(all->velocities + lane, all->stride), once);
    gone.y += all->pull.y * twice;
    if (USUALLY(all->is_plain)) return gone;
    gone.x += all->pull.x * twice;
    gone.z += all->pull.z * twice;
    return all->starts ? wide3_add(wide3_load(all->starts + lane, all->stride), gone)
                       : wide3_add(all->start, gone);
}

WIDE_CALLED void find_simple_places(const Portion *restrict from, Tray *restrict to) {
    const Medium in = medium_of(from->first);
    const Course all = course_of(from);
    for (size_t i = 0; i < from->vectors; i++) {
        const Lanes these = vector_of_portion(from, i);
        const Glide by = glide_in(&in, to->age[i]);
        fetch_ahead(motion_ahead(from), i);
        const Wide3 velocity = get_stored3(these, COLUMN_VELOCITY);
        lay_state(to, i,
                  (State){place_on_course(&all, i, by.once, by.twice),
                          glide_velocity(by, velocity, in.acceleration)});
    }
}

/* For stepped particles in one medium, seen between two ticks: as if nothing were in the way, and
 * then once more those for which something may be. */
WIDE_CALLED void find_places_within_step(const Portion *restrict from, Tray *restrict to) {
    const Emitter *source = from->first.source;
    const Moment when = from->seen->when;
    const Medium in = medium_of(from->first);
    Wide seconds[TRAY_VECTORS], strays[TRAY_VECTORS];
    Glide glides[TRAY_VECTORS];
    for (size_t i = 0; i < from->vectors; i++)
        seconds[i] = step_until(vector_of_portion(from, i), when, to->age[i]).seconds;
    for (size_t i = 0; i < from->vectors; i++) glides[i] = glide_in(&in, seconds[i]);
    for (size_t i = 0; i < from->vectors; i++) {
        const Lanes these = vector_of_portion(from, i);
        const FreeStep step = step_freely(&in, glides[i], stored_anchor_state(these),
                                          get3(these, COLUMN_PUSH), seconds[i]);
        lay_state(to, i, step.end);
        strays[i] = step.stray;
    }
    for (size_t i = 0; i < from->vectors && source->model->colliders.count > 0; i++) {
        const Lanes these = vector_of_portion(from, i);
        if (RARELY(mask_any(is_near_collider(source, get_stored3(these, COLUMN_POSITION),
                                             take3(to, SPRITE_X, i), strays[i], seconds[i]))))
            lay_state(to, i, state_within_step(these, when, to->age[i]));
    }
}

#endif
