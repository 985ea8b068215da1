/* The inspector in the real window, under the mouse. A world unit is a pixel here. */
#include "app/marker.h"

#include <math.h>

enum { WARNING_INK = 0xf3c460, FIELD_INK = 0x282a2f, WHITE = 0xffffff };

/* The square stands right of the panel, whose rows and plots lie at these pixels. */
enum { SQUARE_X = 380, SQUARE_Y = 240, NAME_X = 30, FIELD_X = 140, ROW_Y = 66, ROW_STEP = 21 };
enum { RAIL_X = 26, RAIL_WIDTH = 236, PLOT_TOP = 85, PLOT_HEIGHT = 46, BAR_Y = 86, STOP_Y = 106 };

static const Region stage = {284, 200, SCREEN_WIDTH - 284, 130};
static const Region title_dot = {19, 20, 6, 6}, header = {140, 8, 140, 44};

/* The colours of the first emitters, which the panel's title shows. */
static const uint32_t emitter_inks[] = {0xffb061, 0x6cc5ff, 0x8fdc8a, 0xf78fb8};

static const char *folder;
static Process *player;

#define CAMERA "[camera]\nposition = 0, 0, 100\nheight = 480\n"
#define SQUARE                                                                                     \
    "[template square]\nsize = 20\nburst = 1\nlife = 2\ntexture = none\nblend = alpha\n"           \
    "position = 60, 0\n"

static const char *effect_with(const char *keys) {
    return scratch_text(CAMERA SQUARE "[emitter a]\n%s\nextends = square\n", keys);
}

/* The selected emitter's outline may lie across it. */
static bool shows_square(uint32_t color, int side) {
    const Region found = screen_find(stage, color, 3).bounds;
    return found.width == side && found.height == side && found.x == SQUARE_X - side / 2;
}

static bool shows_selected(size_t emitter) {
    return screen_find(title_dot, emitter_inks[emitter], 2).count > 0;
}

static bool shows_no_panel(void) {
    return screen_pixel(12, 30) == screen_pixel(2, 30);
}

static bool shows_unsaved(void) {
    return screen_find(header, WARNING_INK, 40).count > 0;
}

static void click(int button, int x, int y) {
    desktop_drag(button, x, y, x, y);
}

/* The particles are half way through their lives. */
static void open_effect(const char *text) {
    folder = scratch_folder();
    scratch_write(folder, "a.ini", text);
    player = start_player(folder, "a.ini", "--paused", "--time", "1");
    await_screen(screen_pixel(SQUARE_X, SQUARE_Y) != 0);
}

static void select_square(void) {
    click(1, SQUARE_X, SQUARE_Y);
    await_screen(shows_selected(0));
}

static void inspect(const char *keys) {
    open_effect(effect_with(keys));
    select_square();
}

static const char *file_text(const char *name) {
    return scratch_read(scratch_text("%s/%s", folder, name), NULL);
}

static void expect_save(const char *keys) {
    const size_t saves = count_occurrences(scratch_read(player->err_path, NULL), "saved a.ini");
    desktop_do("key", "ctrl+s");
    process_await(player, "saved a.ini", saves + 1);
    assert_string_equal(file_text("a.ini"), effect_with(keys));
    await_screen(!shows_unsaved());
}

static Outcome deselect_and_quit(void) {
    desktop_do("key", "Escape");
    return quit_player(player);
}

static void a_click_selects_a_sprite_a_mesh_or_a_ribbon_and_a_drag_orbits(void **state) {
    open_effect(scratch_text(
        "%s[emitter mesh]\nextends = square\nmesh = cube\nposition = 160, 0\n"
        "[emitter ribbon]\nextends = square\nsize = 1\nposition = 60, 100\nvelocity = 200, 0\n"
        "trail = 1\ntrail_width = 6\ntrail_texture = none\n"
        "[emitter ring]\nextends = square\ntexture = ring\nsize = 160\nposition = 60, 0, 5\n",
        effect_with("color = red")));
    select_square(); /* through the hole of the ring */
    click(1, 480, 240);
    await_screen(shows_selected(1));
    click(1, 540, 140);
    await_screen(shows_selected(2));
    click(1, 600, 40);
    await_screen(shows_no_panel());

    select_square();
    desktop_drag(1, 600, 40, 540, 40);
    await_screen(fabs(screen_find(stage, RED, 3).x - SQUARE_X) > 2 && shows_selected(0));
    click(1, 264, 23);
    await_screen(shows_no_panel());
    quit_player(player);
}

