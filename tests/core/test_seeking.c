/* The state at a time depends on nothing but the file, the seed and that time. */
#include "core/playback.h"
#include "golden/digest.h"

#define WHIRL "[force whirl]\ntype = turbulence\nstrength = 6\nevolve = 0.7\n"
#define FLOOR "[collider floor]\ntype = plane\nposition = 0, -1, 0\nfriction = 0.1\n"

static const char *const effects[] = {
    "[emitter]\nrate = 9000\nlife = 0.1 .. 2\nspread = 40\nspeed = 1 .. 8\ngravity = 0, -4, "
    "0\ndrag = 0 .. 2\nblend = alpha\ncolor_over_life = red, blue, white",
    "[emitter a]\nrate = 8000\nlife = 0.5 .. 2\nshape = sphere\ngravity = 0, -9, 0\nforces = "
    "whirl\ncolliders = floor\nspin = 90\nspin_end = 0\n" WHIRL FLOOR,
    "[emitter a]\nrate = 30\nlife = 0.3 .. 2.6\nspeed = 4\nspread = 90\ngravity = 0, -9, "
    "0\ncolliders = floor\nforces = whirl\ntrail = 0.4\n"
    "[emitter b]\nparent = a\ntrigger = collision\nburst = 2 .. 4\nspeed = 1\nspread = "
    "180\ninherit_velocity = 0.3\n"
    "[emitter c]\nparent = a\ntrigger = alive\nrate = 5\nrate_per_distance = 2\nduration = 0.1 .. "
    "0.3\nloop = yes\nlife = 0.4\n"
    "[emitter d]\nparent = b\nrate = 20\ndelay = 0.2\nduration = 0.15\nlife = 0.2\nconnect = "
    "yes\nspeed = 1\n" WHIRL FLOOR,
    "[emitter a]\nburst = 200\nlife = 0.01 .. 0.4\nrespawn = b\n[emitter b]\nlife = 0.001 .. "
    "3\nrespawn = b\nshape = disc\norbit = 50 .. 200\nfacing = velocity",
    "[emitter a]\nrate = 400\nlife = 0.2 .. 1\nmax_particles = 100\nspeed = 1\n[emitter "
    "b]\nmin_particles = 30\nlife = 0.1 .. 0.5\nshape = box",
    "[effect]\nprewarm = 0.7\n[emitter]\nrate = 50 .. 200\nburst = 0.1: 0 .. 9\nduration = 0.2 .. "
    "0.9\nloop_gap = 0 .. 0.3\nloop = yes\nrate_over_cycle = smooth 0, 1, 0\n"
    "path = smooth (0, 0, 0), (1, 2, 0), (3, 0, 1)\ntumble = 100\ntrail = 2.5\nlife = 3\nspeed = "
    "1"};

static uint64_t digest_after_seek(const mote_effect *effect, const mote_instance_options *options,
                                  double time) {
    mote_instance *instance;
    assert_ok(mote_instance_create(effect, options, &instance));
    assert_ok(mote_seek(instance, time));
    assert_true(mote_count(instance, MOTE_ALL_EMITTERS).live > 0);
    const uint64_t hash = digest(instance);
    mote_instance_free(instance);
    return hash;
}

static void any_frame_rate_gives_the_bits_of_a_seek(void **state) {
    const int rates[] = {24, 60, 144};
    EACH(i, effects) {
        const mote_effect *effect = effect_of("%s", effects[i]);
        const uint64_t on_a_tick = digest_after_seek(effect, NULL, 6),
                       between = digest_after_seek(effect, NULL, 6.01);
        EACH(j, rates) {
            mote_instance *instance = instance_of(effect, NULL);
            for (int frame = 0; frame < 6 * rates[j]; frame++)
                assert_ok(mote_advance(instance, 1.0 / rates[j]));
            assert_int_equal(digest(instance), on_a_tick);
        }
        mote_instance *uneven = instance_of(effect, NULL);
        for (int step = 0; mote_time(uneven) < 5.7; step++) {
            assert_ok(mote_advance(uneven, 0.0001 * pow(step % 15, 3)));
            if (step % 16 == 0) digest(uneven); /* drawing must change nothing */
        }
        assert_ok(mote_advance(uneven, 6.01 - mote_time(uneven)));
        assert_int_equal(digest(uneven), between);
    }
}

