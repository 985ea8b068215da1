/* Scales images with stb. Upstream has put a second library in the place of the first, so a system
 * may have either. The first is preferred, since it compiles in a tenth of the time. */
#include "assets/image.h"

#ifndef __clang_analyzer__ /* which would judge stb's code as ours */
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#endif

#if __has_include(<stb/stb_image_resize.h>)
#include <stb/stb_image_resize.h>

static bool resize(const Image *from, uint8_t *to, int width, int height, int row_bytes) {
    return stbir_resize_uint8_generic(from->pixels, from->width, from->height, 0, to, width, height,
                                      row_bytes, IMAGE_CHANNELS, IMAGE_CHANNELS - 1, 0,
                                      STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE,
                                      STBIR_COLORSPACE_LINEAR, NULL);
}
#else
#include <stb/stb_image_resize2.h>

static bool resize(const Image *from, uint8_t *to, int width, int height, int row_bytes) {
    return stbir_resize(from->pixels, from->width, from->height, 0, to, width, height, row_bytes,
                        STBIR_RGBA, STBIR_TYPE_UINT8, STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE);
}
#endif

bool image_paste_scaled(const Image *to, const Image *from, int left, int top, int width,
                        int height) {
    if (width != from->width || height != from->height) {
        return resize(from, image_pixel(to, left, top), width, height, to->width * IMAGE_CHANNELS);
    }
    image_paste(to, from, left, top);
    return true;
}
