/* Sprite sheets, and the JSON beside them. */
#include "app/pixels.h"

#include <string.h>

static const char burst_text[] =
    "[emitter sparks]\nburst = 20\nlife = 1.2\nspeed = 1 .. 3\nspread = 180\n"
    "size = 1.5\ncolor = #ff8000\nalpha_over_life = 1, 0.3\n";

static Image cell_of(Image sheet, int columns, int index, int width, int height, int padding) {
    Image cell = {width, height, scratch_memory((size_t)width * height * IMAGE_CHANNELS)};
    int left = index % columns * (width + 2 * padding) + padding;
    int top = index / columns * (height + 2 * padding) + padding;
    for (int y = 0; y < height; y++)
        memcpy(image_pixel(&cell, 0, y), image_pixel(&sheet, left, top + y),
               (size_t)width * IMAGE_CHANNELS);
    return cell;
}

/* Renders folder/effect.ini to folder/sheet.png, which must succeed in silence. */
#define make_sheet(folder, ...)                                                                    \
    read_sheet(folder, run_mote_in(folder, "render", "effect.ini", "-o", "sheet.png", __VA_ARGS__))

static Image read_sheet(const char *folder, Outcome result) {
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    return film_frame(pixels_decode(scratch_text("%s/sheet.png", folder)), 0);
}

static const char *folder_with(const char *text) {
    const char *folder = scratch_folder();
    scratch_write(folder, "effect.ini", text);
    return folder;
}

/* The value of a Python expression over the JSON file `d` and its list of frames `f`. */
static const char *query(const char *folder, const char *name, const char *expression) {
    const char *script =
        scratch_text("import json, sys; d = json.load(open(sys.argv[1], encoding='utf-8'))\n"
                     "f = list(d['frames'].values()); print(%s, end='')",
                     expression);
    Outcome result = run_program(SYSTEM_PYTHON, "-c", script, scratch_text("%s/%s", folder, name));
    assert_status(result, 0);
    return result.out;
}

static void cells_are_the_frames_row_by_row(void **state) {
    const char *folder = folder_with(burst_text);
    Image sheet = make_sheet(folder, "--sheet", "3x2", "--size", "31x23", "--padding", "2",
                             "--background", "#102030");
    assert_int_equal(sheet.width, 3 * 35);
    assert_int_equal(sheet.height, 2 * 27);
    assert_pixel(sheet, 35, 27, 0x102030ff, 0);
    Film frames = pixels_render(31, 23, scratch_text("%s/effect.ini", folder), "--fps", "5",
                                "--fit", "all", "--background", "#102030");
    assert_int_equal(frames.count, 6);
    for (int i = 0; i < 6; i++)
        assert_same_picture(cell_of(sheet, 3, i, 31, 23, 2), film_frame(frames, i), 0);
    assert_string_equal(scratch_list(folder), "effect.ini sheet.json sheet.png");
    assert_string_equal(
        query(folder, "sheet.json",
              "f[4]['frame'], f[4]['sourceSize'], f[4]['rotated'], d['meta']['size']"),
        "{'x': 37, 'y': 29, 'w': 31, 'h': 23} {'w': 31, 'h': 23} False {'w': 105, 'h': 54}");
    assert_string_equal(query(folder, "sheet.json",
                              "d['animations']['sheet'] == list(d['frames']), len(f), "
                              "round(d['meta']['frameRate'], 5)"),
                        "True 6 5");
}

static void the_json_has_the_pivot_the_blend_and_any_name(void **state) {
    const char *folder =
        folder_with("[camera]\nheight = 8\ntarget = 1, 2, 0\n[emitter a]\nburst = 1\nsize = 1\n");
    const char name[] = "a \"b\" \\ é";
    const char *changes[] = {"a.blend=additive", "a.blend=alpha"};
    for (int i = 0; i < 2; i++) {
        assert_status(run_mote_in(folder, "render", "effect.ini", "--sheet", "2x2", "--size",
                                  "16x16", "--fps", "8", "--to", "0.375", "--set", changes[i],
                                  "--background", "transparent", "-o",
                                  scratch_text("%s.png", name)),
                      0);
        assert_string_equal(
            query(folder, scratch_text("%s.json", name),
                  "len(f), f[0]['pivot'], d['meta']['blend'], ascii(d['meta']['image'])"),
            scratch_text("3 {'x': 0.375, 'y': 0.75} %s 'a \"b\" \\\\ \\xe9.png'", changes[i] + 8));
    }
}

