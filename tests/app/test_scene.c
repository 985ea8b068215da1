/* Loading an effect and its images as one transaction. */
#include "app/pixels.h"
#include "app/system/png.h"
#include "assets/scene.h"

#include <string.h>
#include <sys/stat.h>

static const char *write_red_png(const char *folder, const char *name) {
    uint8_t red[IMAGE_CHANNELS] = {255, 0, 0, 255};
    const char *path = scratch_text("%s/%s", folder, name);
    assert_int_equal(png_save(path, &(Image){1, 1, red}), 0);
    return path;
}

static void images_come_with_the_effect_and_are_watched(void **state) {
    const char *folder = scratch_folder();
    const char *png = write_red_png(folder, "art/red.png");
    const char *path = scratch_write(folder, "a.ini",
                                     "[emitter a]\nrate = 1\ntexture = ring\n"
                                     "[emitter b]\nrate = 1\ntexture = art/red.png\n");
    Scene scene;
    assert_int_equal(scene_load(&scene, path, NULL, NULL), MOTE_OK);
    assert_int_equal(scene.diagnostic_count, 0);
    assert_int_equal(scene.image_count, 2);
    assert_pixel(scene.images[1], 0, 0, 0xff0000ff, 0);
    assert_int_equal(scene.file_count, 2);
    assert_string_equal(scene.files[0], path);
    assert_string_equal(scene.files[1], png);
    scene_free(&scene);

    assert_int_equal(scene_load(&scene, "builtin:effects/fire.ini", NULL, NULL), MOTE_OK);
    assert_int_equal(scene.file_count, 0);
    scene_free(&scene);
}

static void bad_images_are_reported_among_other_mistakes_in_file_order(void **state) {
    const char *folder = scratch_folder();
    size_t size = 0;
    const char *whole = scratch_read(write_red_png(folder, "whole.png"), &size);
    scratch_write_bytes(folder, "half.png", whole, size - 9);
    const char *path = scratch_write(folder, "a.ini",
                                     "[emitter a]\nrate = 1\ntexture = gone.png\nsped = 1\n"
                                     "[emitter b]\nrate = 1\ntexture = half.png\nlfie = 1\n");
    Scene scene;
    assert_int_equal(scene_load(&scene, path, NULL, NULL), MOTE_ERROR_INPUT);
    assert_null(scene.effect);
    assert_int_equal(scene.image_count, 0);
    assert_int_equal(scene.error_count, 4);
    const size_t lines[] = {3, 4, 7, 8};
    for (size_t i = 0; i < 4; i++) assert_int_equal(scene.diagnostics[i].place.line, lines[i]);
    assert_contains(scene.diagnostics[0].message, "no such file");
    assert_contains(scene.diagnostics[0].hint, scratch_text("%s/gone.png", folder));
    assert_contains(scene.diagnostics[2].message, "cut off");
    assert_int_equal(scene.file_count, 3);
    scene_free(&scene);
}

static const char *open_in_memory(void *user, const char *path, size_t size_limit,
                                  mote_file *file) {
    static const char text[] = "[emitter]\nrate = 1\ntexture = packed.png\n";
    *file = strstr(path, ".ini") ? (mote_file){text, sizeof text - 1, NULL} : *(mote_file *)user;
    return NULL;
}

static void images_are_read_through_the_reader(void **state) {
    mote_file png = {0};
    png.bytes = scratch_read(write_red_png(scratch_folder(), "red.png"), &png.size);
    mote_load_options options = mote_load_defaults();
    options.reader = (mote_reader){.open = open_in_memory, .user = &png};
    Scene scene;
    assert_int_equal(scene_load(&scene, "archive/a.ini", &options, NULL), MOTE_OK);
    assert_pixel(scene.images[0], 0, 0, 0xff0000ff, 0);
    scene_free(&scene);
}

static void a_pipe_or_a_folder_is_no_texture(void **state) {
    const char *folder = scratch_folder();
    assert_int_equal(mkfifo(scratch_text("%s/pipe.png", folder), 0600), 0);
    scratch_write(folder, "folder.png/file", "");
    Outcome checked =
        run_mote("check", scratch_write(folder, "a.ini",
                                        "[emitter a]\nrate = 1\ntexture = pipe.png\n"
                                        "[emitter b]\nrate = 1\ntexture = folder.png\n"));
    assert_status(checked, 1);
    assert_contains(checked.err, "a.ini:3:11: error: cannot load texture 'pipe.png'");
    assert_contains(checked.err, "a.ini:6:11: error: cannot load texture 'folder.png'");
}

static void any_other_file_is_no_supported_image(void **state) {
    static const char files[][40] = {"<?xml version=\"1.0\"?>\n<svg/>",
                                     "<svg",
                                     "<particleEmitterConfig/>",
                                     "bplist00",
                                     "Untitled\n- Delay -\nactive: false\n",
                                     "RIFF\x20\0\0\0WEBPVP8L",
                                     "GIF89a",
                                     "\0\0\1\0\1\0\x10\x10", /* an icon */
                                     "some notes"};
    const char *folder = scratch_folder();
    const char *path = scratch_write(folder, "a.ini", "[emitter]\nrate = 1\ntexture = x.svg\n");
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        scratch_write_bytes(folder, "x.svg", files[i], sizeof files[i]);
        const Outcome checked = run_mote("check", path);
        assert_status(checked, 1);
        assert_contains(checked.err, "a.ini:3:11: error: cannot load texture 'x.svg': it is not a "
                                     "supported image: not a PNG, BMP, JPEG or TGA file");
        assert_int_equal(count_occurrences(checked.err, "error"), 1);
    }
}

static void past_the_limit_missing_images_are_only_counted(void **state) {
    const char *text = "";
    for (int i = 0; i < 230; i++)
        text = scratch_text("%s[emitter e%d]\nrate = 1\ntexture = %d.png\n", text, i, i);
    Outcome checked = run_mote("check", scratch_write(scratch_folder(), "a.ini", text));
    assert_int_equal(count_occurrences(checked.err, "cannot load texture"), 200);
    assert_contains(checked.err, "30 more textures");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_come_with_the_effect_and_are_watched),
        cmocka_unit_test(bad_images_are_reported_among_other_mistakes_in_file_order),
        cmocka_unit_test(images_are_read_through_the_reader),
        cmocka_unit_test(a_pipe_or_a_folder_is_no_texture),
        cmocka_unit_test(any_other_file_is_no_supported_image),
        cmocka_unit_test(past_the_limit_missing_images_are_only_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
