/* Inherited turns, sizes and alphas, riders and invisible carriers, against geometry. */
#include "core/ribbon_quads.h"
#include "golden/digest.h"

#define CARRIER "[emitter carrier]\nburst = 1\nvisible = no\n"
#define RIDES "trigger = alive\nspace = local\n"
#define RIDER "[emitter rider]\nparent = carrier\n" RIDES "burst = 1\nposition = 2, 0, 0\n"
#define TURNS "inherit_rotation = yes\n"
#define SPINNING CARRIER "life = 10\nspin = 90\n"
#define QUARTER 1.5707963267948966

static mote_particle only_of(mote_instance *instance, double time, size_t emitter) {
    const Crowd all = crowd_at(instance, time, emitter);
    assert_int_equal(all.count, 1);
    return all.at[0];
}

static void a_rider_turns_with_its_carrier_at_every_moment(void **state) {
    mote_instance *instance = play(SPINNING RIDER TURNS "life = 10");
    assert_vector(only_of(instance, 1, 1).position, 0, 0, -2, 0);
    for (int step = 0; step < 9; step++) {
        const double t = 0.4137 * step, a = QUARTER * t;
        const mote_particle rider = only_of(instance, t, 1);
        assert_vector(rider.position, 2 * cos(a), 0, -2 * sin(a), 2e-6);
        assert_vector(rider.velocity, -2 * QUARTER * sin(a), 0, -2 * QUARTER * cos(a), 4e-6);
        const mote_batch *sprite = batches_at(instance, t);
        assert_true(sprite->emitter == 1 && !sprite->next);
        assert_near(sprite->z[0], rider.position.z, 0);
        assert_near(sprite->right[0][0], 0.1, 1e-7); /* it still faces the camera */
    }
}

static void its_trail_is_a_quarter_circle(void **state) {
    mote_instance *instance = play(SPINNING RIDER TURNS "life = 10\ntrail = 5\ntrail_width = 0.01");
    const mote_batch *trail = batches_at(instance, 1);
    assert_vector(head_of(trail), 0, 0, -2, 1e-5);
    assert_vector(tail_of(trail), 2, 0, 0, 1e-5);
    double length = 0;
    for (size_t i = 0; i < trail->count; i++) {
        assert_near(length_of(middle(trail->corners + 4 * i)), 2, 1e-3);
        length +=
            distance_between(middle(trail->corners + 4 * i), middle(trail->corners + 4 * i + 2));
    }
    assert_near(length, 2 * QUARTER, 1e-3);
}

typedef struct Turned {
    const char *keys;
    double x[3], y[3]; /* where the parent's axes point at 1 s */
} Turned;

static void a_turn_is_rotation_then_facing_then_tumble(void **state) {
    const Turned cases[] = {
        {"facing = camera\nspin = 90", {0, 1, 0}, {-1, 0, 0}},
        {"facing = upright\nrotation = 90", {0, 1, 0}, {-1, 0, 0}},
        {"facing = 0, 0, 1", {1, 0, 0}, {0, 0, 1}},
        {"facing = 0, 0, 1\nspin = 90", {0, 1, 0}, {0, 0, 1}},
        {"facing = velocity\ngravity = 1e-6, 0, 0", {0, -1, 0}, {1, 0, 0}},
        {"facing = launch\ndirection = 1, 0, 0\nrotation = 90", {0, 0, -1}, {1, 0, 0}},
        {"spin = 90\ntumble = 90\ntumble_axis = 1, 0, 0", {0, 1, 0}, {0, 0, 1}}};
    const char *children[] = {RIDES "burst = 1", "trigger = alive\nburst = 1: 1",
                              "burst = 1\ndelay = 0"};
    EACH(i, cases) EACH(k, children) {
        const double *x = cases[i].x, *y = cases[i].y;
        mote_instance *instance =
            play_surfaces(CARRIER "life = %d\n%s\n[emitter child]\nparent = carrier\n" TURNS
                                  "position = 2, 3, 0\nlife = 9\nmesh = cube\n%s",
                          k == 2 ? 1 : 2, cases[i].keys, children[k]);
        assert_vector(only_of(instance, 1, 1).position, 2 * x[0] + 3 * y[0], 2 * x[1] + 3 * y[1],
                      2 * x[2] + 3 * y[2], 1e-5);
        const mote_batch *mesh = batches_at(instance, 1);
        assert_non_null(mesh->mesh);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(mesh->right[axis][0], x[axis], 1e-5);
            assert_near(mesh->up[axis][0], y[axis], 1e-5);
        }
    }
}

