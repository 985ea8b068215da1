#include "render/textures/texture.h"

#include "render/color.h"
#include "render/textures/mipmap.h"
#include "render/textures/smoothness.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE_VALUES = 256, STRIP_ROWS = 64, MOST_GATHERED_SIDE = 256, MOST_SHRUNK_PIXELS = 1 << 20 };

typedef struct Rectangle {
    int left, top, width, height;
} Rectangle;

/* Where a cell starts along one side. If the side does not divide evenly, the odd pixels that lie
 * between cells go unused. */
static int cell_start(int side, unsigned cells, unsigned index) {
    int64_t start = ((int64_t)side * index + cells / 2) / cells;
    return start < side ? (int)start : side - 1;
}

static Rectangle layer_area(const Image *image, const Texture *texture, unsigned layer) {
    if (texture->whole_sheet) return (Rectangle){0, 0, image->width, image->height};
    int width = image->width / (int)texture->columns;
    int height = image->height / (int)texture->rows;
    return (Rectangle){cell_start(image->width, texture->columns, layer % texture->columns),
                       cell_start(image->height, texture->rows, layer / texture->columns),
                       width > 0 ? width : 1, height > 0 ? height : 1};
}

/* What each colour byte becomes under each alpha, in 16 bits, which dark linear tones need. */
typedef struct Conversion {
    uint16_t values[BYTE_VALUES][BYTE_VALUES];
    GLenum format, type; /* of the texture, and of the pixels that the driver takes */
    int strip_rows;      /* all of a layer's, if its mipmaps are made from the strip */
    void *retyped;       /* room for the strip as floats */
    uint16_t strip[];    /* converted rows */
} Conversion;

static void tabulate(Conversion *table, const Texture *texture) {
    for (int byte = 0; byte < BYTE_VALUES; byte++) {
        float color = (float)byte / UINT8_MAX;
        if (texture->encoding == TEXTURE_LINEAR) color = color_to_linear(color);
        for (int alpha = 0; alpha < BYTE_VALUES; alpha++) {
            float value = texture->premultiplied_source ? color : color * (float)alpha / UINT8_MAX;
            if (texture->encoding == TEXTURE_EMISSIVE) value = color_to_linear(value);
            table->values[alpha][byte] = (uint16_t)(value * UINT16_MAX + 0.5F);
        }
    }
}

static uint8_t to_byte(uint16_t value) {
    return (uint8_t)((value * UINT8_MAX + UINT16_MAX / 2) / UINT16_MAX);
}

static void convert_row(const Conversion *table, const uint8_t *from, uint16_t *to, int width) {
    for (int x = 0; x < width; x++, from += IMAGE_CHANNELS, to += IMAGE_CHANNELS) {
        for (int channel = 0; channel < 3; channel++)
            to[channel] = table->values[from[3]][from[channel]];
        to[3] = (uint16_t)(from[3] * (UINT16_MAX / UINT8_MAX));
    }
}

static void extend_visible(Texture *texture, const uint16_t *row, int y, Rectangle area) {
    static const uint16_t nothing[IMAGE_CHANNELS];
    int first = 0;
    int end = area.width;
    while (first < end && !memcmp(row + first * IMAGE_CHANNELS, nothing, sizeof nothing)) first++;
    while (first < end && !memcmp(row + (end - 1) * IMAGE_CHANNELS, nothing, sizeof nothing)) end--;
    if (first == end) return;
    texture->visible[0] = fminf(texture->visible[0], (float)first / (float)area.width);
    texture->visible[1] = fminf(texture->visible[1], (float)y / (float)area.height);
    texture->visible[2] = fmaxf(texture->visible[2], (float)end / (float)area.width);
    texture->visible[3] = fmaxf(texture->visible[3], (float)(y + 1) / (float)area.height);
}

/* ES takes only the type of pixels that a texture's format has. */
static const void *strip_as_type(const Conversion *table, size_t count) {
    if (table->type == GL_UNSIGNED_SHORT) return table->strip;
    float *floats = table->retyped;
    uint8_t *bytes = table->retyped;
    for (size_t i = 0; i < count; i++) {
        if (table->type == GL_FLOAT)
            floats[i] = (float)table->strip[i] / UINT16_MAX;
        else
            bytes[i] = to_byte(table->strip[i]);
    }
    return table->retyped;
}

