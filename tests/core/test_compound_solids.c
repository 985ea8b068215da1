/* Several colliders together: seams, creases, corners, and births inside them. */
#include "core/playback.h"

#include <stdio.h>

#define FALLING "[emitter drop]\nlife = 99\ngravity = 0, -10, 0\n"
#define MARK "[emitter mark]\nparent = drop\ntrigger = collision\nburst = 1\nlife = 99\n"
#define TILE "type = box\nposition = -4, -0.5, 0\nbox_size = 8, 1, 4"

static const char *const orders[] = {"a, b", "b, a"};
static const double bounces[] = {0, 0.5, 1};

/* ---- Seams ---- */

/* Each pair makes a level floor at y = 0, with a joint at x = 0. */
static const char *const level_pairs[][2] = {
    {TILE, "type = box\nposition = 4, -0.5, 0\nbox_size = 8, 1, 4"},
    {"type = box\nposition = -3, -0.35, 0\nbox_size = 6.6, 0.7, 4",
     "type = box\nposition = 4.1, -7.3, 0\nbox_size = 8.2, 14.6, 4"},
    {"type = box\nposition = -4, 0, 0\nbox_size = 8, 0, 4",
     "type = box\nposition = 4, 0, 0\nbox_size = 8, 0, 4"},
    {"type = plane", "type = box\nposition = 0.5, -0.1, 0\nbox_size = 1, 0.2, 1"},
    {"type = plane", "type = sphere\nposition = 0, -0.3, 0\nradius = 0.3"},
    {"type = box\nposition = 0, -0.5, 0\nbox_size = 20, 1, 4",
     "type = sphere\nposition = 0, -30, 0\nradius = 30"}};

static void sliders_cross_a_level_seam(void **state) {
    EACH(pair, level_pairs) EACH(order, orders) EACH(i, bounces) {
        mote_instance *instance =
            play("[effect]\ndimensions = %d\n" FALLING "burst = 60\nposition = -1.5 .. -0.5, 0, 0\n"
                 "velocity = 5, 0, 0\ncolliders = %s\n" MARK
                 "[collider a]\n%s\nbounce = %g\n[collider b]\n%s\nbounce = %g",
                 2 + (int)(i + order) % 2, orders[order], level_pairs[pair][0], bounces[i],
                 level_pairs[pair][1], bounces[i]);
        const Crowd start = crowd_at(instance, 0, 0), end = crowd_at(instance, 0.605, 0);
        for (size_t k = 0; k < end.count; k++) {
            assert_vector(end.at[k].velocity, 5, 0, 0, 1e-5);
            assert_vector(end.at[k].position, start.at[k].position.x + 3.025, 0, 0, 1e-4);
        }
        assert_int_equal(crowd_now(instance, 1).count, 0);
    }
}

static void a_bounce_on_a_seam_is_that_of_a_floor(void **state) {
    /* From a height of 0.2 they land at 0.2 s, within a few floats of the joint, at speed 2. */
    EACH(pair, level_pairs) EACH(order, orders) for (int vx = -1; vx <= 1; vx++) {
        const Crowd all = crowd_at(
            play(FALLING
                 "burst = 60\nposition = %g +- 2e-6, 0.2, 0\nvelocity = %d, 0, 0\ncolliders "
                 "= %s\n[collider a]\n%s\n[collider b]\n%s",
                 -0.2 * vx, vx, orders[order], level_pairs[pair][0], level_pairs[pair][1]),
            0.3, 0);
        for (size_t k = 0; k < all.count; k++) {
            assert_vector(all.at[k].velocity, vx, 0, 0, 2e-4);
            assert_near(all.at[k].position.y, 0.05, 1e-4);
        }
    }
}

static const double ball_radii[] = {1e-6, 2e-5, 1e-3, 0.2, 3};

