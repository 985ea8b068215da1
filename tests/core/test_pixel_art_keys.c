/* How `pixels`, `palette`, `dither` and `outline` are read, and reach a host. */
#include "core/surface_loading.h"

#define EMITTER "[emitter]\nrate = 1\ntexture = none\n"

static Loaded load_effect_lines(const char *lines) {
    return load_text(scratch_text("[effect]\n%s\n" EMITTER, lines));
}

static void a_palette_takes_every_spelling_of_a_colour(void **state) {
    const mote_settings *settings = mote_effect_settings(effect_of(
        "[effect]\npalette = #f00, lime,\n  rgb(0, 0, 255), (0.5, 0.25, 0.75)\n" EMITTER));
    const mote_color expected[] = {
        {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {0.5F, 0.25F, 0.75F, 1}};
    assert_int_equal(settings->palette_count, 4);
    assert_memory_equal(settings->palette, expected, sizeof expected);
    assert_int_equal(settings->pixels[0], 0);
    assert_false(settings->dither);
}

static void a_palette_follows_its_parameters(void **state) {
    mote_instance *instance =
        play("[params]\nhot = red\n[effect]\npalette = black, $hot\n" EMITTER);
    assert_ok(mote_set_parameter(instance, "hot", (double[]){0, 0, 1}, 3));
    assert_int_equal(mote_set_parameter(instance, "hot", (double[]){0, 1, 0, 0.5}, 4),
                     MOTE_ERROR_INPUT);
    assert_memory_equal(&mote_instance_settings(instance)->palette[1], (&(mote_color){0, 0, 1, 1}),
                        sizeof(mote_color));
}

static void an_includes_pixel_art_is_ignored(void **state) {
    const char *palettes[] = {"red, blue", "lost.png"};
    EACH(i, palettes) {
        const Loaded loaded = load_surface_files(
            "[include part]\nfile = part.ini\n", "part.ini",
            scratch_text("[effect]\npixels = 8x8\ndither = yes\npalette = %s\n" EMITTER,
                         palettes[i]));
        expect_clean(loaded);
        const mote_settings *settings = &loaded.model->settings;
        assert_int_equal(settings->pixels[0] + settings->palette_count + settings->dither, 0);
        assert_null(settings->palette_image);
        assert_null(mote_report_texture(loaded.report, 0));
    }
}

static void mistakes_name_their_line_and_fix(void **state) {
    expect_error(load_effect_lines("pixels = 32"), ":2:10:~width x height~48x32");
    expect_error(load_effect_lines("pixels = 4097x1"), "1 to 4096");
    expect_error(load_effect_lines("palette = red, #00f8"), ":2:16:~must be opaque~alpha out");
    expect_error(load_effect_lines("palette = red | blue"), "',' between colours~red, orange");
    expect_error(load_effect_lines("palette = red, bleu"), "unknown colour~blue");
    expect_error(load_effect_lines("palette = (0 .. 1, 0, 0)"), "no range");
    expect_clean(load_effect_lines(scratch_text("palette = %sred", numbered("blue, ", 255))));
    expect_error(load_effect_lines(scratch_text("palette = %sred", numbered("blue, ", 256))),
                 "257 colours~limit of 256");
    expect_warning(load_effect_lines("pixels = 8x8\ndither = yes"), ":3:1:~without a palette");
}

static void an_outline_needs_a_grid_or_a_palette(void **state) {
    const mote_settings *inked = &load_effect_lines("pixels = 8x8\noutline = blue").model->settings;
    assert_true(inked->has_outline);
    assert_memory_equal(&inked->outline, (&(mote_color){0, 0, 1, 1}), sizeof(mote_color));
    assert_false(load_effect_lines("pixels = 8x8").model->settings.has_outline);
    const Loaded alone = load_effect_lines("outline = blue");
    expect_warning(alone, ":2:1:~without 'pixels' or a palette");
    assert_false(alone.model->settings.has_outline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_palette_takes_every_spelling_of_a_colour),
        cmocka_unit_test(a_palette_follows_its_parameters),
        cmocka_unit_test(an_includes_pixel_art_is_ignored),
        cmocka_unit_test(mistakes_name_their_line_and_fix),
        cmocka_unit_test(an_outline_needs_a_grid_or_a_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
