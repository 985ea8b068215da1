/* The smooth edges and the depth of a picture that has meshes. */
#include "app/pixels.h"
#include "app/stage.h"

#include <math.h>

enum { SIDE = 32 };

static mote_gl_look meshed_look(void) {
    mote_gl_look look = stage_look(0);
    look.has_solids = true;
    return look;
}

/* It covers a quarter of column 7, and three quarters of column 23. */
static mote_batch *straddling_square(float intensity) {
    return STAGE_ONE(MOTE_BLEND_ALPHA, 15.75F, 16, 16, 0xffffff, 1, intensity);
}

static uint32_t grey(int level) {
    return (uint32_t)level * 0x01010100 + 0xff;
}

static void an_edge_shows_as_much_as_it_covers(void **state) {
    for (int precise = 0; precise < 2; precise++) {
        mote_gl_look look = meshed_look();
        look.precise = precise;
        const Image picture = stage_draw(SIDE, SIDE, straddling_square(1), look);
        assert_pixel(picture, 6, 16, grey(0), 0);
        assert_pixel(picture, 7, 16, grey(64), 1);
        assert_pixel(picture, 8, 16, grey(255), 0);
        assert_pixel(picture, 23, 16, grey(191), 1);
    }
}

static Image draw_in_scene(const char *text) {
    Scene scene;
    const char *path = scratch_write(scratch_folder(), "a.ini", text);
    assert_int_equal(scene_load(&scene, path, NULL, NULL), MOTE_OK);
    const mote_gl_look look = mote_gl_look_defaults(mote_effect_settings(scene.effect));
    scene_free(&scene);
    return stage_draw(SIDE, SIDE, straddling_square(1), look);
}

static void an_opaque_emitter_asks_for_them_even_before_it_shows(void **state) {
    assert_pixel(draw_in_scene("[emitter]\nblend = opaque\n"), 7, 16, grey(64), 1);
    assert_pixel(draw_in_scene("[emitter]\nblend = alpha\n"), 7, 16, grey(0), 0);
}

static void an_effect_without_meshes_keeps_its_hard_edges(void **state) {
    stage_draw(SIDE, SIDE, straddling_square(1), meshed_look());
    const Image picture = stage_draw(SIDE, SIDE, straddling_square(1), stage_look(0));
    assert_pixel(picture, 7, 16, grey(0), 0);
    assert_pixel(picture, 23, 16, grey(255), 0);
}

static void a_transparent_edge_keeps_its_colour(void **state) {
    mote_gl_look look = meshed_look();
    look.backdrop = MOTE_GL_BACKDROP_NONE;
    look.precise = true;
    const Image picture = stage_draw(SIDE, SIDE, straddling_square(1), look);
    assert_pixel(picture, 7, 16, 0xffffff40, 1);
    assert_pixel(picture, 23, 16, 0xffffffbf, 1);
}

static int srgb_level(double light) {
    return (int)lround(255 * (1.055 * pow(light, 1 / 2.4) - 0.055));
}

static void an_edge_in_hdr_gives_its_share_of_the_light(void **state) {
    for (int precise = 0; precise < 2; precise++) {
        mote_gl_look look = meshed_look();
        look.hdr = true;
        look.precise = precise;
        const Image picture = stage_draw(SIDE, SIDE, straddling_square(0.6F), look);
        assert_pixel(picture, 7, 16, grey(srgb_level(0.15)), 1);
        assert_pixel(picture, 16, 16, grey(srgb_level(0.6)), 1);
        assert_pixel(picture, 23, 16, grey(srgb_level(0.45)), 1);
    }
}

/* ES 3.0 has no way to read a sample. */
static void an_edge_far_past_white_is_still_smooth(void **state) {
    if (gl_is_es()) skip();
    mote_gl_look look = meshed_look();
    look.hdr = true;
    const Image picture = stage_draw(SIDE, SIDE, straddling_square(1000), look);
    assert_pixel(picture, 7, 16, grey(srgb_level(0.25)), 1);
    assert_pixel(picture, 23, 16, grey(srgb_level(0.75)), 1);
}

