/* From blended particles to the finished picture: HDR, bloom, transparency and the other views. */
#include "app/pixels.h"
#include "app/stage.h"

static double to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static mote_gl_look hdr_look(uint32_t background, float bloom) {
    mote_gl_look look = stage_look(background);
    look.hdr = true;
    look.bloom = bloom;
    return look;
}

static mote_gl_look transparent(mote_gl_look look) {
    look.backdrop = MOTE_GL_BACKDROP_NONE;
    look.precise = true;
    return look;
}

static void hdr_blends_linear_light(void **state) {
    const StageSprite greys[] = {{4, 4, 8, 0x808080, 1}, {4, 4, 8, 0x808080, 1}};
    /* Twice 0.2159 is 0.4317, which is 176 in sRGB. */
    assert_pixel(stage_draw(8, 8, stage_batch(MOTE_BLEND_ADDITIVE, greys, 2), hdr_look(0, 0)), 4, 4,
                 0xb0b0b0ff, 1);
    mote_gl_look exposed = hdr_look(0, 0);
    exposed.exposure = 2;
    assert_pixel(stage_draw(8, 8, stage_batch(MOTE_BLEND_ADDITIVE, greys, 1), exposed), 4, 4,
                 0xb0b0b0ff, 1);
    assert_pixel(
        stage_draw(8, 8, STAGE_ONE(MOTE_BLEND_ALPHA, 4, 4, 8, 0, 0.5F), hdr_look(0xffffff, 0)), 4,
        4, 0xbcbcbcff, 1);
}

static void a_background_comes_out_as_written(void **state) {
    const uint32_t colors[] = {0x000000, 0x010203, 0x0a0a18, 0x808080,
                               0x87ceeb, 0xfe8001, 0xffffff};
    for (int n = 0; n < 14; n++) {
        mote_gl_look look = hdr_look(colors[n % 7], 2);
        look.hdr = n < 7;
        look.exposure = 3;
        Image expected = stage_image(48, 48);
        stage_paint(&expected, 0, 0, 48, 48, colors[n % 7] << 8 | 0xff);
        assert_same_picture(stage_draw(48, 48, NULL, look), expected, 0);
    }
}

static void a_hot_core_brightens_but_keeps_its_colour(void **state) {
    int last_sum = 0;
    for (int stops = -1; stops <= 4; stops++) {
        mote_batch *batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, 4, 4, 8, 0xff6010, 1, exp2f(stops));
        Image picture = stage_draw(8, 8, batch, hdr_look(0, 0));
        const uint8_t *core = image_pixel(&picture, 4, 4);
        assert_true(core[0] > core[1] + 20 && core[1] > core[2] + 50);
        assert_true(core[0] + core[1] + core[2] > last_sum);
        last_sum = core[0] + core[1] + core[2];
    }
}

static void light_past_the_range_of_the_target_stays_white(void **state) {
    StageSprite suns[40];
    for (int i = 0; i < 40; i++) suns[i] = (StageSprite){16, 16, 8, 0xffffff, 1, 1e9F};
    mote_batch *batch = stage_batch(MOTE_BLEND_ADDITIVE, suns, 40);
    batch->next = STAGE_ONE(MOTE_BLEND_ALPHA, 14, 14, 2, 0xffffff, 1);
    Image picture = stage_draw(32, 32, batch, hdr_look(0, 1));
    assert_pixel(picture, 14, 14, 0xffffffff, 3);
    assert_pixel(picture, 18, 18, 0xffffffff, 1);
    assert_true(image_pixel(&picture, 23, 16)[0] > 100);
}

static void dither_keeps_a_level_between_two(void **state) {
    float light = (float)to_linear(20.4 / 255);
    Image picture = stage_draw(32, 32, STAGE_ONE(MOTE_BLEND_ADDITIVE, 16, 16, 32, 0xffffff, light),
                               hdr_look(0, 0));
    assert_float_equal(pixels_sum(picture, 0) / (32 * 32), 20.4, 0.1);
}

