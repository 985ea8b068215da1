/* Particles that come to rest: on a point that pulls them, and with the heading that they had. */
#include "core/playback.h"

#define PULL "forces = pull\n[force pull]\ntype = attractor\nstrength = "

/* ---- Pulls ---- */

static void damped_particles_come_to_rest_on_a_pull(void **state) {
    const struct {
        const char *keys;
        double seconds, x;
    } cases[] = {{"drag = 3\n" PULL "10", 10, 0},
                 {"drag = 0.3\n" PULL "10", 60, 0},
                 {"drag = 40\n" PULL "10", 10, 0},
                 {"drag = 3\n" PULL "5000", 10, 0},
                 {"drag = 3\n" PULL "10\nradius = 9\nposition = 3, 0, 0", 12, 3},
                 {"drag = 3\nspeed_over_life = 5, 5\n" PULL "10", 10, 0},
                 {"drag = 3\n" PULL "10\n[effect]\ndimensions = 2", 10, 0},
                 {"drag = 3\nradial_accel = -10\n" PULL "10", 10, 0},
                 {"drag = 3\nposition = -2, 0, 0\nradial_accel = -20 .. -5", 10, -2}};
    EACH(i, cases) {
        const Crowd all =
            crowd_at(play("[emitter]\nburst = 50\nlife = 99\nshape = sphere\nspeed = 0 .. 1\n%s",
                          cases[i].keys),
                     cases[i].seconds + 0.005, 0);
        for (size_t k = 0; k < all.count; k++) {
            assert_vector(all.at[k].position, cases[i].x, 0, 0, 1e-6);
            assert_vector(all.at[k].velocity, 0, 0, 0, 1e-6);
        }
    }
}

static void a_pull_holds_particles_still_against_weaker_gravity(void **state) {
    const Crowd all = crowd_at(play("[emitter]\nburst = 50\nlife = 99\nshape = sphere\ndrag = "
                                    "3\ngravity = 0, -6, 0\n" PULL "10"),
                               15, 0);
    for (size_t k = 0; k < all.count; k++) {
        assert_vector(all.at[k].position, 0, 0, 0, 2 * 10.0 / 3600);
        assert_vector(all.at[k].velocity, 0, 0, 0, 1e-6);
    }
}

static void undamped_swings_through_an_attractor_keep_their_energy(void **state) {
    const Crowd all = crowd_at(play("[emitter]\nburst = 50\nlife = 99\nshape = sphere\nfill = "
                                    "edge\nspeed = 0 .. 0.1\n" PULL "10"),
                               30, 0);
    for (size_t k = 0; k < all.count; k++)
        assert_near(pow(length_of(all.at[k].velocity), 2) / 2 + 10 * length_of(all.at[k].position),
                    10, 0.05);
}

/* ---- Headings ---- */

#define NEEDLE "[emitter]\nburst = 1\nlife = 20\nsize = 1\nfacing = velocity\n"
#define LAUNCHED NEEDLE "speed = 5\ndirection = 3, -4, 0\n"

static mote_vector top_of(const mote_batch *batch) {
    assert_int_equal(batch->count, 1);
    return (mote_vector){batch->up[0][0], batch->up[1][0], batch->up[2][0]};
}

static mote_vector top_now(mote_instance *instance) {
    const mote_view front = {{0, 0, 9}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, true};
    const mote_batch *batch = NULL;
    assert_ok(mote_draw(instance, &front, &batch));
    return top_of(batch);
}

