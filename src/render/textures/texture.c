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

static unsigned layer_count(const Texture *texture) {
    return texture->whole_sheet ? 1 : texture->columns * texture->rows;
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
    bool is_grey;
    int channels;        /* the first so many are stored */
    GLenum format;       /* of the texture */
    GLenum layout, type; /* of the pixels that the driver takes */
    int strip_rows;      /* all of a layer's, if its mipmaps are made from the strip */
    void *retyped;       /* room for the strip in that form */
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

/* Gives a converted row the channels that Texture's `is_paired` describes. */
static void pair_row(const Conversion *table, const uint8_t *next, uint16_t *row, int width) {
    for (int x = 0; x < width; x++, next += IMAGE_CHANNELS, row += IMAGE_CHANNELS) {
        row[1] = table->values[next[3]][next[0]];
        row[2] = row[3];
        row[3] = (uint16_t)(next[3] * (UINT16_MAX / UINT8_MAX));
    }
}

static void extend_outline(Outline *outline, const uint16_t *row, int y, Rectangle area) {
    static const uint16_t nothing[IMAGE_CHANNELS];
    int first = 0;
    int end = area.width;
    while (first < end && !memcmp(row + first * IMAGE_CHANNELS, nothing, sizeof nothing)) first++;
    while (first < end && !memcmp(row + (end - 1) * IMAGE_CHANNELS, nothing, sizeof nothing)) end--;
    if (first == end) return;
    outline_add_box(outline, (float)first / (float)area.width, (float)y / (float)area.height,
                    (float)end / (float)area.width, (float)(y + 1) / (float)area.height);
}

/* ES takes only the channels and the type of pixels that a texture's format has. */
static const void *strip_as_stored(const Conversion *table, int width, int height) {
    if (table->type == GL_UNSIGNED_SHORT && table->layout == GL_RGBA) return table->strip;
    float *floats = table->retyped;
    uint16_t *shorts = table->retyped;
    uint8_t *bytes = table->retyped;
    const uint16_t *end = table->strip + (size_t)width * (size_t)height * IMAGE_CHANNELS;
    for (const uint16_t *texel = table->strip; texel < end; texel += IMAGE_CHANNELS) {
        for (int i = 0; i < table->channels; i++) {
            if (table->type == GL_FLOAT)
                *floats++ = (float)texel[i] / UINT16_MAX;
            else if (table->type == GL_UNSIGNED_SHORT)
                *shorts++ = texel[i];
            else
                *bytes++ = to_byte(texel[i]);
        }
    }
    return table->retyped;
}

static Outline upload_layer(const Texture *texture, const Image *image, unsigned layer,
                            Conversion *table) {
    const Rectangle area = layer_area(image, texture, layer);
    const Rectangle next = layer_area(image, texture, (layer + 1) % layer_count(texture));
    Outline outline = outline_empty();
    for (int top = 0; top < area.height; top += table->strip_rows) {
        int rows = area.height - top < table->strip_rows ? area.height - top : table->strip_rows;
        for (int y = top; y < top + rows; y++) {
            uint16_t *row = table->strip + (y - top) * area.width * IMAGE_CHANNELS;
            convert_row(table, image_pixel(image, area.left, area.top + y), row, area.width);
            extend_outline(&outline, row, y, area);
            if (texture->is_paired)
                pair_row(table, image_pixel(image, next.left, next.top + y), row, area.width);
        }
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, top, (GLint)layer, area.width, rows, 1,
                        table->layout, table->type, strip_as_stored(table, area.width, rows));
    }
    if (texture->whole_sheet) outline_add_box(&outline, 0, 0, 1, 1);
    return outline;
}

/* The strip holds the layer. The first layer makes room in each level for them all. */
static void upload_mipmaps(const Texture *texture, unsigned layer, Conversion *table,
                           Rectangle area) {
    MipmapLevel cell = {table->strip, area.width, area.height};
    for (GLint level = 1; mipmap_shrink(&cell); level++) {
        if (layer == 0) {
            glTexImage3D(GL_TEXTURE_2D_ARRAY, level, (GLint)table->format, cell.width, cell.height,
                         (GLsizei)layer_count(texture), 0, table->layout, table->type, NULL);
        }
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, (GLint)layer, cell.width, cell.height, 1,
                        table->layout, table->type,
                        strip_as_stored(table, cell.width, cell.height));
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
        !table->is_grey || !image_create(&corners, image->width + 1, image->height + 1))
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

