/* A hash table with linear probing, which doubles when it is half full. */
#include "effect/text/name_table.h"

enum { FIRST_CAPACITY = 16 };

typedef struct NameBucket {
    const char *name;
    size_t length;
    void *item;
} NameBucket;

/* FNV-1a, with the high half folded in because only the low bits pick a bucket. */
static size_t hash_name(const char *name, size_t length) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)name[i]) * 0x100000001B3U;
    return (size_t)(hash ^ hash >> 32);
}

/* The bucket that holds the name, or the empty one where it belongs. */
static NameBucket *find_bucket(const NameTable *table, const char *name, size_t length) {
    for (size_t index = hash_name(name, length);; index++) {
        NameBucket *bucket = &table->buckets[index & (table->capacity - 1)];
        if (!bucket->name ||
            (bucket->length == length && memcmp(bucket->name, name, length) == 0)) {
            return bucket;
        }
    }
}

void *name_table_find(const NameTable *table, Span name) {
    return table->capacity > 0 ? find_bucket(table, name.start, span_length(name))->item : NULL;
}

static bool grow_table(NameTable *table, Arena *memory) {
    NameTable grown = {NULL, table->count, table->capacity ? table->capacity * 2 : FIRST_CAPACITY};
    grown.buckets = arena_allocate(memory, grown.capacity, sizeof *grown.buckets);
    if (!grown.buckets) return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const NameBucket *bucket = &table->buckets[i];
        if (bucket->name) *find_bucket(&grown, bucket->name, bucket->length) = *bucket;
    }
    *table = grown;
    return true;
}

static bool add_bucket(NameTable *table, Arena *memory, NameBucket bucket) {
    if (table->count >= table->capacity / 2 && !grow_table(table, memory)) return false;
    *find_bucket(table, bucket.name, bucket.length) = bucket;
    table->count++;
    return true;
}

bool name_table_add(NameTable *table, Arena *memory, const char *name, void *item) {
    return add_bucket(table, memory, (NameBucket){name, strlen(name), item});
}

void *name_table_find_id(const NameTable *table, uint64_t id) {
    return table->capacity > 0 ? find_bucket(table, (const char *)&id, sizeof id)->item : NULL;
}

bool name_table_add_id(NameTable *table, Arena *memory, uint64_t id, void *item) {
    const char *bytes = arena_copy_text(memory, (const char *)&id, sizeof id);
    return bytes && add_bucket(table, memory, (NameBucket){bytes, sizeof id, item});
}
