#include "render/framing.h"

#include "base/limits.h"
#include "render/survey.h"

#include <math.h>

enum { MOST_EXACT_MOMENTS = 4096 };
enum { SIDE_LEFT, SIDE_RIGHT, SIDE_BOTTOM, SIDE_TOP, SIDE_NEAR, SIDE_COUNT };

static const double longest_settling = 30, exact_moments_a_second = 120;
static const float view_margin = 1.1F, sheet_margin = 1.06F;
static const float highest_elevation = 30; /* degrees, for an effect that lies flat */

/* The planes that bound a view: each is a direction, and how far the effect reaches along it. */
typedef struct Fence {
    vec3 right, up, back;
    float slopes[2]; /* of the sides of the view, across and up; 0 if it is orthographic */
    vec3 normals[SIDE_COUNT];
    float reach[SIDE_COUNT];
} Fence;

static Fence fence_of(const Camera *eye, float aspect, float margin) {
    mote_view view = camera_view(eye);
    Fence made = {.slopes = {0}};
    vector_to(view.right, made.right);
    vector_to(view.up, made.up);
    vector_to(view.forward, made.back);
    glm_vec3_negate(made.back);
    made.slopes[1] = view.orthographic ? 0 : tanf(glm_rad(eye->fov) / 2) / margin;
    made.slopes[0] = made.slopes[1] * aspect;
    for (int side = 0; side < SIDE_NEAR; side++) {
        glm_vec3_scale(side / 2 ? made.up : made.right, side % 2 ? 1 : -1, made.normals[side]);
        glm_vec3_muladds(made.back, made.slopes[side / 2], made.normals[side]);
    }
    glm_vec3_copy(made.back, made.normals[SIDE_NEAR]);
    for (int side = 0; side < SIDE_COUNT; side++) made.reach[side] = -INFINITY;
    return made;
}

/* The deeper an effect is beside its height, the further the camera looks down on it. */
static void raise_camera(Camera *eye, Survey *seen) {
    Fence level = fence_of(eye, 1, 1);
    float depth = survey_extent(seen, level.back, 0);
    float height = survey_extent(seen, level.up, 0);
    if (depth <= 0) return;
    float elevation = glm_rad(highest_elevation) * depth / (depth + 1.5F * height);
    float distance = glm_vec3_distance(eye->position, eye->target);
    glm_vec3_copy(eye->target, eye->position);
    glm_vec3_muladds(level.back, distance * cosf(elevation), eye->position);
    glm_vec3_muladds(level.up, distance * sinf(elevation), eye->position);
}

static void fence_batch(Fence *bounds, const mote_batch *batch) {
    for (size_t index = 0; index < batch->count; index++) {
        vec3 corners[4];
        survey_corners(batch, index, corners);
        for (int side = 0; side < SIDE_COUNT; side++) {
            for (int k = 0; k < 4; k++) {
                float reach = glm_vec3_dot(corners[k], bounds->normals[side]);
                bounds->reach[side] = glm_max(reach, bounds->reach[side]);
            }
        }
    }
}

/* Moves the fence out to every corner that is ever drawn. */
static void fence_everything(Fence *bounds, const mote_effect *effect,
                             const mote_instance_options *options, double length,
                             const mote_view *view) {
    mote_instance *instance = NULL;
    if (mote_instance_create(effect, options, &instance) != MOTE_OK) return;
    double step = fmax(1 / exact_moments_a_second, length / MOST_EXACT_MOMENTS);
    for (int moment = 0; moment * step <= length; moment++) {
        const mote_batch *batch = NULL;
        if (mote_seek(instance, moment * step) != MOTE_OK) break;
        if (mote_draw(instance, view, &batch) != MOTE_OK) break;
        for (; batch; batch = batch->next) fence_batch(bounds, batch);
    }
    mote_instance_free(instance);
}

