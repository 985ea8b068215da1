#include "platform/link_walk.h"

#ifdef _WIN32

bool link_walk_next(LinkWalk *walk) {
    (void)walk;
    return false;
}

#else

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Replaces the path of a link by that of its target. */
static bool read_link(char path[LINK_PATH_BYTES]) {
    char target[LINK_PATH_BYTES];
    const ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0) return false;
    const size_t kept = target[0] == '/' ? 0 : folder_length(path);
    if (kept + (size_t)length >= LINK_PATH_BYTES) return false;
    memcpy(path + kept, target, (size_t)length);
    path[kept + (size_t)length] = '\0';
    return true;
}

static bool has_linked_folder(char *path) {
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        struct stat status;
        *slash = '\0';
        const bool is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
        *slash = '/';
        if (is_link) return true;
    }
    return false;
}

/* Paths are joined as text, where `..` is right only if no folder before it is a link. */
static bool resolve_folder(const char *path, char resolved[LINK_PATH_BYTES]) {
    const size_t length = folder_length(path);
    char real[PATH_MAX];
    snprintf(resolved, LINK_PATH_BYTES, "%.*s.", (int)length, path);
    if (!realpath(resolved, real)) return false;
    const char *slash = strcmp(real, "/") == 0 ? "" : "/";
    return snprintf(resolved, LINK_PATH_BYTES, "%s%s%s", real, slash, path + length) <
           LINK_PATH_BYTES;
}

bool link_walk_next(LinkWalk *walk) {
    char path[LINK_PATH_BYTES];
    const size_t size = strlen(walk->path) + 1;
    if (walk->steps++ == LINK_MOST_STEPS || size > sizeof path) return false;
    memcpy(path, walk->path, size);
    if (!read_link(path) && !has_linked_folder(path)) return false;
    walk->path = walk->buffer;
    return resolve_folder(path, walk->buffer);
}

#endif