static void a_particle_that_stops_keeps_its_heading(void **state) {
    const char *const stops[] = {
        LAUNCHED "speed_over_life = 0: 1, 0.05: 0",
        LAUNCHED "speed_over_life = smooth 0: 1, 0.0513: 0\nstretch = 0.1",
        LAUNCHED "speed_over_life = 0",
        LAUNCHED "speed_end = 0\nspeed_ease = 0: 0, 0.05: 1",
        LAUNCHED "drag = 100",
        LAUNCHED "drag = 100\ndrag_end = 200",
        NEEDLE "drift_x = 3\ndrift_y = -4\ndrift_x_over_life = step 0: 1, 0.05: 0\n"
               "drift_y_over_life = step 0: 1, 0.05: 0",
        LAUNCHED "colliders = c\n[collider c]\ntype = plane\nposition = 1, 0, 0\nnormal = -3, 1, "
                 "0\nbounce = 0\nfriction = 1",
        NEEDLE "space = local\nduration = 1\npath = (0, 0, 0), (-1, 0, 0), (2, -4, 0)",
        NEEDLE "space = local\nduration = 20\npath = 0: (0, 0, 0), 0.05: (3, -4, 0), 0.9: (3, -4, "
               "0), 1: (0, 0, 0)"};
    const double times[] = {1.1, 2.005, 9};
    EACH(i, stops)
    EACH(k, times)
    assert_vector(top_of(batches_at(play("%s", stops[i]), times[k])), 0.6, -0.8, 0, 1e-3);
}

static void an_arrow_stays_as_it_struck_the_ground(void **state) {
    /* It lands just after 1 s, at a velocity of (7.5, -10). */
    mote_instance *instance =
        play(NEEDLE "position = 0, 5.01, 0\nvelocity = 7.5, 0, 0\ngravity = 0, -10, 0\ncolliders = "
                    "c\n[collider c]\ntype = box\nposition = 0, -50, 0\nbox_size = 100, 100, 100\n"
                    "bounce = 0\nfriction = 1");
    const double times[] = {1.01, 2, 2.0001, 2.001, 2.01};
    EACH(i, times) assert_vector(top_of(batches_at(instance, times[i])), 0.6, -0.8, 0, 1e-3);
}

static void a_needle_on_an_attractor_lies_still(void **state) {
    mote_instance *instance = play(NEEDLE "drag = 3\n" PULL "10\nposition = 3, -4, 0");
    const mote_vector top = top_of(batches_at(instance, 12));
    assert_near(fabs(0.6 * top.x - 0.8 * top.y), 1, 1e-3);
    for (int step = 0; step < 20; step++) {
        assert_ok(mote_advance(instance, 0.0071));
        assert_vector(top_now(instance), top.x, top.y, top.z, 0);
    }
}

static void a_heading_outlasts_what_a_host_changes(void **state) {
    mote_instance *instance = play("[params]\nslow = 100\npull = 0\n" LAUNCHED
                                   "drag = $slow\ntangential_accel = $pull\naxis = 3, -4, 0");
    const struct {
        const char *name;
        double value;
    } changes[] = {{"slow", 90}, {"slow", 80}, {"slow", 70}, {"pull", 1e-9}};
    EACH(i, changes) {
        advance_by(instance, 1);
        assert_ok(mote_set_parameter(instance, changes[i].name, &changes[i].value, 1));
        advance_by(instance, 1);
        assert_vector(top_now(instance), 0.6, -0.8, 0, 1e-5);
    }

    instance = play(NEEDLE "space = local");
    advance_by(instance, 0.1);
    assert_ok(mote_move(instance, &(mote_placement){{3, -4, 0}, {0, 0, 0}, 1}));
    advance_by(instance, 1);
    assert_vector(top_now(instance), 0.6, -0.8, 0, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damped_particles_come_to_rest_on_a_pull),
        cmocka_unit_test(a_pull_holds_particles_still_against_weaker_gravity),
        cmocka_unit_test(undamped_swings_through_an_attractor_keep_their_energy),
        cmocka_unit_test(a_particle_that_stops_keeps_its_heading),
        cmocka_unit_test(an_arrow_stays_as_it_struck_the_ground),
        cmocka_unit_test(a_needle_on_an_attractor_lies_still),
        cmocka_unit_test(a_heading_outlasts_what_a_host_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
