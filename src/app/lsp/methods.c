#include "app/lsp/methods.h"

#include "app/lsp/completion/completion.h"
#include "app/lsp/features/features.h"

#define NOTIFICATION .is_notification = true
#define IN_SHADERS .in_shaders = true

/* Ranges are understood, but whole texts are asked for: they are small, and after a message that
 * could not be read, the next one puts the buffer right. */
#define SYNC_OPTIONS "{\"openClose\": true, \"change\": 1, \"save\": true}"

#define COMPLETION_OPTIONS "{\"triggerCharacters\": [\"[\", \"$\", \".\", \"/\"]}"

static const Method methods[] = {
    {"initialized", lsp_initialized, NEEDS_NOTHING, NOTIFICATION},
    {"textDocument/didOpen", lsp_did_open, NEEDS_NOTHING, NOTIFICATION},
    {"textDocument/didChange", lsp_did_change, NEEDS_BUFFER, NOTIFICATION,
     .capability = "textDocumentSync", .options = SYNC_OPTIONS},
    {"textDocument/didSave", lsp_did_save, NEEDS_NOTHING, NOTIFICATION},
    {"textDocument/didClose", lsp_did_close, NEEDS_BUFFER, NOTIFICATION},
    {"workspace/didChangeWatchedFiles", lsp_did_change_files, NEEDS_NOTHING, NOTIFICATION},
    {"textDocument/codeAction", lsp_code_action, NEEDS_INDEX, IN_SHADERS,
     .capability = "codeActionProvider"},
    {"textDocument/completion", lsp_completion, NEEDS_CURSOR, IN_SHADERS,
     .capability = "completionProvider", .options = COMPLETION_OPTIONS},
    {"textDocument/hover", lsp_hover, NEEDS_CURSOR, IN_SHADERS, .capability = "hoverProvider"},
    {"textDocument/definition", lsp_definition, NEEDS_CURSOR, IN_SHADERS,
     .capability = "definitionProvider"},
    {"textDocument/references", lsp_references, NEEDS_CURSOR, IN_SHADERS,
     .capability = "referencesProvider"},
    {"textDocument/documentHighlight", lsp_document_highlight, NEEDS_CURSOR, IN_SHADERS,
     .capability = "documentHighlightProvider"},
    {"textDocument/prepareRename", lsp_prepare_rename, NEEDS_CURSOR, IN_SHADERS},
    {"textDocument/rename", lsp_rename, NEEDS_CURSOR, IN_SHADERS, .capability = "renameProvider"},
    {"textDocument/documentSymbol", lsp_document_symbol, NEEDS_INDEX,
     .capability = "documentSymbolProvider"},
    {"textDocument/foldingRange", lsp_folding_range, NEEDS_INDEX,
     .capability = "foldingRangeProvider"},
    {"textDocument/documentLink", lsp_document_link, NEEDS_INDEX,
     .capability = "documentLinkProvider", .options = "{}"},
    {"textDocument/documentColor", lsp_document_color, NEEDS_INDEX, .capability = "colorProvider"},
    {"textDocument/colorPresentation", lsp_color_presentation, NEEDS_INDEX, .capability = NULL},
    {"textDocument/formatting", lsp_formatting, NEEDS_INDEX,
     .capability = "documentFormattingProvider"},
    {"textDocument/rangeFormatting", lsp_range_formatting, NEEDS_INDEX,
     .capability = "documentRangeFormattingProvider"},
    {"workspace/executeCommand", lsp_execute_command, NEEDS_NOTHING,
     .capability = "executeCommandProvider",
     .options = "{\"commands\": [\"" PREVIEW_COMMAND "\"]}"},
    {"mote/cursor", lsp_cursor, NEEDS_BUFFER, NOTIFICATION},
};

const Method *methods_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (strcmp(methods[i].name, name) == 0) return &methods[i];
    }
    return NULL;
}

json_t *methods_describe(const Workspace *workspace) {
    json_t *capabilities = json_pack("{ss}", "positionEncoding", "utf-16");
    for (const Method *method = methods; method < methods + COUNT_OF(methods); method++) {
        if (!method->capability) continue;
        json_object_set_new(capabilities, method->capability,
                            method->options ? json_loads(method->options, 0, NULL) : json_true());
    }
    if (workspace_client_can(workspace, "textDocument.rename.prepareSupport"))
        json_object_update_existing_new(
            capabilities, json_pack("{s{sb}}", "renameProvider", "prepareProvider", true));
    return capabilities;
}
