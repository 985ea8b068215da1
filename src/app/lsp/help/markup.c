#include "app/lsp/help/markup.h"

#include "app/lsp/protocol/transport.h"

#include <stdio.h>

void markup_start(Markup *markup, const json_t *formats) {
    const char *favourite = json_string_value(json_array_get(formats, 0));
    markup->length = 0;
    markup->is_markdown = favourite && strcmp(favourite, "markdown") == 0;
}

void markup_print(Markup *markup, const char *format, ...) {
    const size_t room = sizeof markup->text - markup->length;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(markup->text + markup->length, room, format, arguments);
    va_end(arguments);
    if (length > 0 && (size_t)length < room) markup->length += (size_t)length;
}

/* Markdown ends a piece of code at as many backticks as it began with. */
Phrase markup_code(const Markup *markup, const char *text) {
    if (!markup->is_markdown) return phrase_format("%s", text);
    Phrase fence = {"`"};
    for (size_t length = 1; strstr(text, fence.text) && length + 1 < PHRASE_BYTES; length++)
        fence.text[length] = '`';
    const char *gap = fence.text[1] ? " " : "";
    return phrase_format("%s%s%s%s%s", fence.text, gap, text, gap, fence.text);
}

static size_t trimmed_length(const Markup *markup) {
    size_t length = markup->length;
    while (length > 0 && markup->text[length - 1] == '\n') length--;
    return length;
}

void markup_break(Markup *markup) {
    markup->length = trimmed_length(markup);
    if (markup->length > 0) markup_print(markup, "\n\n");
}

void markup_open_block(Markup *markup, const char *language) {
    markup_break(markup);
    if (markup->is_markdown) markup_print(markup, "```%s\n", language);
}

void markup_close_block(Markup *markup) {
    if (markup->is_markdown) markup_print(markup, "```");
    markup_break(markup);
}

json_t *markup_finish(const Markup *markup) {
    const Span text = {NULL, markup->text, markup->text + trimmed_length(markup)};
    if (span_length(text) == 0) return NULL;
    return json_pack("{ss so}", "kind", markup->is_markdown ? "markdown" : "plaintext", "value",
                     transport_string(text));
}
