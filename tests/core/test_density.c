/* mote_set_density. */
#include "core/playback.h"
#include "golden/digest.h"

#include <stdlib.h>

static mote_instance *thinned(mote_instance *instance, float density) {
    assert_ok(mote_set_density(instance, density));
    return instance;
}

static void rates_and_bursts_keep_their_share(void **state) {
    const float densities[] = {0.9F, 0.6F, 0.5F, 0.3F, 0.1F, 0.02F};
    EACH(i, densities) {
        mote_instance *instance =
            thinned(play("[emitter a]\nrate = 500\nlife = 2\n[emitter b]\nburst = 1000\nlife = 9\n"
                         "[emitter c]\nmin_particles = 1000\n[emitter d]\nrate = 9000\nlife = "
                         "2\nmax_particles = 1000\n"
                         "[emitter e]\nburst = 1000\nlife = 0.3\nrespawn = e"),
                    densities[i]);
        assert_ok(mote_advance(instance, 3));
        for (size_t emitter = 0; emitter < 5; emitter++) {
            assert_near((double)mote_count(instance, emitter).live, 1000 * densities[i], 3);
            assert_near(mote_thinning(instance, emitter) * densities[i], 1, 1e-3);
        }
    }
}

static void the_hosts_bursts_and_births_by_distance_do_too(void **state) {
    mote_instance *instance = thinned(
        play("[emitter a]\nburst = 99: 1\nlife = 9\n[emitter b]\nrate_per_distance = 10\nlife = 9"),
        0.25F);
    assert_ok(mote_burst(instance, "a", 200));
    assert_ok(mote_move(instance, &(mote_placement){{40, 0, 0}, {0, 0, 0}, 1}));
    assert_ok(mote_advance(instance, 1));
    assert_int_equal(mote_count(instance, 0).live, 50);
    assert_near((double)mote_count(instance, 1).live, 100, 1);
}

static void children_are_thinned_once(void **state) {
    const int parents[] = {1, 6, 200};
    const char *children[] = {"trigger = death\nburst = 120", "trigger = alive\nrate = 240"};
    EACH(i, parents) EACH(j, children) {
        mote_instance *instance = thinned(
            play("[emitter a]\nburst = %d\nlife = 0.5\n[emitter b]\nparent = a\nlife = 9\n%s",
                 parents[i], children[j]),
            0.25F);
        assert_int_equal(count_at(instance, 1, 1), parents[i] * 30);
    }
}

static void lone_things_and_ribbons_survive(void **state) {
    mote_instance *instance = thinned(play("[emitter flash]\nburst = 0: 1, 0.1: 1, 0.2: 500\nlife "
                                           "= 9\n[emitter beat]\nrate = 2\nlife = 0.6\n"
                                           "[emitter bolt]\nburst = 24\nconnect = yes\nlife = "
                                           "9\n[emitter mist]\nrate = 1000\nlife = 1"),
                                      0);
    advance_by(instance, 1);
    for (int frame = 0; frame < 120; frame++) {
        advance_by(instance, 1.0 / 60);
        assert_int_equal(mote_count(instance, 0).live, 1 + 1 + 3);
        assert_in_range(mote_count(instance, 1).live, 1, 2);
        assert_int_equal(mote_count(instance, 2).live, 24);
        assert_in_range(mote_count(instance, 3).live, 1, 4);
    }
}

static int by_x(const void *a, const void *b) {
    const float left = ((const mote_particle *)a)->position.x,
                right = ((const mote_particle *)b)->position.x;
    return (left > right) - (left < right);
}

static double widest_gap(Crowd crowd) {
    double widest = 0;
    qsort(crowd.at, crowd.count, sizeof *crowd.at, by_x);
    for (size_t i = 1; i < crowd.count; i++)
        widest = fmax(widest, crowd.at[i].position.x - crowd.at[i - 1].position.x);
    return widest;
}

