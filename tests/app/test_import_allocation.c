/* Each allocation of an import, refused in turn. A sanitizer build finds what that leaks.
 *
 * The Makefile has the linker send this program's calls of NAME to __wrap_NAME. A call into another
 * library counts as one allocation, however many it makes: stb does not survive losing each. */
#include "app/cli/arguments/arguments.h"
#include "app/cli/commands/commands.h"
#include "app/foreign.h"
#include "app/import/load.h"

#include <errno.h>
#include <expat.h>
#include <fcntl.h>
#include <locale.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* How many more calls there are until the one to refuse, that one included. */
static _Atomic long countdown;

/* How many of the wrapped calls this thread is inside. */
static _Thread_local int depth;

#define REFUSABLE(type, name, parameters, values, refusal)                                         \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        if (depth == 0 && --countdown == 0) {                                                      \
            errno = ENOMEM;                                                                        \
            return refusal;                                                                        \
        }                                                                                          \
        depth++;                                                                                   \
        type result = __real_##name values;                                                        \
        depth--;                                                                                   \
        return result;                                                                             \
    }

// clang-format off
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
REFUSABLE(void *, malloc, (size_t size), (size), NULL)
REFUSABLE(void *, calloc, (size_t count, size_t size), (count, size), NULL)
REFUSABLE(void *, realloc, (void *old, size_t size), (old, size), NULL)
REFUSABLE(char *, strdup, (const char *text), (text), NULL)
REFUSABLE(FILE *, open_memstream, (char **text, size_t *size), (text, size), NULL)
REFUSABLE(locale_t, newlocale, (int mask, const char *name, locale_t base), (mask, name, base), 0)
REFUSABLE(XML_Parser, XML_ParserCreate, (const char *encoding), (encoding), NULL)
REFUSABLE(int, inflateInit2_, (z_stream *stream, int bits, const char *version, int size),
          (stream, bits, version, size), Z_MEM_ERROR)
REFUSABLE(stbi_uc *, stbi_load_from_callbacks,
          (const stbi_io_callbacks *from, void *user, int *x, int *y, int *has, int wanted),
          (from, user, x, y, has, wanted), NULL)
REFUSABLE(int, stbi_info_from_callbacks,
          (const stbi_io_callbacks *from, void *user, int *x, int *y, int *has),
          (from, user, x, y, has), 0)
REFUSABLE(int, stbi_write_png_to_func,
          (stbi_write_func *to, void *user, int x, int y, int has, const void *pixels, int stride),
          (to, user, x, y, has, pixels, stride), 0)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
// clang-format on

/* Ends the countdown, and says whether it got as far as a refusal. */
static bool was_refused(void) {
    const bool refused = countdown <= 0;
    countdown = 0;
    return refused;
}

/* Between them: embedded, named, missing and composed images, warnings, and an error. */
static const char *const *sources(void) {
    const char *folder = scratch_folder();
    foreign_write_png(folder, "red.png", 4, 4, 0xff000080);
    foreign_write_png(folder, "green.png", 8, 16, 0x00ff00ff);
    scratch_write(folder, "cells.p",
                  foreign_gdx(WORDS("Emission: 0 0 9 9", "Life Offset: 0 0 50 50",
                                    "Spawn Shape: line", "Spawn Width: 0 0 9 9 / 0 0, 1 1",
                                    "Options: random", "Images: red.png lost.png green.png")));
    scratch_write(folder, "wrong.plist", foreign_plist("speed=fast"));
    return scratch_glob(scratch_text(
        FIXTURES "/*.p " FIXTURES "/*.pex " FIXTURES "/*.plist %s/*.p %s/*.plist", folder, folder));
}

enum { NOT_REFUSED = -1 }; /* as a status: there were fewer calls than that */

/* `mote import SOURCE -o FOLDER`, run within this program. */
static Outcome import_refusing(long call, const char *source, const char *folder) {
    static const char *log_path;
    if (!log_path) log_path = scratch_write(scratch_folder(), "log", "");
    const int log = open(log_path, O_WRONLY | O_TRUNC), former = dup(STDERR_FILENO);
    assert_true(log >= 0 && former >= 0);
    Arguments given;
    char *const words[] = {(char *)source, "-o", (char *)folder};
    assert_int_equal(arguments_parse(all_commands, &import_command, words, 3, &given), EXIT_DONE);
    dup2(log, STDERR_FILENO);
    countdown = call;
    const ExitStatus status = import_command.run(&given);
    const bool refused = was_refused();
    dup2(former, STDERR_FILENO);
    close(former);
    close(log);
    arguments_free(&given);
    return (Outcome){.status = refused ? (int)status : NOT_REFUSED,
                     .err = scratch_read(log_path, NULL)};
}

static void an_import_says_that_memory_ran_out_and_writes_nothing(void **state) {
    for (const char *const *source = sources(); *source; source++) {
        const char *folder = scratch_folder();
        for (long call = 1;; call++) {
            const Outcome result = import_refusing(call, *source, folder);
            if (result.status == NOT_REFUSED && call > 10) break;
            if (result.status != EXIT_ENVIRONMENT || !strstr(result.err, "memory")) {
                fail_msg("%s, without allocation %ld:\n%s", *source, call, result.err);
            }
            assert_string_equal(scratch_list(folder), "");
        }
    }
}

/* The embedded image is read through a second conversion. */
static void a_source_is_not_played_with_parts_missing(void **state) {
    for (long call = 1;; call++) {
        Scene scene;
        countdown = call;
        const mote_status status =
            import_load_scene(&scene, FIXTURES "/embers.pex", NULL, &(Scene){0});
        const bool refused = was_refused();
        assert_int_equal(status, refused ? MOTE_ERROR_MEMORY : MOTE_OK);
        for (size_t i = 0; i < scene.diagnostic_count; i++) {
            assert_lacks(scene.diagnostics[i].message, "no such");
        }
        scene_free(&scene);
        if (!refused) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_import_says_that_memory_ran_out_and_writes_nothing),
        cmocka_unit_test(a_source_is_not_played_with_parts_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
