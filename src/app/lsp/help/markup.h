/* Writes help for the editor to show: in Markdown if it can, and else as plain text. */
#ifndef MOTE_APP_LSP_HELP_MARKUP_H
#define MOTE_APP_LSP_HELP_MARKUP_H

#include "effect/text/phrase.h"

#include <jansson.h>

enum { MARKUP_BYTES = 8192 }; /* what does not fit is left out */

typedef struct Markup {
    char text[MARKUP_BYTES];
    size_t length;
    bool is_markdown;
} Markup;

/* `formats` is the client's array of MarkupKind, with its favourite first, or null. */
void markup_start(Markup *markup, const json_t *formats);

/* Adds words. Whatever the user has written must go through markup_code. */
PHRASE_FORMAT(2) void markup_print(Markup *markup, const char *format, ...);

/* A text of one line that is shown just as it is, ready for markup_print. */
Phrase markup_code(const Markup *markup, const char *text);

/* Ends a paragraph, if one has begun. */
void markup_break(Markup *markup);

/* Lines between these two keep their spaces, and are shown just as they are, provided that none of
 * them starts with a backtick. Each must end in a newline. */
void markup_open_block(Markup *markup, const char *language);
void markup_close_block(Markup *markup);

/* A MarkupContent, or NULL if nothing was written. */
json_t *markup_finish(const Markup *markup);

#endif