static void a_click_on_a_lane_or_its_name_selects_it_and_keeps_the_time(void **state) {
    enum { FIRST_LANE_Y = 455, SECOND_LANE_Y = 469, RULER_Y = 432 };
    open_effect(scratch_text("%s[emitter unseen]\nextends = square\nposition = 0, 900\n",
                             effect_with("color_over_life = step 0: red, 0.4: lime, 0.6: blue")));
    click(1, 520, SECOND_LANE_Y);
    await_screen(shows_selected(1) && shows_square(GREEN, 20));
    click(1, 40, FIRST_LANE_Y);
    await_screen(shows_selected(0) && shows_square(GREEN, 20));
    desktop_drag(1, 400, SECOND_LANE_Y, 240, SECOND_LANE_Y);
    await_screen(shows_selected(0) && shows_square(RED, 20));
    click(1, 500, RULER_Y);
    await_screen(shows_selected(0) && shows_square(BLUE, 20));
    deselect_and_quit();
}

static void what_is_hidden_is_not_selected(void **state) {
    open_effect(scratch_text("%s[emitter cover]\nextends = square\ncolor = #303030\nsize = 40\n",
                             effect_with("color = white")));
    click(1, SQUARE_X, SQUARE_Y);
    await_screen(shows_selected(1));
    deselect_and_quit();
}

static void a_number_is_dragged_undone_redone_and_saved(void **state) {
    inspect("size\t=  20.0   ; wide");
    desktop_drag(1, FIELD_X, ROW_Y, FIELD_X + 100, ROW_Y);
    await_screen(shows_square(WHITE, 40) && shows_unsaved());
    assert_string_equal(file_text("a.ini"), effect_with("size\t=  20.0   ; wide"));
    desktop_do("key", "ctrl+z");
    await_screen(shows_square(WHITE, 20) && !shows_unsaved());
    desktop_do("key", "ctrl+shift+z");
    await_screen(shows_square(WHITE, 40));
    expect_save("size\t=  40   ; wide");
    desktop_do("key", "ctrl+z");
    await_screen(shows_square(WHITE, 20) && shows_unsaved());
    expect_save("size\t=  20.0   ; wide");

    desktop_do("keydown", "shift");
    desktop_drag(1, FIELD_X, ROW_Y, FIELD_X + 100, ROW_Y);
    desktop_do("keyup", "shift");
    await_screen(shows_square(WHITE, 22));
    click(3, NAME_X, ROW_Y);
    await_screen(shows_square(WHITE, 20) && !shows_unsaved());
    assert_int_equal(count_occurrences(deselect_and_quit().err, "not saved"), 0);
}

static void a_drag_stops_at_the_last_value_that_loads(void **state) {
    const char *keys = "inner_radius = %s\nradius = 1\nshape = disc";
    inspect(scratch_text(keys, "0.5"));
    desktop_drag(1, FIELD_X, ROW_Y, 600, ROW_Y);
    expect_save(scratch_text(keys, "1"));
    deselect_and_quit();
}

static void a_warning_that_a_drag_causes_does_not_move_the_panel(void **state) {
    inspect("speed = 0.001\nspread = 10");
    desktop_drag(1, FIELD_X, ROW_Y, FIELD_X - 100, ROW_Y);
    await_screen(screen_find((Region){290, 8, 340, 40}, WARNING_INK, 10).count > 0);
    desktop_drag(1, FIELD_X, ROW_Y + ROW_STEP, FIELD_X + 20, ROW_Y + ROW_STEP);
    expect_save("speed = 0\nspread = 30");
    deselect_and_quit();
}

static void commas_get_spaces_only_if_they_would_read_as_decimal_points(void **state) {
    inspect("size_over_life = 2,2,2");
    const int middle = RAIL_X + RAIL_WIDTH / 2;
    desktop_drag(1, middle, PLOT_TOP, middle, PLOT_TOP + PLOT_HEIGHT / 2);
    expect_save("size_over_life = 2,1,2");
    click(1, RAIL_X + RAIL_WIDTH / 4, PLOT_TOP + PLOT_HEIGHT);
    expect_save("size_over_life = 0: 2, 0.25: 1.5, 0.5: 1, 1: 2");
    deselect_and_quit();
}

