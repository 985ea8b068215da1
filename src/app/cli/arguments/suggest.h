/* "Did you mean", for the effects and words of a command line. It adds to base/spelling.h. */
#ifndef MOTE_APP_CLI_ARGUMENTS_SUGGEST_H
#define MOTE_APP_CLI_ARGUMENTS_SUGGEST_H

#include "base/spelling.h"

#include <limits.h>
#include <stdbool.h>

void suggest_builtins(Spelling *search);

/* Offers the files in the folder that the word points into, and the built-in effects. If a file is
 * the nearest, `path` holds it for the search. */
void suggest_effects(Spelling *search, char path[PATH_MAX]);

/* Prints the hint, if there is one, and returns whether there was. */
bool suggest_say(const Spelling *search);

#endif
