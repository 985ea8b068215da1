/* Copies a load's log, files and textures into a mote_report, and answers the host's queries. */
#include "effect/text/report.h"

#include "effect/text/log.h"

typedef struct ReportEntry {
    mote_diagnostic diagnostic; /* first, so that it leads back here */
    Fix *fixes;
} ReportEntry;

struct mote_report {
    Arena memory;
    Array diagnostics; /* of mote_diagnostic *, so that adding one moves none */
    const char **files;
    mote_texture *textures;
    size_t file_count, texture_count;
};

static const char *keep_text(mote_report *report, const char *text) {
    return arena_copy_text(&report->memory, text, strlen(text));
}

static mote_place keep_place(mote_report *report, mote_place place) {
    place.file = keep_text(report, place.file);
    place.text = keep_text(report, place.text);
    return place;
}

/* The place's texts must be the report's own. */
static ReportEntry *add_diagnostic(mote_report *report, mote_severity severity, mote_place place,
                                   const char *message, const char *hint) {
    Arena *memory = &report->memory;
    ReportEntry *added = arena_allocate(memory, 1, sizeof *added);
    message = span_copy_harmless(span_of_text(message), memory);
    hint = span_copy_harmless(span_of_text(hint), memory);
    if (memory->failed) return NULL;
    added->diagnostic = (mote_diagnostic){severity, place, message, hint};
    return arena_append(memory, &report->diagnostics, added) ? added : NULL;
}

static bool add_entry(mote_report *report, mote_severity severity, const LogEntry *entry) {
    ReportEntry *added = add_diagnostic(report, severity, span_place(entry->where, &report->memory),
                                        entry->message.text, entry->hint.text);
    if (!added) return false;
    Fix **link = &added->fixes;
    for (const Fix *fix = entry->fixes; fix; fix = fix->next, link = &(*link)->next) {
        *link = arena_allocate(&report->memory, 1, sizeof(Fix));
        if (!*link) return false;
        **link = (Fix){fix->kind, fix->offset, fix->size, keep_text(report, fix->text), NULL};
    }
    return !report->memory.failed;
}

static bool add_count_of_rest(mote_report *report, size_t errors, size_t warnings) {
    if (errors + warnings == 0) return true;
    const Phrase message = phrase_format(
        "%u more error%s and %u more warning%s not shown; the limit is %d", (unsigned)errors,
        errors == 1 ? "" : "s", (unsigned)warnings, warnings == 1 ? "" : "s", LIMIT_DIAGNOSTICS);
    return add_diagnostic(report, errors > 0 ? MOTE_SEVERITY_ERROR : MOTE_SEVERITY_WARNING,
                          (mote_place){.file = report->files[0], .text = ""}, message.text, "");
}

/* Merges the errors with as many warnings as there is room for. */
static bool add_log(mote_report *report, const LoadLog *log) {
    LogEntry *const *errors = log->errors.kept, *const *warnings = log->warnings.kept;
    const size_t error_count = log->errors.count, room = LIMIT_DIAGNOSTICS - error_count;
    const size_t warning_count = log->warnings.count < room ? log->warnings.count : room;
    for (size_t error = 0, warning = 0; error < error_count || warning < warning_count;) {
        const bool is_error = warning == warning_count ||
                              (error < error_count &&
                               log_is_in_order(errors[error]->where, warnings[warning]->where));
        const LogEntry *next = is_error ? errors[error++] : warnings[warning++];
        if (!add_entry(report, is_error ? MOTE_SEVERITY_ERROR : MOTE_SEVERITY_WARNING, next))
            return false;
    }
    return add_count_of_rest(report, log->errors.total - error_count,
                             log->warnings.total - warning_count);
}

/* The list ends with NULL. */
static const char *const *keep_texts(mote_report *report, const char *const *texts) {
    size_t count = 0;
    while (texts[count]) count++;
    const char **kept = (const char **)arena_allocate(&report->memory, count + 1, sizeof *kept);
    for (size_t i = 0; kept && i < count; i++) kept[i] = keep_text(report, texts[i]);
    return kept;
}

static bool add_lists(mote_report *report, const Array *files, const Array *textures) {
    report->files = (const char **)arena_allocate(&report->memory, files->count, sizeof(char *));
    report->textures = arena_allocate(&report->memory, textures->count, sizeof(mote_texture));
    if (!report->files || !report->textures) return false;
    for (size_t i = 0; i < files->count; i++) {
        report->files[i] = keep_text(report, ((const char **)files->items)[i]);
    }
    for (size_t i = 0; i < textures->count; i++) {
        mote_texture *texture = &report->textures[i];
        *texture = *((mote_texture **)textures->items)[i];
        texture->path = keep_text(report, texture->path);
        texture->written = keep_text(report, texture->written);
        texture->missing_paths = keep_texts(report, texture->missing_paths);
        texture->place = keep_place(report, texture->place);
    }
    report->file_count = files->count;
    report->texture_count = textures->count;
    return !report->memory.failed;
}

mote_report *report_create(const LoadLog *log, const Array *files, const Array *textures) {
    mote_report *report = memory_allocate_zeroed(&log->memory.allocator, 1, sizeof *report);
    if (!report) return NULL;
    report->memory.allocator = log->memory.allocator;
    if (add_lists(report, files, textures) && add_log(report, log)) return report;
    mote_report_free(report);
    return NULL;
}

static bool comes_later(mote_place place, mote_place other) {
    return strcmp(place.file, other.file) != 0 || place.line > other.line;
}

bool report_add_error(mote_report *report, mote_place place, const char *message,
                      const char *hint) {
    if (!add_diagnostic(report, MOTE_SEVERITY_ERROR, keep_place(report, place), message,
                        hint ? hint : "")) {
        return false;
    }
    mote_diagnostic **list = (mote_diagnostic **)report->diagnostics.items;
    size_t position = report->diagnostics.count - 1;
    mote_diagnostic *added = list[position];
    for (; position > 0 && comes_later(list[position - 1]->place, place); position--) {
        list[position] = list[position - 1];
    }
    list[position] = added;
    return true;
}

const Fix *report_fixes(const mote_report *report, const mote_diagnostic *diagnostic) {
    for (size_t i = 0; report && i < report->diagnostics.count; i++) {
        const ReportEntry *entry = ((ReportEntry **)report->diagnostics.items)[i];
        if (entry->diagnostic.message == diagnostic->message) return entry->fixes;
    }
    return NULL;
}

const mote_diagnostic *mote_report_diagnostic(const mote_report *report, size_t index) {
    if (!report || index >= report->diagnostics.count) return NULL;
    return ((mote_diagnostic **)report->diagnostics.items)[index];
}

const char *mote_report_file(const mote_report *report, size_t index) {
    return report && index < report->file_count ? report->files[index] : NULL;
}

const mote_texture *mote_report_texture(const mote_report *report, size_t index) {
    return report && index < report->texture_count ? &report->textures[index] : NULL;
}

void mote_report_free(mote_report *report) {
    if (!report) return;
    const mote_allocator allocator = report->memory.allocator;
    array_release(&report->diagnostics, &allocator);
    arena_release(&report->memory);
    memory_release(&allocator, report);
}
