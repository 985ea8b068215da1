/* Gathers what the emitters draw with. Images are listed for the host, and never read. Models,
 * fonts and shaders are read, unless the host draws no surfaces. What births depend on is read for
 * any host. */
#include "effect/document/document.h"

static const mote_texture *list_image(LoadState *load, FoundFile file, Span written, Span where) {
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

/* ---- Entries ---- */

static void fetch_entry(LoadState *load, KeyEntry *entry);

static void fetch_font(LoadState *load, Section *section) {
    const KeyEntry *type = section_entry(section, KEY_TEXTURE_TYPE);
    KeyEntry *font = section_entry(section, KEY_TEXTURE_FONT);
    if (!type || type->setting != TEXTURE_TEXT || !section->words) return;
    if (!font || font->is_broken || font->is_fetched || !font->references) return;
    font->is_fetched = true;
    if (font->references->file.path)
        font->is_broken = !lettering_draw(load, section, font->references);
}

static void fetch_section(LoadState *load, Section *section) {
    fetch_entry(load, section_entry(section, KEY_MESH_FILE));
    fetch_entry(load, section_entry(section, KEY_TEXTURE_FILE));
    fetch_font(load, section);
}

static bool fetch_file(LoadState *load, const KeyEntry *entry, Reference *reference) {
    const KeyRow *key = entry->key;
    if (key->kind == KIND_MESH || key->id == KEY_MESH_FILE)
        return model_file_read(load, entry, reference);
    if (key->kind == KIND_FILE) return shader_file_read(load, entry, reference);
    reference->image = list_image(load, reference->file, reference->text, reference->text);
    return true;
}

static void fetch_entry(LoadState *load, KeyEntry *entry) {
    if (!entry || entry->is_broken || entry->is_fetched) return;
    entry->is_fetched = true;
    for (uint32_t i = 0; i < entry->reference_count; i++) {
        Reference *reference = &entry->references[i];
        if (reference->section) fetch_section(load, reference->section);
        if (reference->file.path && !fetch_file(load, entry, reference)) entry->is_broken = true;
    }
}

/* The image of `texture` or `trail_texture`, if it has one. `default_name` may be null. */
static const mote_texture *fetch_image(LoadState *load, const Section *emitter, KeyEntry *entry,
                                       const char *default_name) {
    if (!entry) {
        const mote_builtin *builtin =
            default_name ? mote_builtin_find(MOTE_BUILTIN_TEXTURE, default_name) : NULL;
        if (!builtin) return NULL;
        return list_image(load, file_found_at(builtin->path), span_of_text(default_name),
                          emitter->header);
    }
    fetch_entry(load, entry);
    const Reference *named = entry->references;
    if (named && named->section) named = section_reference(named->section, KEY_TEXTURE_FILE);
    return named ? named->image : NULL;
}

/* ---- Emitters ---- */

static uint32_t setting_of(const Section *emitter, KeyId id) {
    const KeyEntry *entry = section_entry(emitter, id);
    return entry ? entry->setting : 0;
}

KeyEntry *section_texture_entry(const Section *emitter) {
    KeyEntry *texture = section_entry(emitter, KEY_TEXTURE);
    if (texture || !setting_of(emitter, KEY_CONNECT)) return texture;
    return section_entry(emitter, KEY_TRAIL_TEXTURE);
}

static bool has_trail(const Section *emitter) {
    return section_entry(emitter, KEY_TRAIL) && !setting_of(emitter, KEY_CONNECT);
}

static bool is_drawn_with(const Section *emitter, const KeyEntry *entry) {
    if (entry == section_texture_entry(emitter)) return true;
    if (entry->key->id == KEY_IMAGE || entry->key->id == KEY_SHAPE_MESH) return false;
    const bool is_of_trail = entry->key->twin_of != KEY_NONE || entry->key->id == KEY_TRAIL_TEXTURE;
    return !is_of_trail || has_trail(emitter);
}

/* What an entry asks for that only a host with surfaces can draw, or NULL. */
static const char *find_need(const KeyEntry *entry) {
    const KeyId id = entry->key->id;
    if (id == KEY_MESH) return "a mesh";
    if (id == KEY_BLEND) return entry->setting > MOTE_BLEND_OPAQUE ? "this blend" : NULL;
    for (uint32_t i = 0; i < entry->reference_count; i++) {
        const Section *texture = entry->references[i].section;
        if (section_entry(texture, KEY_TEXTURE_TYPE)) return "a generated texture";
        if (id != KEY_TEXTURE && id != KEY_TRAIL_TEXTURE) continue;
        if (section_entry(texture, KEY_TEXTURE_REGION)) return "a region of an image";
    }
    return NULL;
}

static bool warn_if_undrawn(LoadState *load, const Section *emitter) {
    for (size_t i = 0; i < emitter->entry_count; i++) {
        const KeyEntry *entry = emitter->entries[i];
        const char *need = find_need(entry);
        if (!need || !is_drawn_with(emitter, entry)) continue;
        if (entry->is_broken) return true;
        log_warning(&load->log, entry->text,
                    "a program that draws meshes and materials sets mote_load_options.surfaces",
                    "emitter '%s' runs undrawn, since this program cannot draw %s", emitter->name,
                    need);
        return true;
    }
    return false;
}

static void fetch_for_emitter(LoadState *load, Section *emitter) {
    emitter->is_undrawn = !load->has_surfaces && warn_if_undrawn(load, emitter);
    if (emitter->is_undrawn) return;
    const bool connects = setting_of(emitter, KEY_CONNECT);
    const char *usual = section_entry(emitter, KEY_MESH) ? NULL : connects ? "ribbon" : "dot";
    emitter->texture = fetch_image(load, emitter, section_texture_entry(emitter), usual);
    if (connects) emitter->trail_texture = emitter->texture;
    if (has_trail(emitter)) {
        emitter->trail_texture =
            fetch_image(load, emitter, section_entry(emitter, KEY_TRAIL_TEXTURE), "ribbon");
    }
    for (size_t i = 0; load->has_surfaces && i < emitter->entry_count; i++) {
        KeyEntry *entry = emitter->entries[i];
        if (entry->references && is_drawn_with(emitter, entry)) fetch_entry(load, entry);
    }
}

static void fetch_shape(LoadState *load, const Section *emitter) {
    const uint32_t shape = setting_of(emitter, KEY_SHAPE);
    if (shape == SHAPE_MESH) fetch_entry(load, section_entry(emitter, KEY_SHAPE_MESH));
    Reference *named = section_reference(emitter, KEY_IMAGE);
    if (shape != SHAPE_IMAGE || !named) return;
    KeyEntry *entry = section_entry(emitter, KEY_IMAGE);
    if (named->section) {
        fetch_font(load, named->section);
        entry = section_entry(named->section, KEY_TEXTURE_FILE);
        named = section_reference(named->section, KEY_TEXTURE_FILE);
    }
    if (named && named->file.path && !image_file_read(load, entry, named)) entry->is_broken = true;
}

/* The palette goes first, so that its image has that line's place even if an emitter draws it too.
 * An include's is ignored. */
void document_fetch_assets(LoadState *load, Document *document) {
    if (document->index == 0 && load->has_surfaces)
        fetch_entry(load, section_entry(document->singles[SECTION_EFFECT], KEY_EFFECT_PALETTE));
    for (Section *section = document->sections; section; section = section->next) {
        if (section->kind != SECTION_EMITTER) continue;
        fetch_for_emitter(load, section);
        fetch_shape(load, section);
    }
}
