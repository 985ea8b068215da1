/* Decoding image files, against ImageMagick. */
#include "app/pixels.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define CORPUS "../shared/corpus/images"

enum { CORPUS_IMAGES = 188 };

/* The stored values of every file in turn, with no gamma applied, at 16 bits a channel. */
static Outcome decode_outside(char *const *paths, size_t count) {
    const char *tail[] = {"-set",    "colorspace", "sRGB",   "-depth", "16",
                          "-endian", "MSB",        "rgba:-", NULL};
    const char **words = scratch_memory((count + 1) * sizeof *words + sizeof tail);
    words[0] = "convert";
    memcpy(words + 1, paths, count * sizeof *words);
    memcpy(words + 1 + count, tail, sizeof tail);
    Outcome decoded = run_launch((Launch){.words = words});
    assert_status(decoded, 0);
    return decoded;
}

/* Narrowing 16 bits, or widening 5, may round either way. */
static void assert_decodes_like_outside(char *const *paths, size_t count, int tolerance) {
    Outcome outside = decode_outside(paths, count);
    const uint8_t *expected = (const uint8_t *)outside.out;
    for (size_t n = 0; n < count; n++) {
        size_t size = 0;
        const char *bytes = scratch_read(paths[n], &size);
        bool is_widened = strstr(paths[n], "rgb16");
        Image image;
        char cause[CAUSE_BYTES];
        if (image_decode(&image, bytes, size, cause) != MOTE_OK)
            fail_msg("%s: %s", paths[n], cause);
        assert_true(expected + 2 * image_bytes(&image) <=
                    (uint8_t *)outside.out + outside.out_size);
        for (size_t i = 0; i < image_bytes(&image); i++, expected += 2) {
            int value = expected[0] << 8 | expected[1];
            int allowed = (tolerance + is_widened) * 257 + (value % 257 ? 256 : 0);
            if (abs(image.pixels[i] * 257 - value) > allowed)
                fail_msg("%s: byte %zu is %d, not %.1f", paths[n], i, image.pixels[i],
                         value / 257.0);
        }
        image_free(&image);
    }
    assert_ptr_equal(expected, outside.out + outside.out_size);
}

static void every_corpus_image_has_the_right_pixels(void **state) {
    if (!scratch_exists(CORPUS)) skip();
    glob_t found;
    assert_int_equal(glob(CORPUS "/*/*.[pb][nm][gp]", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, CORPUS_IMAGES);
    assert_decodes_like_outside(found.gl_pathv, found.gl_pathc, 0);
    globfree(&found);
}

typedef struct SampleKind {
    const char *name, *type, *compression;
    int tolerance;
} SampleKind;

static const SampleKind kinds[] = {
    {"alpha.png", "TrueColorAlpha", "Zip", 0},  {"palette.png", "Palette", "Zip", 0},
    {"plain.bmp", "TrueColor", "None", 0},      {"alpha.bmp", "TrueColorAlpha", "None", 0},
    {"packed.bmp", "Palette", "RLE", 0},        {"plain.tga", "TrueColor", "None", 0},
    {"packed.tga", "TrueColorAlpha", "RLE", 0}, {"photo.jpg", "TrueColor", "JPEG", 3}};

static char *make_sample(const SampleKind *kind) {
    char *path = scratch_text("%s/%s", scratch_folder(), kind->name);
    const char *gradient =
        strstr(kind->type, "Alpha") ? "gradient:#ff8000-#0040ff40" : "gradient:#ff8000-#0040ff";
    assert_status(run_program("convert", "-size", "13x21", gradient, "-depth", "8", "-orient",
                              "TopLeft", "-type", kind->type, "-compress", kind->compression,
                              "-sampling-factor", "1x1", path),
                  0);
    return path;
}

/* The copy has no room to spare, so that a sanitizer sees any read past its end. */
static mote_status decode_copy(Image *image, const void *bytes, size_t size, char *cause) {
    void *copy = malloc(size);
    assert_non_null(copy);
    const mote_status status = image_decode(image, memcpy(copy, bytes, size), size, cause);
    free(copy);
    return status;
}

static void assert_refused_when_cut(const char *name, const void *bytes, size_t size) {
    for (size_t length = 3; length < size; length++) {
        Image image;
        char cause[CAUSE_BYTES];
        if (decode_copy(&image, bytes, length, cause) != MOTE_ERROR_INPUT)
            fail_msg("%s loads with %zu of %zu bytes", name, length, size);
        if (!strstr(cause, "cut off")) fail_msg("%s at %zu: %s", name, length, cause);
        assert_null(image.pixels);
    }
}

static void each_format_decodes_and_is_refused_when_cut_anywhere(void **state) {
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        char *path = make_sample(&kinds[k]);
        assert_decodes_like_outside(&path, 1, kinds[k].tolerance);
        size_t size = 0;
        const char *bytes = scratch_read(path, &size);
        assert_refused_when_cut(kinds[k].name, bytes, size);
    }
}

