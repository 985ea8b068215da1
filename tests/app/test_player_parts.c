/* The player's arithmetic and tables. */
#include "app/run.h"

#include <math.h>
#include <string.h>

#include "app/player/canvas/glyphs.h"
#include "app/player/controls/bindings.h"
#include "app/player/controls/keyboard.h"
#include "app/player/playback/playhead.h"
#include "app/player/playback/tuning.h"
#include "app/player/preview/viewpoint.h"

static void steps_land_on_ticks_from_anywhere(void **state) {
    Playhead playhead = {.time = 86400};
    for (int tick = 1; tick <= 600; tick++) {
        playhead.time = playhead_time_stepped(&playhead, 1);
        assert_true(playhead.time == (86400 * 60.0 + tick) / 60);
    }
    playhead.time = 10.4 / 60;
    assert_true(playhead_time_stepped(&playhead, 1) == 11.0 / 60);
    assert_true(playhead_time_stepped(&playhead, -1) == 10.0 / 60);
    assert_true(playhead_time_stepped(&playhead, -60) == 0);
}

static void assert_page(Playhead playhead, double from, double to) {
    const TimeRange page = playhead_page(&playhead, 5);
    assert_true(page.from == from && page.to == to);
}

static void the_timeline_turns_its_page_with_the_time(void **state) {
    assert_page((Playhead){.time = 0}, 0, 5);
    assert_page((Playhead){.time = 5}, 0, 5);
    assert_page((Playhead){.time = 5.1}, 5, 10);
    assert_page((Playhead){.time = 9, .loop = {8, 12}}, 5, 15);
    assert_page((Playhead){.time = 5, .loop = {5, 7}}, 5, 10);
}

static void speed_and_steering_have_limits(void **state) {
    Playhead playhead = {0};
    Steering notches = {0};
    for (int i = 0; i < 100; i++) {
        playhead_change_speed(&playhead, 1);
        tuning_steer(&notches, ARROW_LEFT);
        tuning_steer(&notches, ARROW_UP);
    }
    assert_true(playhead_speed(&playhead) == 10);
    assert_true(notches.x == -STEERING_MOST_NOTCHES && notches.y == STEERING_MOST_NOTCHES);
}

static void no_chord_is_bound_twice(void **state) {
    const SDL_Keymod modifiers[] = {KMOD_NUM, KMOD_RSHIFT, KMOD_LCTRL, KMOD_LCTRL | KMOD_LSHIFT};
    for (size_t row = 0; binding_at(row); row++) {
        for (size_t i = 0; i < BINDING_MOST_CHORDS && binding_at(row)->chords[i].key; i++) {
            const Chord bound = binding_at(row)->chords[i];
            const SDL_Keysym key = {.sym = bound.key, .mod = modifiers[bound.held]};
            assert_int_equal(binding_find_action(key, false).kind, bound.action.kind);
            assert_int_equal(binding_find_action(key, false).amount, bound.action.amount);
        }
    }
}

static ActionKind kind_of(SDL_Scancode place, SDL_Keycode key, SDL_Keymod held) {
    const SDL_Keysym pressed = {.scancode = place, .sym = key, .mod = held};
    return binding_find_action(keyboard_translate(pressed, ""), false).kind;
}

static void keys_work_on_other_layouts(void **state) {
    assert_int_equal(kind_of(SDL_SCANCODE_R, 0x43a, KMOD_NONE), ACTION_RESTART);       /* Russian */
    assert_int_equal(kind_of(SDL_SCANCODE_O, SDLK_r, KMOD_NONE), ACTION_RESTART);      /* Dvorak */
    assert_int_equal(kind_of(SDL_SCANCODE_1, SDLK_AMPERSAND, KMOD_NONE), ACTION_SOLO); /* French */
    assert_int_equal(kind_of(SDL_SCANCODE_EQUALS, SDLK_EQUALS, KMOD_LSHIFT), ACTION_SPEED);
    assert_int_equal(kind_of(SDL_SCANCODE_TAB, SDLK_TAB, KMOD_LALT), ACTION_NONE);
    assert_int_equal(binding_find_action((SDL_Keysym){.sym = SDLK_SPACE}, true).kind, ACTION_NONE);
}

static void an_orbit_keeps_its_distance_and_never_flips(void **state) {
    Camera camera = {.position = {3, 2, 5}, .target = {1, 2, 3}, .up = {0, 0, 1}, .fov = 45};
    for (int i = 0; i < 200; i++) {
        viewpoint_orbit(&camera, 0.03F, i < 100 ? 0.1F : -0.1F);
        assert_true(fabsf(glm_vec3_distance(camera.position, camera.target) - sqrtf(8)) < 1e-3F);
        assert_true(camera_view(&camera).up.z > 0);
        if (i == 99) assert_true(camera_view(&camera).forward.z < -0.99F);
    }
    for (int i = 0; i < 2000; i++) viewpoint_zoom(&camera, i < 1000 ? 1 : -1);
    assert_true(isfinite(camera_span(&camera)) && camera_view(&camera).forward.z > 0.9F);
}

static void accented_and_cyrillic_letters_have_shapes_of_their_own(void **state) {
    Fonts *fonts = fonts_create();
    GlyphAtlas *atlas = scratch_memory(sizeof *atlas);
    for (Typeface face = 0; face < FACE_COUNT; face++) {
        const GlyphBounds plain = glyph_measure(fonts, (Glyph){face, 'e', 20, 0});
        const GlyphBounds acute = glyph_measure(fonts, (Glyph){face, 0xe9, 20, 0});
        const GlyphBounds zhe = glyph_measure(fonts, (Glyph){face, 0x436, 20, 0});
        assert_true(acute.top < plain.top - 3);
        assert_in_range(-zhe.top, 19, 21); /* as high as an x; a question mark is higher */
    }
    uint32_t code = '!';
    while (glyph_atlas_find(atlas, fonts, (Glyph){FACE_PLAIN, code, 40, 0})) code++;
    memset(atlas, 0, sizeof *atlas);
    assert_non_null(glyph_atlas_find(atlas, fonts, (Glyph){FACE_PLAIN, code, 40, 0}));
    fonts_free(fonts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_land_on_ticks_from_anywhere),
        cmocka_unit_test(the_timeline_turns_its_page_with_the_time),
        cmocka_unit_test(speed_and_steering_have_limits),
        cmocka_unit_test(no_chord_is_bound_twice),
        cmocka_unit_test(keys_work_on_other_layouts),
        cmocka_unit_test(an_orbit_keeps_its_distance_and_never_flips),
        cmocka_unit_test(accented_and_cyrillic_letters_have_shapes_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
