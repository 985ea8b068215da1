#include "app/editor.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120 };

#define ALL_CAPABILITIES                                                                           \
    "{'workspace': {'workspaceEdit': {'documentChanges': true}}, 'textDocument': {"                \
    "'publishDiagnostics': {'versionSupport': true}, 'rename': {'prepareSupport': true},"          \
    "'hover': {'contentFormat': ['markdown']},"                                                    \
    "'documentSymbol': {'hierarchicalDocumentSymbolSupport': true},"                               \
    "'codeAction': {'isPreferredSupport': true, 'codeActionLiteralSupport': {}}}}"

/* ---- JSON ---- */

/* It stays reachable, so that it is no leak. */
static json_t *kept(json_t *json) {
    static json_t *all;
    if (!all) all = json_array();
    assert_non_null(json);
    json_array_append_new(all, json);
    return json;
}

json_t *json_of(const char *text) {
    return kept(json_loads(replaced(text, "'", "\""), JSON_DECODE_ANY, NULL));
}

const char *text_of_json(const json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
    const char *copy = scratch_text("%s", text ? text : "nothing");
    free(text);
    return copy;
}

json_t *json_at(const json_t *json, const char *path) {
    for (char *rest, *step = strtok_r(scratch_text("%s", path), ".", &rest); step;
         step = strtok_r(NULL, ".", &rest)) {
        json = json_is_array(json) ? json_array_get(json, strtoul(step, NULL, 10))
                                   : json_object_get(json, step);
    }
    return (json_t *)json;
}

const char *string_at(const json_t *json, const char *path) {
    const char *text = json_string_value(json_at(json, path));
    if (!text) fail_msg("no string at %s in %s", path, text_of_json(json));
    return text;
}

const char *range_at(const json_t *json, const char *path) {
    int numbers[4];
    if (json_unpack(json_at(json, path), "{s{si si} s{si si}}", "start", "line", &numbers[0],
                    "character", &numbers[1], "end", "line", &numbers[2], "character", &numbers[3]))
        fail_msg("no range at %s in %s", path, text_of_json(json));
    return scratch_text("%d:%d-%d:%d", numbers[0], numbers[1], numbers[2], numbers[3]);
}

/* ---- Messages ---- */

void editor_write(Editor *editor, const char *bytes) {
    assert_true(fputs(bytes, editor->to_server) >= 0 && fflush(editor->to_server) == 0);
}

