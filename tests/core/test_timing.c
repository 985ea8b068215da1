/* When particles are born and die: rates, bursts, cycles, caps and respawns. */
#include "core/playback.h"

static void birth_k_comes_at_k_over_the_rate(void **state) {
    assert_int_equal(count_at(play("[emitter]\nrate = 0.5\nlife = 100"), 20.5, 0), 11);
    const double rates[] = {0.1, 0.5, 1, 7, 10, 60, 100, 333.3, 1e5};
    EACH(i, rates) {
        mote_instance *instance = play("[emitter]\nrate = %g\nlife = 100", rates[i]);
        assert_int_equal(count_at(instance, 0, 0), 1);
        const Crowd all = crowd_at(instance, 2.0051, 0);
        assert_int_equal(all.count, (size_t)floor(rates[i] * 2.0051 + 1e-9) + 1);
        for (size_t k = 0; k < all.count; k++)
            assert_near(all.at[k].age, 2.0051 - (double)k / rates[i], 5e-7);
    }
}

static void a_birth_and_a_death_at_one_moment_keep_the_count(void **state) {
    for (int life = 1; life <= 100; life += 3) {
        mote_instance *instance = play("[emitter]\nrate = 100\nlife = %g", life / 100.0);
        for (int hundredths = 100; hundredths < 130; hundredths++)
            assert_int_equal(count_at(instance, hundredths / 100.0, 0), life);
    }
}

static void a_view_between_ticks_shows_just_the_living(void **state) {
    mote_instance *instance = play("[emitter]\nburst = 0.004: 3\nlife = 0.005");
    assert_int_equal(count_at(instance, 0.0039, 0), 0);
    assert_int_equal(count_at(instance, 0.004, 0), 3);
    assert_int_equal(count_at(instance, 0.0089, 0), 3);
    assert_int_equal(count_at(instance, 0.0091, 0), 0);
}

static void cycles_follow_delay_duration_and_gap(void **state) {
    mote_instance *instance = play("[emitter]\nrate = 10\nburst = 0: 5, 0.5: 2\ndelay = "
                                   "1\nduration = 2\nloop = yes\nloop_gap = 1\nlife = 100");
    const double times[] = {0.99, 1, 1.5, 3, 3.99, 4, 10};
    const size_t counts[] = {0, 6, 13, 27, 27, 33, 87};
    EACH(i, times) assert_int_equal(count_at(instance, times[i], 0), counts[i]);
    assert_int_equal(count_at(play("[emitter]\nrate = 0.1\nduration = 30\nlife = 100"), 50, 0), 3);
}

static void many_cycles_fit_in_one_tick(void **state) {
    assert_int_equal(
        count_at(play("[emitter]\nburst = 2\nduration = 0.001\nloop = yes\nlife = 10"), 1.0005, 0),
        2002);
}

static void a_rate_curve_is_integrated_exactly(void **state) {
    /* The rate is 100 t, so birth k comes at the root of k / 50. */
    const Crowd ramp = crowd_at(
        play("[emitter]\nrate = 200\nrate_over_cycle = 0, 1\nduration = 2\nlife = 9"), 3, 0);
    assert_int_equal(ramp.count, 200);
    for (size_t k = 0; k < ramp.count; k++)
        assert_near(3 - ramp.at[k].age, sqrt((double)k / 50), 1e-6);

    mote_instance *late =
        play("[emitter]\nrate = 10\nrate_over_cycle = repeat 2 step 0, 1\nduration = 4\nlife = 9");
    const double times[] = {0.999, 1, 2.999, 3, 5};
    const size_t counts[] = {0, 1, 10, 11, 20};
    EACH(i, times) assert_int_equal(count_at(late, times[i], 0), counts[i]);
}

static void timing_ranges_are_drawn_once_a_cycle(void **state) {
    mote_instance *instance =
        play("[emitter]\nburst = 3 .. 5\nduration = 1\nloop = yes\nlife = 0.5");
    int seen[6] = {0};
    for (int cycle = 0; cycle < 600; cycle++) {
        const size_t count = count_at(instance, cycle + 0.25, 0);
        assert_in_range(count, 3, 5);
        seen[count]++;
    }
    for (int count = 3; count <= 5; count++) assert_near(seen[count], 200, 45);
}

