/* Every key at its extremes, every file cut short, every allocation refused. */
#include "core/ledger.h"
#include "core/loading.h"
#include "core/trial.h"

static void expect_sound(const char *text, size_t size, int steps) {
    const char *fault = trial_run(text, size, steps);
    if (fault) fail_msg("%s:\n%.*s", fault, (int)size, text);
}

/* An effect in which most keys matter, with a line added to one section. */
static const char *effect_with(const mote_key *key, const char *value) {
    static const char *const lines[] = {"[effect]",
                                        "[camera]",
                                        "[emitter a]",
                                        "rate = 300",
                                        "duration = 0.05",
                                        "loop = yes",
                                        "life = 0.06",
                                        "shape = cylinder",
                                        "speed = 9",
                                        "spread = 180",
                                        "drag = 1",
                                        "trail = 0.1",
                                        "sheet = 2x2",
                                        "forces = f",
                                        "colliders = c",
                                        "[force f]",
                                        "type = turbulence",
                                        "[collider c]",
                                        "type = sphere",
                                        "[include i]",
                                        "file = 1",
                                        "[light]",
                                        "[emitter b]",
                                        "extends = a",
                                        "mesh = m",
                                        "texture = t",
                                        "lit = yes",
                                        "[mesh m]",
                                        "profile = smooth (1, 0), (2, 1), (1, 2)",
                                        "[texture t]",
                                        "type = cells"};
    const char *text = "", *own = scratch_text("%s = ", key->name);
    bool is_inside = false;
    EACH(i, lines) {
        if (*lines[i] == '[')
            is_inside = strncmp(lines[i] + 1, key->section, strlen(key->section)) == 0;
        if (is_inside && strncmp(lines[i], own, strlen(own)) == 0) continue;
        text = scratch_text("%s%s\n", text, lines[i]);
        if (is_inside && *lines[i] == '[') text = scratch_text("%s%s%s\n", text, own, value);
    }
    return scratch_text("%s\f[emitter]\nrate = 99\n", text);
}

static const char *open_included(void *user, const char *path, size_t limit, mote_file *file) {
    *file = (mote_file){user, strlen(user), NULL};
    return NULL;
}

static void try_value(const mote_key *key, const char *value) {
    const char *text = effect_with(key, value), *feed = strchr(text, '\f');
    expect_sound(text, strlen(text), 4);
    const Loaded result = load_with(
        "test.ini", (mote_load_options){.reader = {open_included, NULL, (void *)(feed + 1)},
                                        .text = text,
                                        .text_size = (size_t)(feed - text),
                                        .surfaces = true});
    const mote_diagnostic *each;
    bool is_named = result.errors == 0 || strstr(result.said, "more triangles than the limit");
    for (size_t i = 0; (each = mote_report_diagnostic(result.report, i)); i++) {
        is_named |= each->severity == MOTE_SEVERITY_ERROR && each->place.line > 0 &&
                    strstr(each->message, key->name);
    }
    if (!is_named) fail_msg("%s = %s gave:\n%s", key->name, value, result.said);
    if (strstr(value, "nan") || strstr(value, "1e30")) assert_true(result.errors > 0);
}

/* A value of the key's kind, with `#` for each number; NULL if it takes no numbers. */
static const char *form_of(const mote_key *key) {
    if (strstr(key->unit, "repeats") || strstr(key->kind, "two numbers")) return "#, #";
    if (strstr(key->kind, "four numbers")) return "#, #, #, #";
    if (strstr(key->kind, "points")) return "smooth (#, 0), (1, #), (#, #)";
    if (strstr(key->kind, "vector") || strstr(key->kind, "colour")) return "#, #, #";
    return strstr("number range curve bursts", key->kind) ? "#" : NULL;
}

static void every_number_key_plays_or_is_named(void **state) {
    static const char *const values[] = {"0", "-1", "nan", "1e30", "1e9", "-1e9", "1e-9", "1e-300"};
    const mote_key *key;
    for (size_t k = 0; (key = mote_key_at(k)); k++) {
        const char *form = form_of(key);
        if (!form) continue;
        EACH(i, values) try_value(key, replaced(form, "#", values[i]));
    }
}

static void every_built_in_is_clean_and_may_be_cut_anywhere(void **state) {
    const mote_builtin *file;
    for (size_t i = 0; (file = mote_builtin_at(i)); i++) {
        if (file->kind != MOTE_BUILTIN_EFFECT) continue;
        expect_clean(load_with(file->path, (mote_load_options){.surfaces = true}));
        assert_ok(load_file(file->path).status);
        for (size_t size = 0; size <= file->size; size++) {
            expect_sound((const char *)file->bytes, size, size % 200 == 0);
        }
    }
}

static void each_allocation_of_a_load_may_fail(void **state) {
    static const char *const overrides[] = {"a=3", "i.emitter.size=2", "effect.seed=4"};
    const char *folder = scratch_folder();
    scratch_write(folder, "part.ini",
                  repeated("[emitter emitter%.0d]\nrate = 1\nlayer = x%d\n", 40));
    const char *good = scratch_text(
        "[params]\na = 1\n%s[include i]\nfile = part.ini\n[include j]\nfile = fire\n%s",
        repeated("p%d = $a\n", 40),
        repeated("[emitter e%d]\nburst = 0: 1, 1: 2\nradius = 1\nduration = 1\ntexture = %d.png\n"
                 "color = red .. blue | rgb(1, 2, 3)\npath = smooth (0, 0), (1, 1), (2, 0)\n",
                 20));
    for (int is_bad = 0; is_bad < 2; is_bad++) {
        const char *path =
            scratch_write(folder, "main.ini", scratch_text("%s%s", good, is_bad ? "size = x" : ""));
        Ledger book = {0};
        do {
            book = (Ledger){.fail_at = book.fail_at + 1};
            const mote_load_options options = {ledger_allocator(&book), .overrides = overrides,
                                               .override_count = 3};
            mote_effect *effect;
            mote_report *report;
            const mote_status status = mote_effect_load(path, &options, &effect, &report);
            const mote_status usual = is_bad ? MOTE_ERROR_INPUT : MOTE_OK;
            assert_int_equal(status, book.calls >= book.fail_at ? MOTE_ERROR_MEMORY : usual);
            mote_effect_free(effect);
            mote_report_free(report);
            assert_int_equal(book.live, 0);
        } while (book.calls >= book.fail_at);
        assert_true(book.calls > 50);
    }
}

static void what_the_fuzzer_found_stays_fixed(void **state) {
    for (const char *const *path = scratch_glob("tests/fuzz/inputs/effect/*"); *path; path++) {
        size_t size;
        const char *text = scratch_read(*path, &size);
        expect_sound(text, size, 4);
    }
}

static void every_key_is_described(void **state) {
    const mote_key *key;
    for (size_t i = 0; (key = mote_key_at(i)); i++) {
        assert_true(key->section && key->topic && key->kind && key->fallback && key->allowed &&
                    key->unit);
        assert_int_equal(key->help[strlen(key->help) - 1], '.');
        for (size_t j = 0; j < i; j++) {
            const mote_key *other = mote_key_at(j);
            assert_true(strcmp(other->name, key->name) != 0 ||
                        strcmp(other->section, key->section) != 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_key_plays_or_is_named),
        cmocka_unit_test(every_built_in_is_clean_and_may_be_cut_anywhere),
        cmocka_unit_test(each_allocation_of_a_load_may_fail),
        cmocka_unit_test(what_the_fuzzer_found_stays_fixed),
        cmocka_unit_test(every_key_is_described),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
