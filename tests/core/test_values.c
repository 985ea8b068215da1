/* The value grammar: what each spelling comes to. */
#include "core/loading.h"

static RandomNumber speed_of(const char *text) {
    return emitter_with(scratch_text("speed = %s\n[params]\nheat = 3\nжар_2 = $heat * 2", text))
        ->speed.start;
}

static void expect_option(RandomNumber number, uint32_t index, double until, double low,
                          double high) {
    assert_true(index < number.count);
    assert_near(number.options[index].until, until, 1e-15);
    assert_near(number.options[index].low, low, 0);
    assert_near(number.options[index].high, high, 0);
}

static void expect_tuple(const TupleOption *option, const double *expected) {
    for (int i = 0; i < 4; i++) {
        assert_int_equal(option->component[i].count, 1);
        expect_option(option->component[i], 0, 1, expected[i], expected[i]);
    }
}

static void arithmetic_follows_the_usual_rules(void **state) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"2", 2},           {"-.5", -0.5},    {"5.", 5},        {"+7", 7},
                 {"1e3", 1000},      {"25E-2", 0.25},  {"007", 7},       {"1 + 2 * 3", 7},
                 {"(1 + 2) * 3", 9}, {"8 / 4 / 2", 1}, {"8 - 4 - 2", 2}, {"2 * -3", -6},
                 {"2 - -3", 5},      {"2 + -3", -1},   {"-(-(4))", 4},   {"400 * $heat", 1200},
                 {"$heat-1", 2},     {"$жар_2", 6},    {"−1e−1", -0.1},  {"\"1 + 1\"", 2},
                 {"1e-400", 0}};
    EACH(i, cases) expect_option(speed_of(cases[i].text), 0, 1, cases[i].value, cases[i].value);
    assert_false(signbit(speed_of("-0").least));
    assert_false(signbit(speed_of("0 * -1").least));
}

/* 1 + 2^-53 lies exactly halfway between 1 and the next double. */
static void numbers_are_correctly_rounded(void **state) {
    const char *half = "1.00000000000000011102230246251565404236316680908203125";
    assert_near(speed_of(half).least, 1, 0);
    assert_near(speed_of(scratch_text("%s%01000d", half, 0)).least, 1, 0);
    assert_near(speed_of(scratch_text("%s%01000d", half, 1)).least, 1 + 0x1p-52, 0);
    assert_near(speed_of(scratch_text("0.%01000de1000", 3)).least, 3, 0);
    assert_near(speed_of(scratch_text("3%01000de-1000", 0)).least, 3, 0);
    assert_near(speed_of("4.9406564584124654e-324").least, 0x1p-1074, 0);
    for (int i = 1; i < 200; i++) {
        const double value = ldexp(sqrt(i), i % 50 - 30);
        assert_near(speed_of(scratch_text("%.17g", value)).least, value, 0);
    }
}

static void ranges_take_either_order_and_form(void **state) {
    static const char *const same[] = {"3 .. 7",   "3..7",     "7 .. 3",        "5 +- 2",
                                       "5+-2",     "5 +- -2",  "5 ± 2",         "1 + 2 .. 14 / 2",
                                       "(3 .. 7)", "$heat..7", "2 + 3 +- 1 + 1"};
    EACH(i, same) expect_option(speed_of(same[i]), 0, 1, 3, 7);
    expect_option(speed_of("-1..-.5"), 0, 1, -1, -0.5);
}

static void choices_share_out_their_weights(void **state) {
    const RandomNumber number = speed_of("-1..1 @ 6 | 99 @ 0 | 1..2 | (5 +- 1) @ $heat");
    assert_int_equal(number.count, 3);
    expect_option(number, 0, 0.6, -1, 1);
    expect_option(number, 1, 0.7, 1, 2);
    expect_option(number, 2, 1, 4, 6);
    assert_true(number.least == -1 && number.most == 6 && number.options[2].until == 1);
    assert_true(isinf(emitter_with("life = 1 | FOREVER")->life.options[1].low));
}

