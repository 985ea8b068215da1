/* "Did you mean", for words of the command line. Unlike base/spelling.h, it keeps a copy of the
 * best candidate, so candidates may be temporary. */
#ifndef MOTE_APP_CLI_ARGUMENTS_SUGGEST_H
#define MOTE_APP_CLI_ARGUMENTS_SUGGEST_H

#include "base/spelling.h"

#include <stdbool.h>

enum { SUGGESTION_SIZE = 4096 };

typedef struct Suggestion {
    Spelling search;
    char nearest[SUGGESTION_SIZE]; /* "" until a candidate is close enough */
} Suggestion;

/* `word` must outlive the search. */
Suggestion suggestion_for(const char *word);

/* Whether the candidate is the nearest so far. */
bool suggestion_offer(Suggestion *suggestion, const char *candidate);

/* Offers the files in the folder that the word points into, and the built-in effects. Returns
 * whether one of them is the nearest so far. */
bool suggestion_offer_effects(Suggestion *suggestion);
bool suggestion_offer_builtins(Suggestion *suggestion);

/* Prints the hint, if there is one, and returns whether there was. */
bool suggestion_say(const Suggestion *suggestion);

#endif
