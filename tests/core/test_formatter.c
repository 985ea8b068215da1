/* The formatter's layout, and that it changes nothing else. */
#include "core/loading.h"
#include "core/scratch.h"
#include "effect/formatter/formatter.h"
#include "effect/index/index.h"

#include <stdio.h>

static Formatted format_bytes(const void *bytes, size_t size) {
    Arena memory = {.allocator = lasting_allocator()};
    return formatter_run(bytes, size, &memory);
}

static const char *format(const char *text) {
    const Formatted once = format_bytes(text, strlen(text));
    if (format_bytes(once.bytes, once.size).status == FORMAT_CHANGED)
        fail_msg("a second pass changes:\n%s", once.bytes);
    return once.bytes;
}

static void values_and_comments_line_up_within_a_section(void **state) {
    assert_string_equal(format("  ; top  \n [effect] # one\n\tname=A  b;two\nhdr :yes\n \n"
                               "[emitter]\nrate=1 ; three\n       ; more\n  ; alone\n"
                               "alpha_over_life=1, 0.5, 0 ; four\nsize=\nlife=;five"),
                        "; top\n"
                        "[effect]                    # one\n"
                        "name = A  b                 ;two\n"
                        "hdr  : yes\n"
                        "\n"
                        "[emitter]\n"
                        "rate            = 1            ; three\n"
                        "                               ; more\n"
                        "; alone\n"
                        "alpha_over_life = 1, 0.5, 0    ; four\n"
                        "size            =\n"
                        "life            =              ;five");
}

static void continued_lines_start_under_the_value(void **state) {
    assert_string_equal(format("[emitter]\nrate=1\ncolor=red| ; a\n; b\n\n#c02000\n"),
                        "[emitter]\n"
                        "rate  = 1\n"
                        "color = red|                ; a\n"
                        "        ; b\n"
                        "\n"
                        "        #c02000\n");
}

static void wide_characters_count_as_they_show(void **state) {
    assert_string_equal(format("[params]\n火花=1\nhété=2\nx=3"),
                        "[params]\n火花 = 1\nhété = 2\nx    = 3");
}

static void lines_whose_spaces_matter_are_left_alone(void **state) {
    const char *const kept[] = {" rate 5 ",      " name=\"open ", " size=1;2",
                                " name=#",       " name=a #;b",   " name #=1",
                                " =1",           " [effect ",     " [effect] x ",
                                " name=a\x01b ", " bloom=1, ",    " name=a,  ; c\n ; d\n  b"};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_string_equal(format(scratch_text("[effect]\n%s\nhdr=yes\n", kept[i])),
                            scratch_text("[effect]\n%s\nhdr = yes\n", kept[i]));
    }
    assert_string_equal(format("[effect]\nname=\" a ; b, \";c"),
                        "[effect]\nname = \" a ; b, \"           ;c");
    assert_string_equal(format("[emitter]\nsize=1,\nrate=1;2\n"), "[emitter]\nsize=1,\nrate=1;2\n");
    const char *full = scratch_text("[effect]\nname=%s\n", repeated("x", LIMIT_LINE_BYTES - 5));
    assert_string_equal(format(full), full);
}

static void other_files_and_huge_ones_are_left_alone(void **state) {
    assert_int_equal(format_bytes("[core]\na=1", 10).status, FORMAT_NO_EFFECT);
    assert_int_equal(format_bytes(NULL, 0).status, FORMAT_NO_EFFECT);
    char *lines = memset(scratch_memory(1 << 20), '\n', 1 << 20);
    assert_int_equal(format_bytes(lines, 1 << 20).status, FORMAT_TOO_LARGE);
}

/* Latin-1 text in units of some size. Wide units come after a byte order mark. */
static Formatted encoded(const char *text, size_t unit, bool big_endian) {
    char *bytes = scratch_memory((strlen(text) + 1) * unit);
    size_t size = 0;
    for (size_t i = unit > 1 ? 0 : 1; i <= strlen(text); i++, size += unit) {
        const uint32_t character = i > 0 ? (unsigned char)text[i - 1] : 0xFEFF;
        for (size_t j = 0; j < unit; j++)
            bytes[size + (big_endian ? unit - 1 - j : j)] = (char)(character >> 8 * j);
    }
    return (Formatted){.bytes = bytes, .size = size};
}