/* The light of the ring of pixels at this share of the picture from a lamp at its centre. */
static double glow_at(Image picture, double share) {
    double sum = 0;
    for (int i = 0; i < 64; i++) {
        int x = (int)(picture.width * (0.5 + share * cos(i * M_PI / 32)));
        int y = (int)(picture.height * (0.5 + share * sin(i * M_PI / 32)));
        sum += to_linear(image_pixel(&picture, x, y)[0] / 255.0);
    }
    return sum / 64;
}

static Image lamp(int side, float shift, mote_gl_look look) {
    mote_batch *batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, side / 2.0F + shift, side / 2.0F,
                                  side / 16.0F, 0xffffff, 1, 8);
    batch->texture = stage_dot();
    return stage_draw(side, side, batch, look);
}

static void bloom_is_wide_and_falls_off_smoothly(void **state) {
    assert_float_equal(glow_at(lamp(256, 0, hdr_look(0, 0)), 0.05), 0, 0);
    Image picture = lamp(256, 0, hdr_look(0, 1));
    for (int step = 1; step < 6; step++)
        assert_true(glow_at(picture, step * 0.05) > glow_at(picture, (step + 1) * 0.05));
    assert_true(glow_at(picture, 0.25) > to_linear(1 / 255.0));
    mote_gl_look classic = stage_look(0);
    classic.bloom = 1;
    assert_true(glow_at(lamp(256, 0, classic), 0.05) > to_linear(8 / 255.0));
}

static void bloom_looks_the_same_at_any_size_and_position(void **state) {
    Image reference = lamp(256, 0, hdr_look(0, 1));
    const int sides[] = {150, 400, 700};
    for (int i = 0; i < 3; i++) {
        double ratio = glow_at(lamp(sides[i], 0, hdr_look(0, 1)), 0.1) / glow_at(reference, 0.1);
        assert_float_equal(ratio, 1, 0.2);
    }
    for (int step = 1; step < 6; step++) {
        double ratio =
            pixels_sum(lamp(256, step * 1.3F, hdr_look(0, 1)), 0) / pixels_sum(reference, 0);
        assert_float_equal(ratio, 1, 0.03);
    }
}

/* From 720 rows up, bloom starts at a quarter of the size. It must not show where that changes, nor
 * as a dim spark crosses those texels. Its own pixels are left out. */
static void a_sparks_glow_is_steady_in_a_large_picture(void **state) {
    double least = INFINITY, most = 0;
    for (int n = 0; n < 6; n++) {
        const int side = n == 0 ? 716 : 721;
        mote_batch *batch =
            STAGE_ONE(MOTE_BLEND_ADDITIVE, 360 + 0.7F * n, 360 + 0.7F * n, 4, 0xffffff, 1, 20);
        batch->texture = stage_dot();
        const Image picture = stage_draw(side, side, batch, hdr_look(0, 4));
        double light = 0;
        for (int y = 300; y < 420; y++) {
            for (int x = 300; x < 420; x++) {
                if (hypot(x - 359.5 - 0.7 * n, y - 359.5 - 0.7 * n) > 6)
                    light += to_linear(image_pixel(&picture, x, y)[0] / 255.0);
            }
        }
        least = fmin(least, light);
        most = fmax(most, light);
    }
    assert_true(least > 0 && most < 1.15 * least);
}

/* Nothing here glows, as none of it is lighter than the background. So bloom must change nothing,
 * whichever tiles it takes for empty. */
static void no_speck_is_lost_in_an_empty_picture(void **state) {
    const int sizes[][2] = {{75, 45}, {731, 723}};
    for (int n = 0; n < 4; n++) {
        const int width = sizes[n / 2][0], height = sizes[n / 2][1];
        const StageSprite specks[] = {{0.5F, 0.5F, 1, 0x7c8080, 1},
                                      {width - 0.5F, 0.5F, 1, 0x807c80, 1},
                                      {31.5F, height - 32.5F, 1, 0x80807c, 1},
                                      {width - 20.5F, height - 0.5F, 1, 0x000000, 1}};
        mote_batch *batch = stage_batch(MOTE_BLEND_ALPHA, specks, 4);
        mote_gl_look look = hdr_look(0x808080, 0);
        look.hdr = n & 1;
        const Image plain = stage_draw(width, height, batch, look);
        assert_pixel(plain, 0, 0, 0x7c8080ff, 0);
        look.bloom = 1;
        assert_same_picture(stage_draw(width, height, batch, look), plain, 0);
    }
}

