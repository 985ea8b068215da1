#include "generate/patterns/spacing.h"

#include "base/geometry.h"

#include <string.h>

#define STEM_GAP 23.0       /* between upright strokes: enough that particles do not join them */
#define DEEPEST_BAY 26.0    /* white that lies further back than this adds nothing to the eye */
#define BAY_WEIGHT 0.42     /* how much closer glyphs stand for the mean depth of the white */
#define TUCK_WEIGHT 0.85    /* the share of the room under an overhang that a neighbour takes */
#define DEEPEST_TUCK 26.0   /* of that room */
#define LEAST_SIGN_GAP 11.0 /* beside the box of a digit or a sign */
#define FAR 1e3F

static void add_pen(Silhouette *silhouette, double x, double y, double radius) {
    const double half_height = radius * GLYPH_PEN_ASPECT;
    silhouette->left = smaller(silhouette->left, x - radius);
    silhouette->right = larger(silhouette->right, x + radius);
    silhouette->bottom = smaller(silhouette->bottom, y - half_height);
    silhouette->top = larger(silhouette->top, y + half_height);
    const int first = (int)larger((y - half_height - GLYPH_LOWEST) / BAND_HEIGHT, 0);
    for (int band = first; band < BAND_COUNT; band++) {
        const double rise = (GLYPH_LOWEST + (band + 0.5) * BAND_HEIGHT - y) / half_height;
        if (rise >= 1) break;
        if (rise <= -1) continue;
        /* Until the box is known, the depths are measured from x = 0. */
        const double reach = radius * sqrt(1 - rise * rise);
        float *left = &silhouette->left_depths[band], *right = &silhouette->right_depths[band];
        *left = (float)smaller(*left, x - reach);
        *right = (float)smaller(*right, -x - reach);
    }
}

static void add_segment(Silhouette *silhouette, const GlyphSegment *segment) {
    const double across = segment->to.x - segment->from.x, up = segment->to.y - segment->from.y;
    const int steps = 1 + (int)(fabs(up) / 2);
    for (int i = 0; i <= steps; i++) {
        add_pen(silhouette, segment->from.x + across * i / steps, segment->from.y + up * i / steps,
                segment->radius);
    }
}

/* Ink keeps a neighbour away from the bands above and below it too, at 45 degrees. */
static void spread_depths(float *depths, double edge) {
    for (int i = 0; i < BAND_COUNT; i++) depths[i] -= (float)edge;
    for (int i = 1; i < BAND_COUNT; i++)
        depths[i] = (float)smaller(depths[i], depths[i - 1] + BAND_HEIGHT);
    for (int i = BAND_COUNT - 1; i > 0; i--)
        depths[i - 1] = (float)smaller(depths[i - 1], depths[i] + BAND_HEIGHT);
}

static bool is_kerned(char character) {
    const int small = character | 0x20;
    return (small >= 'a' && small <= 'z') || strchr(".,'\"/", character);
}

Silhouette spacing_silhouette(char character) {
    Silhouette silhouette = {.left = FAR, .right = -FAR, .bottom = FAR, .top = -FAR};
    for (int i = 0; i < BAND_COUNT; i++)
        silhouette.left_depths[i] = silhouette.right_depths[i] = FAR;
    silhouette.is_kerned = is_kerned(character);
    Glyph glyph;
    glyph_trace(character, GLYPH_SMOOTH_STEPS, &glyph);
    for (int i = 0; i < glyph.count; i++) add_segment(&silhouette, &glyph.segments[i]);
    spread_depths(silhouette.left_depths, silhouette.left);
    spread_depths(silhouette.right_depths, -silhouette.right);
    return silhouette;
}

/* The mean depth of the white behind the closest approach, where both glyphs stand. */
static double mean_bay(const Silhouette *first, const Silhouette *second, double closest) {
    const double bottom = larger(first->bottom, second->bottom);
    const double top = smaller(first->top, second->top);
    double sum = 0;
    int count = 0;
    for (int i = 0; i < BAND_COUNT; i++) {
        const double y = GLYPH_LOWEST + (i + 0.5) * BAND_HEIGHT;
        if (y < bottom + BAND_HEIGHT || y > top - BAND_HEIGHT) continue;
        sum += smaller(first->right_depths[i] + second->left_depths[i] - closest, DEEPEST_BAY);
        count++;
    }
    return count > 0 ? sum / count : 0;
}

double spacing_between(const Silhouette *first, const Silhouette *second) {
    double closest = FAR;
    for (int i = 0; i < BAND_COUNT; i++)
        closest = smaller(closest, first->right_depths[i] + second->left_depths[i]);
    const double gap = STEM_GAP - BAY_WEIGHT * mean_bay(first, second, closest) -
                       smaller(TUCK_WEIGHT * closest, DEEPEST_TUCK);
    if (!first->is_kerned || !second->is_kerned) return larger(gap, LEAST_SIGN_GAP);
    /* A narrow glyph that tucked in whole would let its two neighbours touch. */
    const double narrower = smaller(first->right - first->left, second->right - second->left);
    return larger(gap, -narrower / 4);
}