static void vectors_draw_each_component_or_a_whole(void **state) {
    expect_tuple(emitter_with("gravity = 1, 2")->gravity.options, (double[]){1, 2, 0, 0});
    expect_tuple(emitter_with("gravity = 1,2,3")->gravity.options, (double[]){1, 2, 3, 0});
    expect_tuple(emitter_with("gravity = (1,2, 3)")->gravity.options, (double[]){1, 2, 3, 0});
    expect_tuple(emitter_with("gravity = (1 + 1) * 2, (3)")->gravity.options,
                 (double[]){4, 3, 0, 0});
    expect_tuple(emitter_with("shape_scale = 2, 3")->shape_scale.options, (double[]){2, 3, 1, 0});
    expect_tuple(emitter_with("pivot = bottom")->pivot.options, (double[]){0, -0.5, 0, 0});
    expect_tuple(emitter_with("pivot = Center")->pivot.options, (double[]){0, 0, 0, 0});

    const RandomTuple parts = emitter_with("velocity = -1..1, 3 | 4, (5 | 6)")->velocity;
    assert_int_equal(parts.count, 1);
    expect_option(parts.options->component[0], 0, 1, -1, 1);
    expect_option(parts.options->component[1], 1, 1, 4, 4);
    expect_option(parts.options->component[2], 0, 0.5, 5, 5);

    const RandomTuple wholes = emitter_with("velocity = (1, 0, 0) @ 3 | (0, 1)")->velocity;
    assert_true(wholes.count == 2 && wholes.options[0].until == 0.75);
    expect_tuple(&wholes.options[1], (double[]){0, 1, 0, 0});
}

static RandomTuple color_of(const char *text) {
    return emitter_with(scratch_text("color = %s\n[params]\ntint = #ff8800\none = 1", text))
        ->color.start;
}

static void colours_have_many_spellings(void **state) {
    static const char *const same[] = {"#f80",
                                       "#F80F",
                                       "#ff8800",
                                       "#FF8800ff",
                                       "rgb(255, 136, 0)",
                                       "RGBA(255,136,0,1)",
                                       "1, 136 / 255, 0",
                                       "(1, 136 / 255, 0, 1)",
                                       "$tint",
                                       "$one, 136 / 255, 0",
                                       "'#f80'"};
    EACH(i, same) expect_tuple(color_of(same[i]).options, (double[]){1, 136 / 255.0, 0, 1});
    expect_tuple(color_of("Orange").options, (double[]){1, 165 / 255.0, 0, 1});
    expect_tuple(color_of("rebeccapurple").options, (double[]){0.4, 0.2, 0.6, 1});
    expect_tuple(color_of("#00000080").options, (double[]){0, 0, 0, 128 / 255.0});
    expect_tuple(color_of("transparent").options, (double[]){0, 0, 0, 0});
}

static void colours_blend_or_form_palettes(void **state) {
    const RandomTuple color = color_of("red .. blue @ 3 | $tint");
    assert_true(color.count == 2 && color.options[0].together && !color.options[1].together);
    assert_near(color.options[0].until, 0.75, 0);
    expect_option(color.options[0].component[0], 0, 1, 1, 0);
    expect_option(color.options[0].component[2], 0, 1, 0, 1);
    expect_option(color_of("1 +- 0.5, 0..1, 0").options->component[0], 0, 1, 0.5, 1.5);
    expect_option(color_of("rgb(0 .. 51, 0, 0)").options->component[0], 0, 1, 0, 0.2);
}

static void curves_take_their_styles(void **state) {
    static const struct {
        const char *text;
        double at, value;
    } cases[] = {{"0: 1, 0.8: 2, 1: 0", 0.4, 1.5},
                 {"0: 1, 0.8: 2, 1: 0", 0.9, 1},
                 {"1, 2, 0", 0.75, 1},
                 {"0.25: 3, 0.5: 5", 0, 3},
                 {"0.25: 3, 0.5: 5", 1, 5},
                 {"7", 0.3, 7},
                 {"step 1, 2, 3, 4", 0.74, 3},
                 {"STEP 1, 2, 3, 4", 0.76, 4},
                 {"smooth 0, 1", 0.25, 0.15625},
                 {"repeat 2 -1, 1", 0.625, -0.5},
                 {"repeat 2 step 0, 1", 0.3, 1},
                 {"step repeat (1 + 1) 0, 1", 0.6, 0},
                 {"0.5: 0, 0.5: 1", 0.51, 1}};
    EACH(i, cases) {
        const ModelEmitter *emitter =
            emitter_with(scratch_text("speed_over_life = %s", cases[i].text));
        assert_near(curve_value(emitter->speed.over_life, 0, cases[i].at), cases[i].value, 1e-12);
    }
}

static void gradients_and_paths_are_curves(void **state) {
    const Curve *gradient =
        emitter_with("color_over_life = white,\n ; hot\n #ff0000, # then\n (0, 0, 1, 0)")
            ->color.over_life;
    assert_near(curve_value(gradient, 1, 0.25), 0.5, 1e-12);
    assert_near(curve_value(gradient, 3, 0.75), 0.5, 1e-12);
    const ModelEmitter *emitter = emitter_with("duration = 1\npath = (0, 0), (3, 4), (3, 4, 12)");
    assert_near(curve_value(emitter->path, 2, 0.75), 6, 1e-12);
    assert_near(curve_area(emitter->path_pace, 1), 17, 1e-9);
    const Curve *ring =
        emitter_with("duration = 1\npath = smooth (1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)")->path;
    assert_near(curve_slope(ring, 1, 0), 6, 1e-9); /* a closed cubic spline's: 3 / (2 * 0.25) */
}