/* A transparent picture is never finished by tiles. */
static void a_strong_glow_has_its_tone_mapped_where_nothing_is_drawn(void **state) {
    mote_batch *batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, 48, 52, 24, 0xff8020, 1, 200);
    const mote_gl_look look = hdr_look(0, 4);
    mote_gl_look direct = transparent(look);
    direct.backdrop = look.backdrop;
    const Image picture = stage_draw(200, 100, batch, direct);
    assert_true(image_pixel(&picture, 70, 52)[0] > 230);
    assert_same_picture(picture, pixels_over(stage_draw(200, 100, batch, transparent(look)), 0), 0);
}

static void every_level_below_the_knee_comes_out_as_it_went_in(void **state) {
    enum { LEVELS = 218 };
    StageSprite greys[LEVELS];
    Image expected = stage_image(4 * LEVELS, 4);
    for (int level = 0; level < LEVELS; level++) {
        greys[level] = (StageSprite){4 * level + 2, 2, 4, level * 0x010101U, 1};
        stage_paint(&expected, 4 * level, 0, 4, 4, level * 0x01010100U | 0xff);
    }
    mote_batch *batch = stage_batch(MOTE_BLEND_ALPHA, greys, LEVELS);
    assert_same_picture(stage_draw(4 * LEVELS, 4, batch, hdr_look(0, 0)), expected, 0);
    assert_same_picture(
        stage_draw(4 * LEVELS, 4, batch, (mote_gl_look){.exposure = 1, .bloom = 1e-9F}), expected,
        0);
}

static void contained_bloom_reaches_no_edge(void **state) {
    mote_gl_look look = hdr_look(0, 8);
    Image spilling = lamp(64, 20, look);
    assert_true(image_pixel(&spilling, 63, 32)[0] > 20);
    look.contain_bloom = true;
    assert_pixel(lamp(64, 20, look), 63, 32, 0x000000ff, 1);
}

static void half_transparent_white_stays_white(void **state) {
    const StageSprite layers[] = {{4, 4, 8, 0xffffff, 0.5F}, {8, 4, 8, 0xffffff, 0.5F}};
    mote_batch *batch = stage_batch(MOTE_BLEND_ALPHA, layers, 2);
    mote_gl_look look = transparent(stage_look(0));
    Image picture = stage_draw(16, 8, batch, look);
    assert_pixel(picture, 1, 4, 0xffffff80, 0);
    assert_pixel(picture, 6, 4, 0xffffffbf, 0);
    assert_pixel(picture, 14, 4, 0x00000000, 0);
    look.premultiplied = true;
    assert_pixel(stage_draw(16, 8, batch, look), 1, 4, 0x80808080, 0);
}

