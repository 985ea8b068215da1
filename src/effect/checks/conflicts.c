/* Errors that no one key shows: pairs that cannot work together, and keys that must be given. */
#include "effect/checks/check.h"

#include "base/geometry.h"

/* A camera's up must lean at least this far, as a sine, from its line of sight. */
#define LEAST_LEAN 1e-6

static const ModelEmitter *emitter_of(const SectionCheck *check, const Section *emitter) {
    return &check->values->emitters[emitter->index];
}

static void check_rivals(const SectionCheck *check) {
    for (const KeyEntry *entry = check->section->own; entry; entry = entry->next) {
        if (entry->key->rival == KEY_NONE || entry->is_guessed || span_length(entry->text) == 0)
            continue;
        const KeyEntry *rival = section_entry(check->section, entry->key->rival);
        if (!rival || rival->is_guessed || !log_is_in_order(rival->name, entry->name)) continue;
        log_error(check->log, entry->name, "they say the same thing in two ways: keep one",
                  "%s: it cannot be used with '%s', on %s", entry->key->about.name,
                  rival->key->about.name, phrase_origin(rival->name).text);
        check_offer_removal(check, entry->key->id);
        check_offer_removal(check, rival->key->id);
    }
}

static bool may_live_forever(const ModelEmitter *emitter) {
    if (emitter->decay.count == 0) return emitter->life.most == INFINITY;
    for (uint32_t i = 0; i < emitter->decay.count; i++) {
        if (emitter->decay.options[i].high == 0) return true;
    }
    return false;
}

static void require_duration(const SectionCheck *check, KeyId id, const KeyId *rests_on) {
    check_report_conflict(check, id, rests_on, "it needs a finite duration", "add duration = 1");
    check_offer_key(check, "duration = 1");
}

static void check_cycle(const SectionCheck *check, const ModelEmitter *emitter) {
    const Section *section = check->section;
    if (emitter->duration.most < INFINITY) {
        if (!emitter->loop ||
            emitter->duration.least + emitter->loop_gap.least >= LIMIT_SHORTEST_CYCLE)
            return;
        check_report_conflict(
            check, KEY_DURATION, KEYS(KEY_LOOP_GAP),
            "a looping cycle, with its loop_gap, is shorter than the limit of 0.001 s",
            "for a steady stream, use rate");
        return;
    }
    if (emitter->loop) require_duration(check, KEY_LOOP, KEYS(KEY_DURATION));
    const bool lasts_as_parent = section->parent && emitter->trigger == TRIGGER_ALIVE &&
                                 emitter->duration.least == INFINITY &&
                                 !may_live_forever(emitter_of(check, section->parent));
    for (size_t i = 0; i < section->entry_count && !lasts_as_parent; i++) {
        const KeyRow *key = section->entries[i]->key;
        if (key->kind != KIND_PATH && key->suffix != SUFFIX_OVER_CYCLE) continue;
        require_duration(check, key->id, KEYS(KEY_DURATION, KEY_PARENT, KEY_TRIGGER));
    }
}

static void check_births(const SectionCheck *check, const ModelEmitter *emitter) {
    const KeyEntry *respawn = check_entry(check, KEY_RESPAWN);
    if (respawn && respawn->target->parent) {
        check_report_conflict(
            check, KEY_RESPAWN, NULL,
            "the emitter that it names has a parent, so it has no cycle of its own",
            "name an emitter without a parent");
    }
    if (emitter->min_particles > 0 && check->section->parent) {
        check_report_conflict(check, KEY_MIN_PARTICLES, NULL, "it cannot be used with 'parent'",
                              "use burst or rate");
    } else if (emitter->min_particles > emitter->max_particles) {
        check_report_conflict(check, KEY_MIN_PARTICLES, NULL, "it is above max_particles", "");
    }
    if (emitter->rate_over_cycle &&
        emitter->rate.most * emitter->rate_over_cycle->most > LIMIT_RATE) {
        check_report_conflict(check, KEY_RATE_OVER_CYCLE, NULL,
                              "it takes the rate past the limit of 1e8", "");
    }
}

static bool lists_any(const SectionCheck *check, KeyId id) {
    const KeyEntry *entry = section_entry(check->section, id);
    return entry && entry->list.count > 0;
}

