/* Embedded, named and composed textures. */
#include "app/foreign.h"

#include "assets/tiff.h"

#include <string.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

typedef struct Blob {
    unsigned char *bytes;
    size_t size;
} Blob;

static Blob gzipped(Blob plain) {
    z_stream stream = {.next_in = plain.bytes, .avail_in = (uInt)plain.size};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_RLE), Z_OK);
    stream.avail_out = (uInt)(plain.size / 100 + 1000);
    unsigned char *bytes = stream.next_out = scratch_memory(stream.avail_out);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return (Blob){bytes, stream.total_out};
}

static char *base64(Blob plain) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = scratch_memory(2 * plain.size + 8);
    size_t length = 0;
    for (size_t bit = 0; bit < 8 * plain.size; bit += 6) {
        const size_t at = bit / 8;
        const unsigned pair =
            plain.bytes[at] << 8 | (at + 1 < plain.size ? plain.bytes[at + 1] : 0);
        text[length++] = digits[pair >> (10 - bit % 8) & 63];
    }
    while (length % 4) text[length++] = '=';
    return text;
}

typedef struct TiffForm {
    bool big_endian;
    unsigned samples, bits, extra, compression;
} TiffForm;

static void put(Blob *file, bool big_endian, unsigned value, unsigned length) {
    for (unsigned i = 0; i < length; i++) {
        file->bytes[file->size++] = (unsigned char)(value >> 8 * (big_endian ? length - 1 - i : i));
    }
}

/* 1 by 2, in two strips that are stored last first. The top pixel's samples are 10, 20, 30, 51, and
 * the bottom one's are all 255. */
static Blob make_tiff(TiffForm form) {
    const bool big = form.big_endian;
    const unsigned bytes = form.bits / 8, row = form.samples * bytes, full = bytes == 1 ? 1 : 257;
    Blob file = {scratch_memory(256), 0};
    put(&file, big, big ? 0x4d4d : 0x4949, 2);
    put(&file, big, 42, 2);
    put(&file, big, 8 + 2 * row, 4);
    for (unsigned i = 0; i < form.samples; i++) put(&file, big, 255 * full, bytes);
    for (unsigned i = 0; i < form.samples; i++) {
        put(&file, big, (form.extra && i + 1 == form.samples ? 51 : 10 * (i + 1)) * full, bytes);
    }
    const unsigned tags[][4] = {{256, 1, 1},
                                {257, 1, 2},
                                {258, 1, form.bits},
                                {259, 1, form.compression},
                                {262, 1, form.samples > 2 ? 2 : 1},
                                {273, 2, 8 + row, 8},
                                {277, 1, form.samples},
                                {278, 1, 1},
                                {338, 1, form.extra}};
    put(&file, big, sizeof tags / sizeof *tags, 2);
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++) {
        put(&file, big, tags[i][0], 2);
        put(&file, big, 3, 2);
        put(&file, big, tags[i][1], 4);
        put(&file, big, tags[i][2], 2);
        put(&file, big, tags[i][3], 2);
    }
    return file;
}

static const TiffForm usual_tiff = {true, 4, 8, 2, 1};

static Converted with_data(const char *data) {
    return foreign_convert(
        foreign_pex(scratch_text("textureFileName=absent.png textureImageData=%s", data)));
}

static uint32_t color_at(Image image, int x, int y) {
    const uint8_t *pixel = image_pixel(&image, x, y);
    return (uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
}

static void assert_dot_stands_in(Converted result, const char *cause) {
    assert_int_equal(result.status, MOTE_OK);
    assert_int_equal(result.image_count, 0);
    assert_lacks(result.text, "\ntexture");
    assert_contains(result.said, cause);
    assert_contains(result.said, "the built-in dot stands in");
}

static void test_each_kind_of_tiff_becomes_a_png(void **state) {
    static const struct {
        TiffForm form;
        uint32_t top;
    } cases[] = {{{true, 4, 8, 2, 1}, 0x0a141e33},  {{false, 4, 8, 2, 1}, 0x0a141e33},
                 {{true, 3, 8, 0, 1}, 0x0a141eff},  {{false, 4, 16, 2, 1}, 0x0a141e33},
                 {{true, 4, 8, 1, 1}, 0x32649633},  {{true, 2, 8, 2, 1}, 0x0a0a0a33},
                 {{false, 1, 16, 0, 1}, 0x0a0a0aff}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Converted result = with_data(base64(gzipped(make_tiff(cases[i].form))));
        assert_string_equal(result.said, "");
        assert_contains(result.tight, "texture = test.png\naspect = 2\n");
        const Image pixels = foreign_pixels(&result, 0);
        assert_memory_equal(result.images[0].bytes, "\x89PNG", 4);
        assert_int_equal(color_at(pixels, 0, 0), cases[i].top);
        assert_int_equal(color_at(pixels, 0, 1), 0xffffffff);
    }
}

static void test_a_tiff_that_is_cut_or_altered_is_safe(void **state) {
    const Blob whole = make_tiff(usual_tiff);
    for (size_t at = 8; at < whole.size; at++) {
        Image image = {0};
        const void *cut = memcpy(scratch_memory(at), whole.bytes, at);
        const char *cause = NULL;
        if (at + 2 < whole.size) {
            assert_int_equal(tiff_decode(&image, cut, at, &cause), MOTE_ERROR_INPUT);
            assert_non_null(cause);
        }
        image_free(&image);
        unsigned char *altered = memcpy(scratch_memory(whole.size), whole.bytes, whole.size);
        altered[at] ^= 0xff;
        const mote_status status = tiff_decode(&image, altered, whole.size, &cause);
        assert_int_equal(status, cause ? MOTE_ERROR_INPUT : MOTE_OK);
        assert_true((cause == NULL) == (image.pixels != NULL));
        image_free(&image);
    }
}

static void test_an_embedded_png_is_kept_as_it_is(void **state) {
    Blob png;
    png.bytes = (unsigned char *)scratch_read(FIXTURES "/drop.png", &png.size);
    const char *packed = base64(gzipped(png));
    const char *const spellings[] = {packed, base64(png),
                                     scratch_text("%.20s\n\t%s", packed, packed + 20)};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        const Converted result = with_data(spellings[i]);
        assert_int_equal(result.image_count, 1);
        assert_int_equal(result.images[0].size, png.size);
        assert_memory_equal(result.images[0].bytes, png.bytes, png.size);
    }
}

