/* What a game does to an instance while it runs. */
#include "core/playback.h"
#include "golden/digest.h"

#include <pthread.h>
#include <stdlib.h>

static const mote_vector still = {0, 0, 0};

static mote_placement placed(float x, float turn, float scale) {
    return (mote_placement){{x, 0, 0}, {0, 0, turn}, scale};
}

static void move_to(mote_instance *instance, float x, float turn, float scale) {
    const mote_placement placement = placed(x, turn, scale);
    assert_ok(mote_move(instance, &placement));
}

static void set_number(mote_instance *instance, const char *name, double value) {
    assert_ok(mote_set_parameter(instance, name, &value, 1));
}

static void a_move_leaves_even_births(void **state) {
    const char *sources[] = {"rate = 1000", "rate_per_distance = 10"};
    const int frame_rates[] = {60, 30, 12};
    EACH(i, sources) EACH(j, frame_rates) {
        mote_instance *instance = play("[emitter]\n%s\nlife = 9", sources[i]);
        assert_ok(mote_advance(instance, 1));
        const size_t before = mote_count(instance, 0).live - (i == 0);
        for (int frame = 1; frame <= frame_rates[j]; frame++) {
            move_to(instance, 100.0F * (float)frame / (float)frame_rates[j], 0, 1);
            assert_ok(mote_advance(instance, 1.0 / frame_rates[j]));
        }
        const Crowd all = crowd_now(instance, 0);
        assert_int_equal(all.count - before, 1000 + (i == 0));
        for (size_t k = before; k < all.count; k++)
            assert_near(all.at[k].position.x, 0.1 * (double)(k - before), 2e-4);
    }
}

static void a_teleport_leaves_no_streak(void **state) {
    mote_instance *instance =
        play("[emitter a]\nrate = 500\nrate_per_distance = 9\ninherit_velocity = 1\n[emitter "
             "b]\nrate = 50\nspeed = 1\nconnect = yes\n"
             "[emitter c]\nrate = 50\nspeed = 1\nspace = local\ntrail = 0.5");
    const mote_placement far = placed(100, 0, 1);
    advance_by(instance, 0.5);
    assert_ok(mote_teleport(instance, &far));
    advance_by(instance, 0.25);
    const Crowd all = crowd_now(instance, 0);
    for (size_t i = 0; i < all.count; i++)
        assert_vector(all.at[i].position, i <= 250 ? 0 : 100, 0, 0, 0);
    const mote_batch *batch;
    assert_ok(mote_draw(instance, NULL, &batch));
    for (; batch; batch = batch->next) {
        for (size_t i = 0; batch->corners && i < batch->count; i++)
            assert_true(distance_between(batch->corners[4 * i].position,
                                         batch->corners[4 * i + 2].position) < 0.1);
    }
}

static void a_placement_turns_and_scales_all_but_gravity(void **state) {
    mote_instance *instance = play("[emitter]\nburst = 1\nlife = 9\nposition = 1, 0, 0\nvelocity = "
                                   "1, 0, 0\ngravity = 0, -2, 0\nsize = 1");
    move_to(instance, 50, 90, 2);
    assert_vector(crowd_now(instance, 0).at[0].position, 50, 2, 0, 1e-6);
    advance_by(instance, 1);
    assert_vector(crowd_now(instance, 0).at[0].position, 50, 2, 0, 1e-5);
    assert_near(crowd_now(instance, 0).at[0].size, 2, 0);
    move_to(instance, 50, 90, 4);
    assert_vector(crowd_now(instance, 0).at[0].position, 50, 4, 0, 1e-5);
}

static void local_particles_and_colliders_go_along(void **state) {
    mote_instance *instance =
        play("[emitter a]\nburst = 1\nlife = 9\nspace = local\nposition = 1, 0, 0\n[emitter "
             "b]\nburst = 1: 1\nlife = 9\nspeed = -1\nposition = 0, 1, 0\ncolliders = c\n"
             "[collider c]\ntype = plane\nbounce = 0");
    advance_by(instance, 0.5);
    move_to(instance, 10, 90, 1);
    advance_by(instance, 4);
    assert_vector(crowd_now(instance, 0).at[0].position, 10, 1, 0, 1e-5);
    assert_vector(crowd_now(instance, 1).at[0].position, 10, 0, 0, 1e-4);
}

static void steering_acts_from_now_on_and_a_seek_makes_it_eternal(void **state) {
    mote_instance *instance = play("[emitter]\nburst = 0: 1, 1.5: 1\nlife = 9\nvelocity = 1, 0, 0");
    advance_by(instance, 1);
    assert_ok(mote_steer(instance, (mote_vector){0, 0, 4}, (mote_vector){0, -2, 0}));
    advance_by(instance, 1);
    assert_vector(crowd_now(instance, 0).at[0].position, 2, -1, 0, 1e-6);
    assert_vector(crowd_now(instance, 0).at[1].position, 0.5, -0.25, 2, 1e-6);
    assert_vector(crowd_at(instance, 2, 0).at[0].position, 2, -4, 8, 1e-6);
}

