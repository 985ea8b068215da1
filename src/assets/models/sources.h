/* The files that one model is made from, such as a .gltf and its .bin, and what they held. */
#ifndef MOTE_ASSETS_MODELS_SOURCES_H
#define MOTE_ASSETS_MODELS_SOURCES_H

#include "assets/cause.h"

typedef struct Source {
    struct Source *next;
    mote_status status; /* of opening it */
    char cause[CAUSE_BYTES];
    mote_file file; /* until sources_close */
    uint64_t fingerprint;
    char path[];
} Source;

/* Start one as `(Sources){.reader = ...}`. */
typedef struct Sources {
    const mote_reader *reader; /* borrowed until sources_close */
    Source *first;
    size_t bytes; /* of them all, which LIMIT_MODEL_BYTES bounds */
    bool out_of_memory;
} Sources;

/* Reads a file the first time that it is asked for. NULL if memory runs out. */
const Source *sources_open(Sources *sources, const char *path);

/* Opens each file of `earlier`, and says whether all are as they were then. */
bool sources_match(Sources *sources, const Sources *earlier);

/* Gives the bytes back to the reader, and keeps the list. */
void sources_close(Sources *sources);

void sources_free(Sources *sources);

#endif
