/* Child emitters, on each trigger. */
#include "core/playback.h"

#include <stdlib.h>

#define SHELL                                                                                      \
    "[emitter shell]\nburst = 1\nlife = 1.01\nvelocity = 10, 0, 0\ncolor = #ff8000\n[emitter "     \
    "child]\nparent = shell\nlife = 50\n"

static void a_death_starts_a_cycle_at_that_place_and_time(void **state) {
    mote_instance *instance =
        play(SHELL "burst = 3\ninherit_velocity = 0.5\ninherit_color = yes\nposition = 0, 1, 0");
    assert_int_equal(count_at(instance, 1.009, 1), 0);
    const Crowd all = crowd_at(instance, 1.012, 1);
    assert_int_equal(all.count, 3);
    assert_near(all.at[0].age, 0.002, 1e-7);
    assert_vector(all.at[0].position, 10.11, 1, 0, 1e-5);
    assert_near(all.at[0].color.green, 128 / 255.0, 1e-7);
    assert_near(all.at[0].color.blue, 0, 0);
}

static void a_private_cycle_has_its_own_delay_and_duration(void **state) {
    const Crowd all = crowd_at(play(SHELL "rate = 10\ndelay = 0.5\nduration = 1"), 5, 1);
    assert_int_equal(all.count, 10);
    for (size_t k = 0; k < all.count; k++)
        assert_near(5 - all.at[k].age, 1.51 + 0.1 * (double)k, 1e-6);
}

static void a_birth_starts_a_cycle(void **state) {
    const Crowd all = crowd_at(play("[emitter a]\nrate = 7\nshape = sphere\n[emitter b]\nparent = "
                                    "a\ntrigger = birth\nburst = 1"),
                               3, MOTE_ALL_EMITTERS);
    assert_int_equal(all.count, 14);
    for (size_t i = 0; i < 7; i++) {
        assert_near(all.at[i + 7].age, all.at[i].age, 0);
        assert_near(distance_between(all.at[i + 7].position, all.at[i].position), 0, 0);
    }
    mote_instance *stillborn = play("[emitter a]\nburst = 1000\nlife = -1 .. 0.1 | 9\n[emitter "
                                    "b]\nparent = a\ntrigger = birth\nburst = 1");
    assert_int_equal(count_at(stillborn, 0, 0), count_at(stillborn, 0, 1));
    assert_true(count_at(stillborn, 0, 0) < 700);
}

static void a_follower_is_born_along_the_path_until_the_death(void **state) {
    const char *sources[] = {"rate = 100", "rate_per_distance = 10",
                             "burst = 1\nduration = 0.01\nloop = yes"};
    EACH(i, sources) {
        const Crowd all = crowd_at(play(SHELL "trigger = alive\n%s", sources[i]), 3, 1);
        assert_int_equal(all.count, 101);
        for (size_t k = 0; k < all.count; k++)
            assert_vector(all.at[k].position, 0.1 * (double)k, 0, 0, 2e-5);
    }
}

static void a_follower_stays_above_a_floor_at_a_bounce(void **state) {
    const Crowd all =
        crowd_at(play("[emitter a]\nburst = 1\nposition = 0, 1.05, 0\nvelocity = 0, -10, "
                      "0\ncolliders = c\n[collider c]\ntype = plane\nbounce = 1\n"
                      "[emitter b]\nparent = a\ntrigger = alive\nrate = 1000"),
                 0.2, 1);
    for (size_t k = 0; k < all.count; k++)
        assert_near(all.at[k].position.y, fabs(1.05 - 0.01 * (double)k), 1e-5);
}

static void a_followers_cycle_is_its_parents_life(void **state) {
    const Crowd all =
        crowd_at(play(SHELL "trigger = alive\nrate = 10\nsize = 1\nsize_over_cycle = 1, 0"), 3, 1);
    for (size_t k = 0; k < all.count; k++)
        assert_near(all.at[k].size, 1 - 0.1 * (double)k / 1.01, 1e-5);
}

static void generations_pass_within_one_tick_in_any_file_order(void **state) {
    mote_instance *instance =
        play("[emitter c]\nparent = b\nburst = 2\n[emitter b]\nparent = a\nburst = 3\nlife = "
             "0.002\n[emitter a]\nburst = 0.001: 5\nlife = 0.002");
    const Crowd all = crowd_at(instance, 0.01, 0);
    assert_int_equal(all.count, 30);
    assert_near(all.at[29].age, 0.005, 1e-8);
}

static int compare_ids(const void *a, const void *b) {
    const uint64_t first = ((const mote_particle *)a)->id, second = ((const mote_particle *)b)->id;
    return (first > second) - (first < second);
}

static void children_are_oldest_first_with_ids_of_their_own(void **state) {
    const Crowd all = crowd_at(play("[emitter a]\nrate = 3000\nlife = 0.001 .. 0.5\n[emitter "
                                    "b]\nparent = a\nburst = 3\nrate = 40\nduration = 0.2"),
                               2, 1);
    assert_true(all.count > 30000);
    for (size_t i = 1; i < all.count; i++) assert_true(all.at[i].age <= all.at[i - 1].age);
    qsort(all.at, all.count, sizeof *all.at, compare_ids);
    for (size_t i = 1; i < all.count; i++)
        assert_true(all.at[i].id != all.at[i - 1].id && all.at[i].id >> 53 == 0);
}

static void children_of_a_local_parent_start_where_it_is_seen(void **state) {
    const Crowd all = crowd_at(play("[emitter a]\nburst = 1\nlife = 0.505\nspace = local\nduration "
                                    "= 1\npath = (0, 0, 0), (10, 0, 0)\nspeed = 2\n"
                                    "[emitter b]\nparent = a\nburst = 1\ninherit_velocity = 1"),
                               0.505, 1);
    assert_vector(all.at[0].position, 5.05, 1.01, 0, 1e-5);
    assert_vector(all.at[0].velocity, 10, 2, 0, 1e-5);
}

static void children_that_multiply_stop_at_the_limit(void **state) {
    char *text = scratch_text("[emitter e0]\nburst = 100\nlife = 0.1\n");
    for (int i = 1; i < 20; i++)
        text = scratch_text("%s[emitter e%d]\nparent = e%d\ntrigger = birth\nburst = 100\nrate = "
                            "10\nduration = 1\n",
                            text, i, i - 1);
    mote_instance_options options = mote_instance_defaults();
    options.max_particles = 5000;
    mote_instance *instance = instance_of(effect_of("%s", text), &options);
    assert_in_range(count_at(instance, 0.5, MOTE_ALL_EMITTERS), 1000, 5000);
    assert_true(mote_count(instance, MOTE_ALL_EMITTERS).over_limit > 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_death_starts_a_cycle_at_that_place_and_time),
        cmocka_unit_test(a_private_cycle_has_its_own_delay_and_duration),
        cmocka_unit_test(a_birth_starts_a_cycle),
        cmocka_unit_test(a_follower_is_born_along_the_path_until_the_death),
        cmocka_unit_test(a_follower_stays_above_a_floor_at_a_bounce),
        cmocka_unit_test(a_followers_cycle_is_its_parents_life),
        cmocka_unit_test(generations_pass_within_one_tick_in_any_file_order),
        cmocka_unit_test(children_are_oldest_first_with_ids_of_their_own),
        cmocka_unit_test(children_of_a_local_parent_start_where_it_is_seen),
        cmocka_unit_test(children_that_multiply_stop_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
