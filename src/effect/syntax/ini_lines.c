/* Divides a source into headers and keys, dealing with comments, quotes and continued lines.
 *
 * inih decides whether a line is `key = value`. But it cuts long lines, joins indented ones, and
 * tells of neither empty sections nor a second error. So it is fed no headers and only the head of
 * each other line, every span comes from our own text, and a line that brings no call to the
 * handler is a mistake. */
#include "effect/syntax/ini_lines.h"

#include "effect/text/unicode.h"

#include <ini.h>
#include <stdio.h>

enum { HEAD_BYTES = 40 };

typedef struct LineFeed {
    SourceText *source;
    LoadLog *log;
    const IniListener *listener;
    size_t next_line;
    Span line; /* the one that inih is working on; null once it is dealt with */
    bool is_broken;
    bool has_seen_section;
} LineFeed;

/* ---- Quotes and comments ---- */

static uint32_t first_character(Span text) {
    return text.start < text.end ? unicode_plain(unicode_next(&text.start, text.end)) : 0;
}

static uint32_t last_character(Span text) {
    if (text.start < text.end) text.start = unicode_back(text.start, text.end);
    return first_character(text);
}

static bool is_quote(uint32_t character) {
    return character == '"' || character == '\'';
}

Span ini_lines_unquote(Span text) {
    if (!is_quote(first_character(text)) || last_character(text) != first_character(text)) {
        return text;
    }
    Span inside = span_part(text, text.start, unicode_back(text.start, text.end));
    if (inside.start == inside.end) return text;
    unicode_next(&inside.start, inside.end);
    return span_trim(inside);
}

static bool starts_comment(Span rest, bool after_space) {
    if (rest.start == rest.end) return false;
    if (*rest.start == ';') return true;
    if (*rest.start != '#' || !after_space) return false;
    rest.start++;
    return rest.start == rest.end || first_character(rest) == ' ' || *rest.start == '#';
}

/* Just past the quote that closes a value, or NULL. An apostrophe within it closes nothing. */
static const char *find_closing_quote(Span value) {
    const uint32_t quote = unicode_plain(unicode_next(&value.start, value.end));
    while (value.start < value.end) {
        if (unicode_plain(unicode_next(&value.start, value.end)) != quote) continue;
        Span rest = value;
        while (first_character(rest) == ' ') unicode_next(&rest.start, rest.end);
        if (rest.start == rest.end || starts_comment(rest, rest.start > value.start)) {
            return value.start;
        }
    }
    return NULL;
}

static const char *find_comment(Span line) {
    bool after_space = true, in_value = false;
    while (line.start < line.end && !starts_comment(line, after_space)) {
        const uint32_t character = unicode_plain(unicode_next(&line.start, line.end));
        after_space = character == ' ';
        if (in_value || (character != '=' && character != ':')) continue;
        in_value = true;
        const Span value = span_trim(line);
        const char *closed = is_quote(first_character(value)) ? find_closing_quote(value) : NULL;
        if (closed) line.start = closed;
    }
    return line.start;
}

/* The length of a `;` and a number, with their spaces, if only another `;` or nothing follows. */
static size_t measure_listed_number(const char *text) {
    const char *divider = text + strspn(text, " \t");
    if (*divider != ';') return 0;
    const char *number = divider + 1 + strspn(divider + 1, " \t");
    const char *end = number + strspn(number, "+-.0123456789");
    const char next = end[strspn(end, " \t")];
    const bool is_number = end > number && unicode_is_digit((unsigned char)end[-1]);
    return is_number && (!next || next == '\n' || next == ';') ? (size_t)(end - text) : 0;
}

bool ini_lines_offer_commas(LoadLog *log, Span value) {
    const char *const start = value.source->text + (value.end - value.source->code);
    const char *end = start;
    Phrase list = {{0}};
    for (size_t length; (length = measure_listed_number(end)) > 0; end += length) {
        if (end + length - start > PHRASE_BYTES / 4) return false;
        const size_t lead = strspn(end, " \t;");
        list = phrase_format("%s, %.*s", list.text, (int)(length - lead), end + lead);
    }
    if (end > start)
        log_offer_text(log, span_part(value, value.end, value.end + (end - start)), list.text);
    return end > start;
}

