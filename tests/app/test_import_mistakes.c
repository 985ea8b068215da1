/* Sources that are cut off, damaged, extreme or no effect at all. */
#include "app/foreign.h"

#include <string.h>

static void assert_refused(const char *source, const char *said) {
    const Converted result = foreign_convert(source);
    assert_int_equal(result.status, MOTE_ERROR_INPUT);
    assert_contains(result.said, said);
    assert_int_equal(count_occurrences(result.said, "\n"), 1);
    assert_string_equal(result.text, "");
    assert_int_equal(result.image_count, 0);
}

/* Gives the error as it should be for the line on which `part` starts. */
static const char *at_line_of(const char *source, const char *part, const char *message) {
    const char *before = scratch_text("%.*s", (int)(strstr(source, part) - source), source);
    return scratch_text("%zu: %s", count_occurrences(before, "\n") + 1, message);
}

static void test_files_that_are_no_effect(void **state) {
    assert_refused("", "0: the file is empty");
    assert_refused("{\"emitters\": []}", "no format that mote knows (mote imports");
    assert_refused("[emitter a]\nrate = 5\n", "already a mote effect");
    assert_refused("bplist00\xd1\x01\x02", "plutil -convert xml1");
    assert_refused("<?xml version=\"1.0\"?>\n<svg/>",
                   "2: this XML is no particle effect: its root is <svg>");
    assert_refused("<plist><dict><key>frames</key><dict><key>maxParticles</key><real>9</real></"
                   "dict></dict></plist>",
                   "property list is no particle effect: it has no maxParticles");
    assert_refused(
        "<plist><array><dict><key>maxParticles</key><real>9</real></dict></array></plist>",
        "no particle effect");
    assert_refused("<particleEmitterConfig/>", "no particle effect");
}

static void test_a_cut_at_any_byte_is_an_error(void **state) {
    const char *const sources[] = {
        scratch_read(FIXTURES "/embers.pex", NULL), scratch_read(FIXTURES "/swirl.plist", NULL),
        foreign_gdx(WORDS("Velocity: 0 0 1 2", "Spawn Shape: ellipse true top"))};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        size_t whole = strlen(sources[i]);
        while (sources[i][whole - 1] == '\n') whole--;
        for (size_t size = 0; size < whole; size++) {
            const Converted result = foreign_convert_bytes(sources[i], size, "cut");
            assert_int_equal(result.status, MOTE_ERROR_INPUT);
            if (size > 16) assert_contains(result.said, "cut off");
        }
        assert_int_equal(foreign_convert_bytes(sources[i], whole, "whole").status, MOTE_OK);
    }
}

static void test_values_that_are_no_numbers(void **state) {
    static const char *const values[] = {"fast",  "nan",   "-inf", "0x10",
                                         "1.5.2", "1,500", "5px",  "--1"};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        const char *change = scratch_text("speed=%s", values[i]),
                   *message = "speed must be a number";
        assert_refused(foreign_pex(change), at_line_of(foreign_pex(change), "<speed", message));
        assert_refused(foreign_plist(change),
                       at_line_of(foreign_plist(change), scratch_text(">%s<", values[i]), message));
        const char *line = scratch_text("highMin: %s", values[i]);
        const char *gdx = foreign_replaced(foreign_gdx(WORDS("")), "highMin: 400", line);
        assert_refused(gdx, at_line_of(gdx, line, "highMin must be a number"));
    }
    assert_refused(foreign_plist("speed=1e30"), "speed is 1e30, beyond the limit");
    assert_refused(foreign_plist("emitterType=2"), "emitterType must be 0 (gravity) or 1 (radius)");
}

/* A placeholder in each key changes nothing in the mode that lacks it, and stops the other. */
static void expect_only_in_mode(int mode, const char *const *keys) {
    char *(*const writers[])(const char *changes) = {foreign_plist, foreign_pex};
    for (; *keys; keys++) {
        for (size_t i = 0; i < sizeof writers / sizeof *writers; i++) {
            const char *other = scratch_text("emitterType=%d", !mode);
            const Converted unused =
                foreign_convert(writers[i](scratch_text("%s %s=__a__", other, *keys)));
            const Converted clean = foreign_convert(writers[i](other));
            assert_int_equal(unused.status, MOTE_OK);
            assert_string_equal(unused.text, clean.text);
            assert_refused(writers[i](scratch_text("emitterType=%d %s=__a__", mode, *keys)),
                           scratch_text("%s must be a number, but is '__a__'", *keys));
        }
    }
}

static void test_only_the_keys_of_the_files_mode_are_judged(void **state) {
    expect_only_in_mode(0, WORDS("gravityx", "gravityy", "speed", "speedVariance",
                                 "radialAcceleration", "radialAccelVariance",
                                 "tangentialAcceleration", "tangentialAccelVariance",
                                 "sourcePositionVariancex", "sourcePositionVariancey"));
    expect_only_in_mode(1, WORDS("maxRadius", "maxRadiusVariance", "minRadius", "minRadiusVariance",
                                 "rotatePerSecond", "rotatePerSecondVariance"));
    assert_refused(foreign_plist("emitterType=1 angle=__a__"), "angle must be a number");
    assert_refused(foreign_plist("emitterType=__a__"), "emitterType must be a number");
    assert_int_equal(foreign_convert(foreign_plist("maxRadius=1e30")).status, MOTE_OK);
    assert_int_equal(foreign_convert(foreign_pex("emissionRate=__a__")).status, MOTE_OK);
}

