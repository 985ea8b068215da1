/* One conversion in progress: its source, its memory, its diagnostics and the text so far. */
#ifndef MOTE_APP_IMPORT_COMMON_JOB_H
#define MOTE_APP_IMPORT_COMMON_JOB_H

#include "app/import/common/options.h"
#include "base/limits.h"
#include "base/memory.h"

#include <stdio.h>

#define JOB_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

/* What the source runtimes do once a frame is taken at 60 frames a second. */
#define IMPORT_FRAME_SECONDS (1.0 / 60)

typedef struct ImportJob {
    const ImportOptions *options;
    mote_status status; /* once it is not MOTE_OK, it stays so, and later diagnostics are dropped */
    const char *source; /* as UTF-8, with "\n" ending its lines */
    FILE *text;         /* the emitter sections */
    struct SectionName *sections; /* those taken so far; see ini.c */

    bool shows_on_black; /* some emitter gives light */
    bool darkens;        /* some emitter only takes it away */

    mote_diagnostic *diagnostics;
    size_t diagnostic_count;
    ImportImage *images;
    size_t image_count;
    struct LoadedTexture *textures; /* those loaded so far; see texture.c */
    struct Allocation *memory;
} ImportJob;

/* The memory, zeroed or copied, lasts as long as the result. NULL means that the job has failed. */
void *job_allocate(ImportJob *job, size_t size);
void *job_copy(ImportJob *job, const void *bytes, size_t size);
void job_release(struct Allocation *memory);

/* Fails the job with MOTE_ERROR_MEMORY, and gives that as a cause. */
const char *job_out_of_memory(ImportJob *job);

/* Formats into the job's memory. Gives "" if memory runs out, so a caller need not check. */
const char *job_format(ImportJob *job, const char *format, ...) JOB_PRINTF(2);

/* Ends the job with an error at a line of the source (0: the whole file). Returns false. */
bool job_fail(ImportJob *job, size_t line, const char *hint, const char *format, ...) JOB_PRINTF(4);

/* Records a warning, and writes it as a comment at this point of the text. */
void job_warn(ImportJob *job, size_t line, const char *format, ...) JOB_PRINTF(3);

/* Reads `text`, the value of `key` at `line`, as a number, or fails the job. */
bool job_read_number(ImportJob *job, const char *text, const char *key, size_t line,
                     double *number);

#endif
