/* Warnings for the keys of meshes, textures and materials that are written but do nothing. */
#include "effect/checks/check.h"

/* ---- [mesh] and [texture] ---- */

/* A parameter may only be passing through 0, and a rise still sweeps the profile upwards. */
static void check_arc(const SectionCheck *check) {
    const KeyEntry *arc = check_entry(check, KEY_MESH_ARC);
    const MeshFields *mesh = &check->values->meshes[check->section->index];
    if (!arc || check_value(check, arc)->varies || mesh->arc != 0 || mesh->rise != 0) return;
    if (!check_knows(check, KEYS(KEY_MESH_FILE, KEY_MESH_RISE))) return;
    log_warning(check->log, arc->text, "a whole turn is 360",
                "with arc = 0 the mesh has no surface");
}

void check_idle_mesh_keys(const SectionCheck *check) {
    const Reference *file = section_reference(check->section, KEY_MESH_FILE);
    if (file && !mesh_is_turned(file->shape)) {
        check_warn_keys(
            check,
            KEYS(KEY_MESH_ARC, KEY_MESH_ARC_START, KEY_MESH_SIDES, KEY_MESH_TWIST, KEY_MESH_RISE),
            NULL, "unless the mesh is a profile or a round built-in");
    } else {
        check_arc(check);
    }
    const bool is_stone = file && (file->shape == MESH_ROCK || file->shape == MESH_CRYSTAL);
    if (!is_stone && !section_entry(check->section, KEY_MESH_ROUGHNESS))
        check_warn_keys(check, KEYS(KEY_MESH_SEED), KEYS(KEY_MESH_FILE), "without 'roughness'");
}

void check_idle_texture_keys(const SectionCheck *check) {
    const Section *section = check->section;
    if (!section_entry(section, KEY_TEXTURE_OFFSET))
        check_warn_keys(check, KEYS(KEY_TEXTURE_OFFSET_OVER_LIFE), NULL, "without 'offset'");
    if (!section_entry(section, KEY_TEXTURE_FILE) || section_entry(section, KEY_TEXTURE_TYPE))
        return;
    for (const KeyEntry *entry = section->own; entry; entry = entry->next) {
        if (entry->key->types != 0) check_warn_entry(check, entry, NULL, "with 'file'");
    }
}

/* ---- Materials ---- */

static KeyId key_for(KeyId step, bool is_trail) {
    return is_trail ? keys_of_trail(step) : step;
}

static void warn_steps(const SectionCheck *check, bool is_trail, const KeyId *steps, KeyId needed) {
    const KeyId lacking = key_for(needed, is_trail);
    const Phrase reason = phrase_format("without '%s'", keys_row(lacking)->about.name);
    for (; *steps != KEY_NONE; steps++)
        check_warn_keys(check, KEYS(key_for(*steps, is_trail)), KEYS(lacking), reason.text);
}

static void check_displace(const SectionCheck *check, KeyId id) {
    const KeyEntry *entry = section_entry(check->section, id);
    const Reference *named = section_reference(check->section, id);
    if (!named || !named->shader || !named->shader->displace.start) return;
    if (entry->owner != check->section || !check_knows(check, NULL)) return;
    log_warning(check->log, entry->text, "",
                "this shader's 'displace' has no effect without a mesh");
}

static void check_steps(const SectionCheck *check, const StepFields *steps, bool is_trail) {
    const Section *section = check->section;
    if (!section_entry(section, key_for(KEY_WARP, is_trail)))
        warn_steps(check, is_trail, KEYS(KEY_WARP_STRENGTH), KEY_WARP);
    if (!section_dissolves(section, is_trail)) {
        warn_steps(check, is_trail,
                   KEYS(KEY_DISSOLVE_TEXTURE, KEY_DISSOLVE_SOFTNESS, KEY_DISSOLVE_EDGE,
                        KEY_DISSOLVE_COLOR, KEY_DISSOLVE_INTENSITY),
                   KEY_DISSOLVE);
    } else if (!section_entry(section, key_for(KEY_DISSOLVE_EDGE, is_trail))) {
        warn_steps(check, is_trail, KEYS(KEY_DISSOLVE_COLOR, KEY_DISSOLVE_INTENSITY),
                   KEY_DISSOLVE_EDGE);
    }
    if (!steps->lit) warn_steps(check, is_trail, KEYS(KEY_NORMAL_MAP), KEY_LIT);
    if (!section_entry(section, KEY_MESH)) check_displace(check, key_for(KEY_SHADER, is_trail));
}

/* A texture's empty corners have the value 0, and so take the gradient's first colour. An opaque
 * sprite is often meant to be a whole square, as a floor or a wall is. */
