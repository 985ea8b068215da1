/* What the language server shows of one file: hovers, its outline, links, colours and format. */
#include "app/editor.h"

#include <string.h>

#define E "[emitter]\nrate = 5\n"

/* ---- Hovers ---- */

static const char *hover_at(Editor *editor, const char *text) {
    editor_open(editor, "a.ini", text);
    const json_t *hover = editor_ask(editor, "hover", "{}");
    return json_is_null(hover) ? "" : string_at(hover, "contents.value");
}

static void a_key_shows_its_help_unit_range_and_default(void **state) {
    Editor *editor = editor_start(NULL);
    assert_string_equal(
        hover_at(editor, E "[force f]\nra^dius = 2\n"),
        "`radius`: number, in units\n\nThe distance at which the force has faded to nothing.\n\n"
        "- Allowed: above 0\n- Default: unlimited");
    assert_string_equal(range_at(editor_ask(editor, "hover", "{}"), "range"), "3:0-3:6");
    assert_contains(hover_at(editor, E "[force f]\nstrength = 1 +^"), "- Default: `1`");
    assert_string_equal(hover_at(editor, E "size = 1 ; sm^all"), "");
    assert_string_equal(hover_at(editor, E "zz^z = 1"), "");
    editor_finish(editor);

    editor = editor_start("{}");
    assert_lacks(hover_at(editor, E "size_over_l^ife = 0, 1"), "`");
    assert_string_equal(string_at(editor_ask(editor, "hover", "{}"), "contents.kind"), "plaintext");
    editor_finish(editor);
}

static void a_parameter_shows_what_it_comes_to(void **state) {
    Editor *editor = editor_start(NULL);
    const char *params = "[params]\na = 3 in 1 .. 5 ; how many\nb = $a * 2 + 1\nc = mix(red, "
                         "black, 0.2)\nd = $a, 0, 1\n" E;
    assert_contains(hover_at(editor, scratch_text("%ssize = ^$b", params)), "It is a number: `7`.");
    assert_contains(hover_at(editor, scratch_text("%ssize = $a^", params)),
                    "a = 3 in 1 .. 5  ; how many\n");
    assert_contains(hover_at(editor, scratch_text("%scolor = $^c", params)), "a colour: `#cc0000`");
    assert_contains(hover_at(editor, scratch_text("%sgravity = $^d", params)),
                    "a vector: `(3, 0, 1)`");
    assert_contains(hover_at(editor, scratch_text("%ssi^ze = $a + $b * $a", params)),
                    "Here `$a = 3`, `$b = 7`.");
    editor_finish(editor);
}

static void inherited_keys_show_their_origins(void **state) {
    Editor *editor = editor_start(NULL);
    const char *bases =
        "[template far]\nsize = 1 `2\nlife = 4\n[template near]\nextends = far\nrate = 9\n";
    assert_contains(hover_at(editor, scratch_text("%s[emitter]\nextends = near\ns^ize = 3", bases)),
                    "This replaces `` 1 `2 ``, which is inherited from `[template far]`, line 2.");
    assert_contains(hover_at(editor, scratch_text("%s[emitter]\nextends = near\nl^ife =", bases)),
                    "This resets `4`");
    const char *header = hover_at(editor, scratch_text("%s[emi^tter]\nextends = near\n", bases));
    assert_contains(header, "rate = 9  ; from near, line 6\n");
    assert_contains(header, "life = 4  ; from far, line 3\n");
    assert_contains(hover_at(editor, scratch_text("%s[emitter]\nextends = ne^ar\n", bases)),
                    "[template near]\nextends = far\n");
    editor_finish(editor);
}

/* A straight rise over 32 columns and 32 eighths gains one eighth in each column. */
static void curves_are_plotted(void **state) {
    Editor *editor = editor_start(NULL);
    assert_contains(hover_at(editor, E "size_over_life = 0, ^2"),
                    "      2 │                        ▁▂▃▄▅▆▇█\n"
                    "        │                ▁▂▃▄▅▆▇█████████\n"
                    "        │        ▁▂▃▄▅▆▇█████████████████\n"
                    "      0 │▁▂▃▄▅▆▇█████████████████████████\n"
                    "         birth                      death\n");
    const char *gradient = hover_at(editor, E "color_over_life = ^step red, blue");
    assert_contains(gradient, "    red │████████████████▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁\n");
    assert_contains(gradient, "   blue │▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁████████████████\n");
    assert_contains(hover_at(editor, E "pa^th = (0, 2, 0), (1, 5, 0)"), "█ 2 .. 5\n");
    editor_finish(editor);
}

