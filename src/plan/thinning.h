/* Makes a plan that behaves as its effect does, with far fewer particles, for judging an effect of
 * any size in a bounded time. Each emitter keeps an even share of its births, at every time. */
#ifndef MOTE_PLAN_THINNING_H
#define MOTE_PLAN_THINNING_H

#include "plan/plan.h"

/* Cuts the most crowded emitters down until about `size` particles and trail points are alive in
 * all, and sets each one's `stands_for`. No emitter loses all of a burst. */
void thinning_apply(EffectPlan *effect, double size);

#endif
