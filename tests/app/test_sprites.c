/* Sprites, textures and ribbons, against the arithmetic that mote.h promises. */
#include "app/pixels.h"
#include "app/stage.h"
#include "plan/streams.h"

static const uint32_t primaries[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffff00ff,
                                     0xff00ffff, 0x00ffffff, 0xffffffff};

static double blended(mote_blend blend, double under, double color, double alpha) {
    double source = color * alpha;
    switch (blend) {
    case MOTE_BLEND_ADDITIVE: return fmin(under + source, 1);
    case MOTE_BLEND_MULTIPLY: return under * (1 - alpha + source);
    case MOTE_BLEND_SCREEN: return under * (1 - source) + source;
    default: return under * (1 - alpha) + source;
    }
}

static void each_blend_follows_its_formula(void **state) {
    const uint32_t under = 0x34c080, color = 0xe0f020;
    for (mote_blend blend = 0; blend <= MOTE_BLEND_SCREEN; blend++) {
        uint32_t expected = 0xff;
        for (int shift = 0; shift < 24; shift += 8) {
            double value = blended(blend, (under >> shift & 0xff) / 255.0,
                                   (color >> shift & 0xff) / 255.0, 0.6);
            expected |= (uint32_t)lround(255 * value) << (shift + 8);
        }
        for (int precise = 0; precise < 2; precise++) {
            mote_gl_look look = stage_look(under);
            look.precise = precise;
            Image picture = stage_draw(16, 16, STAGE_ONE(blend, 8, 8, 8, color, 0.6F), look);
            assert_pixel(picture, 4, 11, expected, precise ? 0 : 1);
            assert_pixel(picture, 3, 11, under << 8 | 0xff, 0);
            assert_pixel(picture, 4, 12, under << 8 | 0xff, 0);
        }
    }
}

static Image soft_white(int side) {
    Image picture = stage_image(side, side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            double r2 = pow((x + 0.5) * 2 / side - 1, 2) + pow((y + 0.5) * 2 / side - 1, 2);
            uint32_t alpha = (uint32_t)lround(255 * pow(fmax(1 - r2, 0), 2));
            stage_paint(&picture, x, y, 1, 1, alpha ? 0xffffff00 | alpha : 0);
        }
    }
    return picture;
}

static void soft_white_over_white_stays_white(void **state) {
    Image soft = soft_white(32);
    Image white = stage_image(64, 64);
    stage_paint(&white, 0, 0, 64, 64, 0xffffffff);
    const StageSprite sprites[] = {
        {30, 30, 50, 0xffffff, 1}, {34, 33, 41.3F, 0xffffff, 0.37F}, {9, 9, 5, 0xffffff, 0.8F}};
    for (int mode = 0; mode < 8; mode++) {
        mote_batch *batch = stage_batch(MOTE_BLEND_ALPHA, sprites, 3);
        batch->texture = mode & 1 ? stage_dot() : stage_texture(&soft);
        mote_gl_look look = stage_look(0xffffff);
        look.precise = mode & 2;
        look.hdr = mode & 4;
        assert_same_picture(stage_draw(64, 64, batch, look), white, 0);
    }
}

/* Dots are drawn as points, triangles or quads, and faint ones are trimmed; neither may show. */
static void the_dot_is_its_formula_at_any_size(void **state) {
    const float sizes[] = {3, 7.5F, 60, 2000};
    for (int n = 0; n < 16; n++) {
        float size = sizes[n % 4], alpha = n & 4 ? 0.03F : 1;
        mote_batch *batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, 32.25F, 31.5F, size, 0xffffff, alpha);
        batch->texture = stage_dot();
        if (n & 8) stage_orient(batch, 33, 1);
        Image picture = stage_draw(64, 64, batch, stage_look(0));
        for (int i = 0; i < 64 * 64; i++) {
            int x = i % 64, y = i / 64;
            double r2 = (pow(x + 0.5 - 32.25, 2) + pow(y + 0.5 - 31.5, 2)) / pow(size / 2, 2);
            assert_float_equal(image_pixel(&picture, x, y)[0],
                               255 * alpha * pow(fmax(1 - r2, 0), 2), 1);
        }
    }
}

static void a_dot_below_a_pixel_keeps_its_light_wherever_it_falls(void **state) {
    for (int step = 0; step < 8; step++) {
        mote_batch *batch =
            STAGE_ONE(MOTE_BLEND_ADDITIVE, 4 + step / 8.0F, 4 + step / 5.0F, 0.8F, 0xffffff, 1);
        batch->texture = stage_dot();
        double light = 255 * M_PI * 0.4 * 0.4 / 3; /* the integral of the dot */
        assert_float_equal(pixels_sum(stage_draw(8, 8, batch, stage_look(0)), 0), light,
                           0.1 * light);
    }
}

