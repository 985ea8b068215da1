#include "render/view/matrices.h"

#include "render/view/camera.h"

bool matrices_are_parallel(const Matrices *matrices) {
    const vec4 *lens = matrices->projection;
    return lens[0][3] == 0 && lens[1][3] == 0 && lens[2][3] == 0;
}

bool matrices_are_usable(const Matrices *matrices) {
    Matrices copy = *matrices; /* cglm takes no const */
    float sum = 0;
    for (int i = 0; i < 16; i++) sum += copy.view[i / 4][i % 4] + copy.projection[i / 4][i % 4];
    const vec4 *lens = copy.projection;
    const bool has_area = lens[0][0] * lens[1][1] != lens[0][1] * lens[1][0];
    const bool has_w = !matrices_are_parallel(matrices) || lens[3][3] > 0;
    return isfinite(sum) && isnormal(glm_mat4_det(copy.view)) && has_area && has_w;
}

/* Scales one axis of eye space, and leaves the picture as it is. */
static void scale_axis(Matrices *matrices, int axis, float by) {
    for (int column = 0; column < 4; column++) matrices->view[column][axis] *= by;
    glm_vec4_divs(matrices->projection[axis], by, matrices->projection[axis]);
}

void matrices_normalize(Matrices *matrices) {
    const vec4 *view = matrices->view;
    const bool looks_along_z = matrices->projection[2][matrices_are_parallel(matrices) ? 2 : 3] > 0;
    for (int axis = 0; axis < 3; axis++) {
        const float length = hypotf(hypotf(view[0][axis], view[1][axis]), view[2][axis]);
        if (fabsf(length - 1) > 1e-5F) scale_axis(matrices, axis, 1 / length);
    }
    if (looks_along_z) scale_axis(matrices, 2, -1);
}

static mote_vector axis_of(const Matrices *matrices, int axis, float sign) {
    const vec4 *view = matrices->view;
    return (mote_vector){sign * view[0][axis], sign * view[1][axis], sign * view[2][axis]};
}

mote_view matrices_eye(const Matrices *matrices) {
    Matrices copy = *matrices;
    mat4 to_world;
    glm_mat4_inv(copy.view, to_world);
    return (mote_view){{to_world[3][0], to_world[3][1], to_world[3][2]},
                       axis_of(matrices, 0, 1),
                       axis_of(matrices, 1, 1),
                       axis_of(matrices, 2, -1),
                       matrices_are_parallel(matrices)};
}

/* Eye space is mirrored along with the world, so that the eye's up is still the world's. */
void matrices_mirror_y(Matrices *matrices) {
    glm_vec4_negate(matrices->view[1]);
    scale_axis(matrices, 1, -1);
}

void matrices_free_depth(Matrices *matrices, bool has_depth) {
    if (!matrices_are_parallel(matrices)) return;
    vec4 *lens = matrices->projection;
    const float widest = hypotf(lens[0][1], lens[1][1]) / 2 / CAMERA_PARALLEL_REACH;
    const float own = fabsf(lens[2][2]);
    if (has_depth && own > 0 && own <= 1.01F * widest) return;
    lens[2][2] = has_depth ? -widest : 0;
    lens[0][2] = lens[1][2] = lens[3][2] = 0;
}

void matrices_scale_picture(Matrices *matrices, float across, float up) {
    for (int i = 0; i < 4; i++) {
        float *column = matrices->projection[i];
        column[0] = (column[0] + column[3]) * across - column[3];
        column[1] = (column[1] + column[3]) * up - column[3];
    }
}
