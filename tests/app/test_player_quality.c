/* The choice of resolution and thinning, on a made-up machine. */
#include "app/run.h"

#include <math.h>

#include "app/player/viewport/quality.h"

/* Seconds for a whole picture at full resolution, whose sprites are one batch. */
typedef struct Load {
    double passes, fill, setup, other;
    size_t entries;
} Load;

static FrameCost cost_at(const Quality *quality, Load load) {
    const double area = pow(quality_scale(quality), 2);
    const size_t most = quality->most_in_batch, entries = load.entries ? load.entries : 1000;
    const size_t kept = most > 0 && most < entries ? most : entries;
    const double thinned = (double)kept / (double)entries;
    const double share =
        fmin(QUALITY_LONGEST_SECONDS / ((load.fill * area + load.setup) * thinned), 1);
    return (FrameCost){load.passes * area,
                       load.fill * area * thinned * share,
                       load.setup * thinned * share,
                       load.other,
                       share,
                       entries,
                       kept,
                       entries};
}

static double seconds_of(FrameCost cost) {
    return cost.passes + cost.fill + cost.setup + cost.other;
}

/* Plays for so long, with each frame's times off by up to `noise`. Returns how often the scale
 * changed. */
static int play(Quality *quality, Load load, double seconds, double noise) {
    int changes = 0;
    for (int frame = 0; seconds > 0; frame++) {
        const double factor = 1 + noise * sin(frame * frame), scale = quality_scale(quality);
        const FrameCost cost = cost_at(quality, (Load){load.passes * factor, load.fill * factor,
                                                       load.setup, load.other, load.entries});
        quality_record(quality, &cost);
        changes += quality_scale(quality) != scale;
        seconds -= seconds_of(cost);
    }
    return changes;
}

static const Load light = {.passes = 0.004, .fill = 0.006, .other = 0.005};
static const Load fire = {.passes = 0.03, .fill = 0.06, .setup = 0.001, .other = 0.005};
static const Load typo = {
    .passes = 0.03, .fill = 30, .setup = 0.01, .other = 0.005, .entries = 25000};

static void quick_frames_keep_the_full_quality_through_hiccups(void **state) {
    Quality quality = {0};
    for (int i = 0; i < 20; i++) {
        assert_int_equal(play(&quality, (Load){.fill = 2}, 0.01, 0), 0); /* one frame, cut off */
        assert_int_equal(quality.most_in_batch, 0);
        assert_int_equal(play(&quality, light, 1, 0.5), 0);
    }
}

/* The fire leaves 27 ms for 90 ms of fill. A scale of 0.6 would take 32 ms, and 0.5 takes 23. */
static void slow_fill_gets_the_finest_scale_that_gives_30_frames_a_second(void **state) {
    Quality quality = {0};
    assert_int_equal(play(&quality, fire, 0.5, 0), 1);
    assert_true(quality_scale(&quality) == 0.5);
    assert_int_equal(quality.most_in_batch, 0);
}

static void no_steady_load_makes_it_hunt(void **state) {
    for (int i = 0; i < 60; i++) {
        const Load load = {.fill = 0.01 * pow(1.07, i), .other = 0.005};
        Quality quality = {0};
        play(&quality, load, 5, 0.15);
        assert_in_range(play(&quality, load, 120, 0.15), 0, 1);
        assert_true(seconds_of(cost_at(&quality, load)) < 1.2 * QUALITY_FRAME_SECONDS);
    }
}

static void a_load_that_comes_and_goes_settles_on_one_scale(void **state) {
    Quality quality = {0};
    int late_changes = 0;
    for (int cycle = 0; cycle < 30; cycle++) {
        const int changes = play(&quality, fire, 1, 0) + play(&quality, light, 2.5, 0);
        if (cycle >= 3) late_changes += changes;
    }
    assert_int_equal(late_changes, 0);
    play(&quality, light, 5, 0);
    assert_true(quality_scale(&quality) == 1);
}

static void a_frame_that_is_slow_for_another_cause_keeps_its_resolution(void **state) {
    const Load loads[] = {{.fill = 0.02, .other = 0.2},
                          {.fill = 0.01, .setup = 0.06, .other = 0.01}};
    for (size_t i = 0; i < 2; i++) {
        Quality quality = {0};
        assert_int_equal(play(&quality, loads[i], 30, 0.15), 0);
        assert_int_equal(quality.most_in_batch, 0);
    }
}

static void a_typo_is_thinned_after_two_frames_and_its_correction_is_not(void **state) {
    for (int keeps = 0; keeps < 2; keeps++) {
        Quality quality = {.keeps_resolution = keeps};
        play(&quality, typo, 0.01, 0);
        play(&quality, typo, 0.01, 0);
        assert_true(quality_scale(&quality) == (keeps ? 1 : 0.25));
        const FrameCost cost = cost_at(&quality, typo);
        assert_true(cost.share == 1 && cost.fill > 0.03 && cost.fill < 0.08);
        const size_t most = quality.most_in_batch;
        assert_int_equal(play(&quality, typo, 30, 0.15), 0);
        assert_int_equal(quality.most_in_batch, most);

        quality_forget(&quality);
        assert_int_equal(quality.most_in_batch, 0);
        play(&quality, light, 0.1, 0);
        assert_true(quality_scale(&quality) == 1);
    }
}

static void thinning_ends_when_the_crowd_has_gone(void **state) {
    Quality quality = {0};
    play(&quality, typo, 2, 0);
    play(&quality, fire, 0.001, 0);
    assert_int_equal(quality.most_in_batch, 0);
    play(&quality, fire, 2, 0);
    assert_true(quality_scale(&quality) >= 0.42);
}

static void one_cut_still_is_enough_to_fit_its_draft(void **state) {
    Quality quality = {0};
    const FrameCost full = cost_at(&quality, typo);
    quality_fit(&quality, &full);
    const FrameCost draft = cost_at(&quality, typo);
    assert_true(draft.share == 1 && draft.fill > 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_frames_keep_the_full_quality_through_hiccups),
        cmocka_unit_test(slow_fill_gets_the_finest_scale_that_gives_30_frames_a_second),
        cmocka_unit_test(no_steady_load_makes_it_hunt),
        cmocka_unit_test(a_load_that_comes_and_goes_settles_on_one_scale),
        cmocka_unit_test(a_frame_that_is_slow_for_another_cause_keeps_its_resolution),
        cmocka_unit_test(a_typo_is_thinned_after_two_frames_and_its_correction_is_not),
        cmocka_unit_test(thinning_ends_when_the_crowd_has_gone),
        cmocka_unit_test(one_cut_still_is_enough_to_fit_its_draft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
