/* The handlers of the protocol's methods, under the files that hold them. */
#ifndef MOTE_APP_LSP_FEATURES_FEATURES_H
#define MOTE_APP_LSP_FEATURES_FEATURES_H

#include "app/lsp/features/request.h"

/* synchronise.c */
RequestHandler lsp_initialized, lsp_did_open, lsp_did_change, lsp_did_save, lsp_did_close,
    lsp_did_change_files;

/* diagnostics.c. This checks each stale buffer, and sends the editor what has changed. */
void diagnostics_publish(Workspace *workspace);

/* The protocol's Diagnostic, as it is published. */
json_t *diagnostics_describe(const Workspace *workspace, const mote_diagnostic *diagnostic);

/* fixes.c */
RequestHandler lsp_code_action;

/* hover.c */
RequestHandler lsp_hover;

/* navigation.c */
RequestHandler lsp_definition, lsp_references, lsp_document_highlight;

/* rename.c */
RequestHandler lsp_prepare_rename, lsp_rename;

/* outline.c */
RequestHandler lsp_document_symbol, lsp_folding_range, lsp_document_link;

/* colors.c */
RequestHandler lsp_document_color, lsp_color_presentation;

/* formatting.c */
RequestHandler lsp_formatting, lsp_range_formatting;

/* preview.c */
#define PREVIEW_COMMAND "mote.preview"
#define PREVIEW_KIND "source" /* editors show no light bulb for a code action of this kind */
RequestHandler lsp_execute_command, lsp_cursor;

/* The CodeAction that runs the command on a buffer. */
json_t *preview_code_action(const Buffer *buffer);

/* Takes a request's place as the cursor, unless the editor reports that itself. */
void preview_infer_cursor(const Request *request);

#endif
