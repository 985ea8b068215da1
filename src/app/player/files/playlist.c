#include "app/player/files/playlist.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/system/files/path.h"
#include "base/builtin.h"
#include "base/memory.h"

static const char *const endings[] = {".ini", ".pex", ".plist", ".p"};

static const char *add_path(Playlist *playlist, const char *path) {
    size_t index = 0;
    while (index < playlist->count && strcmp(playlist->paths[index], path) != 0) index++;
    if (index == playlist->count) {
        char **paths = (char **)realloc((void *)playlist->paths, (index + 1) * sizeof(char *));
        if (!paths) return strerror(ENOMEM);
        playlist->paths = paths;
        paths[index] = strdup(path);
        if (!paths[index]) return strerror(ENOMEM);
        playlist->count++;
    }
    playlist->current = index;
    return NULL;
}

/* Hidden files are left out: editors keep their locks and drafts there. */
static int has_effect_name(const struct dirent *entry) {
    const char *ending = strrchr(entry->d_name, '.');
    if (!ending || entry->d_name[0] == '.') return 0;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (strcasecmp(ending, endings[i]) == 0) return 1;
    }
    return 0;
}

static int by_name(const struct dirent **first, const struct dirent **second) {
    const int order = strcasecmp((*first)->d_name, (*second)->d_name);
    return order ? order : strcmp((*first)->d_name, (*second)->d_name);
}

const char *playlist_add(Playlist *playlist, const char *path) {
    if (!path_is_folder(path)) return add_path(playlist, path);
    struct dirent **entries;
    const int count = scandir(path, &entries, has_effect_name, by_name);
    if (count < 0) return strerror(errno);
    size_t added = 0, first = playlist->current;
    for (int i = 0; i < count; i++) {
        char file[PATH_MAX + NAME_MAX + 1];
        snprintf(file, sizeof file, "%s%s%s", path, *path_file_name(path) ? "/" : "",
                 entries[i]->d_name);
        if (!path_is_folder(file) && !add_path(playlist, file) && added++ == 0)
            first = playlist->current;
        free(entries[i]);
    }
    free((void *)entries);
    playlist->current = first;
    return added ? NULL : "the folder has no effect files";
}

const char *playlist_add_builtins(Playlist *playlist) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = mote_builtin_at(i)); i++) {
        const bool is_shown = builtin->kind == MOTE_BUILTIN_EFFECT &&
                              strstr(builtin->name, BUILTIN_PLAIN_FOLDER) != builtin->name;
        const char *cause = is_shown ? add_path(playlist, builtin->path) : NULL;
        if (cause) return cause;
    }
    builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, "fire");
    return builtin ? add_path(playlist, builtin->path) : "the built-in fire is missing";
}

void playlist_move(Playlist *playlist, int steps) {
    const long count = (long)playlist->count;
    playlist->current = (size_t)((((long)playlist->current + steps) % count + count) % count);
}

const char *playlist_path(const Playlist *playlist) {
    return playlist->paths[playlist->current];
}

void playlist_free(Playlist *playlist) {
    for (size_t i = 0; i < playlist->count; i++) free(playlist->paths[i]);
    free((void *)playlist->paths);
    *playlist = (Playlist){0};
}
