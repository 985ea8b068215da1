/* The game in docs/example, built against the installed library and played in a real window. */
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

int main(void) {
    const struct CMUnitTest tests[] = {
        desktop_test(the_torch_follows_the_mouse_and_a_click_explodes),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