static void backwards_parallel_for(void *user, mote_task *task, void *context, size_t count) {
    ++*(int *)user;
    while (count > 0) task(context, --count);
}

static void threads_and_instructions_change_no_bit(void **state) {
    int calls = 0;
    EACH(i, effects) {
        const mote_effect *effect = effect_of("%s", effects[i]);
        const uint64_t expected = digest_after_seek(effect, NULL, 2.345);
        for (mote_simd simd = MOTE_SIMD_BEST; simd <= MOTE_SIMD_AVX512; simd++) {
            mote_instance_options options = mote_instance_defaults();
            options.simd = simd;
            options.threads = simd % 2 ? 2 : 7;
            options.parallel_for = simd == MOTE_SIMD_AVX512 ? backwards_parallel_for : NULL;
            options.parallel_user = &calls;
            assert_int_equal(digest_after_seek(effect, &options, 2.345), expected);
        }
    }
    assert_true(calls > 0);
}

static void sprites_too_many_for_the_cache_are_still_the_particles(void **state) {
    const mote_effect *effect = effect_of(
        "[emitter]\nrate = 1e7\nduration = 0.05\nlife = 0.05 .. 0.3\nshape = box\nsize = 1 .. 2");
    for (mote_simd simd = MOTE_SIMD_OFF; simd <= MOTE_SIMD_AVX512; simd++) {
        mote_instance_options options = mote_instance_defaults();
        options.simd = simd;
        options.threads = simd;
        mote_instance *instance = instance_of(effect, &options);
        const mote_batch *batch = batches_at(instance, 0.1);
        const Crowd all = crowd_now(instance, 0);
        size_t count = 0, wrong = 0;
        for (; batch; batch = batch->next) {
            for (size_t i = 0; i < batch->count; i++, count++) {
                wrong += batch->z[i] != all.at[count].position.z ||
                         batch->size[i] != all.at[count].size || batch->color[i] != 0xFFFFFFFF;
            }
        }
        assert_int_equal(count, all.count);
        assert_int_equal(wrong, 0);
    }
}

static void seeking_back_or_in_slices_gives_the_same_bits(void **state) {
    EACH(i, effects) {
        const mote_effect *effect = effect_of("%s", effects[i]);
        mote_instance *instance = instance_of(effect, NULL);
        double progress = 0;
        assert_ok(mote_seek_begin(instance, 30));
        assert_ok(mote_seek_continue(instance, 1, NULL));
        assert_int_equal(mote_count(instance, MOTE_ALL_EMITTERS).live, 0);
        assert_ok(mote_seek_begin(instance, 3.3));
        while (progress < 1) {
            const double before = progress;
            assert_ok(mote_seek_continue(instance, 5000, &progress));
            assert_true(progress > before);
        }
        assert_int_equal(digest(instance), digest_after_seek(effect, NULL, 3.3));
        assert_ok(mote_seek(instance, 1.1));
        assert_int_equal(digest(instance), digest_after_seek(effect, NULL, 1.1));
    }
}

static void a_seek_under_the_particle_limit_matches_play(void **state) {
    mote_instance_options options = mote_instance_defaults();
    options.max_particles = 700;
    EACH(i, effects) {
        const mote_effect *effect = effect_of("%s", effects[i]);
        mote_instance *instance = instance_of(effect, &options);
        advance_by(instance, 7);
        assert_true(mote_count(instance, MOTE_ALL_EMITTERS).live <= 700);
        assert_int_equal(digest(instance), digest_after_seek(effect, &options, 7));
    }
}

