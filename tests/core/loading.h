/* Loading effects in tests, down to the model. What these return lasts until the program ends. */
#ifndef MOTE_TESTS_LOADING_H
#define MOTE_TESTS_LOADING_H

#include "core/playback.h"
#include "effect/definition.h"

typedef struct Loaded {
    mote_status status;
    const mote_report *report;
    const Definition *source; /* these two are null unless it loaded */
    const Model *model;
    size_t errors, warnings;
    const char *said; /* every diagnostic, formatted */
} Loaded;

/* An allocator that never frees. */
mote_allocator lasting_allocator(void);

/* An empty stock that uses it. */
Stock *lasting_stock(void);

Loaded load_with(const char *path, mote_load_options options);
Loaded load_bytes(const void *bytes, size_t size);
Loaded load_text(const char *text);
Loaded load_file(const char *path);

/* The model of a text that must load without a word. */
const Model *clean_model(const char *text);

/* The emitter made of these lines and a rate. It must load, but may bring warnings. */
const ModelEmitter *emitter_with(const char *lines);

/* `count` copies of a format, each given its number from 0 and that number plus one. */
const char *repeated(const char *format, int count);

/* `count` copies of a text, in which each `#` is the copy's number from 0. */
const char *numbered(const char *text, int count);

/* The load must bring exactly one diagnostic, whose text holds each part of `expected`. Parts are
 * divided by "~". */
void expect_only(Loaded result, mote_severity severity, const char *expected);

#define expect_error(result, expected) expect_only(result, MOTE_SEVERITY_ERROR, expected)
#define expect_warning(result, expected) expect_only(result, MOTE_SEVERITY_WARNING, expected)

void expect_clean(Loaded result);

#endif
