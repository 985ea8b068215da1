/* Runs the ffmpeg program for an export, and explains why it cannot or did not do the job. */
#ifndef MOTE_APP_EXPORT_FFMPEG_H
#define MOTE_APP_EXPORT_FFMPEG_H

#include "app/export/sink.h"
#include "app/system/subprocess.h"

enum { FFMPEG_OPTIONS_BYTES = 512 };

/* What to do with the frames that are written to ffmpeg's input. */
typedef struct FfmpegJob {
    const char *pixel_format;
    const char *options;      /* words with spaces between; PALETTE stands for that file */
    const char *palette_path; /* may be null */
    const char *output_path;
} FfmpegJob;

/* Whether ffmpeg has the encoders for the export's format. If not, the hint names one that it has.
 */
bool ffmpeg_check_encoders(const ExportSettings *settings, Failure *failure);

/* The files must exist. Close the process whatever the result. */
bool ffmpeg_start(Subprocess *ffmpeg, const ExportSettings *settings, const FfmpegJob *job,
                  Failure *failure);

/* Ends its input, and waits for it to exit. */
bool ffmpeg_wait(Subprocess *ffmpeg, const ExportSettings *settings, bool took_every_frame,
                 Failure *failure);

/* Fills in the failure and returns false. */
bool ffmpeg_blame(const ExportSettings *settings, const char *cause, Failure *failure);

#endif
