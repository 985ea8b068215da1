/* Refuses each allocation of the two static libraries in turn. */
#include "game/game.h"

#include <errno.h>
#include <stdio.h>

/* Above 0, the number of the next allocation that is refused. */
static long countdown;

static bool refuses(void) {
    if (countdown <= 0 || --countdown > 0) return false;
    errno = ENOMEM; /* as malloc does */
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names.
#define REFUSABLE(type, name, parameters, arguments)                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return refuses() ? NULL : __real_##name arguments;                                         \
    }
REFUSABLE(void *, malloc, (size_t size), (size))
REFUSABLE(void *, calloc, (size_t count, size_t size), (count, size))
REFUSABLE(void *, realloc, (void *old, size_t size), (old, size))
REFUSABLE(char *, strdup, (const char *text), (text))
REFUSABLE(FILE *, open_memstream, (char **text, size_t *size), (text, size))
// NOLINTEND(bugprone-reserved-identifier)

static const char effect_text[] =
    "[effect]\nhdr = yes\nbloom = 1\n[texture grain]\ntype = ramp\n"
    "[emitter drops]\nburst = 5\nlife = 9\nshape = sphere\nsize = 0.5\ntexture = drop\n"
    "blend = alpha\nlayer = one\n"
    "[emitter beams]\nextends = drops\ntexture = beam\ntrail = 0.1\n"
    "[emitter rocks]\nburst = 2\nlife = 9\nsize = 0.4\nmesh = cube\nmask = grain\n"
    "shader = tint.glsl\n";

typedef struct Attempt {
    mote_gl *gl;
    mote_gl_effect *effect;
    mote_instance *instances[2];
} Attempt;

enum { STEPS = 6 };

static mote_status take_step(Attempt *attempt, int step, const char *path) {
    const mote_gl_frame frame = game_deep_frame(2);
    switch (step) {
    case 0: return mote_gl_create(game_loader, &attempt->gl);
    case 1: return mote_gl_load(attempt->gl, path, NULL, &attempt->effect);
    case 2:
    case 3: {
        const long held = countdown; /* libmote's own tests refuse these */
        countdown = 0;
        mote_instance **instance = &attempt->instances[step - 2];
        assert_int_equal(mote_instance_create(mote_gl_current(attempt->effect), NULL, instance),
                         MOTE_OK);
        assert_int_equal(mote_seek(*instance, 0.2 * step), MOTE_OK);
        countdown = held;
        return MOTE_OK;
    }
    case 4: return mote_gl_reload(attempt->effect, NULL, 0);
    default:
        game_fill(0, 0, 16, 16, 0xff, 1);
        return mote_gl_draw(attempt->gl, &frame, attempt->instances, 2);
    }
}

/* A step that fails must say why, and work when it is tried again. */
static GamePicture play_refusing(long refused, const char *path, int *failures) {
    Attempt attempt = {0};
    countdown = refused;
    for (int step = 0; step < STEPS; step++) {
        const mote_status status = take_step(&attempt, step, path);
        if (status == MOTE_OK) continue;
        if (status != MOTE_ERROR_MEMORY)
            fail_msg("refusal %ld: %s", refused, mote_gl_message(attempt.gl));
        ++*failures;
        assert_int_equal(take_step(&attempt, step, path), MOTE_OK);
    }
    if (countdown > 0) *failures = -*failures - 1;
    countdown = 0;
    mote_gl_free(attempt.gl);
    for (int i = 0; i < 2; i++) mote_instance_free(attempt.instances[i]);
    return game_read();
}

static void each_refusal_gives_a_status_and_loses_nothing(void **state) {
    const char *folder = scratch_folder(), *path = scratch_write(folder, "a.ini", effect_text);
    scratch_write(folder, "tint.glsl", "vec4 shade(Surface s) { return vec4(1, 0, 0, 1); }\n");
    game_screen((GameScreen){16, 16, GL_RGBA8, GL_DEPTH_COMPONENT24});
    int failures = 0;
    const GamePicture empty = game_read(), whole = play_refusing(0, path, &failures);
    assert_true(game_psnr(empty, whole) < 30);
    for (long refused = 1; failures >= 0; refused++)
        assert_true(game_psnr(play_refusing(refused, path, &failures), whole) > 45);
    assert_true(-failures > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_refusal_gives_a_status_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, game_open, game_close);
}
