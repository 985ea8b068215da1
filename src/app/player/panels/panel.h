/* The overlay's panels, and the look that they share. Private to src/app/player.
 *
 * Each panel is drawn afresh every frame, at an edge of the `room` that is still free, and cuts off
 * what it takes. It leaves hotspots behind for the mouse. */
#ifndef MOTE_APP_PLAYER_PANELS_PANEL_H
#define MOTE_APP_PLAYER_PANELS_PANEL_H

#include "app/player/canvas/text.h"
#include "app/player/state.h"

#define PAINT_PANEL 0x16181df6U
#define PAINT_RAISED 0x363b46ffU
#define PAINT_EDGE 0xffffff1aU
#define PAINT_WELL 0xffffff14U /* tracks, key caps and what the mouse is over */
#define PAINT_TEXT 0xe9ebefffU
#define PAINT_DIM 0xa0a7b4ffU
#define PAINT_FAINT 0x7c8492ffU
#define PAINT_ACCENT 0x78b7ffffU
#define PAINT_GOOD 0x72d694ffU
#define PAINT_WARNING 0xf3c460ffU
#define PAINT_ERROR 0xff7a76ffU

#define PLAIN(color) ((TextStyle){FACE_PLAIN, 7, color})
#define SMALL(color) ((TextStyle){FACE_PLAIN, 6, color})
#define HEADING(color) ((TextStyle){FACE_BOLD, 6, color})
#define CODE(color) ((TextStyle){FACE_CODE, 7, color})

/* In points. */
enum { MARGIN = 8, PADDING = 10, CORNER = 6, ROW = 20 };

#define NOTICE_FADE_SECONDS 0.25

void timeline_draw(Player *self, Box *room);
void report_draw(Player *self, Box *room);
Box status_draw(Player *self, Box *room); /* returns what its chips leave free of their top row */
void emitters_draw(Player *self, Box *room);
void sliders_draw(Player *self, Box *room);
void keys_draw(Player *self, Box room);
void notice_draw(Player *self, Box room, Box beside_chips);

/* A panel's ground. `scroll` is its first row, if it has more than fit; else null. */
void panel_ground(Player *self, Box area, int *scroll);

/* Adds a hotspot, and returns whether the mouse is on it. */
bool panel_hotspot(Player *self, Hotspot spot);

/* A hotspot that does an action, and lights up under the mouse. Returns whether it is lit. */
bool panel_button(Player *self, Box area, Action does, int *scroll);

/* Keeps `*scroll` within a list of `count` rows of which `shown` fit, and draws its thumb along the
 * right of `area`. */
void panel_scroll(Player *self, Box area, int *scroll, int shown, int count);

/* Draws a key's name on a cap at the left of `room`, and cuts that off. */
void panel_key_cap(Player *self, Box *room, const char *name, Paint color);
float panel_key_cap_width(Player *self, const char *name);

/* The colour that stands for an emitter in every panel. */
Paint emitter_paint(const Player *self, size_t emitter);

size_t emitter_count(const Player *self);

/* How many of the latest load's diagnostics have this severity. */
int diagnostic_count(const Player *self, mote_severity severity);

/* "1 error", "2 errors and 1 warning", and so on. */
void diagnostic_summary(const Player *self, char *text, size_t size);

#endif
