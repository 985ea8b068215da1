/* Puts any bytes at all through libmote, and judges what comes out. The sweeps and the fuzzers
 * share it, so it does not use cmocka. Each function returns NULL, or what was wrong. */
#ifndef MOTE_TESTS_TRIAL_H
#define MOTE_TESTS_TRIAL_H

#include "mote.h"

/* Loads the text and checks its diagnostics; if it is an effect, plays `steps` steps with few
 * particles, and then one as a host without surfaces. No file is read: after a form feed the text
 * goes on as the file "1", then "2", and so on, for includes, shaders, models and fonts to name. */
const char *trial_run(const void *text, size_t size, int steps);

/* Whether all that an instance shows is finite: its particles, its bounds and its batches. */
const char *trial_inspect(mote_instance *instance);

#endif
