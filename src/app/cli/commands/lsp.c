/* mote lsp: the language server, which an editor starts. */
#include "app/cli/arguments/command.h"
#include "app/lsp/server.h"
#include "app/system/os.h"

enum { STDIO, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [STDIO] = {.name = "--stdio", .help = "accepted for the editors that pass it; changes nothing"},
};

static ExitStatus run(const Arguments *arguments) {
    (void)arguments;
    if (os_is_terminal(stdin)) say("mote lsp is for an editor to start. Ctrl+D ends it.");
    return server_run() ? EXIT_DONE : EXIT_BAD_INPUT;
}

const Command lsp_command = {
    .name = "lsp",
    .usage = "",
    .summary = "serve an editor with errors, completion and help",
    .description =
        "Speaks the Language Server Protocol on standard input and output. An editor starts it, "
        "and then shows mistakes as you type, with completion, help, colours and renaming. It "
        "exits with 0 if the editor has asked it to shut down, and otherwise with 1.",
    .examples = {"mote lsp"},
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
