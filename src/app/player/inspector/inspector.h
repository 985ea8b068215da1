/* The inspector's state, and what the mouse does to the values that it shows. It draws nothing.
 *
 * Every change is made to the effect's text, which is then loaded again. A drag always starts from
 * the text as it was at the press, so going back to that place restores its very bytes. */
#ifndef MOTE_APP_PLAYER_INSPECTOR_INSPECTOR_H
#define MOTE_APP_PLAYER_INSPECTOR_INSPECTOR_H

#include "app/player/controls/mouse.h"
#include "app/player/inspector/history.h"
#include "app/player/inspector/literals.h"
#include "app/player/inspector/scales.h"

#define NO_EMITTER ((size_t)-1)

/* The swatch whose picker is open. */
typedef struct Picker {
    ValueId id;       /* 0 while none is */
    size_t part;      /* among the value's swatches */
    size_t key_count; /* of the value: with another count, `part` may be another key */
    Hsva last;
    bool is_new; /* the panel has yet to scroll it into view */
} Picker;

typedef struct Drag {
    Snapshot *start;  /* null while nothing is being dragged */
    Snapshot *before; /* for undoing: it differs from `start` if the press added a key */
    Grip grip;
    Box rail;      /* what the grip's values span */
    Point last;    /* the mouse */
    Point travel;  /* in points; Shift makes it grow more slowly */
    Point reached; /* the last travel with which the effect loaded */
    bool is_fine, goes_across;
    uint64_t load_count; /* the reloader's */
} Drag;

/* Starts zeroed. */
typedef struct Inspector {
    char *emitter; /* the name of the selected one, or null */
    int scroll;
    Picker picker;
    Drag drag;
    History history;
    bool wants_pick; /* a click on the picture waits for its batches */
    Point pick_at;
} Inspector;

/* Forgets the selection and the history, and frees the memory. */
void inspector_reset(Inspector *inspector);

/* Takes an index in the playing effect. One that it lacks selects nothing. */
void inspector_select(Inspector *inspector, Preview *preview, size_t emitter);

/* The selected emitter's section, or NULL if the effect has none of that name just now. */
const IndexSection *inspector_section(const Inspector *inspector, const Preview *preview);

/* Its index in the playing effect, or else NO_EMITTER. */
size_t inspector_emitter(const Inspector *inspector, const Playback *playback);

/* Why a value cannot be changed here, or NULL if it can whenever the file has no errors. */
const char *inspector_obstacle(const Preview *preview, NamedValue named);

/* The mouse has just grabbed a grip, has moved with it, or has let go. Following loads the effect,
 * so call it once a frame. It and letting go do nothing unless a drag is under way. */
void inspector_press(Inspector *inspector, Preview *preview, const Mouse *mouse);
void inspector_follow(Inspector *inspector, Preview *preview, const Mouse *mouse);
void inspector_let_go(Inspector *inspector, Preview *preview, const Mouse *mouse);

#endif
