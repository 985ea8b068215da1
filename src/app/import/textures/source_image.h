/* Reads one image that a source effect uses, from a file or from data inside the effect. */
#ifndef MOTE_APP_IMPORT_TEXTURES_SOURCE_IMAGE_H
#define MOTE_APP_IMPORT_TEXTURES_SOURCE_IMAGE_H

#include "app/import/common/job.h"
#include "assets/image.h"

typedef struct SourceImage {
    Image image; /* the caller frees it; empty after a failure */

    /* The file itself, in the job's memory, or null if it cannot be used as it is. */
    const void *bytes;
    size_t size;

    const char *found_at; /* null if it was embedded */
    const char *cause;    /* after a failure, what is wrong; null if there is just no such file */
} SourceImage;

/* Seeks the last part of `written`, which may be a path on any system, beside the source, in the
 * options' folder, and beside a linked source's real file: as it is, in lower case, and as a PNG.
 * Only a lack of memory fails the job. */
bool source_image_find(ImportJob *job, const char *written, SourceImage *source);

/* Reads an image that is embedded as base64, usually of gzip. */
bool source_image_unwrap(ImportJob *job, const char *base64, SourceImage *source);

#endif
