/* Each limit on what is loaded, just inside and just past, under a cap on memory. */
#include "base/limits.h"
#include "core/ledger.h"
#include "core/loading.h"
#include "effect/syntax/value.h"

#include <sys/stat.h>
#include <unistd.h>

#define EMITTER "[emitter a]\nrate = 1\n"

enum { MEMORY_CAP = 256 << 20 };

/* Loads a file, or else `text`, and expects it to be clean or to bring one error with these words.
 * Returns the most memory that it took. */
static size_t expect_load(const char *path, const char *text, const char *error) {
    Ledger book = {.cap = MEMORY_CAP};
    const mote_load_options options = {ledger_allocator(&book), .text = text,
                                       .text_size = text ? strlen(text) : 0};
    mote_report *report;
    const mote_status status = mote_effect_load(path, &options, NULL, &report);
    const mote_diagnostic *first = mote_report_diagnostic(report, 0);
    if (first && (!error || !strstr(first->message, error))) fail_msg("%s", first->message);
    assert_int_equal(status, error ? MOTE_ERROR_INPUT : MOTE_OK);
    assert_null(mote_report_diagnostic(report, 1));
    mote_report_free(report);
    assert_int_equal(book.live, 0);
    return book.peak;
}

static void expect_limit(const char *(*write)(int size), int limit, const char *error) {
    expect_load("test.ini", write(limit), NULL);
    expect_load("test.ini", write(limit + 1), error);
}

static const char *text_of(int size) {
    char *text = scratch_memory((size_t)size + 1);
    memset(text, ';', (size_t)size);
    for (int i = 0; i < size; i += 60000) text[i] = '\n';
    for (size_t i = 0; i < strlen(EMITTER); i++) text[i] = EMITTER[i];
    return text;
}

static const char *line_of(int size) {
    return scratch_text(EMITTER "size =%*d\n", size - 6, 1);
}

static const char *name_of(int size) {
    return scratch_text("[emitter %s]\nrate = 1", repeated("n", size));
}

static void text_lines_and_names(void **state) {
    expect_limit(text_of, LIMIT_TEXT_BYTES, "limit of 16 MiB");
    expect_limit(line_of, LIMIT_LINE_BYTES, "limit of 64 KiB");
    expect_limit(name_of, LIMIT_NAME_BYTES, "limit of 255 bytes");
    const char *folder = scratch_folder();
    scratch_write(folder, "third.ini", text_of(LIMIT_TEXT_BYTES / 3));
    const char *path = scratch_text("%s/all.ini", folder);
    expect_load(path, repeated("[include i%d]\nfile = third.ini\n", 2), NULL);
    expect_load(path, repeated("[include i%d]\nfile = third.ini\n", 3), "limit of 16 MiB");
}

static const char *emitters_of(int count) {
    return repeated("[emitter e%d]\nrate = 1\n", count);
}

static const char *templates_of(int count) {
    return scratch_text(
        "%s[template last]\n[emitter a]\nrate = 1\nextends = last\n",
        repeated("[template t%1$d]\nrate = 1\n[emitter e%1$d]\nextends = t%1$d\n", count - 1));
}

static const char *curve_of(int count) {
    return scratch_text(EMITTER "size_over_life = %s1", repeated("1,\n", count - 1));
}

static const char *choices_of(int count) {
    return scratch_text(EMITTER "color = %sred", repeated("blue | ", count - 1));
}

static const char *bursts_of(int count) {
    return scratch_text(EMITTER "burst = %s0: 1", repeated("%d: 1, ", count - 1));
}

/* Each uses the next, which must cost no stack. */
static const char *parameters_of(int count) {
    return scratch_text(EMITTER "[params]\n%sp%d = 0", repeated("p%d = $p%d + 1\n", count - 1),
                        count - 1);
}

static void counts(void **state) {
    expect_limit(emitters_of, LIMIT_EMITTERS, "more emitters than the limit of 4096");
    expect_limit(templates_of, LIMIT_EMITTERS, "more templates than the limit of 4096");
    expect_limit(curve_of, LIMIT_LIST_LENGTH, "4097 curve keys are more than the limit of 4096");
    expect_limit(choices_of, LIMIT_LIST_LENGTH, "4097 choices");
    expect_limit(bursts_of, LIMIT_LIST_LENGTH, "4097 bursts");
    expect_limit(parameters_of, LIMIT_LIST_LENGTH, "more parameters than the limit of 4096");
}

