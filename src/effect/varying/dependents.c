#include "effect/varying/dependents.h"

#include "effect/syntax/lexer.h"
#include "effect/varying/evaluate.h"

typedef struct Finder {
    Dependents *dependents;
    const Model *model;
    Arena *memory, *scratch;
    FormulaDraft *draft;
    LoadLog *log;
} Finder;

static ParameterSet set_of_name(const Finder *finder, const Document *document, Span name) {
    const ParameterLine *line = name_table_find(&document->parameter_names, name);
    return line ? finder->dependents->documents[document->index].lines[line->index].on : 0;
}

static ParameterSet set_of_text(const Finder *finder, const Document *document, Span text) {
    ParameterSet set = 0;
    if (span_length(text) == 0) return set;
    for (ValueLexer lexer = lexer_start(text); lexer.kind != TOKEN_END; lexer_advance(&lexer)) {
        if (lexer.kind == TOKEN_PARAMETER)
            set |= set_of_name(finder, document, lexer_parameter_name(&lexer));
    }
    return set;
}

static ParameterSet set_of_entry(const Finder *finder, const Document *document,
                                 const KeyEntry *entry) {
    return entry ? finder->dependents->documents[document->index].entries[entry->index].on : 0;
}

/* ---- Formulas ---- */

/* A context in which the parser writes down the formula of the next value that it reads. */
static ValueContext start_formula(const Finder *finder, const Document *document) {
    finder->draft->count = 0;
    finder->draft->is_abandoned = false;
    return (ValueContext){finder->log,
                          finder->scratch,
                          &document->parameters,
                          &document->parameter_names,
                          .values = finder->model->values[document->index].parameters,
                          .draft = finder->draft};
}

static Formula keep_formula(const Finder *finder) {
    const FormulaDraft *draft = finder->draft;
    if (draft->is_abandoned) return (Formula){0};
    return (Formula){draft->count,
                     arena_copy(finder->memory, draft->steps, draft->count, sizeof *draft->steps)};
}

static Dependence study_line(const Finder *finder, const Document *document, const char *name,
                             Span text) {
    const ParameterSet on = set_of_text(finder, document, text);
    if (on == 0) return (Dependence){0};
    const ValueContext context = start_formula(finder, document);
    value_read_parameter(&context, name, text);
    return (Dependence){on, keep_formula(finder)};
}

static Dependence study_entry(const Finder *finder, const Document *document,
                              const KeyEntry *entry) {
    const ParameterSet on = set_of_text(finder, document, entry->text);
    if (on == 0 || !evaluate_knows(entry->key)) return (Dependence){.on = on};
    const ValueContext context = start_formula(finder, document);
    value_read(&context, entry->key, entry->text);
    return (Dependence){on, keep_formula(finder)};
}

/* ---- Documents ---- */

static void study_parameters(const Finder *finder, const Document *document,
                             LineDependence *lines) {
    for (size_t i = 0; i < document->parameters.count; i++) {
        const ParameterLine *line = document->parameter_order[i];
        LineDependence *found = &lines[line->index];
        found->own = study_line(finder, document, line->name, line->text);
        found->setting = study_line(finder, document->setter, line->name, line->setting);
        found->on = found->own.on | found->setting.on;
        if (document->index == 0) found->on |= (ParameterSet)1 << parameter_group(line->index);
    }
}

static void study_entries(const Finder *finder, const Document *document, Dependence *entries) {
    const KeyValue *values = finder->model->values[document->index].entries;
    for (const Section *section = document->sections; section; section = section->next) {
        for (const KeyEntry *entry = section->own; entry; entry = entry->next) {
            if (!values[entry->index].varies) continue;
            entries[entry->index] = study_entry(finder, document, entry);
            if (entries[entry->index].on == 0) continue;
            VaryingEntry *added =
                array_push(&finder->dependents->entries, &finder->memory->allocator, sizeof *added);
            finder->memory->failed |= !added;
            if (added) *added = (VaryingEntry){entries[entry->index].on, document, entry};
        }
    }
}