static void check_space(const SectionCheck *check, const ModelEmitter *emitter) {
    const char *other = check->section->parent            ? "parent"
                        : lists_any(check, KEY_COLLIDERS) ? "colliders"
                        : emitter->goal.count > 0         ? "goal"
                                                          : NULL;
    if (!emitter->local || !emitter->path || !other) return;
    check_report_conflict(
        check, KEY_SPACE, NULL,
        phrase_format("local cannot be used with both '%s' and 'path'", other).text,
        "leave space out, so that the particles stay in the world");
    check_offer_removal(check, KEY_SPACE);
}

static void check_riding(const SectionCheck *check, const ModelEmitter *emitter) {
    if (!check->section->parent || !emitter->local || emitter->trigger != TRIGGER_ALIVE) return;
    for (const KeyId *id = KEYS(KEY_FORCES, KEY_COLLIDERS); *id != KEY_NONE; id++) {
        if (!lists_any(check, *id)) continue;
        check_report_conflict(check, *id, NULL,
                              "particles that ride on a parent (space = local, with trigger = "
                              "alive) cannot have them",
                              "give them to the parent, or leave space out");
        check_offer_removal(check, KEY_SPACE);
    }
}

/* For `scatter` and `goal`, which show a particle away from its flight. */
static void check_detour(const SectionCheck *check, const ModelEmitter *emitter, KeyId id) {
    if (may_live_forever(emitter)) {
        check_report_conflict(check, id, KEYS(KEY_LIFE, KEY_DECAY),
                              "it needs a finite life, since it runs from birth to death",
                              emitter->decay.count > 0 ? "keep decay above 0"
                                                       : "write life = 1 in place of forever");
        if (emitter->decay.count == 0) check_offer_key(check, "life = 1");
    } else if (lists_any(check, KEY_COLLIDERS)) {
        check_report_conflict(
            check, id, NULL, "it cannot be used with 'colliders'",
            "leave colliders out, or give them to a child that starts on this one's death");
        check_offer_removal(check, KEY_COLLIDERS);
    }
}

static bool is_along_z(const RandomTuple *vector) {
    for (uint32_t i = 0; i < vector->count; i++) {
        const RandomNumber *parts = vector->options[i].component;
        const double reach =
            fmax(fmax(-parts[0].least, parts[0].most), fmax(-parts[1].least, parts[1].most));
        if (reach < LIMIT_TINY) return true;
    }
    return false;
}

static void check_shape(const SectionCheck *check, const ModelEmitter *emitter) {
    if (!shape_is_round(emitter->shape)) {
        check_report_conflict(check, KEY_RADIUS_END, KEYS(KEY_SHAPE),
                              "it needs a disc, sphere, hemisphere or cylinder",
                              "to start from a point, write shape = sphere and radius = 0");
    } else if (may_live_forever(emitter)) {
        check_report_conflict(check, KEY_RADIUS_END, KEYS(KEY_LIFE, KEY_DECAY),
                              "it needs a finite life", "");
    }
    if (shape_is_round(emitter->shape) && emitter->inner_radius.least > emitter->radius.most) {
        check_report_conflict(check, KEY_INNER_RADIUS, KEYS(KEY_RADIUS), "it is above radius",
                              "make them equal for a ring");
    }
    if (check->values->effect.dimensions == 2 && is_along_z(&emitter->direction)) {
        check_report_conflict(
            check, KEY_DIRECTION, NULL,
            "with dimensions = 2, a vector that is zero in x and y has no direction", "up is 0, 1");
    }
}

static void check_look(const SectionCheck *check, const ModelEmitter *emitter) {
    const unsigned cells = emitter->sheet_columns * emitter->sheet_rows;
    if (emitter->frame.most > cells - 1) {
        check_report_conflict(
            check, KEY_FRAME, KEYS(KEY_SHEET, KEY_TEXTURE),
            phrase_format("it is outside the sheet, whose cells are 0 to %u", cells - 1).text,
            "cells are counted from 0");
    }
    if (emitter->normal_source == NORMAL_OUTWARD && check->values->effect.dimensions == 2 &&
        !emitter->connect && !section_entry(check->section, KEY_MESH)) {
        check_report_conflict(check, KEY_FACING, NULL,
                              "with dimensions = 2, a sprite that faces outward is seen edge-on",
                              "to point its top outward, write facing = launch and direction = "
                              "outward");
    }
    if (emitter->connect && emitter->trail.most > 0) {
        check_report_conflict(check, KEY_TRAIL, NULL, "it cannot be used with 'connect'",
                              "use a second emitter for the trails");
    }
}

