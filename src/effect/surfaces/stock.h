/* What takes long to build and never changes after: meshes, and the tables and stipples of births.
 *
 * Each item has an id that stands for its content, and memory of its own. It lasts as long as any
 * stock holds it. So a plan for new parameters can take over what an earlier one built. */
#ifndef MOTE_EFFECT_SURFACES_STOCK_H
#define MOTE_EFFECT_SURFACES_STOCK_H

#include "effect/text/name_table.h"

typedef struct StockItem {
    _Atomic size_t holders;
    Arena memory;  /* for all that the content points to */
    void *content; /* zeroed until it is built */
    bool is_built;
} StockItem;

/* Start one as `(Stock){.memory.allocator = ...}`, with any `sources`. */
typedef struct Stock {
    Arena memory; /* if it has failed, the stock is good only to be released */
    NameTable by_id;
    Array items;                    /* of StockItem * */
    const struct Stock *sources[2]; /* where stock_add looks first; either may be null */
} Stock;

/* NULL if it does not hold one. */
StockItem *stock_find(const Stock *stock, uint64_t id);

/* Holds a source's item of this id, or else a new one whose content has `size` bytes. NULL if out
 * of memory. */
StockItem *stock_add(Stock *stock, uint64_t id, size_t size);

/* Marks a new item as built. A failure of its memory becomes the stock's. */
void stock_finish(Stock *stock, StockItem *item);

void stock_release(Stock *stock);

#endif