static void per_cycle_keys_are_shared_by_a_cycle(void **state) {
    mote_instance *instance =
        play("[emitter]\nburst = 20\nduration = 1\nloop = yes\nlife = 0.5 .. 0.9\nsize = 1 .. "
             "2\ncolor = red .. blue\nper_cycle = life, color");
    const Crowd first = crowd_at(instance, 0.1, 0), second = crowd_at(instance, 1.1, 0);
    for (size_t i = 1; i < first.count; i++) {
        assert_true(first.at[i].life == first.at[0].life &&
                    first.at[i].color.red == first.at[0].color.red);
        assert_true(first.at[i].size != first.at[0].size);
    }
    assert_true(first.at[0].life != second.at[0].life);
}

static void lives_come_from_life_or_decay(void **state) {
    assert_near(only_particle(play("[emitter]\nburst = 1\ndecay = 4"), 0.1).life, 0.25, 0);
    assert_near(only_particle(play("[emitter]\nburst = 1\nlife = forever"), 86400).age, 86400, 0);
    assert_near(count_at(play("[emitter]\nburst = 10000\nlife = -1 .. 3"), 0, 0), 7500, 200);
    const Crowd fading = crowd_at(
        play("[emitter]\nrate = 2\nduration = 2\nlife = 10\nlife_over_cycle = 1, 3"), 2, 0);
    for (size_t k = 0; k < 4; k++) assert_near(fading.at[k].life, 10 + 5 * (double)k, 1e-5);
}

static void a_cap_drops_and_counts_the_rest(void **state) {
    mote_instance *instance =
        play("[emitter]\nrate = 1000\nlife = 0.05 .. 0.2\nmax_particles = 50");
    for (int step = 0; step < 400; step++) assert_true(count_at(instance, step * 0.0037, 0) <= 50);

    mote_instance *full = play("[emitter]\nrate = 100\nlife = 1\nmax_particles = 10");
    assert_int_equal(count_at(full, 2.5, 0), 10);
    assert_int_equal(mote_count(full, 0).dropped, 251 - 30);
    assert_int_equal(mote_count(full, 0).over_limit, 0);

    mote_instance *exact = play("[emitter]\nrate = 70\nlife = 0.1\nmax_particles = 7");
    assert_int_equal(count_at(exact, 10, 0), 7);
    assert_int_equal(mote_count(exact, 0).dropped, 0);
}

static void the_particle_limit_drops_in_bulk(void **state) {
    mote_instance_options options = mote_instance_defaults();
    options.max_particles = 1000;
    mote_instance *instance = instance_of(effect_of("[emitter]\nburst = 1e9"), &options);
    assert_int_equal(count_at(instance, 0.5, 0), 1000);
    assert_int_equal(mote_count(instance, 0).over_limit, 1000000000 - 1000);
    mote_instance *flood = instance_of(effect_of("[emitter]\nrate = 1e8\nlife = 0.3"), &options);
    assert_int_equal(count_at(flood, 0.2, 0), 1000);
    for (int step = 0; step < 100; step++)
        assert_true(count_at(flood, 10 + step * 0.0041, 0) <= 1000);
    assert_int_equal(count_at(instance_of(effect_of("[emitter]\nburst = 1000"), &options), 0.5, 0),
                     1000);
    assert_true(count_at(instance_of(effect_of("[emitter]\nburst = 1000\ntrail = 0.5"), &options),
                         0.5, 0) <= 1000 / 30);
}

static void respawn_keeps_the_population(void **state) {
    const char *caps[] = {"", "max_particles = 500"};
    EACH(i, caps) {
        mote_instance *instance =
            play("[emitter a]\nburst = 500\nlife = 0.002 .. 0.3\nrespawn = a\n%s", caps[i]);
        for (int tick = 0; tick < 200; tick += 7)
            assert_int_equal(count_at(instance, tick / 60.0, 0), 500);
    }
    assert_near(only_particle(play("[emitter a]\nburst = 1\nlife = 0.37\nrespawn = a"), 2).age,
                2 - 5 * 0.37, 1e-6);
}

static void a_respawn_comes_exactly_as_its_predecessor_goes(void **state) {
    mote_instance *instance = play("[emitter a]\nburst = 1\nlife = 7.123\nrespawn = a");
    for (int step = -3000; step < 3000; step++)
        assert_int_equal(count_at(instance, 7.123 + step * 2e-9, 0), 1);
}

