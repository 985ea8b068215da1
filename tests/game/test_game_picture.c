/* Effects over a game's own picture, depth, formats and matrices. */
#include "game/game.h"

enum { SIDE = 32 };
static const uint32_t blue = 0x000080ff, red = 0xff0000ff, green = 0x00ff00ff, black = 0xff;

#define SQUARE ONE_STILL "size = 16\ntexture = none\nblend = alpha\n"
static const char *const finishes[] = {"", "hdr = yes\n", "hdr = yes\nbloom = 0.001\n",
                                       "pixels = 16x16\n"};

static double to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static uint32_t to_level(double light) {
    return (uint32_t)lround(255 * (1.055 * pow(light, 1 / 2.4) - 0.055));
}

static void draw_one(mote_gl_frame frame, const char *text, float x, float y, float z) {
    game_draw(&frame, (mote_instance *[]){game_play(game_load(text), x, y, z, 0.5)}, 1);
}

/* The picture is blue, and its left half has a wall at z = 0. */
static void build_wall(GameScreen screen) {
    game_screen(screen);
    game_fill(0, 0, SIDE, SIDE, blue, 1);
    game_fill(0, 0, SIDE / 2, SIDE, blue, 0.5F);
}

/* ---- The picture ---- */

/* Every level of every channel, in sharp stripes. */
static GamePicture paint_stripes(void) {
    for (uint32_t x = 0; x < 256; x++) {
        const uint32_t level = x % 2 ? x : 255 - x - 1;
        game_fill((int)x, 0, 1, SIDE, level << 24 | (255 - level) << 16 | (x * 7 & 255) << 8 | x,
                  1);
    }
    return game_read();
}

static void the_games_picture_gets_no_bloom_and_no_tone_curve(void **state) {
    const GameScreen screens[] = {{256, SIDE},
                                  {256, SIDE, GL_RGB8, GL_DEPTH_COMPONENT16},
                                  {256, SIDE, GL_SRGB8_ALPHA8},
                                  {256, SIDE, GL_RGBA8, GL_DEPTH24_STENCIL8, 4}};
    for (int i = 0; i < 8; i++) {
        game_screen(screens[i % 4]);
        const GamePicture before = paint_stripes();
        draw_one(game_flat_frame(),
                 scratch_text("[effect]\nhdr = %s\nbloom = 2\n[emitter]\n" ONE_STILL
                              "color = #000\nmesh = cube\n",
                              i < 4 ? "yes" : "no"),
                 8, 8, 0);
        assert_true(mote_gl_drawn(gl)->finishing_calls > 4);
        assert_memory_equal(game_read().bytes, before.bytes, 256 * SIDE * 4);
    }
}

/* Light of 0.25 on a grey of 0.2 is below the knee. Light of 2 on it comes to 0.7 + 0.3 * 1.5
 * / 1.8. */
static void hdr_adds_light_to_the_picture_and_maps_its_tone(void **state) {
    const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8};
    const uint32_t grey = to_level(0.2);
    for (int i = 0; i < 4; i++) {
        game_screen((GameScreen){SIDE, SIDE, formats[i / 2]});
        game_fill(0, 0, SIDE, SIDE, grey * 0x01010100 | 255, 1);
        draw_one(game_flat_frame(),
                 scratch_text("[effect]\nhdr = yes\n[emitter]\n" ONE_STILL
                              "size = 16\ntexture = none\nintensity = %g\n",
                              i % 2 ? 2 : 0.25),
                 16, 16, 0);
        const uint32_t level = to_level(i % 2 ? 0.95 : to_linear(grey / 255.0) + 0.25);
        assert_game_pixel(game_read(), 16, 16, level * 0x01010100 | 255, 1);
        assert_game_pixel(game_read(), 2, 2, grey * 0x01010100 | 255, 0);
    }
}

static void a_linear_game_gets_plain_light(void **state) {
    game_screen((GameScreen){SIDE, SIDE, GL_RGBA16F});
    mote_gl_frame frame = game_flat_frame();
    frame.linear = true;
    frame.exposure = 2;
    draw_one(frame,
             "[effect]\nhdr = yes\nbloom = 1\nexposure = 3\n[emitter]\n" ONE_STILL
             "size = 16\ntexture = none\ncolor = #ff8000\nintensity = 5\n",
             16, 16, 0);
    float inside[4], outside[4];
    glReadPixels(16, 16, 1, 1, GL_RGBA, GL_FLOAT, inside);
    glReadPixels(26, 16, 1, 1, GL_RGBA, GL_FLOAT, outside);
    assert_float_equal(inside[0], 30, 0.03);
    assert_float_equal(inside[1], (float)(30 * to_linear(128 / 255.0)), 0.01);
    assert_true(outside[0] == 0 && mote_gl_drawn(gl)->finishing_calls == 0);
}

