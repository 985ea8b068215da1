/* Help, and what a mistyped command line gets. */
#include "app/cli/arguments/arguments.h"
#include "app/cli/commands/commands.h"
#include "app/run.h"

#include <string.h>

static void version_and_overview_go_to_standard_output(void **state) {
    assert_string_equal(run_mote("--version").out, "mote " MOTE_VERSION "\n");
    const Outcome overview = run_mote("--help");
    assert_status(overview, 0);
    assert_string_equal(overview.out, run_mote("help").out);
    for (size_t index = 0; all_commands[index]; index++) {
        assert_contains(overview.out, all_commands[index]->summary);
    }
    const Outcome bare = run_program(mote_path());
    assert_status(bare, 2);
    assert_string_equal(bare.err, overview.out);
}

static void assert_fits_a_terminal(const char *text) {
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        const int length = (int)strcspn(line, "\n");
        if (length > 80 && strncmp(line, "  mote ", 7) != 0) fail_msg("wide: %.*s", length, line);
    }
}

static void each_command_explains_each_flag(void **state) {
    for (size_t index = 0; all_commands[index]; index++) {
        const Command *command = all_commands[index];
        const Outcome help = run_mote(command->name, "--bad", "--help");
        assert_status(help, 0);
        assert_string_equal(help.out, run_mote("help", command->name).out);
        assert_fits_a_terminal(help.out);
        for (size_t position = 0; command_flag_at(command, position); position++) {
            const Flag *flag = command_flag_at(command, position);
            assert_contains(help.out, flag->name);
            assert_true((flag->kind == FLAG_SWITCH) == (flag->value_name == NULL));
        }
    }
}

/* Splits at spaces outside single quotes, up to any redirection or pipe. */
static size_t split_example(char *text, char **words) {
    size_t count = 0;
    while (*text && !strchr(">|", *text)) {
        const bool quoted = *text == '\'';
        words[count++] = text + quoted;
        text += quoted + strcspn(text + quoted, quoted ? "'" : " ");
        if (*text) *text++ = '\0';
        text += strspn(text, " ");
    }
    return count;
}

static void each_example_parses(void **state) {
    for (size_t index = 0; all_commands[index]; index++) {
        const Command *command = all_commands[index];
        assert_non_null(command->examples[0]);
        for (size_t at = 0; at < COMMAND_MOST_EXAMPLES && command->examples[at]; at++) {
            char *words[64] = {0};
            const size_t count = split_example(scratch_text("%s", command->examples[at]), words);
            assert_true(count >= 2);
            const size_t first = strcmp(words[1], command->name) == 0 ? 2 : 1;
            Arguments arguments;
            const ExitStatus status =
                arguments_parse(all_commands, command, words + first, count - first, &arguments);
            arguments_free(&arguments);
            if (status != EXIT_DONE) fail_msg("%s", command->examples[at]);
        }
    }
}

static void help_explains_the_language(void **state) {
    const Outcome names = run_mote("help", "keys");
    const Outcome listed = run_mote("list", "--keys");
    assert_fits_a_terminal(names.out);
    assert_fits_a_terminal(run_mote("help", "emitter").out);
    for (size_t index = 0; mote_key_at(index); index++) {
        const mote_key *key = mote_key_at(index);
        assert_contains(names.out, scratch_text(" %s", key->name));
        assert_contains(listed.out, scratch_text("%s.%s\n", key->section, key->name));
    }
    assert_contains(run_mote("help", "SPREAD").out, "180");
    assert_contains(run_mote("help", "params").out, "$name");
    assert_contains(run_mote("help", "collider").out, "bounce");
    assert_contains(run_mote("help", "radius").out, "[force] radius");
    assert_lacks(run_mote("help", "emitter.radius").out, "[force]");
    assert_contains(run_mote("help", "texture").out, "[emitter] texture");
    assert_contains(run_mote("help", "texture").out, "frequency");
}

