/* Where `mote import` puts its files. All of an effect's are written, or none; nothing goes outside
 * the output's folder; and nothing that this run wrote is replaced, even by force. */
#ifndef MOTE_APP_CLI_IMPORT_PLAN_H
#define MOTE_APP_CLI_IMPORT_PLAN_H

#include "app/cli/status.h"
#include "app/import/import.h"
#include "base/limits.h"

#include <limits.h>

typedef struct planned_file planned_file;

/* Starts with its first three fields set, and the rest zero. */
typedef struct import_plan {
    const char *out; /* as given to -o */
    bool into_folder, force;

    /* Of the effect in hand. */
    const char *source;
    char folder[PATH_MAX]; /* empty, or ending in a slash */
    char name[NAME_MAX + 1], stem[NAME_MAX + 1];
    int error; /* an errno value that kept an image from being placed */

    planned_file *pending; /* the effect's files so far */
    planned_file *written; /* those of earlier effects */
} import_plan;

/* Names the next effect's .ini file. */
exit_status import_plan_begin(import_plan *plan, const char *source);

/* For import_options.place_image, with the plan as `user`. */
const char *import_plan_place_image(void *user, const import_image *picture);

/* Writes the text, and the images placed since import_plan_begin, whose bytes must still live. */
exit_status import_plan_write(import_plan *plan, const char *text, size_t size);

void import_plan_free(import_plan *plan);

#endif
