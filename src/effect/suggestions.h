/* What an unknown word was probably meant to be: another tool's name for it, or a near spelling. */
#ifndef MOTE_EFFECT_SUGGESTIONS_H
#define MOTE_EFFECT_SUGGESTIONS_H

#include "effect/keys.h"
#include "effect/phrase.h"

typedef struct key_suggestion {
    const key_row *key; /* of the same kind of section, or null */
    phrase hint;
} key_suggestion;

key_suggestion suggest_key(section_kind section, span typed);

/* SECTION_KINDS if nothing is likely. */
section_kind suggest_section(span typed);

/* A hint for a word that is not one of `allowed`, a list with commas. */
phrase suggest_keyword(const char *allowed, span typed);

#endif
