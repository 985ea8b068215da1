/* Warnings for what is written but does nothing. A value that uses a parameter may yet change, so
 * it never counts as zero; and an inherited key may serve another emitter, so it is left alone. */
#include "effect/checks/check.h"

#include <math.h>

/* As check_warn_keys, with all their suffixes. */
static void warn_stems(const SectionCheck *check, const KeyId *stems, const KeyId *rests_on,
                       const char *reason) {
    for (const KeyEntry *entry = check->section->own; entry; entry = entry->next) {
        if (keys_include(stems, keys_stem(entry->key)))
            check_warn_entry(check, entry, rests_on, reason);
    }
}

static bool has(const SectionCheck *check, KeyId id) {
    return section_entry(check->section, id) != NULL;
}

static bool has_end_or_change(const SectionCheck *check, KeyId stem) {
    for (size_t i = 0; i < check->section->entry_count; i++) {
        const KeyRow *key = check->section->entries[i]->key;
        if (key->stem != stem) continue;
        if (key->suffix == SUFFIX_END || key->suffix == SUFFIX_CHANGE) return true;
    }
    return false;
}

static bool varies(const SectionCheck *check, KeyId id) {
    const KeyEntry *entry = section_entry(check->section, id);
    return entry && check_value(check, entry)->varies;
}

/* Whether a number, with its `_end` and `_change`, is left out or surely zero. */
static bool is_off(const SectionCheck *check, KeyId stem) {
    for (size_t i = 0; i < check->section->entry_count; i++) {
        const KeyEntry *entry = check->section->entries[i];
        if (entry->key->kind != KIND_RANGE || keys_stem(entry->key) != stem) continue;
        const KeyValue *value = check_value(check, entry);
        if (!value->is_valid || value->varies) return false;
        if (value->first.number.least != 0 || value->first.number.most != 0) return false;
    }
    return true;
}

/* ---- Emitters ---- */

static bool has_burst(const SectionCheck *check, const ModelEmitter *emitter) {
    for (uint32_t i = 0; i < emitter->burst_count; i++) {
        if (emitter->bursts[i].count.most >= 0.5) return true;
    }
    return varies(check, KEY_BURST);
}

static void check_emission(const SectionCheck *check, const ModelEmitter *emitter) {
    const Section *section = check->section;
    const bool has_source = !is_off(check, KEY_RATE) || !is_off(check, KEY_RATE_PER_DISTANCE) ||
                            has_burst(check, emitter) || emitter->min_particles > 0 ||
                            varies(check, KEY_MIN_PARTICLES) || section->is_respawned;
    const char *reason = NULL, *hint = "";
    if (!has_source && check_knows(check, KEYS(KEY_BURST, KEY_MIN_PARTICLES))) {
        reason = "it has no rate and no burst";
        hint = "add rate = 50, or burst = 100";
    } else if (emitter->decay.count == 0 && emitter->life.most <= 0 && !varies(check, KEY_LIFE)) {
        reason = "its life is 0";
    } else if (emitter->max_particles == 0 && !varies(check, KEY_MAX_PARTICLES)) {
        reason = "its max_particles is 0";
    }
    if (!reason) return;
    log_warning(check->log, section->header, hint, "emitter '%s' never emits: %s", section->name,
                reason);
    if (!*hint) return;
    check_offer_key(check, "rate = 50");
    check_offer_key(check, "burst = 100");
}

static void check_timing(const SectionCheck *check, const ModelEmitter *emitter) {
    const KeyEntry *burst = check_entry(check, KEY_BURST);
    if (!emitter->loop)
        check_warn_keys(check, KEYS(KEY_LOOP_GAP), KEYS(KEY_LOOP), "without loop = yes");
    if (is_off(check, KEY_RATE))
        check_warn_keys(check, KEYS(KEY_RATE_OVER_CYCLE), NULL, "without a rate");
    if (burst && emitter->bursts[emitter->burst_count - 1].time > emitter->duration.most) {
        log_warning(check->log, burst->text, "its times are seconds into the cycle",
                    "the burst at %s s comes after the end of the cycle, so it never fires",
                    phrase_number(emitter->bursts[emitter->burst_count - 1].time).text);
    }
    if (emitter->decay.count > 0 || emitter->life.least < INFINITY) return;
    for (const KeyEntry *entry = check->section->own; entry; entry = entry->next) {
        const KeySuffix suffix = entry->key->suffix;
        if (suffix == SUFFIX_END || suffix == SUFFIX_CHANGE || suffix == SUFFIX_EASE ||
            suffix == SUFFIX_OVER_LIFE) {
            check_warn_entry(check, entry, KEYS(KEY_DECAY), "with life = forever");
        }
    }
}

