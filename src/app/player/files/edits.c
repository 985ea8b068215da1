#include "app/player/files/edits.h"

#include <stdlib.h>

static const mote_allocator heap;

const Edit *edits_find(const Edits *edits, ValueId id) {
    const Edit *edit;
    for (size_t i = 0; (edit = edits_at(edits, i)); i++) {
        if (edit->id == id) return edit;
    }
    return NULL;
}

static void end_edit(Edits *edits, ValueId id) {
    Edit *edit = (Edit *)edits_find(edits, id);
    if (!edit) return;
    free(edit->memory);
    *edit = ((Edit *)edits->list.items)[--edits->list.count];
}

bool edits_set(Edits *edits, const Snapshot *saved, ValueId id, Bytes now) {
    const Bytes was = snapshot_bytes(saved, id);
    if (!was.data || !now.data) return false;
    if (bytes_equal(was, now)) {
        end_edit(edits, id);
        return true;
    }
    const char *name = snapshot_find(saved, id)->name;
    if (!array_reserve(&edits->list, &heap, edits->list.count + 1, sizeof(Edit))) return false;
    char *memory = malloc(was.size + now.size + strlen(name) + 1);
    if (!memory) return false;
    const Edit edit = {id,
                       memcpy(memory + was.size + now.size, name, strlen(name) + 1),
                       {memcpy(memory, was.data, was.size), was.size},
                       {memcpy(memory + was.size, now.data, now.size), now.size},
                       memory};
    end_edit(edits, id);
    ((Edit *)edits->list.items)[edits->list.count++] = edit;
    return true;
}

static void hand_over(Edit *edit, Edits *to) {
    if (!array_reserve(&to->list, &heap, to->list.count + 1, sizeof(Edit))) return;
    ((Edit *)to->list.items)[to->list.count++] = *edit;
    edit->memory = NULL;
}

void edits_follow(Edits *edits, const Snapshot *saved, Edits *lost) {
    for (size_t i = edits->list.count; i-- > 0;) {
        Edit *edit = (Edit *)edits->list.items + i;
        const Bytes in_file = snapshot_bytes(saved, edit->id);
        if (bytes_equal(in_file, edit->was)) continue;
        if (!bytes_equal(in_file, edit->now)) hand_over(edit, lost);
        end_edit(edits, edit->id);
    }
}

void edits_clear(Edits *edits) {
    for (size_t i = 0; i < edits->list.count; i++) free(edits_at(edits, i)->memory);
    array_release(&edits->list, &heap);
}

/* An edit, and where its value lies in the bytes of a snapshot's file. */
typedef struct Placed {
    const Edit *edit;
    const char *start;
} Placed;

static int compare_places(const void *one, const void *other) {
    const char *first = ((const Placed *)one)->start, *second = ((const Placed *)other)->start;
    return (first > second) - (first < second);
}

/* Lists the edits that lie in a file, from its start to its end, and returns how many. */
static size_t place_edits(const Edits *edits, const Snapshot *saved, Bytes file, Placed *placed) {
    size_t count = 0;
    const Edit *edit;
    for (size_t i = 0; (edit = edits_at(edits, i)); i++) {
        const Bytes was = snapshot_bytes(saved, edit->id);
        if (!bytes_equal(was, edit->was)) continue;
        const char *path = snapshot_find(saved, edit->id)->value->text.source->path;
        if (snapshot_file(saved, path).data == file.data)
            placed[count++] = (Placed){edit, was.data};
    }
    qsort(placed, count, sizeof *placed, compare_places);
    return count;
}

static Bytes edit_file(const Edits *edits, const Snapshot *saved, Bytes file, Arena *memory) {
    Placed *placed = arena_allocate(memory, edits->list.count + 1, sizeof *placed);
    if (!placed) return (Bytes){0};
    const size_t count = place_edits(edits, saved, file, placed);
    size_t room = file.size + 1, size = 0;
    for (size_t i = 0; i < count; i++) room += placed[i].edit->now.size;
    char *text = arena_allocate(memory, room, 1);
    if (!text) return (Bytes){0};
    const char *copied = file.data;
    for (size_t i = 0; i < count; i++) {
        if (placed[i].start < copied) continue; /* one value, reached by two paths */
        size += bytes_put(text + size, (Bytes){copied, (size_t)(placed[i].start - copied)});
        size += bytes_put(text + size, placed[i].edit->now);
        copied = placed[i].start + placed[i].edit->was.size;
    }
    size += bytes_put(text + size, (Bytes){copied, (size_t)(file.data + file.size - copied)});
    return (Bytes){text, size};
}

bool edits_make_files(const Edits *edits, const Snapshot *saved, Overlay *files) {
    Arena memory = {0};
    bool is_made = true;
    const OverlayFile *file;
    for (size_t i = 0; is_made && (file = overlay_at(&saved->files, i)); i++) {
        const Bytes edited = edit_file(edits, saved, (Bytes){file->text, file->size}, &memory);
        is_made = edited.data && overlay_set(files, file->path, edited.data, edited.size);
    }
    arena_release(&memory);
    return is_made;
}
