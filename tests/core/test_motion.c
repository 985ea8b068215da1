/* How particles move, against the equations' own solutions. */
#include "core/playback.h"

#define ONE "[emitter]\nburst = 1\nlife = 100\n"

/* The second makes the emitter stepped without changing its motion. */
static const char *const modes[] = {"", "speed_over_life = 1, 1\n"};

static void drag_is_exact_at_any_size(void **state) {
    const mote_particle known = only_particle(play(ONE "velocity = 10, 0, 0\ndrag = 2"), 1);
    assert_near(known.velocity.x, 1.35335, 1e-5);
    assert_near(known.position.x, 4.32332, 1e-5);

    const double drags[] = {1e-9, 1e-4, 0.01, 0.49, 0.51, 0.73, 1.3, 1.99,
                            2,    29,   31,   119,  121,  1000, 1e9},
                 times[] = {0.004, 1, 2.71};
    EACH(mode, modes) EACH(i, drags) EACH(j, times) {
        const long double k = drags[i], t = times[j], once = -expm1l(-k * t) / k;
        const long double twice = k * t < 1e-6 ? t * t / 2 : (t - once) / k;
        const mote_particle found = only_particle(
            play(ONE "%svelocity = 10, 0, 0\ngravity = 0, -9.8, 0\nwind = 0, 0, 3\ndrag = %g",
                 modes[mode], drags[i]),
            times[j]);
        const double error = mode ? 1e-5 : 1e-6;
        assert_near(found.position.x, (double)(10 * once), (double)(10 * once) * error);
        assert_near(found.position.y, (double)(-9.8 * twice), (double)(9.8 * twice) * error);
        assert_near(found.position.z, (double)(3 * k * twice),
                    (double)(3 * k * twice) * error + 1e-9);
        assert_near(found.velocity.x, (double)(10 * expl(-k * t)), 10 * error);
        assert_near(found.velocity.y, (double)(-9.8 * once), (double)(9.8 * once) * error);
    }
}

static void the_newborn_are_aged_by_the_rest_of_their_step(void **state) {
    EACH(mode, modes) {
        const Crowd all = crowd_at(
            play("[emitter]\nrate = 1000\nvelocity = 100, 0, 0\n%s", modes[mode]), 0.2504, 0);
        for (size_t k = 0; k < all.count; k++)
            assert_near(all.at[k].position.x, 25.04 - 0.1 * (double)k, 2e-5);
    }
}

static void speed_over_life_scales_movement_only(void **state) {
    mote_instance *instance =
        play("[emitter]\nburst = 1\nlife = 2\nvelocity = 4, 0, 0\nspeed_over_life = 1, 0, 1");
    assert_near(only_particle(instance, 1).position.x, 2, 1e-5);
    assert_near(only_particle(instance, 1.5).position.x, 2.5, 1e-5);
    assert_near(only_particle(instance, 1.5).velocity.x, 2, 1e-5);
}

static void speed_and_angle_can_change_over_life(void **state) {
    const mote_particle slowing =
        only_particle(play("[emitter]\nburst = 1\nlife = 2\nspeed = 6\nspeed_end = 2"), 1.505);
    assert_near(slowing.velocity.y, 6 - 2 * 1.505, 1e-4);
    assert_near(slowing.position.y, 6 * 1.505 - 1.505 * 1.505, 1e-4);

    /* A quarter turn a second at speed 1 is a circle of radius 2 / pi. */
    const mote_particle turning = only_particle(
        play("[emitter]\nburst = 1\nlife = 4\nspeed = 1\nangle = 0\nangle_change = 360"), 2);
    assert_vector(turning.position, 0, 4 / M_PI, 0, 2e-4);
    assert_vector(turning.velocity, -1, 0, 0, 1e-5);
}

static void drag_can_change_over_life(void **state) {
    assert_near(
        only_particle(play("[emitter]\nburst = 1\nlife = 2\nspeed = 1\ndrag = 0\ndrag_end = 4"), 1)
            .velocity.y,
        exp(-1), 1e-5);
}

static void drift_moves_without_being_stored(void **state) {
    assert_vector(only_particle(play("[emitter]\nburst = 1\nlife = 2\ndrag = 50\ndrift_x = "
                                     "3\ndrift_y = 0\ndrift_y_end = 4"),
                                1)
                      .position,
                  3, 1, 0, 1e-5);
}

#define ON_RIM ONE "shape = disc\nradius = 2\nfill = edge\narc = 0\nposition = 5, 0, 0\n"

