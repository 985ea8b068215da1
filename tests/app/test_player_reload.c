/* The real window, while its files are saved. */
#include "app/marker.h"

#include <string.h>
#include <unistd.h>

#include "app/system/files/png.h"

enum { ERROR_INK = 0xff7a76, WARNING_INK = 0xf3c460, GOOD_INK = 0x72d694, KNOB = 0xe9ebef };

static const Region top_panel = {0, 0, SCREEN_WIDTH, 150};
static const Region notice_area = {0, 380, SCREEN_WIDTH, 54};
static const Region slider_area = {440, 48, 200, 14};

static bool has_ink(Region area, uint32_t color) {
    return screen_find(area, color, 24).count > 10;
}

static Process *start_paused(const char *folder, const char *keys) {
    scratch_write(folder, "a.ini", marker_text(keys));
    return start_player(folder, "a.ini", "--paused", "--time", "2");
}

static void a_save_changes_the_pixels_of_a_playing_effect(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "a.ini", marker_text("velocity = 0, 0"));
    Process *player = start_player(folder, "a.ini");
    await_screen(marker_shows_time(RED, 0));
    scratch_write(folder, "a.ini", marker_text("velocity = 0, 0\ncolor = blue"));
    await_screen(marker_shows_time(BLUE, 0));
    assert_int_equal(count_occurrences(quit_player(player).err, "reloaded a.ini\n"), 1);
}

static void an_edit_while_paused_changes_that_very_frame_under_the_same_camera(void **state) {
    const char *folder = scratch_folder();
    Process *player = start_paused(folder, "");
    await_screen(marker_shows_time(RED, 2));
    desktop_drag(3, 300, 300, 330, 340);
    await_screen(marker_is_at(RED, MARKER_X + 240 + 30, MARKER_Y + 40));
    scratch_write(folder, "a.ini", marker_text("velocity = 50, 20"));
    await_screen(marker_is_at(RED, MARKER_X + 100 + 30, MARKER_Y - 40 + 40));
    quit_player(player);
}

static void a_broken_save_shows_the_panel_over_the_last_good_effect(void **state) {
    const char *folder = scratch_folder();
    Process *player = start_paused(folder, "");
    await_screen(marker_shows_time(RED, 2));
    assert_int_equal(screen_find(top_panel, 0, 0).count, top_panel.width * top_panel.height);

    scratch_write(folder, "a.ini", marker_text("color = blue\nsped = 3"));
    await_screen(has_ink(top_panel, ERROR_INK) && has_ink(top_panel, GOOD_INK)); /* the hint */
    desktop_do("key", "period");
    await_screen(marker_shows_time(RED, 2 + 1.0 / 60) && has_ink(top_panel, ERROR_INK));

    scratch_write(folder, "a.ini", marker_text("color = blue\nradius = 3"));
    await_screen(marker_shows_time(BLUE, 2 + 1.0 / 60) && has_ink(top_panel, WARNING_INK));
    assert_false(has_ink(top_panel, ERROR_INK));

    scratch_write(folder, "a.ini", marker_text("color = lime"));
    await_screen(marker_shows_time(GREEN, 2 + 1.0 / 60) && !has_ink(top_panel, WARNING_INK));
    assert_contains(quit_player(player).err, "a.ini:18:1: error:");
}

static void a_broken_save_is_shown_even_with_the_overlay_hidden(void **state) {
    const char *folder = scratch_folder();
    Process *player = start_paused(folder, "");
    await_screen(marker_shows_time(RED, 2));
    desktop_do("key", "Tab");
    await_screen(screen_find(whole_screen, 0, 0).count ==
                 SCREEN_WIDTH * SCREEN_HEIGHT - MARKER_SIDE * MARKER_SIDE);
    scratch_write(folder, "a.ini", marker_text("size = big"));
    await_screen(has_ink(top_panel, ERROR_INK));
    quit_player(player);
}

static void a_broken_start_waits_for_the_fix_and_keeps_its_time(void **state) {
    const char *folder = scratch_folder();
    Process *player = start_paused(folder, "life = -");
    await_screen(has_ink(top_panel, ERROR_INK));
    desktop_do("key", "period", "f", "n", "1", "e", "ctrl+s", "Up", "F12", "click", "1");
    desktop_do("key", "Tab");
    await_screen(!has_ink(top_panel, ERROR_INK));
    scratch_write(folder, "a.ini", marker_text(""));
    await_screen(marker_shows_time(RED, 2));
    quit_player(player);
}

static void a_file_that_vanishes_for_a_while_is_picked_up_again(void **state) {
    const char *folder = scratch_folder();
    Process *player = start_paused(folder, "");
    await_screen(marker_shows_time(RED, 2));
    assert_int_equal(unlink(scratch_text("%s/a.ini", folder)), 0);
    await_screen(has_ink(top_panel, ERROR_INK) && marker_shows_time(RED, 2));
    scratch_write(folder, "a.ini", marker_text(""));
    await_screen(!has_ink(top_panel, ERROR_INK) && marker_shows_time(RED, 2));
    quit_player(player);
}

