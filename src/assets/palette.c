#include "assets/palette.h"

#include <math.h>
#include <string.h>

static bool holds(const Palette *palette, const uint8_t color[3]) {
    for (size_t i = 0; i < palette->count; i++)
        if (memcmp(palette->colors[i], color, sizeof *palette->colors) == 0) return true;
    return false;
}

bool palette_from_image(Palette *palette, const Image *image) {
    palette->count = 0;
    const uint8_t *end = image->pixels + image_bytes(image), *last = NULL;
    for (const uint8_t *pixel = image->pixels; pixel < end; pixel += IMAGE_CHANNELS) {
        /* Swatches are mostly long runs of one colour, which need no search. */
        if (pixel[3] < UINT8_MAX || (last && memcmp(last, pixel, IMAGE_CHANNELS) == 0)) continue;
        last = pixel;
        if (holds(palette, pixel)) continue;
        if (palette->count == LIMIT_PALETTE_COLORS) return false;
        memcpy(palette->colors[palette->count++], pixel, sizeof *palette->colors);
    }
    return true;
}

void palette_from_list(Palette *palette, const mote_color *colors, size_t count) {
    palette->count = count;
    for (size_t i = 0; i < count; i++) {
        const float channels[3] = {colors[i].red, colors[i].green, colors[i].blue};
        for (int k = 0; k < 3; k++)
            palette->colors[i][k] = (uint8_t)roundf(channels[k] * UINT8_MAX);
    }
}
