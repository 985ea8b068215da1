#include "app/import/textures/source_image.h"

#include "app/import/common/text.h"
#include "app/import/textures/embedded.h"
#include "assets/tiff.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stb_image_write.h>
#include <string.h>

static bool is_png(const void *bytes, size_t size) {
    return size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0;
}

/* A lack of memory must not pass for a bad image, or the dot would stand in for a good one. Readers
 * and decoders give their cause only in words, so the caller clears errno before it calls one. */
static bool refuse(ImportJob *job, const char *cause, Picture *found) {
    if (errno == ENOMEM) job_out_of_memory(job);
    found->cause = job_print(job, "%s", cause);
    return false;
}

static bool decode(ImportJob *job, mote_file file, Picture *found) {
    errno = 0;
    if (tiff_recognizes(file.bytes, file.size)) {
        const char *cause = tiff_decode(&found->pixels, file.bytes, file.size);
        return !cause || refuse(job, cause, found);
    }
    char cause[IMAGE_CAUSE_BYTES];
    return image_decode(&found->pixels, file.bytes, file.size, cause) || refuse(job, cause, found);
}

static void keep_bytes(ImportJob *job, const void *bytes, size_t size, Picture *found) {
    void *copy = job_allocate(job, size);
    found->bytes = copy ? memcpy(copy, bytes, size) : NULL;
    found->size = size;
}

static bool read_file(ImportJob *job, const char *path, Picture *found) {
    const mote_reader *files = &job->options->files;
    mote_file file;
    errno = 0;
    const char *cause = files->open(files->user, path, LIMIT_IMPORT_INFLATED_BYTES, &file);
    if (cause) return strcmp(cause, "no such file") != 0 && refuse(job, cause, found);
    const bool decoded = decode(job, file, found);
    if (decoded && !tiff_recognizes(file.bytes, file.size)) {
        keep_bytes(job, file.bytes, file.size, found);
    }
    if (files->close) files->close(files->user, &file);
    found->found_at = path;
    return decoded;
}

bool picture_find(ImportJob *job, const char *written, Picture *found) {
    *found = (Picture){0};
    const char *name = text_base_name(written), *source = job->options->path;
    if (!job->options->files.open || !*name || strlen(name) > LIMIT_NAME_BYTES) return false;
    char lower[LIMIT_NAME_BYTES + 1] = "";
    for (size_t i = 0; name[i]; i++) lower[i] = (char)tolower((unsigned char)name[i]);

    /* A game often ships as PNG what its editor had in another format, or in an atlas. */
    const char *names[] = {name, lower,
                           job_print(job, "%.*s.png", (int)text_stem_length(name), name)};
    const char *slash = strrchr(source, '/'), *other = job->options->image_folder;
    const char *folders[] = {job_print(job, "%.*s", slash ? (int)(slash + 1 - source) : 0, source),
                             other ? job_print(job, "%s/", other) : NULL};
    for (size_t f = 0; f < 2 && folders[f]; f++) {
        for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
            if (n > 0 && strcmp(names[n], name) == 0) continue;
            if (read_file(job, job_print(job, "%s%s", folders[f], names[n]), found)) return true;
        }
    }
    return false;
}

bool picture_unwrap(ImportJob *job, const char *base64, Picture *found) {
    mote_file file;
    *found = (Picture){0};
    errno = 0;
    const char *cause = embedded_unwrap(job, base64, &file);
    if (cause) return refuse(job, cause, found);
    if (!decode(job, file, found)) return false;
    if (is_png(file.bytes, file.size)) {
        found->bytes = file.bytes;
        found->size = file.size;
    }
    return true;
}

typedef struct Encoding {
    ImportJob *job;
    Picture *made;
} Encoding;

/* stb hands over a PNG file in one piece. */
static void take_png(void *user, void *bytes, int size) {
    const Encoding *under_way = user;
    keep_bytes(under_way->job, bytes, (size_t)size, under_way->made);
}

bool picture_encode(ImportJob *job, Picture *made) {
    Encoding under_way = {job, made};
    made->bytes = NULL;
    stbi_write_png_to_func(take_png, &under_way, made->pixels.width, made->pixels.height,
                           IMAGE_CHANNELS, made->pixels.pixels, 0);
    if (!made->bytes) job_out_of_memory(job);
    return made->bytes != NULL;
}

double picture_brightness(const Image *pixels) {
    double light = 0, cover = 0;
    for (size_t i = 0; i < image_bytes(pixels); i += IMAGE_CHANNELS) {
        const uint8_t *pixel = pixels->pixels + i;
        light += fmax(pixel[0], fmax(pixel[1], pixel[2])) * pixel[3];
        cover += pixel[3];
    }
    return cover > 0 ? light / cover / 255 : 1;
}
