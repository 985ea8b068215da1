/* Checks of a whole section, made once its values are worked out.
 *
 * One mistake should bring one message. So a verdict names the keys that it rests on, and is held
 * back if any of those has a mistake of its own. */
#ifndef MOTE_EFFECT_CHECKS_CHECK_H
#define MOTE_EFFECT_CHECKS_CHECK_H

#include "effect/document/document.h"

typedef struct SectionCheck {
    LoadLog *log;
    const Document *document;
    const Section *section;
    const DocumentValues *values;
} SectionCheck;

/* Reports errors for keys that cannot work together, or that must be given. */
void check_conflicts(const SectionCheck *check);

/* Whether that verdict on the section can turn on this key's numbers, and not only on its being
 * given. A check that starts to read another key's numbers must be known to this too. */
bool check_reads_value(const SectionCheck *check, const KeyRow *key);

/* Warns of what is written but does nothing. */
void check_idle_keys(const SectionCheck *check);

/* ---- The parts of those two that concern surfaces ---- */

void check_mesh_conflicts(const SectionCheck *check, const MeshFields *mesh);
void check_texture_conflicts(const SectionCheck *check, const TextureFields *texture);
void check_material_conflicts(const SectionCheck *check, const ModelEmitter *emitter);
void check_shape_source_conflicts(const SectionCheck *check, const ModelEmitter *emitter);

void check_idle_shape_source_keys(const SectionCheck *check, const ModelEmitter *emitter);
void check_idle_mesh_keys(const SectionCheck *check);
void check_idle_texture_keys(const SectionCheck *check);
void check_idle_material_keys(const SectionCheck *check, const ModelEmitter *emitter,
                              bool has_trail);

/* ---- Verdicts. Each says nothing unless the keys that its reason rests on are known. ---- */

/* Reports an error at a key, if it is given. */
void check_report_conflict(const SectionCheck *check, KeyId id, const KeyId *rests_on,
                           const char *reason, const char *hint);

/* These offer to mend what was just reported, by a `name = value` more or by a key less. */
void check_offer_key(const SectionCheck *check, const char *line);
void check_offer_removal(const SectionCheck *check, KeyId id);

/* Warns that an entry has no effect, or each of these keys that the section itself gives.
 * One that another section inherits may serve there, and is passed over. */
void check_warn_entry(const SectionCheck *check, const KeyEntry *entry, const KeyId *rests_on,
                      const char *reason);
void check_warn_keys(const SectionCheck *check, const KeyId *keys, const KeyId *rests_on,
                     const char *reason);

static inline const KeyValue *check_value(const SectionCheck *check, const KeyEntry *entry) {
    return &check->values->entries[entry->index];
}

/* The entry of a key that is given and has no mistake, or NULL. */
static inline const KeyEntry *check_entry(const SectionCheck *check, KeyId id) {
    const KeyEntry *entry = section_entry(check->section, id);
    return entry && check_value(check, entry)->is_valid ? entry : NULL;
}

/* Whether the value of each of these keys is known: it has no mistake, or is left out. */
static inline bool check_knows(const SectionCheck *check, const KeyId *keys) {
    for (size_t i = 0; i < check->section->entry_count; i++) {
        const KeyEntry *entry = check->section->entries[i];
        if (!check_value(check, entry)->is_valid && keys_include(keys, entry->key->id))
            return false;
    }
    return !check->section->is_incomplete;
}

#endif