static void test_damaged_gdx_files(void **state) {
    static const char *const cases[][4] = {
        {"min: 0\n", "", "- Emission", "expected 'max', but found '- Emission -'"},
        {"- Tint", "- Paint", "- Paint", "expected '- Tint -'"},
        {"shape: point", "shape: star", "shape: star",
         "shape must be one of point, line, square, ellipse"},
        {"additive: true", "additive: maybe", "additive", "additive must be one of false, true"},
        {"colorsCount: 3", "colorsCount: 2000000", "colorsCount",
         "colorsCount must be a whole number from 1 to 4096"},
        {"colorsCount: 3\ncolors0: 1\ncolors1: 1\ncolors2: 1\ntimelineCount",
         "colorsCount: 1\ncolors0: 1\nkeys", "keys",
         "timelineCount is 1, so colorsCount must be 3"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *source = foreign_replaced(foreign_gdx(WORDS("")), cases[i][0], cases[i][1]);
        assert_refused(source, at_line_of(source, cases[i][2], cases[i][3]));
    }
}

static void test_damaged_xml_and_entities(void **state) {
    const char *source = foreign_replaced(foreign_plist("speed=5"), "5</real>", "5</string>");
    assert_refused(scratch_text("\n%s", source),
                   at_line_of(scratch_text("\n%s", source), "5</string>",
                              "the XML is damaged: mismatched tag"));

    const char *secret = scratch_write(scratch_folder(), "secret.txt", "77");
    const char *body = foreign_pex("speed=&value;");
    assert_refused(scratch_text("<!DOCTYPE a [<!ENTITY value SYSTEM \"%s\">]>%s", secret, body),
                   "1: the file declares the XML entity 'value'");
    assert_refused(scratch_text("<!DOCTYPE a [<!ENTITY value \"7\">]>%s", body),
                   "declares the XML entity");
    assert_refused(foreign_replaced(foreign_plist("speed=&value;"), "<plist ",
                                    scratch_text("<!DOCTYPE plist SYSTEM \"%s\"><plist ", secret)),
                   "the XML entity 'value' is unknown");
}

/* The conversion checks its own text, so success means that the effect loads. */
static void assert_converts_or_names_a_limit(const char *source, const char *number) {
    const Converted result = foreign_convert(source);
    if (result.status == MOTE_OK) return;
    if (strchr(number, 'e') && strstr(result.said, "limit")) return;
    fail_msg("%s%s", result.said, source);
}

static const char *const extremes[] = {"0",   "-1",    "-70", "0.0000001", "0.001",
                                       "2.5", "90000", "1e9", "-1e9"};

static void test_any_designer_value_converts(void **state) {
    static const char *const keys[] = {"maxParticles",
                                       "duration",
                                       "emissionRate",
                                       "particleLifespan",
                                       "particleLifespanVariance",
                                       "angle",
                                       "angleVariance",
                                       "speed",
                                       "sourcePositionVariancex",
                                       "maxRadius",
                                       "maxRadiusVariance",
                                       "minRadius",
                                       "startParticleSize",
                                       "finishParticleSize",
                                       "finishParticleSizeVariance",
                                       "startColorRed",
                                       "finishColorVarianceRed",
                                       "startColorAlpha",
                                       "finishColorAlpha",
                                       "blendFuncSource"};
    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++) {
        for (size_t v = 0; v < sizeof extremes / sizeof *extremes; v++) {
            const char *change =
                scratch_text("speed=9 emitterType=%zu %s=%s", v % 2, keys[k], extremes[v]);
            assert_converts_or_names_a_limit(foreign_plist(change), extremes[v]);
            assert_converts_or_names_a_limit(foreign_pex(change), extremes[v]);
        }
    }
}

static void test_any_gdx_value_converts(void **state) {
    static const char *const blocks[] = {"Delay",   "Duration",    "Count",       "Emission",
                                         "Life",    "Life Offset", "Spawn Width", "X Scale",
                                         "Y Scale", "Velocity",    "Gravity",     "Transparency"};
    static const char *const forms[] = {"@ @ @ @", "0 @ 5 @ relative / 0 0, 1 1",
                                        "3 3 @ @ / 0 -1, 0.5 2, 1 0", "1 2 4 8 / 0 @, @ 1"};
    static const char *const shapes[] = {"Spawn Shape: line", "Spawn Shape: square",
                                         "Spawn Shape: ellipse true top"};
    for (size_t b = 0; b < sizeof blocks / sizeof *blocks; b++) {
        for (size_t v = 0; v < sizeof extremes / sizeof *extremes; v++) {
            for (size_t f = 0; f < sizeof forms / sizeof *forms; f++) {
                const char *change =
                    scratch_text("%s: %s", blocks[b], foreign_replaced(forms[f], "@", extremes[v]));
                assert_converts_or_names_a_limit(
                    foreign_gdx(WORDS(shapes[(v + f) % 3], "Spawn Height: 0 0 5 5",
                                      "Velocity: 0 0 1 1", change)),
                    extremes[v]);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_files_that_are_no_effect),
        cmocka_unit_test(test_a_cut_at_any_byte_is_an_error),
        cmocka_unit_test(test_values_that_are_no_numbers),
        cmocka_unit_test(test_only_the_keys_of_the_files_mode_are_judged),
        cmocka_unit_test(test_damaged_gdx_files),
        cmocka_unit_test(test_damaged_xml_and_entities),
        cmocka_unit_test(test_any_designer_value_converts),
        cmocka_unit_test(test_any_gdx_value_converts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
