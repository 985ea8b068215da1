/* A private X display for tests of real windows: keys and the mouse go in through xdotool, and
 * pixels come out. It has no window manager, so a window as large as the screen covers it exactly,
 * and keys go to the window under the mouse. Nothing here needs freeing.
 *
 *     process *game = desktop_start((launch){.words = WORDS(path)});
 *     desktop_do("mousemove", "10", "20", "click", "1", "key", "space");
 *     await_screen(screen_find(whole_screen, 0xff0000, 2).count > 0);
 */
#ifndef MOTE_TESTS_DESKTOP_H
#define MOTE_TESTS_DESKTOP_H

#include "app/run.h"

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 480 };

/* For cmocka_run_group_tests. */
int desktop_open(void **state);
int desktop_close(void **state);

/* Starts a program on the display, with the mouse in the middle of the screen. */
Process *desktop_start(Launch how);

/* In place of cmocka_unit_test: ends the programs that a failed test has left on the screen. */
#define desktop_test(name) cmocka_unit_test_teardown(name, desktop_clear)
int desktop_clear(void **state);

/* Runs xdotool with these words, and returns what it printed. */
#define desktop_do(...) desktop_xdotool(WORDS("xdotool", __VA_ARGS__))
const char *desktop_xdotool(const char *const *words);

/* Presses a button (1 left, 3 right) at one place, and lets go at another. */
void desktop_drag(int button, int from_x, int from_y, int to_x, int to_y);

typedef struct Region {
    int x, y, width, height;
} Region;

static const Region whole_screen = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};

/* These read the screen as it was at the last screen_capture. Colours are 0xRRGGBB. */
void screen_capture(void);
uint32_t screen_pixel(int x, int y);
uint64_t screen_hash(Region area);

/* The pixels whose channels are each within `tolerance` of a colour. */
typedef struct Patch {
    int count;
    Region bounds;
    double x, y; /* their centre */
} Patch;

Patch screen_find(Region area, uint32_t color, int tolerance);

/* Captures the screen until the condition holds. If it never does, the test fails and the screen is
 * saved in the build folder as failed-screen.png. */
#define await_screen(condition)                                                                    \
    for (int attempt = 0; screen_capture(), !(condition); attempt++)                               \
    screen_wait(attempt, #condition, __FILE__, __LINE__)
void screen_wait(int attempt, const char *condition, const char *file, int line);

#endif