static void orbit_turns_about_the_axis_through_the_emitter(void **state) {
    const mote_particle found = only_particle(play(ON_RIM "orbit = 90"), 1);
    assert_vector(found.position, 5, 0, -2, 1e-5);
    assert_vector(found.velocity, -M_PI, 0, 0, 1e-4);
    assert_vector(only_particle(play(ON_RIM "orbit = 90\n[effect]\ndimensions = 2"), 1.01).position,
                  5 + 2 * cos(1.01 * M_PI / 2), 2 * sin(1.01 * M_PI / 2), 0, 1e-5);
    assert_vector(only_particle(play(ON_RIM "orbit = 180\nradius_end = 102"), 3).position, 0, 0, 0,
                  1e-4);
}

static void radial_and_tangential_acceleration(void **state) {
    assert_vector(only_particle(play(ON_RIM "radial_accel = 3"), 2).position, 13, 0, 0, 1e-4);
    assert_vector(only_particle(play(ON_RIM "tangential_accel = 3"), 0.05).velocity, 0, 0, -0.15,
                  2e-4);
}

static void an_orbit_round_an_attractor_keeps_its_radius(void **state) {
    /* A circle needs v * v = strength * r. */
    mote_instance *instance = play(ONE "position = 4, 0, 0\nvelocity = 0, 6, 0\nforces = "
                                       "pull\n[force pull]\ntype = attractor\nstrength = 9");
    for (int time = 1; time < 100; time += 7)
        assert_near(length_of(only_particle(instance, time).position), 4, 2e-3);
}

static void forces_fade_to_nothing_at_their_radius(void **state) {
    const char *effect =
        ONE "position = %g, 0, 0\nforces = f\n[force f]\ntype = %s\nstrength = 8\nradius = 4";
    assert_vector(only_particle(play(effect, 1.0, "attractor"), 1 / 60.0).velocity, -0.1, 0, 0,
                  1e-6);
    assert_vector(only_particle(play(effect, 1.0, "vortex"), 1 / 60.0).velocity, 0, 0, -0.1, 1e-6);
    const char *types[] = {"attractor", "vortex", "turbulence"};
    EACH(i, types)
    assert_vector(only_particle(play(effect, 4.5, types[i]), 1).velocity, 0, 0, 0, 0);
}

/* The first tick's acceleration of particles at rest, all over a box that is moved by `shift`. */
static Crowd sample_turbulence(int dimensions, mote_vector shift) {
    const Crowd all =
        crowd_at(play("[effect]\ndimensions = %d\n[emitter]\nburst = 4000\nshape = box\nbox_size = "
                      "20, 20, 20\nposition = %g, %g, %g\nforces = f\n"
                      "[force f]\ntype = turbulence\nstrength = 60",
                      dimensions, shift.x, shift.y, shift.z),
                 1 / 60.0, 0);
    assert_int_equal(all.count, 4000);
    return all;
}

static void turbulence_has_unit_strength_and_no_sources(void **state) {
    const float h = 0.002F;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        const Crowd here = sample_turbulence(dimensions, (mote_vector){0, 0, 0}),
                    x = sample_turbulence(dimensions, (mote_vector){h, 0, 0});
        const Crowd y = sample_turbulence(dimensions, (mote_vector){0, h, 0}),
                    z = sample_turbulence(dimensions, (mote_vector){0, 0, h});
        double power = 0, upward_power = 0, divergence = 0, change = 0;
        for (size_t i = 0; i < here.count; i++) {
            const mote_vector v = here.at[i].velocity;
            power += pow(length_of(v), 2) / 4000;
            upward_power += v.y * v.y / 4000;
            divergence += fabs((double)x.at[i].velocity.x - v.x + y.at[i].velocity.y - v.y +
                               z.at[i].velocity.z - v.z);
            change += fabs((double)x.at[i].velocity.x - v.x);
            if (dimensions == 2) assert_near(v.z, 0, 0);
        }
        assert_near(power, 1, 0.06);
        assert_near(upward_power, 1.0 / dimensions, 0.12);
        assert_true(divergence < 0.02 * change);
    }
}

static void births_lie_along_a_moving_emitter(void **state) {
    const Crowd all = crowd_at(
        play("[emitter]\nrate = 1000\nduration = 1\npath = (0, 0, 0), (100, 0, 0)\nlife = 5"), 1,
        0);
    assert_int_equal(all.count, 1000);
    for (size_t k = 0; k < all.count; k++)
        assert_vector(all.at[k].position, 0.1 * (double)k, 0, 0, 1e-5);
    const Crowd thrown = crowd_at(play("[emitter]\nrate = 10\nduration = 2\npath = (0, 0, 0), (8, "
                                       "0, 0)\ninherit_velocity = 0.5"),
                                  1, 0);
    for (size_t k = 0; k < thrown.count; k++) assert_vector(thrown.at[k].velocity, 2, 0, 0, 1e-6);
}

