/* Gathers a load's errors and warnings, which turn up in any order, and keeps the first of them. */
#ifndef MOTE_EFFECT_NOTES_H
#define MOTE_EFFECT_NOTES_H

#include "base/limits.h"
#include "effect/phrase.h"

typedef struct note {
    span where;
    phrase message, hint;
} note;

typedef struct note_list {
    array kept;   /* of note *, in file order; at most LIMIT_DIAGNOSTICS */
    size_t total; /* kept or not */
} note_list;

/* Start one as `(load_notes){.allocator = ...}`. */
typedef struct load_notes {
    mote_allocator allocator;
    bool only_count;
    bool out_of_memory;
    note_list errors, warnings; /* apart, so that no flood of warnings can hide an error */
} load_notes;

/* The hint may be "". A note that repeats another, as a template's would, is dropped. */
PHRASE_FORMAT(4)
void notes_error(load_notes *notes, span where, const char *hint, const char *format, ...);
PHRASE_FORMAT(4)
void notes_warning(load_notes *notes, span where, const char *hint, const char *format, ...);

/* False once so many errors have come that searching for one more suggestion is wasted time. */
bool notes_want_hints(const load_notes *notes);

bool notes_come_in_order(span first, span second);

void notes_release(load_notes *notes);

#endif
