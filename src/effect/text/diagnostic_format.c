/* A diagnostic as text, in the layout that compilers use and editors can follow. */
#include "effect/text/phrase.h"
#include "effect/text/unicode.h"

/* Of a long line, only this many characters are shown, starting a little before the caret. */
enum { SHOWN_CHARACTERS = 120, SHOWN_BEFORE_CARET = 40 };

#define INDENT "    "
#define CUT "..."

typedef struct TextOutput {
    char *text;
    size_t size;
    size_t length;  /* of the whole, whether it fits or not */
    size_t written; /* whole characters only */
} TextOutput;

static void put_character(TextOutput *output, uint32_t character) {
    char bytes[UNICODE_LONGEST];
    const size_t count = unicode_write(character, bytes);
    if (output->length + count < output->size) {
        memcpy(output->text + output->length, bytes, count);
        output->written += count;
    }
    output->length += count;
}

static void put_text(TextOutput *output, const char *text) {
    Span rest = span_of_text(text ? text : "");
    while (rest.start < rest.end) {
        put_character(output, unicode_harmless(unicode_next(&rest.start, rest.end)));
    }
}

static void put_heading(TextOutput *output, const mote_diagnostic *diagnostic) {
    const mote_place *place = &diagnostic->place;
    put_text(output, place->file);
    if (place->line > 0) {
        put_text(output, phrase_format(":%u", (unsigned)place->line).text);
        if (place->column > 0) put_text(output, phrase_format(":%u", (unsigned)place->column).text);
    }
    put_text(output, diagnostic->severity == MOTE_SEVERITY_ERROR ? ": error: " : ": warning: ");
    put_text(output, diagnostic->message);
    put_character(output, '\n');
}

static void put_line(TextOutput *output, Span line, bool is_cut) {
    put_text(output, is_cut ? INDENT CUT : INDENT);
    for (size_t i = 0; i < SHOWN_CHARACTERS && line.start < line.end; i++) {
        put_character(output, unicode_harmless(unicode_next(&line.start, line.end)));
    }
    if (line.start < line.end) put_text(output, CUT);
    put_character(output, '\n');
}

static void put_caret(TextOutput *output, Span line, bool is_cut, size_t caret, size_t length) {
    put_text(output, is_cut ? INDENT "   " : INDENT);
    uint32_t mark = '^';
    for (size_t i = 0; i < SHOWN_CHARACTERS && line.start < line.end; i++) {
        if (i >= caret && i - caret >= length) break;
        const uint32_t character = unicode_harmless(unicode_next(&line.start, line.end));
        for (unsigned column = unicode_width(character); column > 0; column--) {
            put_character(output, i < caret ? ' ' : mark);
            if (i >= caret) mark = '~';
        }
    }
    if (mark == '^') put_character(output, mark);
    put_character(output, '\n');
}

static void put_excerpt(TextOutput *output, const mote_place *place) {
    Span line = span_of_text(place->text);
    const size_t caret = place->column > 0 ? place->column - 1 : 0;
    const size_t cut = caret + SHOWN_BEFORE_CARET > SHOWN_CHARACTERS &&
                               unicode_count(line.start, line.end) > SHOWN_CHARACTERS
                           ? caret - SHOWN_BEFORE_CARET
                           : 0;
    for (size_t i = 0; i < cut && line.start < line.end; i++) unicode_next(&line.start, line.end);
    put_line(output, line, cut > 0);
    if (place->column > 0) put_caret(output, line, cut > 0, caret - cut, place->length);
}

size_t mote_diagnostic_format(const mote_diagnostic *diagnostic, char *text, size_t size) {
    TextOutput output = {.text = text, .size = text ? size : 0};
    if (diagnostic) {
        put_heading(&output, diagnostic);
        if (diagnostic->place.text && *diagnostic->place.text) {
            put_excerpt(&output, &diagnostic->place);
        }
        if (diagnostic->hint && *diagnostic->hint) {
            put_text(&output, INDENT "hint: ");
            put_text(&output, diagnostic->hint);
            put_character(&output, '\n');
        }
    }
    if (text && size > 0) text[output.written] = '\0';
    return output.length;
}
