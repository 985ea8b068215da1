#include "batch/ribbons/strands.h"

/* In this file an entry's item is a particle's block times a block's capacity, plus its lane. So
 * the older particle has the lower item. */
static size_t list_by_strand(const EmitterView *view, SortEntry *entries) {
    const Emitter *emitter = view->emitter;
    size_t count = 0;
    for (uint32_t index = 0; index < emitter->pool.blocks.count; index++) {
        const Block *block = pool_block(&emitter->pool, index);
        for (uint32_t lane = 0; lane < block->count; lane++) {
            const Lanes particle = lanes_at(emitter, block, lane);
            if (!lanes_are_alive(particle, view->when, lanes_age(particle, view->when))) continue;
            entries[count++] = (SortEntry){wide_to_bits(lanes_load(particle, COLUMN_STRAND)),
                                           index * particle.layout->capacity + lane};
        }
    }
    return count;
}

/* A strand's number differs from one lap of a loop to the next, so it must not decide the order. */
static const SortEntry *sort_by_oldest_member(SortEntry *entries, size_t count) {
    const SortEntry *by_number = sort_entries(entries, count);
    for (uint32_t i = 0, number = 0, oldest = 0; i < count; i++) {
        const SortEntry member = by_number[i];
        if (i == 0 || member.key != number) oldest = member.item;
        number = member.key;
        entries[i] = (SortEntry){oldest, member.item};
    }
    return sort_entries(entries, count);
}

typedef struct Strand {
    Tracer *tracer;
    uint32_t points; /* so far, since it began or broke */
} Strand;

typedef struct StrandPoint {
    Lanes particle;
    Wide3 position;
    float age, along, repeats;
} StrandPoint;

static void append_point(Strand *strand, const StrandPoint *point) {
    Spine *spine = &strand->tracer->spine;
    const uint32_t at = tracer_make_room(strand->tracer);
    tracer_copy_columns(strand->tracer, at, point->particle.data);
    spine_store_vector(spine->position, at, point->position);
    spine->age[at] = point->age;
    spine->along[at] = point->along;
    spine->repeats[at] = point->repeats;
    spine->goes_on[at] = 1;
    spine->end++;
    strand->points++;
}

/* A point that is all but on the one before is left out, and one that is too far out for floats
 * breaks the ribbon. */
static void add_point(Strand *strand, const StrandPoint *point) {
    Tracer *tracer = strand->tracer;
    if (!(wide3_extent(point->position) < FARTHEST)) {
        tracer_end_ribbon(tracer);
        strand->points = 0;
        return;
    }
    const Spine *spine = &tracer->spine;
    const Wide3 step =
        wide3_subtract(point->position, spine_vector(spine->position, spine->end - 1));
    const float least_step =
        ribbon_least_step(point->particle, point->position, tracer->ribbons->scope_to_world.scale);
    if (strand->points > 0 && wide3_extent(step) <= least_step) {
        /* The tail takes the other's place, so that the ribbon's curves run to their ends. */
        if (point->along < 1 || strand->points == 1) return;
        tracer->spine.end--;
    }
    append_point(strand, point);
}

/* The newest particle is the head. */
static void trace_strand(Tracer *tracer, const SortEntry *members, size_t count) {
    const EmitterView *view = tracer->ribbons->view;
    const uint32_t capacity = view->emitter->pool.layout->capacity;
    const float scale = tracer->ribbons->scope_to_world.scale;
    const bool repeats =
        material_has_value(view->emitter->plan->look.trail_material, MOTE_VALUE_REPEATS);
    Strand strand = {tracer, 0};
    StrandPoint point = {0};
    for (size_t i = 0; i < count && count > 1; i++) {
        const uint32_t item = members[count - 1 - i].item;
        const Lanes particle =
            lanes_at_index(view->emitter, (ParticleIndex){item / capacity, item % capacity});
        const float age = lanes_age(particle, view->when);
        const Wide3 position = ribbon_locate(view, particle, age);
        if (RARELY(repeats) && i > 0)
            point.repeats += ribbon_repeats_between(particle, point.position, position, scale);
        point =
            (StrandPoint){particle, position, age, (float)i / (float)(count - 1), point.repeats};
        add_point(&strand, &point);
    }
    tracer_end_ribbon(tracer);
}

void strands_trace(Tracer *tracer, SortEntry *entries) {
    const size_t count = list_by_strand(tracer->ribbons->view, entries);
    const SortEntry *sorted = sort_by_oldest_member(entries, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].key == sorted[first].key) end++;
        trace_strand(tracer, sorted + first, end - first);
    }
}
