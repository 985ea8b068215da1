/* One load of an effect file: what it gave, and the text that it was made from. */
#ifndef MOTE_APP_PLAYER_FILES_RELOADER_H
#define MOTE_APP_PLAYER_FILES_RELOADER_H

#include "app/player/files/watch.h"
#include "assets/scene.h"

typedef enum TextOrigin {
    ORIGIN_FILE,
    ORIGIN_BUILTIN,
    ORIGIN_CONVERTED /* another tool's file */
} TextOrigin;

/* Plain data that may be moved by assignment. A zeroed one is empty. */
typedef struct Version {
    Scene loaded;
    TextOrigin origin;
    char *text; /* the main file's bytes, as the reader gave them, and a 0 byte; or null */
    size_t text_size;
} Version;

/* Loads with `load`, and leaves `watcher` watching just the files that were read or missed.
 * The version must be freed whatever the result. */
mote_status version_load(Version *result, const char *path, SceneLoader *load,
                         const mote_load_options *options, const Version *earlier, Watch *watcher,
                         double now);

void version_free(Version *old);

#endif
