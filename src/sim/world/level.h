/* A particle's step through a level that is known only by rays.
 *
 * The step is tried, and rays are cast along the way that it went. What they hit becomes a facet,
 * and the step is tried again among those as among any planes, until its whole way is clear. So the
 * level has all the rules of kernels/contacts.c, and a view needs only the facets. */
#ifndef MOTE_SIM_WORLD_LEVEL_H
#define MOTE_SIM_WORLD_LEVEL_H

#include "sim/kernels/near_level.h"

extern const LevelSolver level_by_rays;

#endif