static const char *extends_of(int depth) {
    return scratch_text("%s[emitter e%d]\nrate = 1",
                        repeated("[emitter e%d]\nextends = e%d\n", depth), depth);
}

static const char *parents_of(int depth) {
    return scratch_text("%s[emitter e%d]\nrate = 1",
                        repeated("[emitter e%d]\nburst = 1\nparent = e%d\n", depth), depth);
}

static const char *parentheses_of(int depth) {
    return scratch_text(EMITTER "size = %s1%s", repeated("(", depth), repeated(")", depth));
}

static void depths(void **state) {
    expect_limit(extends_of, LIMIT_CHAIN_DEPTH,
                 "extends: this chain is deeper than the limit of 32");
    expect_limit(parents_of, LIMIT_CHAIN_DEPTH,
                 "parent: this chain is deeper than the limit of 32");
    expect_limit(parentheses_of, LIMIT_PARENTHESES, "limit of 64");
    expect_load("test.ini", parentheses_of(30000), "limit of 64");
    expect_load("test.ini", scratch_text(EMITTER "size = %s1", repeated("--", 30000)), NULL);
}

/* Files 0.ini to DEPTH.ini, each of which includes the next `copies` times. */
static const char *nest(int depth, int copies, const char *last) {
    const char *folder = scratch_folder();
    for (int i = 0; i <= depth; i++) {
        const char *format = scratch_text("[include i%%d]\nfile = %d.ini\n", i + 1);
        scratch_write(folder, scratch_text("%d.ini", i),
                      i < depth ? repeated(format, copies) : last);
    }
    return scratch_text("%s/0.ini", folder);
}

static void includes(void **state) {
    expect_load(nest(LIMIT_CHAIN_DEPTH, 1, EMITTER), NULL, NULL);
    expect_load(nest(LIMIT_CHAIN_DEPTH + 1, 1, EMITTER), NULL, "deeper than the limit of 32");
    expect_load(nest(LIMIT_CHAIN_DEPTH + 1, 1, EMITTER),
                "[include a]\nfile = 30.ini\n[include b]\nfile = 1.ini",
                "deeper than the limit of 32");
    expect_load(nest(1, LIMIT_INCLUDES, emitters_of(4)), NULL, NULL);
    expect_load(nest(1, LIMIT_INCLUDES + 1, EMITTER), NULL, "more includes than the limit of 1024");
    expect_load(nest(1, 17, emitters_of(241)), NULL, "more emitters than the limit of 4096");
    expect_load(nest(9, 2, EMITTER), NULL, NULL);
    expect_load(nest(30, 2, EMITTER), NULL, "more includes than the limit of 1024");
}

/* What is read counts against the limit on text even if it turns out not to be text. */
static void an_unusable_file_is_not_read_without_end(void **state) {
    const char *folder = scratch_folder();
    assert_int_equal(truncate(scratch_write(folder, "zeros.ini", EMITTER), 6 << 20), 0);
    const Loaded result =
        load_file(scratch_write(folder, "a.ini", repeated("[include i%d]\nfile = zeros.ini\n", 9)));
    assert_int_equal(result.errors, 3);
    assert_non_null(strstr(result.said, "limit of 16 MiB"));
}

static void numbers(void **state) {
    expect_load("test.ini", "[emitter]\nrate = 1e8\nburst = 1e9\nspeed = -1e9", NULL);
    expect_load("test.ini", "[emitter]\nrate = 100000001", "0 to 1e8");
    expect_load("test.ini", EMITTER "speed = -1000000001", "limit of 1e9");
    expect_load("test.ini", EMITTER "speed = 1e9 +- 1", "limit of 1e9");
    expect_load("test.ini", EMITTER "speed = 1e99999999999999999999", "limit of 1e9");
    expect_load("test.ini", EMITTER "loop = yes\nduration = 0.001", NULL);
    expect_load("test.ini", EMITTER "loop = yes\nduration = 0.000999", "limit of 0.001");
    expect_load("test.ini", EMITTER "loop = yes\nduration = 1e-9\nloop_gap = 1", NULL);
}

