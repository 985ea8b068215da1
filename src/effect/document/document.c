/* Builds a document from a file's lines: its sections, their entries, and its parameters. */
#include "effect/document/document.h"

#include "base/spelling.h"
#include "effect/syntax/ini_lines.h"
#include "effect/text/unicode.h"

/* A file may hold a million forces, and a hint is not worth searching them all. */
enum { MOST_CANDIDATES = 2 * LIMIT_EMITTERS };

typedef struct DocumentReader {
    LoadState *load;
    Document *document;
    Section *current; /* null before the first, and in one that is not understood */
    bool has_met_section;
} DocumentReader;

/* ---- Looking things up ---- */

KeyEntry *section_own_entry(const Section *section, KeyId id) {
    KeyEntry *entry = section->own;
    while (entry && entry->key->id != id) entry = entry->next;
    return entry;
}

KeyEntry *section_entry(const Section *section, KeyId id) {
    for (size_t i = 0; section && i < section->entry_count; i++) {
        if (section->entries[i]->key->id == id) return section->entries[i];
    }
    return NULL;
}

bool section_has_any(const Section *section, const KeyId *keys) {
    while (*keys != KEY_NONE && !section_entry(section, *keys)) keys++;
    return *keys != KEY_NONE;
}

bool section_dissolves(const Section *emitter, bool is_trail) {
    const KeyId *stems =
        is_trail ? KEYS(KEY_TRAIL_DISSOLVE, KEY_TRAIL_DISSOLVE_OVER_U, KEY_TRAIL_DISSOLVE_OVER_V)
                 : KEYS(KEY_DISSOLVE, KEY_DISSOLVE_OVER_U, KEY_DISSOLVE_OVER_V);
    for (size_t i = 0; i < emitter->entry_count; i++) {
        if (keys_include(stems, keys_stem(emitter->entries[i]->key))) return true;
    }
    return false;
}

NameTable *document_names(Document *document, SectionKind kind) {
    if (kind == SECTION_MESH) return &document->mesh_names;
    return kind == SECTION_TEXTURE ? &document->texture_names : &document->section_names;
}

const char *document_nearest_section(const LoadState *load, const Document *document, Span typed,
                                     unsigned kinds) {
    if (!log_wants_hints(&load->log)) return NULL;
    Spelling search = spelling_start(typed.start, span_length(typed));
    size_t left = MOST_CANDIDATES;
    for (const Section *section = document->sections; section && left > 0;
         section = section->next, left--) {
        if (kinds & 1U << section->kind) spelling_offer(&search, section->name);
    }
    return search.nearest;
}

/* ---- Sections ---- */

bool document_check_name(LoadState *load, Span name, bool is_parameter) {
    const char *end = span_name_end(name, !is_parameter);
    if (span_length(name) > LIMIT_NAME_BYTES) {
        log_error(&load->log, name, "", "this name is longer than the limit of %d bytes",
                  LIMIT_NAME_BYTES);
        return false;
    }
    if (end == name.end && end > name.start) return true;
    const char *hint = is_parameter
                           ? "start with a letter, and go on with letters, digits and _"
                           : "start with a letter, and go on with letters, digits, _ and -";
    if (is_parameter && *name.start == '$') hint = "the $ is written only where it is used";
    log_error(&load->log, span_part(name, end, name.end), hint, "'%s' is not a name",
              phrase_excerpt(name).text);
    if (is_parameter && *name.start == '$')
        log_offer_text(&load->log, span_part(name, name.start, name.start + 1), "");
    return false;
}

static bool is_within_count(LoadState *load, SectionKind kind, Span header) {
    if (kind != SECTION_EMITTER && kind != SECTION_TEMPLATE && kind != SECTION_INCLUDE) return true;
    const int limit = kind == SECTION_INCLUDE ? LIMIT_INCLUDES : LIMIT_EMITTERS;
    if (++load->section_counts[kind] <= (size_t)limit) return true;
    log_error(&load->log, header, "", "there are more %ss than the limit of %d",
              keys_section_word(kind), limit);
    load->is_past_limit = true;
    return false;
}

static void register_section(LoadState *load, Document *document, Section *added) {
    const bool is_single = added->kind <= SECTION_PARAMS;
    NameTable *names = document_names(document, added->kind);
    const Section *first = is_single ? document->singles[added->kind]
                                     : name_table_find(names, span_of_text(added->name));
    if (first) {
        added->is_used = true;
        log_error(&load->log, added->header, is_single ? "merge them" : "rename one of them",
                  "two sections are named '%s', on %s and %s", added->name,
                  phrase_origin(first->header).text, phrase_origin(added->header).text);
    } else if (is_single) {
        document->singles[added->kind] = added;
    } else {
        name_table_add(names, load->memory, added->name, added);
    }
}