static void balls_cross_a_level_seam(void **state) {
    EACH(pair, level_pairs) EACH(order, orders) EACH(i, ball_radii) for (int n = 2; n <= 3; n++) {
        mote_instance *instance = play(
            "[effect]\ndimensions = %d\n" FALLING "burst = 60\nposition = -1.5 .. -0.5, %g, 0\n"
            "velocity = 5, 0, 0\nsize = %g\ncollision_size = 2\ncolliders = %s\n" MARK
            "[collider a]\n%s\n[collider b]\n%s",
            n, ball_radii[i], ball_radii[i], orders[order], level_pairs[pair][0],
            level_pairs[pair][1]);
        const Crowd end = crowd_at(instance, 0.605, 0);
        for (size_t k = 0; k < end.count; k++) {
            assert_vector(end.at[k].velocity, 5, 0, 0, 1e-4);
            assert_near(end.at[k].position.y, ball_radii[i], 1e-4);
        }
        assert_int_equal(crowd_now(instance, 1).count, 0);
    }
}

static void a_ball_bounces_on_a_seam_as_on_a_floor(void **state) {
    EACH(pair, level_pairs)
    EACH(order, orders) EACH(i, ball_radii) for (int vx = -1; vx <= 1; vx++) {
        const Crowd all = crowd_at(
            play(FALLING
                 "burst = 60\nposition = %g +- 2e-6, %.9g, 0\nvelocity = %d, 0, 0\nsize = %g\n"
                 "collision_size = 2\ncolliders = %s\n[collider a]\n%s\n[collider b]\n%s",
                 -0.2 * vx, 0.2 + ball_radii[i], vx, ball_radii[i], orders[order],
                 level_pairs[pair][0], level_pairs[pair][1]),
            0.3, 0);
        for (size_t k = 0; k < all.count; k++) {
            assert_vector(all.at[k].velocity, vx, 0, 0, 2e-4);
            assert_near(all.at[k].position.y, 0.05 + ball_radii[i], 1e-4);
        }
    }
}

static void seams_stay_level_when_a_host_turns_and_moves_them(void **state) {
    EACH(pair, level_pairs) {
        mote_instance *instance =
            play("[emitter]\nlife = 9\ndelay = 0.5\nburst = 60\nposition = -1.5 .. -0.5, 0, 0\n"
                 "velocity = 5, 0, 0\ngravity = 0, -10, 0\ncolliders = a, b\n"
                 "[collider a]\n%s\n[collider b]\n%s",
                 level_pairs[pair][0], level_pairs[pair][1]);
        advance_by(instance, 0.1);
        const mote_placement placement = {{20, 3, -7}, {0, 30, 0}, 1};
        assert_ok(mote_move(instance, &placement));
        advance_by(instance, 1);
        const Crowd all = crowd_now(instance, 0);
        assert_int_equal(all.count, 60);
        for (size_t k = 0; k < all.count; k++)
            assert_vector(all.at[k].velocity, 5 * sqrt(0.75), 0, -2.5, 1e-3);
    }
}

static void a_step_or_a_wall_still_bounces(void **state) {
    const char *const floors[] = {"type = plane", TILE};
    const char *const walls[] = {"position = 4, -0.499, 0\nbox_size = 8, 1, 4",
                                 "position = 1, 1, 0\nbox_size = 2, 2, 2",
                                 "position = 0, 0.35, 0\nbox_size = 0, 0.7, 2"};
    EACH(i, floors) EACH(k, walls) EACH(order, orders) {
        const mote_particle found = only_particle(
            play(FALLING "burst = 1\nposition = -1.005, 0, 0\nvelocity = 1, 0, 0.25\ncolliders = "
                         "%s\n[collider a]\n%s\n[collider b]\ntype = box\n%s",
                 orders[order], floors[i], walls[k]),
            2.005);
        assert_vector(found.velocity, -0.5, 0, 0.25, 1e-5);
        assert_vector(found.position, -0.5, 0, 0.50125, 1e-4);
    }
}

static void a_patch_level_with_the_floor_grips_and_kills(void **state) {
    const char *effect =
        FALLING "burst = 1\nposition = -0.51, 0, 0\nvelocity = 1, 0, 0\ncolliders = "
                "%s\n[collider a]\ntype = plane\nfriction = %g\n"
                "[collider b]\n%s\n%s";
    EACH(order, orders) {
        mote_instance *lava = play(effect, orders[order], 0.0, level_pairs[0][1], "kill = yes");
        assert_int_equal(count_at(lava, 0.5, 0), 1);
        assert_int_equal(count_at(lava, 0.54, 0), 0);
        mote_instance *rug = play(effect, orders[order], 0.01, TILE, "friction = 0.1");
        assert_near(only_particle(rug, 0.5).velocity.x, pow(0.9, 30), 1e-6);
    }
}

