/* Pictures drawn in slices and as drafts, and the pace that sizes the slices. */
#include "app/stage.h"

#include <math.h>

#include "app/system/graphics/pace.h"

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT };

static mote_gl *renderer;
static RenderTarget target;

static const Camera front = {.position = {0, 0, 10}, .up = {0, 1, 0}, .fov = 45, .height = HEIGHT};

static int start(void **state) {
    if (stage_open(state) != 0) return -1;
    renderer = stage_renderer();
    return renderer && target_resize(&target, WIDTH, HEIGHT, GL_RGBA8) ? 0 : -1;
}

static int finish(void **state) {
    target_free(&target);
    mote_gl_free(renderer);
    return stage_close(state);
}

static Image read_target(void) {
    Image picture = stage_image(WIDTH, HEIGHT);
    target_read(&target, &picture);
    return picture;
}

/* Between slices it resolves now and then, and draws elsewhere as an overlay would. */
static void assert_slices_change_nothing(const Camera *camera, const mote_batch *batches,
                                         mote_gl_look look) {
    assert_true(shot_draw(renderer, &target, camera, batches, &look));
    const Image whole = read_target();
    const double work = mote_gl_drawn(renderer)->work;
    assert_true(shot_begin(renderer, &target, camera, batches, &look));
    const double slice = (work - mote_gl_drawn(renderer)->work) / 23;
    int slices = 0;
    for (double share = 0; share < 1; slices++) {
        assert_int_equal(mote_gl_continue(renderer, slice), MOTE_OK);
        assert_true(mote_gl_drawn(renderer)->share >= share);
        share = mote_gl_drawn(renderer)->share;
        if (slices % 8 == 0) assert_int_equal(mote_gl_resolve(renderer), MOTE_OK);
        stage_draw(4, 4, STAGE_ONE(MOTE_BLEND_MULTIPLY, 2, 2, 2, 0xff0000, 1), stage_look(0));
    }
    assert_true(slices > 4);
    assert_int_equal(mote_gl_resolve(renderer), MOTE_OK);
    assert_memory_equal(read_target().pixels, whole.pixels, (size_t)PIXELS * IMAGE_CHANNELS);
}

static void slices_change_no_pixel(void **state) {
    const char *crowd = scratch_write(scratch_folder(), "a.ini",
                                      "[emitter a]\nburst = 20000\nlife = 9\nshape = sphere\n"
                                      "size = 0.01 .. 0.1\ncolor = red .. blue\nblend = alpha\n");
    const char *const *paths =
        WORDS("builtin:effects/fire.ini", "builtin:effects/sparks.ini", crowd);
    for (const char *const *path = paths; *path; path++) {
        Scene scene;
        const mote_load_options options = mote_load_defaults();
        assert_int_equal(scene_load(&scene, *path, &options, NULL), MOTE_OK);
        assert_null(shot_set_scene(renderer, &scene));
        mote_instance *instance;
        assert_int_equal(mote_instance_create(scene.effect, NULL, &instance), MOTE_OK);
        assert_int_equal(mote_seek(instance, 1), MOTE_OK);
        const Camera camera = camera_from_settings(mote_effect_settings(scene.effect));
        const mote_view view = camera_view(&camera);
        const mote_batch *batches;
        assert_int_equal(mote_draw(instance, &view, &batches), MOTE_OK);
        mote_gl_look look = mote_gl_look_defaults(mote_instance_settings(instance));
        assert_slices_change_nothing(&camera, batches, look);
        look.has_solids = true;
        assert_slices_change_nothing(&camera, batches, look);
        mote_instance_free(instance);
        scene_free(&scene);
    }
}

/* Each sprite adds one level of red, so a pixel counts the sprites that have reached it. */
static mote_batch *pile(size_t count, float size) {
    StageSprite *sprites = scratch_memory(count * sizeof *sprites);
    for (size_t i = 0; i < count; i++) sprites[i] = (StageSprite){0, 0, size, 0x010000, 1};
    return stage_batch(MOTE_BLEND_ADDITIVE, sprites, count);
}

static mote_batch *ribbon_pile(size_t count, float size) {
    mote_vertex *corners = scratch_memory(4 * count * sizeof *corners);
    for (size_t i = 0; i < 4 * count; i++) {
        corners[i] = (mote_vertex){.position = {i & 1 ? size : -size, i & 2 ? size : -size, 0},
                                   .u = i & 1,
                                   .color = {1 / 255.0F, 0, 0, 1},
                                   .intensity = 1};
    }
    mote_batch *batch = scratch_memory(sizeof *batch);
    *batch = (mote_batch){.columns = 1, .rows = 1, .count = count, .corners = corners};
    return batch;
}

static int layers_drawn(void) {
    assert_int_equal(mote_gl_resolve(renderer), MOTE_OK);
    const Image picture = read_target();
    return image_pixel(&picture, WIDTH / 2, HEIGHT / 2)[0];
}

