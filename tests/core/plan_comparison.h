/* Comparing two plans of one effect, field by field. */
#ifndef MOTE_TESTS_PLAN_COMPARISON_H
#define MOTE_TESTS_PLAN_COMPARISON_H

#include "plan/effect.h"

/* Fails the test at the first difference, with `label` and the field's name. */
void compare_plans(const EffectPlan *a, const EffectPlan *b, const char *label);

#endif