static void warn_of_semicolon_list(LineFeed *feed, Span line, const char *comment) {
    if (comment == line.start || line.end - comment < 2 || *comment != ';') return;
    if (!unicode_is_digit((unsigned char)comment[-1])) return;
    if (!unicode_is_digit((unsigned char)comment[1]) && comment[1] != '-') return;
    log_warning(feed->log, span_part(line, comment, line.end), "separate values with ', '",
                "';' starts a comment, so the rest of this line is not read");
    ini_lines_offer_commas(feed->log, span_part(line, line.start, comment));
}

/* ---- Lines ---- */

bool ini_lines_check_characters(Span text, LoadLog *log) {
    while (text.start < text.end) {
        const char *start = text.start;
        const uint32_t character = unicode_next(&text.start, text.end);
        if (!unicode_is_control(character) ||
            (unicode_plain(character) == ' ' && character != '\n')) {
            continue;
        }
        log_error(log, span_part(text, start, text.start), "delete it",
                  "control character U+%04X outside a comment", (unsigned)character);
        log_offer_text(log, span_part(text, start, text.start), "");
        return false;
    }
    return true;
}

static Span line_at(const LineFeed *feed, size_t index) {
    const SourceText *source = feed->source;
    const uint32_t *bounds = &source->line_starts[index];
    return (Span){source, source->code + bounds[0], source->code + bounds[1] - 1};
}

/* Takes the next line that has more than a comment, or an empty span at the end. Where a value
 * goes on, a leading # is a colour's. */
static Span take_line(LineFeed *feed, bool continues_value) {
    while (feed->next_line < feed->source->line_count) {
        const Span whole = line_at(feed, feed->next_line++);
        if (span_length(whole) > LIMIT_LINE_BYTES) {
            log_error(feed->log, whole, "a line that ends in ',' or '|' goes on in the next",
                      "this line is longer than the limit of %d KiB", LIMIT_LINE_BYTES >> 10);
        }
        const Span line = span_trim(whole);
        const bool is_remark = first_character(line) == '#' && !continues_value;
        const char *comment = is_remark ? line.start : find_comment(line);
        warn_of_semicolon_list(feed, line, comment);
        memset(feed->source->code + (comment - feed->source->code), ' ',
               (size_t)(line.end - comment));
        if (comment == line.start) continue;
        const Span content = span_trim(span_part(line, line.start, comment));
        if (span_length(whole) > LIMIT_LINE_BYTES ||
            !ini_lines_check_characters(content, feed->log)) {
            feed->is_broken = true;
        }
        return content;
    }
    return (Span){0};
}

static const char *find_divider(Span line) {
    return span_find(span_part(line, line.start, span_find(line, '=')), ':');
}

static void join_continuations(LineFeed *feed, Span *value) {
    while (last_character(*value) == ',' || last_character(*value) == '|') {
        const Span next = take_line(feed, true);
        if (next.start && *next.start != '[' && span_find(next, '=') == next.end) {
            value->end = next.end;
            continue;
        }
        const Span mark = span_part(*value, value->end - 1, value->end);
        log_error(feed->log, mark, "remove it, or finish the list",
                  "a line that ends in '%c' goes on, but what follows is %s", *mark.start,
                  !next.start          ? "the end of the file"
                  : *next.start == '[' ? "a section"
                                       : "a key");
        log_offer_text(feed->log, mark, "");
        if (next.start) feed->next_line--;
        feed->is_broken = true;
        return;
    }
}

static void accept_key(LineFeed *feed, Span line) {
    const char *divider = find_divider(line);
    Span value = span_trim(span_part(line, divider + 1, line.end));
    if (!is_quote(first_character(value))) {
        join_continuations(feed, &value);
    } else if (find_closing_quote(value)) {
        value = ini_lines_unquote(value);
    } else if (!feed->is_broken) {
        log_error(feed->log, value, "put quotes around the whole value, or around none of it",
                  "this value starts with a quote but does not end with one");
        feed->is_broken = true;
    }
    feed->listener->on_key(feed->listener->user, span_trim(span_part(line, line.start, divider)),
                           value, feed->is_broken);
}

