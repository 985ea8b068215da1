#include "app/player/preview/viewpoint.h"

#include <math.h>
#include <stdio.h>

#define ORBIT_RADIANS_PER_HEIGHT 3.2F
#define NEAREST_POLE_RADIANS 0.01F
#define ZOOM_PER_NOTCH 1.12F

/* World units. Within these, floats keep the eye and its target apart and a file can hold them. */
#define LEAST_SPAN 1e-4F
#define MOST_SPAN 1e8F

void viewpoint_orbit(Camera *eye, float right, float down) {
    const mote_view view = camera_view(eye);
    vec3 sideways = {view.right.x, view.right.y, view.right.z};
    vec3 arm;
    glm_vec3_sub(eye->position, eye->target, arm);
    if (glm_vec3_norm2(arm) == 0) return;
    const float from_pole = glm_vec3_angle(arm, eye->up);
    const float wanted = glm_clamp(from_pole - down * ORBIT_RADIANS_PER_HEIGHT,
                                   NEAREST_POLE_RADIANS, GLM_PIf - NEAREST_POLE_RADIANS);
    glm_vec3_rotate(arm, wanted - from_pole, sideways);
    glm_vec3_rotate(arm, -right * ORBIT_RADIANS_PER_HEIGHT, eye->up);
    glm_vec3_add(eye->target, arm, eye->position);
}

mote_vector viewpoint_drag(const Camera *eye, float right, float down) {
    const mote_view view = camera_view(eye);
    const float across = right * camera_span(eye), up = -down * camera_span(eye);
    return (mote_vector){view.right.x * across + view.up.x * up,
                         view.right.y * across + view.up.y * up,
                         view.right.z * across + view.up.z * up};
}

void viewpoint_shift(Camera *eye, mote_vector way) {
    vec3 offset = {way.x, way.y, way.z};
    glm_vec3_add(eye->position, offset, eye->position);
    glm_vec3_add(eye->target, offset, eye->target);
}

void viewpoint_pan(Camera *eye, float right, float down) {
    viewpoint_shift(eye, viewpoint_drag(eye, -right, -down));
}

void viewpoint_zoom(Camera *eye, float notches) {
    const float span = camera_span(eye), factor = powf(ZOOM_PER_NOTCH, -notches);
    const float least = fmaxf(LEAST_SPAN, 1e-4F * glm_vec3_norm(eye->target));
    if (factor < 1 ? span * factor < least : span * factor > MOST_SPAN) return;
    if (eye->height > 0) {
        eye->height *= factor;
    } else {
        glm_vec3_lerp(eye->target, eye->position, factor, eye->position);
    }
}

/* Six digits would otherwise go to noise such as 1.19209e-07. */
static double tidy(double value, double span) {
    const double unit = pow(10, floor(log10(span)) - 4);
    return round(value / unit) * unit + 0.0;
}

void viewpoint_describe(const Camera *eye, char text[VIEWPOINT_TEXT_BYTES]) {
    const float span = camera_span(eye);
    char up[64] = "";
    if (eye->up[0] != 0 || eye->up[1] <= 0 || eye->up[2] != 0) {
        snprintf(up, sizeof up, "up       = %g, %g, %g\n", eye->up[0], eye->up[1], eye->up[2]);
    }
    snprintf(text, VIEWPOINT_TEXT_BYTES,
             "[camera]\nposition = %.7g, %.7g, %.7g\ntarget   = %.7g, %.7g, %.7g\n%s%-8s = %g\n",
             tidy(eye->position[0], span), tidy(eye->position[1], span),
             tidy(eye->position[2], span), tidy(eye->target[0], span), tidy(eye->target[1], span),
             tidy(eye->target[2], span), up, eye->height > 0 ? "height" : "fov",
             eye->height > 0 ? eye->height : eye->fov);
}

static bool same_vector(mote_vector one, mote_vector other) {
    return one.x == other.x && one.y == other.y && one.z == other.z;
}

bool viewpoint_same_in_file(const mote_settings *one, const mote_settings *other) {
    const mote_camera *first = &one->camera, *second = &other->camera;
    if (one->dimensions != other->dimensions || first->given != second->given) return false;
    return !first->given ||
           (first->has_position == second->has_position &&
            same_vector(first->position, second->position) &&
            same_vector(first->target, second->target) && same_vector(first->up, second->up) &&
            first->fov == second->fov && first->height == second->height);
}
