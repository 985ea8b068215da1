/* What the converted text says, and that every way of saving a source gives the same text. */
#include "app/foreign.h"

#include "app/import/common/text.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static const char *const fixtures[] = {FIXTURES "/embers.pex", FIXTURES "/swirl.plist",
                                       FIXTURES "/spring.p"};
enum { FIXTURE_COUNT = sizeof fixtures / sizeof *fixtures };

static const char *emitters_of(Converted result) {
    assert_int_equal(result.status, MOTE_OK);
    return strstr(result.tight, "[emitter");
}

static void test_a_pex_reads_as_if_typed(void **state) {
    const Converted result = foreign_convert_file(FIXTURES "/embers.pex");
    assert_string_equal(result.said, "");
    assert_contains(result.tight, "[effect]\ndimensions = 2\n\n");
    assert_string_equal(
        emitters_of(result),
        "[emitter embers]\nrate = 120\nmax_particles = 241\nlife = 2 +- 0.75\n"
        "shape = box\nbox_size = 48, 6\nangle = 90 +- 12\nspeed = 75 +- 25.5\n"
        "gravity = 14, 30\ntangential_accel = 0 +- 20\nsize = 14 +- 4\nsize_end = 3\n"
        "color = #ff9933\ncolor_end = 0.7 +- 0.2, 0.1, 0\nalpha = 0.9\nalpha_end = 0\n"
        "texture = embers.png\n");
}

static void test_a_plist_reads_as_if_typed(void **state) {
    const Converted result = foreign_convert_file(FIXTURES "/swirl.plist");
    assert_string_equal(result.said, "");
    assert_string_equal(
        emitters_of(result),
        "[emitter Blue_swirl]\nrate = 100\nlife = 3\nshape = disc\nfill = edge\n"
        "radius = 140 +- 15.2\nradius_end = 10\narc_start = 225\narc = 90\n"
        "orbit = 120\nsize = 9\nsize_end = 2\nrotation_end = -180\ncolor = #3366ff\n"
        "color_end = #ffffff\nalpha_end = 0.5\ntexture = square.png\nblend = alpha\n");
}

static void test_a_gdx_file_reads_as_if_typed(void **state) {
    const Converted result = foreign_convert_file(FIXTURES "/spring.p");
    assert_string_equal(result.said, "");
    assert_string_equal(
        emitters_of(result),
        "[emitter Water_jet]\nrate = 150\nlife = 1.2 .. 1.6\nangle = 80 .. 100\n"
        "speed = 220 .. 280\ndrift_y_end = -520\ntexture = drop.png\nsize = 6 .. 10\n"
        "aspect = 2\ncolor_over_life = 0: #ffffff, 0.644: #419cff\n"
        "alpha_over_life = 0: 1, 0.753: 0.825, 1: 0\nblend = alpha\n\n"
        "[emitter Mist]\nrate = 20\ndelay = 0.5\nduration = 1.5\nlife = 2\n"
        "shape = disc\nradius = 80\nshape_scale = 1, 0.25\nrotation = 0 .. 360\n"
        "rotation_change = -90 .. 90\ntexture = square.png\nsize = 8\n"
        "size_end = 20 .. 30\ncolor = #99ccff\nalpha = 0.25\nalpha_over_life = 0, 1, 0\n");
}