static void an_expression_is_left_alone(void **state) {
    inspect("size = 2 * 10\nalpha = 0.5");
    desktop_drag(1, FIELD_X - 6, ROW_Y, FIELD_X + 100, ROW_Y);
    desktop_drag(1, FIELD_X, ROW_Y + ROW_STEP, FIELD_X + 100, ROW_Y + ROW_STEP);
    expect_save("size = 2 * 10\nalpha = 1");
    deselect_and_quit();
}

static void a_curve_s_keys_are_dragged_added_and_removed(void **state) {
    inspect("size_over_life = 2, 2, 2");
    const int middle = RAIL_X + RAIL_WIDTH / 2, quarter = RAIL_X + RAIL_WIDTH / 4;
    desktop_drag(1, middle, PLOT_TOP, middle + 2, PLOT_TOP + PLOT_HEIGHT / 2);
    await_screen(shows_square(WHITE, 20));
    expect_save("size_over_life = 2, 1, 2");
    click(1, quarter, PLOT_TOP + PLOT_HEIGHT);
    expect_save("size_over_life = 0: 2, 0.25: 1.5, 0.5: 1, 1: 2");
    desktop_drag(1, middle, PLOT_TOP + PLOT_HEIGHT / 2, 0, PLOT_TOP + PLOT_HEIGHT / 2);
    expect_save("size_over_life = 0: 2, 0.25: 1.5, 0.25: 1, 1: 2");
    click(3, RAIL_X + RAIL_WIDTH, PLOT_TOP);
    expect_save("size_over_life = 0: 2, 0.25: 1.5, 0.25: 1");
    deselect_and_quit();
}

/* Drags the open picker's hue a share of the way along. Only that strip has pure cyan. */
static void pick_hue(Region area, int width, double share) {
    await_screen(screen_find(area, 0x00ffff, 12).count > 0);
    const Patch cyan = screen_find(area, 0x00ffff, 12);
    click(1, (int)lround(cyan.x + (share - 0.5) * width), (int)cyan.y);
}

static const Region panel = {8, 8, 272, 300};

static void a_gradient_s_keys_are_coloured_moved_and_added(void **state) {
    inspect("color_over_life = step 0: red, 0.75: lime");
    desktop_drag(1, RAIL_X + RAIL_WIDTH * 3 / 4, STOP_Y, RAIL_X + RAIL_WIDTH / 4, STOP_Y);
    await_screen(shows_square(GREEN, 20) && shows_unsaved());
    click(1, RAIL_X + RAIL_WIDTH / 4, STOP_Y);
    pick_hue(panel, RAIL_WIDTH, 0.5);
    await_screen(shows_square(0x00ffff, 20));
    click(1, RAIL_X + RAIL_WIDTH, BAR_Y);
    expect_save("color_over_life = step 0: red, 0.25: #00ffff, 1: #00ffff");
    deselect_and_quit();
}

static void undoing_a_new_key_closes_its_picker(void **state) {
    inspect("color_over_life = step 0: red, 0.75: red");
    click(1, RAIL_X + RAIL_WIDTH / 4, BAR_Y);
    await_screen(screen_find(panel, 0x00ffff, 12).count > 0);
    desktop_do("key", "ctrl+z");
    await_screen(screen_find(panel, 0x00ffff, 12).count == 0 && !shows_unsaved());
    deselect_and_quit();
}

static void a_key_that_meets_another_at_an_end_can_be_dragged_back(void **state) {
    inspect("color_over_life = 0: red, 0: red, 1: lime, 1: blue");
    desktop_drag(1, RAIL_X + RAIL_WIDTH, STOP_Y, RAIL_X + RAIL_WIDTH * 3 / 4, STOP_Y);
    await_screen(shows_unsaved());
    desktop_drag(1, RAIL_X, STOP_Y, RAIL_X + RAIL_WIDTH / 4, STOP_Y);
    expect_save("color_over_life = 0: red, 0.25: red, 0.75: lime, 1: blue");
    deselect_and_quit();
}

