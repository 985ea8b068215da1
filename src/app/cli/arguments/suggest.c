/* Finds the file, built-in effect or other word that is spelled most like a mistyped one. */
#include "app/cli/arguments/suggest.h"

#include "app/cli/print/say.h"
#include "app/system/path.h"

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

bool suggestion_offer(Suggestion *suggestion, const char *candidate) {
    if (!is_nearer(&suggestion->search, candidate)) return false;
    snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s", candidate);
    return true;
}

static size_t length_without_ini(const char *name) {
    const size_t length = strlen(name);
    return length > 4 && strcasecmp(name + length - 4, ".ini") == 0 ? length - 4 : length;
}

/* Compares `typed`, a part of the word, with a name. A forgotten or needless ".ini" is free. */
static bool offer_name(Suggestion *suggestion, const char *typed, const char *folder,
                       const char *name) {
    char stem[SPELLING_LONGEST + 2];
    snprintf(stem, sizeof stem, "%.*s", (int)length_without_ini(name), name);
    Spelling search = spelling_start(typed, length_without_ini(typed));
    if (*suggestion->nearest)
        search.to_beat = spelling_least(search.to_beat, suggestion->search.to_beat);
    if (!is_nearer(&search, stem)) return false;
    suggestion->search.to_beat = search.to_beat;
    return snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s%s", folder, name) > 0;
}

static bool offer_files(Suggestion *suggestion) {
    const char *path = suggestion->search.word, *typed = path_file_name(path);
    char folder[SUGGESTION_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(typed - path), path);
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing) return false;
    bool found = false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        const char *name = entry->d_name;
        const bool may_be_meant = strchr(typed, '.') || name[length_without_ini(name)] != '\0';
        if (*name != '.' && may_be_meant) found |= offer_name(suggestion, typed, folder, name);
    }
    closedir(listing);
    return found;
}

bool suggestion_offer_builtins(Suggestion *suggestion) {
    bool found = false;
    for (size_t i = 0; mote_builtin_at(i); i++) {
        const mote_builtin *builtin = mote_builtin_at(i);
        if (builtin->kind != MOTE_BUILTIN_EFFECT) continue;
        found |= offer_name(suggestion, suggestion->search.word, "", builtin->name);
    }
    return found;
}

bool suggestion_offer_effects(Suggestion *suggestion) {
    const bool is_file = offer_files(suggestion);
    return suggestion_offer_builtins(suggestion) || is_file;
}

bool suggestion_say(const Suggestion *suggestion) {
    if (*suggestion->nearest) say_hint("did you mean '%s'?", suggestion->nearest);
    return *suggestion->nearest != '\0';
}
