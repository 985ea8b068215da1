/* Chooses each section's columns, copies its rows' own bytes there, and reads the result back. */
#include "effect/formatter/formatter.h"

#include "base/limits.h"
#include "base/text.h"
#include "effect/formatter/rows.h"
#include "effect/text/unicode.h"

/* All are in columns. A key or a line that is wider than its limit does not move the others. */
enum { FIRST_COMMENT_COLUMN = 28, COMMENT_GAP = 4, WIDEST_KEY = 40, WIDEST_COMMENTED = 72 };

/* ---- Columns, which count from 0 ---- */

typedef struct Columns {
    size_t divider, comment;
} Columns;

static size_t larger(size_t one, size_t other) {
    return one > other ? one : other;
}

static size_t width_of(Span text) {
    size_t width = 0;
    for (const char *cursor = text.start; cursor != text.end;)
        width += unicode_width(unicode_harmless(unicode_next(&cursor, text.end)));
    return width;
}

static size_t divider_column(const Row *row, Columns columns) {
    return larger(columns.divider, width_of(row->key) + 1);
}

static size_t body_column(const Row *row, Columns columns) {
    return row->kind == ROW_KEY || row->kind == ROW_CONTINUED ? divider_column(row, columns) + 2
                                                              : 0;
}

static bool has_trailing_comment(const Row *row) {
    return row->kind != ROW_KEPT && span_length(row->comment) > 0 &&
           (row->kind == ROW_KEY || span_length(row->body) > 0);
}

static Columns choose_columns(const Row *first, const Row *end) {
    Columns columns = {.comment = FIRST_COMMENT_COLUMN};
    for (const Row *row = first; row < end; row++) {
        if (row->kind == ROW_KEY && width_of(row->key) <= WIDEST_KEY)
            columns.divider = divider_column(row, columns);
    }
    for (const Row *row = first; row < end; row++) {
        const size_t width = body_column(row, columns) + width_of(row->body);
        if (has_trailing_comment(row) && width <= WIDEST_COMMENTED)
            columns.comment = larger(columns.comment, width + COMMENT_GAP);
    }
    return columns;
}

/* ---- Writing ---- */

typedef struct RowWriter {
    TextDecoder decoder; /* goes through the file's bytes, */
    const char *cursor;  /* as this goes through its decoded text */
    char *bytes;         /* null while it only measures */
    size_t size, column;
    size_t comment_was, comment_is; /* the columns of the last row's trailing comment, or 0 */
} RowWriter;

static void put_bytes(RowWriter *writer, const char *start, const char *end) {
    if (writer->bytes) memcpy(writer->bytes + writer->size, start, (size_t)(end - start));
    writer->size += (size_t)(end - start);
}

static void skip_to(RowWriter *writer, const char *place) {
    while (writer->cursor < place) {
        unicode_next(&writer->cursor, place);
        text_decoder_next(&writer->decoder);
    }
}

/* The file's own bytes are copied, so no character needs encoding but the space. */
static void put_part(RowWriter *writer, Span part, size_t column) {
    if (span_length(part) == 0) return;
    const size_t unit_size = writer->decoder.unit_size;
    char space[4] = {0};
    space[writer->decoder.big_endian ? unit_size - 1 : 0] = ' ';
    for (; writer->column < column; writer->column++) put_bytes(writer, space, space + unit_size);
    skip_to(writer, part.start);
    const char *start = writer->decoder.cursor;
    skip_to(writer, part.end);
    put_bytes(writer, start, writer->decoder.cursor);
    writer->column += width_of(part);
}

/* A remark that stands under a trailing comment, or to the right of it, is more of that comment. */
static void put_comment(RowWriter *writer, const Row *row, Columns columns) {
    const size_t was = width_of(span_part(row->line, row->line.start, row->comment.start));
    const bool is_trailing = has_trailing_comment(row);
    const bool goes_on = !is_trailing && span_length(row->comment) > 0 && writer->comment_is > 0 &&
                         was >= writer->comment_was;
    const size_t column = is_trailing ? larger(columns.comment, writer->column + COMMENT_GAP)
                          : goes_on   ? writer->comment_is
                                      : body_column(row, columns);
    put_part(writer, row->comment, column);
    if (is_trailing) writer->comment_was = was;
    writer->comment_is = is_trailing || goes_on ? column : 0;
}

static void put_row(RowWriter *writer, const Row *row, Columns columns) {
    writer->column = 0;
    if (row->kind == ROW_KEPT) {
        put_part(writer, row->line, 0);
        writer->comment_is = 0;
    } else {
        put_part(writer, row->key, 0);
        put_part(writer, row->divider, divider_column(row, columns));
        put_part(writer, row->body, body_column(row, columns));
        put_comment(writer, row, columns);
    }
    skip_to(writer, row->line.end);
    const SourceText *source = row->line.source;
    if (row->line.end < source->text + source->size)
        put_part(writer, span_part(row->line, row->line.end, row->line.end + 1), 0);
}

/* Returns the size of the result, and writes it too if there is a place `to`. */
static size_t write_rows(const Rows *rows, Formatted given, char *to) {
    RowWriter writer = {.decoder = text_decoder_start(given.bytes, given.size),
                        .cursor = rows->source.text};
    writer.bytes = to;
    put_bytes(&writer, given.bytes, writer.decoder.cursor);
    const Row *const last = rows->at + rows->count;
    for (const Row *first = rows->at, *end; first < last; first = end) {
        for (end = first + 1; end < last && !end->starts_section;) end++;
        const Columns columns = choose_columns(first, end);
        for (const Row *row = first; row < end; row++) put_row(&writer, row, columns);
    }
    put_bytes(&writer, writer.decoder.cursor, writer.decoder.end);
    return writer.size;
}

/* ---- Reading it back ---- */

static Formatted give_up(Formatted given, const Arena *memory) {
    given.status = memory->failed ? FORMAT_NO_MEMORY : FORMAT_TOO_LARGE;
    return given;
}

/* A space can change a line's meaning: `a=#` has a value, and `a = #` a comment. Marks such rows as
 * kept, and returns whether there were any. */
static bool keep_misread_rows(Rows *rows, const Rows *read_back) {
    bool has_any = rows->count != read_back->count;
    for (size_t i = 0; i < rows->count && i < read_back->count; i++) {
        Row *row = &rows->at[i];
        if (row->kind == ROW_KEPT || rows_say_the_same(row, &read_back->at[i])) continue;
        row->kind = ROW_KEPT;
        has_any = true;
    }
    return has_any;
}

Formatted formatter_run(const void *bytes, size_t size, Arena *memory) {
    const Formatted given = {FORMAT_UNCHANGED, bytes, size};
    Rows rows, read_back;
    if (size > LIMIT_TEXT_BYTES || !rows_read(&rows, bytes, size, memory))
        return give_up(given, memory);
    if (!rows.is_effect) return (Formatted){FORMAT_NO_EFFECT, bytes, size};
    for (int attempt = 0; attempt < 2; attempt++) {
        const size_t new_size = write_rows(&rows, given, NULL);
        char *text = new_size <= LIMIT_TEXT_BYTES ? arena_allocate(memory, new_size + 1, 1) : NULL;
        if (!text) return give_up(given, memory);
        write_rows(&rows, given, text);
        if (new_size == size && memcmp(text, bytes, size) == 0) break;
        if (!rows_read(&read_back, text, new_size, memory)) return give_up(given, memory);
        if (!keep_misread_rows(&rows, &read_back))
            return (Formatted){FORMAT_CHANGED, text, new_size};
    }
    return given;
}
