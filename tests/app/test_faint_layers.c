/* Many faint layers against the closed form of their blend, in the window and in an export. */
#include "app/pixels.h"
#include "app/stage.h"
#include "render/picture/target_format.h"

#include <string.h>

enum { SIDE = 4, TOLERANCE = 3, SPLITS = 6 };

static const int splits[SPLITS] = {12, 50, 250, 500, 2000, 5000};

/* Gives what the effect draws at 1 s, which lasts until the next call. Null frees it. */
static const mote_batch *batches_of(const char *text) {
    static mote_instance *instance;
    mote_instance_free(instance);
    instance = NULL;
    if (!text) return NULL;
    const mote_load_options options = {.text = text, .text_size = strlen(text)};
    mote_effect *effect = NULL;
    const mote_batch *batches = NULL;
    assert_int_equal(mote_effect_load("faint.ini", &options, &effect, NULL), MOTE_OK);
    assert_int_equal(mote_instance_create(effect, NULL, &instance), MOTE_OK);
    mote_effect_free(effect);
    assert_int_equal(mote_seek(instance, 1), MOTE_OK);
    assert_int_equal(mote_draw(instance, NULL, &batches), MOTE_OK);
    return batches;
}

static const mote_batch *layers(bool hdr, int count, const char *keys) {
    return batches_of(scratch_text(
        "[effect]\nhdr = %s\n[emitter]\nburst = %d\nlife = 9\nsize = 3\ntexture = none\n%s",
        hdr ? "yes" : "no", count, keys));
}

static Image seen(const mote_batch *batches, mote_gl_look look) {
    const Camera camera = {.position = {0, 0, 10}, .up = {0, 1, 0}, .fov = 45, .height = 0.01F};
    return stage_draw_from(&camera, SIDE, SIDE, batches, look);
}

static uint32_t level_of(double value, bool hdr) {
    return (uint32_t)lround(255 * (hdr ? 1.055 * pow(value, 1 / 2.4) - 0.055 : value));
}

static void expect_grey(const mote_batch *batches, bool hdr, uint32_t background, double value) {
    for (int precise = 0; precise < 2; precise++) {
        mote_gl_look look = stage_look(background);
        look.hdr = hdr;
        look.precise = precise;
        assert_pixel(seen(batches, look), 1, 1, level_of(value, hdr) * 0x01010100 + 0xff,
                     TOLERANCE);
    }
}

static void light_adds_up_whatever_makes_it_faint(void **state) {
    const char *formats[] = {"alpha = %.9f",
                             "alpha = %.9f\nrotation = 30",
                             "alpha_over_life = 0: 1, 0.1: %1$.9f, 1: %1$.9f",
                             "alpha_over_life = smooth %1$.9f, %1$.9f, 1, 1, 1, 1, 1, 1, 1",
                             "color = rgb(255, 255, 255, %.9f)",
                             "intensity = %.9f"};
    for (int n = 0; n < 2 * SPLITS; n++) {
        const int count = splits[n / 2];
        const bool hdr = n % 2;
        for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
            expect_grey(layers(hdr, count, scratch_text(formats[i], 0.5 / count)), hdr, 0, 0.5);
    }
}

static void dim_colours_add_up(void **state) {
    const char *formats[] = {"color = rgb(%1$.9f, %1$.9f, %1$.9f)",
                             "color_over_life = step white, rgb(%1$.9f, %1$.9f, %1$.9f), white, "
                             "white, white, white, white, white, white, white, white, white"};
    for (int n = 0; n < 2 * SPLITS; n++) {
        const int count = splits[n / 2];
        const bool hdr = n % 2;
        const double light = 0.5 / count;
        const double value = !hdr              ? light
                             : light < 0.00313 ? 12.92 * light
                                               : 1.055 * pow(light, 1 / 2.4) - 0.055;
        for (size_t i = 0; i < 2; i++)
            expect_grey(layers(hdr, count, scratch_text(formats[i], 255 * value)), hdr, 0, 0.5);
    }
}

