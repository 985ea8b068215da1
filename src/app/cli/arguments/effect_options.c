/* Finds and loads an EFFECT, and turns the common flags into libmote's options. */
#include "app/cli/arguments/effect_options.h"

#include "app/system/os.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

ExitStatus effect_resolve(const char *name, const Arguments *arguments, const char **path) {
    struct stat about;
    const int error = stat(name, &about) == 0 ? 0 : errno;
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, name);
    *path = builtin && (error || S_ISDIR(about.st_mode)) ? builtin->path : name;
    if (builtin || !error) return EXIT_DONE;
    if (error != ENOENT) return say_error(EXIT_BAD_INPUT, "%s: %s", name, strerror(error));

    say_error(EXIT_BAD_INPUT, "no file or built-in effect is named '%s'", name);
    if (command_find(arguments->commands, name)) {
        say_hint("a command comes first, before any flag: mote %s ...", name);
        return EXIT_BAD_INPUT;
    }
    Spelling search = spelling_start(name, strlen(name));
    char nearest_file[PATH_MAX];
    suggest_effects(&search, nearest_file);
    if (!suggest_say(&search)) say_hint("'mote list' names the built-in effects");
    return EXIT_BAD_INPUT;
}

mote_load_options effect_load_options(const Arguments *arguments) {
    mote_load_options options = mote_load_defaults();
    options.reader = mote_file_reader(NULL);
    options.follows_links = true;
    options.overrides = arguments->common[COMMON_SET].texts;
    options.override_count = arguments->common[COMMON_SET].count;
    return options;
}

mote_instance_options effect_instance_options(const Arguments *arguments) {
    const FlagValue *seed = &arguments->common[COMMON_SEED];
    const FlagValue *threads = &arguments->common[COMMON_THREADS];
    const FlagValue *limit = &arguments->common[COMMON_MAX_PARTICLES];
    mote_instance_options options = mote_instance_defaults();
    options.has_seed = seed->given;
    /* A random seed has nine digits at most: short enough to copy, and allowed in a file. */
    options.seed = seed->is_word ? os_entropy() % (uint64_t)LIMIT_NUMBER : seed->whole;
    options.threads = threads->given ? (unsigned)threads->whole : os_processor_count();
    if (options.threads > LIMIT_THREADS) options.threads = LIMIT_THREADS;
    if (limit->given) options.max_particles = (size_t)limit->whole;
    if (seed->is_word) say("seed %" PRIu64, options.seed);
    return options;
}

ExitStatus effect_load_scene(const char *name, const Arguments *arguments, SceneLoader *loader,
                             Scene *scene) {
    *scene = (Scene){0};
    const char *path = NULL;
    const ExitStatus found = effect_resolve(name, arguments, &path);
    if (found != EXIT_DONE) return found;

    const mote_load_options options = effect_load_options(arguments);
    const mote_status status = loader(scene, path, &options, NULL);
    scene_print_diagnostics(scene, stderr);
    return status == MOTE_ERROR_INPUT ? EXIT_BAD_INPUT : say_failure(name, status);
}
