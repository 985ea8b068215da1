/* Curves on motion are integrated: each expected value is the area under the curve. */
#include "core/playback.h"

/* No key falls on a tick, and the births fall between ticks. */
#define STREAM "[emitter]\nrate = 37\nlife = 1.3\n"

/* So far off that its pull is 1 along y everywhere. */
#define FAR_PULL "[force up]\ntype = attractor\nposition = 0, 1e6, 0\nstrength = 1\n"

/* The area under a curve from 0 to a share, worked out by hand. */
typedef struct Shape {
    const char *curve;
    double (*area)(double share);
} Shape;

static double step_area(double share) {
    return 5 * fmin(share, 0.31) + fmax(share - 0.31, 0);
}

/* It is much narrower than a tick. */
static double spike_area(double share) {
    const double rising = fmin(fmax(share - 0.4, 0), 0.001),
                 falling = fmin(fmax(share - 0.401, 0), 0.001);
    return 1e5 * rising * rising / 2 + 100 * falling - 1e5 * falling * falling / 2;
}

static double smooth_area(double share) {
    const double x = fmin(share / 0.02, 1);
    return 4 * (0.02 * (x * x * x - x * x * x * x / 2) + fmax(share - 0.02, 0));
}

/* Several teeth pass in each tick. */
static double sawtooth_area(double share) {
    const double teeth = floor(share * 500), rest = share * 500 - teeth;
    return (teeth + rest * rest) / 500;
}

static const Shape shapes[] = {{"step 0: 5, 0.31: 1", step_area},
                               {"0: 0, 0.4: 0, 0.401: 100, 0.402: 0", spike_area},
                               {"smooth 0: 0, 0.02: 4", smooth_area},
                               {"repeat 500 0, 2", sawtooth_area}};

static double height_of(const mote_particle *particle) {
    return particle->position.y;
}
static double slowing_of(const mote_particle *particle) {
    return -logf(particle->velocity.y);
}
static double angle_of(const mote_particle *particle) {
    return atan2f(-particle->position.z, particle->position.x) * 18 / M_PI;
}
static double climb_of(const mote_particle *particle) {
    return particle->velocity.y;
}
static double rotation_of(const mote_particle *particle) {
    return particle->rotation;
}

static void each_curve_on_motion_is_integrated(void **state) {
    const struct {
        const char *keys; /* they end with the key that takes the curve */
        double (*integral)(const mote_particle *particle);
    } uses[] = {{"speed = 1\nspeed_over_life", height_of},
                {"speed = 0\nspeed_end = 1\nspeed_ease", height_of},
                {"drift_y = 1\ndrift_y_over_life", height_of},
                {"drift_y = 0\ndrift_y_end = 1\ndrift_y_ease", height_of},
                {"speed = 1\ndrag = 1\ndrag_over_life", slowing_of},
                {"shape = disc\nfill = edge\narc = 0\norbit = 10\norbit_over_life", angle_of},
                {"gravity = 0, 1, 0\ngravity_over_life", climb_of},
                {"forces = up\nforces_over_life", climb_of},
                {"spin = 1\nspin_over_life", rotation_of}};
    const double times[] = {1.5, 1.5071};
    EACH(use, uses) EACH(shape, shapes) EACH(time, times) {
        const Crowd all =
            crowd_at(play("%s" STREAM "%s = %s", strstr(uses[use].keys, "forces") ? FAR_PULL : "",
                          uses[use].keys, shapes[shape].curve),
                     times[time], 0);
        assert_true(all.count > 40);
        for (size_t k = 0; k < all.count; k++)
            assert_near(uses[use].integral(&all.at[k]),
                        1.3 * shapes[shape].area(all.at[k].age / 1.3), 1e-4);
    }
}

static void a_speed_curve_of_no_area_comes_back(void **state) {
    const Crowd all = crowd_at(play("[emitter]\nburst = 20\nlife = 3 .. 3.5\nspeed = 4\n"
                                    "speed_over_life = 0: 10, 0.03: 10, 0.03: -2, 0.33: 0, 1: 0"),
                               2, 0);
    for (size_t k = 0; k < all.count; k++) assert_near(all.at[k].position.y, 0, 1e-4);
}

/* The key is at 0.403 s, and these are checked at 1 s. */
#define ONE "[emitter]\nburst = 1\nlife = 1.3\n"

static void a_jump_acts_at_its_own_moment_on_other_motion(void **state) {
    assert_near(
        only_particle(play(ONE "gravity = 0, 100, 0\nspeed_over_life = step 0: 1, 0.31: 0"), 1)
            .position.y,
        50 * 0.403 * 0.403, 1e-4);
    assert_near(
        only_particle(play(ONE "speed = 10\ndrag = 500\ndrag_over_life = step 0: 0, 0.31: 1"), 1)
            .position.y,
        4.03 + 10.0 / 500, 1e-4);
    assert_near(only_particle(play(ONE "drift_y = 1\ndrift_y_end = 3\ndrift_y_ease = step 0: 0, "
                                       "0.31: 1\ndrift_y_over_life = step 0: 5, 0.31: 1"),
                              1)
                    .position.y,
                5 * 0.403 + 3 * 0.597, 1e-4);
    const mote_particle turned = only_particle(
        play(ONE "speed = 10\nangle = 0\nangle_end = 90\nangle_ease = step 0: 0, 0.31: 1"), 1);
    assert_vector(turned.position, 4.03, 5.97, 0, 1e-4);
    assert_vector(turned.velocity, 0, 10, 0, 1e-4);
}

