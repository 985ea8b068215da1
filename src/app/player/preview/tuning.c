#include "app/player/preview/tuning.h"

#include <stdlib.h>
#include <string.h>

#include "app/player/files/write_back.h"
#include "app/player/round_number.h"
#include "base/limits.h"

enum { SLIDER_MOST_STEPS = 250 };

struct Tweak {
    char name[LIMIT_NAME_BYTES + 1];
    double file_value; /* what the file said when the slider was moved */
    Slider state;
};

static Tweak *find_tweak(const Tuning *live, const char *name) {
    for (size_t i = 0; i < live->tweak_count; i++) {
        if (strcmp(live->tweaks[i].name, name) == 0) return &live->tweaks[i];
    }
    return NULL;
}

bool parameter_has_slider(const mote_parameter *parameter) {
    return !parameter->is_color && !parameter->is_derived;
}

static void set_range(Slider *state, double low, double high) {
    state->low = fmax(low, -LIMIT_NUMBER);
    state->high = fmin(high, LIMIT_NUMBER);
    state->step = round_number((state->high - state->low) / SLIDER_MOST_STEPS);
}

Slider tuning_slider(const Tuning *live, const mote_parameter *parameter) {
    const double value = parameter->value[0];
    const Tweak *known = find_tweak(live, parameter->name);
    if (known && known->file_value == value) return known->state;
    /* A save keeps the range where it can, or the knob would jump. */
    Slider state = known ? known->state : (Slider){0};
    if (!known || value < state.low || value > state.high) {
        const double reach = fabs(value) < 1e-30 ? 1 : round_number(2 * fabs(value));
        set_range(&state, value > 0 ? 0 : -reach, reach);
    }
    state.value = value;
    state.is_moved = false;
    return state;
}

static bool remember(Tuning *live, const mote_parameter *parameter, Slider state) {
    Tweak *known = find_tweak(live, parameter->name);
    if (!known) {
        Tweak *tweaks = realloc(live->tweaks, (live->tweak_count + 1) * sizeof *tweaks);
        if (!tweaks) return false;
        live->tweaks = tweaks;
        known = &tweaks[live->tweak_count++];
        snprintf(known->name, sizeof known->name, "%s", parameter->name);
    }
    known->file_value = parameter->value[0];
    known->state = state;
    return true;
}

/* Goes through the text, so that what plays is what a save would write. */
static double nearest_step(Slider state, double value) {
    char text[32];
    value = fmin(fmax(round(value / state.step) * state.step, state.low), state.high);
    snprintf(text, sizeof text, PARAMETER_FORMAT, value + 0.0); /* never -0 */
    return strtod(text, NULL);
}

mote_status tuning_slide(Tuning *live, mote_instance *instance, const mote_parameter *parameter,
                         double value) {
    Slider state = tuning_slider(live, parameter);
    const double file_value = parameter->value[0];
    state.value =
        fabs(value - file_value) < state.step / 2 ? file_value : nearest_step(state, value);
    mote_status status = mote_set_parameter(instance, parameter->name, &state.value, 1);
    if (status == MOTE_ERROR_INPUT) { /* some keys take only whole numbers */
        state.value = round(state.value) + 0.0;
        if (fabs(state.value - value) > (state.high - state.low) / 4) return status;
        status = mote_set_parameter(instance, parameter->name, &state.value, 1);
    }
    if (status != MOTE_OK) return status;
    state.is_moved = state.value != file_value;
    return remember(live, parameter, state) ? MOTE_OK : MOTE_ERROR_MEMORY;
}

void tuning_extend(Tuning *live, const mote_parameter *parameter) {
    Slider state = tuning_slider(live, parameter);
    if (state.value >= state.high) set_range(&state, state.low, round_number(2 * state.high));
    if (state.value <= state.low && state.low < 0) {
        set_range(&state, -round_number(-2 * state.low), state.high);
    }
    remember(live, parameter, state);
}

/* Returns whether every value fitted. */
static bool apply_sliders(const Tuning *live, const mote_effect *effect, mote_instance *instance) {
    bool all_fit = true;
    const mote_parameter *parameter;
    for (size_t i = 0; live->tweak_count && (parameter = mote_effect_parameter(effect, i)); i++) {
        const Slider state = tuning_slider(live, parameter);
        if (!state.is_moved || !parameter_has_slider(parameter)) continue;
        all_fit &= mote_set_parameter(instance, parameter->name, &state.value, 1) == MOTE_OK;
    }
    return all_fit;
}

