/* What every sink shares: the message of a failure, and bleeding colour into transparent pixels. */
#include "app/export/sink.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool failure_set(Failure *failure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->text, sizeof failure->text, format, arguments);
    va_end(arguments);
    return false;
}

bool failure_of_memory(Failure *failure) {
    return failure_set(failure, "there is not enough memory");
}

bool failure_check_write(Failure *failure, const char *path, int error) {
    if (!error) return true;
    char cause[128] = "it is not a regular file";
    if (error != ENOTSUP) strerror_r(error, cause, sizeof cause);
    return failure_set(failure, "cannot write %.800s: %s", path, cause);
}

/* In pixels. Further out only coarse mipmaps look, and one flat colour compresses far better. */
enum { BLEED_REACH = 8 };

/* The mean is weighted by alpha. False if nothing is visible. */
static bool mean_color(const Image *image, size_t count, uint8_t mean[3]) {
    uint64_t sums[3] = {0};
    uint64_t weight = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = image->pixels + i * IMAGE_CHANNELS;
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += (uint64_t)pixel[channel] * pixel[3];
        weight += pixel[3];
    }
    for (int channel = 0; weight > 0 && channel < 3; channel++)
        mean[channel] = (uint8_t)((sums[channel] + weight / 2) / weight);
    return weight > 0;
}

static void take_if_nearer(Image *image, uint8_t *distances, size_t to, size_t from) {
    if (distances[from] + 1 >= distances[to]) return;
    distances[to] = (uint8_t)(distances[from] + 1);
    memcpy(image->pixels + to * IMAGE_CHANNELS, image->pixels + from * IMAGE_CHANNELS, 3);
}

bool sink_bleed(const Sink *sink, Image *image, Failure *failure) {
    const mote_gl_look *look = &sink->settings->look;
    if (!settings_are_transparent(sink->settings) || look->premultiplied ||
        pixel_art_is_used(&look->art))
        return true;
    size_t width = (size_t)image->width;
    size_t count = width * (size_t)image->height;
    uint8_t mean[3];
    if (!mean_color(image, count, mean)) return true;
    uint8_t *distances = calloc(count, 1);
    if (!distances) return failure_of_memory(failure);
    /* Two sweeps, in opposite directions, find every distance along rows and columns. */
    for (size_t i = 0; i < count; i++) {
        uint8_t *pixel = image->pixels + i * IMAGE_CHANNELS;
        distances[i] = pixel[3] ? 0 : BLEED_REACH + 1;
        if (pixel[3]) continue;
        memcpy(pixel, mean, sizeof mean);
        if (i % width > 0) take_if_nearer(image, distances, i, i - 1);
        if (i >= width) take_if_nearer(image, distances, i, i - width);
    }
    for (size_t i = count; i-- > 0;) {
        if ((i + 1) % width > 0) take_if_nearer(image, distances, i, i + 1);
        if (i + width < count) take_if_nearer(image, distances, i, i + width);
    }
    free(distances);
    return true;
}
