/* Writes new [params] values into an effect's file, and changes no other byte. */
#ifndef MOTE_PLAYER_WRITE_BACK_H
#define MOTE_PLAYER_WRITE_BACK_H

#include "player/version.h"

/* How a parameter's value is written, in the file and on its slider. */
#define PARAMETER_FORMAT "%.10g"

typedef struct parameter_change {
    const char *name;
    double value;
} parameter_change;

/* Why nothing of this version can be written back; or NULL. */
const char *write_back_obstacle(const version *known);

/* Replaces the file in one step, through any symbolic link and with its encoding and permissions,
 * provided that it still holds `known`. Gives NULL, or else the cause, and then the file is as it
 * was. `options` are those of the load. */
const char *write_back(const char *path, const version *known, const mote_load_options *options,
                       const parameter_change *changes, size_t count);

#endif
