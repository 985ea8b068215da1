/* What the server knows of the editor: its abilities, its folders and its open buffers. */
#ifndef MOTE_APP_LSP_WORKSPACE_WORKSPACE_H
#define MOTE_APP_LSP_WORKSPACE_WORKSPACE_H

#include "app/lsp/protocol/positions.h"
#include "app/system/files/overlay.h"
#include "assets/scene.h"
#include "effect/index/index.h"

#define SHADER_EXTENSIONS ".glsl, .frag, .vert, .fs"

typedef struct Buffer {
    char *uri;  /* as the editor spells it */
    char *path; /* absolute; an untitled buffer has a name of its own in the first folder */
    char *text; /* as the editor has it, with its line ends and any byte order mark */
    size_t size;
    json_int_t version;
    bool is_shader;
    bool awaits_edit; /* the editor has been asked to change it, and has reported no change yet */
    bool may_lag;     /* a change may have been lost, so no edit is made until a whole text comes */
    bool was_effect;  /* it has surely been one, so no slip makes it another program's file */

    /* What its latest check found. */
    bool is_stale;    /* it has changed since, or a file that it names has */
    Scene scene;      /* empty unless it is an effect */
    json_t *findings; /* for each URI, an array of diagnostics; or null */

    struct Buffer *next;
} Buffer;

/* It starts zeroed. */
typedef struct Workspace {
    json_t *capabilities; /* the client's */
    json_t *folders;      /* an array of URIs */
    Buffer *buffers;
    Overlay overlay;   /* the buffers' texts, for the loader */
    json_t *published; /* for each URI, the diagnostics that the editor has been sent */
} Workspace;

/* ---- workspace.c ---- */

/* Takes in the parameters of `initialize`. */
void workspace_start(Workspace *workspace, json_t *params);
void workspace_free(Workspace *workspace);

/* One of the client's capabilities, such as "textDocument.hover.contentFormat", or NULL. */
json_t *workspace_capability(const Workspace *workspace, const char *path);

static inline bool workspace_client_can(const Workspace *workspace, const char *path) {
    return json_is_true(workspace_capability(workspace, path));
}

/* Options that read each open file from its buffer, and any other from the disk. */
mote_load_options workspace_load_options(Workspace *workspace);

/* The index of an effect as it now stands, for the caller to free; NULL if memory is out. */
EffectIndex *workspace_index(Workspace *workspace, const char *path);

/* A file's URI: its buffer's, if it is open. */
json_t *workspace_uri(const Workspace *workspace, const char *path);

/* A range of a file's decoded text, as the editor counts it. */
json_t *workspace_range(const Workspace *workspace, const char *path, Range range);

static inline json_t *workspace_span(const Workspace *workspace, Span text) {
    return workspace_range(workspace, text.source->path, range_of_span(text));
}

/* The protocol's Location of a span. */
json_t *workspace_location(const Workspace *workspace, Span text);

/* Whether the editor could show the file at a path, which may be null or a built-in's. */
bool workspace_can_open(const Workspace *workspace, const char *path);

/* ---- buffers.c ---- */

/* Whether two paths lead to one file, which need not have been saved. */
bool workspace_is_same_path(const char *first, const char *second);

/* The open buffer, or NULL. */
Buffer *workspace_find(const Workspace *workspace, const char *path);
Buffer *workspace_find_uri(const Workspace *workspace, const char *uri);

/* Opens a buffer, or replaces the one that has this URI. NULL if memory is out. */
Buffer *workspace_open(Workspace *workspace, const char *uri, Span text);

/* Replaces a range, or with null the whole text. False if memory is out. */
bool workspace_edit(Workspace *workspace, Buffer *buffer, const Range *range, Span text);

void workspace_close(Workspace *workspace, Buffer *buffer);

/* Notes that a change to a buffer was lost. With null, it may have been to any of them. */
void workspace_lose_change(Workspace *workspace, const Buffer *changed);

/* Makes stale each buffer that is this file, or was made from it at its latest check. */
void workspace_touch(Workspace *workspace, const char *path);

/* Whether it was made from this file at its latest check. */
bool buffer_reads(const Buffer *buffer, const char *path);

/* Its text with a range replaced, or with null the whole, for the caller to free. NULL if memory is
 * out. */
char *buffer_splice(const Buffer *buffer, const Range *range, Span text, size_t *size);

bool buffer_has_byte_order_mark(const Buffer *buffer);

/* Copies a text whose lines end in "\n", and ends them as the buffer's first line ends. `out` needs
 * room for twice the text and a 0 byte. Returns where that byte is. */
char *buffer_put_lines(const Buffer *buffer, Span text, char *out);

/* False if a buffer, whose index this is, is plainly another program's .ini file. */
bool buffer_may_be_effect(Buffer *buffer, const EffectIndex *index);

#endif
