#include "app/player/preview/tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/player/files/write_back.h"
#include "app/player/preview/nice_number.h"

enum { SLIDER_MOST_STEPS = 250 };

static const mote_allocator heap;

typedef struct SavedSlider {
    char name[LIMIT_NAME_BYTES + 1];
    double file_value; /* what the file said when the slider was moved */
    Slider slider;
} SavedSlider;

static SavedSlider *find_saved(const Tuning *tuning, const char *name) {
    SavedSlider *saved = tuning->sliders.items;
    for (size_t i = 0; i < tuning->sliders.count; i++) {
        if (strcmp(saved[i].name, name) == 0) return &saved[i];
    }
    return NULL;
}

bool tuning_has_slider(const mote_parameter *parameter) {
    return !parameter->is_color && !parameter->is_derived;
}

static void set_range(Slider *slider, double low, double high) {
    slider->low = fmax(low, -LIMIT_NUMBER);
    slider->high = fmin(high, LIMIT_NUMBER);
    slider->step = nice_number((slider->high - slider->low) / SLIDER_MOST_STEPS);
}

Slider tuning_slider(const Tuning *tuning, const mote_parameter *parameter) {
    const double value = parameter->value[0];
    const SavedSlider *saved = find_saved(tuning, parameter->name);
    if (saved && saved->file_value == value) return saved->slider;
    /* A save keeps the range where it can, or the knob would jump. */
    Slider slider = saved ? saved->slider : (Slider){0};
    if (!saved || value < slider.low || value > slider.high) {
        const double reach = fabs(value) < 1e-30 ? 1 : nice_number(2 * fabs(value));
        set_range(&slider, value > 0 ? 0 : -reach, reach);
    }
    slider.value = value;
    slider.is_moved = false;
    return slider;
}

static bool remember(Tuning *tuning, const mote_parameter *parameter, Slider slider) {
    SavedSlider *saved = find_saved(tuning, parameter->name);
    if (!saved) saved = array_push(&tuning->sliders, &heap, sizeof *saved);
    if (!saved) return false;
    snprintf(saved->name, sizeof saved->name, "%s", parameter->name);
    saved->file_value = parameter->value[0];
    saved->slider = slider;
    return true;
}

/* The value goes through its text, so that what plays is what a save would write. */
static double nearest_step(Slider slider, double value) {
    char text[32];
    value = fmin(fmax(round(value / slider.step) * slider.step, slider.low), slider.high);
    snprintf(text, sizeof text, PARAMETER_FORMAT, value + 0.0); /* never -0 */
    return strtod(text, NULL);
}

mote_status tuning_slide(Tuning *tuning, mote_instance *instance, const mote_parameter *parameter,
                         double value) {
    Slider slider = tuning_slider(tuning, parameter);
    const double file_value = parameter->value[0];
    slider.value =
        fabs(value - file_value) < slider.step / 2 ? file_value : nearest_step(slider, value);
    mote_status status = mote_set_parameter(instance, parameter->name, &slider.value, 1);
    if (status == MOTE_ERROR_INPUT) { /* some keys take only whole numbers */
        slider.value = round(slider.value) + 0.0;
        if (fabs(slider.value - value) > (slider.high - slider.low) / 4) return status;
        status = mote_set_parameter(instance, parameter->name, &slider.value, 1);
    }
    if (status != MOTE_OK) return status;
    slider.is_moved = slider.value != file_value;
    return remember(tuning, parameter, slider) ? MOTE_OK : MOTE_ERROR_MEMORY;
}

void tuning_extend(Tuning *tuning, const mote_parameter *parameter) {
    Slider slider = tuning_slider(tuning, parameter);
    if (slider.value >= slider.high) set_range(&slider, slider.low, nice_number(2 * slider.high));
    if (slider.value <= slider.low && slider.low < 0) {
        set_range(&slider, -nice_number(-2 * slider.low), slider.high);
    }
    remember(tuning, parameter, slider);
}

/* Returns whether every value fitted. */
static bool apply_sliders(const Tuning *tuning, const mote_effect *effect,
                          mote_instance *instance) {
    bool all_fit = true;
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(effect, i)); i++) {
        const Slider slider = tuning_slider(tuning, parameter);
        if (!slider.is_moved || !tuning_has_slider(parameter)) continue;
        all_fit &= mote_set_parameter(instance, parameter->name, &slider.value, 1) == MOTE_OK;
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
        if (!tuning_has_slider(parameter) || !find_saved(tuning, parameter->name)) continue;
        remember(&kept, parameter, tuning_slider(tuning, parameter));
    }
    array_release(&tuning->sliders, &heap);
    tuning->sliders = kept.sliders;
    tuning->visibility = carry_visibility(tuning, old, effect);
}

void tuning_reset(Tuning *tuning) {
    array_release(&tuning->sliders, &heap);
    *tuning = (Tuning){.steering_unit = tuning->steering_unit};
}