/* ---- Creases and corners ---- */

#define GUTTER                                                                                     \
    "colliders = a, b\n[collider a]\ntype = plane\nnormal = 1, %g, 0\nbounce = %g\nfriction = "    \
    "%g\n"                                                                                         \
    "[collider b]\ntype = plane\nnormal = -1, %g, 0\nbounce = %g\nfriction = %g"

static const double leans[] = {0.001, 0.02, 0.5, 1, 3, 100, 1e4};

static double energy_of(mote_particle particle) {
    return pow(length_of(particle.velocity), 2) / 2 + 10 * particle.position.y;
}

static void a_gutter_loses_no_time_and_gains_no_energy(void **state) {
    EACH(i, leans) EACH(k, bounces) {
        const double lean = leans[i], bounce = bounces[k];
        mote_instance *instance =
            play(FALLING "burst = 8\nposition = 0 +- %g, 1, 0\nvelocity = 0, 0, 1\n" GUTTER,
                 fmin(lean, 1) / 2, lean, bounce, 0.0, lean, bounce, 0.0);
        Crowd before = crowd_at(instance, 0, 0);
        for (int step = 1; step <= 10; step++) {
            advance_by(instance, 0.5);
            const Crowd now = crowd_now(instance, 0);
            for (size_t n = 0; n < now.count; n++) {
                const mote_vector at = now.at[n].position;
                assert_near(at.z, 0.5 * step, 1e-4);
                assert_true(lean * at.y >= fabsf(at.x));
                assert_true(energy_of(now.at[n]) < energy_of(before.at[n]) + 1e-3);
                if (step == 10 && bounce < 1 && lean <= 1)
                    assert_vector(now.at[n].velocity, 0, 0, 1, 1e-4);
            }
            before = now;
        }
    }
}

static void a_gutter_takes_its_friction_once_a_tick(void **state) {
    EACH(i, leans) {
        const mote_particle found =
            only_particle(play(FALLING "burst = 1\nvelocity = 0, 0, 1\n" GUTTER, leans[i], 0.5,
                               0.02, leans[i], 0.5, 0.01),
                          1);
        assert_vector(found.velocity, 0, 0, pow(0.98, 60), 1e-5);
        assert_near(found.position.z, 0.98 * (1 - pow(0.98, 60)) / 0.02 / 60, 5e-3);
    }
}

static void a_particle_slides_down_a_sloping_gutter(void **state) {
    /* The crease runs along (2, -1, 2) / 3, so gravity gives 10 / 3 along it. The normals are
     * (1, 0, -1), either way, plus some of (1, 4, 1). */
    EACH(i, leans) {
        const double lean = leans[i];
        if (lean < 0.01 || lean > 1e3) continue; /* floats would turn the crease itself */
        mote_instance *instance =
            play(FALLING "burst = 1\ncolliders = a, b\n" MARK
                         "[collider a]\ntype = plane\nnormal = %.9g, %.9g, %.9g\n"
                         "[collider b]\ntype = plane\nnormal = %.9g, %.9g, %.9g",
                 lean + 1, 4 * lean, lean - 1, lean - 1, 4 * lean, lean + 1);
        assert_vector(crowd_at(instance, 3, 0).at[0].position, 10, -5, 10, 2e-3);
        assert_int_equal(crowd_now(instance, 1).count, 0);
    }
}

static void a_crease_that_ends_at_the_edge_of_a_box_holds(void **state) {
    EACH(i, leans) EACH(order, orders) {
        const mote_particle found = only_particle(
            play(FALLING
                 "burst = 1\nposition = -1.5001, -1, 0\nvelocity = 0.01, 0, 1\ncolliders = "
                 "%s\n[collider a]\ntype = plane\nposition = -1.5, -2, 0\nnormal = 1, %g, 0\n"
                 "bounce = 0\n[collider b]\ntype = box\nposition = -0.5, -1, 0\nbox_size = 2, "
                 "2, 20",
                 orders[order], fmin(leans[i], 3)),
            4);
        assert_vector(found.position, -1.5, -2, 4, 5e-3);
    }
}

