/* What ffmpeg is asked for: a GIF's colours, a video's tags, and the encoders that it must have. */
#include "app/pixels.h"

#include <string.h>
#include <sys/stat.h>

static const char *effect_file(const char *text) {
    return scratch_write(scratch_folder(), "effect.ini", text);
}

/* Every opaque pixel of the raw frames must be kept, and the rest be cut at half. */
static Film assert_exact_gif(const char *text, const char *background, const char *fps, int count) {
    const char *effect = effect_file(text), *path = scratch_text("%s/a.gif", scratch_folder());
    assert_status(run_mote("render", effect, "--size", "32x32", "--fps", fps, "--background",
                           background, "-o", path),
                  0);
    const Film gif = pixels_decode(path);
    const Film raw = pixels_render(32, 32, effect, "--fps", fps, "--background", background);
    assert_int_equal(gif.count, count);
    assert_int_equal(raw.count, count);
    for (size_t i = 0; i < (size_t)count * 32 * 32 * IMAGE_CHANNELS; i += IMAGE_CHANNELS) {
        assert_int_equal(gif.pixels[i + 3], raw.pixels[i + 3] < 128 ? 0 : 255);
        if (raw.pixels[i + 3] == 255) assert_memory_equal(&gif.pixels[i], &raw.pixels[i], 3);
    }
    return gif;
}

#define FLAT                                                                                       \
    "[camera]\nheight = 32\n[template flat]\nburst = 1\ntexture = none\nblend = alpha\nsize = 2\n"

static void a_gif_keeps_a_few_colours(void **state) {
    const char *text = FLAT "[emitter a]\nextends = flat\nburst = 7\nspeed = 12\nspread = 180\n"
                            "size = 8\nsize_over_life = 1, 0\n"
                            "color = #fff1e8 | #c2c3c7 | #83769c | #5f574f\n";
    assert_exact_gif(text, "#102030", "30", 30);
    /* The squares end smaller than a pixel, and so partly transparent. */
    const Film gif = assert_exact_gif(text, "transparent", "30", 30);
    for (size_t i = 0; i < (size_t)30 * 32 * 32 * IMAGE_CHANNELS; i += IMAGE_CHANNELS) {
        const uint8_t *pixel = &gif.pixels[i];
        if (!pixel[3]) continue;
        assert_contains(text, scratch_text("#%02x%02x%02x", pixel[0], pixel[1], pixel[2]));
    }
}

/* A square of each of `count` colours that differ by 1, on a grid of 16 by 16. */
static const char *swatches(int count) {
    const char *text = FLAT;
    for (int i = 0; i < count; i++) {
        text =
            scratch_text("%s[emitter e%d]\nextends = flat\nposition = %d, %d\ncolor = #64c8%02x\n",
                         text, i, i % 16 * 2 - 15, i / 16 * 2 - 15, i);
    }
    return text;
}

static void a_gif_keeps_255_colours_and_comes_close_to_more(void **state) {
    assert_exact_gif(swatches(255), "transparent", "1", 1);
    assert_exact_gif(swatches(254), "#64c8ff", "1", 1);
    /* The dither moves a pixel by up to 2, and the nearest colour may be as far again. */
    const char *effect = effect_file(swatches(256));
    const char *path = scratch_text("%s/a.gif", scratch_folder());
    assert_status(run_mote("render", effect, "--size", "32x32", "--time", "0", "-o", path), 0);
    assert_same_picture(film_frame(pixels_decode(path), 0),
                        film_frame(pixels_render(32, 32, effect, "--time", "0"), 0), 4);
}

/* The flash fills one odd frame of 150, which a palette made from every other frame would miss. */
static void a_gif_keeps_a_flash_and_then_clears_it(void **state) {
    assert_exact_gif(FLAT "[emitter a]\nextends = flat\nlife = 3\nvelocity = 4, 3\ncolor = red\n"
                          "[emitter flash]\nextends = flat\ndelay = 1.01\nlife = 0.02\nsize = 40\n"
                          "color = #123456\n",
                     "transparent", "50", 150);
}

static void video_is_tagged_with_its_colours(void **state) {
    const char *names[] = {"a.mp4", "a.webm"};
    for (int i = 0; i < 2; i++) {
        const char *path = scratch_text("%s/%s", scratch_folder(), names[i]);
        assert_status(run_mote("render", "coin", "--size", "32x32", "--to", "0.1", "-o", path), 0);
        const Outcome tags = run_program("ffprobe", "-v", "error", "-show_streams", path);
        assert_contains(tags.out, "color_range=tv\ncolor_space=bt709\n"
                                  "color_transfer=iec61966-2-1\ncolor_primaries=bt709\n");
    }
}

/* A stand-in that lists these encoders, and leaves a mark if it is asked for anything else. */
static const char *path_with_encoders(const char *names) {
    const char *folder = scratch_folder();
    const char *script = scratch_text(
        "#!/bin/sh\n[ \"$2\" = -encoders ] || { : > started; exit 1; }\n"
        "printf 'Encoders:\\n V..... = Video\\n ------\\n'\n"
        "for name in %s; do echo \" V....D $name   libx264 gif apng and the like\"; done\n",
        names);
    assert_int_equal(chmod(scratch_write(folder, "ffmpeg", script), 0755), 0);
    return scratch_text("PATH=%s", folder);
}

static void a_missing_encoder_is_found_first_and_another_format_named(void **state) {
    const struct {
        const char *name, *background, *encoders, *missing, *offer;
    } cases[] = {{"a.mp4", "black", "libx264rgb apng libvpx-vp9", "libx264", ".webm"},
                 {"a.webm", "black", "libx264 apng libvpx", "libvpx-vp9", ".mp4"},
                 {"a.webm", "transparent", "libx264 apng", "libvpx-vp9", ".apng"},
                 {"a.webp", "black", "libx264 gif png", "libwebp_anim", ".gif"},
                 {"a.gif", "black", "libx264 gif", "png", ".mp4"},
                 {"a.apng", "transparent", "libx264 gif", "apng", "frames/%04d.png"}};
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        const char *folder = scratch_folder();
        /* Drawing so many frames first would hang the test. */
        const Outcome result = run_launch(
            (Launch){.words = WORDS(mote_path(), "render", "coin", "--size", "16x16", "--to", "1e6",
                                    "--background", cases[n].background, "-o", cases[n].name),
                     .folder = folder,
                     .environment = WORDS(path_with_encoders(cases[n].encoders))});
        assert_status(result, 3);
        assert_contains(result.err, scratch_text("without the %s encoder", cases[n].missing));
        assert_contains(result.err, cases[n].offer);
        assert_string_equal(scratch_list(folder), "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gif_keeps_a_few_colours),
        cmocka_unit_test(a_gif_keeps_255_colours_and_comes_close_to_more),
        cmocka_unit_test(a_gif_keeps_a_flash_and_then_clears_it),
        cmocka_unit_test(video_is_tagged_with_its_colours),
        cmocka_unit_test(a_missing_encoder_is_found_first_and_another_format_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
