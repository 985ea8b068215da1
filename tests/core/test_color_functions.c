/* `mix` and `fade`, wherever a colour can stand. */
#include "core/loading.h"

#define ONE "[params]\ntint = #ff8000\npale = mix($tint, white, 0.5)\n[emitter]\nburst = 1\n"

static void each_is_worked_out_by_channel(void **state) {
    const double green = 128 / 255.0;
    const struct {
        const char *keys;
        double color[4];
    } cases[] = {{"color = mix($tint, blue, 1 / 4)", {0.75, 0.75 * green, 0.25, 1}},
                 {"color = $pale", {1, (1 + green) / 2, 0.5, 1}},
                 {"color = fade(mix(red, (0, 1, 0), 0.5), 0.25)", {0.5, 0.5, 0, 0.25}},
                 {"color = fade(#ff000080, 0.5) .. fade(#ff000080, 0.5)", {1, 0, 0, green / 2}},
                 {"color_over_life = fade(red, 0), red", {1, 0, 0, 0.5}},
                 {"color_over_life = smooth 0: MIX(red, blue, 1), 1: blue", {0, 0, 1, 1}}};
    EACH(i, cases) {
        const mote_color found = only_particle(play(ONE "%s", cases[i].keys), 0.5).color;
        const float channels[] = {found.red, found.green, found.blue, found.alpha};
        EACH(k, channels) assert_near(channels[k], cases[i].color[k], 1e-6);
    }
}

static void they_follow_a_parameter(void **state) {
    mote_instance *instance = play(ONE "color = $pale");
    assert_ok(mote_set_parameter(instance, "tint", (const double[]){0, 0, 1}, 3));
    assert_near(only_particle(instance, 0).color.red, 0.5, 0);
}

static void a_palette_may_end_in_one(void **state) {
    const mote_effect *effect = effect_of("[effect]\npalette = red, mix(red, black, 0.5)\n" ONE);
    assert_near(mote_effect_settings(effect)->palette[1].red, 0.5, 0);
}

static void mistakes_name_the_fix(void **state) {
    const char *cases[][2] = {{"mix(red, blue)", "two colours and a share~mix(red, blue, 0.25)"},
                              {"mix", "'('~mix(red"},
                              {"fade(red, 2)", "0 to 1"},
                              {"fade(red, 0.5", "')'"},
                              {"mix(red, bleu, 0.5)", "'bleu'~blue"},
                              {"$tint * 0.5", "multiplied~mix(red, black"}};
    EACH(i, cases)
    expect_error(load_text(scratch_text(ONE "color = %s", cases[i][0])), cases[i][1]);
    expect_error(load_text(scratch_text(ONE "color = %s", numbered("fade(", 5000))), "limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_worked_out_by_channel),
        cmocka_unit_test(they_follow_a_parameter),
        cmocka_unit_test(a_palette_may_end_in_one),
        cmocka_unit_test(mistakes_name_the_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
