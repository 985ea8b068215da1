/* What an effect can do at most, judged from its keys alone: how long it lasts, how many particles
 * it holds, how far back a seek has to start, and what that will cost. Times are in seconds, on the
 * clock that includes the prewarm. */
#ifndef MOTE_PLAN_FORECAST_H
#define MOTE_PLAN_FORECAST_H

#include "plan/plan.h"

/* A private cycle takes about as much memory as this many particles, and counts as that many. */
enum { PRIVATE_CYCLE_WEIGHT = 4 };

/* The cost of an emitter's tick beside its particles, and of a birth, in particle-steps. */
#define TICK_WORK 64.0
#define BIRTH_WORK 8.0

/* This needs only the plan's attributes and timing. */
double forecast_longest_life(const EmitterPlan *plan);

/* How many cycles a seek passes one by one in some seconds: none if their length is fixed. */
double forecast_cycles_passed(const TimingPlan *timing, double seconds);

/* Fills in each emitter's forecast, and the duration, `endless` and `settled` of the settings. */
void forecast_effect(EffectPlan *effect);

/* The most births in any stretch of time this long, respawns that go round left out. */
double forecast_births_within(const EmitterPlan *plan, double seconds);

/* Whether an instance with this limit on particles could reach it. */
bool forecast_reaches_limit(const EffectPlan *effect, double limit);

/* When an emitter's births must resume for the state at `time` to be right. */
double forecast_replay_start(const EmitterPlan *plan, double time, bool reaches_limit);

#define FROM_AFRESH (-INFINITY)

/* The cycles that a seek passes one by one, over all emitters. */
double forecast_all_cycles_passed(const EffectPlan *effect, double from, double time);

/* The most particle-steps that one emitter takes between two times. */
double forecast_emitter_work(const EmitterPlan *plan, double from, double to, double limit);

/* The most particle-steps that it takes to reach `time`, by running on from another time, or by a
 * replay if `from` is FROM_AFRESH. The real work may be far less, so this alone refuses nothing. */
double forecast_work(const EffectPlan *effect, double from, double time, double limit);

#endif
