/* Each quick fix gives the text that its hint describes, and that text has no mistake. */
#include "app/editor.h"

#include <string.h>

#define E "[emitter]\nrate = 5\n"
#define WIND "[force wind]\ntype = vortex\n"

typedef struct FixCase {
    const char *broken, *mended; /* the cursor is on the mistake's line */
    size_t choice;               /* among the fixes that are offered there */
} FixCase;

static json_t *ask_for_fixes(Editor *editor) {
    return editor_ask(
        editor, "codeAction",
        editor_range_here(editor, "'context': {'diagnostics': [], 'only': ['quickfix']}"));
}

static void expect_fix(Editor *editor, FixCase test, const char *line_end) {
    editor_open(editor, "a.ini", replaced(test.broken, "\n", line_end));
    const json_t *action = json_array_get(ask_for_fixes(editor), test.choice);
    if (!action) fail_msg("no fix %zu for:\n%s", test.choice, test.broken);
    const char *mended =
        text_after_edits(editor->text, editor_edits_for(editor, json_at(action, "edit"), "a.ini"));
    assert_string_equal(mended, replaced(test.mended, "\n", line_end));
    editor_change(editor, "a.ini", mended);
    const json_t *left = editor_diagnostics(editor, "a.ini");
    if (json_array_size(left) > 0) fail_msg("%s\nstill has %s", mended, text_of_json(left));
}

static void expect_fixes(const FixCase *cases) {
    Editor *editor = editor_start(NULL);
    for (; cases->broken; cases++) {
        expect_fix(editor, *cases, "\n");
        if (strchr(cases->broken, '\n')) expect_fix(editor, *cases, "\r\n");
    }
    editor_finish(editor);
}

#define EXPECT_FIXES(...) expect_fixes((const FixCase[]){__VA_ARGS__, {NULL}})

static void misspelt_words_are_replaced(void **state) {
    EXPECT_FIXES(
        {"^[emiter]\nrate = 5\n", E}, {E "^lifetime = 2\n", E "life = 2\n"},
        {E "^blend = aditive\n", E "blend = additive\n"},
        {E "^color = oragne ; hot\n", E "color = orange ; hot\n"},
        {E "^texture = smok\n", E "texture = smoke\n"}, {E "^mesh = spere\n", E "mesh = sphere\n"},
        {E "^size_over_life = smoth 0, 1\n", E "size_over_life = smooth 0, 1\n"},
        {E "duration = 1\n^loop = yess\n", E "duration = 1\nloop = yes\n"},
        {E "^forces = wnd\n" WIND, E "forces = wind\n" WIND},
        {E "^size = $bigg\n[params]\nbig = 2\n", E "size = $big\n[params]\nbig = 2\n"},
        {"[include a]\n^file = fier\n", "[include a]\nfile = fire\n"},
        {"[include a]\nfile = meteor\n^$powr = 2\n", "[include a]\nfile = meteor\n$power = 2\n"});
}

static void lines_are_mended(void **state) {
    EXPECT_FIXES(
        {"^[emitter\nrate = 5\n", E}, {"^[emitter] rate = 5\n", E},
        {"^[emitter] hot\nrate = 5\n", "[emitter] ; hot\nrate = 5\n"},
        {"^[sparks]\nrate = 5\n", "[emitter sparks]\nrate = 5\n"},
        {"^[emitter: a]\nrate = 5\n", "[emitter a]\nrate = 5\n"},
        {"^[effect x]\n" E, "[effect]\n" E}, {"^rate = 5\n", E}, {"^My fire\n" E, "; My fire\n" E},
        {E "^size 2\n", E "size = 2\n"}, {E "^two words\n", E "; two words\n", 1},
        {E "^size = 2,\n", E "size = 2\n"}, {E "^size = 2\x01\n", E "size = 2\n"},
        {E "^rate = 6 ; more\nsize = 1\n", E "size = 1\n"},
        {E "^rate = 6\n", "[emitter]\nrate = 6\n", 1}, {E "^size =\n", E},
        {E "^size_over_life = 1;0\n", E "size_over_life = 1, 0\n"},
        {E "[params]\n^$a = 1\n", E "[params]\na = 1\n"},
        {"[include a]\nfile = meteor\n^power = 2\n", "[include a]\nfile = meteor\n$power = 2\n"},
        {E "^forces = wind whirl\n" WIND "[force whirl]\ntype = vortex\n",
         E "forces = wind, whirl\n" WIND "[force whirl]\ntype = vortex\n"},
        {E "^forces = wind, wind\n" WIND, E "forces = wind\n" WIND});
}

