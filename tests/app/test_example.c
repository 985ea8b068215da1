/* The games in docs/example, built against the installed library and played in a real window. */
#include "app/desktop.h"

#include <SDL_version.h>

enum { NIGHT = 0x10121c };

static Region around(int x, int y) {
    return (Region){x - 40, y - 60, 80, 80};
}

static bool is_dark(Region area) {
    return screen_find(area, NIGHT, 2).count == area.width * area.height;
}

/* Full red and half green, give or take: orange to yellow. */
static bool burns(Region area) {
    return screen_find(area, 0xffa040, 64).count > 50;
}

static bool click_lights(Region area) {
    desktop_do("click", "1");
    return !is_dark(area);
}

static void the_torch_follows_the_mouse_and_a_click_explodes(void **state) {
    if (!SDL_VERSION_ATLEAST(2, 0, 18)) skip(); /* the example cannot be built */
    Process *game =
        desktop_start((Launch){.words = WORDS(built_path("example")), .folder = "docs/example"});
    await_screen(burns(around(320, 240)) && is_dark(around(80, 400)));

    desktop_do("mousemove", "80", "400");
    await_screen(burns(around(80, 400)) && is_dark(around(320, 240)));

    /* The torch stays put, so only an explosion's sparks can reach far below it. */
    desktop_do("mousemove", "400", "120");
    const Region below = {200, 290, 400, 120};
    await_screen(burns(around(400, 120)) && is_dark(below));
    /* An explosion is brief, and a busy machine could miss one: so it clicks at each look. */
    await_screen(click_lights(below));
    await_screen(is_dark(below));

    desktop_do("key", "Escape");
    const Outcome result = process_finish(game, 0);
    assert_status(result, 0);
    assert_lacks(result.err, ".ini:");
}

/* ---- level.c --------------------------------------------------------------------------------- */

static Process *start_level(const char *folder) {
    Process *game =
        desktop_start((Launch){.words = WORDS(built_path("example-level")), .folder = folder});
    await_screen(screen_find(whole_screen, 0x404252, 24).count > 50000); /* the stone */
    return game;
}

static const char *quit_level(Process *game) {
    desktop_do("key", "Escape");
    const Outcome result = process_finish(game, 0);
    assert_status(result, 0);
    return result.err;
}

/* Fire is brief, and a busy machine could miss it: so this clicks again now and then. */
static bool casts(uint32_t color, int look) {
    if (look % 100 == 0) desktop_do("mousemove", "300", "330", "click", "1");
    return screen_find((Region){200, 200, 200, 160}, color, 64).count > 300;
}

static void a_click_casts_a_spell_whose_rocks_hit_the_level(void **state) {
    Process *game = start_level("docs/example");
    assert_false(burns(whole_screen));
    await_screen(casts(0xffa040, attempt));
    process_await(game, "a bolt hit the floor\n", 1);
    process_await(game, "a rock hit the floor at ", 1);

    desktop_do("mousemove", "450", "230", "click", "1");
    process_await(game, "a bolt hit the wall\n", 1);
    assert_lacks(quit_level(game), ".ini");
}

static void a_saved_spell_shows_and_a_mistake_is_survived(void **state) {
    const char *folder = scratch_folder();
    const char *spell = scratch_read("docs/example/spell.ini", NULL);
    scratch_write(folder, "bolt.ini", scratch_read("docs/example/bolt.ini", NULL));
    scratch_write(folder, "spell.ini", spell);
    Process *game = start_level(folder);
    await_screen(casts(0xffa040, attempt));

    scratch_write(folder, "spell.ini", replaced(spell, "#ff7424", "#10ff10"));
    process_await(game, "reloaded spell.ini\n", 1);
    await_screen(casts(0x40ff40, attempt));

    scratch_write(folder, "spell.ini", replaced(spell, "bounce  ", "bounse  "));
    process_await(game, "bounse", 1);
    await_screen(screen_find(whole_screen, 0x40ff40, 64).count == 0);
    await_screen(casts(0x40ff40, attempt));

    const char *said = quit_level(game);
    assert_contains(said, ": error: ");
    assert_int_equal(count_occurrences(said, "reloaded"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desktop_test(the_torch_follows_the_mouse_and_a_click_explodes),
        desktop_test(a_click_casts_a_spell_whose_rocks_hit_the_level),
        desktop_test(a_saved_spell_shows_and_a_mistake_is_survived),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
