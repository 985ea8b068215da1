/* mote play: effects in a window, reloaded on every save. */
#include "app/cli/arguments/effect_options.h"

#include "app/import/load.h"
#include "app/player/player.h"
#include "app/system/os.h"
#include "render/surfaces/shader_check.h"

enum { SIZE, FULLSCREEN, FULL_RESOLUTION, TIME, PAUSED, QUIT_AFTER, EDITOR_PIPE, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [SIZE] = {.name = "--size", TAKES_PIXELS, .fallback = "960x720", .help = "size of the window"},
    [FULLSCREEN] = {.name = "--fullscreen", .help = "fill the screen"},
    [FULL_RESOLUTION] = {.name = "--full-resolution",
                         .help = "never lower the resolution to keep up 30 frames a second"},
    [TIME] = {.name = "--time", TAKES_SECONDS, .fallback = "0", .help = "the moment to start at"},
    [PAUSED] = {.name = "--paused", .help = "start paused"},
    [QUIT_AFTER] = {.name = "--quit-after",
                    TAKES_SECONDS,
                    .help = "close the window after this much real time"},
    [EDITOR_PIPE] = {.name = "--editor-pipe",
                     .help = "take the effect from 'mote lsp', which passes this itself"},
};

static ExitStatus list_effects(const Arguments *arguments, Playlist *playlist) {
    if (arguments->operand_count == 0) {
        const char *cause = playlist_add_builtins(playlist);
        return cause ? say_error(EXIT_ENVIRONMENT, "%s", cause) : EXIT_DONE;
    }
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *path = NULL;
        const ExitStatus found = effect_resolve(arguments->operands[i], arguments, &path);
        if (found != EXIT_DONE) return found;
        const char *cause = playlist_add(playlist, path);
        if (cause) return say_error(EXIT_BAD_INPUT, "%s: %s", path, cause);
    }
    playlist->current = 0;
    return EXIT_DONE;
}

static ExitStatus await_effect(const Arguments *arguments, EditorLink *editor, Playlist *playlist) {
    if (arguments->operand_count > 0 || os_is_terminal(stdin))
        return say_error(EXIT_BAD_USAGE, "--editor-pipe takes its effect from 'mote lsp' alone");
    editor->channel = channel_on_standard_streams();
    const char *path = editor_link_await_effect(editor);
    if (!path) return say_error(EXIT_BAD_INPUT, "standard input has named no effect to play");
    const char *cause = playlist_add(playlist, path);
    return cause ? say_error(EXIT_BAD_INPUT, "%s: %s", path, cause) : EXIT_DONE;
}

/* The player loads with its window's context current. */
static mote_status load_and_check(Scene *scene, const char *path, const mote_load_options *options,
                                  const Scene *earlier) {
    const mote_status status = import_load_scene(scene, path, options, earlier);
    return status == MOTE_OK ? shader_check_scene(scene, earlier) : status;
}

static ExitStatus play(const Arguments *arguments, Playlist *playlist, EditorLink *editor) {
    const FlagValue *values = arguments->values;
    const PlayerOptions options = {
        .playlist = playlist,
        .editor = editor,
        .loader = load_and_check,
        .load = effect_load_options(arguments),
        .instance = effect_instance_options(arguments),
        .width = values[SIZE].width,
        .height = values[SIZE].height,
        .fullscreen = values[FULLSCREEN].given,
        .full_resolution = values[FULL_RESOLUTION].given,
        .paused = values[PAUSED].given,
        .time = values[TIME].number,
        .quit_after = values[QUIT_AFTER].given ? values[QUIT_AFTER].number : -1,
        .terminal = {say, say_dropped_births},
    };
    char cause[PLAYER_CAUSE_BYTES];
    switch (player_run(&options, cause)) {
    case PLAYER_DONE: return EXIT_DONE;
    case PLAYER_NEVER_PLAYED: return EXIT_BAD_INPUT;
    case PLAYER_NO_DISPLAY: say_error(EXIT_ENVIRONMENT, "there is no display to play on"); break;
    case PLAYER_NO_WINDOW: say_error(EXIT_ENVIRONMENT, "cannot open a window: %s", cause); break;
    }
    say_hint("'mote render EFFECT --time 1 -o out.png' needs no display");
    return EXIT_ENVIRONMENT;
}

static ExitStatus run(const Arguments *arguments) {
    Playlist playlist = {0};
    EditorLink link = {0}, *editor = arguments->values[EDITOR_PIPE].given ? &link : NULL;
    ExitStatus status =
        editor ? await_effect(arguments, editor, &playlist) : list_effects(arguments, &playlist);
    if (status == EXIT_DONE) status = play(arguments, &playlist, editor);
    editor_link_free(&link);
    playlist_free(&playlist);
    return status;
}

const Command play_command = {
    .name = "play",
    .usage = "[EFFECT...]",
    .summary = "play in a window, and reload on every save",
    .description = "Plays an effect, and shows each save of it, its includes or its textures at "
                   "once, at the same moment. After a broken save the last good version plays on.\n"
                   "With several effects, a folder, or nothing (the built-ins), [ and ] move "
                   "between them. H lists every key.",
    .examples = {"mote play fire.ini", "mote play explosion --time 0.25 --paused",
                 "mote play effects/"},
    .operands = OPERAND_EFFECT,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
