/* What batches tell a material of each particle, and of each corner of a ribbon. */
#include "core/ribbon_quads.h"
#include "golden/digest.h"

#define SHIFT_U ((mote_value)(MOTE_VALUE_SHIFT + 2 * MOTE_MAP_TEXTURE))
#define SHIFT_V ((mote_value)(SHIFT_U + 1))
#define NOISE "[texture t]\ntype = noise\n"

static void eased_curves_are_cubics_from_key_to_key(void **state) {
    static const struct {
        const char *text;
        double at, value;
    } cases[] = {{"ease_in 0, 1", 0.5, 0.125},        {"ease_out 0, 1", 0.5, 0.875},
                 {"ease_in_out 0, 1", 0.25, 0.0625},  {"ease_in_out 0, 1", 0.75, 0.9375},
                 {"ease_in 1, 0, 1", 0.25, 0.875},    {"ease_out 0.2: 1, 0.6: 0", 0.4, 0.125},
                 {"ease_out 0.2: 1, 0.6: 0", 0.1, 1}, {"repeat 2 ease_in 0, 1", 0.75, 0.125}};
    EACH(i, cases) {
        const mote_batch *batch = batches_at(
            play_surfaces(
                "[emitter]\nburst = 1\nlife = 1\nalpha_over_u = %s\ndissolve_over_life = %s",
                cases[i].text, cases[i].text),
            cases[i].at);
        const mote_color read =
            mote_curve_at(batch->material->curves[MOTE_CURVE_ALPHA_OVER_U], cases[i].at);
        assert_near(read.red, cases[i].value, 1e-6);
        assert_near(read.alpha, cases[i].value, 1e-6);
        assert_near(batch_value(batch, MOTE_VALUE_DISSOLVE, 0), cases[i].value, 1e-5);
    }
}

/* The area under s^3 is a quarter, and that under its mirror image three quarters. */
static void eased_curves_move_and_colour_particles(void **state) {
    static const char format[] = "[emitter]\nburst = 1\nlife = 2\nspeed = 4\nspeed_over_life = %s "
                                 "0: 0, 0.5: 1, 0.5: 0\ncolor_over_life = %s black, red";
    assert_near(only_particle(play(format, "ease_in", "ease_in"), 1.5).position.y, 1, 1e-4);
    assert_near(only_particle(play(format, "ease_out", "ease_in"), 1.5).position.y, 3, 1e-4);
    assert_near(batches_at(play(format, "", "ease_out"), 1)->color[0] & 255, 0.875 * 255, 0.51);
}

static const mote_curve *color_map_of(const char *gradient) {
    const mote_effect *effect = surface_effect_of("[emitter]\nrate = 1\ncolor_map = %s", gradient);
    return mote_effect_material(effect, 0, NULL)->curves[MOTE_CURVE_COLOR_MAP];
}

static void a_curve_s_id_stands_for_its_content(void **state) {
    const mote_curve *gradient = color_map_of("#ff000000, #0000ff");
    const mote_color read = mote_curve_at(gradient, 0.25);
    assert_vector(((mote_vector){read.red, read.blue, read.alpha}), 0.75, 0.25, 0.25, 1e-6);
    assert_int_equal(mote_curve_id(gradient), mote_curve_id(color_map_of("0: #f000, 1: blue")));
    assert_int_not_equal(mote_curve_id(gradient), mote_curve_id(color_map_of("#f000, lime")));
}

static void an_effect_lists_the_materials_of_its_batches(void **state) {
    const mote_effect *effect = surface_effect_of(
        "[emitter a]\nburst = 1\n[emitter b]\nburst = 1\nspeed = 1\nmesh = cone\ntrail = 1\n"
        "trail_lit = yes\n[emitter c]\nburst = 1\nsoft = 2");
    const mote_batch *plain = batches_at(instance_of(effect, NULL), 0.5), *trail = plain->next,
                     *cone = trail->next;
    const mote_batch *listed[] = {cone, trail, cone->next};
    const mote_mesh *mesh;
    assert_null(plain->material);
    for (size_t i = 0; i < 3; i++) {
        assert_ptr_equal(mote_effect_material(effect, i, &mesh), listed[i]->material);
        assert_ptr_equal(mesh, listed[i]->mesh);
        assert_int_equal(listed[i]->material->value_count, 0);
    }
    assert_null(mote_effect_material(effect, 3, &mesh));
    assert_null(mote_effect_material(NULL, 0, NULL));
    assert_true(mote_effect_settings(effect)->has_meshes);
}

