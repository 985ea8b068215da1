/* Finds where two texts of UTF-8 differ, so that an editor need change no more than that. */
#ifndef MOTE_APP_LSP_PROTOCOL_DIFFERENCE_H
#define MOTE_APP_LSP_PROTOCOL_DIFFERENCE_H

#include "app/lsp/protocol/positions.h"

/* What is left of each text without the whole characters that both start with and end with. */
typedef struct Difference {
    Span removed, added;
} Difference;

Difference difference_between(Span before, Span after);

/* An array of TextEdits: one for each changed line, or one for all if lines have come or gone. */
json_t *difference_edits(Span before, Span after);

#endif
