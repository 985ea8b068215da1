/* Turns a model's files into triangles. The build links either assimp.c or no_assimp.c. */
#ifndef MOTE_ASSETS_MODELS_IMPORT_H
#define MOTE_ASSETS_MODELS_IMPORT_H

#include "assets/models/geometry.h"
#include "assets/models/sources.h"

/* Gives MOTE_OK, MOTE_ERROR_MEMORY, or MOTE_ERROR_INPUT and a cause. Free `geometry` after any of
 * them. Only one thread may call this at a time. */
mote_status model_import(Geometry *geometry, Sources *sources, const char *path,
                         char cause[CAUSE_BYTES]);

#endif
