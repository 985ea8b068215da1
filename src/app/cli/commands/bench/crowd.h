/* The instances that `mote bench` plays together. */
#ifndef MOTE_APP_CLI_COMMANDS_BENCH_CROWD_H
#define MOTE_APP_CLI_COMMANDS_BENCH_CROWD_H

#include "render/view/camera.h"

/* A zeroed one is empty. */
typedef struct Crowd {
    mote_instance **instances;
    size_t count;
} Crowd;

/* Makes instances with seeds of their own, and brings an endless effect to its full population. One
 * stays as it is. Several are shrunk into a grid that the camera takes in, overlapping and at
 * different depths. The crowd must be freed even after a failure. */
mote_status crowd_start(Crowd *crowd, const mote_effect *effect, mote_instance_options options,
                        size_t count, const Camera *camera);
void crowd_free(Crowd *crowd);

mote_status crowd_advance(const Crowd *crowd, double seconds);

/* Whether the effect is finite, and has come to the end of its timeline. */
bool crowd_is_over(const Crowd *crowd);

/* Starts it again if so. If the last round of a finite effect was cut short instead, this one
 * starts elsewhere on the timeline, so that even a few short rounds are a fair sample of it. */
mote_status crowd_rewind(const Crowd *crowd, size_t round);

double crowd_count_live(const Crowd *crowd);

#endif
