/* Paths on POSIX. */
#include "app/system/files/path.h"

#include "mote.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int path_stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

bool path_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_same_file(const char *first_path, const char *second_path) {
    struct stat first, second;
    return stat(first_path, &first) == 0 && stat(second_path, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

char *path_resolve(const char *path) {
    char *place = realpath(path, NULL);
    const char *name = path_file_name(path);
    if (place || strcmp(path, ".") == 0 || strcmp(path, "/") == 0) return place;
    if (strlen(path) >= PATH_MAX) return strdup(path);
    const size_t length = (size_t)(name - path);
    char *written = length ? strndup(path, length > 1 ? length - 1 : 1) : strdup(".");
    char *folder = written ? path_resolve(written) : NULL;
    const size_t size = folder ? strlen(folder) + strlen(name) + sizeof "/" : 0;
    place = folder ? malloc(size) : NULL;
    if (place) snprintf(place, size, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name);
    free(written);
    free(folder);
    return place;
}

bool path_is_same_place(const char *first_path, const char *second_path) {
    char *first = path_resolve(first_path), *second = path_resolve(second_path);
    const bool is_same = first && second && strcmp(first, second) == 0;
    free(first);
    free(second);
    return is_same;
}

bool path_holds(const char *path, const void *bytes, size_t size) {
    const mote_reader reader = mote_file_reader(NULL);
    mote_file file;
    if (reader.open(reader.user, path, size, &file)) return false;
    const bool same = file.size == size && (size == 0 || memcmp(file.bytes, bytes, size) == 0);
    reader.close(reader.user, &file);
    return same;
}