static void check_shape(const SectionCheck *check, const ModelEmitter *emitter) {
    const EmitterShape shape = emitter->shape;
    if (!shape_is_round(shape)) {
        check_warn_keys(
            check,
            KEYS(KEY_RADIUS, KEY_RADIUS_OVER_CYCLE, KEY_INNER_RADIUS, KEY_ARC, KEY_ARC_START),
            KEYS(KEY_SHAPE), "unless the shape is a disc, sphere, hemisphere or cylinder");
    }
    if (shape != SHAPE_LINE && shape != SHAPE_CYLINDER && shape != SHAPE_IMAGE) {
        warn_stems(check, KEYS(KEY_LENGTH), KEYS(KEY_SHAPE),
                   "unless the shape is a line, a cylinder or an image");
    }
    if (shape != SHAPE_BOX)
        warn_stems(check, KEYS(KEY_BOX_SIZE), KEYS(KEY_SHAPE), "unless the shape is a box");
    if (shape == SHAPE_LINE) check_warn_keys(check, KEYS(KEY_FILL), NULL, "on a line");
    if (shape_is_round(shape) && emitter->on_edge)
        check_warn_keys(check, KEYS(KEY_INNER_RADIUS), NULL, "with fill = edge");
    if (shape != SHAPE_POINT) return;
    check_warn_keys(check, KEYS(KEY_SHAPE_SCALE, KEY_FILL), KEYS(KEY_SHAPE), "without a shape");
    if (is_off(check, KEY_SPREAD) && !has(check, KEY_ANGLE)) {
        check_warn_keys(check, KEYS(KEY_PLACEMENT), KEYS(KEY_SHAPE), "without a shape or a spread");
    }
}

static void check_motion(const SectionCheck *check, const ModelEmitter *emitter) {
    const KeyId *multiplied = KEYS(KEY_DRAG, KEY_ORBIT, KEY_SPIN, KEY_LEAN, KEY_TUMBLE, KEY_DRIFT_X,
                                   KEY_DRIFT_Y, KEY_DRIFT_Z);
    for (const KeyEntry *entry = check->section->own; entry; entry = entry->next) {
        const KeyRow *key = entry->key;
        if (key->suffix != SUFFIX_OVER_LIFE && key->suffix != SUFFIX_OVER_CYCLE) continue;
        if (!keys_include(multiplied, key->stem) || !is_off(check, key->stem)) continue;
        check_warn_entry(check, entry, NULL, "since what it multiplies is 0");
    }
    if (is_off(check, KEY_DRAG)) check_warn_keys(check, KEYS(KEY_WIND), NULL, "without drag");
    if (is_off(check, KEY_SPEED) && emitter->facing != FACING_LAUNCH) {
        const bool turns = has_end_or_change(check, KEY_ANGLE);
        check_warn_keys(check,
                        turns ? KEYS(KEY_SPREAD) : KEYS(KEY_DIRECTION, KEY_SPREAD, KEY_ANGLE),
                        KEYS(KEY_FACING), "without a speed");
        check_warn_keys(check, KEYS(KEY_SPEED_OVER_CYCLE), NULL, "without a speed");
    }
    if (!has(check, KEY_ANGLE)) warn_stems(check, KEYS(KEY_ANGLE), NULL, "without 'angle'");
    if (!has(check, KEY_GOAL)) warn_stems(check, KEYS(KEY_GOAL), NULL, "without 'goal'");
    if (!has(check, KEY_SCATTER)) warn_stems(check, KEYS(KEY_SCATTER), NULL, "without 'scatter'");
}

static void check_what_acts(const SectionCheck *check) {
    if (!has(check, KEY_GRAVITY))
        check_warn_keys(check, KEYS(KEY_GRAVITY_OVER_LIFE), NULL, "without gravity");
    if (!has(check, KEY_FORCES))
        check_warn_keys(check, KEYS(KEY_FORCES_OVER_LIFE), NULL, "without forces");
    if (!has(check, KEY_COLLIDERS))
        check_warn_keys(check, KEYS(KEY_COLLISION_SIZE), NULL, "without colliders");
}

