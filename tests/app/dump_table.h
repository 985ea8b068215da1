/* Reads back what `mote dump` prints. Nothing needs freeing, and any failure fails the test. */
#ifndef MOTE_TESTS_DUMP_TABLE_H
#define MOTE_TESTS_DUMP_TABLE_H

#include "app/run.h"

enum { DUMP_NUMBERS = 16 };

typedef struct dump_row {
    const char *emitter;
    double numbers[DUMP_NUMBERS]; /* the columns from `id` to `frame` */
} dump_row;

typedef struct dump_table {
    dump_row *rows;
    size_t count;
} dump_table;

/* Checks the status and the header too. */
dump_table dump_table_of(outcome dumped);

/* A column by its name in the header, or "distance" from the origin. */
double dump_value(const dump_row *row, const char *column);

#endif
