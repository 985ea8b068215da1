/* `make deps`, and the check before a build, on a pretended machine. Its PATH holds a few of the
 * real tools, and scripts in place of the compiler, pkg-config, sudo and a package manager. */
#include "app/run.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *machine;

static void add_program(const char *name, const char *script) {
    const char *text = scratch_text("#!/bin/sh\nM='%s'\n%s\n", machine, script);
    assert_int_equal(chmod(scratch_write(machine, scratch_text("bin/%s", name), text), 0755), 0);
}

static void add_module(const char *name, const char *version) {
    scratch_write(machine, scratch_text("modules/%s", name), version);
}

static void take_away(const char *path) {
    assert_int_equal(unlink(scratch_text("%s/%s", machine, path)), 0);
}

/* It has all that the program needs. The manager logs its words, and then runs `supply`. */
static void make_machine(const char *system, const char *manager, const char *supply) {
    machine = scratch_folder();
    scratch_write(machine, "log", "");
    scratch_write(machine, "stb/stb_image.h", "/* stb_image - v2.27 - public domain\n");
    add_program("uname", scratch_text("echo %s", system));
    add_program("id", "echo 1000");
    add_program("sudo", "printf 'sudo ' >>$M/log; exec \"$@\"");
    add_program("cc", "case $* in *-E*) [ -f $M/stb/stb_image.h ] &&"
                      " echo \"# 1 \\\"$M/stb/stb_image.h\\\" 1 3\" ;; esac");
    add_program("pkg-config", "case $1 in --exists) [ -f $M/modules/$2 ] ;;"
                              " --modversion) cat $M/modules/$2 ;; esac");
    add_program("dpkg-query", "echo install ok installed");
    for (const char *const *name = WORDS("glad", "objcopy", "rpm"); *name; name++)
        add_program(*name, "");
    for (const char *const *name =
             WORDS("inih", "sdl2", "cglm", "expat", "zlib", "fontconfig", "egl");
         *name; name++) {
        add_module(*name, "2.0.14");
    }
    add_module("assimp", "5.0.1");
    add_module("jansson", "2.13.1");
    if (manager) {
        add_program(manager, scratch_text("[ $1 != -Q ] || exit 0; echo %s \"$*\" >>$M/log; %s",
                                          manager, supply));
    }
    const char link_tools[] = "for tool in sh make awk cat dirname env find getconf grep head mkdir"
                              " rm sed sort touch tr; do ln -s \"$(command -v $tool)\" $0; done";
    assert_status(run_program("sh", "-c", link_tools, scratch_text("%s/bin", machine)), 0);
}

static Outcome run_make(const char *words) {
    const char *command = scratch_text("make BUILD=%s/build %s", machine, words);
    return run_launch(
        (Launch){.words = WORDS("/bin/sh", "-c", command),
                 .environment = WORDS(scratch_text("PATH=%s/bin", machine), "CC", "MAKEFLAGS",
                                      "MAKELEVEL", "ASSIMP", "ONLY", "PKG_CONFIG", "UNCHECKED")});
}

/* With -q, make exits with 1 at the first thing that it would build, and with 2 on an error. */
static bool can_build(const char *goal) {
    return run_make(scratch_text("-q %s", goal)).status == 1;
}

static Outcome install_for(const char *goal) {
    const char *path = scratch_text("PATH=%s/bin", machine);
    return run_launch(
        (Launch){.words = WORDS("/bin/sh", "src/tools/packaging/deps.sh", "install", goal),
                 .environment = WORDS(path, "ASSIMP", "CC", "PKG_CONFIG")});
}

static const char *logged(void) {
    return scratch_read(scratch_text("%s/log", machine), NULL);
}

