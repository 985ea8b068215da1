/* From particles to the points of their ribbons, one particle at a time. */
#include "batch/ribbon.h"

#include "sim/kernels/look.h"

typedef struct Walk {
    const EmitterView *view;
    Pose scope_to_world;
    RibbonVisitor *visit;
    void *context;
} Walk;

/* A point looks as the particle did when it was there. */
static void visit_point(const Walk *walk, Lanes particle, Vector position, float age, float along) {
    const Attributes *attributes = &particle.emitter->plan->attributes;
    const Material *material = &particle.emitter->plan->material;
    const float share = lanes_life_share(particle, age);
    WideColor color = look_color(particle, share);
    if (attributes->trail_color.count > 0) {
        const float alpha = color.alpha;
        color = color_load(particle, COLUMN_TRAIL_COLOR);
        color.alpha *= alpha;
    }
    color = color_tint(color, material->trail_color_over_length, along);
    color.alpha = curve_scale(color.alpha, material->trail_alpha_over_length, along);
    color = color_clamp(color);
    const float full_width = attributes->trail_width.count > 0
                                 ? lanes_load(particle, COLUMN_TRAIL_WIDTH)
                                 : lanes_clamped(particle, ATTRIBUTE_SIZE, share);
    const float width = curve_scale(full_width, material->trail_width_over_length, along);
    const RibbonPoint point = {position,
                               larger(width, 0) * walk->scope_to_world.scale,
                               along,
                               {color.red, color.green, color.blue, color.alpha},
                               lanes_clamped(particle, ATTRIBUTE_INTENSITY, share)};
    walk->visit(walk->context, &point);
}

static Vector shown_position(const EmitterView *view, Lanes particle, float age) {
    return vector_of_lane(
        wide3_transform(&view->to_world, motion_at(particle, view->when, age).position));
}

/* Goes from the particle, or where it died, back through its stored points to where the trail now
 * ends. */
static void walk_trail(const Walk *walk, Lanes particle) {
    const ColumnLayout *layout = particle.layout;
    const double tick_rate = particle.emitter->plan->tick_rate,
                 lead = lanes_load(particle, COLUMN_LEAD);
    const float age = lanes_age(particle, walk->view->when);
    const double span = smaller(lanes_load(particle, COLUMN_TRAIL), age), tail_age = age - span;
    if (!(span > 0) || lanes_have_vanished(particle, age)) return;
    const int64_t born = particle_birth_tick(particle, walk->view->when.tick);
    double last_age = smaller(age, lanes_death_age(particle));
    Vector last = shown_position(walk->view, particle, age);
    visit_point(walk, particle, last, (float)last_age, (float)((age - last_age) / span));

    /* A point this close behind the head would give its segment a direction made of rounding. */
    const int64_t latest = born + (int64_t)floor(last_age * tick_rate * NEARLY_ONE - lead - 0.01);
    int64_t point = floor_divide(latest > born - 1 ? latest : born - 1, layout->trail_ticks);
    for (uint32_t left = layout->trail_points - 1; last_age > tail_age && left > 0;
         point--, left--) {
        double point_age =
            larger(((double)(point * layout->trail_ticks - born) + lead) / tick_rate, 0);
        const Wide3 stored = lanes_load_trail(particle, layout_trail_offset(layout, point));
        Vector position = pose_transform(&walk->scope_to_world, vector_of_lane(stored));
        if (point_age < tail_age) {
            position = vector_mix(last, position, (last_age - tail_age) / (last_age - point_age));
            point_age = tail_age;
        }
        visit_point(walk, particle, position, (float)point_age,
                    (float)clamp((age - point_age) / span, 0, 1));
        last = position;
        last_age = point_age;
    }
    walk->visit(walk->context, NULL);
}

/* The newest particle is the head. Each member's item is its block times a block's capacity, plus
 * its lane. */
static void walk_strand(const Walk *walk, const SortEntry *members, size_t count) {
    const Emitter *emitter = walk->view->emitter;
    const uint32_t capacity = emitter->pool.layout->capacity;
    for (size_t i = 0; i < count && count > 1; i++) {
        const uint32_t item = members[count - 1 - i].item;
        const Lanes particle =
            lanes_at_index(emitter, (ParticleIndex){item / capacity, item % capacity});
        const float age = lanes_age(particle, walk->view->when);
        visit_point(walk, particle, shown_position(walk->view, particle, age), age,
                    (float)i / (float)(count - 1));
    }
    walk->visit(walk->context, NULL);
}

static void walk_strands(const Walk *walk, SortEntry *entries) {
    const Emitter *emitter = walk->view->emitter;
    const Moment when = walk->view->when;
    size_t count = 0;
    for (uint32_t index = 0; index < emitter->pool.blocks.count; index++) {
        const Block *block = pool_block(&emitter->pool, index);
        for (uint32_t lane = 0; lane < block->count; lane++) {
            const Lanes particle = lanes_at(emitter, block, lane);
            if (!lanes_are_alive(particle, when, lanes_age(particle, when))) continue;
            entries[count++] = (SortEntry){wide_to_bits(lanes_load(particle, COLUMN_STRAND)),
                                           index * particle.layout->capacity + lane};
        }
    }
    const SortEntry *sorted = sort_entries(entries, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].key == sorted[first].key) end++;
        walk_strand(walk, sorted + first, end - first);
    }
}

bool ribbon_each_point(const EmitterView *view, const Host *host, const mote_allocator *allocator,
                       Array *sort_space, RibbonVisitor *visit, void *context) {
    const Emitter *emitter = view->emitter;
    const Walk walk = {view, host_scope_in_world(host, emitter), visit, context};
    if (emitter->plan->material.connect) {
        SortEntry *entries = sort_prepare(sort_space, allocator, emitter->pool.stored);
        if (entries) walk_strands(&walk, entries);
        return entries != NULL;
    }
    for (size_t index = 0; index < emitter->pool.blocks.count; index++) {
        const Block *block = pool_block(&emitter->pool, index);
        for (uint32_t lane = 0; lane < block->count; lane++)
            walk_trail(&walk, lanes_at(emitter, block, lane));
    }
    return true;
}
