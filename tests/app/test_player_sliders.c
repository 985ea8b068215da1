/* The numbers that a slider offers. */
#include "core/playback.h"

#include "app/player/playback/slider.h"

static const mote_parameter *parameter_of(const char *value, const char *use) {
    return mote_effect_parameter(effect_of("[params]\np = %s\n[emitter]\nrate = 1\n%s", value, use),
                                 0);
}

static Slider slider_for(const char *value) {
    return slider_start((SliderTarget){parameter_of(value, ""), 0});
}

static void a_slider_keeps_to_its_range_and_step(void **state) {
    static const struct {
        const char *value;
        double asked, given;
    } cases[] = {{"3 in 1 .. 10 step 1", 6.4, 6},     {"3 in 1 .. 10 step 1", -5, 1},
                 {"3 in 1 .. 10 step 1", 99, 10},     {"3 in 1 .. 10 step 2", 10, 9},
                 {"3 in 1 .. 10 step 2", 4.1, 5},     {"3.2 in 1 .. 10 step 1", 3, 3},
                 {"3.2 in 1 .. 10 step 1", 3.3, 3.2}, {"0.1 in -0.3 .. 0.3 step 0.1", 0.01, 0},
                 {"0 in 0 .. 0.3 step 0.1", 1, 0.3},  {"3 in 1 .. 10", 7.51, 7.5},
                 {"3 in 1.01 .. 9.99", 99, 9.99}};
    EACH(i, cases)
    assert_true(slider_nearest(slider_for(cases[i].value), cases[i].asked) == cases[i].given);
}

static void an_end_that_has_no_short_text_is_not_overshot(void **state) {
    const Slider slider = slider_for("0.5 in 1 / 3 .. 2 / 3");
    const double low = slider_nearest(slider, 0), high = slider_nearest(slider, 1);
    assert_true(low >= 1.0 / 3 && low < 0.33333334 && high <= 2.0 / 3 && high > 0.66666666);
}

static void only_a_slider_without_a_range_grows(void **state) {
    Slider ranged = slider_for("10 in 1 .. 10"), open = slider_for("10");
    open.value = open.high;
    slider_extend(&ranged);
    slider_extend(&open);
    assert_true(ranged.low == 1 && ranged.high == 10 && open.low == 0 && open.high == 50);
}

static void a_moved_slider_follows_an_edited_range(void **state) {
    Slider moved = slider_for("3 in 1 .. 10");
    moved.value = 8;
    const Slider wider = slider_resume(slider_for("3 in 0 .. 20"), moved);
    assert_true(wider.value == 8 && wider.high == 20);
    assert_true(slider_resume(slider_for("3 in 1 .. 5"), moved).value == 3);
    assert_true(slider_resume(slider_for("4 in 1 .. 10"), moved).value == 4);
}

static void a_vector_has_a_slider_for_each_component(void **state) {
    assert_int_equal(slider_count(parameter_of("(1, 0, 0)", "gravity = $p")), 3);
    assert_int_equal(slider_count(parameter_of("(1, 0)", "gravity = $p")), 2);
    assert_int_equal(slider_count(parameter_of("(1, 0, 0)", "color = $p")), 0);
    assert_int_equal(slider_count(parameter_of("(1, 0, 0) in 0 .. 1", "color = $p")), 3);
    assert_int_equal(slider_count(parameter_of("red", "color = $p")), 0);
    const Slider y = slider_start((SliderTarget){parameter_of("(4, 1, 0)", ""), 1});
    assert_true(y.value == 1 && y.low == -10 && y.high == 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slider_keeps_to_its_range_and_step),
        cmocka_unit_test(an_end_that_has_no_short_text_is_not_overshot),
        cmocka_unit_test(only_a_slider_without_a_range_grows),
        cmocka_unit_test(a_moved_slider_follows_an_edited_range),
        cmocka_unit_test(a_vector_has_a_slider_for_each_component),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