static void check_eases(const SectionCheck *check) {
    for (const KeyEntry *entry = check->section->own; entry; entry = entry->next) {
        if (entry->key->suffix != SUFFIX_EASE || entry->key->stem == KEY_GOAL ||
            has_end_or_change(check, entry->key->stem))
            continue;
        const char *stem = keys_row(entry->key->stem)->about.name;
        check_warn_entry(check, entry, NULL, phrase_format("without '%s_end'", stem).text);
    }
}

static void check_look(const SectionCheck *check, const ModelEmitter *emitter) {
    if (has(check, KEY_HEIGHT)) {
        if (!has(check, KEY_ASPECT)) warn_stems(check, KEYS(KEY_ASPECT), NULL, "with 'height'");
    } else {
        warn_stems(check, KEYS(KEY_HEIGHT), NULL, "without 'height'");
    }
    if (!has(check, KEY_SHEET) && emitter->sheet_columns == 1) {
        check_warn_keys(check, KEYS(KEY_FRAME, KEY_FRAME_RATE, KEY_FRAME_BLEND), KEYS(KEY_TEXTURE),
                        "without a sheet");
    }
    if (is_off(check, KEY_TUMBLE))
        check_warn_keys(check, KEYS(KEY_TUMBLE_AXIS), NULL, "without tumble");
    if (emitter->connect) {
        warn_stems(check,
                   KEYS(KEY_ASPECT, KEY_HEIGHT, KEY_PIVOT, KEY_ROTATION, KEY_SPIN, KEY_LEAN,
                        KEY_TUMBLE, KEY_MIRROR, KEY_STRETCH, KEY_SHEET),
                   NULL, "with connect = yes, which draws no sprites");
        if (has(check, KEY_TEXTURE))
            check_warn_keys(check, KEYS(KEY_TRAIL_TEXTURE), NULL,
                            "with both 'connect' and 'texture'");
    } else if (is_off(check, KEY_TRAIL)) {
        warn_stems(check,
                   KEYS(KEY_TRAIL_WIDTH, KEY_TRAIL_COLOR, KEY_TRAIL_ALPHA_OVER_LENGTH,
                        KEY_TRAIL_TEXTURE, KEY_TRAIL_FACING, KEY_TRAIL_REPEAT),
                   KEYS(KEY_CONNECT), "without a trail or 'connect'");
    }
}

static bool lives_for_ever(const Section *section) {
    const KeyEntry *life = section_entry(section, KEY_LIFE);
    return life && span_is(life->text, "forever") &&
           !section_has_any(section, KEYS(KEY_DECAY, KEY_COLLIDERS));
}

static void check_trigger(const SectionCheck *check, const ModelEmitter *emitter) {
    const Section *section = check->section, *parent = section->parent;
    const KeyEntry *trigger = section_entry(section, KEY_TRIGGER);
    if (parent->is_incomplete) return;
    if (emitter->trigger == TRIGGER_COLLISION && !section_entry(parent, KEY_COLLIDERS)) {
        log_warning(check->log, trigger->text,
                    phrase_format("add colliders = NAME to [emitter %s]", parent->name).text,
                    "emitter '%s' never emits: its parent has no colliders", section->name);
    } else if (emitter->trigger == TRIGGER_DEATH && lives_for_ever(parent)) {
        log_warning(check->log, trigger ? trigger->text : section->header,
                    "to follow the parent, write trigger = alive",
                    "emitter '%s' never emits: it waits for a death, but its parent lives for ever",
                    section->name);
        check_offer_key(check, "trigger = alive");
    }
}

static void check_family(const SectionCheck *check, const ModelEmitter *emitter) {
    const Section *section = check->section, *parent = section->parent;
    if (!has(check, KEY_PARENT))
        check_warn_keys(check,
                        KEYS(KEY_TRIGGER, KEY_INHERIT_COLOR, KEY_INHERIT_ROTATION, KEY_INHERIT_SIZE,
                             KEY_INHERIT_ALPHA),
                        NULL, "without a parent");
    if (!parent || !check_knows(check, KEYS(KEY_TRIGGER, KEY_DURATION))) return;
    if (emitter->trigger == TRIGGER_ALIVE && emitter->local)
        check_warn_keys(check, KEYS(KEY_INHERIT_VELOCITY), NULL,
                        "on particles that ride, and so have all of it");
    check_trigger(check, emitter);
    const bool runs_on =
        emitter->duration.most == INFINITY ? emitter->rate.most > 0 : emitter->loop;
    if (emitter->trigger != TRIGGER_ALIVE && runs_on) {
        log_warning(
            check->log, section->header,
            emitter->loop ? "leave loop out" : "add a duration, or use burst or trigger = alive",
            "each event starts a cycle of '%s' that never ends, so they pile up", section->name);
        if (emitter->loop) check_offer_removal(check, KEY_LOOP);
        if (!emitter->loop) check_offer_key(check, "duration = 1");
    }
}

