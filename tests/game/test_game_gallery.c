/* A game draws each built-in effect as `mote render` does, and finds its own state unchanged. */
#include "game/state.h"

#include <stdlib.h>

enum { WIDTH = 192, HEIGHT = 144 };

static uint32_t packed(mote_color color) {
    return (uint32_t)lroundf(color.red * 255) << 24 | (uint32_t)lroundf(color.green * 255) << 16 |
           (uint32_t)lroundf(color.blue * 255) << 8 | 255;
}

static GamePicture rendered(const char *name, double time, int width, int height) {
    const Outcome result = run_mote("render", name, "--time", scratch_text("%.17g", time), "--size",
                                    scratch_text("%dx%d", width, height), "-o", "-");
    assert_status(result, 0);
    assert_int_equal(result.out_size, 4 * width * height);
    const GamePicture picture = {width, height, scratch_memory(result.out_size)};
    for (int y = 0; y < height; y++)
        memcpy(picture.bytes + 4 * y * width, result.out + 4 * (height - 1 - y) * width, 4 * width);
    return picture;
}

/* The first of some moments at which the most particles are alive. */
static double busiest_time(mote_instance *instance) {
    const double duration = fmin(mote_instance_settings(instance)->duration, 4);
    double best = 0;
    uint64_t most = 0;
    for (int step = 1; step < 8; step++) {
        assert_int_equal(mote_seek(instance, duration * step / 8), MOTE_OK);
        const uint64_t live = mote_count(instance, MOTE_ALL_EMITTERS).live;
        if (live > most) most = live, best = mote_time(instance);
    }
    assert_int_equal(mote_seek(instance, best), MOTE_OK);
    return best;
}

static void assert_matches_the_player(const mote_builtin *builtin) {
    Snapshot *before = snapshot_take();
    mote_gl_effect *effect = game_load(builtin->path);
    assert_state_is(before);
    const mote_settings *settings = mote_effect_settings(mote_gl_current(effect));
    const int width = settings->pixels[0] ? 4 * (int)settings->pixels[0] : WIDTH;
    const int height = settings->pixels[1] ? 4 * (int)settings->pixels[1] : HEIGHT;
    mote_instance *instance = game_play(effect, 0, 0, 0, 0);
    const double time = busiest_time(instance);
    mote_gl_frame frame = mote_gl_frame_defaults();
    assert_int_equal(mote_gl_look_at(&frame, mote_gl_current(effect), (float)width / (float)height),
                     MOTE_OK);

    game_screen((GameScreen){width, height, GL_RGBA8, GL_DEPTH24_STENCIL8});
    game_fill(0, 0, width, height, packed(settings->background), 1);
    const GamePicture empty = game_read(), wanted = rendered(builtin->name, time, width, height);
    before = snapshot_take();
    game_draw(&frame, &instance, 1);
    assert_state_is(before);
    const double decibels = game_psnr(game_read(), wanted);
    print_message("%s: %.1f dB\n", builtin->name, decibels);
    if (!(decibels >= 45)) fail_msg("%s is only within %.1f dB", builtin->name, decibels);
    if (game_psnr(empty, wanted) > decibels - 10)
        fail_msg("%s shows too little to tell", builtin->name);
    mote_gl_unload(effect);
}

static void every_built_in_matches_the_player(void **state) {
    size_t count = 0;
    for (size_t i = 0; mote_builtin_at(i); i++) {
        if (mote_builtin_at(i)->kind != MOTE_BUILTIN_EFFECT) continue;
        assert_matches_the_player(mote_builtin_at(i));
        count++;
    }
    assert_true(count >= 29);
}

/* A new renderer has everything still to make and upload. */
static void draw_afresh(const char *path, bool linear) {
    Snapshot *before = snapshot_take(), *also_before = snapshot_take();
    mote_gl *fresh;
    mote_gl_effect *effect;
    mote_instance *instances[2];
    assert_int_equal(mote_gl_create(game_loader, &fresh), MOTE_OK);
    assert_int_equal(mote_gl_load(fresh, path, NULL, &effect), MOTE_OK);
    for (int i = 0; i < 2; i++) instances[i] = game_play(effect, (float)i, 0, 0, 0.5);
    mote_gl_frame frame = game_deep_frame(3);
    frame.linear = linear;
    if (mote_gl_draw(fresh, &frame, instances, 2) != MOTE_OK)
        fail_msg("%s", mote_gl_message(fresh));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_state_is(before);
    mote_gl_free(fresh);
    assert_state_is(also_before);
}

#define EVERYTHING                                                                                 \
    "[texture clouds]\ntype = noise\n"                                                             \
    "[emitter dots]\nburst = 9\nlife = 9\nshape = sphere\n"                                        \
    "[emitter trails]\nextends = dots\nspeed = 2\nspread = 180\ntrail = 1\ncolor = red\n"          \
    "[emitter crowd]\nextends = dots\nburst = 3000\nsize = 0.01\n"                                 \
    "[emitter stars]\nextends = dots\nsize = 2\ntexture = star\nrotation = 30\nblend = alpha\n"    \
    "layer = one\n[emitter rings]\nextends = stars\ntexture = ring\n"                              \
    "[emitter rocks]\nextends = dots\nmesh = cube\nsize = 0.5\nblend = opaque\nlit = yes\n"        \
    "[emitter mist]\nextends = dots\nmesh = sphere\ntexture = clouds\nmask = star\nsoft = 1\n"     \
    "alpha_over_rim = 0, 1\ndissolve = 0.3\ndissolve_texture = clouds\nblend = subtract\n"         \
    "[emitter heat]\nextends = dots\nsize = 1\ntexture = clouds\nblend = distort\n"

/* This leaves the context in that state, so it comes last. */
static void the_games_state_changes_nothing_and_is_not_changed(void **state) {
    enum { CASES = 4 };
    const char *const looks[CASES] = {"", "", "hdr = yes\nbloom = 1\n",
                                      "pixels = 16x16\npalette = red, white\n"};
    const char *paths[CASES];
    GamePicture plain[CASES];
    game_screen((GameScreen){32, 32, GL_RGBA8, GL_DEPTH24_STENCIL8});
    for (int i = 0; i < CASES; i++) {
        paths[i] = scratch_write(scratch_folder(), "a.ini",
                                 scratch_text("[effect]\n%s" EVERYTHING, looks[i]));
        game_fill(0, 0, 32, 32, 0xff, 1);
        const GamePicture empty = game_read();
        draw_afresh(paths[i], i == 1);
        plain[i] = game_read();
        assert_true(game_psnr(plain[i], empty) < 25);
    }
    for (int i = 0; i < CASES; i++) {
        game_fill(0, 0, 32, 32, 0xff, 1);
        state_make_awkward();
        draw_afresh(paths[i], i == 1);
        state_make_plain();
        assert_memory_equal(game_read().bytes, plain[i].bytes, 32 * 32 * 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_built_in_matches_the_player),
        cmocka_unit_test(the_games_state_changes_nothing_and_is_not_changed),
    };
    return cmocka_run_group_tests(tests, game_open, game_close);
}
