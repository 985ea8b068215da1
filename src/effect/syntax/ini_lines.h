/* Divides a source into section headers and keys with their values. */
#ifndef MOTE_EFFECT_SYNTAX_INI_LINES_H
#define MOTE_EFFECT_SYNTAX_INI_LINES_H

#include "effect/text/log.h"

/* Spans are trimmed, and free of comments and quotes. `is_broken` means that the line has a mistake
 * which is already reported, so the key is only a guess and the value is of no use. */
typedef struct IniListener {
    void (*on_section)(void *user, Span inside_brackets);
    void (*on_key)(void *user, Span key, Span value, bool is_broken);
    void *user;
} IniListener;

/* Blanks the comments in the source's `code` as it goes. */
void ini_lines_read(SourceText *source, LoadLog *log, const IniListener *listener);

/* The text without the quotes around it, if it has them. */
Span ini_lines_unquote(Span text);

/* If the comment after a value starts with more numbers, as in `0; -9; 0`, offers commas for its
 * semicolons, and returns true. */
bool ini_lines_offer_commas(LoadLog *log, Span value);

/* Reports a control character in the text, and returns whether there was none. */
bool ini_lines_check_characters(Span text, LoadLog *log);

#endif
