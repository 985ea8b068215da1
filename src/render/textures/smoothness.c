#include "render/textures/smoothness.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SMOOTH_BEND = 12, MOST_SMOOTHNESS = 16, MOST_EXAMINED_PIXELS = 512 * 512 };

static bool bends(const uint8_t *pixel, ptrdiff_t back, ptrdiff_t ahead) {
    const uint8_t *before = pixel - back;
    const uint8_t *after = pixel + ahead;
    for (int i = 0; i < IMAGE_CHANNELS; i++) {
        int bend = i == 3 ? (before[3] - 2 * pixel[3] + after[3]) * UINT8_MAX
                          : before[i] * before[3] - 2 * pixel[i] * pixel[3] + after[i] * after[3];
        if (abs(bend) > MOST_SMOOTH_BEND * UINT8_MAX) return true;
    }
    return false;
}

/* Whether every channel, times alpha, runs nearly straight through each pixel and those `reach`
 * before and after it, both ways. Averaging that many pixels then changes it by 3/255 at most. */
static bool is_smooth(const Image *image, int reach) {
    const ptrdiff_t steps[2] = {reach * IMAGE_CHANNELS,
                                (ptrdiff_t)reach * image->width * IMAGE_CHANNELS};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = image_pixel(image, x, y);
            if (bends(pixel, x >= reach ? steps[0] : 0, x + reach < image->width ? steps[0] : 0) ||
                bends(pixel, y >= reach ? steps[1] : 0, y + reach < image->height ? steps[1] : 0))
                return false;
        }
    }
    return true;
}

/* A large image is skipped, as it would slow every reload. */
float smoothness_of(const Image *image) {
    if (image->width * image->height > MOST_EXAMINED_PIXELS) return 1;
    int reach = 1;
    while (reach <= MOST_SMOOTHNESS && is_smooth(image, reach)) reach *= 2;
    return fmaxf((float)reach / 2, 1);
}
