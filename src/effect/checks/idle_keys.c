/* Warnings for what is written but does nothing. A value that uses a parameter may yet change, so
 * it never counts as zero; and an inherited key may serve another emitter, so it is left alone. */
#include "effect/resolve.h"

#include <math.h>

/* Warns of the section's own keys that have one of `stems`, a list with commas, and `suffix`. A
 * null for either matches any. Nothing is said unless the keys that it rests on are known. */
static void warn_idle(const SectionCheck *check, const char *stems, const char *suffix,
                      const char *rests_on, const char *reason) {
    for (const KeyEntry *entry = check->subject->own; entry; entry = entry->next) {
        const char *stem = keys_stem(entry->key);
        /* strstr turns most keys away, and far sooner. */
        const bool is_listed =
            !stems || (strstr(stems, stem) && span_is_in(span_of_text(stem), stems));
        if (!is_listed || !keys_match(entry->key, NULL, suffix)) continue;
        const bool is_valid = check->values->entries[entry->index].is_valid;
        if (!is_valid || !check_knows(check, rests_on)) continue;
        notes_warning(check->notes, entry->name, "", "'%s' has no effect %s",
                      entry->key->about.name, reason);
    }
}

static bool has(const SectionCheck *check, const char *name) {
    return section_entry(check->subject, name) != NULL;
}

static bool varies(const SectionCheck *check, const char *name) {
    const KeyEntry *entry = section_entry(check->subject, name);
    return entry && check->values->entries[entry->index].varies;
}

/* Whether a number, with its `_end` and `_change`, is left out or surely zero. */
static bool is_off(const SectionCheck *check, const char *stem) {
    for (size_t i = 0; i < check->subject->entry_count; i++) {
        const KeyEntry *entry = check->subject->entries[i];
        if (entry->key->kind != KIND_RANGE || !keys_match(entry->key, stem, NULL)) continue;
        const KeyValue *value = &check->values->entries[entry->index];
        if (!value->is_valid || value->varies) return false;
        if (value->number.least != 0 || value->number.most != 0) return false;
    }
    return true;
}

/* ---- Emitters ---- */

static bool has_burst(const SectionCheck *check, const ModelEmitter *emitter) {
    for (uint32_t i = 0; i < emitter->burst_count; i++) {
        if (emitter->bursts[i].count.most >= 0.5) return true;
    }
    return varies(check, "burst");
}

static void check_emission(const SectionCheck *check, const ModelEmitter *emitter) {
    const Section *subject = check->subject;
    const bool has_source = !is_off(check, "rate") || !is_off(check, "rate_per_distance") ||
                            has_burst(check, emitter) || emitter->min_particles > 0 ||
                            varies(check, "min_particles") || subject->is_respawned;
    const char *reason = NULL, *hint = "";
    if (!has_source && check_knows(check, "burst, min_particles")) {
        reason = "it has no rate and no burst";
        hint = "add rate = 50, or burst = 100";
    } else if (emitter->decay.count == 0 && emitter->life.most <= 0 && !varies(check, "life")) {
        reason = "its life is 0";
    } else if (emitter->max_particles == 0 && !varies(check, "max_particles")) {
        reason = "its max_particles is 0";
    }
    if (!reason) return;
    notes_warning(check->notes, subject->header, hint, "emitter '%s' never emits: %s",
                  subject->name, reason);
}

static void check_timing(const SectionCheck *check, const ModelEmitter *emitter) {
    const KeyEntry *burst = check_entry(check, "burst");
    if (!emitter->loop) warn_idle(check, "loop_gap", NULL, "loop", "without loop = yes");
    if (is_off(check, "rate")) warn_idle(check, "rate", "_over_cycle", "", "without a rate");
    if (burst && emitter->bursts[emitter->burst_count - 1].time > emitter->duration.most) {
        notes_warning(check->notes, burst->text, "its times are seconds into the cycle",
                      "the burst at %s s comes after the end of the cycle, so it never fires",
                      phrase_number(emitter->bursts[emitter->burst_count - 1].time).text);
    }
    if (emitter->decay.count == 0 && emitter->life.least == INFINITY) {
        static const char *const suffixes[] = {"_over_life", "_end", "_change", "_ease"};
        for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
            warn_idle(check, NULL, suffixes[i], "decay", "with life = forever");
        }
    }
}

