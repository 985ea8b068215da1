/* The manual says nothing that the program does not do. */
#include "app/run.h"

#include <stdio.h>
#include <string.h>

/* Returns the next fenced block of a language, and moves `text` past it; NULL if there is none. */
static const char *next_block(const char **text, const char *language) {
    const char *fence = scratch_text("```%s\n", language);
    const char *start = strstr(*text, fence);
    if (!start) return NULL;
    start += strlen(fence);
    *text = strstr(start, "```");
    assert_non_null(*text);
    return scratch_text("%.*s", (int)(*text - start), start);
}

static const char *const *pages(void) {
    return scratch_glob("README.md docs/*.md");
}

/* A shader's first line is a comment that holds its file's name. */
static const char *folder_of_shaders(const char *text) {
    const char *folder = scratch_folder();
    for (const char *block; (block = next_block(&text, "glsl"));)
        scratch_write(folder, scratch_text("%.*s", (int)strcspn(block + 3, "\n"), block + 3),
                      block);
    return folder;
}

/* A block that starts with "# ..." goes on from the last. */
static void every_ini_block_checks_clean(void **state) {
    size_t count = 0;
    for (const char *const *page = pages(); *page; page++) {
        const char *text = scratch_read(*page, NULL), *folder = folder_of_shaders(text),
                   *whole = "";
        for (const char *block; (block = next_block(&text, "ini")); count++) {
            whole = scratch_text("%s%s", strncmp(block, "# ...\n", 6) == 0 ? whole : "", block);
            const Outcome result =
                run_mote("check", "--strict", scratch_write(folder, "block.ini", whole));
            if (result.status != 0) fail_msg("in %s:\n%s", *page, result.err);
        }
    }
    assert_true(count > 0);
}

static void assert_targets_exist(const char *page, const char *opening) {
    const char *folder = strchr(page, '/') ? "docs" : ".";
    for (const char *text = scratch_read(page, NULL); (text = strstr(text, opening));) {
        text += strlen(opening);
        const char *target = scratch_text("%.*s", (int)strcspn(text, ")# \""), text);
        if (!strstr(target, "://") && !scratch_exists(scratch_text("%s/%s", folder, target)))
            fail_msg("%s links to %s", page, target);
    }
}

static void every_link_leads_to_a_file(void **state) {
    for (const char *const *page = pages(); *page; page++) {
        assert_targets_exist(*page, "](");
        assert_targets_exist(*page, "src=\"");
    }
}

/* Takes a place within a line such as `mote dump fire.ini ...`, and gives "fire". */
static const char *effect_of_command(const char *block, const char *within) {
    while (within > block && within[-1] != '\n') within--;
    char name[64];
    assert_int_equal(sscanf(within, "mote %*s %63[^ .]", name), 1);
    return scratch_text("%s", name);
}

static void every_example_of_set_works(void **state) {
    const char *text = scratch_read("docs/command-line.md", NULL);
    size_t count = 0;
    for (const char *block; (block = next_block(&text, "sh"));) {
        for (const char *at = block; (at = strstr(at, "--set ")); count++) {
            at += strlen("--set ");
            const bool is_quoted = *at == '\'';
            at += is_quoted;
            const char *setting =
                scratch_text("%.*s", (int)strcspn(at, is_quoted ? "'" : " \n"), at);
            assert_status(run_mote("check", effect_of_command(block, at), "--set", setting), 0);
        }
    }
    assert_true(count > 0);
}

static void assert_current(const char *page, const char *generated) {
    const char *marker = strstr(scratch_read(page, NULL), "-->\n");
    assert_non_null(marker);
    if (strcmp(marker + 4, scratch_read(built_path(generated), NULL)) != 0) {
        fail_msg("%s is stale: run `make docs`", page);
    }
}

static void the_command_reference_is_current(void **state) {
    assert_current("docs/command-line.md", "manual/mote.markdown");
}

static void the_list_of_keys_is_current(void **state) {
    assert_current("docs/player.md", "manual/mote.keys");
}

static void the_language_reference_is_current(void **state) {
    assert_current("docs/format.md", "manual/mote.language");
}

static void assert_first_lines_compile(const char *page) {
    const char *text = scratch_read(page, NULL);
    const char *block = next_block(&text, "c");
    assert_non_null(block);
    const char *source = scratch_write(scratch_folder(), "first.c", block);
    const char *include = scratch_text("-I%s", built_path("stage/include"));
    assert_status(
        run_program("cc", "-std=c99", "-Wall", "-Werror", include, "-fsyntax-only", source), 0);
}

static void the_first_lines_of_embedding_compile(void **state) {
    assert_first_lines_compile("docs/embedding.md");
    assert_first_lines_compile("docs/own-renderer.md");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ini_block_checks_clean),
        cmocka_unit_test(every_link_leads_to_a_file),
        cmocka_unit_test(every_example_of_set_works),
        cmocka_unit_test(the_command_reference_is_current),
        cmocka_unit_test(the_list_of_keys_is_current),
        cmocka_unit_test(the_language_reference_is_current),
        cmocka_unit_test(the_first_lines_of_embedding_compile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
