/* The arithmetic between the mouse and a value: how far a drag moves a number, what a curve's plot
 * spans, and the hue, saturation and brightness of a picker. */
#ifndef MOTE_APP_PLAYER_INSPECTOR_SCALES_H
#define MOTE_APP_PLAYER_INSPECTOR_SCALES_H

#include "app/player/files/snapshot.h"

/* What one of a value's numbers comes to when it is dragged `travel` points to the right. A hundred
 * points add about as much as the value's largest number. The result is round, or has one more
 * digit if `is_fine`, and stays within what the key allows. */
double scale_drag_number(NamedValue named, size_t index, double travel, bool is_fine);

/* The values at the foot and at the top of a plot. They always take in 0 and 1. */
typedef struct PlotRange {
    double low, high;
} PlotRange;

PlotRange scale_plot_range(const IndexValue *curve);

/* A key's position or value, rounded and held to its limits in the same way. */
double scale_key_position(const IndexValue *curve, size_t index, double at, bool is_fine);
double scale_key_value(NamedValue named, double value, bool is_fine);

/* A key that lies on the curve, at a round position near `at`. Any `repeat` is left out. */
CurveKey scale_key_on_curve(NamedValue named, double at);
double scale_curve_value(const IndexValue *curve, unsigned channel, double at);

/* Each is from 0 to 1. */
typedef struct Hsva {
    double hue, saturation, brightness, alpha;
} Hsva;

void hsva_to_color(Hsva hsva, double color[4]);

/* A grey has no hue and black has no saturation, so they keep those of `last`. */
Hsva hsva_from_color(const double color[4], Hsva last);

#endif
