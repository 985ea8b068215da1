/* Lets Assimp read a model's files through a Sources, and so through the effect's reader. */
#ifndef MOTE_ASSETS_MODELS_ASSIMP_FILES_H
#define MOTE_ASSETS_MODELS_ASSIMP_FILES_H

#include "assets/models/sources.h"

#include <assimp/cfileio.h>

/* It borrows `sources`. */
struct aiFileIO assimp_files(Sources *sources);

#endif
