/* Runs the first stages of a load, and copies its sections, keys and parameters into an index. */
#include "effect/index/builder.h"

/* ---- Sections and keys ---- */

static void start_file(IndexBuilder *builder, FileBuilder *file) {
    Arena *memory = &builder->memory;
    const Document *document = file->document;
    size_t count = 0;
    for (size_t kind = 0; kind < SECTION_KINDS; kind++) {
        count += document->counts[kind];
        file->by_kind[kind] =
            (IndexSection **)arena_allocate(memory, document->counts[kind], sizeof(IndexSection *));
    }
    file->sections = arena_allocate(memory, count, sizeof(IndexSection));
    file->keys = arena_allocate(memory, document->entry_count, sizeof(IndexKey));
    if (memory->failed) return;
    *file->file =
        (IndexFile){&document->source, .sections = file->sections, .section_count = count};
    IndexSection *next = file->sections;
    for (const Section *section = document->sections; section; section = section->next)
        file->by_kind[section->kind][section->index] = next++;
}

static void add_keys(IndexBuilder *builder, const FileBuilder *file, const Section *section) {
    IndexSection *added = builder_section(file, section);
    size_t room = section->entry_count;
    for (const KeyEntry *entry = section->own; entry; entry = entry->next) room++;
    added->keys = (const IndexKey **)arena_allocate(&builder->memory, room, sizeof(IndexKey *));
    if (!added->keys) return;
    for (const KeyEntry *entry = section->own; entry; entry = entry->next) {
        IndexKey *key = &file->keys[entry->index];
        *key = (IndexKey){entry->key, added, entry->name,
                          builder_key_value(builder, file->document, entry), entry->is_guessed};
        added->keys[added->key_count++] = key;
    }
    added->own_count = added->key_count;
    for (size_t i = 0; i < section->entry_count; i++) {
        const KeyEntry *entry = section->entries[i];
        if (entry->owner != section) added->keys[added->key_count++] = &file->keys[entry->index];
    }
}

static void add_sections(IndexBuilder *builder, const FileBuilder *file) {
    for (const Section *section = file->document->sections; section; section = section->next) {
        const Document *included = section->included;
        *builder_section(file, section) =
            (IndexSection){.kind = section->kind,
                           .name = section->name,
                           .header = section->header,
                           .name_text = section->name_text,
                           .whole = section->header,
                           .file = file->file,
                           .base = builder_section(file, section->base),
                           .included = included ? builder->files[included->index].file : NULL};
        add_keys(builder, file, section);
    }
}

/* ---- Parameters and emitters ---- */

static void add_parameters(IndexBuilder *builder, const FileBuilder *file) {
    const Document *document = file->document;
    const size_t count = document->parameters.count;
    IndexParameter *added = arena_allocate(&builder->memory, count, sizeof *added);
    for (size_t i = 0; added && i < count; i++) {
        const ParameterLine *line = ((ParameterLine **)document->parameters.items)[i];
        const ParameterValue *value = &builder->job.values[document->index].parameters[i];
        added[i] =
            (IndexParameter){.name = line->name,
                             .name_text = line->name_text,
                             .file = file->file,
                             .value.text = line->file_text,
                             .range_text = line->range,
                             .is_valid = value->is_valid,
                             .is_color = value->quantity.count > 1 && !resolve_is_vector(value),
                             .quantity = value->quantity,
                             .range = value->range};
        if (line->is_broken) continue;
        added[i].value = builder_parameter_value(builder, document, &added[i], line->file_text);
    }
    file->file->parameters = added;
    file->file->parameter_count = count;
}

static void add_emitters(IndexBuilder *builder, IndexEmitter *emitters, const IndexFile *file,
                         const char *prefix) {
    for (size_t i = 0; i < file->section_count; i++) {
        const IndexSection *section = &file->sections[i];
        if (section->kind != SECTION_EMITTER && !section->included) continue;
        const char *name = resolve_full_name(&builder->memory, prefix, section->name);
        if (section->included) {
            add_emitters(builder, emitters, section->included, name);
        } else {
            emitters[builder->index.emitter_count++] = (IndexEmitter){name, section};
        }
    }
}

/* ---- The whole ---- */

static void build(IndexBuilder *builder) {
    Arena *memory = &builder->memory;
    Document **documents = (Document **)builder->load.documents.items;
    const size_t count = builder->load.documents.count;
    IndexFile *files = arena_allocate(memory, count, sizeof *files);
    IndexEmitter *emitters =
        arena_allocate(memory, documents[0]->totals.emitters, sizeof *emitters);
    builder->files = arena_allocate(memory, count, sizeof *builder->files);
    for (size_t i = 0; i < count && !memory->failed; i++) {
        builder->files[i] = (FileBuilder){.document = documents[i], .file = &files[i]};
        start_file(builder, &builder->files[i]);
    }
    for (size_t i = 0; i < count && !memory->failed; i++) {
        add_parameters(builder, &builder->files[i]);
        add_sections(builder, &builder->files[i]);
    }
    for (size_t i = 0; i < count && !memory->failed; i++) {
        builder_add_lines(builder, &builder->files[i]);
        builder_add_uses(builder, &builder->files[i]);
    }
    EffectIndex *index = &builder->index;
    *index = (EffectIndex){.files = files, .emitters = emitters, .file_count = count};
    index->uses = builder_keep(builder, &builder->uses, sizeof(IndexUse), &index->use_count);
    index->shaders =
        builder_keep(builder, &builder->shaders, sizeof(IndexShader), &index->shader_count);
    if (!memory->failed) add_emitters(builder, emitters, files, NULL);
}

static void load_and_build(IndexBuilder *builder, const char *path,
                           const mote_load_options *options) {
    Arena *memory = &builder->memory;
    LoadState *load = &builder->load;
    file_tree_read(load, path, options);
    if (memory->failed || load->is_past_limit || load->documents.count == 0) return;
    builder->job = (ResolveJob){
        .documents = &load->documents, .log = &load->log, .memory = memory, .scratch = memory};
    resolve_values(&builder->job);
    if (memory->failed) return;
    resolve_trace_vectors(&builder->job);
    build(builder);
}

EffectIndex *index_create(const char *path, const mote_load_options *options) {
    mote_load_options chosen = options ? *options : mote_load_defaults();
    chosen.decoder = NULL;
    chosen.surfaces = true;
    IndexBuilder *builder = memory_allocate_zeroed(&chosen.allocator, 1, sizeof *builder);
    if (!builder) return NULL;
    builder->memory.allocator = builder->load.log.memory.allocator = chosen.allocator;
    builder->load.memory = &builder->memory;
    load_and_build(builder, path, &chosen);
    if (!builder->memory.failed && !builder->load.log.memory.failed) return &builder->index;
    index_free(&builder->index);
    return NULL;
}

void index_free(EffectIndex *index) {
    if (!index) return;
    IndexBuilder *builder = (IndexBuilder *)index;
    LoadState *load = &builder->load;
    const mote_allocator allocator = builder->memory.allocator;
    for (size_t i = 0; i < load->documents.count; i++)
        array_release(&((Document **)load->documents.items)[i]->parameters, &allocator);
    array_release(&load->documents, &allocator);
    array_release(&load->paths, &allocator);
    array_release(&load->textures, &allocator);
    arena_release(&load->log.memory);
    arena_release(&builder->memory);
    memory_release(&allocator, builder);
}
