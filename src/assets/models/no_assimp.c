/* Stands in for assimp.c in a build without that library. */
#include "assets/models/import.h"

mote_status model_import(Geometry *geometry, Sources *sources, const char *path,
                         char cause[CAUSE_BYTES]) {
    (void)sources;
    (void)path;
    *geometry = (Geometry){0};
    return cause_refuse(cause, "this mote was built without Assimp, and so reads no model files");
}