static void a_funnel_brings_all_to_rest(void **state) {
    for (int sides = 3; sides <= 6; sides++) {
        char planes[800];
        int length = 0;
        for (int i = 0; i < sides; i++)
            length += snprintf(planes + length, sizeof planes - (size_t)length,
                               "[collider p%d]\ntype = plane\nnormal = %g, 0.4, %g\n", i,
                               cos(2 * M_PI * i / sides), sin(2 * M_PI * i / sides));
        mote_instance *instance =
            play(FALLING "burst = 20\nposition = 0, 1, 0\nspeed = 2\nspread = 180\ncolliders = "
                         "%.*s\n" MARK "%s",
                 4 * sides - 2, "p0, p1, p2, p3, p4, p5", planes);
        const size_t collisions = count_at(instance, 4, 1);
        assert_int_equal(count_at(instance, 5, 1), collisions);
        const Crowd all = crowd_now(instance, 0);
        for (size_t k = 0; k < all.count; k++) {
            assert_vector(all.at[k].position, 0, 0, 0, 1e-5);
            assert_vector(all.at[k].velocity, 0, 0, 0, 1e-5);
        }
    }
}

static void a_particle_runs_along_the_groove_between_two_spheres(void **state) {
    /* They meet in a circle of radius 8 about the x axis, and it starts at the top. */
    mote_instance *instance =
        play(FALLING "burst = 1\nposition = 0, 8, 0\nvelocity = 0, 0, 1\ncolliders = a, b\n"
                     "[collider a]\ntype = sphere\nposition = -6, 0, 0\nradius = 10\nbounce = 0\n"
                     "[collider b]\ntype = sphere\nposition = 6, 0, 0\nradius = 10\nbounce = 0");
    const mote_particle found = only_particle(instance, 1);
    const double rate = sqrt(10.0 / 8); /* of an inverted pendulum, at small angles */
    /* On a curve it slides along one tangent a tick, so it may lag by half a tick. */
    assert_near(8 * atan2f(found.position.z, found.position.y), sinh(rate) / rate,
                cosh(rate) / 120);
    assert_near(hypotf(found.position.y, found.position.z), 8, 1e-3);
    assert_true(energy_of(found) <= 80.5001);
}

static void rattling_between_walls_costs_no_time_or_speed(void **state) {
    const mote_particle found = only_particle(
        play(
            "[emitter]\nburst = 1\nlife = 9\nvelocity = 3, 1000, 0\ngravity = 0, 0, 2\ncolliders = "
            "a, b\n[collider a]\ntype = plane\nposition = 0, -0.05, 0\nbounce = 1\n[collider b]\n"
            "type = plane\nposition = 0, 0.05, 0\nnormal = 0, -1, 0\nbounce = 1"),
        2.005);
    assert_vector(found.position, 6.015, 0, 2.005 * 2.005, 0.0501);
    assert_near(found.position.x, 6.015, 1e-3);
    assert_near(fabsf(found.velocity.y), 1000, 1e-2);
}

/* ---- Births inside ---- */

#define CRATE "type = box\nposition = 0, 1, 0\nbox_size = 2, 2, 2"

static void births_under_a_crate_leave_by_its_nearest_side(void **state) {
    const double heights[] = {0.05, 0, -0.2};
    EACH(i, heights) EACH(order, orders) for (int dimensions = 2; dimensions <= 3; dimensions++) {
        mote_instance *instance =
            play("[effect]\ndimensions = %d\n" FALLING "burst = 50\nposition = 0.3 .. 0.9, %g, 0\n"
                 "colliders = %s\n[collider a]\ntype = plane\n[collider b]\n" CRATE,
                 dimensions, heights[i], orders[order]);
        const Crowd all = crowd_at(instance, 1, 0);
        for (size_t k = 0; k < all.count; k++) {
            assert_vector(all.at[k].position, 1, 0, 0, 1e-5);
            assert_true(all.at[k].position.x >= 1 && all.at[k].position.y >= 0);
        }
    }
}

