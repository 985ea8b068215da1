/* mote_gl_draw: culls a game's instances, and makes one picture of those that are finished alike.
 */
#include "render/driver/host_state.h"
#include "render/library/frame.h"
#include "render/library/versions.h"
#include "render/picture/pixel_art.h"

#include <string.h>

static const mote_allocator heap = {0};

/* The pictures of a frame, in the order of drawing. */
typedef enum Turn { TURN_PIXEL_ART, TURN_CLASSIC, TURN_HDR, TURN_COUNT } Turn;

typedef struct Visible {
    const mote_settings *settings; /* null once it has been drawn */
    const mote_batch *batches;
} Visible;

/* ---- Culling --------------------------------------------------------------------------------- */

static bool may_be_displaced(const mote_effect *effect) {
    const mote_material *material;
    for (size_t i = 0; (material = mote_effect_material(effect, i, NULL)); i++)
        if (material->shader && material->shader->displaces) return true;
    return false;
}

/* Bounds take a pass over every particle, which one that is on screen makes needless. */
static bool may_be_seen(const mote_instance *instance, const Screen *screen) {
    mote_particle oldest;
    if (mote_first_particle(instance, MOTE_ALL_EMITTERS, &oldest) &&
        screen_touches(screen, (ClipBox){.centre = screen_point(screen, oldest.position)}))
        return true;
    mote_vector low, high;
    if (!mote_bounds(instance, &low, &high)) return false;
    const mote_vector middle = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    ClipBox box = {.centre = screen_point(screen, middle)};
    screen_extend(screen, &box, (mote_vector){high.x - low.x, 0, 0}, 0.5F);
    screen_extend(screen, &box, (mote_vector){0, high.y - low.y, 0}, 0.5F);
    screen_extend(screen, &box, (mote_vector){0, 0, high.z - low.z}, 0.5F);
    return screen_touches(screen, box) || may_be_displaced(mote_instance_effect(instance));
}

/* Makes the batches of each instance that may be seen. */
static mote_status find_visible(mote_gl *gl, Matrices matrices, const GLint viewport[4],
                                mote_instance *const *instances, size_t count) {
    mat4 world_to_clip;
    glm_mat4_mul(matrices.projection, matrices.view, world_to_clip);
    const Screen screen =
        screen_make(world_to_clip, (float[]){(float)viewport[2], (float)viewport[3]});
    const mote_view view = matrices_eye(&matrices);
    gl->visible.count = 0;
    if (!array_reserve(&gl->visible, &heap, count, sizeof(Visible)) ||
        !array_reserve(&gl->batches, &heap, count, sizeof(EffectBatches)))
        return MOTE_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        if (!instances[i] || !may_be_seen(instances[i], &screen)) continue;
        Visible found = {.settings = mote_instance_settings(instances[i])};
        mote_allow_strips(instances[i], true);
        const mote_status status = mote_draw(instances[i], &view, &found.batches);
        if (status != MOTE_OK) return status;
        if (found.batches) ((Visible *)gl->visible.items)[gl->visible.count++] = found;
    }
    return MOTE_OK;
}

/* ---- Pictures -------------------------------------------------------------------------------- */

static Turn turn_of(const mote_settings *settings) {
    const mote_gl_pixel_art art = pixel_art_from_settings(settings);
    if (pixel_art_has_grid(&art) || pixel_art_needs_coverage(&art)) return TURN_PIXEL_ART;
    return settings->hdr ? TURN_HDR : TURN_CLASSIC;
}

static bool is_finished_alike(const mote_gl_look *look, const mote_settings *settings) {
    const mote_gl_pixel_art art = pixel_art_from_settings(settings);
    return look->hdr == settings->hdr && pixel_art_equals(&look->art, &art);
}

static double count_entries(const mote_batch *batch) {
    double count = 0;
    for (; batch; batch = batch->next) count += (double)batch->count;
    return count;
}

