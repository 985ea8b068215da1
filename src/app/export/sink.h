/* Where finished frames go. Each kind embeds a `sink` as its first member. */
#ifndef MOTE_APP_EXPORT_SINK_H
#define MOTE_APP_EXPORT_SINK_H

#include "app/export/failure.h"
#include "app/export/plan.h"

/* What an export learns as it goes. */
typedef struct export_findings {
    bool covers;       /* something was drawn that does not merely add light */
    int64_t cells_cut; /* cells of a sheet in which something touches the edge */
    int64_t first_cut; /* the first of them */
} export_findings;

typedef struct sink sink;
struct sink {
    /* Takes frame `index` of the plan, and may change its pixels. Runs on another thread. */
    bool (*take)(sink *self, image *frame, int64_t index, failure *why);

    /* Puts the files in place, once every frame has been taken. */
    bool (*finish)(sink *self, failure *why);

    /* Removes whatever is unfinished, and frees the sink. */
    void (*close)(sink *self);

    bool any_order; /* frames may be taken at the same time, rather than one by one in order */
};

/* Each gives NULL on failure. What is passed in must outlive the sink. */
sink *sink_open_raw(const export_plan *plan, failure *why);
sink *sink_open_pictures(const export_plan *plan, failure *why); /* one PNG, or numbered ones */
sink *sink_open_sheet(const export_plan *plan, export_findings *findings, failure *why);

/* Through ffmpeg. A GIF needs `palette`: the path of a file that a palette sink has filled from
 * some of the same frames. */
sink *sink_open_video(const export_plan *plan, const char *palette, failure *why);
sink *sink_open_palette(const export_plan *plan, const char *palette, failure *why);

/* Zeroed memory for a new sink, which its `close` frees; or NULL and a failure. */
void *sink_allocate(size_t size, failure *why);

/* Readies a frame for a file: with straight alpha, colour bleeds under what is transparent. */
bool sink_bleed(const export_plan *plan, image *frame, failure *why);

#endif
