/* One effect's picture, a slice at a time. */
#include "base/limits.h"
#include "render/driver/host_state.h"
#include "render/library/frame.h"
#include "render/library/library.h"

enum { MOST_SUPERSAMPLING = 16 };

static bool is_pixel_art(const mote_gl_pixel_art *art) {
    const bool has_size = art->width == 0 || (art->width > 0 && art->width <= LIMIT_IMAGE_SIDE &&
                                              art->height > 0 && art->height <= LIMIT_IMAGE_SIDE);
    const bool has_colors = art->colors
                                ? art->color_count > 0 && art->color_count <= LIMIT_PALETTE_COLORS
                                : art->image != NULL;
    return has_size && (!art->has_palette || has_colors);
}

static bool is_look(const mote_gl_look *look) {
    return look && (unsigned)look->backdrop <= MOTE_GL_BACKDROP_HOST && look->bloom >= 0 &&
           look->exposure >= 0 && look->stretch <= LIMIT_IMAGE_SIDE &&
           look->supersample <= MOST_SUPERSAMPLING && is_pixel_art(&look->art);
}

/* Ends a step that began by borrowing the host's state. A picture cannot go on after a failure. */
static mote_status end_step(mote_gl *gl, const HostState *host, const char *cause) {
    host_state_return(host);
    gl->is_drawing = !cause;
    gl->drawn = renderer_progress(gl->renderer);
    gl->drawn.instances = 1;
    return library_report(gl, cause);
}

mote_status mote_gl_begin(mote_gl *gl, const mote_gl_frame *frame, const mote_gl_look *look,
                          const mote_batch *batches) {
    if (!gl || !is_look(look)) return library_refuse(gl, "the look is null or out of range");
    mote_gl_look own = *look;
    PictureRequest request = {.frame = frame, .look = &own, .effects = &gl->effect, .count = 1};
    const char *mistake = frame_read(frame, &request.matrices);
    if (mistake) return library_refuse(gl, mistake);
    if (frame->bloom >= 0) own.bloom = frame->bloom;
    gl->effect = frame_effect(frame, batches, look->exposure, &look->light);
    HostState host;
    host_state_borrow(&host);
    return end_step(gl, &host, renderer_begin(gl->renderer, &request));
}

static const char no_picture[] = "no picture is under way";

mote_status mote_gl_continue(mote_gl *gl, double work) {
    if (!gl || !gl->is_drawing) return library_refuse(gl, no_picture);
    if (!(work > 0)) return library_refuse(gl, "the work must be above 0");
    HostState host;
    host_state_borrow(&host);
    return end_step(gl, &host, renderer_continue(gl->renderer, work));
}

mote_status mote_gl_resolve(mote_gl *gl) {
    if (!gl || !gl->is_drawing) return library_refuse(gl, no_picture);
    HostState host;
    host_state_borrow(&host);
    return end_step(gl, &host, renderer_resolve(gl->renderer));
}

const mote_gl_progress *mote_gl_drawn(const mote_gl *gl) {
    return gl ? &gl->drawn : NULL;
}
