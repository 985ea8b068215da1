/* Turns draw batches into pixels. Every call needs the same OpenGL context to be current.
 *
 *     renderer *painter = renderer_create();
 *     renderer_set_scene(painter, &loaded);
 *     mote_view view = camera_view(&eye);
 *     mote_draw(instance, &view, &batches);
 *     render_look look = render_look_of(mote_instance_settings(instance));
 *     renderer_draw(painter, &window, &eye, batches, &look);
 */
#ifndef MOTE_RENDER_RENDERER_H
#define MOTE_RENDER_RENDERER_H

#include "assets/scene.h"
#include "render/camera.h"
#include "render/target.h"

typedef enum render_backdrop {
    RENDER_BACKDROP_COLOR,   /* `background`, opaque */
    RENDER_BACKDROP_CHECKER, /* grey squares */
    RENDER_BACKDROP_NONE     /* transparent; light takes its alpha from its brightness */
} render_backdrop;

typedef struct render_look {
    render_backdrop backdrop;
    mote_color background;
    bool hdr;
    float bloom, exposure;
    bool overdraw; /* show how many times each pixel is drawn, from blue (1) to white (256) */

    /* For export. */
    bool precise;       /* blend in a deeper format than the screen's, so faint layers add up */
    bool premultiplied; /* of a transparent picture: leave its colours multiplied by its alpha */
    bool contain_bloom; /* fade bloom out towards the edges, where a sheet would cut it */
    int supersample;    /* above 1: draw this many times larger each way, and average */
} render_look;

/* The look that an effect asks for. */
render_look render_look_of(const mote_settings *settings);

typedef struct renderer renderer;

/* Null if memory runs out. Freeing null is allowed. */
renderer *renderer_create(void);
void renderer_free(renderer *painter);

/* Takes a copy of a loaded scene's images, in place of the last scene's. Returns NULL, or else the
 * cause of failure (an image too large for the driver), and then the old images stay. */
const char *renderer_set_scene(renderer *painter, const scene *loaded);

/* Fills the whole target. `batches` may be null, and must come from that scene's effect, drawn for
 * camera_view(eye). False if the driver ran out of memory or refused a shader.
 *
 * It sets all the state it relies on, except that depth, stencil and scissor tests and face culling
 * must be off. It leaves the target bound, with its viewport, blending off and texture unit 0
 * active, so an overlay can follow. */
bool renderer_draw(renderer *painter, const target *surface, const camera *eye,
                   const mote_batch *batches, const render_look *look);

#endif
