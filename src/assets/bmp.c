#include "assets/bmp.h"

#include <stdlib.h>

/* Offsets in the file. The fields from AT_COMPRESSION on are not in OS/2's header. */
enum { AT_FILE_SIZE = 2, AT_PIXELS = 10, AT_HEADER = 14, AT_SIZE = 18 };
enum { AT_COMPRESSION = 30, AT_MASKS = 54 };

/* Each version of the header is known by its length. */
enum { HEADER_OS2 = 12, HEADER_V1 = 40, HEADER_V3 = 56, HEADER_V4 = 108 };

enum { UNCOMPRESSED, RLE8, RLE4, BITFIELDS, ALPHA_BITFIELDS = 6 };
enum { END_OF_ROW, END_OF_IMAGE, MOVE };
enum { ALPHA = 3 };

typedef struct Bmp {
    Bytes *file;
    Image *image;
    bool top_down;
    uint32_t header_bytes, pixel_offset, pixel_bits, compression;
    uint32_t masks[IMAGE_CHANNELS]; /* of each channel in a pixel, or in a palette's entry */
    bool is_bgra;                   /* the masks are the usual ones, with or without alpha */
    uint32_t palette[256];          /* black past the file's entries */
} Bmp;

static unsigned size_field_bytes(Bytes *file) {
    return bytes_read(file, AT_HEADER, 4) == HEADER_OS2 ? 2 : 4;
}

void bmp_read_size(Bytes *file, int64_t size[2]) {
    const unsigned length = size_field_bytes(file);
    for (unsigned i = 0; i < 2; i++)
        size[i] = (int32_t)bytes_read(file, AT_SIZE + i * length, length);
}

/* The palette lies between the header and the pixels. False if the image cannot have one. */
static bool read_palette(Bmp *bmp) {
    const unsigned entry_bytes = bmp->header_bytes == HEADER_OS2 ? 3 : 4;
    uint64_t offset = (uint64_t)AT_HEADER + bmp->header_bytes;
    size_t count = 0;
    for (; count < 256 && offset + entry_bytes <= bmp->pixel_offset; offset += entry_bytes)
        bmp->palette[count++] = bytes_read(bmp->file, offset, 3);
    return count > 0 && bmp->compression <= RLE4;
}

/* Reads the file's own masks in place of the usual ones. False if they are unusable. */
static bool read_masks(Bmp *bmp) {
    uint32_t *masks = bmp->masks;
    if (bmp->compression == UNCOMPRESSED) {
        if (bmp->pixel_bits == 32) masks[ALPHA] = 0xff000000;
        if (bmp->pixel_bits != 16) return true;
        for (unsigned i = 0; i < ALPHA; i++) masks[i] = 0x7c00U >> 5 * i;
        if (bmp->header_bytes >= HEADER_V4) masks[ALPHA] = bytes_read(bmp->file, AT_MASKS + 12, 4);
        return true;
    }
    if (bmp->compression != BITFIELDS && bmp->compression != ALPHA_BITFIELDS) return false;
    const bool has_alpha = bmp->header_bytes >= HEADER_V3 || bmp->compression == ALPHA_BITFIELDS;
    for (unsigned i = 0; i < (has_alpha ? 4U : 3U); i++)
        masks[i] = bytes_read(bmp->file, AT_MASKS + 4 * i, 4);
    return masks[0] && masks[1] && masks[2];
}

static bool read_header(Bmp *bmp) {
    bmp->pixel_offset = bytes_read(bmp->file, AT_PIXELS, 4);
    bmp->header_bytes = bytes_read(bmp->file, AT_HEADER, 4);
    bmp->pixel_bits = bytes_read(bmp->file, AT_SIZE + 2 * size_field_bytes(bmp->file) + 2, 2);
    if (bmp->header_bytes != HEADER_OS2) {
        bmp->compression = bytes_read(bmp->file, AT_COMPRESSION, 4);
        if (bmp->header_bytes < HEADER_V1) return false;
    }
    if (bmp->pixel_offset < (uint64_t)AT_HEADER + bmp->header_bytes) return false;
    const uint32_t bits = bmp->pixel_bits;
    if (bits == 1 || bits == 2 || bits == 4 || bits == 8) return read_palette(bmp);
    return (bits == 16 || bits == 24 || bits == 32) && read_masks(bmp);
}

/* A field of fewer than 8 bits is repeated, so that its highest value becomes 255. */
static uint8_t extract_channel(uint32_t color, uint32_t mask) {
    if (!mask) return UINT8_MAX;
    const int above = __builtin_clz(mask);
    uint32_t field = (color & mask) << above;
    for (int bits = 32 - above - __builtin_ctz(mask); bits < 8; bits *= 2) field |= field >> bits;
    return (uint8_t)(field >> 24);
}

