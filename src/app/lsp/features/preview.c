/* The command that opens the player, and what the editor's other messages mean for that player. */
#include "app/lsp/features/features.h"

json_t *lsp_execute_command(Request *request) {
    const char *name = "", *uri = NULL;
    json_unpack(request->params, "{ss s[s]}", "command", &name, "arguments", &uri);
    if (strcmp(name, PREVIEW_COMMAND) != 0)
        return request_fail(request, RPC_INVALID_PARAMS, "the only command is " PREVIEW_COMMAND);
    if (!uri) return request_fail(request, RPC_INVALID_PARAMS, "its argument is a document's URI");
    const Buffer *buffer = workspace_find_uri(request->workspace, uri);
    if (!buffer)
        return request_fail(request, RPC_INVALID_PARAMS, "this document is not open: %s", uri);
    if (buffer->is_shader)
        return request_fail(request, RPC_REQUEST_FAILED, "preview the effect that has this shader");
    const int error = link_play(request->player, buffer->path);
    if (!error) return NULL;
    return request_fail(request, RPC_REQUEST_FAILED, "cannot start the player: %s",
                        strerror(error));
}

json_t *preview_code_action(const Buffer *buffer) {
    const char *title = "Preview this effect";
    return json_pack("{ss ss s{ss ss s[s]}}", "title", title, "kind", PREVIEW_KIND, "command",
                     "title", title, "command", PREVIEW_COMMAND, "arguments", buffer->uri);
}

json_t *lsp_cursor(Request *request) {
    Position position;
    if (!position_read(json_object_get(request->params, "position"), &position))
        return request_fail(request, RPC_INVALID_PARAMS, "position needs a line and a character");
    request->player->is_cursor_reported = true;
    link_move_cursor(request->player, request->buffer->path, position.line);
    return NULL;
}

void preview_infer_cursor(const Request *request) {
    if (!request->buffer || request->player->is_cursor_reported) return;
    const json_t *params = request->params;
    /* Of the requests with a range, only that for code actions has a context, and is at the cursor.
     */
    const json_t *selection =
        json_object_get(params, "context") ? json_object_get(params, "range") : NULL;
    Position position;
    if (position_read(json_object_get(params, "position"), &position) ||
        position_read(json_object_get(selection, "start"), &position))
        link_move_cursor(request->player, request->buffer->path, position.line);
}
