#include "render/textures/mipmap.h"

#include <stddef.h>

enum { CHANNELS = 4 };

/* The two old texels on either side of a new one's centre, along one side. */
typedef struct Neighbours {
    ptrdiff_t first, second;
    float share; /* of the second */
} Neighbours;

static Neighbours neighbours_of(int index, int old_side, int new_side) {
    const double centre = (index + 0.5) * old_side / new_side - 0.5;
    const int first = (int)centre;
    return (Neighbours){first, first + 1 < old_side ? first + 1 : first, (float)(centre - first)};
}

static float filter_row(const uint16_t *row, Neighbours across) {
    const float first = row[across.first * CHANNELS], second = row[across.second * CHANNELS];
    return first + (second - first) * across.share;
}

/* No texel is written beyond the first that it reads, so nothing is lost before it is needed. */
bool mipmap_shrink(MipmapLevel *level) {
    const MipmapLevel old = *level;
    if (old.width == 1 && old.height == 1) return false;
    if (old.width > 1) level->width /= 2;
    if (old.height > 1) level->height /= 2;
    uint16_t *next = level->texels;
    for (int y = 0; y < level->height; y++) {
        const Neighbours down = neighbours_of(y, old.height, level->height);
        const uint16_t *upper = old.texels + down.first * old.width * CHANNELS;
        const uint16_t *lower = old.texels + down.second * old.width * CHANNELS;
        for (int x = 0; x < level->width; x++) {
            const Neighbours across = neighbours_of(x, old.width, level->width);
            for (int i = 0; i < CHANNELS; i++) {
                const float above = filter_row(upper + i, across);
                const float below = filter_row(lower + i, across);
                *next++ = (uint16_t)(above + (below - above) * down.share + 0.5F);
            }
        }
    }
    return true;
}
