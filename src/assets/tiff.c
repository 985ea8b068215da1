#include "assets/tiff.h"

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

typedef struct Tiff {
    const unsigned char *bytes;
    size_t size;
    bool big_endian;
    bool overrun; /* some read fell outside the file, and gave 0 */
} Tiff;

typedef struct Layout {
    uint32_t photometric, colors, samples, sample_bytes;
    bool premultiplied;
} Layout;

static uint32_t read_whole(Tiff *file, uint64_t at, unsigned length) {
    if (at + length > file->size) {
        file->overrun = true;
        return 0;
    }
    uint32_t value = 0;
    for (unsigned i = 0; i < length; i++) {
        value = value << 8 | file->bytes[at + (file->big_endian ? i : length - 1 - i)];
    }
    return value;
}

/* Where the first directory's entry for a tag is, or 0. */
static uint64_t find_entry(Tiff *file, unsigned tag) {
    const uint64_t directory = read_whole(file, 4, 4);
    const uint32_t count = read_whole(file, directory, 2);
    for (uint64_t i = 0; i < count && !file->overrun; i++) {
        const uint64_t entry = directory + 2 + i * ENTRY_BYTES;
        if (read_whole(file, entry, 2) == tag) return entry;
    }
    return 0;
}

static uint32_t entry_value(Tiff *file, uint64_t entry, uint32_t index) {
    const uint32_t type = read_whole(file, entry + 2, 2), count = read_whole(file, entry + 4, 4);
    const unsigned length = type == TYPE_BYTE ? 1 : type == TYPE_SHORT ? 2 : 4;
    const uint64_t values =
        (uint64_t)count * length <= 4 ? entry + 8 : read_whole(file, entry + 8, 4);
    if (index >= count) file->overrun = true;
    return read_whole(file, values + (uint64_t)index * length, length);
}

static uint32_t tag_value(Tiff *file, unsigned tag, uint32_t fallback) {
    const uint64_t entry = find_entry(file, tag);
    return entry ? entry_value(file, entry, 0) : fallback;
}

static const char *read_layout(Tiff *file, Layout *form) {
    const uint32_t bits = tag_value(file, TAG_BITS, 1);
    form->photometric = tag_value(file, TAG_PHOTOMETRIC, BLACK_IS_ZERO);
    form->colors = form->photometric == RGB ? 3 : 1;
    form->samples = tag_value(file, TAG_SAMPLES, 1);
    form->sample_bytes = bits / 8;
    form->premultiplied = tag_value(file, TAG_EXTRA_SAMPLES, 0) == PREMULTIPLIED;
    const bool compressed = tag_value(file, TAG_COMPRESSION, 1) != 1;
    const bool plain = tag_value(file, TAG_PLANAR, 1) == 1 && find_entry(file, TAG_STRIP_OFFSETS) &&
                       tag_value(file, TAG_ORIENTATION, 1) == 1 &&
                       tag_value(file, TAG_SAMPLE_FORMAT, 1) == 1;
    if (file->overrun) return cut_off;
    if (compressed) return "it is a compressed TIFF file";
    if (!plain || (bits != 8 && bits != 16) || form->photometric > RGB ||
        form->samples < form->colors || form->samples > form->colors + 1) {
        return "it is a TIFF file, but not plain rows of 8 or 16-bit grey or RGB";
    }
    return NULL;
}

static void read_pixel(Tiff *file, const Layout *form, uint64_t at, uint8_t pixel[IMAGE_CHANNELS]) {
    const unsigned step = form->sample_bytes;
    const uint64_t full = step == 1 ? 0xff : 0xffff;
    const uint64_t alpha =
        form->samples > form->colors ? read_whole(file, at + form->colors * step, step) : full;
    const uint64_t white = form->premultiplied && alpha ? alpha : full;
    for (unsigned i = 0; i < 3; i++) {
        uint64_t value = read_whole(file, at + (form->colors == 3 ? i * step : 0), step);
        if (form->photometric == WHITE_IS_ZERO) value = full - value;
        pixel[i] = (uint8_t)(value >= white ? 255 : (value * 255 + white / 2) / white);
    }
    pixel[3] = (uint8_t)((alpha * 255 + full / 2) / full);
}

static void read_strips(Tiff *file, const Layout *form, const Image *picture) {
    const uint64_t offsets = find_entry(file, TAG_STRIP_OFFSETS);
    const uint32_t stated_rows = tag_value(file, TAG_ROWS_PER_STRIP, 0);
    const uint32_t rows = stated_rows ? stated_rows : UINT32_MAX;
    const uint64_t pixel_bytes = (uint64_t)form->samples * form->sample_bytes;
    for (int y = 0; y < picture->height && !file->overrun; y++) {
        uint64_t at = entry_value(file, offsets, (uint32_t)y / rows) +
                      (uint32_t)y % rows * pixel_bytes * (uint64_t)picture->width;
        for (int x = 0; x < picture->width; x++, at += pixel_bytes) {
            read_pixel(file, form, at, image_pixel(picture, x, y));
        }
    }
}

bool tiff_recognizes(const void *bytes, size_t size) {
    return size >= HEADER_BYTES &&
           (memcmp(bytes, "MM\0*", 4) == 0 || memcmp(bytes, "II*\0", 4) == 0);
}

const char *tiff_decode(Image *picture, const void *bytes, size_t size) {
    Tiff file = {.bytes = bytes, .size = size, .big_endian = *(const char *)bytes == 'M'};
    const uint32_t width = tag_value(&file, TAG_WIDTH, 0), height = tag_value(&file, TAG_HEIGHT, 0);
    Layout form;
    const char *cause = read_layout(&file, &form);
    if (cause) return cause;
    if (!image_size_allowed(width, height)) return "the TIFF file's size is out of range";
    if ((uint64_t)width * height * form.samples * form.sample_bytes > size) return cut_off;
    if (!image_create(picture, (int)width, (int)height)) return "there is not enough memory";
    read_strips(&file, &form, picture);
    if (!file.overrun) return NULL;
    image_free(picture);
    return cut_off;
}