/* The widest gap among 100 random places would be about 5 times the mean. */
static void even_placements_stay_even(void **state) {
#define ON_LINE "[emitter]\nshape = line\naxis = 1, 0, 0\nlength = 1\nplacement = even\nlife = 1\n"
    assert_near(widest_gap(crowd_at(thinned(play(ON_LINE "burst = 100"), 0.3F), 0.5, 0)), 1.0 / 30,
                0.002);
    assert_true(widest_gap(crowd_at(thinned(play(ON_LINE "rate = 800"), 0.125F), 3, 0)) < 0.02);
    assert_true(widest_gap(crowd_at(thinned(play(ON_LINE "rate = 333"), 0.3F), 3, 0)) < 0.035);
}

/* The share is at least a tenth, so at least every sixteenth birth is kept. */
static void a_density_that_changes_in_every_frame_leaves_no_gaps(void **state) {
    mote_instance *instance = play("[emitter]\nrate = 100\nlife = 99");
    for (int frame = 60; frame < 600; frame++) {
        assert_ok(mote_set_density(instance, 60.0F / (float)frame));
        advance_by(instance, 1.0 / 60);
    }
    const Crowd all = crowd_now(instance, 0);
    assert_near((double)all.count, 100 * log(10), 6);
    for (size_t i = 1; i < all.count; i++) {
        assert_true(all.at[i - 1].age - all.at[i].age < 0.161);
        for (size_t j = 0; j < i; j++) assert_int_not_equal(all.at[i].id, all.at[j].id);
    }
}

#define FAMILY                                                                                     \
    "[emitter a]\nrate = 300\nlife = 0.2 .. 0.6\nspeed = 1 .. 3\nspread = 90\n"                    \
    "[emitter b]\nparent = a\ntrigger = death\nburst = 5\nlife = 0.3\ntrail = 0.1\nspeed = 1"

static void the_living_stay_and_1_is_the_whole_effect(void **state) {
    mote_instance *instance = play(FAMILY), *whole = play(FAMILY);
    advance_by(instance, 1);
    advance_by(whole, 1);
    assert_int_equal(digest(thinned(instance, 0.2F)), digest(whole));
    advance_by(instance, 1);
    assert_true(mote_count(instance, 0).live < 40);
    advance_by(thinned(instance, 1), 2);
    advance_by(whole, 3);
    assert_int_equal(digest(instance), digest(whole));
}

static void a_seek_and_a_swap_equal_play(void **state) {
    for (int loop = 0; loop < 2; loop++) {
        mote_instance_options options = mote_instance_defaults();
        options.loop = loop;
        mote_instance *instance = thinned(instance_of(effect_of(FAMILY), &options), 0.3F);
        advance_by(instance, 5);
        const uint64_t played = digest(instance);
        assert_near((double)mote_count(instance, 0).live, 300 * 0.4 * 0.3, 6);
        assert_ok(mote_seek(instance, 1));
        assert_ok(mote_seek(instance, 5));
        assert_int_equal(digest(instance), played);
        assert_ok(mote_swap(instance, effect_of(FAMILY)));
        assert_int_equal(digest(instance), played);
    }
}

static void misuse_is_refused(void **state) {
    const float wrong[] = {-0.1F, 1.1F, NAN};
    EACH(i, wrong) assert_int_equal(mote_set_density(play(FAMILY), wrong[i]), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_density(NULL, 1), MOTE_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rates_and_bursts_keep_their_share),
        cmocka_unit_test(the_hosts_bursts_and_births_by_distance_do_too),
        cmocka_unit_test(children_are_thinned_once),
        cmocka_unit_test(lone_things_and_ribbons_survive),
        cmocka_unit_test(even_placements_stay_even),
        cmocka_unit_test(a_density_that_changes_in_every_frame_leaves_no_gaps),
        cmocka_unit_test(the_living_stay_and_1_is_the_whole_effect),
        cmocka_unit_test(a_seek_and_a_swap_equal_play),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