Section *document_add_section(LoadState *load, Document *document, SectionKind kind, Span header,
                              Span name) {
    if (!is_within_count(load, kind, header)) return NULL;
    Section *added = arena_allocate(load->memory, 1, sizeof *added);
    const char *kept_name =
        span_length(name) > 0 ? span_copy_harmless(name, load->memory) : keys_section_word(kind);
    if (!added || !kept_name) return NULL;
    *added = (Section){kind, kept_name, header, name, .index = document->counts[kind]++};
    *(document->last_section ? &document->last_section->next : &document->sections) = added;
    document->last_section = added;
    register_section(load, document, added);
    return added;
}

static SectionKind find_kind(LoadState *load, Span header, Span word) {
    if (span_is_in(word, SECTION_WORDS)) return (SectionKind)span_position_in(word, SECTION_WORDS);
    const SectionKind likely = suggest_section(word);
    const bool is_one_word = word.end == header.end && word.end > word.start;
    Phrase hint = phrase_format("the kinds are effect, camera, light, params, emitter, template, "
                                "force, collider, include, mesh and texture");
    if (likely != SECTION_KINDS) {
        hint = phrase_suggestion(keys_section_word(likely));
    } else if (is_one_word) {
        hint = phrase_format("for an emitter, write [emitter %s]", phrase_excerpt(word).text);
    }
    const Span shown = word.end > word.start ? word : header;
    log_error(&load->log, shown, hint.text, "unknown section '%s'", phrase_excerpt(shown).text);
    if (likely != SECTION_KINDS) log_offer_text(&load->log, word, keys_section_word(likely));
    if (is_one_word) log_offer_prefix(&load->log, word, "emitter ");
    return likely;
}

static Span check_section_name(LoadState *load, SectionKind kind, Span header, Span name) {
    const char *word = keys_section_word(kind);
    if (span_length(name) == 0) {
        if (kind > SECTION_EMITTER) {
            log_error(&load->log, header, phrase_format("write [%s NAME]", word).text,
                      "this %s needs a name", word);
        }
    } else if (kind <= SECTION_PARAMS) {
        log_error(&load->log, name, phrase_format("write [%s]", word).text, "[%s] takes no name",
                  word);
        log_offer_text(&load->log, header, word);
        name.end = name.start;
    } else if (kind == SECTION_TEXTURE && span_is(name, "none")) {
        log_error(&load->log, name, "choose another name", "'none' always means no texture");
    } else if (strchr(":.=", *name.start)) {
        name = span_trim(span_part(name, name.start + 1, name.end));
        log_error(&load->log, header,
                  phrase_format("write [%s %s]", word, phrase_excerpt(name).text).text,
                  "only a space goes between a section's kind and its name");
        log_offer_text(&load->log, span_part(header, header.start + strlen(word), name.start), " ");
    } else if (!document_check_name(load, name, false) && span_length(name) > LIMIT_NAME_BYTES) {
        name.end = unicode_back(name.start, name.start + LIMIT_NAME_BYTES);
    }
    return name;
}

static void on_section(void *user, Span header) {
    DocumentReader *reader = user;
    LoadState *load = reader->load;
    reader->has_met_section = true;
    reader->current = NULL;
    if (load->is_past_limit) return;
    const Span word = span_part(header, header.start, span_name_end(header, true));
    const SectionKind kind = find_kind(load, header, word);
    if (kind == SECTION_KINDS) {
        reader->document->may_lack_sections = true;
        return;
    }
    const Span name = ini_lines_unquote(span_trim(span_part(header, word.end, header.end)));
    reader->current = document_add_section(load, reader->document, kind, header,
                                           check_section_name(load, kind, header, name));
}

/* ---- Keys ---- */

KeyEntry *document_set_entry(LoadState *load, Document *document, Section *section,
                             const KeyRow *key, Span name, Span text) {
    KeyEntry **link = &section->own;
    while (*link && (*link)->key != key) link = &(*link)->next;
    if (!*link) {
        *link = arena_allocate(load->memory, 1, sizeof(KeyEntry));
        if (!*link) return NULL;
        (*link)->index = document->entry_count++;
    }
    **link = (KeyEntry){key, name, text, (*link)->next, section, .index = (*link)->index};
    return *link;
}

void document_reject_repeat(LoadState *load, const char *name, Span first, Span second) {
    log_error(&load->log, second, "remove one of them", "'%s' is given twice, on %s and %s", name,
              phrase_origin(first).text, phrase_origin(second).text);
    log_offer(&load->log, FIX_REMOVE_KEY, second, "");
    log_offer(&load->log, FIX_REMOVE_KEY, first, "");
}