static void test_damaged_data_is_a_warning(void **state) {
    const Blob tiff = make_tiff(usual_tiff);
    Blob packed = gzipped(tiff);
    assert_dot_stands_in(with_data("not*base64"), "not base64");
    assert_dot_stands_in(with_data(base64((Blob){packed.bytes, packed.size - 9})),
                         "gzip data is cut off");
    assert_dot_stands_in(with_data(base64(gzipped((Blob){tiff.bytes, 40}))),
                         "TIFF file is cut off");
    assert_dot_stands_in(with_data(base64(make_tiff((TiffForm){true, 4, 8, 2, 5}))),
                         "compressed TIFF");
    assert_dot_stands_in(with_data(base64(gzipped((Blob){scratch_memory(99), 99}))),
                         "cannot be read");
    packed.bytes[packed.size - 6] ^= 1;
    assert_dot_stands_in(with_data(base64(packed)), "gzip data is damaged");
}

static void test_inflation_is_capped(void **state) {
    const size_t size = 65 << 20;
    assert_dot_stands_in(with_data(base64(gzipped((Blob){scratch_memory(size), size}))),
                         "limit of 64 MiB");
}

static Converted convert_in(const char *folder, const char *source) {
    return foreign_convert_file(scratch_write(folder, "test.any", source));
}

static void test_named_images_are_found_by_base_name(void **state) {
    static const char *const names[] = {"glow.png",
                                        "/I:/Eclipse/game/glow.png",
                                        "C:\\art\\glow.png",
                                        "Images\\\\Glow.PNG",
                                        "../../glow.png",
                                        "glow.tga",
                                        "glow"};
    const char *folder = scratch_folder(),
               *path = foreign_write_png(folder, "glow.png", 4, 2, 0xff0000ff);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const Converted result =
            convert_in(folder, foreign_gdx(WORDS(scratch_text("Images: %s", names[i]))));
        assert_contains(result.tight, "texture = glow.png\nsize = 10\naspect = 0.5\n");
        assert_string_equal(result.images[0].found_at, path);
    }
    assert_lacks(convert_in(folder, foreign_plist("textureFileName=glow.png")).text, "aspect");
    assert_dot_stands_in(
        convert_in(scratch_folder(), foreign_gdx(WORDS(scratch_text("Images: %s", path)))),
        "'glow.png' was not found");
    assert_dot_stands_in(convert_in(folder, foreign_plist("")), "no image is named");
    scratch_write_bytes(folder, "cut.png", scratch_read(path, NULL), 40);
    assert_dot_stands_in(convert_in(folder, foreign_plist("textureFileName=cut.png")),
                         "'cut.png' cannot be read");
}

static void test_a_file_that_cannot_be_opened_is_not_called_missing(void **state) {
    const char *folder = scratch_folder();
    assert_int_equal(truncate(scratch_write(folder, "huge.png", ""), 65 << 20), 0);
    assert_dot_stands_in(convert_in(folder, foreign_plist("textureFileName=huge.png")),
                         "'huge.png' cannot be read");
}

static void test_cocos_prefers_the_file_and_pex_the_data(void **state) {
    const char *changes = scratch_text("textureFileName=square.png textureImageData=%s",
                                       base64(make_tiff(usual_tiff)));
    assert_contains(foreign_convert(foreign_plist(changes)).tight, "texture = square.png");
    assert_contains(foreign_convert(foreign_pex(changes)).tight, "texture = test.png");
    assert_contains(
        foreign_convert(foreign_pex("textureFileName=square.png textureImageData=*")).tight,
        "texture = square.png");
}

static const char *folder_of_cells(void) {
    const char *folder = scratch_folder();
    foreign_write_png(folder, "red.png", 4, 4, 0xff000080);
    foreign_write_png(folder, "green.png", 8, 16, 0x00ff00ff);
    return folder;
}