static void births_by_distance_are_even_whatever_the_speed(void **state) {
    const Crowd all =
        crowd_at(play("[emitter]\nrate_per_distance = 4\nduration = 1\npath = 0: (0, 0, 0), 0.1: "
                      "(3, 0, 0), 0.5: (3, 0, 0), 1: (3, 2, 0)\nlife = 5"),
                 2, 0);
    assert_int_equal(all.count, 20);
    for (size_t k = 0; k < all.count; k++)
        assert_vector(all.at[k].position, fmin((double)k / 4, 3), fmax((double)k / 4 - 3, 0), 0,
                      1e-6);
}

static void a_closed_spline_is_smooth_and_round(void **state) {
    mote_instance *instance =
        play("[emitter]\nburst = 1\nlife = forever\nspace = local\nduration = 4\npath = smooth (1, "
             "0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0), (1, 0, 0)");
    for (int i = 0; i < 40; i++)
        assert_near(length_of(only_particle(instance, i / 10.0).position), 0.986, 0.015);
    assert_vector(only_particle(instance, 1).position, 0, 1, 0, 1e-7);
    assert_vector(only_particle(instance, 0).velocity, 0, 1.5, 0, 1e-6);
    assert_vector(only_particle(instance, 4).velocity, 0, 1.5, 0, 1e-6);
}

static void local_space_carries_the_living(void **state) {
    const Crowd all = crowd_at(play("[emitter]\nrate = 10\nduration = 2\nspace = local\nspeed = "
                                    "1\npath = (0, 0, 0), (8, 0, 0)"),
                               1.505, 0);
    for (size_t k = 0; k < all.count; k++)
        assert_vector(all.at[k].position, 6.02, all.at[k].age, 0, 1e-6);
}

static void scale_keeps_the_shape(void **state) {
    const char *effect = "[effect]\nscale = %d\n[emitter]\nrate = 50\nlife = 2\nshape = "
                         "sphere\nspeed = 3\nspread = 60\ngravity = 0, -9, 0\nposition = 0, 2, 0\n"
                         "forces = f\ncolliders = c\n[force f]\ntype = turbulence\nstrength = "
                         "4\n[collider c]\ntype = plane";
    const Crowd small = crowd_at(play(effect, 1), 2, 0), large = crowd_at(play(effect, 10), 2, 0);
    assert_int_equal(small.count, large.count);
    for (size_t i = 0; i < small.count; i++) {
        assert_vector(large.at[i].position, 10 * small.at[i].position.x,
                      10 * small.at[i].position.y, 10 * small.at[i].position.z, 1e-4);
        assert_near(large.at[i].size, 1, 1e-6);
    }
}

static void an_include_is_placed_turned_scaled_and_delayed(void **state) {
    const char *path = scratch_write(scratch_folder(), "part.ini",
                                     "[effect]\nprewarm = 0.5\n[emitter p]\nburst = 1\nlife = "
                                     "9\nposition = 1, 0, 0\nvelocity = 1, 0, 0\nsize = 1 .. 2");
    mote_instance *instance = play("[include a]\nfile = %s\nposition = 0, 0, 7\nrotation = 0, 0, "
                                   "90\nscale = 2\ndelay = 1\n[include b]\nfile = %s",
                                   path, path);
    assert_int_equal(count_at(instance, 0.99, 0), 0);
    const Crowd both = crowd_at(instance, 2, MOTE_ALL_EMITTERS);
    assert_vector(both.at[0].position, 0, 5, 7, 1e-6);
    assert_vector(both.at[0].velocity, 0, 2, 0, 1e-6);
    assert_vector(both.at[1].position, 3.5, 0, 0, 1e-6);
    assert_true(both.at[0].size >= 2 && both.at[0].size != 2 * both.at[1].size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drag_is_exact_at_any_size),
        cmocka_unit_test(the_newborn_are_aged_by_the_rest_of_their_step),
        cmocka_unit_test(speed_over_life_scales_movement_only),
        cmocka_unit_test(speed_and_angle_can_change_over_life),
        cmocka_unit_test(drag_can_change_over_life),
        cmocka_unit_test(drift_moves_without_being_stored),
        cmocka_unit_test(orbit_turns_about_the_axis_through_the_emitter),
        cmocka_unit_test(radial_and_tangential_acceleration),
        cmocka_unit_test(an_orbit_round_an_attractor_keeps_its_radius),
        cmocka_unit_test(forces_fade_to_nothing_at_their_radius),
        cmocka_unit_test(turbulence_has_unit_strength_and_no_sources),
        cmocka_unit_test(births_lie_along_a_moving_emitter),
        cmocka_unit_test(births_by_distance_are_even_whatever_the_speed),
        cmocka_unit_test(a_closed_spline_is_smooth_and_round),
        cmocka_unit_test(local_space_carries_the_living),
        cmocka_unit_test(scale_keeps_the_shape),
        cmocka_unit_test(an_include_is_placed_turned_scaled_and_delayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