/* ---- The outline and links ---- */

#define OUTLINED                                                                                   \
    "[params]\nbig = 2\n\n[emitter sparks] ; hot\nsize_over_life = 0,\n  1\n\n[what]\nx = "        \
    "1\n[force wind]\n"

static void the_outline_nests_if_the_editor_can(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "a.ini", OUTLINED);
    const json_t *symbols = editor_ask(editor, "documentSymbol", "{}");
    assert_string_equal(strings_of(symbols, "name"), " params sparks wind ");
    assert_string_equal(string_at(symbols, "0.children.0.detail"), "2");
    assert_string_equal(range_at(symbols, "1.range"), "3:0-5:3");
    assert_string_equal(range_at(symbols, "1.selectionRange"), "3:9-3:15");
    assert_string_equal(range_at(symbols, "1.children.0.range"), "4:0-5:3");
    assert_true(
        json_equal(editor_ask(editor, "foldingRange", "{}"),
                   json_of("[{'startLine': 0, 'endLine': 1}, {'startLine': 3, 'endLine': 5}]")));
    editor_finish(editor);

    editor = editor_start("{}");
    editor_open(editor, "a.ini", OUTLINED);
    symbols = editor_ask(editor, "documentSymbol", "{}");
    assert_string_equal(strings_of(symbols, "name"), " params big sparks wind ");
    assert_string_equal(range_at(symbols, "1.location.range"), "1:0-1:7");
    editor_finish(editor);
}

static void a_header_without_its_bracket_starts_on_its_own_line(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "a.ini", "emitter a]\nrate = 1\n[ emitter b]\nrate = 1\n  emitter c]\n");
    const json_t *symbols = editor_ask(editor, "documentSymbol", "{}");
    assert_string_equal(range_at(symbols, "0.range"), "0:0-1:8");
    assert_string_equal(range_at(symbols, "1.range"), "2:0-3:8");
    assert_string_equal(range_at(symbols, "2.range"), "4:2-4:12");
    editor_finish(editor);
}

static void files_that_exist_are_links(void **state) {
    Editor *editor = editor_start(NULL);
    scratch_write(editor->folder, "my art/a.png", "");
    editor_open(editor, "b.ini", E "texture = my art/a.png\n");
    editor_open(editor, "a.ini",
                E "mask = dot, my art/a.png, gone.png\n[include b]\nfile = b.ini\n[include "
                  "c]\nfile = fire\n");
    const json_t *links = editor_ask(editor, "documentLink", "{}");
    assert_string_equal(strings_of(links, "target"),
                        scratch_text(" file://%s/my%%20art/a.png file://%s/b.ini ", editor->folder,
                                     editor->folder));
    assert_string_equal(range_at(links, "0.range"), "2:12-2:24");
    editor_finish(editor);
}

/* ---- Colours ---- */

static void written_colours_have_swatches(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "a.ini",
                "[params]\nc = 1, 0.5, 0\nv = 0, 1, 0\n" E "color = $c\ngravity = $v ; red\n"
                "color_over_life = blue, #ff000033,\n  fade(rgb(0, 51, 0), 0.5)\n");
    const json_t *colors = editor_ask(editor, "documentColor", "{}");
    const char *const expected[][2] = {
        {"1:4-1:13", "{'red': 1.0, 'green': 0.5, 'blue': 0.0, 'alpha': 1.0}"},
        {"7:18-7:22", "{'red': 0.0, 'green': 0.0, 'blue': 1.0, 'alpha': 1.0}"},
        {"7:24-7:33", "{'red': 1.0, 'green': 0.0, 'blue': 0.0, 'alpha': 0.2}"},
        {"8:7-8:20", "{'red': 0.0, 'green': 0.2, 'blue': 0.0, 'alpha': 1.0}"}};
    assert_int_equal(json_array_size(colors), 4);
    for (size_t i = 0; i < 4; i++) {
        assert_string_equal(range_at(json_array_get(colors, i), "range"), expected[i][0]);
        assert_true(
            json_equal(json_at(json_array_get(colors, i), "color"), json_of(expected[i][1])));
    }
    editor_finish(editor);
}

static const char *presentations(Editor *editor, const char *written, const char *color) {
    editor_open(editor, "a.ini", scratch_text(E "color = ^%s\n", written));
    const char *params = editor_range_here(editor, scratch_text("'color': {%s}", color));
    return strings_of(editor_ask(editor, "colorPresentation", params), "textEdit.newText");
}