static void test_numbers_are_short_at_any_scale(void **state) {
    static const char *const cases[][2] = {
        {"92.11000061035156", "92.11"}, {"434.2099914550781", "434.21"},
        {"33.333333", "33.33"},         {"0.0312500019", "0.03125"},
        {"1.5E-3", "0.0015"},           {"1234567.8", "1234568"},
        {"0.9999960064888", "1"},       {"-2e2", "-200"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Converted result =
            foreign_convert(foreign_plist(scratch_text("speed=%s", cases[i][0])));
        assert_contains(result.tight, scratch_text("\nspeed = %s\n", cases[i][1]));
    }
}

static void test_blend_pairs(void **state) {
    static const struct {
        int source, destination;
        const char *blend;
        bool fades, exact;
    } pairs[] = {{770, 1, NULL, true, true},         {770, 772, NULL, true, true},
                 {1, 1, NULL, false, true},          {770, 771, "alpha", true, true},
                 {1, 771, "alpha", true, true},      {1, 769, "screen", false, true},
                 {775, 1, "screen", false, true},    {774, 771, "multiply", true, false},
                 {775, 771, "screen", false, false}, {772, 774, NULL, false, false},
                 {771, 771, "alpha", true, false},   {12345, 0, "alpha", true, false}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        const Converted result = foreign_convert(
            foreign_plist(scratch_text("finishColorAlpha=0 textureFileName=square.png "
                                       "blendFuncSource=%d blendFuncDestination=%d",
                                       pairs[i].source, pairs[i].destination)));
        assert_int_equal(count_occurrences(result.tight, "\nblend = "), pairs[i].blend != NULL);
        if (pairs[i].blend)
            assert_contains(result.tight, scratch_text("\nblend = %s\n", pairs[i].blend));
        assert_int_equal(count_occurrences(result.tight, "alpha_end = 0"), pairs[i].fades);
        assert_int_equal(count_occurrences(result.said, "no blend pair"), !pairs[i].exact);
        assert_int_equal(count_occurrences(result.tight, "; Note: mote has no blend pair"),
                         !pairs[i].exact);
    }
}

static void test_light_that_outlasts_its_alpha(void **state) {
    const char *pair = "blendFuncSource=772 blendFuncDestination=771 textureFileName=square.png";
    Converted result = foreign_convert(
        foreign_pex(scratch_text("%s startColorAlpha=0.25 finishColorAlpha=0.25", pair)));
    assert_contains(result.tight, "intensity = 4\nalpha = 0.25\n");
    assert_string_equal(result.said, "");
    result = foreign_convert(foreign_pex(scratch_text("%s finishColorAlpha=0", pair)));
    assert_contains(result.tight, "intensity_over_life = 0: 1, ");
    assert_contains(result.tight, "1: 25\nalpha_end = 0.04\n");
    assert_contains(result.said, "whatever its alpha");
}

static void test_what_is_approximate_is_a_warning_and_a_comment(void **state) {
    const char *const cases[][2] = {
        {foreign_pex("startColorVarianceRed=0.5"), "a colour can be drawn outside"},
        {foreign_plist("emitterType=1 maxRadius=10 maxRadiusVariance=40"), "a radius below 0"},
        {foreign_plist("maxParticles=0"), "maxParticles is 0"},
        {foreign_plist("speed=0,5"), "speed is '0,5', which is read as 0.5"},
        {foreign_gdx(WORDS("Life Offset: 0 0 250 250")), "the life offset is approximate"},
        {foreign_gdx(WORDS("Life: 100 300 500 900 / 0 0, 1 1")), "life mixes two ranges"},
        {foreign_gdx(WORDS("X Scale: 0 0 -20 -20")), "a size below 0"},
        {foreign_gdx(WORDS("Spawn Shape: line", "Spawn Width: 0 0 10 90")),
         "the spawn width and height"},
        {foreign_gdx(WORDS("Delay: 100 100", "Duration: 100 100", "Emission: 0 0 15 15")),
         "each cycle starts"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Converted result = foreign_convert(cases[i][0]);
        assert_contains(result.said, cases[i][1]);
        assert_contains(result.tight, scratch_text("\n; Note: %s", cases[i][1]));
    }
}

static void test_a_life_offset_skips_part_of_each_curve(void **state) {
    const Converted result = foreign_convert(
        foreign_gdx(WORDS("Life Offset: 0 0 250 250", "X Scale: 0 0 40 40 / 0 0, 1 1")));
    assert_contains(result.tight, "life = 0.75\n");
    assert_contains(result.tight, "size = 10\nsize_end = 40\n");
}

static void test_a_dark_effect_gets_a_background(void **state) {
    assert_contains(foreign_convert(foreign_gdx(WORDS("Options:", "Tint: 0 0 0 0"))).tight,
                    "\nbackground = ");
    assert_lacks(foreign_convert(foreign_gdx(WORDS("Options:"))).tight, "background");
}

static void test_the_camera_stays_with_the_births(void **state) {
    assert_lacks(foreign_convert(foreign_plist("speed=400 angleVariance=180")).text, "[camera]");
    const Converted result = foreign_convert(foreign_plist("speed=5000 angle=270"));
    assert_contains(result.tight, "\n[camera]\nheight = 720 ");
    const char *target = strstr(result.tight, "\ntarget = 0, ");
    assert_non_null(target);
    const double y = strtod(target + strlen("\ntarget = 0, "), NULL);
    assert_true(y < -150 && y > -360);
}

static void test_names_stay_text(void **state) {
    Converted result = foreign_convert(
        foreign_plist("configName=a]&#10;[emitter&#32;b]&#13;rate=9&#x2028;; "
                      "textureFileName=x&#10;rate=9&#10;[emitter&#32;c]&#x9b;.png"));
    assert_contains(result.tight, "\n[emitter a_emitter_b_rate_9]\n");
    assert_int_equal(count_occurrences(result.text, "\n["), 2);
    assert_int_equal(count_occurrences(result.text, "\nrate"), 1);
    assert_int_equal(count_occurrences(result.said, "\n"), 1);
    assert_lacks(result.said, "\xc2\x9b");

    static const char *const names[] = {"Untitled", "untitled", "Untitled_2", "3 sparks!",
                                        "\x1b[2J",  "",         "Искры"};
    const char *source = "";
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        source =
            scratch_text("%s%s", source, foreign_gdx(WORDS(scratch_text("Name:%s", names[i]))));
    }
    result = foreign_convert_bytes(source, strlen(source), FIXTURES "/new\n[emitter d].p");
    static const char *const sections[] = {
        "Untitled",   "untitled_2", "Untitled_2_2", "emitter_3_sparks",
        "emitter_2J", "emitter",    "Искры"};
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        assert_contains(result.text, scratch_text("\n[emitter %s]\n", sections[i]));
    }
    assert_int_equal(count_occurrences(result.text, "\n["), 8);
}

