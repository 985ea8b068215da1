/* Saves an image as a PNG file. Both functions return 0, or else an errno value. */
#ifndef MOTE_APP_SYSTEM_FILES_PNG_H
#define MOTE_APP_SYSTEM_FILES_PNG_H

#include "app/system/files/atomic_file.h"
#include "assets/image.h"

/* Writes into a file that has been begun. An image that is opaque throughout is stored without
 * alpha. */
int png_write(const AtomicFile *file, const Image *image);

/* Begins an atomic file, writes it and commits it. */
int png_save(const char *path, const Image *image);

#endif
