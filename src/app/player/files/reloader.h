/* Loads an effect's file again whenever it, or a file that it names, is saved, and keeps the last
 * good version through broken saves. Unsaved edits lie over every load. Times are seconds on any
 * steady clock. */
#ifndef MOTE_APP_PLAYER_FILES_RELOADER_H
#define MOTE_APP_PLAYER_FILES_RELOADER_H

#include "app/player/files/editor_link.h"
#include "app/player/files/edits.h"
#include "assets/scene.h"
#include "assets/watch.h"

/* One load of the file. It owns what it points to and may be moved. A zeroed one is empty. */
typedef struct Version {
    Scene scene;
    bool is_edit;                /* an edit led to it, and no save */
    const char *read_only_cause; /* why no values can be written back into this text; or null */
} Version;

void version_free(Version *version);

/* The owner sets the first four fields and zeroes the rest. */
typedef struct Reloader {
    const char *path; /* borrowed */
    SceneLoader *load_scene;
    mote_load_options options;
    EditorLink *editor; /* borrowed; its buffers lie over the files. Null if there is none */
    Watch watch;
    double polled_at;
    bool is_reload, has_played; /* the latest load followed a save; some version was accepted */
    Version playing;            /* the last that was accepted */
    Version incoming;           /* a good one that waits to be accepted */
    Version broken;             /* the latest, if it failed */
    mote_diagnostic failure;    /* has a message only if the latest cannot play for another cause */
    char failure_text[400];

    Snapshot *saved;     /* the files as they were last read, without edits or overrides; or null */
    Snapshot *shown;     /* the text of the latest good version; or null */
    Edits edits;         /* the owner may change these, and then calls reloader_load_edits */
    Edits lost_edits;    /* that the latest reloader_load found changed in the file */
    uint64_t load_count; /* of calls to that */
} Reloader;

/* Prints the diagnostics, keeps the result as the incoming or else the broken version, and watches
 * just the files that were read or missed. */
mote_status reloader_load(Reloader *reloader, double now);

/* The same for the files as they were last read. It prints only errors. */
mote_status reloader_load_edits(Reloader *reloader);

/* Gives a value new bytes, if the effect loads with them. If not, nothing changes but that
 * `refusal` says why. */
enum { REFUSAL_BYTES = 300 };
bool reloader_try_edit(Reloader *reloader, ValueId id, Bytes text, char refusal[REFUSAL_BYTES]);

/* Whether the effect loads with these texts in place of its files, and with no overrides. */
bool reloader_would_load(const Reloader *reloader, const Overlay *files);

static inline bool reloader_is_broken(const Reloader *reloader) {
    return reloader->broken.scene.diagnostic_count > 0;
}

/* Returns whether it is time to load again. It looks at the files only when a poll is due. */
bool reloader_poll(Reloader *reloader, double now);

/* Frees the playing version and puts the incoming one in its place. */
void reloader_accept(Reloader *reloader);

/* Replaces the latest load's diagnostics with one error that gives this cause. */
void reloader_set_failure(Reloader *reloader, const char *cause);

/* Frees every version and edit, and stops watching. The reloader can then load another path. */
void reloader_close(Reloader *reloader);

/* The latest load's diagnostics; NULL past the last. */
const mote_diagnostic *reloader_diagnostic(const Reloader *reloader, size_t index);

#endif
