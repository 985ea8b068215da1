/* Image files to pixels: stb_image, with SDL for the kinds of BMP that it refuses. */
#include "assets/image.h"

#include "base/limits.h"

#include <SDL.h>
#include <errno.h>
#include <limits.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum Format { FORMAT_UNKNOWN, FORMAT_PNG, FORMAT_BMP, FORMAT_JPEG, FORMAT_TGA } Format;

static const char *const format_names[] = {"", "PNG", "BMP", "JPEG", "TGA"};
static const char cut_off[] = "the file is cut off";

/* No format has room for its size and one pixel in fewer bytes. */
enum { SMALLEST_FILE = 19, PNG_SIZE_END = 24, BMP_SIZE_END = 26 };

/* stb_image makes up zeros past the end of a file, so its reads are watched. */
typedef struct Source {
    const uint8_t *bytes;
    size_t size, position;
    const char *read_ahead; /* stb's own buffer, which it always tries to fill */
    bool overrun;
} Source;

static int source_read(void *user, char *data, int wanted) {
    Source *file = user;
    if (!file->read_ahead) file->read_ahead = data;
    size_t left = file->size - file->position;
    size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    if (count < (size_t)wanted && (count == 0 || data != file->read_ahead)) file->overrun = true;
    memcpy(data, file->bytes + file->position, count);
    file->position += count;
    return (int)count;
}

static void source_skip(void *user, int count) {
    Source *file = user;
    bool fits = count >= 0 && (size_t)count <= file->size - file->position;
    file->position = fits ? file->position + (size_t)count : file->size;
    if (!fits) file->overrun = true;
}

static int source_ended(void *user) {
    const Source *file = user;
    return file->position == file->size;
}

static const stbi_io_callbacks source_callbacks = {source_read, source_skip, source_ended};

static bool starts_like(const Source *file, const char *signature) {
    size_t length = strlen(signature);
    return memcmp(file->bytes, signature, length < file->size ? length : file->size) == 0;
}

/* TGA has no signature, only a palette switch and a kind of image with few legal values. */
static bool starts_like_tga(const Source *file) {
    if (file->size < 3) return false;
    unsigned kind = file->bytes[2] & ~8U;
    return file->bytes[1] <= 1 && kind >= 1 && kind <= 3;
}

static Format format_of(const Source *file) {
    if (starts_like(file, "\x89PNG")) return FORMAT_PNG;
    if (starts_like(file, "BM")) return FORMAT_BMP;
    if (starts_like(file, "\xff\xd8")) return FORMAT_JPEG;
    return starts_like_tga(file) ? FORMAT_TGA : FORMAT_UNKNOWN;
}

static uint32_t number_at(const Source *file, size_t offset, size_t length, bool big_endian) {
    uint32_t value = 0;
    for (size_t i = 0; i < length; i++)
        value = value << 8 | file->bytes[offset + (big_endian ? i : length - 1 - i)];
    return value;
}

/* stb_image gives no size for a PNG that it finds too large, or for a BMP that it cannot read. */
static bool declared_size(Source *file, Format kind, int64_t size[2]) {
    if (kind == FORMAT_PNG || kind == FORMAT_BMP) {
        file->overrun = file->size < (kind == FORMAT_PNG ? PNG_SIZE_END : BMP_SIZE_END);
        if (file->overrun) return false;
    }
    if (kind == FORMAT_PNG && memcmp(file->bytes + 12, "IHDR", 4) == 0) {
        for (size_t i = 0; i < 2; i++) size[i] = number_at(file, 16 + 4 * i, 4, true);
        return true;
    }
    if (kind == FORMAT_BMP) {
        size_t length = number_at(file, 14, 4, false) == 12 ? 2 : 4; /* OS/2's header is narrower */
        for (size_t i = 0; i < 2; i++)
            size[i] = llabs((int32_t)number_at(file, 18 + length * i, length, false));
        return true;
    }
    int width = 0;
    int height = 0;
    int channels = 0;
    bool known = stbi_info_from_callbacks(&source_callbacks, file, &width, &height, &channels);
    if (!known && kind == FORMAT_JPEG) file->overrun = file->position == file->size;
    if (!known && kind == FORMAT_TGA) file->overrun = false;
    size[0] = width;
    size[1] = height;
    return known;
}

static bool decode_with_stb(Image *picture, Source *file) {
    *file = (Source){.bytes = file->bytes, .size = file->size};
    int channels = 0;
    /* stb_image allocates with malloc, as image_free expects. */
    picture->pixels = stbi_load_from_callbacks(&source_callbacks, file, &picture->width,
                                               &picture->height, &channels, IMAGE_CHANNELS);
    if (!picture->pixels || file->overrun) image_free(picture);
    return picture->pixels != NULL;
}

static bool decode_with_sdl(Image *picture, Source *file) {
    file->overrun = number_at(file, 2, 4, false) > file->size;
    if (file->overrun) return false;
    SDL_Surface *loaded = SDL_LoadBMP_RW(SDL_RWFromConstMem(file->bytes, (int)file->size), 1);
    SDL_Surface *rgba = loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    if (rgba && image_create(picture, rgba->w, rgba->h)) {
        for (int y = 0; y < rgba->h; y++)
            memcpy(image_pixel(picture, 0, y), (uint8_t *)rgba->pixels + (ptrdiff_t)y * rgba->pitch,
                   (size_t)rgba->w * IMAGE_CHANNELS);
    }
    SDL_FreeSurface(rgba);
    SDL_FreeSurface(loaded);
    return picture->pixels != NULL;
}

static bool refuse(char *cause, const char *text) {
    snprintf(cause, IMAGE_CAUSE_BYTES, "%s", text);
    return false;
}

static bool refuse_damaged(char *cause, const Source *file, Format kind) {
    if (errno == ENOMEM) return refuse(cause, "there is not enough memory to decode it");
    if (file->overrun) return refuse(cause, cut_off);
    snprintf(cause, IMAGE_CAUSE_BYTES, "the %s data is damaged, or of a rare kind",
             format_names[kind]);
    return false;
}

static bool refuse_size(char *cause, const int64_t size[2]) {
    snprintf(cause, IMAGE_CAUSE_BYTES,
             "it is %lldx%lld pixels, and the limit is %d a side and %d in all", (long long)size[0],
             (long long)size[1], LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
    return false;
}

bool image_decode(Image *picture, const void *bytes, size_t size, char cause[IMAGE_CAUSE_BYTES]) {
    *picture = (Image){0};
    if (size == 0) return refuse(cause, "the file is empty");
    if (size > INT_MAX) return refuse(cause, "the file is too large");
    Source file = {.bytes = bytes, .size = size};
    Format kind = format_of(&file);
    if (kind == FORMAT_UNKNOWN) return refuse(cause, "it is not a PNG, BMP, JPEG or TGA image");
    if (size < SMALLEST_FILE) return refuse(cause, cut_off);

    errno = 0; /* the decoders tell a lack of memory from bad data in no other way */
    int64_t declared[2];
    if (!declared_size(&file, kind, declared)) return refuse_damaged(cause, &file, kind);
    if (declared[0] == 0 || declared[1] == 0) return refuse(cause, "it has no pixels");
    if (!image_size_allowed(declared[0], declared[1])) return refuse_size(cause, declared);

    if (decode_with_stb(picture, &file)) return true;
    if (kind == FORMAT_BMP && !file.overrun && decode_with_sdl(picture, &file)) return true;
    return refuse_damaged(cause, &file, kind);
}
