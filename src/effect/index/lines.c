/* Lists a file's lines, with those that the document had no use for, by reading them again. */
#include "effect/index/builder.h"
#include "effect/syntax/ini_lines.h"

typedef struct LineLister {
    IndexBuilder *builder;
    FileBuilder *file;
    const Section *next, *current; /* `current` is null in a section that is not understood */
    Array lines;                   /* of IndexLine */
} LineLister;

/* The start of the line that a span starts in, without its indentation. */
static const char *start_of_code(Span text) {
    return span_trim(span_part(text, span_row_start(text), text.end)).start;
}

/* The end of the line that a span ends in, without its comment. */
static const char *end_of_code(Span text) {
    const char *end = text.end + strcspn(text.end, "\n");
    return span_trim(span_part(text, text.source->code, end)).end;
}

static void add_line(LineLister *lister, IndexLine line) {
    IndexSection *section = builder_section(lister->file, lister->current);
    if (section) section->whole.end = end_of_code(line.is_header ? line.name : line.text);
    line.section = section;
    IndexLine *added = array_push(&lister->lines, &lister->builder->memory.allocator, sizeof line);
    if (added) *added = line;
    lister->builder->memory.failed |= !added;
}

static void on_section(void *user, Span header) {
    LineLister *lister = user;
    const bool is_known = lister->next && lister->next->header.start == header.start;
    lister->current = is_known ? lister->next : NULL;
    if (is_known) {
        builder_section(lister->file, lister->current)->whole.start = start_of_code(header);
        lister->next = lister->next->next;
    }
    add_line(lister, (IndexLine){.is_header = true, .name = header});
}

static void tie_parameter(const LineLister *lister, IndexLine *line) {
    const IndexParameter *parameter = builder_parameter(lister->file, line->name);
    if (!parameter || parameter->name_text.start != line->name.start) return;
    line->parameter = parameter;
    line->value = &parameter->value;
}

static void tie_setting(const LineLister *lister, IndexLine *line) {
    IndexBuilder *builder = lister->builder;
    const Document *included = lister->current->included;
    if (!included) return;
    const Span name = span_part(line->name, line->name.start + 1, line->name.end);
    line->parameter = builder_parameter(&builder->files[included->index], name);
    if (!line->parameter || line->is_broken) return;
    IndexValue *value = arena_allocate(&builder->memory, 1, sizeof *value);
    if (!value) return;
    *value = builder_parameter_value(builder, lister->file->document, line->parameter, line->text);
    line->value = value;
}

static void tie_key(const LineLister *lister, IndexLine *line) {
    const KeyEntry *entry = lister->current->own;
    while (entry && entry->name.start != line->name.start) entry = entry->next;
    if (!entry) return;
    line->key = &lister->file->keys[entry->index];
    line->value = &line->key->value;
}

static void on_key(void *user, Span name, Span text, bool is_broken) {
    LineLister *lister = user;
    IndexLine line = {.is_broken = is_broken, .name = name, .text = text};
    const SectionKind kind = lister->current ? lister->current->kind : SECTION_KINDS;
    if (kind == SECTION_PARAMS) {
        tie_parameter(lister, &line);
    } else if (kind == SECTION_INCLUDE && span_length(name) > 0 && *name.start == '$') {
        tie_setting(lister, &line);
    } else if (kind != SECTION_KINDS) {
        tie_key(lister, &line);
    }
    add_line(lister, line);
}

void builder_add_lines(IndexBuilder *builder, FileBuilder *file) {
    LineLister lister = {.builder = builder, .file = file, .next = file->document->sections};
    LoadLog silent = {.only_count = true};
    ini_lines_read(&file->document->source, &silent, &(IniListener){on_section, on_key, &lister});
    builder->memory.failed |= silent.memory.failed;
    file->file->lines =
        builder_keep(builder, &lister.lines, sizeof(IndexLine), &file->file->line_count);
}
