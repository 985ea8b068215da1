/* Finds what the names of textures, meshes, shaders and fonts lead to. No file is read yet. */
#include "effect/document/document.h"

#include "base/builtin.h"

enum { MOST_MASKS = MOTE_MAP_DISSOLVE - MOTE_MAP_MASK };

typedef struct Finder {
    LoadState *load;
    Document *document;
    KeyEntry *entry;
} Finder;

Reference *section_reference(const Section *section, KeyId id) {
    const KeyEntry *entry = section_entry(section, id);
    return entry && !entry->is_broken ? entry->references : NULL;
}

/* ---- One name ---- */

static bool is_bare(Span name) {
    return file_path_name(name).start == name.start && !file_path_has_extension(name);
}

static FoundFile find_file(const Finder *finder, Span name) {
    return file_search(&finder->load->files, finder->document->source.path, name);
}

/* A section's own `file` names no section, so that one can be called after its built-in. */
static bool may_name_section(const Finder *finder) {
    return finder->entry->key->section == SECTION_EMITTER;
}

static Section *find_section(const Finder *finder, SectionKind kind, Span name) {
    if (!may_name_section(finder)) return NULL;
    Section *named = name_table_find(document_names(finder->document, kind), name);
    if (named) named->is_used = true;
    return named;
}

/* A section that a name was probably meant for is not to be called unused. */
static void reject_name(const Finder *finder, SectionKind kind, Span name, Phrase hint) {
    const char *nearest =
        may_name_section(finder)
            ? document_nearest_section(finder->load, finder->document, name, 1U << kind)
            : NULL;
    const char *word = keys_section_word(kind);
    if (nearest) {
        find_section(finder, kind, span_of_text(nearest));
        hint = phrase_suggestion(nearest);
    }
    const bool has_sections = may_name_section(finder) && finder->document->counts[kind] > 0;
    log_error(&finder->load->log, name, hint.text, "%s: there is no %sbuilt-in %s '%s'",
              finder->entry->key->about.name, has_sections ? "section or " : "", word,
              phrase_excerpt(name).text);
    log_offer_text(&finder->load->log, name, nearest);
    finder->entry->is_broken = true;
}

static void reject_texture(const Finder *finder, Span name) {
    LoadLog *log = &finder->load->log;
    if (span_is_in(name, keys_row(KEY_TEXTURE_TYPE)->about.allowed)) {
        const Phrase type = phrase_excerpt(name);
        reject_name(finder, SECTION_TEXTURE, name,
                    phrase_format("to generate one, add a section [texture %s] with type = %s",
                                  type.text, type.text));
        const Phrase section = phrase_format("[texture %s]\ntype = %s", type.text, type.text);
        if (may_name_section(finder)) log_offer(log, FIX_ADD_SECTION, name, section.text);
        return;
    }
    const char *nearest = file_path_nearest_builtin(MOTE_BUILTIN_TEXTURE, name);
    Phrase hint = nearest ? phrase_suggestion(nearest)
                          : phrase_format("a file's name needs its extension; "
                                          "'mote list --textures' shows the built-ins");
    if (span_find(name, ' ') < name.end)
        hint = phrase_format("for words, name a [texture] section that has type = text");
    reject_name(finder, SECTION_TEXTURE, name, hint);
    log_offer_text(log, name, nearest);
}

static Reference find_texture(const Finder *finder, Span text) {
    Reference found = {.text = text};
    if (span_is(text, "none") && may_name_section(finder)) return found;
    found.section = find_section(finder, SECTION_TEXTURE, text);
    if (found.section) return found;
    Span name = text;
    if (!is_bare(text)) {
        found.file = find_file(finder, text);
        if (!found.file.path || !file_path_is_builtin(found.file.path)) return found;
        name = span_of_text(found.file.path);
    }
    const mote_builtin *builtin = file_path_builtin(MOTE_BUILTIN_TEXTURE, name);
    found.file = file_found_at(builtin ? builtin->path : NULL);
    if (!builtin) reject_texture(finder, text);
    return found;
}

static Phrase hint_for_mesh(Span name) {
    if (span_find(name, ',') < name.end) return phrase_format("a choice is written a | b");
    const Phrase likely = suggest_keyword(MESH_SHAPE_WORDS, name);
    return *likely.text ? likely
                        : phrase_format("a file's name needs its extension; the built-ins are %s",
                                        MESH_SHAPE_WORDS);
}

static Reference find_mesh(const Finder *finder, Span text) {
    Reference found = {.text = text, .shape = MESH_MODEL};
    found.section = find_section(finder, SECTION_MESH, text);
    if (found.section) return found;
    if (!is_bare(text)) {
        found.file = find_file(finder, text);
        return found;
    }
    Span name = text;
    if (file_path_is_builtin(name.start)) name.start += strlen(BUILTIN_PREFIX);
    const unsigned shape = span_position_in(name, MESH_SHAPE_WORDS);
    if (shape == SPAN_NOT_LISTED) {
        reject_name(finder, SECTION_MESH, text, hint_for_mesh(text));
        const Phrase likely = suggest_word(MESH_SHAPE_WORDS, text);
        if (*likely.text) log_offer_text(&finder->load->log, text, likely.text);
    } else {
        found.shape = (MeshShape)shape;
    }
    return found;
}

