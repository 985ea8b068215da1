/* Works out the least change to a value's text that gives one of its parts a new meaning. Comments,
 * spaces and the way that the other parts are written all stay. */
#ifndef MOTE_APP_PLAYER_INSPECTOR_SPLICES_H
#define MOTE_APP_PLAYER_INSPECTOR_SPLICES_H

#include "app/player/files/snapshot.h"

enum { SPLICES_MOST_KEYS = 100 }; /* a longer curve is only shown */

/* Starts zeroed, and takes one of the changes below. It has no splices if nothing changes. */
typedef struct Splices {
    Splice list[2 * SPLICES_MOST_KEYS + 2];
    size_t count;
} Splices;

void splices_number(Splices *splices, const NumberPart *number, double value);

/* The colour keeps its notation, but a name becomes hexadecimal. */
void splices_color(Splices *splices, const ColorPart *color, const double value[4]);

/* These are for a curve or a gradient whose positions are no expressions. Evenly spaced keys get
 * theirs written out once they are no longer even. A gradient's key must keep its `value`, and one
 * that is an expression keeps it anyway. */
void splices_move_key(Splices *splices, const IndexValue *curve, size_t index, CurveKey to);

/* Returns the new key's index. */
size_t splices_add_key(Splices *splices, const IndexValue *curve, CurveKey key);

/* Gives NULL, or else why the key must stay. */
const char *splices_remove_key(Splices *splices, const IndexValue *curve, size_t index);

/* Adds a space after each of the value's commas that has none, and says whether there was any. */
bool splices_space_commas(Splices *splices, Span value);

#endif
