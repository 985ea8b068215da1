#include "app/import/textures/embedded.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK_BYTES = 16384, ZLIB_OR_GZIP = MAX_WBITS + 32 };

static const char no_memory[] = "there is not enough memory";

static const char *decode_base64(ImportJob *job, const char *text, mote_file *file) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char *bytes = job_allocate(job, strlen(text) + 1);
    if (!bytes) return no_memory;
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
static const char *inflate_into(mote_file packed, unsigned char *bytes, size_t *size) {
    z_stream stream = {.next_in = packed.bytes, .avail_in = (uInt)packed.size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) return no_memory;
    int status = Z_OK;
    for (*size = 0; status == Z_OK && *size <= LIMIT_IMPORT_INFLATED_BYTES;) {
        unsigned char chunk[CHUNK_BYTES];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        if (bytes) memcpy(bytes + *size, chunk, sizeof chunk - stream.avail_out);
        *size += sizeof chunk - stream.avail_out;
    }
    inflateEnd(&stream);
    if (*size > LIMIT_IMPORT_INFLATED_BYTES) return "it inflates past the limit of 64 MiB";
    if (status == Z_STREAM_END) return NULL;
    if (status == Z_MEM_ERROR) return no_memory;
    return status == Z_BUF_ERROR ? "its gzip data is cut off" : "its gzip data is damaged";
}

const char *embedded_unwrap(ImportJob *job, const char *base64, mote_file *file) {
    const char *cause = decode_base64(job, base64, file);
    if (cause || !is_compressed(*file)) return cause;
    const mote_file packed = *file;
    cause = inflate_into(packed, NULL, &file->size);
    if (cause) return cause;
    unsigned char *bytes = job_allocate(job, file->size);
    file->bytes = bytes;
    return bytes ? inflate_into(packed, bytes, &file->size) : no_memory;
}