/* A BMP of 4x2 pixels. In a palette, entry N has N for its blue. */
typedef struct BmpCase {
    const char *name;
    uint8_t header_bytes, bits, compression;
    uint32_t masks[4];
    size_t data_size;
    uint8_t data[32];
    uint32_t expected[8]; /* 0xRRGGBBAA, bottom row first; or else palette entries */
} BmpCase;

#define DATA(...)                                                                                  \
    sizeof((uint8_t[]){__VA_ARGS__}), {                                                            \
        __VA_ARGS__                                                                                \
    }

// clang-format off
static const BmpCase bmp_cases[] = {
    {"RLE8 repeat and literals", 40, 8, 1, {0}, DATA(4,5, 0,0, 0,3,1,2,3,0, 1,9, 0,1), {5,5,5,5, 1,2,3,9}},
    {"RLE4 repeat and literals", 40, 4, 2, {0}, DATA(3,0x12, 0,0, 0,3,0x34,0x50, 1,0x67, 0,1), {1,2,1,0, 3,4,5,6}},
    {"RLE move", 124, 8, 1, {0}, DATA(1,7, 0,2,1,1, 1,8, 0,1), {7,0,0,0, 0,0,8,0}},
    {"RLE past the row", 40, 8, 1, {0}, DATA(255,1, 255,2, 0,0, 0,5,1,2,3,4,5,0, 0,1), {1,1,1,1, 1,2,3,4}},
    {"RLE past the image", 40, 4, 2, {0}, DATA(0,2,255,255, 255,0x11, 0,0, 9,0x22, 0,1), {0}},
    {"index past the palette", 40, 8, 1, {0}, DATA(4,255, 0,1), {0}},
    {"2 bits", 40, 2, 0, {0}, DATA(0x1b,0,0,0, 0xe4,0,0,0), {0,1,2,3, 3,2,1,0}},
    {"OS/2 version 2", 64, 1, 0, {0}, DATA(0x90,0,0,0, 0x60,0,0,0), {1,0,0,1, 0,1,1,0}},
    {"4444 in a version 3 header", 56, 16, 3, {0xf00, 0xf0, 0xf, 0xf000},
     DATA(0x34,0x12, 0,0, 0,0, 0,0, 0,0, 0,0, 0,0, 0xff,0xff), {0x22334411, [7] = 0xffffffff}},
    {"10 bits a channel", 108, 32, 3, {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000},
     32, {0xff,0x03,0x08,0x40}, {0x0080ff55}},
    {"32 bits with alpha", 40, 32, 0, {0}, 32, {1,2,3,4}, {0x03020104}},
    {"32 bits with no alpha", 40, 32, 0, {0}, 32, {1,2,3,0},
     {0x030201ff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}},
};
// clang-format on

/* The file does not state its own size, so a cut shows only as the data runs out. */
static uint8_t *make_bmp(const BmpCase *sample, size_t *size) {
    enum { PALETTE_ENTRIES = 16 };
    const size_t palette = 14 + sample->header_bytes, pixels = palette + 4 * PALETTE_ENTRIES;
    *size = pixels + sample->data_size;
    const uint8_t header[54] = {
        'B',      'M',      [10] = pixels,       [14] = sample->header_bytes, [18] = 4,
        [22] = 2, [26] = 1, [28] = sample->bits, [30] = sample->compression};
    uint8_t *file = memcpy(scratch_memory(*size), header, sizeof header);
    for (size_t i = 0; i < 16; i++) file[54 + i] = sample->masks[i / 4] >> 8 * (i % 4);
    for (size_t i = 0; i < PALETTE_ENTRIES; i++) file[palette + 4 * i] = i;
    memcpy(file + pixels, sample->data, sample->data_size);
    return file;
}

