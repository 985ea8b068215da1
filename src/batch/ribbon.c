#include "batch/ribbon.h"

#include "base/sort.h"
#include "sim/kernels/look.h"
#include "sim/kernels/motion.h"
#include "sim/motion/spaces.h"

typedef struct Walk {
    const Sight *seen;
    Pose scope_to_world;
    RibbonVisitor *visit;
    void *context;
} Walk;

/* A point looks as the particle did when it was there. */
static void visit_point(const Walk *tour, Lanes one, Vector position, float age, float along) {
    const ModelEmitter *source = one.source->model;
    const float share = life_share(one, age);
    WideColor color = color_at(one, share);
    if (source->trail_color.count > 0) {
        const float alpha = color.alpha;
        color = get_color(one, COLUMN_TRAIL_COLOR);
        color.alpha *= alpha;
    }
    color = tint_by(color, source->trail_color_over_length, along);
    color.alpha = scale_by(color.alpha, source->trail_alpha_over_length, along);
    color = clamp_color(color);
    const float width =
        scale_by(source->trail_width.count > 0 ? get(one, COLUMN_TRAIL_WIDTH) : size_at(one, share),
                 source->trail_width_over_length, along);
    const RibbonPoint point = {position,
                               larger(width, 0) * tour->scope_to_world.scale,
                               along,
                               {color.red, color.green, color.blue, color.alpha},
                               intensity_at(one, share)};
    tour->visit(tour->context, &point);
}

static Vector position_shown(const Walk *tour, Lanes one, float age) {
    return vector_of_lane(
        wide3_place(&tour->seen->to_world, state_at(one, tour->seen->when, age).position));
}

/* From the particle, or where it died, back through its samples to where the trail now ends. */
static void walk_trail(const Walk *tour, Lanes one) {
    const Layout *shape = one.layout;
    const Moment when = tour->seen->when;
    const double tick_rate = one.source->plan->tick_rate, lead = get(one, COLUMN_LEAD);
    const float age = age_at(one, when);
    const double span = smaller(get(one, COLUMN_TRAIL), age), tail_age = age - span;
    if (!(span > 0) || has_vanished(one, age)) return;
    const int64_t born = tick_of_birth(one, when.tick);
    double last_age = smaller(age, death_age(one));
    Vector last = position_shown(tour, one, age);
    visit_point(tour, one, last, (float)last_age, (float)((age - last_age) / span));

    /* A sample this close behind the head would give its segment a direction made of rounding. */
    int64_t sample = floor_divide(
        born + (int64_t)floor(last_age * tick_rate * NEARLY_ONE - lead - 0.01), shape->trail_ticks);
    sample = (int64_t)larger((double)sample, (double)floor_divide(born - 1, shape->trail_ticks));
    for (uint32_t left = shape->trail_points - 1; last_age > tail_age && left > 0;
         sample--, left--) {
        double sample_age =
            larger(((double)(sample * shape->trail_ticks - born) + lead) / tick_rate, 0);
        Vector place =
            pose_place(&tour->scope_to_world,
                       vector_of_lane(load_columns(one, layout_trail_offset(shape, sample))));
        if (sample_age < tail_age) {
            place = vector_mix(last, place, (last_age - tail_age) / (last_age - sample_age));
            sample_age = tail_age;
        }
        visit_point(tour, one, place, (float)sample_age,
                    (float)clamp((age - sample_age) / span, 0, 1));
        last = place;
        last_age = sample_age;
    }
    tour->visit(tour->context, NULL);
}

static Lanes lanes_of_item(const Emitter *source, uint32_t item) {
    const uint32_t capacity = source->particles.layout->capacity;
    return lanes_of_seat(source, (Seat){item / capacity, item % capacity});
}

/* The newest particle is the head. */
static void walk_strand(const Walk *tour, const SortEntry *members, size_t count) {
    for (size_t i = 0; i < count && count > 1; i++) {
        const Lanes one = lanes_of_item(tour->seen->source, members[count - 1 - i].item);
        const float age = age_at(one, tour->seen->when);
        visit_point(tour, one, position_shown(tour, one, age), age, (float)i / (float)(count - 1));
    }
    tour->visit(tour->context, NULL);
}

static void walk_strands(const Walk *tour, SortEntry *entries) {
    const Emitter *source = tour->seen->source;
    size_t count = 0;
    for (uint32_t index = 0; index < source->particles.blocks.count; index++) {
        const Block *particles = pool_block(&source->particles, index);
        for (uint32_t lane = 0; lane < particles->count; lane++) {
            const Lanes one = lanes_at(source, particles, lane);
            if (!is_alive(one, tour->seen->when, age_at(one, tour->seen->when))) continue;
            entries[count++] =
                (SortEntry){bits_of(get(one, COLUMN_STRAND)), index * one.layout->capacity + lane};
        }
    }
    const SortEntry *sorted = sort_entries(entries, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].key == sorted[first].key) end++;
        walk_strand(tour, sorted + first, end - first);
    }
}

bool ribbon_each_point(const mote_instance *self, const Sight *seen, Array *scratch,
                       RibbonVisitor *visit, void *context) {
    const Emitter *source = seen->source;
    const Walk tour = {seen, carrier_scope_in_world(self, source), visit, context};
    if (source->model->connect) {
        SortEntry *entries = sort_prepare(scratch, &self->allocator, source->particles.stored);
        if (entries) walk_strands(&tour, entries);
        return entries != NULL;
    }
    for (size_t index = 0; index < source->particles.blocks.count; index++) {
        const Block *particles = pool_block(&source->particles, index);
        for (uint32_t lane = 0; lane < particles->count; lane++)
            walk_trail(&tour, lanes_at(source, particles, lane));
    }
    return true;
}