#define TUNED                                                                                      \
    "[params]\ng = 0\nlife = 9\npull = 0\nbig = 1\ntail = 0\ntint = red\nspread = "                \
    "0\n[emitter]\nburst = 0: 1, 1.5: 1\nlife = $life\nvelocity = 1, 0, 0\ngravity = 0, $g, 0\n"   \
    "radial_accel = $pull\nsize = 1 .. $big\ntrail = $tail\ncolor = $tint\nspread = $spread\n"

static void a_parameter_changes_a_running_effect_without_a_jump(void **state) {
    mote_instance *instance = play(TUNED);
    advance_by(instance, 1);
    set_number(instance, "g", -2);
    set_number(instance, "life", 0.75);
    set_number(instance, "big", 5);
    assert_ok(mote_set_parameter(instance, "tint", (double[]){0, 1, 0}, 3));
    advance_by(instance, 1);
    const Crowd both = crowd_now(instance, 0);
    assert_vector(both.at[0].position, 2, -1, 0, 1e-6);
    assert_true(both.at[0].life == 9 && both.at[0].size == 1 && both.at[0].color.green == 1);
    assert_true(both.at[1].life == 0.75 && both.at[1].size > 1);

    mote_instance *pulled = play(TUNED);
    advance_by(pulled, 0.25);
    set_number(pulled, "pull", 2);
    set_number(pulled, "tail", 0.5);
    advance_by(pulled, 1);
    assert_vector(crowd_now(pulled, 0).at[0].position, 2.25, 0, 0, 1e-5);
    assert_int_not_equal(digest(pulled), 0);
}

