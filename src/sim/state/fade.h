/* How an emitter of a stopped instance goes out. Times are the instance's, in seconds. */
#ifndef MOTE_SIM_STATE_FADE_H
#define MOTE_SIM_STATE_FADE_H

#include "plan/clock.h"

/* The strength is `level` up to `from`, and falls in a straight line to 0 at `until`. */
typedef struct Fade {
    double level, from, until;
} Fade;

#define FADE_NEVER ((Fade){1, INFINITY, INFINITY})
#define FADE_OVER ((Fade){0, -INFINITY, -INFINITY})

static inline bool fade_is_over(const Fade *fade, double time) {
    return time + CLOCK_SLACK >= fade->until;
}

static inline double fade_strength(const Fade *fade, double time) {
    if (fade_is_over(fade, time)) return 0;
    if (time <= fade->from) return fade->level;
    return fade->level * (fade->until - time) / (fade->until - fade->from);
}

/* Makes a fade end no later than `until`, with no jump in its strength at the time `now`. */
static inline void fade_hasten(Fade *fade, double now, double from, double until) {
    if (until >= fade->until) return;
    *fade = (Fade){fade_strength(fade, now), larger(smaller(from, fade->from), now), until};
}

#endif
