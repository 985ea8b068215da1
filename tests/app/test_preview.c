/* Preview as you type, from end to end: a stand-in editor, the real server, and the real player
 * that it starts. A world unit is a pixel here. */
#include "app/editor.h"
#include "app/marker.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { ERROR_INK = 0xff7a76, FIRST_INK = 0xffb061, SECOND_INK = 0x6cc5ff };
enum { LEFT_X = 400, RIGHT_X = 540, MIDDLE_Y = 240, RING_RADIUS = 50 };

#define TAKES_EDITS "{'workspace': {'applyEdit': true, 'workspaceEdit': {'documentChanges': true}}}"

#define CAMERA "[effect]\nduration = 4\n[camera]\nposition = 0, 0, 100\nheight = 480\n"
#define SQUARE "burst = 1\nlife = forever\ntexture = none\nblend = alpha\nposition = 80, 0\n"

static const Region above_timeline = {0, 400, SCREEN_WIDTH, 35};
static const Region stage = {LEFT_X - 50, MIDDLE_Y - 50, 100, 100};

static Editor *editor;
static pid_t player;

static const char *square(const char *color) {
    return scratch_text(CAMERA "[emitter a]\nsize = 20\ncolor = %s\n" SQUARE, color);
}

/* An outline may cross the square, so only its extent counts. */
static bool shows(uint32_t color) {
    const Region square = {LEFT_X - 10, MIDDLE_Y - 10, 20, 20};
    const Region found = screen_find(stage, color, 2).bounds;
    return memcmp(&found, &square, sizeof found) == 0;
}

static json_t *ask_for_preview(const char *name) {
    const char *params =
        scratch_text("{'command': 'mote.preview', 'arguments': ['%s']}", editor_uri(editor, name));
    return editor_call(editor, "workspace/executeCommand", json_of(params));
}

static const char *find_windows(void) {
    return run_program("xdotool", "search", "--onlyvisible", "--class", "mote").out;
}

/* Its window is made to cover the screen, and time is held, so that every picture is exact. */
static void start_preview(const char *name) {
    desktop_do("mousemove", "320", "300");
    assert_ptr_equal(json_at(ask_for_preview(name), "result"), json_null());
    await_screen(*find_windows());
    const char *window = replaced(find_windows(), "\n", "");
    player = (pid_t)strtol(desktop_do("getwindowpid", window), NULL, 10);
    desktop_do("windowsize", window, "640", "480", "windowmove", window, "0", "0");
    await_screen(screen_pixel(4, 450) != 0 || screen_pixel(12, 30) != 0); /* a panel */
    desktop_do("key", "space");
}

static void preview(const char *capabilities, const char *text) {
    editor = editor_start(capabilities);
    editor_open(editor, "a.ini", text);
    start_preview("a.ini");
}

static json_t *await_message(const char *method) {
    for (size_t i = 0;; i++) {
        while (i == json_array_size(editor->heard)) editor_receive(editor);
        json_t *message = json_array_get(editor->heard, i);
        if (strcmp(string_at(message, "method"), method) != 0) continue;
        json_array_remove(editor->heard, i);
        return message;
    }
}

/* The server collects a player that has ended, and says nothing if it ended well. */
static void close_player(void) {
    assert_int_equal(kill(player, SIGTERM), 0);
    await_screen(kill(player, 0) != 0);
    player = 0;
    editor_call(editor, "$/nothing", NULL);
    assert_lacks(text_of_json(editor->heard), "showMessage");
}

static void finish(void) {
    close_player();
    editor_finish(editor);
}

static int end_stray_player(void **state) {
    if (player) kill(player, SIGKILL);
    player = 0;
    await_screen(!*find_windows());
    return 0;
}

/* ---- The text ---- */

static void the_player_follows_each_valid_change_without_a_save(void **state) {
    preview(NULL, square("red"));
    await_screen(shows(RED));
    editor_change(editor, "a.ini", square("blu"));
    await_screen(screen_find(above_timeline, ERROR_INK, 40).count > 0 && shows(RED));
    assert_int_equal(screen_find(picture_area, ERROR_INK, 10).count, 0);
    editor_change(editor, "a.ini", square("blue"));
    await_screen(shows(BLUE) && screen_find(above_timeline, ERROR_INK, 40).count == 0);
    assert_string_equal(scratch_list(editor->folder), "");
    finish();
}

static void a_text_that_starts_broken_is_explained_and_then_played(void **state) {
    preview(NULL, square("re"));
    await_screen(screen_find(picture_area, ERROR_INK, 40).count > 0);
    editor_change(editor, "a.ini", square("red"));
    await_screen(shows(RED));
    finish();
}

