/* What the caller of import_convert chooses, and how it is told of images. */
#ifndef MOTE_APP_IMPORT_COMMON_OPTIONS_H
#define MOTE_APP_IMPORT_COMMON_OPTIONS_H

#include "mote.h"

/* An image file that the converted effect needs. */
typedef struct ImportImage {
    size_t index;         /* its position in the result's list */
    const char *name;     /* a plain file name that would suit it */
    const char *found_at; /* the file it is a copy of; null for a PNG that the conversion made */
    const void *bytes;
    size_t size;
} ImportImage;

/* Which way y points in a .pex or .plist file. */
typedef enum ImportYAxis { IMPORT_Y_AS_FILE, IMPORT_Y_UP, IMPORT_Y_DOWN } ImportYAxis;

typedef struct ImportOptions {
    const char *path;         /* of the source: names it, and its images are sought beside it */
    const char *image_folder; /* where else to seek them, or null */
    const char *stem;         /* starts the names of made images; null for the source's own */
    mote_reader files;        /* with a null `open`, no named image is found */
    bool follows_links;       /* images are also sought beside what a link at `path` leads to */
    ImportYAxis y_axis;

    /* Gives the path by which the text is to name an image, valid until the next call, or NULL if
     * it cannot be kept: the built-in dot then stands in. If null, images go by their `name`. */
    const char *(*place_image)(void *user, const ImportImage *image);
    void *user;
} ImportOptions;

#endif