static const char *framed(const char *body) {
    return scratch_text("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
}

const char *editor_frame(const char *json_with_apostrophes) {
    return framed(replaced(json_with_apostrophes, "'", "\""));
}

static void send_message(Editor *editor, json_t *id, const char *method, json_t *params) {
    json_t *message = json_pack("{ss so* ss sO*}", "jsonrpc", "2.0", "id", id, "method", method,
                                "params", params);
    editor_write(editor, framed(text_of_json(message)));
    json_decref(message);
}

void editor_notify(Editor *editor, const char *method, json_t *params) {
    send_message(editor, NULL, method, params);
}

json_t *editor_receive(Editor *editor) {
    char header[64], blank[8];
    alarm(PATIENCE_SECONDS);
    if (!fgets(header, sizeof header, editor->from_server)) fail_msg("the server has gone");
    const size_t size = strtoul(header + strlen("Content-Length: "), NULL, 10);
    assert_string_equal(header, scratch_text("Content-Length: %zu\r\n", size));
    assert_string_equal(fgets(blank, sizeof blank, editor->from_server), "\r\n");
    char *body = scratch_memory(size + 1);
    assert_int_equal(fread(body, 1, size, editor->from_server), size);
    alarm(0);
    json_t *message = kept(json_loadb(body, size, JSON_ALLOW_NUL, NULL));
    assert_string_equal(string_at(message, "jsonrpc"), "2.0");
    if (json_at(message, "params.diagnostics")) {
        json_object_set(editor->diagnostics, string_at(message, "params.uri"),
                        json_at(message, "params.diagnostics"));
    } else if (json_at(message, "method")) {
        json_array_append(editor->heard, message);
    }
    return message;
}

json_t *editor_response(Editor *editor) {
    json_t *message = editor_receive(editor);
    while (json_at(message, "method")) message = editor_receive(editor);
    assert_true(!json_at(message, "result") != !json_at(message, "error"));
    return message;
}

json_t *editor_call(Editor *editor, const char *method, json_t *params) {
    send_message(editor, json_integer(++editor->last_id), method, params);
    json_t *response = editor_response(editor);
    assert_int_equal(json_integer_value(json_at(response, "id")), editor->last_id);
    return response;
}

/* ---- Starting and ending ---- */

Editor *editor_launch(void) {
    int input[2], output[2];
    const char *program = mote_path();
    signal(SIGPIPE, SIG_IGN);
    assert_int_equal(pipe(input) | pipe(output), 0);
    for (int i = 0; i < 4; i++) fcntl(i < 2 ? input[i] : output[i - 2], F_SETFD, FD_CLOEXEC);
    const pid_t id = fork();
    if (id == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        execl(program, program, "lsp", (char *)NULL);
        _exit(127);
    }
    close(input[0]);
    close(output[1]);
    Editor *editor = scratch_memory(sizeof *editor);
    *editor = (Editor){id,
                       fdopen(input[1], "w"),
                       fdopen(output[0], "r"),
                       scratch_folder(),
                       .diagnostics = json_of("{}"),
                       .heard = json_of("[]")};
    return editor;
}

Editor *editor_start(const char *capabilities) {
    Editor *editor = editor_launch();
    const char *params =
        scratch_text("{'processId': null, 'rootUri': 'file://%s', "
                     "'capabilities': %s}",
                     editor->folder, capabilities ? capabilities : ALL_CAPABILITIES);
    editor->capabilities =
        json_at(editor_call(editor, "initialize", json_of(params)), "result.capabilities");
    editor_notify(editor, "initialized", json_of("{}"));
    return editor;
}

int editor_hang_up(Editor *editor) {
    int status = 0;
    fclose(editor->to_server);
    alarm(PATIENCE_SECONDS);
    while (fgetc(editor->from_server) != EOF) continue;
    waitpid(editor->id, &status, 0);
    alarm(0);
    fclose(editor->from_server);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void editor_finish(Editor *editor) {
    assert_ptr_equal(json_at(editor_call(editor, "shutdown", NULL), "result"), json_null());
    editor_notify(editor, "exit", NULL);
    assert_int_equal(editor_hang_up(editor), 0);
}

/* ---- Buffers ---- */

const char *editor_uri(const Editor *editor, const char *name) {
    return strchr(name, ':') ? name : scratch_text("file://%s/%s", editor->folder, name);
}

/* Moves a line and a UTF-16 column past one byte. */
static void count_byte(const char *byte, int *line, int *column) {
    if (*byte == '\n' || (*byte == '\r' && byte[1] != '\n')) {
        ++*line;
        *column = 0;
    } else if ((*byte & 0xC0) != 0x80) {
        *column += (unsigned char)*byte >= 0xF0 ? 2 : 1;
    }
}

void editor_point(Editor *editor, const char *text) {
    const char *mark = strchr(text, '^');
    editor->line = editor->column = 0;
    for (; mark && text < mark; text++) count_byte(text, &editor->line, &editor->column);
}

static void take_text(Editor *editor, const char *name, const char *text) {
    editor->uri = editor_uri(editor, name);
    editor->text = replaced(text, "^", "");
    editor_point(editor, text);
}

void editor_open(Editor *editor, const char *name, const char *text) {
    take_text(editor, name, text);
    editor_notify(
        editor, "textDocument/didOpen",
        kept(json_pack("{s{ss ss si ss}}", "textDocument", "uri", editor->uri, "languageId", "ini",
                       "version", ++editor->version, "text", editor->text)));
}

void editor_change(Editor *editor, const char *name, const char *text) {
    take_text(editor, name, text);
    editor_notify(
        editor, "textDocument/didChange",
        kept(json_pack("{s{ss si} s[{ss}]}", "textDocument", "uri", editor->uri, "version",
                       ++editor->version, "contentChanges", "text", editor->text)));
}

void editor_close(Editor *editor, const char *name) {
    editor_notify(editor, "textDocument/didClose",
                  kept(json_pack("{s{ss}}", "textDocument", "uri", editor_uri(editor, name))));
}

json_t *editor_try(Editor *editor, const char *method, const char *more) {
    json_t *params = kept(json_pack("{s{ss} s{si si}}", "textDocument", "uri", editor->uri,
                                    "position", "line", editor->line, "character", editor->column));
    json_object_update(params, json_of(more));
    return editor_call(editor, scratch_text("textDocument/%s", method), params);
}

json_t *editor_ask(Editor *editor, const char *method, const char *more) {
    json_t *response = editor_try(editor, method, more);
    if (!json_at(response, "result")) fail_msg("%s: %s", method, text_of_json(response));
    return json_at(response, "result");
}

/* Once the diagnostics of a new buffer have come, so have those of every earlier change. */
json_t *editor_diagnostics(Editor *editor, const char *name) {
    const char *uri = scratch_text("untitled:wait%d", ++editor->version);
    editor_notify(editor, "textDocument/didOpen",
                  kept(json_pack("{s{ss ss}}", "textDocument", "uri", uri, "text", "")));
    while (!json_object_get(editor->diagnostics, uri)) editor_receive(editor);
    editor_close(editor, uri);
    editor_call(editor, "$/nothing", NULL);
    return json_object_get(editor->diagnostics, editor_uri(editor, name));
}

static size_t offset_of(const char *text, const json_t *position) {
    const json_int_t goal_line = json_integer_value(json_at(position, "line"));
    const json_int_t goal_column = json_integer_value(json_at(position, "character"));
    size_t offset = 0;
    for (int line = 0, column = 0; line != goal_line || column != goal_column; offset++) {
        if (!text[offset]) fail_msg("%s is not in the text", text_of_json(position));
        count_byte(text + offset, &line, &column);
    }
    while ((text[offset] & 0xC0) == 0x80) offset++;
    return offset;
}

const char *text_after_edits(const char *text, const json_t *edits) {
    json_t *left = kept(json_deep_copy(edits));
    for (size_t limit = strlen(text); json_array_size(left) > 0;) {
        size_t last = 0, start = 0;
        for (size_t i = 0; i < json_array_size(left); i++) {
            const size_t offset = offset_of(text, json_at(json_array_get(left, i), "range.start"));
            if (offset >= start) last = i, start = offset;
        }
        const json_t *edit = json_array_get(left, last);
        const size_t end = offset_of(text, json_at(edit, "range.end"));
        assert_true(start <= end && end <= limit);
        text = scratch_text("%.*s%s%s", (int)start, text, string_at(edit, "newText"), text + end);
        limit = start;
        json_array_remove(left, last);
    }
    return text;
}

json_t *editor_edits_for(const Editor *editor, const json_t *workspace_edit, const char *name) {
    const char *uri = editor_uri(editor, name);
    const json_t *documents = json_at(workspace_edit, "documentChanges");
    for (size_t i = 0; i < json_array_size(documents); i++) {
        const json_t *document = json_array_get(documents, i);
        if (strcmp(string_at(document, "textDocument.uri"), uri) == 0)
            return json_at(document, "edits");
    }
    return json_object_get(json_at(workspace_edit, "changes"), uri);
}

const char *strings_of(const json_t *array, const char *path) {
    size_t size = sizeof " ";
    for (size_t i = 0; i < json_array_size(array); i++)
        size += strlen(string_at(json_array_get(array, i), path)) + 1;
    char *joined = scratch_memory(size), *end = stpcpy(joined, " ");
    for (size_t i = 0; i < json_array_size(array); i++)
        end = stpcpy(stpcpy(end, string_at(json_array_get(array, i), path)), " ");
    return joined;
}

const char *editor_range_here(const Editor *editor, const char *more) {
    const char *here = scratch_text("{'line': %d, 'character': %d}", editor->line, editor->column);
    return scratch_text("{'range': {'start': %s, 'end': %s}%s%s}", here, here, *more ? ", " : "",
                        more);
}