static void an_include_follows_its_buffer_and_then_its_file(void **state) {
    editor = editor_start(NULL);
    scratch_write(editor->folder, "b c.ini", square("red"));
    editor_open(editor, "a.ini", CAMERA "[include b]\nfile = b c.ini\n");
    start_preview("a.ini");
    await_screen(shows(RED));
    editor_open(editor, "b%20c.ini", square("blue"));
    await_screen(shows(BLUE));
    editor_change(editor, "b%20c.ini", square("#00ff00"));
    await_screen(shows(GREEN));
    editor_close(editor, "b%20c.ini");
    await_screen(shows(RED));
    scratch_write(editor->folder, "b c.ini", square("blue"));
    await_screen(shows(BLUE));
    finish();
}

static void one_window_serves_any_buffer_whatever_its_name(void **state) {
    preview(NULL, square("red"));
    const char *names[] = {"untitled:Untitled-1", "--help%20$(x);%0A%FF.ini"};
    for (size_t i = 0; i < 2; i++) {
        editor_open(editor, names[i], square(i ? "blue" : "#00ff00"));
        ask_for_preview(names[i]);
        await_screen(shows(i ? BLUE : GREEN));
        assert_int_equal(count_occurrences(find_windows(), "\n"), 1);
    }
    finish();
}

/* Gives the place of `#ff0000` in square(). */
static void move_picker(const char *color) {
    editor_ask(
        editor, "colorPresentation",
        scratch_text("{'color': {%s, 'alpha': 1}, 'range': {'start': {'line': 7, "
                     "'character': 8}, 'end': {'line': 7, 'character': 15}}, 'position': null}",
                     color));
}

static void report_cursor(const char *name, int line) {
    editor_notify(editor, "mote/cursor",
                  json_of(scratch_text("{'textDocument': {'uri': '%s'}, 'position': "
                                       "{'line': %d, 'character': 0}}",
                                       editor_uri(editor, name), line)));
}

static void the_player_follows_the_colour_picker_until_it_is_left(void **state) {
    preview(NULL, square("#ff0000"));
    move_picker("'red': 0, 'green': 0, 'blue': 1");
    await_screen(shows(BLUE));
    move_picker("'red': 0.2, 'green': 0.4, 'blue': 0.6");
    await_screen(shows(0x336699));
    report_cursor("a.ini", 0);
    await_screen(shows(RED));
    move_picker("'red': 0, 'green': 0, 'blue': 1");
    await_screen(shows(BLUE));
    editor_change(editor, "a.ini", square("#00ff00"));
    await_screen(shows(GREEN));
    finish();
}

/* ---- The cursor ---- */

/* Two emitters with no particles to be seen, whose shapes are circles. */
static const char rings[] = CAMERA /* lines 0 to 4 */
    "[template ring]\nshape = sphere\nradius = 50\nrate = 1\nalpha = 0\n"
    "[emitter left]\nextends = ring\nposition = 80, 0\n\n" /* 10 to 13 */
    "; The other.\n[emitter right]\nextends = ring\nposition = 220, 0\nforces = gust\n"
    "[force gust]\ntype = turbulence\nstrength = 1\n"; /* from 19 */

static bool has_ring(int x, uint32_t ink) {
    const Region top = {x - 8, MIDDLE_Y - RING_RADIUS - 2, 16, 4};
    return screen_find(top, ink, 90).count > 0;
}

static bool outlines(bool left, bool right) {
    return has_ring(LEFT_X, FIRST_INK) == left && has_ring(RIGHT_X, SECOND_INK) == right;
}

static void the_emitters_under_the_cursor_are_outlined(void **state) {
    const struct {
        int line;
        bool left, right;
    } places[] = {{13, true, false}, {14, false, true},  {7, true, true},
                  {2, false, false}, {999, false, true}, {10, true, false}};
    preview(NULL, rings);
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        report_cursor("a.ini", places[i].line);
        await_screen(outlines(places[i].left, places[i].right));
    }
    /* The lines of a text that does not load count, and not those of the one that plays. */
    editor_change(editor, "a.ini", scratch_text("oops\n\n\n\n\n\n\n\n\n\n%s", rings));
    report_cursor("a.ini", 17);
    await_screen(outlines(true, true));

    editor_change(editor, "a.ini", CAMERA "[include both]\nfile = b.ini\n");
    editor_open(editor, "b.ini", rings);
    report_cursor("b.ini", 15);
    await_screen(outlines(false, true));
    report_cursor("a.ini", 6);
    await_screen(outlines(true, true));
    desktop_do("key", "Tab");
    await_screen(outlines(false, false));
    finish();
}

