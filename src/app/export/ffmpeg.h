/* Runs the ffmpeg program, with no shell, and feeds its standard input. */
#ifndef MOTE_APP_EXPORT_FFMPEG_H
#define MOTE_APP_EXPORT_FFMPEG_H

#include "app/export/failure.h"

#include <stdio.h>
#include <sys/types.h>

enum { FFMPEG_MOST_WORDS = 64, FFMPEG_TEXT_BYTES = 16384 };

/* Starts zeroed. */
typedef struct Ffmpeg {
    char *words[FFMPEG_MOST_WORDS + 1];
    size_t word_count;
    char text[FFMPEG_TEXT_BYTES];
    size_t text_used;
    bool overflowed;
    const char *product; /* the file to name in messages */

    pid_t process; /* 0 unless it runs */
    int input;
    FILE *log;
} Ffmpeg;

/* Adds arguments: options of our own, split at their spaces; or a path, which stays one word and is
 * never taken for an option or a protocol. */
void ffmpeg_add(Ffmpeg *program, const char *format, ...) __attribute__((format(printf, 2, 3)));
void ffmpeg_add_path(Ffmpeg *program, const char *path);

bool ffmpeg_start(Ffmpeg *program, Failure *why);
bool ffmpeg_write(Ffmpeg *program, const void *bytes, size_t size, Failure *why);

/* Ends its input and waits for it. A failure quotes what it said. */
bool ffmpeg_finish(Ffmpeg *program, Failure *why);

/* Fills in a failure of its making, and returns false. */
bool ffmpeg_blame(const Ffmpeg *program, const char *cause, Failure *why);

/* Kills it if it still runs, and releases everything. */
void ffmpeg_close(Ffmpeg *program);

#endif
