#include "render/texture.h"

#include "render/color.h"
#include "render/smoothness.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE_VALUES = 256, STRIP_ROWS = 64, MOST_NEIGHBOURS_SIDE = 256 };

typedef struct Rectangle {
    int left, top, width, height;
} Rectangle;

/* Where a cell starts along one side. If the side does not divide evenly, the odd pixels that lie
 * between cells go unused. */
static int cell_start(int side, unsigned cells, unsigned index) {
    int64_t start = ((int64_t)side * index + cells / 2) / cells;
    return start < side ? (int)start : side - 1;
}

static Rectangle layer_area(const Image *picture, const Texture *made, unsigned layer) {
    if (made->whole) return (Rectangle){0, 0, picture->width, picture->height};
    int width = picture->width / (int)made->columns;
    int height = picture->height / (int)made->rows;
    return (Rectangle){cell_start(picture->width, made->columns, layer % made->columns),
                       cell_start(picture->height, made->rows, layer / made->columns),
                       width > 0 ? width : 1, height > 0 ? height : 1};
}

/* What each colour byte becomes under each alpha, in 16 bits, which dark linear tones need. */
typedef struct Conversion {
    uint16_t values[BYTE_VALUES][BYTE_VALUES];
    uint16_t strip[]; /* STRIP_ROWS converted rows */
} Conversion;

static void tabulate(Conversion *table, const Texture *made) {
    for (int byte = 0; byte < BYTE_VALUES; byte++) {
        float color = (float)byte / UINT8_MAX;
        if (made->tone == TONE_LINEAR) color = color_to_linear(color);
        for (int alpha = 0; alpha < BYTE_VALUES; alpha++) {
            float value = made->premultiplied_source ? color : color * (float)alpha / UINT8_MAX;
            if (made->tone == TONE_GLOW) value = color_to_linear(value);
            table->values[alpha][byte] = (uint16_t)(value * UINT16_MAX + 0.5F);
        }
    }
}

static void convert_row(const Conversion *table, const uint8_t *from, uint16_t *to, int width) {
    for (int x = 0; x < width; x++, from += IMAGE_CHANNELS, to += IMAGE_CHANNELS) {
        for (int channel = 0; channel < 3; channel++)
            to[channel] = table->values[from[3]][from[channel]];
        to[3] = (uint16_t)(from[3] * (UINT16_MAX / UINT8_MAX));
    }
}

static void note_visible(Texture *made, const uint16_t *row, int y, Rectangle area) {
    static const uint16_t nothing[IMAGE_CHANNELS];
    int first = 0;
    int end = area.width;
    while (first < end && !memcmp(row + first * IMAGE_CHANNELS, nothing, sizeof nothing)) first++;
    while (first < end && !memcmp(row + (end - 1) * IMAGE_CHANNELS, nothing, sizeof nothing)) end--;
    if (first == end) return;
    made->visible[0] = fminf(made->visible[0], (float)first / (float)area.width);
    made->visible[1] = fminf(made->visible[1], (float)y / (float)area.height);
    made->visible[2] = fmaxf(made->visible[2], (float)end / (float)area.width);
    made->visible[3] = fmaxf(made->visible[3], (float)(y + 1) / (float)area.height);
}

static void upload_layer(Texture *made, const Image *picture, unsigned layer, Conversion *table) {
    Rectangle area = layer_area(picture, made, layer);
    for (int top = 0; top < area.height; top += STRIP_ROWS) {
        int rows = area.height - top < STRIP_ROWS ? area.height - top : STRIP_ROWS;
        for (int y = top; y < top + rows; y++) {
            uint16_t *row = table->strip + (y - top) * area.width * IMAGE_CHANNELS;
            convert_row(table, image_pixel(picture, area.left, area.top + y), row, area.width);
            note_visible(made, row, y, area);
        }
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, top, (GLint)layer, area.width, rows, 1, GL_RGBA,
                        GL_UNSIGNED_SHORT, table->strip);
    }
}

