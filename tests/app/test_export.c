/* What `mote render` writes, read back with outside programs. */
#include "app/pixels.h"

#include <stdlib.h>
#include <string.h>

/* Soft, coloured puffs that never stop, with no camera. */
static const char puffs_text[] =
    "[effect]\nduration = 1\nbackground = #203040\n"
    "[emitter puffs]\nrate = 30\nlife = 0.5 .. 1\nspeed = 1\nspread = 180\nsize = 1\n"
    "color = orange .. skyblue\nblend = alpha\nalpha_over_life = 1, 0\n";

static const char *effect_file(const char *text) {
    return scratch_write(scratch_folder(), "effect.ini", text);
}

static const char *new_path(const char *name) {
    return scratch_text("%s/%s", scratch_folder(), name);
}

static void assert_silent(Outcome result) {
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    assert_int_equal(result.out_size, 0);
}

static void a_picture_needs_no_display_and_makes_its_folders(void **state) {
    const char *effect =
        effect_file("[camera]\nheight = 4\n[emitter]\nburst = 1\nsize = 1\ntexture = none\n"
                    "color = #ff8000\nvelocity = 2, 2\n");
    const char *path = new_path("deep/er/still.PNG");
    assert_silent(
        run_launch((Launch){.words = WORDS(mote_path(), "render", effect, "--time", "0.5", "--size",
                                           "41x40", "--background", "navy", "-o", path),
                            .environment = WORDS("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR",
                                                 "MESA_GL_VERSION_OVERRIDE=3.3")}));
    Image picture = film_frame(pixels_decode(path), 0);
    assert_int_equal(picture.width, 41);
    assert_pixel(picture, 30, 10, 0xff8080ff, 0);
    assert_pixel(picture, 30, 30, 0x000080ff, 0);
}

static void without_a_name_it_replaces_nothing(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "fire.png", "mine");
    Outcome result = run_mote_in(folder, "render", "fire", "--size", "32x32");
    assert_status(result, 0);
    assert_contains(result.err, "fire-2.png");
    assert_string_equal(scratch_read(scratch_text("%s/fire.png", folder), NULL), "mine");
    assert_int_equal(pixels_decode(scratch_text("%s/fire-2.png", folder)).count, 1);
}

static void frames_cover_the_range_without_its_end(void **state) {
    const char *effect = effect_file(puffs_text);
    Film whole = pixels_render(24, 24, effect, "--fps", "10");
    assert_int_equal(whole.count, 10);
    assert_same_picture(film_frame(whole, 7),
                        film_frame(pixels_render(24, 24, effect, "--time", "0.7"), 0), 0);
    assert_int_equal(
        pixels_render(4, 4, effect, "--from", "0.1", "--to", "0.4", "--fps", "10").count, 3);
}

static void a_range_alone_equals_that_part_of_the_whole(void **state) {
    const char *effect = effect_file(puffs_text);
    Film whole = pixels_render(33, 21, effect, "--fps", "6");
    const char *folder = scratch_folder();
    const char *pattern = scratch_text("%s/100%%%%-%%03d.png", folder);
    assert_silent(run_mote("render", effect, "--size", "33x21", "--fps", "6", "--from", "0.6667",
                           "-o", pattern));
    assert_silent(run_mote("render", effect, "--size", "33x21", "--fps", "6", "--from", "0.4",
                           "--to", "0.6667", "-o", pattern));
    assert_string_equal(scratch_list(folder), "100%-003.png 100%-004.png 100%-005.png");
    for (int number = 3; number < 6; number++) {
        Film part = pixels_decode(scratch_text("%s/100%%-%03d.png", folder, number));
        assert_same_picture(film_frame(part, 0), film_frame(whole, number), 0);
    }
}

static Image top_left(Image picture, int width, int height) {
    Image part = {width, height, scratch_memory((size_t)width * height * IMAGE_CHANNELS)};
    for (int y = 0; y < height; y++)
        memcpy(image_pixel(&part, 0, y), image_pixel(&picture, 0, y),
               (size_t)width * IMAGE_CHANNELS);
    return part;
}

typedef struct FormatCase {
    const char *name, *background;
    double mean_error; /* 0: lossless */
} FormatCase;

