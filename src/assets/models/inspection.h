/* Quick looks at a model's bytes, for the formats in which Assimp misses a cut. */
#ifndef MOTE_ASSETS_MODELS_INSPECTION_H
#define MOTE_ASSETS_MODELS_INSPECTION_H

#include "assets/bytes.h"

typedef struct Inspection {
    bool is_cut_off, is_damaged;
    size_t triangles; /* the file has at least so many */
} Inspection;

/* An OBJ file marks no end, so a cut shows only where it leaves part of a vertex or a face. */
Inspection inspect_obj(Bytes file);
Inspection inspect_glb(Bytes file);
Inspection inspect_collada(Bytes file);
Inspection inspect_stl(Bytes file);
Inspection inspect_ply(Bytes file);

#endif