static uint8_t grey_near(const Image *picture, const Conversion *table, int x, int y) {
    x = x < 0 ? 0 : x < picture->width ? x : picture->width - 1;
    y = y < 0 ? 0 : y < picture->height ? y : picture->height - 1;
    const uint8_t *pixel = image_pixel(picture, x, y);
    return (uint8_t)((table->values[pixel[3]][pixel[0]] * UINT8_MAX + UINT16_MAX / 2) / UINT16_MAX);
}

static bool is_grey(const Image *picture, const Conversion *table, bool *is_white) {
    *is_white = true;
    for (size_t i = 0; i < image_bytes(picture); i += IMAGE_CHANNELS) {
        const uint8_t *pixel = picture->pixels + i;
        const uint16_t *values = table->values[pixel[3]];
        if (values[pixel[0]] != values[pixel[1]] || values[pixel[0]] != values[pixel[2]])
            return false;
        *is_white = *is_white && values[pixel[0]] == pixel[3] * (UINT16_MAX / UINT8_MAX);
    }
    return true;
}

/* Texel x, y holds the four pixels that meet at that corner, in reading order. */
static void upload_neighbours(Texture *made, const Image *picture, const Conversion *table) {
    Image corners;
    if (made->tone != TONE_SRGB || made->columns * made->rows > 1 ||
        picture->width > MOST_NEIGHBOURS_SIDE || picture->height > MOST_NEIGHBOURS_SIDE ||
        !is_grey(picture, table, &made->is_white) ||
        !image_create(&corners, picture->width + 1, picture->height + 1))
        return;
    for (int y = 0; y < corners.height; y++) {
        for (int x = 0; x < corners.width; x++) {
            for (int i = 0; i < IMAGE_CHANNELS; i++)
                image_pixel(&corners, x, y)[i] =
                    grey_near(picture, table, x - 1 + i % 2, y - 1 + i / 2);
        }
    }
    glGenTextures(1, &made->neighbours);
    glBindTexture(GL_TEXTURE_2D_ARRAY, made->neighbours);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, corners.width, corners.height, 1, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, corners.pixels);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    image_free(&corners);
}

/* Fills in what follows from the image's size, and returns how many layers it takes. */
static unsigned lay_out(Texture *made, const Image *picture) {
    GLint most_layers = 0;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most_layers);
    unsigned cells = made->columns * made->rows;
    made->whole = cells > (unsigned)most_layers;
    Rectangle area = layer_area(picture, made, 0);
    made->texels[0] = (float)area.width / (made->whole ? (float)made->columns : 1);
    made->texels[1] = (float)area.height / (made->whole ? (float)made->rows : 1);
    made->visible[0] = made->visible[1] = made->whole ? 0 : 1;
    made->visible[2] = made->visible[3] = made->whole ? 1 : 0;
    return made->whole ? 1 : cells;
}

bool texture_upload(Texture *made, const Image *picture) {
    unsigned layers = lay_out(made, picture);
    Rectangle area = layer_area(picture, made, 0);
    made->smoothness = made->premultiplied_source ? 1 : smoothness_of(picture);

    glGenTextures(1, &made->name);
    glBindTexture(GL_TEXTURE_2D_ARRAY, made->name);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, made->tone == TONE_SRGB ? GL_RGBA8 : GL_RGBA16, area.width,
                 area.height, (GLsizei)layers, 0, GL_RGBA, GL_UNSIGNED_SHORT, NULL);
    if (glGetError() != GL_NO_ERROR) return false;

    size_t strip_values = (size_t)area.width * STRIP_ROWS * IMAGE_CHANNELS;
    Conversion *table = malloc(sizeof *table + strip_values * sizeof *table->strip);
    if (!table) return false;
    tabulate(table, made);
    for (unsigned layer = 0; layer < layers; layer++) upload_layer(made, picture, layer, table);
    if (made->whole)
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    else
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    upload_neighbours(made, picture, table);
    free(table);
    return glGetError() == GL_NO_ERROR;
}

void texture_free(Texture *made) {
    glDeleteTextures(1, &made->name);
    glDeleteTextures(1, &made->neighbours);
    free(made);
}
