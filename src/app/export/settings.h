/* What to export, as plain data that has been checked. */
#ifndef MOTE_APP_EXPORT_SETTINGS_H
#define MOTE_APP_EXPORT_SETTINGS_H

#include "app/export/file_name.h"
#include "render/renderer.h"

/* Frame i of `count` shows the time `start + (first + i) / rate`, and is numbered `first + i`. */
typedef struct FrameRange {
    double start, rate;
    int64_t first, count;
} FrameRange;

typedef struct ExportPlan {
    ExportName name;
    int width, height; /* of a frame */
    FrameRange frames;
    RenderLook look;
    Camera eye;
    bool fits_all; /* the camera was chosen to hold every particle */
    bool loops;
    int columns, rows; /* of a sheet; else 0 */
    int padding;       /* pixels on every side of each cell */
    int quality;       /* of WebP and video, 1 to 100; 0: the format's default */
    unsigned threads;  /* how many frames may be encoded at once */
} ExportPlan;

/* The frames of the grid 0, 1 / rate, 2 / rate, ... that lie in [from, to). The grid does not
 * depend on the range, so ranges that meet give every frame once. */
FrameRange frames_between(double from, double to, double rate);

double frames_time(const FrameRange *frames, int64_t index);

static inline bool plan_is_transparent(const ExportPlan *plan) {
    return plan->look.backdrop == RENDER_BACKDROP_NONE;
}

/* The bytes of a pixel that nothing is drawn on. */
void plan_backdrop(const ExportPlan *plan, uint8_t pixel[IMAGE_CHANNELS]);

#endif
