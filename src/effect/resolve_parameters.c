/* Works out a document's parameters: from its own lines, from the include that sets them, or from
 * the host; and holds each to its range. */
#include "effect/resolve.h"

#include "effect/syntax/lexer.h"
#include "effect/varying/evaluate.h"

ValueContext resolve_context(const ResolveJob *job, const Document *document) {
    return (ValueContext){job->log, job->memory, &document->parameters, &document->parameter_names,
                          .values = job->values[document->index].parameters};
}

/* An empty value leaves the parameter as its own file has it. */
static bool is_set(const ParameterLine *line) {
    return span_length(line->setting) > 0;
}

/* ---- Values ---- */

/* Whether a vector will do for a colour, or a colour for a vector, shows where it is used. */
static ParameterValue read_setting(const ResolveJob *job, const Document *document,
                                   const ParameterLine *line, const ParameterValue *own) {
    const ValueContext context = resolve_context(job, document->setter);
    ParameterValue value = value_read_parameter(&context, line->name, line->setting);
    if (!value.setting.start) value.setting = line->setting;
    if (value.is_valid && (value.quantity.count > 1) != (own->quantity.count > 1)) {
        log_error(job->log, line->setting, "", "%s: this is %s, but in '%s' it is %s", line->name,
                  value_kind_words(&value.quantity), document->source.path,
                  own->quantity.count == 3 ? "three numbers" : value_kind_words(&own->quantity));
        value.is_valid = false;
    }
    return value;
}

/* Blames a --set that gives one number for a vector, and not each key that would then fail. */
static bool keeps_vector(const ValueContext *context, const ParameterLine *line,
                         const ParameterValue *value) {
    if (!line->text.source->is_override || value->quantity.count > 1) return true;
    ValueLexer written = lexer_start(line->file_text);
    if (written.kind == TOKEN_OPEN) lexer_advance(&written);
    const unsigned count = (unsigned)lexer_count_items(written, TOKEN_COMMA, 0);
    if (count == 1) return true;
    log_error(context->log, line->text, "", "%s: this is one number, but in '%s' it is %u numbers",
              line->name, line->file_text.source->path, count);
    return false;
}

/* A vector of two components gains its third when the host gives it one. */
static void apply_overrides(const ResolveJob *job, const ParameterLine *line, Quantity *quantity) {
    for (size_t i = 0; i < job->override_count; i++) {
        if (job->overrides[i].parameter != line->index) continue;
        memcpy(quantity->value, job->overrides[i].value, sizeof quantity->value);
        if (quantity->count == 2 && quantity->value[2] != 0) quantity->count = 3;
    }
}

static bool check_range(LoadLog *log, const ParameterLine *line, const ParameterValue *value) {
    const ParameterRange *range = &value->range;
    for (unsigned i = 0; i < value->quantity.count && i < 3; i++) {
        const double number = value->quantity.value[i];
        if (number >= range->low && number <= range->high) continue;
        const Phrase hint = phrase_format("the range is given in %s, %s", line->range.source->path,
                                          phrase_origin(line->range).text);
        const Span where = value->setting.start ? value->setting : value->text;
        log_error(log, where, where.source == line->range.source ? "" : hint.text,
                  "%s: %s is out of range; it must be %s to %s", line->name,
                  phrase_number(number).text, phrase_number(range->low).text,
                  phrase_number(range->high).text);
        return false;
    }
    return true;
}

static bool compute(const ResolveJob *job, const Document *document, const char *name, Span text,
                    const Dependence *dependence, Quantity *quantity) {
    const ValueContext context = resolve_context(job, document);
    if (evaluate_parameter(&context, &dependence->formula, quantity)) return true;
    const ParameterValue value = value_read_parameter(&context, name, text);
    *quantity = value.quantity;
    return value.is_valid;
}

