#include "plan/effect.h"

#include "base/limits.h"
#include "plan/forecast.h"
#include "plan/loop_fit.h"

#include <stdatomic.h>

mote_effect *effect_hold(const mote_effect *effect) {
    mote_effect *held = (mote_effect *)effect; /* the count of holders is all that ever changes */
    atomic_fetch_add(&held->holders, 1);
    return held;
}

void mote_effect_free(mote_effect *effect) {
    if (!effect || atomic_fetch_sub(&effect->holders, 1) > 1) return;
    const mote_allocator allocator = effect->allocator;
    plan_free(effect->plan);
    if (effect->definition) definition_free(effect->definition);
    memory_release(&allocator, effect);
}

static mote_status check_prewarm(const mote_effect *effect, mote_report *report) {
    const EffectPlan *plan = effect->plan;
    if (forecast_work(plan, FROM_AFRESH, plan->prewarm, LIMIT_PARTICLES) <= LIMIT_WORK)
        return MOTE_OK;
    const bool added =
        report_add_error(report, definition_effect_place(effect->definition, KEY_EFFECT_PREWARM),
                         "'prewarm' would pass the limit of 1e10 particle-steps",
                         "shorten it, or use fewer particles");
    return added ? MOTE_ERROR_INPUT : MOTE_ERROR_MEMORY;
}

static mote_status load(mote_effect *effect, const char *path, const mote_load_options *options,
                        mote_report **report) {
    const PlanOptions as_written = {.tick_rate = TICK_RATE};
    mote_status status = definition_load(path, options, &effect->definition, report);
    if (status == MOTE_OK)
        status = plan_create(effect->definition, &effect->allocator, &as_written, &effect->plan);
    return status == MOTE_OK ? check_prewarm(effect, *report) : status;
}

mote_status mote_effect_load(const char *path, const mote_load_options *options,
                             mote_effect **effect, mote_report **report) {
    const mote_load_options chosen = options ? *options : mote_load_defaults();
    if (effect) *effect = NULL;
    if (report) *report = NULL;
    if (!path || (chosen.override_count > 0 && !chosen.overrides)) return MOTE_ERROR_ARGUMENT;
    mote_effect *loaded = memory_allocate_zeroed(&chosen.allocator, 1, sizeof *loaded);
    if (!loaded) return MOTE_ERROR_MEMORY;
    atomic_init(&loaded->holders, 1);
    loaded->allocator = chosen.allocator;

    mote_report *found = NULL;
    const mote_status status = load(loaded, path, &chosen, &found);
    if (report && (status == MOTE_OK || status == MOTE_ERROR_INPUT)) {
        *report = found;
    } else {
        mote_report_free(found);
    }
    if (effect && status == MOTE_OK) {
        *effect = loaded;
    } else {
        mote_effect_free(loaded);
    }
    return status;
}

const mote_settings *mote_effect_settings(const mote_effect *effect) {
    return effect ? &effect->plan->settings : NULL;
}

const char *mote_effect_emitter(const mote_effect *effect, size_t index) {
    if (!effect || index >= effect->plan->emitter_count) return NULL;
    return effect->plan->emitters[index].name;
}

const mote_parameter *mote_effect_parameter(const mote_effect *effect, size_t index) {
    return effect ? definition_parameter(effect->definition, index) : NULL;
}

const mote_texture *mote_effect_texture(const mote_effect *effect, size_t index) {
    return effect ? definition_texture(effect->definition, index) : NULL;
}

mote_status mote_loop_check(const mote_effect *effect, double length, double frame_rate,
                            mote_loop_fit *fit) {
    if (!effect || !(length > 0 && length <= LIMIT_NUMBER) ||
        !(frame_rate >= 0 && frame_rate <= LIMIT_NUMBER))
        return MOTE_ERROR_ARGUMENT;
    return loop_fit(effect->plan, length, frame_rate, fit);
}