static void a_map_shifts_by_its_offset_and_its_scroll(void **state) {
    const mote_batch *batch = batches_at(
        play_surfaces(NOISE
                      "offset = 0.2, -0.4\noffset_over_life = 0, 1\nscroll = 1, 0.5\n"
                      "[texture still]\ntype = cells\n[texture far]\ntype = ramp\nscroll = 20, 20\n"
                      "wrap = none, mirror\n[emitter]\nburst = 1\nlife = 0.5\ntexture = t\nmask = "
                      "still, far"),
        0.26);
    const mote_value second_mask = MOTE_VALUE_SHIFT + 2 * (MOTE_MAP_MASK + 1);
    assert_int_equal(batch->material->value_count, 4);
    assert_near(batch_value(batch, SHIFT_U, 0), 0.2 * 0.52 + 0.26, 1e-6);
    assert_near(batch_value(batch, SHIFT_V, 0), -0.4 * 0.52 + 0.13, 1e-6);
    assert_near(batch_value(batch, second_mask, 0), 5.2, 1e-5);
    assert_near(batch_value(batch, second_mask + 1, 0), 5.2 - 6, 1e-5);
}

static void each_particle_draws_once_for_each_texture(void **state) {
    mote_instance *instance = play_surfaces(
        NOISE "offset = 0..1, 0..1\n[texture other]\ntype = noise\noffset = 0..1, 0\n"
              "[emitter]\nburst = 1000\nlife = 9\ntexture = t\nwarp = t\nmask = other");
    const mote_batch *batch = batches_at(instance, 1);
    double mean = 0, across = 0, between = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const float u = batch_value(batch, SHIFT_U, i);
        assert_near(batch_value(batch, MOTE_VALUE_SHIFT + 2 * MOTE_MAP_WARP, i), u, 0);
        mean += u / 1000.0;
        across += fabsf(u - batch_value(batch, SHIFT_V, i)) / 1000.0;
        between += fabsf(u - batch_value(batch, MOTE_VALUE_SHIFT + 2 * MOTE_MAP_MASK, i)) / 1000.0;
    }
    assert_near(mean, 0.5, 0.04);
    assert_near(across, 1.0 / 3, 0.04); /* the mean distance between two independent draws */
    assert_near(between, 1.0 / 3, 0.04);
    const float first = batch_value(batch, SHIFT_U, 0);
    assert_near(batch_value(batches_at(instance, 5), SHIFT_U, 0), first, 0);
}

/* Each particle rises a unit a second, so its height tells its age wherever it is packed. */
static void values_stay_with_their_particles(void **state) {
    static const char *const keys[] = {
        "",
        "rotation = 9",
        "blend = alpha\nshape = line\naxis = 0, 0, 1\ndirection = 0, 1, 0",
        "sort = oldest_on_top",
        "mesh = cube | cone",
        "alpha_over_life = repeat 5 step 0, 1"};
    EACH(which, keys) {
        size_t seen = 0;
        const mote_batch *batch =
            batches_at(play_surfaces("[emitter]\nrate = 1500\nlife = 1 .. 2\nvelocity = 0, 1, "
                                     "0\ndissolve_end = 1\nshader = a.glsl\n%s",
                                     keys[which]),
                       2.505);
        for (; batch; seen += batch->count, batch = batch->next) {
            assert_near(batch->time, 2.505, 1e-6);
            for (size_t i = 0; i < batch->count; i++) {
                assert_near(batch_value(batch, MOTE_VALUE_AGE, i), batch->y[i], 1e-5);
                assert_near(batch_value(batch, MOTE_VALUE_DISSOLVE, i) *
                                batch_value(batch, MOTE_VALUE_LIFE, i),
                            batch->y[i], 1e-5);
                assert_near(batch_value(batch, MOTE_VALUE_RANDOM, i), 0.5, 0.5);
            }
        }
        assert_true(seen > 900);
    }
}

static void each_mesh_morphs_by_its_own_ease(void **state) {
    const mote_batch *batch = batches_at(
        play_surfaces(
            "[mesh a]\nprofile = (1, 0), (2, 0)\nprofile_end = (3, 0), (4, 0)\n[mesh b]\n"
            "profile = (1, 0), (2, 0)\nprofile_end = (3, 0), (5, 0)\nprofile_ease = ease_in 0, 1\n"
            "[emitter]\nburst = 30\nlife = 2\nmesh = a | cube | b"),
        1);
    assert_near(batch_value(batch, MOTE_VALUE_MORPH, 0), 0.5, 1e-6);
    assert_near(batch_value(batch->next, MOTE_VALUE_MORPH, 0), 0, 0);
    assert_near(batch_value(batch->next->next, MOTE_VALUE_MORPH, 0), 0.125, 1e-6);
}