static void a_texture_stands_upright_and_turns_counter_clockwise(void **state) {
    Image quarters = stage_image(2, 2);
    for (int i = 0; i < 4; i++) stage_paint(&quarters, i % 2, i / 2, 1, 1, primaries[i]);
    mote_batch *batch = STAGE_ONE(MOTE_BLEND_ALPHA, 8, 8, 16, 0xffffff, 1);
    batch->texture = stage_texture(&quarters);
    batch->nearest = true;
    Image picture = stage_draw(16, 16, batch, stage_look(0));
    for (int i = 0; i < 4; i++) assert_pixel(picture, 7 + i % 2, 7 + i / 2, primaries[i], 0);
    picture = stage_draw(16, 16, stage_orient(batch, 90, 1), stage_look(0));
    assert_pixel(picture, 2, 13, primaries[0], 0);
    assert_pixel(picture, 2, 2, primaries[1], 0);
}

static void an_opaque_texture_covers_just_its_square(void **state) {
    Image solid = stage_image(8, 8);
    stage_paint(&solid, 0, 0, 8, 8, 0x406080ff);
    for (int size = 2; size <= 16; size += 2) {
        mote_batch *batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, 20, 20, size, 0xffffff, 1);
        batch->texture = stage_texture(&solid);
        Image expected = stage_image(40, 40);
        stage_paint(&expected, 0, 0, 40, 40, 0xff);
        stage_paint(&expected, 20 - size / 2, 20 - size / 2, size, size, 0x406080ff);
        assert_same_picture(stage_draw(40, 40, batch, stage_look(0)), expected, 0);
    }
}

static void only_the_premultiplied_blend_takes_colours_as_they_are(void **state) {
    Image half = stage_image(1, 1);
    stage_paint(&half, 0, 0, 1, 1, 0x80400080);
    mote_batch *batch = STAGE_ONE(MOTE_BLEND_PREMULTIPLIED, 4, 4, 8, 0xffffff, 1);
    batch->texture = stage_texture(&half);
    assert_pixel(stage_draw(8, 8, batch, stage_look(0x0000ff)), 4, 4, 0x80407fff, 1);
    batch->blend = MOTE_BLEND_ALPHA;
    assert_pixel(stage_draw(8, 8, batch, stage_look(0x0000ff)), 4, 4, 0x40207fff, 1);
}

/* Four faint corners make the same texture untrimmable. */
static void trimming_a_texture_loses_nothing(void **state) {
    Image blot = stage_image(64, 64);
    stage_paint(&blot, 27, 9, 11, 14, 0xffffffff);
    Image cornered = stage_image(64, 64);
    stage_paint(&cornered, 27, 9, 11, 14, 0xffffffff);
    for (int i = 0; i < 4; i++) stage_paint(&cornered, i % 2 * 63, i / 2 * 63, 1, 1, 0x00000001);
    const float sizes[] = {3, 6.3F, 11, 23, 47, 90};
    for (int n = 0; n < 12; n++) {
        mote_batch *batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, 48.3F, 48.6F, sizes[n % 6], 0xffffff, 1);
        if (n >= 6) stage_orient(batch, 20, 0.4F);
        batch->texture = stage_texture(&blot);
        Image trimmed = stage_draw(96, 96, batch, stage_look(0));
        assert_true(pixels_sum(trimmed, 0) > 0);
        batch->texture = stage_texture(&cornered);
        assert_same_picture(trimmed, stage_draw(96, 96, batch, stage_look(0)), 2);
    }
}

static void fine_detail_is_averaged_and_a_smooth_texture_keeps_its_shape(void **state) {
    Image stripes = stage_image(64, 64);
    for (int x = 0; x < 64; x++)
        stage_paint(&stripes, x, 0, 1, 64, x % 4 ? 0x000000ff : 0xffffffff);
    mote_batch *batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, 5, 5, 10, 0xffffff, 1);
    batch->texture = stage_texture(&stripes);
    Image picture = stage_draw(10, 10, batch, stage_look(0));
    for (int x = 0; x < 10; x++) assert_pixel(picture, x, 5, 0x404040ff, 1);

    Image soft = soft_white(128);
    for (int size = 20; size <= 60; size += 10) {
        batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, 32, 32, size, 0xffffff, 1);
        batch->texture = stage_dot();
        picture = stage_draw(64, 64, batch, stage_look(0));
        batch->texture = stage_texture(&soft);
        assert_same_picture(stage_draw(64, 64, batch, stage_look(0)), picture, 4);
    }
}