void steering_turn(Steering *notches, Heading toward) {
    int *axis = toward == HEADING_LEFT || toward == HEADING_RIGHT ? &notches->x : &notches->y;
    const int next = *axis + (toward == HEADING_RIGHT || toward == HEADING_UP ? 1 : -1);
    if (abs(next) <= STEERING_MOST_NOTCHES) *axis = next;
}

static mote_vector steering_vector(Steering notches, float unit) {
    return (mote_vector){(float)notches.x * unit, (float)notches.y * unit, 0};
}

mote_vector tuning_launch(const Tuning *live) {
    return steering_vector(live->launch, live->steering_unit);
}

mote_vector tuning_gravity(const Tuning *live) {
    return steering_vector(live->gravity, 2 * live->steering_unit);
}

mote_placement tuning_placement(const Tuning *live) {
    mote_placement placement = mote_placement_defaults();
    placement.position = live->position;
    return placement;
}

static size_t find_muted(const Tuning *live, const char *emitter) {
    size_t index = 0;
    while (index < live->muted_count && strcmp(live->muted[index], emitter) != 0) index++;
    return index;
}

static void unmute(Tuning *live, size_t index) {
    free(live->muted[index]);
    live->muted[index] = live->muted[--live->muted_count];
}

void tuning_solo(Tuning *live, const char *emitter) {
    char *next = !emitter || (live->solo && !strcmp(live->solo, emitter)) ? NULL : strdup(emitter);
    free(live->solo);
    live->solo = next;
}

void tuning_mute(Tuning *live, const char *emitter) {
    const size_t index = find_muted(live, emitter);
    if (index < live->muted_count) {
        unmute(live, index);
        return;
    }
    char **muted = (char **)realloc((void *)live->muted, (index + 1) * sizeof(char *));
    if (!muted) return;
    live->muted = muted;
    muted[index] = strdup(emitter);
    live->muted_count += muted[index] != NULL;
}

void tuning_show_all(Tuning *live) {
    tuning_solo(live, NULL);
    while (live->muted_count > 0) unmute(live, live->muted_count - 1);
}

bool tuning_shows(const Tuning *live, const char *emitter) {
    if (live->solo) return strcmp(live->solo, emitter) == 0;
    return find_muted(live, emitter) == live->muted_count;
}

void tuning_apply_visibility(const Tuning *live, const mote_effect *effect,
                             mote_instance *instance) {
    const char *name;
    for (size_t emitter = 0; (name = mote_effect_emitter(effect, emitter)); emitter++) {
        mote_set_visible(instance, emitter, tuning_shows(live, name));
    }
}

void tuning_apply(const Tuning *live, const mote_effect *effect, mote_instance *instance) {
    /* One value may fit only once a later one is set. */
    if (!apply_sliders(live, effect, instance)) apply_sliders(live, effect, instance);
    const mote_placement placement = tuning_placement(live);
    mote_teleport(instance, &placement);
    mote_steer(instance, tuning_launch(live), tuning_gravity(live));
    tuning_apply_visibility(live, effect, instance);
}

static bool has_emitter(const mote_effect *effect, const char *name) {
    for (size_t emitter = 0; mote_effect_emitter(effect, emitter); emitter++) {
        if (strcmp(mote_effect_emitter(effect, emitter), name) == 0) return true;
    }
    return false;
}

void tuning_follow(Tuning *live, const mote_effect *effect) {
    Tuning kept = {0};
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(effect, i)); i++) {
        if (!parameter_has_slider(parameter) || !find_tweak(live, parameter->name)) continue;
        remember(&kept, parameter, tuning_slider(live, parameter));
    }
    free(live->tweaks);
    live->tweaks = kept.tweaks;
    live->tweak_count = kept.tweak_count;

    if (live->solo && !has_emitter(effect, live->solo)) tuning_solo(live, NULL);
    for (size_t i = live->muted_count; i-- > 0;) {
        if (!has_emitter(effect, live->muted[i])) unmute(live, i);
    }
}

void tuning_reset(Tuning *live) {
    tuning_show_all(live);
    free((void *)live->muted);
    free(live->tweaks);
    *live = (Tuning){.steering_unit = live->steering_unit};
}
