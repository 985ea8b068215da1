/* Items are the sprites and quads of some parts, numbered on through all of them. They are given
 * keys and sorted, and each emitter's are then moved into that order. */
#include "batch/order.h"

#include "batch/kernels/sorting.h"

enum { QUAD_BYTES = 4 * sizeof(mote_vertex) };

/* What is known of one part's items. Neighbouring parts of one emitter and kind make a *source*. */
typedef struct PartItems {
    uint32_t first; /* the number of its first item */
    KeyRange range;
    uint32_t source; /* the index of its source's first part */
    uint32_t taken;  /* in that part, how many of the source's items a walk has passed */
} PartItems;

typedef struct Sorting {
    const Drawing *drawing;
    const SortingKernels *kernels;
    Order order;
    const Part *parts;
    size_t part_count;
    PartItems *items; /* one for each part, and one whose `first` is the number of items */
    Ranking ranking;
    float *records; /* room for any one source's sprites */
} Sorting;

static bool is_alike(const Part *a, const Part *b) {
    return a->emitter == b->emitter && a->is_ribbon == b->is_ribbon;
}

static bool has_one_source(const Sorting *sorting) {
    return sorting->items[sorting->part_count - 1].source == 0;
}

/* The index of the part that holds an item. */
static size_t part_holding(const Sorting *sorting, uint32_t item) {
    size_t found = 0;
    for (size_t left = sorting->part_count; left > 1; left -= left / 2)
        found += sorting->items[found + left / 2].first <= item ? left / 2 : 0;
    return found;
}

static size_t rows_of(const SpriteBuffer *buffer) {
    return (size_t)__builtin_popcount(buffer->present & STREAMS_STAGED) + buffer->value_count;
}

static SpriteRows sprites_of(const Part *part, size_t first, size_t count) {
    const SpriteBuffer *buffer = &part->buffers->sprites;
    return (SpriteRows){buffer->streams[STREAM_X] + first, buffer->capacity, rows_of(buffer),
                        count};
}

/* ---- Room ---- */

static bool number_items(Sorting *sorting) {
    Array *list = &sorting->drawing->buffers->items;
    if (!array_reserve(list, sorting->drawing->allocator, sorting->part_count + 1,
                       sizeof(PartItems)))
        return false;
    sorting->items = list->items;
    uint32_t first = 0;
    for (uint32_t i = 0, source = 0; i < sorting->part_count; i++) {
        if (!is_alike(&sorting->parts[source], &sorting->parts[i])) source = i;
        sorting->items[i] = (PartItems){.first = first, .source = source};
        first += (uint32_t)sorting->parts[i].count;
    }
    sorting->items[sorting->part_count] = (PartItems){.first = first, .source = UINT32_MAX};
    sorting->ranking.count = first;
    return true;
}

/* It goes by the buffers' capacities, and is kept even if nothing has to move. So it grows only
 * when they do, and never because the camera has turned. */
static bool reserve_room(Sorting *sorting) {
    const Drawing *drawing = sorting->drawing;
    size_t most = 0, record_floats = 0;
    for (size_t i = 0; i < sorting->part_count; i++) {
        const Part *part = &sorting->parts[i];
        EmitterBuffers *buffers = part->buffers;
        if (sorting->items[i].source != i) continue;
        const size_t capacity = part->is_ribbon ? buffers->quads.corners.capacity
                                                : buffers->sprites.capacity,
                     floats = part->is_ribbon ? 0 : capacity * rows_of(&buffers->sprites);
        if (part->is_ribbon &&
            !parts_reserve_quads(drawing, &buffers->sorted_quads, part->emitter, capacity))
            return false;
        most += capacity;
        if (floats > record_floats) record_floats = floats;
    }
    Array *space = &drawing->buffers->sort_space;
    const size_t room = ranking_room(drawing->threads, most);
    if (!array_reserve(space, drawing->allocator, most + room + record_floats, sizeof(uint32_t)))
        return false;
    sorting->records = space->items; /* first, so that none of four floats spans two cache lines */
    sorting->ranking.keys = (uint32_t *)space->items + record_floats;
    sorting->ranking.room = sorting->ranking.keys + most;
    return true;
}

