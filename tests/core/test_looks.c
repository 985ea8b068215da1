/* What sprites look like, and the batches that carry them. */
#include "core/playback.h"

#define ONE "[emitter]\nburst = 1\n"

static double size_with(const char *keys, double time) {
    return only_particle(play(ONE "size = 1\n%s", keys), time).size;
}

static mote_vector right_of(const mote_batch *batch) {
    return (mote_vector){batch->right[0][0], batch->right[1][0], batch->right[2][0]};
}
static mote_vector up_of(const mote_batch *batch) {
    return (mote_vector){batch->up[0][0], batch->up[1][0], batch->up[2][0]};
}

static void curves_have_their_styles(void **state) {
    const struct {
        const char *curve;
        double at, value;
    } cases[] = {{"1, 2, 0", 0.25, 1.5},         {"1, 2, 0", 0.75, 1},
                 {"0.2: 3, 0.6: 5", 0.1, 3},     {"0.2: 3, 0.6: 5", 0.5, 4.5},
                 {"0.2: 3, 0.6: 5", 0.9, 5},     {"step 1, 2, 3, 4", 0.24, 1},
                 {"step 1, 2, 3, 4", 0.25, 2},   {"step 1, 2, 3, 4", 0.99, 4},
                 {"smooth 0, 1", 0.25, 0.15625}, {"repeat 3 0, 1", 0.5, 0.5},
                 {"repeat 4 0, 1", 0.8, 0.2},    {"0: 1, 0.5: 1, 0.5: 7, 1: 7", 0.5, 7}};
    EACH(i, cases)
    assert_near(size_with(scratch_text("size_over_life = %s", cases[i].curve), cases[i].at),
                cases[i].value, 2e-6);
}

static void long_curves_are_read_at_every_key(void **state) {
    for (int keys = 2; keys < 70; keys += 3) {
        char *curve = scratch_text("0");
        for (int k = 1; k <= keys; k++) curve = scratch_text("%s, %d", curve, k * k);
        const Crowd all =
            crowd_at(play("[emitter]\nrate = %d\nsize = 1\nsize_over_life = %s", keys, curve),
                     1 - 0.5 / keys, 0);
        for (int k = 0; k < keys; k++)
            assert_near(all.at[keys - 1 - k].size, k * k + k + 0.5, 2e-3);
    }
}

static void a_smooth_curve_never_overshoots(void **state) {
    const Crowd all = crowd_at(play("[emitter]\nrate = 1000\nsize = 1\nsize_over_life = smooth 0: "
                                    "1, 0.05: 5, 0.5: 5.1, 0.55: 9, 1: 9"),
                               1, 0);
    for (size_t i = 1; i < all.count; i++)
        assert_true(all.at[i].size <= all.at[i - 1].size + 1e-5 && all.at[i].size >= 1 &&
                    all.at[i].size <= 9.00001);
}

static void suffixes_multiply(void **state) {
    assert_near(size_with("size_end = 5", 0.25), 2, 1e-6);
    assert_near(size_with("size_change = 2\nsize_ease = 0, 1, 0", 0.25), 2, 1e-6);
    const mote_particle found =
        only_particle(play("[emitter]\nburst = 1: 1\nduration = 4\nsize = 2\nsize_end = "
                           "4\nsize_over_life = 1, 2\nsize_over_cycle = 0, 2\n"
                           "color = #ff000080\ncolor_end = #0000ff80\ncolor_over_life = white, "
                           "black\nalpha = 0.5\nalpha_over_life = 1, 0"),
                      1.5);
    assert_near(found.size, 3 * 1.5 * 0.5, 1e-6);
    assert_near(found.color.red, 0.25, 1e-6);
    assert_near(found.color.blue, 0.25, 1e-6);
    assert_near(found.color.alpha, 128 / 255.0 / 4, 1e-6);
}

static void rotation_is_the_integral_of_spin(void **state) {
    assert_near(only_particle(play(ONE "rotation = 10\nspin = 90"), 0.505).rotation, 55.45, 1e-4);
    assert_near(only_particle(play(ONE "spin = 0\nspin_end = 200"), 0.505).rotation,
                100 * 0.505 * 0.505, 1e-3);
    assert_near(only_particle(play(ONE "rotation = 10\nrotation_end = 50"), 0.25).rotation, 20,
                1e-5);
    mote_instance *old = play(ONE "life = forever\nspin = 360");
    const double before = only_particle(old, 3600.001).rotation;
    assert_near(only_particle(old, 3600.002).rotation - before, 0.36, 1e-3);
}

