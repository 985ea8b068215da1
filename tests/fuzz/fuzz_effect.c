/* The loader, and a few steps of whatever loads. */
#include "core/trial.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *fault = trial_run(bytes, size, 4);
    if (!fault) return 0;
    fprintf(stderr, "fault: %s\n", fault);
    abort();
}
