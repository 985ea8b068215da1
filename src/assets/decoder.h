/* The program's mote_decoder: models, fonts and the images of births, read through the effect's
 * reader. */
#ifndef MOTE_ASSETS_DECODER_H
#define MOTE_ASSETS_DECODER_H

#include "assets/models/geometry.h"
#include "assets/models/sources.h"

/* A model as it was imported. One that failed has its sources, and no triangles. */
typedef struct ImportedModel {
    struct ImportedModel *next;
    Sources sources;
    struct SharedGeometry *shared;
} ImportedModel;

/* Serves one load. The owner sets the first two fields and zeroes the rest. */
typedef struct Decoder {
    const mote_reader *reader;
    const ImportedModel *earlier; /* a model whose files are unchanged is shared with this list */
    ImportedModel *models;        /* the result, which the owner frees */
    bool out_of_memory;
    unsigned char *lent_pixels;
    char cause[CAUSE_BYTES];
} Decoder;

/* The functions for mote_load_options. They borrow `decoder`. */
mote_decoder decoder_functions(Decoder *decoder);

/* Frees all but `models`, once the load is over. */
void decoder_finish(Decoder *decoder);

void imported_models_free(ImportedModel *models);

#endif
