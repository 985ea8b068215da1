/* Stands in for an editor: starts the real `mote lsp`, and talks to it through its pipes. Nothing
 * here needs freeing. A server that dies or falls silent fails the test.
 *
 * JSON is written with ' for ", and in a text `^` marks the cursor:
 *
 *     Editor *editor = editor_start(NULL);
 *     editor_open(editor, "a.ini", "[emitter]\nra^");
 *     json_t *items = editor_ask(editor, "completion", "{}");
 */
#ifndef MOTE_TESTS_EDITOR_H
#define MOTE_TESTS_EDITOR_H

#include "app/run.h"

#include <jansson.h>
#include <stdio.h>

typedef struct Editor {
    pid_t id;
    FILE *to_server, *from_server;
    const char *folder; /* new and empty; the workspace's root */
    const char *uri;    /* of the buffer that was last opened or changed */
    const char *text;   /* its text, without the mark */
    int line, column;   /* of the mark */
    int last_id, version;
    json_t *capabilities; /* the server's */
    json_t *diagnostics;  /* by URI, the latest that were published */
    json_t *heard;        /* every other notification or request of the server's */
} Editor;

/* The first leaves `initialize` to the test. With null capabilities, the editor can do it all. */
Editor *editor_launch(void);
Editor *editor_start(const char *capabilities);

/* Shuts the server down, and expects it to exit with 0. */
void editor_finish(Editor *editor);

/* Closes the server's input, and gives its exit status. */
int editor_hang_up(Editor *editor);

json_t *json_of(const char *text);
const char *text_of_json(const json_t *json);

/* What lies at a path such as "0.range.start.line", or NULL; and the same as a string. */
json_t *json_at(const json_t *json, const char *path);
const char *string_at(const json_t *json, const char *path);

/* "line:column-line:column" for a range. */
const char *range_at(const json_t *json, const char *path);

void editor_write(Editor *editor, const char *bytes);
const char *editor_frame(const char *json_with_apostrophes);
void editor_notify(Editor *editor, const char *method, json_t *params);

/* The next response, or the next message of any kind. */
json_t *editor_response(Editor *editor);
json_t *editor_receive(Editor *editor);

/* Sends a request, and gives its whole response. */
json_t *editor_call(Editor *editor, const char *method, json_t *params);

/* A name with a colon is a URI already. Any other is a file in the editor's folder. */
const char *editor_uri(const Editor *editor, const char *name);
void editor_open(Editor *editor, const char *name, const char *text);
void editor_change(Editor *editor, const char *name, const char *text);
void editor_close(Editor *editor, const char *name);

/* Moves the cursor to the mark in a copy of the buffer's text, and tells the server nothing. */
void editor_point(Editor *editor, const char *text);

/* Sends textDocument/METHOD for the cursor, with more parameters. The first gives the whole
 * response, and the second a result, which there must be. */
json_t *editor_try(Editor *editor, const char *method, const char *more);
json_t *editor_ask(Editor *editor, const char *method, const char *more);

/* A file's diagnostics once the server has caught up, or NULL if it has never sent any. */
json_t *editor_diagnostics(Editor *editor, const char *name);

/* A text after an array of TextEdits. */
const char *text_after_edits(const char *text, const json_t *edits);

/* The TextEdits that a WorkspaceEdit of either form has for a file, or NULL. */
json_t *editor_edits_for(const Editor *editor, const json_t *workspace_edit, const char *name);

/* The string at a path in each item of an array, each with a space before and after it. */
const char *strings_of(const json_t *array, const char *path);

/* Parameters with a `range` of nothing at the cursor, and then `more` without its braces. */
const char *editor_range_here(const Editor *editor, const char *more);

#endif
