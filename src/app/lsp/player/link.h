/* The server's link to a player that previews the editor's buffers. docs/architecture.md lists the
 * packets.
 *
 * The link keeps what the player should know, and not a queue of changes. Whenever the pipe has
 * taken all that went before, it sends what differs. So a slow or stopped player holds nothing up,
 * and gets only the latest. */
#ifndef MOTE_APP_LSP_PLAYER_LINK_H
#define MOTE_APP_LSP_PLAYER_LINK_H

#include "app/lsp/workspace/workspace.h"
#include "app/system/channel.h"
#include "app/system/subprocess.h"

/* It starts zeroed, with no player. */
typedef struct PlayerLink {
    Subprocess process;
    Channel channel;
    Overlay sent;        /* the texts that the player has been given */
    Overlay trial;       /* a buffer's text with the colour that its picker is at */
    char *to_play;       /* a path that the player has yet to be given, or null */
    unsigned edit_count; /* of requests to the editor, each of which needs an id of its own */

    char *cursor_path; /* or null */
    size_t cursor_line;
    bool is_cursor_new;
    bool is_cursor_reported; /* the editor sends its cursor, so nothing is inferred */
} PlayerLink;

/* ---- link.c ---- */

/* Has the player show an effect, and starts one if none runs. Returns 0 or an errno value. */
int link_play(PlayerLink *link, const char *path);

/* Sends and takes what can be without waiting. If the player has failed, it tells the user why.
 * Returns whether a player runs. */
bool link_exchange(PlayerLink *link, Workspace *workspace);

/* This also ends any trial. `line` counts from 0. */
void link_move_cursor(PlayerLink *link, const char *path, size_t line);

/* Shows the player a buffer with a range replaced, until the trial is freed. */
void link_try(PlayerLink *link, const Buffer *buffer, Range range, const char *text);

/* The player runs on, with the saved files. */
void link_free(PlayerLink *link);

/* ---- apply.c ---- */

/* Asks the editor to make the changes of a player's `edit` packet, or else tells the player why
 * not. */
void link_apply_edit(PlayerLink *link, Workspace *workspace, Packet edit);

/* Takes any response of the editor's, and passes on to the player the one that answers that. */
void link_take_response(PlayerLink *link, Workspace *workspace, const json_t *response);

#endif
