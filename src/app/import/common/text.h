/* Cleans up the text and paths of other tools' files, for parsing and for messages and names. */
#ifndef MOTE_APP_IMPORT_COMMON_TEXT_H
#define MOTE_APP_IMPORT_COMMON_TEXT_H

#include <stddef.h>

enum { TEXT_GROWTH = 3 }; /* the most bytes that text_decode makes of one */

/* Turns bytes in any encoding of base/text.h into UTF-8 with "\n", plain spaces and minus signs,
 * and a closing 0 byte. `text` needs room for TEXT_GROWTH * size + 1 bytes. */
void text_decode(const void *bytes, size_t size, char *text);

/* Cuts the spaces off both ends, in place. */
char *text_trim(char *text);

/* Replaces, in place, whatever could end a line, steer a terminal or break UTF-8. */
void text_sanitize(char *text);

/* Writes a name made of `text`'s letters and digits, with one `_` for each gap between them. The
 * characters of `allowed` are kept too. The name may be empty. */
void text_make_name(const char *text, const char *allowed, char *name, size_t size);

/* What follows the last `/` or `\`: these paths may come from any system. */
const char *text_base_name(const char *path);

#endif