/* Parts are already slices of their emitters, unless they are many because the emitters are. */
static void run_on_parts(const Drawing *drawing, mote_task *task, void *context, size_t parts,
                         size_t items) {
    if (threads_slice_count(drawing->threads, items) > 1) {
        threads_run(drawing->threads, drawing->allocator, task, context, parts);
    } else {
        for (size_t i = 0; i < parts; i++) task(context, i);
    }
}

/* ---- Keys ---- */

static KeyRange key_by_mesh(const Part *part, uint32_t *keys) {
    for (size_t i = 0; i < part->count; i++)
        keys[i] = parts_mesh_option(&part->buffers->sprites, part->first + i);
    return (KeyRange){0, part->emitter->plan->look.meshes.count - 1};
}

static void key_part(void *context, size_t index) {
    const Sorting *sorting = context;
    const Part *part = &sorting->parts[index];
    PartItems *own = &sorting->items[index];
    uint32_t *keys = sorting->ranking.keys + own->first;
    if (part->count == 0) {
        own->range = (KeyRange){UINT32_MAX, 0};
    } else if (part->is_ribbon) {
        const float *depths = part->buffers->quad_depths.items;
        own->range = sorting->kernels->key_depths(depths + part->first, part->count, keys);
    } else if (sorting->order == ORDER_BY_MESH) {
        own->range = key_by_mesh(part, keys);
    } else {
        const SpriteRows sprites = sprites_of(part, part->first, part->count);
        own->range = sorting->kernels->key_points(sorting->drawing->camera, sprites.first,
                                                  sprites.stride, part->count, keys);
    }
}

/* Leaves the items in the ranking's keys, in drawing order. False if that is the order they have.
 */
static bool find_order(Sorting *sorting) {
    Ranking *ranking = &sorting->ranking;
    if (sorting->order == ORDER_REVERSED) {
        for (size_t i = 0; i < ranking->count; i++)
            ranking->keys[i] = (uint32_t)(ranking->count - 1 - i);
        return true;
    }
    run_on_parts(sorting->drawing, key_part, sorting, sorting->part_count, ranking->count);
    ranking->range = sorting->items->range;
    for (size_t i = 1; i < sorting->part_count; i++) {
        const KeyRange range = sorting->items[i].range;
        if (range.low < ranking->range.low) ranking->range.low = range.low;
        if (range.high > ranking->range.high) ranking->range.high = range.high;
    }
    if (ranking_is_in_order(ranking)) return false;
    if (!sorting->kernels->sort_few(ranking->keys, ranking->count)) ranking_sort(ranking);
    return true;
}

/* ---- Moving ---- */

/* The moving of one source's items to the start of a buffer. Sprites go back into their own, by way
 * of records, and quads go to the sorted one. */
typedef struct Move {
    const Sorting *sorting;
    const Part *parts;
    const PartItems *items;
    const uint32_t *order; /* its items, counted from its first */
    size_t count, slices;
} Move;

static SortRecords records_of(const Move *move) {
    return (SortRecords){move->sorting->records, move->count};
}

static void record_part(void *context, size_t index) {
    const Move *move = context;
    const Part *part = &move->parts[index];
    const SpriteRows sprites = sprites_of(part, part->first, part->count);
    const size_t before = move->items[index].first - move->items->first;
    move->sorting->kernels->record(&sprites, records_of(move), before);
}

static void gather_quads(const Move *move, size_t first, size_t end) {
    const Sorting *sorting = move->sorting;
    const QuadBuffer *from = &move->parts->buffers->quads,
                     *to = &move->parts->buffers->sorted_quads;
    const size_t floats =
        4 * (size_t)material_value_count(move->parts->emitter->plan->look.trail_material);
    for (size_t i = first; i < end; i++) {
        const uint32_t item = move->items->first + move->order[i];
        const size_t part = part_holding(sorting, item),
                     at = sorting->parts[part].first + (item - sorting->items[part].first);
        memcpy((char *)to->corners.items + i * QUAD_BYTES,
               (const char *)from->corners.items + at * QUAD_BYTES, QUAD_BYTES);
        if (floats > 0)
            memcpy((float *)to->values.items + i * floats,
                   (const float *)from->values.items + at * floats, floats * sizeof(float));
    }
}

