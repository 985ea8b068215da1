/* Decides the order in which a picture's entries are drawn, and which of them are mixed, so that it
 * takes few draw calls. */
#ifndef MOTE_RENDER_SCHEDULE_SCHEDULE_H
#define MOTE_RENDER_SCHEDULE_SCHEDULE_H

#include "render/schedule/spans.h"

/* One effect keeps the order of its batches, which costs nothing for each entry. Several are sorted
 * together. False if memory runs out, and then the schedule is empty. */
bool schedule_make(Schedule *schedule, const DrawPass *pass, const EffectBatches *effects,
                   size_t count);

void schedule_free(Schedule *schedule);

#endif
