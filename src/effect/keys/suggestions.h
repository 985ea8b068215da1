/* What an unknown word was probably meant to be: another tool's name for it, or a near spelling. */
#ifndef MOTE_EFFECT_KEYS_SUGGESTIONS_H
#define MOTE_EFFECT_KEYS_SUGGESTIONS_H

#include "effect/keys/keys.h"
#include "effect/text/phrase.h"

typedef struct KeySuggestion {
    const KeyRow *key; /* of the same kind of section, or null */
    Phrase hint;
} KeySuggestion;

KeySuggestion suggest_key(SectionKind section, Span typed);

/* SECTION_KINDS if nothing is likely. */
SectionKind suggest_section(Span typed);

/* A hint for a word that is not one of `allowed`, a list with commas. */
Phrase suggest_keyword(const char *allowed, Span typed);

#endif
