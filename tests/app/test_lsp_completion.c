/* What the language server offers at a cursor in half-typed text. */
#include "app/editor.h"
#include "mote.h"

#include <string.h>

#define E "[emitter]\nrate = 5\n"
#define PARAMS "[params]\nbig = 2\ntint = red\naim = 0, 1, 0\n"

static json_t *offers_at(Editor *editor, const char *text) {
    editor_open(editor, "a.ini", text);
    return editor_ask(editor, "completion", "{}");
}

static const char *labels_at(Editor *editor, const char *text) {
    return strings_of(offers_at(editor, text), "label");
}

static json_t *item_at(Editor *editor, const char *text, const char *label) {
    const json_t *items = offers_at(editor, text);
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        if (strcmp(string_at(item, "label"), label) == 0) return item;
    }
    fail_msg("%s is not among%s", label, strings_of(items, "label"));
    return NULL;
}

static void expect_accepted(Editor *editor, const char *text, const char *label,
                            const char *result) {
    json_t *edits = json_of("[]");
    json_array_append(edits, json_at(item_at(editor, text, label), "textEdit"));
    assert_string_equal(text_after_edits(editor->text, edits), result);
}

static void headers_are_offered(void **state) {
    Editor *editor = editor_start(NULL);
    assert_string_equal(labels_at(editor, "[effect]\n[camera]\n" E "[^"),
                        " light params emitter template force collider include mesh texture ");
    expect_accepted(editor, E "[par^", "params", E "[params]");
    expect_accepted(editor, E "[par^]", "params", E "[params]");
    expect_accepted(editor, E "[fo^]", "force", E "[force ]");
    expect_accepted(editor, E "[fo^x wind]", "force", E "[force wind]");
    expect_accepted(editor, "em^", "[emitter]", "[emitter]");
    expect_accepted(editor, E "forces = wind\n[force ^", "wind", E "forces = wind\n[force wind]");
    assert_string_equal(labels_at(editor, E "forces = wind\n[collider ^"), " ");
    assert_string_equal(labels_at(editor, "[emitter]^"), " ");
    editor_finish(editor);
}

static void every_key_of_an_empty_section_is_offered(void **state) {
    Editor *editor = editor_start(NULL);
    for (const char *const *kind = WORDS("effect", "camera", "light", "emitter", "force",
                                         "collider", "include", "mesh", "texture");
         *kind; kind++) {
        const char *expected = " ";
        for (size_t i = 0; mote_key_at(i); i++) {
            if (strcmp(mote_key_at(i)->section, *kind) == 0)
                expected = scratch_text("%s%s ", expected, mote_key_at(i)->name);
        }
        assert_string_equal(labels_at(editor, scratch_text("[%s]\n^", *kind)), expected);
    }
    editor_finish(editor);
}

static void only_the_keys_that_a_section_lacks_are_offered(void **state) {
    Editor *editor = editor_start(NULL);
    const char *labels =
        labels_at(editor, E "si^\nColour = red\nsize_end = 1\n[emitter b]\nlife = 1\n");
    for (const char *const *key =
             WORDS(" rate ", " color ", " size_end ", " size_change ", " fov ");
         *key; key++)
        assert_lacks(labels, *key);
    assert_contains(labels, " size ");
    assert_contains(labels, " life ");
    assert_contains(labels_at(editor, E "size^ = 1\n"), " size ");
    assert_lacks(labels_at(editor, E "rate^\n"), " rate ");
    labels = labels_at(editor, "[force f]\ntype = vortex\n^");
    assert_contains(labels, " axis ");
    assert_lacks(labels, " frequency ");
    expect_accepted(editor, E "  si^", "size", E "  size = ");
    expect_accepted(editor, E "si^xe = 2", "size", E "size = 2");
    const json_t *item = item_at(editor, "[template t]\nlife = 7\n" E "extends = t\n^", "life");
    assert_string_equal(string_at(item, "detail"), "range, in s");
    assert_contains(string_at(item, "documentation.value"),
                    "7, inherited from [template t], line 2");
    editor_finish(editor);
}

