#include "app/lsp/symbols/effect_files.h"

#include "app/lsp/protocol/uri.h"
#include "app/system/files/path.h"
#include "base/limits.h"
#include "base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct Walk {
    const char *word;
    json_t *folders; /* an object with a key for each that has been searched */
    size_t entries;
    EffectFiles found;
} Walk;

/* Only the ASCII at a name's end is looked for, since that is the same in any narrow encoding.
 * Case is ignored, as it is in the names of sections and keys. */
static bool may_hold(const mote_file *file, const char *name) {
    const char *tail = name + strlen(name);
    while (tail > name && (unsigned char)tail[-1] < 0x80) tail--;
    const size_t length = strlen(tail);
    const char *bytes = file->bytes;
    for (size_t i = 0; i + length <= file->size; i++) {
        if (length == 0 || strncasecmp(bytes + i, tail, length) == 0) return true;
    }
    return false;
}

/* An effect meets another's parameters only by including it, or by sharing a shader. */
static bool may_reach_out(const mote_file *file) {
    return may_hold(file, "include") || may_hold(file, "shader");
}

/* A look at the bytes costs far less than an index. Wide text is rare, and is left to the index. */
static bool may_hold_word(const Walk *walk, const char *path) {
    const mote_reader reader = mote_file_reader(NULL);
    mote_file file = {0};
    if (reader.open(reader.user, path, LIMIT_TEXT_BYTES, &file)) return false;
    const bool holds = text_decoder_start(file.bytes, file.size).unit_size > 1 ||
                       (may_hold(&file, walk->word) && may_reach_out(&file));
    reader.close(reader.user, &file);
    return holds;
}

static bool is_folder(DIR *parent, const char *name) {
    struct stat status;
    return fstatat(dirfd(parent), name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISDIR(status.st_mode);
}

/* NULL for a folder that has been opened before, under whichever path. */
static DIR *open_once(const Walk *walk, const char *path) {
    char *real_path = path_resolve(path);
    DIR *folder = real_path && !json_object_get(walk->folders, real_path) ? opendir(path) : NULL;
    if (folder) json_object_set_new_nocheck(walk->folders, real_path, json_true());
    free(real_path);
    return folder;
}

static void search_folder(Walk *walk, const char *path) {
    DIR *folder = open_once(walk, *path ? path : "/");
    if (!folder) return;
    for (const struct dirent *entry; !walk->found.is_partial && (entry = readdir(folder));) {
        const char *name = entry->d_name;
        char inner[PATH_MAX];
        if (*name == '.' || snprintf(inner, sizeof inner, "%s/%s", path, name) >= PATH_MAX)
            continue;
        walk->found.is_partial = ++walk->entries > EFFECT_FILES_MOST_ENTRIES;
        if (is_folder(folder, name)) {
            search_folder(walk, inner);
        } else if (strcasecmp(name + path_stem_length(name), ".ini") == 0 &&
                   may_hold_word(walk, inner)) {
            json_object_set_new_nocheck(walk->found.paths, inner, json_true());
        }
    }
    closedir(folder);
}

/* It takes over the path, which may be null, and searches the folder that ends at its last slash if
 * it is a file's. */
static void search_from(Walk *walk, char *path, bool is_file) {
    char *slash = path ? strrchr(path, '/') : NULL;
    if (slash && (is_file || !slash[1])) *slash = '\0';
    if (slash) search_folder(walk, path);
    free(path);
}

EffectFiles effect_files_holding(const Workspace *workspace, const char *neighbour,
                                 const char *word) {
    Walk walk = {word, json_object(), .found.paths = json_object()};
    for (const Buffer *buffer = workspace->buffers; buffer; buffer = buffer->next) {
        if (!buffer->is_shader)
            json_object_set_new_nocheck(walk.found.paths, buffer->path, json_true());
    }
    search_from(&walk, strdup(neighbour), true);
    for (size_t i = 0; i < json_array_size(workspace->folders); i++)
        search_from(&walk,
                    uri_to_path(json_string_value(json_array_get(workspace->folders, i)), NULL),
                    false);
    search_from(&walk, path_resolve(neighbour), true);
    json_decref(walk.folders);
    return walk.found;
}
