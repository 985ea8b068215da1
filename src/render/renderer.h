/* Makes the whole picture of one effect, round what painter/painter.h draws. Every call needs the
 * same OpenGL context to be current.
 *
 *     Renderer *renderer = renderer_create();
 *     renderer_set_scene(renderer, &scene);
 *     mote_view view = camera_view(&camera);
 *     mote_draw(instance, &view, &batches);
 *     RenderLook look = render_look_from_settings(mote_instance_settings(instance));
 *     renderer_draw(renderer, &window, &camera, batches, &look);
 */
#ifndef MOTE_RENDER_RENDERER_H
#define MOTE_RENDER_RENDERER_H

#include "assets/scene.h"
#include "render/driver/target.h"
#include "render/painter/painter.h"
#include "render/picture/look.h"
#include "render/view/camera.h"

/* The look that an effect asks for. */
RenderLook render_look_from_settings(const mote_settings *settings);

typedef struct Renderer Renderer;

/* Null if memory runs out. Freeing null is allowed. */
Renderer *renderer_create(void);
void renderer_free(Renderer *renderer);

/* Takes a copy of a loaded scene's images, in place of the last scene's. Returns NULL, or else the
 * cause of failure (an image too large for the driver), and then the old images stay. */
const char *renderer_set_scene(Renderer *renderer, const Scene *scene);

/* Fills the whole target; around the area of pixel art there is plain backdrop. `batches` may be
 * null, and must come from that scene's effect, drawn for camera_view(camera). False if the driver
 * ran out of memory or refused a shader.
 *
 * It sets all the state it relies on, except that depth, stencil and scissor tests and face culling
 * must be off. It leaves the target bound, with its viewport, blending off and texture unit 0
 * active, so an overlay can follow. */
bool renderer_draw(Renderer *renderer, const RenderTarget *target, const Camera *camera,
                   const mote_batch *batches, const RenderLook *look);

/* The same picture in slices, for a caller that must never wait long. A driver cannot take back
 * what it has been given, so each renderer_continue issues only about `work`, in DrawProgress's
 * units. Nothing here waits for the driver. However it is sliced, the whole picture has the same
 * pixels.
 *
 *     renderer_begin(renderer, &target, &camera, batches, &look);
 *     while (renderer_progress(renderer).share < 1 && there_is_time()) {
 *         renderer_continue(renderer, 1e7);
 *         glFinish();
 *     }
 *     renderer_resolve(renderer);
 *
 * Resolving makes the target show what is drawn so far, and the picture can go on after it. Between
 * calls the caller may draw into other targets. The batches, the target and the scene must stay as
 * they are for as long as the picture is continued. */
bool renderer_begin(Renderer *renderer, const RenderTarget *target, const Camera *camera,
                    const mote_batch *batches, const RenderLook *look);
bool renderer_continue(Renderer *renderer, double work);
bool renderer_resolve(Renderer *renderer);

/* Why the picture that was last begun failed, or NULL if it has not. */
const char *renderer_failure(const Renderer *renderer);

/* Its work includes the backdrop and one resolving from the start. */
DrawProgress renderer_progress(const Renderer *renderer);

#endif
