/* Ctrl+S: the values change, and nothing else does. */
#include "app/run.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/player/files/write_back.h"

#define EMITTER "[emitter a]\nrate = $heat\nspeed = $жар\n"

static const ParameterChange changes[] = {{"жар", {-0.125}, 1}, {"heat", {250}, 1}};

static Reloader reloader;

static void load(const char *path) {
    reloader.path = path;
    assert_int_equal(reloader_load(&reloader, 0), MOTE_OK);
    reloader_accept(&reloader);
}

static const char *save(void) {
    return write_back(&reloader, changes, 2);
}

static int start(void **state) {
    reloader = (Reloader){.load_scene = scene_load, .options = mote_load_defaults()};
    return 0;
}

static int finish(void **state) {
    reloader_close(&reloader);
    return 0;
}

/* Each has %s where the two values stand. */
static const char *const layouts[] = {
    "[params]\nheat = %s\nжар = %s\n" EMITTER,
    EMITTER "[params]\nheat=%s\nжар:%s",
    "; é 🔥\r\n[params]\r\n\theat\t=\t%s\t; 1\r\n\r\n  жар   = %s   # 2\r\n" EMITTER,
    "[params]\rheat = %s\r\rжар = %s\r" EMITTER,
    "\xef\xbb\xbf[params]\nheat\xc2\xa0=\xc2\xa0%s\nжар = %s\n" EMITTER,
    "[params]\nheat = \"%s\"\nжар = “%s” ; quoted\n" EMITTER,
};

static const char *filled(const char *layout, const char *heat, const char *other) {
    const char *first = strstr(layout, "%s"), *second = strstr(first + 2, "%s");
    return scratch_text("%.*s%s%.*s%s%s", (int)(first - layout), layout, heat,
                        (int)(second - first - 2), first + 2, other, second + 2);
}

static Outcome encoded(const char *text, const char *encoding) {
    const char *path = scratch_write(scratch_folder(), "text", text);
    const Outcome result = run_program("iconv", "-f", "UTF-8", "-t", encoding, path);
    assert_status(result, 0);
    return result;
}

static void check_rewrite(const char *layout, const char *encoding) {
    const Outcome before = encoded(filled(layout, "1.50", "−2 * 3"), encoding);
    const Outcome after = encoded(filled(layout, "250", "-0.125"), encoding);
    const char *folder = scratch_folder();
    const char *path = scratch_write_bytes(folder, "a.ini", before.out, before.out_size);
    load(path);
    const char *cause = save();
    if (cause) fail_msg("%s, in %s:\n%s", cause, encoding, layout);
    size_t size = 0;
    const char *written = scratch_read(path, &size);
    if (size != after.out_size || memcmp(written, after.out, size) != 0) {
        fail_msg("wrong bytes, in %s:\n%s", encoding, written);
    }
    assert_string_equal(scratch_list(folder), "a.ini");
}

static void every_other_byte_stays_in_every_encoding(void **state) {
    const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        const char *bare = layouts[i] + (*layouts[i] == '\xef' ? 3 : 0);
        for (size_t j = 0; j < sizeof encodings / sizeof *encodings; j++) {
            check_rewrite(bare, encodings[j]);
            check_rewrite(scratch_text("\xef\xbb\xbf%s", bare), encodings[j]);
        }
    }
}

static void check_narrow_rewrite(const char *layout, const char *heat) {
    const char *path = scratch_write(scratch_folder(), "a.ini", filled(layout, heat, "2"));
    load(path);
    assert_null(save());
    assert_string_equal(scratch_read(path, NULL), filled(layout, "250", "-0.125"));
}

static void windows_1252_comments_stay(void **state) {
    check_narrow_rewrite("; caf\xe9\n[params]\nheat = %s ; 90\xb0\nжар = %s\n" EMITTER, "1");
}

/* Alone, "\xc3\xaa" would be one character of UTF-8. A stray byte in its line makes it two. */
static void a_windows_1252_line_is_counted_in_its_own_characters(void **state) {
    check_narrow_rewrite("[params]\nheat\xa0=\xa0\x93%s\x94\nжар = %s\n" EMITTER, "2\xa0*\xa0"
                                                                                  "3");
    const char *layout = "[params]\n\xc3\xaa = %s ; \xb0\nжар = %s\n[emitter a]\nrate = 1\n";
    const char *path = scratch_write(scratch_folder(), "a.ini", filled(layout, "1", "2"));
    load(path);
    assert_null(write_back(&reloader, &(ParameterChange){"Ãª", {250}, 1}, 1));
    assert_string_equal(scratch_read(path, NULL), filled(layout, "250", "2"));
}

