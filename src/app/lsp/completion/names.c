/* Offers what a key can name: sections, layers, built-ins and files. */
#include "app/lsp/completion/offers.h"
#include "assets/models/formats.h"
#include "base/builtin.h"
#include "generate/meshes/mesh.h"

#define IMAGE_EXTENSIONS ".png, .jpg, .jpeg, .bmp, .tga"
#define FONT_EXTENSIONS ".ttf, .otf, .ttc"

/* What divides the names of a key's list, or 0 if it takes one. */
static char separator_of(const KeyRow *key) {
    if (key->kind == KIND_MESH) return '|';
    const bool is_list =
        key->kind == KIND_TEXTURES || key->kind == KIND_FORCES || key->kind == KIND_COLLIDERS;
    return is_list ? ',' : '\0';
}

/* The name at the cursor, which may have spaces in it, without any quotes. */
static Span find_name(const Offers *offers, const KeyRow *key, Span before) {
    const char separator = separator_of(key);
    const char *first = before.start > offers->row.start ? before.start : offers->row.start;
    Span name = span_part(before, before.end, before.end);
    while (name.start > first && name.start[-1] != separator) name.start--;
    while (name.start < name.end && strchr(" \t\"'", *name.start)) name.start++;
    name.end += strcspn(name.end, " \t\n,|@\"'");
    return name;
}

static bool is_listed(const Offers *offers, const IndexLine *line, const char *name) {
    for (Span rest = line->text; rest.start < rest.end;) {
        const Span item = span_split(&rest, ',');
        if (item.start != offers->typed.start && strcmp(phrase_of(item).text, name) == 0)
            return true;
    }
    return false;
}

/* An emitter may stand in for a template, and may respawn itself but not be its own parent. */
static void offer_sections(Offers *offers, const IndexLine *line, const KeyRow *key) {
    const IndexFile *file = offers->request->file;
    const SectionKind kind = keys_named_section(key);
    for (size_t i = 0; i < file->section_count; i++) {
        const IndexSection *section = &file->sections[i];
        if (section->kind != kind &&
            !(kind == SECTION_TEMPLATE && section->kind == SECTION_EMITTER))
            continue;
        if (section == line->section && key->id != KEY_RESPAWN) continue;
        if (is_listed(offers, line, section->name)) continue;
        help_section(&offers->help, section);
        offers_add(offers, (Offer){section->name, OFFER_REFERENCE, keys_section_word(section->kind),
                                   .is_unlikely = section->kind != kind});
    }
}

/* Layers are shared with the included files. */
static void offer_layers(Offers *offers, const IndexLine *line) {
    const EffectIndex *index = offers->request->index;
    json_t *offered = json_object();
    for (size_t i = 0; i < index->emitter_count; i++) {
        const IndexKey *layer = index_key(index->emitters[i].section, KEY_LAYER);
        if (!layer || layer == line->key || span_length(layer->value.text) == 0) continue;
        const Phrase name = phrase_of(layer->value.text);
        if (!json_object_get(offered, name.text))
            offers_add(offers, (Offer){name.text, OFFER_VALUE, .detail = "layer"});
        json_object_set_new_nocheck(offered, name.text, json_true());
    }
    json_decref(offered);
}

static void offer_builtins(Offers *offers, mote_builtin_kind kind, const char *detail) {
    for (const mote_builtin *file = builtin_files; file->name; file++) {
        if (file->kind == kind && !strstr(file->name, BUILTIN_PLAIN_FOLDER))
            offers_add(offers, (Offer){file->name, OFFER_MODULE, .detail = detail});
    }
}

static void offer_files(Offers *offers, const KeyRow *key) {
    if (key->kind == KIND_TEXTURE || key->kind == KIND_TEXTURES) {
        offer_paths(offers, IMAGE_EXTENSIONS);
        if (key->section == SECTION_EMITTER && key->id != KEY_IMAGE)
            offers_add_words(offers, "none", OFFER_KEYWORD, NULL);
        offer_builtins(offers, MOTE_BUILTIN_TEXTURE, "built-in texture");
    } else if (key->kind == KIND_MESH || key->id == KEY_MESH_FILE) {
        offer_paths(offers, MODEL_EXTENSIONS);
        offers_add_words(offers, MESH_SHAPE_WORDS, OFFER_MODULE, "built-in mesh");
    } else if (key->id == KEY_INCLUDE_FILE) {
        offer_paths(offers, ".ini");
        offer_builtins(offers, MOTE_BUILTIN_EFFECT, "built-in effect");
    } else if (key->kind == KIND_FILE) {
        offer_paths(offers, key->id == KEY_TEXTURE_FONT ? FONT_EXTENSIONS : SHADER_EXTENSIONS);
    } else if (key->kind == KIND_PALETTE) {
        offer_paths(offers, IMAGE_EXTENSIONS);
    }
}

void offer_names(Offers *offers, const IndexLine *line, const KeyRow *key, Span before) {
    offers_replace(offers, find_name(offers, key, before));
    if (key->kind == KIND_LAYER) offer_layers(offers, line);
    offer_sections(offers, line, key);
    offer_files(offers, key);
}
