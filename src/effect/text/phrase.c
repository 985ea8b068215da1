/* Formats the parts of messages, whatever the locale and whatever characters the file holds. */
#include "effect/text/phrase.h"

#include "effect/text/unicode.h"

#include <stdio.h>

enum { EXCERPT_CHARACTERS = 60 };

Phrase phrase_format_list(const char *format, va_list arguments) {
    Phrase result;
    if (vsnprintf(result.text, sizeof result.text, format, arguments) < 0) result.text[0] = '\0';
    return result;
}

Phrase phrase_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Phrase result = phrase_format_list(format, arguments);
    va_end(arguments);
    return result;
}

/* Whatever the locale puts between the digits becomes a point. */
Phrase phrase_number(double number) {
    Phrase result = phrase_format("%.10g", number);
    char *out = result.text;
    for (const char *in = result.text; *in; in++) {
        if (strchr("0123456789+-einfa", *in)) {
            *out++ = *in;
        } else if (out == result.text || out[-1] != '.') {
            *out++ = '.';
        }
    }
    *out = '\0';
    return result;
}

Phrase phrase_of(Span text) {
    Phrase result = {{0}};
    const size_t length = span_length(text) < PHRASE_BYTES ? span_length(text) : PHRASE_BYTES - 1;
    if (length > 0) memcpy(result.text, text.start, length);
    return result;
}

Phrase phrase_excerpt(Span text) {
    Phrase result = {{0}};
    char *out = result.text;
    for (int count = 0; count < EXCERPT_CHARACTERS && text.start < text.end; count++) {
        const uint32_t character = unicode_next(&text.start, text.end);
        out += unicode_write(character == '\n' ? ' ' : unicode_harmless(character), out);
    }
    if (text.start < text.end) memcpy(out, "...", sizeof "...");
    return result;
}

Phrase phrase_origin(Span text) {
    const unsigned line = span_line(text);
    return line > 0 ? phrase_format("line %u", line) : phrase_format("%s", text.source->path);
}

Phrase phrase_suggestion(const char *word) {
    return word ? phrase_format("did you mean '%s'?", word) : (Phrase){{0}};
}