static void a_link_and_the_permissions_stay(void **state) {
    const char *folder = scratch_folder();
    const char *real = scratch_write(folder, "real/a.ini", filled(layouts[0], "1", "2"));
    const char *link = scratch_text("%s/link.ini", folder);
    assert_int_equal(symlink("real/a.ini", link), 0);
    assert_int_equal(chmod(real, 0640), 0);
    load(link);
    assert_null(save());
    struct stat status;
    assert_int_equal(lstat(link, &status), 0);
    assert_true(S_ISLNK(status.st_mode));
    assert_int_equal(stat(real, &status), 0);
    assert_int_equal(status.st_mode & 07777, 0640);
    assert_string_equal(scratch_read(real, NULL), filled(layouts[0], "250", "-0.125"));
}

static void every_hard_link_gets_the_values_as_the_file_grows_or_shrinks(void **state) {
    const char *const old_values[] = {"1", "1.000000000000"};
    for (size_t i = 0; i < 2; i++) {
        const char *folder = scratch_folder();
        const char *path = scratch_write(folder, "a.ini", filled(layouts[0], old_values[i], "2"));
        const char *twin = scratch_text("%s/twin.ini", scratch_folder());
        assert_int_equal(link(path, twin), 0);
        load(path);
        assert_null(save());
        assert_string_equal(scratch_read(path, NULL), filled(layouts[0], "250", "-0.125"));
        assert_string_equal(scratch_read(twin, NULL), filled(layouts[0], "250", "-0.125"));
        assert_string_equal(scratch_list(folder), "a.ini");
    }
}

static void a_value_from_the_command_line_is_written_to_its_place_in_the_file(void **state) {
    const char *path = scratch_write(scratch_folder(), "a.ini", filled(layouts[0], "1", "2"));
    reloader.options.overrides = WORDS("heat=7");
    reloader.options.override_count = 1;
    load(path);
    assert_null(save());
    assert_string_equal(scratch_read(path, NULL), filled(layouts[0], "250", "-0.125"));
}

static void a_file_that_has_changed_or_gone_is_left_alone(void **state) {
    const char *folder = scratch_folder();
    const char *path = scratch_write(folder, "a.ini", filled(layouts[0], "1", "2"));
    load(path);
    scratch_write(folder, "a.ini", filled(layouts[0], "3", "2"));
    assert_contains(save(), "has changed");
    assert_string_equal(scratch_read(path, NULL), filled(layouts[0], "3", "2"));
    assert_int_equal(unlink(path), 0);
    assert_non_null(save());
    assert_string_equal(scratch_list(folder), "");
}

static void values_that_would_break_the_file_are_not_written(void **state) {
    const char *text = "[params]\nheat = 1\nжар = 2\n" EMITTER "spread = $heat\n";
    const char *path = scratch_write(scratch_folder(), "a.ini", text);
    load(path);
    assert_contains(save(), "would not load");
    assert_string_equal(scratch_read(path, NULL), text);
}

static void a_range_stays_and_a_vector_keeps_its_form(void **state) {
    const char *layout = "[params]\nheat = %s\tin 0..500 step 5\nжар = \"%s in -9 .. 9\"\n"
                         "[emitter a]\nrate = $heat\nposition = $жар\n";
    const ParameterChange moved[] = {{"heat", {250}, 1}, {"жар", {-0.5, 2}, 2}};
    static const char *const vectors[][2] = {{"(1,1)", "(-0.5, 2)"}, {"1, 1", "-0.5, 2"}};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        const char *path =
            scratch_write(scratch_folder(), "a.ini", filled(layout, "2 * 5", vectors[i][0]));
        load(path);
        assert_null(write_back(&reloader, moved, 2));
        assert_string_equal(scratch_read(path, NULL), filled(layout, "250", vectors[i][1]));
    }
}

static void check_full_disk(bool has_twin) {
    const char *folder = scratch_folder(), *text = filled(layouts[0], "1", "2");
    const char *path = scratch_write(folder, "a.ini", text);
    if (has_twin) assert_int_equal(link(path, scratch_text("%s/twin.ini", scratch_folder())), 0);
    load(path);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, usual.rlim_max}), 0);
    const char *cause = save();
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_non_null(cause);
    assert_string_equal(scratch_read(path, NULL), text);
    assert_string_equal(scratch_list(folder), "a.ini");
}

static void a_full_disk_leaves_the_file_whole(void **state) {
    check_full_disk(false);
    check_full_disk(true);
}

int main(void) {
#define SAVE_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)
    const struct CMUnitTest tests[] = {
        SAVE_TEST(every_other_byte_stays_in_every_encoding),
        SAVE_TEST(windows_1252_comments_stay),
        SAVE_TEST(a_windows_1252_line_is_counted_in_its_own_characters),
        SAVE_TEST(a_link_and_the_permissions_stay),
        SAVE_TEST(every_hard_link_gets_the_values_as_the_file_grows_or_shrinks),
        SAVE_TEST(a_value_from_the_command_line_is_written_to_its_place_in_the_file),
        SAVE_TEST(a_file_that_has_changed_or_gone_is_left_alone),
        SAVE_TEST(values_that_would_break_the_file_are_not_written),
        SAVE_TEST(a_range_stays_and_a_vector_keeps_its_form),
        SAVE_TEST(a_full_disk_leaves_the_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