static void each_lack_is_named_with_its_package_before_anything_compiles(void **state) {
    static const char *const cases[][3] = {
        {"bin/cc", "  a C compiler", "gcc libc6-dev"},
        {"bin/pkg-config", "  pkg-config\n", "pkg-config"},
        {"bin/glad", "  glad\n", "python3-glad\n"},
        {"stb/stb_image.h", "  stb/stb_image.h 2.26 or later\n", "libstb-dev\n"},
        {"modules/inih", "  inih\n", "libinih-dev\n"},
        {"modules/sdl2", "  sdl2 2.0.14 or later\n", "libsdl2-dev\n"},
        {"modules/egl", "  egl 1.5 or later\n", "libegl-dev\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        make_machine("Linux", "apt-get", "");
        take_away(cases[i][0]);
        const Outcome result = run_make("run");
        assert_status(result, 2);
        assert_contains(result.err, scratch_text("lacks:\n%s", cases[i][1]));
        assert_contains(result.err, scratch_text("\n  sudo apt-get install %s", cases[i][2]));
        assert_int_equal(count_occurrences(result.err, "\n  "), 2);
        assert_string_equal(result.out, "");
    }
}

static void versions_compare_as_numbers(void **state) {
    make_machine("Linux", "apt-get", "");
    add_module("sdl2", "2.0.9");
    add_module("zlib", "1.2.11");
    scratch_write(machine, "stb/stb_image.h", "/* stb_image - v2.23 - public domain\n");
    const Outcome result = run_make("all");
    assert_contains(result.err, "sdl2 2.0.14 or later (this is 2.0.9)");
    assert_contains(result.err, "stb_image.h 2.26 or later (this is 2.23)");
    assert_lacks(result.err, "zlib");
}

static void a_goal_asks_only_for_what_it_needs(void **state) {
    make_machine("Linux", "apt-get", "");
    take_away("modules/sdl2");
    take_away("bin/glad");
    assert_true(can_build("lib"));
    assert_false(can_build("all"));
    take_away("bin/cc");
    take_away("bin/pkg-config");
    const Outcome result = run_make("clean");
    assert_status(result, 0);
    assert_string_equal(result.err, "");
}

static void each_manager_installs_only_what_is_missing(void **state) {
    static const char *const cases[][3] = {
        {"Linux", "apt-get", " install -y --no-install-recommends libinih-dev libsdl2-dev\n"},
        {"Linux", "dnf", "sudo dnf install -y inih-devel SDL2-devel\n"},
        {"Linux", "pacman", "sudo pacman -S --needed --noconfirm libinih sdl2-compat\n"},
        {"Darwin", "brew", "brew install inih sdl2\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        make_machine(cases[i][0], cases[i][1], "echo 3 >$M/modules/inih; echo 3 >$M/modules/sdl2");
        assert_status(install_for("run"), 0);
        assert_string_equal(logged(), "");
        take_away("modules/inih");
        take_away("modules/sdl2");
        assert_status(install_for("run"), 0);
        assert_contains(logged(), cases[i][2]);
        assert_lacks(logged(), "sudo brew");
        assert_true(can_build("run"));
    }
}

static void a_package_that_is_too_old_is_tried_once(void **state) {
    make_machine("Linux", "dnf", "echo 2.0.10 >$M/modules/sdl2");
    take_away("modules/sdl2");
    const Outcome result = install_for("run");
    assert_status(result, 1);
    assert_contains(result.err, "sdl2 2.0.14 or later (this is 2.0.10)");
    assert_string_equal(logged(), "sudo dnf install -y SDL2-devel\n");
}

static void what_has_no_package_comes_with_advice(void **state) {
    make_machine("Darwin", "brew", "");
    take_away("bin/glad");
    take_away("bin/objcopy");
    take_away("modules/egl");
    Outcome result = install_for("run");
    assert_status(result, 1);
    assert_string_equal(result.err,
                        "mote needs what this machine lacks:\n  glad; run: pipx install glad2\n");

    make_machine("Linux", NULL, NULL);
    take_away("modules/inih");
    result = install_for("lib");
    assert_status(result, 1);
    assert_contains(result.err, "  inih; install it");
}

static void assimp_is_used_if_it_is_there_and_needed_only_if_asked_for(void **state) {
    make_machine("Linux", "apt-get", "");
    assert_contains(run_make("-n all").out, "models/assimp.c");
    assert_lacks(run_make("-n all ASSIMP=no").out, "models/assimp.c");
    take_away("modules/assimp");
    assert_contains(run_make("-n all").out, "models/no_assimp.c");
    const Outcome result = run_make("all ASSIMP=yes");
    assert_status(result, 2);
    assert_contains(result.err, "sudo apt-get install libassimp-dev\n");
    assert_contains(run_make("all ASSIMP=0").err, "ASSIMP is yes or no");
}

static void an_assimp_that_is_too_old_counts_as_missing(void **state) {
    make_machine("Linux", "apt-get", "");
    add_module("assimp", "4.1.0");
    assert_contains(install_for("run").err, "mote will read no model files");
    assert_contains(run_make("-n all").out, "models/no_assimp.c");
    assert_contains(run_make("all ASSIMP=yes").err, "assimp 5.0 or later (this is 4.1.0)");
}

static void each_manager_tries_to_install_assimp_for_the_program(void **state) {
    static const char *const cases[][3] = {{"Linux", "apt-get", " libassimp-dev\n"},
                                           {"Linux", "dnf", " assimp-devel\n"},
                                           {"Linux", "pacman", " assimp\n"},
                                           {"Darwin", "brew", " assimp\n"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        make_machine(cases[i][0], cases[i][1], "exit 1"); /* It has no such package. */
        take_away("modules/assimp");
        assert_status(install_for("lib"), 0);
        assert_string_equal(logged(), "");
        assert_status(install_for("run"), 0);
        assert_contains(logged(), cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lack_is_named_with_its_package_before_anything_compiles),
        cmocka_unit_test(versions_compare_as_numbers),
        cmocka_unit_test(a_goal_asks_only_for_what_it_needs),
        cmocka_unit_test(each_manager_installs_only_what_is_missing),
        cmocka_unit_test(a_package_that_is_too_old_is_tried_once),
        cmocka_unit_test(what_has_no_package_comes_with_advice),
        cmocka_unit_test(assimp_is_used_if_it_is_there_and_needed_only_if_asked_for),
        cmocka_unit_test(an_assimp_that_is_too_old_counts_as_missing),
        cmocka_unit_test(each_manager_tries_to_install_assimp_for_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
