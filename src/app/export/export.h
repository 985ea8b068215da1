/* Draws an effect's frames with no display, and writes them. Frames are encoded on other threads
 * while the next is drawn, and only a fixed few are ever in memory. */
#ifndef MOTE_APP_EXPORT_EXPORT_H
#define MOTE_APP_EXPORT_EXPORT_H

#include "app/export/sink.h"

typedef struct ExportJob {
    const ExportSettings *settings;
    const Scene *scene;
    mote_instance *instance; /* of the scene's effect, at any time */

    /* Called with the share that is done, from 0 to 1. May be null. */
    void (*progress)(void *user, double share);
    void *progress_user;

    /* The export fills these in. */
    ExportFindings findings;
    Failure failure;
} ExportJob;

/* Opens an OpenGL context of its own. After a failure, no unfinished file is left and every old
 * file is as it was. It stops early once interrupt_pending says so. Another thread may then still
 * be using the instance, so the program must end without freeing it. */
bool export_run(ExportJob *job);

#endif
