/* The files of effects/ and textures/, compiled in by embed.sh. mote.h has the look-ups. */
#ifndef MOTE_BASE_BUILTIN_H
#define MOTE_BASE_BUILTIN_H

#include "mote.h"

#define BUILTIN_PREFIX "builtin:"

/* Sorted by path, and ended by an entry with a null name. */
extern const mote_builtin builtin_files[];

#endif
