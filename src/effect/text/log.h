/* Gathers a load's errors and warnings, which turn up in any order, and keeps the first of them. */
#ifndef MOTE_EFFECT_TEXT_LOG_H
#define MOTE_EFFECT_TEXT_LOG_H

#include "base/limits.h"
#include "effect/text/phrase.h"

typedef struct Note {
    Span where;
    Phrase message, hint;
} Note;

typedef struct NoteList {
    Array kept;   /* of note *, in file order; at most LIMIT_DIAGNOSTICS */
    size_t total; /* kept or not */
} NoteList;

/* Start one as `(LoadNotes){.allocator = ...}`. */
typedef struct LoadNotes {
    mote_allocator allocator;
    bool only_count;
    bool out_of_memory;
    NoteList errors, warnings; /* apart, so that no flood of warnings can hide an error */
} LoadNotes;

/* The hint may be "". A note that repeats another, as a template's would, is dropped. */
PHRASE_FORMAT(4)
void notes_error(LoadNotes *notes, Span where, const char *hint, const char *format, ...);
PHRASE_FORMAT(4)
void notes_warning(LoadNotes *notes, Span where, const char *hint, const char *format, ...);

/* False once so many errors have come that searching for one more suggestion is wasted time. */
bool notes_want_hints(const LoadNotes *notes);

bool notes_come_in_order(Span first, Span second);

void notes_release(LoadNotes *notes);

#endif