/* Sets the camera so that its view just holds the fence, keeping its direction. */
static void fit_camera(Camera *eye, Fence *bounds, bool keep_target, float aspect, float margin) {
    const float *reach = bounds->reach;
    float *axes[2] = {bounds->right, bounds->up};
    float middle[2];
    float half[2];
    for (int axis = 0; axis < 2; axis++) {
        middle[axis] = keep_target ? glm_vec3_dot(eye->target, axes[axis])
                                   : (reach[2 * axis + 1] - reach[2 * axis]) / 2;
        half[axis] = fmaxf(reach[2 * axis + 1] - middle[axis], reach[2 * axis] + middle[axis]);
    }
    float depth = glm_vec3_dot(eye->target, bounds->back);
    float distance = 0;
    if (eye->height > 0) {
        eye->height = 2 * margin * fmaxf(half[1], half[0] / aspect);
        distance = fmaxf(reach[SIDE_NEAR] - depth, 0) + eye->height;
    } else {
        distance = fmaxf(half[0] / bounds->slopes[0], half[1] / bounds->slopes[1]) - depth;
    }
    glm_vec3_scale(bounds->back, depth, eye->target);
    for (int axis = 0; axis < 2; axis++) glm_vec3_muladds(axes[axis], middle[axis], eye->target);
    glm_vec3_copy(eye->target, eye->position);
    glm_vec3_muladds(bounds->back, distance, eye->position);
}

/* Slides the camera along its line of sight until the target is as deep as the effect's middle, so
 * that orbiting turns about the effect. */
static void aim_at_middle(Camera *eye, Survey *seen) {
    Fence level = fence_of(eye, 1, 1);
    float middle = survey_reach(seen, level.back, 0) - survey_extent(seen, level.back, 0) / 2;
    float shift = middle - glm_vec3_dot(eye->target, level.back);
    glm_vec3_muladds(level.back, shift, eye->target);
    glm_vec3_muladds(level.back, shift, eye->position);
}

static double length_to_fit(const mote_settings *settings, const mote_instance_options *options,
                            const FramingRequest *request) {
    if (request->length > 0) return fmin(request->length, LIMIT_NUMBER);
    if (options->loop > 0) return options->loop;
    if (!settings->endless || request->fit == FRAMING_ALL) return settings->duration;
    return fmax(settings->duration, fmin(settings->settled, longest_settling));
}

static bool is_usable(Camera *eye) {
    return glm_vec3_isvalid(eye->position) && glm_vec3_isvalid(eye->target) &&
           isfinite(eye->height) && !glm_vec3_eqv(eye->position, eye->target);
}

Camera framing_choose(const mote_effect *effect, const mote_instance_options *options,
                      const FramingRequest *request) {
    const mote_settings *settings = mote_effect_settings(effect);
    const mote_camera *written = &settings->camera;
    Camera start = camera_from_settings(settings);
    bool is_placed = written->given && (written->has_position || written->height > 0);
    if (is_placed && !request->refit) return start;

    mote_instance_options playing = options ? *options : mote_instance_defaults();
    double length = length_to_fit(settings, &playing, request);
    Camera eye = start;
    mote_view view = camera_view(&eye);
    Survey seen = survey_effect(effect, playing, length, &view);
    bool keep_target = written->given && !request->refit;
    if (seen.count > 0 && !is_placed && !view.orthographic) raise_camera(&eye, &seen);
    if (seen.count > 0 && !keep_target) aim_at_middle(&eye, &seen);

    float margin = request->fit == FRAMING_ALL ? sheet_margin : view_margin;
    Fence bounds = fence_of(&eye, request->aspect, margin);
    if (request->fit == FRAMING_ALL) {
        view = camera_view(&eye);
        fence_everything(&bounds, effect, &playing, length, &view);
    } else if (seen.count > 0) {
        for (int side = 0; side < SIDE_COUNT; side++)
            bounds.reach[side] =
                survey_reach(&seen, bounds.normals[side], glm_vec3_norm(bounds.normals[side]));
    }
    survey_free(&seen);
    fit_camera(&eye, &bounds, keep_target, request->aspect, margin);
    return is_usable(&eye) && (eye.height > 0) == (start.height > 0) ? eye : start;
}
