/* Loading an effect and its images as one transaction. */
#include "app/pixels.h"
#include "app/system/files/png.h"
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

static void the_image_of_every_map_is_loaded(void **state) {
    const char *folder = scratch_folder();
    for (const char *const *name = WORDS("a", "b", "c", "d", "e", "f"); *name; name++)
        write_red_png(folder, scratch_text("%s.png", *name));
    const char *path =
        scratch_write(folder, "a.ini",
                      "[texture t]\nfile = f.png\n[emitter]\nrate = 1\nwarp = a.png\n"
                      "mask = b.png, c.png\ndissolve = 0.5\ndissolve_texture = d.png\n"
                      "lit = yes\nnormal_map = e.png\ntexture = none\n"
                      "trail = 1\ntrail_texture = t\n");
    Scene scene;
    assert_int_equal(scene_load(&scene, path, NULL, NULL), MOTE_OK);
    assert_int_equal(scene.image_count, 6);
    assert_int_equal(scene.file_count, 7);
    for (size_t i = 0; i < 6; i++) assert_pixel(scene.images[i], 0, 0, 0xff0000ff, 0);
    scene_free(&scene);
}

static void a_region_outside_its_image_is_one_error_on_its_own_line(void **state) {
    const char *folder = scratch_folder();
    uint8_t pixels[4 * 2 * IMAGE_CHANNELS] = {0};
    assert_int_equal(png_save(scratch_text("%s/atlas.png", folder), &(Image){4, 2, pixels}), 0);
    static const char *const cases[][2] = {
        {"1, 1, 3, 1", NULL}, {"2, 1, 3, 1", "5, 2"}, {"1, 1, 3, 2", "4, 3"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *text = scratch_text("[texture t]\nfile = atlas.png\nregion = %s\n"
                                        "[emitter a]\nrate = 1\nmask = t\n"
                                        "[emitter b]\nrate = 1\ntrail = 1\ntrail_warp = t\n",
                                        cases[i][0]);
        const Outcome checked = run_mote("check", scratch_write(folder, "a.ini", text));
        assert_status(checked, cases[i][1] != NULL);
        if (!cases[i][1]) continue;
        assert_contains(checked.err,
                        scratch_text("a.ini:3:10: error: region: it reaches to %s, but "
                                     "'atlas.png' is 4x2 pixels",
                                     cases[i][1]));
        assert_int_equal(count_occurrences(checked.err, "error:"), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_come_with_the_effect_and_are_watched),
        cmocka_unit_test(bad_images_are_reported_among_other_mistakes_in_file_order),
        cmocka_unit_test(images_are_read_through_the_reader),
        cmocka_unit_test(a_pipe_or_a_folder_is_no_texture),
        cmocka_unit_test(any_other_file_is_no_supported_image),
        cmocka_unit_test(past_the_limit_missing_images_are_only_counted),
        cmocka_unit_test(the_image_of_every_map_is_loaded),
        cmocka_unit_test(a_region_outside_its_image_is_one_error_on_its_own_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
