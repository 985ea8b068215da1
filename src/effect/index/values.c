/* Reads each value once more, with a trace, to learn its parts. */
#include "effect/index/builder.h"

const void *builder_keep(IndexBuilder *builder, Array *list, size_t item_size, size_t *count) {
    void *kept = arena_allocate(&builder->memory, list->count, item_size);
    *count = kept ? list->count : 0;
    if (*count > 0) memcpy(kept, list->items, *count * item_size);
    array_release(list, &builder->memory.allocator);
    return kept;
}

static IndexValue keep_parts(IndexBuilder *builder, ValueTrace *trace, Span text, bool is_valid) {
    IndexValue value = {.text = text,
                        .is_valid = is_valid,
                        .has_expression = trace->last_computed != NULL,
                        .style = trace->style};
    value.numbers = builder_keep(builder, &trace->numbers, sizeof(NumberPart), &value.number_count);
    value.colors = builder_keep(builder, &trace->colors, sizeof(ColorPart), &value.color_count);
    value.keys = builder_keep(builder, &trace->keys, sizeof(CurvePart), &value.key_count);
    return value;
}

IndexValue builder_key_value(IndexBuilder *builder, const Document *document,
                             const KeyEntry *entry) {
    const KeyKind kind = entry->key->kind;
    if (entry->is_broken || span_length(entry->text) == 0 || kind >= KIND_TEXT)
        return (IndexValue){.text = entry->text, .is_valid = !entry->is_broken};
    ValueTrace trace = {.memory = &builder->memory};
    ValueContext context = resolve_context(&builder->job, document);
    context.trace = &trace;
    const KeyValue read = value_read(&context, entry->key, entry->text);
    IndexValue value = keep_parts(builder, &trace, entry->text, read.is_valid);
    if (read.is_valid && (kind == KIND_CURVE || kind == KIND_GRADIENT || kind == KIND_PATH))
        value.curve = read.first.curve;
    return value;
}

/* The parser takes three numbers for a vector. Only their uses show that they are a colour. */
IndexValue builder_parameter_value(IndexBuilder *builder, const Document *document,
                                   const IndexParameter *parameter, Span text) {
    ValueTrace trace = {.memory = &builder->memory};
    ValueContext context = resolve_context(&builder->job, document);
    context.trace = &trace;
    const ParameterValue read = value_read_parameter(&context, parameter->name, text);
    if (read.is_valid && read.quantity.count == 3 && parameter->is_color)
        trace_color(&trace, text, read.quantity.value);
    return keep_parts(builder, &trace, text, read.is_valid);
}
