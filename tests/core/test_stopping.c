/* mote_stop, and what a swap keeps of an instance that has been stopped. */
#include "core/playback.h"
#include "golden/digest.h"

#define GLOW "[emitter glow]\nburst = 1\nlife = forever\n"
#define SMOKE "[emitter smoke]\nrate = 20\nlife = 3\nspeed = 1 .. 2\n"

static const mote_batch *drawn(mote_instance *instance) {
    const mote_batch *first;
    assert_ok(mote_draw(instance, NULL, &first));
    return first;
}

static double first_alpha(const mote_batch *batch) {
    return batch->alpha ? batch->alpha[0] : (batch->color[0] >> 24) / 255.0;
}

static void immortals_fade_while_mortals_play_out(void **state) {
    mote_instance *instance = play(GLOW SMOKE), *paused = play(GLOW SMOKE);
    advance_by(instance, 2);
    advance_by(paused, 2);
    assert_ok(mote_stop(instance, 1));
    assert_ok(mote_set_emitting(paused, false));
    assert_int_equal(digest(instance), digest(paused));
    for (int quarter = 1; quarter < 4; quarter++) {
        advance_by(instance, 0.25);
        assert_near(first_alpha(drawn(instance)), 1 - quarter / 4.0, 0.003);
        assert_near(first_alpha(drawn(instance)->next), 1, 0);
        assert_near(crowd_now(instance, 0).at[0].color.alpha, 1 - quarter / 4.0, 1e-6);
    }
    advance_by(instance, 0.25);
    assert_int_equal(mote_count(instance, 0).live, 0);
    advance_by(instance, 1);
    advance_by(paused, 2);
    assert_int_equal(mote_count(instance, 1).live, 20);
    assert_vector(crowd_now(instance, 1).at[7].position, 0, crowd_now(paused, 1).at[7].position.y,
                  0, 0);
    assert_false(mote_finished(instance));
    advance_by(instance, 1);
    assert_true(mote_finished(instance));
}

static void opaque_things_shrink_and_the_rest_dim(void **state) {
    mote_instance *instance =
        play_surfaces("[template t]\nburst = 1\nlife = forever\nsize = 2\n"
                      "[emitter rock]\nextends = t\nmesh = cube\nblend = opaque\n"
                      "[emitter rod]\nextends = t\nburst = 2\nshape = line\nlength = 4\nplacement "
                      "= even\nconnect = yes\nblend = opaque\n"
                      "[emitter haze]\nextends = t\nblend = distort\n"
                      "[emitter ray]\nextends = t\nburst = 2\nshape = line\nlength = 4\nplacement "
                      "= even\nconnect = yes\n");
    assert_ok(mote_stop(instance, 1));
    advance_by(instance, 0.75);
    const mote_batch *rock = drawn(instance), *rod = rock->next, *haze = rod->next,
                     *ray = haze->next;
    assert_near(rock->right[0][0], 0.5, 1e-6);
    assert_near(rock->up[1][0], 0.5, 1e-6);
    assert_near(rock->front[2][0], 0.5, 1e-6);
    assert_near(first_alpha(rock), 1, 0);
    assert_near(crowd_now(instance, 0).at[0].size, 0.5, 1e-6);
    assert_near(first_alpha(haze), 0.25, 0.003);
    for (int corner = 0; corner < 4; corner++) {
        assert_near(fabsf(rod->corners[corner].position.x), 0.25, 1e-6);
        assert_near(rod->corners[corner].color.alpha, 1, 0);
        assert_near(fabsf(ray->corners[corner].position.x), 1, 1e-6);
        assert_near(ray->corners[corner].color.alpha, 0.25, 1e-6);
    }
}

