#include "render/library/frame.h"

#include "base/limits.h"
#include "render/picture/pixel_art.h"
#include "render/view/framing.h"

#include <string.h>

mote_gl_frame mote_gl_frame_defaults(void) {
    return (mote_gl_frame){.multisamples = true, .exposure = 1, .bloom = -1};
}

mote_gl_look mote_gl_look_defaults(const mote_settings *settings) {
    if (!settings) return (mote_gl_look){.background.alpha = 1, .exposure = 1};
    return (mote_gl_look){.backdrop = MOTE_GL_BACKDROP_COLOR,
                          .background = settings->background,
                          .hdr = settings->hdr,
                          .bloom = settings->bloom,
                          .exposure = settings->exposure,
                          .light = settings->light,
                          .has_solids = settings->has_meshes || settings->writes_depth,
                          .art = pixel_art_from_settings(settings)};
}

const char *frame_read(const mote_gl_frame *frame, Matrices *matrices) {
    if (!frame) return "the frame is null";
    if (!(frame->exposure >= 0 && frame->exposure <= LIMIT_NUMBER && frame->bloom <= LIMIT_NUMBER))
        return "the frame's exposure or bloom is out of range";
    if (frame->pixel_size > LIMIT_IMAGE_SIDE) return "the frame's pixel_size is out of range";
    memcpy(matrices->view, frame->view, sizeof frame->view);
    memcpy(matrices->projection, frame->projection, sizeof frame->projection);
    if (!matrices_are_usable(matrices))
        return "the frame's view or projection is not set, or is not finite";
    if (frame->y_down) matrices_mirror_y(matrices);
    matrices_normalize(matrices);
    return NULL;
}

EffectBatches frame_effect(const mote_gl_frame *frame, const mote_batch *first, float exposure,
                           const mote_light *light) {
    EffectBatches effect = {first, exposure * frame->exposure,
                            frame->light ? *frame->light : *light};
    if (frame->light && frame->y_down) effect.light.direction.y *= -1;
    return effect;
}

mote_status mote_gl_view(const mote_gl_frame *frame, mote_view *view) {
    Matrices matrices;
    if (!view || frame_read(frame, &matrices)) return MOTE_ERROR_ARGUMENT;
    *view = matrices_eye(&matrices);
    return MOTE_OK;
}

mote_status mote_gl_look_at(mote_gl_frame *frame, const mote_effect *effect, float aspect) {
    if (!frame || !effect || !(aspect >= 1e-6F && aspect <= 1e6F)) return MOTE_ERROR_ARGUMENT;
    const Camera camera =
        framing_choose(effect, NULL, &(FramingRequest){.fit = FRAMING_VIEW, .aspect = aspect});
    camera_fill_frame(&camera, aspect, frame);
    return MOTE_OK;
}