static void a_gradient_s_parameter_is_moved_and_picked_but_never_replaced(void **state) {
    const char *keys = "color_over_life = step 0: blue, %s: $tint\nextends = square\n"
                       "[params]\ntint = %s\n[emitter far]\nposition = 0, 900";
    const int quarter = RAIL_X + RAIL_WIDTH / 4;
    inspect(scratch_text(keys, "0.75", "red"));
    desktop_drag(1, RAIL_X + RAIL_WIDTH * 3 / 4, STOP_Y, quarter, STOP_Y);
    await_screen(shows_square(RED, 20));
    click(3, quarter, STOP_Y);
    click(1, quarter, STOP_Y);
    pick_hue(panel, RAIL_WIDTH, 0.5);
    await_screen(shows_square(0x00ffff, 20));
    expect_save(scratch_text(keys, "0.25", "#00ffff"));
    deselect_and_quit();
}

static void the_scroll_bar_reaches_the_last_key(void **state) {
    const char *text = "%s[emitter a]\nburst = 1\nlife = 2\nposition = 60, 0\ntexture = none\n"
                       "size_over_life = 1, 1\nalpha_over_life = 1, 1\naspect_over_life = 1, 1\n"
                       "intensity_over_life = 1, 1\nsize = %d\n";
    open_effect(scratch_text(text, CAMERA, 20));
    select_square();
    desktop_drag(1, 275, 70, 275, SCREEN_HEIGHT);
    const Region foot = {FIELD_X - 15, 340, 1, 60};
    await_screen(screen_find(foot, FIELD_INK, 2).count > 10);
    const int y = (int)screen_find(foot, FIELD_INK, 2).y;
    desktop_drag(1, FIELD_X, y, FIELD_X + 100, y);
    await_screen(shows_square(WHITE, 40));
    desktop_do("key", "ctrl+z");
    deselect_and_quit();
}

static void a_colour_parameter_has_a_picker_and_a_slider_is_undone(void **state) {
    const char *keys = "color = $tint\nsize = $side\nextends = square\n"
                       "[params]\nside = %s\ntint = %s\n[emitter far]\nposition = 0, 900";
    open_effect(effect_with(scratch_text(keys, "20.01", "red")));
    await_screen(screen_find((Region){456, 8, 176, 100}, RED, 2).count > 0);
    click(1, 610, 75);
    pick_hue((Region){456, 8, 176, 200}, 140, 0.5);
    await_screen(shows_square(0x00ffff, 20));
    desktop_drag(1, 540, 56, 639, 56);
    await_screen(shows_square(0x00ffff, 50));
    expect_save(scratch_text(keys, "50", "#00ffff"));
    desktop_do("key", "ctrl+z", "ctrl+z");
    await_screen(shows_square(RED, 20));
    expect_save(scratch_text(keys, "20.01", "red"));
    desktop_do("key", "ctrl+y", "ctrl+y");
    await_screen(shows_square(0x00ffff, 50));
    desktop_do("key", "Escape");
    const char *said = quit_player(player).err;
    assert_contains(said, "a.ini:16: not saved: side = 50\n");
    assert_contains(said, "a.ini:17: not saved: tint = #00ffff\n");
}

static void a_colour_that_the_command_line_sets_is_shown_as_it_plays(void **state) {
    folder = scratch_folder();
    scratch_write(folder, "a.ini",
                  scratch_text("[params]\ntint = red\n%s", effect_with("color = $tint")));
    player = start_player(folder, "a.ini", "--paused", "--time", "1", "--set", "tint=blue");
    await_screen(shows_square(BLUE, 20));
    select_square();
    assert_true(screen_find((Region){456, 8, 176, 60}, BLUE, 2).count > 0);
    assert_int_equal(screen_find(whole_screen, RED, 2).count, 0);
    deselect_and_quit();
}