/* ---- One entry ---- */

static size_t count_names(const KeyEntry *entry) {
    if (entry->key->kind == KIND_MESH) return value_count_alternatives(entry->text);
    if (entry->key->kind != KIND_TEXTURES) return 1;
    size_t count = 0;
    for (Span rest = entry->text; rest.start < rest.end; span_split(&rest, ',')) count++;
    return count;
}

Span references_take_name(const KeyRow *key, Span *rest) {
    Span weight;
    if (key->kind == KIND_MESH) return value_split_alternative(rest, &weight);
    if (key->kind == KIND_TEXTURES) return span_split(rest, ',');
    const Span whole = *rest;
    rest->start = rest->end;
    return whole;
}

static Reference find_reference(const Finder *finder, Span name) {
    const KeyRow *key = finder->entry->key;
    if (span_length(name) == 0) {
        log_error(&finder->load->log, finder->entry->text, "", "%s: a name is missing in this list",
                  key->about.name);
        finder->entry->is_broken = true;
        return (Reference){.text = name};
    }
    if (key->kind == KIND_MESH || key->id == KEY_MESH_FILE) return find_mesh(finder, name);
    if (key->kind != KIND_FILE) return find_texture(finder, name);
    return (Reference){.text = name, .file = find_file(finder, name)};
}

static void mark_named_as_used(const Finder *finder, size_t count) {
    const KeyRow *key = finder->entry->key;
    Span rest = finder->entry->text;
    for (size_t i = 0; i < count; i++) {
        find_section(finder, key->kind == KIND_MESH ? SECTION_MESH : SECTION_TEXTURE,
                     references_take_name(key, &rest));
    }
}

static void check_count(const Finder *finder, size_t count) {
    KeyEntry *entry = finder->entry;
    const bool is_mask = entry->key->kind == KIND_TEXTURES;
    const int limit = is_mask ? MOST_MASKS : LIMIT_LIST_LENGTH;
    if (entry->is_broken || count <= (size_t)limit) return;
    log_error(&finder->load->log, entry->text,
              is_mask ? "'texture' multiplies the alpha too, and so do curves such as alpha_over_v"
                      : "",
              "%s: %u %s are more than the limit of %d", entry->key->about.name, (unsigned)count,
              is_mask ? "textures" : "choices", limit);
    entry->is_broken = true;
}

static void find_references(const Finder *finder) {
    KeyEntry *entry = finder->entry;
    const size_t count = count_names(entry);
    check_count(finder, count);
    if (entry->is_broken) {
        mark_named_as_used(finder, count);
        return;
    }
    entry->references = arena_allocate(finder->load->memory, count, sizeof(Reference));
    for (Span rest = entry->text; entry->references && entry->reference_count < count;) {
        const Reference found = find_reference(finder, references_take_name(entry->key, &rest));
        entry->references[entry->reference_count++] = found;
    }
}

static bool has_references(const KeyEntry *entry) {
    const KeyRow *key = entry->key;
    if (key->kind == KIND_PALETTE) return value_names_image(entry->text);
    return key->kind == KIND_TEXTURE || key->kind == KIND_TEXTURES || key->kind == KIND_MESH ||
           (key->kind == KIND_FILE && key->section != SECTION_INCLUDE);
}

/* A switch or a keyword takes no parameters, so it can be read before they are known. */
static uint32_t read_setting(LoadState *load, const KeyEntry *entry) {
    LoadLog silent = {.only_count = true};
    const ValueContext context = {.log = &silent, .memory = load->memory};
    const KeyValue value = value_read(&context, entry->key, entry->text);
    return entry->key->kind == KIND_SWITCH ? value.first.is_on : value.first.whole;
}

/* Each line is read once, here, however many emitters inherit it. */
void document_find_references(LoadState *load, Document *document) {
    for (Section *section = document->sections; section; section = section->next) {
        for (KeyEntry *entry = section->own; entry; entry = entry->next) {
            const KeyId id = entry->key->id;
            if (span_length(entry->text) == 0) continue;
            if (has_references(entry)) find_references(&(Finder){load, document, entry});
            if (id == KEY_CONNECT || id == KEY_BLEND) entry->setting = read_setting(load, entry);
            if (id == KEY_TEXTURE_TYPE || id == KEY_SHAPE)
                entry->setting = read_setting(load, entry);
            if (id == KEY_TEXTURE_TEXT) section->words = lettering_read(load, entry);
        }
    }
}
