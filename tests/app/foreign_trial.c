#include "app/foreign_trial.h"

#include "core/trial.h"

#include <string.h>

/* Never too few, whatever the encoding and the line ends. */
static size_t most_lines(const char *bytes, size_t size) {
    size_t count = 1;
    for (size_t i = 0; i < size; i++) count += bytes[i] == '\n' || bytes[i] == '\r';
    return count;
}

static const char *judge_diagnostics(const ImportResult *result, mote_severity severity,
                                     const char *path, size_t lines) {
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const mote_diagnostic *each = &result->diagnostics[i];
        if (each->severity != severity) return "the status and the diagnostics disagree";
        if (!*each->message) return "a diagnostic has no message";
        if (strcmp(each->place.file, path) != 0 || each->place.line > lines) {
            return "a diagnostic's place is not in the file";
        }
    }
    return NULL;
}

static const char *judge_effect(const ImportResult *result) {
    const mote_load_options options = {.text = result->text, .text_size = result->text_size};
    if (mote_effect_load("converted.ini", &options, NULL, NULL) == MOTE_ERROR_INPUT) {
        return "the converted text does not load";
    }
    return trial_run(result->text, result->text_size, 2);
}

static const char *judge_refusal(const ImportResult *result) {
    if (result->diagnostic_count != 1) return "a refusal has not just one error";
    return result->text || result->image_count > 0 ? "a refusal comes with a result" : NULL;
}

const char *foreign_trial(const void *bytes, size_t size, const ImportOptions *options) {
    ImportResult result;
    const mote_status status = import_convert(bytes, size, options, &result);
    const char *fault =
        judge_diagnostics(&result, status == MOTE_OK ? MOTE_SEVERITY_WARNING : MOTE_SEVERITY_ERROR,
                          options->path, most_lines(bytes, size));
    if (!fault && status == MOTE_OK) fault = judge_effect(&result);
    if (!fault && status == MOTE_ERROR_INPUT) fault = judge_refusal(&result);
    import_result_free(&result);
    return fault;
}
