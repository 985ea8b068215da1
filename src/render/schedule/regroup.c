/* Each span joins a group, which has one style, and groups are numbered in their order of drawing.
 * The screen is cut into tiles, which remember the latest group that has touched them. */
#include "render/schedule/regroup.h"

#include "base/sort.h"

#include <stdlib.h>

enum { TILES = 64, MOST_BOXED_ENTRIES = 1024 };

/* The tiles from `left` and `bottom` to before `right` and `top`. */
typedef struct Patch {
    int left, bottom, right, top;
} Patch;

static const Patch no_tiles = {TILES, TILES, 0, 0}, all_tiles = {0, 0, TILES, TILES};

typedef struct Grouping {
    uint32_t latest[TILES][TILES], latest_covering[TILES][TILES];
    uint32_t group_count;
    Array groups[]; /* for each style, its groups' numbers in order; then for those that mix */
} Grouping;

/* Where a side of a box falls, in tiles. `side` is 1 or -1. */
static int tile_at(float centre, float reach, ClipBox box, float side, float half_pixels) {
    const float edge = centre + side * reach;
    const float w = box.centre.w + (edge * side > 0 ? -box.reach.w : box.reach.w);
    const float place = edge / w + side * SCREEN_MARGIN_PIXELS / half_pixels;
    return (int)glm_clamp((place + 1) * (TILES / 2.0F) + (side > 0 ? 1.0F : 0), 0, TILES);
}

static Patch with_box(Patch patch, ClipBox box, const Screen *screen) {
    if (!screen_touches(screen, box)) return patch;
    if (!(box.centre.w > box.reach.w)) return all_tiles;
    const Patch own = {tile_at(box.centre.x, box.reach.x, box, -1, screen->half_width),
                       tile_at(box.centre.y, box.reach.y, box, -1, screen->half_height),
                       tile_at(box.centre.x, box.reach.x, box, 1, screen->half_width),
                       tile_at(box.centre.y, box.reach.y, box, 1, screen->half_height)};
    return (Patch){own.left < patch.left ? own.left : patch.left,
                   own.bottom < patch.bottom ? own.bottom : patch.bottom,
                   own.right > patch.right ? own.right : patch.right,
                   own.top > patch.top ? own.top : patch.top};
}

/* Distortion reads pixels that it does not touch. */
static Patch patch_of(const Span *span, const Screen *screen) {
    const mote_batch *batch = span->batch;
    if (span->end - span->first > MOST_BOXED_ENTRIES || entries_are_displaced(batch) ||
        batch->blend == MOTE_BLEND_DISTORT)
        return all_tiles;
    Patch patch = no_tiles;
    for (size_t entry = span->first; entry < span->end; entry++)
        patch = with_box(patch, entry_box(batch, entry, screen), screen);
    return patch;
}

static uint32_t latest_in(uint32_t (*tiles)[TILES], Patch patch, uint32_t least) {
    for (int y = patch.bottom; y < patch.top; y++)
        for (int x = patch.left; x < patch.right; x++)
            least = tiles[y][x] > least ? tiles[y][x] : least;
    return least;
}

static void mark(uint32_t (*tiles)[TILES], Patch patch, uint32_t group) {
    for (int y = patch.bottom; y < patch.top; y++)
        for (int x = patch.left; x < patch.right; x++)
            tiles[y][x] = tiles[y][x] > group ? tiles[y][x] : group;
}

/* The first of some groups that is not before `earliest`, or else a new one. 0 if memory runs out.
 */
static uint32_t join(Grouping *grouping, Array *groups, uint32_t earliest) {
    const uint32_t *numbers = groups->items;
    size_t low = 0, high = groups->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (numbers[middle] < earliest)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < groups->count) return numbers[low];
    uint32_t *added = array_push(groups, &spans_allocator, sizeof *added);
    return added ? *added = ++grouping->group_count : 0;
}

/* Distortions add up in any order, so those that follow one another need only come after the rest.
 */
static bool find_groups(Grouping *grouping, const Schedule *schedule, const Screen *screen,
                        SortEntry *keys) {
    uint32_t before_distortion = 0;
    for (size_t i = 0; i < schedule->spans.count; i++) {
        const Span *span = &schedule_spans(schedule)[i];
        const mote_batch *batch = span->batch;
        const bool covers = batch_covers(batch);
        const Patch patch = batch_writes_depth(batch) ? no_tiles : patch_of(span, screen);
        const uint32_t earliest =
            batch->blend == MOTE_BLEND_DISTORT
                ? before_distortion
                : latest_in(covers ? grouping->latest : grouping->latest_covering, patch, 0);
        const bool shares = covers && schedule_style(schedule, span)->can_mix;
        keys[i].key = join(
            grouping, &grouping->groups[shares ? schedule->styles.count : span->style], earliest);
        if (keys[i].key == 0) return false;
        mark(grouping->latest, patch, keys[i].key);
        if (covers) mark(grouping->latest_covering, patch, keys[i].key);
        if (batch->blend != MOTE_BLEND_DISTORT) before_distortion = grouping->group_count;
    }
    return true;
}

bool regroup_spans(Schedule *schedule, const Screen *screen) {
    const size_t lists = schedule->styles.count + 1;
    SortEntry *keys = spans_prepare_keys(schedule);
    Grouping *grouping = keys ? calloc(1, sizeof *grouping + lists * sizeof(Array)) : NULL;
    if (!grouping) return false;
    const bool is_grouped = find_groups(grouping, schedule, screen, keys);
    if (is_grouped) spans_sort(schedule);
    for (size_t i = 0; i < lists; i++) array_release(&grouping->groups[i], &spans_allocator);
    free(grouping);
    return is_grouped;
}
