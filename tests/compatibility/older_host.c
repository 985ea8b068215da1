/* A host that was compiled against the mote.h of 0.1.0, which knows no surfaces. It plays every
 * built-in and a file full of surfaces, and exits with 0 if it met only what that header has. */
#include "0.1.0/mote.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)

static void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

enum { DRAWN = 3, UNDRAWN = 5, MOST_EMITTERS = 256 };

/* None of the files that it names is there, and the host should not be sent to look. */
static const char text[] =
    "[template all]\nrate = 60\nspeed = 5\n"
    "[texture noise]\ntype = noise\n"
    "[texture moving]\nfile = ring\ntile = 3\nscroll = 1, 0\n"
    "[emitter solid]\nextends = all\nblend = opaque\nlit = yes\nnormal_map = lost.png\n"
    "[emitter steps]\nextends = all\ntexture = moving\nmask = lost.png\nshader = lost.glsl\n"
    "dissolve = 1\ntrail = 0.5\ntrail_repeat = 0.1\ntrail_facing = 0, 0, 1\n"
    "[emitter beam]\nextends = all\nconnect = yes\ntrail_repeat = 0.1\n"
    "[emitter cube]\nextends = all\nmesh = cube\ntexture = lost.png\ntrail = 0.5\n"
    "[emitter model]\nextends = all\nmesh = lost.obj\nlayer = shared\n"
    "[emitter cloud]\nextends = all\ntexture = noise\nlayer = shared\n"
    "[emitter dark]\nextends = all\nblend = subtract\n"
    "[emitter haze]\nextends = all\nblend = distort\n";

static void check_batch(const mote_effect *effect, const mote_batch *batch) {
    EXPECT(batch->blend <= MOTE_BLEND_SCREEN && batch->emitter < MOST_EMITTERS);
    EXPECT(!batch->texture || batch->texture == mote_effect_texture(effect, batch->texture->index));
    for (size_t i = 0; i < batch->count; i++) {
        mote_vertex vertices[6];
        EXPECT(mote_batch_triangles(batch, i, 1, vertices) == 6);
        for (const mote_vertex *each = vertices; each < vertices + 6; each++)
            EXPECT(each->u >= 0 && each->u <= 1 && each->v >= 0 && each->v <= 1);
    }
}

/* Gives each emitter's number of live particles, and of things drawn. */
static void play(mote_effect *effect, size_t *live, size_t *drawn) {
    const mote_texture *texture;
    for (size_t i = 0; (texture = mote_effect_texture(effect, i)); i++) EXPECT(texture->builtin);
    mote_instance_options options = mote_instance_defaults();
    mote_instance *instance;
    const mote_batch *batch;
    options.max_particles = 5000;
    EXPECT(mote_instance_create(effect, &options, &instance) == MOTE_OK);
    EXPECT(mote_seek(instance, 0.505) == MOTE_OK && mote_draw(instance, NULL, &batch) == MOTE_OK);
    for (; batch; batch = batch->next) {
        check_batch(effect, batch);
        drawn[batch->emitter] += batch->count;
    }
    for (size_t i = 0; i < MOST_EMITTERS && mote_effect_emitter(effect, i); i++)
        live[i] = mote_count(instance, i).live;
    mote_instance_free(instance);
    mote_effect_free(effect);
}

static void play_surfaces(void) {
    size_t live[MOST_EMITTERS] = {0}, drawn[MOST_EMITTERS] = {0};
    mote_load_options loading = mote_load_defaults();
    mote_effect *effect;
    mote_report *report;
    loading.text = text;
    loading.text_size = sizeof text - 1;
    EXPECT(mote_effect_load("a.ini", &loading, &effect, &report) == MOTE_OK);
    EXPECT(mote_report_diagnostic(report, UNDRAWN - 1) && !mote_report_diagnostic(report, UNDRAWN));
    EXPECT(!mote_report_file(report, 1));
    mote_report_free(report);
    play(effect, live, drawn);

    /* Births come at 0, 1/60 and so on, up to 30/60. */
    for (size_t i = 0; i < DRAWN + UNDRAWN; i++)
        EXPECT(live[i] == 31 && (drawn[i] > 0) == (i < DRAWN));
}

int main(void) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = mote_builtin_at(i)); i++) {
        size_t live[MOST_EMITTERS] = {0}, drawn[MOST_EMITTERS] = {0};
        mote_effect *effect;
        if (builtin->kind != MOTE_BUILTIN_EFFECT) continue;
        EXPECT(mote_effect_load(builtin->path, NULL, &effect, NULL) == MOTE_OK);
        play(effect, live, drawn);
    }
    play_surfaces();
    return EXIT_SUCCESS;
}
