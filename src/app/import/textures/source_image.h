/* Gets the pixels of one image, from a file or from inside the effect. */
#ifndef MOTE_APP_IMPORT_TEXTURES_SOURCE_IMAGE_H
#define MOTE_APP_IMPORT_TEXTURES_SOURCE_IMAGE_H

#include "app/import/common/job.h"
#include "assets/image.h"

typedef struct Picture {
    Image pixels; /* the caller frees them; empty after a failure */

    /* The file itself, in the job's memory, if it can be used as it is. */
    const void *bytes;
    size_t size;

    const char *found_at; /* null if it was embedded */
    const char *cause;    /* after a failure, what is wrong; null if there is just no such file */
} Picture;

/* Seeks the last part of `written`, which may be a path on any system, beside the source and in the
 * options' folder: as it is, in lower case, and as a PNG. */
bool picture_find(ImportJob *job, const char *written, Picture *found);

bool picture_unwrap(ImportJob *job, const char *base64, Picture *found);

/* Sets `bytes` to a PNG file of the pixels. */
bool picture_encode(ImportJob *job, Picture *made);

/* The mean of its brightest channel, from 0 to 1, where it is not transparent. */
double picture_brightness(const Image *pixels);

#endif
