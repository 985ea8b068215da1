/* What to export, as plain data that the command line has checked. */
#ifndef MOTE_APP_EXPORT_SETTINGS_H
#define MOTE_APP_EXPORT_SETTINGS_H

#include "app/export/file_name.h"
#include "app/system/graphics/shot.h"

/* Frame i of `count` shows the time `start + (first + i) / rate`, and is numbered `first + i`. */
typedef struct FrameRange {
    double start, rate;
    int64_t first, count;
} FrameRange;

enum { BEST_QUALITY = 100 };

typedef struct ExportSettings {
    FileName name;
    int width, height; /* of a frame, in pixels */
    FrameRange frames;
    mote_gl_look look;
    Camera camera;
    bool fits_all; /* the camera was chosen to hold every particle */
    bool loops;
    int columns, rows; /* of a sheet; else 0 */
    int padding;       /* pixels on every side of each cell */
    int quality;       /* of WebP and video, 1 to 100; 0: the format's default */
    unsigned threads;  /* how many frames may be encoded at once */
} ExportSettings;

/* The frames of the grid 0, 1 / rate, 2 / rate, ... that lie in [from, to). The grid does not
 * depend on the range, so ranges that meet give every frame once. */
FrameRange frames_between(double from, double to, double rate);

double frames_time(const FrameRange *frames, int64_t index);

static inline bool settings_are_transparent(const ExportSettings *settings) {
    return settings->look.backdrop == MOTE_GL_BACKDROP_NONE;
}

static inline bool settings_are_lossy_webp(const ExportSettings *settings) {
    const int quality = settings->quality;
    return settings->name.format == EXPORT_WEBP && quality > 0 && quality < BEST_QUALITY;
}

/* Where the picture lies in a frame. Only pixel art can leave a border. */
static inline PixelArea settings_picture_area(const ExportSettings *settings) {
    return pixel_art_area(&settings->look.art, settings->width, settings->height);
}

/* The bytes of a pixel that nothing is drawn on. */
void settings_backdrop(const ExportSettings *settings, uint8_t pixel[IMAGE_CHANNELS]);

/* A tile is a sheet's cell with its padding, in pixels. The tiles make an even grid. */
typedef struct SheetTile {
    int left, top, width, height;
} SheetTile;

SheetTile settings_sheet_tile(const ExportSettings *settings, int64_t index);

#endif
