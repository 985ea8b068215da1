/* The lines of [params], and the order in which they can be worked out. */
#include "effect/document/document.h"

#include "effect/syntax/lexer.h"

void document_add_parameter(LoadState *load, Document *file, Span name, Span text, bool is_broken) {
    if (span_length(name) == 0 || !document_check_name(load, name, true)) return;
    const ParameterLine *first = name_table_find(&file->parameter_names, name);
    if (first) {
        notes_error(&load->notes, name, "remove one of them", "'%s' is given twice, on %s and %s",
                    first->name, phrase_origin(first->name_text).text, phrase_origin(name).text);
        return;
    }
    if (file->parameters.count == LIMIT_LIST_LENGTH) {
        notes_error(&load->notes, name, "", "there are more parameters than the limit of %d",
                    LIMIT_LIST_LENGTH);
        load->is_past_limit = true;
        return;
    }
    ParameterLine *line = arena_allocate(load->memory, 1, sizeof *line);
    const char *kept_name = span_copy_harmless(name, load->memory);
    if (!line || !kept_name) return;
    *line = (ParameterLine){
        kept_name, name, text, text, file->parameters.count, .is_broken = is_broken};
    if (!arena_append(load->memory, &file->parameters, line)) return;
    name_table_add(&file->parameter_names, load->memory, kept_name, line);
}

/* A depth-first walk. A chain may be thousands long, so it keeps its own stack. */
typedef struct ParameterVisit {
    ValueLexer lexer; /* how far the line's text has been searched */
    ParameterLine *caller;
    bool is_started, is_finished;
} ParameterVisit;

/* The next parameter that the line uses and that has not been started on. */
static ParameterLine *next_needed(LoadState *load, const Document *file, ParameterLine *line,
                                  ParameterVisit *visits) {
    ValueLexer *lexer = &visits[line->index].lexer;
    for (; lexer->kind != TOKEN_END && !line->is_broken; lexer_advance(lexer)) {
        if (lexer->kind != TOKEN_PARAMETER) continue;
        line->is_derived = true;
        const Span name = span_part(lexer->text, lexer->text.start + 1, lexer->text.end);
        ParameterLine *used = name_table_find(&file->parameter_names, name);
        if (!used || visits[used->index].is_finished) continue;
        if (!visits[used->index].is_started) return used;
        notes_error(&load->notes, lexer->text, "", "%s: '$%s' is written in terms of itself",
                    line->name, used->name);
        line->is_broken = true;
    }
    return NULL;
}

void document_order_parameters(LoadState *load, Document *file) {
    const size_t count = file->parameters.count;
    ParameterLine **order = (ParameterLine **)arena_allocate(load->memory, count, sizeof(void *));
    ParameterVisit *visits = arena_allocate(load->memory, count, sizeof *visits);
    if (!order || !visits) return;
    file->parameter_order = order;
    for (size_t i = 0; i < count; i++) {
        ParameterLine *line = ((ParameterLine **)file->parameters.items)[i];
        while (line && !visits[line->index].is_finished) {
            ParameterVisit *visit = &visits[line->index];
            if (!visit->is_started) visit->lexer = lexer_start(line->text);
            visit->is_started = true;
            ParameterLine *needed = next_needed(load, file, line, visits);
            if (needed) {
                visits[needed->index].caller = line;
            } else {
                visit->is_finished = true;
                *order++ = line;
            }
            line = needed ? needed : visit->caller;
        }
    }
}
