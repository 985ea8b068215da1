/* Debris that lands and settles: collision_size and spin_friction. */
#include "core/loading.h"
#include "golden/digest.h"

#define BALL "[emitter drop]\nlife = 99\nsize = 0.4\ncollision_size = 1\n"
#define FALLING BALL "burst = 1\ngravity = 0, -10, 0\n"
#define MARK "[emitter mark]\nparent = drop\ntrigger = collision\nburst = 1\nlife = 99\n"

/* ---- Balls ---- */

/* The top of each is at the origin. */
static const char *const grounds[] = {
    "type = plane", "type = sphere\nposition = 0, -2, 0\nradius = 2",
    "type = box\nposition = 0, -0.5, 0\nbox_size = 3, 1, 3", "type = box\nbox_size = 3, 0, 0"};

/* A fall of 0.8 takes 0.4 s, and ends at a speed of 4. */
static void a_ball_bounces_at_its_radius_and_marks_the_surface(void **state) {
    EACH(i, grounds) for (int dimensions = 2; dimensions <= 3; dimensions++) {
        mote_instance *instance =
            play("[effect]\ndimensions = %d\n" FALLING "position = 0, 1, 0\ncolliders = a\n" MARK
                 "[collider a]\n%s",
                 dimensions, grounds[i]);
        assert_vector(crowd_at(instance, 0.6, 0).at[0].position, 0, 0.4, 0, 1e-4);
        const Crowd marks = crowd_now(instance, 1);
        assert_int_equal(marks.count, 1);
        assert_near(marks.at[0].age, 0.2, 1e-5);
        assert_vector(marks.at[0].position, 0, 0, 0, 1e-5);
        assert_vector(crowd_at(instance, 5, 0).at[0].position, 0, 0.2, 0, 1e-5);
    }
}

static void a_ball_is_killed_when_it_touches(void **state) {
    EACH(i, grounds) {
        mote_instance *instance = play(FALLING "position = 0, 1, 0\ncolliders = a\n" MARK
                                               "[emitter end]\nparent = drop\nburst = 1\n"
                                               "[collider a]\n%s\nkill = yes",
                                       grounds[i]);
        assert_int_equal(count_at(instance, 0.399, 0), 1);
        assert_int_equal(count_at(instance, 0.401, 0), 0);
        assert_vector(crowd_now(instance, 1).at[0].position, 0, 0, 0, 1e-5);
        assert_vector(crowd_now(instance, 2).at[0].position, 0, 0.2, 0, 1e-5);
    }
}

static void each_ball_keeps_the_size_that_it_drew(void **state) {
    mote_instance *instance =
        play("[emitter]\nburst = 99\nlife = 9\nsize = 0.1 .. 1\nsize_over_life = 1, 0\n"
             "collision_size = 0.5\nposition = 0, 1, 0\ngravity = 0, -10, 0\ncolliders = a\n"
             "[collider a]\ntype = plane");
    const Crowd born = crowd_at(instance, 0, 0), landed = crowd_at(instance, 5, 0);
    assert_int_equal(landed.count, 99);
    for (size_t k = 0; k < landed.count; k++)
        assert_near(landed.at[k].position.y, born.at[k].size / 4, 1e-5);
}

/* It passes 0.12 over the edge at x = -0.5, so the normal there is (-0.8, 0.6, 0). */
static void a_ball_glances_off_an_edge_that_a_point_would_miss(void **state) {
    mote_instance *instance =
        play(BALL "burst = 1\nposition = -2, 0.62, 0\nvelocity = 1, 0, 0\n"
                  "colliders = a\n" MARK "[collider a]\ntype = box\nbounce = 1");
    assert_vector(crowd_at(instance, 2, 0).at[0].velocity, -0.28, 0.96, 0, 1e-4);
    assert_vector(crowd_now(instance, 1).at[0].position, -0.5, 0.5, 0, 1e-5);
    assert_near(crowd_now(instance, 1).at[0].age, 2 - 1.34, 1e-5);
}

static void a_ball_rests_in_a_gutter_and_over_a_gap(void **state) {
#define BETWEEN                                                                                    \
    FALLING "position = 0.05, 1, 0\ncolliders = a, b\n[collider a]\n%s\n[collider b]\n%s"
    assert_vector(
        only_particle(
            play(BETWEEN, "type = plane\nnormal = 1, 1, 0", "type = plane\nnormal = -1, 1, 0"), 9)
            .position,
        0, 0.2 * sqrt(2), 0, 1e-5);
    assert_vector(only_particle(play(BETWEEN, "type = box\nposition = -0.62, -0.5, 0\nbounce = 0",
                                     "type = box\nposition = 0.62, -0.5, 0\nbounce = 0"),
                                9)
                      .position,
                  0, 0.16, 0, 1e-5);
}