/* The line of sight is worked out in floats, since that is what the host gets. */
static void check_camera(const SectionCheck *check, const CameraFields *camera) {
    double line[3];
    for (int i = 0; i < 3; i++) line[i] = (float)camera->target[i] - (float)camera->position[i];
    const Vector sight = vector_of(line), up = vector_of(camera->up);
    if (vector_length(sight) < LIMIT_TINY) {
        check_report_conflict(check, KEY_CAMERA_POSITION, KEYS(KEY_CAMERA_TARGET),
                              "the camera stands on its target, so it looks nowhere",
                              "move it back along z, or leave position out");
        check_offer_removal(check, KEY_CAMERA_POSITION);
    } else if (vector_length(vector_cross(sight, up)) <
               LEAST_LEAN * vector_length(sight) * vector_length(up)) {
        check_report_conflict(check, KEY_CAMERA_POSITION, KEYS(KEY_CAMERA_TARGET, KEY_CAMERA_UP),
                              "from here the camera looks along 'up', so the picture has no top",
                              "to look straight down, add up = 0, 0, -1");
        check_offer_key(check, "up = 0, 0, -1");
    }
}

static void check_type(const SectionCheck *check, KeyId id) {
    const Section *section = check->section;
    const KeyRow *key = keys_row(id);
    if (section_entry(section, id)) return;
    log_error(check->log, section->header, phrase_format("add one of: %s", key->about.allowed).text,
              "this %s needs a 'type'", key->about.section);
    for (Span rest = span_of_text(key->about.allowed); rest.start < rest.end;)
        check_offer_key(check,
                        phrase_format("type = %s", phrase_of(span_split(&rest, ',')).text).text);
}

void check_conflicts(const SectionCheck *check) {
    const SectionKind kind = check->section->kind;
    const uint32_t index = check->section->index;
    check_rivals(check);
    if (kind == SECTION_CAMERA) check_camera(check, &check->values->camera);
    if (kind == SECTION_FORCE) check_type(check, KEY_FORCE_TYPE);
    if (kind == SECTION_COLLIDER) check_type(check, KEY_COLLIDER_TYPE);
    if (kind == SECTION_MESH) check_mesh_conflicts(check, &check->values->meshes[index]);
    if (kind == SECTION_TEXTURE) check_texture_conflicts(check, &check->values->textures[index]);
    if (kind != SECTION_EMITTER) return;
    const ModelEmitter *emitter = emitter_of(check, check->section);
    check_cycle(check, emitter);
    check_births(check, emitter);
    check_space(check, emitter);
    check_riding(check, emitter);
    check_detour(check, emitter, KEY_SCATTER);
    check_detour(check, emitter, KEY_GOAL);
    check_shape(check, emitter);
    check_shape_source_conflicts(check, emitter);
    check_look(check, emitter);
    check_material_conflicts(check, emitter);
}

bool check_reads_value(const SectionCheck *check, const KeyRow *key) {
    if (key->section != SECTION_EMITTER)
        return key->section == SECTION_CAMERA || key->section >= SECTION_MESH;
    const ModelEmitter *emitter = emitter_of(check, check->section);
    switch (key->id) {
    case KEY_RATE: return emitter->rate_over_cycle != NULL;
    case KEY_RADIUS: return emitter->inner_radius.least > emitter->radius.most;
    case KEY_DIRECTION: return check->values->effect.dimensions == 2;
    case KEY_RATE_OVER_CYCLE:
    case KEY_DURATION:
    case KEY_LOOP_GAP:
    case KEY_MIN_PARTICLES:
    case KEY_MAX_PARTICLES:
    case KEY_LIFE:
    case KEY_DECAY:
    case KEY_INNER_RADIUS:
    case KEY_FRAME:
    case KEY_TRAIL:
    case KEY_SOFT:
    case KEY_TRAIL_SOFT: return true;
    default: return false;
    }
}