static void check_shape(const SectionCheck *check, const ModelEmitter *emitter) {
    static const char round_only[] = "unless the shape is a disc, sphere, hemisphere or cylinder";
    const EmitterShape shape = emitter->shape;
    if (shape < SHAPE_DISC) {
        warn_idle(check, "radius, inner_radius, arc, arc_start", "", "shape", round_only);
        warn_idle(check, "radius", "_over_cycle", "shape", round_only);
    }
    if (shape != SHAPE_LINE && shape != SHAPE_CYLINDER) {
        warn_idle(check, "length", NULL, "shape", "unless the shape is a line or a cylinder");
    }
    if (shape != SHAPE_BOX)
        warn_idle(check, "box_size", NULL, "shape", "unless the shape is a box");
    if (shape == SHAPE_LINE) warn_idle(check, "fill", NULL, "", "on a line");
    if (shape >= SHAPE_DISC && emitter->on_edge)
        warn_idle(check, "inner_radius", NULL, "", "with fill = edge");
    if (shape != SHAPE_POINT) return;
    warn_idle(check, "shape_scale, fill", NULL, "shape", "without a shape");
    if (is_off(check, "spread") && !has(check, "angle")) {
        warn_idle(check, "placement", NULL, "shape", "without a shape or a spread");
    }
}

static void check_motion(const SectionCheck *check, const ModelEmitter *emitter) {
    static const char *const multiplied[] = {"drag",    "orbit",   "spin",
                                             "drift_x", "drift_y", "drift_z"};
    for (size_t i = 0; i < COUNT_OF(multiplied); i++) {
        if (!is_off(check, multiplied[i])) continue;
        static const char reason[] = "since what it multiplies is 0";
        warn_idle(check, multiplied[i], "_over_life", "", reason);
        warn_idle(check, multiplied[i], "_over_cycle", "", reason);
    }
    if (is_off(check, "drag")) warn_idle(check, "wind", NULL, "", "without drag");
    if (is_off(check, "speed") && emitter->facing != FACING_LAUNCH) {
        const bool turns = has(check, "angle_end") || has(check, "angle_change");
        warn_idle(check, turns ? "spread" : "direction, spread, angle", "", "facing",
                  "without a speed");
        warn_idle(check, "speed", "_over_cycle", "", "without a speed");
    }
    if (!has(check, "angle")) warn_idle(check, "angle", NULL, "", "without 'angle'");
}

static void check_eases(const SectionCheck *check) {
    for (const KeyEntry *entry = check->subject->own; entry; entry = entry->next) {
        if (!keys_match(entry->key, NULL, "_ease")) continue;
        const char *stem = entry->key->stem;
        const Phrase end = phrase_format("%s_end", stem);
        if (has(check, end.text) || has(check, phrase_format("%s_change", stem).text)) continue;
        warn_idle(check, stem, "_ease", "", phrase_format("without '%s'", end.text).text);
    }
}

static void check_look(const SectionCheck *check, const ModelEmitter *emitter) {
    if (has(check, "height")) {
        if (!has(check, "aspect")) warn_idle(check, "aspect", NULL, "", "with 'height'");
    } else {
        warn_idle(check, "height", NULL, "", "without 'height'");
    }
    if (!has(check, "sheet") && emitter->sheet_columns == 1) {
        warn_idle(check, "frame, frame_rate, frame_blend", NULL, "texture", "without a sheet");
    }
    if (emitter->connect) {
        warn_idle(check, "aspect, height, pivot, rotation, spin, tumble, mirror, stretch, sheet",
                  NULL, "", "with connect = yes, which draws no sprites");
        if (has(check, "texture"))
            warn_idle(check, "trail_texture", NULL, "", "with both 'connect' and 'texture'");
    } else if (is_off(check, "trail")) {
        warn_idle(check, "trail_width, trail_color, trail_alpha, trail_texture", NULL, "connect",
                  "without a trail or 'connect'");
    }
}

