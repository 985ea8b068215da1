#include "app/system/graphics/shot.h"

#include "render/library/library.h"

const char *shot_failure(const mote_gl *renderer) {
    const char *message = mote_gl_message(renderer);
    return *message ? message : NULL;
}

const char *shot_set_scene(mote_gl *renderer, const Scene *scene) {
    library_lend_scene(renderer, scene);
    return shot_failure(renderer);
}

static float aspect_of(const RenderTarget *target, const Camera *camera,
                       const mote_gl_pixel_art *art) {
    if (pixel_art_has_grid(art)) return (float)art->width / (float)art->height;
    return camera->aspect > 0 ? camera->aspect : (float)target->width / (float)target->height;
}

bool shot_begin(mote_gl *renderer, const RenderTarget *target, const Camera *camera,
                const mote_batch *batches, const mote_gl_look *look) {
    mote_gl_frame frame = mote_gl_frame_defaults();
    camera_fill_frame(camera, aspect_of(target, camera, &look->art), &frame);
    target_bind(target);
    return mote_gl_begin(renderer, &frame, look, batches) == MOTE_OK;
}

bool shot_draw(mote_gl *renderer, const RenderTarget *target, const Camera *camera,
               const mote_batch *batches, const mote_gl_look *look) {
    return shot_begin(renderer, target, camera, batches, look) &&
           mote_gl_continue(renderer, INFINITY) == MOTE_OK && mote_gl_resolve(renderer) == MOTE_OK;
}
