/* One conversion in progress: its source, its memory, its findings and the text so far. */
#ifndef MOTE_APP_IMPORT_COMMON_JOB_H
#define MOTE_APP_IMPORT_COMMON_JOB_H

#include "app/import/import.h"
#include "base/limits.h"

#include <stdio.h>

#define JOB_FORMAT(position) __attribute__((format(printf, position, (position) + 1)))

/* Seconds. What the source runtimes do once a frame is taken at 60 frames a second. */
#define IMPORT_FRAME (1.0 / 60)

typedef struct ImportJob {
    const ImportOptions *options;
    mote_status status; /* once it is not MOTE_OK, it stays so, and further findings are dropped */
    const char *source; /* as UTF-8, with "\n" ending its lines */
    FILE *text;         /* the emitter sections */
    struct SectionName *sections; /* see ini.c */

    bool shows_on_black; /* some emitter gives light */
    bool darkens;        /* some emitter only takes it away */

    mote_diagnostic *diagnostics;
    size_t diagnostic_count;
    ImportImage *images;
    size_t image_count;
    struct KnownTexture *textures; /* see texture.c */
    struct ImportBlock *memory;
} ImportJob;

/* Zeroed memory that lasts as long as the result. NULL, with the status set, if there is none. */
void *job_allocate(ImportJob *job, size_t size);
void job_release(struct ImportBlock *memory);
void job_out_of_memory(ImportJob *job);

/* Formats into the job's memory. Gives "" if there is none, so a caller need not check. */
const char *job_print(ImportJob *job, const char *format, ...) JOB_FORMAT(2);

/* Ends the job with an error at a line of the source (0: the whole file). Returns false. */
bool job_fail(ImportJob *job, size_t line, const char *hint, const char *format, ...) JOB_FORMAT(4);

/* Records a warning, and writes it as a comment at this point of the text. */
void job_warn(ImportJob *job, size_t line, const char *format, ...) JOB_FORMAT(3);

#endif
