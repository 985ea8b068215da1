/* Each load of an effect makes a version, whose images last for as long as anything plays it. */
#ifndef MOTE_RENDER_LIBRARY_VERSIONS_H
#define MOTE_RENDER_LIBRARY_VERSIONS_H

#include "render/library/library.h"

typedef struct Version {
    struct Version *next;
    const mote_gl_effect *owner; /* null once that is unloaded */
    bool is_current;             /* it is the one that its owner gives out */
    Scene scene;
    StoredScene *stored; /* null if the load failed */
} Version;

/* Loads a version, which becomes the renderer's latest even if that fails, and sets the message.
 * What has not changed is taken from `earlier`, which may be null. */
mote_status versions_load(mote_gl *gl, const char *path, const mote_load_options *options,
                          const Version *earlier);

/* The version that an instance plays, or NULL. */
const Version *versions_find(const mote_gl *gl, const mote_instance *instance);

/* Frees those that are neither current, nor the latest, nor played. */
void versions_sweep(mote_gl *gl);
void versions_free_all(mote_gl *gl);

#endif
