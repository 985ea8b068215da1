/* What `make install` lays down. The Makefile has installed into the build folder's stage/. */
#include "app/cli/commands/commands.h"
#include "app/run.h"

#include <string.h>

static const char *staged(const char *name) {
    return built_path(scratch_text("stage/%s", name));
}

static void the_headers_are_c99_and_cpp(void **state) {
    const char *header = staged("include/mote_gl.h"); /* which includes mote.h */
    assert_status(run_program("cc", "-xc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror",
                              "-fsyntax-only", header),
                  0);
    assert_status(run_program("c++", "-xc++", "-std=c++11", "-pedantic", "-Wall", "-Wextra",
                              "-Werror", "-fsyntax-only", header),
                  0);
}

static void assert_exports_the_header(Outcome symbols, const char *library) {
    const char *header = scratch_read(staged(scratch_text("include/%s.h", library)), NULL);
    size_t count = 0;
    assert_status(symbols, 0);
    for (char *name = strtok(symbols.out, "\n"); name; name = strtok(NULL, "\n")) {
        if (strchr(name, ':')) continue; /* the name of an archive's member */
        name[strcspn(name, " ")] = '\0';
        if (strncmp(name, "mote_", 5) != 0) fail_msg("%s is exported", name);
        assert_contains(header, scratch_text("%s(", name));
        count++;
    }
    assert_int_equal(count, count_occurrences(header, "\nMOTE_API "));
}

static void each_library_exports_its_header_and_no_more(void **state) {
    for (const char *const *name = WORDS("mote", "mote_gl"); *name; name++) {
        const char *stem = staged(scratch_text("lib/lib%s", *name));
        assert_exports_the_header(
            run_program("nm", "-DP", "--defined-only", scratch_text("%s.so", stem)), *name);
        assert_exports_the_header(
            run_program("nm", "-gP", "--defined-only", scratch_text("%s.a", stem)), *name);
    }
}

static void the_renderer_brings_no_window_and_prints_nothing(void **state) {
    const char *dynamic = run_program("readelf", "-d", staged("lib/libmote_gl.so")).out;
    assert_contains(dynamic, "soname: [libmote_gl.so.0]");
    for (const char *const *banned = WORDS("libSDL", "libGL", "libEGL"); *banned; banned++)
        assert_lacks(dynamic, *banned);
    const char *needed = run_program("nm", "-DPu", staged("lib/libmote_gl.so")).out;
    assert_contains(needed, "\nmalloc");
    for (const char *const *banned = WORDS("exit", "printf", "puts", "stdout", "stderr"); *banned;
         banned++)
        assert_lacks(needed, scratch_text("\n%s@", *banned));
}

static void the_library_keeps_to_itself(void **state) {
    const char *dynamic = run_program("readelf", "-d", staged("lib/libmote.so")).out;
    assert_contains(dynamic, "soname: [libmote.so.0]");
    assert_true(scratch_exists(staged("lib/libmote.so.0")));
    assert_lacks(dynamic, "libSDL");
    assert_lacks(dynamic, "libGL");

    const char *needed = run_program("nm", "-DPu", staged("lib/libmote.so")).out;
    assert_contains(needed, "\nmalloc");
    for (const char *const *banned = WORDS("exit", "printf", "fprintf", "puts", "stderr", "time",
                                           "clock_gettime", "setlocale", "rand");
         *banned; banned++) {
        assert_lacks(needed, scratch_text("\n%s@", *banned));
    }
}

static void the_effects_and_textures_are_there(void **state) {
    for (size_t index = 0; mote_builtin_at(index); index++) {
        const mote_builtin *builtin = mote_builtin_at(index);
        size_t size = 0;
        scratch_read(staged(scratch_text("share/mote/%s", strchr(builtin->path, ':') + 1)), &size);
        assert_int_equal(size, builtin->size);
    }
    assert_status(run_program(staged("bin/mote"), "check", staged("share/mote/effects/fire.ini")),
                  0);
}

static void the_man_page_has_every_flag_and_no_warning(void **state) {
    const Outcome page = run_program("groff", "-k", "-man", "-ww", "-Tascii", "-P-cbu",
                                     staged("share/man/man1/mote.1"));
    assert_status(page, 0);
    assert_string_equal(page.err, "");
    for (size_t index = 0; all_commands[index]; index++) {
        for (size_t at = 0; command_flag_at(all_commands[index], at); at++) {
            assert_contains(page.out, command_flag_at(all_commands[index], at)->name);
        }
    }
}

static const char *completions(const char *shell, const char *installed, const char *line) {
    const char *folder = scratch_folder();
    scratch_write(folder, "mine.ini", "");
    scratch_write(folder, "minutes.txt", "");
    const char *driver = scratch_read(scratch_text("tests/tools/complete.%s", shell), NULL);
    const Outcome result = run_launch(
        (Launch){.words = WORDS(shell, scratch_write(scratch_folder(), "driver", driver),
                                staged(installed), scratch_text("%s %s", staged("bin/mote"), line)),
                 .folder = folder});
    assert_status(result, 0);
    return result.out;
}

static void both_shells_complete(void **state) {
    static const char *const cases[][2] = {
        {"ren", "render"},
        {"classic/fi", "classic/fire"},
        {"dump min", "mine.ini"},
        {"dump fire --ti", "--time"},
        {"dump fire --seed r", "random"},
        {"fire --paus", "--paused"},
        {"render fire -o minu", "minutes.txt"},
        {"new x --from classic/r", "classic/rainbow"},
        {"help gravity_", "gravity_over_life"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const char *line = cases[index][0];
        const char *wanted = scratch_text("%s\n", cases[index][1]);
        assert_string_equal(completions("bash", "share/bash-completion/completions/mote", line),
                            wanted);
        assert_string_equal(completions("zsh", "share/zsh/site-functions", line), wanted);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_headers_are_c99_and_cpp),
        cmocka_unit_test(each_library_exports_its_header_and_no_more),
        cmocka_unit_test(the_renderer_brings_no_window_and_prints_nothing),
        cmocka_unit_test(the_library_keeps_to_itself),
        cmocka_unit_test(the_effects_and_textures_are_there),
        cmocka_unit_test(the_man_page_has_every_flag_and_no_warning),
        cmocka_unit_test(both_shells_complete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
