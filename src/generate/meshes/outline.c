#include "generate/meshes/outline.h"

enum { MOST_CHORDS_A_QUARTER = 64 };

static const ProfilePoint cylinder[] = {{0, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {0, 0.5}};
static const ProfilePoint cone[] = {{0, -0.5}, {0.5, -0.5}, {0, 0.5}};
static const ProfilePoint disc[] = {{0, 0}, {0.5, 0}};
static const ProfilePoint ring[] = {{0.4, 0}, {0.5, 0}};

Outline outline_of_profile(Profile profile) {
    return (Outline){.profile = profile, .span_count = profile.count - 1};
}

static Outline solid(const ProfilePoint *points, uint32_t count) {
    return (Outline){
        .profile = {count, points, false}, .span_count = count - 1, .v_is_height = true};
}

static Outline plate(const ProfilePoint *points) {
    return (Outline){.profile = {2, points, false}, .span_count = 1, .is_reversed = true};
}

/* Whole quarters keep a corner on the equator, so that the mesh is as wide as it should be. */
static Outline round_outline(OutlineCircle circle, uint32_t sides) {
    if (sides == 0) return (Outline){.circle = circle, .span_count = 1};
    const double chords = clamp(floor(sides / 4.0 + 0.5), 1, MOST_CHORDS_A_QUARTER);
    return (Outline){.circle = circle,
                     .span_count = (uint32_t)(chords * circle.sweep_degrees / 90),
                     .has_chords = true};
}

Outline outline_of_recipe(const MeshRecipe *recipe) {
    const uint32_t sides = recipe->sides;
    switch (recipe->shape) {
    case MESH_SPHERE: return round_outline((OutlineCircle){0, 0.5, -90, 180}, sides);
    case MESH_DOME: return round_outline((OutlineCircle){0, 0.5, 0, 90}, sides);
    case MESH_TORUS:
        return round_outline((OutlineCircle){0.375, 0.125, -180, 360}, (sides + 1) / 2);
    case MESH_CYLINDER: return solid(cylinder, COUNT_OF(cylinder));
    case MESH_CONE: return solid(cone, COUNT_OF(cone));
    case MESH_DISC: return plate(disc);
    case MESH_RING: return plate(ring);
    default: return outline_of_profile(recipe->profile);
    }
}

static OutlinePoint line_at(Vector from, Vector to, double share) {
    return (OutlinePoint){vector_add_scaled(vector_scale(from, 1 - share), to, share),
                          vector_subtract(to, from)};
}

static OutlinePoint circle_at(const OutlineCircle *circle, double share) {
    const Vector spoke =
        vector_spoke(VECTOR_X, VECTOR_Y, circle->start_degrees + circle->sweep_degrees * share);
    const double length = circle->radius * circle->sweep_degrees * (PI / 180);
    return (OutlinePoint){
        vector_add_scaled((Vector){circle->center_radius, 0, 0}, spoke, circle->radius),
        vector_scale(vector_clockwise(spoke), -length)};
}

static Vector point_of(const Profile *profile, uint32_t index) {
    return (Vector){profile->points[index].radius, profile->points[index].y, 0};
}

/* From a span's first point to its last. Past the ends of a profile that is not closed, nothing. */
static Vector chord_of(const Profile *profile, int64_t span) {
    const uint32_t spans = profile->count - 1;
    const bool is_closed = vector_equal(point_of(profile, 0), point_of(profile, spans));
    if (!is_closed && (span < 0 || span >= spans)) return VECTOR_ZERO;
    const uint32_t first = (uint32_t)floor_remainder(span, spans);
    return vector_subtract(point_of(profile, first + 1), point_of(profile, first));
}

/* A span's slope where it meets a neighbour. This is the centripetal Catmull-Rom spline, which
 * makes no loop however unevenly its points are spaced. */
static Vector slope_beside(Vector chord, Vector neighbour) {
    const double own = sqrt(vector_length(chord)), other = sqrt(vector_length(neighbour));
    if (own == 0 || other == 0) return chord;
    return vector_add_scaled(vector_scale(chord, other / (own + other)), neighbour,
                             own * own / (other * (own + other)));
}

/* The slope at a free end, at which the span stops bending. */
static Vector free_slope(Vector chord, Vector far_slope) {
    return vector_add_scaled(vector_scale(chord, 1.5), far_slope, -0.5);
}

static OutlinePoint spline_at(const Profile *profile, uint32_t span, double share) {
    const Vector from = point_of(profile, span), to = point_of(profile, span + 1);
    const Vector chord = vector_subtract(to, from);
    const Vector before = chord_of(profile, (int64_t)span - 1), after = chord_of(profile, span + 1);
    Vector leaving = slope_beside(chord, before), arriving = slope_beside(chord, after);
    if (vector_equal(before, VECTOR_ZERO))
        leaving = free_slope(chord, arriving);
    else if (vector_equal(after, VECTOR_ZERO))
        arriving = free_slope(chord, leaving);

    const Vector early = vector_subtract(leaving, chord), late = vector_subtract(chord, arriving);
    const Vector bulge = vector_mix(early, late, share);
    OutlinePoint point = line_at(from, to, share);
    point.place = vector_add_scaled(point.place, bulge, share * (1 - share));
    point.slope = vector_add_scaled(vector_add_scaled(point.slope, bulge, 1 - 2 * share),
                                    vector_subtract(late, early), share * (1 - share));
    /* A bulge across the axis would be inside out. */
    if (from.x >= 0 && to.x >= 0) point.place.x = larger(point.place.x, 0);
    return point;
}

OutlinePoint outline_at(const Outline *outline, uint32_t span, double share) {
    const Profile *profile = &outline->profile;
    if (profile->is_smooth) return spline_at(profile, span, share);
    if (profile->count > 0)
        return line_at(point_of(profile, span), point_of(profile, span + 1), share);
    if (!outline->has_chords) return circle_at(&outline->circle, share);
    const double spans = outline->span_count;
    return line_at(circle_at(&outline->circle, span / spans).place,
                   circle_at(&outline->circle, (span + 1) / spans).place, share);
}