static void values_are_rewritten(void **state) {
    EXPECT_FIXES(
        {E "^size = 1,5\n", E "size = 1.5\n"},
        {"[emitter]\n^rate = 1,000\n", "[emitter]\nrate = 1000\n", 1},
        {E "^position = 1,5\n", E "position = 1, 5\n", 1}, {E "^life = 1-2\n", E "life = 1..2\n"},
        {E "^life = 1 to 2\n", E "life = 1 .. 2\n"}, {E "^life = 2s\n", E "life = 2\n"},
        {E "^rotation = 90\xC2\xB0\n", E "rotation = 90\n"},
        {E "^life = infinite\n", E "life = forever\n"}, {E "^alpha = 12.5%\n", E "alpha = 0.125\n"},
        {E "^alpha = 0..50%\n", E "alpha = 0..0.5\n"},
        {E "^size = 2 // big\n", E "size = 2 ; big\n"},
        {E "^size_over_life = [0, 1]\n", E "size_over_life = 0, 1\n"},
        {E "^gravity = -9\n", E "gravity = 0, -9, 0\n"},
        {E "^color = ff8800\n", E "color = #ff8800\n"},
        {E "^color = 255, 128, 0\n", E "color = rgb(255, 128, 0)\n"},
        {E "^color_over_life = red, (255, 128, 0)\n",
         E "color_over_life = red, rgb(255, 128, 0)\n"},
        {E "^size = big\n[params]\nbig = 2\n", E "size = $big\n[params]\nbig = 2\n"});
}

static void what_is_missing_is_added(void **state) {
    EXPECT_FIXES({"^", "[emitter]\nrate = 50\n"},
                 {"^[emitter]\nsize = 1 ; small\n\n; end\n",
                  "[emitter]\nsize = 1 ; small\nrate = 50\n\n; end\n"},
                 {"^[emitter]", "[emitter]\nburst = 100", 1},
                 {E "^loop = yes\n", E "loop = yes\nduration = 1\n"},
                 {E "^loop = yes\nduration = forever\n", E "loop = yes\nduration = 1\n"},
                 {E "forces = wind\n^[force wind]\n", E "forces = wind\n" WIND, 1},
                 {E "^extends = base", E "extends = base\n\n[template base]\n"},
                 {E "texture = a\n^[texture a]\n", E "texture = a\n[texture a]\ntype = noise\n"},
                 {E "mesh = a\n^[mesh a]\n", E "mesh = a\n[mesh a]\nfile = sphere\n", 1},
                 {E "^texture = cells\n", E "texture = cells\n\n[texture cells]\ntype = cells\n"},
                 {E "^color = $tint\n", E "color = $tint\n\n[params]\ntint = white\n"},
                 {"[params]\nbig = 2\n" E "^gravity = $pull\n",
                  "[params]\nbig = 2\npull = 0, 1, 0\n" E "gravity = $pull\n"});
}

static void what_is_idle_or_in_conflict_is_removed(void **state) {
    EXPECT_FIXES({E "  ^loop_gap = 1 ; rest\nsize = 2\n", E "size = 2\n"},
                 {E "^size_ease = 0,\n  1\nlife = 2\n", E "life = 2\n"},
                 {E "blend = opaque\n^layer = a\n", E "blend = opaque\n"},
                 {E "blend = opaque\n^soft = 1\n", E "blend = alpha\nsoft = 1\n"});
}

static void a_guess_is_no_fix(void **state) {
    Editor *editor = editor_start(NULL);
    for (const char *const *text = WORDS(E "^life = 500ms\n", E "^zzzzzz = 1\n", E "^life = soon\n",
                                         E "^color = # a warm one\n", E "^color = 1, 0, 0, 128\n",
                                         E "^color = 255, 0, 0, 9..99\n",
                                         E "^size = 1;2 is too big\n", "^" E "sise = 1\n");
         *text; text++) {
        editor_open(editor, "a.ini", *text);
        assert_string_equal(text_of_json(ask_for_fixes(editor)), "[]");
    }
    editor_finish(editor);
}

static void an_action_names_its_diagnostic_and_version(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "a.ini", E "size = ^1,5\n");
    const int version = editor->version;
    const json_t *action = json_at(ask_for_fixes(editor), "0");
    assert_string_equal(string_at(action, "title"), "Write '1.5'");
    assert_string_equal(string_at(action, "kind"), "quickfix");
    assert_true(json_is_true(json_at(action, "isPreferred")));
    assert_true(json_equal(json_at(action, "diagnostics"), editor_diagnostics(editor, "a.ini")));
    assert_int_equal(
        json_integer_value(json_at(action, "edit.documentChanges.0.textDocument.version")),
        version);
    const char *other =
        editor_range_here(editor, "'context': {'diagnostics': [], 'only': ['refactor']}");
    assert_true(json_is_null(editor_ask(editor, "codeAction", other)));
    editor_finish(editor);

    editor = editor_start("{}");
    editor_open(editor, "a.ini", E "size = ^1,5\n");
    assert_true(json_is_null(ask_for_fixes(editor)));
    editor_finish(editor);
}