static void all_that_could_live_on_ends_with_the_fade(void **state) {
    const char *lasting[] = {
        "life = forever\nspeed = 1\ntrail = 2",
        "life = 500",
        "life = 0.2\nrespawn = a",
        "life = 0.2\nmin_particles = 5",
        "life = forever\n[emitter b]\nparent = a\ntrigger = alive\nrate = 20\nlife = 4",
        "life = forever\n[emitter b]\nparent = a\ntrigger = alive\nspace = local\nburst = 2\nlife "
        "= forever",
        "life = 0.2\n[emitter b]\nparent = a\ntrigger = alive\nspace = local\nburst = 2\nlife = "
        "forever",
        "life = 0.2\n[emitter b]\nparent = a\ntrigger = death\nrate = 10\nduration = 1\nloop = "
        "yes"};
    EACH(i, lasting) {
        mote_instance *instance = play("[emitter a]\nburst = 3\n%s", lasting[i]);
        advance_by(instance, 1);
        assert_false(mote_finished(instance));
        assert_ok(mote_stop(instance, 0.5));
        advance_by(instance, 0.5);
        assert_true(mote_finished(instance));
        advance_by(instance, 2);
        assert_true(mote_finished(instance));
        assert_null(drawn(instance));
    }
}

static void a_rocket_in_flight_still_bursts(void **state) {
    mote_instance *instance = play("[emitter a]\nburst = 1\nlife = 2\n[emitter b]\nparent = "
                                   "a\ntrigger = death\nburst = 9\nlife = 2");
    advance_by(instance, 1);
    assert_ok(mote_stop(instance, 0.1));
    advance_by(instance, 2);
    assert_int_equal(mote_count(instance, 1).live, 9);
    assert_near(first_alpha(drawn(instance)), 1, 0);
}

static void an_immortal_of_a_loop_outlasts_its_lap_to_fade(void **state) {
    mote_instance_options options = mote_instance_defaults();
    options.loop = 0.5;
    mote_instance *instance = instance_of(effect_of(GLOW), &options);
    advance_by(instance, 0.4);
    assert_ok(mote_stop(instance, 2));
    advance_by(instance, 1.5);
    assert_near(first_alpha(drawn(instance)), 0.25, 0.003);
    advance_by(instance, 0.5);
    assert_true(mote_finished(instance));
}

static void stopping_again_only_hastens_the_end(void **state) {
    mote_instance *instance = play(GLOW SMOKE);
    for (int frame = 0; frame < 60; frame++) {
        assert_ok(mote_stop(instance, 2));
        advance_by(instance, 1.0 / 60);
    }
    assert_ok(mote_stop_within(instance, 0.5));
    assert_near(first_alpha(drawn(instance)), 0.5, 0.003);
    advance_by(instance, 0.25);
    assert_near(first_alpha(drawn(instance)), 0.25, 0.003);
    assert_near(first_alpha(drawn(instance)->next), 0.5, 0.003);
    assert_ok(mote_stop_within(instance, 0));
    assert_true(mote_finished(instance));
}

static void nothing_but_a_restart_revives_it(void **state) {
    mote_instance *instance = play("[params]\nl = 1\n[emitter a]\nrate = 20\nlife = $l");
    advance_by(instance, 2);
    assert_ok(mote_stop(instance, 0.5));
    advance_by(instance, 1.5);
    assert_ok(mote_set_emitting(instance, true));
    assert_ok(mote_burst(instance, "a", 5));
    assert_ok(mote_set_parameter(instance, "l", (double[]){8}, 1));
    assert_ok(mote_swap(instance, effect_of("[emitter a]\nrate = 20\nlife = 9\n" GLOW)));
    assert_ok(mote_set_emitting(instance, true));
    advance_by(instance, 0.1);
    assert_true(mote_finished(instance));
    assert_int_equal(count_at(instance, 1, MOTE_ALL_EMITTERS), 0);
    assert_true(mote_finished(instance));
    assert_ok(mote_restart(instance, 1, NULL));
    advance_by(instance, 0.99);
    assert_int_equal(mote_count(instance, MOTE_ALL_EMITTERS).live, 21);
}

