/* Classifies characters by small tables of Unicode blocks. */
#include "effect/text/unicode.h"

#include "base/memory.h"

typedef struct CharacterBlock {
    uint32_t first, last;
} CharacterBlock;

static bool is_in(uint32_t character, const CharacterBlock *blocks, size_t count) {
    for (size_t i = 0; i < count && character >= blocks[i].first; i++) {
        if (character <= blocks[i].last) return true;
    }
    return false;
}

const char *unicode_back(const char *start, const char *cursor) {
    cursor--;
    while (cursor > start && unicode_is_continuation(*cursor)) cursor--;
    return cursor;
}

size_t unicode_count(const char *start, const char *end) {
    size_t count = 0;
    for (; start < end; count++) unicode_next(&start, end);
    return count;
}

uint32_t unicode_plain(uint32_t character) {
    static const CharacterBlock spaces[] = {{0xA0, 0xA0},     {0x2000, 0x200B}, {0x202F, 0x202F},
                                            {0x205F, 0x2060}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};
    if (character >= '\t' && character <= '\r') return ' ';
    if (character < 0x80) return character;
    if (is_in(character, spaces, COUNT_OF(spaces))) return ' ';
    if (character >= 0x2018 && character <= 0x201B) return '\'';
    if (character >= 0x201C && character <= 0x201F) return '"';
    return character == 0x2212 ? '-' : character;
}

/* Outside ASCII, whatever is not in a block of punctuation, symbols or private use. That takes in
 * the marks and joiners which many scripts spell with, and needs no table that could go stale. */
bool unicode_is_letter(uint32_t character) {
    static const CharacterBlock others[] = {
        {0x80, 0xA9},         {0xAB, 0xB4},     {0xB6, 0xB9},     {0xBB, 0xBF},
        {0xD7, 0xD7},         {0xF7, 0xF7},     {0x60C, 0x60C},   {0x61B, 0x61F},
        {0x2000, 0x200B},     {0x200E, 0x2BFF}, {0x2E00, 0x2E7F}, {0x3000, 0x3004},
        {0x3008, 0x3020},     {0xE000, 0xF8FF}, {0xFE00, 0xFE6F}, {0xFEFF, 0xFF20},
        {0xFF3B, 0xFF40},     {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FFFF},
        {0xE0000, UINT32_MAX}};
    if (character < 0x80) return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    return !is_in(character, others, COUNT_OF(others));
}

bool unicode_is_control(uint32_t character) {
    static const CharacterBlock controls[] = {
        {0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {UNICODE_STRAY, UINT32_MAX}};
    return is_in(character, controls, COUNT_OF(controls));
}

uint32_t unicode_harmless(uint32_t character) {
    if (!unicode_is_control(character)) return character;
    return character == '\t' ? ' ' : UNICODE_REPLACEMENT;
}

unsigned unicode_width(uint32_t character) {
    static const CharacterBlock unseen[] = {
        {0x300, 0x36F}, {0x200B, 0x200F}, {0x2060, 0x2060}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}};
    static const CharacterBlock wide[] = {{0x1100, 0x115F},  {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},
                                          {0xF900, 0xFAFF},  {0xFF01, 0xFF60}, {0x1F300, 0x1FAFF},
                                          {0x20000, 0x3FFFD}};
    if (is_in(character, unseen, COUNT_OF(unseen))) return 0;
    return is_in(character, wide, COUNT_OF(wide)) ? 2 : 1;
}
