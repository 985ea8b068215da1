#include "app/player/preview/viewpoint.h"

#include <math.h>
#include <stdio.h>

#define ORBIT_RADIANS_PER_HEIGHT 3.2F
#define NEAREST_POLE_RADIANS 0.01F
#define ZOOM_PER_NOTCH 1.12F

/* Between these heights of view, in world units, floats keep the camera and its target apart and a
 * file can hold them. */
#define LEAST_SPAN 1e-4F
#define MOST_SPAN 1e8F

void viewpoint_orbit(Camera *camera, float right, float down) {
    const mote_view view = camera_view(camera);
    vec3 sideways = {view.right.x, view.right.y, view.right.z};
    vec3 to_camera;
    glm_vec3_sub(camera->position, camera->target, to_camera);
    if (glm_vec3_norm2(to_camera) == 0) return;
    const float from_pole = glm_vec3_angle(to_camera, camera->up);
    const float wanted = glm_clamp(from_pole - down * ORBIT_RADIANS_PER_HEIGHT,
                                   NEAREST_POLE_RADIANS, GLM_PIf - NEAREST_POLE_RADIANS);
    glm_vec3_rotate(to_camera, wanted - from_pole, sideways);
    glm_vec3_rotate(to_camera, -right * ORBIT_RADIANS_PER_HEIGHT, camera->up);
    glm_vec3_add(camera->target, to_camera, camera->position);
}

mote_vector viewpoint_drag(const Camera *camera, float right, float down) {
    const mote_view view = camera_view(camera);
    const float across = right * camera_span(camera), up = -down * camera_span(camera);
    return (mote_vector){view.right.x * across + view.up.x * up,
                         view.right.y * across + view.up.y * up,
                         view.right.z * across + view.up.z * up};
}

void viewpoint_shift(Camera *camera, mote_vector offset) {
    vec3 shift = {offset.x, offset.y, offset.z};
    glm_vec3_add(camera->position, shift, camera->position);
    glm_vec3_add(camera->target, shift, camera->target);
}

void viewpoint_zoom(Camera *camera, float notches) {
    const float span = camera_span(camera), factor = powf(ZOOM_PER_NOTCH, -notches);
    const float least = fmaxf(LEAST_SPAN, 1e-4F * glm_vec3_norm(camera->target));
    if (factor < 1 ? span * factor < least : span * factor > MOST_SPAN) return;
    if (camera->height > 0) {
        camera->height *= factor;
    } else {
        glm_vec3_lerp(camera->target, camera->position, factor, camera->position);
    }
}

/* Six digits would otherwise go to noise such as 1.19209e-07. */
static double round_for_span(double value, double span) {
    const double unit = pow(10, floor(log10(span)) - 4);
    return round(value / unit) * unit + 0.0;
}

void viewpoint_describe(const Camera *camera, char text[VIEWPOINT_TEXT_BYTES]) {
    const float span = camera_span(camera);
    char up[64] = "";
    if (camera->up[0] != 0 || camera->up[1] <= 0 || camera->up[2] != 0) {
        snprintf(up, sizeof up, "up       = %g, %g, %g\n", camera->up[0], camera->up[1],
                 camera->up[2]);
    }
    snprintf(text, VIEWPOINT_TEXT_BYTES,
             "[camera]\nposition = %.7g, %.7g, %.7g\ntarget   = %.7g, %.7g, %.7g\n%s%-8s = %g\n",
             round_for_span(camera->position[0], span), round_for_span(camera->position[1], span),
             round_for_span(camera->position[2], span), round_for_span(camera->target[0], span),
             round_for_span(camera->target[1], span), round_for_span(camera->target[2], span), up,
             camera->height > 0 ? "height" : "fov",
             camera->height > 0 ? camera->height : camera->fov);
}

static bool same_vector(mote_vector one, mote_vector other) {
    return one.x == other.x && one.y == other.y && one.z == other.z;
}

bool viewpoint_same_in_file(const mote_settings *one, const mote_settings *other) {
    const mote_camera *first = &one->camera, *second = &other->camera;
    if (one->dimensions != other->dimensions || first->given != second->given) return false;
    /* A grid of other proportions needs framing again. So does one that comes or goes. */
    if ((one->pixels[0] > 0) != (other->pixels[0] > 0) ||
        one->pixels[0] * other->pixels[1] != one->pixels[1] * other->pixels[0])
        return false;
    return !first->given ||
           (first->has_position == second->has_position &&
            same_vector(first->position, second->position) &&
            same_vector(first->target, second->target) && same_vector(first->up, second->up) &&
            first->fov == second->fov && first->height == second->height);
}
