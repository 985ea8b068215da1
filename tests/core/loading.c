#include "core/loading.h"

#include <stdio.h>

static void *allocate_lasting(void *user, size_t size) {
    return scratch_memory(size);
}

mote_allocator lasting_allocator(void) {
    return (mote_allocator){.allocate = allocate_lasting};
}

static void read_report(Loaded *result) {
    const mote_diagnostic *each;
    size_t size = 1, length = 0;
    for (size_t i = 0; (each = mote_report_diagnostic(result->report, i)); i++) {
        size += mote_diagnostic_format(each, NULL, 0);
        ++*(each->severity == MOTE_SEVERITY_ERROR ? &result->errors : &result->warnings);
    }
    char *said = scratch_memory(size);
    for (size_t i = 0; (each = mote_report_diagnostic(result->report, i)); i++) {
        length += mote_diagnostic_format(each, said + length, size - length);
    }
    result->said = said;
}

Stock *lasting_stock(void) {
    Stock *stock = scratch_memory(sizeof *stock);
    stock->memory.allocator = lasting_allocator();
    return stock;
}

Loaded load_with(const char *path, mote_load_options options) {
    Definition *source;
    mote_report *report;
    options.allocator = lasting_allocator();
    Loaded result = {.status = definition_load(path, &options, &source, &report)};
    result.source = source;
    result.report = report;
    read_report(&result);
    assert_int_equal(result.status, result.errors > 0 ? MOTE_ERROR_INPUT : MOTE_OK);
    Arena memory = {.allocator = options.allocator};
    if (source)
        assert_ok(
            definition_resolve(source, NULL, 0, &memory, &memory, lasting_stock(), &result.model));
    return result;
}

Loaded load_bytes(const void *bytes, size_t size) {
    return load_with("test.ini", (mote_load_options){.text = bytes, .text_size = size});
}

Loaded load_text(const char *text) {
    return load_bytes(text, strlen(text));
}

Loaded load_file(const char *path) {
    return load_with(path, mote_load_defaults());
}

void expect_clean(Loaded result) {
    if (*result.said) fail_msg("%.2000s", result.said);
}

const Model *clean_model(const char *text) {
    const Loaded result = load_text(text);
    expect_clean(result);
    return result.model;
}

const ModelEmitter *emitter_with(const char *lines) {
    const Loaded result = load_text(scratch_text("[emitter a]\nrate = 1\n%s", lines));
    if (!result.model) fail_msg("%.2000s", result.said);
    return result.model->emitters;
}

const char *repeated(const char *format, int count) {
    const size_t size = (strlen(format) + 16) * (size_t)count + 1;
    char *text = scratch_memory(size);
    size_t length = 0;
    for (int i = 0; i < count; i++)
        length += snprintf(text + length, size - length, format, i, i + 1);
    return text;
}

const char *numbered(const char *text, int count) {
    const char *all = "";
    for (int i = 0; i < count; i++)
        all = scratch_text("%s%s", all, replaced(text, "#", scratch_text("%d", i)));
    return all;
}

void expect_only(Loaded result, mote_severity severity, const char *expected) {
    const size_t count = severity == MOTE_SEVERITY_ERROR ? result.errors : result.warnings;
    bool is_right = count == 1 && result.errors + result.warnings == 1;
    for (const char *part = expected; *part; part += *part == '~') {
        const int length = (int)strcspn(part, "~");
        is_right &= strstr(result.said, scratch_text("%.*s", length, part)) != NULL;
        part += length;
    }
    if (!is_right) fail_msg("expected only \"%s\", but got:\n%.2000s", expected, result.said);
}
