/* The command line's numbers, in and out. */
#include "app/cli/arguments/flag.h"
#include "app/cli/print/number_text.h"
#include "app/run.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void numbers_are_read_whole_or_not_at_all(void **state) {
    double number = 0;
    assert_true(flag_parse_number("2.5", &number) && number == 2.5);
    assert_true(flag_parse_number("-.5", &number) && number == -0.5);
    assert_true(flag_parse_number("1e3", &number) && number == 1000);
    assert_true(flag_parse_number("-0", &number) && !signbit(number));
    for (const char *const *bad = WORDS("", "1,5", " 1", "1 ", "1s", "nan", "inf", "0x10", "1e999",
                                        "1e", ".", "--1", "1.2.3");
         *bad; bad++) {
        if (flag_parse_number(*bad, &number)) fail_msg("took '%s'", *bad);
    }
}

static void whole_numbers_and_sizes_do_not_wrap(void **state) {
    uint64_t first = 0, second = 0;
    assert_true(flag_parse_whole("18446744073709551615", &first) && first == UINT64_MAX);
    for (const char *const *bad = WORDS("18446744073709551616", "-1", "+1", "1.0", ""); *bad;
         bad++) {
        if (flag_parse_whole(*bad, &first)) fail_msg("took '%s'", *bad);
    }
    assert_true(flag_parse_size("0640X480", &first, &second) && first == 640 && second == 480);
    for (const char *const *bad = WORDS("640", "640x", "x480", "1x2x3", "1x-2", "1 x 2"); *bad;
         bad++) {
        if (flag_parse_size(*bad, &first, &second)) fail_msg("took '%s'", *bad);
    }
}

static void colours_are_those_of_the_language(void **state) {
    mote_color color = {0};
    for (const char *const *good = WORDS("#f80", "#ff8800", "rgb(255, 136, 0)", "1, 0.533333, 0");
         *good; good++) {
        if (!flag_parse_color(*good, &color)) fail_msg("refused '%s'", *good);
        assert_true(color.red == 1 && color.blue == 0 && color.alpha == 1);
        assert_float_equal(color.green, 136 / 255.0f, 1e-5f);
    }
    assert_true(flag_parse_color("Lime", &color) && color.red == 0 && color.green == 1);
    for (const char *const *bad = WORDS("", "1", "#ff", "blu", "red | blue", "255, 0, 0", "$c");
         *bad; bad++) {
        if (flag_parse_color(*bad, &color)) fail_msg("took '%s'", *bad);
    }
}

static const char *text_of(float value) {
    static char text[NUMBER_TEXT_SIZE + 1];
    *number_text_float(text, value) = '\0';
    return text;
}

static void floats_print_as_people_write_them(void **state) {
    static const struct {
        float value;
        const char *text;
    } cases[] = {{0, "0"},
                 {-0.0f, "-0"},
                 {0.1f, "0.1"},
                 {-250, "-250"},
                 {1.5e-7f, "1.5e-7"},
                 {0.0001f, "0.0001"},
                 {1e9f, "1000000000"},
                 {1e10f, "1e10"},
                 {1 / 3.0f, "0.33333334"},
                 {FLT_MAX, "3.4028235e38"},
                 {FLT_TRUE_MIN, "1e-45"},
                 {INFINITY, "inf"}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        assert_string_equal(text_of(cases[index].value), cases[index].text);
    }
}

static void check_round_trip(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    if (isnan(value)) return;
    const char *text = text_of(value);
    if (strtof(text, NULL) != value || (float)strtod(text, NULL) != value) {
        fail_msg("%a printed as %s", value, text);
    }
}

/* The gap between floats changes at each power of two, so those get a closer look. */
static void floats_read_back_exactly(void **state) {
    for (uint64_t bits = 0; bits <= UINT32_MAX; bits += 9973) check_round_trip((uint32_t)bits);
    for (uint32_t exponent = 0; exponent < 256; exponent++) {
        for (uint32_t step = 0; step < 32; step++) check_round_trip((exponent << 23) + step - 16);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_whole_or_not_at_all),
        cmocka_unit_test(whole_numbers_and_sizes_do_not_wrap),
        cmocka_unit_test(colours_are_those_of_the_language),
        cmocka_unit_test(floats_print_as_people_write_them),
        cmocka_unit_test(floats_read_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
