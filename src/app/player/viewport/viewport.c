#include "app/player/viewport/viewport.h"

#include <math.h>

#include "app/system/os.h"

extern const char screen_vert_glsl[], stretch_frag_glsl[];

/* What each later frame spends on a full picture that its first did not finish. */
#define REFINING_SECONDS 0.08

bool viewport_create(Viewport *viewport, bool keeps_resolution, char log[PROGRAM_LOG_BYTES]) {
    static const char *const vertex[] = {screen_vert_glsl, NULL};
    static const char *const fragment[] = {stretch_frag_glsl, NULL};
    *viewport = (Viewport){.stretch_program = program_link(vertex, fragment, log),
                           .keeps_resolution = keeps_resolution};
    glGenVertexArrays(1, &viewport->empty_array);
    return viewport->stretch_program != 0;
}

void viewport_free(Viewport *viewport) {
    if (viewport->stretch_program) glDeleteProgram(viewport->stretch_program);
    if (viewport->empty_array) glDeleteVertexArrays(1, &viewport->empty_array);
    target_free(&viewport->full);
    target_free(&viewport->draft.target);
}

void viewport_forget(Viewport *viewport) {
    quality_forget(&viewport->quality);
    viewport->is_heavy = false;
}

static PictureKey wanted_key(const Preview *preview, const RenderTarget *window) {
    const Playback *playback = &preview->playback;
    return (PictureKey){.revision = playback->revision,
                        .camera = preview->camera,
                        .background = preview->view->background,
                        .overdraw = preview->view->shows[TOGGLE_OVERDRAW],
                        .is_still = !playback->instance || playback_is_still(playback),
                        .width = window->width,
                        .height = window->height};
}

static bool same_camera(Camera one, Camera other) {
    return glm_vec3_eqv(one.position, other.position) && glm_vec3_eqv(one.target, other.target) &&
           glm_vec3_eqv(one.up, other.up) && one.fov == other.fov && one.height == other.height;
}

static bool same_view(const PictureKey *one, const PictureKey *other) {
    return same_camera(one->camera, other->camera) && one->background == other->background &&
           one->overdraw == other->overdraw && one->width == other->width &&
           one->height == other->height;
}

/* ---- Drawing ---- */

/* Draws slices until the picture is whole or the time is up. */
static bool draw_until(Viewport *viewport, mote_gl *renderer, double deadline) {
    bool drawn = true;
    do {
        drawn = pace_draw_slice(&viewport->pace, renderer);
    } while (drawn && mote_gl_drawn(renderer)->share < 1 && os_seconds() < deadline);
    return drawn;
}

/* Shares the driver's seconds out by the renderer's estimates of the work. */
static FrameCost cost_of(mote_gl_progress progress, double seconds) {
    const double rate = seconds / progress.work;
    return (FrameCost){.passes = rate * progress.passes,
                       .fill = rate * progress.fill,
                       .setup = rate * (progress.work - progress.fill - progress.passes),
                       .share = progress.share,
                       .entries = progress.entries,
                       .kept = progress.kept,
                       .largest_batch = progress.largest_batch};
}

static bool shows_timings(const Preview *preview) {
    return preview->view->shows[TOGGLE_EMITTERS] && preview->view->shows[TOGGLE_OVERLAY];
}

static bool begin_draft(Viewport *viewport, const Preview *preview) {
    const PictureKey *key = &viewport->key;
    Draft *draft = &viewport->draft;
    draft->scale = quality_scale(&viewport->quality);
    mote_gl_look look = preview_look(preview);
    draft->has_palette = look.art.has_palette;
    look.stretch = (float)(1 / draft->scale);
    Camera camera = key->camera;
    camera.aspect = (float)key->width / (float)key->height;
    look.most_in_batch = viewport->quality.most_in_batch;
    return target_resize(&draft->target, (int)ceil(key->width * draft->scale),
                         (int)ceil(key->height * draft->scale), GL_RGBA8) &&
           shot_begin(preview->renderer, &draft->target, &camera, viewport->batches, &look);
}

static bool draw_draft(Viewport *viewport, const Preview *preview) {
    const double start = os_seconds();
    if (!begin_draft(viewport, preview) ||
        !draw_until(viewport, preview->renderer, start + QUALITY_LONGEST_SECONDS) ||
        mote_gl_resolve(preview->renderer) != MOTE_OK)
        return false;
    /* The true time needs a wait for the driver, which a GPU that keeps up is spared. */
    if (viewport->was_slow || viewport->draft.scale < 1 || shows_timings(preview)) glFinish();
    const double seconds = os_seconds() - start, earlier = viewport->cost.other;
    viewport->draft.progress = *mote_gl_drawn(preview->renderer);
    viewport->cost = cost_of(viewport->draft.progress, seconds);
    viewport->cost.other = earlier - seconds; /* the end of the frame adds all of its time */
    viewport->shows_draft = viewport->has_new_draft = true;
    viewport->stage = viewport->key.is_still ? PICTURE_DRAFTED : PICTURE_DONE;
    return true;
}

static bool refine(Viewport *viewport, const Preview *preview, double seconds) {
    if (!draw_until(viewport, preview->renderer, os_seconds() + seconds)) return false;
    viewport->full_share = mote_gl_drawn(preview->renderer)->share;
    viewport->stage = viewport->full_share < 1 ? PICTURE_REFINING : PICTURE_DONE;
    if (viewport->stage == PICTURE_REFINING) return true;
    viewport->shows_draft = false;
    if (mote_gl_resolve(preview->renderer) != MOTE_OK) return false;
    if (shows_timings(preview)) glFinish();
    return true;
}

