#include "app/system/graphics/pace.h"

#include "app/system/os.h"

#include <math.h>

double pace_work(const Pace *pace) {
    return fmin(fmax(pace->work, PACE_LEAST_WORK), PACE_MOST_WORK);
}

void pace_learn(Pace *pace, double seconds) {
    pace->work = pace_work(pace) * PACE_SLICE_SECONDS / fmax(seconds, PACE_SLICE_SECONDS / 2);
}

bool pace_draw_slice(Pace *pace, mote_gl *renderer) {
    const double start = os_seconds();
    if (mote_gl_continue(renderer, pace_work(pace)) != MOTE_OK) return false;
    if (mote_gl_drawn(renderer)->share == 1) return true;
    glFinish();
    pace_learn(pace, os_seconds() - start);
    return true;
}