static void check_family(const SectionCheck *check, const ModelEmitter *emitter) {
    const Section *subject = check->subject, *parent = subject->parent;
    if (!has(check, "parent"))
        warn_idle(check, "trigger, inherit_color", NULL, "", "without a parent");
    if (!parent || !check_knows(check, "trigger, duration")) return;
    if (emitter->trigger == TRIGGER_COLLISION && !section_entry(parent, "colliders") &&
        !parent->is_incomplete) {
        notes_warning(check->notes, section_entry(subject, "trigger")->text,
                      phrase_format("add colliders = NAME to [emitter %s]", parent->name).text,
                      "emitter '%s' never emits: its parent has no colliders", subject->name);
    }
    const bool runs_on =
        emitter->duration.most == INFINITY ? emitter->rate.most > 0 : emitter->loop;
    if (emitter->trigger != TRIGGER_ALIVE && runs_on) {
        notes_warning(
            check->notes, subject->header,
            emitter->loop ? "leave loop out" : "add a duration, or use burst or trigger = alive",
            "each event starts a cycle of '%s' that never ends, so they pile up", subject->name);
    }
}

static void check_emitter(const SectionCheck *check, const ModelEmitter *emitter) {
    check_emission(check, emitter);
    check_timing(check, emitter);
    check_shape(check, emitter);
    check_motion(check, emitter);
    check_eases(check);
    check_look(check, emitter);
    check_family(check, emitter);
}

/* ---- Other sections ---- */

static void check_force(const SectionCheck *check, ForceType type) {
    if (type != FORCE_VORTEX) warn_idle(check, "axis", NULL, "", "unless the type is vortex");
    if (type != FORCE_TURBULENCE) {
        warn_idle(check, "frequency, evolve", NULL, "", "unless the type is turbulence");
    }
}

static void check_collider(const SectionCheck *check, const ModelCollider *collider) {
    const ColliderType type = collider->type;
    if (type != COLLIDER_PLANE) warn_idle(check, "normal", NULL, "", "unless the type is plane");
    if (type != COLLIDER_SPHERE) warn_idle(check, "radius", NULL, "", "unless the type is sphere");
    if (type != COLLIDER_BOX) warn_idle(check, "box_size", NULL, "", "unless the type is box");
    if (collider->kill) warn_idle(check, "bounce, friction", NULL, "", "with kill = yes");
}

static void check_use(const SectionCheck *check, const char *key) {
    const Section *subject = check->subject;
    if (subject->is_used) return;
    notes_warning(check->notes, subject->header,
                  phrase_format("add %s = %s to an emitter", key, subject->name).text,
                  "%s '%s' is not used", keys_section_word(subject->kind), subject->name);
}

void check_idle_keys(const SectionCheck *check) {
    const DocumentValues *values = check->values;
    const uint32_t at = check->subject->position;
    switch (check->subject->kind) {
    case SECTION_CAMERA:
        if (has(check, "height")) warn_idle(check, "fov", NULL, "", "with 'height'");
        break;
    case SECTION_EMITTER: check_emitter(check, &values->emitters[at]); break;
    case SECTION_TEMPLATE: check_use(check, "extends"); break;
    case SECTION_FORCE:
        check_use(check, "forces");
        if (check_entry(check, "type")) check_force(check, values->forces[at].type);
        break;
    case SECTION_COLLIDER:
        check_use(check, "colliders");
        if (check_entry(check, "type")) check_collider(check, &values->colliders[at]);
        break;
    default: break;
    }
}
