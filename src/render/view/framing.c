/* Fits a camera around what a survey of an effect saw, or around everything that it draws. */
#include "render/view/framing.h"

#include "base/limits.h"
#include "render/view/survey.h"

#include <math.h>

enum { MOST_EXACT_MOMENTS = 4096, MOST_EXACT_VERTICES = 1 << 24 };
enum { SIDE_LEFT, SIDE_RIGHT, SIDE_BOTTOM, SIDE_TOP, SIDE_NEAR, SIDE_COUNT };

static const double longest_settling = 30, exact_moments_a_second = 120;
static const float view_margin = 1.1F, sheet_margin = 1.06F;
static const float highest_elevation = 30; /* degrees, for an effect that lies flat */

/* The planes that bound a view: each is a direction, and how far the effect reaches along it. */
typedef struct Frustum {
    vec3 right, up, back;
    float slopes[2]; /* of the sides of the view, across and up; 0 if it is orthographic */
    vec3 normals[SIDE_COUNT];
    float reach[SIDE_COUNT];
} Frustum;

static Frustum frustum_of(const Camera *camera, float aspect, float margin) {
    Frustum frustum = {0};
    camera_axes(camera, frustum.right, frustum.up, frustum.back);
    glm_vec3_negate(frustum.back);
    frustum.slopes[1] = camera->height > 0 ? 0 : tanf(glm_rad(camera->fov) / 2) / margin;
    frustum.slopes[0] = frustum.slopes[1] * aspect;
    for (int side = 0; side < SIDE_NEAR; side++) {
        glm_vec3_scale(side / 2 ? frustum.up : frustum.right, side % 2 ? 1 : -1,
                       frustum.normals[side]);
        glm_vec3_muladds(frustum.back, frustum.slopes[side / 2], frustum.normals[side]);
    }
    glm_vec3_copy(frustum.back, frustum.normals[SIDE_NEAR]);
    for (int side = 0; side < SIDE_COUNT; side++) frustum.reach[side] = -INFINITY;
    return frustum;
}

/* The deeper an effect is beside its height, the further the camera looks down on it. */
static void raise_camera(Camera *camera, Survey *survey) {
    Frustum frustum = frustum_of(camera, 1, 1);
    float depth = survey_extent(survey, frustum.back);
    float height = survey_extent(survey, frustum.up);
    if (depth <= 0) return;
    float elevation = glm_rad(highest_elevation) * depth / (depth + 1.5F * height);
    float distance = glm_vec3_distance(camera->position, camera->target);
    glm_vec3_copy(camera->target, camera->position);
    glm_vec3_muladds(frustum.back, distance * cosf(elevation), camera->position);
    glm_vec3_muladds(frustum.up, distance * sinf(elevation), camera->position);
}

static void enclose_point(Frustum *frustum, vec3 point) {
    for (int side = 0; side < SIDE_COUNT; side++)
        frustum->reach[side] =
            glm_max(glm_vec3_dot(point, frustum->normals[side]), frustum->reach[side]);
}

static void enclose_quad(Frustum *frustum, const mote_batch *batch, size_t index) {
    vec3 corners[4];
    survey_corners(batch, index, corners);
    for (int k = 0; k < 4; k++) enclose_point(frustum, corners[k]);
}

static void enclose_vertices(Frustum *frustum, const mote_batch *batch, size_t index) {
    for (size_t vertex = 0; vertex < batch->mesh->geometry.vertex_count; vertex++) {
        vec3 place;
        survey_mesh_vertex(batch, index, vertex, place);
        enclose_point(frustum, place);
    }
}

static void enclose_box(Frustum *frustum, const mote_batch *batch, size_t index) {
    const mote_vector ends[2] = {batch->mesh->low, batch->mesh->high};
    for (int k = 0; k < 8; k++) {
        vec3 place;
        survey_mesh_point(batch, index,
                          (mote_vector){ends[k & 1].x, ends[k >> 1 & 1].y, ends[k >> 2].z}, place);
        enclose_point(frustum, place);
    }
}

/* A box is looser than its mesh, so it stands in only once `vertices_left` have been used up. */
static void enclose_batches(Frustum *frustum, const mote_batch *batch, size_t vertices_left) {
    for (; batch; batch = batch->next) {
        size_t vertices = batch->mesh ? batch->count * batch->mesh->geometry.vertex_count : 0;
        bool is_exact = vertices <= vertices_left;
        if (is_exact) vertices_left -= vertices;
        for (size_t index = 0; index < batch->count; index++) {
            if (!batch->mesh) {
                enclose_quad(frustum, batch, index);
            } else {
                (is_exact ? enclose_vertices : enclose_box)(frustum, batch, index);
            }
        }
    }
}

