/* Which lengths an effect can loop in. */
#ifndef MOTE_PLAN_LOOP_FIT_H
#define MOTE_PLAN_LOOP_FIT_H

#include "plan/plan.h"

/* This is mote_loop_check, for a plan that was made with no loop. */
mote_status loop_fit(const EffectPlan *effect, double length, double frame_rate,
                     mote_loop_fit *fit);

#endif