static inline void write_pixel(const Bmp *bmp, uint32_t value, uint8_t *restrict pixel) {
    const uint32_t color = bmp->pixel_bits <= 8 ? bmp->palette[value] : value;
    if (bmp->is_bgra) {
        for (int i = 0; i < ALPHA; i++) pixel[i] = (uint8_t)(color >> (16 - 8 * i));
        pixel[ALPHA] = bmp->masks[ALPHA] ? (uint8_t)(color >> 24) : UINT8_MAX;
    } else {
        for (int i = 0; i < IMAGE_CHANNELS; i++) pixel[i] = extract_channel(color, bmp->masks[i]);
    }
}

/* Rows count in the file's order. */
static uint8_t *row_pixels(const Bmp *bmp, uint64_t row) {
    return image_pixel(bmp->image, 0, bmp->top_down ? (int)row : bmp->image->height - 1 - (int)row);
}

/* A pixel outside the image is dropped, since encoders pad their rows. */
static void put_pixel(const Bmp *bmp, uint64_t x, uint64_t row, uint32_t value) {
    if (x < (uint64_t)bmp->image->width && row < (uint64_t)bmp->image->height)
        write_pixel(bmp, value, row_pixels(bmp, row) + x * IMAGE_CHANNELS);
}

/* One of the values of `bits` bits that start at `offset`. A byte's first is in its high bits. */
static inline uint32_t read_packed(Bytes *file, uint64_t offset, uint64_t index, unsigned bits) {
    const uint32_t value = bytes_read(file, offset + index * bits / 8, (bits + 7) / 8);
    return bits >= 8 ? value : value >> (8 - bits - index * bits % 8) & ((1U << bits) - 1);
}

/* Each packet starts with two bytes: a count and what to repeat, or else 0 and a code. A code past
 * MOVE counts the literal pixels that follow, padded to an even number of bytes. */
static void read_packets(const Bmp *bmp) {
    Bytes *file = bmp->file;
    const unsigned bits = bmp->compression == RLE8 ? 8 : 4;
    for (uint64_t offset = bmp->pixel_offset, x = 0, row = 0; !file->overrun;) {
        const uint32_t count = bytes_read(file, offset, 1), code = bytes_read(file, offset + 1, 1);
        offset += 2;
        if (count > 0) {
            for (unsigned i = 0; i < count; i++)
                put_pixel(bmp, x++, row, read_packed(file, offset - 1, i % (8 / bits), bits));
        } else if (code == END_OF_IMAGE) {
            return;
        } else if (code == END_OF_ROW) {
            x = 0;
            row++;
        } else if (code == MOVE) {
            x += bytes_read(file, offset++, 1);
            row += bytes_read(file, offset++, 1);
        } else {
            for (unsigned i = 0; i < code; i++)
                put_pixel(bmp, x++, row, read_packed(file, offset, i, bits));
            offset += (uint64_t)(code * bits + 15) / 16 * 2;
        }
    }
}

/* The fourth byte of an uncompressed 32-bit pixel is alpha to some writers, and 0 to the rest. */
static void repair_unused_alpha(const Image *image) {
    const size_t size = image_bytes(image);
    for (size_t i = ALPHA; i < size; i += IMAGE_CHANNELS)
        if (image->pixels[i]) return;
    image_make_opaque(image);
}

mote_status bmp_decode(Image *image, Bytes *file) {
    int64_t size[2];
    bmp_read_size(file, size);
    Bmp bmp = {
        .file = file, .image = image, .top_down = size[1] < 0, .masks = {0xff0000, 0xff00, 0xff}};
    if (!read_header(&bmp) || size[0] < 0) return MOTE_ERROR_INPUT;
    bmp.is_bgra = bmp.masks[0] == 0xff0000 && bmp.masks[1] == 0xff00 && bmp.masks[2] == 0xff &&
                  (bmp.masks[ALPHA] == 0 || bmp.masks[ALPHA] == 0xff000000);

    const bool is_rle = bmp.compression == RLE8 || bmp.compression == RLE4;
    const uint64_t width = (uint64_t)size[0], height = (uint64_t)llabs(size[1]);
    const uint64_t row_bytes = (width * bmp.pixel_bits + 31) / 32 * 4;
    const uint64_t end =
        is_rle ? bytes_read(file, AT_FILE_SIZE, 4) : bmp.pixel_offset + height * row_bytes;
    if (end > file->size) file->overrun = true;
    if (file->overrun) return MOTE_ERROR_INPUT;
    if (!image_create(image, (int)width, (int)height)) return MOTE_ERROR_MEMORY;

    /* A pixel that the packets skip has the palette's first colour. */
    for (uint64_t row = 0, offset = bmp.pixel_offset; row < height; row++, offset += row_bytes) {
        uint8_t *pixel = row_pixels(&bmp, row);
        for (uint64_t x = 0; x < width; x++, pixel += IMAGE_CHANNELS)
            write_pixel(&bmp, is_rle ? 0 : read_packed(file, offset, x, bmp.pixel_bits), pixel);
    }
    if (is_rle) read_packets(&bmp);
    if (bmp.pixel_bits == 32 && bmp.compression == UNCOMPRESSED) repair_unused_alpha(image);
    return file->overrun ? MOTE_ERROR_INPUT : MOTE_OK;
}
