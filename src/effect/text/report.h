/* Builds the report that a host reads. It holds copies, so that it can outlive the definition. */
#ifndef MOTE_EFFECT_TEXT_REPORT_H
#define MOTE_EFFECT_TEXT_REPORT_H

#include "effect/text/log.h"

/* `files` holds `const char *`, the main file first, and `textures` holds `mote_texture *`. NULL if
 * out of memory. */
mote_report *load_report_create(const LoadNotes *notes, const Array *files, const Array *textures);

#endif