static void an_inherited_key_is_changed_in_its_template_in_an_included_file(void **state) {
    const char *inner = "[template big]\nsize = %s\n[emitter a]\nextends = big\nburst = 1\n"
                        "life = 2\ntexture = none\nposition = 60, 0\n";
    const char *outer = CAMERA "[include in]\nfile = b.ini\n";
    open_effect(effect_with("color = red"));
    scratch_write(folder, "b.ini", scratch_text(inner, "20"));
    scratch_write(folder, "a.ini", outer);
    await_screen(shows_square(WHITE, 20));
    select_square();
    const int y = ROW_Y + 5 * ROW_STEP + 28;
    desktop_drag(1, FIELD_X, y, FIELD_X + 50, y);
    await_screen(shows_square(WHITE, 30));
    desktop_do("key", "ctrl+s");
    process_await(player, "saved", 1);
    assert_string_equal(file_text("b.ini"), scratch_text(inner, "30"));
    assert_string_equal(file_text("a.ini"), outer);
    deselect_and_quit();
}

static void unsaved_edits_are_not_lost_silently(void **state) {
    inspect("size = 20");
    desktop_drag(1, FIELD_X, ROW_Y, FIELD_X + 100, ROW_Y);
    await_screen(shows_square(WHITE, 40));
    scratch_write(folder, "a.ini", effect_with("size = 20\ncolor = red"));
    await_screen(shows_square(RED, 40) && shows_unsaved());
    scratch_write(folder, "a.ini", effect_with("size = 10"));
    process_await(player, "a.ini:12: not saved: size = 40\n", 1);
    process_await(player, "1 unsaved edit gave way", 1);
    await_screen(shows_square(WHITE, 10) && !shows_unsaved());

    desktop_drag(1, FIELD_X, ROW_Y, FIELD_X + 200, ROW_Y);
    desktop_do("key", "BackSpace");
    desktop_do("key", "ctrl+z", "Escape", "Escape");
    process_await(player, "1 value is not saved", 1);
    await_screen(shows_square(WHITE, 30));
    assert_contains(quit_player(player).err, "a.ini:12: not saved: size = 30\n");
}

static void a_built_in_can_be_tried_but_not_saved(void **state) {
    player = start_player(scratch_folder(), "fire", "--paused", "--time", "2");
    await_screen(screen_pixel(320, 280) >> 16 > 100);
    click(1, 320, 280);
    const Region fields = {FIELD_X - 15, ROW_Y - 10, 1, 200};
    await_screen(screen_find(fields, FIELD_INK, 2).count > 0);
    const uint64_t before = screen_hash(stage);
    const int y = screen_find(fields, FIELD_INK, 2).bounds.y + 6;
    desktop_drag(1, FIELD_X, y, FIELD_X - 50, y);
    await_screen(shows_unsaved() && screen_hash(stage) != before);
    desktop_do("key", "ctrl+s");
    process_await(player, "mote new", 1);
    desktop_do("key", "ctrl+z");
    await_screen(!shows_unsaved() && screen_hash(stage) == before);
    deselect_and_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desktop_test(a_click_selects_a_sprite_a_mesh_or_a_ribbon_and_a_drag_orbits),
        desktop_test(a_click_on_a_lane_or_its_name_selects_it_and_keeps_the_time),
        desktop_test(what_is_hidden_is_not_selected),
        desktop_test(a_number_is_dragged_undone_redone_and_saved),
        desktop_test(a_drag_stops_at_the_last_value_that_loads),
        desktop_test(a_warning_that_a_drag_causes_does_not_move_the_panel),
        desktop_test(commas_get_spaces_only_if_they_would_read_as_decimal_points),
        desktop_test(an_expression_is_left_alone),
        desktop_test(a_curve_s_keys_are_dragged_added_and_removed),
        desktop_test(a_gradient_s_keys_are_coloured_moved_and_added),
        desktop_test(undoing_a_new_key_closes_its_picker),
        desktop_test(a_key_that_meets_another_at_an_end_can_be_dragged_back),
        desktop_test(a_gradient_s_parameter_is_moved_and_picked_but_never_replaced),
        desktop_test(the_scroll_bar_reaches_the_last_key),
        desktop_test(a_colour_parameter_has_a_picker_and_a_slider_is_undone),
        desktop_test(a_colour_that_the_command_line_sets_is_shown_as_it_plays),
        desktop_test(an_inherited_key_is_changed_in_its_template_in_an_included_file),
        desktop_test(unsaved_edits_are_not_lost_silently),
        desktop_test(a_built_in_can_be_tried_but_not_saved),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
