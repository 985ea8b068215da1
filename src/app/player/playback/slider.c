#include "app/player/playback/slider.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/player/files/write_back.h"
#include "app/player/playback/nice_number.h"
#include "base/limits.h"

enum { SLIDER_MOST_STEPS = 250 };

#define ROUNDING 1e-9 /* a share of a number that is more than its text loses */

size_t slider_count(const mote_parameter *parameter) {
    if (parameter->is_derived || parameter->component_count > MOST_SLIDERS_PER_PARAMETER) return 0;
    const bool is_only_color =
        parameter->is_color && !parameter->is_vector && !parameter->has_range;
    return is_only_color ? 0 : parameter->component_count;
}

static void set_reach(Slider *slider, double low, double high) {
    slider->low = fmax(low, -LIMIT_NUMBER);
    slider->high = fmin(high, LIMIT_NUMBER);
    slider->step = nice_number((slider->high - slider->low) / SLIDER_MOST_STEPS);
}

Slider slider_start(SliderTarget target) {
    const mote_parameter *parameter = target.parameter;
    const double value = parameter->value[target.component];
    Slider slider = {.value = value,
                     .file_value = value,
                     .has_range = parameter->has_range,
                     .has_step = parameter->step > 0};
    if (slider.has_range) {
        set_reach(&slider, parameter->low, parameter->high);
        if (slider.has_step) slider.step = parameter->step;
        return slider;
    }
    double largest = 0;
    for (size_t i = 0; i < parameter->component_count; i++)
        largest = fmax(largest, fabs(parameter->value[i]));
    const double reach = largest < 1e-30 ? 1 : nice_number(2 * largest);
    set_reach(&slider, value > 0 && !parameter->is_vector ? 0 : -reach, reach);
    return slider;
}

static bool reaches(Slider slider, double value) {
    return value >= slider.low && value <= slider.high;
}

Slider slider_resume(Slider fresh, Slider old) {
    /* A save keeps the reach where it can, or the knob would jump. */
    if (!fresh.has_range && !old.has_range && reaches(old, fresh.file_value))
        set_reach(&fresh, old.low, old.high);
    if (old.file_value == fresh.file_value && reaches(fresh, old.value)) fresh.value = old.value;
    return fresh;
}

static double through_text(double value) {
    char text[32];
    snprintf(text, sizeof text, PARAMETER_FORMAT, value + 0.0); /* never -0 */
    return strtod(text, NULL);
}

/* The file's steps count from the low end, and the last may fall short of the high one. */
static double nearest_given_step(Slider slider, double value) {
    const double last = floor((slider.high - slider.low) / slider.step * (1 + ROUNDING));
    const double index = fmin(fmax(round((value - slider.low) / slider.step), 0), last);
    const double nearest = slider.low + index * slider.step;
    return fabs(nearest) < slider.step * ROUNDING ? 0 : nearest;
}

/* The value goes through its text, so that what plays is what a save would write. */
double slider_nearest(Slider slider, double value) {
    double nearest = slider.has_step ? nearest_given_step(slider, value)
                                     : round(value / slider.step) * slider.step;
    nearest = through_text(fmin(fmax(nearest, slider.low), slider.high));
    if (nearest < slider.low) nearest = through_text(nearest + fabs(nearest) * ROUNDING);
    if (nearest > slider.high) nearest = through_text(nearest - fabs(nearest) * ROUNDING);
    const double pull = slider.has_step ? fabs(value - nearest) : slider.step / 2;
    return fabs(value - slider.file_value) < pull ? slider.file_value : nearest;
}

void slider_extend(Slider *slider) {
    if (slider->has_range) return;
    if (slider->value >= slider->high)
        set_reach(slider, slider->low, nice_number(2 * slider->high));
    if (slider->value <= slider->low && slider->low < 0)
        set_reach(slider, -nice_number(-2 * slider->low), slider->high);
}
