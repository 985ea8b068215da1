/* The timeline's lanes: each emitter's name, when it has births, and how long they live on. */
#ifndef MOTE_APP_PLAYER_PANELS_LANES_H
#define MOTE_APP_PLAYER_PANELS_LANES_H

#include "app/player/canvas/canvas.h"
#include "app/player/preview/preview.h"

enum { LANE_HEIGHT = 14 };

/* Where the lanes were last drawn. Those that do not fit are scrolled to. A zeroed one has none. */
typedef struct Lanes {
    Box names, rail; /* side by side, and each as high as the lanes that show */
    TimeRange page;  /* that lies along the rail */
    int first, shown, count;
    int followed; /* one more than the highlighted lane that was last scrolled to, or 0 */
} Lanes;

/* Finds the emitter whose name or lane is at a point. False if there is none. To highlight a lane,
 * set `selected_emitter` in the ViewState. */
bool lanes_emitter_at(const Lanes *lanes, Point point, size_t *emitter);

/* Where a time lies along the rail, or else the nearer end. */
float lanes_x_of(const Lanes *lanes, double time);

/* Keeps `first` within the list, and scrolls to a lane that has just been highlighted. */
void lanes_scroll(Lanes *lanes, const ViewState *view);

/* It needs a playback that has an instance. */
void lanes_draw(Canvas *canvas, const Lanes *lanes, const Preview *preview);

#endif