/* Grey images are filtered by the shader; one coloured pixel sends the same image to OpenGL. */
static void a_grey_texture_is_filtered_like_any_other(void **state) {
    for (int n = 0; n < 4; n++) {
        Image noise = stage_image(5, 7);
        for (uint32_t i = 1; i < 35; i++) {
            uint32_t grey = n & 1 ? 255 : i * 97 % 256;
            stage_paint(&noise, i % 5, i / 5, 1, 1, grey * 0x01010100 | i * 53 % 256);
        }
        mote_batch *batch = STAGE_ONE(n & 2 ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADDITIVE, 20.3F, 19.6F,
                                      33, 0xffc080, 1);
        batch->texture = stage_texture(&noise);
        Image grey = stage_draw(40, 40, batch, stage_look(0x204060));
        stage_paint(&noise, 0, 0, 1, 1, 0xff000001);
        batch->texture = stage_texture(&noise);
        assert_same_picture(grey, stage_draw(40, 40, batch, stage_look(0x204060)), 3);
    }
}

enum { BLOT_CELL = 31, BLOT_CELLS = 3 };

/* Each cell has a grey diamond in a place of its own. `corners` goes at the corners of them all. */
static const mote_texture *sheet_of_blots(bool is_white, uint32_t corners) {
    const int centres[BLOT_CELLS][2] = {{10, 9}, {14, 20}, {27, 12}};
    Image sheet = stage_image(BLOT_CELLS * BLOT_CELL, BLOT_CELL);
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++) {
            const int *centre = centres[x / BLOT_CELL], across = x % BLOT_CELL;
            const uint32_t grey = is_white ? 255 : 90 + 5 * y, alpha = 255 - 2 * x;
            if (abs(across - centre[0]) + abs(y - centre[1]) < 9)
                stage_paint(&sheet, x, y, 1, 1, grey * 0x01010100 | alpha);
            else if (across % (BLOT_CELL - 1) == 0 && y % (BLOT_CELL - 1) == 0)
                stage_paint(&sheet, x, y, 1, 1, corners);
        }
    }
    return stage_texture(&sheet);
}

/* Faint red corners leave nothing to trim, and make the sheet one of colours. */
static void expect_blots_as_if_plain(const Camera *camera, mote_batch *batch, bool is_white,
                                     bool hdr) {
    mote_gl_look look = stage_look(0x304050);
    look.hdr = hdr;
    batch->columns = BLOT_CELLS;
    Image pictures[2];
    for (int i = 0; i < 2; i++) {
        batch->texture = sheet_of_blots(is_white, i == 0 ? 0 : 0x01000001);
        pictures[i] = camera ? stage_draw_from(camera, 200, 200, batch, look)
                             : stage_draw(200, 200, batch, look);
    }
    assert_true(pixels_sum(pictures[0], 0) > 0x30 * 200 * 200);
    assert_same_picture(pictures[0], pictures[1], hdr ? 1 : 3);
}

static void a_grey_flipbook_loses_nothing_to_its_outlines_or_its_channels(void **state) {
    const float sizes[] = {14, 40, 330}, frames[] = {0, 0.4F, 1, 1.7F, 2.5F};
    for (int n = 0; n < 48; n++) {
        mote_batch *batch = STAGE_ONE(n & 1 ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADDITIVE, 100.3F, 99.6F,
                                      sizes[n % 3], 0xffc080, 1, 1, frames[n % 5]);
        if (n & 8) stage_orient(batch, 25.0F * n, n % 7 < 3 ? 0.8F : -1.3F);
        expect_blots_as_if_plain(NULL, batch, n & 2, n & 4);
    }
}

/* It lies on the ground, and reaches from under the camera far into the distance. */
static mote_batch *floor_of(float length, float frame) {
    static const float zero = 0;
    float *depth = scratch_memory(sizeof *depth);
    *depth = -length;
    mote_batch *batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, 0, 0, 8, 0xffffff, 1, 1, frame);
    stage_orient(batch, 0, 1);
    batch->up[1] = &zero;
    batch->up[2] = depth;
    return batch;
}

static void a_sprite_that_leans_is_trimmed_and_averaged_by_its_far_end(void **state) {
    const Camera camera = {.position = {0, 2, 5}, .up = {0, 1, 0}, .fov = 60};
    for (int n = 0; n < 6; n++)
        expect_blots_as_if_plain(&camera, floor_of(n < 3 ? 4 : 12, (float)(n % 3)), true, true);

    /* At its far end a pixel spans several stripes, though at its centre it spans about one. */
    Image stripes = stage_image(1, 128);
    for (int y = 0; y < 128; y++) stage_paint(&stripes, 0, y, 1, 1, y % 2 ? 0xff : 0xffffffff);
    mote_batch *batch = floor_of(12, 0);
    batch->texture = stage_texture(&stripes);
    const Image picture = stage_draw_from(&camera, 200, 200, batch, stage_look(0));
    for (int y = 66; y < 69; y++) assert_pixel(picture, 100, y, 0x808080ff, 3);
}

