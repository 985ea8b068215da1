/* The player's end of the pipe from `mote lsp`. It holds the editor's buffers, which lie over their
 * files, and its cursor. docs/architecture.md lists the packets. */
#ifndef MOTE_APP_PLAYER_FILES_EDITOR_LINK_H
#define MOTE_APP_PLAYER_FILES_EDITOR_LINK_H

#include "app/system/channel.h"
#include "app/system/files/overlay.h"

/* The owner sets the channel and zeroes the rest. */
typedef struct EditorLink {
    Channel channel;
    Overlay buffers;
    char *cursor_path;   /* or null */
    size_t cursor_line;  /* from 0 */
    bool has_sent_edits; /* in the latest call to editor_link_send_edits */
    bool is_gone;        /* that event has been given */
} EditorLink;

typedef enum EditorEventKind {
    EDITOR_TEXT,    /* a buffer has changed or closed; `text` is its path */
    EDITOR_PLAY,    /* `text` is the path of an effect to show */
    EDITOR_CURSOR,  /* it has moved */
    EDITOR_APPLIED, /* the editor has taken the values that were sent */
    EDITOR_REFUSED, /* it has not, and `text` says why */
    EDITOR_GONE     /* the last of all; the link has no buffers or cursor any more */
} EditorEventKind;

/* Its text lasts until the next is asked for. */
typedef struct EditorEvent {
    EditorEventKind kind;
    const char *text;
} EditorEvent;

/* Takes in the next event, without waiting. False if there is none. */
bool editor_link_next(EditorLink *link, EditorEvent *event);

/* Waits for the first effect to show, and gives its path; or NULL if the pipe ends first. */
const char *editor_link_await_effect(EditorLink *link);

/* Whether a file's text is the editor's. The link may be null. */
static inline bool editor_link_holds(const EditorLink *link, const char *path) {
    return link && overlay_find(&link->buffers, path);
}

/* Asks the editor to change each of its buffers that differs between these two. False if memory is
 * out. */
bool editor_link_send_edits(EditorLink *link, const Overlay *before, const Overlay *after);

/* Has the editor show a line of text. */
void editor_link_warn(EditorLink *link, const char *text);

void editor_link_free(EditorLink *link);

#endif
