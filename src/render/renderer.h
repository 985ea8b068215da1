/* Makes one picture round what the painter draws: a backdrop, the effects, and their finishing.
 *
 * Each call needs the plain state of driver/host_state.h, and may change any of that. A function
 * that gives text gives NULL, or else the cause of failure. mote_gl.h describes the slices. */
#ifndef MOTE_RENDER_RENDERER_H
#define MOTE_RENDER_RENDERER_H

#include "render/painter/painter.h"

typedef struct Renderer Renderer;

/* Null if memory runs out. Freeing null is allowed. */
Renderer *renderer_create(void);
void renderer_free(Renderer *renderer);

/* The images of the scenes whose batches it can draw. */
TextureStore *renderer_textures(Renderer *renderer);

typedef struct PictureRequest {
    const mote_gl_frame *frame; /* only its flags and its `pixel_size` are read */
    Matrices matrices;
    const mote_gl_look *look;     /* each effect has its own exposure and light */
    const EffectBatches *effects; /* these must stay for as long as the picture goes on */
    size_t count;
} PictureRequest;

/* Starts a picture in the bound draw framebuffer and the viewport. */
const char *renderer_begin(Renderer *renderer, const PictureRequest *request);
const char *renderer_continue(Renderer *renderer, double work);
const char *renderer_resolve(Renderer *renderer);

mote_gl_progress renderer_progress(const Renderer *renderer);

#endif
