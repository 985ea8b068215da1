/* Chooses the camera of a converted effect.
 *
 * These effects were made on a screen, and many throw particles thousands of pixels off it. Framing
 * all of those would shrink the part that matters to nothing. */
#ifndef MOTE_APP_IMPORT_SCREENFUL_H
#define MOTE_APP_IMPORT_SCREENFUL_H

#include "app/import/common/job.h"

/* Plays the start of the effect. Gives a [camera] section that shows one screenful around its
 * births, or "" if it is small enough to be framed automatically. */
const char *screenful_camera_section(ImportJob *job, const mote_effect *effect);

#endif
