#include "effect/surfaces/stock.h"

#include <stdatomic.h>

StockItem *stock_find(const Stock *stock, uint64_t id) {
    return stock ? name_table_find_id(&stock->by_id, id) : NULL;
}

static void let_go(StockItem *item) {
    if (atomic_fetch_sub(&item->holders, 1) > 1) return;
    Arena memory = item->memory; /* the item itself lies in it */
    arena_release(&memory);
}

static StockItem *create_item(Stock *stock, size_t size) {
    Arena memory = {.allocator = stock->memory.allocator};
    StockItem *item = arena_allocate(&memory, 1, sizeof *item);
    void *content = item ? arena_allocate(&memory, 1, size) : NULL;
    if (!content) {
        stock->memory.failed = true;
        arena_release(&memory);
        return NULL;
    }
    atomic_init(&item->holders, 0);
    item->memory = memory;
    item->content = content;
    return item;
}

StockItem *stock_add(Stock *stock, uint64_t id, size_t size) {
    StockItem *item = stock_find(stock->sources[0], id);
    if (!item) item = stock_find(stock->sources[1], id);
    if (!item) item = create_item(stock, size);
    if (!item) return NULL;
    atomic_fetch_add(&item->holders, 1);
    if (!arena_append(&stock->memory, &stock->items, item)) {
        let_go(item);
        return NULL;
    }
    name_table_add_id(&stock->by_id, &stock->memory, id, item);
    return item;
}

void stock_finish(Stock *stock, StockItem *item) {
    item->is_built = true;
    stock->memory.failed |= item->memory.failed;
}

void stock_release(Stock *stock) {
    for (size_t i = 0; i < stock->items.count; i++) let_go(((StockItem **)stock->items.items)[i]);
    array_release(&stock->items, &stock->memory.allocator);
    arena_release(&stock->memory);
}