static void respawn_uses_the_named_emitter_while_it_runs(void **state) {
    mote_instance *instance = play("[emitter a]\nburst = 4\nlife = 0.5\nrespawn = b\n[emitter "
                                   "b]\nposition = 7, 0, 0\nduration = 2\nrespawn = b");
    const Crowd second = crowd_at(instance, 0.75, 1);
    assert_int_equal(second.count, 4);
    assert_vector(second.at[0].position, 7, 0, 0, 0);
    assert_int_equal(count_at(instance, 2.49, 1), 4);
    assert_int_equal(count_at(instance, 2.51, 1), 0);
    assert_true(mote_finished(instance));
}

static void respawn_waits_a_millisecond(void **state) {
    mote_instance *instance = play("[emitter a]\nburst = 1\nlife = 1e-6\nrespawn = a\n[emitter "
                                   "mark]\nparent = a\ntrigger = birth\nburst = 1\nlife = 9");
    assert_int_equal(count_at(instance, 0.5005, 1), 501);
}

static void min_particles_tops_up(void **state) {
    mote_instance *instance =
        play("[emitter]\nmin_particles = 20\nlife = 0.1 .. 0.4\nduration = 2");
    for (int tick = 0; tick < 120; tick++) assert_int_equal(count_at(instance, tick / 60.0, 0), 20);
    assert_int_equal(count_at(instance, 2.5, 0), 0);
}

static void the_timeline_lasts_until_the_last_death(void **state) {
    const mote_settings *finite =
        mote_effect_settings(effect_of("[emitter a]\nburst = 0.5: 3\ndelay = 1\nlife = 1 .. "
                                       "2\n[emitter b]\nparent = a\nburst = 1\ntrail = 0.25"));
    assert_false(finite->endless);
    assert_near(finite->duration, 4.75, 1e-12);
    const mote_settings *endless = mote_effect_settings(effect_of("[emitter]\nrate = 5\nlife = 3"));
    assert_true(endless->endless);
    assert_near(endless->duration, 5, 0);
    assert_near(endless->settled, 3, 0);
}

static void spans_show_cycles_and_bursts(void **state) {
    mote_span spans[8];
    const mote_instance *instance = play(
        "[emitter]\nrate = 1\nburst = 0.5: 2\ndelay = 1\nduration = 2\nloop = yes\nloop_gap = 1");
    assert_int_equal(mote_spans(instance, 0, 0, 5, spans, 8), 4);
    const mote_span expected[] = {{1, 3, false}, {1.5, 1.5, true}, {4, 6, false}, {4.5, 4.5, true}};
    EACH(i, expected)
    assert_true(spans[i].from == expected[i].from && spans[i].to == expected[i].to &&
                spans[i].is_burst == expected[i].is_burst);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(birth_k_comes_at_k_over_the_rate),
        cmocka_unit_test(a_birth_and_a_death_at_one_moment_keep_the_count),
        cmocka_unit_test(a_view_between_ticks_shows_just_the_living),
        cmocka_unit_test(cycles_follow_delay_duration_and_gap),
        cmocka_unit_test(many_cycles_fit_in_one_tick),
        cmocka_unit_test(a_rate_curve_is_integrated_exactly),
        cmocka_unit_test(timing_ranges_are_drawn_once_a_cycle),
        cmocka_unit_test(per_cycle_keys_are_shared_by_a_cycle),
        cmocka_unit_test(lives_come_from_life_or_decay),
        cmocka_unit_test(a_cap_drops_and_counts_the_rest),
        cmocka_unit_test(the_particle_limit_drops_in_bulk),
        cmocka_unit_test(respawn_keeps_the_population),
        cmocka_unit_test(a_respawn_comes_exactly_as_its_predecessor_goes),
        cmocka_unit_test(respawn_uses_the_named_emitter_while_it_runs),
        cmocka_unit_test(respawn_waits_a_millisecond),
        cmocka_unit_test(min_particles_tops_up),
        cmocka_unit_test(the_timeline_lasts_until_the_last_death),
        cmocka_unit_test(spans_show_cycles_and_bursts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
