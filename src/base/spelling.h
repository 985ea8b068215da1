/* Finds what a mistyped word was meant to be.
 *
 *     Spelling search = spelling_start(typed, strlen(typed));
 *     for (...) spelling_offer(&search, candidate);
 *     if (search.nearest) ... "did you mean" search.nearest
 */
#ifndef MOTE_BASE_SPELLING_H
#define MOTE_BASE_SPELLING_H

#include <stddef.h>
#include <string.h>

enum { SPELLING_LONGEST = 64 }; /* longer words get no suggestion */

typedef struct Spelling {
    const char *word;
    size_t length;
    const char *nearest; /* the first of the closest candidates; null until one is close enough */
    size_t to_beat;      /* a candidate must be fewer edits away than this */
} Spelling;

/* ASCII only, so that no locale has a say. `-` and a space count as `_`. */
static inline int spelling_fold(char letter) {
    if (letter == '-' || letter == ' ') return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static inline size_t spelling_least(size_t first, size_t second) {
    return first < second ? first : second;
}

/* Edits from one word to another: a letter added, dropped or changed, or two neighbours swapped.
 * Neither may be longer than SPELLING_LONGEST. */
static inline size_t spelling_distance(const char *from, size_t from_length, const char *to,
                                       size_t to_length) {
    size_t rows[3][SPELLING_LONGEST + 1] = {{0}};
    for (size_t j = 0; j <= to_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= from_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        const int letter = spelling_fold(from[i - 1]);
        row[0] = i;
        for (size_t j = 1; j <= to_length; j++) {
            const size_t changed = above[j - 1] + (letter != spelling_fold(to[j - 1]));
            row[j] = spelling_least(changed, spelling_least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && letter == spelling_fold(to[j - 2]) &&
                spelling_fold(from[i - 2]) == spelling_fold(to[j - 1])) {
                row[j] = spelling_least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[from_length % 3][to_length];
}

/* One edit is forgiven in a short word, two from five letters on, and three from nine. */
static inline Spelling spelling_start(const char *word, size_t length) {
    const size_t forgiven = length < 5 ? 1 : length < 9 ? 2 : 3;
    return (Spelling){.word = word, .length = length, .to_beat = forgiven + 1};
}

/* The candidate must outlive the search. */
static inline void spelling_offer(Spelling *search, const char *candidate) {
    const size_t length = strlen(candidate);
    const size_t gap = length > search->length ? length - search->length : search->length - length;
    if (gap >= search->to_beat || length > SPELLING_LONGEST || search->length > SPELLING_LONGEST) {
        return;
    }
    const size_t distance = spelling_distance(search->word, search->length, candidate, length);
    if (distance >= search->to_beat) return;
    search->to_beat = distance;
    search->nearest = candidate;
}

#endif
