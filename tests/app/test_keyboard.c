/* Real key events under several layouts. Keys are pressed by their X key codes, which are places.
 */
#include "app/marker.h"

#include "app/player/controls/bindings.h"
#include "app/player/controls/keyboard.h"

#include <SDL.h>
#include <ctype.h>
#include <string.h>

#define SHIFT(key) ("50+" key)
#define CONTROL(key) ("37+" key)
#define ALT_GRAPH(key) ("108+" key)
#define CONTROL_SHIFT(key) ("37+50+" key)
#define CAPS_LOCK "66"
#define F5 "71" /* it has no binding, and marks the end of some keys */
#define F6 "72" /* it has none either, and is there for a dead key to swallow */

enum { ROWS = 4, MOST_WORDS = 160, PATIENCE_MILLISECONDS = 60000 };

static const int first_codes[ROWS] = {10, 24, 38, 52};

/* What each key of the four rows should do, as the listed key that it stands for. A space is
 * nothing, and ? differs between releases of the layout. Letters and digits keep Shift and Ctrl,
 * and signs keep only Ctrl. */
typedef struct Layout {
    const char *name;
    const char *plain[ROWS], *shifted[ROWS], *alt_graph[ROWS];
} Layout;

/* clang-format off */
static const Layout layouts[] = {
    {"us", {"1234567890-+", "qwertyuiop[]", "asdfghjkl  ", "zxcvbnm,. "},
           {"1234567890-+", "qwertyuiop[]", "asdfghjkl  ", "zxcvbnm,. "}},
    {"fr", {"12345-7890 +", "azertyuiop  ", "qsdfghjklm ", "wxcvbn,.  "},
           {"1234567890 +", "azertyuiop  ", "qsdfghjklm ", "wxcvbn,.  "},
           {"    [     ] ", "            ", "           ", "          "}},
    {"de", {"1234567890  ", "qwertzuiop +", "asdfghjkl  ", "yxcvbnm,.-"},
           {"1234567890  ", "qwertzuiop +", "asdfghjkl  ", "yxcvbnm,.-"},
           {"       []   ", "            ", "           ", "          "}},
    {"ch", {"1234567890  ", "qwertzuiop  ", "asdfghjkl  ", "yxcvbnm,.-"},
           {"+234567890  ", "qwertzuiop  ", "asdfghjkl  ", "yxcvbnm,.-"},
           {"       ??   ", "          []", "           ", "          "}},
    {"ru", {"1234567890-+", "qwertyuiop[]", "asdfghjkl  ", "zxcvbnm,.."},
           {"1234567890-+", "qwertyuiop[]", "asdfghjkl  ", "zxcvbnm,.,"}},
};
/* clang-format on */

static bool is_modifier(SDL_Scancode place) {
    return place >= SDL_SCANCODE_LCTRL || place == SDL_SCANCODE_CAPSLOCK ||
           place == SDL_SCANCODE_NUMLOCKCLEAR;
}

static const char *describe(Action action) {
    return scratch_text("%d:%d ", (int)action.kind, action.amount);
}

/* The actions of the presses up to the next F5, leaving out those that have none. */
static const char *read_actions(void) {
    const char *actions = "";
    for (SDL_Event event;;) {
        assert_true(SDL_WaitEventTimeout(&event, PATIENCE_MILLISECONDS));
        if (event.type != SDL_KEYDOWN || is_modifier(event.key.keysym.scancode)) continue;
        if (event.key.keysym.scancode == SDL_SCANCODE_F5) return actions;
        const Action action = binding_find_action(keyboard_read(&event.key), event.key.repeat);
        if (action.kind != ACTION_NONE) actions = scratch_text("%s%s", actions, describe(action));
    }
}

static const char *listed(SDL_Keycode key, SDL_Keymod held) {
    const Action action = binding_find_action((SDL_Keysym){.sym = key, .mod = held}, false);
    return action.kind == ACTION_NONE ? "" : describe(action);
}

/* The server's first key from xdotool would bring back the layout that it started with. */
static void set_layout(const char *name) {
    desktop_do("mousemove", "100", "100", "key", F5);
    assert_status(run_program("setxkbmap", name), 0);
}

static void open_window(const char *layout) {
    SDL_Quit();
    set_layout(layout);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    assert_non_null(SDL_CreateWindow("keys", 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0));
    SDL_StartTextInput();
    desktop_do("key", F5);
    read_actions();
}

static int close_window(void **state) {
    SDL_Quit();
    return 0;
}

static void press_rows(const char *const rows[ROWS], const char *modifier) {
    const char *words[MOST_WORDS] = {"xdotool", "key", "--delay", "0"};
    size_t count = 4;
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; rows[row][i]; i++) {
            words[count++] = scratch_text("%s%d", modifier, first_codes[row] + i);
            words[count++] = F6;
            words[count++] = F5;
        }
    }
    desktop_xdotool(words);
}

/* `modifier` is a key code and a plus, or "". */
static void expect_rows(const char *name, const char *const rows[ROWS], const char *modifier,
                        SDL_Keymod held) {
    press_rows(rows, modifier);
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; rows[row][i]; i++) {
            const char key = rows[row][i];
            const char *wanted = key == ' ' ? "" : listed(key, isalnum(key) ? held : KMOD_NONE);
            const char *got = read_actions();
            if (key == '?' || strcmp(got, wanted) == 0) continue;
            fail_msg("%s: key %s%d does '%s', where '%c' does '%s'", name, modifier,
                     first_codes[row] + i, got, key, wanted);
        }
    }
}

