/* Converts Particle Designer (.pex), cocos2d (.plist) and libGDX (.p) effects to .ini text.
 *
 *     ImportOptions options = {.path = "fire.pex", .files = mote_file_reader(NULL)};
 *     ImportResult result;
 *     if (import_convert(bytes, size, &options, &result) == MOTE_OK) { ... result.text ... }
 *     import_result_free(&result);
 *
 * A conversion writes nothing, prints nothing, reads only through `files`, and gives the same
 * result in every locale. */
#ifndef MOTE_APP_IMPORT_IMPORT_H
#define MOTE_APP_IMPORT_IMPORT_H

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
    ImportYAxis y_axis;

    /* Gives the path by which the text is to name an image, valid until the next call, or NULL if
     * it cannot be kept: the built-in dot then stands in. If null, images go by their `name`. */
    const char *(*place_image)(void *user, const ImportImage *picture);
    void *user;
} ImportOptions;

typedef struct ImportResult {
    const char *text; /* ends in a 0 byte; null unless the conversion succeeded */
    size_t text_size;
    const ImportImage *images; /* none unless it succeeded */
    size_t image_count;
    mote_diagnostic *diagnostics; /* its warnings, or else the one error that ended it */
    size_t diagnostic_count;
    struct ImportBlock *memory; /* owns all of the above */
} ImportResult;

/* Whether these bytes start as another tool's effect does, rather than as .ini text or an image. */
bool import_recognizes(const void *bytes, size_t size);

/* Gives MOTE_OK, MOTE_ERROR_INPUT or MOTE_ERROR_MEMORY; the result must be freed after any of them.
 * On MOTE_OK the text loads without errors. */
mote_status import_convert(const void *bytes, size_t size, const ImportOptions *options,
                           ImportResult *result);

/* Leaves the result empty. */
void import_result_free(ImportResult *result);

#endif