static void assert_reads_the_same(const char *path, const char *variant) {
    const Converted result = foreign_convert_bytes(variant, strlen(variant), path);
    assert_string_equal(result.said, "");
    assert_string_equal(result.text, foreign_convert_file(path).text);
}

static void test_line_ends_and_encodings(void **state) {
    for (size_t i = 0; i < FIXTURE_COUNT; i++) {
        const char *clean = scratch_read(fixtures[i], NULL);
        assert_reads_the_same(fixtures[i], foreign_replaced(clean, "\n", "\r\n"));
        assert_reads_the_same(fixtures[i], foreign_replaced(clean, "\n", "\r"));
        assert_reads_the_same(fixtures[i], foreign_replaced(clean, "\n", " \t\n  "));
        assert_reads_the_same(fixtures[i], scratch_text("\xef\xbb\xbf%s", clean));
        assert_reads_the_same(fixtures[i], scratch_text("\n\n%s\n\n", clean));
        for (int big = 0; big < 2; big++) {
            const size_t size = 2 * strlen(clean) + 2;
            char *wide = scratch_memory(size);
            wide[big] = '\xff';
            wide[!big] = '\xfe';
            for (size_t at = 0; clean[at]; at++) wide[2 * at + 2 + big] = clean[at];
            assert_string_equal(foreign_convert_bytes(wide, size, fixtures[i]).text,
                                foreign_convert_file(fixtures[i]).text);
        }
    }
    assert_contains(foreign_convert(foreign_gdx(WORDS("Name:\xc9tincelle"))).text,
                    "[emitter Étincelle]");
}

/* The compiler does both encodings. 0xd800 is half of a pair, and the last unit is cut in two. */
static void test_utf16_without_a_mark(void **state) {
    static const uint_least16_t units[] = u"<\u00e9\u706b\U0001f31f\xd800!!";
    for (int big = 0; big < 2; big++) {
        unsigned char bytes[sizeof units];
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = units[i / 2] >> 8 * ((i + big) % 2);
        char text[TEXT_GROWTH * sizeof bytes + 1];
        text_decode(bytes, sizeof bytes - 3, text);
        assert_string_equal(text, u8"<\u00e9\u706b\U0001f31f\ufffd!\ufffd");
    }
}

