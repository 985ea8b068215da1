/* Keeps a load's first errors and warnings in file order, and counts the rest. */
#include "effect/text/log.h"

bool log_is_in_order(Span first, Span second) {
    if (first.source != second.source) return first.source->order <= second.source->order;
    return !first.start || (second.start && first.start <= second.start);
}

/* Whether one of the entries just before `position` says the same of the same spot. */
static bool is_repeat(LogEntry *const *kept, size_t position, Span where, const char *message) {
    for (; position > 0 && kept[position - 1]->where.start == where.start; position--) {
        const LogEntry *other = kept[position - 1];
        if (other->where.source == where.source && strcmp(other->message.text, message) == 0) {
            return true;
        }
    }
    return false;
}

/* A full list gives up its last entry. */
static LogEntry *take_free_entry(LoadLog *log, LogList *list) {
    Array *kept = &list->kept;
    if (kept->count == LIMIT_DIAGNOSTICS) return ((LogEntry **)kept->items)[--kept->count];
    if (!array_reserve(kept, &log->allocator, kept->count + 1, sizeof(LogEntry *))) return NULL;
    return memory_allocate(&log->allocator, 1, sizeof(LogEntry));
}

static void add_entry(LoadLog *log, LogList *list, Span where, const char *hint, const char *format,
                      va_list arguments) {
    LogEntry **kept = (LogEntry **)list->kept.items;
    size_t position = list->kept.count;
    while (position > 0 && !log_is_in_order(kept[position - 1]->where, where)) position--;
    if (log->only_count || position == LIMIT_DIAGNOSTICS) {
        list->total++;
        return;
    }
    const Phrase message = phrase_format_list(format, arguments);
    if (is_repeat(kept, position, where, message.text)) return;
    list->total++;
    LogEntry *added = take_free_entry(log, list);
    if (!added) {
        log->out_of_memory = true;
        return;
    }
    *added = (LogEntry){where, message, phrase_format("%s", hint)};
    kept = (LogEntry **)list->kept.items;
    for (size_t i = list->kept.count++; i > position; i--) kept[i] = kept[i - 1];
    kept[position] = added;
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

bool log_wants_hints(const LoadLog *log) {
    return !log->only_count && log->errors.total < (size_t)2 * LIMIT_DIAGNOSTICS;
}

static void release_list(LogList *list, const mote_allocator *allocator) {
    for (size_t i = 0; i < list->kept.count; i++) {
        memory_release(allocator, ((LogEntry **)list->kept.items)[i]);
    }
    array_release(&list->kept, allocator);
}

void log_release(LoadLog *log) {
    release_list(&log->errors, &log->allocator);
    release_list(&log->warnings, &log->allocator);
}