static void bursts_are_sorted_by_time(void **state) {
    const ModelEmitter *emitter = emitter_with("burst = 2: 5, 0.5: 1 .. 3, 2: 6, 0: 4 | 8, 1: 7");
    static const double times[] = {0, 0.5, 1, 2, 2}, most[] = {8, 3, 7, 5, 6};
    assert_int_equal(emitter->burst_count, 5);
    EACH(i, times)
    assert_true(emitter->bursts[i].time == times[i] && emitter->bursts[i].count.most == most[i]);
    assert_true(emitter_with("burst = 30")->bursts->time == 0);
}

static void words_pick_their_fields(void **state) {
    static const char *const switches[] = {"no", "YES", "false", "True", "off", "on", "0", "1"};
    EACH(i, switches) {
        assert_int_equal(emitter_with(scratch_text("connect = %s", switches[i]))->connect, i % 2);
    }
    const ModelEmitter *emitter =
        emitter_with("shape = Hemisphere\nfill = edge\nplacement = even\nspace = local\ndirection "
                     "= outward\nblend = screen\n"
                     "facing = launch\nsort = newest_on_top\nfilter = nearest\nsheet = 4 X "
                     "2\nper_cycle = life, colour");
    assert_true(emitter->shape == SHAPE_HEMISPHERE && emitter->on_edge && emitter->even &&
                emitter->local);
    assert_true(emitter->aim == DIRECTION_OUTWARD && emitter->blend == MOTE_BLEND_SCREEN);
    assert_true(emitter->facing == FACING_LAUNCH && emitter->sort == SORT_NEWEST_ON_TOP &&
                emitter->nearest);
    assert_true(emitter->sheet_columns == 4 && emitter->sheet_rows == 2);
    assert_int_equal(emitter->per_cycle, PER_CYCLE_LIFE | PER_CYCLE_COLOR);
    assert_int_equal(emitter_with("facing = 0, 1, 0")->facing, FACING_NORMAL);
    assert_int_equal(emitter_with("direction = 1, 0")->aim, DIRECTION_VECTOR);
    assert_int_equal(emitter_with("angle = 90")->aim, DIRECTION_ANGLE);
}

static void defaults_fill_the_rest(void **state) {
    const Model *effect = clean_model("[emitter]\nrate = 50");
    const ModelEmitter *emitter = effect->emitters;
    assert_string_equal(effect->settings.name, "test.ini");
    assert_true(effect->settings.seed == 1 && effect->settings.dimensions == 3 &&
                effect->settings.exposure == 1);
    assert_true(!effect->settings.camera.given && effect->settings.background.alpha == 1);
    assert_true(emitter->life.least == 1 && emitter->size.start.most == 0.1 &&
                emitter->arc.least == 360);
    assert_true(isinf(emitter->duration.least) && isinf(emitter->max_particles));
    assert_true(emitter->parent == MODEL_NONE && emitter->layer == MODEL_NONE &&
                emitter->decay.count == 0);
    assert_string_equal(emitter->texture->path, "builtin:textures/dot.png");
    assert_int_equal(emitter->sort, SORT_NONE);
    assert_int_equal(emitter_with("blend = alpha")->sort, SORT_DEPTH);
    assert_int_equal(emitter_with("blend = alpha\nsort = none")->sort, SORT_NONE);
    assert_int_equal(emitter_with("texture = smoke_sheet")->sheet_rows, 8);
    assert_int_equal(emitter_with("texture = smoke_sheet\nsheet = 2x4")->sheet_rows, 4);
    assert_near(emitter_with("max_particles = 1000 / 3")->max_particles, 333, 0);
    assert_true(
        clean_model("[effect]\nseed = 18446744073709551615\n[emitter]\nrate = 1")->settings.seed ==
        UINT64_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_follows_the_usual_rules),
        cmocka_unit_test(numbers_are_correctly_rounded),
        cmocka_unit_test(ranges_take_either_order_and_form),
        cmocka_unit_test(choices_share_out_their_weights),
        cmocka_unit_test(vectors_draw_each_component_or_a_whole),
        cmocka_unit_test(colours_have_many_spellings),
        cmocka_unit_test(colours_blend_or_form_palettes),
        cmocka_unit_test(curves_take_their_styles),
        cmocka_unit_test(gradients_and_paths_are_curves),
        cmocka_unit_test(bursts_are_sorted_by_time),
        cmocka_unit_test(words_pick_their_fields),
        cmocka_unit_test(defaults_fill_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