static void study_document(const Finder *finder, const Document *document) {
    Arena *memory = finder->memory;
    const DocumentValues *values = &finder->model->values[document->index];
    const size_t lines = document->parameters.count, entries = document->entry_count;
    DocumentDependents *found = &finder->dependents->documents[document->index];
    found->written_parameters =
        arena_copy(memory, values->parameters, lines, sizeof(ParameterValue));
    found->written_entries = arena_copy(memory, values->entries, entries, sizeof(KeyValue));
    found->lines = arena_allocate(memory, lines, sizeof *found->lines);
    found->entries = arena_allocate(memory, entries, sizeof *found->entries);
    if (memory->failed) return;
    study_parameters(finder, document, found->lines);
    study_entries(finder, document, found->entries);
}

/* ---- Uses ---- */

static void add_use(const Finder *finder, VaryingUse use) {
    if (use.on == 0) return;
    VaryingUse *added =
        array_push(&finder->dependents->uses, &finder->memory->allocator, sizeof use);
    finder->memory->failed |= !added;
    if (added) *added = use;
}

static void add_uses(const Finder *finder, const Document *document, const Section *section,
                     uint32_t emitter) {
    for (size_t i = 0; i < section->entry_count; i++) {
        const KeyEntry *entry = section->entries[i];
        add_use(finder, (VaryingUse){set_of_entry(finder, document, entry), document, section,
                                     entry, emitter});
    }
}

/* A material takes a texture's tiling, and a shader's parameters. */
static ParameterSet set_of_reference(const Finder *finder, const Document *document,
                                     const Reference *named) {
    ParameterSet set =
        set_of_entry(finder, document, section_entry(named->section, KEY_TEXTURE_TILE));
    for (size_t i = 0; named->shader && i < named->shader->parameter_count; i++)
        set |= set_of_name(finder, document, named->shader->parameters[i].name);
    return set;
}

static ParameterSet set_of_materials(const Finder *finder, const Document *document,
                                     const Section *emitter) {
    const KeyId *others =
        KEYS(KEY_DISTORTION, KEY_TRAIL_ALPHA_OVER_LENGTH, KEY_TRAIL_COLOR_OVER_LENGTH);
    ParameterSet set = 0;
    for (size_t i = 0; i < emitter->entry_count; i++) {
        const KeyEntry *entry = emitter->entries[i];
        if (keys_is_step(entry->key) || keys_include(others, entry->key->id))
            set |= set_of_entry(finder, document, entry);
        for (uint32_t j = 0; j < entry->reference_count; j++)
            set |= set_of_reference(finder, document, &entry->references[j]);
    }
    return set;
}

static void add_emitter_uses(const Finder *finder, uint32_t index) {
    const ModelEmitter *emitter = &finder->model->emitters[index];
    const Document *document = finder->model->scopes[emitter->scope].document;
    add_uses(finder, document, emitter->section, index);
    if (!emitter->material && !emitter->trail_material) return;
    add_use(finder, (VaryingUse){set_of_materials(finder, document, emitter->section), document,
                                 emitter->section, NULL, index});
}

void dependents_find(Dependents *dependents, const Array *documents, const Model *model,
                     Arena *memory, Arena *scratch) {
    LoadLog log = {.only_count = true};
    const Finder finder = {
        dependents, model, memory, scratch, arena_allocate(scratch, 1, sizeof(FormulaDraft)), &log};
    dependents->documents = arena_allocate(memory, documents->count, sizeof(DocumentDependents));
    for (size_t i = 0; i < documents->count && finder.draft && !memory->failed; i++) {
        const Document *document = ((Document **)documents->items)[i];
        study_document(&finder, document);
        for (const Section *section = document->sections; section && !memory->failed;
             section = section->next) {
            if (section->kind != SECTION_EMITTER && section->kind != SECTION_TEMPLATE)
                add_uses(&finder, document, section, MODEL_NONE);
        }
    }
    for (uint32_t i = 0; i < model->emitter_count && finder.draft && !memory->failed; i++)
        add_emitter_uses(&finder, i);
}

void dependents_release(Dependents *dependents, const mote_allocator *allocator) {
    array_release(&dependents->entries, allocator);
    array_release(&dependents->uses, allocator);
}
