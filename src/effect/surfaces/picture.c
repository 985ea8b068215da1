#include "effect/surfaces/picture.h"

#include "effect/curve.h"

/* A large picture's pixels are averaged into cells. A small one's are divided, so that an edge is
 * thin and an even spread has cells to choose among. */
enum { MOST_CELLS = 1 << 18, LEAST_CELLS = 1 << 15, LONGEST_SIDE = 2048, RAMP_SIDE = 256 };
enum { LEVEL_STEPS = 1020 }; /* a multiple of 255, so that a byte's level is exact */

/* One direction of a picture: across it, or down. */
typedef struct Axis {
    unsigned start, pixels; /* of the region */
    int cells, taps;        /* so many taps are averaged for a cell */
    int *pixel_of_tap;      /* within the region, or -1 where the picture is empty */
} Axis;

typedef struct Reading {
    const Picture *picture;
    const float *painted; /* a pattern's values */
    Axis axes[2];
    float levels[LEVEL_STEPS + 1];
} Reading;

static unsigned side_of(const Picture *picture, int axis) {
    const mote_map *map = &picture->map;
    if (map->region[2 + axis] > 0) return map->region[2 + axis];
    if (picture->image) return axis ? picture->image->height : picture->image->width;
    if (!map->pattern) return RAMP_SIDE;
    return axis ? map->pattern->height : map->pattern->width;
}

size_t picture_pixels(const Picture *picture) {
    return (size_t)side_of(picture, 0) * side_of(picture, 1);
}

/* ---- Where to read ---- */

static bool is_too_fine(double columns, double rows) {
    return columns * rows > MOST_CELLS || larger(columns, rows) > LONGEST_SIDE;
}

/* The cells keep the picture's proportions, and whole pixels where they can. */
static void choose_cells(const Picture *picture, Axis axes[2]) {
    double width = axes[0].pixels, height = axes[1].pixels;
    if (picture->is_square) width = height = larger(width, height);
    const bool is_tiled = picture->map.tile[0] != 1 || picture->map.tile[1] != 1;
    while ((is_tiled || width * height < LEAST_CELLS) && !is_too_fine(2 * width, 2 * height)) {
        width *= 2;
        height *= 2;
    }
    int taps = 1;
    while (is_too_fine(ceil(width / taps), ceil(height / taps))) taps++;
    axes[0].cells = (int)ceil(width / taps);
    axes[1].cells = (int)ceil(height / taps);
    axes[0].taps = axes[1].taps = taps;
}

static int wrapped_pixel(double at, mote_wrap wrap, unsigned pixels) {
    if (wrap == MOTE_WRAP_NONE && (at < 0 || at > 1)) return -1;
    if (wrap == MOTE_WRAP_REPEAT) at -= floor(at);
    if (wrap == MOTE_WRAP_MIRROR) at = 1 - fabs(1 - (at - 2 * floor(at / 2)));
    return (int)clamp(at * pixels, 0, pixels - 1);
}

static void place_taps(const mote_map *map, int which, Axis *axis, Arena *scratch) {
    const int count = axis->cells * axis->taps;
    axis->pixel_of_tap = arena_allocate(scratch, (size_t)count, sizeof *axis->pixel_of_tap);
    for (int i = 0; axis->pixel_of_tap && i < count; i++) {
        const double at = (i + 0.5) / count * (double)map->tile[which];
        axis->pixel_of_tap[i] = wrapped_pixel(at, map->wrap[which], axis->pixels);
    }
}

/* ---- Reading ---- */

typedef struct Texel {
    double value;
    Vector color; /* in bytes */
} Texel;

