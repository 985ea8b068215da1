#include "app/player/files/snapshot.h"

#include <stdlib.h>

#include "assets/reader.h"
#include "base/random.h"

static const mote_allocator heap;

static ValueId id_of(const IndexFile *file, SectionKind kind, const char *section,
                     const char *name) {
    const uint64_t place = hash_combine(hash_text(0, file->source->path), kind);
    return hash_text(hash_combine(hash_text(place, section), 0), name);
}

NamedValue named_key(const IndexKey *key) {
    const IndexSection *owner = key->owner;
    const char *name = key->row->about.name;
    return (NamedValue){id_of(owner->file, owner->kind, owner->name, name), name, key->row,
                        &key->value};
}

NamedValue named_parameter(const IndexParameter *parameter) {
    return (NamedValue){id_of(parameter->file, SECTION_PARAMS, "", parameter->name),
                        parameter->name, NULL, &parameter->value};
}

const mote_builtin *builtin_at(const char *path) {
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, path);
    return builtin && strcmp(builtin->path, path) == 0 ? builtin : NULL;
}

/* ---- Taking a snapshot ---- */

/* Stands between the index and the real reader, to keep what is read. */
typedef struct Keeper {
    mote_reader reader;
    Snapshot *snapshot;
} Keeper;

static void keep_file(Snapshot *snapshot, const char *path, Bytes bytes) {
    snapshot->lacks_memory |= !overlay_set(&snapshot->files, path, bytes.data, bytes.size);
}

static const char *open_and_keep(void *user, const char *path, size_t size_limit, mote_file *file) {
    const Keeper *keeper = user;
    const char *refusal = keeper->reader.open(keeper->reader.user, path, size_limit, file);
    if (!refusal) keep_file(keeper->snapshot, path, (Bytes){file->bytes, file->size});
    return refusal;
}

static void close_kept(void *user, mote_file *file) {
    reader_close(&((const Keeper *)user)->reader, file);
}

static void list_values(Snapshot *snapshot, const IndexFile *file) {
    for (const IndexLine *line = file->lines; line < file->lines + file->line_count; line++) {
        const bool is_parameter = line->parameter && line->section->kind == SECTION_PARAMS;
        if (!line->key && !is_parameter) continue;
        const NamedValue named =
            line->key ? named_key(line->key) : named_parameter(line->parameter);
        if (named.value->text.source != file->source) continue;
        NamedValue *added = array_push(&snapshot->values, &heap, sizeof *added);
        snapshot->lacks_memory |= !added;
        if (added) *added = named;
    }
}

Snapshot *snapshot_create(const char *path, const mote_load_options *options) {
    Snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!snapshot) return NULL;
    snapshot->holders = 1;
    const mote_builtin *builtin = builtin_at(path);
    if (options->text) {
        keep_file(snapshot, path, (Bytes){options->text, options->text_size});
    } else if (builtin) {
        keep_file(snapshot, path, (Bytes){(const char *)builtin->bytes, builtin->size});
    }
    Keeper keeper = {options->reader, snapshot};
    mote_load_options keeping = *options;
    keeping.reader = (mote_reader){open_and_keep, close_kept, &keeper};
    const EffectIndex *index = snapshot->index = index_create(path, &keeping);
    for (size_t i = 0; index && i < index->file_count; i++) list_values(snapshot, &index->files[i]);
    if (index && !snapshot->lacks_memory) return snapshot;
    snapshot_release(snapshot);
    return NULL;
}

Snapshot *snapshot_hold(Snapshot *snapshot) {
    if (snapshot) snapshot->holders++;
    return snapshot;
}

void snapshot_release(Snapshot *snapshot) {
    if (!snapshot || --snapshot->holders > 0) return;
    index_free(snapshot->index);
    overlay_free(&snapshot->files);
    array_release(&snapshot->values, &heap);
    free(snapshot);
}

/* ---- Reading one ---- */

Bytes snapshot_file(const Snapshot *snapshot, const char *path) {
    const OverlayFile *file = overlay_find(&snapshot->files, path);
    return file ? (Bytes){file->text, file->size} : (Bytes){0};
}

const NamedValue *snapshot_find(const Snapshot *snapshot, ValueId id) {
    const NamedValue *values = snapshot->values.items;
    for (size_t i = 0; i < snapshot->values.count; i++) {
        if (values[i].id == id) return &values[i];
    }
    return NULL;
}

const NamedValue *snapshot_find_parameter(const Snapshot *snapshot, const char *name) {
    if (snapshot->index->file_count == 0) return NULL;
    return snapshot_find(snapshot, id_of(&snapshot->index->files[0], SECTION_PARAMS, "", name));
}

Bytes snapshot_bytes(const Snapshot *snapshot, ValueId id) {
    const NamedValue *named = snapshot_find(snapshot, id);
    if (!named) return (Bytes){0};
    const Span text = named->value->text;
    const Bytes file = snapshot_file(snapshot, text.source->path);
    mote_byte_range range;
    if (!file.data || !index_find_bytes(text, file.data, file.size, &range)) return (Bytes){0};
    return (Bytes){file.data + range.offset, range.size};
}

/* The room at `end` is zeroed, so only the byte of each unit that holds the character is set. */
static char *append_ascii(char *end, const char *text, const mote_byte_range *encoding) {
    for (; *text; text++, end += encoding->unit_size)
        end[encoding->big_endian ? encoding->unit_size - 1 : 0] = *text;
    return end;
}

Bytes snapshot_splice(const Snapshot *snapshot, Span value, const Splice *splices, size_t count,
                      Arena *memory) {
    const Bytes file = snapshot_file(snapshot, value.source->path);
    mote_byte_range whole, part;
    if (!file.data || !index_find_bytes(value, file.data, file.size, &whole)) return (Bytes){0};
    char *start =
        arena_allocate(memory, whole.size + count * SPLICE_BYTES * whole.unit_size + 1, 1);
    if (!start) return (Bytes){0};
    char *end = start;
    size_t copied = whole.offset;
    for (size_t i = 0; i < count; i++) {
        if (!index_find_bytes(splices[i].part, file.data, file.size, &part) || part.offset < copied)
            return (Bytes){0};
        end += bytes_put(end, (Bytes){file.data + copied, part.offset - copied});
        end = append_ascii(end, splices[i].text, &whole);
        copied = part.offset + part.size;
    }
    end += bytes_put(end, (Bytes){file.data + copied, whole.offset + whole.size - copied});
    return (Bytes){start, (size_t)(end - start)};
}
