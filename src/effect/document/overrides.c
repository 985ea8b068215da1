/* The host's "parameter=value" and "section.key=value", which act as an edit would. */
#include "effect/document/document.h"

#include "base/spelling.h"
#include "effect/syntax/ini_lines.h"

#define OVERRIDE_PATH "--set"
#define OVERRIDE_FORMS "write PARAMETER=VALUE, or SECTION.KEY=VALUE"

bool key_override_read(LoadState *load, const char *text, size_t order, KeyOverride *override) {
    SourceText *source = arena_allocate(load->memory, 1, sizeof *source);
    if (!source) return false;
    *source = (SourceText){.path = OVERRIDE_PATH, .order = order, .is_override = true};
    if (strlen(text) > LIMIT_LINE_BYTES) {
        notes_error(&load->notes, (Span){.source = source}, "",
                    "this is longer than the limit of %d KiB on a line", LIMIT_LINE_BYTES >> 10);
        return false;
    }
    if (!source_decode(source, text, strlen(text), load->memory)) return false;
    const Span whole = {source, source->code, source->code + source->size};
    if (!ini_lines_check_characters(whole, &load->notes)) return false;
    Span rest = whole;
    override->path = span_split(&rest, '=');
    override->text = ini_lines_unquote(span_trim(rest));
    if (span_find(whole, '=') < whole.end && span_length(override->path) > 0) return true;
    notes_error(&load->notes, whole, OVERRIDE_FORMS, "expected a name, '=' and a value");
    return false;
}

const Section *key_override_descend(const Document *file, KeyOverride *override) {
    Span rest = override->path;
    const Section *named = name_table_find(&file->section_names, span_split(&rest, '.'));
    if (!named || named->kind != SECTION_INCLUDE || rest.start == rest.end) return NULL;
    if (keys_find(SECTION_INCLUDE, rest)) return NULL;
    override->path = rest;
    return named;
}

static Phrase hint_for_name(const Document *file, Span name) {
    Spelling search = spelling_start(name.start, span_length(name));
    for (size_t i = 0; i < file->parameters.count; i++) {
        spelling_offer(&search, ((ParameterLine **)file->parameters.items)[i]->name);
    }
    if (search.nearest) return phrase_suggestion(search.nearest);
    for (const Section *each = file->sections; each; each = each->next) {
        if (each->kind != SECTION_EMITTER || !keys_find(SECTION_EMITTER, name)) continue;
        return phrase_format("for an emitter's key, write %s.%s", each->name,
                             phrase_excerpt(name).text);
    }
    return phrase_format(OVERRIDE_FORMS);
}

static void override_parameter(LoadState *load, const Document *file, Span name, Span text) {
    if (name.start < name.end && *name.start == '$') name.start++;
    ParameterLine *line = name_table_find(&file->parameter_names, name);
    if (line) {
        line->text = text;
    } else {
        notes_error(&load->notes, name, hint_for_name(file, name).text, "unknown parameter '%s'",
                    phrase_excerpt(name).text);
    }
}

/* An emitter may be called "effect" or "camera" too; the key then decides. */
static Section *find_section(LoadState *load, Document *file, Span name, Span key) {
    Section *named = name_table_find(&file->section_names, name);
    if (named && keys_find(named->kind, key)) return named;
    for (SectionKind kind = SECTION_EFFECT; kind <= SECTION_CAMERA; kind++) {
        if (!span_is(name, keys_section_word(kind))) continue;
        if (file->singles[kind]) return file->singles[kind];
        return document_add_section(load, file, kind, name, (Span){0});
    }
    if (named) return named;
    const char *nearest = document_nearest_section(load, file, name, ~0U);
    notes_error(&load->notes, name, nearest ? phrase_suggestion(nearest).text : OVERRIDE_FORMS,
                "there is no section named '%s'", phrase_excerpt(name).text);
    return NULL;
}

static void override_key(LoadState *load, Document *file, Section *owner, Span name, Span text) {
    const KeyRow *key = keys_find(owner->kind, name);
    if (!key) {
        document_reject_key(load, owner, name);
        return;
    }
    KeyEntry *entry = section_own_entry(owner, key->id);
    if (!entry) entry = document_add_entry(load, file, owner, key);
    if (!entry) return;
    entry->name = name;
    entry->text = text;
    entry->is_broken = entry->is_guessed = false;
}

void key_override_apply(LoadState *load, Document *file, KeyOverride override) {
    if (key_override_descend(file, &override)) return;
    Span rest = override.path;
    const Span first = span_split(&rest, '.');
    if (span_find(override.path, '.') == override.path.end) {
        override_parameter(load, file, first, override.text);
    } else if (span_is(first, "params") && !name_table_find(&file->section_names, first)) {
        override_parameter(load, file, rest, override.text);
    } else {
        Section *owner = find_section(load, file, first, rest);
        if (owner) override_key(load, file, owner, rest, override.text);
    }
}
