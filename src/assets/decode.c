/* Tells an image file's format, checks its size, and has bmp.c or stb_image decode it. */
#include "assets/bmp.h"
#include "base/limits.h"

#include <errno.h>
#include <limits.h>
#include <stb/stb_image.h>
#include <stdlib.h>
#include <string.h>

typedef enum Format { FORMAT_UNKNOWN, FORMAT_PNG, FORMAT_BMP, FORMAT_JPEG, FORMAT_TGA } Format;

static const char *const format_names[] = {"", "PNG", "BMP", "JPEG", "TGA"};

/* No format has room for its size and one pixel in fewer bytes. */
enum { SMALLEST_FILE = 19 };

/* stb_image makes up zeros past the end of a file, so its reads are watched for an overrun. */
typedef struct StbInput {
    Bytes *file;
    size_t position;
    const char *read_ahead; /* stb's own buffer, which it always tries to fill */
} StbInput;

static int input_read(void *user, char *data, int wanted) {
    StbInput *input = user;
    if (!input->read_ahead) input->read_ahead = data;
    const size_t left = input->file->size - input->position;
    size_t count = (size_t)wanted;
    if (count > left) count = left;
    input->file->overrun |= count < (size_t)wanted && (count == 0 || data != input->read_ahead);
    memcpy(data, input->file->start + input->position, count);
    input->position += count;
    return (int)count;
}

static void input_skip(void *user, int count) {
    StbInput *input = user;
    const bool fits = count >= 0 && (size_t)count <= input->file->size - input->position;
    input->position = fits ? input->position + (size_t)count : input->file->size;
    input->file->overrun |= !fits;
}

static int input_ended(void *user) {
    const StbInput *input = user;
    return input->position == input->file->size;
}

static const stbi_io_callbacks input_callbacks = {input_read, input_skip, input_ended};

/* stb_image has no status, and sets no failure reason when some of its allocations fail. All that
 * tells those from bad data is malloc's errno, which must be cleared before the call. */
static mote_status stb_failure(void) {
    return errno == ENOMEM ? MOTE_ERROR_MEMORY : MOTE_ERROR_INPUT;
}

static mote_status read_size_with_stb(Bytes *file, Format format, int64_t size[2]) {
    StbInput input = {.file = file};
    int width = 0, height = 0;
    errno = 0;
    const bool known = stbi_info_from_callbacks(&input_callbacks, &input, &width, &height, NULL);
    size[0] = width;
    size[1] = height;
    if (known) return MOTE_OK;
    if (format != FORMAT_PNG) file->overrun = format == FORMAT_JPEG && input_ended(&input);
    return stb_failure();
}

static mote_status decode_with_stb(Image *image, Bytes *file) {
    StbInput input = {.file = file};
    file->overrun = false;
    errno = 0;
    /* stb_image allocates with malloc, as image_free expects. */
    image->pixels = stbi_load_from_callbacks(&input_callbacks, &input, &image->width,
                                             &image->height, NULL, IMAGE_CHANNELS);
    if (!image->pixels) return stb_failure();
    return file->overrun ? MOTE_ERROR_INPUT : MOTE_OK;
}

static bool starts_like(const Bytes *file, const char *signature) {
    const size_t length = strlen(signature);
    return memcmp(file->start, signature, length < file->size ? length : file->size) == 0;
}

/* TGA has no signature, only a palette switch and a kind of image with few legal values. */
static bool starts_like_tga(const Bytes *file) {
    if (file->size < 3) return false;
    const unsigned kind = file->start[2] & ~8U;
    if (kind == 1) return file->start[1] == 1; /* without its palette, this starts an icon file */
    return file->start[1] <= 1 && (kind == 2 || kind == 3);
}

static Format format_of(const Bytes *file) {
    if (starts_like(file, "\x89PNG")) return FORMAT_PNG;
    if (starts_like(file, "BM")) return FORMAT_BMP;
    if (starts_like(file, "\xff\xd8")) return FORMAT_JPEG;
    return starts_like_tga(file) ? FORMAT_TGA : FORMAT_UNKNOWN;
}

static mote_status read_size(Bytes *file, Format format, int64_t size[2]) {
    if (format == FORMAT_BMP) {
        bmp_read_size(file, size);
        for (unsigned i = 0; i < 2; i++) size[i] = llabs(size[i]);
    } else if (format == FORMAT_PNG) { /* stb_image gives no size for one that it finds too large */
        for (unsigned i = 0; i < 2; i++) size[i] = bytes_read(file, 16 + 4 * i, 4);
    }
    if (file->overrun) return MOTE_ERROR_INPUT;
    if (format == FORMAT_BMP || (format == FORMAT_PNG && !memcmp(file->start + 12, "IHDR", 4)))
        return MOTE_OK;
    return read_size_with_stb(file, format, size);
}

mote_status image_decode(Image *image, const void *bytes, size_t size, char cause[CAUSE_BYTES]) {
    *image = (Image){0};
    if (size == 0) return cause_refuse(cause, "the file is empty");
    if (size > INT_MAX) return cause_refuse(cause, "the file is too large");
    Bytes file = {.start = bytes, .size = size, .overrun = size < SMALLEST_FILE};
    const Format format = format_of(&file);
    if (format == FORMAT_UNKNOWN)
        return cause_refuse(cause, "it is not a supported image: not a PNG, BMP, JPEG or TGA file");
    file.big_endian = format == FORMAT_PNG;

    int64_t declared[2] = {0, 0};
    mote_status status = read_size(&file, format, declared);
    if (status == MOTE_OK) {
        if (declared[0] == 0 || declared[1] == 0) return cause_refuse(cause, "it has no pixels");
        if (!image_size_allowed(declared[0], declared[1])) {
            return cause_refuse(cause,
                                "it is %lldx%lld pixels, and the limit is %d a side and %d in all",
                                (long long)declared[0], (long long)declared[1], LIMIT_IMAGE_SIDE,
                                LIMIT_IMAGE_PIXELS);
        }
        status = format == FORMAT_BMP ? bmp_decode(image, &file) : decode_with_stb(image, &file);
    }
    if (status != MOTE_OK) image_free(image);
    if (status != MOTE_ERROR_INPUT) return status;
    if (file.overrun) return cause_refuse(cause, "the file is cut off");
    return cause_refuse(cause, "the %s data is damaged, or of a rare kind", format_names[format]);
}