static void a_flipbook_plays_once_over_life(void **state) {
    const unsigned sheets[][2] = {{3, 2}, {2, 3}, {7, 1}};
    EACH(i, sheets) {
        const unsigned columns = sheets[i][0], rows = sheets[i][1], cells = columns * rows;
        mote_instance *instance = play(ONE "life = 2\nsheet = %ux%u", columns, rows);
        for (int step = 0; step < 200; step++) {
            const double age = 0.0013 + step / 100.0;
            const unsigned cell = (unsigned)fmin(floor(cells * age / 2), cells - 1),
                           column = cell % columns, row = cell / columns;
            mote_vertex vertices[6];
            const mote_batch *batch = batches_at(instance, age);
            assert_int_equal(only_particle(instance, age).frame, cell);
            assert_near(batch->frame[0], fmin(cells * age / 2, cells - 1), 1e-5);
            assert_int_equal(mote_batch_triangles(batch, 0, 9, vertices), 6);
            assert_near(vertices[0].u, (double)column / columns, 1e-7);
            assert_near(vertices[5].v, (row + 1.0) / rows, 1e-7);
        }
    }
}

static void frames_can_be_picked_or_timed(void **state) {
    assert_near(batches_at(play(ONE "sheet = 4x1\nframe = 3\nframe_rate = 10"), 0.25)->frame[0],
                1.5, 1e-6);
    assert_near(
        batches_at(play(ONE "sheet = 4x1\nframe_rate = 10\nfilter = nearest"), 0.25)->frame[0], 2,
        0);
    const Crowd all =
        crowd_at(play("[emitter]\nburst = 4000\nsheet = 4x1\nframe = 0 .. 3"), 0.7, 0);
    int seen[4] = {0};
    for (size_t i = 0; i < all.count; i++) seen[all.at[i].frame]++;
    EACH(cell, seen) assert_near(seen[cell], 1000, 110);
}

static void a_plain_sprite_is_a_place_a_size_and_a_colour(void **state) {
    const mote_batch *batch =
        batches_at(play(ONE "position = 1, 2, 3\nsize = 4\ncolor = #10203040\nblend = screen"), 0);
    assert_true(batch->count == 1 && !batch->next && !batch->corners && !batch->right[0] &&
                !batch->frame && !batch->intensity);
    assert_true(batch->x[0] == 1 && batch->y[0] == 2 && batch->z[0] == 3 && batch->size[0] == 4);
    assert_int_equal(batch->color[0], 0x40302010);
    assert_int_equal(batch->blend, MOTE_BLEND_SCREEN);
    assert_string_equal(batch->texture->builtin->name, "dot");
    mote_vertex vertices[6];
    mote_batch_triangles(batch, 0, 1, vertices);
    assert_vector(vertices[0].position, -1, 4, 3, 0);
    assert_vector(vertices[5].position, 3, 0, 3, 0);
}

static void invisible_sprites_are_left_out(void **state) {
    assert_null(batches_at(play("[emitter]\nburst = 9\nalpha_over_life = step 1, 0"), 0.75));
    assert_null(batches_at(play("[emitter]\nburst = 9\nsize_over_life = step 1, 0"), 0.75));
    assert_near(batches_at(play("[effect]\nhdr = yes\n" ONE "alpha = 0.001"), 0)->alpha[0], 0.001F,
                0);
}

static void edges_follow_rotation_aspect_pivot_and_facing(void **state) {
    const mote_batch *turned =
        batches_at(play(ONE "size = 2\naspect = 3\nrotation = 90\npivot = bottom"), 0);
    assert_vector(right_of(turned), 0, 2, 0, 0);
    assert_vector(up_of(turned), -6, 0, 0, 0);
    assert_near(turned->x[0], -3, 0);
    const mote_batch *lying =
        batches_at(play(ONE "size = 1\nheight = 2\nfacing = 0, 1, 0\nmirror = 1"), 0);
    assert_vector(right_of(lying), -1, 0, 0, 0);
    assert_vector(up_of(lying), 0, 0, -2, 0);

    const mote_view from_above = {{0, 5, 0.01F}, {1, 0, 0}, {0, 0, -1}, {0, -1, 0}, false};
    const mote_batch *upright;
    assert_ok(mote_draw(play(ONE "size = 1\nfacing = upright"), &from_above, &upright));
    assert_vector(up_of(upright), 0, 1, 0, 0);
}

static void velocity_facing_is_right_from_the_first_frame(void **state) {
    mote_instance *instance = play(
        ONE "size = 1\nfacing = velocity\nstretch = 0.2\nvelocity = 3, 4, 0\ngravity = 0, -8, 0");
    assert_vector(up_of(batches_at(instance, 0)), 1.2, 1.6, 0, 1e-6);
    assert_vector(right_of(batches_at(instance, 0)), 0.8, -0.6, 0, 1e-6);
    assert_vector(up_of(batches_at(instance, 0.5)), 1.6, 0, 0, 1e-6);
    assert_vector(up_of(batches_at(play(ONE "size = 1\nfacing = velocity\ngravity = -8, 0, 0"), 0)),
                  -1, 0, 0, 1e-6);
    assert_vector(
        up_of(batches_at(
            play(ONE "size = 1\nfacing = launch\nangle = 180\nspeed = 1\ngravity = 0, -8, 0"),
            0.5)),
        -1, 0, 0, 1e-6);
}