/* Moves the planes out to every corner that is ever drawn. */
static void enclose_everything(Frustum *frustum, const mote_effect *effect,
                               const mote_instance_options *options, double length,
                               const mote_view *view) {
    mote_instance *instance = NULL;
    if (mote_instance_create(effect, options, &instance) != MOTE_OK) return;
    double step = fmax(1 / exact_moments_a_second, length / MOST_EXACT_MOMENTS);
    for (int moment = 0; moment * step <= length; moment++) {
        const mote_batch *batch = NULL;
        if (mote_seek(instance, moment * step) != MOTE_OK) break;
        if (mote_draw(instance, view, &batch) != MOTE_OK) break;
        enclose_batches(frustum, batch, (size_t)(MOST_EXACT_VERTICES * step / fmax(length, step)));
    }
    mote_instance_free(instance);
}

/* Sets the camera so that its view just holds the frustum, keeping its direction. */
static void fit_camera(Camera *camera, Frustum *frustum, bool keep_target, float aspect,
                       float margin) {
    const float *reach = frustum->reach;
    float *axes[2] = {frustum->right, frustum->up};
    float middle[2];
    float half[2];
    for (int axis = 0; axis < 2; axis++) {
        middle[axis] = keep_target ? glm_vec3_dot(camera->target, axes[axis])
                                   : (reach[2 * axis + 1] - reach[2 * axis]) / 2;
        half[axis] = fmaxf(reach[2 * axis + 1] - middle[axis], reach[2 * axis] + middle[axis]);
    }
    float depth = glm_vec3_dot(camera->target, frustum->back);
    float distance = 0;
    if (camera->height > 0) {
        camera->height = 2 * margin * fmaxf(half[1], half[0] / aspect);
        distance = fmaxf(reach[SIDE_NEAR] - depth, 0) + camera->height;
    } else {
        distance = fmaxf(half[0] / frustum->slopes[0], half[1] / frustum->slopes[1]) - depth;
    }
    glm_vec3_scale(frustum->back, depth, camera->target);
    for (int axis = 0; axis < 2; axis++) glm_vec3_muladds(axes[axis], middle[axis], camera->target);
    glm_vec3_copy(camera->target, camera->position);
    glm_vec3_muladds(frustum->back, distance, camera->position);
}

/* Slides the camera along its line of sight until the target is as deep as the effect's middle, so
 * that orbiting turns about the effect. */
static void aim_at_middle(Camera *camera, Survey *survey) {
    Frustum frustum = frustum_of(camera, 1, 1);
    float middle = survey_reach(survey, frustum.back, 0) - survey_extent(survey, frustum.back) / 2;
    float shift = middle - glm_vec3_dot(camera->target, frustum.back);
    glm_vec3_muladds(frustum.back, shift, camera->target);
    glm_vec3_muladds(frustum.back, shift, camera->position);
}

static double length_to_fit(const mote_settings *settings, const mote_instance_options *options,
                            const FramingRequest *request) {
    if (request->length > 0) return fmin(request->length, LIMIT_NUMBER);
    if (options->loop > 0) return options->loop;
    if (!settings->endless || request->fit == FRAMING_ALL) return settings->duration;
    return fmax(settings->duration, fmin(settings->settled, longest_settling));
}

static float aspect_to_fit(const mote_settings *settings, const FramingRequest *request) {
    const unsigned *pixels = settings->pixels;
    return pixels[0] > 0 ? (float)pixels[0] / (float)pixels[1] : request->aspect;
}

static bool is_usable(Camera *camera) {
    return glm_vec3_isvalid(camera->position) && glm_vec3_isvalid(camera->target) &&
           isfinite(camera->height) && !glm_vec3_eqv(camera->position, camera->target);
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
    Camera camera = start;
    mote_view view = camera_view(&camera);
    Survey survey = survey_effect(&(SurveyRequest){effect, playing, length, view});
    bool keep_target = written->given && !request->refit;
    if (survey.count > 0 && !is_placed && !view.orthographic) raise_camera(&camera, &survey);
    if (survey.count > 0 && !keep_target) aim_at_middle(&camera, &survey);

    float margin = request->fit == FRAMING_ALL ? sheet_margin : view_margin;
    const float aspect = aspect_to_fit(settings, request);
    Frustum frustum = frustum_of(&camera, aspect, margin);
    if (request->fit == FRAMING_ALL) {
        view = camera_view(&camera);
        enclose_everything(&frustum, effect, &playing, length, &view);
    } else if (survey.count > 0) {
        for (int side = 0; side < SIDE_COUNT; side++)
            frustum.reach[side] =
                survey_reach(&survey, frustum.normals[side], glm_vec3_norm(frustum.normals[side]));
    }
    survey_free(&survey);
    fit_camera(&camera, &frustum, keep_target, aspect, margin);
    return is_usable(&camera) && (camera.height > 0) == (start.height > 0) ? camera : start;
}
