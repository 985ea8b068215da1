/* The real window, under keys and the mouse. */
#include "app/marker.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "assets/image.h"

enum { PLAYHEAD_INK = 0xe9ebef, WARNING_INK = 0xf3c460, TIMELINE_Y = 460 };

/* Where the playhead is drawn, right of the clock. */
static const Region ruler = {104, 444, SCREEN_WIDTH - 104, 1};

static Process *start_paused(const char *folder, const char *keys) {
    scratch_write(folder, "a.ini", marker_text(keys));
    Process *player = start_player(folder, "a.ini", "--paused", "--time", "2");
    await_screen(marker_shows_time(RED, 2));
    return player;
}

static double marker_x(void) {
    return screen_find(picture_area, RED, 2).x;
}

/* Keys are handled in order, so once this one shows, all before it have. */
static void await_earlier_keys(void) {
    desktop_do("key", "b");
    await_screen(screen_pixel(0, 200) != 0);
    desktop_do("key", "b", "b", "b");
    await_screen(screen_pixel(0, 200) == 0);
}

static void space_plays_and_pauses(void **state) {
    const char *folder = scratch_folder();
    Process *player = start_paused(folder, "");
    desktop_do("key", "o", "space"); /* the loop keeps the square in view, however slow the test */
    await_screen(marker_x() > 0 && marker_x() < MARKER_X + 200);
    desktop_do("key", "space");
    await_earlier_keys();
    const double paused_at = marker_x();
    await_earlier_keys();
    assert_true(paused_at >= MARKER_X && marker_x() == paused_at);
    quit_player(player);
}

static void steps_go_by_ticks_and_r_restarts(void **state) {
    Process *player = start_paused(scratch_folder(), "");
    desktop_do("key", "period", "period", "period");
    await_screen(marker_shows_time(RED, 2 + 3.0 / 60));
    desktop_do("key", "comma");
    await_screen(marker_shows_time(RED, 2 + 2.0 / 60));
    desktop_do("key", "ctrl+comma");
    await_screen(marker_shows_time(RED, 1 + 2.0 / 60));
    desktop_do("key", "r", "comma", "period");
    await_screen(marker_shows_time(RED, 1.0 / 60));
    quit_player(player);
}

static void dragging_the_timeline_scrubs(void **state) {
    Process *player = start_paused(scratch_folder(), "");
    desktop_drag(1, 300, TIMELINE_Y, 0, TIMELINE_Y);
    await_screen(marker_shows_time(RED, 0) && screen_find(ruler, PLAYHEAD_INK, 2).x < 200);
    const double left = screen_find(ruler, PLAYHEAD_INK, 2).x;
    desktop_drag(1, 300, TIMELINE_Y, SCREEN_WIDTH - 1, 100);
    await_screen(marker_shows_time(RED, MARKER_SECONDS) &&
                 screen_find(ruler, PLAYHEAD_INK, 2).x > 500);
    const double right = screen_find(ruler, PLAYHEAD_INK, 2).x;
    desktop_drag(1, 500, TIMELINE_Y, (int)(left + (right - left) / 4), TIMELINE_Y);
    await_screen(fabs(marker_x() - (MARKER_X + MARKER_SPEED * MARKER_SECONDS / 4.0)) <= 2);
    quit_player(player);
}

static void the_camera_zooms_pans_orbits_and_is_copied(void **state) {
    const char *folder = scratch_folder();
    Process *player = start_paused(folder, "");
    desktop_do("key", "Prior", "Prior", "Prior", "click", "4", "click", "4", "click", "4");
    await_screen(abs(screen_find(picture_area, RED, 2).bounds.width - 39) <= 1); /* 20 * 1.12^6 */
    desktop_do("key", "Next", "Next", "Next", "click", "5", "click", "5", "click", "5");
    await_screen(marker_shows_time(RED, 2));

    /* 236 pixels is a quarter turn: the square, 40 left of the target, comes to the middle. */
    desktop_drag(1, 100, 100, 336, 100);
    await_screen(marker_is_at(RED, SCREEN_WIDTH / 2.0, MARKER_Y));
    desktop_drag(3, 100, 100, 150, 70);
    await_screen(marker_is_at(RED, SCREEN_WIDTH / 2.0 + 50, MARKER_Y - 30));
    desktop_do("key", "c", "Home");
    await_screen(marker_shows_time(RED, 2));

    const char *copied = run_program("xclip", "-o", "-selection", "clipboard").out;
    const char *emitter = strstr(marker_text(""), "[template");
    scratch_write(folder, "a.ini", scratch_text("%s%s", copied, emitter));
    await_screen(marker_is_at(RED, SCREEN_WIDTH / 2.0 + 50, MARKER_Y - 30));
    assert_string_equal(quit_player(player).out, copied);
}

