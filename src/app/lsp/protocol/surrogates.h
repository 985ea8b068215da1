/* JSON may escape half of a surrogate pair, as an editor's text may hold one. UTF-8 cannot. */
#ifndef MOTE_APP_LSP_PROTOCOL_SURROGATES_H
#define MOTE_APP_LSP_PROTOCOL_SURROGATES_H

#include <stddef.h>

/* Turns each such escape in a JSON text into that of U+FFFD, which also fills one UTF-16 column. */
void surrogates_replace_lone(char *json, size_t size);

#endif