static void balls_born_in_a_heap_of_solids_are_put_clear_of_them_all(void **state) {
    const Crowd all = crowd_at(
        play(BALL "burst = 2000\nshape = box\nbox_size = 5, 5, 5\ncolliders = a, b, c\n"
                  "[collider a]\ntype = plane\n[collider b]\ntype = box\nbox_size = 2, 2, 2\n"
                  "[collider c]\ntype = sphere\nposition = 1, 0, 1"),
        0, 0);
    assert_int_equal(all.count, 2000);
    for (size_t k = 0; k < all.count; k++) {
        const mote_vector at = all.at[k].position,
                          beyond_box = {fmaxf(fabsf(at.x) - 1, 0), fmaxf(at.y - 1, 0),
                                        fmaxf(fabsf(at.z) - 1, 0)};
        assert_true(at.y >= 0.2F);
        assert_true(length_of(beyond_box) > 0.2 - 1e-6);
        assert_true(distance_between(at, (mote_vector){1, 0, 1}) > 1.2 - 1e-6);
    }
}

static void a_host_turns_and_scales_the_ball_and_its_contact(void **state) {
    mote_instance *instance =
        play(BALL "burst = 1\nposition = 0, 1, 0\nvelocity = 0, -1, 0\ncolliders = a\n" MARK
                  "[collider a]\ntype = plane\nbounce = 0");
    const mote_placement placement = {{5, 0, 0}, {0, 0, 90}, 2};
    assert_ok(mote_teleport(instance, &placement));
    assert_vector(crowd_at(instance, 2, 0).at[0].position, 4.6, 0, 0, 1e-4);
    assert_vector(crowd_now(instance, 1).at[0].position, 5, 0, 0, 1e-4);
}

/* ---- Spin ---- */

static void a_cube_rests_on_a_plane_and_stops_turning(void **state) {
    mote_instance *instance =
        play_surfaces(FALLING "mesh = cube\nposition = 0, 2, 0\nspin = 300\ntumble = 500\n"
                              "colliders = a\n[collider a]\ntype = plane\nspin_friction = 0.5");
    const mote_particle landed = only_particle(instance, 3);
    assert_vector(landed.position, 0, 0.2, 0, 1e-6);
    const mote_batch *batch = batches_at(instance, 3);
    const mote_vector up = {batch->up[0][0], batch->up[1][0], batch->up[2][0]};
    assert_true(distance_between(up, (mote_vector){0, 0.4F, 0}) > 0.01);
    const double times[] = {3.004, 4, 90.0123};
    EACH(i, times) {
        assert_near(only_particle(instance, times[i]).rotation, landed.rotation, 0);
        batch = batches_at(instance, times[i]);
        assert_vector(up, batch->up[0][0], batch->up[1][0], batch->up[2][0], 0);
    }
}

/* The area under `1 - slope * time` between two times, as far as `now`. */
static double turned_between(double from, double to, double now, double slope) {
    from = fmin(from, now);
    to = fmin(to, now);
    return (to - from) * (1 - slope * (from + to) / 2);
}

/* It is born at 0.003 s, and bounces without loss at the ages of 0.4 and 1.2 s. */
static void each_bounce_takes_its_share_at_its_own_moment(void **state) {
    const char *const curves[] = {"", "spin_end = 0\ntumble_over_life = 1, 0\n"
                                      "gravity_over_life = step 0: 1, 0.199: 1.000001"};
    EACH(i, curves) {
        mote_instance *instance =
            play("[emitter]\nburst = 1\ndelay = 0.003\nlife = 2\nposition = 0, 0.8, 0\nsize = 1\n"
                 "gravity = 0, -10, 0\nspin = 100\ntumble = 200\ntumble_axis = 0, 0, 1\n"
                 "colliders = a\n%s\n[collider a]\ntype = plane\nbounce = 1\nspin_friction = 0.75",
                 curves[i]);
        for (int step = 0; step < 750; step++) {
            const double age = 0.002 * step + 0.001, slope = 0.5 * (double)i;
            const double spun = 100 * turned_between(0, 0.4, age, slope) +
                                25 * turned_between(0.4, 1.2, age, slope) +
                                6.25 * turned_between(1.2, 2, age, slope);
            assert_near(only_particle(instance, age + 0.003).rotation, spun, 1e-3);
            const mote_batch *batch = batches_at(instance, age + 0.003);
            assert_near(atan2f(batch->right[1][0], batch->right[0][0]) * 180 / M_PI,
                        remainder(3 * spun, 360), 3e-3);
        }
    }
}

