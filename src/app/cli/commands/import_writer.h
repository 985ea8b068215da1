/* Where `mote import` puts its files. All of an effect's are written, or none; nothing goes outside
 * the output's folder; and nothing that this run wrote is replaced, even by force. */
#ifndef MOTE_APP_CLI_COMMANDS_IMPORT_WRITER_H
#define MOTE_APP_CLI_COMMANDS_IMPORT_WRITER_H

#include "app/cli/print/say.h"
#include "app/import/import.h"
#include "base/limits.h"

#include <limits.h>

typedef struct PlannedFile PlannedFile;

/* Starts with its first three fields set, and the rest zero. */
typedef struct ImportPlan {
    const char *out; /* as given to -o */
    bool into_folder, force;

    /* Of the effect in hand. */
    const char *source;
    char folder[PATH_MAX]; /* empty, or ending in a slash */
    char name[NAME_MAX + 1], stem[NAME_MAX + 1];
    int error; /* an errno value that kept an image from being placed */

    PlannedFile *pending; /* the effect's files so far */
    PlannedFile *written; /* those of earlier effects */
} ImportPlan;

/* Names the next effect's .ini file. */
ExitStatus import_plan_begin(ImportPlan *plan, const char *source);

/* For ImportOptions.place_image, with the plan as `user`. */
const char *import_plan_place_image(void *user, const ImportImage *picture);

/* Writes the text, and the images placed since import_plan_begin, whose bytes must still live. */
ExitStatus import_plan_write(ImportPlan *plan, const char *text, size_t size);

void import_plan_free(ImportPlan *plan);

#endif
