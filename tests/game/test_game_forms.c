/* The forms in which entries reach the driver give one picture: strips or quads, and a batch that
 * is uploaded whole or in packed pieces. */
#include "game/game.h"

enum { SIDE = 128, PIECE = 500, MOST_PIECES = 64 };

#define SPRAY                                                                                      \
    "[emitter spray]\nlife = 2\nspeed = 0.5 .. 2\nspread = 180\ngravity = 0, -1, 0\n"              \
    "color_over_life = yellow, red\nalpha = 0.3\n"

static const mote_batch *batches_of(mote_instance *instance, bool allows_strips) {
    game_screen((GameScreen){.width = SIDE, .height = SIDE});
    const mote_gl_frame frame = game_deep_frame(3);
    const mote_batch *batches = NULL;
    mote_view view;
    assert_int_equal(mote_gl_view(&frame, &view), MOTE_OK);
    assert_int_equal(mote_allow_strips(instance, allows_strips), MOTE_OK);
    assert_int_equal(mote_draw(instance, &view, &batches), MOTE_OK);
    assert_non_null(batches);
    return batches;
}

static GamePicture picture_of(const mote_batch *batches, bool hdr) {
    const mote_gl_frame frame = game_deep_frame(3);
    mote_gl_look look = mote_gl_look_defaults(NULL);
    look.hdr = hdr;
    look.precise = true;
    game_screen((GameScreen){.width = SIDE, .height = SIDE});
    assert_int_equal(mote_gl_begin(gl, &frame, &look, batches), MOTE_OK);
    assert_int_equal(mote_gl_continue(gl, INFINITY), MOTE_OK);
    assert_int_equal(mote_gl_resolve(gl), MOTE_OK);
    return game_read();
}

static void assert_alike(GamePicture one, GamePicture other, const char *keys) {
    assert_true(game_psnr(one, picture_of(NULL, false)) < 35);
    if (game_psnr(one, other) < 45) fail_msg("%.1f dB with:\n%s", game_psnr(one, other), keys);
}

static void strips_look_as_quads_do(void **state) {
    const char *const cases[] = {"rate = 20\nsize = 0.1\n", "rate = 600\nsize = 0.03\n",
                                 "rate = 600\nsize = 0.05\nintensity = 2\ntrail_texture = beam\n"};
    for (size_t i = 0; i < 2 * (sizeof cases / sizeof *cases); i++) {
        const char *keys = cases[i / 2];
        mote_instance *instance =
            game_play(game_load(scratch_text(SPRAY "trail = 0.3\n%s", keys)), 0, 0, 0, 1);
        const GamePicture quads = picture_of(batches_of(instance, false), i % 2);
        const mote_batch *strips = batches_of(instance, true);
        assert_non_null(strips->along);
        assert_alike(quads, picture_of(strips, i % 2), keys);
    }
}

static mote_batch piece_of(mote_batch batch, size_t first) {
    const float **streams[] = {&batch.x,        &batch.y,        &batch.z,         &batch.size,
                               &batch.right[0], &batch.right[1], &batch.right[2],  &batch.up[0],
                               &batch.up[1],    &batch.up[2],    &batch.intensity, &batch.frame,
                               &batch.rgb[0],   &batch.rgb[1],   &batch.rgb[2],    &batch.alpha};
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        if (*streams[i]) *streams[i] += first;
    }
    batch.color += first;
    batch.count = batch.count - first < PIECE ? batch.count - first : PIECE;
    batch.next = NULL;
    return batch;
}

/* The pieces last until the next call. */
static const mote_batch *in_pieces(const mote_batch *whole) {
    static mote_batch pieces[MOST_PIECES];
    assert_null(whole->next);
    assert_in_range(whole->count, 10 * PIECE, MOST_PIECES * PIECE);
    for (size_t at = 0; at * PIECE < whole->count; at++) {
        pieces[at] = piece_of(*whole, at * PIECE);
        if (at > 0) pieces[at - 1].next = &pieces[at];
    }
    return pieces;
}

static void a_large_batch_looks_as_its_pieces_do(void **state) {
    const char *const cases[] = {"", "rotation = 0 .. 360\ntexture = star\n",
                                 "blend = alpha\nfacing = velocity\nstretch = 0.1\n",
                                 "texture = flame\nintensity = 0.5 .. 2\n"};
    for (size_t i = 0; i < 2 * (sizeof cases / sizeof *cases); i++) {
        const char *keys = cases[i / 2];
        const mote_gl_effect *effect =
            game_load(scratch_text(SPRAY "rate = 6000\nsize = 0.02 .. 0.12\n%s", keys));
        const mote_batch *whole = batches_of(game_play(effect, 0, 0, 0, 1), false);
        assert_alike(picture_of(whole, i % 2), picture_of(in_pieces(whole), i % 2), keys);
    }
}

/* The driver's buffer takes about 9 MB of arrays before it is renewed, and these have 20. */
static void large_batches_in_turn_each_show_their_own_sprites(void **state) {
    const char *keys = "rate = 20000\nsize = 0.02\nrotation = 0 .. 360\n";
    mote_instance *instance = game_play(game_load(scratch_text(SPRAY "%s", keys)), 0, 0, 0, 1);
    for (int frame = 0; frame < 20; frame++) {
        const mote_batch *whole = batches_of(instance, false);
        assert_alike(picture_of(whole, false), picture_of(in_pieces(whole), false), keys);
        assert_int_equal(mote_advance(instance, 0.02), MOTE_OK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_look_as_quads_do),
        cmocka_unit_test(a_large_batch_looks_as_its_pieces_do),
        cmocka_unit_test(large_batches_in_turn_each_show_their_own_sprites),
    };
    return cmocka_run_group_tests(tests, game_open, game_close);
}
