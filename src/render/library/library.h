/* What mote_gl.h calls a renderer. This folder is that header's functions. */
#ifndef MOTE_RENDER_LIBRARY_LIBRARY_H
#define MOTE_RENDER_LIBRARY_LIBRARY_H

#include "base/memory.h"
#include "render/renderer.h"

enum { LIBRARY_BRIEF_BYTES = 1024 };

struct mote_gl {
    Renderer *renderer;

    /* Loading. */
    mote_gl_effect *effects;
    struct Version *versions; /* of those, and older ones that instances still play */
    struct Version *latest;   /* of the last load, for its diagnostics; null if there is none */
    StoredScene *lent;        /* see library_lend_scene */

    /* Drawing. */
    bool is_drawing;        /* a picture of mote_gl_begin can go on */
    EffectBatches effect;   /* its one effect */
    Array visible, batches; /* scratch for mote_gl_draw */
    mote_gl_progress drawn;

    char *message; /* from malloc, or null if it is `brief` */
    char brief[LIBRARY_BRIEF_BYTES];
};

/* Makes the message a cause of failure, or empty for NULL, and returns the status that it means. */
mote_status library_report(mote_gl *gl, const char *cause);

/* The same for misuse. */
mote_status library_refuse(mote_gl *gl, const char *cause);

/* For the program, whose scenes come from importers and from an editor's unsaved texts too. Takes a
 * copy of a loaded scene's images, in place of the last one's. On failure the old images stay. */
mote_status library_lend_scene(mote_gl *gl, const Scene *scene);

#endif
