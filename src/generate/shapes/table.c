#include "generate/shapes/table.h"

#include "base/sort.h"

/* How far along a Hilbert curve a place is, by Skilling's method. */
static uint32_t hilbert_distance(const uint16_t place[3], int dimensions) {
    uint32_t axes[3] = {place[0], place[1], place[2]};
    for (uint32_t bit = SHAPE_PLACES / 2; bit > 1; bit /= 2) {
        for (int i = 0; i < dimensions; i++) {
            const uint32_t lower = bit - 1;
            const uint32_t swapped = axes[i] & bit ? 0 : (axes[0] ^ axes[i]) & lower;
            axes[0] ^= axes[i] & bit ? lower : swapped;
            axes[i] ^= swapped;
        }
    }
    /* Their bits, taken in turn, are the distance's Gray code. */
    uint32_t distance = 0;
    for (uint32_t bit = SHAPE_PLACES / 2; bit > 0; bit /= 2) {
        for (int i = 0; i < dimensions; i++)
            distance = distance << 1 | ((distance & 1) ^ ((axes[i] & bit) != 0));
    }
    return distance;
}

static void lay_entries(ShapeTable *table, const ShapeEntry *entries, const SortEntry *order,
                        Arena *memory) {
    const size_t count = table->count;
    float *starts = arena_allocate(memory, count + 1, sizeof *starts);
    float *fields = arena_allocate(memory, count, ENTRY_FIELDS * sizeof *fields);
    if (!starts || !fields) return;
    double total = 0, before = 0;
    for (size_t i = 0; i < count; i++) total += entries[order[i].item].weight;
    for (size_t i = 0; i < count; i++) {
        const ShapeEntry *entry = &entries[order[i].item];
        starts[i] = (float)(before / total);
        before += entry->weight;
        for (size_t j = 0; j < ENTRY_FIELDS; j++) fields[j * count + i] = entry->fields[j];
    }
    starts[count] = 1;
    table->starts = starts;
    for (size_t j = 0; j < ENTRY_FIELDS; j++) table->fields[j] = fields + j * count;
}

/* The steps are a power of two, so that a share finds its step without rounding. */
static void build_guide(ShapeTable *table, Arena *memory) {
    uint32_t steps = 1;
    while (steps < table->count) steps *= 2;
    float *guide = arena_allocate(memory, steps + 1, sizeof *guide);
    for (uint32_t step = 0, entry = 0; guide && step <= steps; step++) {
        const float share = (float)step / (float)steps;
        while (entry + 1 < table->count && table->starts[entry + 1] <= share) entry++;
        guide[step] = (float)entry;
    }
    table->guide_steps = (float)steps;
    table->guide = guide;
}

void shape_table_fill(ShapeTable *table, const ShapeEntry *entries, uint32_t count, Arena *memory) {
    if (count == 0) return;
    Array buffer = {0};
    SortEntry *order = sort_prepare(&buffer, &memory->allocator, count);
    memory->failed |= !order;
    if (!order) return;
    const int dimensions = table->vertices ? 3 : 2;
    for (uint32_t i = 0; i < count; i++)
        order[i] =
            (SortEntry){table->is_even ? hilbert_distance(entries[i].place, dimensions) : 0, i};
    table->count = count;
    lay_entries(table, entries, table->is_even ? sort_entries(order, count) : order, memory);
    if (table->starts) build_guide(table, memory);
    array_release(&buffer, &memory->allocator);
}
