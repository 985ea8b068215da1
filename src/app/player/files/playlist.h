/* The list of effect files that the player moves between. */
#ifndef MOTE_APP_PLAYER_FILES_PLAYLIST_H
#define MOTE_APP_PLAYER_FILES_PLAYLIST_H

#include <stddef.h>

/* A playlist starts zeroed and owns its paths. No path is in it twice. */
typedef struct Playlist {
    char **paths;
    size_t count, current;
} Playlist;

/* Adds a path, or else the effect files of a folder, by name, and makes the first of them current.
 * Gives NULL, or else the cause of failure. */
const char *playlist_add(Playlist *playlist, const char *path);

/* Adds every built-in effect, and makes the fire current. */
const char *playlist_add_builtins(Playlist *playlist);

/* Goes forward or back, wrapping round. */
void playlist_move(Playlist *playlist, int steps);

const char *playlist_path(const Playlist *playlist);
void playlist_free(Playlist *playlist);

#endif
