#include "app/player/files/watch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "mote.h"

enum { LARGEST_COMPARED_BYTES = 256 << 10 }; /* larger files go by their stamp alone */

/* A file can change without its stamp for as long as one timestamp lasts: 2 s on FAT. */
#define TIMESTAMP_SECONDS 2.0

#define EMPTY_HASH UINT64_C(0xcbf29ce484222325)

typedef struct FileState {
    uint64_t stamp;   /* hash of what stat says; 0 without a file */
    uint64_t content; /* hash of the bytes, or the stamp if they were not read */
    bool is_hollow;   /* missing or empty */
} FileState;

struct WatchedFile {
    char *path;
    uint64_t known_content;
    FileState seen;
    double stamped_at; /* when the stamp last changed */
};

/* One round of FNV-1a. */
static uint64_t hash_add(uint64_t hash, uint64_t value) {
    return (hash ^ value) * UINT64_C(0x100000001b3);
}

static uint64_t hash_bytes(const unsigned char *bytes, size_t size) {
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < size; i++) hash = hash_add(hash, bytes[i]);
    return hash;
}

/* No one field is enough: `cp -p` moves mtime backwards, and git reuses inodes. */
static FileState read_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (FileState){.is_hollow = true};
    const int64_t fields[] = {(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                              status.st_mtim.tv_sec,  status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                              status.st_ctim.tv_nsec};
    uint64_t stamp = EMPTY_HASH;
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        stamp = hash_add(stamp, (uint64_t)fields[i]);
    }
    return (FileState){.stamp = stamp, .content = stamp, .is_hollow = status.st_size == 0};
}

static void read_content(const char *path, FileState *state) {
    const mote_reader reader = mote_file_reader(NULL);
    mote_file file;
    if (!state->stamp || reader.open(reader.user, path, LARGEST_COMPARED_BYTES, &file)) return;
    state->content = hash_bytes(file.bytes, file.size);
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

bool watch_add(Watch *watcher, const char *path, double now) {
    for (size_t i = 0; i < watcher->count; i++) {
        if (strcmp(watcher->files[i].path, path) == 0) return true;
    }
    WatchedFile *files = realloc(watcher->files, (watcher->count + 1) * sizeof *files);
    if (!files) return false;
    watcher->files = files;
    WatchedFile *file = &files[watcher->count];
    *file = (WatchedFile){.path = strdup(path), .stamped_at = now};
    if (!file->path) return false;
    look_at(file, now);
    file->known_content = file->seen.content;
    watcher->count++;
    return true;
}

bool watch_poll(Watch *watcher, double now) {
    bool is_moving = false, has_changed = false, is_hollow = false;
    for (size_t i = 0; i < watcher->count; i++) {
        WatchedFile *file = &watcher->files[i];
        is_moving |= look_at(file, now);
        if (file->seen.content == file->known_content) continue;
        has_changed = true;
        is_hollow |= file->seen.is_hollow;
    }
    if (is_moving) {
        watcher->changed_at = now;
        return false;
    }
    return has_changed && (!is_hollow || now - watcher->changed_at >= WATCH_PATIENCE_SECONDS);
}

void watch_clear(Watch *watcher) {
    for (size_t i = 0; i < watcher->count; i++) free(watcher->files[i].path);
    free(watcher->files);
    *watcher = (Watch){0};
}
