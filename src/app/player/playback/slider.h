/* A slider: the numbers that it offers for a parameter, or for one component of a vector. */
#ifndef MOTE_APP_PLAYER_PLAYBACK_SLIDER_H
#define MOTE_APP_PLAYER_PLAYBACK_SLIDER_H

#include "mote.h"

enum { MOST_SLIDERS_PER_PARAMETER = 3 };

/* The number that a slider moves. */
typedef struct SliderTarget {
    const mote_parameter *parameter;
    size_t component;
} SliderTarget;

typedef struct Slider {
    double value, file_value;
    double low, high, step;
    bool has_range, has_step; /* the file gives them */
} Slider;

/* One for a number, and one for each component of a vector or of numbers that have a range. Other
 * colours, and what follows from other parameters, have none. */
size_t slider_count(const mote_parameter *parameter);

/* A slider at the file's value. Unless the file gives a range, it reaches from 0 to a round number
 * at least twice that value, and a vector's reach as far either way. */
Slider slider_start(SliderTarget target);

static inline bool slider_is_moved(Slider slider) {
    return slider.value != slider.file_value;
}

/* A new slider with as much of an old one's place and reach as still suits the file. */
Slider slider_resume(Slider fresh, Slider old);

/* The step nearest `value`. The file's own value is always a step. */
double slider_nearest(Slider slider, double value);

/* Lengthens a slider that stands at one of its ends, unless the file gives its range. */
void slider_extend(Slider *slider);

#endif
