/* Moving the camera by hand, and writing down where it is. Needs no OpenGL. */
#ifndef MOTE_APP_PLAYER_PREVIEW_VIEWPOINT_H
#define MOTE_APP_PLAYER_PREVIEW_VIEWPOINT_H

#include "render/camera.h"

enum { VIEWPOINT_TEXT_BYTES = 256 };

/* Drags are measured in picture heights, right and down. */

/* Circles the target as on a turntable, so that the effect turns with the drag. Stops short of the
 * poles. */
void viewpoint_orbit(Camera *eye, float right, float down);

/* Slides sideways, so that what lies at the target follows the drag. */
void viewpoint_pan(Camera *eye, float right, float down);

/* The way through the world, at the target's depth, that a drag covers. */
mote_vector viewpoint_drag(const Camera *eye, float right, float down);

/* Each notch in makes the effect about 12% larger. */
void viewpoint_zoom(Camera *eye, float notches);

/* Moves the camera and its target alike. */
void viewpoint_shift(Camera *eye, mote_vector way);

/* A [camera] section that gives this view. */
void viewpoint_describe(const Camera *eye, char text[VIEWPOINT_TEXT_BYTES]);

/* Whether two loads ask for the same view. */
bool viewpoint_same_in_file(const mote_settings *one, const mote_settings *other);

#endif
