/* Unwraps an image file that is stored in an effect as base64, usually of gzip. */
#ifndef MOTE_APP_IMPORT_TEXTURES_EMBEDDED_H
#define MOTE_APP_IMPORT_TEXTURES_EMBEDDED_H

#include "app/import/common/job.h"

/* Gives NULL and the file's bytes, which are the job's, or else what is wrong with the data. */
const char *embedded_unwrap(ImportJob *job, const char *base64, mote_file *file);

#endif
