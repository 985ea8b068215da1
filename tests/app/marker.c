#include "app/marker.h"

#include <math.h>

enum { MOST_WORDS = 16 };

const char *marker_text(const char *keys) {
    return scratch_text("[effect]\nduration = %d\n"
                        "[camera]\nposition = 0, 0, 100\nheight = %d\n"
                        "[template square]\nburst = 1\nlife = forever\ntexture = none\n"
                        "blend = alpha\ncolor = red\nsize = %d\n"
                        "position = %d, 0\nvelocity = %d, 0\n"
                        "[emitter marker]\nextends = square\n%s\n",
                        MARKER_SECONDS, SCREEN_HEIGHT, MARKER_SIDE, MARKER_X - SCREEN_WIDTH / 2,
                        MARKER_SPEED, keys);
}

Process *start_player_with(const char *folder, const char *const *words) {
    const char *line[MOST_WORDS] = {mote_path(), "play", "--full-resolution", "--size",
                                    scratch_text("%dx%d", SCREEN_WIDTH, SCREEN_HEIGHT)};
    for (size_t i = 0; words[i]; i++) {
        assert_true(i + 6 < MOST_WORDS);
        line[5 + i] = words[i];
    }
    return desktop_start((Launch){.words = line, .folder = folder});
}

Outcome quit_player(Process *player) {
    desktop_do("key", "Escape");
    const Outcome result = process_finish(player, 0);
    assert_status(result, 0);
    return result;
}

bool marker_is_at(uint32_t color, double x, double y) {
    const Patch found = screen_find(picture_area, color, 2);
    return found.count == MARKER_SIDE * MARKER_SIDE && fabs(found.x - x) <= 0.5 &&
           fabs(found.y - y) <= 0.5;
}

bool marker_shows_time(uint32_t color, double seconds) {
    return marker_is_at(color, MARKER_X + MARKER_SPEED * seconds, MARKER_Y);
}
