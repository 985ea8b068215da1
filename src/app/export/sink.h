/* Where finished frames go. Each kind embeds a `sink` as its first member. */
#ifndef MOTE_APP_EXPORT_SINK_H
#define MOTE_APP_EXPORT_SINK_H

#include "app/export/failure.h"
#include "app/export/settings.h"

/* What an export learns as it goes. */
typedef struct ExportFindings {
    bool covers;       /* something was drawn that does not merely add light */
    int64_t cells_cut; /* cells of a sheet in which something touches the edge */
    int64_t first_cut; /* the first of them */
} ExportFindings;

typedef struct Sink Sink;
struct Sink {
    /* Takes frame `index` of the plan, and may change its pixels. Runs on another thread. */
    bool (*take)(Sink *self, Image *frame, int64_t index, Failure *why);

    /* Puts the files in place, once every frame has been taken. */
    bool (*finish)(Sink *self, Failure *why);

    /* Removes whatever is unfinished, and frees the sink. */
    void (*close)(Sink *self);

    bool any_order; /* frames may be taken at the same time, rather than one by one in order */
};

/* Each gives NULL on failure. What is passed in must outlive the sink. */
Sink *sink_open_raw(const ExportPlan *plan, Failure *why);
Sink *sink_open_pictures(const ExportPlan *plan, Failure *why); /* one PNG, or numbered ones */
Sink *sink_open_sheet(const ExportPlan *plan, ExportFindings *findings, Failure *why);

/* Through ffmpeg. A GIF needs `palette`: the path of a file that a palette sink has filled from
 * some of the same frames. */
Sink *sink_open_video(const ExportPlan *plan, const char *palette, Failure *why);
Sink *sink_open_palette(const ExportPlan *plan, const char *palette, Failure *why);

/* Zeroed memory for a new sink, which its `close` frees; or NULL and a failure. */
void *sink_allocate(size_t size, Failure *why);

/* Readies a frame for a file: with straight alpha, colour bleeds under what is transparent. */
bool sink_bleed(const ExportPlan *plan, Image *frame, Failure *why);

#endif
