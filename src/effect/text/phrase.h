/* Short texts for messages, passed by value so that building one cannot fail:
 *
 *     log_error(log, where, phrase_format("write %s", phrase_number(1.5).text).text, ...);
 */
#ifndef MOTE_EFFECT_TEXT_PHRASE_H
#define MOTE_EFFECT_TEXT_PHRASE_H

#include "effect/text/source.h"

#include <stdarg.h>

#ifdef __GNUC__
#define PHRASE_FORMAT(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PHRASE_FORMAT(format_at)
#endif

enum { PHRASE_BYTES = 640 };

typedef struct Phrase {
    char text[PHRASE_BYTES];
} Phrase;

/* Use only %s, %d, %u and %X: floating-point formats follow the locale. */
PHRASE_FORMAT(1) Phrase phrase_format(const char *format, ...);
Phrase phrase_format_list(const char *format, va_list arguments);

Phrase phrase_number(double number);

/* As much of the text as fits, which is the whole of any name. */
Phrase phrase_of(Span text);

/* The text on one line, cut short with "..." if it is long. */
Phrase phrase_excerpt(Span text);

/* "line 12", or "--set" for an override. */
Phrase phrase_origin(Span text);

/* "did you mean 'word'?", or nothing for a null word. */
Phrase phrase_suggestion(const char *word);

#endif
