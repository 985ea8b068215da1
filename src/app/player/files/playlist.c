#include "app/player/files/playlist.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "mote.h"

static const char *const endings[] = {".ini", ".pex", ".plist", ".p"};

static const char *add_path(Playlist *list, const char *path) {
    size_t index = 0;
    while (index < list->count && strcmp(list->paths[index], path) != 0) index++;
    if (index == list->count) {
        char **paths = (char **)realloc((void *)list->paths, (index + 1) * sizeof(char *));
        if (!paths) return strerror(ENOMEM);
        list->paths = paths;
        paths[index] = strdup(path);
        if (!paths[index]) return strerror(ENOMEM);
        list->count++;
    }
    list->current = index;
    return NULL;
}

/* Hidden files are left out: editors keep their locks and drafts there. */
static int has_effect_name(const struct dirent *entry) {
    const char *ending = strrchr(entry->d_name, '.');
    if (!ending || entry->d_name[0] == '.') return 0;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (strcasecmp(ending, endings[i]) == 0) return 1;
    }
    return 0;
}

static int by_name(const struct dirent **first, const struct dirent **second) {
    const int order = strcasecmp((*first)->d_name, (*second)->d_name);
    return order ? order : strcmp((*first)->d_name, (*second)->d_name);
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool add_entry(Playlist *list, const char *folder, const char *name) {
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = malloc(size);
    if (!path) return false;
    snprintf(path, size, "%s%s%s", folder, *file_name_of(folder) ? "/" : "", name);
    const bool added = !is_folder(path) && !add_path(list, path);
    free(path);
    return added;
}

const char *playlist_add(Playlist *list, const char *path) {
    if (!is_folder(path)) return add_path(list, path);
    struct dirent **entries;
    const int count = scandir(path, &entries, has_effect_name, by_name);
    if (count < 0) return strerror(errno);
    size_t added = 0, first = list->current;
    for (int i = 0; i < count; i++) {
        if (add_entry(list, path, entries[i]->d_name) && added++ == 0) first = list->current;
        free(entries[i]);
    }
    free((void *)entries);
    list->current = first;
    return added ? NULL : "the folder has no effect files";
}

const char *playlist_add_builtins(Playlist *list) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = mote_builtin_at(i)); i++) {
        const char *cause =
            builtin->kind == MOTE_BUILTIN_EFFECT ? add_path(list, builtin->path) : NULL;
        if (cause) return cause;
    }
    builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, "fire");
    return builtin ? add_path(list, builtin->path) : "the built-in fire is missing";
}

void playlist_move(Playlist *list, int steps) {
    const long count = (long)list->count;
    list->current = (size_t)((((long)list->current + steps) % count + count) % count);
}

const char *playlist_path(const Playlist *list) {
    return list->paths[list->current];
}

void playlist_free(Playlist *list) {
    for (size_t i = 0; i < list->count; i++) free(list->paths[i]);
    free((void *)list->paths);
    *list = (Playlist){0};
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