static void f_frames_an_effect_that_is_out_of_view(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "a.ini", marker_text("position = 5000, 0\nvelocity = 0, 0"));
    Process *player = start_player(folder, "a.ini", "--paused", "--time", "2");
    await_screen(screen_find(ruler, PLAYHEAD_INK, 2).count > 0);
    assert_int_equal(screen_find(picture_area, RED, 2).count, 0);
    desktop_do("key", "f");
    await_screen(screen_find(picture_area, RED, 2).count > 10000);
    quit_player(player);
}

/* Under this camera a notch is 10 units a second, or 20 a second squared. */
static void steering_and_moving_change_the_paused_frame(void **state) {
    Process *player = start_paused(scratch_folder(), "");
    const int x = MARKER_X + 2 * MARKER_SPEED;
    desktop_do("key", "Up", "Up", "Left");
    await_screen(marker_is_at(RED, x - 20, MARKER_Y - 40));
    desktop_do("key", "BackSpace", "shift+Down", "KP_6");
    await_screen(marker_is_at(RED, x + 40, MARKER_Y + 40));
    desktop_do("key", "BackSpace", "keydown", "ctrl");
    desktop_drag(1, 100, 100, 130, 50);
    desktop_do("keyup", "ctrl");
    await_screen(marker_is_at(RED, x + 30, MARKER_Y - 50));
    desktop_do("key", "BackSpace");
    await_screen(marker_shows_time(RED, 2));
    quit_player(player);
}

static bool shows(bool red, bool blue) {
    return (screen_find(picture_area, RED, 2).count > 0) == red &&
           (screen_find(picture_area, BLUE, 2).count > 0) == blue;
}

static void emitters_are_soloed_and_muted(void **state) {
    Process *player = start_paused(
        scratch_folder(), "[emitter other]\nextends = square\ncolor = blue\nposition = 0, -60");
    assert_true(shows(true, true));
    desktop_do("key", "2");
    await_screen(shows(false, true));
    desktop_do("key", "2", "shift+2");
    await_screen(shows(true, false));
    desktop_do("key", "0", "e");
    await_screen(shows(true, true) && screen_pixel(100, 12) != 0);
    desktop_do("mousemove", "120", "43", "click", "1"); /* the first emitter's row */
    await_screen(shows(false, true));
    quit_player(player);
}

static void each_view_comes_and_goes_with_its_key(void **state) {
    Process *player = start_paused(scratch_folder(), "shape = disc\nradius = 1e-3\nspeed = 1e-3");
    const uint64_t plain = screen_hash(picture_area);
    for (const char *const *key = WORDS("a", "g", "s", "d", "e", "h"); *key; key++) {
        desktop_do("key", *key);
        await_screen(screen_hash(picture_area) != plain);
        desktop_do("key", *key);
        await_screen(screen_hash(picture_area) == plain);
    }
    desktop_do("key", "b", "b");
    await_screen(screen_find(picture_area, 0xe0e0e0, 16).count > 200000);
    desktop_do("key", "F1", "F11", "b", "b");
    await_screen(screen_hash(picture_area) == plain);
    quit_player(player);
}

static void n_picks_a_seed_that_gives_the_same_picture_again(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "a.ini", marker_text("burst = 9\nposition = -200..0, -100..100"));
    Process *player = start_player(folder, "a.ini", "--paused", "--time", "1");
    await_screen(screen_find(ruler, PLAYHEAD_INK, 2).count > 0);
    const uint64_t first = screen_hash(picture_area);
    desktop_do("key", "n");
    await_earlier_keys();
    const uint64_t second = screen_hash(picture_area);
    assert_int_not_equal(first, second);
    const char *said = strstr(quit_player(player).err, "seed ");
    assert_non_null(said);

    const char *seed = scratch_text("%ld", strtol(said + 5, NULL, 10));
    player = start_player(folder, "a.ini", "--paused", "--time", "1", "--seed", seed);
    await_screen(screen_hash(picture_area) == second);
    quit_player(player);
}

static void a_folder_is_browsed_by_name_and_screenshots_get_new_names(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "my effects/a.ini", marker_text(""));
    scratch_write(folder, "my effects/B.INI", marker_text("color = blue"));
    scratch_write(folder, "my effects/c.ini", marker_text("color = lime"));
    scratch_write(folder, "my effects/notes.txt", "no effect");
    const char *taken = scratch_write(folder, "c-001.png", "precious");
    Process *player = start_player(folder, "my effects", "--paused", "--time", "2");
    await_screen(marker_shows_time(RED, 2));
    desktop_do("key", "bracketright");
    await_screen(marker_shows_time(BLUE, 0));
    desktop_do("key", "bracketleft", "ctrl+Left", "F12");
    await_screen(marker_shows_time(GREEN, 0));
    quit_player(player);

    assert_string_equal(scratch_read(taken, NULL), "precious");
    size_t size = 0;
    const char *bytes = scratch_read(scratch_text("%s/c-002.png", folder), &size);
    Image shot;
    char cause[CAUSE_BYTES];
    assert_int_equal(image_decode(&shot, bytes, size, cause), MOTE_OK);
    assert_memory_equal(image_pixel(&shot, MARKER_X, MARKER_Y), "\0\xff\0\xff", 4);
    assert_memory_equal(image_pixel(&shot, 300, TIMELINE_Y), "\0\0\0\xff", 4);
    image_free(&shot);
}

