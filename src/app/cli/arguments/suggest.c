#include "app/cli/arguments/suggest.h"

#include "app/cli/arguments/command.h"

#include <dirent.h>
#include <stdio.h>
#include <strings.h>

Suggestion suggestion_for(const char *word) {
    return (Suggestion){.search = spelling_start(word, strlen(word))};
}

static bool is_nearer(Spelling *search, const char *candidate) {
    search->nearest = NULL;
    spelling_offer(search, candidate);
    return search->nearest != NULL;
}

bool suggestion_offer(Suggestion *best, const char *candidate) {
    if (!is_nearer(&best->search, candidate)) return false;
    snprintf(best->nearest, sizeof best->nearest, "%s", candidate);
    return true;
}

static size_t length_without_ini(const char *name) {
    const size_t length = strlen(name);
    return length > 4 && strcasecmp(name + length - 4, ".ini") == 0 ? length - 4 : length;
}

/* Compares `typed`, a part of the word, with a name. A forgotten or needless ".ini" is free. */
static bool offer_name(Suggestion *best, const char *typed, const char *folder, const char *name) {
    char stem[SPELLING_LONGEST + 2];
    snprintf(stem, sizeof stem, "%.*s", (int)length_without_ini(name), name);
    Spelling search = spelling_start(typed, length_without_ini(typed));
    if (*best->nearest) search.to_beat = spelling_least(search.to_beat, best->search.to_beat);
    if (!is_nearer(&search, stem)) return false;
    best->search.to_beat = search.to_beat;
    return snprintf(best->nearest, sizeof best->nearest, "%s%s", folder, name) > 0;
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool offer_files(Suggestion *best) {
    const char *typed = last_part(best->search.word);
    char folder[SUGGESTION_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(typed - best->search.word), best->search.word);
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing) return false;
    bool found = false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        const char *name = entry->d_name;
        const bool may_be_meant = strchr(typed, '.') || name[length_without_ini(name)] != '\0';
        if (*name != '.' && may_be_meant) found |= offer_name(best, typed, folder, name);
    }
    closedir(listing);
    return found;
}

bool suggestion_offer_builtins(Suggestion *best) {
    bool found = false;
    for (size_t index = 0; mote_builtin_at(index); index++) {
        const mote_builtin *builtin = mote_builtin_at(index);
        if (builtin->kind != MOTE_BUILTIN_EFFECT) continue;
        found |= offer_name(best, best->search.word, "", builtin->name);
    }
    return found;
}

bool suggestion_offer_effects(Suggestion *best) {
    const bool is_file = offer_files(best);
    return suggestion_offer_builtins(best) || is_file;
}

void suggestion_offer_commands(Suggestion *best) {
    for (size_t index = 0; command_at(index); index++) {
        suggestion_offer(best, command_at(index)->name);
    }
}

bool suggestion_say(const Suggestion *best) {
    if (*best->nearest) say_hint("did you mean '%s'?", best->nearest);
    return *best->nearest != '\0';
}
