/* Writes PNG files. Functions return 0, or else an errno value. */
#ifndef MOTE_APP_SYSTEM_PNG_H
#define MOTE_APP_SYSTEM_PNG_H

#include "app/system/atomic_file.h"
#include "assets/image.h"

/* Writes into a begun output. A picture that is opaque throughout is stored without alpha. */
int png_write(const AtomicFile *file, const Image *picture);

/* Saves safely, as output.h describes. */
int png_save(const char *path, const Image *picture);

#endif
