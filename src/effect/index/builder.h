/* What the files that build an index share. */
#ifndef MOTE_EFFECT_INDEX_BUILDER_H
#define MOTE_EFFECT_INDEX_BUILDER_H

#include "effect/index/index.h"
#include "effect/resolve.h"

/* One document, and where the index keeps its counterparts. */
typedef struct FileBuilder {
    Document *document;
    IndexFile *file;
    IndexSection *sections;
    IndexSection **by_kind[SECTION_KINDS]; /* by a Section's index */
    IndexKey *keys;                        /* by a KeyEntry's index */
} FileBuilder;

/* If memory runs out, the arena's `failed` says so. */
typedef struct IndexBuilder {
    EffectIndex index; /* first, so that the index leads back here */
    Arena memory;
    LoadState load;
    ResolveJob job;
    FileBuilder *files; /* by a Document's index */
    Array uses;         /* of IndexUse */
    Array shaders;      /* of IndexShader */
} IndexBuilder;

static inline IndexSection *builder_section(const FileBuilder *file, const Section *section) {
    return section ? file->by_kind[section->kind][section->index] : NULL;
}

/* The parameter of this name, or NULL. */
static inline const IndexParameter *builder_parameter(const FileBuilder *file, Span name) {
    const ParameterLine *line = name_table_find(&file->document->parameter_names, name);
    return line ? &file->file->parameters[line->index] : NULL;
}

/* ---- values.c ---- */

/* Moves a list's items into the arena, and releases the list. */
const void *builder_keep(IndexBuilder *builder, Array *list, size_t item_size, size_t *count);

IndexValue builder_key_value(IndexBuilder *builder, const Document *document,
                             const KeyEntry *entry);

/* Reads a text of this document as a value for the parameter, which may be another's. */
IndexValue builder_parameter_value(IndexBuilder *builder, const Document *document,
                                   const IndexParameter *parameter, Span text);

/* ---- lines.c and uses.c. Every file has its sections and parameters by then. ---- */

void builder_add_lines(IndexBuilder *builder, FileBuilder *file);
void builder_add_uses(IndexBuilder *builder, const FileBuilder *file);

#endif
