/* Loads other tools' effects as if they were .ini files, with nothing written to disk. */
#ifndef MOTE_APP_IMPORT_LOAD_H
#define MOTE_APP_IMPORT_LOAD_H

#include "assets/scene.h"

/* Works as scene_load does, but any effect file, included ones too, may be another tool's. The
 * conversions' diagnostics come first in the scene's. The reader of `options` sees every
 * real path that is read or tried, and no other: they are the ones to watch. */
mote_status import_load_scene(Scene *scene, const char *path, const mote_load_options *options,
                              const Scene *earlier);

#endif
