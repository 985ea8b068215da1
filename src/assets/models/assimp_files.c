#include "assets/models/assimp_files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Stream {
    struct aiFile functions; /* first, so that Assimp's pointer to it is one to the Stream */
    mote_file file;
    size_t position;
} Stream;

static size_t stream_read(struct aiFile *opened, char *bytes, size_t item_size, size_t count) {
    Stream *stream = (Stream *)opened;
    const size_t left = item_size ? (stream->file.size - stream->position) / item_size : 0;
    if (count > left) count = left;
    if (count == 0) return 0;
    memcpy(bytes, (const char *)stream->file.bytes + stream->position, count * item_size);
    stream->position += count * item_size;
    return count;
}

static size_t stream_position(struct aiFile *opened) {
    return ((Stream *)opened)->position;
}

static size_t stream_size(struct aiFile *opened) {
    return ((Stream *)opened)->file.size;
}

/* A step back comes as a huge offset, which wraps. */
static enum aiReturn stream_seek(struct aiFile *opened, size_t offset, enum aiOrigin origin) {
    Stream *stream = (Stream *)opened;
    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? stream->position : stream->file.size;
    if (offset > stream->file.size) return aiReturn_FAILURE;
    stream->position = offset;
    return aiReturn_SUCCESS;
}

/* mote has no use for an OBJ file's materials, so they can neither fail a load nor cause one. */
static bool is_material_library(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, ".mtl") == 0;
}

static struct aiFile *open_stream(struct aiFileIO *files, const char *path, const char *mode) {
    Sources *sources = (Sources *)files->UserData;
    if (mode[0] != 'r' || is_material_library(path)) return NULL;
    const Source *source = sources_open(sources, path);
    if (!source || source->status != MOTE_OK) return NULL;
    Stream *stream = malloc(sizeof *stream);
    if (!stream) {
        sources->out_of_memory = true;
        return NULL;
    }
    *stream = (Stream){.functions = {.ReadProc = stream_read,
                                     .TellProc = stream_position,
                                     .FileSizeProc = stream_size,
                                     .SeekProc = stream_seek},
                       .file = source->file};
    return &stream->functions;
}

static void close_stream(struct aiFileIO *files, struct aiFile *opened) {
    (void)files;
    free(opened);
}

struct aiFileIO assimp_files(Sources *sources) {
    return (struct aiFileIO){open_stream, close_stream, (aiUserData)sources};
}
