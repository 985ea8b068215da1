#include "effect/notes.h"

bool notes_come_in_order(span first, span second) {
    if (first.source != second.source) return first.source->order <= second.source->order;
    return !first.start || (second.start && first.start <= second.start);
}

/* Whether one of the notes just before `position` says the same of the same spot. */
static bool is_repeat(note *const *kept, size_t position, span where, const char *message) {
    for (; position > 0 && kept[position - 1]->where.start == where.start; position--) {
        const note *other = kept[position - 1];
        if (other->where.source == where.source && strcmp(other->message.text, message) == 0) {
            return true;
        }
    }
    return false;
}

/* A full list gives up its last note. */
static note *take_free_note(load_notes *notes, note_list *list) {
    array *kept = &list->kept;
    if (kept->count == LIMIT_DIAGNOSTICS) return ((note **)kept->items)[--kept->count];
    if (!array_reserve(kept, &notes->allocator, kept->count + 1, sizeof(note *))) return NULL;
    return memory_allocate(&notes->allocator, 1, sizeof(note));
}

static void add_note(load_notes *notes, note_list *list, span where, const char *hint,
                     const char *format, va_list arguments) {
    note **kept = (note **)list->kept.items;
    size_t position = list->kept.count;
    while (position > 0 && !notes_come_in_order(kept[position - 1]->where, where)) position--;
    if (notes->only_count || position == LIMIT_DIAGNOSTICS) {
        list->total++;
        return;
    }
    const phrase message = phrase_format_list(format, arguments);
    if (is_repeat(kept, position, where, message.text)) return;
    list->total++;
    note *added = take_free_note(notes, list);
    if (!added) {
        notes->out_of_memory = true;
        return;
    }
    *added = (note){where, message, phrase_format("%s", hint)};
    kept = (note **)list->kept.items;
    for (size_t i = list->kept.count++; i > position; i--) kept[i] = kept[i - 1];
    kept[position] = added;
}

void notes_error(load_notes *notes, span where, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_note(notes, &notes->errors, where, hint, format, arguments);
    va_end(arguments);
}

void notes_warning(load_notes *notes, span where, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_note(notes, &notes->warnings, where, hint, format, arguments);
    va_end(arguments);
}

bool notes_want_hints(const load_notes *notes) {
    return !notes->only_count && notes->errors.total < (size_t)2 * LIMIT_DIAGNOSTICS;
}

static void release_list(note_list *list, const mote_allocator *allocator) {
    for (size_t i = 0; i < list->kept.count; i++) {
        memory_release(allocator, ((note **)list->kept.items)[i]);
    }
    array_release(&list->kept, allocator);
}

void notes_release(load_notes *notes) {
    release_list(&notes->errors, &notes->allocator);
    release_list(&notes->warnings, &notes->allocator);
}
