/* Seeks whose forecast is far above their real work, and thinned instances. The limit on work is
 * lowered, so that seconds reach it rather than minutes. */
#include "core/loading.h"
#include "golden/digest.h"
#include "sim/instance.h"

/* A drop falls 10 units under a gravity of 9.8 in 10/7 s. */
#define RAIN                                                                                       \
    "[collider ground]\ntype = plane\nkill = yes\n[emitter rain]\nposition = -5 .. 5, 10, 0\n"     \
    "gravity = 0, -9.8, 0\ncolliders = ground\n"
#define ENDLESS_RAIN RAIN "rate = 1000\nlife = forever\n"

static mote_instance *limited(const mote_effect *effect, double work_limit) {
    mote_instance *instance = instance_of(effect, NULL);
    instance->simulation.work_limit = work_limit;
    return instance;
}

static void rain_is_reached_while_its_real_work_is_within_the_limit(void **state) {
    mote_instance *instance = play(ENDLESS_RAIN);
    assert_near(count_at(instance, 420, 0), 1000 * 10 / 7.0, 1);
    const uint64_t before = digest(instance);
    /* 1,429 drops reach 1e10 steps in about 110,000 s. */
    assert_int_equal(mote_seek(instance, 200000), MOTE_ERROR_WORK);
    assert_int_equal(mote_advance(instance, 200000), MOTE_ERROR_WORK);
    assert_int_equal(digest(instance), before);
    assert_ok(mote_seek_begin(instance, 70000));

    mote_instance *storm = play(RAIN "rate = 1e6\nlife = forever");
    assert_int_equal(mote_seek_begin(storm, 200), MOTE_ERROR_WORK);
    assert_ok(mote_seek_begin(storm, 70));
}

/* The forecast of each is above 3e6 particle-steps for 30 s, and the real work is below. */
static void a_seek_that_the_forecast_overrates_equals_play(void **state) {
    const char *texts[] = {
        RAIN "rate = 200\nlife = forever",
        RAIN "rate = 200\nlife = 1000",
        RAIN "rate = 200\nlife = forever\nmax_particles = 1e6",
        RAIN "burst = 200\nlife = forever\nduration = 1\nloop = yes",
        RAIN "rate = 100\nlife = forever\n[emitter splash]\nparent = rain\ntrigger = collision\n"
             "burst = 5\nlife = 0.3",
        "[emitter]\nrate = 1e6\nmax_particles = 300\nlife = 1",
        "[emitter]\nrate = 200\nlife = forever\nspeed = 1"};
    EACH(i, texts) {
        const mote_effect *effect = effect_of("%s", texts[i]);
        mote_instance *played = instance_of(effect, NULL), *sought = limited(effect, 3e6);
        advance_by(played, 30);
        assert_ok(mote_seek(sought, mote_time(played)));
        assert_true(isfinite(sought->simulation.work_left));
        assert_int_equal(digest(sought), digest(played));
        assert_int_equal(mote_seek(sought, 3000), MOTE_ERROR_WORK);
    }
}

static void rain_that_never_lands_is_refused(void **state) {
    mote_instance *instance = play(ENDLESS_RAIN);
    assert_ok(mote_seek_begin(instance, 2000));
    assert_ok(mote_steer(instance, (mote_vector){0, 0, 0}, (mote_vector){0, 20, 0}));
    assert_int_equal(mote_seek_begin(instance, 2000), MOTE_ERROR_WORK);

    instance = play(ENDLESS_RAIN "[emitter late]\ndelay = 5000\nburst = 1e6\nlife = forever\n"
                                 "orbit = 1\nshape = disc");
    assert_ok(mote_seek_begin(instance, 5100));
    assert_int_equal(mote_seek_begin(instance, 5200), MOTE_ERROR_WORK);
}

