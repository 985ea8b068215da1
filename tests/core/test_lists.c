/* Particles and outlines, written to the host's arrays. */
#include "core/playback.h"

#define TWO                                                                                        \
    "[emitter a]\nburst = 3\nspeed = 1 .. 2\n[emitter b]\nburst = 5\nshape = box\nbox_size = 2, "  \
    "2, 2"

static void particles_are_those_that_a_callback_meets(void **state) {
    mote_instance *instance = play(TWO);
    const Crowd all = crowd_at(instance, 0.5, MOTE_ALL_EMITTERS);
    assert_int_equal(mote_list_particles(instance, MOTE_ALL_EMITTERS, NULL, 99), 8);
    for (size_t room = 0; room <= 9; room++) {
        mote_particle listed[10] = {{0}};
        assert_int_equal(mote_list_particles(instance, MOTE_ALL_EMITTERS, listed, room), 8);
        EACH(i, listed) assert_int_equal(listed[i].id, i < room && i < 8 ? all.at[i].id : 0);
    }
    mote_particle last[5];
    assert_int_equal(mote_list_particles(instance, 1, last, 5), 5);
    EACH(i, last) assert_near(distance_between(last[i].position, all.at[3 + i].position), 0, 0);
    assert_int_equal(mote_list_particles(instance, 2, last, 5), 0);
    assert_int_equal(mote_list_particles(NULL, 0, last, 5), 0);
}

static void the_first_particle_is_the_oldest_that_lives(void **state) {
    mote_instance *instance = play("[emitter late]\ndelay = 9\nburst = 1\n[emitter b]\nburst = 0: "
                                   "1, 0.5: 1, 1: 1\nduration = 2\nlife = 1");
    mote_particle first = {0};
    assert_int_equal(mote_seek(instance, 1.25), MOTE_OK);
    assert_true(mote_first_particle(instance, MOTE_ALL_EMITTERS, &first));
    assert_int_equal(first.emitter, 1);
    assert_near(first.age, 0.75, 1e-5);
    assert_true(mote_first_particle(instance, 1, &first));
    assert_false(mote_first_particle(instance, 0, &first));
    assert_false(mote_first_particle(instance, 2, &first));
    assert_false(mote_first_particle(instance, 1, NULL));
    assert_false(mote_first_particle(NULL, 1, &first));
}

static void a_box_has_twelve_edges(void **state) {
    const mote_instance *instance = play(TWO);
    mote_outline_segment segments[13] = {{0}};
    assert_int_equal(mote_list_outline(instance, 1, 1, NULL, 99), 12);
    assert_int_equal(mote_list_outline(instance, 1, 1, segments, 4), 12);
    assert_near(length_of(segments[4].to), 0, 0);
    assert_int_equal(mote_list_outline(instance, 1, 1, segments, 13), 12);
    for (size_t i = 0; i < 12; i++) {
        assert_int_equal(segments[i].kind, MOTE_OUTLINE_SHAPE);
        assert_near(distance_between(segments[i].from, segments[i].to), 2, 1e-6);
    }
    assert_int_equal(mote_list_outline(instance, 2, 1, segments, 13), 0);
    assert_int_equal(mote_list_outline(instance, 1, 0, segments, 13), 0);
    assert_int_equal(mote_list_outline(NULL, 1, 1, segments, 13), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_are_those_that_a_callback_meets),
        cmocka_unit_test(the_first_particle_is_the_oldest_that_lives),
        cmocka_unit_test(a_box_has_twelve_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
