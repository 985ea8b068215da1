/* The files that births depend on, as the program reads them. */
#include "app/dump_table.h"
#include "app/player/files/write_back.h"
#include "app/system/files/png.h"

static const char effect[] = "[params]\nwidth = 1\n[emitter a]\nburst = 5000\nplacement = even\n"
                             "shape = image\nimage = halves.png\nlength = $width\n";

static const char *write_halves(const char *folder, uint8_t right_alpha) {
    uint8_t pixels[] = {255, 255, 255, 255, 255, 255, 255, right_alpha};
    const char *path = scratch_text("%s/halves.png", folder);
    assert_int_equal(png_save(path, &(Image){2, 1, pixels}), 0);
    return path;
}

static void the_commands_read_the_image(void **state) {
    const char *folder = scratch_folder(), *path = scratch_write(folder, "a.ini", effect);
    const Outcome lacking = run_mote("check", path);
    assert_status(lacking, 1);
    assert_contains(lacking.err, "a.ini:7:9: error: image: cannot use the image");
    write_halves(folder, 64);
    assert_status(run_mote("check", path), 0);
    const DumpTable table = dump_table_of(run_mote("dump", path, "--time", "0.5"));
    size_t on_left = 0;
    for (size_t i = 0; i < table.count; i++) on_left += dump_value(&table.rows[i], "x") < 0;
    assert_in_range(on_left, 3995, 3999); /* 5000 * 255 / (255 + 64) */
}

static void the_image_is_watched_and_a_slider_can_be_saved(void **state) {
    const char *folder = scratch_folder(), *png = write_halves(folder, 64);
    Reloader reloader = {.path = scratch_write(folder, "a.ini", effect),
                         .load_scene = scene_load,
                         .options = mote_load_defaults()};
    assert_int_equal(reloader_load(&reloader, 0), MOTE_OK);
    reloader_accept(&reloader);
    assert_int_equal(reloader.playing.scene.file_count, 2);
    assert_string_equal(reloader.playing.scene.files[1], png);
    assert_null(write_back(&reloader, &(ParameterChange){"width", {3}, 1}, 1));
    assert_contains(scratch_read(reloader.path, NULL), "width = 3\n");
    reloader_close(&reloader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_commands_read_the_image),
        cmocka_unit_test(the_image_is_watched_and_a_slider_can_be_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
