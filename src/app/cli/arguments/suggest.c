/* Finds the file, built-in effect or other word that is spelled most like a mistyped one. */
#include "app/cli/arguments/suggest.h"

#include "app/cli/print/say.h"
#include "app/system/files/path.h"

#include <dirent.h>
#include <stdio.h>
#include <strings.h>

static size_t length_without_ini(const char *name) {
    const size_t length = strlen(name);
    return length > 4 && strcasecmp(name + length - 4, ".ini") == 0 ? length - 4 : length;
}

/* Compares `typed`, a part of the word, with a name, and returns whether that is the nearest so
 * far. A forgotten or needless ".ini" is free. */
static bool offer_name(Spelling *search, const char *typed, const char *name) {
    char stem[SPELLING_LONGEST + 2];
    snprintf(stem, sizeof stem, "%.*s", (int)length_without_ini(name), name);
    Spelling stems = spelling_start(typed, length_without_ini(typed));
    stems.to_beat = search->to_beat;
    spelling_offer(&stems, stem);
    if (stems.nearest) search->to_beat = stems.to_beat;
    return stems.nearest != NULL;
}

static void offer_files(Spelling *search, char path[PATH_MAX]) {
    const char *typed = path_file_name(search->word);
    const int folder_length = (int)(typed - search->word);
    snprintf(path, PATH_MAX, "%.*s", folder_length, search->word);
    DIR *listing = opendir(*path ? path : ".");
    if (!listing) return;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        const char *name = entry->d_name;
        const bool may_be_meant = strchr(typed, '.') || name[length_without_ini(name)] != '\0';
        if (*name == '.' || !may_be_meant || !offer_name(search, typed, name)) continue;
        snprintf(path, PATH_MAX, "%.*s%s", folder_length, search->word, name);
        search->nearest = path;
    }
    closedir(listing);
}

void suggest_builtins(Spelling *search) {
    for (size_t i = 0; mote_builtin_at(i); i++) {
        const mote_builtin *builtin = mote_builtin_at(i);
        if (builtin->kind == MOTE_BUILTIN_EFFECT && offer_name(search, search->word, builtin->name))
            search->nearest = builtin->name;
    }
}

void suggest_effects(Spelling *search, char path[PATH_MAX]) {
    offer_files(search, path);
    suggest_builtins(search);
}

bool suggest_say(const Spelling *search) {
    if (search->nearest) say_hint("did you mean '%s'?", search->nearest);
    return search->nearest != NULL;
}
