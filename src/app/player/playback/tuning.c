#include "app/player/playback/tuning.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const mote_allocator heap;

typedef struct SavedSlider {
    char name[LIMIT_NAME_BYTES + 1];
    size_t component;
    Slider slider;
} SavedSlider;

static SavedSlider *find_saved(const Tuning *tuning, SliderTarget target) {
    SavedSlider *saved = tuning->sliders.items;
    for (size_t i = 0; i < tuning->sliders.count; i++, saved++) {
        if (saved->component == target.component &&
            strcmp(saved->name, target.parameter->name) == 0)
            return saved;
    }
    return NULL;
}

Slider tuning_slider(const Tuning *tuning, SliderTarget target) {
    const SavedSlider *saved = find_saved(tuning, target);
    return saved ? slider_resume(slider_start(target), saved->slider) : slider_start(target);
}

bool tuning_values(const Tuning *tuning, const mote_parameter *parameter,
                   double values[MOST_SLIDERS_PER_PARAMETER]) {
    bool is_moved = false;
    for (size_t i = 0; i < slider_count(parameter); i++) {
        const Slider slider = tuning_slider(tuning, (SliderTarget){parameter, i});
        values[i] = slider.value;
        is_moved |= slider_is_moved(slider);
    }
    return is_moved;
}

static bool remember(Tuning *tuning, SliderTarget target, Slider slider) {
    SavedSlider *saved = find_saved(tuning, target);
    if (!saved) saved = array_push(&tuning->sliders, &heap, sizeof *saved);
    if (!saved) return false;
    snprintf(saved->name, sizeof saved->name, "%s", target.parameter->name);
    saved->component = target.component;
    saved->slider = slider;
    return true;
}

mote_status tuning_put(Tuning *tuning, mote_instance *instance, SliderTarget target, double value) {
    const mote_parameter *parameter = target.parameter;
    double values[MOST_SLIDERS_PER_PARAMETER];
    tuning_values(tuning, parameter, values);
    Slider slider = tuning_slider(tuning, target);
    slider.value = values[target.component] = value;
    const mote_status status =
        mote_set_parameter(instance, parameter->name, values, slider_count(parameter));
    if (status != MOTE_OK) return status;
    return remember(tuning, target, slider) ? MOTE_OK : MOTE_ERROR_MEMORY;
}

mote_status tuning_slide(Tuning *tuning, mote_instance *instance, SliderTarget target,
                         double value) {
    const Slider slider = tuning_slider(tuning, target);
    const double nearest = slider_nearest(slider, value), whole = round(nearest) + 0.0;
    const mote_status status = tuning_put(tuning, instance, target, nearest);
    /* Some keys take only whole numbers. */
    const bool tries_whole = status == MOTE_ERROR_INPUT && !slider.has_step &&
                             fabs(whole - value) <= (slider.high - slider.low) / 4;
    return tries_whole ? tuning_put(tuning, instance, target, whole) : status;
}

void tuning_extend(Tuning *tuning, SliderTarget target) {
    Slider slider = tuning_slider(tuning, target);
    slider_extend(&slider);
    remember(tuning, target, slider);
}

/* Returns whether every value fitted. */
static bool apply_sliders(const Tuning *tuning, const mote_effect *effect,
                          mote_instance *instance) {
    bool all_fit = true;
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(effect, i)); i++) {
        double values[MOST_SLIDERS_PER_PARAMETER];
        if (!tuning_values(tuning, parameter, values)) continue;
        all_fit &= mote_set_parameter(instance, parameter->name, values, slider_count(parameter)) ==
                   MOTE_OK;
    }
    return all_fit;
}

void tuning_steer(Steering *steering, Arrow arrow) {
    int *axis = arrow == ARROW_LEFT || arrow == ARROW_RIGHT ? &steering->x : &steering->y;
    const int next = *axis + (arrow == ARROW_RIGHT || arrow == ARROW_UP ? 1 : -1);
    if (abs(next) <= STEERING_MOST_NOTCHES) *axis = next;
}

static mote_vector steering_vector(Steering steering, float unit) {
    return (mote_vector){(float)steering.x * unit, (float)steering.y * unit, 0};
}

mote_vector tuning_launch(const Tuning *tuning) {
    return steering_vector(tuning->launch, tuning->steering_unit);
}

mote_vector tuning_gravity(const Tuning *tuning) {
    return steering_vector(tuning->gravity, 2 * tuning->steering_unit);
}

mote_placement tuning_placement(const Tuning *tuning) {
    mote_placement placement = mote_placement_defaults();
    placement.position = tuning->position;
    return placement;
}

bool tuning_is_solo(const Tuning *tuning, size_t emitter) {
    return tuning->visibility.has_solo && tuning->visibility.solo == emitter;
}

bool tuning_shows(const Tuning *tuning, size_t emitter) {
    const Visibility *visibility = &tuning->visibility;
    return visibility->has_solo ? visibility->solo == emitter : !visibility->is_muted[emitter];
}

void tuning_apply(const Tuning *tuning, const mote_effect *effect, mote_instance *instance) {
    /* One value may fit only once a later one is set. */
    if (!apply_sliders(tuning, effect, instance)) apply_sliders(tuning, effect, instance);
    const mote_placement placement = tuning_placement(tuning);
    mote_teleport(instance, &placement);
    mote_steer(instance, tuning_launch(tuning), tuning_gravity(tuning));
}

static Visibility carry_visibility(const Tuning *tuning, const mote_effect *old,
                                   const mote_effect *effect) {
    Visibility carried = {0};
    const char *old_name, *name;
    for (size_t before = 0; (old_name = mote_effect_emitter(old, before)); before++) {
        const bool is_muted = tuning->visibility.is_muted[before];
        const bool is_solo = tuning_is_solo(tuning, before);
        for (size_t i = 0; (is_muted || is_solo) && (name = mote_effect_emitter(effect, i)); i++) {
            if (strcmp(name, old_name) != 0) continue;
            carried.is_muted[i] = is_muted;
            carried.has_solo |= is_solo;
            if (is_solo) carried.solo = i;
        }
    }
    return carried;
}

void tuning_follow_reload(Tuning *tuning, const mote_effect *old, const mote_effect *effect) {
    Tuning kept = {0};
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(effect, i)); i++) {
        for (SliderTarget target = {parameter, 0}; target.component < slider_count(parameter);
             target.component++) {
            if (find_saved(tuning, target)) remember(&kept, target, tuning_slider(tuning, target));
        }
    }
    array_release(&tuning->sliders, &heap);
    tuning->sliders = kept.sliders;
    tuning->visibility = carry_visibility(tuning, old, effect);
}

void tuning_reset(Tuning *tuning) {
    array_release(&tuning->sliders, &heap);
    *tuning = (Tuning){.steering_unit = tuning->steering_unit};
}
