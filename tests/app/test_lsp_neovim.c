/* Runs neovim_session.lua in the real Neovim, whose own client talks to the server. */
#include "app/run.h"

static void neovim_edits_an_effect_with_the_server(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "part.ini", "[params]\nheat = 1\n\n[emitter]\nrate = 10 * $heat\n");
    scratch_write(folder, "main.ini", "[include part]\nfile = part.ini\n$heat = 2\n");
    scratch_write(folder, "session.lua", scratch_read("tests/app/neovim_session.lua", NULL));
    const Outcome result =
        run_launch((Launch){.words = WORDS("nvim", "--headless", "--clean", "-n", "main.ini", "-c",
                                           "luafile session.lua", "-c", "cquit"),
                            .folder = folder,
                            .environment = WORDS(scratch_text("MOTE=%s", mote_path()),
                                                 scratch_text("XDG_CACHE_HOME=%s", folder),
                                                 scratch_text("XDG_STATE_HOME=%s", folder),
                                                 scratch_text("XDG_DATA_HOME=%s", folder))});
    assert_status(result, 0);
    assert_string_equal(scratch_read(scratch_text("%s/main.ini", folder), NULL),
                        "[include part]\nfile  = part.ini\n$glow = 2\n\n[emitter sparks]\n"
                        "rate           = 5          ; \xF0\x9F\x94\xA5\nblend          = "
                        "additive\nsize_over_life = 0, 2\n");
    assert_string_equal(scratch_read(scratch_text("%s/part.ini", folder), NULL),
                        "; unsaved\n[params]\nglow = 1\n\n[emitter]\nrate = 10 * $glow\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(neovim_edits_an_effect_with_the_server)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