static void births_in_a_heap_of_solids_end_outside_them_all(void **state) {
    const Crowd all = crowd_at(
        play("[emitter]\nburst = 2000\nshape = box\nbox_size = 5, 5, 5\ncolliders = a, b, c, d, e\n"
             "[collider a]\ntype = plane\nnormal = 0.2, 1, 0\n[collider b]\n" CRATE
             "\n[collider c]\ntype = box\nposition = 2, 1, 0\nbox_size = 2, 2, 2\n"
             "[collider d]\ntype = sphere\nposition = -1, 0, 1\nradius = 1.5\n"
             "[collider e]\ntype = plane\nposition = 0, 1.5, 0\nnormal = 0, -1, 0"),
        0.01, 0);
    assert_int_equal(all.count, 2000);
    for (size_t k = 0; k < all.count; k++) {
        const mote_vector at = all.at[k].position;
        assert_true(0.2 * at.x + at.y >= 0 && at.y <= 1.5);
        assert_true(at.x <= -1 || at.x >= 3 || at.y <= 0 || fabsf(at.z) >= 1);
        assert_true(distance_between(at, (mote_vector){-1, 0, 1}) >= 1.5);
    }
}

/* The last moment lies between two ticks. A child that the birth starts begins outside too. */
static void a_birth_inside_is_outside_from_age_0(void **state) {
    const double moments[] = {0, 0.5, 0.5078125};
    EACH(i, moments) EACH(order, orders) {
        mote_instance *instance =
            play(FALLING "burst = %.7f: 1\nposition = 0.9, 0.05, 0\nspeed = 2\ncolliders = %s\n"
                         "[emitter mark]\nparent = drop\ntrigger = birth\nburst = 1\n"
                         "[collider a]\ntype = plane\n[collider b]\n" CRATE,
                 moments[i], orders[order]);
        for (size_t emitter = 0; emitter < 2; emitter++) {
            const Crowd born = crowd_at(instance, moments[i], emitter);
            assert_int_equal(born.count, 1);
            assert_vector(born.at[0].position, 1, 0.05, 0, 1e-5);
        }
    }
}

/* Thrown up from the floor at 2, it is highest at 0.2 s, at a height of 0.2. */
static void a_birth_under_a_floor_flies_as_one_on_it(void **state) {
    mote_instance *instance = play(FALLING "burst = 1\nposition = 0, -1, 0\nspeed = 2\n"
                                           "colliders = a\n[collider a]\ntype = plane");
    assert_vector(only_particle(instance, 0.2).position, 0, 0.2, 0, 1e-5);
}

static void a_birth_in_the_joint_of_two_boxes_is_inside(void **state) {
    EACH(order, orders) {
        mote_instance *instance = play(FALLING "burst = 1\nposition = 0, -0.3, 0\ncolliders = %s\n"
                                               "[collider a]\n%s\n[collider b]\n%s",
                                       orders[order], level_pairs[0][0], level_pairs[0][1]);
        assert_vector(only_particle(instance, 1).position, 0, 0, 0, 1e-5);
    }
}

static void a_2d_box_puts_births_out_in_the_plane(void **state) {
    const char *const sizes[] = {"4, 6", "4, 6, 0.1"};
    EACH(i, sizes) {
        mote_instance *instance =
            play("[effect]\ndimensions = 2\n[emitter]\nburst = 1\nposition = "
                 "1, 0\ncolliders = a\n[collider a]\ntype = box\nbox_size = %s",
                 sizes[i]);
        assert_vector(only_particle(instance, 0.5).position, 2, 0, 0, 1e-5);
    }
}

static void a_crate_that_a_host_moves_pushes_particles_aside(void **state) {
    mote_instance *instance = play(FALLING "burst = 1\nposition = 3, 0, 0\ncolliders = a, b\n"
                                           "[collider a]\ntype = plane\n[collider b]\n" CRATE);
    advance_by(instance, 0.1);
    const mote_placement placement = {{2.5F, 0, 0}, {0, 0, 0}, 1};
    assert_ok(mote_move(instance, &placement));
    advance_by(instance, 0.1);
    assert_vector(crowd_now(instance, 0).at[0].position, 3.5, 0, 0, 1e-5);
}

static void a_particle_with_no_way_out_stays_still(void **state) {
    mote_instance *instance =
        play(FALLING "burst = 1\nposition = 1, 0.5, 3\nspeed = 4\ncolliders = a, b\n" MARK
                     "[collider a]\ntype = plane\nposition = 0, 1, 0\n"
                     "[collider b]\ntype = plane\nnormal = 0, -1, 0");
    const mote_particle found = only_particle(instance, 1.005);
    assert_vector(found.position, 1, 0.5, 3, 0);
    assert_vector(found.velocity, 0, 0, 0, 0);
}

