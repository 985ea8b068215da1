#include "sim/ribbon.h"

#include "base/sort.h"
#include "sim/carrier.h"
#include "sim/kernels/look.h"
#include "sim/kernels/motion.h"

typedef struct walk {
    const sight *seen;
    pose scope_to_world;
    ribbon_visitor *visit;
    void *context;
} walk;

/* A point looks as the particle did when it was there. */
static void visit_point(const walk *tour, lanes one, vector position, float age, float along) {
    const model_emitter *source = one.source->model;
    const float share = life_share(one, age);
    wide_color color = color_at(one, share);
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
    const ribbon_point point = {position,
                                larger(width, 0) * tour->scope_to_world.scale,
                                along,
                                {color.red, color.green, color.blue, color.alpha},
                                intensity_at(one, share)};
    tour->visit(tour->context, &point);
}

static vector position_shown(const walk *tour, lanes one, float age) {
    return vector_of_lane(
        wide3_place(&tour->seen->to_world, state_at(one, tour->seen->when, age).position));
}

/* From the particle, or where it died, back through its samples to where the trail now ends. */
static void walk_trail(const walk *tour, lanes one) {
    const layout *shape = one.layout;
    const moment when = tour->seen->when;
    const double tick_rate = one.source->plan->tick_rate, lead = get(one, COLUMN_LEAD);
    const float age = age_at(one, when);
    const double span = smaller(get(one, COLUMN_TRAIL), age), tail_age = age - span;
    if (!(span > 0) || has_vanished(one, age)) return;
    const int64_t born = tick_of_birth(one, when.tick);
    double last_age = smaller(age, death_age(one));
    vector last = position_shown(tour, one, age);
    visit_point(tour, one, last, (float)last_age, (float)((age - last_age) / span));

    /* A sample this close behind the head would give its segment a direction made of rounding. */
    int64_t sample = floor_divide(
        born + (int64_t)floor(last_age * tick_rate * NEARLY_ONE - lead - 0.01), shape->trail_ticks);
    sample = (int64_t)larger((double)sample, (double)floor_divide(born - 1, shape->trail_ticks));
    for (uint32_t left = shape->trail_points - 1; last_age > tail_age && left > 0;
         sample--, left--) {
        double sample_age =
            larger(((double)(sample * shape->trail_ticks - born) + lead) / tick_rate, 0);
        vector place =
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

static lanes lanes_of_item(const emitter *source, uint32_t item) {
    const uint32_t capacity = source->particles.layout->capacity;
    return lanes_of_seat(source, (seat){item / capacity, item % capacity});
}

/* The newest particle is the head. */
static void walk_strand(const walk *tour, const sort_entry *members, size_t count) {
    for (size_t i = 0; i < count && count > 1; i++) {
        const lanes one = lanes_of_item(tour->seen->source, members[count - 1 - i].item);
        const float age = age_at(one, tour->seen->when);
        visit_point(tour, one, position_shown(tour, one, age), age, (float)i / (float)(count - 1));
    }
    tour->visit(tour->context, NULL);
}

static void walk_strands(const walk *tour, sort_entry *entries) {
    const emitter *source = tour->seen->source;
    size_t count = 0;
    for (uint32_t index = 0; index < source->particles.blocks.count; index++) {
        const block *particles = pool_block(&source->particles, index);
        for (uint32_t lane = 0; lane < particles->count; lane++) {
            const lanes one = lanes_at(source, particles, lane);
            if (!is_alive(one, tour->seen->when, age_at(one, tour->seen->when))) continue;
            entries[count++] =
                (sort_entry){bits_of(get(one, COLUMN_STRAND)), index * one.layout->capacity + lane};
        }
    }
    const sort_entry *sorted = sort_entries(entries, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].key == sorted[first].key) end++;
        walk_strand(tour, sorted + first, end - first);
    }
}

bool ribbon_each_point(const mote_instance *self, const sight *seen, array *scratch,
                       ribbon_visitor *visit, void *context) {
    const emitter *source = seen->source;
    const walk tour = {seen, carrier_scope_in_world(self, source), visit, context};
    if (source->model->connect) {
        sort_entry *entries = sort_prepare(scratch, &self->allocator, source->particles.stored);
        if (entries) walk_strands(&tour, entries);
        return entries != NULL;
    }
    for (size_t index = 0; index < source->particles.blocks.count; index++) {
        const block *particles = pool_block(&source->particles, index);
        for (uint32_t lane = 0; lane < particles->count; lane++)
            walk_trail(&tour, lanes_at(source, particles, lane));
    }
    return true;
}
