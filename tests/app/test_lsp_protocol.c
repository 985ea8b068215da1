/* The language server's transport, lifecycle, buffers and diagnostics, through its real pipes. */
#include "app/editor.h"
#include "mote.h"

#include <string.h>
#include <time.h>

#define CLEAN "[emitter]\nrate = 5\n"

static void expect_code(json_t *response, int code) {
    assert_int_equal(json_integer_value(json_at(response, "error.code")), code);
    assert_true(*string_at(response, "error.message"));
}

static void expect_count(Editor *editor, const char *name, size_t count) {
    const json_t *list = editor_diagnostics(editor, name);
    if (!list || json_array_size(list) != count) fail_msg("%s has %s", name, text_of_json(list));
}

static void the_lifecycle_is_the_specifications(void **state) {
    Editor *editor = editor_launch();
    expect_code(editor_call(editor, "shutdown", NULL), -32002);
    editor_open(editor, "early.ini", "[emitter]\n");
    const json_t *response = editor_call(editor, "initialize", json_of("{'capabilities': {}}"));
    assert_string_equal(string_at(response, "result.capabilities.positionEncoding"), "utf-16");
    expect_code(editor_call(editor, "initialize", json_of("{}")), -32600);
    expect_code(editor_call(editor, "$/unknown", NULL), -32601);
    expect_code(editor_call(editor, "textDocument/didOpen", NULL), -32601);
    editor_notify(editor, "unknown", NULL);
    assert_null(editor_diagnostics(editor, "early.ini"));
    assert_ptr_equal(json_at(editor_call(editor, "shutdown", NULL), "result"), json_null());
    expect_code(editor_call(editor, "shutdown", NULL), -32600);
    editor_notify(editor, "exit", NULL);
    assert_int_equal(fgetc(editor->from_server), EOF);
    assert_int_equal(editor_hang_up(editor), 0);
}

static void an_end_without_shutdown_is_a_failure(void **state) {
    Editor *editor = editor_start(NULL);
    editor_notify(editor, "exit", NULL);
    assert_int_equal(fgetc(editor->from_server), EOF);
    assert_int_equal(editor_hang_up(editor), 1);
    editor = editor_start(NULL);
    editor_write(editor, "Content-Length: 50\r\n\r\n{");
    assert_int_equal(editor_hang_up(editor), 1);
}

static void a_malformed_message_gets_an_error(void **state) {
    const struct {
        const char *bytes;
        int code;
    } cases[] = {
        {editor_frame("{'jsonrpc': "), -32700},
        {editor_frame(""), -32700},
        {editor_frame("'\xFF'"), -32700},
        {editor_frame("[]"), -32600},
        {editor_frame("{'jsonrpc': '2.0', 'id': [], 'method': 'shutdown'}"), -32600},
        {editor_frame("{'jsonrpc': '2.0', 'method': 7}"), -32600},
        {"Content-Length: -4\r\n\r\n{}", -32700},
        {"Content-Length: 99999999999999999999\r\n\r\n", -32700},
        {"Hello\r\n\r\n", -32700},
        {"Content-Length: 3\r\n\r\n{\"too\": \"short\"}", -32700},
        {"Content-Type: text/json; charset=latin1\r\nContent-Length: 2\r\n\r\n{}", -32700},
    };
    Editor *editor = editor_start(NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        editor_write(editor, cases[i].bytes);
        json_t *response = editor_response(editor);
        expect_code(response, cases[i].code);
        assert_true(json_is_null(json_at(response, "id")));
        expect_code(editor_call(editor, "unknown", NULL), -32601);
    }
    editor_notify(editor, "textDocument/didOpen", json_of("{'textDocument': 3}"));
    assert_contains(string_at(editor_receive(editor), "params.message"), "didOpen");
    editor_finish(editor);
}