static void test_key_case_and_number_types(void **state) {
    const char *pex = scratch_read(fixtures[0], NULL), *plist = scratch_read(fixtures[1], NULL);
    assert_reads_the_same(
        fixtures[0],
        foreign_replaced(foreign_replaced(pex, "Variance", "VARIANCE"), "value=", "Value="));
    assert_reads_the_same(fixtures[0], foreign_replaced(pex, "<speed value=\"75.00\"/>",
                                                        "<speed value=' 7.5e1 '></speed>"));
    assert_reads_the_same(fixtures[1], foreign_replaced(plist, "<key>max", "<key>MAX"));
    assert_reads_the_same(fixtures[1], foreign_replaced(plist, "real>", "string>"));
    assert_reads_the_same(fixtures[1], foreign_replaced(plist, "integer>", "real>"));
    char *gdx = scratch_read(fixtures[2], NULL);
    for (char *at = gdx; *at; at++) *at = (char)toupper(*at);
    assert_reads_the_same(
        fixtures[2],
        foreign_replaced(foreign_replaced(gdx, "WATER JET", "Water jet"), "MIST", "Mist"));
}

static void test_every_gdx_version(void **state) {
    const char *text = foreign_gdx(WORDS("Velocity: 0 0 10 20", "Life: 0 0 700 700"));
    const char *newest = foreign_convert(text).text;
    static const char *const steps_back[][2] = {
        {"- Y Scale - \nactive: false\n", ""}, {"- X Scale", "- Scale"},
        {"independent: false\n", ""},          {"spriteMode: single\n", ""},
        {"Image Paths", "Image Path"},         {"premultipliedAlpha: false\n", ""}};
    assert_contains(newest, "10 .. 20");
    for (size_t i = 0; i < sizeof steps_back / sizeof *steps_back; i++) {
        text = foreign_replaced(text, steps_back[i][0], steps_back[i][1]);
        if (i > 0) assert_string_equal(foreign_convert(text).text, newest);
    }
}

static void test_the_locale_has_no_say(void **state) {
    const char *folder = scratch_folder(), *plain[FIXTURE_COUNT];
    const char *definition = scratch_write(
        folder, "source",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    for (size_t i = 0; i < FIXTURE_COUNT; i++) plain[i] = foreign_convert_file(fixtures[i]).text;
    run_program("localedef", "-c", "-i", definition, scratch_text("%s/comma", folder));
    setenv("LOCPATH", folder, 1);
    if (!setlocale(LC_NUMERIC, "comma")) skip();
    unsetenv("LOCPATH");
    for (size_t i = 0; i < FIXTURE_COUNT; i++)
        assert_string_equal(foreign_convert_file(fixtures[i]).text, plain[i]);
    assert_string_equal(scratch_text("%.1f", 0.5), "0,5");
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_pex_reads_as_if_typed),
        cmocka_unit_test(test_a_plist_reads_as_if_typed),
        cmocka_unit_test(test_a_gdx_file_reads_as_if_typed),
        cmocka_unit_test(test_numbers_are_short_at_any_scale),
        cmocka_unit_test(test_blend_pairs),
        cmocka_unit_test(test_light_that_outlasts_its_alpha),
        cmocka_unit_test(test_what_is_approximate_is_a_warning_and_a_comment),
        cmocka_unit_test(test_a_life_offset_skips_part_of_each_curve),
        cmocka_unit_test(test_a_dark_effect_gets_a_background),
        cmocka_unit_test(test_the_camera_stays_with_the_births),
        cmocka_unit_test(test_names_stay_text),
        cmocka_unit_test(test_line_ends_and_encodings),
        cmocka_unit_test(test_utf16_without_a_mark),
        cmocka_unit_test(test_key_case_and_number_types),
        cmocka_unit_test(test_every_gdx_version),
        cmocka_unit_test(test_the_locale_has_no_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
