/* From a pair of OpenGL blend factors to the nearest of mote's blends. */
#ifndef MOTE_APP_IMPORT_DESIGNER_BLEND_H
#define MOTE_APP_IMPORT_DESIGNER_BLEND_H

#include "app/import/common/job.h"

typedef struct BlendMatch {
    mote_blend blend;
    bool ignores_alpha; /* the particle's alpha plays no part, though the texture's does */
    bool keeps_light;   /* the particle's alpha thins what it hides, but not what it adds */
    bool blackens;      /* it only hides, as if it were black */
    bool exact;
} BlendMatch;

/* For an opaque frame buffer. Where the source factor is not the source's alpha, the texture is
 * taken to be premultiplied as it is loaded. */
BlendMatch blend_find(int source, int destination);

/* Writes `blend`, unless it is the default. */
void blend_write(ImportJob *job, mote_blend blend);

#endif