static void a_fall_is_the_second_integral_of_its_curve(void **state) {
    const char *const pulls[] = {ONE "gravity = 0, 1, 0\ngravity_over_life",
                                 FAR_PULL ONE "forces = up\nforces_over_life"};
    const double times[] = {1, 1.0071};
    EACH(i, pulls) EACH(k, times) {
        const double time = times[k], late = time - 0.403;
        assert_near(only_particle(play("%s = step 0: 0, 0.31: 100", pulls[i]), time).position.y,
                    50 * late * late, 1e-4);
        assert_near(only_particle(play("%s = step 0: -9, 0.31: 0", pulls[i]), time).position.y,
                    -9 * 0.403 * (0.403 / 2 + late), 1e-4);
        /* The ramp is 10 t. Holding it at its mean gains 10 / 12 of a tick cubed in each tick. */
        assert_near(only_particle(play("%s = 0, 13", pulls[i]), time).position.y,
                    10 * pow(time, 3) / 6, 10.0 / 12 / 3600 + 2e-5);
    }
}

static void curves_on_gravity_and_forces_scale_nothing_else(void **state) {
#define SILENCED                                                                                   \
    "gravity = 0, 7, 0\nforces = up\ngravity_over_life = 0, 0\nforces_over_life = 0, 0\n"
    mote_instance *steered = play(FAR_PULL ONE SILENCED);
    assert_ok(mote_steer(steered, (mote_vector){0, 0, 0}, (mote_vector){4, 0, 0}));
    assert_vector(only_particle(steered, 1).position, 2, 0, 0, 1e-5);
    assert_vector(only_particle(play(FAR_PULL ONE SILENCED "drag = 1\nwind = 3, 0, 0"), 1).position,
                  3 * exp(-1), 0, 0, 1e-5);
    assert_vector(
        only_particle(play(FAR_PULL ONE SILENCED "velocity = 1, 0, 0\nradial_accel = 2"), 1)
            .position,
        2, 0, 0, 1e-4);
}

/* Near an attractor the step allows for the strength of the pull, which the curve changes. */
static void a_scaled_attractor_brings_particles_to_rest(void **state) {
    const double strengths[] = {0.1, 4000, -20};
    EACH(i, strengths) {
        const Crowd all =
            crowd_at(play("[emitter]\nburst = 30\nlife = 20\nshape = sphere\ndrag = 3\nforces = f\n"
                          "forces_over_life = %g, %g\n[force f]\ntype = attractor\nstrength = %g",
                          20 / strengths[i], 20 / strengths[i], strengths[i]),
                     10, 0);
        assert_int_equal(all.count, 30);
        for (size_t k = 0; k < all.count; k++) {
            assert_vector(all.at[k].position, 0, 0, 0, 1e-5);
            assert_vector(all.at[k].velocity, 0, 0, 0, 1e-4);
        }
    }
}

static void a_launch_jumps_once_on_a_key_that_is_on_a_tick(void **state) {
    for (int tenths = 1; tenths < 30; tenths++) {
        const double life = tenths / 10.0;
        const mote_particle found = only_particle(
            play("[emitter]\nburst = 1\nlife = %g\nspeed = 1\nspeed_end = 3\nspeed_ease = step 0: "
                 "0, 0.5: 1",
                 life),
            0.9 * life);
        assert_near(found.velocity.y, 3, 1e-5);
        assert_near(found.position.y, 1.7 * life, 1e-4);
    }
}

static void a_turn_within_a_tick_still_meets_a_collider(void **state) {
    /* It would reach y = 40.3 at 0.403 s, and be back below 40.2 long before the tick's end. */
    mote_instance *instance = play(
        "[emitter drop]\nburst = 1\nlife = 1.3\nspeed = 100\nspeed_over_life = step 0: 1, 0.31: "
        "-1\ncolliders = c\n[emitter mark]\nparent = drop\ntrigger = collision\nburst = 1\n"
        "[collider c]\ntype = plane\nposition = 0, 40.2, 0\nnormal = 0, -1, 0\nkill = yes");
    assert_near(only_particle(instance, 1).age, 1 - 0.402, 1e-5);

    /* This one starts at 0.403 s, and arrives a millisecond later. */
    instance =
        play("[emitter drop]\nburst = 1\nlife = 1.3\nspeed = 100\nspeed_over_life = step 0: "
             "0, 0.31: 1\ncolliders = c\n[emitter mark]\nparent = drop\ntrigger = collision\n"
             "burst = 1\n[collider c]\ntype = plane\nposition = 0, 0.1, 0\nnormal = 0, -1, 0");
    assert_near(crowd_at(instance, 1, 1).at[0].age, 1 - 0.404, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_curve_on_motion_is_integrated),
        cmocka_unit_test(a_speed_curve_of_no_area_comes_back),
        cmocka_unit_test(a_jump_acts_at_its_own_moment_on_other_motion),
        cmocka_unit_test(a_fall_is_the_second_integral_of_its_curve),
        cmocka_unit_test(curves_on_gravity_and_forces_scale_nothing_else),
        cmocka_unit_test(a_scaled_attractor_brings_particles_to_rest),
        cmocka_unit_test(a_launch_jumps_once_on_a_key_that_is_on_a_tick),
        cmocka_unit_test(a_turn_within_a_tick_still_meets_a_collider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