static void encodings_and_line_ends_stay(void **state) {
    for (size_t i = 1; i < 6; i++) {
        const size_t unit = (size_t)1 << i / 2;
        const Formatted from = encoded("[effect]\r\nname=\xE9\xA0\rhdr=no\n\x1A", unit, i % 2);
        const Formatted to = encoded("[effect]\r\nname = \xE9\rhdr  = no\n\x1A", unit, i % 2);
        const Formatted result = format_bytes(from.bytes, from.size);
        assert_int_equal(result.size, to.size);
        assert_memory_equal(result.bytes, to.bytes, to.size);
    }
    assert_string_equal(format("\xEF\xBB\xBF [effect]\nhdr=no"), "\xEF\xBB\xBF[effect]\nhdr = no");
    /* Without its no-break space, this line of Windows-1252 would be read as UTF-8. */
    assert_string_equal(format("[effect]\nname=\xC3\xA9\xA0"), "[effect]\nname=\xC3\xA9\xA0");
}

/* ---- Real files ---- */

static const char *without_spaces(const char *text) {
    return replaced(replaced(text, " ", ""), "\t", "");
}

/* All that the loader makes of a text, but for columns and the indentation of continued lines. */
static const char *meaning_of(const char *path, const char *text) {
    mote_load_options options = mote_load_defaults();
    options.text = text;
    options.text_size = strlen(text);
    options.surfaces = true;
    char *said = scratch_memory(1 << 17);
    FILE *out = fmemopen(said, 1 << 17, "w");
    mote_report *report;
    fprintf(out, "%d\n", mote_effect_load(path, &options, NULL, &report));
    const mote_diagnostic *found;
    for (size_t i = 0; (found = mote_report_diagnostic(report, i)); i++) {
        fprintf(out, "%u %s\n", (unsigned)found->place.line, without_spaces(found->message));
    }
    mote_report_free(report);
    EffectIndex *index = index_create(path, &options);
    for (size_t i = 0; index->file_count > 0 && i < index->files->line_count; i++) {
        const IndexLine *line = &index->files->lines[i];
        const char *value = scratch_text("%.*s", (int)span_length(line->text),
                                         line->text.start ? line->text.start : "");
        const bool is_text = line->key && line->key->row->kind == KIND_TEXT;
        fprintf(out, "%u %.*s=%s\n", span_line(line->name), (int)span_length(line->name),
                line->name.start, strchr(value, '\n') && !is_text ? without_spaces(value) : value);
    }
    index_free(index);
    fclose(out);
    return said;
}

static void expect_same_meaning(const char *path, const char *text) {
    const char *formatted = format(text);
    assert_string_equal(without_spaces(formatted), without_spaces(text));
    assert_string_equal(meaning_of(path, formatted), meaning_of(path, text));
}

/* Puts a slip in place of about one character in forty. */
static const char *damaged(const char *text, uint32_t seed) {
    static const char slips[] = " \t\n;;##,|\"'=:[]1";
    char *copy = scratch_text("%s", text);
    for (char *at = copy; *at; at++) {
        seed = seed * 1664525 + 1013904223;
        if ((seed >> 8) % 40 == 0 && *at > 0) *at = slips[(seed >> 20) % (sizeof slips - 1)];
    }
    return copy;
}

static void real_files_keep_their_meaning_however_messed_up(void **state) {
    const char *const *paths =
        scratch_glob("effects/*.ini effects/*/*.ini tests/compatibility/effects/*.ini");
    for (; *paths; paths++) {
        const char *text = scratch_read(*paths, NULL);
        const char *ragged = replaced(replaced(text, " = ", "\t=   "), "\n", " \r\n");
        assert_int_equal(format_bytes(ragged, strlen(ragged)).status, FORMAT_CHANGED);
        expect_same_meaning(*paths, text);
        expect_same_meaning(*paths, ragged);
        expect_same_meaning(*paths, replaced(replaced(text, " ", ""), ",", ",\n  "));
        for (uint32_t seed = 1; seed <= 6; seed++) expect_same_meaning(*paths, damaged(text, seed));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_comments_line_up_within_a_section),
        cmocka_unit_test(continued_lines_start_under_the_value),
        cmocka_unit_test(wide_characters_count_as_they_show),
        cmocka_unit_test(lines_whose_spaces_matter_are_left_alone),
        cmocka_unit_test(other_files_and_huge_ones_are_left_alone),
        cmocka_unit_test(encodings_and_line_ends_stay),
        cmocka_unit_test(real_files_keep_their_meaning_however_messed_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
