/* Follows the editor's buffers, and the files that change on the disk. */
#include "app/lsp/features/features.h"
#include "app/lsp/protocol/uri.h"

#include <stdlib.h>

#define WATCHED_FILES "**/*.{ini,glsl,frag,png,jpg,jpeg,bmp,tga,obj,gltf,glb,fbx,ttf,otf}"

json_t *lsp_initialized(Request *request) {
    if (!workspace_client_can(request->workspace,
                              "workspace.didChangeWatchedFiles.dynamicRegistration"))
        return NULL;
    transport_request("watch", "client/registerCapability",
                      json_pack("{s[{ss ss s{s[{ss}]}}]}", "registrations", "id", "watch", "method",
                                "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                                "globPattern", WATCHED_FILES));
    return NULL;
}

static Span text_of(const json_t *string) {
    const char *text = json_string_value(string);
    return (Span){NULL, text, text + json_string_length(string)};
}

static bool is_shader(const char *path, const char *language) {
    const char *extension = strrchr(path, '.');
    return (language && strcmp(language, "glsl") == 0) ||
           (extension && span_is_in(span_of_text(extension), SHADER_EXTENSIONS));
}

json_t *lsp_did_open(Request *request) {
    const json_t *document = json_object_get(request->params, "textDocument");
    const json_t *text = json_object_get(document, "text");
    const char *uri = json_string_value(json_object_get(document, "uri"));
    if (!uri || !json_is_string(text))
        return request_fail(request, RPC_INVALID_PARAMS, "textDocument needs a uri and a text");
    Buffer *buffer = request->buffer = workspace_open(request->workspace, uri, text_of(text));
    if (!buffer) return request_fail(request, RPC_INTERNAL_ERROR, "out of memory");
    buffer->version = json_integer_value(json_object_get(document, "version"));
    buffer->is_shader =
        is_shader(buffer->path, json_string_value(json_object_get(document, "languageId")));
    return NULL;
}

static void take_change(Request *request, const json_t *change) {
    const json_t *text = json_object_get(change, "text");
    const json_t *where = json_object_get(change, "range");
    const bool has_range = where && !json_is_null(where);
    Range range;
    if (!json_is_string(text) || (has_range && !range_read(where, &range))) {
        request_fail(request, RPC_INVALID_PARAMS, "a change has a bad text or range");
    } else if (!workspace_edit(request->workspace, request->buffer, has_range ? &range : NULL,
                               text_of(text))) {
        request_fail(request, RPC_INTERNAL_ERROR, "out of memory");
    }
}

json_t *lsp_did_change(Request *request) {
    const json_t *document = json_object_get(request->params, "textDocument");
    const json_t *changes = json_object_get(request->params, "contentChanges");
    request->buffer->version = json_integer_value(json_object_get(document, "version"));
    overlay_free(&request->player->trial);
    if (!json_is_array(changes))
        request_fail(request, RPC_INVALID_PARAMS, "contentChanges must be an array");
    for (size_t i = 0; i < json_array_size(changes) && request->error == RPC_OK; i++)
        take_change(request, json_array_get(changes, i));
    if (request->error != RPC_OK) workspace_lose_change(request->workspace, request->buffer);
    return NULL;
}

/* Not every editor watches the disk, so a save is the time to look at it again. */
json_t *lsp_did_save(Request *request) {
    for (Buffer *buffer = request->workspace->buffers; buffer; buffer = buffer->next)
        buffer->is_stale = true;
    return NULL;
}

json_t *lsp_did_close(Request *request) {
    overlay_free(&request->player->trial);
    workspace_close(request->workspace, request->buffer);
    request->buffer = NULL;
    return NULL;
}

json_t *lsp_did_change_files(Request *request) {
    const json_t *changes = json_object_get(request->params, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *uri = json_string_value(json_object_get(json_array_get(changes, i), "uri"));
        char *path = uri ? uri_to_path(uri, NULL) : NULL;
        if (path) workspace_touch(request->workspace, path);
        free(path);
    }
    return NULL;
}