/* Fills in what follows from the image's size. */
static void choose_layers(Texture *texture, const Image *image) {
    GLint most_layers = 0;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most_layers);
    texture->whole_sheet = texture->columns * texture->rows > (unsigned)most_layers;
    Rectangle area = layer_area(image, texture, 0);
    texture->texels[0] = (float)area.width / (texture->whole_sheet ? (float)texture->columns : 1);
    texture->texels[1] = (float)area.height / (texture->whole_sheet ? (float)texture->rows : 1);
}

/* Only one large image is worth the driver's overhead, and it would need a large strip too. */
static bool makes_own_mipmaps(const Texture *texture, Rectangle area) {
    return !texture->whole_sheet &&
           (layer_count(texture) > 1 || area.width * area.height <= MOST_SHRUNK_PIXELS);
}

GLenum texture_deepest_format(void) {
    const GlFormats formats = gl_formats();
    return formats.has_shorts ? GL_RGBA16 : formats.has_halves ? GL_RGBA16F : GL_RGBA8;
}

/* The format that has only the first one or two of another's four channels. */
static GLenum narrowed_format(GLenum format, int channels) {
    if (format == GL_RGBA16) return channels == 1 ? GL_R16 : GL_RG16;
    if (format == GL_RGBA16F) return channels == 1 ? GL_R16F : GL_RG16F;
    return channels == 1 ? GL_R8 : GL_RG8;
}

/* The texture must be bound. Those of its channels that are not stored will read as others. */
static void choose_format(Texture *texture, Conversion *table) {
    const bool is_linear = texture->encoding != TEXTURE_SRGB;
    table->format = is_linear ? texture_deepest_format() : GL_RGBA8;
    table->type = gl_is_es() ? gl_pixel_type(table->format) : GL_UNSIGNED_SHORT;
    table->layout = GL_RGBA;
    table->channels = IMAGE_CHANNELS;
    texture->is_paired = is_linear && table->is_grey && !texture->whole_sheet;
    if (!texture->is_paired || (!texture->is_white && texture->encoding != TEXTURE_EMISSIVE))
        return;
    table->channels = layer_count(texture) > 1 ? 2 : 1;
    table->format = narrowed_format(table->format, table->channels);
    table->layout = table->channels == 1 ? GL_RED : GL_RG;
    const GLint next_cell = table->channels == 1 ? GL_RED : GL_GREEN;
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_SWIZZLE_G, next_cell);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_SWIZZLE_B, GL_RED);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_SWIZZLE_A, next_cell);
}

/* Free it with free. */
static Conversion *create_conversion(Texture *texture, const Image *image) {
    const Rectangle area = layer_area(image, texture, 0);
    const int strip_rows = makes_own_mipmaps(texture, area) ? area.height : STRIP_ROWS;
    const size_t strip_values = (size_t)area.width * (size_t)strip_rows * IMAGE_CHANNELS;
    Conversion *table = malloc(sizeof *table + strip_values * (sizeof(uint16_t) + sizeof(float)));
    if (!table) return NULL;
    table->strip_rows = strip_rows;
    table->retyped = table->strip + strip_values;
    tabulate(table, texture);
    table->is_grey = is_grey(image, table, &texture->is_white);
    choose_format(texture, table);
    return table;
}

/* `outlines` is room for one of each layer. */
static bool upload_layers(Texture *texture, const Image *image, Conversion *table,
                          Outline *outlines) {
    const Rectangle area = layer_area(image, texture, 0);
    const unsigned layers = layer_count(texture);
    const bool shrinks = makes_own_mipmaps(texture, area);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, (GLint)table->format, area.width, area.height,
                 (GLsizei)layers, 0, table->layout, table->type, NULL);
    if (glGetError() != GL_NO_ERROR) return false;
    for (unsigned layer = 0; layer < layers; layer++) {
        outlines[layer] = upload_layer(texture, image, layer, table);
        if (shrinks) upload_mipmaps(texture, layer, table, area);
    }
    if (texture->whole_sheet)
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    else if (!shrinks)
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    texture->outlines = outlines_create(outlines, layers);
    upload_gathered(texture, image, table);
    return glGetError() == GL_NO_ERROR;
}

/* Completes a texture that has its grid, encoding and premultiplied_source. */
static bool upload(Texture *texture, const Image *image) {
    choose_layers(texture, image);
    texture->smoothness = texture->premultiplied_source ? 1 : smoothness_of(image);
    glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture->name);
    Conversion *table = create_conversion(texture, image);
    Outline *outlines = calloc(layer_count(texture), sizeof *outlines);
    /* A row of one channel need not fill whole words. */
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    const bool is_uploaded = table && outlines && upload_layers(texture, image, table, outlines);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    free(outlines);
    free(table);
    return is_uploaded;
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
    outlines_free(&texture->outlines);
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