/* Half of its finer pixels are covered in column 7, where the edge is now at 7.5. */
static void a_supersampled_picture_is_smooth_too(void **state) {
    mote_gl_look look = meshed_look();
    look.supersample = 2;
    const mote_batch *square = STAGE_ONE(MOTE_BLEND_ALPHA, 15.5F, 16, 16, 0xffffff, 1);
    assert_pixel(stage_draw(SIDE, SIDE, square, look), 7, 16, grey(128), 1);
}

static void soft_sprites_and_the_backdrop_look_the_same(void **state) {
    static const StageSprite sprites[] = {{8.3F, 9.1F, 14, 0xff8020, 1},
                                          {20, 20.6F, 0.7F, 0xffffff, 1},
                                          {31, 2, 12, 0x2080ff, 0.7F},
                                          {-2, 25, 13, 0x20ff40, 1}};
    for (int kind = 0; kind < 4; kind++) {
        mote_batch *batch = stage_batch(MOTE_BLEND_ADDITIVE, sprites, 4);
        batch->texture = stage_dot();
        if (kind & 1) stage_orient(batch, 30, 1.5F);
        mote_gl_look look = stage_look(0);
        look.backdrop = MOTE_GL_BACKDROP_CHECKER;
        look.hdr = kind & 2;
        look.bloom = look.hdr ? 0.5F : 0;
        const Image plain = stage_draw(SIDE, SIDE, batch, look);
        look.has_solids = true;
        assert_same_picture(stage_draw(SIDE, SIDE, batch, look), plain, 2);
    }
}

static void the_overdraw_view_counts_whole_layers(void **state) {
    mote_gl_look look = stage_look(0);
    look.overdraw = true;
    const Image plain = stage_draw(SIDE, SIDE, straddling_square(1), look);
    look.has_solids = true;
    assert_same_picture(stage_draw(SIDE, SIDE, straddling_square(1), look), plain, 0);
}

/* In steps of a 24-bit buffer, for a camera that looks along -z. */
static double depth_at(const Camera *camera, double z) {
    mat4 projection;
    camera_projection(camera, 1, true, projection);
    const double eye = z - camera->position[2];
    const double clip = projection[2][2] * eye + projection[3][2];
    return (clip / (projection[2][3] * eye + projection[3][3]) + 1) / 2 * 0x1p24;
}

static void depth_tells_apart_what_is_a_pixel_apart_at_any_scale(void **state) {
    for (int power = -3; power < 5; power += 2) {
        const float size = powf(10, (float)power);
        for (int is_flat = 0; is_flat < 2; is_flat++) {
            const Camera camera = {
                .position = {0, 0, size}, .up = {0, 1, 0}, .fov = 45, .height = is_flat ? size : 0};
            const double pixel = camera_span(&camera) / 2160;
            assert_true(depth_at(&camera, -pixel) - depth_at(&camera, 0) > 2);
            assert_true(depth_at(&camera, 0.99 * size) > 0);
            assert_true(depth_at(&camera, -500 * size) < 0x1p24);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_shows_as_much_as_it_covers),
        cmocka_unit_test(an_opaque_emitter_asks_for_them_even_before_it_shows),
        cmocka_unit_test(an_effect_without_meshes_keeps_its_hard_edges),
        cmocka_unit_test(a_transparent_edge_keeps_its_colour),
        cmocka_unit_test(an_edge_in_hdr_gives_its_share_of_the_light),
        cmocka_unit_test(an_edge_far_past_white_is_still_smooth),
        cmocka_unit_test(a_supersampled_picture_is_smooth_too),
        cmocka_unit_test(soft_sprites_and_the_backdrop_look_the_same),
        cmocka_unit_test(the_overdraw_view_counts_whole_layers),
        cmocka_unit_test(depth_tells_apart_what_is_a_pixel_apart_at_any_scale),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