static void work_that_grows_after_the_rehearsal_stops_the_seek(void **state) {
    const mote_effect *effect = effect_of(
        RAIN "rate = 1\nlife = forever\n[emitter flood]\nextends = rain\ndelay = 600\nrate = 1e4");
    mote_instance *instance = limited(effect, 1e7);
    assert_int_equal(mote_seek(instance, 1000), MOTE_ERROR_WORK);
    assert_true(mote_time(instance) > 600 && mote_time(instance) < 630);
    assert_ok(mote_advance(instance, 0.1));
    assert_near(mote_count(instance, 1).live, 1e4 * 10 / 7, 1);
    assert_int_equal(count_at(instance, 10.2, MOTE_ALL_EMITTERS), 2);
}

static void a_prewarm_is_judged_by_its_real_work(void **state) {
    const mote_load_options options[] = {{.text = "[effect]\nprewarm = 1000\n" ENDLESS_RAIN},
                                         {.text = "[effect]\nprewarm = 1e6\n" ENDLESS_RAIN}};
    EACH(i, options) {
        mote_load_options chosen = options[i];
        chosen.text_size = strlen(chosen.text);
        assert_int_equal(mote_effect_load("rain.ini", &chosen, NULL, NULL),
                         i == 0 ? MOTE_OK : MOTE_ERROR_INPUT);
    }
}

static void rain_loops_in_full_flow(void **state) {
    const char *lives[] = {"forever", "1e6"};
    mote_instance_options options = mote_instance_defaults();
    options.loop = 0.5;
    EACH(i, lives) {
        const mote_effect *effect = effect_of(RAIN "rate = 1000\nlife = %s", lives[i]);
        assert_ok(mote_loop_check(effect, options.loop, 30, NULL));
        mote_instance *instance = instance_of(effect, &options);
        assert_near(count_at(instance, 0, 0), 1000 * 10 / 7.0, 1);
        const uint64_t first = digest(instance);
        advance_by(instance, 4);
        assert_int_equal(digest(instance), first);
        assert_ok(mote_seek(instance, 86400));
        assert_int_equal(digest(instance), first);
    }
    mote_loop_fit fit;
    const mote_effect *rising =
        effect_of(ENDLESS_RAIN "[emitter up]\nextends = rain\ngravity = 0, 1");
    assert_int_equal(mote_loop_check(rising, 2, 30, &fit), MOTE_ERROR_LOOP);
    assert_string_equal(fit.emitter, "up");
}

static void a_thinned_instance_stands_for_the_whole(void **state) {
    const mote_effect *effect =
        effect_of("[emitter a]\nrate = 1e7\n[emitter b]\nburst = 1.5: 1e8\n[emitter c]\nrate = 10\n"
                  "[emitter d]\nburst = 1e6\nrespawn = d\n[emitter e]\nrate = 1e8\n"
                  "max_particles = 1e6\n[emitter f]\nparent = a\ntrigger = birth\nburst = 30");
    const double whole[] = {1e7, 1e8, 10, 1e6, 1e6, 3e8};
    mote_instance_options options = mote_instance_defaults();
    options.thinned_to = 3000;
    mote_instance *instance = instance_of(effect, &options);
    assert_in_range(count_at(instance, 2.25, MOTE_ALL_EMITTERS), 1500, 3100);
    assert_near(mote_thinning(instance, 2), 1, 0);
    EACH(i, whole)
    assert_near(mote_count(instance, i).live * mote_thinning(instance, i) / whole[i], 1, 0.02);
    assert_near(mote_thinning(instance, 6), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rain_is_reached_while_its_real_work_is_within_the_limit),
        cmocka_unit_test(a_seek_that_the_forecast_overrates_equals_play),
        cmocka_unit_test(rain_that_never_lands_is_refused),
        cmocka_unit_test(work_that_grows_after_the_rehearsal_stops_the_seek),
        cmocka_unit_test(a_prewarm_is_judged_by_its_real_work),
        cmocka_unit_test(rain_loops_in_full_flow),
        cmocka_unit_test(a_thinned_instance_stands_for_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