static void a_slice_fills_about_as_many_pixels_as_its_work(void **state) {
    const mote_batch *piles[] = {pile(200, 200), pile(200, 1e6F),
                                 stage_orient(pile(200, 200), 30, 2), ribbon_pile(200, 200), NULL};
    const mote_gl_look look = stage_look(0);
    for (size_t i = 0; piles[i]; i++) {
        assert_true(shot_begin(renderer, &target, &front, piles[i], &look));
        assert_int_equal(mote_gl_continue(renderer, 50.0 * PIXELS), MOTE_OK);
        const int layers = layers_drawn();
        assert_in_range(layers, 45, 50);
        assert_true(fabs(mote_gl_drawn(renderer)->share - layers / 200.0) < 0.01);
        assert_int_equal(mote_gl_continue(renderer, INFINITY), MOTE_OK);
        assert_int_equal(layers_drawn(), 200);
        assert_true(mote_gl_drawn(renderer)->share == 1);
    }
}

static void what_is_off_screen_is_sliced_too(void **state) {
    const Camera away = {
        .position = {999, 0, 10}, .target = {999, 0, 0}, .up = {0, 1, 0}, .height = 9};
    const mote_gl_look look = stage_look(0);
    assert_true(shot_begin(renderer, &target, &away, pile(50000, 1), &look));
    assert_int_equal(mote_gl_continue(renderer, 1000), MOTE_OK);
    assert_true(mote_gl_drawn(renderer)->share < 1);
    assert_int_equal(mote_gl_continue(renderer, INFINITY), MOTE_OK);
    assert_true(mote_gl_drawn(renderer)->share == 1);
}

static void thinning_spares_small_batches_and_counts_what_it_keeps(void **state) {
    mote_batch *batches = pile(1000, 9);
    mote_batch *small = pile(7, 9);
    batches->next = small;
    small->next = ribbon_pile(640, 9);
    mote_gl_look look = stage_look(0);
    look.most_in_batch = 40;
    assert_true(shot_draw(renderer, &target, &front, batches, &look));
    /* One sprite in 25, and 16 segments from each of 0, 256 and 512. */
    assert_int_equal(layers_drawn(), 40 + 7 + 48);
    const mote_gl_progress progress = *mote_gl_drawn(renderer);
    assert_int_equal(progress.kept, 40 + 7 + 48);
    assert_int_equal(progress.entries, 1647);
    assert_int_equal(progress.largest_batch, 1000);
}

/* The mean linear light that bloom adds to a picture of a dim square. */
static double glow_at(int side, float stretch) {
    const Camera camera = {.position = {0, 0, 10}, .up = {0, 1, 0}, .height = 8};
    const mote_batch *square = STAGE_ONE(MOTE_BLEND_ADDITIVE, 0, 0, 4, 0xa0a0a0, 1);
    mote_gl_look look = stage_look(0);
    look.hdr = true;
    look.stretch = stretch;
    double light[2] = {0};
    for (int i = 0; i < 2; i++) {
        look.bloom = 2.0F * (float)i;
        const Image picture = stage_draw_from(&camera, side, side, square, look);
        for (int p = 0; p < side * side; p++)
            light[i] += pow(picture.pixels[p * IMAGE_CHANNELS] / 255.0, 2.2);
    }
    return (light[1] - light[0]) / (side * side);
}

static void a_stretched_picture_keeps_its_glow(void **state) {
    const double full = glow_at(480, 1);
    assert_true(glow_at(120, 1) < 0.7 * full);
    const int sides[] = {336, 240, 168, 120};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++)
        assert_true(fabs(glow_at(sides[i], 480.0F / (float)sides[i]) / full - 1) < 0.05);
}

static void the_pace_finds_the_drivers_speed_and_falls_at_once(void **state) {
    Pace pace = {0};
    for (int i = 0; i < 8; i++) {
        const double before = pace_work(&pace);
        pace_learn(&pace, before / 1e9);
        assert_true(pace_work(&pace) <= 2 * before);
    }
    assert_true(fabs(pace_work(&pace) / (1e9 * PACE_SLICE_SECONDS) - 1) < 1e-9);
    pace_learn(&pace, pace_work(&pace) / 1e8);
    assert_true(fabs(pace_work(&pace) / (1e8 * PACE_SLICE_SECONDS) - 1) < 1e-9);
    pace_learn(&pace, 1000);
    assert_true(pace_work(&pace) == PACE_LEAST_WORK);
    for (int i = 0; i < 100; i++) pace_learn(&pace, 0);
    assert_true(pace_work(&pace) == PACE_MOST_WORK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slices_change_no_pixel),
        cmocka_unit_test(a_slice_fills_about_as_many_pixels_as_its_work),
        cmocka_unit_test(what_is_off_screen_is_sliced_too),
        cmocka_unit_test(thinning_spares_small_batches_and_counts_what_it_keeps),
        cmocka_unit_test(a_stretched_picture_keeps_its_glow),
        cmocka_unit_test(the_pace_finds_the_drivers_speed_and_falls_at_once),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
