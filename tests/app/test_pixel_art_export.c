/* Pixel art in the files of `mote render`, as Pillow reads them. */
#include "app/pixels.h"
#include "app/system/files/png.h"

#include <string.h>

#define PUFF                                                                                       \
    "bloom = 0.8\ndimensions = 2\n"                                                                \
    "[emitter smoke]\nburst = 20\nspeed = 1 .. 3\nspread = 180\ndrag = 3\nsize = 0.9\n"            \
    "blend = alpha\ncolor_over_life = white, orange, brown, dimgray\n"                             \
    "[emitter ash]\nburst = 1\nposition = 1, 1\nsize = 1\nblend = alpha\ncolor = dimgray\n"        \
    "[emitter flash]\nburst = 1\nlife = 0.4\nsize = 2\ncolor = orange\nalpha_over_life = 1, 0\n"
#define FOUR_COLORS "palette = #fff1e8, #ffa300, #ab5236, #5f574f\n"

static const char *effect_file(const char *keys) {
    return scratch_write(scratch_folder(), "a.ini", scratch_text("[effect]\n%s", keys));
}

static Film export_in_silence(const char *effect, const char *name, const char *flag,
                              const char *value) {
    const char *path = scratch_text("%s/%s", scratch_folder(), name);
    const Outcome result =
        run_mote("render", effect, "--background", "transparent", flag, value, "-o", path);
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    return pixels_decode(path);
}

static void assert_only_the_four_and_transparent(Film film) {
    static const uint8_t allowed[4][IMAGE_CHANNELS] = {{0xff, 0xf1, 0xe8, 0xff},
                                                       {0xff, 0xa3, 0x00, 0xff},
                                                       {0xab, 0x52, 0x36, 0xff},
                                                       {0x5f, 0x57, 0x4f, 0xff}};
    unsigned seen = 0;
    for (size_t i = 0; i < (size_t)film.count * film.width * film.height; i++) {
        const uint8_t *pixel = film.pixels + i * IMAGE_CHANNELS;
        int entry = 0;
        while (entry < 4 && memcmp(pixel, allowed[entry], IMAGE_CHANNELS) != 0) entry++;
        if (entry == 4) assert_int_equal(pixel[3], 0);
        seen |= 1U << entry;
    }
    assert_int_equal(seen, 31);
}

static void four_colours_with_bloom_give_those_four_and_transparent(void **state) {
    const char *variants[] = {"pixels = 32x32\n", "pixels = 32x32\nhdr = yes\ndither = yes\n", ""};
    const char *names[] = {"a.gif", "a.webp", "a.apng"};
    for (int i = 0; i < 3; i++) {
        const char *effect = effect_file(scratch_text("%s" FOUR_COLORS PUFF, variants[i]));
        assert_only_the_four_and_transparent(export_in_silence(effect, "a.png", "--time", "0.2"));
        assert_only_the_four_and_transparent(export_in_silence(effect, "a.png", "--sheet", "4x2"));
        for (int k = 0; k < 3; k++)
            assert_only_the_four_and_transparent(
                export_in_silence(effect, names[k], "--size", "64x64"));
    }
}

static void empty_pixels_are_all_alike(void **state) {
    const Film film = export_in_silence(effect_file("pixels = 32x32\n" FOUR_COLORS PUFF), "a.png",
                                        "--sheet", "2x2");
    for (int i = 0; i < 64 * 64; i++) {
        const uint8_t *pixel = film.pixels + (size_t)i * IMAGE_CHANNELS;
        if (pixel[3] == 0) assert_int_equal(pixel[0] | pixel[1] | pixel[2], 0);
    }
}

static void the_default_size_is_a_multiple_and_a_cell_is_the_grid(void **state) {
    const char *effect = effect_file("pixels = 48x32\n" PUFF);
    const Film still = export_in_silence(effect, "a.png", "--time", "0.2");
    assert_int_equal(still.width, 22 * 48);
    assert_int_equal(still.height, 22 * 32);
    const Film sheet = export_in_silence(effect, "a.png", "--sheet", "200x2");
    assert_int_equal(sheet.width, 200 * 48);
    assert_int_equal(sheet.height, 2 * 32);
}

/* The framing is the grid's, so the size changes no pixel of it. */
static void assert_enlarged(Image large, Image small, int left, int factor) {
    for (int y = 0; y < small.height * factor; y++) {
        for (int x = 0; x < small.width * factor; x++) {
            assert_memory_equal(image_pixel(&large, left + x, y),
                                image_pixel(&small, x / factor, y / factor), IMAGE_CHANNELS);
        }
    }
}

