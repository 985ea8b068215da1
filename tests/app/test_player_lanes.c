/* The timeline's lanes in the real window. The playhead shows where each time lies. */
#include "app/marker.h"

#include <math.h>

enum { PLAYHEAD_INK = 0xe9ebef, PANEL_INK = 0x16181d, LANE_STEP = 14, LAST_LANE_Y = 469 };
enum { NAME_DOT_X = 16, NAME_X = 25, NAME_WIDTH = 120, MOST_LANES = 5 };

#define BAR_OPACITY 0.85
#define BAND_OPACITY 0.24
#define SLACK_SECONDS 0.04 /* a tick, and a bar's round end */

static const uint32_t emitter_inks[] = {0xffb061, 0x6cc5ff, 0x8fdc8a, 0xf78fb8,
                                        0xbba2ff, 0xf0df72, 0x62d9cc, 0xff8c78};

/* The stone may live for 3 s, but meets the floor after 1. Its dust comes from 1.5 s to 2. */
static const char stone_and_dust[] =
    "[effect]\nduration = 4\n[collider floor]\ntype = plane\nkill = yes\n"
    "[emitter stone]\nburst = 1\nlife = 3\nposition = 0, 1\nvelocity = 0, $fall\n"
    "colliders = floor\n"
    "[emitter dust]\nparent = stone\ndelay = 0.5\nduration = 0.5\nrate = 600\nlife = 1\n"
    "[params]\nfall = -1\n";

static double rail_left, rail_right;

static int lane_y(int lane, int shown) {
    return LAST_LANE_Y - (shown - 1 - lane) * LANE_STEP;
}

static uint32_t mixed(uint32_t under, uint32_t over, double opacity) {
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double channel =
            (under >> shift & 0xff) * (1 - opacity) + (over >> shift & 0xff) * opacity;
        color |= (uint32_t)lround(channel) << shift;
    }
    return color;
}

static double playhead_x(void) {
    return screen_find((Region){150, LAST_LANE_Y, SCREEN_WIDTH - 150, 1}, PLAYHEAD_INK, 2).x;
}

static void measure_rail(void) {
    await_screen(playhead_x() > 150);
    rail_left = playhead_x();
    desktop_drag(1, 300, LAST_LANE_Y, SCREEN_WIDTH - 1, 100);
    await_screen(playhead_x() > 500);
    rail_right = playhead_x();
}

static bool row_spans(int y, uint32_t color, double from, double to) {
    const int left = (int)rail_left - 1;
    const Region found = screen_find((Region){left, y, (int)rail_right - left, 1}, color, 8).bounds;
    const double seconds = 4 / (rail_right - rail_left);
    return fabs((found.x - rail_left) * seconds - from) < SLACK_SECONDS &&
           fabs((found.x + found.width - rail_left) * seconds - to) < SLACK_SECONDS;
}

static uint32_t band_ink(int lane) {
    return mixed(PANEL_INK, emitter_inks[lane], BAND_OPACITY);
}

static bool shows_lives(int lane, double from, double to) {
    return row_spans(lane_y(lane, 2) + 4, band_ink(lane), from, to);
}

static bool shows_births(int lane, double from, double to) {
    const uint32_t ink = mixed(band_ink(lane), emitter_inks[lane], BAR_OPACITY);
    return row_spans(lane_y(lane, 2) - 1, ink, from, to);
}

static void lanes_show_real_lives_and_births_and_follow_a_save(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "a.ini", stone_and_dust);
    Process *player = start_player(folder, "a.ini", "--paused");
    measure_rail();
    await_screen(shows_lives(0, 0, 1) && shows_births(1, 1.5, 2) && shows_lives(1, 1.5, 3));
    scratch_write(folder, "a.ini", replaced(stone_and_dust, "fall = -1", "fall = -2"));
    await_screen(shows_lives(0, 0, 0.5) && shows_births(1, 1, 1.5) && shows_lives(1, 1, 2.5));
    quit_player(player);
}

static bool lane_is_of(int lane, int emitter) {
    return screen_pixel(NAME_DOT_X, lane_y(lane, MOST_LANES)) == emitter_inks[emitter];
}

static uint64_t name_hash(int lane) {
    return screen_hash((Region){NAME_X, lane_y(lane, MOST_LANES) - 6, NAME_WIDTH, 12});
}

static void lanes_have_names_and_scroll(void **state) {
    const char *folder = scratch_folder(), *text = "";
    for (int i = 0; i < 8; i++) text = scratch_text("%s[emitter e%d]\nburst = 1: 1\n", text, i);
    scratch_write(folder, "a.ini", text);
    Process *player = start_player(folder, "a.ini", "--paused");
    await_screen(lane_is_of(0, 0) && lane_is_of(4, 4));
    const uint64_t fourth = name_hash(3);
    assert_int_not_equal(fourth, name_hash(0));
    desktop_do("mousemove", "60", "440", "click", "--repeat", "9", "--delay", "1", "5");
    await_screen(lane_is_of(0, 3) && lane_is_of(4, 7) && name_hash(0) == fourth);
    quit_player(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desktop_test(lanes_show_real_lives_and_births_and_follow_a_save),
        desktop_test(lanes_have_names_and_scroll),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
