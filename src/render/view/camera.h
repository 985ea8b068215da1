/* A perspective or orthographic camera, and its matrices. Needs no OpenGL. */
#ifndef MOTE_RENDER_VIEW_CAMERA_H
#define MOTE_RENDER_VIEW_CAMERA_H

#include "mote_gl.h"

#include <cglm/cglm.h>

/* How far an orthographic camera sees, in spans or distances. 24 bits tell 1/8192 of one apart. */
#define CAMERA_PARALLEL_REACH 1024.0F

static inline void vector_to(mote_vector from, vec3 to) {
    glm_vec3_copy((vec3){from.x, from.y, from.z}, to);
}

/* Plain data: change any field. The functions cope with a position on the target, and with an `up`
 * that lies along the line of sight. */
typedef struct Camera {
    vec3 position, target, up;
    float fov;    /* vertical, in degrees */
    float height; /* above 0: orthographic, this many world units from top to bottom */
    float aspect; /* above 0: the shape that its picture is shown in, whatever it is drawn in */
} Camera;

/* The effect's [camera] as written. A 2D effect is always orthographic: without a `height` it sees
 * what the field of view takes in at the target. framing.h fills in what the file leaves open. */
Camera camera_from_settings(const mote_settings *settings);

/* Gives the camera's unit axes, and returns its distance from the target, or 1 if that is 0. */
float camera_axes(const Camera *camera, vec3 right, vec3 up, vec3 forward);

/* The view to pass to mote_draw. */
mote_view camera_view(const Camera *camera);

/* World space to eye space, which looks along -z as in OpenGL. */
void camera_view_matrix(const Camera *camera, mat4 view);

/* Eye space to clip space, for a picture `aspect` times as wide as it is high. A perspective camera
 * has no far plane. An orthographic one clips nothing and gives everything the same depth, unless
 * the picture `has_depth`: then it sees 1024 times its span or its distance ahead and behind. */
void camera_projection(const Camera *camera, float aspect, bool has_depth, mat4 projection);

/* Gives a frame the two, with depth. */
void camera_fill_frame(const Camera *camera, float aspect, mote_gl_frame *frame);

/* The two together, for a picture without depth. */
void camera_matrix(const Camera *camera, float aspect, mat4 world_to_clip);

/* World units from the top of the picture to the bottom, at the target. */
float camera_span(const Camera *camera);

#endif
