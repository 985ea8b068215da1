/* The round numbers from which sliders, steering, the ruler and the grid take their steps. */
#ifndef MOTE_APP_PLAYER_PLAYBACK_NICE_NUMBER_H
#define MOTE_APP_PLAYER_PLAYBACK_NICE_NUMBER_H

#include <math.h>

/* The least of 1, 2 and 5 times a power of ten that reaches `least`, which is above 0. */
static inline double nice_number(double least) {
    const double power = pow(10, floor(log10(least)));
    const double leading = least / power * (1 - 1e-9);
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

#endif
