#include "render/textures.h"

#include "render/color.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE_VALUES = 256, STRIP_ROWS = 64, MOST_NEIGHBOURS_SIDE = 256 };
enum { MOST_SMOOTH_BEND = 12, MOST_SMOOTHNESS = 16, MOST_EXAMINED_PIXELS = 512 * 512 };

struct stored_image {
    image picture;
    texture *textures;
};

typedef struct rectangle {
    int left, top, width, height;
} rectangle;

static GLint driver_limit(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

/* Most saves change no image, and converting one again would take longer than all the rest. */
static void inherit_textures(struct stored_image *heir, texture_store *old) {
    const image *picture = &heir->picture;
    for (size_t i = 0; i < old->count && !heir->textures; i++) {
        struct stored_image *known = &old->images[i];
        if (!known->textures || known->picture.width != picture->width ||
            known->picture.height != picture->height ||
            memcmp(known->picture.pixels, picture->pixels, image_bytes(picture)) != 0)
            continue;
        heir->textures = known->textures;
        known->textures = NULL;
    }
}

const char *textures_load(texture_store *store, const scene *loaded) {
    GLint largest = driver_limit(GL_MAX_TEXTURE_SIZE);
    for (size_t i = 0; i < loaded->image_count; i++) {
        if (loaded->images[i].width > largest || loaded->images[i].height > largest)
            return "a texture is larger than the graphics driver allows";
    }
    texture_store fresh = {.images = calloc(loaded->image_count + 1, sizeof *fresh.images)};
    for (; fresh.images && fresh.count < loaded->image_count; fresh.count++) {
        const image *source = &loaded->images[fresh.count];
        image *copy = &fresh.images[fresh.count].picture;
        if (!image_create(copy, source->width, source->height)) break;
        memcpy(copy->pixels, source->pixels, image_bytes(source));
    }
    if (!fresh.images || fresh.count < loaded->image_count) {
        textures_free(&fresh);
        return "there is not enough memory for the textures";
    }
    for (size_t i = 0; i < fresh.count; i++) inherit_textures(&fresh.images[i], store);
    textures_free(store);
    *store = fresh;
    return NULL;
}

static void texture_free(texture *made) {
    glDeleteTextures(1, &made->name);
    glDeleteTextures(1, &made->neighbours);
    free(made);
}

void textures_free(texture_store *store) {
    for (size_t i = 0; i < store->count; i++) {
        image_free(&store->images[i].picture);
        for (texture *made = store->images[i].textures, *next; made; made = next) {
            next = made->next;
            texture_free(made);
        }
    }
    free(store->images);
    *store = (texture_store){0};
}

/* Where a cell starts along one side. If the side does not divide evenly, the odd pixels that lie
 * between cells go unused. */
static int cell_start(int side, unsigned cells, unsigned index) {
    int64_t start = ((int64_t)side * index + cells / 2) / cells;
    return start < side ? (int)start : side - 1;
}

static rectangle layer_area(const image *picture, const texture *made, unsigned layer) {
    if (made->whole) return (rectangle){0, 0, picture->width, picture->height};
    int width = picture->width / (int)made->columns;
    int height = picture->height / (int)made->rows;
    return (rectangle){cell_start(picture->width, made->columns, layer % made->columns),
                       cell_start(picture->height, made->rows, layer / made->columns),
                       width > 0 ? width : 1, height > 0 ? height : 1};
}

/* What each colour byte becomes under each alpha, in 16 bits, which dark linear tones need. */
typedef struct conversion {
    uint16_t values[BYTE_VALUES][BYTE_VALUES];
    uint16_t strip[]; /* STRIP_ROWS converted rows */
} conversion;

static void tabulate(conversion *table, const texture *made) {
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

static void convert_row(const conversion *table, const uint8_t *from, uint16_t *to, int width) {
    for (int x = 0; x < width; x++, from += IMAGE_CHANNELS, to += IMAGE_CHANNELS) {
        for (int channel = 0; channel < 3; channel++)
            to[channel] = table->values[from[3]][from[channel]];
        to[3] = (uint16_t)(from[3] * (UINT16_MAX / UINT8_MAX));
    }
}

static void note_visible(texture *made, const uint16_t *row, int y, rectangle area) {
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

static void upload_layer(texture *made, const image *picture, unsigned layer, conversion *table) {
    rectangle area = layer_area(picture, made, layer);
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

static bool bends(const uint8_t *pixel, ptrdiff_t back, ptrdiff_t on) {
    const uint8_t *before = pixel - back;
    const uint8_t *after = pixel + on;
    for (int i = 0; i < IMAGE_CHANNELS; i++) {
        int bend = i == 3 ? (before[3] - 2 * pixel[3] + after[3]) * UINT8_MAX
                          : before[i] * before[3] - 2 * pixel[i] * pixel[3] + after[i] * after[3];
        if (abs(bend) > MOST_SMOOTH_BEND * UINT8_MAX) return true;
    }
    return false;
}

/* Whether every channel, times alpha, runs nearly straight through each pixel and those `reach`
 * before and after it, both ways. Averaging that many pixels then changes it by 3/255 at most. */
static bool is_smooth(const image *picture, int reach) {
    const ptrdiff_t steps[2] = {reach * IMAGE_CHANNELS,
                                (ptrdiff_t)reach * picture->width * IMAGE_CHANNELS};
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const uint8_t *pixel = image_pixel(picture, x, y);
            if (bends(pixel, x >= reach ? steps[0] : 0,
                      x + reach < picture->width ? steps[0] : 0) ||
                bends(pixel, y >= reach ? steps[1] : 0, y + reach < picture->height ? steps[1] : 0))
                return false;
        }
    }
    return true;
}

/* A large image is not looked at, as that would slow every reload. */
static float smoothness_of(const image *picture) {
    if (picture->width * picture->height > MOST_EXAMINED_PIXELS) return 1;
    int reach = 1;
    while (reach <= MOST_SMOOTHNESS && is_smooth(picture, reach)) reach *= 2;
    return fmaxf((float)reach / 2, 1);
}

static uint8_t grey_near(const image *picture, const conversion *table, int x, int y) {
    x = x < 0 ? 0 : x < picture->width ? x : picture->width - 1;
    y = y < 0 ? 0 : y < picture->height ? y : picture->height - 1;
    const uint8_t *pixel = image_pixel(picture, x, y);
    return (uint8_t)((table->values[pixel[3]][pixel[0]] * UINT8_MAX + UINT16_MAX / 2) / UINT16_MAX);
}

static bool is_grey(const image *picture, const conversion *table, bool *is_white) {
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
static void upload_neighbours(texture *made, const image *picture, const conversion *table) {
    image corners;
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

static bool upload(texture *made, const image *picture) {
    unsigned cells = made->columns * made->rows;
    made->whole = cells > (unsigned)driver_limit(GL_MAX_ARRAY_TEXTURE_LAYERS);
    unsigned layers = made->whole ? 1 : cells;
    rectangle area = layer_area(picture, made, 0);
    made->texels[0] = (float)area.width / (made->whole ? (float)made->columns : 1);
    made->texels[1] = (float)area.height / (made->whole ? (float)made->rows : 1);
    made->visible[0] = made->visible[1] = made->whole ? 0 : 1;
    made->visible[2] = made->visible[3] = made->whole ? 1 : 0;

    made->smoothness = made->premultiplied_source ? 1 : smoothness_of(picture);

    glGenTextures(1, &made->name);
    glBindTexture(GL_TEXTURE_2D_ARRAY, made->name);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, made->tone == TONE_SRGB ? GL_RGBA8 : GL_RGBA16, area.width,
                 area.height, (GLsizei)layers, 0, GL_RGBA, GL_UNSIGNED_SHORT, NULL);
    if (glGetError() != GL_NO_ERROR) return false;

    size_t strip_values = (size_t)area.width * STRIP_ROWS * IMAGE_CHANNELS;
    conversion *table = malloc(sizeof *table + strip_values * sizeof *table->strip);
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

const texture *textures_find(texture_store *store, const mote_batch *batch, texture_tone tone) {
    if (batch->texture->index >= store->count) return NULL;
    struct stored_image *stored = &store->images[batch->texture->index];
    /* Every built-in has straight alpha, whatever the blend says. */
    bool premultiplied = batch->blend == MOTE_BLEND_PREMULTIPLIED && !batch->texture->builtin;
    for (const texture *made = stored->textures; made; made = made->next) {
        if (made->columns == batch->columns && made->rows == batch->rows && made->tone == tone &&
            made->premultiplied_source == premultiplied)
            return made;
    }
    texture *made = malloc(sizeof *made);
    if (!made) return NULL;
    *made = (texture){.columns = batch->columns,
                      .rows = batch->rows,
                      .tone = tone,
                      .premultiplied_source = premultiplied,
                      .next = stored->textures};
    if (!upload(made, &stored->picture)) {
        texture_free(made);
        return NULL;
    }
    stored->textures = made;
    return made;
}