static void accept_section(LineFeed *feed, Span line) {
    const char *close = span_find(line, ']');
    if (close == line.end) {
        log_error(feed->log, line, "end it with ']'", "this section's header is not closed");
        log_offer_text(feed->log, span_part(line, close, close), "]");
    } else if (close + 1 < line.end) {
        log_error(feed->log, span_trim(span_part(line, close + 1, line.end)),
                  "put a key on a line of its own, or start a comment with ';'",
                  "text after a section's header");
        const Span rest = span_trim(span_part(line, close + 1, line.end));
        const bool is_key = span_find(rest, '=') < rest.end;
        log_offer_text(feed->log, span_part(line, close + 1, rest.start), is_key ? "\n" : " ; ");
    }
    feed->has_seen_section = true;
    feed->listener->on_section(feed->listener->user,
                               span_trim(span_part(line, line.start + 1, close)));
}

static bool lacks_opening_bracket(Span line) {
    return span_name_end(line, true) > line.start && span_find(line, ']') == line.end - 1 &&
           span_find(line, '[') == line.end;
}

static void reject_unopened_header(LineFeed *feed, Span line) {
    log_error(feed->log, line, "start it with '['", "this section's header is not opened");
    log_offer_prefix(feed->log, line, "[");
    feed->has_seen_section = true;
    feed->listener->on_section(feed->listener->user,
                               span_trim(span_part(line, line.start, line.end - 1)));
}

/* The listener is still told of a rejected line, so that one slip does not bring more errors after
 * it. */
static void reject_line(LineFeed *feed, Span line) {
    if (feed->is_broken) return;
    if (lacks_opening_bracket(line)) {
        reject_unopened_header(feed, line);
        return;
    }
    if (!feed->has_seen_section) {
        log_error(feed->log, line, "start the line with ';' to make it a comment",
                  "text before the first section");
        log_offer_prefix(feed->log, line, "; ");
        return;
    }
    const Span word = span_part(line, line.start, span_name_end(line, false));
    const Span rest = span_trim(span_part(line, word.end, line.end));
    const bool has_value = span_length(word) > 0 && rest.start > word.end;
    const Phrase hint =
        has_value
            ? phrase_format("write '%s = %s', or start a comment with ';'",
                            phrase_excerpt(word).text, phrase_excerpt(rest).text)
            : phrase_format("a comment starts with ';', and a value goes on only after ',' or '|'");
    log_error(feed->log, line, hint.text, "expected 'key = value' or a [section]");
    if (has_value) log_offer_text(feed->log, span_part(line, word.end, rest.start), " = ");
    log_offer_prefix(feed->log, line, "; ");
    feed->listener->on_key(feed->listener->user, word, rest, true);
}

/* ---- Feeding inih ---- */

static int handle_pair(void *user, const char *section, const char *name, const char *value) {
    LineFeed *feed = user;
    (void)section, (void)value;
    if (!feed->line.start || *name == '\0') return 1;
    accept_key(feed, feed->line);
    feed->line = (Span){0};
    return 1;
}

/* Gives inih the start of the next key's name, and the character that ends the name. */
static char *feed_inih(char *text, int size, void *stream) {
    LineFeed *feed = stream;
    if (size < HEAD_BYTES + 2) return NULL;
    if (feed->line.start) reject_line(feed, feed->line);
    for (;;) {
        feed->is_broken = false;
        feed->line = take_line(feed, false);
        if (!feed->line.start) return NULL;
        if (*feed->line.start != '[') break;
        accept_section(feed, feed->line);
    }
    const Span line = feed->line;
    const char *divider = find_divider(line);
    const int length = divider - line.start < HEAD_BYTES ? (int)(divider - line.start) : HEAD_BYTES;
    snprintf(text, (size_t)size, "%.*s%.*s", length, line.start, divider < line.end, divider);
    return text;
}

void ini_lines_read(SourceText *source, LoadLog *log, const IniListener *listener) {
    LineFeed feed = {.source = source, .log = log, .listener = listener};
    if (ini_parse_stream(feed_inih, &feed, handle_pair, &feed) < 0) log->memory.failed = true;
}
