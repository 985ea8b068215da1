/* Puts any bytes at all through the importers, and judges what comes out. The sweeps and the fuzzer
 * share it, so it does not use cmocka. */
#ifndef MOTE_TESTS_FOREIGN_TRIAL_H
#define MOTE_TESTS_FOREIGN_TRIAL_H

#include "app/import/import.h"

/* The outcome must be one error that has a place, or else an effect that loads and plays. Returns
 * NULL, or what was wrong. */
const char *foreign_trial(const void *bytes, size_t size, const ImportOptions *options);

#endif