static void every_format_holds_the_frames_at_an_odd_size(void **state) {
    const FormatCase cases[] = {{"a.apng", "#203040", 0},  {"a.apng", "transparent", 0},
                                {"a.webp", "#203040", 0},  {"a.webp", "transparent", 0},
                                {"a.gif", "#203040", 1.5}, {"a.mp4", "#c03010", 3},
                                {"a.webm", "#203040", 3},  {"a.webm", "transparent", 3}};
    const char *effect = effect_file(puffs_text);
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        const char *path = new_path(cases[n].name);
        assert_silent(run_mote("render", effect, "--size", "63x47", "--fps", "5", "--background",
                               cases[n].background, "-o", path));
        Film decoded = pixels_decode(path);
        Film expected =
            pixels_render(63, 47, effect, "--fps", "5", "--background", cases[n].background);
        assert_int_equal(decoded.count, 5);
        assert_int_equal(decoded.width, strstr(path, ".mp4") ? 64 : 63);
        for (int i = 0; i < 5; i++) {
            double error = pixels_mean_difference(
                pixels_over(top_left(film_frame(decoded, i), 63, 47), 0x00ff00),
                pixels_over(film_frame(expected, i), 0x00ff00));
            if (error > cases[n].mean_error)
                fail_msg("%s, frame %d: mean error %g", path, i, error);
        }
    }
}

static void a_lossy_webp_follows_a_slow_fade(void **state) {
    const char *effect = effect_file("[camera]\nheight = 1\n[emitter]\nburst = 1\nsize = 2\n"
                                     "texture = none\ncolor_over_life = #606060, #707070\n");
    const char *path = new_path("fade.webp");
    assert_silent(
        run_mote("render", effect, "--size", "32x32", "--fps", "8", "--quality", "60", "-o", path));
    Film decoded = pixels_decode(path), expected = pixels_render(32, 32, effect, "--fps", "8");
    assert_int_equal(decoded.count, 8);
    for (int i = 0; i < 8; i++)
        assert_same_picture(film_frame(decoded, i), film_frame(expected, i), 2);
}

/* Stale blocks would hold an earlier grey, and frames laid over each other would thicken alpha. */
static void a_transparent_lossy_webp_follows_a_slow_fade(void **state) {
    const char *effect =
        effect_file("[camera]\nheight = 1\n[emitter]\nburst = 1\nsize = 2\ntexture = none\n"
                    "blend = alpha\nalpha = 0.8\ncolor_over_life = #606060, #707070\n");
    const char *path = new_path("fade.webp");
    for (int count = 1; count <= 8; count += 7) {
        assert_silent(run_mote("render", effect, "--size", "32x32", "--fps",
                               scratch_text("%d", count), "--quality", "60", "--background",
                               "transparent", "-o", path));
        Film decoded = pixels_decode(path);
        assert_int_equal(decoded.count, count);
        for (int i = 0; i < count; i++)
            assert_pixel(film_frame(decoded, i), 16, 16, (0x60U + 2 * i) * 0x01010100 + 204, 2);
    }
}

static void animations_loop_for_ever_at_their_rate(void **state) {
    const char script[] = "import sys; from PIL import Image\n"
                          "film = Image.open(sys.argv[1]); film.load()\n"
                          "print(film.n_frames, film.info['loop'], round(film.info['duration']))";
    const char *effect = effect_file(puffs_text);
    const char *names[] = {"a.gif", "a.apng", "a.webp"};
    const char *expected[] = {"10 0 20\n", "20 0 10\n", "20 0 10\n"};
    for (int i = 0; i < 3; i++) {
        const char *path = new_path(names[i]);
        Outcome result = run_mote("render", effect, "--size", "32x32", "--fps", "100", "--from",
                                  "0.8", "-o", path);
        assert_status(result, 0);
        assert_int_equal(count_occurrences(result.err, "at most 50 frames a second"), i == 0);
        assert_string_equal(run_program(SYSTEM_PYTHON, "-c", script, path).out, expected[i]);
    }
}

static void a_loop_closes_with_long_lives_children_trails_and_turbulence(void **state) {
    const char *effect = effect_file(
        "[effect]\nhdr = yes\nbloom = 0.5\n"
        "[force swirl]\ntype = turbulence\nstrength = 2\nevolve = 1\n"
        "[emitter a]\nrate = 12\nlife = 0.4 .. 1.7\nspeed = 1\nspread = 180\nsize = 0.3\nforces = "
        "swirl\ntrail = 0.3\n"
        "[emitter b]\nparent = a\nburst = 3\nlife = 0.6\nspeed = 1\nspread = 180\nsize = 0.2\n"
        "[emitter c]\nburst = 5\nrespawn = c\nlife = 0.2 .. 0.9\nspeed = 1\nspread = 180\nsize = "
        "0.2\n");
    assert_int_equal(pixels_render(8, 8, effect, "--loop", "0.5", "--fps", "8").count, 4);
    Film twice = pixels_render(64, 64, effect, "--loop", "0.5", "--fps", "8", "--to", "1");
    assert_true(pixels_sum(film_frame(twice, 0), 0) > 2000);
    assert_true(pixels_worst_difference(film_frame(twice, 0), film_frame(twice, 1)) > 50);
    for (int i = 0; i < 4; i++)
        assert_same_picture(film_frame(twice, i), film_frame(twice, i + 4), 0);
}

