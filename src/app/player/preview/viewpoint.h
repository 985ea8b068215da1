/* The camera controls: orbit, pan and zoom, and the camera as text. Drags are measured in picture
 * heights, right and down. It needs no OpenGL. */
#ifndef MOTE_APP_PLAYER_PREVIEW_VIEWPOINT_H
#define MOTE_APP_PLAYER_PREVIEW_VIEWPOINT_H

#include "render/view/camera.h"

enum { VIEWPOINT_TEXT_BYTES = 256 };

/* Circles the target as on a turntable, so that the effect turns with the drag. Stops short of the
 * poles. */
void viewpoint_orbit(Camera *camera, float right, float down);

/* The offset in the world, at the target's depth, that a drag covers. */
mote_vector viewpoint_drag(const Camera *camera, float right, float down);

/* Each notch in makes the effect about 12% larger. */
void viewpoint_zoom(Camera *camera, float notches);

/* Moves the camera and its target alike. */
void viewpoint_shift(Camera *camera, mote_vector offset);

/* A [camera] section that gives this view. */
void viewpoint_describe(const Camera *camera, char text[VIEWPOINT_TEXT_BYTES]);

/* Whether two loads ask for the same view. */
bool viewpoint_same_in_file(const mote_settings *one, const mote_settings *other);

#endif
