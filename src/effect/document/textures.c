/* Finds the images that an effect names, and lists them for the host. They are never read. */
#include "effect/document/document.h"

/* Gives the entry its texture's path. The rest waits until an emitter is known to use it. */
static void check_texture(LoadState *load, const Document *document, KeyEntry *entry) {
    const Span text = entry->text;
    if (entry->is_broken || span_length(text) == 0 || span_is(text, "none")) return;
    const bool is_bare = file_path_name(text).start == text.start && !file_path_has_extension(text);
    Span name = text;
    if (!is_bare) {
        entry->texture_file = file_search(&load->files, document->source.path, text);
        const char *path = entry->texture_file.path;
        if (!path || !file_path_is_builtin(path)) return;
        name = span_of_text(path);
    }
    const mote_builtin *builtin = file_path_builtin(MOTE_BUILTIN_TEXTURE, name);
    entry->texture_file = file_found_at(builtin ? builtin->path : NULL);
    if (builtin) return;
    const char *nearest = file_path_nearest_builtin(MOTE_BUILTIN_TEXTURE, text);
    log_error(&load->log, text,
              nearest ? phrase_suggestion(nearest).text
                      : "a file's name needs its extension; "
                        "'mote list --textures' shows the built-ins",
              "%s: there is no built-in texture '%s'", entry->key->about.name,
              phrase_excerpt(text).text);
    entry->is_broken = true;
}

/* A switch takes no parameters, so it can be read before they are known. */
static bool is_switched_on(LoadState *load, const KeyEntry *entry) {
    LoadLog silent = {.only_count = true};
    const ValueContext context = {.log = &silent, .memory = load->memory};
    return value_read(&context, entry->key, entry->text).first.is_on;
}

/* Each line is read once, here, however many emitters inherit it. */
static void read_own_entries(LoadState *load, const Document *document, const Section *section) {
    for (KeyEntry *entry = section->own; entry; entry = entry->next) {
        if (entry->key->kind == KIND_TEXTURE) check_texture(load, document, entry);
        if (entry->key->id == KEY_CONNECT) entry->connects = is_switched_on(load, entry);
    }
}

static const mote_texture *list_texture(LoadState *load, FoundFile file, Span written, Span where) {
    const char *path = file.path;
    mote_texture *listed = name_table_find(&load->texture_paths, span_of_text(path));
    if (listed) return listed;
    listed = arena_allocate(load->memory, 1, sizeof *listed);
    if (!listed || !arena_append(load->memory, &load->textures, listed)) return NULL;
    const mote_builtin *builtin =
        file_path_is_builtin(path) ? mote_builtin_find(MOTE_BUILTIN_TEXTURE, path) : NULL;
    *listed = (mote_texture){.index = load->textures.count - 1,
                             .path = path,
                             .builtin = builtin,
                             .written = span_copy_harmless(written, load->memory),
                             .place = span_place(where, load->memory),
                             .missing_paths = file.missing};
    name_table_add(&load->texture_paths, load->memory, path, listed);
    return listed;
}

static const mote_texture *use_texture(LoadState *load, const Section *emitter, KeyEntry *entry,
                                       const char *default_name) {
    if (!entry) {
        const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_TEXTURE, default_name);
        if (!builtin) return NULL;
        return list_texture(load, file_found_at(builtin->path), span_of_text(default_name),
                            emitter->header);
    }
    if (entry->texture_file.path && !entry->texture) {
        entry->texture = list_texture(load, entry->texture_file, entry->text, entry->text);
    }
    return entry->texture;
}

static void use_textures(LoadState *load, Section *emitter) {
    KeyEntry *texture = section_entry(emitter, KEY_TEXTURE);
    KeyEntry *trail_texture = section_entry(emitter, KEY_TRAIL_TEXTURE);
    const KeyEntry *connect = section_entry(emitter, KEY_CONNECT);
    if (connect && connect->connects) {
        emitter->trail_texture =
            use_texture(load, emitter, texture ? texture : trail_texture, "ribbon");
        emitter->texture = emitter->trail_texture;
        return;
    }
    emitter->texture = use_texture(load, emitter, texture, "dot");
    if (section_entry(emitter, KEY_TRAIL)) {
        emitter->trail_texture = use_texture(load, emitter, trail_texture, "ribbon");
    }
}

void document_find_textures(LoadState *load, Document *document) {
    for (Section *section = document->sections; section; section = section->next)
        read_own_entries(load, document, section);
    for (Section *section = document->sections; section; section = section->next) {
        if (section->kind == SECTION_EMITTER) use_textures(load, section);
    }
}
