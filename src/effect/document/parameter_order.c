/* Orders the lines of [params] so that each comes after the parameters that it uses, and reports
 * those that use themselves. */
#include "effect/document/document.h"

#include "effect/syntax/lexer.h"

/* A depth-first walk. A chain may be thousands long, so it keeps its own stack. */
typedef struct ParameterVisit {
    ValueLexer lexer; /* how far the line's text has been searched */
    ParameterLine *caller;
    bool is_started, is_finished;
} ParameterVisit;

/* The next parameter that the line uses and that has not been started on. */
static ParameterLine *next_needed(LoadState *load, const Document *document, ParameterLine *line,
                                  ParameterVisit *visits) {
    ValueLexer *lexer = &visits[line->index].lexer;
    for (; lexer->kind != TOKEN_END && !line->is_broken; lexer_advance(lexer)) {
        if (lexer->kind != TOKEN_PARAMETER) continue;
        line->is_derived = true;
        const Span name = lexer_parameter_name(lexer);
        ParameterLine *used = name_table_find(&document->parameter_names, name);
        if (!used || visits[used->index].is_finished) continue;
        if (!visits[used->index].is_started) return used;
        log_error(&load->log, lexer->text, "", "%s: '$%s' is written in terms of itself",
                  line->name, used->name);
        line->is_broken = true;
    }
    return NULL;
}

void document_order_parameters(LoadState *load, Document *document) {
    const size_t count = document->parameters.count;
    ParameterLine **order = (ParameterLine **)arena_allocate(load->memory, count, sizeof(void *));
    ParameterVisit *visits = arena_allocate(load->memory, count, sizeof *visits);
    if (!order || !visits) return;
    document->parameter_order = order;
    for (size_t i = 0; i < count; i++) {
        ParameterLine *line = ((ParameterLine **)document->parameters.items)[i];
        while (line && !visits[line->index].is_finished) {
            ParameterVisit *visit = &visits[line->index];
            if (!visit->is_started) visit->lexer = lexer_start(line->text);
            visit->is_started = true;
            ParameterLine *needed = next_needed(load, document, line, visits);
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
