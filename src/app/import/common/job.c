#include "app/import/common/job.h"

#include "app/import/common/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_BYTES = 512, LONGEST_QUOTED_LINE = 160, COMMENT_WIDTH = 96, NUMBER_BYTES = 400 };

/* Each allocation is made on its own, so that a sanitizer sees any write past its end. */
typedef struct Allocation {
    struct Allocation *next;
    max_align_t bytes[];
} Allocation;

const char *job_out_of_memory(ImportJob *job) {
    job->status = MOTE_ERROR_MEMORY;
    job->diagnostic_count = 0;
    return mote_status_text(job->status);
}

void *job_allocate(ImportJob *job, size_t size) {
    Allocation *allocation = calloc(1, sizeof *allocation + size);
    if (!allocation) {
        job_out_of_memory(job);
        return NULL;
    }
    allocation->next = job->memory;
    job->memory = allocation;
    return allocation->bytes;
}

void *job_copy(ImportJob *job, const void *bytes, size_t size) {
    void *copy = job_allocate(job, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

void job_release(Allocation *memory) {
    while (memory) {
        Allocation *next = memory->next;
        free(memory);
        memory = next;
    }
}

const char *job_format(ImportJob *job, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *text = length < 0 ? NULL : job_allocate(job, (size_t)length + 1);
    if (!text) return "";
    va_start(values, format);
    vsnprintf(text, (size_t)length + 1, format, values);
    va_end(values);
    return text;
}

/* A line that holds a whole image, or a whole file, would bury the message. */
static const char *quote_line(ImportJob *job, size_t line) {
    const char *start = line ? job->source : NULL;
    for (; start && line > 1; line--) {
        start = strchr(start, '\n');
        if (start) start++;
    }
    if (!start) return "";
    start += strspn(start, " \t");
    const size_t length = strcspn(start, "\n");
    char quoted[LONGEST_QUOTED_LINE + 1] = "";
    if (length < sizeof quoted) memcpy(quoted, start, length);
    text_sanitize(quoted);
    return job_format(job, "%s", quoted);
}

static void record(ImportJob *job, mote_severity severity, size_t line, const char *message,
                   const char *hint) {
    const char *file = job_format(job, "%s", job->options->path);
    const mote_diagnostic diagnostic = {
        .severity = severity,
        .place = {.file = file, .line = line, .text = quote_line(job, line)},
        .message = message,
        .hint = hint};
    if (job->status == MOTE_OK) job->diagnostics[job->diagnostic_count++] = diagnostic;
}

/* A message is sanitized because it quotes the source, which may hold anything. */
__attribute__((format(printf, 2, 0))) static const char *
make_message(ImportJob *job, const char *format, va_list values) {
    char message[MESSAGE_BYTES];
    vsnprintf(message, sizeof message, format, values);
    text_sanitize(message);
    return job_format(job, "%s", message);
}

bool job_fail(ImportJob *job, size_t line, const char *hint, const char *format, ...) {
    if (job->status != MOTE_OK) return false;
    job->diagnostic_count = 0; /* warnings about a result that will not exist help nobody */
    va_list values;
    va_start(values, format);
    record(job, MOTE_SEVERITY_ERROR, line, make_message(job, format, values), hint);
    va_end(values);
    if (job->status == MOTE_OK) job->status = MOTE_ERROR_INPUT;
    return false;
}

static void write_comment(FILE *text, const char *message) {
    int column = fprintf(text, "; Note:");
    while (*message) {
        const int length = (int)strcspn(message, " ");
        if (column + length >= COMMENT_WIDTH) column = fprintf(text, "\n;      ");
        column += fprintf(text, " %.*s", length, message);
        message += length;
        message += strspn(message, " ");
    }
    fputs(".\n", text);
}

void job_warn(ImportJob *job, size_t line, const char *format, ...) {
    if (job->status != MOTE_OK) return;
    va_list values;
    va_start(values, format);
    const char *message = make_message(job, format, values);
    va_end(values);
    write_comment(job->text, message);
    if (job->diagnostic_count + 1 < LIMIT_DIAGNOSTICS) {
        record(job, MOTE_SEVERITY_WARNING, line, message, "");
    } else if (job->diagnostic_count + 1 == LIMIT_DIAGNOSTICS) {
        record(job, MOTE_SEVERITY_WARNING, 0, "further warnings are only in the comments", "");
    }
}

/* "0,5" can only be a half, but "1,500" could be read two ways. */
static bool has_decimal_comma(const char *digits) {
    const char *comma = strchr(digits, ',');
    if (!comma || strchr(digits, '.')) return false;
    const char *first = digits + strspn(digits, "+-");
    return strspn(comma + 1, "0123456789") != 3 || *first == '0' || comma - first > 3;
}

bool job_read_number(ImportJob *job, const char *text, const char *key, size_t line,
                     double *number) {
    char copy[NUMBER_BYTES] = "";
    size_t length = strlen(text);
    const bool quoted = length > 2 && text[0] == '"' && text[length - 1] == '"';
    if (quoted) length -= 2;
    if (length < sizeof copy) snprintf(copy, sizeof copy, "%.*s", (int)length, text + quoted);
    const bool has_comma = has_decimal_comma(copy);
    if (has_comma) copy[strcspn(copy, ",")] = '.';

    char *end = copy;
    if (!copy[strspn(copy, "0123456789+-.eE")]) *number = strtod(copy, &end);
    if (end == copy || *end) {
        const char *hint = strchr(copy, ',') ? "write a decimal point, and no other separator" : "";
        return job_fail(job, line, hint, "%s must be a number, but is '%.40s'", key, text);
    }
    if (!(fabs(*number) <= LIMIT_NUMBER)) {
        return job_fail(job, line, "", "%s is %.40s, beyond the limit of 1e9", key, text);
    }
    if (has_comma) job_warn(job, line, "%s is '%.40s', which is read as %.40s", key, text, copy);
    return true;
}
