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

#include "app/import/common/options.h"

typedef struct ImportResult {
    const char *text; /* ends in a 0 byte; null unless the conversion succeeded */
    size_t text_size;
    const ImportImage *images; /* none unless it succeeded */
    size_t image_count;
    mote_diagnostic *diagnostics; /* its warnings, or else the one error that ended it */
    size_t diagnostic_count;
    struct Allocation *memory; /* owns all of the above */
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
