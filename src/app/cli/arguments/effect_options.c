#include "app/cli/arguments/effect_options.h"

#include "app/cli/arguments/suggest.h"
#include "app/import/load.h"
#include "base/limits.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const Flag common_flags[COMMON_FLAG_COUNT] = {
    [COMMON_SEED] = {.name = "--seed",
                     .kind = FLAG_WHOLE,
                     .value_name = "N|random",
                     .words = {"random"},
                     .help = "use this seed instead of the effect's own"},
    [COMMON_THREADS] = {.name = "--threads",
                        .kind = FLAG_WHOLE,
                        .value_name = "N",
                        .low = 1,
                        .high = LIMIT_THREADS,
                        .help = "threads to simulate on; one for each processor by default"},
    [COMMON_MAX_PARTICLES] = {.name = "--max-particles",
                              .kind = FLAG_WHOLE,
                              .value_name = "N",
                              .low = 1,
                              .high = LIMIT_PARTICLES_HIGHEST,
                              .help = "limit on live particles plus trail points; 2^24 by default"},
    [COMMON_SET] = {.name = "--set",
                    .kind = FLAG_PAIR,
                    .value_name = "NAME=VALUE",
                    .repeats = true,
                    .help = "change a parameter (heat=2) or a key (flames.rate=50)"},
};

ExitStatus effect_resolve(const char *name, const char **path) {
    struct stat about;
    const int error = stat(name, &about) == 0 ? 0 : errno;
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, name);
    *path = builtin && (error || S_ISDIR(about.st_mode)) ? builtin->path : name;
    if (builtin || !error) return EXIT_DONE;
    if (error != ENOENT) return say_error(EXIT_BAD_INPUT, "%s: %s", name, strerror(error));

    say_error(EXIT_BAD_INPUT, "no file or built-in effect is named '%s'", name);
    if (command_find(name)) {
        say_hint("a command comes first, before any flag: mote %s ...", name);
        return EXIT_BAD_INPUT;
    }
    Suggestion nearest = suggestion_for(name);
    suggestion_offer_effects(&nearest);
    if (!suggestion_say(&nearest)) say_hint("'mote list' names the built-in effects");
    return EXIT_BAD_INPUT;
}

mote_load_options effect_load_options(const Arguments *given) {
    mote_load_options options = mote_load_defaults();
    options.reader = mote_file_reader(NULL);
    options.overrides = given->common[COMMON_SET].texts;
    options.override_count = given->common[COMMON_SET].count;
    return options;
}

/* Nine digits at most: short enough to copy, and within what a file's `seed` takes. */
static uint64_t random_seed(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const uint64_t moment = (uint64_t)now.tv_sec << 30 | (uint64_t)now.tv_nsec;
    const uint64_t mixed = (moment ^ (uint64_t)getpid() << 40) * UINT64_C(0x9e3779b97f4a7c15);
    return (mixed >> 24) % (uint64_t)LIMIT_NUMBER;
}

static unsigned processor_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    if (count < 1) return 1;
    return count < LIMIT_THREADS ? (unsigned)count : LIMIT_THREADS;
}

mote_instance_options effect_instance_options(const Arguments *given) {
    const FlagValue *seed = &given->common[COMMON_SEED];
    const FlagValue *threads = &given->common[COMMON_THREADS];
    const FlagValue *limit = &given->common[COMMON_MAX_PARTICLES];
    mote_instance_options options = mote_instance_defaults();
    options.has_seed = seed->given;
    options.seed = seed->is_word ? random_seed() : seed->whole;
    options.threads = threads->given ? (unsigned)threads->whole : processor_count();
    if (limit->given) options.max_particles = (size_t)limit->whole;
    if (seed->is_word) say("seed %" PRIu64, options.seed);
    return options;
}

ExitStatus effect_load_scene(const char *name, const Arguments *given, Scene *loaded) {
    *loaded = (Scene){0};
    const char *path = NULL;
    const ExitStatus found = effect_resolve(name, &path);
    if (found != EXIT_DONE) return found;

    const mote_load_options options = effect_load_options(given);
    const mote_status status = import_load_scene(loaded, path, &options, &(Scene){0});
    scene_print_diagnostics(loaded, stderr);
    return status == MOTE_ERROR_INPUT ? EXIT_BAD_INPUT : say_failure(name, status);
}