/* The carrier flies along (3t, 4t - 5t^2), so its heading turns about z at v x a / v^2. */
static void a_riders_velocity_has_the_swing_of_its_carrier(void **state) {
    mote_instance *instance = play(CARRIER "life = 9\nvelocity = 3, 4, 0\ngravity = 0, -10, 0\n"
                                           "facing = velocity\n" RIDER TURNS "life = 9");
    for (int step = 1; step < 9; step++) {
        const double t = 0.1 * step + 0.004 * (step % 2), vy = 4 - 10 * t, speed = hypot(3, vy);
        const double swing = -30 / (speed * speed), arm[] = {2 * vy / speed, -6 / speed};
        assert_vector(only_of(instance, t, 1).velocity, 3 - swing * arm[1], vy + swing * arm[0], 0,
                      0.03);
    }
}

static void a_sprite_on_a_tilted_hub_keeps_one_lean(void **state) {
    mote_instance *instance = play(SPINNING "facing = 3, 4, 0\n" RIDER TURNS "life = 9\nsize = 1");
    for (int step = 0; step < 9; step++) {
        const mote_batch *sprite = batches_at(instance, 0.5 * step);
        assert_near(sprite->up[0][0], 0.6, 1e-5);
        assert_near(sprite->up[1][0], 0.8, 1e-5);
    }
}

static void in_2d_a_sprite_rolls_with_its_parent(void **state) {
    mote_instance *instance =
        play("[effect]\ndimensions = 2\n" SPINNING RIDER TURNS "life = 9\nsize = 1\nrotation = 90");
    const mote_batch *sprite = batches_at(instance, 1);
    assert_near(sprite->y[0], 2, 1e-6);
    assert_near(sprite->right[0][0], -1, 1e-6);
}

static void a_child_that_stays_keeps_the_effects_gravity(void **state) {
    const char *text =
        CARRIER "life = 9\nfacing = 1, 0, 0\nsize = 3\nalpha = 0.5\n[emitter c]\n"
                "parent = carrier\n" TURNS "inherit_size = yes\ninherit_alpha = yes\n"
                "burst = 1\nlife = 9\nspeed = 1\ngravity = 0, -2, 0\nalpha = 0.5\n";
    const mote_particle stays = only_of(play("%strigger = birth", text), 1, 1);
    assert_vector(stays.position, 3, -1, 0, 1e-6);
    assert_near(stays.size, 0.3, 1e-7);
    assert_near(stays.color.alpha, 0.25, 0);
    assert_vector(only_of(play("%s" RIDES, text), 2, 1).position, -6, 0, 0, 1e-5);
}

static void a_rider_has_its_parents_size_and_alpha_now(void **state) {
    mote_instance *instance =
        play(CARRIER "life = 2\nsize_end = 5\nalpha_over_life = 1, 0\n" RIDER
                     "life = 9\ninherit_size = yes\ninherit_alpha = yes\nsize = 0.5");
    const mote_particle rider = only_of(instance, 0.51, 1);
    assert_vector(rider.position, 2 * 2.02, 0, 0, 1e-6);
    assert_vector(rider.velocity, 4, 0, 0, 1e-6);
    assert_near(rider.size, 1.01, 1e-6);
    assert_near(rider.color.alpha, 0.745, 1e-6);
    const mote_batch *sprite = batches_at(instance, 0.51);
    assert_near(sprite->size[0], 1.01, 1e-6);
    assert_near(sprite->alpha[0], 0.745, 1e-6);
    mote_vector low, high;
    assert_true(mote_bounds(instance, &low, &high));
    assert_near(high.x, 4.04 + 1.01 * sqrt(0.5), 1e-5);
}

