/* The calls of mote.h that judge an effect before it has an instance, which may take a rehearsal.
 */
#include "base/limits.h"
#include "plan/effect.h"
#include "plan/forecast.h"
#include "plan/loop_fit.h"
#include "sim/time/rehearsal.h"

#include <stdatomic.h>

static mote_status check_prewarm(const mote_effect *effect, mote_report *report) {
    const EffectPlan *plan = effect->plan;
    if (forecast_work(plan, FROM_AFRESH, plan->prewarm, LIMIT_PARTICLES) <= LIMIT_WORK)
        return MOTE_OK;
    WorkEstimate likely;
    const mote_status status = rehearsal_estimate(
        &(ReplayRequest){.plan = plan, .seconds = plan->prewarm, .limit = LIMIT_PARTICLES},
        &likely);
    if (status != MOTE_OK || likely.in_all <= LIMIT_WORK) return status;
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
    atomic_init(&loaded->instances, 0);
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

mote_status mote_loop_check(const mote_effect *effect, double length, double frame_rate,
                            mote_loop_fit *fit) {
    if (!effect || !(length > 0 && length <= LIMIT_NUMBER) ||
        !(frame_rate >= 0 && frame_rate <= LIMIT_NUMBER))
        return MOTE_ERROR_ARGUMENT;
    EffectPlan *plan = plan_copy(effect->plan);
    mote_status status = plan ? rehearsal_limit_lives(plan) : MOTE_ERROR_MEMORY;
    if (status == MOTE_OK) status = loop_fit(plan, length, frame_rate, fit);
    plan_free(plan);
    return status;
}
