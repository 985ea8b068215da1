/* The files of effects/ and textures/, compiled in by embed.sh. mote.h has the look-ups. */
#ifndef MOTE_BASE_BUILTIN_H
#define MOTE_BASE_BUILTIN_H

#include "mote.h"

#define BUILTIN_PREFIX "builtin:"

/* Sorted by path, and ended by an entry with a null name. */
extern const mote_builtin builtin_files[];

/* The same for the built-in effects' shaders. Hosts are not shown these, since one written for the
 * first release takes whatever is not an effect for a texture. */
extern const mote_builtin builtin_shaders[];

/* The shader with this path, or NULL. */
const mote_builtin *builtin_find_shader(const char *path);

/* The version without surfaces that a built-in effect keeps is named this, and then as it is. */
#define BUILTIN_PLAIN_FOLDER "plain/"

#endif