static Texel read_texel(const Reading *reading, unsigned x, unsigned y) {
    const Picture *picture = reading->picture;
    if (picture->image) {
        const size_t row = reading->axes[1].start + y, column = reading->axes[0].start + x;
        const unsigned char *pixel =
            picture->image->pixels + 4 * (row * picture->image->width + column);
        const Vector color = {pixel[0], pixel[1], pixel[2]};
        return (Texel){larger(larger(color.x, color.y), color.z) * pixel[3] / (255 * 255), color};
    }
    const double value =
        reading->painted ? (double)reading->painted[(size_t)y * reading->axes[0].pixels + x]
                         : ((picture->map.source == MOTE_SOURCE_RAMP_V ? y : x) + 0.5) / RAMP_SIDE;
    return (Texel){value, {255, 255, 255}};
}

/* As in a material, what `levels` raises from nothing is white. */
static Texel with_levels(const Reading *reading, Texel texel) {
    if (!reading->picture->map.levels) return texel;
    const double value = reading->levels[(int)(clamp(texel.value, 0, 1) * LEVEL_STEPS + 0.5)];
    return (Texel){value, texel.value > 0 ? texel.color : (Vector){255, 255, 255}};
}

static GridCell read_cell(const Reading *reading, int column, int row) {
    const int taps = reading->axes[0].taps;
    Texel sum = {0, VECTOR_ZERO};
    for (int down = row * taps; down < (row + 1) * taps; down++) {
        for (int across = column * taps; across < (column + 1) * taps; across++) {
            const int x = reading->axes[0].pixel_of_tap[across];
            const int y = reading->axes[1].pixel_of_tap[down];
            if (x < 0 || y < 0) continue;
            const Texel texel = with_levels(reading, read_texel(reading, (unsigned)x, (unsigned)y));
            sum = (Texel){sum.value + texel.value,
                          vector_add_scaled(sum.color, texel.color, texel.value)};
        }
    }
    if (sum.value <= 0) return (GridCell){0, 0};
    const Vector mean = vector_add_scaled((Vector){0.5, 0.5, 0.5}, sum.color, 1 / sum.value);
    return (GridCell){(float)(sum.value / (taps * taps)),
                      (uint32_t)mean.x | (uint32_t)mean.y << 8 | (uint32_t)mean.z << 16};
}

static void start_reading(Reading *reading, Arena *scratch) {
    const mote_map *map = &reading->picture->map;
    for (int i = 0; i < 2; i++)
        reading->axes[i] = (Axis){.start = map->region[i], .pixels = side_of(reading->picture, i)};
    choose_cells(reading->picture, reading->axes);
    for (int i = 0; i < 2; i++) place_taps(map, i, &reading->axes[i], scratch);
    for (int i = 0; map->levels && i <= LEVEL_STEPS; i++)
        reading->levels[i] =
            (float)clamp(curve_value(map->levels, 0, (double)i / LEVEL_STEPS), 0, 1);
    if (!map->pattern) return;
    float *painted = arena_allocate(scratch, picture_pixels(reading->picture), sizeof *painted);
    scratch->failed |= mote_pattern_paint(map->pattern, &scratch->allocator, painted) != MOTE_OK;
    reading->painted = painted;
}

static Grid read_grid(const Picture *picture, Arena *scratch) {
    Reading reading = {.picture = picture};
    start_reading(&reading, scratch);
    const Axis *axes = reading.axes;
    Grid grid = {axes[0].cells, axes[1].cells,
                 picture->is_square ? 1 : (double)axes[1].pixels / axes[0].pixels, NULL};
    GridCell *cell = grid.cells =
        arena_allocate(scratch, (size_t)grid.columns * (size_t)grid.rows, sizeof *cell);
    for (int row = 0; !scratch->failed && row < grid.rows; row++) {
        for (int column = 0; column < grid.columns; column++)
            *cell++ = read_cell(&reading, column, row);
    }
    return grid;
}

ShapeTable picture_table(const Picture *picture, bool on_edge, bool is_even, Arena *memory) {
    Arena scratch = {.allocator = memory->allocator};
    const Grid grid = read_grid(picture, &scratch);
    const ShapeTable table =
        scratch.failed ? (ShapeTable){0} : grid_table(&grid, on_edge, is_even, memory);
    memory->failed |= scratch.failed;
    arena_release(&scratch);
    return table;
}