static void check_emitter(const SectionCheck *check, const ModelEmitter *emitter) {
    check_emission(check, emitter);
    check_timing(check, emitter);
    check_shape(check, emitter);
    check_idle_shape_source_keys(check, emitter);
    check_motion(check, emitter);
    check_what_acts(check);
    check_eases(check);
    check_look(check, emitter);
    check_idle_material_keys(check, emitter, !is_off(check, KEY_TRAIL));
    check_family(check, emitter);
}

/* ---- Other sections ---- */

/* "vortex", or "vortex or turbulence": the words of the types that a key serves. */
static Phrase served_types(const KeyRow *key, const KeyRow *type_key) {
    Phrase words = {{0}};
    Span rest = span_of_text(type_key->about.allowed);
    for (unsigned types = key->types; types != 0; types >>= 1) {
        const Phrase word = phrase_excerpt(span_split(&rest, ','));
        if (types & 1)
            words = *words.text ? phrase_format("%s or %s", words.text, word.text) : word;
    }
    return words;
}

static void check_keys_of_other_types(const SectionCheck *check, KeyId type_key) {
    const KeyEntry *type = check_entry(check, type_key);
    if (!type) return;
    const unsigned type_bit = 1U << check_value(check, type)->first.whole;
    for (const KeyEntry *entry = check->section->own; entry; entry = entry->next) {
        if (entry->key->types == 0 || (entry->key->types & type_bit)) continue;
        const Phrase types = served_types(entry->key, type->key);
        check_warn_entry(check, entry, NULL,
                         phrase_format("unless the type is %s", types.text).text);
    }
}

static void check_use(const SectionCheck *check, KeyId user) {
    const Section *section = check->section;
    if (section->is_used) return;
    log_warning(
        check->log, section->header,
        phrase_format("add %s = %s to an emitter", keys_row(user)->about.name, section->name).text,
        "%s '%s' is not used", keys_section_word(section->kind), section->name);
}

static void check_effect(const SectionCheck *check) {
    if (check->values->effect.dither && !has(check, KEY_EFFECT_PALETTE))
        check_warn_keys(check, KEYS(KEY_EFFECT_DITHER), NULL, "without a palette");
    if (!has(check, KEY_EFFECT_PIXELS) && !has(check, KEY_EFFECT_PALETTE))
        check_warn_keys(check, KEYS(KEY_EFFECT_OUTLINE), NULL, "without 'pixels' or a palette");
}

void check_idle_keys(const SectionCheck *check) {
    const uint32_t index = check->section->index;
    switch (check->section->kind) {
    case SECTION_CAMERA:
        if (has(check, KEY_CAMERA_HEIGHT))
            check_warn_keys(check, KEYS(KEY_CAMERA_FOV), NULL, "with 'height'");
        break;
    case SECTION_EMITTER: check_emitter(check, &check->values->emitters[index]); break;
    case SECTION_TEMPLATE: check_use(check, KEY_EXTENDS); break;
    case SECTION_FORCE:
        check_use(check, KEY_FORCES);
        check_keys_of_other_types(check, KEY_FORCE_TYPE);
        break;
    case SECTION_COLLIDER:
        check_use(check, KEY_COLLIDERS);
        check_keys_of_other_types(check, KEY_COLLIDER_TYPE);
        if (!check_entry(check, KEY_COLLIDER_TYPE) || !check->values->colliders[index].kill) break;
        check_warn_keys(
            check, KEYS(KEY_COLLIDER_BOUNCE, KEY_COLLIDER_FRICTION, KEY_COLLIDER_SPIN_FRICTION),
            NULL, "with kill = yes");
        break;
    case SECTION_MESH:
        check_use(check, KEY_MESH);
        check_eases(check);
        check_idle_mesh_keys(check);
        break;
    case SECTION_TEXTURE:
        check_use(check, KEY_TEXTURE);
        check_keys_of_other_types(check, KEY_TEXTURE_TYPE);
        check_idle_texture_keys(check);
        break;
    case SECTION_EFFECT: check_effect(check); break;
    case SECTION_LIGHT:
    case SECTION_PARAMS:
    case SECTION_INCLUDE:
    case SECTION_KINDS: break;
    }
}
