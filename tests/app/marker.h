/* An effect for tests of the player, whose place on the screen follows from arithmetic: one plain
 * square, under a camera that makes a world unit a pixel. */
#ifndef MOTE_TESTS_MARKER_H
#define MOTE_TESTS_MARKER_H

#include "app/desktop.h"

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff };

/* The square starts at this pixel, and goes right at 2 pixels a tick unless a key changes that. */
enum { MARKER_X = 40, MARKER_Y = 240, MARKER_SIDE = 20, MARKER_SPEED = 120, MARKER_SECONDS = 4 };

/* Clear of the timeline and the notices. */
static const Region picture_area = {0, 0, SCREEN_WIDTH, 360};

/* The effect's text. `keys` override the red square's, and may go on with more sections. */
const char *marker_text(const char *keys);

/* Starts `mote play` in `folder`, as large as the screen, with these further words. It keeps its
 * resolution however slow the machine is. */
#define start_player(folder, ...) start_player_with(folder, WORDS(__VA_ARGS__))
Process *start_player_with(const char *folder, const char *const *words);

/* Presses Esc, and checks that the player ends well. */
Outcome quit_player(Process *player);

/* Whether the last capture has a whole square of this colour, centred on this pixel. */
bool marker_is_at(uint32_t color, double x, double y);

/* The same, for the usual square at a time. */
bool marker_shows_time(uint32_t color, double seconds);

#endif
