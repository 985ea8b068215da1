/* Prints diagnostics for other programs to read, on standard output. */
#ifndef MOTE_APP_CLI_PRINT_FINDINGS_H
#define MOTE_APP_CLI_PRINT_FINDINGS_H

#include "assets/scene.h"

#include <jansson.h>

/* Prints each of a scene's diagnostics as "FILE:LINE:COLUMN: error: MESSAGE (hint: HINT)". False if
 * memory runs out. */
bool findings_print_lines(const Scene *scene);

/* Appends an object for each to a JSON array. False if memory runs out. */
bool findings_append_json(const Scene *scene, json_t *list);

/* Prints the whole document that holds such an array. False if memory runs out. */
bool findings_print_json(json_t *list);

#endif
