/* What the handler of a method is given. The table in methods.c says which parts it needs. */
#ifndef MOTE_APP_LSP_FEATURES_REQUEST_H
#define MOTE_APP_LSP_FEATURES_REQUEST_H

#include "app/lsp/player/link.h"
#include "app/lsp/protocol/transport.h"
#include "app/lsp/workspace/workspace.h"

/* Each includes those before it. A request about a file that is no effect, or is past a limit, is
 * answered without its handler: with null, or with an error that names the limit. */
typedef enum RequestNeeds {
    NEEDS_NOTHING,
    NEEDS_BUFFER, /* `textDocument` is open */
    NEEDS_INDEX,
    NEEDS_CURSOR /* there is a `position` */
} RequestNeeds;

typedef struct Request {
    Workspace *workspace;
    PlayerLink *player;
    json_t *params;
    Buffer *buffer;
    EffectIndex *index;        /* for a shader, that of an open effect that names it */
    const IndexFile *file;     /* the buffer's; null for a shader */
    const IndexShader *shader; /* the buffer's; null for an effect */
    Span cursor;               /* empty, and in the buffer's source */

    RpcError error;
    Phrase cause;
} Request;

/* Gives the result, or NULL for null. A notification's result is dropped, and its error is shown in
 * the editor's log. */
typedef json_t *RequestHandler(Request *request);

/* Makes the request fail, and returns NULL. */
PHRASE_FORMAT(3) json_t *request_fail(Request *request, RpcError error, const char *format, ...);

/* Finds what the handler needs, and calls it if that is there. */
json_t *request_run(Request *request, RequestNeeds needs, RequestHandler *handler, bool in_shaders);

/* Whether edits may be worked out from a buffer's text. If not, it makes the request fail. */
bool request_can_edit(Request *request, const Buffer *buffer);

/* The empty span at a position of the buffer. */
Span request_find(const Request *request, Position position);

/* Whether the cursor is in a span, or at either end of it. */
bool request_is_at(const Request *request, Span text);

#endif