static void an_include_offers_the_parameters_of_its_unsaved_file(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "b.ini", PARAMS E);
    assert_string_equal(labels_at(editor, "[include b]\nfile = b.ini\n$big = 1\n$^"),
                        " $tint $aim ");
    expect_accepted(editor, "[include b]\nfile = b.ini\n$t^", "$tint",
                    "[include b]\nfile = b.ini\n$tint = ");
    assert_string_equal(
        labels_at(editor, "[params]\nmine = 1\n[include b]\nfile = b.ini\n$big = $^"), " $mine ");
    editor_finish(editor);
}

static void values_get_their_words(void **state) {
    Editor *editor = editor_start(NULL);
    assert_string_equal(labels_at(editor, PARAMS E "loop = ^"), " yes no ");
    assert_string_equal(labels_at(editor, "[force f]\ntype=v^"), " attractor vortex turbulence ");
    assert_string_equal(labels_at(editor, PARAMS E "life = ^"), " forever $big $aim ");
    assert_string_equal(labels_at(editor, PARAMS E "color = red | $^"), " $big $tint $aim ");
    assert_string_equal(labels_at(editor, PARAMS E "size = $aim.^"), " x y z length ");
    assert_string_equal(labels_at(editor, PARAMS "more = $^\n" E), " $big $tint $aim ");
    assert_string_equal(labels_at(editor, PARAMS E "size_over_life = 0,\n  ^"), " $big $aim ");
    assert_contains(labels_at(editor, E "size_over_life = sm^"), " smooth ");
    assert_contains(labels_at(editor, E "per_cycle = life, ^"), " speed ");
    assert_string_equal(
        string_at(item_at(editor, E "color_over_life = red,\n  or^\nlife = 1", "orange"), "detail"),
        "#ffa500");
    expect_accepted(editor, PARAMS E "size = 2-$b^ * 3", "$big", PARAMS E "size = 2-$big * 3");
    expect_accepted(editor, "[params]\n\xC3\xA9t\xC3\xA9 = 1\n" E "size = $\xC3\xA9^",
                    "$\xC3\xA9t\xC3\xA9",
                    "[params]\n\xC3\xA9t\xC3\xA9 = 1\n" E "size = $\xC3\xA9t\xC3\xA9");
    editor_finish(editor);
}

static void nothing_is_offered_in_numbers_and_comments(void **state) {
    Editor *editor = editor_start(NULL);
    for (const char *const *end = WORDS("size = 1^", "size = 1.^", "size = 1 ..^", "color = #ff^",
                                        "color = red ; bl^", "; si^", "size 2^", "[params]\nna^");
         *end; end++)
        assert_string_equal(labels_at(editor, scratch_text("%s%s", PARAMS E, *end)), " ");
    editor_finish(editor);
}

