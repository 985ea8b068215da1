/* Keeps what the editor has said of itself, and speaks of files in its terms. */
#include "app/lsp/workspace/workspace.h"

#include "app/lsp/protocol/uri.h"
#include "app/system/files/path.h"
#include "effect/text/files.h"

void workspace_start(Workspace *workspace, json_t *params) {
    json_t *folders = json_object_get(params, "workspaceFolders");
    json_t *root = json_object_get(params, "rootUri");
    workspace->capabilities = json_incref(json_object_get(params, "capabilities"));
    workspace->published = json_object();
    workspace->folders = json_array();
    for (size_t i = 0; i < json_array_size(folders); i++) {
        json_t *uri = json_object_get(json_array_get(folders, i), "uri");
        if (json_is_string(uri)) json_array_append(workspace->folders, uri);
    }
    if (json_array_size(workspace->folders) == 0 && json_is_string(root))
        json_array_append(workspace->folders, root);
}

void workspace_free(Workspace *workspace) {
    while (workspace->buffers) workspace_close(workspace, workspace->buffers);
    overlay_free(&workspace->overlay);
    json_decref(workspace->capabilities);
    json_decref(workspace->folders);
    json_decref(workspace->published);
}

json_t *workspace_capability(const Workspace *workspace, const char *path) {
    json_t *found = workspace->capabilities;
    for (Span rest = span_of_text(path); rest.start < rest.end;)
        found = json_object_get(found, phrase_excerpt(span_split(&rest, '.')).text);
    return found;
}

mote_load_options workspace_load_options(Workspace *workspace) {
    mote_load_options options = mote_load_defaults();
    options.reader = overlay_reader(&workspace->overlay);
    options.follows_links = true;
    return options;
}

EffectIndex *workspace_index(Workspace *workspace, const char *path) {
    const mote_load_options options = workspace_load_options(workspace);
    return index_create(path, &options);
}

json_t *workspace_uri(const Workspace *workspace, const char *path) {
    const Buffer *buffer = workspace_find(workspace, path);
    return buffer ? json_string(buffer->uri) : uri_from_path(path);
}

/* Most editors take a byte order mark out of a buffer. Those that leave it in count it. */
json_t *workspace_range(const Workspace *workspace, const char *path, Range range) {
    const Buffer *buffer = range.start.line == 0 ? workspace_find(workspace, path) : NULL;
    if (buffer && buffer_has_byte_order_mark(buffer)) {
        range.start.column++;
        range.end.column += range.end.line == 0;
    }
    return range_json(range);
}

json_t *workspace_location(const Workspace *workspace, Span text) {
    return json_pack("{so so}", "uri", workspace_uri(workspace, text.source->path), "range",
                     workspace_span(workspace, text));
}

bool workspace_can_open(const Workspace *workspace, const char *path) {
    return path && !file_path_is_builtin(path) &&
           (path_is_taken(path) || workspace_find(workspace, path));
}