static void rare_bmps_decode_and_are_refused_when_cut_anywhere(void **state) {
    for (size_t k = 0; k < sizeof bmp_cases / sizeof *bmp_cases; k++) {
        const BmpCase *sample = &bmp_cases[k];
        size_t size;
        const uint8_t *file = make_bmp(sample, &size);
        Image image;
        char cause[CAUSE_BYTES];
        if (decode_copy(&image, file, size, cause) != MOTE_OK)
            fail_msg("%s: %s", sample->name, cause);
        for (int i = 0; i < 8; i++) {
            const uint32_t value = sample->expected[i];
            assert_pixel(image, i % 4, 1 - i / 4, sample->bits <= 8 ? value << 8 | 0xff : value, 0);
        }
        image_free(&image);
        assert_refused_when_cut(sample->name, file, size);
    }
}

static void a_bmp_may_be_altered_anywhere(void **state) {
    static const uint8_t values[] = {0, 1, 2, 3, 6, 12, 32, 0x80, 0xff};
    for (size_t k = 0; k < sizeof bmp_cases / sizeof *bmp_cases; k++) {
        size_t size;
        uint8_t *file = make_bmp(&bmp_cases[k], &size);
        for (size_t i = 0; i < (size - 2) * sizeof values; i++) {
            uint8_t *byte = file + 2 + i / sizeof values;
            const uint8_t original = *byte;
            *byte = values[i % sizeof values];
            Image image;
            char cause[CAUSE_BYTES];
            const mote_status status = decode_copy(&image, file, size, cause);
            assert_int_equal(status, image.pixels ? MOTE_OK : MOTE_ERROR_INPUT);
            image_free(&image);
            *byte = original;
        }
    }
}

static const char *refusal_of(const void *bytes, size_t size) {
    Image image;
    char *cause = scratch_memory(CAUSE_BYTES);
    assert_int_equal(image_decode(&image, bytes, size, cause), MOTE_ERROR_INPUT);
    return cause;
}

/* Each of these is only a header, so the size is all that can have been looked at. */
static void an_oversized_image_is_refused_by_its_header(void **state) {
    const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x4e\x20\0\0\x4e\x20\x08\x06\0\0\0";
    assert_contains(refusal_of(png, sizeof png),
                    "20000x20000 pixels, and the limit is 16384 a side");
    const uint8_t top_down_bmp[54] = {
        'B', 'M', [14] = 40, [18] = 1, 0x40, [22] = 0xff, 0xff, 0xff, 0xff};
    assert_contains(refusal_of(top_down_bmp, sizeof top_down_bmp), "16385x1 pixels");
    const uint8_t tga[32] = {[2] = 2, [12] = 0, 0x20, 1, 0x20, 24};
    assert_contains(refusal_of(tga, sizeof tga), "8192x8193 pixels");
}

static void the_size_limits_are_exact(void **state) {
    assert_true(image_size_allowed(16384, 4096) && image_size_allowed(1, 16384));
    assert_false(image_size_allowed(16384, 4097) || image_size_allowed(1, 16385));
    const char *path = scratch_text("%s/wide.png", scratch_folder());
    const char script[] =
        "import sys; from PIL import Image; Image.new('L', (16384, 1)).save(sys.argv[1])";
    assert_status(run_program(SYSTEM_PYTHON, "-c", script, path), 0);
    size_t size = 0;
    const char *bytes = scratch_read(path, &size);
    Image image;
    char cause[CAUSE_BYTES];
    assert_int_equal(image_decode(&image, bytes, size, cause), MOTE_OK);
    assert_pixel(image, 16383, 0, 0x000000ff, 0);
    image_free(&image);
}

static void other_files_are_refused_with_the_cause(void **state) {
    assert_contains(refusal_of("", 0), "empty");
    const char text[] = "[emitter]\nrate = 50\n; not a picture at all";
    assert_contains(refusal_of(text, sizeof text), "not a PNG, BMP, JPEG or TGA");
    size_t size = 0;
    char *bytes = scratch_read(make_sample(&kinds[0]), &size);
    bytes[25] = 5; /* no such colour type */
    assert_contains(refusal_of(bytes, size), "PNG data is damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_corpus_image_has_the_right_pixels),
        cmocka_unit_test(each_format_decodes_and_is_refused_when_cut_anywhere),
        cmocka_unit_test(rare_bmps_decode_and_are_refused_when_cut_anywhere),
        cmocka_unit_test(a_bmp_may_be_altered_anywhere),
        cmocka_unit_test(an_oversized_image_is_refused_by_its_header),
        cmocka_unit_test(the_size_limits_are_exact),
        cmocka_unit_test(other_files_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