static void names_are_of_the_right_kind(void **state) {
    Editor *editor = editor_start(NULL);
    const char *sections =
        "[force wind]\n[force up-draft]\n[collider floor]\n[template base]\n[mesh gem]\n"
        "[texture web]\n[emitter a]\nlayer = smoke\n[emitter b]\n";
    const char *const cases[][2] = {
        {"forces = ^", " wind up-draft "}, {"forces = wind, up-^", " up-draft "},
        {"colliders = ^", " floor "},      {"parent = ^", " a "},
        {"respawn = ^", " a b "},          {"extends = ^", " base a "},
        {"layer = ^", " smoke "}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(labels_at(editor, scratch_text("%s%s", sections, cases[i][0])),
                            cases[i][1]);
    assert_contains(labels_at(editor, scratch_text("%smesh = cube | ^", sections)),
                    " gem sphere cube ");
    assert_contains(labels_at(editor, scratch_text("%smask = dot, ^", sections)), " web none ");
    assert_contains(labels_at(editor, E "texture = ^"), " dot ");
    expect_accepted(editor, "[include a]\nfile = classic/f^", "classic/fire",
                    "[include a]\nfile = classic/fire");
    editor_finish(editor);
}

static void paths_are_offered_a_folder_at_a_time(void **state) {
    Editor *editor = editor_start(NULL);
    for (const char *const *name = WORDS("my art/puff.PNG", "my art/notes.txt",
                                         "my art/.hidden.png", "rock.obj", "old.3ds", "a.ini");
         *name; name++)
        scratch_write(editor->folder, *name, "");
    const char *labels = labels_at(editor, E "texture = ^");
    assert_contains(labels, " my art/ ");
    assert_lacks(labels, "rock.obj");
    assert_contains(labels_at(editor, E "mesh = ^"), " rock.obj ");
    assert_contains(labels_at(editor, E "mesh = ^"), " old.3ds ");
    assert_lacks(labels_at(editor, E "texture = my art/^"), "notes");
    assert_lacks(labels_at(editor, E "texture = my art/^"), "hidden");
    expect_accepted(editor, E "texture = \"my art/p^\"", "my art/puff.PNG",
                    E "texture = \"my art/puff.PNG\"");
    editor_open(editor, "unsaved.ini", E);
    labels = labels_at(editor, "[include x]\nfile = ^");
    assert_contains(labels, " unsaved.ini ");
    assert_lacks(labels, " a.ini ");
    editor_finish(editor);
}

static void a_shader_is_offered_its_effects_parameters(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "a.ini", PARAMS E "shader = a.glsl\n");
    editor_open(editor, "a.glsl", "vec4 shade(Surface s) { return s.color * $^; }");
    assert_string_equal(strings_of(editor_ask(editor, "completion", "{}"), "label"),
                        " $big $tint $aim ");
    editor_finish(editor);
}

static void a_path_that_would_start_a_comment_is_quoted(void **state) {
    Editor *editor = editor_start(NULL);
    scratch_write(editor->folder, "a;b.obj", "");
    expect_accepted(editor, E "mesh = a^ ; c", "a;b.obj", E "mesh = \"a;b.obj\" ; c");
    expect_accepted(editor, E "mesh = \"a^\"", "a;b.obj", E "mesh = \"a;b.obj\"");
    assert_lacks(labels_at(editor, E "mesh = cube | ^"), "a;b.obj");
    editor_finish(editor);
}

static void a_shaders_comment_hides_only_what_is_in_it(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "a.ini", PARAMS E "shader = a.glsl\n");
    editor_open(editor, "a.glsl", "vec4 shade(Surface s) { return /* c */ s.color * $^; }");
    assert_string_equal(strings_of(editor_ask(editor, "completion", "{}"), "label"),
                        " $big $tint $aim ");
    editor_open(editor, "a.glsl", "vec4 shade(Surface s) { return /* $^ */ s.color; }");
    assert_int_equal(json_array_size(editor_ask(editor, "completion", "{}")), 0);
    editor_finish(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_are_offered),
        cmocka_unit_test(every_key_of_an_empty_section_is_offered),
        cmocka_unit_test(only_the_keys_that_a_section_lacks_are_offered),
        cmocka_unit_test(an_include_offers_the_parameters_of_its_unsaved_file),
        cmocka_unit_test(values_get_their_words),
        cmocka_unit_test(nothing_is_offered_in_numbers_and_comments),
        cmocka_unit_test(names_are_of_the_right_kind),
        cmocka_unit_test(paths_are_offered_a_folder_at_a_time),
        cmocka_unit_test(a_shader_is_offered_its_effects_parameters),
        cmocka_unit_test(a_path_that_would_start_a_comment_is_quoted),
        cmocka_unit_test(a_shaders_comment_hides_only_what_is_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