static void diagnostics(void **state) {
    assert_int_equal(load_text(scratch_text(EMITTER "%s", repeated("x%d = 1\n", 200))).errors, 200);
    const Loaded past =
        load_text(scratch_text(EMITTER "size = -1\n%s", repeated("x%d = 1\n", 50000)));
    assert_int_equal(past.errors, 201);
    assert_int_equal(mote_report_diagnostic(past.report, 0)->place.line, 3);
    assert_int_equal(mote_report_diagnostic(past.report, 199)->place.line, 202);
    assert_non_null(strstr(past.said, "49801 more errors"));
    const Loaded flood =
        load_text(scratch_text("%s" EMITTER "size = -1", repeated("[template t%d]\n", 300)));
    assert_int_equal(flood.errors, 1);
    assert_non_null(strstr(flood.said, "101 more warnings"));
}

static void what_is_no_file_is_refused_at_once(void **state) {
    const char *folder = scratch_folder(), *pipe = scratch_text("%s/pipe.ini", folder);
    assert_int_equal(mkfifo(pipe, 0600), 0);
    expect_load(pipe, NULL, "it is a pipe");
    expect_load(folder, NULL, "it is a folder");
    expect_load("/dev/zero", NULL, "it is a device");
    expect_load(scratch_text("%s/none.ini", folder), NULL, "no such file");
    expect_load(scratch_text("%s/a.ini", folder), "[include i]\nfile = pipe.ini", "it is a pipe");
    const char *huge = scratch_write(folder, "huge.ini", EMITTER);
    assert_int_equal(truncate(huge, (off_t)1 << 30), 0);
    assert_true(expect_load(huge, NULL, "limit of 16 MiB") < 1 << 20);
}

/* A long curve in a template is worked out once, not once for each emitter. */
static void memory_grows_in_proportion(void **state) {
    const size_t few = expect_load("test.ini", emitters_of(400), NULL);
    const size_t many = expect_load("test.ini", emitters_of(4000), NULL);
    assert_true(many < 11 * few);
    const char *text =
        scratch_text("%s\n%s", curve_of(4096), repeated("[emitter e%d]\nextends = a\n", 4000));
    assert_true(expect_load("test.ini", text, NULL) < many + (4 << 20));
}

/* The memory that each byte of text adds, among emitters that each have this line. The difference
 * between two sizes leaves out what any load takes. */
static size_t memory_for_each_byte(const char *start, const char *item, const char *last) {
    const char *emitter = scratch_text("[emitter e%%d]\nrate = 1\nduration = 1\n%s%s%s\n", start,
                                       repeated(item, LIMIT_LIST_LENGTH - 1), last);
    const char *few = repeated(emitter, 8), *many = repeated(emitter, 40);
    return (expect_load("test.ini", many, NULL) - expect_load("test.ini", few, NULL)) /
           (strlen(many) - strlen(few));
}

/* Each list is written as tightly as it can be. A straight piece is four doubles and three floats,
 * so 22 bytes for each byte of "1,"; the text is kept twice. docs/format.md gives the bounds. */
static void long_lists_take_a_bounded_multiple_of_their_text(void **state) {
    enum { STRAIGHT = 32, MOST = 128 };
    assert_in_range(memory_for_each_byte("size_over_life = ", "1,", "1"), 1, STRAIGHT);
    assert_in_range(memory_for_each_byte("size_over_life = smooth ", "1,", "1"), 1, MOST);
    assert_in_range(memory_for_each_byte("color_over_life = smooth ", "red,", "red"), 1, MOST);
    assert_in_range(memory_for_each_byte("color = ", "red|", "red"), 1, MOST);
    assert_in_range(memory_for_each_byte("path = smooth ", "(0,0),", "(1,1)"), 1, MOST);
}

