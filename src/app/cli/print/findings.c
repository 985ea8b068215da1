#include "app/cli/print/findings.h"

#include "effect/text/source.h"

/* A path may hold any bytes, but a line must stay one line, and JSON must be UTF-8. */
static const char *harmless(const char *text, Arena *memory) {
    const char *copy = span_copy_harmless(span_of_text(text), memory);
    return copy ? copy : "";
}

static void print_line(const mote_diagnostic *diagnostic, Arena *memory) {
    mote_diagnostic brief = *diagnostic;
    brief.place.text = brief.hint = "";
    const size_t length = mote_diagnostic_format(&brief, NULL, 0);
    char *heading = arena_allocate(memory, length, 1);
    if (!heading) return;
    /* There is no room for the line's end. */
    mote_diagnostic_format(&brief, heading, length);
    fputs(heading, stdout);
    if (*diagnostic->hint) printf(" (hint: %s)", harmless(diagnostic->hint, memory));
    putchar('\n');
}

bool findings_print_lines(const Scene *scene) {
    Arena memory = {0};
    for (size_t i = 0; i < scene->diagnostic_count; i++)
        print_line(&scene->diagnostics[i], &memory);
    const bool is_whole = !memory.failed;
    arena_release(&memory);
    return is_whole;
}

static json_t *describe(const mote_diagnostic *diagnostic, Arena *memory) {
    const mote_place *place = &diagnostic->place;
    return json_pack("{ss sI sI sI ss ss ss}", "file", harmless(place->file, memory), "line",
                     (json_int_t)place->line, "column", (json_int_t)place->column, "length",
                     (json_int_t)place->length, "severity",
                     diagnostic->severity == MOTE_SEVERITY_ERROR ? "error" : "warning", "message",
                     harmless(diagnostic->message, memory), "hint",
                     harmless(diagnostic->hint, memory));
}

bool findings_append_json(const Scene *scene, json_t *list) {
    Arena memory = {0};
    for (size_t i = 0; i < scene->diagnostic_count; i++)
        if (json_array_append_new(list, describe(&scene->diagnostics[i], &memory)))
            memory.failed = true;
    const bool is_whole = !memory.failed;
    arena_release(&memory);
    return is_whole;
}

bool findings_print_json(json_t *list) {
    json_t *document = json_pack("{sO}", "diagnostics", list);
    if (!document) return false;
    json_dumpf(document, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(document);
    return true;
}
