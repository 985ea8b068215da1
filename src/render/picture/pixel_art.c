#include "render/picture/pixel_art.h"

#include "render/color.h"

mote_gl_pixel_art pixel_art_from_settings(const mote_settings *settings) {
    return (mote_gl_pixel_art){.width = (int)settings->pixels[0],
                               .height = (int)settings->pixels[1],
                               .has_palette =
                                   settings->palette_count > 0 || settings->palette_image,
                               .dither = settings->dither,
                               .has_outline = settings->has_outline,
                               .outline = settings->outline,
                               .colors = settings->palette,
                               .color_count = settings->palette_count,
                               .image = settings->palette_image};
}

bool pixel_art_equals(const mote_gl_pixel_art *one, const mote_gl_pixel_art *other) {
    if (one->width != other->width || one->height != other->height ||
        one->dither != other->dither || one->image != other->image ||
        one->color_count != other->color_count || one->has_outline != other->has_outline)
        return false;
    for (size_t i = 0; i < one->color_count; i++)
        if (!color_equals(one->colors[i], other->colors[i])) return false;
    return !one->has_outline || color_equals(one->outline, other->outline);
}

PixelArea pixel_art_area(const mote_gl_pixel_art *art, int width, int height) {
    if (!pixel_art_has_grid(art)) return (PixelArea){0, 0, width, height, 1};
    const double room = fmin((double)width / art->width, (double)height / art->height);
    const double scale = room >= 1 ? floor(room) : room;
    const int across = (int)fmax(round(art->width * scale), 1);
    const int down = (int)fmax(round(art->height * scale), 1);
    return (PixelArea){(width - across) / 2, (height - down) / 2, across, down, (int)room};
}