static void a_shared_file_and_a_shader_have_each_fix_once(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "main.ini", "[include a]\nfile = a.ini\n");
    editor_open(editor, "a.ini", "[params]\nheat = 1\n" E "shader = a.glsl\n^sise = 1\n");
    assert_string_equal(strings_of(ask_for_fixes(editor), "title"), " Write 'size' ");
    editor_open(editor, "a.glsl", "vec4 shade(Surface s) { return s.color * ^$haet; }");
    const json_t *actions = ask_for_fixes(editor);
    assert_int_equal(json_array_size(actions), 1);
    assert_string_equal(
        text_after_edits(editor->text,
                         editor_edits_for(editor, json_at(actions, "0.edit"), "a.glsl")),
        "vec4 shade(Surface s) { return s.color * $heat; }");
    editor_finish(editor);
}

static void a_key_that_is_handed_down_is_not_removed(void **state) {
    Editor *editor = editor_start(NULL);
    const char *heir = "[emitter b]\nextends = a\nshape = sphere\nblend = alpha\n";
    editor_open(editor, "a.ini", scratch_text("[emitter a]\nrate = 5\n^radius = 2\n%s", heir));
    assert_string_equal(text_of_json(editor_diagnostics(editor, "a.ini")), "[]");
    editor_open(editor, "a.ini",
                scratch_text("[emitter a]\nrate = 5\nblend = opaque\n^layer = a\n%s", heir));
    assert_int_equal(json_array_size(editor_diagnostics(editor, "a.ini")), 1);
    assert_string_equal(text_of_json(ask_for_fixes(editor)), "[]");
    editor_open(editor, "a.ini",
                scratch_text("[emitter a]\nrate = 5\n^radius = 2\n%sradius = 3\n", heir));
    assert_string_equal(string_at(ask_for_fixes(editor), "0.title"), "Remove 'radius' from line 3");
    editor_finish(editor);
}

static void a_fix_gives_what_was_meant(void **state) {
    EXPECT_FIXES({E "^gravity = 0; -9; 0\n", E "gravity = 0, -9, 0\n"},
                 {E "^gravity = 0;-9;0 ; down\n", E "gravity = 0, -9, 0 ; down\n"},
                 {E "^gravity = -9 ; 2 is weak\n", E "gravity = 0, -9, 0 ; 2 is weak\n"},
                 {E "^color = 255,128,0,128\n", E "color = rgb(255,128,0,0.502)\n"},
                 {E "^color = (255, 128, 0, 255)\n", E "color = rgb(255, 128, 0, 1)\n"},
                 {E "^color = # ff8800\n", E "color = #ff8800\n"},
                 {"^emitter b]\nrate = 5\n", "[emitter b]\nrate = 5\n"},
                 {"[effect]\n^emitter b]\nrate = 5\n", "[effect]\n[emitter b]\nrate = 5\n"},
                 {"[params]\naim = 0, 1\n" E "^size = $aim.lenght\n",
                  "[params]\naim = 0, 1\n" E "size = $aim.length\n"});
}

static void a_title_shows_what_comes_of_the_fix(void **state) {
    const char *const cases[][2] = {{E "^life = 1 to 2 ; long\n", "Write '1 .. 2'"},
                                    {E "^color = (255, 128, 0)\n", "Write 'rgb(255, 128, 0)'"},
                                    {E "^life = 2s\n", "Write '2'"},
                                    {E "^size 2\n", "Write 'size = 2'"},
                                    {E "^size = 2\x01\n", "Remove the control character"},
                                    {"^[emitter a\nrate = 5\n", "Write '[emitter a]'"},
                                    {"^[emitter] rate = 5\n", "Move the key to a line of its own"},
                                    {"^rate = 5\n", "Put [emitter] above it"}};
    Editor *editor = editor_start(NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        editor_open(editor, "a.ini", cases[i][0]);
        assert_string_equal(string_at(ask_for_fixes(editor), "0.title"), cases[i][1]);
    }
    editor_finish(editor);
}

static void rival_keys_and_a_doubtful_dash_have_fixes(void **state) {
    EXPECT_FIXES({E "life = 2\n^decay = 1\n", E "life = 2\n"},
                 {E "life = 2\n^decay = 1\n", E "decay = 1\n", 1},
                 {E "^rotation = 1-2\n", E "rotation = 1..2\n"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misspelt_words_are_replaced),
        cmocka_unit_test(lines_are_mended),
        cmocka_unit_test(values_are_rewritten),
        cmocka_unit_test(what_is_missing_is_added),
        cmocka_unit_test(what_is_idle_or_in_conflict_is_removed),
        cmocka_unit_test(a_guess_is_no_fix),
        cmocka_unit_test(an_action_names_its_diagnostic_and_version),
        cmocka_unit_test(a_shared_file_and_a_shader_have_each_fix_once),
        cmocka_unit_test(a_key_that_is_handed_down_is_not_removed),
        cmocka_unit_test(a_fix_gives_what_was_meant),
        cmocka_unit_test(a_title_shows_what_comes_of_the_fix),
        cmocka_unit_test(rival_keys_and_a_doubtful_dash_have_fixes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