static const mote_texture *sheet_of(int columns, int rows, int cell_side) {
    Image sheet = stage_image(columns * cell_side, rows * cell_side);
    for (int i = 0; i < columns * rows; i++)
        stage_paint(&sheet, i % columns * cell_side, i / columns * cell_side, cell_side, cell_side,
                    primaries[i % 7]);
    return stage_texture(&sheet);
}

static Image draw_cell(const mote_texture *sheet, int columns, int rows, float frame, int size) {
    mote_batch *batch =
        STAGE_ONE(MOTE_BLEND_ALPHA, size / 2.0F, size / 2.0F, size, 0xffffff, 1, 1, frame);
    batch->texture = sheet;
    batch->columns = columns;
    batch->rows = rows;
    return stage_draw(size, size, batch, stage_look(0));
}

/* The last sheet has more cells than any driver has layers. */
static void no_cell_bleeds_into_another_at_any_size(void **state) {
    const int grids[][3] = {{3, 2, 37}, {2, 3, 37}, {7, 1, 37}, {96, 96, 3}};
    for (int g = 0; g < 4; g++) {
        int columns = grids[g][0], rows = grids[g][1];
        const mote_texture *sheet = sheet_of(columns, rows, grids[g][2]);
        for (int cell = columns * rows - 6; cell < columns * rows; cell++) {
            for (int size = 2; size <= 128; size *= 4) {
                Image expected = stage_image(size, size);
                stage_paint(&expected, 0, 0, size, size, primaries[cell % 7]);
                assert_same_picture(draw_cell(sheet, columns, rows, cell, size), expected, 0);
            }
        }
    }
}

static void frames_blend_and_wrap_to_the_first(void **state) {
    const mote_texture *sheet = sheet_of(3, 1, 4);
    assert_pixel(draw_cell(sheet, 3, 1, 0.25F, 8), 4, 4, 0xbf4000ff, 1);
    assert_pixel(draw_cell(sheet, 3, 1, 2.5F, 8), 4, 4, 0x800080ff, 1);
}

static mote_batch *ribbon_along_x(float y, float head_width, float tail_width) {
    mote_vertex *corners = scratch_memory(4 * sizeof *corners);
    for (int k = 0; k < 4; k++) {
        float u = k % 2, v = k >= 2, width = k < 2 ? head_width : tail_width;
        corners[k] = (mote_vertex){{64 * v, -y - (u - 0.5F) * width, 0}, u, v, {1, 1, 1, 1}, 1};
    }
    mote_batch *batch = scratch_memory(sizeof *batch);
    *batch = (mote_batch){.columns = 1, .rows = 1, .count = 1, .corners = corners};
    return batch;
}

static void a_tapering_ribbon_keeps_its_texture_straight(void **state) {
    Image quarters = stage_image(2, 2);
    for (int i = 0; i < 4; i++) stage_paint(&quarters, i % 2, i / 2, 1, 1, primaries[i]);
    mote_batch *batch = ribbon_along_x(16, 30, 4);
    batch->texture = stage_texture(&quarters);
    batch->nearest = true;
    Image picture = stage_draw(64, 32, batch, stage_look(0));
    for (int x = 0; x < 64; x++) {
        assert_pixel(picture, x, 15, primaries[x < 32 ? 0 : 2], 0);
        assert_pixel(picture, x, 16, primaries[x < 32 ? 1 : 3], 0);
    }
}

static void a_hairline_ribbon_is_faint_rather_than_missing(void **state) {
    Image picture = stage_draw(64, 8, ribbon_along_x(4.2F, 0.25F, 0.25F), stage_look(0));
    for (int x = 0; x < 64; x++) assert_pixel(picture, x, 4, 0x404040ff, 1);
}