static void upload_layer(Texture *texture, const Image *image, unsigned layer, Conversion *table) {
    Rectangle area = layer_area(image, texture, layer);
    for (int top = 0; top < area.height; top += table->strip_rows) {
        int rows = area.height - top < table->strip_rows ? area.height - top : table->strip_rows;
        for (int y = top; y < top + rows; y++) {
            uint16_t *row = table->strip + (y - top) * area.width * IMAGE_CHANNELS;
            convert_row(table, image_pixel(image, area.left, area.top + y), row, area.width);
            extend_visible(texture, row, y, area);
        }
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, top, (GLint)layer, area.width, rows, 1, GL_RGBA,
                        table->type,
                        strip_as_type(table, (size_t)rows * (size_t)area.width * IMAGE_CHANNELS));
    }
}

/* The strip holds the layer. The first layer makes room in each level for them all. */
static void upload_mipmaps(const Texture *texture, unsigned layer, Conversion *table,
                           Rectangle area) {
    MipmapLevel cell = {table->strip, area.width, area.height};
    for (GLint level = 1; mipmap_shrink(&cell); level++) {
        if (layer == 0) {
            glTexImage3D(GL_TEXTURE_2D_ARRAY, level, (GLint)table->format, cell.width, cell.height,
                         (GLsizei)(texture->columns * texture->rows), 0, GL_RGBA, table->type,
                         NULL);
        }
        const size_t values = (size_t)cell.width * (size_t)cell.height * IMAGE_CHANNELS;
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, (GLint)layer, cell.width, cell.height, 1,
                        GL_RGBA, table->type, strip_as_type(table, values));
    }
}

static uint8_t clamped_grey(const Image *image, const Conversion *table, int x, int y) {
    x = x < 0 ? 0 : x < image->width ? x : image->width - 1;
    y = y < 0 ? 0 : y < image->height ? y : image->height - 1;
    const uint8_t *pixel = image_pixel(image, x, y);
    return to_byte(table->values[pixel[3]][pixel[0]]);
}

static bool is_grey(const Image *image, const Conversion *table, bool *is_white) {
    *is_white = true;
    for (size_t i = 0; i < image_bytes(image); i += IMAGE_CHANNELS) {
        const uint8_t *pixel = image->pixels + i;
        const uint16_t *values = table->values[pixel[3]];
        if (values[pixel[0]] != values[pixel[1]] || values[pixel[0]] != values[pixel[2]])
            return false;
        *is_white = *is_white && values[pixel[0]] == pixel[3] * (UINT16_MAX / UINT8_MAX);
    }
    return true;
}

/* Texel x, y holds the four pixels that meet at that corner, in reading order. */
static void upload_gathered(Texture *texture, const Image *image, const Conversion *table) {
    Image corners;
    if (texture->encoding != TEXTURE_SRGB || texture->columns * texture->rows > 1 ||
        image->width > MOST_GATHERED_SIDE || image->height > MOST_GATHERED_SIDE ||
        !is_grey(image, table, &texture->is_white) ||
        !image_create(&corners, image->width + 1, image->height + 1))
        return;
    for (int y = 0; y < corners.height; y++) {
        for (int x = 0; x < corners.width; x++) {
            for (int i = 0; i < IMAGE_CHANNELS; i++)
                image_pixel(&corners, x, y)[i] =
                    clamped_grey(image, table, x - 1 + i % 2, y - 1 + i / 2);
        }
    }
    glGenTextures(1, &texture->gathered);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture->gathered);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, corners.width, corners.height, 1, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, corners.pixels);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    image_free(&corners);
}