static void a_transparent_picture_gains_coverage(void **state) {
    for (int i = 0; i < 4; i++) {
        game_screen((GameScreen){SIDE, SIDE});
        game_fill(0, 0, SIDE, SIDE, 0, 1);
        draw_one(game_flat_frame(),
                 scratch_text("[effect]\n%s[emitter]\n" SQUARE "color = #000\n", finishes[i]), 16,
                 16, 0);
        assert_game_pixel(game_read(), 16, 16, black, 0);
        assert_game_pixel(game_read(), 2, 2, 0, 0);
    }
}

static void a_viewport_gets_the_same_picture_and_nothing_leaves_it(void **state) {
    for (int i = 0; i < 4; i++) {
        const char *text =
            scratch_text("[effect]\n%s[emitter glow]\n" ONE_STILL
                         "size = 50\nintensity = 3\n[emitter cube]\n" ONE_STILL
                         "size = 9\nmesh = cube\nrotation = 20\ncolor = red\nblend = opaque\n",
                         finishes[i]);
        build_wall((GameScreen){SIDE, SIDE, GL_RGBA8, GL_DEPTH_COMPONENT24});
        draw_one(game_flat_frame(), text, 16, 20, -1);
        const GamePicture alone = game_read();
        game_screen((GameScreen){3 * SIDE, 2 * SIDE, GL_RGBA8, GL_DEPTH_COMPONENT24});
        game_fill(41, 7, SIDE, SIDE, blue, 1);
        game_fill(41, 7, SIDE / 2, SIDE, blue, 0.5F);
        glViewport(41, 7, SIDE, SIDE);
        draw_one(game_flat_frame(), text, 16, 20, -1);
        const GamePicture within = game_read();
        for (int y = 0; y < 2 * SIDE; y++) {
            for (int x = 0; x < 3 * SIDE; x++) {
                const bool is_inside = x >= 41 && x < 41 + SIDE && y >= 7 && y < 7 + SIDE;
                assert_game_pixel(within, x, y,
                                  is_inside ? game_pixel(alone, x - 41, y - 7) : black, 0);
            }
        }
    }
}

/* A grid of 8x8 fits 32 pixels four times, and the square then covers from 8 to 20. */
static void pixel_art_leaves_the_games_own_pixels_alone(void **state) {
    const char *text = "[effect]\npixels = 8x8\npalette = #f00, #00f\n[emitter]\n" ONE_STILL
                       "size = 11\ntexture = none\nblend = alpha\ncolor = #e01010\n";
    for (unsigned size = 0; size < 2; size++) {
        game_screen((GameScreen){256, SIDE + 1});
        const GamePicture before = paint_stripes();
        mote_gl_frame frame = game_flat_frame();
        frame.pixel_size = size;
        draw_one(frame, text, 14.25F, 14.25F, 0);
        const GamePicture after = game_read();
        for (int x = 0; x < 256; x++) {
            const bool is_covered = x >= (size ? 9 : 8) && x < 20;
            assert_game_pixel(after, x, 12, is_covered ? red : game_pixel(before, x, 12), 0);
        }
    }
}

/* ---- Depth ---- */

static void the_games_depth_hides_what_is_behind_it(void **state) {
    const GLenum depths[] = {GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F};
    for (int i = 0; i < 48; i++) {
        const char *text = scratch_text("[effect]\n%s[emitter]\n" SQUARE "color = #a00000\n%s",
                                        finishes[i % 4], i / 24 ? "mesh = cube\n" : "");
        build_wall((GameScreen){SIDE, SIDE, GL_RGBA8, depths[i / 4 % 3], i / 12 % 2 * 4});
        draw_one(game_flat_frame(), text, 16, 16, -10);
        assert_game_pixel(game_read(), 15, 16, blue, 1);
        assert_game_pixel(game_read(), 16, 16, 0xa00000ff, 1);
        mote_gl_frame frame = game_flat_frame();
        frame.ignores_depth = true;
        draw_one(frame, text, 16, 16, -10);
        assert_game_pixel(game_read(), 15, 16, 0xa00000ff, 1);
    }
}

/* Half a unit before the wall, with `soft = 1`, it has half of its light. */
static void a_soft_sprite_fades_before_the_games_wall(void **state) {
    for (int i = 0; i < 4; i++) {
        build_wall((GameScreen){SIDE, SIDE, GL_RGBA8, GL_DEPTH24_STENCIL8, i / 2 * 4});
        draw_one(
            game_flat_frame(),
            scratch_text("[effect]\n%s[emitter]\n" ONE_STILL
                         "size = 16\ntexture = none\ncolor = #f00\nintensity = 0.6\nsoft = 1\n",
                         finishes[i % 2]),
            16, 16, 0.5F);
        const GamePicture picture = game_read();
        assert_game_pixel(picture, 15, 16, (i % 2 ? to_level(0.3) : 77) << 24 | blue, 1);
        assert_game_pixel(picture, 16, 16, (i % 2 ? to_level(0.6) : 153) << 24 | blue, 1);
    }
}

