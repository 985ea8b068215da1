/* What commands write beside the file that was named, and what they write to standard output. */
#include "app/foreign.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define SHEET "render", "fire", "--sheet", "2x1", "--size", "8x8", "--to", "0.1"

static void a_sheet_replaces_no_other_json(void **state) {
    const char *const *others =
        WORDS("", "{\"level\": 3}", "not JSON", "{\"frames\": [], \"meta\": {\"app\": \"other\"}}",
              "{\"frames\": 1, \"saved\": {\"meta\": {\"app\": \"mote\"}}}",
              "{\"frames\": 1, \"meta\": {}, \"app\": \"mote\"}", "{\"meta\": {\"app\": \"mote\"}}",
              "{\"frames\": \"\\\"meta\\\": {\\\"app\\\": \\\"mote\\\"}\"}", "{\"frames\\");
    for (; *others; others++) {
        const char *folder = scratch_folder();
        const char *json = scratch_write(folder, "boom.json", *others);
        const Outcome result = run_mote_in(folder, SHEET, "-o", "boom.png");
        assert_status(result, 1);
        assert_contains(result.err, "will not replace boom.json");
        assert_string_equal(scratch_read(json, NULL), *others);
        assert_string_equal(scratch_list(folder), "boom.json");
    }
}

static void a_sheet_replaces_a_sheets_json_however_it_is_laid_out(void **state) {
    const char *folder = scratch_folder();
    const char *name = "b\"}.png", *path = scratch_text("%s/b\"}.json", folder);
    assert_status(run_mote_in(folder, SHEET, "-o", name), 0);
    const char *written = scratch_read(path, NULL);
    assert_status(run_mote_in(folder, SHEET, "-o", name), 0);
    scratch_write(folder, "b\"}.json",
                  "{\"meta\":{\"size\":{},\"app\"\r\n:\t\"mote\"},\"a\\\"}\":[{}],\"frames\":{}}");
    assert_status(run_mote_in(folder, SHEET, "-o", name), 0);
    assert_string_equal(scratch_read(path, NULL), written);
}

static void a_chosen_name_avoids_a_json_file_too(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "fire.json", "{}");
    assert_status(run_mote_in(folder, SHEET), 0);
    assert_string_equal(scratch_list(folder), "fire-2.json fire-2.png fire.json");
}

static void no_numbered_frame_replaces_a_texture(void **state) {
    const char *folder = scratch_folder();
    foreign_write_png(folder, "v20031.png", 1, 1, 0xff0000ff);
    scratch_write(folder, "a.ini", "[emitter]\nrate = 1\ntexture = v20031.png\n");
#define FRAMES "render", "a.ini", "--size", "8x8", "--fps", "1", "-o", "v2%03d1.png"
    const Outcome result = run_mote_in(folder, FRAMES, "--to", "4");
    assert_status(result, 2);
    assert_contains(result.err, "will not replace v20031.png");
    assert_string_equal(scratch_list(folder), "a.ini v20031.png");
    assert_status(run_mote_in(folder, FRAMES, "--to", "3"), 0);
}

static void every_command_is_silent_at_a_closed_pipe_but_not_at_a_full_disk(void **state) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    const int full = open("/dev/full", O_WRONLY);
    const char *mote = mote_path();
    const char *const *lines[] = {
        WORDS(mote, "render", "fire", "--size", "8x8", "--to", "0.1", "-o", "-"),
        WORDS(mote, "import", FIXTURES "/spring.p"),
        WORDS(mote, "bench", "fire", "--seconds", "0.01"),
        WORDS(mote, "list", "--textures", "--long"),
        WORDS(mote, "render", "--help"),
        WORDS(mote, "--version")};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        const Outcome left = run_launch((Launch){.words = lines[i], .output = ends[1]});
        assert_status(left, 0);
        assert_string_equal(left.err, run_launch((Launch){.words = lines[i]}).err);
        const Outcome stuck = run_launch((Launch){.words = lines[i], .output = full});
        assert_status(stuck, 3);
        assert_contains(stuck.err, "standard output: No space left on device");
    }
    close(full);
    close(ends[1]);
}

static bool is_grey(const mote_builtin *texture) {
    Image image;
    char cause[CAUSE_BYTES];
    assert_int_equal(image_decode(&image, texture->bytes, texture->size, cause), MOTE_OK);
    bool grey = true;
    for (size_t i = 0; i < image_bytes(&image); i += IMAGE_CHANNELS)
        grey &= image.pixels[i] == image.pixels[i + 1] && image.pixels[i] == image.pixels[i + 2];
    image_free(&image);
    return grey;
}

static void each_texture_is_described_and_is_as_grey_as_the_list_says(void **state) {
    char *line = strtok(run_mote("list", "--textures", "--long").out, "\n");
    for (size_t i = 0; mote_builtin_at(i); i++) {
        const mote_builtin *texture = mote_builtin_at(i);
        if (texture->kind != MOTE_BUILTIN_TEXTURE) continue;
        char name[32], tint[16], description[80];
        assert_non_null(line);
        assert_int_equal(sscanf(line, "%31s %15s %79s", name, tint, description), 3);
        assert_string_equal(name, texture->name);
        assert_string_equal(tint, is_grey(texture) ? "grey" : "coloured");
        line = strtok(NULL, "\n");
    }
    assert_null(line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_replaces_no_other_json),
        cmocka_unit_test(a_sheet_replaces_a_sheets_json_however_it_is_laid_out),
        cmocka_unit_test(a_chosen_name_avoids_a_json_file_too),
        cmocka_unit_test(no_numbered_frame_replaces_a_texture),
        cmocka_unit_test(every_command_is_silent_at_a_closed_pipe_but_not_at_a_full_disk),
        cmocka_unit_test(each_texture_is_described_and_is_as_grey_as_the_list_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
