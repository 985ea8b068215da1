#include "render/survey.h"

#include <math.h>
#include <stdlib.h>

enum { SURVEY_MOMENTS = 40, SURVEY_SAMPLES_A_MOMENT = 1024, SURVEY_PARTICLES = 100000 };

static const double survey_work = 5e7, survey_slice = 1e6; /* particle-steps */
static const float stray_share = 0.004F;                   /* of all that is seen, on each side */

/* A sprite or a ribbon segment, and how much it draws the eye. */
typedef struct Sample {
    vec3 centre;
    float radius, weight;
    float key; /* for sorting */
} Sample;

float survey_corners(const mote_batch *batch, size_t index, vec3 corners[4]) {
    if (batch->corners) {
        const mote_vertex *segment = &batch->corners[4 * index];
        for (int k = 0; k < 4; k++) vector_to(segment[k].position, corners[k]);
        return (segment[0].color.alpha + segment[3].color.alpha) / 2;
    }
    vec3 centre = {batch->x[index], batch->y[index], batch->z[index]};
    vec3 right;
    vec3 up;
    vector_to(batch->view_right, right);
    vector_to(batch->view_up, up);
    for (int axis = 0; axis < 3; axis++) {
        float across = batch->size ? right[axis] * batch->size[index] : batch->right[axis][index];
        float along = batch->size ? up[axis] * batch->size[index] : batch->up[axis][index];
        for (int k = 0; k < 4; k++)
            corners[k][axis] =
                centre[axis] + ((k & 1 ? across : -across) + (k & 2 ? along : -along)) / 2;
    }
    return batch->alpha ? batch->alpha[index] : (float)(batch->color[index] >> 24) / UINT8_MAX;
}

static Sample sample_of(const mote_batch *batch, size_t index, size_t stands_for) {
    vec3 corners[4];
    float alpha = survey_corners(batch, index, corners);
    float width = glm_vec3_distance(corners[0], corners[1]);
    float height = glm_vec3_distance(corners[0], corners[2]);
    Sample made = {.radius = fmaxf(width, height) / 2,
                   .weight = alpha * sqrtf(width * height) * (float)stands_for};
    glm_vec3_center(corners[0], corners[3], made.centre);
    return made;
}

static void survey_moment(Survey *seen, const mote_batch *batches) {
    size_t total = 0;
    for (const mote_batch *batch = batches; batch; batch = batch->next) total += batch->count;
    size_t stride = total / SURVEY_SAMPLES_A_MOMENT + 1;
    size_t index = 0;
    for (const mote_batch *batch = batches; batch; index -= batch->count, batch = batch->next) {
        for (; index < batch->count; index += stride) {
            Sample made = sample_of(batch, index, stride);
            if (isfinite(made.weight) && made.weight > 0) seen->samples[seen->count++] = made;
        }
    }
}

/* Seeks, unless that would use up the work that is left. */
static bool seek_within(mote_instance *instance, double time, double *work_left) {
    if (mote_seek_begin(instance, time) != MOTE_OK) return false;
    for (double progress = 0; *work_left > 0;) {
        if (mote_seek_continue(instance, survey_slice, &progress) != MOTE_OK) return false;
        if (progress >= 1) return true;
        *work_left -= survey_slice;
    }
    return false;
}

/* Moments lie closer together at the start, where a flash may be over in a blink. */
Survey survey_effect(const mote_effect *effect, mote_instance_options options, double length,
                     const mote_view *view) {
    Survey seen = {calloc((size_t)SURVEY_MOMENTS * SURVEY_SAMPLES_A_MOMENT, sizeof(Sample)), 0};
    if (options.max_particles > SURVEY_PARTICLES) options.max_particles = SURVEY_PARTICLES;
    options.defers_replays = true; /* so that a prewarm counts as work */
    mote_instance *instance = NULL;
    if (!seen.samples || mote_instance_create(effect, &options, &instance) != MOTE_OK) return seen;
    double work_left = survey_work;
    for (int moment = 0; moment < SURVEY_MOMENTS; moment++) {
        const mote_batch *batches = NULL;
        double time = length * pow((moment + 0.25) / (SURVEY_MOMENTS - 0.5), 1.5);
        if (!seek_within(instance, time, &work_left)) break;
        if (mote_draw(instance, view, &batches) == MOTE_OK) survey_moment(&seen, batches);
    }
    mote_instance_free(instance);
    return seen;
}

void survey_free(Survey *seen) {
    free(seen->samples);
    *seen = (Survey){0};
}

static int by_falling_key(const void *a, const void *b) {
    float first = ((const Sample *)a)->key;
    float second = ((const Sample *)b)->key;
    return (first < second) - (first > second);
}

float survey_reach(Survey *seen, vec3 direction, float thickness) {
    double total = 0;
    for (size_t i = 0; i < seen->count; i++) {
        Sample *one = &seen->samples[i];
        one->key = glm_vec3_dot(one->centre, direction) + thickness * one->radius;
        total += one->weight;
    }
    qsort(seen->samples, seen->count, sizeof(Sample), by_falling_key);
    size_t kept = 0;
    for (double lost = 0; kept + 1 < seen->count; kept++) {
        lost += seen->samples[kept].weight;
        if (lost > stray_share * total) break;
    }
    return seen->samples[kept].key;
}

float survey_extent(Survey *seen, vec3 axis, float thickness) {
    vec3 opposite;
    glm_vec3_negate_to(axis, opposite);
    return fmaxf(survey_reach(seen, axis, thickness) + survey_reach(seen, opposite, thickness), 0);
}
