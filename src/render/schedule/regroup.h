/* Brings spans of one style together, wherever that changes no pixel.
 *
 * A span may go back in the order past any that it does not overlap on screen, and light past any
 * light. So effects that lie side by side share their draw calls, whatever their materials. */
#ifndef MOTE_RENDER_SCHEDULE_REGROUP_H
#define MOTE_RENDER_SCHEDULE_REGROUP_H

#include "render/schedule/spans.h"

/* False if memory runs out. */
bool regroup_spans(Schedule *schedule, const Screen *screen);

#endif