static void a_loop_that_does_not_fit_names_one_that_does(void **state) {
    const char *effect = effect_file("[emitter pulse]\nburst = 5\nduration = 0.7\nloop = yes\n");
    Outcome result =
        run_mote("render", effect, "--loop", "2", "--fps", "10", "-o", new_path("a.gif"));
    assert_status(result, 2);
    assert_contains(result.err, "emitter pulse");
    assert_contains(result.err, "--loop 2.1\n");
    result = run_mote("render", effect_file(puffs_text), "--loop", "1.02", "--fps", "10", "-o",
                      new_path("a.gif"));
    assert_status(result, 2);
    assert_contains(result.err, "--loop 1\n");
}

static void a_transparent_export_matches_a_direct_one(void **state) {
    const char *effect = effect_file(puffs_text);
    Image clear = film_frame(
        pixels_render(48, 48, effect, "--time", "0.9", "--background", "transparent"), 0);
    Image direct =
        film_frame(pixels_render(48, 48, effect, "--time", "0.9", "--background", "#fe40a0"), 0);
    assert_same_picture(pixels_over(clear, 0xfe40a0), direct, 2);

    effect = effect_file("[emitter]\nburst = 1\nalpha = 0.5\ntexture = none\nblend = alpha\n");
    Film half = pixels_render(9, 9, effect, "--time", "0", "--background", "transparent");
    assert_pixel(film_frame(half, 0), 4, 4, 0xffffff80, 0);
    half = pixels_render(9, 9, effect, "--time", "0", "--background", "transparent", "--alpha",
                         "premultiplied");
    assert_pixel(film_frame(half, 0), 4, 4, 0x80808080, 0);
}

static void only_draws_some_emitters_where_they_were(void **state) {
    const char *effect =
        effect_file("[emitter left]\nburst = 1\nsize = 1\nposition = -2, 0\ncolor = red\n"
                    "[emitter right]\nburst = 1\nsize = 1\nposition = 2, 1\ncolor = blue\n");
    Image both = film_frame(pixels_render(48, 32, effect, "--time", "0"), 0);
    Image left = film_frame(pixels_render(48, 32, effect, "--time", "0", "--only", "left"), 0);
    assert_true(pixels_sum(both, 2) > 0);
    for (size_t i = 2; i < image_bytes(&both); i += IMAGE_CHANNELS) both.pixels[i] = 0;
    assert_same_picture(left, both, 0);
    Outcome result = run_mote("render", effect, "--only", "rihgt", "-o", new_path("a.png"));
    assert_status(result, 2);
    assert_contains(result.err, "'right'");
}

static void a_bitmap_on_black_adds_like_the_dot(void **state) {
    const char *effect = effect_file("[effect]\nbackground = #204060\n[camera]\nheight = "
                                     "1\n[emitter a]\nburst = 1\nsize = 0.9\n");
    Film bitmap = pixels_render(48, 48, effect, "--time", "0", "--set", "a.texture=dot_on_black");
    assert_pixel(film_frame(bitmap, 0), 4, 4, 0x204060ff, 0);
    assert_pixel(film_frame(bitmap, 0), 24, 24, 0xffffffff, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_needs_no_display_and_makes_its_folders),
        cmocka_unit_test(without_a_name_it_replaces_nothing),
        cmocka_unit_test(frames_cover_the_range_without_its_end),
        cmocka_unit_test(a_range_alone_equals_that_part_of_the_whole),
        cmocka_unit_test(every_format_holds_the_frames_at_an_odd_size),
        cmocka_unit_test(a_lossy_webp_follows_a_slow_fade),
        cmocka_unit_test(a_transparent_lossy_webp_follows_a_slow_fade),
        cmocka_unit_test(animations_loop_for_ever_at_their_rate),
        cmocka_unit_test(a_loop_closes_with_long_lives_children_trails_and_turbulence),
        cmocka_unit_test(a_loop_that_does_not_fit_names_one_that_does),
        cmocka_unit_test(a_transparent_export_matches_a_direct_one),
        cmocka_unit_test(only_draws_some_emitters_where_they_were),
        cmocka_unit_test(a_bitmap_on_black_adds_like_the_dot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
