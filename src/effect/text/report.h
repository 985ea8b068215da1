/* Builds the report that a host reads. It holds copies, so that it can outlive the definition. */
#ifndef MOTE_EFFECT_TEXT_REPORT_H
#define MOTE_EFFECT_TEXT_REPORT_H

#include "base/memory.h"
#include "effect/text/fix.h"

struct LoadLog;

/* Makes a report that the caller frees. `files` holds `const char *`, the main file first, and
 * `textures` holds `mote_texture *`. NULL if out of memory. */
mote_report *report_create(const struct LoadLog *log, const Array *files, const Array *textures);

/* Adds an error that only the simulation can see, copying its texts. False if out of memory. */
bool report_add_error(mote_report *report, mote_place place, const char *message, const char *hint);

/* The fixes for a diagnostic of this report, or for a shallow copy of one; NULL if it has none. */
const Fix *report_fixes(const mote_report *report, const mote_diagnostic *diagnostic);

#endif
