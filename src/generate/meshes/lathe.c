#include "generate/meshes/lathe.h"

#include "generate/meshes/outline.h"

/* On a mesh 1000 pixels wide, each of these keeps its error to about a pixel. */
enum {
    ROUND_SIDES = 64,
    BALL_SIDES = 48,      /* of what is round both ways, where sides cost their square */
    BEND_PRECISION = 600, /* a row strays from a spline by the mesh's reach over this */
    TAPER_ROWS = 8        /* from axis to rim: a tapering quad shears its texture */
};

enum { ROUGH_ROWS = 12 /* along a length of the mesh's reach */, SPAN_SAMPLES = 16 };

typedef struct Lathe {
    const MeshRecipe *recipe;
    Outline outlines[2]; /* at birth, and at death if there are two */
    uint32_t outline_count;
    double widest[2], reach[2]; /* its largest radius; that or half its height, if more */
    double length;              /* of the first outline, as v measures it */
    double columns, degrees_a_column;
    double strips; /* in each column: a twisted side is no longer flat, and needs several */
} Lathe;

/* How far a step of the first outline advances v, before that is divided by the whole length. */
static double advance(const Lathe *lathe, Vector step) {
    return lathe->outlines[0].v_is_height ? step.y : vector_length(step);
}

static void measure_outline(Lathe *lathe, uint32_t which) {
    const Outline *outline = &lathe->outlines[which];
    Vector last = outline_at(outline, 0, 0).place;
    MeshBox box = mesh_box_with(MESH_BOX_EMPTY, last);
    for (uint32_t span = 0; span < outline->span_count; span++) {
        for (int i = 1; i <= SPAN_SAMPLES; i++) {
            const Vector place = outline_at(outline, span, (double)i / SPAN_SAMPLES).place;
            if (which == 0) lathe->length += advance(lathe, vector_subtract(place, last));
            box = mesh_box_with(box, place);
            last = place;
        }
    }
    lathe->widest[which] = larger(larger(box.high.x, -box.low.x), 1e-100);
    lathe->reach[which] = larger(lathe->widest[which], (box.high.y - box.low.y) / 2);
}

/* Rounds up to 1 or more, but not for a mere error of rounding. */
static double whole_count(double count) {
    return larger(ceil(count - 1e-6), 1);
}

static Lathe lathe_of(const MeshRecipe *recipe) {
    Lathe lathe = {.recipe = recipe, .outlines[0] = outline_of_recipe(recipe), .outline_count = 1};
    if (recipe->shape == MESH_PROFILE && recipe->profile_end.count > 0)
        lathe.outlines[lathe.outline_count++] = outline_of_profile(recipe->profile_end);
    for (uint32_t which = 0; which < lathe.outline_count; which++) measure_outline(&lathe, which);
    lathe.length = larger(lathe.length, 1e-100);
    lathe.degrees_a_column = 360.0 / (lathe.outlines[0].profile.count ? ROUND_SIDES : BALL_SIDES);
    lathe.columns =
        recipe->sides ? recipe->sides : whole_count(fabs(recipe->arc) / lathe.degrees_a_column);
    const double degrees = fabs(recipe->arc) / lathe.columns;
    lathe.strips = recipe->twist != 0 ? whole_count(degrees / lathe.degrees_a_column) : 1;
    return lathe;
}

/* ---- How many rows --------------------------------------------------------------------------- */

/* The greatest rates along a span, for each unit of its share. */
typedef struct SpanRates {
    double speed, taper, advance, bend;
} SpanRates;

static SpanRates span_rates(const Lathe *lathe, const Outline *outline, uint32_t span) {
    SpanRates rates = {0};
    Vector last = outline_at(outline, span, 0).slope;
    for (int i = 0; i <= SPAN_SAMPLES; i++) {
        const Vector slope = outline_at(outline, span, (double)i / SPAN_SAMPLES).slope;
        rates.speed = larger(rates.speed, vector_length(slope));
        rates.taper = larger(rates.taper, fabs(slope.x));
        rates.advance = larger(rates.advance, advance(lathe, slope));
        rates.bend = larger(rates.bend, vector_length(vector_subtract(slope, last)) * SPAN_SAMPLES);
        last = slope;
    }
    return rates;
}

static double rows_for_shape(const Lathe *lathe, uint32_t which, SpanRates rates) {
    const Outline *outline = &lathe->outlines[which];
    if (outline->has_chords) return 1;
    if (outline->profile.count == 0) /* A torus's tube is thin, and does with half as many. */
        return smaller(outline->circle.sweep_degrees, 180) / lathe->degrees_a_column;
    const double reach = lathe->reach[which];
    const double for_bend = sqrt(rates.bend * BEND_PRECISION / (8 * reach));
    const bool is_rough = lathe->recipe->roughness > 0;
    if (is_rough && lathe->recipe->sides) return for_bend;
    if (is_rough) return larger(for_bend, ROUGH_ROWS * rates.speed / reach);
    const bool is_cap = outline->v_is_height && rates.advance == 0;
    return is_cap ? 1 : larger(for_bend, TAPER_ROWS * rates.taper / lathe->widest[which]);
}

