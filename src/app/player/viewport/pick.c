#include "app/player/viewport/pick.h"

#include <math.h>
#include <stdlib.h>

enum { PATCH_RADIUS = 6, PATCH_SIDE = 2 * PATCH_RADIUS + 1 }; /* in pixels */
enum { MOST_CANDIDATES = 6, MOST_IN_BATCH = 100000 };

#define LEAST_DIFFERENCE 8.0F /* of 255: a fainter glow counts as nothing */
#define SHARE_OF_ALONE 0.1F   /* parts the emitters of a place that is burnt out to white */

static const mote_allocator heap;

typedef struct Patch {
    uint8_t pixels[PATCH_SIDE][PATCH_SIDE][IMAGE_CHANNELS];
} Patch;

typedef struct Probe {
    mote_gl *renderer;
    const mote_batch *batches;
    Camera camera;
    mote_gl_look look;
    RenderTarget target;
    Array chosen; /* of mote_batch: copies of those that are being drawn */
} Probe;

/* An emitter that shows at the place when it is drawn alone. */
typedef struct Candidate {
    size_t emitter;
    float alone;
} Candidate;

/* A camera in the same place that sees only the patch. */
static Camera narrow_camera(const Camera *camera, PickSpot spot) {
    vec3 right, up, forward, offset;
    camera_axes(camera, right, up, forward);
    const float span = camera_span(camera);
    glm_vec3_scale(right, spot.right * span, offset);
    glm_vec3_muladds(up, -spot.down * span, offset);
    Camera narrow = *camera;
    glm_vec3_copy(up, narrow.up);
    glm_vec3_add(narrow.target, offset, narrow.target);
    if (camera->height > 0) {
        glm_vec3_add(narrow.position, offset, narrow.position);
        narrow.height = 2 * spot.reach * span;
    } else {
        narrow.fov =
            glm_deg(2 * atanf(spot.reach * span / camera_axes(&narrow, right, up, forward)));
    }
    return narrow;
}

static bool is_among(const Candidate *candidates, size_t count, size_t emitter) {
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].emitter == emitter) return true;
    }
    return false;
}

/* The patch is black if it cannot be drawn. */
static Patch draw_patch(Probe *probe, const Candidate *shown, size_t count) {
    Patch patch = {0};
    probe->chosen.count = 0;
    for (const mote_batch *batch = probe->batches; batch; batch = batch->next) {
        if (!is_among(shown, count, batch->emitter)) continue;
        mote_batch *copy = array_push(&probe->chosen, &heap, sizeof *copy);
        if (copy) *copy = *batch;
    }
    mote_batch *chosen = probe->chosen.items;
    const mote_batch *first = NULL;
    for (size_t i = probe->chosen.count; i-- > 0; first = &chosen[i]) chosen[i].next = first;
    if (shot_draw(probe->renderer, &probe->target, &probe->camera, first, &probe->look))
        target_read(&probe->target, &(Image){PATCH_SIDE, PATCH_SIDE, (uint8_t *)patch.pixels});
    return patch;
}

/* The greatest difference in any channel, which counts for less away from the middle. */
static float difference(const Patch *one, const Patch *other) {
    float most = 0;
    for (int y = 0; y < PATCH_SIDE; y++) {
        for (int x = 0; x < PATCH_SIDE; x++) {
            const float away = hypotf((float)(x - PATCH_RADIUS), (float)(y - PATCH_RADIUS));
            const float weight = 1 - away / (PATCH_RADIUS + 1);
            for (int i = 0; i < 3; i++) {
                const int change = abs(one->pixels[y][x][i] - other->pixels[y][x][i]);
                most = fmaxf(most, weight * fabsf(weight) * (float)change);
            }
        }
    }
    return most;
}

/* Keeps those that show most, in that order, and returns how many. */
static size_t find_candidates(Probe *probe, Candidate candidates[MOST_CANDIDATES + 1]) {
    const Patch empty = draw_patch(probe, NULL, 0);
    bool is_tried[LIMIT_EMITTERS] = {0};
    size_t count = 0;
    for (const mote_batch *batch = probe->batches; batch; batch = batch->next) {
        if (is_tried[batch->emitter]) continue;
        is_tried[batch->emitter] = true;
        Candidate next = {.emitter = batch->emitter};
        const Patch alone = draw_patch(probe, &next, 1);
        next.alone = difference(&alone, &empty);
        if (next.alone < LEAST_DIFFERENCE) continue;
        size_t place = count;
        for (; place > 0 && candidates[place - 1].alone < next.alone; place--)
            candidates[place] = candidates[place - 1];
        candidates[place] = next;
        count += count < MOST_CANDIDATES;
    }
    return count;
}

/* The winner is the one whose absence would change the picture most. */
static size_t choose(Probe *probe, Candidate *candidates, size_t count) {
    if (count < 2) return count ? candidates[0].emitter : PICK_NOTHING;
    const Patch whole = draw_patch(probe, candidates, count);
    size_t best = PICK_NOTHING;
    float best_score = 0;
    for (size_t i = 0; i < count; i++) {
        const Candidate absent = candidates[i];
        candidates[i].emitter = PICK_NOTHING;
        const Patch without = draw_patch(probe, candidates, count);
        candidates[i] = absent;
        const float score = difference(&whole, &without) + SHARE_OF_ALONE * absent.alone;
        if (score > best_score) best = absent.emitter;
        best_score = fmaxf(best_score, score);
    }
    return best;
}

size_t pick_emitter(mote_gl *renderer, const mote_batch *batches, const Camera *camera,
                    const mote_gl_look *look, PickSpot spot) {
    Probe probe = {.renderer = renderer,
                   .batches = batches,
                   .camera = narrow_camera(camera, spot),
                   .look = {.background = look->background,
                            .hdr = look->hdr,
                            .exposure = look->exposure,
                            .light = look->light,
                            .has_solids = look->has_solids,
                            .most_in_batch = MOST_IN_BATCH}};
    if (!target_resize(&probe.target, PATCH_SIDE, PATCH_SIDE, GL_RGBA8)) return PICK_NOTHING;
    Candidate candidates[MOST_CANDIDATES + 1];
    const size_t count = find_candidates(&probe, candidates);
    const size_t emitter = choose(&probe, candidates, count);
    array_release(&probe.chosen, &heap);
    target_free(&probe.target);
    return emitter;
}
