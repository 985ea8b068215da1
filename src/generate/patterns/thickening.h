/* Grows the ink of a painted text evenly on every side, within the image that it already has. So a
 * thickened text lies in register with the plain one, wherever the two are used alike. */
#ifndef MOTE_GENERATE_PATTERNS_THICKENING_H
#define MOTE_GENERATE_PATTERNS_THICKENING_H

#include "mote.h"

/* The ink grows by a share of its narrowest margin, less one texel that stays empty. Returns false
 * if there is no memory. */
bool thickening_apply(const mote_pattern *size, double share, const mote_allocator *allocator,
                      float *values);

#endif
