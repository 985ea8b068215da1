/* Help that comes from a file: its parameters, its sections, and where their keys are written. */
#include "app/lsp/help/help.h"
#include "effect/syntax/parser.h"
#include "effect/text/files.h"

enum { MOST_KEYS_SHOWN = 24 };

/* ---- Parameters ---- */

Phrase help_parameter_value(const IndexParameter *parameter) {
    const Quantity *quantity = &parameter->quantity;
    if (!parameter->is_valid) return (Phrase){{0}};
    if (parameter->is_color) return color_spell(NOTATION_HEX, quantity->value);
    Phrase numbers = phrase_number(quantity->value[0]);
    for (unsigned i = 1; i < quantity->count; i++)
        numbers = phrase_format("%s, %s", numbers.text, phrase_number(quantity->value[i]).text);
    return quantity->count > 1 ? phrase_format("(%s)", numbers.text) : numbers;
}

/* What follows a value on its last row is its comment, if anything does. */
static Phrase comment_after(Span text) {
    const char *rest = index_written(span_part(text, text.end, text.end));
    const Span comment = span_trim((Span){NULL, rest, rest + strcspn(rest, "\n")});
    const bool is_comment = span_length(comment) > 0 && strchr(";#", *comment.start);
    return is_comment ? phrase_format("  %s", phrase_of(comment).text) : (Phrase){{0}};
}

void help_parameter(Markup *markup, const IndexParameter *parameter) {
    Span written = parameter->value.text;
    if (parameter->range_text.start) written.end = parameter->range_text.end;
    markup_open_block(markup, "ini");
    markup_print(markup, "%s = %s%s\n", parameter->name, phrase_excerpt(written).text,
                 comment_after(written).text);
    markup_close_block(markup);
    const char *path = parameter->file->source->path;
    const Phrase file =
        markup_code(markup, phrase_excerpt(file_path_name(span_of_text(path))).text);
    markup_print(markup, "A parameter of %s, on line %u. ", file.text,
                 span_line(parameter->name_text));
    if (parameter->is_valid) {
        markup_print(markup, "It is %s: %s.",
                     parameter->is_color ? "a colour" : value_kind_words(&parameter->quantity),
                     markup_code(markup, help_parameter_value(parameter).text).text);
    } else {
        markup_print(markup, "Its value has a mistake.");
    }
    markup_break(markup);
}

/* ---- Sections ---- */

Phrase help_key_origin(const Markup *markup, const IndexKey *key) {
    const Phrase header = phrase_format("[%s]", phrase_excerpt(key->owner->header).text);
    return phrase_format("%s, line %u", markup_code(markup, header.text).text,
                         span_line(key->name));
}

static void print_keys(Markup *markup, const IndexSection *section, size_t first, size_t end) {
    for (size_t i = first; i < end && i < first + MOST_KEYS_SHOWN; i++) {
        const IndexKey *key = section->keys[i];
        markup_print(markup, "%s = %s", key->row->about.name, phrase_excerpt(key->value.text).text);
        if (key->owner != section)
            markup_print(markup, "  ; from %s, line %u", key->owner->name, span_line(key->name));
        markup_print(markup, "\n");
    }
    if (end > first + MOST_KEYS_SHOWN)
        markup_print(markup, "; and %u more\n", (unsigned)(end - first - MOST_KEYS_SHOWN));
}

void help_section(Markup *markup, const IndexSection *section) {
    markup_open_block(markup, "ini");
    markup_print(markup, "[%s]\n", phrase_excerpt(section->header).text);
    print_keys(markup, section, 0, section->own_count);
    print_keys(markup, section, section->own_count, section->key_count);
    markup_close_block(markup);
    markup_print(markup, "%s", help_section_kind(section->kind));
    markup_break(markup);
}