static void each_blend_follows_its_closed_form(void **state) {
    for (int n = 0; n < 2 * SPLITS; n++) {
        const int count = splits[n / 2];
        const bool hdr = n % 2;
        const double alpha = 0.7 / count, left = pow(1 - alpha, count);
        const char *keys = scratch_text("alpha = %.9f\n%%s", alpha);
        expect_grey(layers(hdr, count, scratch_text(keys, "blend = alpha")), hdr, 0, 1 - left);
        expect_grey(layers(hdr, count, scratch_text(keys, "blend = screen")), hdr, 0, 1 - left);
        expect_grey(layers(hdr, count, scratch_text(keys, "blend = premultiplied\ncolor = black")),
                    hdr, 0xffffff, left);
        expect_grey(layers(hdr, count, scratch_text(keys, "blend = multiply\ncolor = black")), hdr,
                    0xffffff, left);
    }
}

/* The heads have gone out of view, and leave their trails across it. */
static void trails_add_up(void **state) {
    const char *text = "[effect]\nhdr = %s\n[emitter]\nburst = %d\nlife = 9\nsize = 1\n"
                       "position = -38.1, 0\nvelocity = 40, 0\ntrail = 0.1\ntrail_texture = none\n"
                       "trail_width_over_length = 1, 1\ntrail_alpha_over_length = 1, 1\n"
                       "alpha = %.9f";
    for (int n = 0; n < 2 * SPLITS; n++) {
        const int count = splits[n / 2];
        const bool hdr = n % 2;
        expect_grey(batches_of(scratch_text(text, hdr ? "yes" : "no", count, 0.5 / count)), hdr, 0,
                    0.5);
    }
}

static void a_transparent_picture_gains_their_alpha(void **state) {
    mote_gl_look look = stage_look(0);
    look.backdrop = MOTE_GL_BACKDROP_NONE;
    look.precise = true;
    const uint32_t covered = level_of(1 - pow(1 - 1e-4, 5000), false);
    assert_pixel(seen(layers(false, 5000, "alpha = 0.0001"), look), 1, 1, 0xffffff80, TOLERANCE);
    assert_pixel(seen(layers(false, 5000, "alpha = 0.0001\nblend = alpha\ncolor = red"), look), 1,
                 1, 0xff000000 + covered, TOLERANCE);
}

/* Three times white is white, and half of that is covered before the faint layers add a quarter. */
static void light_still_stops_at_white(void **state) {
    const char *text = "[template layer]\nlife = 9\nsize = 3\ntexture = none\n"
                       "[emitter sun]\nextends = layer\nburst = 3\n"
                       "[emitter veil]\nextends = layer\nburst = 1\nblend = alpha\n"
                       "color = black\nalpha = 0.5\n"
                       "[emitter haze]\nextends = layer\nburst = 2500\nalpha = 0.0001\n";
    expect_grey(batches_of(text), false, 0, 0.75);
}

static void a_host_is_given_the_whole_sum(void **state) {
    const mote_batch *batch = layers(false, 1000, "alpha = 5e-7\ncolor = rgb(0.255, 0, 0)");
    mote_vertex corners[6];
    assert_int_equal(batch->count, 1000);
    assert_int_equal(mote_batch_triangles(batch, 999, 1, corners), 6);
    assert_float_equal(corners[0].color.alpha / 5e-7, 1, 1e-5);
    assert_float_equal(corners[0].color.red / 1e-3, 1, 1e-5);
}

static void an_ordinary_fade_keeps_its_bytes(void **state) {
    const mote_batch *batch = batches_of("[emitter]\nrate = 5000\nalpha_over_life = 1, 0.7, 0\n"
                                         "color_over_life = yellow, orange, #400");
    assert_null(batch->alpha);
    assert_null(batch->rgb[0]);
    const EffectBatches effect = {.first = batch, .exposure = 1};
    assert_int_equal(target_format_choose(&effect, 1, false, false), GL_RGBA8);
    assert_int_equal(target_format_choose(&effect, 1, false, true), GL_RGBA16);
    assert_int_equal(target_format_choose(&effect, 1, true, false), GL_RGBA16F);
}

static int close_all(void **state) {
    batches_of(NULL);
    return stage_close(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_adds_up_whatever_makes_it_faint),
        cmocka_unit_test(dim_colours_add_up),
        cmocka_unit_test(each_blend_follows_its_closed_form),
        cmocka_unit_test(trails_add_up),
        cmocka_unit_test(a_transparent_picture_gains_their_alpha),
        cmocka_unit_test(light_still_stops_at_white),
        cmocka_unit_test(a_host_is_given_the_whole_sum),
        cmocka_unit_test(an_ordinary_fade_keeps_its_bytes),
    };
    return cmocka_run_group_tests(tests, stage_open, close_all);
}
