/* Definitions, references and renaming, within a file and across includes and shaders. */
#include "app/editor.h"

#include <string.h>
#include <unistd.h>

#define E "[emitter]\nrate = 5\n"
#define SHADER(name) "vec4 shade(Surface s) { return s.color * $" name "; } // $heat\n"
#define PART(name)                                                                                 \
    "[params]\n" name " = 1 ; $heat\nheated = $" name " * 2\n" E "shader = ../part.glsl\n"
#define USER(name)                                                                                 \
    "[params]\nheat = 3\n[include a]\nfile = parts/part.ini\n$" name " = $heat\n"                  \
    "[include b]\nfile = parts/part.ini\n$" name " = 2\n"

static const char *place_of(const Editor *editor, const json_t *location) {
    return scratch_text("%s %s", string_at(location, "uri") + strlen(editor_uri(editor, "")),
                        range_at(location, "range"));
}

static const char *definition_at(Editor *editor, const char *text) {
    editor_open(editor, "a.ini", text);
    const json_t *location = editor_ask(editor, "definition", "{}");
    return json_is_null(location) ? "none" : place_of(editor, location);
}

static json_t *try_renaming(Editor *editor, const char *name) {
    return editor_try(editor, "rename", scratch_text("{'newName': '%s'}", name));
}

static const char *after(const Editor *editor, const json_t *response, const char *name,
                         const char *text) {
    const json_t *edits = editor_edits_for(editor, json_at(response, "result"), name);
    if (!edits) fail_msg("%s is not changed by %s", name, text_of_json(response));
    return text_after_edits(text, edits);
}

static const char *renamed(Editor *editor, const char *text, const char *name) {
    editor_open(editor, "a.ini", text);
    return after(editor, try_renaming(editor, name), "a.ini", editor->text);
}

static const char *refusal(Editor *editor, const char *text, const char *name) {
    editor_open(editor, "a.ini", text);
    return string_at(try_renaming(editor, name), "error.message");
}

static void names_lead_to_their_definitions(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "b.ini", "\n[params]\nheat = 1\n" E);
    assert_string_equal(definition_at(editor, E "forces = a, ^b\n[force a]\n[force b]\n"),
                        "a.ini 4:7-4:8");
    assert_string_equal(definition_at(editor, E "size = ^$v.x +\n[params]\nv = 1, 2\n"),
                        "a.ini 4:0-4:1");
    assert_string_equal(definition_at(editor, E "texture = a^\n[mesh a]\n[texture a]\n"),
                        "a.ini 4:9-4:10");
    assert_string_equal(
        definition_at(editor, "[template t]\nrate = 1\n[emitter]\nra^te = 2\nextends = t\n"),
        "a.ini 1:0-1:4");
    assert_string_equal(definition_at(editor, "[include b]\nfile = b.ini\n$he^at = 2\n"),
                        "b.ini 2:0-2:4");
    assert_string_equal(definition_at(editor, "[include b]\nfile = b.^ini\n"), "b.ini 0:0-0:0");
    assert_string_equal(definition_at(editor, "[include b]\nfile = meteor\n$po^wer = 2\n"), "none");
    assert_string_equal(definition_at(editor, E "size = $no^pe\n"), "none");
    editor_finish(editor);
}

static void references_reach_files_that_are_not_open(void **state) {
    Editor *editor = editor_start(NULL);
    scratch_write(editor->folder, "user.ini", USER("heat"));
    scratch_write(editor->folder, "part.glsl", SHADER("heat"));
    editor_open(editor, "parts/part.ini", replaced(PART("heat"), "\nheat = 1", "\n^heat = 1"));
    const json_t *list =
        editor_ask(editor, "references", "{'context': {'includeDeclaration': true}}");
    const char *const expected[] = {"parts/part.ini 1:0-1:4", "parts/part.ini 2:10-2:14",
                                    "part.glsl 0:42-0:46", "user.ini 4:1-4:5", "user.ini 7:1-7:5"};
    assert_int_equal(json_array_size(list), 5);
    for (size_t i = 0; i < 5; i++)
        assert_string_equal(place_of(editor, json_array_get(list, i)), expected[i]);
    assert_int_equal(json_array_size(editor_ask(editor, "references",
                                                "{'context': {'includeDeclaration': false}}")),
                     4);
    list = editor_ask(editor, "documentHighlight", "{}");
    assert_int_equal(json_array_size(list), 2);
    assert_string_equal(range_at(list, "0.range"), "2:10-2:14");
    editor_finish(editor);
}

