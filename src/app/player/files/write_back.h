/* Writes new [params] values into an effect's file, and changes no other byte, so a range stays. */
#ifndef MOTE_APP_PLAYER_FILES_WRITE_BACK_H
#define MOTE_APP_PLAYER_FILES_WRITE_BACK_H

#include "app/player/files/reloader.h"

/* How a parameter's value is written, in the file and on its slider. */
#define PARAMETER_FORMAT "%.10g"

typedef struct ParameterChange {
    const char *name;
    double values[3];
    size_t count; /* 1 for a number, and more for a vector */
} ParameterChange;

/* Saves these values over the playing version's, if the file still holds that version's bytes and
 * would load with them. It keeps its links and permissions. Gives NULL, or else the cause of
 * failure, and then the file is as it was unless the cause says not. */
const char *write_back(const Reloader *reloader, const ParameterChange *changes, size_t count);

#endif
