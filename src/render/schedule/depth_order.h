/* Sorts several effects' entries by depth together, and keeps each effect's own order, which its
 * author chose.
 *
 * What writes depth comes first. An entry that covers counts as far away as itself, or as the
 * furthest that its effect draws over it. A batch of light counts as far as its entries are on
 * average, within the same bounds. Distortion with which an effect ends comes last of all, so that
 * the picture is copied for it only once. Effects that tie stay in the order given. */
#ifndef MOTE_RENDER_SCHEDULE_DEPTH_ORDER_H
#define MOTE_RENDER_SCHEDULE_DEPTH_ORDER_H

#include "render/schedule/spans.h"

/* Fills an empty schedule. False if memory runs out. */
bool depth_order_make(Schedule *schedule, const DrawPass *pass, const EffectBatches *effects,
                      size_t count);

#endif
