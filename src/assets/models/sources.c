#include "assets/models/sources.h"

#include "assets/fingerprint.h"
#include "assets/reader.h"
#include "base/limits.h"

#include <stdlib.h>

static void read_source(Sources *sources, Source *source) {
    source->status = reader_open_within(sources->reader, source->path, LIMIT_MODEL_BYTES,
                                        sources->bytes, &source->file, source->cause);
    sources->out_of_memory |= source->status == MOTE_ERROR_MEMORY;
    if (source->status != MOTE_OK) return;
    sources->bytes += source->file.size;
    source->fingerprint = fingerprint_of(source->file.bytes, source->file.size);
}

const Source *sources_open(Sources *sources, const char *path) {
    Source **link = &sources->first;
    while (*link && strcmp((*link)->path, path) != 0) link = &(*link)->next;
    if (*link) return *link;
    const size_t size = strlen(path) + 1;
    Source *source = *link = calloc(1, sizeof *source + size);
    if (!source) {
        sources->out_of_memory = true;
        return NULL;
    }
    memcpy(source->path, path, size);
    read_source(sources, source);
    return source;
}

bool sources_match(Sources *sources, const Sources *earlier) {
    for (const Source *then = earlier->first; then; then = then->next) {
        const Source *now = sources_open(sources, then->path);
        if (!now || now->status != then->status || now->fingerprint != then->fingerprint)
            return false;
    }
    return true;
}

void sources_close(Sources *sources) {
    for (Source *source = sources->first; source && sources->reader; source = source->next) {
        if (source->status == MOTE_OK) reader_close(sources->reader, &source->file);
        source->file = (mote_file){0};
    }
    sources->reader = NULL;
}

void sources_free(Sources *sources) {
    sources_close(sources);
    for (Source *source = sources->first, *next; source; source = next) {
        next = source->next;
        free(source);
    }
    *sources = (Sources){0};
}
