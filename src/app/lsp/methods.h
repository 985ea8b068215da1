/* The table of the methods that the server handles, apart from those that start and end it. */
#ifndef MOTE_APP_LSP_METHODS_H
#define MOTE_APP_LSP_METHODS_H

#include "app/lsp/features/request.h"

typedef struct Method {
    const char *name;
    RequestHandler *handler;
    RequestNeeds needs;
    bool is_notification;
    bool in_shaders;                  /* it serves a shader's buffer too */
    const char *capability, *options; /* how it is announced, if it is; null options mean true */
} Method;

/* NULL if there is no such method. */
const Method *methods_find(const char *name);

/* The server's capabilities, for this client. */
json_t *methods_describe(const Workspace *workspace);

#endif