static void colour_bleeds_under_transparent_pixels(void **state) {
    const char *folder =
        folder_with("[camera]\nheight = 4\n[emitter]\nburst = 1\nsize = 1\nblend = alpha\n"
                    "color_over_life = step #ff8000, #0080ff\n");
    Image sheet = make_sheet(folder, "--sheet", "2x1", "--size", "32x32", "--padding", "1",
                             "--background", "transparent");
    for (int x = 0; x < 68; x++) {
        for (int y = 0; y < 34; y++) {
            if (image_pixel(&sheet, x, y)[3] == 0)
                assert_pixel(sheet, x, y, x < 34 ? 0xff800000 : 0x0080ff00, 3);
        }
    }
    assert_pixel(sheet, 0, 0, 0xff800000, 3);
    sheet = make_sheet(folder, "--sheet", "2x1", "--size", "32x32", "--background", "transparent",
                       "--alpha", "premultiplied");
    assert_pixel(sheet, 10, 16, 0, 0);
}

static void nothing_reaches_an_edge_unless_a_camera_cuts_it(void **state) {
    const char *folder =
        folder_with(scratch_text("[effect]\nhdr = yes\nbloom = 2\n%s", burst_text));
    Image sheet = make_sheet(folder, "--sheet", "4x4", "--size", "32x32", "--supersample", "2",
                             "--background", "transparent");
    assert_true(pixels_sum(sheet, 3) > 10000);
    for (int along = 0; along < 128; along++) {
        for (int edge = 0; edge < 8; edge++) {
            int across = edge / 2 * 32 + edge % 2 * 31;
            assert_in_range(image_pixel(&sheet, along, across)[3], 0, 1);
            assert_in_range(image_pixel(&sheet, across, along)[3], 0, 1);
        }
    }
    folder = folder_with(scratch_text("[camera]\nheight = 4\n%s", burst_text));
    Outcome result = run_mote_in(folder, "render", "effect.ini", "--sheet", "4x1", "--size",
                                 "32x32", "-o", "sheet.png");
    assert_status(result, 0);
    assert_contains(result.err, "warning: particles touch the edge");
    sheet = make_sheet(folder, "--sheet", "4x1", "--size", "32x32", "--fit", "all");
    for (int y = 0; y < 32; y++) assert_pixel(sheet, 127, y, 0x000000ff, 0);
}

static void a_sheet_plays_as_a_texture(void **state) {
    const char *folder = folder_with(burst_text);
    Image sheet =
        make_sheet(folder, "--sheet", "3x2", "--size", "32x32", "--background", "transparent");
    const char *player =
        scratch_write(folder, "player.ini",
                      "[camera]\nheight = 1\n[emitter]\nburst = 1\nsize = 1\nlife = 6\n"
                      "texture = sheet.png\nsheet = 3x2\nblend = alpha\n");
    Film played = pixels_render(32, 32, player, "--fps", "1");
    for (int i = 0; i < 6; i++)
        assert_same_picture(film_frame(played, i), pixels_over(cell_of(sheet, 3, i, 32, 32, 0), 0),
                            1);

    Outcome result = run_mote_in(folder, "render", "player.ini", "-o", "sheet.png");
    assert_status(result, 2);
    assert_contains(result.err, "the effect uses it");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_the_frames_row_by_row),
        cmocka_unit_test(the_json_has_the_pivot_the_blend_and_any_name),
        cmocka_unit_test(colour_bleeds_under_transparent_pixels),
        cmocka_unit_test(nothing_reaches_an_edge_unless_a_camera_cuts_it),
        cmocka_unit_test(a_sheet_plays_as_a_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
