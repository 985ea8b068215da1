/* Notices when files change, however they are saved.
 *
 * Files are polled by path: a notification handle dies with the file that an editor renames away.
 * Small files are compared by content, so that a `touch` is no change and two writes within one
 * timestamp are. Times are seconds on any steady clock. */
#ifndef MOTE_ASSETS_WATCH_H
#define MOTE_ASSETS_WATCH_H

#include <stdbool.h>
#include <stddef.h>

/* A change is reported by the second poll that sees it, so within twice this. */
#define WATCH_POLL_SECONDS 0.015

/* How long a file may be gone or empty, as it is in the middle of a save, before that counts. */
#define WATCH_GRACE_SECONDS 0.5

typedef struct WatchedFile WatchedFile;

/* Starts zeroed. */
typedef struct Watch {
    WatchedFile *files;
    size_t count;
    double changed_at; /* when a poll last saw something new */
} Watch;

/* Takes a file's present state, even its absence, as known. Call it before reading the file, so
 * that no save falls between the two. A path that is already watched is left as it was. False if
 * there is no memory. */
bool watch_add(Watch *watch, const char *path, double now);

/* Each watched file in turn; NULL past the last. */
const char *watch_path(const Watch *watch, size_t index);

/* Whether the files differ from their known state, and have held still since the last poll. */
bool watch_poll(Watch *watch, double now);

/* Forgets every file and frees the memory. */
void watch_clear(Watch *watch);

#endif
