/* A cell is cut out as a convex polygon, and then filled. Inside it, the true distance to the
 * border is the least distance to the lines of its sides. */
#include "generate/patterns/cells.h"

#include "base/geometry.h"
#include "base/random.h"

#define HEXAGON_ROW_PITCH 0.86602540378443865
#define JITTER 0.8          /* the side of the square in which a cell's site may lie */
#define EDGE_TEXELS 1.5     /* the width of an antialiased edge */
#define OVERLAP_TEXELS 1e-3 /* of neighbours, so that rounding leaves no texel out */

enum {
    /* No place is over 1.28 from a site, so no site over 2.56 away can be a neighbour. */
    FARTHEST_RING = 3,
    MOST_CORNERS = 4 + (2 * FARTHEST_RING + 1) * (2 * FARTHEST_RING + 1)
};

typedef struct Grid {
    const Pattern *pattern;
    uint32_t key;
    double row_pitch;
    double texel_width, texel_height; /* in cells */
} Grid;

typedef struct Site {
    double x, y;
    uint32_t key;
} Site;

/* A corner of a cell, and the site beyond the side that starts there. Both are measured from the
 * cell's own site. */
typedef struct Corner {
    double x, y;
    Site beyond;
} Corner;

typedef struct Polygon {
    Corner corners[MOST_CORNERS];
    int count;
} Polygon;

/* The distance inside a side, in cells, is offset + across * x + down * y for the texel (x, y). */
typedef struct Side {
    double offset, across, down;
    double sharpness; /* one over the width of its antialiasing */
    double shade_beyond;
} Side;

typedef struct Cell {
    Side sides[MOST_CORNERS];
    int count;
    double shade;
    double left, right, top, bottom; /* in texels */
} Cell;

/* The index is never more than a few counts away. */
static int wrap(int index, uint32_t count) {
    while (index < 0) index += (int)count;
    while (index >= (int)count) index -= (int)count;
    return index;
}

static Site site_at(const Grid *grid, int column, int row) {
    const uint32_t *frequency = grid->pattern->frequency;
    uint32_t key = grid->key + (uint32_t)wrap(row, frequency[1]) * frequency[0] +
                   (uint32_t)wrap(column, frequency[0]);
    RANDOM_SCRAMBLE(key);
    if (grid->pattern->type == PATTERN_HEXAGONS)
        return (Site){column + (row % 2 ? 0 : 0.5), (row + 0.5) * grid->row_pitch, key};
    return (Site){column + 0.5 + JITTER * (random_share(key, 1) - 0.5),
                  row + 0.5 + JITTER * (random_share(key, 2) - 0.5), key};
}

static double shade_of(const Grid *grid, Site site) {
    return 1 - grid->pattern->variation * random_share(site.key, 3);
}

/* Above 0 where the corner is nearer to the other site than to its own. */
static double excess_of(const Corner *corner, Site other) {
    return (corner->x - other.x / 2) * other.x + (corner->y - other.y / 2) * other.y;
}

static void cut_polygon(Polygon *polygon, Site other) {
    Corner kept[MOST_CORNERS];
    int count = 0;
    for (int i = 0; i < polygon->count && count + 2 <= MOST_CORNERS; i++) {
        const Corner *from = &polygon->corners[i];
        const Corner *to = i + 1 < polygon->count ? from + 1 : polygon->corners;
        const double before = excess_of(from, other), after = excess_of(to, other);
        if (before <= 0) kept[count++] = *from;
        if ((before <= 0) == (after <= 0)) continue;
        const double share = before / (before - after);
        kept[count++] =
            (Corner){from->x + (to->x - from->x) * share, from->y + (to->y - from->y) * share,
                     before <= 0 ? other : from->beyond};
    }
    memcpy(polygon->corners, kept, (size_t)count * sizeof *kept);
    polygon->count = count;
}

/* A site cuts the polygon only if the square of its distance is less than this. */
static double squared_reach(const Polygon *polygon) {
    double most = 0;
    for (int i = 0; i < polygon->count; i++) {
        const Corner *corner = &polygon->corners[i];
        most = larger(most, corner->x * corner->x + corner->y * corner->y);
    }
    return 4 * most;
}

static void find_polygon(const Grid *grid, int column, int row, Polygon *polygon) {
    static const Corner square[] = {
        {-2, -2, {0, -4, 0}}, {2, -2, {4, 0, 0}}, {2, 2, {0, 4, 0}}, {-2, 2, {-4, 0, 0}}};
    memcpy(polygon->corners, square, sizeof square);
    polygon->count = COUNT_OF(square);
    const Site own = site_at(grid, column, row);
    for (int ring = 1; ring <= FARTHEST_RING; ring++) {
        const double reach = squared_reach(polygon), nearest = ring - JITTER;
        if (nearest * nearest > reach) return;
        for (int down = -ring; down <= ring; down++) {
            const int step = down == -ring || down == ring ? 1 : 2 * ring;
            for (int across = -ring; across <= ring; across += step) {
                Site other = site_at(grid, column + across, row + down);
                other.x -= own.x;
                other.y -= own.y;
                if (other.x * other.x + other.y * other.y < reach) cut_polygon(polygon, other);
            }
        }
    }
}

