#include "effect/text/log.h"

bool notes_come_in_order(Span first, Span second) {
    if (first.source != second.source) return first.source->order <= second.source->order;
    return !first.start || (second.start && first.start <= second.start);
}

/* Whether one of the notes just before `position` says the same of the same spot. */
static bool is_repeat(Note *const *kept, size_t position, Span where, const char *message) {
    for (; position > 0 && kept[position - 1]->where.start == where.start; position--) {
        const Note *other = kept[position - 1];
        if (other->where.source == where.source && strcmp(other->message.text, message) == 0) {
            return true;
        }
    }
    return false;
}

/* A full list gives up its last note. */
static Note *take_free_note(LoadNotes *notes, NoteList *list) {
    Array *kept = &list->kept;
    if (kept->count == LIMIT_DIAGNOSTICS) return ((Note **)kept->items)[--kept->count];
    if (!array_reserve(kept, &notes->allocator, kept->count + 1, sizeof(Note *))) return NULL;
    return memory_allocate(&notes->allocator, 1, sizeof(Note));
}

static void add_note(LoadNotes *notes, NoteList *list, Span where, const char *hint,
                     const char *format, va_list arguments) {
    Note **kept = (Note **)list->kept.items;
    size_t position = list->kept.count;
    while (position > 0 && !notes_come_in_order(kept[position - 1]->where, where)) position--;
    if (notes->only_count || position == LIMIT_DIAGNOSTICS) {
        list->total++;
        return;
    }
    const Phrase message = phrase_format_list(format, arguments);
    if (is_repeat(kept, position, where, message.text)) return;
    list->total++;
    Note *added = take_free_note(notes, list);
    if (!added) {
        notes->out_of_memory = true;
        return;
    }
    *added = (Note){where, message, phrase_format("%s", hint)};
    kept = (Note **)list->kept.items;
    for (size_t i = list->kept.count++; i > position; i--) kept[i] = kept[i - 1];
    kept[position] = added;
}

void notes_error(LoadNotes *notes, Span where, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_note(notes, &notes->errors, where, hint, format, arguments);
    va_end(arguments);
}

void notes_warning(LoadNotes *notes, Span where, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_note(notes, &notes->warnings, where, hint, format, arguments);
    va_end(arguments);
}

bool notes_want_hints(const LoadNotes *notes) {
    return !notes->only_count && notes->errors.total < (size_t)2 * LIMIT_DIAGNOSTICS;
}

static void release_list(NoteList *list, const mote_allocator *allocator) {
    for (size_t i = 0; i < list->kept.count; i++) {
        memory_release(allocator, ((Note **)list->kept.items)[i]);
    }
    array_release(&list->kept, allocator);
}

void notes_release(LoadNotes *notes) {
    release_list(&notes->errors, &notes->allocator);
    release_list(&notes->warnings, &notes->allocator);
}