/* A line's own text must hold even where an include or the host gives it another value. */
void resolve_parameter_again(const ResolveJob *job, const Document *document,
                             const ParameterLine *line) {
    const DocumentDependents *known = &job->dependents->documents[document->index];
    const Dependence *own = &known->lines[line->index].own,
                     *setting = &known->lines[line->index].setting;
    ParameterValue *value = &job->values[document->index].parameters[line->index];
    Quantity unused;
    *value = known->written_parameters[line->index];
    if (job->override_count == 0) return;
    if (own->on != 0) {
        value->is_valid = compute(job, document, line->name, line->text, own,
                                  is_set(line) ? &unused : &value->quantity);
    }
    if (value->is_valid && setting->on != 0) {
        value->is_valid =
            compute(job, document->setter, line->name, line->setting, setting, &value->quantity);
    }
    if (document->index == 0) apply_overrides(job, line, &value->quantity);
    if (value->is_valid && line->range.start) value->is_valid = check_range(job->log, line, value);
}

void resolve_parameters(const ResolveJob *job, const Document *document) {
    const ValueContext context = resolve_context(job, document);
    for (size_t i = 0; i < document->parameters.count; i++) {
        const ParameterLine *line = document->parameter_order[i];
        if (job->dependents) resolve_parameter_again(job, document, line);
        if (job->dependents || line->is_broken) continue;
        ParameterValue value = value_read_parameter(&context, line->name, line->text);
        value.is_valid = value.is_valid && keeps_vector(&context, line, &value);
        if (value.is_valid && is_set(line)) value = read_setting(job, document, line, &value);
        if (line->range.start) {
            value.is_valid &= value_read_range(&context, line->name, line->range, &value.range);
            value.is_valid = value.is_valid && check_range(job->log, line, &value);
        }
        context.values[line->index] = value;
    }
}

/* ---- What hosts are told ---- */

static void mark_vectors_in(const ResolveJob *job, const Document *document, Span text) {
    for (ValueLexer lexer = lexer_start(text); lexer.kind != TOKEN_END; lexer_advance(&lexer)) {
        if (lexer.kind != TOKEN_PARAMETER) continue;
        const ParameterLine *used =
            name_table_find(&document->parameter_names, lexer_parameter_name(&lexer));
        job->values[document->index].parameters[used->index].is_vector = true;
    }
}

/* What a vector is made from is a vector too. Going backwards meets each before its sources. */
void resolve_trace_vectors(const ResolveJob *job) {
    for (size_t index = job->documents->count; index-- > 0;) {
        const Document *document = ((Document **)job->documents->items)[index];
        for (size_t i = document->parameters.count; i-- > 0;) {
            const ParameterLine *line = document->parameter_order[i];
            const ParameterValue *value = &job->values[index].parameters[line->index];
            if (!value->is_vector) continue;
            mark_vectors_in(job, is_set(line) ? document->setter : document, value->text);
        }
    }
}

/* Numbers that only a shader reads, or nothing does, are a vector if they could not be a colour. */
bool resolve_is_vector(const ParameterValue *value) {
    const Quantity *quantity = &value->quantity;
    if (quantity->count != 3) return quantity->count == 2;
    for (size_t i = 0; i < 3; i++) {
        if (quantity->value[i] < 0 || quantity->value[i] > 1) return true;
    }
    return value->is_vector;
}

mote_parameter *resolve_describe_parameters(const ResolveJob *job, Arena *memory) {
    const Array *lines = &(*(Document **)job->documents->items)->parameters;
    mote_parameter *described = arena_allocate(memory, lines->count, sizeof *described);
    resolve_trace_vectors(job);
    for (size_t i = 0; described && i < lines->count; i++) {
        const ParameterLine *line = ((ParameterLine **)lines->items)[i];
        const ParameterValue *value = &job->values->parameters[i];
        described[i] = (mote_parameter){.name = line->name,
                                        .is_color = value->quantity.count > 1,
                                        .is_derived = line->is_derived,
                                        .place = span_place(line->file_text, memory),
                                        .component_count = value->quantity.count,
                                        .is_vector = resolve_is_vector(value),
                                        .has_range = value->range.is_given,
                                        .low = value->range.low,
                                        .high = value->range.high,
                                        .step = value->range.step};
        memcpy(described[i].value, value->quantity.value, sizeof described[i].value);
    }
    return described;
}