static void a_birth_inside_a_deadly_solid_dies_in_either_order(void **state) {
    EACH(order, orders) {
        mote_instance *instance =
            play(FALLING "burst = 1\nposition = 0, 1, 0\ncolliders = %s\n[collider a]\ntype = "
                         "sphere\nradius = 4\n[collider b]\n" CRATE "\nkill = yes",
                 orders[order]);
        assert_int_equal(count_at(instance, 0.1, 0), 0);
    }
}

/* ---- The same bits ---- */

/* Neighbouring lanes are buried, cornered, on seams and free, all at once. */
static void no_particle_depends_on_its_neighbours(void **state) {
    const mote_effect *effect = effect_of(
        FALLING
        "burst = 300\nshape = box\nbox_size = 5, 5, 5\nspeed = 0 .. 40\nspread = 180\n"
        "speed_over_life = repeat 300 1, 2, 0.5\ncolliders = a, b, c, d, e\n"
        "[collider a]\n" TILE "\n[collider b]\n%s\nfriction = 0.1\n"
        "[collider c]\ntype = sphere\nposition = 0, 0, 1\nbounce = 0\n"
        "[collider d]\ntype = plane\nposition = 0, -2, 0\nnormal = 1, 0.2, 0.1\nbounce = 1\n"
        "[collider e]\ntype = plane\nposition = 0, -2, 0\nnormal = -1, 0.3, 0",
        level_pairs[0][1]);
    mote_instance_options options = mote_instance_defaults();
    options.simd = MOTE_SIMD_OFF;
    const Crowd alone = crowd_at(instance_of(effect, &options), 2.005, 0);
    for (options.simd = MOTE_SIMD_BASELINE; options.simd <= MOTE_SIMD_AVX512; options.simd++) {
        const Crowd together = crowd_at(instance_of(effect, &options), 2.005, 0);
        for (size_t k = 0; k < alone.count; k++) {
            assert_memory_equal(&alone.at[k].position, &together.at[k].position,
                                sizeof(mote_vector));
            assert_memory_equal(&alone.at[k].velocity, &together.at[k].velocity,
                                sizeof(mote_vector));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sliders_cross_a_level_seam),
        cmocka_unit_test(a_bounce_on_a_seam_is_that_of_a_floor),
        cmocka_unit_test(balls_cross_a_level_seam),
        cmocka_unit_test(a_ball_bounces_on_a_seam_as_on_a_floor),
        cmocka_unit_test(seams_stay_level_when_a_host_turns_and_moves_them),
        cmocka_unit_test(a_step_or_a_wall_still_bounces),
        cmocka_unit_test(a_patch_level_with_the_floor_grips_and_kills),
        cmocka_unit_test(a_gutter_loses_no_time_and_gains_no_energy),
        cmocka_unit_test(a_gutter_takes_its_friction_once_a_tick),
        cmocka_unit_test(a_particle_slides_down_a_sloping_gutter),
        cmocka_unit_test(a_crease_that_ends_at_the_edge_of_a_box_holds),
        cmocka_unit_test(a_funnel_brings_all_to_rest),
        cmocka_unit_test(a_particle_runs_along_the_groove_between_two_spheres),
        cmocka_unit_test(rattling_between_walls_costs_no_time_or_speed),
        cmocka_unit_test(births_under_a_crate_leave_by_its_nearest_side),
        cmocka_unit_test(births_in_a_heap_of_solids_end_outside_them_all),
        cmocka_unit_test(a_birth_inside_is_outside_from_age_0),
        cmocka_unit_test(a_birth_under_a_floor_flies_as_one_on_it),
        cmocka_unit_test(a_birth_in_the_joint_of_two_boxes_is_inside),
        cmocka_unit_test(a_2d_box_puts_births_out_in_the_plane),
        cmocka_unit_test(a_crate_that_a_host_moves_pushes_particles_aside),
        cmocka_unit_test(a_particle_with_no_way_out_stays_still),
        cmocka_unit_test(a_birth_inside_a_deadly_solid_dies_in_either_order),
        cmocka_unit_test(no_particle_depends_on_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
