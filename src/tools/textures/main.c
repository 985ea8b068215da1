/* Writes the built-in textures into a folder: all of them, or those whose file names follow. */
#include "tools/textures/recipe.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#ifndef __clang_analyzer__ /* which would judge stb's code as ours */
/* The files are compiled into libmote, and zlib packs them a third smaller than stb does. */
static unsigned char *compress_tightly(const unsigned char *data, int size, int *packed_size) {
    uLongf length = compressBound((uLong)size);
    unsigned char *packed = malloc(length);
    if (packed && compress2(packed, &length, data, (uLong)size, Z_BEST_COMPRESSION) != Z_OK) {
        free(packed);
        return NULL;
    }
    *packed_size = (int)length;
    return packed;
}

#define STBIW_ZLIB_COMPRESS(data, size, packed_size, quality)                                      \
    compress_tightly(data, size, packed_size)
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb/stb_image_write.h>

static bool write_texture(const Recipe *recipe, const char *folder) {
    char path[4096];
    const int length = snprintf(path, sizeof path, "%s/%s", folder, recipe->file);
    if (length < 0 || (size_t)length >= sizeof path) {
        errno = ENAMETOOLONG;
        return false;
    }
    const int width = recipe->frame_width * recipe->columns;
    const int height = recipe->frame_height * recipe->rows;
    const int channels = (int)recipe->format;
    uint8_t *pixels = calloc((size_t)width * (size_t)height, recipe->format);
    if (!pixels) return false;
    for (int i = 0; i < width * height; i++)
        recipe_paint_pixel(recipe, i % width, i / width, pixels + (size_t)i * recipe->format);
    const bool written = strstr(recipe->file, ".bmp")
                             ? stbi_write_bmp(path, width, height, channels, pixels)
                             : stbi_write_png(path, width, height, channels, pixels, 0);
    free(pixels);
    return written;
}

static const Recipe *find_recipe(const char *file) {
    for (size_t i = 0; i < recipe_count; i++)
        if (strcmp(recipes[i].file, file) == 0) return &recipes[i];
    return NULL;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: %s FOLDER [FILE...]\n", argv[0]);
        return 2;
    }
    const size_t named = (size_t)argc - 2;
    for (size_t i = 0; i < (named ? named : recipe_count); i++) {
        const Recipe *recipe = named ? find_recipe(argv[i + 2]) : &recipes[i];
        if (!recipe) {
            fprintf(stderr, "no texture is named %s\n", argv[i + 2]);
            return 2;
        }
        if (!write_texture(recipe, argv[1])) {
            fprintf(stderr, "cannot write %s/%s: %s\n", argv[1], recipe->file, strerror(errno));
            return 1;
        }
    }
    return 0;
}