static void the_cursor_is_inferred_until_the_editor_reports_it(void **state) {
    preview(NULL, replaced(rings, "220, 0", "220,^ 0"));
    editor_ask(editor, "hover", "{}");
    await_screen(outlines(false, true));
    editor_change(editor, "a.ini", replaced(rings, "80, 0", "80,  0"));
    await_screen(outlines(true, false));
    editor_ask(editor, "codeAction",
               "{'context': {'diagnostics': []}, 'position': null, 'range': {'start': {'line': 6, "
               "'character': 0}, 'end': {'line': 6, 'character': 0}}}");
    await_screen(outlines(true, true));

    report_cursor("a.ini", 10);
    editor_change(editor, "a.ini", replaced(rings, "220, 0", "220,^ 0"));
    editor_ask(editor, "hover", "{}");
    editor_change(editor, "a.ini", replaced(rings, "strength = 1", "strength ="));
    await_screen(screen_find(whole_screen, ERROR_INK, 20).count > 0 && outlines(true, false));
    finish();
}

/* ---- Saving in the player ---- */

/* Doubles the square's size in the inspector, whose first row has it, and presses Ctrl+S. */
static void double_size_and_save(void) {
    await_screen(shows(RED));
    desktop_drag(1, LEFT_X, MIDDLE_Y, LEFT_X, MIDDLE_Y);
    await_screen(screen_find((Region){8, 8, 272, 44}, FIRST_INK, 2).count > 0);
    desktop_drag(1, 131, 66, 231, 66);
    await_screen(screen_find(stage, RED, 2).bounds.width == 40);
    desktop_do("key", "ctrl+s");
}

static bool shows_refusal(void) {
    return screen_find((Region){0, 360, SCREEN_WIDTH, 75}, ERROR_INK, 2).count > 0;
}

static void respond(const json_t *request, const char *result) {
    editor_write(editor, editor_frame(scratch_text("{'jsonrpc': '2.0', 'id': '%s', 'result': %s}",
                                                   string_at(request, "id"), result)));
}

static void a_save_in_the_player_goes_to_the_editor_once(void **state) {
    const char *text = replaced(scratch_text("\xEF\xBB\xBF; 🔥\n%s", square("red")), "\n", "\r\n");
    preview(TAKES_EDITS, text);
    const char *path = scratch_write(editor->folder, "a.ini", "; saved long ago\n");
    double_size_and_save();
    const json_t *request = await_message("workspace/applyEdit");
    const json_t *change = json_at(request, "params.edit.documentChanges.0");
    assert_string_equal(text_of_json(json_at(change, "textDocument.version")), "1");
    assert_string_equal(range_at(change, "edits.0.range"), "7:7-7:8");
    text = replaced(text, "size = 20", "size = 40");
    assert_string_equal(text_after_edits(editor->text, json_at(change, "edits")), text);

    desktop_do("key", "ctrl+s");
    await_screen(shows_refusal());
    respond(request, "{'applied': true}");
    editor_change(editor, "a.ini", text);
    await_screen(!shows_refusal());
    desktop_do("key", "Escape", "key", "Escape"); /* with a value unsaved, this would only warn */
    await_screen(kill(player, 0) != 0);
    player = 0;
    editor_finish(editor);
    assert_int_equal(json_array_size(editor->heard), 0);
    assert_string_equal(scratch_read(path, NULL), "; saved long ago\n");
}

static void finish_with_size_unsaved(void) {
    assert_int_equal(kill(player, SIGTERM), 0);
    assert_contains(string_at(await_message("window/showMessage"), "params.message"),
                    "a.ini:7: not saved: size = 40");
    await_screen(kill(player, 0) != 0);
    player = 0;
    editor_finish(editor);
}

static void a_refused_save_keeps_its_values(void **state) {
    preview("{'workspace': {'applyEdit': true}}", square("red"));
    double_size_and_save();
    respond(await_message("workspace/applyEdit"), "{'applied': false}");
    await_screen(shows_refusal());
    desktop_do("key", "ctrl+s");
    const json_t *changes = json_at(await_message("workspace/applyEdit"), "params.edit.changes");
    assert_string_equal(text_after_edits(editor->text, json_object_get(changes, editor->uri)),
                        replaced(editor->text, "size = 20", "size = 40"));
    finish_with_size_unsaved();

    preview("{}", square("red"));
    double_size_and_save();
    await_screen(shows_refusal());
    assert_string_equal(scratch_list(editor->folder), "");
    finish_with_size_unsaved();
    assert_int_equal(json_array_size(editor->heard), 0);
}

static void a_file_that_is_not_open_is_saved_to_the_disk(void **state) {
    editor = editor_start(TAKES_EDITS);
    const char *path = scratch_write(editor->folder, "b.ini", square("red"));
    editor_open(editor, "a.ini", CAMERA "[include b]\nfile = b.ini\n");
    start_preview("a.ini");
    double_size_and_save();
    await_screen(strcmp(scratch_read(path, NULL), replaced(square("red"), "= 20", "= 40")) == 0);
    finish();
    assert_int_equal(json_array_size(editor->heard), 0);
}

