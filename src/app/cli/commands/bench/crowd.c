#include "app/cli/commands/bench/crowd.h"

#include "base/limits.h"

#include <stdlib.h>

/* Each instance is this many cells of the grid high. */
static const float overlap = 1.5F;

/* However many of these are taken in turn, they lie evenly from 0 to 1. */
static double evenly_spread(size_t index) {
    return fmod((double)index * 0.618034, 1);
}

static mote_placement place_in_grid(const Camera *camera, size_t index, size_t count) {
    const size_t side = (size_t)ceil(sqrt((double)count)), row = index / side;
    const float cell = camera_span(camera) / ((float)side + overlap - 1);
    mote_placement placement = {.scale = overlap * cell / camera_span(camera)};
    vec3 axes[3], at;
    camera_axes(camera, axes[0], axes[1], axes[2]);
    const float middle = (float)(side - 1) / 2;
    const float cells[3] = {(float)(index % side) - middle, (float)row - middle,
                            (float)evenly_spread(index) - 0.5F};
    glm_vec3_scale((float *)camera->target, 1 - placement.scale, at);
    for (int axis = 0; axis < 3; axis++) glm_vec3_muladds(axes[axis], cells[axis] * cell, at);
    placement.position = (mote_vector){at[0], at[1], at[2]};
    return placement;
}

/* A population that never stops growing is measured at the end of its timeline. */
static mote_status fill(mote_instance *instance) {
    const mote_settings *settings = mote_instance_settings(instance);
    if (!settings->endless) return MOTE_OK;
    return mote_seek(instance,
                     settings->settled < LIMIT_NUMBER ? settings->settled : settings->duration);
}

mote_status crowd_start(Crowd *crowd, const mote_effect *effect, mote_instance_options options,
                        size_t count, const Camera *camera) {
    *crowd = (Crowd){(mote_instance **)calloc(count, sizeof(mote_instance *)), 0};
    if (!options.has_seed) options.seed = mote_effect_settings(effect)->seed;
    options.has_seed = true;
    mote_status status = crowd->instances ? MOTE_OK : MOTE_ERROR_MEMORY;
    for (; status == MOTE_OK && crowd->count < count; crowd->count++, options.seed++) {
        mote_instance **instance = &crowd->instances[crowd->count];
        const mote_placement placement = place_in_grid(camera, crowd->count, count);
        status = mote_instance_create(effect, &options, instance);
        if (status == MOTE_OK) status = mote_allow_strips(*instance, true);
        if (status == MOTE_OK && count > 1) status = mote_teleport(*instance, &placement);
        if (status == MOTE_OK) status = fill(*instance);
    }
    return status;
}

void crowd_free(Crowd *crowd) {
    for (size_t i = 0; i < crowd->count; i++) mote_instance_free(crowd->instances[i]);
    free((void *)crowd->instances);
    *crowd = (Crowd){0};
}

mote_status crowd_advance(const Crowd *crowd, double seconds) {
    mote_status status = MOTE_OK;
    for (size_t i = 0; status == MOTE_OK && i < crowd->count; i++)
        status = mote_advance(crowd->instances[i], seconds);
    return status;
}

bool crowd_is_over(const Crowd *crowd) {
    const mote_settings *settings = mote_instance_settings(crowd->instances[0]);
    return !settings->endless && mote_time(crowd->instances[0]) >= settings->duration;
}

mote_status crowd_rewind(const Crowd *crowd, size_t round) {
    const mote_settings *settings = mote_instance_settings(crowd->instances[0]);
    if (settings->endless) return MOTE_OK;
    const double share = crowd_is_over(crowd) ? 0 : evenly_spread(round);
    mote_status status = MOTE_OK;
    for (size_t i = 0; status == MOTE_OK && i < crowd->count; i++)
        status = mote_seek(crowd->instances[i], share * settings->duration);
    return status;
}

double crowd_count_live(const Crowd *crowd) {
    double live = 0;
    for (size_t i = 0; i < crowd->count; i++)
        live += (double)mote_count(crowd->instances[i], MOTE_ALL_EMITTERS).live;
    return live;
}
