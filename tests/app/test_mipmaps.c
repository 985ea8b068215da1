/* A flipbook's mipmaps, against arithmetic and against those that the driver makes of one image. */
#include "app/stage.h"
#include "render/driver/program.h"
#include "render/textures/mipmap.h"
#include "render/textures/texture.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 3, ROWS = 2, CELLS = COLUMNS * ROWS };

static void a_ramp_is_sampled_at_each_new_centre(void **state) {
    uint16_t texels[4][5][4];
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 5; x++) {
            const uint16_t texel[4] = {(uint16_t)(100 * x), (uint16_t)(100 * y), 0, UINT16_MAX};
            memcpy(texels[y][x], texel, sizeof texel);
        }
    }
    /* Five columns have new centres at 0.75 and 3.25, and four rows at 0.5 and 2.5. */
    const uint16_t halved[4][4] = {
        {75, 50, 0, 65535}, {325, 50, 0, 65535}, {75, 250, 0, 65535}, {325, 250, 0, 65535}};
    const uint16_t last[4] = {200, 150, 0, 65535};
    MipmapLevel level = {(uint16_t *)texels, 5, 4};
    assert_true(mipmap_shrink(&level));
    assert_memory_equal(texels, halved, sizeof halved);
    assert_true(mipmap_shrink(&level));
    assert_memory_equal(texels, last, sizeof last);
    assert_false(mipmap_shrink(&level));
}

static Image noise(int width, int height) {
    const Image image = stage_image(width, height);
    uint32_t random = 1;
    for (size_t i = 0; i < image_bytes(&image); i++) {
        random = random * 1664525 + 1013904223;
        image.pixels[i] = (uint8_t)(random >> 24);
    }
    return image;
}

static int side_at(int side, int level) {
    return side >> level ? side >> level : 1;
}

/* ES reads a texture only by drawing from it. */
static void draw_level(const Texture *texture, int level, int layer, uint8_t *texels) {
    extern const char screen_vert_glsl[];
    static const char fetch[] =
        "uniform sampler2DArray cells; uniform ivec2 place; out vec4 color;"
        "void main() {"
        "color = texelFetch(cells, ivec3(gl_FragCoord.xy, place.y), place.x);"
        "}";
    static GLuint program, empty_array;
    if (!program) {
        char log[PROGRAM_LOG_BYTES];
        program = program_link(WORDS(screen_vert_glsl), WORDS(fetch), log);
        glGenVertexArrays(1, &empty_array);
    }
    RenderTarget target = {0};
    assert_true(target_resize(&target, side_at(texture->texels[0], level),
                              side_at(texture->texels[1], level), GL_RGBA8));
    target_bind(&target);
    glUseProgram(program);
    glUniform2i(glGetUniformLocation(program, "place"), level, layer);
    glBindVertexArray(empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, target.width, target.height, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    target_free(&target);
}

/* One level of one cell. A lone cell's are the driver's. */
static const uint8_t *read_level(Image image, bool is_sheet, TextureEncoding encoding, int level,
                                 int cell) {
    const TextureRequest request = {
        .columns = is_sheet ? COLUMNS : 1, .rows = is_sheet ? ROWS : 1, .encoding = encoding};
    Texture *texture = texture_create(&request, &image);
    assert_non_null(texture);
    uint8_t *texels = scratch_memory(image_bytes(&image));
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture->name);
    if (!is_sheet) glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    draw_level(texture, level, cell, texels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    texture_free(texture);
    return texels;
}

static Image cut_cell(const Image *sheet, int index) {
    const Image cell = stage_image(sheet->width / COLUMNS, sheet->height / ROWS);
    for (int y = 0; y < cell.height; y++) {
        memcpy(image_pixel(&cell, 0, y),
               image_pixel(sheet, index % COLUMNS * cell.width, index / COLUMNS * cell.height + y),
               (size_t)cell.width * IMAGE_CHANNELS);
    }
    return cell;
}

/* The driver may filter and round in 8 bits, and so stray by one more at each level. */
static void expect_cells_as_alone(int width, int height, TextureEncoding encoding) {
    const Image sheet = noise(width * COLUMNS, height * ROWS);
    for (int level = 0; (width | height) >> level; level++) {
        const int values = side_at(width, level) * side_at(height, level) * IMAGE_CHANNELS;
        for (int cell = 0; cell < CELLS; cell++) {
            const uint8_t *texel = read_level(sheet, true, encoding, level, cell);
            const uint8_t *alone = read_level(cut_cell(&sheet, cell), false, encoding, level, 0);
            for (int i = 0; i < values; i++)
                assert_in_range(abs(texel[i] - alone[i]), 0, level + 1);
        }
    }
}

static void each_cell_has_the_mipmaps_that_it_would_have_alone(void **state) {
    expect_cells_as_alone(16, 16, TEXTURE_SRGB);
    expect_cells_as_alone(13, 70, TEXTURE_LINEAR);
    expect_cells_as_alone(9, 1, TEXTURE_EMISSIVE);
}

/* On either side of the size at which the driver takes over. */
static void an_image_of_any_size_shrinks_to_its_colour(void **state) {
    for (int height = 1024; height <= 1025; height++) {
        Image image = stage_image(1024, height);
        stage_paint(&image, 0, 0, 1024, height, 0xff8000ff);
        const mote_texture *texture = stage_texture(&image);
        mote_batch *batch = STAGE_ONE(MOTE_BLEND_ALPHA, 4, 4, 4, 0xffffff, 1);
        batch->texture = texture;
        const Image drawn = stage_draw(8, 8, batch, stage_look(0));
        assert_memory_equal(image_pixel(&drawn, 4, 4), image.pixels, IMAGE_CHANNELS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ramp_is_sampled_at_each_new_centre),
        cmocka_unit_test(each_cell_has_the_mipmaps_that_it_would_have_alone),
        cmocka_unit_test(an_image_of_any_size_shrinks_to_its_colour),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