static const char *save_plain_image(const char *folder, const char *name, uint32_t color) {
    Image picture;
    assert_true(image_create(&picture, 8, 8));
    const uint8_t pixel[] = {color >> 16, color >> 8 & 0xff, color & 0xff, 0xff};
    for (int i = 0; i < 64; i++) memcpy(image_pixel(&picture, i % 8, i / 8), pixel, sizeof pixel);
    const char *path = scratch_text("%s/%s", folder, name);
    assert_int_equal(png_save(path, &picture), 0);
    image_free(&picture);
    return path;
}

static void an_include_and_a_half_written_texture_are_followed(void **state) {
    const char *folder = scratch_folder();
    save_plain_image(folder, "parts/skin.png", RED);
    scratch_write(folder, "parts/inner.ini", marker_text("color = white\ntexture = skin.png"));
    scratch_write(folder, "outer.ini",
                  "[camera]\nposition = 0, 0, 100\nheight = 480\n"
                  "[include inner]\nfile = parts/inner.ini\n");
    Process *player = start_player(folder, "outer.ini", "--paused", "--time", "2");
    await_screen(marker_shows_time(RED, 2));

    size_t size = 0;
    const char *whole = scratch_read(save_plain_image(folder, "next.png", BLUE), &size);
    scratch_write_bytes(folder, "parts/skin.png", whole, size / 2);
    await_screen(has_ink(top_panel, ERROR_INK) && marker_shows_time(RED, 2));
    scratch_write_bytes(folder, "parts/skin.png", whole, size);
    await_screen(!has_ink(top_panel, ERROR_INK) && marker_shows_time(BLUE, 2));

    scratch_write(folder, "parts/inner.ini", marker_text("color = lime"));
    await_screen(marker_shows_time(GREEN, 2));
    quit_player(player);
}

static void save_shader(const char *folder, const char *color) {
    scratch_write(folder, "a.glsl",
                  scratch_text("vec4 shade(Surface s) {\n    return %s;\n}\n", color));
}

static void a_shader_is_followed_through_its_mistakes(void **state) {
    const char *folder = scratch_folder();
    save_shader(folder, "s.color");
    Process *player = start_paused(folder, "shader = a.glsl");
    await_screen(marker_shows_time(RED, 2));
    save_shader(folder, "s.colour.bgra");
    await_screen(has_ink(top_panel, ERROR_INK) && marker_shows_time(RED, 2));
    save_shader(folder, "s.color.bgra");
    await_screen(!has_ink(top_panel, ERROR_INK) && marker_shows_time(BLUE, 2));
    assert_contains(quit_player(player).err, "a.glsl:2:");
}

/* Four sides, from 45 degrees, make the marker's square where the radius is the root of a half. */
static const char *square_mesh(const char *radius, int level) {
    return marker_text(
        scratch_text("mesh = plate\nfacing = camera\ntexture = paint\n"
                     "[mesh plate]\nprofile = (0, 0), (%s, 0)\nsides = 4\narc_start = 45\n"
                     "[texture paint]\ntype = ramp\nlevels = %d, %d\n",
                     radius, level, level));
}

static void an_edit_to_a_profile_or_a_texture_section_shows(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "a.ini", square_mesh("0.70711", 1));
    Process *player = start_player(folder, "a.ini", "--paused", "--time", "2");
    await_screen(marker_shows_time(RED, 2));
    scratch_write(folder, "a.ini", square_mesh("1.41421", 1));
    await_screen(screen_find(picture_area, RED, 2).count == 4 * MARKER_SIDE * MARKER_SIDE);
    scratch_write(folder, "a.ini", square_mesh("1.41421", 0));
    await_screen(screen_find(picture_area, RED, 2).count == 0);
    quit_player(player);
}

static void unchanged_images_follow_their_names_across_a_reload(void **state) {
    const char *folder = scratch_folder();
    save_plain_image(folder, "red.png", RED);
    save_plain_image(folder, "blue.png", BLUE);
    const char *const names[] = {"red.png", "blue.png"};
    Process *player = NULL;
    for (int i = 0; i < 2; i++) {
        const char *keys =
            scratch_text("color = white\ntexture = %s\n[emitter still]\nextends = marker\n"
                         "velocity = 0, 0\ntexture = %s",
                         names[i], names[1 - i]);
        if (player) scratch_write(folder, "a.ini", marker_text(keys));
        if (!player) player = start_paused(folder, keys);
        await_screen(marker_shows_time(RED, i ? 0 : 2) && marker_shows_time(BLUE, i ? 2 : 0));
    }
    quit_player(player);
}