/* Fills in what follows from the image's size, and returns how many layers it takes. */
static unsigned choose_layers(Texture *texture, const Image *image) {
    GLint most_layers = 0;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most_layers);
    unsigned cells = texture->columns * texture->rows;
    texture->whole_sheet = cells > (unsigned)most_layers;
    Rectangle area = layer_area(image, texture, 0);
    texture->texels[0] = (float)area.width / (texture->whole_sheet ? (float)texture->columns : 1);
    texture->texels[1] = (float)area.height / (texture->whole_sheet ? (float)texture->rows : 1);
    texture->visible[0] = texture->visible[1] = texture->whole_sheet ? 0 : 1;
    texture->visible[2] = texture->visible[3] = texture->whole_sheet ? 1 : 0;
    return texture->whole_sheet ? 1 : cells;
}

/* Only one large image is worth the driver's overhead, and it would need a large strip too. */
static bool makes_own_mipmaps(const Texture *texture, unsigned layers, Rectangle area) {
    return !texture->whole_sheet && (layers > 1 || area.width * area.height <= MOST_SHRUNK_PIXELS);
}

GLenum texture_deepest_format(void) {
    const GlFormats formats = gl_formats();
    return formats.has_shorts ? GL_RGBA16 : formats.has_halves ? GL_RGBA16F : GL_RGBA8;
}

/* Free it with free. */
static Conversion *create_conversion(const Texture *texture, int width, int strip_rows) {
    const size_t strip_values = (size_t)width * (size_t)strip_rows * IMAGE_CHANNELS;
    Conversion *table = malloc(sizeof *table + strip_values * (sizeof(uint16_t) + sizeof(float)));
    if (!table) return NULL;
    table->format = texture->encoding == TEXTURE_SRGB ? GL_RGBA8 : texture_deepest_format();
    table->type = gl_is_es() ? gl_pixel_type(table->format) : GL_UNSIGNED_SHORT;
    table->strip_rows = strip_rows;
    table->retyped = table->strip + strip_values;
    tabulate(table, texture);
    return table;
}

/* Completes a texture that has its grid, encoding and premultiplied_source. */
static bool upload(Texture *texture, const Image *image) {
    unsigned layers = choose_layers(texture, image);
    Rectangle area = layer_area(image, texture, 0);
    texture->smoothness = texture->premultiplied_source ? 1 : smoothness_of(image);

    glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture->name);
    const bool shrinks = makes_own_mipmaps(texture, layers, area);
    Conversion *table = create_conversion(texture, area.width, shrinks ? area.height : STRIP_ROWS);
    if (!table) return false;
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, (GLint)table->format, area.width, area.height,
                 (GLsizei)layers, 0, GL_RGBA, table->type, NULL);
    if (glGetError() != GL_NO_ERROR) {
        free(table);
        return false;
    }
    for (unsigned layer = 0; layer < layers; layer++) {
        upload_layer(texture, image, layer, table);
        if (shrinks) upload_mipmaps(texture, layer, table, area);
    }
    if (texture->whole_sheet)
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    else if (!shrinks)
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    upload_gathered(texture, image, table);
    free(table);
    return glGetError() == GL_NO_ERROR;
}

static bool upload_region(Texture *texture, const Image *image) {
    const unsigned *region = texture->region;
    if (region[2] == 0 && region[3] == 0) return upload(texture, image);
    Image part;
    if ((int64_t)region[0] + region[2] > image->width ||
        (int64_t)region[1] + region[3] > image->height ||
        !image_create(&part, (int)region[2], (int)region[3]))
        return false;
    for (int y = 0; y < part.height; y++) {
        memcpy(image_pixel(&part, 0, y), image_pixel(image, (int)region[0], (int)region[1] + y),
               (size_t)part.width * IMAGE_CHANNELS);
    }
    const bool is_uploaded = upload(texture, &part);
    image_free(&part);
    return is_uploaded;
}

void texture_free(Texture *texture) {
    glDeleteTextures(1, &texture->name);
    glDeleteTextures(1, &texture->gathered);
    free(texture);
}

Texture *texture_create(const TextureRequest *request, const Image *image) {
    Texture *texture = malloc(sizeof *texture);
    if (!texture) return NULL;
    *texture = (Texture){.columns = request->columns,
                         .rows = request->rows,
                         .encoding = request->encoding,
                         .premultiplied_source = request->is_premultiplied};
    memcpy(texture->region, request->region, sizeof texture->region);
    if (upload_region(texture, image)) return texture;
    texture_free(texture);
    return NULL;
}