static void forces_do_not_copy_the_names_of_their_includes(void **state) {
    const char *folder = scratch_folder(), *path = scratch_text("%s/all.ini", folder);
    scratch_write(folder, "inner.ini",
                  scratch_text(EMITTER "forces = %slast\n[force last]\ntype = vortex\n%s",
                               repeated("f%d, ", 4000),
                               repeated("[force f%d]\ntype = vortex\n", 4000)));
    const size_t briefly = expect_load(path, "[include i]\nfile = inner.ini", NULL);
    const char *at_length = scratch_text("[include %s]\nfile = inner.ini", repeated("i", 250));
    assert_true(expect_load(path, at_length, NULL) < briefly + 4000 * 25);
}

/* An include's forces are numbered after those before it, so its lists must be shifted. */
static void an_inherited_list_is_renumbered_once(void **state) {
    const char *folder = scratch_folder(), *path = scratch_text("%s/all.ini", folder);
    scratch_write(folder, "inner.ini",
                  scratch_text("%s[force last]\ntype = vortex\n" EMITTER "forces = %slast\n%s",
                               repeated("[force f%d]\ntype = vortex\n", 4000),
                               repeated("f%d, ", 4000),
                               repeated("[emitter e%d]\nextends = a\n", 1000)));
    const size_t alone = expect_load(path, "[include i]\nfile = inner.ini", NULL);
    const char *after =
        EMITTER "forces = f\n[force f]\ntype = vortex\n[include i]\nfile = inner.ini";
    assert_true(expect_load(path, after, NULL) < alone + (2 << 20));
}

/* The linker sends the loader's calls of these two through the wrappers (see the Makefile). Every
 * value is parsed by the one and every texture's path hashed by the other, so they count the
 * reading. */
static size_t bytes_read, most_bytes_read = SIZE_MAX;

static void count_reading(Span text) {
    bytes_read += span_length(text);
    if (bytes_read > most_bytes_read) fail_msg("%zu bytes have been read", bytes_read);
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
KeyValue __real_value_read(const ValueContext *context, const KeyRow *key, Span text);
KeyValue __wrap_value_read(const ValueContext *context, const KeyRow *key, Span text) {
    count_reading(text);
    return __real_value_read(context, key, text);
}

void *__real_name_table_find(const NameTable *table, Span name);
void *__wrap_name_table_find(const NameTable *table, Span name) {
    count_reading(name);
    return __real_name_table_find(table, name);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

/* Were these lines read for each emitter, that would be 4e10 bytes to get through. */
static void an_inherited_line_is_read_once(void **state) {
    const char *value = repeated(scratch_text("%s,\n", repeated("a", 50000)), 100);
    const char *text = scratch_text("[template t]\nrate = 1\nconnect = %sa\ntexture = %sa.png\n%s",
                                    value, value, repeated("[emitter e%d]\nextends = t\n", 4000));
    bytes_read = 0;
    most_bytes_read = 2 * strlen(text);
    expect_load("test.ini", text, "expected yes or no");
    most_bytes_read = SIZE_MAX;
    assert_true(bytes_read >= 2 * strlen(value));
}

/* A million particles that are each stepped 60 times a second reach 1e10 steps in 166.7 s. */
static void prewarm_work(void **state) {
    const char *text =
        "[effect]\nprewarm = %d\n[emitter a]\nburst = 1e6\nlife = forever\norbit = 1\nshape = disc";
    expect_load("test.ini", scratch_text(text, 166), NULL);
    expect_load("test.ini", scratch_text(text, 167), "1e10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_lines_and_names),
        cmocka_unit_test(counts),
        cmocka_unit_test(depths),
        cmocka_unit_test(includes),
        cmocka_unit_test(an_unusable_file_is_not_read_without_end),
        cmocka_unit_test(numbers),
        cmocka_unit_test(diagnostics),
        cmocka_unit_test(prewarm_work),
        cmocka_unit_test(what_is_no_file_is_refused_at_once),
        cmocka_unit_test(memory_grows_in_proportion),
        cmocka_unit_test(long_lists_take_a_bounded_multiple_of_their_text),
        cmocka_unit_test(forces_do_not_copy_the_names_of_their_includes),
        cmocka_unit_test(an_inherited_list_is_renumbered_once),
        cmocka_unit_test(an_inherited_line_is_read_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
