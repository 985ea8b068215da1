/* Writes new [params] values into an effect's file, and changes no other byte. */
#ifndef MOTE_APP_PLAYER_FILES_WRITE_BACK_H
#define MOTE_APP_PLAYER_FILES_WRITE_BACK_H

#include "app/player/files/reloader.h"

/* How a parameter's value is written, in the file and on its slider. */
#define PARAMETER_FORMAT "%.10g"

typedef struct ParameterChange {
    const char *name;
    double value;
} ParameterChange;

/* Why nothing of this version can be written back; or NULL. */
const char *write_back_obstacle(const Version *known);

/* Saves as rewrite_file does, provided that the result would load with these values. Gives NULL, or
 * else the cause of failure. `options` are those of the load. */
const char *write_back(const char *path, const Version *known, const mote_load_options *options,
                       const ParameterChange *changes, size_t count);

#endif
