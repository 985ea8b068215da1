/* Chooses the camera for an effect that leaves it open. Needs no OpenGL.
 *
 * The same effect, options and request always give the same camera. A view for watching takes
 * bounded work, however large the effect is, and shows every emitter. */
#ifndef MOTE_RENDER_VIEW_FRAMING_H
#define MOTE_RENDER_VIEW_FRAMING_H

#include "render/view/camera.h"

typedef enum FramingFit {
    FRAMING_VIEW, /* for watching: a few strays may leave the picture */
    FRAMING_ALL   /* for sprite sheets: everything stays inside */
} FramingFit;

typedef struct FramingRequest {
    FramingFit fit;
    float aspect;  /* the picture's width over its height, unless the effect has `pixels` */
    double length; /* seconds to fit, from time 0; 0: the loop if any, else the timeline */
    bool refit;    /* frame the effect even if its [camera] has a position, from that side */
} FramingRequest;

/* The camera to show an effect with: its own if it has a position, else one that fits. `options`
 * (seed, loop, limits) may be null. Always gives a usable camera, even if nothing is ever drawn. */
Camera framing_choose(const mote_effect *effect, const mote_instance_options *options,
                      const FramingRequest *request);

#endif