static void test_random_images_share_a_width(void **state) {
    const Converted result = convert_in(
        folder_of_cells(), foreign_gdx(WORDS("Options: random", "Images: red.png green.png")));
    assert_contains(result.tight,
                    "texture = test.png\nsheet = 2x1\nframe = 0 .. 1\nsize = 10\naspect = 2\n");
    const Image sheet = foreign_pixels(&result, 0);
    assert_true(sheet.width == 16 && sheet.height == 16);
    assert_int_equal(color_at(sheet, 0, 3), 0);
    assert_int_equal(color_at(sheet, 0, 4), 0xff000080);
    assert_int_equal(color_at(sheet, 7, 11), 0xff000080);
    assert_int_equal(color_at(sheet, 8, 0), 0x00ff00ff);
}

static void test_animated_images_share_a_scale(void **state) {
    const Converted result = convert_in(
        folder_of_cells(), foreign_gdx(WORDS("Options: animated", "Images: red.png green.png")));
    assert_contains(result.tight, "sheet = 2x1\nframe_blend = no\nsize = 20\naspect = 2\n");
    const Image sheet = foreign_pixels(&result, 0);
    assert_true(sheet.width == 16 && sheet.height == 16);
    assert_int_equal(color_at(sheet, 1, 8), 0);
    assert_int_equal(color_at(sheet, 2, 6), 0xff000080);
    assert_int_equal(color_at(sheet, 5, 9), 0xff000080);

    const Converted patched = convert_in(
        folder_of_cells(), foreign_gdx(WORDS("Options: animated", "Images: lost.png red.png")));
    assert_contains(patched.said, "'lost.png' was not found");
    assert_contains(patched.tight, "sheet = 2x1\nframe_blend = no\nsize = 10\nblend");
    const Image cells = foreign_pixels(&patched, 0);
    assert_int_equal(color_at(cells, cells.width / 4, cells.height / 2) >> 8, 0xffffff);
}

static float frame_drawn(const char *text) {
    mote_load_options options = mote_load_defaults();
    options.text = text;
    options.text_size = strlen(text);
    mote_effect *effect = NULL;
    mote_instance *instance = NULL;
    const mote_batch *batch = NULL;
    assert_int_equal(mote_effect_load("test.ini", &options, &effect, NULL), MOTE_OK);
    assert_int_equal(mote_instance_create(effect, NULL, &instance), MOTE_OK);
    assert_int_equal(mote_advance(instance, 0.4), MOTE_OK);
    assert_int_equal(mote_draw(instance, NULL, &batch), MOTE_OK);
    const float oldest = batch->frame[0];
    mote_instance_free(instance);
    mote_effect_free(effect);
    return oldest;
}

static void test_animated_images_cut_from_one_to_the_next(void **state) {
    const char *text = convert_in(folder_of_cells(),
                                  foreign_gdx(WORDS("Options: animated",
                                                    "Images: red.png green.png red.png green.png")))
                           .tight;
    assert_float_equal(frame_drawn(text), 1, 0);
    assert_float_equal(frame_drawn(foreign_replaced(text, "frame_blend = no", "")), 1.6, 1e-3);
}

static void test_emitters_share_an_image(void **state) {
    const char *first = foreign_gdx(WORDS("Images: a/red.png green.png")),
               *second = foreign_gdx(WORDS("Images: b/red.png"));
    const Converted result = convert_in(folder_of_cells(), scratch_text("%s%s", first, second));
    assert_int_equal(result.image_count, 1);
    assert_int_equal(count_occurrences(result.tight, "texture = red.png\n"), 2);
}

static void test_premultiplied_images(void **state) {
    const char *folder = folder_of_cells();
    assert_contains(
        convert_in(folder, foreign_gdx(WORDS("Options: premultipliedAlpha", "Images: red.png")))
            .tight,
        "blend = premultiplied");
    /* Added as they are, so their alpha must not dim them again. */
    const Converted added = convert_in(
        folder, foreign_gdx(WORDS("Options: premultipliedAlpha additive", "Images: red.png")));
    assert_lacks(added.text, "blend");
    assert_int_equal(color_at(foreign_pixels(&added, 0), 0, 0), 0xff0000ff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_kind_of_tiff_becomes_a_png),
        cmocka_unit_test(test_a_tiff_that_is_cut_or_altered_is_safe),
        cmocka_unit_test(test_an_embedded_png_is_kept_as_it_is),
        cmocka_unit_test(test_damaged_data_is_a_warning),
        cmocka_unit_test(test_inflation_is_capped),
        cmocka_unit_test(test_named_images_are_found_by_base_name),
        cmocka_unit_test(test_a_file_that_cannot_be_opened_is_not_called_missing),
        cmocka_unit_test(test_cocos_prefers_the_file_and_pex_the_data),
        cmocka_unit_test(test_random_images_share_a_width),
        cmocka_unit_test(test_animated_images_share_a_scale),
        cmocka_unit_test(test_animated_images_cut_from_one_to_the_next),
        cmocka_unit_test(test_emitters_share_an_image),
        cmocka_unit_test(test_premultiplied_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
