/* Writes the edits and the sliders' values into an effect's files, and changes no other byte. */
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

/* Its numbers with commas between them. */
typedef struct ParameterText {
    char text[64];
} ParameterText;

ParameterText parameter_change_text(const ParameterChange *change);

/* Saves the reloader's edits and these changes, if each of their files still holds the bytes that
 * were last read and the effect would load. Files keep their links and permissions. Gives NULL, or
 * else the cause of failure, and then the file that failed is as it was unless the cause says not.
 * A file whose text is an editor's is not written: its changes are sent to that editor. */
const char *write_back(const Reloader *reloader, const ParameterChange *changes, size_t count);

#endif
