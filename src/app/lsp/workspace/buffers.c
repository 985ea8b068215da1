/* Keeps the text of each open buffer, and lays it over its file. */
#include "app/lsp/protocol/uri.h"
#include "app/lsp/workspace/workspace.h"
#include "app/system/files/path.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

bool workspace_is_same_path(const char *first, const char *second) {
    return strcmp(first, second) == 0 || path_is_same_file(first, second);
}

Buffer *workspace_find(const Workspace *workspace, const char *path) {
    Buffer *linked = NULL;
    for (Buffer *buffer = workspace->buffers; buffer; buffer = buffer->next) {
        if (strcmp(buffer->path, path) == 0) return buffer;
        if (!linked && path_is_same_file(buffer->path, path)) linked = buffer;
    }
    return linked;
}

static char *path_of(const Workspace *workspace, const char *uri) {
    const char *first = json_string_value(json_array_get(workspace->folders, 0));
    char *folder = first ? uri_to_path(first, NULL) : NULL, present[PATH_MAX];
    char *path = uri_to_path(uri, folder ? folder : getcwd(present, sizeof present) ? present : "");
    free(folder);
    return path;
}

/* An editor may encode one URI in more than one way. */
Buffer *workspace_find_uri(const Workspace *workspace, const char *uri) {
    char *path = path_of(workspace, uri);
    Buffer *buffer = workspace->buffers;
    while (buffer && strcmp(buffer->uri, uri) != 0 && !(path && strcmp(buffer->path, path) == 0))
        buffer = buffer->next;
    free(path);
    return buffer;
}

bool buffer_reads(const Buffer *buffer, const char *path) {
    for (size_t i = 0; i < buffer->scene.file_count; i++) {
        if (workspace_is_same_path(buffer->scene.files[i], path)) return true;
    }
    return false;
}

void workspace_touch(Workspace *workspace, const char *path) {
    for (Buffer *buffer = workspace->buffers; buffer; buffer = buffer->next) {
        if (!buffer->is_stale)
            buffer->is_stale = strcmp(buffer->path, path) == 0 || buffer_reads(buffer, path);
    }
}

char *buffer_splice(const Buffer *buffer, const Range *range, Span text, size_t *size) {
    const Span old = {NULL, buffer->text, buffer->text + buffer->size};
    const size_t before = range ? (size_t)(position_find(old, range->start) - old.start) : 0;
    const size_t after = range ? (size_t)(old.end - position_find(old, range->end)) : 0;
    *size = before + span_length(text) + after;
    char *edited = calloc(*size + 1, 1);
    if (!edited) return NULL;
    memcpy(edited, old.start, before);
    memcpy(edited + before, text.start, span_length(text));
    memcpy(edited + *size - after, old.end - after, after);
    return edited;
}

bool workspace_edit(Workspace *workspace, Buffer *buffer, const Range *range, Span text) {
    size_t size;
    char *edited = buffer_splice(buffer, range, text, &size);
    if (!edited) return false;
    if (!range) buffer->may_lag = false;
    buffer->awaits_edit = buffer->may_lag;
    free(buffer->text);
    buffer->text = edited;
    buffer->size = size;
    workspace_touch(workspace, buffer->path);
    return overlay_set(&workspace->overlay, buffer->path, edited, size);
}

/* The player's values are an edit too, and wait as they do for any change that is still to come. */
void workspace_lose_change(Workspace *workspace, const Buffer *changed) {
    for (Buffer *buffer = workspace->buffers; buffer; buffer = buffer->next) {
        if (!changed || buffer == changed) buffer->may_lag = buffer->awaits_edit = true;
    }
}

static void free_buffer(Buffer *buffer) {
    scene_free(&buffer->scene);
    json_decref(buffer->findings);
    free(buffer->uri);
    free(buffer->path);
    free(buffer->text);
    free(buffer);
}

Buffer *workspace_open(Workspace *workspace, const char *uri, Span text) {
    Buffer *earlier = workspace_find_uri(workspace, uri);
    if (earlier) workspace_close(workspace, earlier);
    Buffer *buffer = malloc(sizeof *buffer);
    if (!buffer) return NULL;
    *buffer = (Buffer){strdup(uri), path_of(workspace, uri), strdup(""), .is_stale = true,
                       .next = workspace->buffers};
    if (buffer->uri && buffer->path && buffer->text &&
        workspace_edit(workspace, buffer, NULL, text))
        return workspace->buffers = buffer;
    free_buffer(buffer);
    return NULL;
}

void workspace_close(Workspace *workspace, Buffer *buffer) {
    Buffer **link = &workspace->buffers;
    while (*link != buffer) link = &(*link)->next;
    *link = buffer->next;
    overlay_drop(&workspace->overlay, buffer->path);
    workspace_touch(workspace, buffer->path);
    free_buffer(buffer);
}

bool buffer_may_be_effect(Buffer *buffer, const EffectIndex *index) {
    if (buffer->is_shader) return false;
    buffer->was_effect |= index_is_surely_effect(index);
    return buffer->was_effect || index_may_be_effect(index);
}

bool buffer_has_byte_order_mark(const Buffer *buffer) {
    return strncmp(buffer->text, "\xEF\xBB\xBF", 3) == 0;
}

static const char *buffer_line_end(const Buffer *buffer) {
    const char *end = buffer->text + strcspn(buffer->text, "\r\n");
    return *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

char *buffer_put_lines(const Buffer *buffer, Span text, char *out) {
    *out = '\0';
    for (const char *in = text.start; in < text.end; in++)
        out = stpcpy(out, *in == '\n' ? buffer_line_end(buffer) : (char[]){*in, '\0'});
    return out;
}