static void a_trail_has_its_particle_s_present_values(void **state) {
    mote_instance *instance = play_surfaces(
        NOISE "scroll = 0, 0.25\n[emitter]\nburst = 1\nlife = 2\nspeed = 1\ntrail = 1\n"
              "dissolve = 0.9\ntrail_dissolve_end = 0.5\ntrail_texture = t");
    static const double times[] = {1.5, 2.5};
    EACH(which, times) {
        const mote_batch *trail = batches_at(instance, times[which]);
        for (size_t i = 0; i < 4 * trail->count; i++) {
            assert_near(batch_value(trail, MOTE_VALUE_DISSOLVE, i), fmin(times[which] / 4, 0.5),
                        1e-6);
            assert_near(batch_value(trail, SHIFT_V, i), times[which] / 4, 1e-6);
        }
    }
}

/* It starts at the origin and speeds up along y, so a corner's height is its distance from there.
 */
static void a_trail_s_repeats_stay_where_they_were_laid(void **state) {
    static const char *const keys[] = {"trail = 0.5", "trail = 5", "trail = 1\nblend = alpha",
                                       "trail = 1\nspace = local",
                                       "trail = 1\n[effect]\nscale = 3"};
    static const double times[] = {0.01, 0.3, 1.507, 2.99, 3.02, 3.4};
    EACH(which, keys) {
        mote_instance *instance =
            play_surfaces("[emitter]\nburst = 0.004: 1\nlife = 3\nspeed = 1\ngravity = 0, 2, "
                          "0\nsize = 0.01\ntrail_repeat = 0.25\n%s",
                          keys[which]);
        EACH(moment, times) {
            const mote_batch *trail = batches_at(instance, times[moment]);
            assert_non_null(trail);
            for (; trail; trail = trail->next) {
                for (size_t i = 0; trail->corners && i < 4 * trail->count; i++) {
                    assert_near(batch_value(trail, MOTE_VALUE_REPEATS, i),
                                1 - trail->corners[i].position.y / trail->scale / 0.25, 1e-3);
                    assert_near(trail->corners[i].v, 0.5, 0.5);
                }
            }
        }
    }
}

/* After a minute it has laid 6,000 repeats. */
static void a_long_trail_s_count_wraps_without_a_jump(void **state) {
    mote_instance *instance = play_surfaces("[emitter]\nburst = 1\nlife = forever\nspeed = 1\nsize "
                                            "= 0.01\ntrail = 0.5\ntrail_repeat = 0.01");
    for (int step = 0; step < 20; step++) {
        const mote_batch *trail = batches_at(instance, 59.95 + 0.03 * step);
        for (size_t i = 0; i < 4 * trail->count; i++) {
            const float found = batch_value(trail, MOTE_VALUE_REPEATS, i);
            assert_near(found, -500, 560);
            assert_near(remainder(found - 1 + trail->corners[i].position.y * 100.0, 1000), 0, 0.1);
        }
    }
}

/* The chords that it is measured by are short of the arc by (6 degrees)^2 / 24. */
static void a_circle_s_repeats_are_its_arc(void **state) {
    const mote_batch *trail = batches_at(
        play_surfaces("[emitter]\nburst = 1\nlife = 9\nshape = disc\nfill = edge\nradius = 2\naxis "
                      "= 0, 0, 1\norbit = 360\ntrail = 0.5\ntrail_repeat = 1"),
        3);
    const double lap = 4 * acos(-1);
    assert_near(batch_value(trail, MOTE_VALUE_REPEATS, 0), 1 - 3 * lap, 3 * lap * 6e-4);
    assert_near(batch_value(trail, MOTE_VALUE_REPEATS, 4 * trail->count - 1), 1 - 2.5 * lap,
                3 * lap * 6e-4);
}

static void a_strand_counts_from_its_head_and_draws_as_one(void **state) {
    const mote_batch *strand = batches_at(
        play_surfaces(NOISE "offset = 0..1, 0\n[emitter]\nrate = 100\nlife = 2\nspeed = 2\nconnect "
                            "= yes\ntexture = t\ntrail_repeat = 0.5\ndissolve_end = 1"),
        3.003);
    const float head = head_of(strand).y, drawn = batch_value(strand, SHIFT_U, 0);
    assert_true(strand->count > 190 && drawn > 0);
    for (size_t i = 0; i < 4 * strand->count; i++) {
        const float height = strand->corners[i].position.y;
        assert_near(batch_value(strand, MOTE_VALUE_REPEATS, i), (height - head) / 0.5, 1e-3);
        assert_near(batch_value(strand, MOTE_VALUE_DISSOLVE, i), height / 4, 1e-5);
        assert_near(batch_value(strand, SHIFT_U, i), drawn, 0);
    }
}

