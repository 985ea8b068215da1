/* Lists where a file and its shaders use parameters, sections and other files. */
#include "effect/index/builder.h"
#include "effect/syntax/lexer.h"

typedef struct UseLister {
    IndexBuilder *builder;
    const FileBuilder *file;
    NameTable shaders; /* those that have been listed for this file */
} UseLister;

static void add_use(const UseLister *lister, IndexUse use) {
    IndexBuilder *builder = lister->builder;
    if (span_length(use.text) == 0) return;
    use.file = lister->file->file;
    IndexUse *added = array_push(&builder->uses, &builder->memory.allocator, sizeof use);
    if (added) *added = use;
    builder->memory.failed |= !added;
}

static void add_parameter(const UseLister *lister, Span name) {
    add_use(lister, (IndexUse){.text = name, .parameter = builder_parameter(lister->file, name)});
}

/* ---- Lines, whether the document has a use for them or not ---- */

static void add_sections(const UseLister *lister, Span names) {
    while (names.start < names.end) {
        const Span name = span_split(&names, ',');
        const Section *named = name_table_find(&lister->file->document->section_names, name);
        add_use(lister, (IndexUse){.text = name, .section = builder_section(lister->file, named)});
    }
}

/* Any other name there is a built-in's or a file's. */
static void add_surfaces(const UseLister *lister, const KeyRow *row, Span names) {
    const NameTable *sections = document_names(lister->file->document, keys_named_section(row));
    while (names.start < names.end) {
        const Span name = references_take_name(row, &names);
        const Section *named = name_table_find(sections, name);
        if (named)
            add_use(lister,
                    (IndexUse){.text = name, .section = builder_section(lister->file, named)});
    }
}

static void add_from_line(const UseLister *lister, const IndexLine *line) {
    const KeyRow *row = line->section ? keys_find(line->section->kind, line->name) : NULL;
    if (line->parameter && line->section && line->section->kind == SECTION_INCLUDE) {
        const Span name = span_part(line->name, line->name.start + 1, line->name.end);
        add_use(lister, (IndexUse){.text = name, .parameter = line->parameter});
    }
    if (row && row->kind >= KIND_EMITTER) {
        add_sections(lister, line->text);
    } else if (row && keys_named_section(row) != SECTION_KINDS) {
        add_surfaces(lister, row, line->text);
    }
    if (row && row->kind >= KIND_TEXT) return;
    for (ValueLexer lexer = lexer_start(line->text); lexer.kind != TOKEN_END; lexer_advance(&lexer))
        if (lexer.kind == TOKEN_PARAMETER) add_parameter(lister, lexer_parameter_name(&lexer));
}

/* ---- What names a file ---- */

/* A load reads only the shaders that are drawn with, but the others name parameters too. */
static void add_from_shader(UseLister *lister, const KeyEntry *entry, Reference reference) {
    LoadState *load = &lister->builder->load;
    const Span path = span_of_text(reference.file.path);
    if (name_table_find(&lister->shaders, path)) return;
    shader_file_read(load, entry, &reference);
    ShaderFile *shader = name_table_find(&load->shader_paths, path);
    if (!shader || shader->fault || !shader->source.code) return;
    name_table_add(&lister->shaders, load->memory, path.start, shader);
    const SourceText *source = &shader->source;
    IndexShader *added =
        array_push(&lister->builder->shaders, &load->memory->allocator, sizeof *added);
    if (added) *added = (IndexShader){source, lister->file->file};
    load->memory->failed |= !added;
    for (const char *mark = source->code; (mark = strchr(mark, '$')); mark++) {
        const Span rest = {source, mark + 1, source->code + source->size};
        add_parameter(lister, span_part(rest, rest.start, span_name_end(rest, false)));
    }
}

static void add_from_entry(UseLister *lister, const KeyEntry *entry) {
    const Document *included = entry->owner->included;
    if (entry->key->id == KEY_INCLUDE_FILE && included)
        add_use(lister, (IndexUse){.text = entry->text, .path = included->source.path});
    for (uint32_t i = 0; i < entry->reference_count; i++) {
        const Reference *reference = &entry->references[i];
        if (reference->section || !reference->file.path) continue;
        add_use(lister, (IndexUse){.text = reference->text, .path = reference->file.path});
        const bool is_shader =
            entry->key->kind == KIND_FILE && entry->key->section == SECTION_EMITTER;
        if (is_shader) add_from_shader(lister, entry, *reference);
    }
}

void builder_add_uses(IndexBuilder *builder, const FileBuilder *file) {
    UseLister lister = {.builder = builder, .file = file};
    for (size_t i = 0; i < file->file->line_count; i++) {
        if (!file->file->lines[i].is_header) add_from_line(&lister, &file->file->lines[i]);
    }
    for (const Section *section = file->document->sections; section; section = section->next) {
        for (const KeyEntry *entry = section->own; entry; entry = entry->next)
            add_from_entry(&lister, entry);
    }
}
