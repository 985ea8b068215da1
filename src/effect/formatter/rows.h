/* A file's lines as the loader divides them, each in the parts that the formatter may move. */
#ifndef MOTE_EFFECT_FORMATTER_ROWS_H
#define MOTE_EFFECT_FORMATTER_ROWS_H

#include "effect/text/source.h"

typedef enum RowKind {
    ROW_KEPT,   /* it cannot be read, or its spaces may mean something */
    ROW_REMARK, /* a comment, or nothing */
    ROW_HEADER,
    ROW_KEY,
    ROW_CONTINUED /* more of a value, or a remark between two of its lines */
} RowKind;

/* One line. The spans are trimmed, and point into the source's `text`. Any may be empty. */
typedef struct Row {
    RowKind kind;
    bool starts_section;
    Span line;    /* the whole of it, untrimmed, without its end */
    Span key;     /* these two are empty but in a ROW_KEY */
    Span divider; /* its `=` or `:` */
    Span body;    /* a header with its brackets, or this line's part of a value with any quotes */
    Span comment;
} Row;

typedef struct Rows {
    SourceText source;
    Row *at; /* one for each of the source's lines */
    size_t count;
    bool is_effect; /* it has a section of a kind that effects have */
} Rows;

enum { ROWS_LIMIT = 1 << 19 };

/* Divides a file's bytes, in any encoding. The rows must not be moved, and last as long as
 * `memory`. False if that has failed, or if there are more lines than ROWS_LIMIT. */
bool rows_read(Rows *rows, const void *bytes, size_t size, Arena *memory);

/* Whether two rows have the same parts, wherever those stand in their lines. */
bool rows_say_the_same(const Row *one, const Row *other);

#endif
