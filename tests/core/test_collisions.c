/* Colliders: exact contacts, no tunnelling, and rest. */
#include "core/playback.h"

#define DROP                                                                                       \
    "[emitter drop]\nburst = 1\nlife = 60\nposition = 0, 20, 0\ngravity = 0, -9.8, 0\ncolliders "  \
    "= c\n"
#define MARK "[emitter mark]\nparent = drop\ntrigger = collision\nburst = 1\nlife = 1000\n"

/* Each has its top at the origin. */
static const char *const floors[] = {"type = plane",
                                     "type = sphere\nradius = 3\nposition = 0, -3, 0",
                                     "type = box\nbox_size = 5, 0.01, 5\nposition = 0, -0.005, 0"};

static void a_drop_bounces_at_the_exact_time_and_place(void **state) {
    const double contact = sqrt(2 * 20 / 9.8);
    EACH(i, floors) {
        mote_instance *instance = play(DROP MARK "[collider c]\n%s\nbounce = 0.5", floors[i]);
        const Crowd marks = crowd_at(instance, 3, 1);
        assert_int_equal(marks.count, 1);
        assert_near(3 - marks.at[0].age, 2.02031, 1e-5);
        assert_vector(marks.at[0].position, 0, 0, 0, 1e-5);
        assert_near(crowd_at(instance, contact, 0).at[0].position.y, 0, 1e-4);
        assert_near(crowd_at(instance, contact + 0.005, 0).at[0].velocity.y,
                    9.8 * (contact / 2 - 0.005), 1e-3);
        assert_near(crowd_at(instance, 1.5 * contact, 0).at[0].position.y, 5, 1e-4);
    }
}

static void a_resting_particle_stays_and_fires_nothing(void **state) {
    EACH(i, floors) {
        mote_instance *instance = play(DROP MARK "[collider c]\n%s\nbounce = 0.5", floors[i]);
        const size_t bounces = count_at(instance, 7, 1);
        assert_in_range(bounces, 6, 9); /* the eighth leaves at under a tick's worth of gravity */
        assert_int_equal(count_at(instance, 59, 1), bounces);
        assert_vector(crowd_now(instance, 0).at[0].position, 0, 0, 0, 1e-5);
        assert_vector(crowd_now(instance, 0).at[0].velocity, 0, 0, 0, 1e-5);
    }
}

static void nothing_passes_a_thin_box(void **state) {
    const char *thicknesses[] = {"0.01", "1e-6"};
    EACH(k, thicknesses) {
        mote_instance *instance =
            play("[emitter]\nburst = 10000\nshape = sphere\nposition = -20, 0, 0\ndirection = 1, "
                 "0, 0\nspread = 30\nspeed = 1000\ncolliders = c\n"
                 "[collider c]\ntype = box\nbox_size = %s, 100, 100",
                 thicknesses[k]);
        for (int step = 1; step < 12; step++) {
            const Crowd all = crowd_at(instance, step * 0.0043, 0);
            for (size_t i = 0; i < all.count; i++) assert_true(all.at[i].position.x < 0);
        }
    }
}

static void nothing_escapes_two_close_walls(void **state) {
    const Crowd all =
        crowd_at(play("[emitter]\nburst = 500\nlife = 9\nspread = 180\nspeed = 1000\ngravity = 3, "
                      "-9, 0\ncolliders = a, b\n"
                      "[collider a]\ntype = plane\nposition = 0, -0.05, 0\nbounce = 1\n[collider "
                      "b]\ntype = plane\nposition = 0, 0.05, 0\nnormal = 0, -1, 0\nbounce = 1"),
                 1.003, 0);
    for (size_t i = 0; i < all.count; i++) assert_near(all.at[i].position.y, 0, 0.0501);
}

static void nothing_enters_a_sphere_or_a_box(void **state) {
    const char *rain =
        "[emitter]\nrate = 400\nlife = 3\nshape = disc\nradius = 1.5\nposition = 0, 3, 0\nspeed = "
        "-30 .. 0\nspread = 10\ndrag = 0 .. 3\ngravity = 0, -20, 0\ncolliders = c\n[collider c]\n";
    mote_instance *ball = play("%stype = sphere\nbounce = 0.1", rain),
                  *crate = play("%stype = box\nbox_size = 2, 2, 2\nbounce = 0.1", rain);
    for (int step = 1; step < 30; step++) {
        const Crowd round = crowd_at(ball, step * 0.1013, 0),
                    square = crowd_at(crate, step * 0.1013, 0);
        for (size_t i = 0; i < round.count; i++) {
            const mote_vector p = square.at[i].position;
            assert_true(length_of(round.at[i].position) > 1 - 1e-6);
            assert_true(fmaxf(fabsf(p.x), fmaxf(fabsf(p.y), fabsf(p.z))) > 1 - 1e-6);
        }
    }
}

static void a_sphere_reflects_about_its_normal(void **state) {
    /* It is met at 45 degrees, after 4 - sqrt(1/2) units. */
    const mote_particle found =
        only_particle(play("[emitter]\nburst = 1\nposition = -4, 0.70710678, 0\nvelocity = 10, 0, "
                           "0\ncolliders = c\n[collider c]\ntype = sphere\nbounce = 1"),
                      0.5);
    assert_vector(found.velocity, 0, 10, 0, 1e-4);
    assert_vector(found.position, -sqrt(0.5), 1 + 2 * sqrt(0.5), 0, 1e-4);
}

