#include "app/import/textures/source_image.h"

#include "app/import/common/text.h"
#include "app/system/files/path.h"
#include "assets/reader.h"
#include "assets/tiff.h"
#include "platform/link_walk.h"

#include <ctype.h>

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK_BYTES = 16384, ZLIB_OR_GZIP = MAX_WBITS + 32 };

/* A lack of memory must not pass for a bad image, or the dot would stand in for a good one. */
static bool check_status(ImportJob *job, mote_status status, const char *cause,
                         SourceImage *source) {
    if (status == MOTE_ERROR_MEMORY) job_out_of_memory(job);
    if (status == MOTE_ERROR_INPUT) source->cause = job_format(job, "%s", cause);
    return status == MOTE_OK;
}

static bool decode(ImportJob *job, mote_file file, SourceImage *source) {
    char buffer[CAUSE_BYTES];
    const char *cause = buffer;
    const mote_status status = tiff_recognizes(file.bytes, file.size)
                                   ? tiff_decode(&source->image, file.bytes, file.size, &cause)
                                   : image_decode(&source->image, file.bytes, file.size, buffer);
    return check_status(job, status, cause, source);
}

static bool read_file(ImportJob *job, const char *path, SourceImage *source) {
    const mote_reader *files = &job->options->files;
    mote_file file;
    const char *cause;
    const mote_status status = reader_open(files, path, LIMIT_IMPORT_INFLATED_BYTES, &file, &cause);
    if (cause && strcmp(cause, "no such file") == 0) return false;
    if (!check_status(job, status, cause, source)) return false;
    const bool decoded = decode(job, file, source);
    if (decoded && !tiff_recognizes(file.bytes, file.size)) {
        source->bytes = job_copy(job, file.bytes, file.size);
        source->size = file.size;
    }
    reader_close(files, &file);
    source->found_at = path;
    return decoded;
}

/* Tries each form of the name in the folder that `neighbour` lies in. */
static bool find_beside(ImportJob *job, const char *neighbour, const char *name,
                        SourceImage *source) {
    char lower[LIMIT_NAME_BYTES + 1] = "";
    for (size_t i = 0; name[i]; i++) lower[i] = (char)tolower((unsigned char)name[i]);

    /* A game often ships as PNG what its editor had in another format, or in an atlas. */
    const char *names[] = {name, lower, job_format(job, "%.*s.png", path_stem_length(name), name)};
    const int folder_length = (int)(path_file_name(neighbour) - neighbour);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (i > 0 && strcmp(names[i], name) == 0) continue;
        const char *path = job_format(job, "%.*s%s", folder_length, neighbour, names[i]);
        if (read_file(job, path, source)) return true;
    }
    return false;
}

bool source_image_find(ImportJob *job, const char *written, SourceImage *source) {
    *source = (SourceImage){0};
    const ImportOptions *options = job->options;
    const char *name = text_base_name(written), *other = options->image_folder;
    if (!options->files.open || !*name || strlen(name) > LIMIT_NAME_BYTES) return false;
    if (find_beside(job, options->path, name, source)) return true;
    if (other && find_beside(job, job_format(job, "%s/", other), name, source)) return true;
    for (LinkWalk walk = {.path = options->path};
         options->follows_links && link_walk_next(&walk);) {
        if (find_beside(job, walk.path, name, source)) return true;
    }
    return false;
}

/* This and the steps below give NULL, or else why the data cannot be read. */
static const char *decode_base64(ImportJob *job, const char *text, mote_file *file) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char *bytes = job_allocate(job, strlen(text) + 1);
    if (!bytes) return job_out_of_memory(job);
    size_t size = 0;
    unsigned pending = 0, pending_bits = 0;
    for (; *text && *text != '='; text++) {
        if (strchr(" \t\r\n", *text)) continue;
        const char *digit = strchr(digits, *text);
        if (!digit) return "it is not base64";
        pending = (pending & 0xff) << 6 | (unsigned)(digit - digits);
        pending_bits += 6;
        if (pending_bits < 8) continue;
        pending_bits -= 8;
        bytes[size++] = (unsigned char)(pending >> pending_bits);
    }
    *file = (mote_file){.bytes = bytes, .size = size};
    return NULL;
}

static bool is_compressed(mote_file file) {
    const unsigned char *at = file.bytes;
    if (file.size < 2) return false;
    return (at[0] == 0x1f && at[1] == 0x8b) || (at[0] == 0x78 && (at[0] << 8 | at[1]) % 31 == 0);
}

/* With a null `bytes`, only measures: data that inflates without end then costs no memory. */
static const char *inflate_into(ImportJob *job, mote_file packed, unsigned char *bytes,
                                size_t *size) {
    z_stream inflater = {.next_in = packed.bytes, .avail_in = (uInt)packed.size};
    if (inflateInit2(&inflater, ZLIB_OR_GZIP) != Z_OK) return job_out_of_memory(job);
    int status = Z_OK;
    for (*size = 0; status == Z_OK && *size <= LIMIT_IMPORT_INFLATED_BYTES;) {
        unsigned char chunk[CHUNK_BYTES];
        inflater.next_out = chunk;
        inflater.avail_out = sizeof chunk;
        status = inflate(&inflater, Z_NO_FLUSH);
        if (bytes) memcpy(bytes + *size, chunk, sizeof chunk - inflater.avail_out);
        *size += sizeof chunk - inflater.avail_out;
    }
    inflateEnd(&inflater);
    if (*size > LIMIT_IMPORT_INFLATED_BYTES) return "it inflates past the limit of 64 MiB";
    if (status == Z_STREAM_END) return NULL;
    if (status == Z_MEM_ERROR) return job_out_of_memory(job);
    return status == Z_BUF_ERROR ? "its gzip data is cut off" : "its gzip data is damaged";
}

static const char *unwrap(ImportJob *job, const char *base64, mote_file *file) {
    const char *cause = decode_base64(job, base64, file);
    if (cause || !is_compressed(*file)) return cause;
    const mote_file packed = *file;
    cause = inflate_into(job, packed, NULL, &file->size);
    if (cause) return cause;
    unsigned char *bytes = job_allocate(job, file->size);
    file->bytes = bytes;
    return bytes ? inflate_into(job, packed, bytes, &file->size) : job_out_of_memory(job);
}

bool source_image_unwrap(ImportJob *job, const char *base64, SourceImage *source) {
    mote_file file = {0};
    const char *cause = unwrap(job, base64, &file);
    *source = (SourceImage){.cause = cause};
    if (cause || !decode(job, file, source)) return false;
    if (file.size >= 4 && memcmp(file.bytes, "\x89PNG", 4) == 0) {
        source->bytes = file.bytes;
        source->size = file.size;
    }
    return true;
}
