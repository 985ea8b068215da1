/* The Particle Designer family: one emitter, in a .pex file or a cocos2d .plist.
 *
 * read.c parses either into one table of settings. convert.c and look.c write those as the file's
 * runtime plays them: Starling for .pex, cocos2d-x for .plist. */
#ifndef MOTE_APP_IMPORT_DESIGNER_DESIGNER_H
#define MOTE_APP_IMPORT_DESIGNER_DESIGNER_H

#include "app/import/common/interval.h"
#include "app/import/common/job.h"

/* A variance comes right after its value. A colour's four variances follow its four channels. */
typedef enum DesignerKey {
    DESIGNER_MAX_PARTICLES,
    DESIGNER_DURATION,
    DESIGNER_EMISSION_RATE,
    DESIGNER_EMITTER_TYPE,
    DESIGNER_Y_FLIPPED,
    DESIGNER_ROTATION_IS_DIRECTION,
    DESIGNER_BLEND_SOURCE,
    DESIGNER_BLEND_DESTINATION,
    DESIGNER_BOX_X,
    DESIGNER_BOX_Y,
    DESIGNER_GRAVITY_X,
    DESIGNER_GRAVITY_Y,
    DESIGNER_LIFE,
    DESIGNER_ANGLE = DESIGNER_LIFE + 2,
    DESIGNER_SPEED = DESIGNER_ANGLE + 2,
    DESIGNER_RADIAL = DESIGNER_SPEED + 2,
    DESIGNER_TANGENTIAL = DESIGNER_RADIAL + 2,
    DESIGNER_START_RADIUS = DESIGNER_TANGENTIAL + 2,
    DESIGNER_END_RADIUS = DESIGNER_START_RADIUS + 2,
    DESIGNER_ORBIT = DESIGNER_END_RADIUS + 2,
    DESIGNER_START_SIZE = DESIGNER_ORBIT + 2,
    DESIGNER_END_SIZE = DESIGNER_START_SIZE + 2,
    DESIGNER_START_ROTATION = DESIGNER_END_SIZE + 2,
    DESIGNER_END_ROTATION = DESIGNER_START_ROTATION + 2,
    DESIGNER_START_COLOR = DESIGNER_END_ROTATION + 2,
    DESIGNER_END_COLOR = DESIGNER_START_COLOR + 8,
    DESIGNER_FIRST_TEXT = DESIGNER_END_COLOR + 8,
    DESIGNER_TEXTURE_NAME = DESIGNER_FIRST_TEXT,
    DESIGNER_TEXTURE_DATA,
    DESIGNER_CONFIG_NAME,
    DESIGNER_KEY_COUNT
} DesignerKey;

typedef struct DesignerSetting {
    size_t line;      /* 0 if the file lacks it */
    const char *text; /* "" if the file lacks it */
    double number;    /* 0 if the file lacks it, or has no use for it */
} DesignerSetting;

typedef struct Designer {
    bool is_plist;
    bool is_radius_mode; /* rather than gravity mode */
    DesignerSetting settings[DESIGNER_KEY_COUNT];
} Designer;

/* Reads the job's source, or fails the job. */
bool designer_read(ImportJob *job, Designer *designer);

/* Writes the keys for colour, texture and blend. */
void designer_write_look(ImportJob *job, const Designer *designer);

/* Reads the job's source and writes its emitter. */
void designer_convert(ImportJob *job);

#endif