/* More sprites than one chunk holds and more batches than it has runs, each covering the last. */
static void order_holds_across_chunks_batches_and_layouts(void **state) {
    enum { SIDE = 200, SMALL_BATCHES = 5000 };
    StageSprite *sprites = scratch_memory(SIDE * SIDE * sizeof *sprites);
    Image expected = stage_image(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        sprites[i] = (StageSprite){x + 1, y + 1, 2, primaries[i % 7] >> 8, 1};
        stage_paint(&expected, x, y, 1, 1, primaries[i % 7]);
    }
    mote_batch *first =
        stage_batch(MOTE_BLEND_ALPHA, sprites + SMALL_BATCHES, SIDE * SIDE - SMALL_BATCHES);
    for (int i = SMALL_BATCHES; i-- > 0;) {
        mote_batch *small = stage_batch(MOTE_BLEND_ALPHA, sprites + i, 1);
        if (i % 3 == 0) stage_orient(small, 0, 1);
        small->next = first;
        first = small;
    }
    assert_same_picture(stage_draw(SIDE, SIDE, first, stage_look(0)), expected, 0);
}

static void a_missing_value_stream_takes_its_fallback(void **state) {
    for (int n = 0; n < 2 * VALUE_STREAM_COUNT; n++) {
        const ValueStream *stream = &value_streams[n / 2];
        mote_batch *batch = STAGE_ONE(MOTE_BLEND_ADDITIVE, 4, 4, 8, 0x806040, 1);
        if (n % 2) stage_orient(batch, 0, 1);
        const float **values = (const float **)((char *)batch + stream->field);
        *values = &stream->fallback;
        Image given = stage_draw(8, 8, batch, stage_look(0));
        assert_pixel(given, 4, 4, 0x806040ff, 0);
        *values = NULL;
        assert_same_picture(stage_draw(8, 8, batch, stage_look(0)), given, 0);
    }
}

static void perspective_shrinks_and_hides_what_is_behind(void **state) {
    const Camera camera = {.position = {0, 0, 10}, .up = {0, 1, 0}, .fov = 90};
    const float depths[] = {0, 5, 11};
    const double sides[] = {8, 16, 0}; /* 2 units of the 2 * distance that fill 80 pixels */
    for (int n = 0; n < 6; n++) {
        mote_batch *batch = STAGE_ONE(MOTE_BLEND_ALPHA, 0, 0, 2, 0xffffff, 1);
        batch->z = &depths[n % 3];
        if (n >= 3) stage_orient(batch, 0, 1);
        Image picture = stage_draw_from(&camera, 120, 80, batch, stage_look(0));
        assert_float_equal(pixels_sum(picture, 0) / 255, pow(sides[n % 3], 2), 0);
    }
}

static void a_sprite_centred_off_screen_still_shows_its_part(void **state) {
    Image solid = stage_image(1, 1);
    stage_paint(&solid, 0, 0, 1, 1, 0xffffffff);
    for (int mode = 0; mode < 4; mode++) {
        mote_batch *batch = STAGE_ONE(MOTE_BLEND_ALPHA, -17, 33, 40, 0xffffff, 1);
        if (mode & 1) stage_orient(batch, 0, 1);
        if (mode & 2) batch->texture = stage_texture(&solid);
        assert_float_equal(pixels_sum(stage_draw(16, 16, batch, stage_look(0)), 0) / 255, 3 * 3, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_blend_follows_its_formula),
        cmocka_unit_test(soft_white_over_white_stays_white),
        cmocka_unit_test(the_dot_is_its_formula_at_any_size),
        cmocka_unit_test(a_dot_below_a_pixel_keeps_its_light_wherever_it_falls),
        cmocka_unit_test(a_texture_stands_upright_and_turns_counter_clockwise),
        cmocka_unit_test(an_opaque_texture_covers_just_its_square),
        cmocka_unit_test(only_the_premultiplied_blend_takes_colours_as_they_are),
        cmocka_unit_test(trimming_a_texture_loses_nothing),
        cmocka_unit_test(fine_detail_is_averaged_and_a_smooth_texture_keeps_its_shape),
        cmocka_unit_test(a_grey_texture_is_filtered_like_any_other),
        cmocka_unit_test(a_grey_flipbook_loses_nothing_to_its_outlines_or_its_channels),
        cmocka_unit_test(a_sprite_that_leans_is_trimmed_and_averaged_by_its_far_end),
        cmocka_unit_test(no_cell_bleeds_into_another_at_any_size),
        cmocka_unit_test(frames_blend_and_wrap_to_the_first),
        cmocka_unit_test(a_tapering_ribbon_keeps_its_texture_straight),
        cmocka_unit_test(a_hairline_ribbon_is_faint_rather_than_missing),
        cmocka_unit_test(order_holds_across_chunks_batches_and_layouts),
        cmocka_unit_test(a_missing_value_stream_takes_its_fallback),
        cmocka_unit_test(perspective_shrinks_and_hides_what_is_behind),
        cmocka_unit_test(a_sprite_centred_off_screen_still_shows_its_part),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
