/* Gathers a load's errors and warnings, which turn up in any order, and keeps the first of them. */
#ifndef MOTE_EFFECT_TEXT_LOG_H
#define MOTE_EFFECT_TEXT_LOG_H

#include "base/limits.h"
#include "effect/text/fix.h"
#include "effect/text/phrase.h"

typedef struct LogEntry {
    Span where;
    Phrase message, hint;
    Fix *fixes; /* or null */
} LogEntry;

typedef struct LogList {
    LogEntry *kept[LIMIT_DIAGNOSTICS]; /* in file order */
    size_t count;
    size_t total; /* kept or not */
} LogList;

/* Start one as `(LoadLog){.memory.allocator = ...}`, and end it by releasing that arena. */
typedef struct LoadLog {
    Arena memory;             /* if it has failed, some entry is missing */
    bool only_count;          /* keep no messages, as when a parameter changes during play */
    LogList errors, warnings; /* apart, so that no flood of warnings can hide an error */
    LogEntry *latest;         /* what fixes are offered for; null if it was not kept */
} LoadLog;

/* The hint may be "". An entry that repeats another, as a template's would, is dropped. */
PHRASE_FORMAT(4)
void log_error(LoadLog *log, Span where, const char *hint, const char *format, ...);
PHRASE_FORMAT(4)
void log_warning(LoadLog *log, Span where, const char *hint, const char *format, ...);

/* Offers a fix for the entry that was just logged, the likeliest first. A null text offers none. */
void log_offer(LoadLog *log, FixKind kind, Span where, const char *text);

static inline void log_offer_text(LoadLog *log, Span where, const char *text) {
    log_offer(log, FIX_REPLACE, where, text);
}

/* Offers to put a text before a span. */
static inline void log_offer_prefix(LoadLog *log, Span where, const char *text) {
    log_offer_text(log, span_part(where, where.start, where.start), text);
}

/* Stands for an entry that was held back, so that its fixes go to no other. */
static inline void log_hold_back(LoadLog *log) {
    log->latest = NULL;
}

/* False once so many errors have come that searching for one more suggestion is wasted time. */
bool log_wants_hints(const LoadLog *log);

/* Whether `first` stands no later than `second`, by file and then by position. */
bool log_is_in_order(Span first, Span second);

#endif
