#include "assets/models/formats.h"

#include "assets/models/inspection.h"
#include "base/limits.h"
#include "base/memory.h"

#include <string.h>
#include <strings.h>

typedef struct Format {
    const char *extension, *name;
    Inspection (*inspect)(Bytes file); /* or null */
} Format;

/* MODEL_EXTENSIONS lists the same. */
static const Format formats[] = {
    {".obj", "OBJ", inspect_obj},         {".gltf", "glTF", NULL},
    {".glb", "GLB", inspect_glb},         {".fbx", "FBX", NULL},
    {".dae", "Collada", inspect_collada}, {".3ds", "3DS", NULL},
    {".stl", "STL", inspect_stl},         {".ply", "PLY", inspect_ply},
};

static const Format *format_of(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++) {
        if (strcasecmp(extension, formats[i].extension) == 0) return &formats[i];
    }
    return NULL;
}

const char *model_format_name(const char *path) {
    const Format *format = format_of(path);
    return format ? format->name : NULL;
}

mote_status model_check_triangles(size_t count, char cause[CAUSE_BYTES]) {
    if (count <= LIMIT_MESH_TRIANGLES) return MOTE_OK;
    return cause_refuse(cause, "it has more triangles than the limit of %d", LIMIT_MESH_TRIANGLES);
}

mote_status model_check_file(const char *path, const mote_file *file, char cause[CAUSE_BYTES]) {
    const Format *format = format_of(path);
    if (!format) {
        return cause_refuse(cause, "a model's name ends in .obj, .gltf, .glb, .fbx, .dae, .3ds, "
                                   ".stl or .ply");
    }
    if (file->size == 0) return cause_refuse(cause, "the file is empty");
    if (!format->inspect) return MOTE_OK;
    const Inspection found = format->inspect((Bytes){.start = file->bytes, .size = file->size});
    if (found.is_damaged) return cause_refuse(cause, "it is not a valid %s file", format->name);
    if (found.is_cut_off) return cause_refuse(cause, "the file is cut off");
    return model_check_triangles(found.triangles, cause);
}
