/* Reads a flag's value strictly, and says what the flag takes when the value is wrong. */
#include "app/cli/arguments/flag.h"

#include "app/cli/arguments/suggest.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PHRASE_SIZE = 256 };

/* mote never calls setlocale, so strtod wants a point. The first test bars all else it accepts. */
bool flag_parse_number(const char *text, double *number) {
    if (text[strspn(text, "0123456789+-.eE")] != '\0') return false;
    char *end = NULL;
    *number = strtod(text, &end) + 0.0; /* turns -0 into 0 */
    return end != text && *end == '\0' && isfinite(*number);
}

/* Returns what follows the digits, or NULL if there are none or too many. */
static const char *read_digits(const char *text, uint64_t *whole) {
    char *end = NULL;
    errno = 0;
    *whole = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && errno == 0 ? end : NULL;
}

bool flag_parse_whole(const char *text, uint64_t *whole) {
    const char *end = read_digits(text, whole);
    return end && *end == '\0';
}

bool flag_parse_size(const char *text, uint64_t *width, uint64_t *height) {
    const char *end = read_digits(text, width);
    return end && (*end == 'x' || *end == 'X') && flag_parse_whole(end + 1, height);
}

/* The loader reads the colour, as a parameter, so that flags and files share one grammar. */
bool flag_parse_color(const char *text, mote_color *color) {
    static const char holder[] = "[params]\nc = red\n[emitter]\nrate = 1\ncolor = $c\n";
    char override[PHRASE_SIZE];
    if (snprintf(override, sizeof override, "c=%s", text) >= PHRASE_SIZE) return false;

    mote_load_options options = mote_load_defaults();
    options.text = holder;
    options.text_size = sizeof holder - 1;
    options.overrides = (const char *const[]){override};
    options.override_count = 1;
    mote_effect *effect = NULL;
    if (mote_effect_load("colour", &options, &effect, NULL) != MOTE_OK) return false;

    const mote_parameter *parameter = mote_effect_parameter(effect, 0);
    const double *value = parameter->value;
    const bool is_color = parameter->is_color;
    *color = (mote_color){(float)value[0], (float)value[1], (float)value[2], (float)value[3]};
    mote_effect_free(effect);
    return is_color;
}

static bool in_range(const Flag *flag, double number) {
    if (flag->above_low ? number <= flag->low : number < flag->low) return false;
    return number <= flag->high || (flag->kind == FLAG_WHOLE && flag->high == 0);
}

static bool read_size(const Flag *flag, const char *text, FlagValue *value) {
    uint64_t width = 0;
    uint64_t height = 0;
    if (!flag_parse_size(text, &width, &height)) return false;
    if (!in_range(flag, (double)width) || !in_range(flag, (double)height)) return false;
    value->width = (int)width;
    value->height = (int)height;
    return width * height <= LIMIT_IMAGE_PIXELS;
}

static bool read_word(const Flag *flag, const char *text, FlagValue *value) {
    for (size_t word = 0; word < FLAG_MOST_WORDS && flag->words[word]; word++) {
        if (strcmp(text, flag->words[word]) != 0) continue;
        value->word = word;
        return true;
    }
    return false;
}

static bool read_by_kind(const Flag *flag, const char *text, FlagValue *value) {
    switch (flag->kind) {
    case FLAG_NUMBER:
        return flag_parse_number(text, &value->number) && in_range(flag, value->number);
    case FLAG_WHOLE:
        return flag_parse_whole(text, &value->whole) && in_range(flag, (double)value->whole);
    case FLAG_SIZE: return read_size(flag, text, value);
    case FLAG_COLOR: return flag_parse_color(text, &value->color);
    case FLAG_BUILTIN: return mote_builtin_find(MOTE_BUILTIN_EFFECT, text) != NULL;
    case FLAG_PAIR: return *text != '=' && strchr(text, '=') != NULL;
    case FLAG_WORD: return false;
    case FLAG_SWITCH:
    case FLAG_TEXT:
    case FLAG_PATH: break;
    }
    return *text != '\0';
}

static void describe_range(const Flag *flag, char phrase[PHRASE_SIZE]) {
    if (flag->kind == FLAG_WHOLE && flag->high == 0) {
        snprintf(phrase, PHRASE_SIZE, "a whole number from %.0f to 2^64 - 1", flag->low);
    } else {
        snprintf(phrase, PHRASE_SIZE, "a %snumber %s %.10g %s %.10g",
                 flag->kind == FLAG_WHOLE ? "whole " : "", flag->above_low ? "above" : "from",
                 flag->low, flag->above_low ? "and up to" : "to", flag->high);
    }
}

static void describe_kind(const Flag *flag, char phrase[PHRASE_SIZE]) {
    const char *text = flag->value_name;
    switch (flag->kind) {
    case FLAG_NUMBER:
    case FLAG_WHOLE: describe_range(flag, phrase); return;
    case FLAG_SIZE:
        snprintf(phrase, PHRASE_SIZE, "%s, each from %.0f to %.0f and %d at most when multiplied",
                 text, flag->low, flag->high, LIMIT_IMAGE_PIXELS);
        return;
    case FLAG_COLOR: text = "a colour, such as orange, '#f80' or 'rgb(255, 136, 0)'"; break;
    case FLAG_BUILTIN: text = "a name from 'mote list'"; break;
    case FLAG_WORD: text = ""; break;
    case FLAG_SWITCH:
    case FLAG_TEXT:
    case FLAG_PAIR:
    case FLAG_PATH: break;
    }
    snprintf(phrase, PHRASE_SIZE, "%s", text);
}

static ExitStatus refuse(const Flag *flag, const char *text) {
    char phrase[PHRASE_SIZE];
    describe_kind(flag, phrase);
    Spelling search = spelling_start(text, strlen(text));
    for (size_t word = 0; word < FLAG_MOST_WORDS && flag->words[word]; word++) {
        const size_t length = strlen(phrase);
        snprintf(phrase + length, sizeof phrase - length, "%s%s", length ? " or " : "",
                 flag->words[word]);
        spelling_offer(&search, flag->words[word]);
    }
    if (flag->kind == FLAG_BUILTIN) suggest_builtins(&search);
    say_error(EXIT_BAD_USAGE, "%s takes %s, not '%s'", flag->name, phrase, text);
    suggest_say(&search);
    if (flag->kind == FLAG_NUMBER && strchr(text, ','))
        say_hint("write decimals with a point: 1.5");
    return EXIT_BAD_USAGE;
}

ExitStatus flag_read(const Flag *flag, const char *text, FlagValue *value) {
    value->text = text;
    value->is_word = read_word(flag, text, value);
    return value->is_word || read_by_kind(flag, text, value) ? EXIT_DONE : refuse(flag, text);
}
