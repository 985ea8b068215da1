/* Samples where an effect is seen, from a private and thinned instance of it. The work is bounded
 * however large the effect is, and the result depends only on the arguments. Needs no OpenGL. */
#ifndef MOTE_RENDER_VIEW_SURVEY_H
#define MOTE_RENDER_VIEW_SURVEY_H

#include "render/view/camera.h"

typedef struct Survey {
    struct Sample *samples;
    size_t count; /* 0 if nothing is drawn, or if memory ran out */
    struct SurveyedEmitter *emitters;
    size_t emitter_count;
} Survey;

typedef struct SurveyRequest {
    const mote_effect *effect;
    mote_instance_options options; /* for the seed and the loop */
    double length;                 /* seconds to sample, from time 0 */
    mote_view view;
} SurveyRequest;

/* Free the survey even if it is empty. */
Survey survey_effect(const SurveyRequest *request);
void survey_free(Survey *survey);

/* How far the samples reach along a direction, leaving out strays but no whole emitter. Each one's
 * radius counts `thickness` times. It needs at least one sample, and reorders them. */
float survey_reach(Survey *survey, vec3 direction, float thickness);

/* The distance along an axis between the outermost centres that are not strays. */
float survey_extent(Survey *survey, vec3 axis);

/* Gives the corners of a sprite or a ribbon segment, and returns its alpha. */
float survey_corners(const mote_batch *batch, size_t index, vec3 corners[4]);

/* Where one of a batch's meshes has a point of its own coordinates, and one of its vertices. */
void survey_mesh_point(const mote_batch *batch, size_t index, mote_vector point, vec3 place);
void survey_mesh_vertex(const mote_batch *batch, size_t index, size_t vertex, vec3 place);

#endif
