/* Errors in meshes, textures and materials that no one key shows. */
#include "effect/checks/check.h"

#include <math.h>

/* ---- [mesh] and [texture] ---- */

static void check_source(const SectionCheck *check, KeyId file, KeyId instead, const char *hint) {
    log_hold_back(check->log);
    if (section_has_any(check->section, KEYS(file, instead))) return;
    log_error(check->log, check->section->header, hint, "this %s needs a 'file' or a '%s'",
              keys_section_word(check->section->kind), keys_row(instead)->about.name);
}

static bool is_one_place(const Profile *profile) {
    const ProfilePoint *points = profile->points;
    for (uint32_t i = 1; i < profile->count; i++) {
        if (hypot(points[i].radius - points[0].radius, points[i].y - points[0].y) >= LIMIT_TINY)
            return false;
    }
    return true;
}

static bool is_on_axis(const Profile *profile) {
    for (uint32_t i = 0; i < profile->count; i++) {
        if (profile->points[i].radius > 0) return false;
    }
    return true;
}

void check_mesh_conflicts(const SectionCheck *check, const MeshFields *mesh) {
    static const char shapes[] = "a ring is (0.5, 0), (1, 0), and a tube (1, 0), (1, 1)";
    const uint32_t count = mesh->profile.count, end_count = mesh->profile_end.count;
    check_source(check, KEY_MESH_FILE, KEY_MESH_PROFILE,
                 "add profile = (0.5, 0), (1, 0), or file = sphere");
    check_offer_key(check, "profile = (0.5, 0), (1, 0)");
    check_offer_key(check, "file = sphere");
    if (is_one_place(&mesh->profile)) {
        check_report_conflict(check, KEY_MESH_PROFILE, NULL,
                              "its points are all at one place, so it has no surface", shapes);
    } else if (is_on_axis(&mesh->profile) && is_on_axis(&mesh->profile_end)) {
        check_report_conflict(check, KEY_MESH_PROFILE, KEYS(KEY_MESH_PROFILE_END),
                              "every radius is 0, so it has no surface", shapes);
    }
    if (section_entry(check->section, KEY_MESH_FILE)) {
        check_report_conflict(check, KEY_MESH_PROFILE_END, NULL, "it cannot be used with 'file'",
                              "only a profile can change its shape");
    } else if (count > 0 && end_count != count) {
        check_report_conflict(
            check, KEY_MESH_PROFILE_END, NULL,
            phrase_format("it has %u points, but the profile has %u", end_count, count).text,
            "each point moves to the one in its place, so give both as many");
    }
}

void check_texture_conflicts(const SectionCheck *check, const TextureFields *texture) {
    const KeyEntry *type = check_entry(check, KEY_TEXTURE_TYPE);
    const bool has_text = section_entry(check->section, KEY_TEXTURE_TEXT) != NULL;
    check_source(check, KEY_TEXTURE_FILE, KEY_TEXTURE_TYPE,
                 has_text ? "add type = text" : "add type = noise, or file = picture.png");
    check_offer_key(check, has_text ? "type = text" : "type = noise");
    if (!type || section_entry(check->section, KEY_TEXTURE_FILE)) return;
    check_report_conflict(check, KEY_TEXTURE_REGION, NULL, "it cannot be used with 'type'",
                          "to show a part of a generated texture, use tile and offset");
    if (texture->type == TEXTURE_TEXT && !has_text)
        log_error(check->log, type->text, "add text = POW", "type: it needs a 'text' to draw");
    const unsigned rows = (unsigned)texture->frequency[1];
    if (texture->type == TEXTURE_HEXAGONS && rows % 2 != 0) {
        const Phrase even = phrase_format("%u, %u", (unsigned)texture->frequency[0], rows + 1);
        check_report_conflict(check, KEY_TEXTURE_FREQUENCY, NULL,
                              "hexagons tile only with an even number of rows",
                              phrase_format("write %s", even.text).text);
        check_offer_key(check, phrase_format("frequency = %s", even.text).text);
    }
}

/* ---- Materials ---- */

static void check_normal_map(const SectionCheck *check, KeyId id) {
    const Reference *named = section_reference(check->section, id);
    if (!named) return;
    if (section_entry(named->section, KEY_TEXTURE_TYPE)) {
        check_report_conflict(check, id, NULL, "a generated texture holds no normals",
                              "name an image whose colours are normals");
    } else if (section_entry(named->section, KEY_TEXTURE_LEVELS)) {
        check_report_conflict(check, id, NULL, "'levels' cannot be used on normals",
                              "name a texture without levels");
    }
}

/* A shader takes the parameters of the file that names it. */
static void check_shader(const SectionCheck *check, KeyId id) {
    const Reference *named = section_reference(check->section, id);
    const ShaderFile *shader = named ? named->shader : NULL;
    for (size_t i = 0; shader && i < shader->parameter_count; i++) {
        const Span name = shader->parameters[i].name;
        if (name_table_find(&check->document->parameter_names, name)) continue;
        const char *nearest =
            value_nearest_parameter(check->log, &check->document->parameters, name);
        const Phrase hint = nearest ? phrase_format("did you mean '$%s'?", nearest)
                                    : phrase_format("give it a value in the [params] of %s",
                                                    check->document->source.path);
        log_error(check->log, span_part(name, name.start - 1, name.end), hint.text,
                  "unknown parameter '$%s'", phrase_excerpt(name).text);
        log_offer_text(check->log, name, nearest);
    }
}

static void reject_soft(const SectionCheck *check, KeyId id) {
    check_report_conflict(check, id, NULL,
                          "it cannot be used with blend = opaque, which never fades",
                          "use blend = alpha");
    check_offer_key(check, "blend = alpha");
}

static void check_opaque(const SectionCheck *check, const ModelEmitter *emitter) {
    check_report_conflict(check, KEY_LAYER, NULL,
                          "it cannot be used with blend = opaque, which is drawn before the rest",
                          "leave layer out");
    check_offer_removal(check, KEY_LAYER);
    if (emitter->steps.soft > 0) reject_soft(check, KEY_SOFT);
    if (emitter->trail_steps.soft > 0) reject_soft(check, KEY_TRAIL_SOFT);
}

void check_material_conflicts(const SectionCheck *check, const ModelEmitter *emitter) {
    if (emitter->connect) {
        check_report_conflict(check, KEY_MESH, NULL, "it cannot be used with 'connect'",
                              "use a second emitter for the ribbon");
    }
    if (emitter->blend == MOTE_BLEND_OPAQUE) check_opaque(check, emitter);
    check_normal_map(check, KEY_NORMAL_MAP);
    check_normal_map(check, KEY_TRAIL_NORMAL_MAP);
    check_shader(check, KEY_SHADER);
    check_shader(check, KEY_TRAIL_SHADER);
}
