/* The ways in which a check gives its verdict. */
#include "effect/checks/check.h"

void check_report_conflict(const SectionCheck *check, KeyId id, const KeyId *rests_on,
                           const char *reason, const char *hint) {
    const KeyEntry *entry = check_entry(check, id);
    log_hold_back(check->log);
    if (!entry || !check_knows(check, rests_on)) return;
    const char *name = entry->key->about.name;
    if (entry->owner == check->section) {
        log_error(check->log, entry->name, hint, "%s: %s", name, reason);
    } else {
        log_error(check->log, entry->name, hint, "%s: %s (in '%s', which inherits this)", name,
                  reason, check->section->name);
    }
}

void check_offer_key(const SectionCheck *check, const char *line) {
    log_offer(check->log, FIX_SET_KEY, check->section->header, line);
}

/* A key that this section inherits, or hands down, may serve another emitter. */
void check_offer_removal(const SectionCheck *check, KeyId id) {
    const KeyEntry *entry = section_own_entry(check->section, id);
    if (entry && !entry->is_inherited) log_offer(check->log, FIX_REMOVE_KEY, entry->name, "");
}

void check_warn_entry(const SectionCheck *check, const KeyEntry *entry, const KeyId *rests_on,
                      const char *reason) {
    if (entry->is_inherited || !check_value(check, entry)->is_valid ||
        !check_knows(check, rests_on))
        return;
    log_warning(check->log, entry->name, "", "'%s' has no effect %s", entry->key->about.name,
                reason);
    check_offer_removal(check, entry->key->id);
}

void check_warn_keys(const SectionCheck *check, const KeyId *keys, const KeyId *rests_on,
                     const char *reason) {
    for (const KeyEntry *entry = check->section->own; entry; entry = entry->next) {
        if (keys_include(keys, entry->key->id)) check_warn_entry(check, entry, rests_on, reason);
    }
}