/* The green crowd is 1e11 pixels a frame. The red square is drawn last, so it shows once the crowd
 * is thinned. */
static void a_typo_gets_a_draft_and_leaves_the_window_live(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "a.ini",
                  marker_text("velocity = 0, 0\nburst = 400000\nsize = 2000\ncolor = lime\n"
                              "[emitter top]\nextends = square\nvelocity = 0, 0\nsize = 80"));
    Process *player = desktop_start(
        (Launch){.words = WORDS(mote_path(), "a.ini", "--size", "640x480"), .folder = folder});
    const Region chips = {0, 400, SCREEN_WIDTH, 34};
    await_screen(screen_find(chips, WARNING_INK, 24).count > 10 &&
                 screen_find(picture_area, RED, 2).count > 0);
    const Patch top = screen_find(picture_area, RED, 2);
    assert_true(fabs(top.x - MARKER_X) <= 3 && fabs(top.y - MARKER_Y) <= 3);
    assert_int_equal(screen_pixel(SCREEN_WIDTH - 1, 0), GREEN);

    desktop_do("key", "space");
    scratch_write(folder, "a.ini", marker_text("velocity = 0, 0\ncolor = blue"));
    await_screen(marker_shows_time(BLUE, 0) && screen_find(chips, WARNING_INK, 24).count == 0);
    quit_player(player);
}

static void any_resize_is_survived(void **state) {
    Process *player = start_paused(scratch_folder(), "size = $n\nradius = 2\n[params]\nn = 20");
    const char *window =
        scratch_text("%ld", strtol(desktop_do("search", "--name", "a.ini - mote"), NULL, 10));
    desktop_do("key", "e", "a", "plus");
    const char *const sizes[][2] = {{"1", "1"}, {"3", "400"}, {"500", "2"}, {"200", "150"}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        desktop_do("windowsize", window, sizes[i][0], sizes[i][1], "mousemove", "0", "0");
        desktop_do("key", "h", "h", "n");
        process_await(player, "seed", i + 1);
    }
    desktop_do("windowunmap", "--sync", window, "windowsize", window, "640", "480");
    desktop_do("windowmap", "--sync", window, "windowmove", window, "0", "0");
    await_screen(marker_shows_time(RED, 2));
    assert_status(process_finish(player, SIGTERM), 0);
}

static void text_is_drawn_without_any_system_font(void **state) {
    const char *path = scratch_write(scratch_folder(), "a.ini", marker_text(""));
    const char *folder = scratch_folder();
    const char *config = scratch_write(folder, "fonts.conf", "<fontconfig></fontconfig>");
    Process *player =
        desktop_start((Launch){.words = WORDS(mote_path(), path, "--size", "640x480", "--paused"),
                               .environment = WORDS(scratch_text("FONTCONFIG_FILE=%s", config))});
    await_screen(screen_find((Region){32, 440, 56, 20}, PLAYHEAD_INK, 2).count >
                 40); /* the clock */
    quit_player(player);
}

static void without_a_display_it_points_to_render(void **state) {
    const Outcome result =
        run_launch((Launch){.words = WORDS(mote_path(), "play", "fire", "--quit-after", "0"),
                            .environment = WORDS("DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")});
    assert_status(result, 3);
    assert_contains(result.err, "mote render");
    assert_lacks(result.err, "XDG");
}

static void the_exit_status_says_whether_anything_played(void **state) {
    const char *folder = scratch_folder();
    assert_status(run_mote("play", folder), 1);
    assert_status(run_mote("play", "--quit-after", "0", scratch_write(folder, "a.ini", "[")), 1);
    assert_status(run_mote("play", "--quit-after", "0.05", "--size", "64x48", "--fullscreen"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desktop_test(space_plays_and_pauses),
        desktop_test(steps_go_by_ticks_and_r_restarts),
        desktop_test(dragging_the_timeline_scrubs),
        desktop_test(the_camera_zooms_pans_orbits_and_is_copied),
        desktop_test(f_frames_an_effect_that_is_out_of_view),
        desktop_test(steering_and_moving_change_the_paused_frame),
        desktop_test(emitters_are_soloed_and_muted),
        desktop_test(each_view_comes_and_goes_with_its_key),
        desktop_test(n_picks_a_seed_that_gives_the_same_picture_again),
        desktop_test(a_folder_is_browsed_by_name_and_screenshots_get_new_names),
        desktop_test(a_typo_gets_a_draft_and_leaves_the_window_live),
        desktop_test(any_resize_is_survived),
        desktop_test(text_is_drawn_without_any_system_font),
        desktop_test(without_a_display_it_points_to_render),
        desktop_test(the_exit_status_says_whether_anything_played),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
