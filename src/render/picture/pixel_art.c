#include "render/picture/pixel_art.h"

#include <math.h>

PixelArt pixel_art_from_settings(const mote_settings *settings) {
    return (PixelArt){.width = (int)settings->pixels[0],
                      .height = (int)settings->pixels[1],
                      .has_palette = settings->palette_count > 0 || settings->palette_image,
                      .dither = settings->dither,
                      .has_outline = settings->has_outline,
                      .outline = settings->outline,
                      .colors = settings->palette,
                      .color_count = settings->palette_count};
}

PixelArea pixel_art_area(const PixelArt *art, int width, int height) {
    if (!pixel_art_has_grid(art)) return (PixelArea){0, 0, width, height, 1};
    const double room = fmin((double)width / art->width, (double)height / art->height);
    const double scale = room >= 1 ? floor(room) : room;
    const int across = (int)fmax(round(art->width * scale), 1);
    const int down = (int)fmax(round(art->height * scale), 1);
    return (PixelArea){(width - across) / 2, (height - down) / 2, across, down, (int)room};
}
