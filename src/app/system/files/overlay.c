#include "app/system/files/overlay.h"

#include "app/system/files/path.h"
#include "effect/text/files.h"

#include <stdlib.h>

static const mote_allocator standard_allocator = {0};

static OverlayFile *find(const Overlay *overlay, const char *path) {
    OverlayFile *files = overlay->files.items, *found = NULL;
    for (size_t i = 0; i < overlay->files.count; i++) {
        if (strcmp(files[i].path, path) == 0) return &files[i];
    }
    char *place = overlay->files.count ? path_resolve(path) : NULL;
    for (size_t i = 0; place && !found && i < overlay->files.count; i++) {
        if (strcmp(files[i].place, place) == 0) found = &files[i];
    }
    free(place);
    return found;
}

static void free_file(OverlayFile *file) {
    free(file->path);
    free(file->place);
    free(file->text);
}

static OverlayFile *add(Overlay *overlay, const char *path) {
    OverlayFile named = {.path = strdup(path), .place = path_resolve(path)};
    OverlayFile *file = named.path && named.place
                            ? array_push(&overlay->files, &standard_allocator, sizeof *file)
                            : NULL;
    if (file) *file = named;
    if (!file) free_file(&named);
    return file;
}

bool overlay_set(Overlay *overlay, const char *path, const void *text, size_t size) {
    char *copy = malloc(size + 1);
    if (!copy) return false;
    if (size > 0) memcpy(copy, text, size);
    copy[size] = '\0';
    OverlayFile *file = find(overlay, path);
    if (!file) file = add(overlay, path);
    if (!file) {
        free(copy);
        return false;
    }
    free(file->text);
    file->text = copy;
    file->size = size;
    return true;
}

bool overlay_drop(Overlay *overlay, const char *path) {
    OverlayFile *file = find(overlay, path), *files = overlay->files.items;
    if (!file) return false;
    free_file(file);
    *file = files[--overlay->files.count];
    return true;
}

const OverlayFile *overlay_find(const Overlay *overlay, const char *path) {
    return find(overlay, path);
}

const OverlayFile *overlay_at(const Overlay *overlay, size_t index) {
    return index < overlay->files.count ? (const OverlayFile *)overlay->files.items + index : NULL;
}

static const char *open_file(void *user, const char *path, size_t size_limit, mote_file *file) {
    const OverlayFile *found = find(user, path);
    const mote_reader disk = mote_file_reader(NULL);
    if (!found) return disk.open(disk.user, path, size_limit, file);
    if (found->size > size_limit) return file_reader_too_large;
    *file = (mote_file){found->text, found->size, NULL};
    return NULL;
}

/* A text is only lent, and so has no handle. */
static void close_file(void *user, mote_file *file) {
    const mote_reader disk = mote_file_reader(NULL);
    (void)user;
    if (file->handle) disk.close(disk.user, file);
}

mote_reader overlay_reader(const Overlay *overlay) {
    return (mote_reader){open_file, close_file, (void *)overlay};
}

void overlay_free(Overlay *overlay) {
    OverlayFile *files = overlay->files.items;
    for (size_t i = 0; i < overlay->files.count; i++) free_file(&files[i]);
    array_release(&overlay->files, &standard_allocator);
    *overlay = (Overlay){0};
}
