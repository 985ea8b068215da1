/* An allocator that keeps count, and can refuse one call or everything past a size. */
#ifndef MOTE_TESTS_LEDGER_H
#define MOTE_TESTS_LEDGER_H

#include "mote.h"

#include <stdlib.h>

typedef struct Ledger {
    long calls, live;
    long fail_at; /* the call to refuse, from 1; 0 for none */
    size_t bytes, peak;
    size_t cap; /* on `bytes`; 0 for none */
} Ledger;

static inline void *ledger_allocate(void *user, size_t size) {
    Ledger *book = user;
    const bool refuses =
        ++book->calls == book->fail_at || (book->cap && size > book->cap - book->bytes);
    max_align_t *memory = refuses ? NULL : malloc(sizeof *memory + size);
    if (!memory) return NULL;
    book->live++;
    book->bytes += *(size_t *)memory = size;
    if (book->bytes > book->peak) book->peak = book->bytes;
    return memory + 1;
}

static inline void ledger_release(void *user, void *memory) {
    Ledger *book = user;
    max_align_t *start = (max_align_t *)memory - 1;
    book->live--;
    book->bytes -= *(size_t *)start;
    free(start);
}

static inline mote_allocator ledger_allocator(Ledger *book) {
    return (mote_allocator){ledger_allocate, ledger_release, book};
}

#endif