/* `x` and `y` are the place of the cell's site, in texels. */
static Side side_towards(const Grid *grid, Site other, double x, double y) {
    const double distance = sqrt(other.x * other.x + other.y * other.y);
    const double across = -other.x / distance * grid->texel_width;
    const double down = -other.y / distance * grid->texel_height;
    return (Side){.offset = distance / 2 - across * x - down * y,
                  .across = across,
                  .down = down,
                  .sharpness = 1 / (EDGE_TEXELS * sqrt(across * across + down * down)),
                  .shade_beyond = shade_of(grid, other)};
}

static void find_cell(const Grid *grid, int column, int row, Cell *cell) {
    Polygon polygon;
    find_polygon(grid, column, row, &polygon);
    const Site own = site_at(grid, column, row);
    const double x = own.x / grid->texel_width - 0.5, y = own.y / grid->texel_height - 0.5;
    cell->count = polygon.count;
    cell->shade = shade_of(grid, own);
    cell->left = cell->right = x;
    cell->top = cell->bottom = y;
    for (int i = 0; i < polygon.count; i++) {
        const Corner *corner = &polygon.corners[i];
        cell->sides[i] = side_towards(grid, corner->beyond, x, y);
        cell->left = smaller(cell->left, x + corner->x / grid->texel_width);
        cell->right = larger(cell->right, x + corner->x / grid->texel_width);
        cell->top = smaller(cell->top, y + corner->y / grid->texel_height);
        cell->bottom = larger(cell->bottom, y + corner->y / grid->texel_height);
    }
}

/* The value at `distance` inside the nearest side. The cell beyond it may cover some of a texel. */
static double value_at(const Pattern *pattern, const Cell *cell, const Side *side,
                       double distance) {
    const double inset = pattern->has_plates ? pattern->gap / 2 : 0;
    const double own = clamp(0.5 + (distance - inset) * side->sharpness, 0, 1);
    const double beyond = clamp(0.5 - (distance + inset) * side->sharpness, 0, 1);
    const double shade = own * cell->shade + beyond * side->shade_beyond;
    return pattern->has_plates ? shade : shade * clamp(1 - 2 * distance, 0, 1);
}

static void fill_row(const Pattern *pattern, const Cell *cell, int y, float *row) {
    double offsets[MOST_CORNERS], left = cell->left, right = cell->right;
    for (int i = 0; i < cell->count; i++) {
        const Side *side = &cell->sides[i];
        offsets[i] = side->offset + side->down * y;
        const double slack = offsets[i] + OVERLAP_TEXELS * fabs(side->down);
        if (side->across > 0) left = larger(left, -slack / side->across);
        if (side->across < 0) right = smaller(right, -slack / side->across);
    }
    if (left > right + 1) return;
    const int last = (int)floor(right + OVERLAP_TEXELS);
    for (int x = (int)ceil(left - OVERLAP_TEXELS); x <= last; x++) {
        double least = INFINITY;
        int nearest = 0;
        for (int i = 0; i < cell->count; i++) {
            const double distance = offsets[i] + cell->sides[i].across * x;
            nearest = distance < least ? i : nearest;
            least = smaller(distance, least);
        }
        row[wrap(x, pattern->described.width)] =
            (float)value_at(pattern, cell, &cell->sides[nearest], least);
    }
}

static void fill_cell(const Pattern *pattern, const Cell *cell, float *values) {
    const int last = (int)floor(cell->bottom + OVERLAP_TEXELS);
    for (int y = (int)ceil(cell->top - OVERLAP_TEXELS); y <= last; y++) {
        const size_t row = (size_t)wrap(y, pattern->described.height);
        fill_row(pattern, cell, y, values + row * pattern->described.width);
    }
}

void cells_paint(const Pattern *pattern, float *values) {
    const double row_pitch = pattern->type == PATTERN_HEXAGONS ? HEXAGON_ROW_PITCH : 1;
    const Grid grid = {.pattern = pattern,
                       .key = (uint32_t)hash_combine(0, pattern->seed),
                       .row_pitch = row_pitch,
                       .texel_width = (double)pattern->frequency[0] / pattern->described.width,
                       .texel_height =
                           row_pitch * pattern->frequency[1] / pattern->described.height};
    Cell cell = {0};
    for (int row = 0; row < (int)pattern->frequency[1]; row++) {
        for (int column = 0; column < (int)pattern->frequency[0]; column++) {
            find_cell(&grid, column, row, &cell);
            fill_cell(pattern, &cell, values);
        }
    }
}
