#include "app/export/gif.h"

#include <errno.h>
#include <stdio.h>

enum { TRANSPARENT_INDEX = GIF_MOST_COLORS };

/* ---- The palette ----------------------------------------------------------------------------- */

static uint32_t color_of(const uint8_t *pixel) {
    return 0xffU << 24 | (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

/* The slot that holds a colour, or the empty one where it belongs. */
static size_t find_slot(const GifPalette *palette, uint32_t color) {
    size_t slot = (color * 0x9e3779b1U >> 16) % GIF_SLOTS;
    while (palette->slots[slot] && palette->colors[palette->slots[slot] - 1] != color)
        slot = (slot + 1) % GIF_SLOTS;
    return slot;
}

/* ffmpeg takes the first entry that is not opaque for the transparent one. */
void gif_palette_begin(GifPalette *palette) {
    *palette = (GifPalette){0};
    for (int i = 0; i < GIF_MOST_COLORS; i++) palette->colors[i] = 0xffU << 24;
}

void gif_palette_add(GifPalette *palette, const Image *frame) {
    const uint8_t *end = frame->pixels + image_bytes(frame);
    for (const uint8_t *pixel = frame->pixels; pixel < end; pixel += IMAGE_CHANNELS) {
        if (pixel[3] == 0) continue;
        const size_t slot = find_slot(palette, color_of(pixel));
        if (palette->slots[slot]) continue;
        if (palette->count == GIF_MOST_COLORS) {
            palette->overflows = true;
            return;
        }
        palette->colors[palette->count++] = color_of(pixel);
        palette->slots[slot] = (uint8_t)palette->count;
    }
}

size_t gif_palette_index(const GifPalette *palette, Image *frame) {
    const size_t count = image_bytes(frame) / IMAGE_CHANNELS;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = frame->pixels + i * IMAGE_CHANNELS;
        frame->pixels[i] = pixel[3] == 0
                               ? TRANSPARENT_INDEX
                               : (uint8_t)(palette->slots[find_slot(palette, color_of(pixel))] - 1);
    }
    return count;
}

/* ---- The file -------------------------------------------------------------------------------- */

/* After its header, the file is a row of extensions and images. Each ends in blocks of data that
 * start with their length, up to one of length 0. A control extension comes before each image. */
enum { EXTENSION = 0x21, IMAGE = 0x2c, CONTROL_LABEL = 0xf9, CONTROL_BYTES = 4 };
enum { SCREEN_FLAGS_AT = 10, AFTER_SCREEN_FLAGS = 2, IMAGE_PLACE_BYTES = 8, CODE_SIZE_BYTES = 1 };
enum { HAS_COLOR_TABLE = 0x80, CLEAR_AFTERWARDS = 2 << 2, HAS_TRANSPARENT_INDEX = 1 };

static void skip(FILE *file, int count) {
    while (count > 0 && getc(file) != EOF) count--;
}

static int color_table_bytes(int flags) {
    return flags & HAS_COLOR_TABLE ? 3 * (2 << (flags & 7)) : 0;
}

/* A stream has to be positioned between reading and writing. */
static bool mark_control(FILE *file) {
    uint8_t block[1 + CONTROL_BYTES]; /* its length, flags, a delay of two bytes, and an index */
    if (fread(block, sizeof block, 1, file) != 1) return !ferror(file);
    /* Some readers clear a frame to the background's colour unless it has a transparent one. */
    if (!(block[1] & HAS_TRANSPARENT_INDEX)) block[CONTROL_BYTES] = TRANSPARENT_INDEX;
    block[1] = CLEAR_AFTERWARDS | HAS_TRANSPARENT_INDEX;
    return fseek(file, -(long)sizeof block, SEEK_CUR) == 0 &&
           fwrite(block, sizeof block, 1, file) == 1 && fseek(file, 0, SEEK_CUR) == 0;
}

static bool mark_frames(FILE *file) {
    skip(file, SCREEN_FLAGS_AT);
    skip(file, color_table_bytes(getc(file)) + AFTER_SCREEN_FLAGS);
    for (int kind = getc(file); kind == EXTENSION || kind == IMAGE; kind = getc(file)) {
        if (kind == IMAGE) {
            skip(file, IMAGE_PLACE_BYTES);
            skip(file, color_table_bytes(getc(file)) + CODE_SIZE_BYTES);
        } else if (getc(file) == CONTROL_LABEL && !mark_control(file)) {
            return false;
        }
        for (int length = getc(file); length > 0; length = getc(file)) skip(file, length);
    }
    return !ferror(file);
}

int gif_clear_frames(const char *path) {
    FILE *file = fopen(path, "r+b");
    if (!file) return errno;
    int error = mark_frames(file) ? 0 : errno;
    if (fclose(file) != 0 && !error) error = errno;
    return error;
}