static void tumbling_keeps_the_sprite_square(void **state) {
    mote_instance *instance = play(ONE "life = 9\nsize = 1\ntumble = 90");
    const mote_batch *batch = batches_at(instance, 1);
    assert_near(distance_between(right_of(batch), up_of(batch)), sqrt(2), 1e-6);
    assert_near(length_of(up_of(batch)), 1, 1e-6);
    assert_true(fabsf(right_of(batch).z) + fabsf(up_of(batch).z) > 0.01);
    assert_vector(right_of(batches_at(instance, 4)), 1, 0, 0, 1e-6);
}

static void depth_sorting_is_far_to_near_and_stable(void **state) {
    /* The size tells each particle's age, and there are only three depths. */
    mote_instance *instance =
        play("[emitter]\nrate = 500\nlife = 0.5 .. 1\nposition = -9..9, -9..9, -1 | 0 | 1\nblend = "
             "alpha\nsize_over_cycle = 1, 2\nduration = 3");
    for (int frame = 1; frame < 100; frame++) {
        const mote_batch *batch = batches_at(instance, frame / 37.0);
        assert_int_equal(batch->count, mote_count(instance, 0).live);
        for (size_t i = 1; i < batch->count; i++)
            assert_true(batch->z[i] > batch->z[i - 1] ||
                        (batch->z[i] == batch->z[i - 1] && batch->size[i] > batch->size[i - 1]));
    }
}

static void age_sorting_puts_the_right_one_on_top(void **state) {
    assert_near(
        batches_at(play("[emitter]\nrate = 4\nspeed = 1\nsort = oldest_on_top"), 0.75)->y[3], 0.75,
        1e-6);
    assert_near(
        batches_at(play("[emitter]\nrate = 4\nspeed = 1\nsort = newest_on_top"), 0.75)->y[3], 0,
        1e-6);
}

static void a_layer_sorts_its_emitters_together(void **state) {
    mote_instance *instance =
        play("[emitter a]\nburst = 50\nposition = 0, 0, -1..1\nlayer = l\n[emitter b]\nburst = "
             "1\nposition = 0, 0, -5\n"
             "[emitter c]\nburst = 50\nposition = 0, 0, -1..1\nlayer = l\nrotation = 5");
    const mote_batch *batch = batches_at(instance, 0);
    float last = -INFINITY;
    size_t count = 0;
    for (; batch->emitter != 1; batch = batch->next) {
        for (size_t i = 0; i < batch->count; last = batch->z[i++], count++)
            assert_true(batch->z[i] >= last);
    }
    assert_int_equal(count, 100);
    assert_null(batch->next);
    assert_ok(mote_set_visible(instance, 0, false));
    assert_int_equal(batches_at(instance, 0)->count, 50);
}

static void extreme_values_stay_finite(void **state) {
    const char *extremes[] = {
        "speed = 1e9\ngravity = 1e9, 1e9, 1e9\nstretch = 1e9\nfacing = velocity",
        "size = 1e9\naspect = 1e9\nsize_over_life = 1e9, 1e9\npivot = 1e9, 1e9",
        "radial_accel = 1e9\ntangential_accel = 1e9\norbit = 1e9\nshape = sphere\nspeed_over_life "
        "= 1e9, 1e9\ntrail = 1\ntrail_width = 1e9",
        "spin = 1e9\nspin_over_life = 1e9, 0\ntumble = 1e9\nsheet = 2x2\nframe_rate = "
        "1e9\nintensity = 1e9",
        "drag = 1e9\nwind = 1e9, 0, 0\nconnect = yes"};
    EACH(k, extremes) {
        mote_instance *instance =
            play("[effect]\nscale = 1e9\n[emitter]\nrate = 20\nlife = 1e9\n%s", extremes[k]);
        for (const mote_batch *batch = batches_at(instance, 3.01); batch; batch = batch->next) {
            for (size_t i = 0; i < batch->count; i++) {
                mote_vertex vertices[6];
                mote_batch_triangles(batch, i, 1, vertices);
                EACH(v, vertices)
                assert_true(isfinite(length_of(vertices[v].position) + vertices[v].u +
                                     vertices[v].intensity + vertices[v].color.alpha));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_have_their_styles),
        cmocka_unit_test(long_curves_are_read_at_every_key),
        cmocka_unit_test(a_smooth_curve_never_overshoots),
        cmocka_unit_test(suffixes_multiply),
        cmocka_unit_test(rotation_is_the_integral_of_spin),
        cmocka_unit_test(a_flipbook_plays_once_over_life),
        cmocka_unit_test(frames_can_be_picked_or_timed),
        cmocka_unit_test(a_plain_sprite_is_a_place_a_size_and_a_colour),
        cmocka_unit_test(invisible_sprites_are_left_out),
        cmocka_unit_test(edges_follow_rotation_aspect_pivot_and_facing),
        cmocka_unit_test(velocity_facing_is_right_from_the_first_frame),
        cmocka_unit_test(tumbling_keeps_the_sprite_square),
        cmocka_unit_test(depth_sorting_is_far_to_near_and_stable),
        cmocka_unit_test(age_sorting_puts_the_right_one_on_top),
        cmocka_unit_test(a_layer_sorts_its_emitters_together),
        cmocka_unit_test(extreme_values_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
