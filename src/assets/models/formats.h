/* The formats of model that mote reads, and what can be told of a file before Assimp has it.
 *
 * Assimp knows more formats, but for several it hangs, crashes or says nothing when a file is cut
 * off, as one is in the middle of a save. Those here fail cleanly, or are checked first. */
#ifndef MOTE_ASSETS_MODELS_FORMATS_H
#define MOTE_ASSETS_MODELS_FORMATS_H

#include "assets/cause.h"

#define MODEL_EXTENSIONS ".obj, .gltf, .glb, .fbx, .dae, .3ds, .stl, .ply"

/* Refuses a file that is of another format, empty, cut off, or plainly has too many triangles. */
mote_status model_check_file(const char *path, const mote_file *file, char cause[CAUSE_BYTES]);

/* Refuses more than LIMIT_MESH_TRIANGLES. */
mote_status model_check_triangles(size_t count, char cause[CAUSE_BYTES]);

/* The name of the format that a path's extension stands for, or NULL. */
const char *model_format_name(const char *path);

#endif