/* The rows of quads in a span: none if it has no length. */
static double span_rows(const Lathe *lathe, uint32_t span) {
    double rows = 0;
    for (uint32_t which = 0; which < lathe->outline_count; which++) {
        const SpanRates rates = span_rates(lathe, &lathe->outlines[which], span);
        if (rates.speed == 0) continue;
        rows = larger(rows, whole_count(rows_for_shape(lathe, which, rates)));
        const double degrees = fabs(lathe->recipe->twist) * rates.advance / lathe->length;
        if (which == 0) rows = larger(rows, whole_count(degrees / lathe->degrees_a_column));
    }
    return rows;
}

/* Whether the row at one end of a span is a single point, all through life. */
static bool is_pole(const Lathe *lathe, uint32_t span, double share) {
    for (uint32_t which = 0; which < lathe->outline_count; which++)
        if (outline_at(&lathe->outlines[which], span, share).place.x != 0) return false;
    return lathe->recipe->rise == 0 && (share == 0 || share == 1);
}

/* A side has its own vertices on both of its edges; a round column shares those of the next. */
static uint32_t column_vertices(const Lathe *lathe) {
    return lathe->recipe->sides ? (uint32_t)lathe->strips + 1 : 1;
}

static double row_vertices(const Lathe *lathe) {
    return column_vertices(lathe) * lathe->columns + (lathe->recipe->sides ? 0 : 1);
}

MeshSize lathe_size(const MeshRecipe *recipe) {
    const Lathe lathe = lathe_of(recipe);
    MeshSize size = {0};
    for (uint32_t span = 0; span < lathe.outlines[0].span_count; span++) {
        const double rows = span_rows(&lathe, span);
        if (rows == 0) continue;
        size.vertices += (rows + 1) * row_vertices(&lathe);
        size.triangles += lathe.columns * lathe.strips *
                          (2 * rows - is_pole(&lathe, span, 0) - is_pole(&lathe, span, 1));
    }
    return size;
}

/* ---- Vertices and triangles ------------------------------------------------------------------ */

/* One ring of vertices. */
typedef struct Row {
    OutlinePoint point;
    double v, v_slope; /* the slope is with the share of its span, as the point's is */
    bool is_pole;
} Row;

static Vector spoke_at(const Lathe *lathe, const Row *row, double u) {
    const MeshRecipe *recipe = lathe->recipe;
    /* The two sides of a seam must have the same bits. */
    const double around = recipe->arc * u == 360 ? 0 : recipe->arc * u;
    return vector_spoke(VECTOR_X, (Vector){0, 0, -1},
                        recipe->arc_start + around + recipe->twist * row->v);
}

/* To the point a share of the way across a flat face. */
static Vector spoke_on_face(const Lathe *lathe, const Row *row, double column, double share) {
    return vector_add_scaled(vector_scale(spoke_at(lathe, row, column / lathe->columns), 1 - share),
                             spoke_at(lathe, row, (column + 1) / lathe->columns), share);
}

static Vector position_on(const Lathe *lathe, const Row *row, Vector spoke, double u) {
    return vector_add_scaled(vector_scale(spoke, row->point.place.x), VECTOR_Y,
                             row->point.place.y + lathe->recipe->rise * u);
}

/* The way that u runs across a flat face. */
static Vector along_face(const Lathe *lathe, const Row *row, double column) {
    const Vector chord = vector_subtract(spoke_at(lathe, row, (column + 1) / lathe->columns),
                                         spoke_at(lathe, row, column / lathe->columns));
    const Vector step = vector_add_scaled(vector_scale(chord, row->point.place.x), VECTOR_Y,
                                          lathe->recipe->rise / lathe->columns);
    return vector_unit(step, chord);
}

