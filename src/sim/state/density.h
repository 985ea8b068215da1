/* Which of an emitter's births a host's density keeps.
 *
 * A burst is made smaller, so that an even placement stays even. Of a steady flow, birth k is kept
 * if k's binary digits, mirrored behind the point, are below the share: the van der Corput
 * sequence. That needs no counter, so a seek equals play, and a lower share keeps some of the same
 * moments as a higher one, so the flow stays regular however the share changes. */
#ifndef MOTE_SIM_STATE_DENSITY_H
#define MOTE_SIM_STATE_DENSITY_H

#include "sim/state/cycle.h"

/* Each is a share of the emitter's births. They hold only if `is_thinned`. */
typedef struct Density {
    bool is_thinned;
    float of_bursts; /* before the few that each burst keeps */
    float of_flow;
    float of_own; /* what those two come to together */
    float in_all; /* that, times the same for each of its ancestors */
} Density;

/* For an emitter of an instance whose density is `asked`. `inherited` is its parent's `in_all`, or
 * 1, and `parent_life` is the longest life of that parent. */
Density density_choose(const EmitterPlan *plan, double asked, double inherited, double parent_life);

/* How many are kept of `count` births that come at once. */
double density_of_burst(const Density *density, double count);

/* What stands for the emitter's max_particles. */
double density_cap(const Density *density, const EmitterPlan *plan);

/* Whether birth number `index` of a flow is among this share of them. Number 0 always is. */
bool density_keeps(double share, uint64_t index);

/* Visits the births of a series that are kept, as one series or several. */
void density_each_series(const Density *density, const Cycle *cycle, const BirthSeries *series,
                         SeriesVisitor *visit, void *context);

#endif
