#include "assets/tiff.h"

#include "assets/bytes.h"

#include <string.h>

enum {
    TAG_WIDTH = 256,
    TAG_HEIGHT = 257,
    TAG_BITS = 258,
    TAG_COMPRESSION = 259,
    TAG_PHOTOMETRIC = 262,
    TAG_STRIP_OFFSETS = 273,
    TAG_ORIENTATION = 274,
    TAG_SAMPLES = 277,
    TAG_ROWS_PER_STRIP = 278,
    TAG_PLANAR = 284,
    TAG_EXTRA_SAMPLES = 338,
    TAG_SAMPLE_FORMAT = 339
};
enum { TYPE_BYTE = 1, TYPE_SHORT = 3, ENTRY_BYTES = 12, HEADER_BYTES = 8 };
enum { WHITE_IS_ZERO, BLACK_IS_ZERO, RGB };
enum { PREMULTIPLIED = 1 };

static const char cut_off[] = "the TIFF file is cut off";

typedef struct PixelFormat {
    uint32_t photometric, colors, samples, sample_bytes;
    bool premultiplied;
} PixelFormat;

/* Gives the offset of a tag's entry in the first directory, or 0 if there is none. */
static uint64_t find_entry(Bytes *file, unsigned tag) {
    const uint64_t directory = bytes_read(file, 4, 4);
    const uint32_t count = bytes_read(file, directory, 2);
    for (uint64_t i = 0; i < count && !file->overrun; i++) {
        const uint64_t entry = directory + 2 + i * ENTRY_BYTES;
        if (bytes_read(file, entry, 2) == tag) return entry;
    }
    return 0;
}

static uint32_t entry_value(Bytes *file, uint64_t entry, uint32_t index) {
    const uint32_t type = bytes_read(file, entry + 2, 2), count = bytes_read(file, entry + 4, 4);
    const unsigned length = type == TYPE_BYTE ? 1 : type == TYPE_SHORT ? 2 : 4;
    const uint64_t values =
        (uint64_t)count * length <= 4 ? entry + 8 : bytes_read(file, entry + 8, 4);
    if (index >= count) file->overrun = true;
    return bytes_read(file, values + (uint64_t)index * length, length);
}

static uint32_t tag_value(Bytes *file, unsigned tag, uint32_t fallback) {
    const uint64_t entry = find_entry(file, tag);
    return entry ? entry_value(file, entry, 0) : fallback;
}

/* Gives NULL, or else why the pixels cannot be read. */
static const char *read_pixel_format(Bytes *file, PixelFormat *format) {
    const uint32_t bits = tag_value(file, TAG_BITS, 1);
    format->photometric = tag_value(file, TAG_PHOTOMETRIC, BLACK_IS_ZERO);
    format->colors = format->photometric == RGB ? 3 : 1;
    format->samples = tag_value(file, TAG_SAMPLES, 1);
    format->sample_bytes = bits / 8;
    format->premultiplied = tag_value(file, TAG_EXTRA_SAMPLES, 0) == PREMULTIPLIED;
    const bool compressed = tag_value(file, TAG_COMPRESSION, 1) != 1;
    const bool plain = tag_value(file, TAG_PLANAR, 1) == 1 && find_entry(file, TAG_STRIP_OFFSETS) &&
                       tag_value(file, TAG_ORIENTATION, 1) == 1 &&
                       tag_value(file, TAG_SAMPLE_FORMAT, 1) == 1;
    if (file->overrun) return cut_off;
    if (compressed) return "it is a compressed TIFF file";
    if (!plain || (bits != 8 && bits != 16) || format->photometric > RGB ||
        format->samples < format->colors || format->samples > format->colors + 1) {
        return "it is a TIFF file, but not plain rows of 8 or 16-bit grey or RGB";
    }
    return NULL;
}

static void read_pixel(Bytes *file, const PixelFormat *format, uint64_t offset,
                       uint8_t pixel[IMAGE_CHANNELS]) {
    const unsigned sample_bytes = format->sample_bytes;
    const uint64_t full = sample_bytes == 1 ? 0xff : 0xffff;
    const uint64_t alpha =
        format->samples > format->colors
            ? bytes_read(file, offset + format->colors * sample_bytes, sample_bytes)
            : full;
    const uint64_t white = format->premultiplied && alpha ? alpha : full;
    for (unsigned i = 0; i < 3; i++) {
        uint64_t value =
            bytes_read(file, offset + (format->colors == 3 ? i * sample_bytes : 0), sample_bytes);
        if (format->photometric == WHITE_IS_ZERO) value = full - value;
        pixel[i] = (uint8_t)(value >= white ? 255 : (value * 255 + white / 2) / white);
    }
    pixel[3] = (uint8_t)((alpha * 255 + full / 2) / full);
}

static void read_strips(Bytes *file, const PixelFormat *format, const Image *image) {
    const uint64_t offsets = find_entry(file, TAG_STRIP_OFFSETS);
    const uint32_t stated_rows = tag_value(file, TAG_ROWS_PER_STRIP, 0);
    const uint32_t rows = stated_rows ? stated_rows : UINT32_MAX;
    const uint64_t pixel_bytes = (uint64_t)format->samples * format->sample_bytes;
    for (int y = 0; y < image->height && !file->overrun; y++) {
        uint64_t offset = entry_value(file, offsets, (uint32_t)y / rows) +
                          (uint32_t)y % rows * pixel_bytes * (uint64_t)image->width;
        for (int x = 0; x < image->width; x++, offset += pixel_bytes) {
            read_pixel(file, format, offset, image_pixel(image, x, y));
        }
    }
}

bool tiff_recognizes(const void *bytes, size_t size) {
    return size >= HEADER_BYTES &&
           (memcmp(bytes, "MM\0*", 4) == 0 || memcmp(bytes, "II*\0", 4) == 0);
}

mote_status tiff_decode(Image *image, const void *bytes, size_t size, const char **cause) {
    Bytes file = {.start = bytes, .size = size, .big_endian = *(const char *)bytes == 'M'};
    const uint32_t width = tag_value(&file, TAG_WIDTH, 0), height = tag_value(&file, TAG_HEIGHT, 0);
    PixelFormat format;
    *cause = read_pixel_format(&file, &format);
    if (!*cause && !image_size_allowed(width, height))
        *cause = "the TIFF file's size is out of range";
    if (*cause) return MOTE_ERROR_INPUT;
    if ((uint64_t)width * height * format.samples * format.sample_bytes <= size) {
        if (!image_create(image, (int)width, (int)height)) return MOTE_ERROR_MEMORY;
        read_strips(&file, &format, image);
        if (!file.overrun) return MOTE_OK;
        image_free(image);
    }
    *cause = cut_off;
    return MOTE_ERROR_INPUT;
}