static void a_cancelled_request_is_still_answered(void **state) {
    Editor *editor = editor_start(NULL);
    const char *cancel =
        editor_frame("{'jsonrpc': '2.0', 'method': '$/cancelRequest', 'params': {'id': 'a'}}");
    editor_write(editor, scratch_text("%s%s%s", cancel,
                                      editor_frame("{'jsonrpc': '2.0', 'id': 'a', 'method': 'b'}"),
                                      cancel));
    json_t *response = editor_response(editor);
    assert_string_equal(string_at(response, "id"), "a");
    expect_code(response, -32800);
    editor_finish(editor);
}

static void what_is_past_a_limit_gets_an_error(void **state) {
    enum { MEBIBYTE = 1 << 20 };
    Editor *editor = editor_start(NULL);
    char *text = memset(scratch_memory(17 * MEBIBYTE + 1), ' ', 17 * MEBIBYTE);
    editor_open(editor, "big.ini", text);
    assert_contains(string_at(editor_diagnostics(editor, "big.ini"), "0.message"), "16 MiB");
    expect_code(editor_try(editor, "hover", "{}"), -32803);
    editor_write(editor, scratch_text("Content-Length: %d\r\n\r\n", 4 * 17 * MEBIBYTE));
    for (int i = 0; i < 4; i++) editor_write(editor, text);
    assert_contains(string_at(editor_response(editor), "error.message"), "64 MiB");
    editor_change(editor, "big.ini", CLEAN);
    expect_count(editor, "big.ini", 0);
    editor_finish(editor);
}

static void columns_are_utf16_with_any_line_end(void **state) {
    Editor *editor = editor_start(NULL);
    for (const char *const *end = WORDS("\n", "\r\n", "\r"); *end; end++) {
        editor_open(
            editor, "a.ini",
            replaced("\xEF\xBB\xBF[emiter]\nrate = 5\nmask = \xF0\x9F\x94\xA5\xC3\xA9, nope\n",
                     "\n", *end));
        const json_t *list = editor_diagnostics(editor, "a.ini");
        assert_string_equal(range_at(list, "0.range"), "0:2-0:8");
        assert_string_equal(range_at(list, "1.range"), "2:7-2:10");
        assert_string_equal(range_at(list, "2.range"), "2:12-2:16");
        assert_contains(string_at(list, "0.message"), "did you mean 'emitter'?");
    }
    editor_finish(editor);
}

static void ranges_edit_a_buffer_in_turn(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "untitled:Untitled-1", "[effect]\r\nname = \xF0\x9F\x94\xA5x\r\n[emitter]");
    const char *edit = "{'range': {'start': {'line': %d, 'character': %d},"
                       " 'end': {'line': %d, 'character': %d}}, 'text': '%s'}";
    editor_notify(editor, "textDocument/didChange",
                  json_of(scratch_text("{'textDocument': {'uri': '%s', 'version': 9},"
                                       " 'contentChanges': [%s, %s]}",
                                       editor->uri, scratch_text(edit, 1, 9, 1, 99, "\\nsed = 1"),
                                       scratch_text(edit, 7, 0, 7, 0, "\\nrate = 5"))));
    json_t *message = editor_receive(editor);
    while (json_integer_value(json_at(message, "params.version")) != 9)
        message = editor_receive(editor);
    assert_int_equal(json_array_size(json_at(message, "params.diagnostics")), 1);
    assert_string_equal(range_at(message, "params.diagnostics.0.range"), "2:0-2:3");
    editor_finish(editor);
}

static void includes_follow_their_buffers(void **state) {
    const char *inner = "a%20%C3%A9/b.ini";
    Editor *editor = editor_start(NULL);
    scratch_write(editor->folder, "a \xC3\xA9/b.ini", "[emitter]\nrate = x\n");
    editor_open(editor, "main.ini", "[include b]\nfile = a \xC3\xA9/b.ini\n$heat = 2\n");
    assert_string_equal(range_at(editor_diagnostics(editor, inner), "0.range"), "1:7-1:8");
    const json_t *outer = editor_diagnostics(editor, "main.ini");
    assert_contains(string_at(outer, "0.message"), "no parameter '$heat'");
    assert_contains(string_at(outer, "1.message"), "in b.ini, line 2");
    assert_string_equal(range_at(outer, "1.range"), "1:7-1:16");
    editor_open(editor, inner, "[emitter]\nrate = x\n");
    expect_count(editor, inner, 1);
    editor_change(editor, inner, CLEAN "[params]\nheat = 1\n");
    expect_count(editor, "main.ini", 0);
    expect_count(editor, inner, 0);
    editor_close(editor, inner);
    expect_count(editor, "main.ini", 2);
    editor_close(editor, "main.ini");
    expect_count(editor, "main.ini", 0);
    expect_count(editor, inner, 0);
    editor_finish(editor);
}