static void a_bad_parameter_changes_nothing(void **state) {
    mote_instance *instance = play(TUNED), *untouched = play(TUNED);
    advance_by(instance, 1);
    assert_int_equal(mote_set_parameter(instance, "spread", (double[]){999}, 1), MOTE_ERROR_INPUT);
    assert_int_equal(mote_set_parameter(instance, "g", (double[]){NAN}, 1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_parameter(instance, "tint", (double[]){1}, 1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_parameter(instance, "nothing", (double[]){1}, 1),
                     MOTE_ERROR_ARGUMENT);
    advance_by(instance, 1);
    advance_by(untouched, 2);
    assert_int_equal(digest(instance), digest(untouched));
}

static void a_swap_is_a_new_instance_at_the_same_time(void **state) {
    const char *edited =
        "[params]\ng = %g\n[emitter]\nrate = 100\nspeed = 1 .. 5\ngravity = 0, $g, 0";
    mote_instance *instance = play(TUNED), *fresh = play(edited, -3.0);
    advance_by(instance, 1);
    set_number(instance, "g", -3);
    set_number(instance, "big", 2);
    assert_ok(mote_swap(instance, effect_of(edited, 0.0)));
    advance_by(fresh, 1);
    assert_int_equal(digest(instance), digest(fresh));
    assert_ok(mote_seek(instance, 0));
    assert_int_equal(digest(instance), digest(play(edited, -3.0)));
}

static void bursts_overlap_and_an_effect_can_be_stopped(void **state) {
    mote_instance *instance =
        play("[emitter flame]\nrate = 10\n[emitter pop]\nburst = 9: 1\nlife = 2\nsize = 1 .. 2");
    advance_by(instance, 1);
    assert_ok(mote_burst(instance, "pop", 5));
    move_to(instance, 7, 0, 1);
    assert_ok(mote_burst(instance, "pop", 5));
    advance_by(instance, 1);
    const Crowd pops = crowd_now(instance, 1);
    assert_int_equal(pops.count, 10);
    assert_true(pops.at[0].position.x == 0 && pops.at[5].position.x == 7 &&
                pops.at[0].size != pops.at[5].size);
    assert_ok(mote_set_emitting(instance, false));
    advance_by(instance, 0.5);
    assert_false(mote_finished(instance));
    advance_by(instance, 0.6);
    assert_true(mote_finished(instance));
}

static void a_long_advance_keeps_the_hosts_bursts_and_a_vast_one_returns(void **state) {
    mote_instance *instance = play("[emitter a]\nburst = 1\nlife = 100");
    assert_ok(mote_burst(instance, "a", 5));
    assert_ok(mote_advance(instance, 50));
    assert_int_equal(mote_count(instance, 0).live, 6);
    assert_ok(mote_advance(instance, 9e8));
    assert_true(mote_finished(instance));
}

static void bounds_hold_every_vertex(void **state) {
    mote_instance *instance =
        play("[emitter]\nrate = 90\nspread = 180\nspeed = 4\nsize = 0.1 .. 1\nstretch = 0.2\npivot "
             "= top\nspin = 99\ntrail = 0.7\ntrail_width = 2\ndelay = 0.1");
    mote_vector low, high;
    assert_false(mote_bounds(instance, &low, &high));
    for (const mote_batch *batch = batches_at(instance, 1.5); batch; batch = batch->next) {
        assert_true(mote_bounds(instance, &low, &high));
        mote_vertex *vertices = scratch_memory(6 * batch->count * sizeof *vertices);
        for (size_t i = mote_batch_triangles(batch, 0, batch->count, vertices); i-- > 0;) {
            const mote_vector p = vertices[i].position;
            assert_true(p.x >= low.x && p.y >= low.y && p.z >= low.z && p.x <= high.x &&
                        p.y <= high.y && p.z <= high.z);
        }
    }
    assert_true(high.x < 7 && low.x > -7);
}

static void misuse_gives_errors(void **state) {
    mote_instance *instance = play("[emitter]\nrate = 1"), *other;
    mote_instance_options options = mote_instance_defaults();
    const mote_placement flat = placed(0, 0, 0), lost = placed(NAN, 0, 1);
    const mote_batch *batch;
    options.threads = 0;
    const mote_status results[] = {
        mote_advance(NULL, 1),
        mote_advance(instance, -1),
        mote_advance(instance, NAN),
        mote_advance(instance, INFINITY),
        mote_seek(instance, -1),
        mote_seek(NULL, 0),
        mote_seek_continue(instance, 0, NULL),
        mote_move(instance, NULL),
        mote_move(instance, &flat),
        mote_teleport(instance, &lost),
        mote_steer(instance, still, lost.position),
        mote_burst(instance, "nobody", 1),
        mote_burst(instance, NULL, 1),
        mote_set_visible(instance, 1, true),
        mote_draw(instance, NULL, NULL),
        mote_draw(instance, &(mote_view){.up = lost.position}, &batch),
        mote_swap(instance, NULL),
        mote_set_emitting(NULL, true),
        mote_instance_create(NULL, NULL, &other),
        mote_instance_create(effect_of("[emitter]\nrate = 1"), &options, &other),
        mote_effect_load(NULL, NULL, NULL, NULL),
        mote_each_particle(instance, NULL, NULL),
        mote_loop_check(NULL, 1, 0, NULL)};
    EACH(i, results) assert_int_equal(results[i], MOTE_ERROR_ARGUMENT);
    for (mote_status status = MOTE_OK; status <= MOTE_ERROR_LOOP; status++)
        assert_string_not_equal(mote_status_text(status), "unknown status");
    assert_int_equal(mote_count(instance, 5).live + mote_count(NULL, 0).live +
                         mote_batch_triangles(NULL, 0, 1, NULL),
                     0);
    mote_instance_free(NULL);
    mote_effect_free(NULL);
}

static void *play_a_while(void *instance) {
    for (int frame = 0; frame < 60; frame++) mote_advance(instance, 0.02);
    return NULL;
}

static void instances_run_on_separate_threads_and_outlive_their_effect(void **state) {
    mote_effect *effect;
    mote_instance *instances[3];
    pthread_t threads[3];
    assert_ok(mote_effect_load("builtin:effects/fire.ini", NULL, &effect, NULL));
    EACH(i, threads) assert_ok(mote_instance_create(effect, NULL, &instances[i]));
    mote_effect_free(effect);
    EACH(i, threads)
    assert_int_equal(pthread_create(&threads[i], NULL, play_a_while, instances[i]), 0);
    EACH(i, threads) pthread_join(threads[i], NULL);
    assert_true(digest(instances[0]) == digest(instances[1]) &&
                digest(instances[1]) == digest(instances[2]));
    EACH(i, threads) mote_instance_free(instances[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_leaves_even_births),
        cmocka_unit_test(a_teleport_leaves_no_streak),
        cmocka_unit_test(a_placement_turns_and_scales_all_but_gravity),
        cmocka_unit_test(local_particles_and_colliders_go_along),
        cmocka_unit_test(steering_acts_from_now_on_and_a_seek_makes_it_eternal),
        cmocka_unit_test(a_parameter_changes_a_running_effect_without_a_jump),
        cmocka_unit_test(a_bad_parameter_changes_nothing),
        cmocka_unit_test(a_swap_is_a_new_instance_at_the_same_time),
        cmocka_unit_test(bursts_overlap_and_an_effect_can_be_stopped),
        cmocka_unit_test(a_long_advance_keeps_the_hosts_bursts_and_a_vast_one_returns),
        cmocka_unit_test(bounds_hold_every_vertex),
        cmocka_unit_test(misuse_gives_errors),
        cmocka_unit_test(instances_run_on_separate_threads_and_outlive_their_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
