/* Reads back what `mote dump` prints. Nothing needs freeing, and any failure fails the test. */
#ifndef MOTE_TESTS_DUMP_TABLE_H
#define MOTE_TESTS_DUMP_TABLE_H

#include "app/run.h"

enum { DUMP_NUMBERS = 16 };

typedef struct DumpRow {
    const char *emitter;
    double numbers[DUMP_NUMBERS]; /* the columns from `id` to `frame` */
} DumpRow;

typedef struct DumpTable {
    DumpRow *rows;
    size_t count;
} DumpTable;

/* Checks the status and the header too. */
DumpTable dump_table_of(Outcome dumped);

/* A column by its name in the header, or "distance" from the origin. */
double dump_value(const DumpRow *row, const char *column);

#endif
