/* Completion. completion.c works out what is being typed, and the other files offer words for it.
 * They offer all that could stand there, since it is the editor that filters as its user types. */
#ifndef MOTE_APP_LSP_COMPLETION_COMPLETION_H
#define MOTE_APP_LSP_COMPLETION_COMPLETION_H

#include "app/lsp/features/request.h"

RequestHandler lsp_completion;

#endif
