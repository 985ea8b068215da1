/* Numbers that people would choose, for rulers, grids and sliders. */
#ifndef MOTE_APP_PLAYER_ROUND_NUMBER_H
#define MOTE_APP_PLAYER_ROUND_NUMBER_H

#include <math.h>

/* The least of 1, 2 and 5 times a power of ten that reaches `least`, which is above 0. */
static inline double round_number(double least) {
    const double power = pow(10, floor(log10(least)));
    const double leading = least / power * (1 - 1e-9);
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

#endif
