/* The importers. Whatever converts must load without errors, and play. */
#include "app/foreign_trial.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *fault = foreign_trial(bytes, size, &(ImportOptions){.path = "fuzzed"});
    if (!fault) return 0;
    fprintf(stderr, "fault: %s\n", fault);
    abort();
}
