#include "app/lsp/workspace/changes.h"

#include "app/lsp/protocol/transport.h"

json_t *changes_text_edit(json_t *range, const char *text) {
    return json_pack("{so so}", "range", range, "newText", transport_text(text));
}

void changes_add(json_t *changes, const char *uri, json_t *edit) {
    if (!json_object_get(changes, uri)) json_object_set_new(changes, uri, json_array());
    json_array_append_new(json_object_get(changes, uri), edit);
}

json_t *changes_finish(const Workspace *workspace, json_t *changes) {
    if (!workspace_client_can(workspace, "workspace.workspaceEdit.documentChanges"))
        return json_pack("{so}", "changes", changes);
    json_t *documents = json_array(), *edits;
    const char *uri;
    json_object_foreach(changes, uri, edits) {
        const Buffer *buffer = workspace_find_uri(workspace, uri);
        json_t *version = buffer ? json_integer(buffer->version) : json_null();
        json_array_append_new(documents, json_pack("{s{ss so} sO}", "textDocument", "uri", uri,
                                                   "version", version, "edits", edits));
    }
    json_decref(changes);
    return json_pack("{so}", "documentChanges", documents);
}
