/* The edges within a material are smooth, and show nothing but what lies on their two sides. */
#include "app/studio.h"

#include <math.h>

static int brightest_of(Image picture, int channel) {
    int most = 0;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            const int level = image_pixel(&picture, x, y)[channel];
            most = level > most ? level : most;
        }
    }
    return most;
}

/* The body is 16 * 8 in red and the edge 64 in blue, so no mix of them has any green. */
static void a_dissolves_edge_meets_its_body_without_a_line(void **state) {
    const Image picture = studio_draw("[texture n]\ntype = noise\n" SQUARE(
        "a") "color_map = #100000, #100000\nintensity = 8\n"
             "dissolve = 0.4\ndissolve_texture = n\n"
             "dissolve_edge = 0.2\ndissolve_color = #000040\n");
    assert_near(brightest_of(picture, 0), 128, 1);
    assert_near(brightest_of(picture, 1), 0, 0);
    assert_near(brightest_of(picture, 2), 64, 1);
}

/* A pixel is 1/64 wide. Each step lies on the centre of one, which must be half white. */
static void a_step_in_a_curve_is_antialiased(void **state) {
    const double centre = 0.5 / 64;
    const char *const *curves =
        WORDS("color_over_v = step black, white", "color_over_u = step black, white",
              "alpha_over_v = step 0, 1", "alpha_over_u = step 0, 1");
    for (; *curves; curves++) {
        const Image picture =
            studio_draw(SQUARE("a") "position = %g, %g, 0\n%s\n", centre, centre, *curves);
        assert_near(studio_red(picture, centre, centre), 0.5, 0.03);
    }
    const double rim = 1 - sqrt(1 - pow(51.5 / 64, 2));
    const Image ball = studio_draw(SQUARE("a") "position = 0, %g, 0\n"
                                               "color_over_rim = step 0: black, %g: white\n",
                                   centre, rim);
    assert_near(studio_red(ball, 51.5 / 64, centre), 0.5, 0.1);
}

/* The dot is 16 wide and its cut is where it is faint, so an image's bytes would show as steps of
 * several pixels. The cut is a circle, so a turn about its centre must change nothing. */
static void a_dot_dissolves_in_a_true_circle(void **state) {
    const char *text = ONE("a") "size = 16\nposition = -7, 0, 0\ntexture = none\n"
                                "dissolve_texture = dot\ndissolve = 0.03\nrotation = %d\n";
    const Image picture = studio_draw(text, 0);
    assert_near(studio_red(picture, -1.9, 0), 1, 0);
    assert_near(studio_red(picture, 1.5, 0), 0, 0);
    assert_same_picture(picture, studio_draw(text, 25), 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dissolves_edge_meets_its_body_without_a_line),
        cmocka_unit_test(a_step_in_a_curve_is_antialiased),
        cmocka_unit_test(a_dot_dissolves_in_a_true_circle),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