static void a_picked_colour_keeps_its_notation(void **state) {
    Editor *editor = editor_start(NULL);
    const char *red = "'red': 1, 'green': 0, 'blue': 0, 'alpha': 1";
    const char *faint = "'red': 1, 'green': 0.2, 'blue': 0, 'alpha': 0.4";
    assert_string_equal(presentations(editor, "blue", red),
                        " red #ff0000 rgb(255, 0, 0) (1, 0, 0) ");
    assert_string_equal(presentations(editor, "blue", faint),
                        " #ff330066 rgb(255, 51, 0, 0.4) (1, 0.2, 0, 0.4) ");
    assert_string_equal(presentations(editor, "rgb(1, 2, 3)", red),
                        " rgb(255, 0, 0) #ff0000 (1, 0, 0) red ");
    assert_string_equal(presentations(editor, "0, 0, 1", red),
                        " 1, 0, 0 #ff0000 rgb(255, 0, 0) (1, 0, 0) red ");
    assert_non_null(json_at(editor_try(editor, "colorPresentation", "{'color': 3}"), "error"));
    editor_finish(editor);
}

/* ---- Formatting ---- */

static void formatting_is_the_commands(void **state) {
    Editor *editor = editor_start(NULL);
    for (const char *const *end = WORDS("\n", "\r\n", "\r"); *end; end++) {
        const char *text = replaced(
            "\xEF\xBB\xBF  [emitter]\nrate=5 ; \xF0\x9F\x94\xA5\n\n  size_end =1", "\n", *end);
        const char *path = scratch_write(editor->folder, "a.ini", text);
        assert_status(run_mote("format", path), 0);
        editor_open(editor, "a.ini", text);
        const char *formatted = text_after_edits(text, editor_ask(editor, "formatting", "{}"));
        assert_string_not_equal(formatted, text);
        assert_string_equal(formatted, scratch_read(path, NULL));
        editor_change(editor, "a.ini", formatted);
        assert_string_equal(text_of_json(editor_ask(editor, "formatting", "{}")), "[]");
    }
    editor_open(editor, "a.ini", "[emitter]\nrate=5\n^size=1\nlife=2\n");
    assert_string_equal(text_after_edits(editor->text, editor_ask(editor, "rangeFormatting",
                                                                  editor_range_here(editor, ""))),
                        "[emitter]\nrate=5\nsize = 1\nlife=2\n");
    editor_open(editor, "other.ini", "[PHP]\nengine=On\n");
    assert_true(json_is_null(editor_ask(editor, "formatting", "{}")));
    editor_finish(editor);
}

static void a_picked_colour_keeps_the_comments_within_it(void **state) {
    Editor *editor = editor_start(NULL);
    for (const char *const *end = WORDS("\n", "\r\n"); *end; end++) {
        editor_open(editor, "a.ini",
                    replaced(E "color = rgb(1, ; a, b\n  ; c\n  2, 3) ; d\n", "\n", *end));
        const char *range =
            text_of_json(json_at(editor_ask(editor, "documentColor", "{}"), "0.range"));
        const json_t *list = editor_ask(
            editor, "colorPresentation",
            scratch_text("{'range': %s, 'color': {'red': 1, 'green': 0, 'blue': 0, 'alpha': 1}}",
                         range));
        assert_string_equal(strings_of(list, "label"), " rgb(255, 0, 0) (1, 0, 0) ");
        assert_string_equal(range_at(list, "0.textEdit.range"), "2:8-4:7");
        assert_string_equal(string_at(list, "0.textEdit.newText"),
                            replaced("rgb(255, ; a, b\n  ; c\n  0, 0)", "\n", *end));
    }
    editor_finish(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_shows_its_help_unit_range_and_default),
        cmocka_unit_test(a_parameter_shows_what_it_comes_to),
        cmocka_unit_test(inherited_keys_show_their_origins),
        cmocka_unit_test(curves_are_plotted),
        cmocka_unit_test(the_outline_nests_if_the_editor_can),
        cmocka_unit_test(a_header_without_its_bracket_starts_on_its_own_line),
        cmocka_unit_test(files_that_exist_are_links),
        cmocka_unit_test(written_colours_have_swatches),
        cmocka_unit_test(a_picked_colour_keeps_its_notation),
        cmocka_unit_test(formatting_is_the_commands),
        cmocka_unit_test(a_picked_colour_keeps_the_comments_within_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
