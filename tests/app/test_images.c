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
        Image picture;
        char cause[IMAGE_CAUSE_BYTES];
        if (!image_decode(&picture, bytes, size, cause)) fail_msg("%s: %s", paths[n], cause);
        assert_true(expected + 2 * image_bytes(&picture) <=
                    (uint8_t *)outside.out + outside.out_size);
        for (size_t i = 0; i < image_bytes(&picture); i++, expected += 2) {
            int value = expected[0] << 8 | expected[1];
            int allowed = (tolerance + is_widened) * 257 + (value % 257 ? 256 : 0);
            if (abs(picture.pixels[i] * 257 - value) > allowed)
                fail_msg("%s: byte %zu is %d, not %.1f", paths[n], i, picture.pixels[i],
                         value / 257.0);
        }
        image_free(&picture);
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

static void each_format_decodes_and_is_refused_when_cut_anywhere(void **state) {
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        char *path = make_sample(&kinds[k]);
        assert_decodes_like_outside(&path, 1, kinds[k].tolerance);
        size_t size = 0;
        const char *bytes = scratch_read(path, &size);
        for (size_t length = 3; length < size; length++) {
            char *cut = malloc(length); /* exactly, so that a sanitizer sees any read past it */
            memcpy(cut, bytes, length);
            Image picture;
            char cause[IMAGE_CAUSE_BYTES];
            if (image_decode(&picture, cut, length, cause))
                fail_msg("%s loads with %zu of %zu bytes", kinds[k].name, length, size);
            if (!strstr(cause, "cut off")) fail_msg("%s at %zu: %s", kinds[k].name, length, cause);
            assert_null(picture.pixels);
            free(cut);
        }
    }
}

static const char *refusal_of(const void *bytes, size_t size) {
    Image picture;
    char *cause = scratch_memory(IMAGE_CAUSE_BYTES);
    assert_false(image_decode(&picture, bytes, size, cause));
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
    Image picture;
    char cause[IMAGE_CAUSE_BYTES];
    assert_true(image_decode(&picture, bytes, size, cause));
    assert_pixel(picture, 16383, 0, 0x000000ff, 0);
    image_free(&picture);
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
        cmocka_unit_test(an_oversized_image_is_refused_by_its_header),
        cmocka_unit_test(the_size_limits_are_exact),
        cmocka_unit_test(other_files_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
