#include "app/player/canvas/atlas.h"

#include <string.h>

static bool make_room(Atlas *letters, AtlasEntry *entry) {
    const int width = entry->bounds.width + 1, height = entry->bounds.height + 1;
    if (letters->shelf_x + width > ATLAS_SIDE) {
        letters->shelf_y += letters->shelf_height;
        letters->shelf_x = letters->shelf_height = 0;
    }
    if (width > ATLAS_SIDE || letters->shelf_y + height > ATLAS_SIDE) return false;
    entry->x = letters->shelf_x;
    entry->y = letters->shelf_y;
    letters->shelf_x += width;
    if (height > letters->shelf_height) letters->shelf_height = height;
    return true;
}

const AtlasEntry *atlas_find(Atlas *letters, Typefaces *fonts, LetterRequest request) {
    const int shift = (int)(request.shift * ATLAS_SHIFTS);
    request.shift = (float)shift / ATLAS_SHIFTS;
    const uint64_t key = (uint64_t)request.x_height << 40 | (uint64_t)request.face << 36 |
                         (uint64_t)shift << 32 | request.letter;
    size_t slot = (key * UINT64_C(0x9e3779b97f4a7c15) >> 48) % ATLAS_SLOTS;
    for (; letters->entries[slot].key; slot = (slot + 1) % ATLAS_SLOTS) {
        if (letters->entries[slot].key == key) return &letters->entries[slot];
    }
    AtlasEntry entry = {.key = key, .bounds = letter_measure(fonts, request)};
    if (letters->entry_count >= ATLAS_SLOTS * 3 / 4 || !make_room(letters, &entry)) return NULL;
    letter_paint(fonts, request, &letters->pixels[entry.y * ATLAS_SIDE + entry.x], ATLAS_SIDE);
    letters->has_news = true;
    letters->entry_count++;
    letters->entries[slot] = entry;
    return &letters->entries[slot];
}

void atlas_clear(Atlas *letters) {
    memset(letters, 0, sizeof *letters);
}
