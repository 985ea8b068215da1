/* The language server: the Language Server Protocol 3.17, on standard input and output. */
#ifndef MOTE_APP_LSP_SERVER_H
#define MOTE_APP_LSP_SERVER_H

#include <stdbool.h>

/* Serves until `exit` or the end of the input, and returns whether `shutdown` came before. */
bool server_run(void);

#endif