const KeyRow *document_reject_key(LoadState *load, const Section *section, Span name) {
    KeySuggestion likely =
        log_wants_hints(&load->log) ? suggest_key(section->kind, name) : (KeySuggestion){0};
    if (section->kind == SECTION_INCLUDE && !likely.key) {
        likely.hint = phrase_format("to set a parameter of the included file, write $%s",
                                    phrase_excerpt(name).text);
    }
    log_error(&load->log, name, likely.hint.text, "unknown key '%s' in [%s]",
              phrase_excerpt(name).text, keys_section_word(section->kind));
    if (likely.key) {
        log_offer_text(&load->log, name, likely.key->about.name);
    } else if (section->kind == SECTION_INCLUDE) {
        log_offer_prefix(&load->log, name, "$");
    }
    return likely.key;
}

static void add_key(DocumentReader *reader, Span name, Span text, bool is_broken) {
    LoadState *load = reader->load;
    const KeyRow *key = keys_find(reader->current->kind, name);
    const bool is_guessed = !key;
    if (!key && !is_broken) key = document_reject_key(load, reader->current, name);
    if (!key) return;
    KeyEntry *entry = section_own_entry(reader->current, key->id);
    if (entry && !entry->is_guessed) {
        if (!is_guessed) document_reject_repeat(load, key->about.name, entry->name, name);
        return;
    }
    entry = document_set_entry(load, reader->document, reader->current, key, name, text);
    if (!entry) return;
    entry->is_guessed = is_guessed;
    entry->is_broken = is_broken || is_guessed;
}

static void add_parameter(LoadState *load, Document *document, Span name, Span text,
                          bool is_broken) {
    if (span_length(name) == 0 || !document_check_name(load, name, true)) return;
    const ParameterLine *first = name_table_find(&document->parameter_names, name);
    if (first) {
        document_reject_repeat(load, first->name, first->name_text, name);
        return;
    }
    if (document->parameters.count == LIMIT_LIST_LENGTH) {
        log_error(&load->log, name, "", "there are more parameters than the limit of %d",
                  LIMIT_LIST_LENGTH);
        load->is_past_limit = true;
        return;
    }
    ParameterLine *line = arena_allocate(load->memory, 1, sizeof *line);
    const char *kept_name = span_copy_harmless(name, load->memory);
    if (!line || !kept_name) return;
    const Span range = value_split_range(&text);
    *line = (ParameterLine){.name = kept_name,
                            .name_text = name,
                            .text = text,
                            .file_text = text,
                            .range = range,
                            .index = document->parameters.count,
                            .is_broken = is_broken};
    if (!arena_append(load->memory, &document->parameters, line)) return;
    name_table_add(&document->parameter_names, load->memory, kept_name, line);
}

/* Keeps a `$name = value` line. */
static void add_setting(LoadState *load, Section *include, Span name, Span text) {
    name.start++;
    if (!document_check_name(load, name, true)) return;
    IncludeSetting *added = arena_allocate(load->memory, 1, sizeof *added);
    if (!added) return;
    *added = (IncludeSetting){name, text, include->settings};
    include->settings = added;
}

static void on_key(void *user, Span name, Span text, bool is_broken) {
    DocumentReader *reader = user;
    if (!reader->has_met_section) {
        const bool is_key = keys_find(SECTION_EMITTER, name) || keys_find(SECTION_EFFECT, name);
        log_error(&reader->load->log, name,
                  is_key ? "put [emitter] or [effect] above it"
                         : "start the line with ';' to make it a comment",
                  "'%s' comes before the first section", phrase_excerpt(name).text);
        const char *header = keys_find(SECTION_EMITTER, name) ? "[emitter]\n" : "[effect]\n";
        log_offer_prefix(&reader->load->log, name, is_key ? header : "; ");
        reader->document->may_lack_sections = true;
    }
    if (!reader->current || reader->load->is_past_limit) return;
    if (reader->current->kind == SECTION_PARAMS) {
        add_parameter(reader->load, reader->document, name, text, is_broken);
    } else if (reader->current->kind == SECTION_INCLUDE && span_length(name) > 0 &&
               *name.start == '$') {
        if (!is_broken) add_setting(reader->load, reader->current, name, text);
    } else {
        add_key(reader, name, text, is_broken);
    }
}

static void check_unnamed_emitter(LoadState *load, const Document *document) {
    const Section *found = name_table_find(&document->section_names, span_of_text("emitter"));
    if (!found || document->counts[SECTION_EMITTER] < 2 || !span_is(found->header, "emitter"))
        return;
    log_error(&load->log, found->header, "write [emitter NAME]",
              "this emitter needs a name, since it is not the only one");
}

void document_read(LoadState *load, Document *document) {
    DocumentReader reader = {.load = load, .document = document};
    ini_lines_read(&document->source, &load->log, &(IniListener){on_section, on_key, &reader});
    check_unnamed_emitter(load, document);
}