/* Where the surface has no normal, as where it has shrunk to a point, it takes `fallback`. */
static mote_mesh_vertex vertex_at(const Lathe *lathe, const Row *row, uint32_t index,
                                  Vector fallback) {
    const MeshRecipe *recipe = lathe->recipe;
    const uint32_t column = index / column_vertices(lathe), edge = index % column_vertices(lathe);
    /* Each triangle at a pole has its own tip, in the middle of its strip. */
    const double inside = row->is_pole ? smaller(edge + 0.5, lathe->strips - 0.5) : edge;
    const double u = smaller((column + inside / lathe->strips) / lathe->columns, 1);
    const Vector spoke = recipe->sides ? spoke_on_face(lathe, row, column, edge / lathe->strips)
                                       : spoke_at(lathe, row, u);

    const Vector tangent = vector_cross(VECTOR_Y, spoke), slope = row->point.slope;
    const Vector turning = vector_scale(tangent, row->point.place.x * (PI / 180));
    const Vector rising = {0, recipe->rise, 0};
    const Vector along_u =
        recipe->sides ? along_face(lathe, row, column)
                      : vector_unit(vector_add_scaled(rising, turning, recipe->arc), tangent);
    const Vector along_v =
        vector_add_scaled(vector_add_scaled((Vector){0, slope.y, 0}, spoke, slope.x), turning,
                          recipe->twist * row->v_slope);
    const Vector normal =
        vector_scale(vector_cross(along_u, along_v), lathe->outlines[0].is_reversed ? -1 : 1);
    return mesh_vertex(position_on(lathe, row, spoke, u), vector_unit(normal, fallback), u, row->v);
}

static void add_row(const Lathe *lathe, uint32_t span, double share, double v, MeshDraft *draft) {
    Row row = {outline_at(&lathe->outlines[0], span, share), v, 0, is_pole(lathe, span, share)};
    row.v_slope = advance(lathe, row.point.slope) / lathe->length;
    Row end = row;
    if (draft->ends) end.point = outline_at(&lathe->outlines[1], span, share);
    const uint32_t count = (uint32_t)row_vertices(lathe);
    for (uint32_t i = 0; i < count; i++, draft->vertex_count++) {
        mote_mesh_vertex *vertex = &draft->vertices[draft->vertex_count];
        *vertex = vertex_at(lathe, &row, i, VECTOR_Y);
        if (!draft->ends) continue;
        mote_mesh_vertex *last = &draft->ends[draft->vertex_count];
        *last = vertex_at(lathe, &end, i, vector_of_public(vertex->normal));
        if (vector_equal(row.point.slope, VECTOR_ZERO)) vertex->normal = last->normal;
    }
}

static void add_triangle(const Lathe *lathe, MeshDraft *draft, uint32_t a, uint32_t b, uint32_t c) {
    const bool is_reversed = lathe->outlines[0].is_reversed;
    draft_add_triangle(draft, a, is_reversed ? c : b, is_reversed ? b : c);
}

/* Joins the last two rows. A twisted quad is cut along its shorter diagonal. */
static void join_rows(const Lathe *lathe, bool from_pole, bool to_pole, MeshDraft *draft) {
    const uint32_t width = (uint32_t)row_vertices(lathe), upper = draft->vertex_count - width;
    for (uint32_t a = upper - width; a + 1 < upper; a++) {
        const bool ends_face =
            lathe->recipe->sides && (upper - a - 1) % column_vertices(lathe) == 0;
        if (ends_face) continue;
        const uint32_t b = a + 1, c = b + width, d = a + width;
        if (to_pole || (!from_pole && lathe->recipe->twist > 0)) {
            if (!from_pole) add_triangle(lathe, draft, a, b, d);
            if (!to_pole) add_triangle(lathe, draft, b, c, d);
        } else {
            if (!from_pole) add_triangle(lathe, draft, a, b, c);
            add_triangle(lathe, draft, a, c, d);
        }
    }
}

static double row_advance(const Lathe *lathe, uint32_t span, double row, double rows) {
    const Outline *outline = &lathe->outlines[0];
    return advance(lathe, vector_subtract(outline_at(outline, span, row / rows).place,
                                          outline_at(outline, span, (row - 1) / rows).place));
}

/* The length along the rows themselves, so that the last has a v of exactly 1. */
static double length_of_rows(const Lathe *lathe) {
    double length = 0;
    for (uint32_t span = 0; span < lathe->outlines[0].span_count; span++) {
        const double rows = span_rows(lathe, span);
        for (uint32_t row = 1; row <= rows; row++) length += row_advance(lathe, span, row, rows);
    }
    return larger(length, 1e-100);
}

void lathe_turn(const MeshRecipe *recipe, MeshDraft *draft) {
    const Lathe lathe = lathe_of(recipe);
    const double length = length_of_rows(&lathe);
    double covered = 0;
    for (uint32_t span = 0; span < lathe.outlines[0].span_count; span++) {
        const double rows = span_rows(&lathe, span);
        if (rows > 0) add_row(&lathe, span, 0, covered / length, draft);
        for (uint32_t row = 1; row <= rows; row++) {
            covered += row_advance(&lathe, span, row, rows);
            add_row(&lathe, span, row / rows, covered / length, draft);
            join_rows(&lathe, is_pole(&lathe, span, (row - 1) / rows),
                      is_pole(&lathe, span, row / rows), draft);
        }
    }
}