static void friction_takes_its_share_of_the_sliding_speed(void **state) {
    const mote_particle found = only_particle(
        play("[emitter]\nburst = 1\nposition = 0, 1, 0\nvelocity = 8, -4, 0\ncolliders = "
             "c\n[collider c]\ntype = plane\nbounce = 0.75\nfriction = 0.25"),
        0.5);
    assert_vector(found.velocity, 6, 3, 0, 1e-5);
    assert_vector(found.position, 3.5, 0.75, 0, 1e-5);
}

static void a_particle_slides_down_a_slope(void **state) {
    mote_instance *instance =
        play("[emitter drop]\nburst = 1\nlife = 9\ngravity = 0, -10, 0\ncolliders = c\n" MARK
             "[collider c]\ntype = plane\nnormal = 3, 4, 0");
    assert_vector(only_particle(instance, 2).position, 12 * 0.8, -12 * 0.6, 0, 2e-3);
}

static void contact_under_drag_is_on_the_true_path(void **state) {
    /* 5 (1 - exp(-2 t)) = 4. */
    const Crowd marks =
        crowd_at(play("[emitter drop]\nburst = 1\nlife = 9\nposition = 0, 4, 0\nvelocity = 0, -10, "
                      "0\ndrag = 2\ncolliders = c\n" MARK "[collider c]\ntype = plane"),
                 2, 1);
    assert_int_equal(marks.count, 1);
    assert_near(2 - marks.at[0].age, log(5) / 2, 2e-5);
}

static void each_kill_fires_one_collision_and_one_death(void **state) {
    mote_instance *instance =
        play("[emitter drop]\nburst = 1000\nlife = 9\nshape = box\nposition = 0, 2, 0\nspeed = -50 "
             ".. 3\ngravity = 0, -9.8, 0\ncolliders = c\n"
             "[emitter splash]\nparent = drop\ntrigger = collision\nburst = 5\nlife = 99\n[emitter "
             "ring]\nparent = drop\nburst = 5\nlife = 99\n[collider c]\ntype = plane\nkill = yes");
    assert_int_equal(count_at(instance, 20, 0), 0);
    const Crowd splashes = crowd_now(instance, 1), rings = crowd_now(instance, 2);
    assert_int_equal(splashes.count, 5000);
    assert_int_equal(rings.count, 5000);
    for (size_t i = 0; i < 5000; i++) {
        assert_near(splashes.at[i].position.y, 0, 1e-5);
        assert_near(rings.at[i].position.y, 0, 1e-5);
        assert_near(rings.at[i].age, splashes.at[i].age, 1e-5);
    }
    for (int step = 1; step < 50; step++)
        assert_int_equal(
            count_at(instance, step * 0.0171, 0) * 5 + count_at(instance, step * 0.0171, 2), 5000);
}

static void a_kill_on_a_tick_is_not_lost(void **state) {
    for (int height = 0; height < 40; height++) {
        mote_instance *instance =
            play("[emitter drop]\nburst = 1\nposition = 0, %d, 0\nvelocity = 0, -60, 0\ncolliders "
                 "= c\n" MARK "[emitter ring]\nparent = drop\nburst = 1\nlife = 9\n[collider "
                 "c]\ntype = plane\nkill = yes",
                 height);
        assert_int_equal(count_at(instance, 2, 1), 1);
        assert_int_equal(count_at(instance, 2, 2), 1);
    }
}

static void colliders_are_solid_but_spare_what_leaves_them(void **state) {
    assert_near(only_particle(play("[emitter]\nburst = 1\nposition = 0, -3, 0\ncolliders = "
                                   "c\n[collider c]\ntype = plane"),
                              0.5)
                    .position.y,
                0, 1e-5);
    assert_int_equal(
        count_at(play("[emitter]\nburst = 100\nshape = disc\naxis = 1, 2, 3\nspeed = 5\ncolliders "
                      "= c\n[collider c]\ntype = plane\nnormal = 1, 2, 3\nkill = yes"),
                 0.5, 0),
        100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_bounces_at_the_exact_time_and_place),
        cmocka_unit_test(a_resting_particle_stays_and_fires_nothing),
        cmocka_unit_test(nothing_passes_a_thin_box),
        cmocka_unit_test(nothing_escapes_two_close_walls),
        cmocka_unit_test(nothing_enters_a_sphere_or_a_box),
        cmocka_unit_test(a_sphere_reflects_about_its_normal),
        cmocka_unit_test(friction_takes_its_share_of_the_sliding_speed),
        cmocka_unit_test(a_particle_slides_down_a_slope),
        cmocka_unit_test(contact_under_drag_is_on_the_true_path),
        cmocka_unit_test(each_kill_fires_one_collision_and_one_death),
        cmocka_unit_test(a_kill_on_a_tick_is_not_lost),
        cmocka_unit_test(colliders_are_solid_but_spare_what_leaves_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
