/* Checks of a whole section, made once its values are worked out.
 *
 * One mistake should bring one message. So a verdict names the keys that it rests on, and is held
 * back if any of those has a mistake of its own. */
#ifndef MOTE_EFFECT_CHECKS_CHECK_H
#define MOTE_EFFECT_CHECKS_CHECK_H

#include "effect/document/document.h"

typedef struct SectionCheck {
    LoadLog *log;
    const Section *section;
    const DocumentValues *values;
} SectionCheck;

/* Reports errors for keys that cannot work together, or that must be given. */
void check_conflicts(const SectionCheck *check);

/* Warns of what is written but does nothing. */
void check_idle_keys(const SectionCheck *check);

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