/* The ticks turn it by 9, 8.1 and so on, however many surfaces it lies on. */
static void each_tick_of_contact_takes_the_greatest_share_once(void **state) {
    const char *const others[] = {"normal = 0, 1, 0\nspin_friction = 0.05",
                                  "position = -0.2, 0, 0\nnormal = 1, 0, 0\nspin_friction = 0.1",
                                  "position = 0, -1, 0\nspin_friction = 1"};
    EACH(i, others) {
        mote_instance *instance =
            play(BALL "burst = 1\nposition = 0, 0.2, 0\ngravity = -3, -10, 0\nspin = 600\n"
                      "colliders = a, b\n[collider a]\ntype = plane\nspin_friction = 0.1\n"
                      "[collider b]\ntype = plane\n%s",
                 others[i]);
        assert_near(only_particle(instance, 0.5).rotation, 90 * (1 - pow(0.9, 30)), 0.05);
    }
}

static void parameters_reach_debris_that_has_landed(void **state) {
    mote_instance *instance = play(
        "[params]\nwidth = 0\ngrip = 0\n[emitter]\nburst = 1\nlife = 99\nsize = 0.4\nspin = 600\n"
        "gravity = 0, -10, 0\ncollision_size = $width\ncolliders = a\n"
        "[collider a]\ntype = plane\nspin_friction = $grip");
    const double half = 0.5;
    advance_by(instance, 1);
    assert_ok(mote_set_parameter(instance, "width", &half, 1));
    assert_ok(mote_set_parameter(instance, "grip", &half, 1));
    advance_by(instance, 1.0 / 60);
    const mote_particle lifted = crowd_now(instance, 0).at[0];
    assert_vector(lifted.position, 0, 0.1, 0, 1e-5);
    advance_by(instance, 1);
    /* That tick turned it by 5 degrees, and the rest turn it by 2.5, 1.25 and so on. */
    assert_near(crowd_now(instance, 0).at[0].rotation - lifted.rotation, 5, 0.01);
}

static void spin_friction_on_a_deadly_collider_is_a_warning(void **state) {
    expect_warning(load_text(FALLING "colliders = a\n[collider a]\ntype = plane\nkill = yes\n"
                                     "spin_friction = 1"),
                   "'spin_friction' has no effect~with kill = yes");
}

/* ---- Loops ---- */

static void falling_debris_loops(void **state) {
    mote_instance_options options = mote_instance_defaults();
    options.loop = 2;
    mote_instance *instance = instance_of(
        effect_of("[emitter]\nrate = 20\nlife = 3\nspeed = 3\nspread = 40\ngravity = 0, -10, 0\n"
                  "gravity_over_life = 0, 2\nspin = 0 .. 300\ntumble = 200\ntumble_end = 0\n"
                  "collision_size = 1\ncolliders = a\n[collider a]\ntype = plane\n"
                  "spin_friction = 0.3"),
        &options);
    assert_ok(mote_seek(instance, 0.75));
    const uint64_t first = digest(instance);
    assert_ok(mote_advance(instance, 4));
    assert_int_equal(digest(instance), first);
}

static void an_endless_life_loops_only_if_its_turning_comes_round(void **state) {
#define IMMORTAL "[emitter]\nburst = 1\nlife = forever\n"
    mote_loop_fit fit;
    assert_int_equal(mote_loop_check(effect_of(IMMORTAL "spin = 180\ncolliders = a\n[collider a]\n"
                                                        "type = plane\nspin_friction = 0.1"),
                                     2, 0, &fit),
                     MOTE_ERROR_LOOP);
    assert_non_null(strstr(fit.reason, "'spin_friction'"));

    /* It stays at the start of its curves, so each of these tumbles at 90 degrees a second. */
    const char *const halved[] = {"tumble_over_life = 0.5, 1",
                                  "tumble_end = 90\ntumble_ease = 1, 0"};
    EACH(i, halved) {
        const mote_effect *effect = effect_of(IMMORTAL "tumble = 180\n%s", halved[i]);
        assert_int_equal(mote_loop_check(effect, 2, 0, &fit), MOTE_ERROR_LOOP);
        assert_near(fit.nearest, 4, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_bounces_at_its_radius_and_marks_the_surface),
        cmocka_unit_test(a_ball_is_killed_when_it_touches),
        cmocka_unit_test(each_ball_keeps_the_size_that_it_drew),
        cmocka_unit_test(a_ball_glances_off_an_edge_that_a_point_would_miss),
        cmocka_unit_test(a_ball_rests_in_a_gutter_and_over_a_gap),
        cmocka_unit_test(balls_born_in_a_heap_of_solids_are_put_clear_of_them_all),
        cmocka_unit_test(a_host_turns_and_scales_the_ball_and_its_contact),
        cmocka_unit_test(a_cube_rests_on_a_plane_and_stops_turning),
        cmocka_unit_test(each_bounce_takes_its_share_at_its_own_moment),
        cmocka_unit_test(each_tick_of_contact_takes_the_greatest_share_once),
        cmocka_unit_test(parameters_reach_debris_that_has_landed),
        cmocka_unit_test(spin_friction_on_a_deadly_collider_is_a_warning),
        cmocka_unit_test(falling_debris_loops),
        cmocka_unit_test(an_endless_life_loops_only_if_its_turning_comes_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
