/* Asks for everything at every place in an effect, and after every keystroke of typing it. Each
 * answer must come, and its ranges must keep the protocol's rules. */
#include "app/editor.h"

#include <string.h>

/* Each kind of section, line and value once. The cost grows with the square of a text's length, so
 * there are several short ones. */
static const char *const samples[] = {
    "[effect]\nname = A\nbackground = #123\n\n[camera]\ntarget = 1.3, 2\n",
    "[params]\nk = 1\nc = red\n[emitter]\nwind = $k, 0\ncolor = $c .. #999\n",
    "[force f]\ntype = vortex\n[emitter e]\nforces = f\nspin = -1 .. 2 ; c\n",
    "[emitter]\nsize_over_life = 0: 1, 1: 2\ncolor_over_life = 0: tan\ntexture = dot\n",
    "[include \xC3\xA9]\r\nfile = \"b.ini\" # \xF0\x9F\x94\xA5\r\n$tint = rgb(1, 2, 3)\r\n",
    "[template t]\r\npath = smooth (0, 0),\r\n  (1, $k.x)\r\nmesh = cube | a/b.obj @ 2\r\n"};

/* A number that orders positions. */
static json_int_t rank_at(const json_t *range, const char *end) {
    const json_t *position = json_object_get(range, end);
    return json_integer_value(json_object_get(position, "line")) << 20 |
           json_integer_value(json_object_get(position, "character"));
}

static void expect_around(const json_t *range, json_int_t start, json_int_t end) {
    assert_true(rank_at(range, "start") <= start && start <= end && end <= rank_at(range, "end"));
}

static void expect_nested(const json_t *symbols, const json_t *outer) {
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        const json_t *symbol = json_array_get(symbols, i), *range = json_at(symbol, "range");
        const json_t *selection = json_at(symbol, "selectionRange");
        assert_true(*string_at(symbol, "name"));
        expect_around(range, rank_at(selection, "start"), rank_at(selection, "end"));
        if (outer) expect_around(outer, rank_at(range, "start"), rank_at(range, "end"));
        expect_nested(json_at(symbol, "children"), range);
    }
}

static void ask_at_cursor(Editor *editor) {
    const json_int_t cursor = (json_int_t)editor->line << 20 | editor->column;
    json_t *items = editor_ask(editor, "completion", "{}");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *range =
            json_object_get(json_object_get(json_array_get(items, i), "textEdit"), "range");
        expect_around(range, cursor, cursor);
        assert_int_equal(rank_at(range, "start") >> 20, rank_at(range, "end") >> 20);
    }
    json_array_clear(items);
    for (const char *const *method = WORDS("hover", "prepareRename"); *method; method++) {
        const json_t *range = json_at(editor_try(editor, *method, "{}"), "result.range");
        if (range) expect_around(range, cursor, cursor);
    }
    for (const char *const *method = WORDS("definition", "references", "documentHighlight");
         *method; method++)
        editor_ask(editor, *method, "{'context': {'includeDeclaration': true}}");
    const json_t *edit = json_at(editor_try(editor, "rename", "{'newName': 'x'}"), "result");
    if (edit)
        assert_string_not_equal(
            text_after_edits(editor->text, editor_edits_for(editor, edit, "a.ini")), editor->text);
    const json_t *actions = editor_ask(
        editor, "codeAction", editor_range_here(editor, "'context': {'only': ['quickfix']}"));
    for (size_t i = 0; i < json_array_size(actions); i++) {
        const json_t *edits =
            editor_edits_for(editor, json_at(json_array_get(actions, i), "edit"), "a.ini");
        assert_string_not_equal(text_after_edits(editor->text, edits), editor->text);
    }
    editor_ask(editor, "colorPresentation",
               editor_range_here(editor, "'color': {'red': 1, 'green': 0, 'blue': 0, 'alpha': 1}"));
}

static void ask_about_file(Editor *editor) {
    json_t *symbols = editor_ask(editor, "documentSymbol", "{}");
    expect_nested(symbols, NULL);
    json_array_clear(symbols);
    for (const char *const *method = WORDS("documentColor", "documentLink", "foldingRange");
         *method; method++)
        json_array_clear(editor_ask(editor, *method, "{}"));
    text_after_edits(editor->text, editor_ask(editor, "formatting", "{}"));
}

/* No cursor stands within a character or a line's end. */
static bool is_place(const char *text, size_t offset) {
    return (text[offset] & 0xC0) != 0x80 && (offset == 0 || text[offset - 1] != '\r');
}

static void try_samples(void (*try_sample)(Editor *editor, const char *text)) {
    Editor *editor = editor_start(NULL);
    scratch_write(editor->folder, "b.ini", "[params]\ntint = red\n[emitter]\nrate = 1\n");
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        editor_open(editor, "a.ini", "[emitter]");
        ask_about_file(editor); /* from here on it is surely an effect */
        try_sample(editor, samples[i]);
    }
    editor_finish(editor);
}

static void visit_every_place(Editor *editor, const char *text) {
    editor_change(editor, "a.ini", text);
    for (size_t i = 0; i <= strlen(text); i++) {
        if (!is_place(text, i)) continue;
        editor_point(editor, scratch_text("%.*s^%s", (int)i, text, text + i));
        ask_at_cursor(editor);
    }
}

static void type_every_key(Editor *editor, const char *text) {
    for (size_t i = 0; i <= strlen(text); i++) {
        if (!is_place(text, i)) continue;
        editor_change(editor, "a.ini", scratch_text("%.*s^", (int)i, text));
        ask_at_cursor(editor);
        ask_about_file(editor);
    }
}

static void every_place_gets_its_answers(void **state) {
    try_samples(visit_every_place);
}

static void every_keystroke_gets_its_answers(void **state) {
    try_samples(type_every_key);
}

static void bad_parameters_get_an_error(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "a.ini", "[emitter a^]\n");
    const char *const cases[][2] = {
        {"hover", "{'position': {'line': -1, 'character': 0}}"},
        {"completion", "{'position': null}"},
        {"rename", "{'newName': 4}"},
        {"codeAction", "{'range': []}"},
        {"rangeFormatting", "{}"},
        {"formatting", "{'textDocument': {'uri': 'file:///closed.ini'}}"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(
            json_integer_value(json_at(editor_try(editor, cases[i][0], cases[i][1]), "error.code")),
            -32602);
    assert_true(
        json_is_null(editor_ask(editor, "hover", "{'position': {'line': 999, 'character': 999}}")));
    editor_finish(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_place_gets_its_answers),
        cmocka_unit_test(every_keystroke_gets_its_answers),
        cmocka_unit_test(bad_parameters_get_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