static void without_inheritance_only_the_place_applies(void **state) {
    assert_vector(
        only_of(play(SPINNING "size = 3\nvelocity = 0, 1, 0\n" RIDER "life = 9"), 1, 1).position, 2,
        1, 0, 1e-6);
}

static void after_a_death_riders_keep_the_last(void **state) {
    const char *spins[] = {"spin = 90", "spin = 0\nspin_end = 180"};
    EACH(i, spins) {
        mote_instance *instance = play(
            CARRIER "life = 0.505\nvelocity = 0, 1, 0\n%s\n" RIDER TURNS "life = 99", spins[i]);
        const double times[] = {0.506, 0.52, 50}, a = QUARTER * 0.505;
        EACH(k, times) {
            const mote_particle rider = only_of(instance, times[k], 1);
            assert_vector(rider.position, 2 * cos(a), 0.505, -2 * sin(a), 1e-5);
            assert_vector(rider.velocity, 0, 0, 0, 0);
        }
    }
}

/* Each arm is 1 long, and turns by 9 degrees a second more than the one before. */
static void riders_go_to_any_depth(void **state) {
    enum { DEPTH = 31 };
    const char *text = "[emitter e0]\nburst = 1\nlife = 9\nvisible = no\nspin = 9\n";
    for (int i = DEPTH; i > 0; i--)
        text = scratch_text("[emitter e%d]\nparent = e%d\n" RIDES TURNS "burst = 1\nlife = 9\n"
                            "visible = no\nspin = 9\nposition = 1, 0, 0\n%s",
                            DEPTH + 1 - i, DEPTH - i, text);
    double x = 0, z = 0, vx = 0;
    for (int i = 1; i <= DEPTH; i++) {
        const double rate = QUARTER * 0.1 * i, a = rate * 0.377;
        x += cos(a);
        z -= sin(a);
        vx -= rate * sin(a);
    }
    const mote_particle last = only_of(play("%s", text), 0.377, 0);
    assert_vector(last.position, x, 0, z, 1e-4);
    assert_near(last.velocity.x, vx, 1e-3);
}

static void the_children_of_riders_are_left_in_the_world(void **state) {
    const Crowd all =
        crowd_at(play(SPINNING RIDER TURNS "life = 0.99\n[emitter sparks]\nparent = "
                                           "rider\ntrigger = alive\nrate = 170\nlife = 9"),
                 3, 2);
    assert_int_equal(all.count, 169);
    for (size_t k = 0; k < all.count; k++) {
        const double a = QUARTER * (double)k / 170;
        assert_vector(all.at[k].position, 2 * cos(a), 0, -2 * sin(a), 1e-5);
    }
}

static void a_riders_goal_is_in_its_parents_space(void **state) {
    mote_instance *instance = play(SPINNING RIDER TURNS "life = 1\ngoal = 1, 5, 0\n[emitter end]\n"
                                                        "parent = rider\nburst = 1\nlife = 9");
    assert_vector(only_of(instance, 2, 2).position, 0, 5, -1, 1e-5);
}

static void a_placement_applies_once(void **state) {
    const char *spaces[] = {"world", "local"}, *turns[] = {TURNS, ""};
    EACH(i, spaces) EACH(k, turns) {
        mote_instance *instance =
            play(SPINNING "space = %s\n" RIDER "%slife = 9", spaces[i], turns[k]);
        assert_ok(mote_teleport(instance, &(mote_placement){{10, 0, 0}, {0, 0, 90}, 2}));
        assert_ok(mote_steer(instance, (mote_vector){0, 0, 1}, (mote_vector){0, 0, 0}));
        advance_by(instance, 2);
        const double y = k == 0 ? -4 : 4;
        assert_vector(crowd_now(instance, 1).at->position, 10, y, 2, 1e-4);
        assert_ok(mote_teleport(instance, &(mote_placement){{30, 0, 0}, {0, 0, 90}, 2}));
        assert_vector(crowd_now(instance, 1).at->position, i == 0 ? 10 : 30, y, 2, 1e-4);
        assert_int_equal(mote_burst(instance, "rider", 1), MOTE_ERROR_ARGUMENT);
    }
}

