/* An edit distance in which each edit costs less the likelier it is. */
#include "base/spelling.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    COST_SEPARATOR = 2, /* a `_` or `-` too many or too few */
    COST_SURE = 3,      /* two letters swapped, or one doubled or undoubled */
    COST_LIKELY = 4,    /* a letter dropped, or a confusable one added or put in its place */
    COST_UNLIKELY = 6,  /* any other letter added, the key above or below, or three jumbled */
    COST_CHANGE = 7,    /* any other letter changed */
    COST_AT_START = 2   /* on top, for the first letter, which people seldom get wrong */
};

enum { LARGEST_GAP = 4 }; /* between the lengths of two words that are worth comparing */
enum { KEPT_ROWS = 4 };   /* of the table of costs: an edit reaches back three letters at most */

/* The rows of a QWERTY keyboard, with the pairs that QWERTZ and AZERTY add, and like sounds. */
static const char confusable[] = "qwertyuiop asdfghjkl zxcvbnm tzu yx aze qs kcsz yi";

/* Zigzags between a keyboard's rows. A finger misses its row less often than its column. */
static const char stacked[] = "qawsedrftgyhujikolp azsxdcfvgbhnjmk";

/* A word in lower case. Its letters count from 1, and have a 0 on either side. */
typedef struct Letters {
    char at[SPELLING_LONGEST + 2];
    size_t count;
} Letters;

static Letters letters_of(const char *word, size_t length) {
    Letters letters = {.count = length};
    for (size_t i = 0; i < length; i++) letters.at[i + 1] = (char)spelling_fold(word[i]);
    return letters;
}

static size_t least(size_t first, size_t second) {
    return first < second ? first : second;
}

static bool is_vowel(char letter) {
    return letter && strchr("aeiou", letter);
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool are_adjacent_in(const char *list, char first, char second) {
    if (!first || !second) return false;
    for (const char *at = strchr(list, first); at; at = strchr(at + 1, first)) {
        if (at[1] == second || (at > list && at[-1] == second)) return true;
    }
    return false;
}

static bool are_confusable(char first, char second) {
    return (is_vowel(first) && is_vowel(second)) || (is_digit(first) && is_digit(second)) ||
           are_adjacent_in(confusable, first, second);
}

static size_t cost_of_change(char typed, char meant, bool is_first) {
    if (typed == meant) return 0;
    if (are_confusable(typed, meant)) return COST_LIKELY;
    if (are_adjacent_in(stacked, typed, meant)) return COST_UNLIKELY;
    return COST_CHANGE + (is_first ? COST_AT_START : 0);
}

/* Whether the `count` letters that end at each of these are the same, in any order. */
static bool are_jumbled(const char *typed, const char *meant, int count) {
    for (int i = 0; i < count; i++) {
        int surplus = 0;
        for (int j = 0; j < count; j++)
            surplus += (typed[-j] == typed[-i]) - (meant[-j] == typed[-i]);
        if (surplus != 0) return false;
    }
    return true;
}

/* For a letter that the typist dropped from the word that was meant. */
static size_t cost_of_dropping(const Letters *meant, size_t index) {
    const char *letter = &meant->at[index];
    if (*letter == '_') return COST_SEPARATOR;
    if (*letter == letter[-1]) return COST_SURE;
    return COST_LIKELY + (index == 1 ? COST_AT_START : 0);
}

/* For a letter that the typist added. A plural and a silent e are likely too. */
static size_t cost_of_adding(const Letters *typed, size_t index) {
    const char *letter = &typed->at[index];
    if (*letter == '_') return COST_SEPARATOR;
    if (*letter == letter[-1]) return COST_SURE;
    const bool is_ending = index == typed->count && (strchr("se", *letter) || is_digit(*letter));
    const bool is_likely =
        is_ending || are_confusable(*letter, letter[-1]) || are_confusable(*letter, letter[1]);
    return (size_t)(is_likely ? COST_LIKELY : COST_UNLIKELY) + (index == 1 ? COST_AT_START : 0);
}

/* Gives up with `limit` as soon as the cost cannot stay below it. */
static size_t cost_of_edits(const Letters *typed, const Letters *meant, size_t limit) {
    size_t rows[KEPT_ROWS][SPELLING_LONGEST + 1] = {{0}};
    for (size_t j = 1; j <= meant->count; j++)
        rows[0][j] = rows[0][j - 1] + cost_of_dropping(meant, j);
    for (size_t i = 1, hopeful_row = 0; i <= typed->count; i++) {
        if (i - hopeful_row >= KEPT_ROWS) return limit;
        size_t *row = rows[i % KEPT_ROWS];
        const size_t *above = rows[(i - 1) % KEPT_ROWS];
        const size_t added = cost_of_adding(typed, i);
        row[0] = above[0] + added;
        for (size_t j = 1; j <= meant->count; j++) {
            const char *from = &typed->at[i], *to = &meant->at[j];
            size_t cost = least(above[j] + added, row[j - 1] + cost_of_dropping(meant, j));
            cost = least(cost, above[j - 1] + cost_of_change(*from, *to, j == 1));
            if (least(i, j) >= 2 && are_jumbled(from, to, 2))
                cost = least(cost, rows[(i - 2) % KEPT_ROWS][j - 2] + COST_SURE);
            if (least(i, j) >= 3 && are_jumbled(from, to, 3))
                cost = least(cost, rows[(i - 3) % KEPT_ROWS][j - 3] + COST_UNLIKELY);
            row[j] = cost;
            if (cost < limit) hopeful_row = i;
        }
    }
    return rows[typed->count % KEPT_ROWS][meant->count];
}

/* The shorter a word is, the more real words lie one edit from it. */
static size_t cost_forgiven(const Letters *word) {
    size_t count = 0;
    for (size_t i = 1; i <= word->count; i++) count += word->at[i] != '_';
    if (count <= 2) return COST_SURE;
    if (count <= 4) return COST_LIKELY;
    if (count == 5) return COST_UNLIKELY;
    if (count <= 7) return COST_CHANGE;
    return count <= 11 ? COST_LIKELY + COST_UNLIKELY : 3 * COST_LIKELY + COST_SEPARATOR;
}

Spelling spelling_start(const char *word, size_t length) {
    return (Spelling){.word = word, .length = length, .to_beat = SIZE_MAX};
}

void spelling_offer(Spelling *search, const char *candidate) {
    const size_t length = strlen(candidate);
    const size_t gap = length > search->length ? length - search->length : search->length - length;
    if (gap > LARGEST_GAP || length > SPELLING_LONGEST || search->length > SPELLING_LONGEST) return;
    const Letters typed = letters_of(search->word, search->length);
    const Letters meant = letters_of(candidate, length);
    const size_t limit = least(search->to_beat, cost_forgiven(&meant) + 1);
    const size_t cost = cost_of_edits(&typed, &meant, limit);
    if (cost >= limit) return;
    search->to_beat = cost;
    search->nearest = candidate;
}