static void each_key_does_what_it_types_and_nothing_else(void **state) {
    for (size_t i = 0; i < SDL_arraysize(layouts); i++) {
        const Layout *layout = &layouts[i];
        open_window(layout->name);
        expect_rows(layout->name, layout->plain, "", KMOD_NONE);
        expect_rows(layout->name, layout->shifted, SHIFT(""), KMOD_LSHIFT);
        if (layout->alt_graph[0]) expect_rows(layout->name, layout->alt_graph, ALT_GRAPH(""), 0);
        desktop_do("key", CAPS_LOCK);
        expect_rows(layout->name, layout->plain, "", KMOD_NONE);
        desktop_do("key", CAPS_LOCK);
    }
}

#define expect_keys(kind, amount, ...)                                                             \
    do {                                                                                           \
        desktop_do("key", __VA_ARGS__, F5);                                                        \
        assert_string_equal(read_actions(), describe((Action){kind, amount}));                     \
    } while (0)

static void control_reaches_signs_letters_and_hidden_digits(void **state) {
    open_window("fr");
    expect_keys(ACTION_STEP, -60, CONTROL("58"));
    expect_keys(ACTION_STEP, 60, CONTROL_SHIFT("59"));
    expect_keys(ACTION_SOLO, 5, CONTROL("15"));
    open_window("ch");
    expect_keys(ACTION_MUTE, 0, CONTROL_SHIFT("10"));
    expect_keys(ACTION_STEP, 60, CONTROL("60"));
    open_window("ru");
    expect_keys(ACTION_SAVE, 0, CONTROL("39"));
    expect_keys(ACTION_STEP, -60, CONTROL("59"));
}

static void a_dead_key_leaves_the_next_key_its_action(void **state) {
    /* sdl2-compat, whose patch numbers start at 50, reports neither key of such a pair. */
    SDL_version version;
    SDL_GetVersion(&version);
    if (version.patch >= 50) skip();
    open_window("fr");
    expect_keys(ACTION_NEW_SEED, 0, SHIFT("34"), "57");
    expect_keys(ACTION_FRAME, 0, "34", "41");
    expect_keys(ACTION_STEP, 1, "34", SHIFT("59"));
    open_window("de");
    expect_keys(ACTION_LOOP_TO, 0, "21", "32");
    expect_keys(ACTION_PAUSE, 0, "21", "65");
    expect_keys(ACTION_SPEED, -1, "49", "61");
}

static void the_keypad_works_with_and_without_num_lock(void **state) {
    open_window("fr");
    for (int round = 0; round < 2; round++) {
        expect_keys(ACTION_SPEED, 1, "86");
        expect_keys(ACTION_SPEED, -1, "82");
        desktop_do("key", "80", F5, "77");
        assert_string_equal(read_actions(), listed(SDLK_UP, KMOD_LSHIFT));
    }
}

static SDL_Keycode translated(SDL_Scancode place, SDL_Keycode key, SDL_Keymod held,
                              const char *typed) {
    return keyboard_translate((SDL_Keysym){.scancode = place, .sym = key, .mod = held}, typed).sym;
}

static void other_systems_events_are_read_too(void **state) {
    const SDL_Keysym mac_bracket = {SDL_SCANCODE_5, SDLK_5, KMOD_LALT};
    assert_int_equal(binding_find_action(keyboard_translate(mac_bracket, "["), false).kind,
                     ACTION_BROWSE);
    /* Wayland gives no text while Ctrl is held. */
    assert_int_equal(translated(SDL_SCANCODE_COMMA, ';', KMOD_LCTRL | KMOD_LSHIFT, ""), '.');
    assert_int_equal(translated(SDL_SCANCODE_6, '-', KMOD_NONE, "\u207b"), '-');
    assert_int_equal(translated(SDL_SCANCODE_W, '\'', KMOD_NONE, "'"), 'w');
}

static void an_input_method_is_stopped_but_a_dead_key_is_no_such_thing(void **state) {
    open_window("us");
    for (const char *const *text = WORDS("", "^", "\u00b4", "\u02c6"); *text; text++) {
        SDL_TextEditingEvent event = {0};
        SDL_strlcpy(event.text, *text, sizeof event.text);
        keyboard_note_composition(&event);
        assert_true(SDL_IsTextInputActive());
    }
    keyboard_note_composition(&(SDL_TextEditingEvent){.text = "\u3042"});
    assert_false(SDL_IsTextInputActive());
    expect_keys(ACTION_STEP, 1, "60");
    expect_keys(ACTION_SOLO, 1, "11");
}

static void the_player_steps_and_browses_on_a_french_keyboard(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "a.ini", marker_text(""));
    scratch_write(folder, "b.ini", marker_text("color = blue"));
    set_layout("fr");
    Process *player = start_player(folder, ".", "--paused", "--time", "2");
    await_screen(marker_shows_time(RED, 2));
    desktop_do("key", SHIFT("59"), SHIFT("59"), SHIFT("59"), "58");
    await_screen(marker_shows_time(RED, 2 + 2.0 / 60));
    desktop_do("key", ALT_GRAPH("14"));
    await_screen(marker_shows_time(BLUE, 0));
    quit_player(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(each_key_does_what_it_types_and_nothing_else, close_window),
        cmocka_unit_test_teardown(control_reaches_signs_letters_and_hidden_digits, close_window),
        cmocka_unit_test_teardown(a_dead_key_leaves_the_next_key_its_action, close_window),
        cmocka_unit_test_teardown(the_keypad_works_with_and_without_num_lock, close_window),
        cmocka_unit_test(other_systems_events_are_read_too),
        cmocka_unit_test_teardown(an_input_method_is_stopped_but_a_dead_key_is_no_such_thing,
                                  close_window),
        desktop_test(the_player_steps_and_browses_on_a_french_keyboard),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