static void a_swap_keeps_the_remains(void **state) {
    for (int way = 0; way < 4; way++) {
        mote_instance_options options = mote_instance_defaults();
        options.loop = way < 2 ? 0 : 0.5;
        mote_instance *both[2];
        for (int i = 0; i < 2; i++) {
            both[i] = instance_of(effect_of(GLOW SMOKE), &options);
            assert_ok(mote_advance(both[i], 1.234));
            assert_ok(way % 2 ? mote_stop(both[i], 2) : mote_set_emitting(both[i], false));
            advance_by(both[i], 1);
        }
        assert_ok(mote_swap(both[0], effect_of(GLOW SMOKE)));
        assert_ok(mote_swap(both[0], effect_of(GLOW SMOKE)));
        assert_true(mote_count(both[0], 1).live > 20);
        for (int step = 0; step < 5; step++) {
            assert_int_equal(digest(both[0]), digest(both[1]));
            assert_int_equal(mote_finished(both[0]), mote_finished(both[1]));
            for (int i = 0; i < 2; i++) advance_by(both[i], 0.6);
        }
    }
}

static void a_swap_adds_nothing_to_a_stopped_instance(void **state) {
    mote_instance *instance = play(SMOKE);
    advance_by(instance, 1);
    assert_ok(mote_stop(instance, 1));
    assert_ok(mote_swap(instance, effect_of(GLOW "[emitter smoke]\nrate = 20\nlife = forever")));
    assert_int_equal(mote_count(instance, 0).live, 0);
    assert_int_equal(mote_count(instance, 1).live, 21);
    advance_by(instance, MOTE_STOP_SECONDS);
    assert_true(mote_finished(instance));
}

static void finish_builtin(const mote_builtin *builtin, bool surfaces) {
    mote_effect *effect;
    mote_instance *instance;
    assert_ok(
        mote_effect_load(builtin->path, &(mote_load_options){.surfaces = surfaces}, &effect, NULL));
    assert_ok(mote_instance_create(effect, NULL, &instance));
    assert_ok(mote_advance(instance, 1));
    assert_ok(mote_stop(instance, 0.5));
    for (int step = 0; step < MOTE_STOP_SECONDS * 4 && !mote_finished(instance); step++)
        assert_ok(mote_advance(instance, 0.25));
    if (!mote_finished(instance) || drawn(instance)) fail_msg("%s goes on", builtin->name);
    mote_instance_free(instance);
    mote_effect_free(effect);
}

static void every_builtin_finishes_in_time(void **state) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = mote_builtin_at(i)); i++) {
        if (builtin->kind != MOTE_BUILTIN_EFFECT) continue;
        finish_builtin(builtin, false);
        finish_builtin(builtin, true);
    }
}

static void misuse_changes_nothing(void **state) {
    mote_instance *instance = play(GLOW);
    assert_int_equal(mote_stop(NULL, 1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_stop(instance, -1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_stop(instance, NAN), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_stop_within(instance, INFINITY), MOTE_ERROR_ARGUMENT);
    assert_int_equal(count_at(instance, 20, 0), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(immortals_fade_while_mortals_play_out),
        cmocka_unit_test(opaque_things_shrink_and_the_rest_dim),
        cmocka_unit_test(all_that_could_live_on_ends_with_the_fade),
        cmocka_unit_test(a_rocket_in_flight_still_bursts),
        cmocka_unit_test(an_immortal_of_a_loop_outlasts_its_lap_to_fade),
        cmocka_unit_test(stopping_again_only_hastens_the_end),
        cmocka_unit_test(nothing_but_a_restart_revives_it),
        cmocka_unit_test(a_swap_keeps_the_remains),
        cmocka_unit_test(a_swap_adds_nothing_to_a_stopped_instance),
        cmocka_unit_test(every_builtin_finishes_in_time),
        cmocka_unit_test(misuse_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