static const char *tunable(const char *pace) {
    return marker_text(scratch_text("velocity = $pace, 0\r\n[params]\r\n  pace =\t%s  ; é", pace));
}

/* The slider runs from 0 to 200 here, so its left end gives 0 and its right end 200. */
static void a_slider_changes_the_frame_and_ctrl_s_writes_it_back(void **state) {
    const char *folder = scratch_folder();
    const char *path = scratch_write(folder, "a.ini", tunable("100.0"));
    Process *player = start_player(folder, "a.ini", "--paused", "--time", "2");
    await_screen(marker_is_at(RED, MARKER_X + 200, MARKER_Y) && has_ink(slider_area, KNOB));
    const Patch knob = screen_find(slider_area, KNOB, 2);

    desktop_drag(1, (int)knob.x, (int)knob.y, SCREEN_WIDTH - 1, (int)knob.y);
    await_screen(marker_is_at(RED, MARKER_X + 400, MARKER_Y));
    assert_string_equal(scratch_read(path, NULL), tunable("100.0"));
    desktop_do("key", "ctrl+s");
    process_await(player, "reloaded a.ini", 1);
    assert_string_equal(scratch_read(path, NULL), tunable("200"));
    await_screen(marker_is_at(RED, MARKER_X + 400, MARKER_Y) && !has_ink(top_panel, WARNING_INK));

    desktop_drag(1, (int)knob.x, (int)knob.y, 0, (int)knob.y);
    await_screen(marker_shows_time(RED, 0));
    scratch_write(folder, "a.ini", tunable("200 +"));
    desktop_do("key", "ctrl+s");
    process_await(player, "the file has changed", 1);
    assert_string_equal(scratch_read(path, NULL), tunable("200 +"));

    scratch_write(folder, "a.ini", tunable("60")); /* the file wins over the slider */
    await_screen(marker_shows_time(RED, 1));
    quit_player(player);
}

static void a_built_in_says_that_it_cannot_be_saved(void **state) {
    Process *player = start_player(scratch_folder(), "classic/fountain", "--paused");
    await_screen(has_ink((Region){0, 440, SCREEN_WIDTH, 40}, KNOB));
    desktop_do("key", "ctrl+s");
    await_screen(has_ink(notice_area, ERROR_INK));
    assert_contains(quit_player(player).err, "mote new");
}

/* A square of the marker's size, so many of its widths above the origin. */
static const char *square_model(int height) {
    return scratch_text("v -0.5 0 %g\nv 0.5 0 %g\nv 0.5 0 %g\nv -0.5 0 %g\nf 1 2 3 4\n",
                        0.5 - height, 0.5 - height, -0.5 - height, -0.5 - height);
}

static void a_model_is_followed_through_a_half_written_save(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "a.obj", square_model(0));
    const char *keys = "velocity = 0, 0\nmesh = a.obj\nfacing = 0, 0, 1";
    const Outcome checked = run_mote("check", scratch_write(folder, "a.ini", marker_text(keys)));
    if (strstr(checked.err, "built without Assimp")) skip();
    Process *player = start_paused(folder, keys);
    await_screen(marker_is_at(RED, MARKER_X, MARKER_Y));
    const char *moved = square_model(2);
    scratch_write_bytes(folder, "a.obj", moved, strlen(moved) - 4);
    await_screen(has_ink(top_panel, ERROR_INK) && marker_is_at(RED, MARKER_X, MARKER_Y));
    scratch_write(folder, "a.obj", moved);
    await_screen(!has_ink(top_panel, ERROR_INK) &&
                 marker_is_at(RED, MARKER_X, MARKER_Y - 2 * MARKER_SIDE));
    quit_player(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desktop_test(a_save_changes_the_pixels_of_a_playing_effect),
        desktop_test(an_edit_while_paused_changes_that_very_frame_under_the_same_camera),
        desktop_test(a_broken_save_shows_the_panel_over_the_last_good_effect),
        desktop_test(a_broken_save_is_shown_even_with_the_overlay_hidden),
        desktop_test(a_broken_start_waits_for_the_fix_and_keeps_its_time),
        desktop_test(a_file_that_vanishes_for_a_while_is_picked_up_again),
        desktop_test(an_include_and_a_half_written_texture_are_followed),
        desktop_test(a_shader_is_followed_through_its_mistakes),
        desktop_test(an_edit_to_a_profile_or_a_texture_section_shows),
        desktop_test(unchanged_images_follow_their_names_across_a_reload),
        desktop_test(a_slider_changes_the_frame_and_ctrl_s_writes_it_back),
        desktop_test(a_built_in_says_that_it_cannot_be_saved),
        desktop_test(a_model_is_followed_through_a_half_written_save),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
