/* Applies the host's "parameter=value" and "section.key=value", which act as an edit would. */
#include "effect/document/document.h"

#include "base/spelling.h"
#include "effect/syntax/ini_lines.h"

#define OVERRIDE_PATH "--set"
#define OVERRIDE_FORMS "write PARAMETER=VALUE, or SECTION.KEY=VALUE"

bool override_read(LoadState *load, const char *text, size_t order, KeyOverride *override) {
    SourceText *source = arena_allocate(load->memory, 1, sizeof *source);
    if (!source) return false;
    *source = (SourceText){.path = OVERRIDE_PATH, .order = order, .is_override = true};
    if (strlen(text) > LIMIT_LINE_BYTES) {
        log_error(&load->log, (Span){.source = source}, "",
                  "this is longer than the limit of %d KiB on a line", LIMIT_LINE_BYTES >> 10);
        return false;
    }
    if (!source_decode(source, text, strlen(text), load->memory)) return false;
    const Span whole = {source, source->code, source->code + source->size};
    if (!ini_lines_check_characters(whole, &load->log)) return false;
    Span rest = whole;
    override->path = span_split(&rest, '=');
    override->text = ini_lines_unquote(span_trim(rest));
    if (span_find(whole, '=') < whole.end && span_length(override->path) > 0) return true;
    log_error(&load->log, whole, OVERRIDE_FORMS, "expected a name, '=' and a value");
    return false;
}

const Section *override_descend(const Document *document, KeyOverride *override) {
    Span rest = override->path;
    const Section *named = name_table_find(&document->section_names, span_split(&rest, '.'));
    if (!named || named->kind != SECTION_INCLUDE || rest.start == rest.end) return NULL;
    if (keys_find(SECTION_INCLUDE, rest)) return NULL;
    override->path = rest;
    return named;
}

static Phrase hint_for_name(const Document *document, Span name) {
    Spelling search = spelling_start(name.start, span_length(name));
    for (size_t i = 0; i < document->parameters.count; i++) {
        spelling_offer(&search, ((ParameterLine **)document->parameters.items)[i]->name);
    }
    if (search.nearest) return phrase_suggestion(search.nearest);
    for (const Section *section = document->sections; section; section = section->next) {
        if (section->kind != SECTION_EMITTER || !keys_find(SECTION_EMITTER, name)) continue;
        return phrase_format("for an emitter's key, write %s.%s", section->name,
                             phrase_excerpt(name).text);
    }
    return phrase_format(OVERRIDE_FORMS);
}

static void override_parameter(LoadState *load, const Document *document, Span name, Span text) {
    if (name.start < name.end && *name.start == '$') name.start++;
    ParameterLine *line = name_table_find(&document->parameter_names, name);
    if (line) {
        line->text = text;
        line->setting = (Span){0};
    } else {
        log_error(&load->log, name, hint_for_name(document, name).text, "unknown parameter '%s'",
                  phrase_excerpt(name).text);
    }
}

/* The first section of this name that has the key, or else the first of this name. */
static Section *find_named(Document *document, Span name, Span key) {
    static const SectionKind kinds[] = {SECTION_EMITTER, SECTION_MESH, SECTION_TEXTURE};
    Section *first = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Section *named = name_table_find(document_names(document, kinds[i]), name);
        if (named && keys_find(named->kind, key)) return named;
        if (!first) first = named;
    }
    return first;
}

/* Takes the name from "mesh.NAME.key" or "texture.NAME.key", which no other section can hide. */
static Section *find_by_kind(Document *document, Span word, Span *rest) {
    for (SectionKind kind = SECTION_MESH; kind <= SECTION_TEXTURE; kind++) {
        Span key = *rest;
        Section *named = name_table_find(document_names(document, kind), span_split(&key, '.'));
        if (!named || key.start == key.end || !span_is(word, keys_section_word(kind))) continue;
        *rest = key;
        return named;
    }
    return NULL;
}

/* An emitter may be called "effect", "camera" or "light" too; the key then decides. */
static Section *find_section(LoadState *load, Document *document, Span name, Span key) {
    Section *named = find_named(document, name, key);
    if (named && keys_find(named->kind, key)) return named;
    for (SectionKind kind = SECTION_EFFECT; kind < SECTION_PARAMS; kind++) {
        if (!span_is(name, keys_section_word(kind)) || (named && !keys_find(kind, key))) continue;
        if (document->singles[kind]) return document->singles[kind];
        return document_add_section(load, document, kind, name, (Span){0});
    }
    if (named) return named;
    if (name_table_find(&document->parameter_names, name)) {
        log_error(&load->log, name, "set all of it at once, as in aim=2,1,0",
                  "'%s' is a parameter, and has no keys", phrase_excerpt(name).text);
        return NULL;
    }
    const char *nearest = document_nearest_section(load, document, name, ~0U);
    log_error(&load->log, name, nearest ? phrase_suggestion(nearest).text : OVERRIDE_FORMS,
              "there is no section named '%s'", phrase_excerpt(name).text);
    return NULL;
}

void override_apply(LoadState *load, Document *document, KeyOverride override) {
    if (override_descend(document, &override)) return;
    Span rest = override.path;
    const Span first = span_split(&rest, '.');
    if (span_find(override.path, '.') == override.path.end) {
        override_parameter(load, document, first, override.text);
    } else if (span_is(first, "params") && !name_table_find(&document->section_names, first)) {
        override_parameter(load, document, rest, override.text);
    } else {
        Section *section = find_by_kind(document, first, &rest);
        if (!section) section = find_section(load, document, first, rest);
        const KeyRow *key = section ? keys_find(section->kind, rest) : NULL;
        if (key) document_set_entry(load, document, section, key, rest, override.text);
        if (section && !key) document_reject_key(load, section, rest);
    }
}
