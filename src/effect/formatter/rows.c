/* Listens to the loader's line splitter, and reads from the comments that it blanks where each
 * line's content ends. */
#include "effect/formatter/rows.h"

#include "effect/keys/keys.h"
#include "effect/syntax/ini_lines.h"

typedef struct RowReader {
    Rows *rows;
    LoadLog log;
    size_t warnings_seen;
    unsigned section; /* a SectionKind, or SPAN_NOT_LISTED */
} RowReader;

/* The same part of the source's text, which still has its comments. */
static Span written(Span code) {
    const char *start = code.source->text + (code.start - code.source->code);
    return span_part(code, start, start + span_length(code));
}

static Span code_line(const SourceText *source, size_t index) {
    const uint32_t *bounds = &source->line_starts[index];
    return (Span){source, source->code + bounds[0], source->code + bounds[1] - 1};
}

/* A text or a path is taken just as it stands, with the spaces around any break in it. */
static bool is_taken_as_written(const RowReader *reader, Span name) {
    if (reader->section == SPAN_NOT_LISTED) return true;
    const SectionKind section =
        reader->section == SECTION_TEMPLATE ? SECTION_EMITTER : (SectionKind)reader->section;
    const KeyRow *key = keys_find(section, name);
    if (!key || key->kind == KIND_FORCES || key->kind == KIND_COLLIDERS) return false;
    return key->kind >= KIND_MESH || key->kind == KIND_PALETTE;
}

static void on_section(void *user, Span header) {
    RowReader *reader = user;
    const size_t index = span_line(header) - 1;
    const Span content = span_trim(code_line(header.source, index));
    const Span word = span_part(header, header.start, span_name_end(header, true));
    reader->section = span_position_in(word, SECTION_WORDS);
    reader->rows->is_effect |= reader->section != SPAN_NOT_LISTED;
    reader->warnings_seen = reader->log.warnings.total;
    Row *row = &reader->rows->at[index];
    row->starts_section = true;
    const bool is_whole = *content.start == '[' && span_find(content, ']') == content.end - 1;
    row->kind = is_whole ? ROW_HEADER : ROW_KEPT;
}

/* A warning is about a `;` that was meant to divide a list, and a space would silence it. */
static void on_key(void *user, Span key, Span value, bool is_broken) {
    RowReader *reader = user;
    const size_t first = span_line(key) - 1;
    const size_t last = span_line(span_part(value, value.end, value.end)) - 1;
    const bool is_kept = is_broken || reader->log.warnings.total > reader->warnings_seen ||
                         (last > first && is_taken_as_written(reader, key));
    /* After a list that is cut short the next key has been read too, so a warning may be its. */
    const bool has_read_on = is_broken && span_length(value) > 0 && strchr(",|", value.end[-1]);
    if (!has_read_on) reader->warnings_seen = reader->log.warnings.total;
    Row *rows = reader->rows->at;
    for (size_t i = first; i <= last; i++) rows[i].kind = is_kept ? ROW_KEPT : ROW_CONTINUED;
    if (is_kept) return;
    rows[first].kind = ROW_KEY;
    rows[first].key = written(key);
}

static void find_parts(Row *row, Span code) {
    const Span content = written(span_trim(code));
    row->line = written(code);
    row->body = content;
    const char *content_end = span_length(content) > 0 ? content.end : row->line.start;
    row->comment = span_trim(span_part(content, content_end, row->line.end));
    if (row->kind == ROW_REMARK && span_length(content) > 0) row->kind = ROW_KEPT;
    if (span_length(code) > LIMIT_LINE_BYTES) row->kind = ROW_KEPT;
    if (row->kind != ROW_KEY) return;
    const char *divider = span_trim(span_part(content, row->key.end, content.end)).start;
    row->divider = span_part(content, divider, divider + 1);
    row->body = span_trim(span_part(content, divider + 1, content.end));
}

bool rows_read(Rows *rows, const void *bytes, size_t size, Arena *memory) {
    *rows = (Rows){.source.path = ""};
    if (!source_decode(&rows->source, bytes, size, memory)) return false;
    rows->count = rows->source.line_count;
    if (rows->count > ROWS_LIMIT) return false;
    rows->at = arena_allocate(memory, rows->count, sizeof *rows->at);
    if (!rows->at) return false;
    for (size_t i = 0; i < rows->count; i++) rows->at[i].kind = ROW_REMARK;

    RowReader reader = {.rows = rows, .log.only_count = true, .section = SPAN_NOT_LISTED};
    ini_lines_read(&rows->source, &reader.log, &(IniListener){on_section, on_key, &reader});
    for (size_t i = 0; i < rows->count; i++) find_parts(&rows->at[i], code_line(&rows->source, i));
    memory->failed |= reader.log.memory.failed;
    return !memory->failed;
}

static bool is_same_text(Span one, Span other) {
    const size_t length = span_length(one);
    return length == span_length(other) && (length == 0 || !memcmp(one.start, other.start, length));
}

bool rows_say_the_same(const Row *one, const Row *other) {
    return one->kind == other->kind && is_same_text(one->key, other->key) &&
           is_same_text(one->body, other->body) && is_same_text(one->comment, other->comment);
}
