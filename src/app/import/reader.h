/* A reader that converts other tools' effects as they are opened, so that whatever loads an effect
 * takes them too, with nothing written to disk.
 *
 * "fire.pex" opens as .ini text. That names each texture with no file of its own as
 * "fire.pex#1.png", which opens by converting fire.pex again: there is no cache to go stale. Every
 * other file passes through untouched. */
#ifndef MOTE_APP_IMPORT_READER_H
#define MOTE_APP_IMPORT_READER_H

#include "app/import/import.h"

typedef struct ImportSource {
    mote_reader files; /* sees every real path that is read or tried: the ones to watch */

    /* Is shown each effect that is opened and converted, even if that failed. May be null. */
    void (*converted)(void *user, const char *path, const ImportResult *result);
    void *user;
} ImportSource;

/* `source` must outlive the reader. */
mote_reader import_reader(ImportSource *source);

#endif
