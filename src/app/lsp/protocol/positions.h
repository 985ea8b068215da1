/* The protocol's positions: lines from 0, which end in LF, CRLF or CR, and columns in UTF-16. */
#ifndef MOTE_APP_LSP_PROTOCOL_POSITIONS_H
#define MOTE_APP_LSP_PROTOCOL_POSITIONS_H

#include "effect/text/source.h"

#include <jansson.h>

typedef struct Position {
    size_t line, column;
} Position;

typedef struct Range {
    Position start, end;
} Range;

/* False unless the JSON is a position, or a range that does not end before it starts. */
bool position_read(const json_t *json, Position *position);
bool range_read(const json_t *json, Range *range);

json_t *range_json(Range range);

static inline bool position_is_before(Position first, Position second) {
    return first.line != second.line ? first.line < second.line : first.column < second.column;
}

/* Where a position lies in some UTF-8. One past the end of its line, or of the text, is at that
 * end, and one within a character is at its start. */
const char *position_find(Span text, Position position);

/* The position of the end of some UTF-8. */
Position position_at_end(Span text);

/* These count in a file's decoded text, which has no byte order mark. A place that is a whole file
 * is at its start. */
Range range_of_span(Span text);
Range range_of_place(const mote_place *place);

#endif
