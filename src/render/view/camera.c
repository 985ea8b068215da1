/* Works out a camera's axes and projection, even if its fields are degenerate. */
#include "render/view/camera.h"

#include <math.h>
#include <string.h>

/* The near plane, as a share of the distance to the target. */
static const float near_share = 1e-3F;

static mote_vector vector_of(const vec3 v) {
    return (mote_vector){v[0], v[1], v[2]};
}

/* Returns the old length. In double precision, no tiny or huge vector loses its direction. */
static float normalize(vec3 v) {
    double length = sqrt((double)v[0] * v[0] + (double)v[1] * v[1] + (double)v[2] * v[2]);
    for (int i = 0; i < 3 && length > 0; i++) v[i] = (float)(v[i] / length);
    return (float)length;
}

float camera_axes(const Camera *camera, vec3 right, vec3 up, vec3 forward) {
    Camera copy = *camera; /* cglm takes no const */
    glm_vec3_sub(copy.target, copy.position, forward);
    float distance = normalize(forward);
    if (distance == 0) glm_vec3_copy((vec3){0, 0, -1}, forward);
    normalize(copy.up);
    vec3 choices[] = {{copy.up[0], copy.up[1], copy.up[2]}, {0, 1, 0}, {0, 0, forward[1]}};
    for (int i = 0; i < 3; i++) {
        glm_vec3_cross(forward, choices[i], right);
        if (normalize(right) > 1e-4F) break;
    }
    glm_vec3_cross(right, forward, up);
    return distance > 0 ? distance : 1;
}

Camera camera_from_settings(const mote_settings *settings) {
    const mote_camera *written = &settings->camera;
    Camera camera = {.position = {0, 0, 10}, .up = {0, 1, 0}, .fov = 45};
    if (written->given) {
        vector_to(written->target, camera.target);
        vector_to(written->up, camera.up);
        glm_vec3_add(camera.position, camera.target, camera.position);
        camera.fov = written->fov;
        camera.height = written->height;
    }
    if (written->given && written->has_position) vector_to(written->position, camera.position);
    if (settings->dimensions == 2) camera.height = camera_span(&camera);
    return camera;
}

mote_view camera_view(const Camera *camera) {
    vec3 right, up, forward;
    camera_axes(camera, right, up, forward);
    return (mote_view){vector_of(camera->position), vector_of(right), vector_of(up),
                       vector_of(forward), camera->height > 0};
}

float camera_span(const Camera *camera) {
    if (camera->height > 0) return camera->height;
    vec3 axes[3];
    return 2 * camera_axes(camera, axes[0], axes[1], axes[2]) * tanf(glm_rad(camera->fov) / 2);
}

void camera_view_matrix(const Camera *camera, mat4 view) {
    vec3 axes[3];
    camera_axes(camera, axes[0], axes[1], axes[2]);
    glm_vec3_negate(axes[2]);
    glm_mat4_identity(view);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            view[column][row] = axes[row][column];
            view[3][row] -= axes[row][column] * camera->position[column];
        }
    }
}

void camera_projection(const Camera *camera, float aspect, bool has_depth, mat4 projection) {
    vec3 axes[3];
    float distance = camera_axes(camera, axes[0], axes[1], axes[2]);
    glm_mat4_zero(projection);
    if (camera->height > 0) {
        projection[1][1] = 2 / camera->height;
        if (has_depth)
            projection[2][2] = -1 / CAMERA_PARALLEL_REACH / fmaxf(camera->height, distance);
        projection[3][3] = 1;
    } else {
        projection[1][1] = 1 / tanf(glm_rad(camera->fov) / 2);
        projection[2][2] = projection[2][3] = -1;
        projection[3][2] = -2 * near_share * distance;
    }
    projection[0][0] = projection[1][1] / aspect;
}

void camera_fill_frame(const Camera *camera, float aspect, mote_gl_frame *frame) {
    mat4 view, projection;
    camera_view_matrix(camera, view);
    camera_projection(camera, aspect, true, projection);
    memcpy(frame->view, view, sizeof view);
    memcpy(frame->projection, projection, sizeof projection);
}

void camera_matrix(const Camera *camera, float aspect, mat4 world_to_clip) {
    mat4 view, projection;
    camera_view_matrix(camera, view);
    camera_projection(camera, aspect, false, projection);
    glm_mat4_mul(projection, view, world_to_clip);
}