static void check_color_map(const SectionCheck *check, const ModelEmitter *emitter) {
    const Section *section = check->section;
    const KeyEntry *entry = check_entry(check, KEY_COLOR_MAP);
    const KeyEntry *texture = section_entry(section, KEY_TEXTURE);
    if (!entry || emitter->connect || section_entry(section, KEY_MESH)) return;
    if (section_dissolves(section, false) || (texture && span_is(texture->text, "none"))) return;
    if (emitter->blend == MOTE_BLEND_OPAQUE || curve_value(emitter->steps.color_map, 3, 0) <= 0)
        return;
    if (!check_knows(check, KEYS(KEY_CONNECT, KEY_BLEND))) return;
    log_warning(check->log, entry->text, "start it with a transparent colour, such as #00000000",
                "color_map starts opaque, so each sprite shows as a whole square");
}

static bool has_hue(const Curve *gradient) {
    enum { SAMPLES = 256 };
    for (int i = 0; i <= SAMPLES; i++) {
        const double at = (double)i / SAMPLES, red = curve_value(gradient, 0, at);
        if (curve_value(gradient, 1, at) != red || curve_value(gradient, 2, at) != red) return true;
    }
    return false;
}

/* A colour map is read at the value so far, so a grey gradient before it loses nothing. */
static void check_lost_hue(const SectionCheck *check, KeyId id, const Curve *gradient, KeyId map) {
    const KeyEntry *entry = check_entry(check, id), *mapping = check_entry(check, map);
    if (!entry || !mapping || !check_knows(check, NULL) || !has_hue(gradient)) return;
    if (entry->owner != check->section && mapping->owner != check->section) return;
    log_warning(check->log, (entry->owner == check->section ? entry : mapping)->name,
                "put those colours in the map, and make the gradient grey",
                "'%s' replaces the colours of '%s', and reads only their brightness",
                mapping->key->about.name, entry->key->about.name);
}

/* A distortion follows its value's slope, and a mesh has no texture to begin with. A trail has one,
 * and so gives the blend a use. */
static void check_distorting_mesh(const SectionCheck *check, const ModelEmitter *emitter) {
    const KeyId *varying =
        KEYS(KEY_TEXTURE, KEY_MASK, KEY_ALPHA_OVER_U, KEY_ALPHA_OVER_V, KEY_COLOR_OVER_U,
             KEY_COLOR_OVER_V, KEY_ALPHA_OVER_RIM, KEY_COLOR_OVER_RIM, KEY_SHADER, KEY_TRAIL);
    const KeyEntry *mesh = check_entry(check, KEY_MESH);
    if (!mesh || emitter->blend != MOTE_BLEND_DISTORT || !check_knows(check, KEYS(KEY_BLEND)))
        return;
    if (section_has_any(check->section, varying) || section_dissolves(check->section, false))
        return;
    log_warning(check->log, mesh->text,
                "give it a texture, or a curve such as alpha_over_rim = 1, 0",
                "this mesh's value is the same all over, so it distorts nothing");
}

static void warn_trail_steps(const SectionCheck *check, const char *reason) {
    for (const KeyEntry *entry = check->section->own; entry; entry = entry->next) {
        if (entry->key->twin_of != KEY_NONE || keys_stem(entry->key) == KEY_TRAIL_DISSOLVE)
            check_warn_entry(check, entry, KEYS(KEY_CONNECT), reason);
    }
}

void check_idle_material_keys(const SectionCheck *check, const ModelEmitter *emitter,
                              bool has_trail) {
    if (!section_entry(check->section, KEY_MESH))
        check_warn_keys(check, KEYS(KEY_MESH_SCALE, KEY_FACES), NULL, "without a mesh");
    if (emitter->blend != MOTE_BLEND_DISTORT)
        check_warn_keys(check, KEYS(KEY_DISTORTION), KEYS(KEY_BLEND), "without blend = distort");
    check_steps(check, &emitter->steps, false);
    check_color_map(check, emitter);
    check_lost_hue(check, KEY_COLOR_OVER_U, emitter->steps.color_over_u, KEY_COLOR_MAP);
    check_lost_hue(check, KEY_COLOR_OVER_V, emitter->steps.color_over_v, KEY_COLOR_MAP);
    check_distorting_mesh(check, emitter);
    if (emitter->connect) {
        warn_trail_steps(check, "with connect = yes, which takes it without 'trail_'");
    } else if (!has_trail) {
        warn_trail_steps(check, "without a trail");
    } else {
        check_steps(check, &emitter->trail_steps, true);
        check_lost_hue(check, KEY_TRAIL_COLOR_OVER_U, emitter->trail_steps.color_over_u,
                       KEY_TRAIL_COLOR_MAP);
        check_lost_hue(check, KEY_TRAIL_COLOR_OVER_LENGTH, emitter->trail_color_over_length,
                       KEY_TRAIL_COLOR_MAP);
    }
}
