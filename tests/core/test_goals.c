/* `scatter` and `goal`, against their formula. */
#include "core/ribbon_quads.h"

#define ONE "[emitter bolt]\nburst = 1\nlife = 2\n"
#define WILD                                                                                       \
    "speed = 3 .. 9\nspread = 180\ndrag = 0 .. 3\nforces = whirl\n"                                \
    "[force whirl]\ntype = turbulence\nstrength = 30\n"

static void a_child_is_born_at_the_goal_at_exactly_the_life(void **state) {
    const char *eases[] = {"0, 1", "ease_in 0, 1", "ease_in_out 0, 1", "smooth 0, 1.4, 1"};
    EACH(i, eases) {
        mote_instance *instance =
            play("[emitter bolt]\nburst = 50\nlife = 0.737\ngoal = 3, 1, 0\ngoal_ease = %s\n" WILD
                 "[emitter burst]\nparent = bolt\nburst = 1\nlife = 9",
                 eases[i]);
        assert_int_equal(count_at(instance, 0.7369, 1), 0);
        const Crowd all = crowd_at(instance, 1, 1);
        assert_int_equal(all.count, 50);
        for (size_t k = 0; k < all.count; k++) {
            assert_vector(all.at[k].position, 3, 1, 0, i == 0 ? 0 : 5e-6);
            assert_near(all.at[k].age, 1 - 0.737, 1e-7);
        }
    }
}

/* With s = t / 2, the place is (0, 4t, 0) (1 - s^3) + (6, 0, 0) s^3. */
static void the_place_and_its_rate_are_the_blend(void **state) {
    mote_instance *instance =
        play(ONE "velocity = 0, 4, 0\ngoal = 6, 0, 0\ngoal_ease = ease_in 0, 1\nsize = 1\n"
                 "facing = velocity");
    for (int step = 0; step < 9; step++) {
        const double t = 0.013 + 0.23 * step, e = pow(t / 2, 3), rate = 1.5 * pow(t / 2, 2);
        const double vx = 6 * rate, vy = 4 * (1 - e) - 4 * t * rate;
        const mote_particle bolt = only_particle(instance, t);
        assert_vector(bolt.position, 6 * e, 4 * t * (1 - e), 0, 1e-5);
        assert_vector(bolt.velocity, vx, vy, 0, 1e-5);
        const mote_batch *sprite = batches_at(instance, t);
        assert_near(sprite->x[0], bolt.position.x, 0);
        assert_near(sprite->up[0][0], vx / hypot(vx, vy), 1e-5);
    }
}

static void one_at_rest_points_at_its_goal(void **state) {
    const mote_batch *sprite =
        batches_at(play(ONE "goal = -5, 0\ngoal_ease = 0, 0, 1\nfacing = velocity\nsize = 1"), 0.5);
    assert_near(sprite->up[0][0], -1, 1e-6);
}

static void a_child_inherits_the_velocity_of_arrival(void **state) {
    const Crowd all = crowd_at(play(ONE "goal = 6, 0, 0\ngoal_ease = ease_in 0, 1\n[emitter b]\n"
                                        "parent = bolt\nburst = 1\ninherit_velocity = 1"),
                               2.5, 1);
    assert_vector(all.at[0].velocity, 9, 0, 0, 1e-5);
}

static void scatter_is_an_offset_that_goes_home(void **state) {
    mote_instance *instance = play(ONE "position = 1, 0, 0\nscatter = 0, 8, 0");
    assert_vector(only_particle(instance, 0).position, 1, 8, 0, 0);
    assert_vector(only_particle(instance, 1.5).position, 1, 2, 0, 1e-6);
    assert_vector(only_particle(instance, 1.5).velocity, 0, -4, 0, 1e-6);
    const mote_particle away =
        only_particle(play(ONE "scatter = 0, 8, 0\nscatter_over_life = repeat 2 0, 1"), 1.25);
    assert_vector(away.position, 0, 2, 0, 1e-6);
    assert_vector(away.velocity, 0, 8, 0, 1e-5);
}

/* Half of a ball's radius holds an eighth of it, and half of a disc's a quarter. */
static void one_number_is_a_ball(void **state) {
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        const Crowd all = crowd_at(
            play("[effect]\ndimensions = %d\n[emitter]\nburst = 20000\nscatter = 2", dimensions), 0,
            0);
        double inner = 0, above = 0, depth = 0;
        for (size_t i = 0; i < all.count; i++) {
            assert_true(length_of(all.at[i].position) <= 2.00001);
            inner += length_of(all.at[i].position) < 1;
            above += all.at[i].position.y > 0;
            depth = fmax(depth, all.at[i].position.z);
        }
        assert_near(inner / 20000, pow(0.5, dimensions), 0.01);
        assert_near(above / 20000, 0.5, 0.015);
        assert_near(depth, dimensions == 2 ? 0 : 2, 0.05);
    }
}