static void shaders_and_images_are_checked(void **state) {
    Editor *editor = editor_start("{'workspace': {'didChangeWatchedFiles':"
                                  " {'dynamicRegistration': true}}}");
    editor_open(editor, "a.ini", CLEAN "shader = a.glsl\ntexture = a.png\n");
    expect_count(editor, "a.ini", 2);
    assert_string_equal(string_at(editor->heard, "0.method"), "client/registerCapability");
    editor_write(editor, editor_frame("{'jsonrpc': '2.0', 'id': 'watch', 'result': null}"));
    editor_open(editor, "a.glsl", "vec4 shade(Surface s) { return s.color * $k; }");
    assert_string_equal(range_at(editor_diagnostics(editor, "a.glsl"), "0.range"), "0:41-0:43");
    editor_change(editor, "a.glsl", "vec4 shade(Surface s) { return s.color; }");
    expect_count(editor, "a.ini", 1);
    const mote_builtin *dot = mote_builtin_find(MOTE_BUILTIN_TEXTURE, "dot");
    scratch_write_bytes(editor->folder, "a.png", dot->bytes, dot->size);
    editor_notify(
        editor, "workspace/didChangeWatchedFiles",
        json_of(scratch_text("{'changes': [{'uri': '%s'}]}", editor_uri(editor, "a.png"))));
    expect_count(editor, "a.ini", 0);
    editor_finish(editor);
}

static void other_programs_files_are_left_alone(void **state) {
    Editor *editor = editor_start(NULL);
    for (const char *const *text = WORDS("[PHP]\nengine = On\nprecision = 14\n", "root = true\n",
                                         "[params]\nhost = localhost\nuser = me\n",
                                         "[include]\nfiles = *.conf\n[server]\nport = 80\n",
                                         "[camera]\nfov = 60\ndevice = 1\n[audio]\nvolume = 3\n");
         *text; text++) {
        editor_open(editor, "other.ini", *text);
        assert_null(editor_diagnostics(editor, "other.ini"));
    }
    for (const char *const *text = WORDS("", "[emi", "[sparks]\nrate = 5\nsize = 1\nglitter = 2\n",
                                         "[emitter]\na = 1\nb = 2\n");
         *text; text++) {
        editor_open(editor, "mine.ini", *text);
        assert_true(json_array_size(editor_diagnostics(editor, "mine.ini")) > 0);
    }
    editor_finish(editor);
}

static void send_raw_change(Editor *editor, const char *change) {
    editor_write(editor,
                 editor_frame(scratch_text(
                     "{'jsonrpc': '2.0', 'method': 'textDocument/didChange', 'params':"
                     " {'textDocument': {'uri': '%s', 'version': 9}, 'contentChanges': [%s]}}",
                     editor->uri, change)));
}

static void half_a_surrogate_pair_is_one_column(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "a.ini", "[emitter]\nrate=5\n");
    send_raw_change(
        editor,
        "{'text': '[emitter]\\nmask=\\ud800\\uD83D\\uDD25\\udc00\\\\ud800, nope\\nrate=5'}");
    const json_t *edits = editor_ask(editor, "formatting", "{}");
    assert_int_equal(json_array_size(edits), 1);
    assert_string_equal(range_at(edits, "0.range"), "2:0-2:6");
    assert_string_equal(range_at(editor_diagnostics(editor, "a.ini"), "0.range"), "1:17-1:21");
    editor_finish(editor);
}

