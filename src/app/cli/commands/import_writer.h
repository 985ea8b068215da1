/* Names and writes the files of `mote import`. All of an effect's are written, or none; nothing
 * goes outside the output's folder; and not even --force replaces what this command wrote. */
#ifndef MOTE_APP_CLI_COMMANDS_IMPORT_WRITER_H
#define MOTE_APP_CLI_COMMANDS_IMPORT_WRITER_H

#include "app/cli/print/say.h"
#include "app/import/import.h"
#include "base/memory.h"

#include <limits.h>

typedef struct ImportFile ImportFile;

/* Starts with its first three fields set, and the rest zero. Ends by releasing its arena. */
typedef struct ImportWriter {
    const char *out; /* as given to -o */
    bool into_folder, force;

    /* These describe the effect being imported. */
    const char *source;
    char folder[PATH_MAX]; /* empty, or ending in a slash */
    char name[NAME_MAX + 1], stem[NAME_MAX + 1];

    ImportFile *files;   /* newest first: this effect's, and then `written` */
    ImportFile *written; /* those of earlier effects */
    Arena arena;
} ImportWriter;

/* Names the next effect's .ini file. */
ExitStatus import_writer_begin(ImportWriter *writer, const char *source);

/* For ImportOptions.place_image, with the writer as `user`. */
const char *import_writer_place_image(void *user, const ImportImage *image);

/* Writes the text, and the images placed since import_writer_begin, whose bytes must still live. */
ExitStatus import_writer_commit(ImportWriter *writer, const char *text, size_t size);

#endif