static void a_parameter_is_renamed_in_every_file_from_any_of_them(void **state) {
    const char *const starts[][2] = {
        {"parts/part.ini", replaced(PART("heat"), "= $heat", "= $he^at")},
        {"user.ini", replaced(USER("heat"), "$heat = 2", "^$heat = 2")},
        {"part.glsl", replaced(SHADER("heat"), "* $heat", "* $heat^")}};
    for (size_t i = 0; i < 3; i++) {
        Editor *editor = editor_start(i == 1 ? "{}" : NULL);
        scratch_write(editor->folder, "user.ini", USER("heat"));
        scratch_write(editor->folder, "closed.ini", replaced(USER("heat"), "\n", "\r\n"));
        scratch_write(editor->folder, "part.glsl", SHADER("heat"));
        editor_open(editor, "parts/part.ini", PART("heat"));
        editor_open(editor, starts[i][0], starts[i][1]);
        const json_t *response = try_renaming(editor, "$glow");
        assert_string_equal(after(editor, response, "parts/part.ini", PART("heat")), PART("glow"));
        assert_string_equal(after(editor, response, "user.ini", USER("heat")), USER("glow"));
        assert_string_equal(after(editor, response, "part.glsl", SHADER("heat")), SHADER("glow"));
        assert_string_equal(
            after(editor, response, "closed.ini", replaced(USER("heat"), "\n", "\r\n")),
            replaced(USER("glow"), "\n", "\r\n"));
        editor_finish(editor);
    }
}

static void files_in_other_encodings_are_searched(void **state) {
    Editor *editor = editor_start(NULL);
    const char *narrow = "[INCLUDE a]\nfile = \xE9t\xE9.ini\n$heat = 2\n";
    char *wide = scratch_memory(2 * strlen(narrow));
    for (size_t i = 0; narrow[i]; i++) wide[2 * i] = narrow[i];
    scratch_write(editor->folder, "narrow.ini", narrow);
    scratch_write_bytes(editor->folder, "wide.ini", wide, 2 * strlen(narrow));
    editor_open(editor, "%C3%A9t%C3%A9.ini", "[params]\n^heat = 1\n" E);
    const json_t *edit = json_at(try_renaming(editor, "glow"), "result");
    assert_string_equal(range_at(editor_edits_for(editor, edit, "narrow.ini"), "0.range"),
                        "2:1-2:5");
    assert_string_equal(range_at(editor_edits_for(editor, edit, "wide.ini"), "0.range"), "2:1-2:5");
    editor_finish(editor);
}

static void a_section_is_renamed_apart_from_its_namesakes(void **state) {
    Editor *editor = editor_start(NULL);
    assert_string_equal(renamed(editor,
                                "[emitter ^a]\nrespawn = a\nmesh = a\n[emitter b]\nparent = "
                                "\"a\"\nextends = a\n[mesh a]\n",
                                "hot-1"),
                        "[emitter hot-1]\nrespawn = hot-1\nmesh = a\n[emitter b]\nparent = "
                        "\"hot-1\"\nextends = hot-1\n[mesh a]\n");
    assert_string_equal(
        renamed(editor, "[emitter b]\nmesh = ^a @ 2 | cube\nshape_mesh = a\n[mesh a]\n", "b"),
        "[emitter b]\nmesh = b @ 2 | cube\nshape_mesh = b\n[mesh b]\n");
    assert_string_equal(renamed(editor, "[emi^tter]\nrespawn = emitter\n", "a"),
                        "[emitter a]\nrespawn = a\n");
    assert_string_equal(renamed(editor, E "mask = ^a, a, a, a\ntexture = a\n[texture a]\n", "b"),
                        E "mask = b, b, b, b\ntexture = b\n[texture b]\n");
    editor_finish(editor);
}

