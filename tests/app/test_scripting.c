/* mote format, and mote check as scripts and editors call it. */
#include "app/run.h"

#include <jansson.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RAGGED "[emitter]\r\nrate=1\r\nspread=5"
#define ALIGNED "[emitter]\r\nrate   = 1\r\nspread = 5"

/* Runs mote in a folder, with the text as its standard input. */
#define run_fed(where, text, ...)                                                                  \
    run_launch((Launch){.words = WORDS("sh", "-c", "exec \"$@\" <\"$0\"",                          \
                                       scratch_write(scratch_folder(), "input", text),             \
                                       mote_path(), __VA_ARGS__),                                  \
                        .folder = (where)})

static struct stat status_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status;
}

static void a_file_is_formatted_through_its_links_and_keeps_its_mode(void **state) {
    const char *folder = scratch_folder();
    const char *first = scratch_write(folder, "a", RAGGED),
               *second = scratch_write(folder, "b", RAGGED);
    assert_int_equal(chmod(first, 0640), 0);
    assert_int_equal(symlink("a", scratch_text("%s/soft", folder)), 0);
    assert_int_equal(link(second, scratch_text("%s/hard", folder)), 0);
    assert_status(run_mote_in(folder, "format", "soft", "hard"), 0);
    assert_string_equal(scratch_read(first, NULL), ALIGNED);
    assert_string_equal(scratch_read(second, NULL), ALIGNED);
    assert_string_equal(scratch_list(folder), "a b hard soft");
    const struct stat formatted = status_of(first);
    assert_int_equal(formatted.st_mode & 0777, 0640);
    assert_status(run_mote("format", first), 0);
    assert_int_equal(status_of(first).st_ino, formatted.st_ino);
}

static void checking_the_format_changes_nothing(void **state) {
    const char *folder = scratch_folder(), *path = scratch_write(folder, "a", RAGGED);
    scratch_write(folder, "b", ALIGNED);
    const Outcome result = run_fed(folder, RAGGED, "format", "--check", "a", "b", "-");
    assert_status(result, 1);
    assert_string_equal(result.out, "a\n<stdin>\n");
    assert_string_equal(scratch_read(path, NULL), RAGGED);
}

static void a_full_disk_leaves_the_file_as_it_was(void **state) {
    const char *folder = scratch_folder(), *text = scratch_text(";%0500d\n" RAGGED, 0);
    const char *path = scratch_write(folder, "a", text);
    assert_status(run_launch((Launch){WORDS(mote_path(), "format", path), .file_size_limit = 400}),
                  3);
    assert_string_equal(scratch_read(path, NULL), text);
    assert_string_equal(scratch_list(folder), "a");
}

static void what_is_no_effect_is_not_formatted(void **state) {
    const char *folder = scratch_folder(), *path = scratch_write(folder, "a", RAGGED);
    const Outcome other = run_fed(folder, "[core]\na=1", "format", "-");
    assert_status(other, 0);
    assert_string_equal(other.out, "[core]\na=1");
    assert_contains(other.err, "no section of an effect");
    const Outcome missing = run_mote_in(folder, "format", "none", ".", "a");
    assert_status(missing, 1);
    assert_contains(missing.err, "cannot read none: no such file");
    assert_contains(missing.err, "it is a folder");
    assert_string_equal(scratch_read(path, NULL), ALIGNED);
}

static void standard_input_stands_in_for_its_file_everywhere(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "fx/inner.ini", ALIGNED);
    scratch_write(folder, "outer.ini", "[include a]\nfile = fx/inner.ini");
    const Outcome result = run_fed(folder, "[emitter]\nrate = 1\nsped = 1", "check", "outer.ini",
                                   "-", "--name", "fx/inner.ini", "--format", "line");
    assert_status(result, 1);
    assert_string_equal(result.err, "");
    assert_int_equal(count_occurrences(result.out, "\n"), 2);
    assert_int_equal(count_occurrences(result.out, "fx/inner.ini:3:1: error: unknown key"), 2);
    assert_contains(result.out, " (hint: did you mean 'speed'?)\n");
    assert_contains(run_fed(folder, "[emitter]\nx=1", "check", "-").err, "<stdin>:2:1: error:");
}

static void misuse_of_standard_input_is_refused(void **state) {
    assert_status(run_mote("check", "-", "-"), 2);
    assert_status(run_mote("format", "-", "-"), 2);
    assert_status(run_mote("check", "fire", "--name", "a.ini"), 2);
    const Outcome endless = run_program("sh", "-c", "yes | \"$0\" check -", mote_path());
    assert_status(endless, 1);
    assert_contains(endless.err, "the limit is 16 MiB");
}

static void json_holds_the_diagnostics_of_every_file(void **state) {
    const Outcome result = run_fed(scratch_folder(), "[emitter é]\nrate = 1;2", "check", "-",
                                   "fire", "none.ini", "--name", "\"\xFF.ini", "--format", "json");
    assert_status(result, 1);
    json_t *document = json_loads(result.out, 0, NULL);
    const char *file, *severity, *missing;
    int line, column, length, no_line;
    assert_int_equal(json_unpack(document, "{s[{ss ss si si si}{ss si}!]}", "diagnostics", "file",
                                 &file, "severity", &severity, "line", &line, "column", &column,
                                 "length", &length, "file", &missing, "line", &no_line),
                     0);
    assert_string_equal(scratch_text("%s %s %d:%d+%d %s %d", file, severity, line, column, length,
                                     missing, no_line),
                        "\"\xEF\xBF\xBD.ini warning 2:9+2 none.ini 0");
    json_decref(document);
}

static void a_section_that_others_have_too_does_not_make_an_effect(void **state) {
    const char *folder = scratch_folder();
    for (const char *const *text = WORDS("[camera]\nfov=60\ndevice=1\n[audio]\nvolume=3\n",
                                         "[params]\nhost=localhost\nuser=me\n");
         *text; text++) {
        const char *path = scratch_write(folder, "other.ini", *text);
        assert_status(run_mote("format", "--check", path), 0);
        assert_contains(run_mote("format", path).err, "left as it is");
        assert_string_equal(scratch_read(path, NULL), *text);
        assert_string_equal(run_fed(folder, *text, "format", "-").out, *text);
    }
    assert_string_equal(run_fed(folder, "[camera]\nfov=60\n", "format", "-").out,
                        "[camera]\nfov = 60\n");
}

static void too_long_an_input_is_reported_in_the_format(void **state) {
    const char *command = "yes | \"$0\" check - --format $1";
    const Outcome line = run_program("sh", "-c", command, mote_path(), "line");
    assert_status(line, 1);
    assert_contains(line.out, "<stdin>");
    assert_contains(line.out, "16 MiB");
    const Outcome json = run_program("sh", "-c", command, mote_path(), "json");
    assert_status(json, 1);
    assert_contains(json.out, "\"severity\": \"error\"");
    assert_contains(json.out, "16 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_formatted_through_its_links_and_keeps_its_mode),
        cmocka_unit_test(checking_the_format_changes_nothing),
        cmocka_unit_test(a_full_disk_leaves_the_file_as_it_was),
        cmocka_unit_test(what_is_no_effect_is_not_formatted),
        cmocka_unit_test(standard_input_stands_in_for_its_file_everywhere),
        cmocka_unit_test(misuse_of_standard_input_is_refused),
        cmocka_unit_test(json_holds_the_diagnostics_of_every_file),
        cmocka_unit_test(a_section_that_others_have_too_does_not_make_an_effect),
        cmocka_unit_test(too_long_an_input_is_reported_in_the_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