static void gather_slice(void *context, size_t slice) {
    const Move *move = context;
    const size_t first = threads_slice_start(move->count, move->slices, slice),
                 end = threads_slice_start(move->count, move->slices, slice + 1);
    if (move->parts->is_ribbon) {
        gather_quads(move, first, end);
    } else {
        const SpriteRows sprites = sprites_of(move->parts, first, end - first);
        move->sorting->kernels->gather(&sprites, records_of(move), move->order + first);
    }
}

/* Deals the sorted items out to their sources. Each source's stand where its own numbers do. */
static const uint32_t *split_order(const Sorting *sorting) {
    const Ranking *ranking = &sorting->ranking;
    if (has_one_source(sorting)) return ranking->keys;
    for (size_t i = 0; i < ranking->count; i++) {
        const uint32_t item = ranking->keys[i];
        PartItems *source = &sorting->items[sorting->items[part_holding(sorting, item)].source];
        ranking->room[source->first + source->taken++] = item - source->first;
    }
    return ranking->room;
}

static void move_sources(const Sorting *sorting) {
    const Drawing *drawing = sorting->drawing;
    const uint32_t *orders = split_order(sorting);
    for (size_t first = 0, end = 0; first < sorting->part_count; first = end) {
        while (sorting->items[end].source == first) end++;
        PartItems *items = sorting->items + first;
        const size_t count = sorting->items[end].first - items->first;
        Move move = {sorting, sorting->parts + first,
                     items,   orders + items->first,
                     count,   threads_slice_count(drawing->threads, count)};
        if (!move.parts->is_ribbon) run_on_parts(drawing, record_part, &move, end - first, count);
        threads_run(drawing->threads, drawing->allocator, gather_slice, &move, move.slices);
        items->taken = 0;
    }
}

/* ---- Batches ---- */

/* Appends a batch for each stretch of a part that has one mesh. */
static bool add_batches(const Drawing *drawing, Part part, bool is_sorted) {
    const SpriteBuffer *buffer = &part.buffers->sprites;
    if (part.is_ribbon || !buffer->streams[STREAM_MESH])
        return parts_add_batch(drawing, &part, is_sorted);
    for (const size_t end = part.first + part.count; part.first < end; part.first += part.count) {
        const uint32_t mesh = parts_mesh_option(buffer, part.first);
        part.count = 1;
        while (part.first + part.count < end &&
               parts_mesh_option(buffer, part.first + part.count) == mesh)
            part.count++;
        if (!parts_add_batch(drawing, &part, is_sorted)) return false;
    }
    return true;
}

static uint32_t source_at(const Sorting *sorting, size_t place) {
    return sorting->items[part_holding(sorting, sorting->ranking.keys[place])].source;
}

static bool add_sorted_batches(const Sorting *sorting) {
    const size_t count = sorting->ranking.count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint32_t source = source_at(sorting, first);
        end = has_one_source(sorting) ? count : first + 1;
        while (end < count && source_at(sorting, end) == source) end++;
        Part run = sorting->parts[source];
        run.first = sorting->items[source].taken;
        run.count = end - first;
        sorting->items[source].taken += (uint32_t)run.count;
        if (!add_batches(sorting->drawing, run, true)) return false;
    }
    return true;
}

bool order_add_batches(const Drawing *drawing, const Part *parts, size_t count, Order order) {
    Sorting sorting = {.drawing = drawing,
                       .kernels = sorting_kernels(drawing->simulation->simd),
                       .order = order,
                       .parts = parts,
                       .part_count = count,
                       .ranking = {.threads = drawing->threads, .allocator = drawing->allocator}};
    if (order != ORDER_AS_BUILT) {
        if (!number_items(&sorting) || !reserve_room(&sorting)) return false;
        if (sorting.ranking.count > 1 && find_order(&sorting)) {
            move_sources(&sorting);
            return add_sorted_batches(&sorting);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_batches(drawing, parts[i], false)) return false;
    }
    return true;
}