static void any_size_shows_the_same_grid(void **state) {
    const char *effect = effect_file("pixels = 16x32\n" PUFF);
    const Image small = film_frame(pixels_render(16, 32, effect, "--time", "0.2"), 0);
    assert_enlarged(film_frame(pixels_render(200, 96, effect, "--time", "0.2"), 0), small, 76, 3);
}

static void a_gif_of_many_colours_keeps_its_squares_flat(void **state) {
    const char *path = scratch_text("%s/a.gif", scratch_folder());
    assert_status(
        run_mote("render", effect_file("pixels = 32x32\n" PUFF), "--size", "64x64", "-o", path), 0);
    const Image frame = film_frame(pixels_decode(path), 5);
    assert_true(pixels_sum(frame, 0) > 10000);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            assert_memory_equal(image_pixel(&frame, x, y), image_pixel(&frame, x & ~1, y & ~1), 3);
}

/* The origin is a quarter of the way across the grid, which is 16 pixels wide in a cell of 32. */
static void a_sheet_describes_and_guards_its_grid(void **state) {
    const char *folder = scratch_folder();
    const char *effect = effect_file("pixels = 8x8\npalette = white\n[camera]\nheight = 4\n"
                                     "position = 1, 0, 5\ntarget = 1, 0, 0\n"
                                     "[emitter]\nburst = 1\ntexture = none\nsize = 2\n");
    const Outcome result = run_mote_in(folder, "render", effect, "--sheet", "1x1", "--size",
                                       "32x16", "--background", "transparent", "-o", "a.png");
    assert_contains(result.err, "touch the edge of 1 of the 1 cells");
    const char *json = scratch_read(scratch_text("%s/a.json", folder), NULL);
    assert_contains(json, "\"pivot\": {\"x\": 0.375, \"y\": 0.5}");
    assert_contains(json, "\"pixels\": {\"w\": 8, \"h\": 8, \"factor\": 2}");
    assert_contains(json, "\"blend\": \"alpha\"");
}

static void flags_that_would_spoil_it_are_explained(void **state) {
    const struct {
        const char *flag, *value, *said;
        int status;
    } cases[] = {{"--size", "64x31", "too small for the effect's pixels = 32x32", 2},
                 {"--size", "100x100", "--size 96x96 or 128x128 has none", 0},
                 {"--supersample", "2", "--set effect.pixels=", 2},
                 {"--quality", "99", "not in the effect's palette", 2}};
    const char *effect = effect_file("pixels = 32x32\n" FOUR_COLORS PUFF);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Outcome result = run_mote_in(scratch_folder(), "render", effect, "--time", "0",
                                           cases[i].flag, cases[i].value, "-o", "a.webp");
        assert_status(result, cases[i].status);
        assert_contains(result.err, cases[i].said);
    }
}

/* Checks an effect whose palette, which it also draws, is an image of so many colours. */
static Outcome check_swatches(int count, uint8_t alpha) {
    const char *folder = scratch_folder();
    uint8_t(*pixels)[IMAGE_CHANNELS] = scratch_memory(2 * (size_t)count * IMAGE_CHANNELS);
    for (int i = 0; i < 2 * count; i++)
        memcpy(pixels[i], (uint8_t[]){i % count % 256, i % count / 256, 0, alpha}, IMAGE_CHANNELS);
    assert_int_equal(png_save(scratch_text("%s/p.png", folder), &(Image){count, 2, *pixels}), 0);
    scratch_write(folder, "a.ini",
                  "[emitter]\nrate = 1\ntexture = p.png\n[effect]\npalette = p.png\n");
    return run_mote_in(folder, "check", "a.ini");
}

static void an_image_needs_from_1_to_256_opaque_colours(void **state) {
    assert_status(check_swatches(1, 255), 0);
    assert_status(check_swatches(256, 255), 0);
    const Outcome many = check_swatches(257, 255), none = check_swatches(4, 254);
    assert_status(many, 1);
    assert_contains(many.err, "a.ini:5:11: error: palette: 'p.png' has more than the limit of 256");
    assert_status(none, 1);
    assert_contains(none.err, "a.ini:5:11: error: palette: 'p.png' has no opaque pixel");
    assert_contains(none.err, "full alpha");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_colours_with_bloom_give_those_four_and_transparent),
        cmocka_unit_test(empty_pixels_are_all_alike),
        cmocka_unit_test(the_default_size_is_a_multiple_and_a_cell_is_the_grid),
        cmocka_unit_test(any_size_shows_the_same_grid),
        cmocka_unit_test(a_gif_of_many_colours_keeps_its_squares_flat),
        cmocka_unit_test(a_sheet_describes_and_guards_its_grid),
        cmocka_unit_test(flags_that_would_spoil_it_are_explained),
        cmocka_unit_test(an_image_needs_from_1_to_256_opaque_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
