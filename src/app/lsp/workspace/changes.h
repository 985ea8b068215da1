/* Builds the edits that the server asks the editor to make. */
#ifndef MOTE_APP_LSP_WORKSPACE_CHANGES_H
#define MOTE_APP_LSP_WORKSPACE_CHANGES_H

#include "app/lsp/workspace/workspace.h"

/* A TextEdit. It takes over the caller's hold on `range`. */
json_t *changes_text_edit(json_t *range, const char *text);

/* Adds a TextEdit, which it takes over, to `changes`: an object with an array for each URI. */
void changes_add(json_t *changes, const char *uri, json_t *edit);

/* Takes over such an object, and gives a WorkspaceEdit. If the editor understands them, that has
 * the buffers' versions, so that it is not made to a text that has changed since. */
json_t *changes_finish(const Workspace *workspace, json_t *changes);

#endif