static void a_limit_that_the_forecast_missed_still_matches_play(void **state) {
    /* The parents die at once, so they are topped up far more often than their life suggests. */
    const mote_effect *effect =
        effect_of("[emitter a]\nmin_particles = 72\ncolliders = c\n[emitter b]\nparent = a\nrate = "
                  "30\nduration = 0.58\n[collider c]\ntype = sphere\nkill = yes");
    mote_instance_options options = mote_instance_defaults();
    options.max_particles = 20000;
    mote_instance *instance = instance_of(effect, &options);
    advance_by(instance, 3);
    assert_true(mote_count(instance, MOTE_ALL_EMITTERS).over_limit > 0);
    assert_int_equal(digest(instance), digest_after_seek(effect, &options, 3));
}

static int slices_to_reach(const mote_effect *effect, double time) {
    mote_instance *instance = instance_of(effect, NULL);
    int slices = 0;
    assert_ok(mote_seek_begin(instance, time));
    double progress = 0;
    for (; progress < 1; slices++) assert_ok(mote_seek_continue(instance, 1, &progress));
    return slices;
}

static void a_seek_replays_only_the_horizon(void **state) {
    const mote_effect *effect =
        effect_of("%s[emitter moon]\nburst = 1\nlife = forever", effects[2]);
    assert_near(slices_to_reach(effect, 86400), slices_to_reach(effect, 10), 2);
}

static void a_day_old_effect_is_as_smooth_as_a_new_one(void **state) {
    const Crowd all = crowd_at(play("[emitter]\nrate = 1000\nvelocity = 100, 0, 0"), 86400.0004, 0);
    assert_int_equal(all.count, 1000);
    for (size_t k = 0; k < all.count; k++)
        assert_near(all.at[k].position.x, 99.94 - 0.1 * (double)k, 2e-5);
    assert_int_equal(count_at(play("[emitter]\nburst = 3\nlife = forever"), 1e9, 0), 3);
}

static void too_much_work_is_refused_before_it_starts(void **state) {
    mote_instance *instance = play("[emitter a]\nburst = 10000\nrespawn = a");
    assert_ok(mote_seek(instance, 1.5));
    const uint64_t before = digest(instance);
    assert_int_equal(mote_seek(instance, 86400), MOTE_ERROR_WORK);
    assert_int_equal(mote_advance(instance, 86400), MOTE_ERROR_WORK);
    assert_near(mote_time(instance), 1.5, 0);
    assert_int_equal(digest(instance), before);
    assert_ok(mote_seek_begin(instance, 10000));

    /* A million particles that are each stepped 60 times a second reach 1e10 steps in 166.7 s. */
    mote_instance *million =
        play("[emitter]\nburst = 0.1: 1e6\nlife = forever\norbit = 1\nshape = disc");
    assert_int_equal(mote_seek_begin(million, 167), MOTE_ERROR_WORK);
    assert_ok(mote_seek_begin(million, 166));

    mote_instance *flicker = play("[emitter]\nburst = 1\nduration = 0.001 .. 0.002\nloop = yes");
    assert_int_equal(mote_seek(flicker, 1e9), MOTE_ERROR_WORK);
    assert_int_equal(mote_spans(flicker, 0, 1e9 - 1, 1e9, &(mote_span){0}, 1), 0);
}

static void prewarm_shifts_time_and_the_seed_changes_draws(void **state) {
    const mote_effect *plain = effect_of("%s", effects[2]);
    assert_int_equal(digest(play("[effect]\nprewarm = 2.51\n%s", effects[2])),
                     digest_after_seek(plain, NULL, 2.51));
    mote_instance_options options = mote_instance_defaults();
    options.has_seed = true;
    options.seed = 77;
    assert_int_not_equal(digest_after_seek(plain, &options, 1), digest_after_seek(plain, NULL, 1));
    assert_int_equal(digest_after_seek(plain, &options, 1),
                     digest_after_seek(effect_of("[effect]\nseed = 77\n%s", effects[2]), NULL, 1));
}

