/* Many instances in one call: their order, their culling, and how few draw calls they take. */
#include "game/game.h"

#define PANE ONE_STILL "size = 16\ntexture = none\nblend = alpha\n"

static uint32_t middle_of(mote_instance *const *instances, size_t count) {
    game_screen((GameScreen){32, 32});
    const mote_gl_frame frame = game_flat_frame();
    game_draw(&frame, instances, count);
    return game_pixel(game_read(), 16, 16);
}

static void assert_middle_either_way(mote_instance *one, mote_instance *other, uint32_t rgba) {
    check_game_pixel(middle_of((mote_instance *[]){one, NULL, other}, 3), rgba, 1, __FILE__,
                     __LINE__);
    check_game_pixel(middle_of((mote_instance *[]){other, one}, 2), rgba, 1, __FILE__, __LINE__);
}

/* From far to near: red, then half green, then half red again. */
static void instances_are_sorted_particle_by_particle(void **state) {
    const mote_gl_effect *two = game_load(
        "[emitter far]\n" PANE "color = #f00\nposition = 0, 0, -5\nlayer = both\n[emitter "
        "near]\nextends = far\nposition = 0, 0, 5\nalpha = 0.5\n");
    const mote_gl_effect *one = game_load("[emitter]\n" PANE "color = #0f0\nalpha = 0.5\n");
    assert_middle_either_way(game_play(two, 16, 16, 0, 1), game_play(one, 16, 16, 0, 1),
                             0xbf4000ff);
}

static void light_lies_behind_or_before_another_instances_smoke(void **state) {
    const mote_gl_effect *light =
        game_load("[emitter]\n" ONE_STILL "size = 16\ntexture = none\ncolor = #f00\n");
    mote_instance *smoke =
        game_play(game_load("[emitter]\n" PANE "color = #00f\nalpha = 0.5\n"), 16, 16, 0, 1);
    assert_middle_either_way(game_play(light, 16, 16, -1, 1), smoke, 0x800080ff);
    assert_middle_either_way(game_play(light, 16, 16, 1, 1), smoke, 0xff0080ff);
}

/* The later emitter is on top, though it is further. */
static void each_instance_keeps_its_own_order(void **state) {
    const mote_gl_effect *effect =
        game_load("[emitter near]\n" PANE "color = #f00\nposition = 0, 0, 5\n[emitter far]\n" PANE
                  "color = #0f0\n");
    assert_middle_either_way(game_play(effect, 16, 16, 0, 1), game_play(effect, 2, 2, 0, 1),
                             0x00ff00ff);
}

static void instances_that_tie_stay_in_the_order_given(void **state) {
    mote_instance *red = game_play(game_load("[emitter]\n" PANE "color = #f00\n"), 16, 16, 0, 1),
                  *green = game_play(game_load("[emitter]\n" PANE "color = #0f0\n"), 16, 16, 0, 1);
    assert_int_equal(middle_of((mote_instance *[]){red, green}, 2), 0x00ff00ff);
    assert_int_equal(middle_of((mote_instance *[]){green, red}, 2), 0xff0000ff);
}

static void what_is_opaque_hides_any_instances_light(void **state) {
    mote_instance *cube = game_play(
        game_load("[emitter]\n" ONE_STILL "size = 8\nmesh = cube\nblend = opaque\ncolor = #0f0\n"),
        16, 16, 0, 1);
    const mote_gl_effect *light =
        game_load("[emitter]\n" ONE_STILL "size = 16\ntexture = none\ncolor = #f00\n");
    assert_middle_either_way(game_play(light, 16, 16, -9, 1), cube, 0x00ff00ff);
    assert_middle_either_way(game_play(light, 16, 16, 9, 1), cube, 0xffff00ff);
}

/* A quarter twice over is a half in sRGB values, but 188 as light. */
static void each_effect_keeps_its_own_kind_of_blending(void **state) {
    const char *twice =
        "[emitter]\nburst = 2\nlife = 9\nspeed = 0\nsize = 16\ntexture = none\nalpha = 0.25\n";
    assert_middle_either_way(
        game_play(game_load(scratch_text("%scolor = #f00\n", twice)), 16, 16, 0, 1),
        game_play(game_load(scratch_text("[effect]\nhdr = yes\n%scolor = #0f0\n", twice)), 16, 16,
                  0, 1),
        0x80bc00ff);
}

static void what_is_out_of_view_is_culled(void **state) {
    const mote_gl_effect *effect =
        game_load("[effect]\nhdr = yes\n[emitter]\n" ONE_STILL "size = 2\ntexture = none\n");
    mote_instance *instances[] = {game_play(effect, 0, 0, 20, 1), game_play(effect, 30, 0, 0, 1),
                                  game_play(effect, 0, -30, 0, 1),
                                  game_play(effect, 10.5F, 0, 0, 1)};
    game_screen((GameScreen){64, 64});
    const mote_gl_frame frame = game_deep_frame(10);
    game_draw(&frame, instances, 3);
    assert_int_equal(mote_gl_drawn(gl)->instances + game_draw_calls, 0);
    game_draw(&frame, instances, 4);
    assert_int_equal(mote_gl_drawn(gl)->instances, 1);
    assert_int_not_equal(game_pixel(game_read(), 63, 32), 0xff);
}

/* ---- Draw calls ---- */