static void a_local_carrier_faces_along_its_path(void **state) {
    mote_instance *instance =
        play(CARRIER "life = 9\nspace = local\nfacing = velocity\nduration = 4\n"
                     "path = (0, 0, 0), (8, 0, 0)\n" RIDER TURNS "life = 9");
    assert_vector(only_of(instance, 1.01, 1).position, 2.02, -2, 0, 1e-5);
}

#define CROWDED                                                                                    \
    "[emitter carrier]\nrate = 300\nburst = 0.1: 9\nlife = 0.05 .. 0.6\nshape = sphere\n"          \
    "speed = 1\ntumble = 200\n" RIDER TURNS                                                        \
    "rate = 9\nlife = 0.1 .. 1\ntrail = 0.2\nscatter = 1\n"                                        \
    "[emitter moons]\nparent = rider\n" RIDES "burst = 0 .. 2\ninherit_size = yes\nspeed = 3\n"

/* Mounts are freed and used again all the time here. */
static void seeking_equals_playing(void **state) {
    mote_instance *played = play(CROWDED), *sought = play(CROWDED);
    for (int i = 0; i < 700; i++) assert_ok(mote_advance(played, 3.0 / 256));
    assert_ok(mote_seek(sought, 700 * 3.0 / 256));
    assert_true(mote_count(played, 2).live > 500);
    assert_int_equal(digest(played), digest(sought));
}

static void in_a_loop_riders_pass_to_the_copy(void **state) {
    const mote_effect *effect = effect_of(CARRIER "life = forever\nspin = 180\n[emitter rider]\n"
                                                  "parent = carrier\n" RIDES TURNS
                                                  "rate = 4\nlife = 3.1\nposition = 2, 0, 0");
    mote_instance_options options = mote_instance_defaults();
    options.loop = 2;
    mote_instance *instance = instance_of(effect, &options);
    const double times[] = {0.01, 1.3, 1.995, 2.004, 7.7};
    EACH(i, times) {
        const Crowd all = crowd_at(instance, times[i], 1);
        const double a = 2 * QUARTER * times[i];
        assert_true(all.count >= 12);
        for (size_t k = 0; k < all.count; k++)
            assert_vector(all.at[k].position, 2 * cos(a), 0, -2 * sin(a), 1e-4);
    }
    mote_loop_fit fit;
    assert_int_equal(mote_loop_check(effect_of(SPINNING RIDER "life = forever"), 4, 0, &fit),
                     MOTE_ERROR_LOOP);
    assert_non_null(strstr(fit.reason, "riders that live for ever"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_turns_with_its_carrier_at_every_moment),
        cmocka_unit_test(its_trail_is_a_quarter_circle),
        cmocka_unit_test(a_turn_is_rotation_then_facing_then_tumble),
        cmocka_unit_test(a_riders_velocity_has_the_swing_of_its_carrier),
        cmocka_unit_test(a_sprite_on_a_tilted_hub_keeps_one_lean),
        cmocka_unit_test(in_2d_a_sprite_rolls_with_its_parent),
        cmocka_unit_test(a_child_that_stays_keeps_the_effects_gravity),
        cmocka_unit_test(a_rider_has_its_parents_size_and_alpha_now),
        cmocka_unit_test(without_inheritance_only_the_place_applies),
        cmocka_unit_test(after_a_death_riders_keep_the_last),
        cmocka_unit_test(riders_go_to_any_depth),
        cmocka_unit_test(the_children_of_riders_are_left_in_the_world),
        cmocka_unit_test(a_riders_goal_is_in_its_parents_space),
        cmocka_unit_test(a_placement_applies_once),
        cmocka_unit_test(a_local_carrier_faces_along_its_path),
        cmocka_unit_test(seeking_equals_playing),
        cmocka_unit_test(in_a_loop_riders_pass_to_the_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
