/* The handlers of the protocol's methods, under the files that hold them. */
#ifndef MOTE_APP_LSP_FEATURES_FEATURES_H
#define MOTE_APP_LSP_FEATURES_FEATURES_H

#include "app/lsp/features/request.h"

/* synchronise.c */
RequestHandler lsp_initialized, lsp_did_open, lsp_did_change, lsp_did_save, lsp_did_close,
    lsp_did_change_files;

/* diagnostics.c. This checks each stale buffer, and sends the editor what has changed. */
void diagnostics_publish(Workspace *workspace);

#endif