static bool begin_full(Viewport *viewport, const Preview *preview) {
    const PictureKey *key = &viewport->key;
    const mote_gl_look look = preview_look(preview);
    const bool drawn =
        target_resize(&viewport->full, key->width, key->height, GL_RGBA8) &&
        shot_begin(preview->renderer, &viewport->full, &key->camera, viewport->batches, &look) &&
        refine(viewport, preview, QUALITY_LONGEST_SECONDS);
    viewport->is_heavy = viewport->stage == PICTURE_REFINING;
    return drawn;
}

/* A still that fits in one frame goes straight to its full picture, so that stepping never blurs.
 */
static bool draw_first(Viewport *viewport, const Preview *preview) {
    /* Pixel art has its own resolution, which a smaller draft would only blur. */
    const mote_gl_look look = preview_look(preview);
    quality_keep_resolution(&viewport->quality,
                            viewport->keeps_resolution || pixel_art_has_grid(&look.art));
    if (!viewport->key.is_still) viewport->is_heavy = viewport->quality.most_in_batch > 0;
    if (!viewport->key.is_still || viewport->is_heavy) return draw_draft(viewport, preview);
    const double start = os_seconds();
    if (!begin_full(viewport, preview)) return false;
    if (viewport->stage == PICTURE_DONE) return true;
    const FrameCost cost = cost_of(*mote_gl_drawn(preview->renderer), os_seconds() - start);
    quality_fit(&viewport->quality, &cost);
    const bool drawn = draw_draft(viewport, preview);
    viewport->has_new_draft = false; /* this frame's time is not the draft's */
    return drawn;
}

/* ---- Keeping up to date ---- */

/* Batches that come late are drawn from the camera that they were made for. */
static bool replace_picture(Viewport *viewport, Preview *preview, PictureKey key) {
    Playback *playback = &preview->playback;
    const Job nothing = {.revision = key.revision, .camera = key.camera};
    const Job *drawing = playback->instance ? playback_draw(playback, &key.camera) : &nothing;
    viewport->stage = PICTURE_OUTDATED;
    if (!drawing) return true;
    key.revision = drawing->revision;
    key.camera = drawing->camera;
    viewport->key = key;
    viewport->batches = drawing->batches;

    const double start = os_seconds();
    viewport->has_failed = !draw_first(viewport, preview) || drawing->status != MOTE_OK;
    if (key.is_still) playback->timings.draw = 0; /* too few frames to smooth */
    if (shows_timings(preview))
        playback_record_timing(&playback->timings.draw, drawing->seconds + os_seconds() - start);
    const bool is_current =
        key.revision == playback->revision && same_camera(key.camera, preview->camera);
    if (viewport->has_failed) viewport->stage = PICTURE_DONE;
    if (!is_current) viewport->stage = PICTURE_OUTDATED;
    return !viewport->has_failed;
}

static bool continue_still(Viewport *viewport, Preview *preview) {
    const double start = os_seconds();
    viewport->has_failed = viewport->stage == PICTURE_DRAFTED
                               ? !begin_full(viewport, preview)
                               : !refine(viewport, preview, REFINING_SECONDS);
    preview->playback.timings.draw += os_seconds() - start;
    if (viewport->has_failed) viewport->stage = PICTURE_DONE;
    return !viewport->has_failed;
}

bool viewport_update(Viewport *viewport, Preview *preview, const RenderTarget *window) {
    const PictureKey wanted = wanted_key(preview, window), *key = &viewport->key;
    const Playback *playback = &preview->playback;
    if (viewport->stage == PICTURE_OUTDATED || !same_view(key, &wanted))
        return replace_picture(viewport, preview, wanted);
    /* A seek is about to replace the picture, and needs the time. */
    if (playback->instance && playback_is_seeking(playback)) return true;
    if (key->revision != wanted.revision || key->is_still != wanted.is_still)
        return replace_picture(viewport, preview, wanted);
    return viewport->stage == PICTURE_DONE || continue_still(viewport, preview);
}

void viewport_show(const Viewport *viewport, const RenderTarget *target) {
    const RenderTarget *picture = viewport->shows_draft ? &viewport->draft.target : &viewport->full;
    target_bind(target);
    if (!picture->texture) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    } else if ((picture->width == target->width && picture->height == target->height) ||
               (viewport->shows_draft && viewport->draft.has_palette)) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
        glBlitFramebuffer(0, 0, picture->width, picture->height, 0, 0, target->width,
                          target->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    } else {
        /* In software, a blit that stretches takes half as long again as this. */
        glUseProgram(viewport->stretch_program);
        glBindTexture(GL_TEXTURE_2D, picture->texture);
        glBindVertexArray(viewport->empty_array);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

/* A draft whose batches came late has cost the frames that waited for them too. */
void viewport_end_frame(Viewport *viewport, double seconds) {
    viewport->cost.other += seconds;
    viewport->was_slow = seconds > QUALITY_FRAME_SECONDS;
    if (viewport->has_new_draft) quality_record(&viewport->quality, &viewport->cost);
    if (viewport->has_new_draft || viewport->stage != PICTURE_OUTDATED)
        viewport->cost = (FrameCost){0};
    viewport->has_new_draft = false;
}