static mote_batch *cloud(mote_blend blend, float alpha) {
    enum { COUNT = 300 };
    StageSprite puffs[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        puffs[i] = (StageSprite){12 + i * 7 % 41, 12 + i * 13 % 37, 10 + i % 23,
                                 i * 0x9e3779U & 0xffffff, alpha};
    mote_batch *batch = stage_batch(blend, puffs, COUNT);
    batch->texture = stage_dot();
    return batch;
}

static void a_transparent_picture_matches_a_direct_one_over_any_colour(void **state) {
    const uint32_t colors[] = {0x000000, 0xffffff, 0x3080c0, 0xff00ff};
    for (int n = 0; n < 8; n++) {
        mote_batch *batch = cloud(MOTE_BLEND_ALPHA, n < 4 ? 0.02F : 0.6F);
        mote_gl_look direct = stage_look(colors[n % 4]);
        direct.precise = true;
        Image laid = pixels_over(stage_draw(64, 64, batch, transparent(direct)), colors[n % 4]);
        assert_same_picture(laid, stage_draw(64, 64, batch, direct), 2);
    }
}

static void light_and_bloom_are_exact_over_black(void **state) {
    for (int mode = 0; mode < 4; mode++) {
        mote_batch *batch = cloud(MOTE_BLEND_ALPHA, 0.05F);
        batch->next = cloud(MOTE_BLEND_ADDITIVE, 0.2F);
        mote_gl_look direct = hdr_look(0, mode & 1 ? 1 : 0);
        direct.hdr = mode & 2;
        direct.precise = true;
        Image laid = pixels_over(stage_draw(96, 64, batch, transparent(direct)), 0);
        assert_same_picture(laid, stage_draw(96, 64, batch, direct), 0);
    }
    Image light = stage_draw(8, 8, STAGE_ONE(MOTE_BLEND_ADDITIVE, 4, 4, 8, 0xff8000, 0.4F),
                             transparent(stage_look(0)));
    assert_pixel(light, 4, 4, 0xff800066, 0);
}

static void a_transparent_picture_keeps_a_multiplied_shadow(void **state) {
    mote_batch *batch = STAGE_ONE(MOTE_BLEND_MULTIPLY, 4, 4, 8, 0x404040, 1);
    Image picture = stage_draw(8, 8, batch, transparent(stage_look(0)));
    assert_pixel(pixels_over(picture, 0xff8000), 4, 4, 0x402000ff, 1);
}

static void supersampling_gives_an_edge_its_coverage(void **state) {
    mote_gl_look look = transparent(stage_look(0));
    look.supersample = 4;
    Image picture = stage_draw(8, 8, STAGE_ONE(MOTE_BLEND_ALPHA, 4.25F, 4, 4, 0xff8000, 1), look);
    assert_pixel(picture, 2, 4, 0xff8000bf, 0);
    assert_pixel(picture, 6, 4, 0xff800040, 0);
}

static void the_checker_and_the_overdraw_view_show_what_they_should(void **state) {
    mote_gl_look look = stage_look(0xff0000);
    look.backdrop = MOTE_GL_BACKDROP_CHECKER;
    for (int hdr = 0; hdr < 2; hdr++) {
        look.hdr = hdr;
        Image picture = stage_draw(8, 8, NULL, look);
        assert_pixel(picture, 0, 7, 0x666666ff, 0);
        assert_pixel(picture, 4, 7, 0x999999ff, 0);
    }
    StageSprite layers[257] = {{2, 4, 4, 0, 0.01F}};
    for (int i = 1; i < 257; i++) layers[i] = (StageSprite){6, 4, 4, 0, 0.01F};
    look.overdraw = true;
    Image heat = stage_draw(8, 8, stage_batch(MOTE_BLEND_MULTIPLY, layers, 257), look);
    assert_pixel(heat, 0, 0, 0x000000ff, 0);
    assert_pixel(heat, 2, 4, 0x1a2699ff, 1);
    assert_pixel(heat, 6, 4, 0xffffffff, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hdr_blends_linear_light),
        cmocka_unit_test(a_background_comes_out_as_written),
        cmocka_unit_test(a_hot_core_brightens_but_keeps_its_colour),
        cmocka_unit_test(light_past_the_range_of_the_target_stays_white),
        cmocka_unit_test(dither_keeps_a_level_between_two),
        cmocka_unit_test(bloom_is_wide_and_falls_off_smoothly),
        cmocka_unit_test(bloom_looks_the_same_at_any_size_and_position),
        cmocka_unit_test(a_sparks_glow_is_steady_in_a_large_picture),
        cmocka_unit_test(no_speck_is_lost_in_an_empty_picture),
        cmocka_unit_test(a_strong_glow_has_its_tone_mapped_where_nothing_is_drawn),
        cmocka_unit_test(every_level_below_the_knee_comes_out_as_it_went_in),
        cmocka_unit_test(contained_bloom_reaches_no_edge),
        cmocka_unit_test(half_transparent_white_stays_white),
        cmocka_unit_test(a_transparent_picture_matches_a_direct_one_over_any_colour),
        cmocka_unit_test(light_and_bloom_are_exact_over_black),
        cmocka_unit_test(a_transparent_picture_keeps_a_multiplied_shadow),
        cmocka_unit_test(supersampling_gives_an_edge_its_coverage),
        cmocka_unit_test(the_checker_and_the_overdraw_view_show_what_they_should),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
