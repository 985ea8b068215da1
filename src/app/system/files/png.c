/* Encodes PNG files with stb_image_write. */
#include "app/system/files/png.h"

#include <errno.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { OPAQUE_CHANNELS = 3 };

typedef struct Destination {
    const AtomicFile *file;
    int error;
} Destination;

/* stb hands over the whole file in one call, and ignores what becomes of it. */
static void store(void *user, void *bytes, int size) {
    Destination *destination = user;
    destination->error = atomic_file_write(destination->file, bytes, (size_t)size);
}

/* The pixels without their alpha, or NULL if it is needed. */
static uint8_t *without_alpha(const Image *image) {
    size_t count = image_bytes(image) / IMAGE_CHANNELS;
    for (size_t i = 0; i < count; i++)
        if (image->pixels[i * IMAGE_CHANNELS + 3] != UINT8_MAX) return NULL;
    uint8_t *colors = count ? malloc(count * OPAQUE_CHANNELS) : NULL;
    for (size_t i = 0; colors && i < count; i++)
        memcpy(colors + i * OPAQUE_CHANNELS, image->pixels + i * IMAGE_CHANNELS, OPAQUE_CHANNELS);
    return colors;
}

int png_write(const AtomicFile *file, const Image *image) {
    uint8_t *colors = without_alpha(image);
    Destination destination = {file, ENOMEM};
    stbi_write_png_to_func(store, &destination, image->width, image->height,
                           colors ? OPAQUE_CHANNELS : IMAGE_CHANNELS,
                           colors ? colors : image->pixels, 0);
    free(colors);
    return destination.error;
}

int png_save(const char *path, const Image *image) {
    AtomicFile file;
    int error = atomic_file_begin(&file, path);
    return error ? error : atomic_file_end(&file, png_write(&file, image));
}
