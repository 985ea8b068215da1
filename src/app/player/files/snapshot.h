/* A snapshot is an effect's text at one moment: the bytes of its files, and the index of them. */
#ifndef MOTE_APP_PLAYER_FILES_SNAPSHOT_H
#define MOTE_APP_PLAYER_FILES_SNAPSHOT_H

#include "app/system/files/overlay.h"
#include "effect/index/index.h"

/* A run of bytes that someone else owns. `data` is null if there is none. */
typedef struct Bytes {
    const char *data;
    size_t size;
} Bytes;

static inline bool bytes_equal(Bytes one, Bytes other) {
    return one.data && other.data && one.size == other.size &&
           memcmp(one.data, other.data, one.size) == 0;
}

/* Copies the bytes into room that is large enough, and returns how many they are. */
static inline size_t bytes_put(char *room, Bytes bytes) {
    memcpy(room, bytes.data, bytes.size);
    return bytes.size;
}

/* A copy in the arena, with null data if memory is out. */
static inline Bytes bytes_copy(Arena *memory, Bytes bytes) {
    return (Bytes){bytes.data ? arena_copy_text(memory, bytes.data, bytes.size) : NULL, bytes.size};
}

/* Names a key or a parameter by its file, section and name, so it holds from one text to the next.
 */
typedef uint64_t ValueId;

/* A key or a parameter, as one snapshot has it. */
typedef struct NamedValue {
    ValueId id;
    const char *name;
    const KeyRow *row; /* null for a parameter */
    const IndexValue *value;
} NamedValue;

NamedValue named_key(const IndexKey *key);
NamedValue named_parameter(const IndexParameter *parameter);

/* The built-in effect that has this very path, or NULL. */
const mote_builtin *builtin_at(const char *path);

/* It never changes, and lasts until the last of its holders releases it. */
typedef struct Snapshot {
    EffectIndex *index;
    Overlay files;
    Array values; /* of NamedValue, file by file in the order written, without the overridden */
    bool lacks_memory; /* only while it is being taken */
    int holders;
} Snapshot;

/* `options` must have a reader. Null if memory is out. The other two allow null. */
Snapshot *snapshot_create(const char *path, const mote_load_options *options);
Snapshot *snapshot_hold(Snapshot *snapshot);
void snapshot_release(Snapshot *snapshot);

/* The bytes of a file. A built-in has them only if it is the main file. */
Bytes snapshot_file(const Snapshot *snapshot, const char *path);

/* These give NULL, or no bytes, for a value that the snapshot lacks. */
const NamedValue *snapshot_find(const Snapshot *snapshot, ValueId id);
const NamedValue *snapshot_find_parameter(const Snapshot *snapshot, const char *name);
Bytes snapshot_bytes(const Snapshot *snapshot, ValueId id);

enum { SPLICE_BYTES = 112 };

/* ASCII text to put in place of a part of a value. An empty part is a place to insert at. */
typedef struct Splice {
    Span part;
    char text[SPLICE_BYTES];
} Splice;

/* A value's bytes with splices made, in its file's encoding, and kept in `memory`. The splices come
 * in the order of their parts. Gives no bytes on failure. */
Bytes snapshot_splice(const Snapshot *snapshot, Span value, const Splice *splices, size_t count,
                      Arena *memory);

#endif
