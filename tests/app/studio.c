#include "app/studio.h"

#include "app/stage.h"

#include <stb/stb_image_write.h>
#include <string.h>

static mote_gl *renderer;
static RenderTarget target;
static const char *folder;

int studio_open(void **state) {
    if (stage_open(state) != 0) return -1;
    folder = scratch_folder();
    renderer = stage_renderer();
    return renderer ? 0 : -1;
}

int studio_close(void **state) {
    target_free(&target);
    mote_gl_free(renderer);
    return stage_close(state);
}

void studio_write(const char *name, const char *text) {
    scratch_write(folder, name, text);
}

static void write_bytes(void *name, void *bytes, int size) {
    scratch_write_bytes(folder, name, bytes, (size_t)size);
}

void studio_write_image(const char *name, int width, int height, const uint32_t *rgba) {
    Image image = stage_image(width, height);
    for (int i = 0; i < width * height; i++)
        stage_paint(&image, i % width, i / width, 1, 1, rgba[i]);
    assert_true(stbi_write_png_to_func(write_bytes, (void *)name, width, height, IMAGE_CHANNELS,
                                       image.pixels, 0));
}

static Scene load(const char *text) {
    const char *camera = "[camera]\nposition = 0, 0, 10\ntarget = 0, 0, 0\nheight = 4\n";
    const char *whole = scratch_text("%s\n%s", text, strstr(text, "[camera]") ? "" : camera);
    Scene scene;
    if (scene_load(&scene, scratch_write(folder, "shot.ini", whole), NULL, NULL) != MOTE_OK)
        scene_print_diagnostics(&scene, stderr);
    assert_non_null(scene.effect);
    assert_null(shot_set_scene(renderer, &scene));
    return scene;
}

static void draw(const Camera *camera, const mote_batch *batches, mote_gl_look look, int slices) {
    if (!shot_draw(renderer, &target, camera, batches, &look))
        fail_msg("%s", shot_failure(renderer));
    if (slices == 0) return;
    const mote_gl_progress whole = *mote_gl_drawn(renderer);
    assert_true(shot_begin(renderer, &target, camera, batches, &look));
    while (mote_gl_drawn(renderer)->share < 1) {
        assert_int_equal(mote_gl_continue(renderer, (whole.work - whole.passes) / slices), MOTE_OK);
        assert_int_equal(mote_gl_resolve(renderer), MOTE_OK);
    }
}

Image studio_shoot(Shot shot) {
    Scene scene = load(shot.text);
    mote_instance *instance = NULL;
    assert_int_equal(mote_instance_create(scene.effect, NULL, &instance), MOTE_OK);
    assert_int_equal(mote_seek(instance, shot.time), MOTE_OK);
    const Camera camera = camera_from_settings(mote_instance_settings(instance));
    const mote_view view = camera_view(&camera);
    const mote_batch *batches = NULL;
    assert_int_equal(mote_draw(instance, &view, &batches), MOTE_OK);

    mote_gl_look look = mote_gl_look_defaults(mote_instance_settings(instance));
    look.backdrop = shot.more.backdrop;
    look.overdraw = shot.more.overdraw;
    look.precise = shot.more.precise;
    look.premultiplied = shot.more.premultiplied;
    const int side = shot.pixels ? shot.pixels : STUDIO_PIXELS;
    assert_true(target_resize(&target, side, side, GL_RGBA8));
    draw(&camera, batches, look, shot.slices);
    Image picture = stage_image(side, side);
    target_read(&target, &picture);
    mote_instance_free(instance);
    scene_free(&scene);
    return picture;
}

double studio_channel(Image picture, double x, double y, int channel) {
    const double column = (0.5 + x / STUDIO_SPAN) * picture.width - 0.5;
    const double row = (0.5 - y / STUDIO_SPAN) * picture.height - 0.5;
    double sum = 0;
    for (int down = (int)row; down <= (int)row + 1; down++) {
        for (int across = (int)column; across <= (int)column + 1; across++) {
            sum += image_pixel(&picture, across, down)[channel] * (1 - fabs(column - across)) *
                   (1 - fabs(row - down));
        }
    }
    return sum / 255;
}

double studio_area(Image picture, int channel) {
    return pixels_sum(picture, channel) / 255 * STUDIO_SPAN * STUDIO_SPAN / picture.width /
           picture.height;
}

void check_near(double value, double expected, double tolerance, const char *file, int line) {
    if (fabs(value - expected) <= tolerance) return;
    print_error("%g is not within %g of %g\n", value, tolerance, expected);
    _fail(file, line);
}