#define ARC                                                                                        \
    "[emitter]\nburst = 1\nlife = 9\nshape = disc\nfill = edge\nradius = 2\norbit = 200\n"         \
    "trail = 0.5\ntrail_width = 1\ntrail_width_over_length = 1\ntrail_facing = 0, 1, 0\n"

/* From the front, a ribbon that faced the camera would stand upright. Seen from above it turns
 * left, so u = 0 is its inner edge. */
static void a_flat_ribbon_lies_across_its_vector_and_turns_with_the_host(void **state) {
    for (int is_turned = 0; is_turned < 2; is_turned++) {
        mote_instance *instance = play(ARC);
        if (is_turned)
            assert_ok(
                mote_teleport(instance, &(mote_placement){.rotation = {0, 0, 90}, .scale = 1}));
        const mote_batch *trail = batches_at(instance, 1);
        assert_true(trail->count >= 30);
        for (size_t i = 0; i < 4 * trail->count; i++) {
            const mote_vertex *corner = &trail->corners[i];
            assert_near(is_turned ? corner->position.x : corner->position.y, 0, 1e-5);
            assert_near(length_of(corner->position), 1.5 + corner->u, 5e-3);
        }
    }
}

static void each_trail_draws_its_own_facing(void **state) {
    const mote_batch *trails = batches_at(
        play("[emitter]\nburst = 40\nspeed = 1\ntrail = 1\ntrail_facing = (1, 0, 0) | (0, 0, 1)"),
        0.2);
    size_t along_x = 0;
    for (size_t i = 0; i < trails->count; i++) {
        const mote_vector corner = trails->corners[4 * i].position;
        assert_true((corner.x == 0) != (corner.z == 0));
        along_x += corner.x != 0;
    }
    assert_near((double)along_x / (double)trails->count, 0.5, 0.3);
}

#define IMMORTAL "[emitter a]\nburst = 1\nlife = forever\n"

static void an_immortal_s_scroll_must_fit_the_loop(void **state) {
    static const struct {
        const char *text;
        double nearest; /* to 3 seconds */
        const char *reason;
    } cases[] = {
        {NOISE "scroll = 1, -2\n" IMMORTAL "texture = t", 3, NULL},
        {NOISE "scroll = 0.25, 0.5\n" IMMORTAL "mesh = dome\nmask = t", 4, "whole number"},
        {NOISE "scroll = 0.4, 0\nwrap = mirror\n" IMMORTAL "warp = t", 5, "whole number"},
        {NOISE "scroll = 0, 0.25\n" IMMORTAL "trail = 1\ntrail_texture = t", 4, "whole number"},
        {NOISE "scroll = 1..2, 0\n" IMMORTAL "texture = t", 0, "'scroll'"},
        {NOISE "scroll = 1, 0\nwrap = clamp\n" IMMORTAL "texture = t", 0, "'scroll'"},
        {IMMORTAL "trail = 1\ntrail_repeat = 1", 0, "'trail_repeat'"},
        {NOISE
         "scroll = 0.1..0.2, 0\n[emitter]\nrate = 1\ntexture = t\ntrail = 1\ntrail_repeat = 1",
         3, NULL}};
    EACH(i, cases) {
        mote_loop_fit fit;
        const mote_status status =
            mote_loop_check(surface_effect_of("%s", cases[i].text), 3, 0, &fit);
        assert_int_equal(status, cases[i].reason ? MOTE_ERROR_LOOP : MOTE_OK);
        assert_near(fit.nearest, cases[i].nearest, 1e-9);
        if (cases[i].reason) assert_non_null(strstr(fit.reason, cases[i].reason));
    }
}

