/* Keeps a load's first errors and warnings in file order, and counts the rest. */
#include "effect/text/log.h"

bool log_is_in_order(Span first, Span second) {
    if (first.source != second.source) return first.source->order <= second.source->order;
    return !first.start || (second.start && first.start <= second.start);
}

/* A file may be read once for each include, so the two sources need not be one. */
static bool is_same_spot(Span first, Span second) {
    if (first.source == second.source) return first.start == second.start;
    return first.start && second.start && !first.source->is_override &&
           first.start - first.source->code == second.start - second.source->code &&
           strcmp(first.source->path, second.source->path) == 0;
}

/* Whether some entry says the same of the same spot. */
static bool is_repeat(const LogList *list, Span where, const char *message) {
    for (size_t i = 0; i < list->count; i++) {
        const LogEntry *other = list->kept[i];
        if (is_same_spot(other->where, where) && strcmp(other->message.text, message) == 0)
            return true;
    }
    return false;
}

static void add_entry(LoadLog *log, LogList *list, Span where, const char *hint, const char *format,
                      va_list arguments) {
    LogEntry **kept = list->kept;
    log_hold_back(log);
    size_t position = list->count;
    while (position > 0 && !log_is_in_order(kept[position - 1]->where, where)) position--;
    if (log->only_count || position == LIMIT_DIAGNOSTICS) {
        list->total++;
        return;
    }
    const Phrase message = phrase_format_list(format, arguments);
    if (is_repeat(list, where, message.text)) return;
    list->total++;
    /* A full list gives up its last entry. */
    LogEntry *added = list->count == LIMIT_DIAGNOSTICS
                          ? kept[--list->count]
                          : arena_allocate(&log->memory, 1, sizeof *added);
    if (!added) return;
    *added = (LogEntry){where, message, phrase_format("%s", hint), NULL};
    for (size_t i = list->count++; i > position; i--) kept[i] = kept[i - 1];
    kept[position] = log->latest = added;
}

void log_error(LoadLog *log, Span where, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_entry(log, &log->errors, where, hint, format, arguments);
    va_end(arguments);
}

void log_warning(LoadLog *log, Span where, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_entry(log, &log->warnings, where, hint, format, arguments);
    va_end(arguments);
}

void log_offer(LoadLog *log, FixKind kind, Span where, const char *text) {
    if (!text || !log->latest || !where.start || where.source != log->latest->where.source) return;
    Fix **link = &log->latest->fixes;
    while (*link) link = &(*link)->next;
    const char *kept = arena_copy_text(&log->memory, text, strlen(text));
    *link = kept ? arena_allocate(&log->memory, 1, sizeof(Fix)) : NULL;
    if (*link)
        **link =
            (Fix){kind, (size_t)(where.start - where.source->code), span_length(where), kept, NULL};
}

bool log_wants_hints(const LoadLog *log) {
    return !log->only_count && log->errors.total < (size_t)2 * LIMIT_DIAGNOSTICS;
}
