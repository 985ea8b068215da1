/* Derives frame times, the backdrop and a sheet's grid from an export's settings. */
#include "app/export/settings.h"

#include <math.h>

/* A share of a frame. It lets 0.6667 stand for frame 20 at 30 a second. */
static const double frame_tolerance = 2e-3;

FrameRange frames_between(double from, double to, double rate) {
    int64_t first = (int64_t)ceil(from * rate - frame_tolerance);
    int64_t end = (int64_t)ceil(to * rate - frame_tolerance);
    return (FrameRange){.rate = rate, .first = first, .count = end > first ? end - first : 0};
}

double frames_time(const FrameRange *frames, int64_t index) {
    return frames->start + (double)(frames->first + index) / frames->rate;
}

void settings_backdrop(const ExportSettings *settings, uint8_t pixel[IMAGE_CHANNELS]) {
    const mote_color *color = &settings->look.background;
    const float channels[IMAGE_CHANNELS] = {color->red, color->green, color->blue, 1};
    for (int i = 0; i < IMAGE_CHANNELS; i++)
        pixel[i] =
            (uint8_t)(settings_are_transparent(settings) ? 0 : roundf(channels[i] * UINT8_MAX));
}

SheetTile settings_sheet_tile(const ExportSettings *settings, int64_t index) {
    int width = settings->width + 2 * settings->padding;
    int height = settings->height + 2 * settings->padding;
    return (SheetTile){(int)(index % settings->columns) * width,
                       (int)(index / settings->columns) * height, width, height};
}
