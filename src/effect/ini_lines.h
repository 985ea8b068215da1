/* Divides a source into section headers and keys with their values. */
#ifndef MOTE_EFFECT_INI_LINES_H
#define MOTE_EFFECT_INI_LINES_H

#include "effect/notes.h"

/* Spans are trimmed, and free of comments and quotes. `is_broken` means that the line has a mistake
 * which is already reported, so the key is only a guess and the value is of no use. */
typedef struct ini_listener {
    void (*on_section)(void *user, span inside_brackets);
    void (*on_key)(void *user, span key, span value, bool is_broken);
    void *user;
} ini_listener;

/* Blanks the comments in the source's `code` as it goes. */
void ini_lines_read(source_text *source, load_notes *notes, const ini_listener *listener);

/* The text without the quotes around it, if it has them. */
span ini_lines_unquote(span text);

/* Reports a control character in the text, and returns whether there was none. */
bool ini_lines_check_characters(span text, load_notes *notes);

#endif
