/* What the inspector's changes do to an effect's text, and how edits live beside saves. */
#include "app/run.h"

#include <math.h>

#include "app/player/files/write_back.h"
#include "app/player/inspector/literals.h"
#include "app/player/inspector/scales.h"
#include "app/player/inspector/splices.h"

static Reloader reloader;
static const char *folder;
static Splices splices;
static char refusal[REFUSAL_BYTES];

static int start(void **state) {
    reloader = (Reloader){.load_scene = scene_load, .options = mote_load_defaults()};
    folder = scratch_folder();
    return 0;
}

static int finish(void **state) {
    reloader_close(&reloader);
    return 0;
}

static void load(const char *path) {
    reloader_close(&reloader);
    reloader.path = path;
    assert_int_equal(reloader_load(&reloader, 0), MOTE_OK);
    reloader_accept(&reloader);
}

static const char *with_line(const char *key, const char *value) {
    return scratch_text("[emitter a]\nrate = 1\n%s   = %s   ; note\n", key, value);
}

/* A key of the first emitter. */
static NamedValue find(KeyId id) {
    return named_key(index_key(reloader.shown->index->emitters[0].section, id));
}

static NamedValue load_key(KeyId id, const char *value) {
    load(scratch_write(folder, "a.ini", with_line(keys_row(id)->about.name, value)));
    return find(id);
}

static bool apply(NamedValue named) {
    Arena memory = {0};
    const Bytes text =
        snapshot_splice(reloader.shown, named.value->text, splices.list, splices.count, &memory);
    const bool is_good = reloader_try_edit(&reloader, named.id, text, refusal);
    arena_release(&memory);
    splices.count = 0;
    return is_good;
}

static void expect_saved(NamedValue named, const char *value) {
    if (!apply(named)) fail_msg("%s", refusal);
    assert_null(write_back(&reloader, NULL, 0));
    assert_string_equal(scratch_read(reloader.path, NULL), with_line(named.name, value));
}

static bool set_number(KeyId id, size_t index, double value) {
    splices_number(&splices, &find(id).value->numbers[index], value);
    return apply(find(id));
}

static void a_number_changes_alone(void **state) {
    const NamedValue named = load_key(KEY_GRAVITY, "0.50, -1..2 |3@2,  1 +- .5");
    splices_number(&splices, &named.value->numbers[1], 0.1 + 0.2);
    expect_saved(named, "0.50, 0.3..2 |3@2,  1 +- .5");
}

static void a_colour_keeps_its_notation(void **state) {
    static const char *const cases[][3] = {
        {"red", "#ff8000", "#ff800040"},
        {"#F00", "#ff8000", "#ff800040"},
        {"rgb(1,2,3)", "rgb(255, 128, 0)", "rgb(255, 128, 0, 0.25)"},
        {"(0,0,1)", "(1, 0.5, 0)", "(1, 0.5, 0, 0.25)"},
        {"0,0,1", "1, 0.5, 0", "1, 0.5, 0, 0.25"}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const NamedValue named = load_key(KEY_COLOR, cases[i / 2][0]);
        splices_color(&splices, named.value->colors, (double[]){1, 0.5, 0, i % 2 ? 0.25 : 1});
        expect_saved(named, cases[i / 2][1 + i % 2]);
    }
}