static void no_edit_is_made_after_a_lost_change(void **state) {
    Editor *editor = editor_start(NULL);
    for (const char *const *change = WORDS("{'text': 7}", "{'text': '\xFF'}"); *change; change++) {
        editor_open(editor, "a.ini", "[emitter ^a] x\nrate=5\n");
        send_raw_change(editor, *change);
        if (strchr(*change, '\xFF')) expect_code(editor_response(editor), -32700);
        const char *params =
            editor_range_here(editor, "'newName': 'b', 'context': {'only': ['quickfix']},"
                                      " 'color': {'red': 1, 'green': 0, 'blue': 0, 'alpha': 1}");
        for (const char *const *method = WORDS("formatting", "rangeFormatting", "rename",
                                               "completion", "colorPresentation");
             *method; method++)
            expect_code(editor_try(editor, *method, params), -32803);
        assert_true(json_is_null(editor_ask(editor, "codeAction", params)));
        editor_change(editor, "a.ini", "[emitter]\nrate=6\n");
        assert_string_equal(string_at(editor_ask(editor, "formatting", "{}"), "0.newText"),
                            "rate = 6");
    }
    editor_finish(editor);
}

static void a_line_past_its_limit_stops_no_request(void **state) {
    Editor *editor = editor_start(NULL);
    editor_open(editor, "a.ini", scratch_text("[emitter]\nra^te = 5\n; %065536d\n", 0));
    assert_contains(string_at(editor_diagnostics(editor, "a.ini"), "0.message"), "64 KiB");
    assert_non_null(json_at(editor_ask(editor, "hover", "{}"), "contents"));
    editor_finish(editor);
}

static void endless_requests_do_not_hold_back_diagnostics(void **state) {
    enum { IN_FLIGHT = 200, PATIENCE_SECONDS = 20 };
    Editor *editor = editor_start(NULL);
    const char *uri = editor_uri(editor, "a.ini");
    const char *request = editor_frame(
        scratch_text("{'jsonrpc': '2.0', 'id': 0, 'method': 'textDocument/foldingRange',"
                     " 'params': {'textDocument': {'uri': '%s'}}}",
                     uri));
    const char *opening = editor_frame(
        scratch_text("{'jsonrpc': '2.0', 'method': 'textDocument/didOpen',"
                     " 'params': {'textDocument': {'uri': '%s', 'text': '[emitter]%s'}}}",
                     uri, replaced(scratch_text("%09999d", 0), "0", "\\n;")));
    editor_write(editor, scratch_text("%s%s", opening,
                                      replaced(scratch_text("%0*d", IN_FLIGHT, 0), "0", request)));
    const time_t start = time(NULL);
    while (json_at(editor_receive(editor), "id")) {
        assert_true(time(NULL) - start < PATIENCE_SECONDS);
        editor_write(editor, request);
    }
    assert_int_equal(json_array_size(json_object_get(editor->diagnostics, uri)), 1);
    for (int i = 0; i < IN_FLIGHT; i++) editor_response(editor);
    editor_finish(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lifecycle_is_the_specifications),
        cmocka_unit_test(an_end_without_shutdown_is_a_failure),
        cmocka_unit_test(a_malformed_message_gets_an_error),
        cmocka_unit_test(a_cancelled_request_is_still_answered),
        cmocka_unit_test(what_is_past_a_limit_gets_an_error),
        cmocka_unit_test(columns_are_utf16_with_any_line_end),
        cmocka_unit_test(ranges_edit_a_buffer_in_turn),
        cmocka_unit_test(includes_follow_their_buffers),
        cmocka_unit_test(shaders_and_images_are_checked),
        cmocka_unit_test(other_programs_files_are_left_alone),
        cmocka_unit_test(half_a_surrogate_pair_is_one_column),
        cmocka_unit_test(no_edit_is_made_after_a_lost_change),
        cmocka_unit_test(a_line_past_its_limit_stops_no_request),
        cmocka_unit_test(endless_requests_do_not_hold_back_diagnostics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