/* They overlap, in rows that go away from the eye. */
static size_t calls_for(const char *path, size_t count) {
    mote_gl_effect *effect = game_load(path);
    mote_instance **instances = scratch_memory(count * sizeof(void *));
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / 20;
        instances[i] =
            game_play(effect, count > 1 ? (float)(i % 20) * 5 - 48 : 0, 0, -(float)row * 3, 0);
        assert_int_equal(mote_restart(instances[i], i, NULL), MOTE_OK);
        assert_int_equal(mote_seek(instances[i], 0.5), MOTE_OK);
    }
    game_screen((GameScreen){128, 128, GL_RGBA8, GL_DEPTH_COMPONENT24});
    const mote_gl_frame frame = game_deep_frame(55);
    game_draw(&frame, instances, count);
    assert_int_equal(mote_gl_drawn(gl)->instances, count);
    print_message("%zu of %s: %zu entries in %zu calls\n", count, path, mote_gl_drawn(gl)->entries,
                  mote_gl_drawn(gl)->draw_calls);
    return mote_gl_drawn(gl)->draw_calls;
}

static void explosions_take_few_draw_calls(void **state) {
    assert_in_range(calls_for("builtin:effects/plain/explosion.ini", 1), 1, 12);
    assert_in_range(calls_for("builtin:effects/plain/explosion.ini", 200), 1, 50);
}

/* Drawing the same instances one at a time from the furthest is the reference. */
static void assert_same_as_one_by_one(mote_instance *const *instances, size_t count,
                                      size_t most_calls) {
    game_screen((GameScreen){256, 64});
    const mote_gl_frame frame = game_flat_frame();
    for (size_t i = 0; i < count; i++) game_draw(&frame, &instances[i], 1);
    const GamePicture apart = game_read();
    game_screen((GameScreen){256, 64});
    assert_true(game_psnr(game_read(), apart) < 25);
    game_draw(&frame, instances, count);
    assert_in_range(mote_gl_drawn(gl)->draw_calls, 1, most_calls);
    assert_true(game_psnr(game_read(), apart) > 50);
}

static void textures_ribbons_and_blends_share_a_call(void **state) {
    const char *const looks[] = {
        "texture = moon\nblend = alpha\nsize = 50",
        "texture = moon\nblend = alpha\nsize = 9\nrotation = 30",
        "texture = smoke_sheet\nblend = alpha\nsize = 30\nlife = 2.3",
        "texture = coin\nfilter = nearest\nblend = alpha\nsize = 37",
        "texture = streak\nsize = 20\naspect = 3\ncolor = #08f",
        "size = 30\ncolor = #f80",
        "texture = none\nblend = premultiplied\nsize = 10\nalpha = 0.5",
        "texture = ribbon\nsize = 8\nspeed = 25\ntrail = 1\nblend = alpha"};
    enum { LOOKS = sizeof looks / sizeof *looks, COUNT = 3 * LOOKS };
    mote_gl_effect *effects[LOOKS];
    mote_instance *instances[COUNT];
    for (int i = 0; i < LOOKS; i++)
        effects[i] = game_load(scratch_text(
            "[template base]\nburst = 1\nlife = 9\nspeed = 0\n[emitter]\nextends = base\n%s\n",
            looks[i]));
    for (int i = 0; i < COUNT; i++)
        instances[i] = game_play(effects[i % LOOKS], 14.3F + 10.1F * (float)i, 30.2F, (float)i, 1);
    assert_same_as_one_by_one(instances, COUNT, 1);
}

#define LAYERED                                                                                    \
    "[texture grain]\ntype = noise\n[emitter under]\n" ONE_STILL                                   \
    "size = 14\ntexture = grain\nblend = alpha\ncolor = #f00\n"                                    \
    "[emitter over]\nextends = under\nmask = dot\ncolor = #0ff\nposition = 0, 3, 0\n"              \
    "[emitter glow]\n" ONE_STILL "size = 12\n"

/* Two rows lie over one another, so each material is needed twice. */
static void materials_share_calls_where_they_do_not_overlap(void **state) {
    const mote_gl_effect *effect = game_load(LAYERED);
    mote_instance *instances[16];
    for (int i = 0; i < 16; i++)
        instances[i] =
            game_play(effect, 16 + 32 * (float)(i % 8), i < 8 ? 30 : 36, (float)i, 1 + i);
    assert_same_as_one_by_one(instances, 8, 3);
    assert_same_as_one_by_one(instances, 16, 6);
}

static void distortion_copies_the_picture_once(void **state) {
    const mote_gl_effect *effect =
        game_load(LAYERED "[emitter heat]\nextends = under\nblend = distort\n");
    mote_instance *instances[8];
    for (int i = 0; i < 8; i++)
        instances[i] = game_play(effect, 16 + 32 * (float)i, 30, (float)i, 1);
    assert_same_as_one_by_one(instances, 8, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_are_sorted_particle_by_particle),
        cmocka_unit_test(light_lies_behind_or_before_another_instances_smoke),
        cmocka_unit_test(each_instance_keeps_its_own_order),
        cmocka_unit_test(instances_that_tie_stay_in_the_order_given),
        cmocka_unit_test(what_is_opaque_hides_any_instances_light),
        cmocka_unit_test(each_effect_keeps_its_own_kind_of_blending),
        cmocka_unit_test(what_is_out_of_view_is_culled),
        cmocka_unit_test(explosions_take_few_draw_calls),
        cmocka_unit_test(textures_ribbons_and_blends_share_a_call),
        cmocka_unit_test(materials_share_calls_where_they_do_not_overlap),
        cmocka_unit_test(distortion_copies_the_picture_once),
    };
    return cmocka_run_group_tests(tests, game_open, game_close);
}
