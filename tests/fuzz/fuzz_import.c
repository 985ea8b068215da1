/* The importers. Whatever converts must load without errors, and play. */
#include "core/trial.h"
#include "import/import.h"

#include <stdio.h>
#include <stdlib.h>

static const char *judge(const import_result *result) {
    const mote_load_options options = {.text = result->text, .text_size = result->text_size};
    if (mote_effect_load("converted.ini", &options, NULL, NULL) == MOTE_ERROR_INPUT) {
        return "the converted text does not load";
    }
    return trial_run(result->text, result->text_size, 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    import_result result;
    const mote_status status =
        import_convert(bytes, size, &(import_options){.path = "fuzzed"}, &result);
    const char *fault = status == MOTE_OK ? judge(&result) : NULL;
    if (status == MOTE_ERROR_INPUT && result.diagnostic_count == 0)
        fault = "an error has no message";
    if (fault) {
        fprintf(stderr, "fault: %s\n%s", fault, result.text ? result.text : "");
        abort();
    }
    import_result_free(&result);
    return 0;
}
