#include "assets/watch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "assets/fingerprint.h"
#include "mote.h"
#include "platform/program/libc.h"

enum { LARGEST_COMPARED_BYTES = 256 << 10 }; /* larger files go by their stamp alone */

/* A file can change and keep its stamp for as long as one timestamp lasts, which is 2 s on FAT. */
#define TIMESTAMP_SECONDS 2.0

typedef struct FileState {
    uint64_t stamp;   /* hash of what stat says; 0 without a file */
    uint64_t content; /* hash of the bytes, or the stamp if they were not read */
    bool is_missing_or_empty;
} FileState;

struct WatchedFile {
    char *path;
    uint64_t known_content;
    FileState seen;
    double stamped_at; /* when the stamp last changed */
};

/* No one field is enough: `cp -p` moves mtime backwards, and git reuses inodes. */
static FileState read_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (FileState){.is_missing_or_empty = true};
    const int64_t fields[] = {(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                              status.st_mtim.tv_sec,  status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                              status.st_ctim.tv_nsec};
    const uint64_t stamp = fingerprint_of(fields, sizeof fields);
    return (FileState){
        .stamp = stamp, .content = stamp, .is_missing_or_empty = status.st_size == 0};
}

static void read_content(const char *path, FileState *state) {
    const mote_reader reader = mote_file_reader(NULL);
    mote_file file;
    if (!state->stamp || reader.open(reader.user, path, LARGEST_COMPARED_BYTES, &file)) return;
    state->content = fingerprint_of(file.bytes, file.size);
    reader.close(reader.user, &file);
}

/* Returns whether the file differs from the last look. */
static bool look_at(WatchedFile *file, double now) {
    FileState state = read_stamp(file->path);
    if (state.stamp != file->seen.stamp) {
        file->stamped_at = now;
    } else if (now - file->stamped_at > TIMESTAMP_SECONDS) {
        return false;
    }
    read_content(file->path, &state);
    const bool differs = state.content != file->seen.content;
    file->seen = state;
    return differs;
}

bool watch_add(Watch *watch, const char *path, double now) {
    for (size_t i = 0; i < watch->count; i++) {
        if (strcmp(watch->files[i].path, path) == 0) return true;
    }
    WatchedFile *files = realloc(watch->files, (watch->count + 1) * sizeof *files);
    if (!files) return false;
    watch->files = files;
    WatchedFile *file = &files[watch->count];
    *file = (WatchedFile){.path = strdup(path), .stamped_at = now};
    if (!file->path) return false;
    look_at(file, now);
    file->known_content = file->seen.content;
    watch->count++;
    return true;
}

const char *watch_path(const Watch *watch, size_t index) {
    return index < watch->count ? watch->files[index].path : NULL;
}

bool watch_poll(Watch *watch, double now) {
    bool is_changing = false, has_changed = false, is_missing_or_empty = false;
    for (size_t i = 0; i < watch->count; i++) {
        WatchedFile *file = &watch->files[i];
        is_changing |= look_at(file, now);
        if (file->seen.content == file->known_content) continue;
        has_changed = true;
        is_missing_or_empty |= file->seen.is_missing_or_empty;
    }
    if (is_changing) {
        watch->changed_at = now;
        return false;
    }
    return has_changed && (!is_missing_or_empty || now - watch->changed_at >= WATCH_GRACE_SECONDS);
}

void watch_clear(Watch *watch) {
    for (size_t i = 0; i < watch->count; i++) free(watch->files[i].path);
    free(watch->files);
    *watch = (Watch){0};
}
