/* Another tool's file in the real window, reloaded as it and its image change. */
#include "app/desktop.h"
#include "app/foreign.h"

static bool shows(uint32_t color) {
    return screen_find(whole_screen, color, 2).count > 2000;
}

static void test_a_foreign_file_reloads(void **state) {
    const char *folder = scratch_folder();
    const char *source = foreign_plist("textureFileName=paint.png maxParticles=20");
    const char *path = scratch_write(folder, "block.plist", source);
    foreign_write_png(folder, "paint.png", 2, 2, 0xffff00ff);
    Process *player =
        desktop_start((Launch){.words = WORDS(mote_path(), "play", path, "--size", "640x480")});
    await_screen(shows(0xffff00));

    foreign_write_png(folder, "paint.png", 2, 2, 0x00ffffff);
    await_screen(shows(0x00ffff));

    scratch_write_bytes(folder, "block.plist", source, 300);
    process_await(player, "error: the file is cut off", 1);
    scratch_write(
        folder, "block.plist",
        foreign_plist(
            "textureFileName=paint.png maxParticles=20 startColorBlue=0 finishColorBlue=0"));
    await_screen(shows(0x00ff00));

    desktop_do("key", "Escape");
    assert_status(process_finish(player, 0), 0);
    assert_string_equal(scratch_list(folder), "block.plist paint.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {desktop_test(test_a_foreign_file_reloads)};
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
