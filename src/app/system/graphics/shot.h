/* Draws one effect from a camera into a target, through mote_gl.h as any other program would. */
#ifndef MOTE_APP_SYSTEM_GRAPHICS_SHOT_H
#define MOTE_APP_SYSTEM_GRAPHICS_SHOT_H

#include "assets/scene.h"
#include "render/driver/target.h"
#include "render/picture/pixel_art.h"
#include "render/view/camera.h"

/* Gives the renderer a loaded scene's images, in place of the last scene's. Returns NULL, or else
 * the cause of failure, and then the old images stay. */
const char *shot_set_scene(mote_gl *renderer, const Scene *scene);

/* Begins a picture that fills the target, and leaves that bound. `batches` may be null, and must
 * come from that scene's effect, drawn for camera_view(camera). */
bool shot_begin(mote_gl *renderer, const RenderTarget *target, const Camera *camera,
                const mote_batch *batches, const mote_gl_look *look);

/* The same, and all the rest of the picture too. */
bool shot_draw(mote_gl *renderer, const RenderTarget *target, const Camera *camera,
               const mote_batch *batches, const mote_gl_look *look);

/* Why the renderer's latest call failed, or NULL. It lasts until the next. */
const char *shot_failure(const mote_gl *renderer);

#endif
