/* Where an effect is seen over a stretch of time, from a sample of what a private instance draws.
 * The work is bounded, however large the effect. Needs no OpenGL. */
#ifndef MOTE_RENDER_SURVEY_H
#define MOTE_RENDER_SURVEY_H

#include "render/camera.h"

typedef struct Survey {
    struct Sample *samples;
    size_t count; /* 0 if nothing is drawn, or if memory ran out */
} Survey;

/* Looks at moments from time 0 to `length` seconds. The result must be freed. */
Survey survey_effect(const mote_effect *effect, mote_instance_options options, double length,
                     const mote_view *view);
void survey_free(Survey *seen);

/* How far the samples reach along a direction, leaving out strays. `thickness` is the share of each
 * one's radius that counts. It needs at least one sample, and reorders them. */
float survey_reach(Survey *seen, vec3 direction, float thickness);

/* The reach both ways along an axis, added up. */
float survey_extent(Survey *seen, vec3 axis, float thickness);

/* Gives the corners of a sprite or a ribbon segment, and returns its alpha. */
float survey_corners(const mote_batch *batch, size_t index, vec3 corners[4]);

#endif
