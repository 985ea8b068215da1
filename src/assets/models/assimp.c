/* Imports a model with Assimp. */
#include "assets/models/assimp_files.h"
#include "assets/models/assimp_parts.h"
#include "assets/models/formats.h"
#include "assets/models/import.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

/* The global scale turns an FBX file's units into the metres of the other formats. */
static const unsigned on_reading = aiProcess_ValidateDataStructure | aiProcess_GlobalScale;
/* These take long, so they wait until the triangles have been counted. */
static const unsigned after_counting = aiProcess_Triangulate | aiProcess_JoinIdenticalVertices;

static const struct aiScene *read_scene(const char *path, struct aiFileIO *files) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    /* Or a file of bones alone would be given triangles that show them. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene = aiImportFileExWithProperties(path, on_reading, files, settings);
    aiReleasePropertyStore(settings);
    return scene;
}

/* Assimp's own words may quote any bytes of the file. */
static void keep_printable(char *text) {
    for (; *text; text++) {
        if (*text < ' ' || *text > '~') *text = *text == '\n' ? ' ' : '?';
    }
}

static mote_status explain_failure(const Sources *sources, const char *path,
                                   char cause[CAUSE_BYTES]) {
    for (const Source *source = sources->first; source; source = source->next) {
        const char *slash = strrchr(source->path, '/');
        if (source->status == MOTE_OK) continue;
        return cause_refuse(cause, "it needs '%s': %s", slash ? slash + 1 : source->path,
                            source->cause);
    }
    cause_refuse(cause, "the %s data is cut off, damaged or has no triangles (%.80s)",
                 model_format_name(path), aiGetErrorString());
    keep_printable(cause);
    return MOTE_ERROR_INPUT;
}

static mote_status check_scene(const struct aiScene *scene, char cause[CAUSE_BYTES]) {
    const size_t count = assimp_count_triangles(scene);
    if (count == 0) return cause_refuse(cause, "it has no triangles");
    return model_check_triangles(count, cause);
}

mote_status model_import(Geometry *geometry, Sources *sources, const char *path,
                         char cause[CAUSE_BYTES]) {
    *geometry = (Geometry){0};
    const Source *source = sources_open(sources, path);
    if (!source || source->status == MOTE_ERROR_MEMORY) return MOTE_ERROR_MEMORY;
    if (source->status != MOTE_OK) return cause_refuse(cause, "%s", source->cause);
    mote_status status = model_check_file(path, &source->file, cause);
    if (status != MOTE_OK) return status;

    struct aiFileIO files = assimp_files(sources); /* it must last as long as the scene */
    const struct aiScene *scene = read_scene(path, &files);
    if (scene) status = check_scene(scene, cause);
    if (scene && status == MOTE_OK) scene = aiApplyPostProcessing(scene, after_counting);
    if (!scene) status = explain_failure(sources, path, cause);
    if (status == MOTE_OK && !assimp_join_parts(scene, geometry)) status = MOTE_ERROR_MEMORY;
    aiReleaseImport(scene);
    return sources->out_of_memory ? MOTE_ERROR_MEMORY : status;
}