static void only_a_linear_game_has_its_depth_written(void **state) {
    for (int linear = 0; linear < 2; linear++) {
        game_screen((GameScreen){SIDE, SIDE, GL_RGBA8, GL_DEPTH_COMPONENT24});
        mote_gl_frame frame = game_flat_frame();
        frame.linear = linear;
        draw_one(frame,
                 "[emitter]\n" ONE_STILL "size = 8\nmesh = cube\nblend = opaque\ncolor = #0f0\n",
                 16, 16, 0);
        draw_one(frame, "[emitter]\n" SQUARE "color = #f00\n", 16, 16, -20);
        assert_game_pixel(game_read(), 16, 16, linear ? green : red, 0);
    }
}

/* ---- Matrices ---- */

#define FLAG                                                                                       \
    "[texture slope]\ntype = ramp\n[emitter cloth]\n" ONE_STILL                                    \
    "size = 0.8\ntexture = flame\nrotation = 20\nposition = 0.3, 0.5, 0\n"                         \
    "[emitter rock]\n" ONE_STILL                                                                   \
    "mesh = rock\nfaces = front\nlit = yes\nblend = alpha\nsize = 0.7\n"                           \
    "position = -0.6, 0, 0\n[emitter drop]\nburst = 1\nlife = 9\nspeed = 0\ngravity = 1, -7, 0\n"  \
    "size = 0.2\ntrail = 0.3\n[emitter mist]\n" ONE_STILL                                          \
    "position = 0, -0.5, 0\nsoft = 100\nintensity = 40\n"

static GamePicture draw_flag(mote_gl_frame frame, float x, float y) {
    game_fill(0, 0, 64, 64, black, 0.9F);
    draw_one(frame, FLAG, x, y, 0);
    return game_read();
}

static void assert_alike(GamePicture one, GamePicture other) {
    assert_true(game_psnr(one, other) > 45);
    assert_true(game_psnr(one, (GamePicture){64, 64, scratch_memory(64 * 64 * 4)}) < 30);
}

/* Each of these is another way to write the same camera. */
static void a_view_may_scale_or_look_along_z(void **state) {
    game_screen((GameScreen){64, 64, GL_RGBA8, GL_DEPTH_COMPONENT24});
    const GamePicture plain = draw_flag(game_deep_frame(2), 0, 0);
    for (int i = 0; i < 2; i++) {
        const float scales[3] = {i ? 1 : 50, i ? 1 : 50, i ? -1 : 50};
        mote_gl_frame frame = game_deep_frame(2);
        for (int k = 0; k < 12; k++) {
            frame.view[k / 3 * 4 + k % 3] *= scales[k % 3];
            frame.projection[k] /= scales[k / 4];
        }
        assert_alike(draw_flag(frame, 0, 0), plain);
    }
}

static void a_projection_may_turn_the_picture_over(void **state) {
    game_screen((GameScreen){64, 64, GL_RGBA8, GL_DEPTH_COMPONENT24});
    mote_gl_frame frame = game_deep_frame(2);
    frame.multisamples = false; /* the pattern of samples has no mirror image */
    const GamePicture plain = draw_flag(frame, 0, 0),
                      flipped = {64, 64, scratch_memory(64 * 64 * 4)};
    for (int y = 0; y < 64; y++) memcpy(flipped.bytes + 256 * y, plain.bytes + 256 * (63 - y), 256);
    frame.projection[5] = -1;
    assert_alike(draw_flag(frame, 0, 0), flipped);
}

/* Both games have 16 pixels to a unit, and no use for depth. One counts from the top left. */
static void effects_stand_upright_where_y_runs_down(void **state) {
    game_screen((GameScreen){64, 64});
    mote_gl_frame up = game_flat_frame();
    up.view[0] = up.view[5] = 16;
    mote_gl_frame down = up;
    down.projection[5] *= -1;
    down.projection[10] = -1000;
    down.projection[13] = 1;
    down.y_down = true;
    assert_alike(draw_flag(down, 2, -1.5F), draw_flag(up, 2, 4 - 1.5F));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_games_picture_gets_no_bloom_and_no_tone_curve),
        cmocka_unit_test(hdr_adds_light_to_the_picture_and_maps_its_tone),
        cmocka_unit_test(a_linear_game_gets_plain_light),
        cmocka_unit_test(a_transparent_picture_gains_coverage),
        cmocka_unit_test(a_viewport_gets_the_same_picture_and_nothing_leaves_it),
        cmocka_unit_test(pixel_art_leaves_the_games_own_pixels_alone),
        cmocka_unit_test(the_games_depth_hides_what_is_behind_it),
        cmocka_unit_test(a_soft_sprite_fades_before_the_games_wall),
        cmocka_unit_test(only_a_linear_game_has_its_depth_written),
        cmocka_unit_test(a_view_may_scale_or_look_along_z),
        cmocka_unit_test(a_projection_may_turn_the_picture_over),
        cmocka_unit_test(effects_stand_upright_where_y_runs_down),
    };
    return cmocka_run_group_tests(tests, game_open, game_close);
}