static void a_loop_names_the_key_that_does_not_fit(void **state) {
    static const struct {
        const char *text, *reason, *mend;
    } cases[] = {
        {IMMORTAL "spin = %s", "'spin': use a multiple of 360 / length", "360 / 3"},
        {IMMORTAL "spin = 120\ntumble = %s", "'tumble': use a multiple of 360 / length", "360 / 3"},
        {IMMORTAL "shape = disc\norbit = %s", "'orbit': use a multiple of 360 / length", "720 / 3"},
        {IMMORTAL "sheet = 2x2\nframe_rate = %s", "'frame_rate': use a multiple of cells", "4 / 3"},
        {"[emitter a]\nburst = 1\nloop = yes\nduration = %s", "'duration'", "1.5"},
        {NOISE "scroll = 1, 0\n" IMMORTAL
               "texture = t\nmask = b\n[texture b]\ntype = noise\nscroll = 0, %s",
         "'scroll' of texture b: use multiples of 1 / length", "1 / 3"},
        {IMMORTAL "trail = 1\ntrail_warp = t\n" NOISE "wrap = mirror\nscroll = %s, 0",
         "'scroll' of texture t: use multiples of 2 / length", "2 / 3"}};
    EACH(i, cases) {
        mote_loop_fit fit;
        assert_int_equal(mote_loop_check(surface_effect_of(cases[i].text, "0.7"), 3, 0, &fit),
                         MOTE_ERROR_LOOP);
        assert_non_null(strstr(fit.reason, cases[i].reason));
        assert_ok(mote_loop_check(surface_effect_of(cases[i].text, cases[i].mend), 3, 0, &fit));
    }
}

static void a_loop_closes_with_every_value(void **state) {
    mote_instance_options options = mote_instance_defaults();
    options.loop = 2;
    mote_instance *instance = instance_of(
        surface_effect_of(NOISE "scroll = 0.5, 1\noffset = 0..1, 0\n" IMMORTAL
                                "mesh = dome\ntexture = t\nshader = a.glsl\n"
                                "[emitter b]\nrate = 20\nlife = 3\nspeed = 1\nspread = 90\nmesh = "
                                "cube | cone\ntrail = 0.5\ntrail_repeat = 0.3\ntrail_texture = t\n"
                                "[emitter c]\nburst = 9\nduration = 0.5\nloop = yes\nshape = "
                                "box\nconnect = yes\ntexture = t"),
        &options);
    assert_ok(mote_seek(instance, 0.75));
    const uint64_t first = digest(instance);
    assert_ok(mote_advance(instance, 4));
    assert_int_equal(digest(instance), first);
    assert_near(batches_at(instance, 6.75)->time, 0.75, 1e-6);

    const float before = batch_value(batches_at(instance, 1.99), SHIFT_U, 0);
    assert_near(remainder(batch_value(batches_at(instance, 2.01), SHIFT_U, 0) - before, 1), 0.01,
                1e-5);
}

/* A new plan takes over during an advance, which must not end the batches of the one before. */
static void a_material_outlasts_an_advance_and_then_follows_its_parameter(void **state) {
    mote_instance *instance = play_surfaces("[params]\nfade = 1\n" IMMORTAL "soft = $fade");
    const mote_batch *batch;
    for (int fade = 2; fade < 5; fade++) {
        advance_by(instance, 0.1);
        assert_ok(mote_set_parameter(instance, "fade", (double[]){fade}, 1));
        assert_ok(mote_draw(instance, NULL, &batch));
        advance_by(instance, 0.1);
        assert_near(batch->material->soft, fade - 1, 0);
        assert_ok(mote_draw(instance, NULL, &batch));
        assert_near(batch->material->soft, fade, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eased_curves_are_cubics_from_key_to_key),
        cmocka_unit_test(eased_curves_move_and_colour_particles),
        cmocka_unit_test(a_curve_s_id_stands_for_its_content),
        cmocka_unit_test(an_effect_lists_the_materials_of_its_batches),
        cmocka_unit_test(a_map_shifts_by_its_offset_and_its_scroll),
        cmocka_unit_test(each_particle_draws_once_for_each_texture),
        cmocka_unit_test(values_stay_with_their_particles),
        cmocka_unit_test(each_mesh_morphs_by_its_own_ease),
        cmocka_unit_test(a_trail_has_its_particle_s_present_values),
        cmocka_unit_test(a_trail_s_repeats_stay_where_they_were_laid),
        cmocka_unit_test(a_long_trail_s_count_wraps_without_a_jump),
        cmocka_unit_test(a_circle_s_repeats_are_its_arc),
        cmocka_unit_test(a_strand_counts_from_its_head_and_draws_as_one),
        cmocka_unit_test(a_flat_ribbon_lies_across_its_vector_and_turns_with_the_host),
        cmocka_unit_test(each_trail_draws_its_own_facing),
        cmocka_unit_test(an_immortal_s_scroll_must_fit_the_loop),
        cmocka_unit_test(a_loop_names_the_key_that_does_not_fit),
        cmocka_unit_test(a_loop_closes_with_every_value),
        cmocka_unit_test(a_material_outlasts_an_advance_and_then_follows_its_parameter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
