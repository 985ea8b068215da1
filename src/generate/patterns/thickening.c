/* Each texel finds the ink that reaches furthest over it, by asking its neighbours for theirs: once
 * from the top left, and once from the bottom right. */
#include "generate/patterns/thickening.h"

#include "base/geometry.h"
#include "base/memory.h"

/* A texel of ink. Its edge lies `cover` less a half beyond its centre. */
typedef struct Ink {
    int16_t x, y;
    float cover; /* 0: there is none */
} Ink;

typedef struct Sheet {
    int width, height;
    float growth; /* in texels */
    Ink *nearest;
    float *covers; /* what that ink gives each texel, before it is held to 0 to 1 */
} Sheet;

/* Ink that falls this far short of a texel cannot reach its neighbours either. */
#define OUT_OF_REACH (-2.0F)

static double narrowest_margin(const Sheet *sheet) {
    double margin = sheet->width;
    const float *cover = sheet->covers;
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            if (*cover++ <= 0) continue;
            margin = smaller(margin, smaller(x, sheet->width - 1 - x));
            margin = smaller(margin, smaller(y, sheet->height - 1 - y));
        }
    }
    return margin;
}

static void ask_neighbour(const Sheet *sheet, int x, int y, int across, int down) {
    if (x + across < 0 || x + across >= sheet->width || y + down < 0 || y + down >= sheet->height)
        return;
    const int here = y * sheet->width + x;
    const Ink ink = sheet->nearest[here + down * sheet->width + across];
    if (ink.cover <= 0) return;
    const int square = (ink.x - x) * (ink.x - x) + (ink.y - y) * (ink.y - y);
    const float cover = sheet->growth + ink.cover - sqrtf((float)square);
    if (cover <= sheet->covers[here]) return;
    sheet->covers[here] = cover;
    sheet->nearest[here] = ink;
}

/* `way` is 1 to start from the top left, or -1. */
static void sweep(const Sheet *sheet, int way) {
    for (int y = way > 0 ? 0 : sheet->height - 1; y >= 0 && y < sheet->height; y += way) {
        for (int x = way > 0 ? 0 : sheet->width - 1; x >= 0 && x < sheet->width; x += way) {
            ask_neighbour(sheet, x, y, -way, 0);
            for (int across = -1; across <= 1; across++) ask_neighbour(sheet, x, y, across, -way);
        }
    }
}

bool thickening_apply(const mote_pattern *size, double share, const mote_allocator *allocator,
                      float *values) {
    const int count = (int)(size->width * size->height);
    Sheet sheet = {.width = (int)size->width,
                   .height = (int)size->height,
                   .nearest = memory_allocate(allocator, (size_t)count, sizeof(Ink)),
                   .covers = values};
    if (!sheet.nearest) return false;
    sheet.growth = (float)(share * larger(narrowest_margin(&sheet) - 1, 0));
    for (int i = 0; i < count; i++) {
        sheet.nearest[i] = (Ink){(int16_t)(i % sheet.width), (int16_t)(i / sheet.width), values[i]};
        values[i] = values[i] > 0 ? values[i] + sheet.growth : OUT_OF_REACH;
    }
    sweep(&sheet, 1);
    sweep(&sheet, -1);
    for (int i = 0; i < count; i++) values[i] = (float)clamp(values[i], 0, 1);
    memory_release(allocator, sheet.nearest);
    return true;
}
