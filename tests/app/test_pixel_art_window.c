/* Pixel art in the real window. The grid of 32x10 is enlarged 20 times, so it lies from row 140 to
 * row 340 of the screen, and a world unit is one of its pixels. */
#include "app/marker.h"
#include "app/pixels.h"
#include "app/system/files/png.h"

#include <math.h>

static const char text[] = "[effect]\ndimensions = 2\npixels = 32x10\npalette = p.png\n"
                           "[camera]\nposition = 0, 0, 100\nheight = 10\n"
                           "[emitter]\nburst = 1\nlife = forever\ntexture = none\nsize = 1\n"
                           "position = -5.5, 2.5\n";

enum { SQUARE_X = 320 - 110, SQUARE_Y = 240 - 50, Y_AXIS_INK = 0x6fcf6a };

static void write_palette(const char *folder, uint32_t color) {
    uint8_t pixel[] = {color >> 16, color >> 8 & 255, color & 255, 255};
    assert_int_equal(png_save(scratch_text("%s/p.png", folder), &(Image){1, 1, pixel}), 0);
}

static Process *start(const char *folder) {
    write_palette(folder, RED);
    scratch_write(folder, "a.ini", text);
    Process *player = start_player(folder, "a.ini", "--paused");
    await_screen(marker_is_at(RED, SQUARE_X, SQUARE_Y));
    return player;
}

static void a_palettes_image_is_watched(void **state) {
    const char *folder = scratch_folder();
    Process *player = start(folder);
    write_palette(folder, BLUE);
    await_screen(marker_is_at(BLUE, SQUARE_X, SQUARE_Y));
    desktop_do("key", "F12");
    process_await(player, "saved", 1);
    const Image shot = film_frame(pixels_decode(scratch_text("%s/a-001.png", folder)), 0);
    assert_pixel(shot, SQUARE_X, SQUARE_Y, 0x0000ffff, 0);
    assert_true(pixels_sum(shot, 2) == 255 * MARKER_SIDE * MARKER_SIDE);
    quit_player(player);
}

/* The grid's lines are 1 unit apart, so the y axis is 2 long. */
static bool y_axis_ends_at(double x, double y) {
    const Patch tip = screen_find((Region){(int)x - 20, (int)y - 20, 40, 26}, Y_AXIS_INK, 2);
    return tip.count > 50 && fabs(tip.x - x) < 2 && fabs(tip.y - y) < 3;
}

static void the_mouse_and_the_guides_line_up_with_the_grid(void **state) {
    Process *player = start(scratch_folder());
    desktop_do("key", "a");
    await_screen(y_axis_ends_at(320, 240 - 40));
    desktop_drag(1, 100, 200, 160, 240);
    await_screen(marker_is_at(RED, SQUARE_X + 60, SQUARE_Y + 40) && y_axis_ends_at(380, 240));
    quit_player(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desktop_test(a_palettes_image_is_watched),
        desktop_test(the_mouse_and_the_guides_line_up_with_the_grid),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
