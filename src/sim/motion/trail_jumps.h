/* When the host teleports, some particles jump with it. Their trails must jump too, or they would
 * streak across the gap. */
#ifndef MOTE_SIM_MOTION_TRAIL_JUMPS_H
#define MOTE_SIM_MOTION_TRAIL_JUMPS_H

#include "sim/state/emitter.h"

/* For a local emitter, whose host goes from one pose to another. */
void trail_jumps_carry(const Emitter *emitter, const Pose *from, const Pose *to);

/* A particle with a goal jumps by a share of the way, and so do its riders. So before their goals
 * move, their trails are made relative to their places at the end of `tick`, and afterwards they
 * are put back. */
void trail_jumps_lift(const Emitter *emitters, uint32_t count, int64_t tick);
void trail_jumps_put_back(const Emitter *emitters, uint32_t count, int64_t tick);

#endif
