#include "app/lsp/features/request.h"

json_t *request_fail(Request *request, RpcError error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    request->error = error;
    request->cause = phrase_format_list(format, arguments);
    va_end(arguments);
    return NULL;
}

bool request_can_edit(Request *request, const Buffer *buffer) {
    if (buffer->may_lag) {
        request_fail(request, RPC_REQUEST_FAILED,
                     "a change to %s may have been lost; edit it, or open it again", buffer->path);
    }
    return !buffer->may_lag;
}

bool request_is_at(const Request *request, Span text) {
    return span_holds(text, request->cursor);
}

Span request_find(const Request *request, Position position) {
    if (position.line == 0 && position.column > 0 && buffer_has_byte_order_mark(request->buffer))
        position.column--;
    const SourceText *source = request->cursor.source;
    const char *found =
        position_find((Span){NULL, source->text, source->text + source->size}, position);
    const char *code = source->code + (found - source->text);
    return (Span){source, code, code};
}

static bool find_buffer(Request *request) {
    const json_t *document = json_object_get(request->params, "textDocument");
    const char *uri = json_string_value(json_object_get(document, "uri"));
    request->buffer = uri ? workspace_find_uri(request->workspace, uri) : NULL;
    if (!uri) {
        request_fail(request, RPC_INVALID_PARAMS, "textDocument.uri must be a string");
    } else if (!request->buffer) {
        request_fail(request, RPC_INVALID_PARAMS, "this document is not open: %s", uri);
    }
    return request->buffer != NULL;
}

static bool index_effect(Request *request) {
    request->index = workspace_index(request->workspace, request->buffer->path);
    if (!request->index) {
        request_fail(request, RPC_INTERNAL_ERROR, "out of memory");
    } else if (request->index->file_count == 0) {
        request_fail(request, RPC_REQUEST_FAILED,
                     "this effect is past a limit, which its error names");
    } else if (buffer_may_be_effect(request->buffer, request->index)) {
        request->file = request->index->files;
        request->cursor.source = request->file->source;
    }
    return request->file != NULL;
}

static void find_shader(Request *request) {
    for (size_t i = 0; request->index && i < request->index->shader_count; i++) {
        const IndexShader *shader = &request->index->shaders[i];
        if (workspace_is_same_path(shader->source->path, request->buffer->path))
            request->shader = shader;
    }
}

static bool index_shader(Request *request) {
    for (const Buffer *user = request->workspace->buffers; user && !request->shader;
         user = user->next) {
        if (user->is_shader || (!user->is_stale && !buffer_reads(user, request->buffer->path)))
            continue;
        index_free(request->index);
        request->index = workspace_index(request->workspace, user->path);
        find_shader(request);
    }
    if (request->shader) request->cursor.source = request->shader->source;
    return request->shader != NULL;
}

static bool find_cursor(Request *request) {
    Position position;
    if (!position_read(json_object_get(request->params, "position"), &position)) {
        request_fail(request, RPC_INVALID_PARAMS, "position needs a line and a character from 0");
        return false;
    }
    request->cursor = request_find(request, position);
    return true;
}

static bool prepare(Request *request, RequestNeeds needs, bool in_shaders) {
    if (needs >= NEEDS_BUFFER && !find_buffer(request)) return false;
    if (needs < NEEDS_INDEX) return true;
    const bool is_indexed =
        request->buffer->is_shader ? in_shaders && index_shader(request) : index_effect(request);
    return is_indexed && (needs < NEEDS_CURSOR || find_cursor(request));
}

/* An index costs less than a millisecond, so each request has its own, which is never stale. */
json_t *request_run(Request *request, RequestNeeds needs, RequestHandler *handler,
                    bool in_shaders) {
    json_t *result = prepare(request, needs, in_shaders) ? handler(request) : NULL;
    index_free(request->index);
    request->index = NULL;
    return result;
}