static void mistakes_get_their_status_and_fix(void **state) {
    const struct {
        const char *words[6];
        int status;
        const char *said;
    } cases[] = {
        {{"rendr", "fire"}, 2, "did you mean 'render'?"},
        {{"xyzzy"}, 2, "'mote help' lists the commands"},
        {{"--verison"}, 2, "did you mean '--version'?"},
        {{"fier"}, 1, "did you mean 'fire'?"},
        {{"--seed", "1", "dump", "fire"}, 1, "a command comes first"},
        {{"dump", "classic/fier"}, 1, "did you mean 'classic/fire'?"},
        {{"dump", "fire.ini"}, 1, "did you mean 'fire'?"},
        {{"dump", "mine"}, 1, "did you mean 'mine.ini'?"},
        {{"dump", "sub/othre.ini"}, 1, "did you mean 'sub/other.ini'?"},
        {{"dump", "sub"}, 1, "sub"},
        {{"dump", "--", "--time"}, 1, "is named '--time'"},
        {{"dump", "\033[2J\xc2\x9b"}, 1, "is named '?[2J?'"},
        {{"dump"}, 2, "needs EFFECT"},
        {{"dump", "fire", "2"}, 2, "'2' is one argument too many"},
        {{"dump", "fire", "--tiem=2"}, 2, "did you mean '--time'?"},
        {{"dump", "fire", "-time", "2"}, 2, "did you mean '--time'?"},
        {{"dump", "fire", "--max", "2"}, 2, "did you mean '--max-particles'?"},
        {{"dump", "fire", "--strict"}, 2, "a flag of 'mote check'"},
        {{"dump", "fire", "--time"}, 2, "--time needs a value"},
        {{"dump", "fire", "--time", "--seed", "1"}, 2, "--time needs a value"},
        {{"dump", "fire", "--time", "-1"}, 2, "from 0 to 1000000000, not '-1'"},
        {{"dump", "fire", "--time", "1,5"}, 2, "with a point"},
        {{"dump", "fire", "--time=1", "--time=2"}, 2, "--time is given twice"},
        {{"dump", "fire", "--seed", "randm"}, 2, "did you mean 'random'?"},
        {{"dump", "fire", "--threads", "0"}, 2, "from 1 to 256"},
        {{"dump", "fire", "--max-particles", "1073741825"}, 2, "from 1 to 1073741824"},
        {{"dump", "fire", "--set", "heat"}, 2, "NAME=VALUE"},
        {{"check", "fire", "--strict=no"}, 2, "takes no value"},
        {{"bench", "fire", "--size", "8x8"}, 2, "needs --render"},
        {{"bench", "fire", "--render", "--size", "16384x16384"}, 2, "67108864"},
        {{"bench", "fire", "--seconds", "0"}, 2, "above 0"},
        {{"new", "x", "--from", "fier"}, 2, "did you mean 'fire'?"},
        {{"new", "sub/"}, 2, "no name for a file"},
        {{"help", "gravty"}, 2, "did you mean 'gravity'?"},
        {{"help", "opacity"}, 2, "alpha"},
    };
    const char *folder = scratch_folder();
    scratch_write(folder, "mine.ini", "[emitter]\nrate = 1\n");
    scratch_write(folder, "sub/other.ini", "[emitter]\nrate = 1\n");
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const char *const *word = cases[index].words;
        const Outcome result = run_mote_in(folder, word[0], word[1], word[2], word[3], word[4]);
        assert_contains(result.err, cases[index].said);
        assert_status(result, cases[index].status);
        assert_string_equal(result.out, "");
    }
    assert_string_equal(scratch_list(folder), "mine.ini sub");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_and_overview_go_to_standard_output),
        cmocka_unit_test(each_command_explains_each_flag),
        cmocka_unit_test(each_example_parses),
        cmocka_unit_test(help_explains_the_language),
        cmocka_unit_test(mistakes_get_their_status_and_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
