/* Finds what a mistyped word was meant to be. Every "did you mean" goes by this one rule.
 *
 *     Spelling search = spelling_start(typed, strlen(typed));
 *     for (...) spelling_offer(&search, candidate);
 *     if (search.nearest) ... "did you mean" search.nearest
 *
 * Edits cost less the more often people make them. A short word is forgiven one likely slip, such
 * as two letters swapped, and a longer word more. So `szie` is `size`, but `soft` is not `sort`. */
#ifndef MOTE_BASE_SPELLING_H
#define MOTE_BASE_SPELLING_H

#include <stddef.h>
#include <string.h>

enum { SPELLING_LONGEST = 64 }; /* longer words get no suggestion */

typedef struct Spelling {
    const char *word;
    size_t length;
    const char *nearest; /* the first of the closest candidates; null until one is close enough */
    size_t to_beat;      /* a candidate's edits must cost less than this */
} Spelling;

/* ASCII only, so that no locale has a say. `-` and a space count as `_`. */
static inline int spelling_fold(char letter) {
    if (letter == '-' || letter == ' ') return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

Spelling spelling_start(const char *word, size_t length);

/* The candidate must outlive the search. */
void spelling_offer(Spelling *search, const char *candidate);

#endif