static void renaming_is_prepared_only_on_a_name(void **state) {
    Editor *editor = editor_start(NULL);
    assert_true(json_is_true(json_at(editor->capabilities, "renameProvider.prepareProvider")));
    editor_open(editor, "a.ini", "[params]\naim = 0, 1\n" E "size = $a^im.x\n");
    const json_t *prepared = editor_ask(editor, "prepareRename", "{}");
    assert_string_equal(range_at(prepared, "range"), "4:8-4:11");
    assert_string_equal(string_at(prepared, "placeholder"), "aim");
    editor_open(editor, "a.ini", "[par^ams]\n" E);
    assert_true(json_is_null(editor_ask(editor, "prepareRename", "{}")));
    editor_open(editor, "a.ini", "[include m]\nfile = meteor\n$po^wer = 2\n");
    assert_contains(string_at(editor_try(editor, "prepareRename", "{}"), "error.message"),
                    "is built in");
    editor_finish(editor);
    editor = editor_start("{}");
    assert_true(json_is_true(json_at(editor->capabilities, "renameProvider")));
    editor_finish(editor);
}

static void a_renaming_that_would_do_harm_is_refused(void **state) {
    Editor *editor = editor_start(NULL);
    assert_contains(refusal(editor, "[params]\n^a = 1\nb = 2\n" E, "b"), "'b' already, on line 3");
    assert_contains(refusal(editor, "[emitter ^a]\n[force b]\n", "b"),
                    "[force b] already, on line 2");
    assert_contains(refusal(editor, "[params]\n^a = 1\n" E, "a-b"), "not a name");
    assert_contains(refusal(editor, "[emitter ^a]\n", ""), "not a name");
    assert_contains(refusal(editor, E "[texture ^a]\n", "dot"), "built-in texture");
    assert_contains(refusal(editor, E "[mesh ^a]\n", "cube"), "built-in mesh");
    assert_contains(refusal(editor, E "si^ze = 1\n", "b"), "only sections and parameters");
    assert_contains(refusal(editor, "[include m]\nfile = meteor\n$po^wer = 2\n", "b"),
                    "builtin:effects/meteor.ini");
    scratch_write(editor->folder, "s.glsl", SHADER("heat"));
    scratch_write(editor->folder, "other.ini", "[params]\nheat = 1\n" E "shader = s.glsl\n");
    assert_contains(refusal(editor, "[params]\n^heat = 1\n" E "shader = s.glsl\n", "b"),
                    "other.ini");
    editor_finish(editor);
}

static void a_file_that_has_links_is_found_and_edited_once(void **state) {
    Editor *editor = editor_start("{}");
    const char *user = "[include a]\nfile = alias.ini\n$heat = 2\n";
    const char *part = "[params]\nheat = 1\n" E "size = $heat\n";
    scratch_write(editor->folder, "part.ini", part);
    scratch_write(editor->folder, "user.ini", user);
    assert_int_equal(symlink("part.ini", scratch_text("%s/alias.ini", editor->folder)), 0);
    assert_int_equal(symlink("user.ini", scratch_text("%s/twin.ini", editor->folder)), 0);
    editor_open(editor, "alias.ini", part);
    editor_open(editor, "part.ini", replaced(part, "\nheat", "\n^heat"));
    const json_t *response = try_renaming(editor, "glow");
    const bool has_twin = editor_edits_for(editor, json_at(response, "result"), "twin.ini") != NULL;
    assert_int_equal(json_object_size(json_at(response, "result.changes")), 2);
    assert_string_equal(after(editor, response, "part.ini", part), replaced(part, "heat", "glow"));
    assert_string_equal(after(editor, response, has_twin ? "twin.ini" : "user.ini", user),
                        replaced(user, "heat", "glow"));
    editor_finish(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_lead_to_their_definitions),
        cmocka_unit_test(references_reach_files_that_are_not_open),
        cmocka_unit_test(a_parameter_is_renamed_in_every_file_from_any_of_them),
        cmocka_unit_test(files_in_other_encodings_are_searched),
        cmocka_unit_test(a_section_is_renamed_apart_from_its_namesakes),
        cmocka_unit_test(renaming_is_prepared_only_on_a_name),
        cmocka_unit_test(a_renaming_that_would_do_harm_is_refused),
        cmocka_unit_test(a_file_that_has_links_is_found_and_edited_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
