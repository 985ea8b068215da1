/* Chooses which columns an emitter has to store, and finds the values of the rest. */
#ifndef MOTE_PLAN_STORAGE_H
#define MOTE_PLAN_STORAGE_H

#include "plan/plan.h"

/* Fills in the layout of a plan that has its family and its forecast. */
void storage_choose(EmitterPlan *plan, int64_t loop_ticks);

/* Makes a layout store the columns that depend on where a host has the emitter, and how it has
 * turned it. */
void storage_add_placement(ColumnLayout *layout, const EmitterPlan *plan);

/* Adds the columns that an emitter needs to meet the host's world, which make it stepped. */
void storage_add_world(ColumnLayout *layout, const EmitterPlan *plan);

/* These do parts of storage_choose again: the uniform values of one kept attribute, and those that
 * the others give at birth. */
void storage_sample_attribute(EmitterPlan *plan, Attribute attribute);
void storage_sample_birth(EmitterPlan *plan);

/* Whether a new forecast leaves the sizes of its blocks and trails as they are. */
bool storage_still_fits(const EmitterPlan *plan, int64_t loop_ticks);

#endif