static void forces_act_on_the_flight(void **state) {
    const char *pull = "forces = pull\n[force pull]\ntype = attractor\nposition = 0, 9, 0";
    const mote_vector flight = only_particle(play(ONE "%s", pull), 1).position;
    assert_vector(only_particle(play(ONE "scatter = 4, 0, 0\n%s", pull), 1).position, flight.x + 2,
                  flight.y, 0, 1e-6);
}

static void a_trail_follows_the_place(void **state) {
    const mote_batch *trail =
        batches_at(play(ONE "scatter = 0, 2, 0\ngoal = 4, 0, 0\ntrail = 5"), 1.003);
    const double s = 1.003 / 2;
    assert_vector(head_of(trail), 4 * s, 2 * (1 - s) * (1 - s), 0, 1e-5);
    assert_vector(tail_of(trail), 0, 2, 0, 1e-5);
}

static void a_goal_follows_its_parameter_in_flight(void **state) {
    mote_instance *instance = play("[params]\nreach = 2\n" ONE "goal = $reach .. $reach + 1, 0, 0");
    advance_by(instance, 0.5);
    const double drawn = crowd_now(instance, 0).at->position.x * 4;
    assert_ok(mote_set_parameter(instance, "reach", &(double){12}, 1));
    advance_by(instance, 0.5);
    assert_near(crowd_now(instance, 0).at->position.x, (drawn + 10) / 2, 1e-5);
}

static void a_goal_is_in_its_own_files_space(void **state) {
    const char *spaces[] = {"world", "local"};
    EACH(i, spaces) {
        mote_instance *instance = play(ONE "goal = 2, 0, 0\nspace = %s\n[emitter b]\nparent = "
                                           "bolt\nburst = 1\nlife = 9",
                                       spaces[i]);
        advance_by(instance, 1);
        assert_ok(mote_move(instance, &(mote_placement){{10, 0, 0}, {0, 0, 90}, 1}));
        advance_by(instance, 1.5);
        assert_vector(crowd_now(instance, 1).at->position, 10, 2, 0, 1e-5);
    }
}

static void note_goal(void *user, mote_outline kind, mote_vector from, mote_vector to) {
    double *found = user;
    if (kind != MOTE_OUTLINE_GOAL) return;
    found[0]++;
    found[1] = fmax(found[1], distance_between(to, (mote_vector){3, 1, 0}));
}

static void the_outline_shows_the_goal(void **state) {
    double found[2] = {0};
    assert_ok(mote_each_outline(play(ONE "goal = 3, 1, 0"), 0, 1, note_goal, found));
    assert_true(found[0] > 0 && found[1] < 0.5);
}

/* Halfway through its life the bolt jumps half as far as its goal does, and its rider with it. */
static void trails_jump_with_a_teleported_goal(void **state) {
    mote_instance *instance = play(ONE "goal = 0, 2, 0\ntrail = 0.5\n"
                                       "[emitter rider]\nparent = bolt\ntrigger = alive\n"
                                       "space = local\nburst = 1\nlife = 2\ntrail = 0.5");
    mote_placement away = mote_placement_defaults();
    away.position.x = 6;
    assert_ok(mote_advance(instance, 1));
    assert_ok(mote_teleport(instance, &away));
    assert_ok(mote_advance(instance, 0.1));
    int trails = 0;
    const mote_batch *batch;
    assert_ok(mote_draw(instance, NULL, &batch));
    for (; batch; batch = batch->next) {
        if (!batch->corners) continue;
        assert_vector(head_of(batch), 3.3, 1.1, 0, 1e-4);
        assert_vector(tail_of(batch), 3, 0.6, 0, 1e-4);
        trails++;
    }
    assert_int_equal(trails, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_is_born_at_the_goal_at_exactly_the_life),
        cmocka_unit_test(the_place_and_its_rate_are_the_blend),
        cmocka_unit_test(one_at_rest_points_at_its_goal),
        cmocka_unit_test(a_child_inherits_the_velocity_of_arrival),
        cmocka_unit_test(scatter_is_an_offset_that_goes_home),
        cmocka_unit_test(one_number_is_a_ball),
        cmocka_unit_test(forces_act_on_the_flight),
        cmocka_unit_test(a_trail_follows_the_place),
        cmocka_unit_test(a_goal_follows_its_parameter_in_flight),
        cmocka_unit_test(a_goal_is_in_its_own_files_space),
        cmocka_unit_test(trails_jump_with_a_teleported_goal),
        cmocka_unit_test(the_outline_shows_the_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
