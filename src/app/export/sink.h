/* A sink is where an export's frames go: files of one format, or standard output.
 *
 * export.c allocates `size` zeroed bytes that start with a Sink, and calls open, take for each
 * frame, and finish, until one returns false. It always calls close. Any but take may be null. */
#ifndef MOTE_APP_EXPORT_SINK_H
#define MOTE_APP_EXPORT_SINK_H

#include "app/export/gif.h"
#include "app/export/settings.h"

/* Why an export stopped, for the command to say. */
typedef struct Failure {
    mote_status status; /* why the effect could not be played; unless MOTE_OK, there is no text */
    char text[1024];
    const char *hint; /* or null */
    int output_error; /* the errno value, if it was a write to standard output that failed */
} Failure;

/* Each fills in the text and returns false. */
bool failure_set(Failure *failure, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool failure_of_memory(Failure *failure);

/* For an errno value from writing to `path`. Returns true, and does nothing, if it is 0. */
bool failure_check_write(Failure *failure, const char *path, int error);

/* What an export learns as it goes. */
typedef struct ExportFindings {
    bool covers;       /* something was drawn that does not merely add light */
    int64_t cells_cut; /* cells of a sheet in which something touches the edge */
    int64_t first_cut; /* the first of them */
    bool lost_colors;  /* a GIF had too many to keep */
} ExportFindings;

typedef struct Sink {
    const struct SinkKind *kind;
    const ExportSettings *settings;
    ExportFindings *findings;
    const char *palette_path; /* of a GIF: palette_sink writes the file, and video_sink reads it */
    GifPalette *colors; /* of a GIF: census_sink counts them, and video_sink keeps them if it can */
} Sink;

typedef struct SinkKind {
    size_t size;
    bool (*open)(Sink *sink, Failure *failure);
    /* Runs on another thread, and may change the frame's pixels. */
    bool (*take)(Sink *sink, Image *frame, int64_t index, Failure *failure);
    bool (*finish)(Sink *sink, Failure *failure); /* puts the files in place */
    void (*close)(Sink *sink);                    /* removes whatever is unfinished */
    bool (*has_enough)(const Sink *sink);         /* ends the frames early; a take may be running */
    bool any_order; /* it can take several frames at once, rather than one by one in order */
} SinkKind;

extern const SinkKind png_sink, sheet_sink, video_sink, census_sink, palette_sink, raw_sink;

/* Gives transparent pixels a colour, so that an engine which filters straight alpha shows no dark
 * fringe: that of the nearest visible pixel, or, far from any, the mean of all. Opaque and
 * premultiplied exports are left alone, and so is pixel art, which is not to be filtered. It fails
 * only if memory runs out. */
bool sink_bleed(const Sink *sink, Image *image, Failure *failure);

#endif