static mote_instance *looped(const mote_effect *effect, double length) {
    mote_instance_options options = mote_instance_defaults();
    options.loop = length;
    return instance_of(effect, &options);
}

static void a_loop_repeats_its_state_exactly(void **state) {
    const double lengths[] = {0.5, 1.04, 2};
    for (size_t i = 1; i < sizeof effects / sizeof *effects; i++) EACH(j, lengths) {
            mote_instance *instance = looped(effect_of("%s", effects[i]), lengths[j]);
            assert_ok(mote_seek(instance, lengths[j] / 4));
            const uint64_t first = digest(instance);
            for (int frame = 0; frame < 50; frame++)
                assert_ok(mote_advance(instance, lengths[j] / 50));
            assert_int_equal(digest(instance), first);
            assert_ok(mote_seek(instance, lengths[j] * 1000.25));
            assert_int_equal(digest(instance), first);
        }
}

static void a_loop_keeps_the_steady_population(void **state) {
    assert_int_equal(
        count_at(looped(effect_of("[emitter]\nrate = 100\nlife = 3\ndelay = 7"), 1), 0, 0), 300);
    assert_int_equal(count_at(looped(effect_of("[emitter]\nburst = 10\nlife = 2.5"), 1), 0.25, 0),
                     30);
    assert_int_equal(
        count_at(looped(effect_of("[emitter]\nburst = 10\nlife = forever\nspin = 180"), 2), 0.25,
                 0),
        10);
    assert_near(
        count_at(looped(effect_of("[emitter a]\nburst = 5000\nlife = 0.2 .. 3\nrespawn = a"), 1),
                 0.3, 0),
        5000, 400);
}

static void a_loop_that_does_not_fit_names_one_that_does(void **state) {
    const mote_effect *cycles =
        effect_of("[emitter a]\nburst = 1\nduration = 0.4\nloop = yes\n[emitter b]\nburst = "
                  "1\nduration = 0.5\nloop_gap = 0.1\nloop = yes");
    mote_loop_fit fit;
    assert_ok(mote_loop_check(cycles, 2.4, 30, &fit));
    assert_int_equal(mote_loop_check(cycles, 2, 30, &fit), MOTE_ERROR_LOOP);
    assert_string_equal(fit.emitter, "b");
    assert_near(fit.nearest, 2.4, 1e-9);
    assert_int_equal(mote_loop_check(cycles, 2.4, 24, &fit), MOTE_ERROR_LOOP);
    assert_null(fit.emitter);
    assert_near(fit.nearest, 6, 1e-9);

    const mote_effect *leaving = effect_of("[emitter a]\nburst = 1\nlife = forever\nspeed = 1");
    mote_instance_options options = mote_instance_defaults();
    mote_instance *instance;
    options.loop = 1;
    assert_int_equal(mote_instance_create(leaving, &options, &instance), MOTE_ERROR_LOOP);
    assert_int_equal(mote_loop_check(leaving, 1, 0, &fit), MOTE_ERROR_LOOP);
    assert_near(fit.nearest, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_frame_rate_gives_the_bits_of_a_seek),
        cmocka_unit_test(threads_and_instructions_change_no_bit),
        cmocka_unit_test(sprites_too_many_for_the_cache_are_still_the_particles),
        cmocka_unit_test(seeking_back_or_in_slices_gives_the_same_bits),
        cmocka_unit_test(a_seek_under_the_particle_limit_matches_play),
        cmocka_unit_test(a_limit_that_the_forecast_missed_still_matches_play),
        cmocka_unit_test(a_seek_replays_only_the_horizon),
        cmocka_unit_test(a_day_old_effect_is_as_smooth_as_a_new_one),
        cmocka_unit_test(too_much_work_is_refused_before_it_starts),
        cmocka_unit_test(prewarm_shifts_time_and_the_seed_changes_draws),
        cmocka_unit_test(a_loop_repeats_its_state_exactly),
        cmocka_unit_test(a_loop_keeps_the_steady_population),
        cmocka_unit_test(a_loop_that_does_not_fit_names_one_that_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