static void keys_move(void **state) {
    static const struct {
        const char *before, *after;
        CurveKey to;
    } cases[] = {{"smooth 1,  2, 0", "smooth 1,  3, 0", {0.5, {3}}},
                 {"1,  2, 0", "0: 1,  0.2: 3, 1: 0", {0.2, {3}}},
                 {"step 1, 2.0, 3", "step 0: 1, 0.5: 2.0, 0.667: 3", {0.5, {2}}},
                 {"0:1, .50:2, 1:0", "0:1, .50:3, 1:0", {0.5, {3}}},
                 {"repeat 2 0:1, .5:2, 1:0", "repeat 2 0:1, 0.7:2, 1:0", {0.7, {2}}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const NamedValue named = load_key(KEY_SIZE_OVER_LIFE, cases[i].before);
        splices_move_key(&splices, named.value, 1, cases[i].to);
        expect_saved(named, cases[i].after);
    }
}

static void a_new_key_lies_on_the_curve(void **state) {
    static const struct {
        KeyId id;
        double at;
        const char *before, *after;
    } cases[] = {{KEY_SIZE_OVER_LIFE, 0.25, "1, 0", "0: 1, 0.25: 0.75, 1: 0"},
                 {KEY_SIZE_OVER_LIFE, 0.1, "0.5: 2, 1: 0", "0.1: 2, 0.5: 2, 1: 0"},
                 {KEY_SIZE_OVER_LIFE, 0.9, "2", "0: 2, 0.9: 2"},
                 {KEY_SIZE_OVER_LIFE, 0.25, "repeat 2 linear 1, 0",
                  "repeat 2 linear 0: 1, 0.25: 0.75, 1: 0"},
                 {KEY_COLOR_OVER_LIFE, 0.2, "red, blue", "0: red, 0.2: #cc0033, 1: blue"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const NamedValue named = load_key(cases[i].id, cases[i].before);
        splices_add_key(&splices, named.value, scale_key_on_curve(named, cases[i].at));
        expect_saved(named, cases[i].after);
    }
}

static void a_key_goes_and_comments_stay(void **state) {
    static const struct {
        size_t index;
        const char *before, *after; /* null if the key must stay */
    } cases[] = {{0, "1, 2, 3", "0.5: 2, 1: 3"},
                 {1, "1, 2, 3", "0: 1, 1: 3"},
                 {2, "0: 1, 0.5: 2,\n  1: 3", "0: 1, 0.5: 2"},
                 {1, "0: 1, ; a\n  0.5: 2, 1: 3", "0: 1, ; a\n  1: 3"},
                 {1, "0: 1, ; a\n  0.5: 2, ; b\n  1: 3", "0: 1, ; a\n   ; b\n  1: 3"},
                 {1, "0: 1, ; a\n  1: 3", NULL},
                 {0, "2", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const NamedValue named = load_key(KEY_SIZE_OVER_LIFE, cases[i].before);
        const char *obstacle = splices_remove_key(&splices, named.value, cases[i].index);
        assert_true((obstacle == NULL) == (cases[i].after != NULL));
        if (!obstacle) expect_saved(named, cases[i].after);
    }
}

static void an_expression_in_a_curve_keeps_its_text(void **state) {
    NamedValue named = load_key(KEY_SIZE_OVER_LIFE, "1, 2*3, 0");
    assert_non_null(splices_remove_key(&splices, named.value, 1));
    splices_move_key(&splices, named.value, 1, (CurveKey){0.2, {4}});
    expect_saved(named, "0: 1, 0.2: 2*3, 1: 0");
    assert_false(literal_positions(load_key(KEY_SIZE_OVER_LIFE, "0: 1, 1 / 3: 2")));

    named = load_key(KEY_COLOR_OVER_LIFE, "mix(red, black, 0), blue");
    SwatchColor color;
    assert_false(literal_swatch(reloader.shown, named, 0, &color));
    splices_add_key(&splices, named.value, scale_key_on_curve(named, 0.2));
    expect_saved(named, "0: mix(red, black, 0), 0.2: #cc0033, 1: blue");
}

static void an_included_parameter_is_picked_unless_the_include_sets_it(void **state) {
    scratch_write(folder, "b.ini",
                  scratch_text("[params]\ntint = red\n%s", with_line("color", "$tint")));
    for (int is_set = 0; is_set <= 1; is_set++) {
        const char *setting = is_set ? "$tint = blue\n" : "";
        load(scratch_write(folder, "a.ini",
                           scratch_text("[include in]\nfile = b.ini\n%s", setting)));
        SwatchColor color;
        assert_int_equal(literal_swatch(reloader.shown, find(KEY_COLOR), 0, &color), !is_set);
        if (!is_set) assert_string_equal(color.named.name, "tint");
    }
}

static Outcome encoded(const char *first, const char *second, const char *encoding) {
    const bool has_mark = strcmp(encoding, "UTF-8") == 0;
    const char *text = scratch_text("%s[emitter é]\r\nrate\t= %s ; °\r\n"
                                    "size_over_life = 0: 1, ; ±\r\n\t1: %s\r\n",
                                    has_mark ? "\xef\xbb\xbf" : "", first, second);
    return run_program("iconv", "-f", "UTF-8", "-t", encoding, scratch_write(folder, "text", text));
}

static void every_other_byte_stays_in_every_encoding(void **state) {
    const char *const encodings[] = {"UTF-8", "WINDOWS-1252", "UTF-16", "UTF-16BE", "UTF-32LE"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        const Outcome before = encoded("1", "2", encodings[i]);
        const Outcome after = encoded("100", "0.25", encodings[i]);
        load(scratch_write_bytes(folder, "a.ini", before.out, before.out_size));
        assert_true(set_number(KEY_SIZE_OVER_LIFE, 3, 0.25) && set_number(KEY_RATE, 0, 100));
        assert_null(write_back(&reloader, NULL, 0));
        size_t size = 0;
        const char *written = scratch_read(reloader.path, &size);
        assert_int_equal(size, after.out_size);
        assert_memory_equal(written, after.out, size);
    }
}

static void an_edit_that_would_not_load_leaves_the_last_good_one(void **state) {
    load_key(KEY_SPREAD, "10");
    assert_true(set_number(KEY_SPREAD, 0, 170));
    assert_false(set_number(KEY_SPREAD, 0, 190));
    assert_contains(refusal, "180");
    assert_false(reloader_is_broken(&reloader));
    expect_saved(find(KEY_SPREAD), "170");
}

static mote_status save_outside(const char *text) {
    scratch_write(folder, "a.ini", text);
    return reloader_load(&reloader, 0);
}

static void an_edit_outlives_saves_until_one_changes_its_value(void **state) {
    load_key(KEY_SIZE, "2");
    assert_true(set_number(KEY_SIZE, 0, 5) && set_number(KEY_RATE, 0, 7));
    assert_int_equal(save_outside("[emitter a]\nrate\n"), MOTE_ERROR_INPUT);
    assert_contains(write_back(&reloader, NULL, 0), "has errors");
    assert_int_equal(save_outside("; new\n[emitter a]\nsize = 2\nrate = 3\n"), MOTE_OK);
    assert_int_equal(reloader.lost_edits.list.count, 1);
    assert_null(write_back(&reloader, NULL, 0));
    assert_string_equal(scratch_read(reloader.path, NULL),
                        "; new\n[emitter a]\nsize = 5\nrate = 3\n");
    assert_int_equal(reloader_load(&reloader, 0), MOTE_OK);
    assert_int_equal(reloader.lost_edits.list.count + reloader.edits.list.count, 0);
}

static void no_file_is_written_if_one_has_changed(void **state) {
    const char *text = "[params]\nheat = 1\n[include in]\nfile = b.ini\ndelay = $heat\n";
    const char *inner = scratch_write(folder, "b.ini", with_line("size", "2"));
    load(scratch_write(folder, "a.ini", text));
    assert_true(set_number(KEY_SIZE, 0, 5));
    scratch_write(folder, "b.ini", with_line("size", "3"));
    assert_contains(write_back(&reloader, &(ParameterChange){"heat", {2}, 1}, 1), "has changed");
    assert_string_equal(scratch_read(reloader.path, NULL), text);
    assert_string_equal(scratch_read(inner, NULL), with_line("size", "3"));
}

static void a_drag_gives_round_numbers_within_the_key_s_limits(void **state) {
    static const struct {
        KeyId id;
        const char *value;
        double travel, result;
    } cases[] = {{KEY_SIZE, "2", 50, 3},         {KEY_SIZE, "0.123456", 0.1, 0.123456},
                 {KEY_SIZE, "2", -500, 0},       {KEY_SPREAD, "5", 20, 25},
                 {KEY_SPREAD, "5", 900, 180},    {KEY_ALPHA, "0.1", 25, 0.35},
                 {KEY_BURST, "1", 33, 4},        {KEY_GRAVITY, "0, -9.8", -10, -1},
                 {KEY_SIZE, "-1 .. 2", 10, -0.8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const NamedValue named = load_key(cases[i].id, cases[i].value);
        const double result = scale_drag_number(named, 0, cases[i].travel, false);
        if (fabs(result - cases[i].result) > 1e-9) fail_msg("case %zu gives %g", i, result);
    }
}

static void a_picker_finds_every_colour_again(void **state) {
    const Hsva last = {0.3, 0.6, 0.9, 1};
    for (int code = 0; code < 6 * 6 * 6; code++) {
        const int steps[] = {code % 6, code / 6 % 6, code / 36};
        const double color[] = {steps[0] / 5.0, steps[1] / 5.0, steps[2] / 5.0, 0.5};
        double again[4];
        hsva_to_color(hsva_from_color(color, last), again);
        for (int i = 0; i < 4; i++) assert_true(fabs(again[i] - color[i]) < 1e-9);
    }
    assert_true(hsva_from_color((double[]){0, 1, 1, 1}, last).hue == 0.5);
    assert_true(hsva_from_color((double[]){0, 0, 0, 1}, last).hue == last.hue);
}

int main(void) {
#define TEXT_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)
    const struct CMUnitTest tests[] = {
        TEXT_TEST(a_number_changes_alone),
        TEXT_TEST(a_colour_keeps_its_notation),
        TEXT_TEST(keys_move),
        TEXT_TEST(a_new_key_lies_on_the_curve),
        TEXT_TEST(a_key_goes_and_comments_stay),
        TEXT_TEST(an_expression_in_a_curve_keeps_its_text),
        TEXT_TEST(an_included_parameter_is_picked_unless_the_include_sets_it),
        TEXT_TEST(every_other_byte_stays_in_every_encoding),
        TEXT_TEST(an_edit_that_would_not_load_leaves_the_last_good_one),
        TEXT_TEST(an_edit_outlives_saves_until_one_changes_its_value),
        TEXT_TEST(no_file_is_written_if_one_has_changed),
        TEXT_TEST(a_drag_gives_round_numbers_within_the_key_s_limits),
        TEXT_TEST(a_picker_finds_every_colour_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
