#include "core/plan_comparison.h"

#include "core/playback.h"

static void check_same(const void *a, const void *b, size_t size, const char *what,
                       const char *label) {
    if (memcmp(a, b, size) != 0) fail_msg("%s: %s differs", label, what);
}

/* These compare a field of `a` and `b`, or the fields from one up to another. */
#define SAME(field) check_same(&a->field, &b->field, sizeof a->field, #field, label)
#define SAME_FROM(first, end)                                                                      \
    check_same(&a->first, &b->first, (size_t)((const char *)&a->end - (const char *)&a->first),    \
               #first, label)
#define SAME_CURVE(field) compare_curves(a->field, b->field, label)

static void compare_curves(const Curve *a, const Curve *b, const char *label) {
    if (mote_curve_id(a) != mote_curve_id(b)) fail_msg("%s: a curve differs", label);
}

static void compare_numbers(const RandomNumber *a, const RandomNumber *b, const char *label) {
    SAME(count);
    SAME(least);
    SAME(most);
    for (uint32_t i = 0; i < a->count; i++) SAME(options[i]);
}

static void compare_tuples(const RandomTuple *a, const RandomTuple *b, const char *label) {
    SAME(count);
    for (uint32_t i = 0; i < a->count; i++) {
        SAME(options[i].until);
        SAME(options[i].together);
        SAME(options[i].is_ball);
        for (size_t j = 0; j < 4; j++)
            compare_numbers(&a->options[i].component[j], &b->options[i].component[j], label);
    }
}

static void compare_tracks(const Track *a, const Track *b, const char *label) {
    compare_numbers(&a->start, &b->start, label);
    compare_numbers(&a->end, &b->end, label);
    compare_numbers(&a->change, &b->change, label);
    SAME_CURVE(ease);
    SAME_CURVE(over_life);
    SAME_CURVE(over_cycle);
}

static void compare_attributes(const Attributes *a, const Attributes *b, const char *label) {
    for (Attribute i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (attribute_is_tuple(i)) {
            compare_tuples(attribute_field(a, i), attribute_field(b, i), label);
        } else {
            const Track tracks[] = {attribute_as_track(a, i), attribute_as_track(b, i)};
            compare_tracks(&tracks[0], &tracks[1], label);
        }
    }
    compare_tuples(&a->color.end, &b->color.end, label);
    SAME_CURVE(color.ease);
    SAME_CURVE(color.over_life);
    SAME_CURVE(color.over_cycle);
}

static void compare_timing(const TimingPlan *a, const TimingPlan *b, const char *label) {
    SAME(flows);
    SAME(has_fixed_period);
    SAME_FROM(min_particles, rate);
    SAME_CURVE(rate_over_cycle);
    SAME_CURVE(life_over_cycle);
    SAME_CURVE(path);
    if (a->path) assert_true(curve_area(a->path_pace, 1) == curve_area(b->path_pace, 1));
    for (uint32_t i = 0; i < a->burst_count; i++) {
        SAME(bursts[i].time);
        compare_numbers(&a->bursts[i].count, &b->bursts[i].count, label);
    }
    compare_numbers(&a->rate, &b->rate, label);
    compare_numbers(&a->rate_per_distance, &b->rate_per_distance, label);
    compare_numbers(&a->delay, &b->delay, label);
    compare_numbers(&a->duration, &b->duration, label);
    compare_numbers(&a->loop_gap, &b->loop_gap, label);
}

static void compare_materials(const MaterialPlan *a, const MaterialPlan *b, const char *label) {
    assert_true(!a == !b);
    if (!a || !b) return;
    SAME(described.warp_strength);
    SAME_FROM(described.dissolve_softness, described.lit);
    SAME_FROM(described.soft, described.writes_depth);
    SAME(described.value_index);
    for (size_t i = 0; i < MOTE_CURVE_COUNT; i++) SAME_CURVE(described.curves[i]);
    for (size_t i = 0; i < MOTE_MAP_COUNT; i++) {
        SAME(described.maps[i].tile);
        SAME_CURVE(described.maps[i].levels);
        if (a->described.maps[i].pattern) SAME(described.maps[i].pattern->id);
        compare_tuples(a->motions[i].offset, b->motions[i].offset, label);
        compare_tuples(a->motions[i].scroll, b->motions[i].scroll, label);
    }
    for (size_t i = 0; a->described.shader && i < a->described.shader->uniform_count; i++)
        SAME(described.shader->uniforms[i].value);
}

static void compare_looks(const LookPlan *a, const LookPlan *b, const char *label) {
    SAME_FROM(streams, has_flat_ribbons);
    SAME(precision.has_fine_alpha);
    SAME(precision.has_fine_color);
    SAME(precision.faintest_alpha);
    SAME_FROM(blend, mirror);
    SAME(mirror);
    SAME_CURVE(trail_width_over_length);
    SAME_CURVE(trail_alpha_over_length);
    SAME_CURVE(trail_color_over_length);
    for (uint32_t i = 0; i < a->meshes.count; i++) SAME(meshes.options[i].mesh->id);
    compare_materials(a->material, b->material, label);
    compare_materials(a->trail_material, b->trail_material, label);
}

static void compare_motion(const MotionPlan *a, const MotionPlan *b, const char *label) {
    SAME_FROM(is_stepped, is_displaced);
    SAME_CURVE(scatter_over_life);
    SAME_CURVE(goal_ease);
    SAME_CURVE(gravity_over_life);
    SAME_CURVE(forces_over_life);
    SAME(sharp_curve_count);
    for (uint32_t i = 0; i < a->sharp_curve_count; i++) SAME_CURVE(sharp_curves[i]);
    for (uint32_t i = 0; i < a->colliders.count; i++) {
        const uint32_t index = a->colliders.items[i];
        SAME_FROM(all_colliders[index].position, all_colliders[index].is_2d);
    }
}

static void compare_emitters(const EmitterPlan *a, const EmitterPlan *b, const char *label) {
    SAME(name_hash);
    SAME(scope->frame);
    SAME_FROM(scope->start, scope->name);
    SAME_FROM(per_cycle, uses);
    SAME(uses);
    SAME(family.needs_deaths);
    SAME_FROM(forecast.life, forecast.is_respawned);
    SAME_FROM(forecast.cycles, layout);
    SAME_FROM(layout.offset, layout.stores_medium);
    SAME_FROM(look_table.count, look_table.is_hinged);
    SAME(look_table.bends);
    SAME_CURVE(shape.radius_over_cycle);
    SAME(shape.source.stipple_count);
    for (uint32_t i = 0; i < a->shape.source.stipple_count; i++)
        SAME(shape.source.stipples[i]->count);
    compare_attributes(&a->attributes, &b->attributes, label);
    compare_timing(&a->timing, &b->timing, label);
    compare_motion(&a->motion, &b->motion, label);
    compare_looks(&a->look, &b->look, label);
}

void compare_plans(const EffectPlan *a, const EffectPlan *b, const char *label) {
    SAME(settings.seed);
    SAME(settings.duration);
    SAME(settings.settled);
    SAME(settings.endless);
    SAME(settings.background);
    SAME(settings.bloom);
    SAME(settings.exposure);
    SAME(settings.camera.position);
    SAME(settings.light);
    SAME(settings.outline);
    SAME(settings.has_meshes);
    SAME(settings.writes_depth);
    SAME(prewarm);
    SAME(first_tick);
    for (size_t i = 0; i < a->settings.palette_count; i++) SAME(settings.palette[i]);
    for (uint32_t i = 0; i < a->force_count; i++) SAME_FROM(forces[i].strength, forces[i].scope);
    for (uint32_t i = 0; i < a->emitter_count; i++)
        compare_emitters(&a->emitters[i], &b->emitters[i], label);
}