/* Takes the visible instance `first`, and the later ones that can share its picture. Makes the look
 * serve them all, and returns how many they are. */
static size_t gather_picture(mote_gl *gl, const mote_gl_frame *frame, size_t first,
                             mote_gl_look *look) {
    Visible *visible = gl->visible.items;
    EffectBatches *effects = gl->batches.items;
    *look = mote_gl_look_defaults(visible[first].settings);
    look->backdrop = MOTE_GL_BACKDROP_HOST;
    size_t count = 0;
    double entries = 0, bloom = 0;
    for (size_t i = first; i < gl->visible.count; i++) {
        const mote_settings *settings = visible[i].settings;
        if (!settings || !(frame->linear || is_finished_alike(look, settings))) continue;
        effects[count++] =
            frame_effect(frame, visible[i].batches, settings->exposure, &settings->light);
        look->has_solids |= mote_gl_look_defaults(settings).has_solids;
        const double own = count_entries(visible[i].batches);
        entries += own;
        bloom += own * settings->bloom;
        visible[i].settings = NULL;
    }
    look->bloom = frame->bloom >= 0 ? frame->bloom : (float)(bloom / entries);
    return count;
}

static void add_progress(mote_gl_progress *sum, mote_gl_progress picture) {
    sum->draw_calls += picture.draw_calls;
    sum->finishing_calls += picture.finishing_calls;
    sum->entries += picture.entries;
    sum->kept += picture.kept;
    if (picture.largest_batch > sum->largest_batch) sum->largest_batch = picture.largest_batch;
    sum->work += picture.work;
    sum->fill += picture.fill;
    sum->passes += picture.passes;
}

static const char *draw_picture(mote_gl *gl, PictureRequest request, size_t first) {
    mote_gl_look look;
    request.count = gather_picture(gl, request.frame, first, &look);
    request.effects = gl->batches.items;
    request.look = &look;
    HostState host;
    host_state_borrow(&host);
    const char *cause = renderer_begin(gl->renderer, &request);
    if (!cause) cause = renderer_continue(gl->renderer, INFINITY);
    if (!cause) cause = renderer_resolve(gl->renderer);
    host_state_return(&host);
    if (!cause) add_progress(&gl->drawn, renderer_progress(gl->renderer));
    return cause;
}

static const char *draw_visible(mote_gl *gl, const PictureRequest *request) {
    const Visible *visible = gl->visible.items;
    const char *cause = NULL;
    for (Turn turn = 0; turn < TURN_COUNT; turn++) {
        for (size_t i = 0; !cause && i < gl->visible.count; i++) {
            if (visible[i].settings &&
                (request->frame->linear || turn_of(visible[i].settings) == turn))
                cause = draw_picture(gl, *request, i);
        }
    }
    return cause;
}

mote_status mote_gl_draw(mote_gl *gl, const mote_gl_frame *frame, mote_instance *const *instances,
                         size_t count) {
    if (!gl || (count > 0 && !instances)) return library_refuse(gl, "the instances are null");
    PictureRequest request = {.frame = frame};
    const char *mistake = frame_read(frame, &request.matrices);
    if (mistake) return library_refuse(gl, mistake);
    gl->is_drawing = false;
    gl->drawn = (mote_gl_progress){.share = 1};
    versions_sweep(gl);
    GLint viewport[4] = {0};
    glGetIntegerv(GL_VIEWPORT, viewport);
    if (viewport[2] <= 0 || viewport[3] <= 0) return library_report(gl, NULL);
    const mote_status status = find_visible(gl, request.matrices, viewport, instances, count);
    if (status == MOTE_ERROR_MEMORY) return library_report(gl, gl_no_memory);
    if (status != MOTE_OK) return library_refuse(gl, mote_status_text(status));
    gl->drawn.instances = gl->visible.count;
    return library_report(gl, draw_visible(gl, &request));
}
