/* The built-in textures: that they are what the generator paints, and safe to draw. */
#include "mote.h"
#include "tools/textures/recipe.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <stb/stb_image.h>

typedef struct Picture {
    unsigned char *pixels;
    int width, height, channels;
} Picture;

static Picture decode(const char *file) {
    char path[128];
    snprintf(path, sizeof path, "builtin:textures/%s", file);
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_TEXTURE, path);
    assert_non_null(builtin);
    /* stb_image 2.26 reads a BMP from a stream, but not from memory. */
    FILE *stream = fmemopen((void *)builtin->bytes, builtin->size, "r");
    assert_non_null(stream);
    Picture image;
    image.pixels = stbi_load_from_file(stream, &image.width, &image.height, &image.channels, 0);
    fclose(stream);
    assert_non_null(image.pixels);
    return image;
}

static const unsigned char *pixel_at(const Picture *image, int column, int row) {
    return image->pixels +
           ((size_t)row * (size_t)image->width + (size_t)column) * (size_t)image->channels;
}

/* Alpha, or for a picture on black, its brightness. */
static int cover_at(const Picture *image, int column, int row) {
    return pixel_at(image, column, row)[image->channels - 1];
}

static void expect_row_as_painted(const Recipe *recipe, const Picture *image, int row) {
    for (int column = 0; column < image->width; column++) {
        uint8_t painted[4];
        recipe_paint_pixel(recipe, column, row, painted);
        for (int channel = 0; channel < image->channels; channel++)
            if (abs(painted[channel] - pixel_at(image, column, row)[channel]) > recipe->step)
                fail_msg("%s differs at %d, %d: run `make textures`", recipe->file, column, row);
    }
}

static void committed_images_match_the_generator(void **state) {
    for (const Recipe *recipe = recipes; recipe < recipes + recipe_count; recipe++) {
        const Picture image = decode(recipe->file);
        assert_int_equal(image.width, recipe->frame_width * recipe->columns);
        assert_int_equal(image.height, recipe->frame_height * recipe->rows);
        assert_int_equal(image.channels, recipe->format);
        /* Sheets are slow to paint, and a change to one shows in any spread of its rows. */
        const int stride = recipe->rows > 1 ? 11 : 1;
        for (int row = 0; row < image.height; row += stride)
            expect_row_as_painted(recipe, &image, row);
        stbi_image_free(image.pixels);
    }
}

static void every_builtin_has_a_recipe_and_they_stay_small(void **state) {
    size_t count = 0, bytes = 0;
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = mote_builtin_at(i)); i++) {
        if (builtin->kind != MOTE_BUILTIN_TEXTURE) continue;
        count++;
        bytes += builtin->size;
    }
    assert_int_equal(count, recipe_count);
    assert_in_range(bytes, 1, 1500000);
}

static void sheets_are_eight_by_eight(void **state) {
    for (const Recipe *recipe = recipes; recipe < recipes + recipe_count; recipe++) {
        if (!strstr(recipe->file, "_sheet.")) continue;
        assert_int_equal(recipe->columns, 8);
        assert_int_equal(recipe->rows, 8);
    }
}

static bool on_border(int place, int frame_size) {
    return place % frame_size == 0 || place % frame_size == frame_size - 1;
}

/* Otherwise a sprite shows its square, or a frame bleeds into the next. */
static void nothing_reaches_the_border_of_a_frame(void **state) {
    for (const Recipe *recipe = recipes; recipe < recipes + recipe_count; recipe++) {
        const Picture image = decode(recipe->file);
        const bool is_ribbon = recipe->frame_height <= 4; /* it runs from end to end */
        for (int row = 0; row < image.height; row++) {
            for (int column = 0; column < image.width; column++) {
                const bool border = on_border(column, recipe->frame_width) ||
                                    (!is_ribbon && on_border(row, recipe->frame_height));
                if (border && cover_at(&image, column, row) != 0)
                    fail_msg("%s shows at its border, at %d, %d", recipe->file, column, row);
            }
        }
        stbi_image_free(image.pixels);
    }
}

static void expect_dot(const char *file, int channels) {
    const Picture image = decode(file);
    assert_int_equal(image.channels, channels);
    for (int row = 0; row < image.height; row++) {
        for (int column = 0; column < image.width; column++) {
            const double x = (2 * column + 1.0) / image.width - 1,
                         y = (2 * row + 1.0) / image.height - 1;
            const double within = fmax(1 - x * x - y * y, 0);
            assert_float_equal(cover_at(&image, column, row), 255 * within * within, 0.501);
            assert_int_equal(pixel_at(&image, column, row)[0],
                             channels == 3 ? cover_at(&image, column, row) : 255);
        }
    }
    stbi_image_free(image.pixels);
}

static void the_dot_is_white_and_follows_its_formula(void **state) {
    expect_dot("dot.png", 2);
    expect_dot("dot_on_black.bmp", 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(committed_images_match_the_generator),
        cmocka_unit_test(every_builtin_has_a_recipe_and_they_stay_small),
        cmocka_unit_test(sheets_are_eight_by_eight),
        cmocka_unit_test(nothing_reaches_the_border_of_a_frame),
        cmocka_unit_test(the_dot_is_white_and_follows_its_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