/* ---- When one of them goes ---- */

static void a_stopped_player_holds_nothing_up_and_then_shows_the_latest(void **state) {
    preview(NULL, square("red"));
    await_screen(shows(RED));
    kill(player, SIGSTOP);
    const char *padding = replaced(scratch_text("%2000s", ""), " ",
                                   "; Fifty of these bytes, nearly, to fill up a pipe.\n");
    for (int i = 1; i <= 40; i++) {
        editor_change(
            editor, "a.ini",
            scratch_text("%s%s", square(i < 40 ? scratch_text("#00ff%02x", i) : "blue"), padding));
        editor_call(editor, "$/nothing", NULL);
    }
    kill(player, SIGCONT);
    await_screen(shows(BLUE));
    finish();
}

static void the_server_outlives_its_player_and_starts_another(void **state) {
    preview(NULL, square("red"));
    desktop_do("key", "c"); /* this prints the camera */
    kill(player, SIGKILL);
    assert_contains(string_at(await_message("window/showMessage"), "params.message"), "Killed");
    await_screen(!*find_windows());
    editor_change(editor, "a.ini", square("blue"));
    start_preview("a.ini");
    await_screen(shows(BLUE));
    finish();
}

static void without_its_editor_the_player_follows_the_saved_file(void **state) {
    preview(NULL, square("red"));
    scratch_write(editor->folder, "a.ini", square("blue"));
    await_screen(shows(RED));
    editor_finish(editor);
    await_screen(shows(BLUE));
    scratch_write(editor->folder, "a.ini", square("#00ff00"));
    await_screen(shows(GREEN));
    desktop_do("key", "Escape");
    await_screen(!*find_windows());
    player = 0;
}

static void what_cannot_be_previewed_is_explained(void **state) {
    const char *display = scratch_text("%s", getenv("DISPLAY"));
    unsetenv("DISPLAY");
    editor = editor_start(NULL);
    setenv("DISPLAY", display, 1);
    assert_contains(string_at(ask_for_preview("a.ini"), "error.message"), "not open");
    const char *bad[] = {"{}", "{'command': 'x'}", "{'command': 'mote.preview', 'arguments': [1]}"};
    for (size_t i = 0; i < 3; i++) {
        const json_t *response = editor_call(editor, "workspace/executeCommand", json_of(bad[i]));
        assert_string_equal(text_of_json(json_at(response, "error.code")), "-32602");
    }
    editor_open(editor, "a.ini", square("red"));
    ask_for_preview("a.ini");
    assert_contains(string_at(await_message("window/showMessage"), "params.message"), "no display");
    editor_finish(editor);

    assert_status(run_mote("play", "--editor-pipe"), 1);
    assert_status(run_mote("play", "--editor-pipe", "fire"), 2);
}

static void a_code_action_starts_the_preview(void **state) {
    editor = editor_start(NULL);
    editor_open(editor, "a.ini", square("red"));
    const json_t *actions = editor_ask(editor, "codeAction", editor_range_here(editor, ""));
    assert_string_equal(string_at(actions, "0.command.command"),
                        string_at(editor->capabilities, "executeCommandProvider.commands.0"));
    assert_string_equal(string_at(actions, "0.command.arguments.0"), editor->uri);
    editor_finish(editor);
}

#define preview_test(name) cmocka_unit_test_teardown(name, end_stray_player)

int main(void) {
    const struct CMUnitTest tests[] = {
        preview_test(the_player_follows_each_valid_change_without_a_save),
        preview_test(a_text_that_starts_broken_is_explained_and_then_played),
        preview_test(an_include_follows_its_buffer_and_then_its_file),
        preview_test(one_window_serves_any_buffer_whatever_its_name),
        preview_test(the_player_follows_the_colour_picker_until_it_is_left),
        preview_test(the_emitters_under_the_cursor_are_outlined),
        preview_test(the_cursor_is_inferred_until_the_editor_reports_it),
        preview_test(a_save_in_the_player_goes_to_the_editor_once),
        preview_test(a_refused_save_keeps_its_values),
        preview_test(a_file_that_is_not_open_is_saved_to_the_disk),
        preview_test(a_stopped_player_holds_nothing_up_and_then_shows_the_latest),
        preview_test(the_server_outlives_its_player_and_starts_another),
        preview_test(without_its_editor_the_player_follows_the_saved_file),
        preview_test(what_cannot_be_previewed_is_explained),
        preview_test(a_code_action_starts_the_preview),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
