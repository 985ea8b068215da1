#include "base/builtin.h"

#include <string.h>

const mote_builtin *mote_builtin_at(size_t index) {
    for (const mote_builtin *file = builtin_files; file->name; file++) {
        if (index-- == 0) return file;
    }
    return NULL;
}

const mote_builtin *mote_builtin_find(mote_builtin_kind kind, const char *name) {
    for (const mote_builtin *file = builtin_files; name && file->name; file++) {
        if (file->kind != kind) continue;
        if (strcmp(file->name, name) == 0 || strcmp(file->path, name) == 0) return file;
    }
    return NULL;
}

const mote_builtin *builtin_find_shader(const char *path) {
    for (const mote_builtin *file = builtin_shaders; file->name; file++) {
        if (strcmp(file->path, path) == 0) return file;
    }
    return NULL;
}
