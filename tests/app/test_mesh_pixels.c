/* Meshes and the blends that came with them, in pixels against geometry. */
#include "app/studio.h"

#define RING "[mesh ring]\nprofile = (0.5, 0), (1, 0)\n"
#define FACING_RING ONE("a") "mesh = ring\nfacing = camera\n"
#define PERSPECTIVE "[camera]\nposition = 1, 2, 5\ntarget = 0, 0, 0\n"

static void a_ring_covers_its_area(void **state) {
    assert_near(studio_area(studio_draw(RING FACING_RING), 0), 0.75 * M_PI, 0.01);
    assert_near(studio_area(studio_draw(RING "arc = 180\n" FACING_RING), 0), 0.375 * M_PI, 0.005);
    /* Four sides make squares, whose diagonals are 2 and 1. */
    assert_near(studio_area(studio_draw(RING "sides = 4\n" FACING_RING), 0), 2 - 0.5, 0.005);
}

static void a_ring_thins_as_it_grows(void **state) {
    const Shot shot = {RING "profile_end = (1.5, 0), (1.5, 0)\n" FACING_RING, 0.5};
    assert_near(studio_area(studio_shoot(shot), 0), M_PI * (1.25 * 1.25 - 1), 0.01);
}

static void every_copy_is_drawn_wherever_its_centre_lies(void **state) {
    const Image many = studio_draw("[emitter a]\nburst = 20000\nmesh = cube\nsize = 0.002\n"
                                   "shape = box\nbox_size = 3, 3, 3\ncolor = red\n"
                                   "faces = front\n");
    assert_near(studio_area(many, 0), 20000 * 0.002 * 0.002, 0.01);
    const Image off_screen = studio_draw("[mesh far]\nprofile = (9, 0), (20, 0)\n" ONE("a") //
                                         "mesh = far\nfacing = camera\nposition = 15, 0, 0\n");
    assert_near(studio_area(off_screen, 0), STUDIO_SPAN * STUDIO_SPAN, 0.01);
}

/* With a light from (1, 2, 2) / 3, and no ambient. */
static void assert_lambert(const char *keys, const double radii[3]) {
    const Image picture = studio_draw("[light]\ndirection = -1, -2, -2\nambient = black\n" //
                                      ONE("a") "mesh = sphere\nsize = 2\nlit = yes\n%s",
                                      keys);
    for (int row = -4; row <= 4; row++) {
        for (int column = -4; column <= 4; column++) {
            const double u = column / 5.0, v = row / 5.0;
            if (u * u + v * v > 0.8) continue;
            const double normal[3] = {u / radii[0], v / radii[1],
                                      sqrt(1 - u * u - v * v) / radii[2]};
            const double cosine = (normal[0] + 2 * normal[1] + 2 * normal[2]) / 3 /
                                  hypot(normal[0], hypot(normal[1], normal[2]));
            assert_near(studio_red(picture, u * radii[0], v * radii[1]), fmax(cosine, 0), 0.02);
        }
    }
}

static void a_lit_sphere_follows_lamberts_cosine(void **state) {
    const double round[3] = {1, 1, 1}, uneven[3] = {1.8, 0.7, 1.2};
    for (const char *const *keys = WORDS("blend = opaque", "blend = alpha", "faces = front"); *keys;
         keys++) {
        assert_lambert(*keys, round);
        assert_lambert(scratch_text("%s\nmesh_scale = 1.8, 0.7, 1.2", *keys), uneven);
        assert_lambert(scratch_text("%s\nmesh_scale = -1.8, 0.7, 1.2", *keys), uneven);
    }
}

/* Seen from +z, a cylinder's near side is u from 0.5 to 1. */
static Image draw_two_tone_tube(const char *keys) {
    return studio_draw("[mesh tube]\nprofile = (1, -1), (1, 1)\n" ONE("a") //
                       "mesh = tube\ncolor_over_u = 0.499: #f00, 0.501: #00f\n%s",
                       keys);
}

static void faces_picks_a_side(void **state) {
    for (const char *const *scale = WORDS("1, 1, 1", "-1, 1, 1"); *scale; scale++) {
        const char *keys = scratch_text("mesh_scale = %s\nfaces = ", *scale);
        assert_pixel(draw_two_tone_tube(scratch_text("%sfront", keys)), 128, 128, 0x0000ffff, 0);
        assert_pixel(draw_two_tone_tube(scratch_text("%sback", keys)), 128, 128, 0xff0000ff, 0);
        assert_pixel(draw_two_tone_tube(scratch_text("%sboth", keys)), 128, 128, 0xff00ffff, 0);
    }
}

static void back_faces_are_drawn_first(void **state) {
    assert_pixel(draw_two_tone_tube("blend = alpha\nalpha = 0.5"), 128, 128, 0x400080ff, 1);
    assert_pixel(draw_two_tone_tube("blend = alpha\nalpha = 0.5\nrotation = 180"), 128, 128,
                 0x800040ff, 1);
    assert_pixel(draw_two_tone_tube("blend = alpha\nalpha = 0.5\nmesh_scale = 1, 1, -1"), 128, 128,
                 0x800040ff, 1);
}

static void mirrored_and_plain_copies_mix_in_one_emitter(void **state) {
    const Image picture =
        studio_draw("[mesh tube]\nprofile = (1, -1), (1, 1)\n[emitter a]\nburst = 16\nmesh = tube\n"
                    "color_over_u = 0.499: #f00, 0.501: #00f\nfaces = front\nalpha = 0.05\n"
                    "mesh_scale = -1 | 1, 1, 1\n");
    assert_near(studio_channel(picture, 0.1, 0, 2), 16 * 0.05, 0.03);
    assert_near(studio_red(picture, 0.1, 0), 0, 0);
}

static double seam_of(Image picture) {
    double step = 0;
    for (int y = picture.height * 3 / 8; y < picture.height * 5 / 8; y++) {
        step += abs(image_pixel(&picture, picture.width / 2, y)[0] -
                    image_pixel(&picture, picture.width / 2 - 1, y)[0]);
    }
    return step;
}

/* Half a turn, and half a repeat, give the same picture with the mesh's seam at the back. */
static void noise_has_no_seam_round_a_cylinder(void **state) {
    const char *text = "[mesh tube]\nprofile = (1, -1), (1, 1)\nsides = 64\n"
                       "[texture noise]\ntype = noise\nfrequency = 16, 16\noffset = %g, 0\n" //
        ONE("a") "mesh = tube\ntexture = noise\nfaces = front\nrotation = %d\n";
    for (int pixels = 512; pixels >= 16; pixels /= 2) {
        const Image seam = studio_shoot((Shot){scratch_text(text, 0.0, -90), 0, pixels});
        const Image whole = studio_shoot((Shot){scratch_text(text, 0.5, 90), 0, pixels});
        assert_true(studio_area(seam, 0) > 1);
        assert_same_picture(seam, whole, 3);
        assert_near(seam_of(seam), seam_of(whole), pixels / 4.0);
    }
}

static void opaque_things_hide_by_depth(void **state) {
    const Image picture = studio_draw(
        SQUARE("light") "color = #00ff00\nposition = 0, 0, 0.25\n"   //
        ONE("near") "mesh = cube\nblend = opaque\ncolor = #ff0000\n" //
        ONE("far") "mesh = cube\nblend = opaque\ncolor = #0000ff\nmesh_scale = 3, 0.5, 0.2\n");
    assert_pixel(picture, 128, 128, 0xff0000ff, 0);
    assert_pixel(picture, 128 + 48, 128, 0x00ffffff, 0);
    assert_pixel(picture, 128 + 80, 128, 0x0000ffff, 0);
}

static void opaque_cuts_out_below_half_alpha(void **state) {
    const Shot shot = {SQUARE("a") "blend = opaque\nalpha_over_u = 0, 0.8\ncolor = #8040c0\n",
                       .more.backdrop = MOTE_GL_BACKDROP_NONE};
    const Image picture = studio_shoot(shot);
    assert_near(studio_area(picture, 3), 4 * (1 - 0.5 / 0.8), 0.02);
    assert_pixel(picture, 128 + 40, 128, 0x8040c0ff, 1);
    assert_pixel(picture, 128, 128, 0, 0);
}

static void opaque_sprites_of_a_flat_effect_go_in_file_order(void **state) {
    const Image picture =
        studio_draw("[effect]\ndimensions = 2\n" SQUARE("a") "blend = opaque\ncolor = #ff0000\n" //
                    SQUARE("b") "blend = alpha\ncolor = #00ff00\nposition = 0.5, 0\n"            //
                    SQUARE("c") "blend = opaque\ncolor = #0000ff\nposition = 1, 0\n");
    assert_pixel(picture, 128 - 48, 128, 0xff0000ff, 0);
    assert_pixel(picture, 128 - 16, 128, 0x00ff00ff, 0);
    assert_pixel(picture, 128 + 16, 128, 0x0000ffff, 0);
}

static void soft_fades_in_front_of_opaque_things(void **state) {
    const char *text = ONE("wall") "mesh = cube\nblend = opaque\ncolor = black\n" //
        SQUARE("a") "soft = 1\nposition = 0, 0, %g\n%s";
    const Image picture = studio_draw(text, 1.0, "");
    assert_near(studio_red(picture, 0, 0), 0.5, 0.005);
    assert_near(studio_red(picture, 0.8, 0), 1, 0);
    assert_near(studio_red(studio_draw(text, 1.75, ""), 0, 0), 1, 0);
    const char *camera = "[camera]\nposition = 0, 0, 6\ntarget = 0, 0, 0\n";
    assert_near(studio_red(studio_draw(text, 0.75, camera), 0, 0), 0.25, 0.005);
    assert_near(studio_red(studio_draw(SQUARE("a") "soft = 1\n"), 0, 0), 1, 0);
}

static void soft_draws_no_line_round_what_it_meets(void **state) {
    /* A white sheet through or behind a white ball leaves no pixel that is not white. */
    const char *text = ONE("ball") "mesh = sphere\nsize = 2\nblend = opaque\n" //
        ONE("a") "size = 5\ntexture = none\nblend = alpha\nsoft = 0.5\nposition = 0, 0, %g\n";
    const Image white = studio_draw(ONE("a") "size = 5\ntexture = none\n");
    if (!gl_is_es()) assert_same_picture(studio_draw(text, 0.1), white, 0);
    assert_same_picture(studio_draw(text, -2.0), white, 0);
}

static void subtract_stops_at_black(void **state) {
    const char *text = "[effect]\nbackground = #804020\nhdr = %s\n" //
        SQUARE("a") "blend = subtract\ncolor = #%s\n" SQUARE("b") "color = #%s\n";
    assert_pixel(studio_draw(text, "no", "202040", "000030"), 128, 128, 0x602030ff, 1);
    assert_pixel(studio_draw(text, "yes", "ffffff", "306090"), 128, 128, 0x306090ff, 1);
}

static void subtract_leaves_alpha_alone(void **state) {
    const Shot shot = {SQUARE("a") "blend = alpha\nalpha = 0.5\n" //
                       ONE("b") "size = 3\ntexture = none\nblend = subtract\ncolor = #404040\n",
                       .more = {.backdrop = MOTE_GL_BACKDROP_NONE, .premultiplied = true}};
    const Image picture = studio_shoot(shot);
    assert_pixel(picture, 128, 128, 0x40404080, 1);
    assert_pixel(picture, 128 + 80, 128, 0, 0);
}

#define POLE ONE("pole") "texture = none\nsize = 0.25\nheight = 3\nblend = alpha\n"
#define HAZE                                                                                       \
    "[texture slope]\ntype = ramp\n" ONE("haze") "size = 2\ntexture = slope\nblend = distort\n"

/* Where the pole crosses a height, as the mean x of a channel. It must have this width there. */
static double pole_of_width_at(Image picture, double width, double y, int channel) {
    double sum = 0, moment = 0;
    for (int i = -120; i <= 120; i++) {
        sum += studio_channel(picture, i / 64.0, y, channel);
        moment += studio_channel(picture, i / 64.0, y, channel) * i / 64;
    }
    assert_near(sum / 64, width, 0.01);
    return moment / sum;
}

static double pole_at(Image picture, double y, int channel) {
    return pole_of_width_at(picture, 0.25, y, channel);
}

static void distort_shifts_by_the_slope(void **state) {
    const Image picture = studio_draw(POLE HAZE "distortion = 0.3\n");
    assert_near(pole_at(picture, 0, 0), 0.3, 0.005);
    assert_near(pole_at(picture, 1.25, 0), 0, 0.005);
    assert_near(pole_at(studio_draw(POLE HAZE "distortion = 0.3\nalpha = 0.5\n"), 0, 0), 0.15,
                0.005);
    assert_near(pole_at(studio_draw(POLE HAZE "rotation = 180\n"), 0, 0), -0.05, 0.005);
    assert_near(pole_at(studio_draw(POLE HAZE "[emitter b]\nextends = haze\n"), 0, 0), 0.1, 0.005);
}

static void a_bubble_distorts_by_the_slope_of_its_rim(void **state) {
    /* At an angle a from the eye the value is cos a, and half a turn is a unit. So the slope is pi
     * sin a, of which cos a lies across the picture. */
    const Image picture =
        studio_draw(POLE "position = %g, 0, 0\n" //
                    ONE("bubble") "mesh = sphere\nsize = 2\nfacing = camera\nfaces = front\n"
                                  "blend = distort\nalpha_over_rim = 1, 0\n",
                    0.6 + 0.05 * M_PI * 0.6 * 0.8);
    /* The shift grows along x, which narrows the pole. */
    const double growth = 0.05 * M_PI * (0.8 - 0.6 * 0.6 / 0.8);
    assert_near(pole_of_width_at(picture, 0.25 / (1 + growth), 0, 0), 0.6, 0.01);
}

/* Both sides shift the picture, each as above. The backdrop's value is (x + 2) / 4. */
static void a_bubble_shows_neither_its_triangles_nor_its_poles(void **state) {
    for (const char *const *facing = WORDS("0, 1, 0", "1, 1, 2"); *facing; facing++) {
        const Image picture = studio_draw(
            "[texture slope]\ntype = ramp\n" ONE("wall") "size = 4\ntexture = slope\n" //
            ONE("bubble") "mesh = sphere\nsize = 3\nfacing = %s\nblend = distort\n"
                          "alpha_over_rim = 1, 0\ndistortion = 0.1\n",
            *facing);
        for (int i = 0; i < 40 * 40; i++) {
            const int column = i % 40 - 20, row = i / 40 - 20;
            const double x = column / 22.0, y = row / 22.0;
            const double shift = 2 * 0.1 * M_PI * x / 1.5 * sqrt(1 - (x * x + y * y) / 2.25);
            assert_near(studio_red(picture, x, y), (x + shift + 2) / 4, 0.006);
        }
    }
}

static void distort_moves_only_what_lies_behind_it(void **state) {
    assert_near(pole_at(studio_draw(HAZE POLE), 0, 0), 0, 0.005);
    const char *text = ONE("pole") "mesh = cube\nmesh_scale = 0.25, 3, 0.25\nblend = opaque\n" //
        HAZE "distortion = 0.5\nposition = 0, 0, %d\n";
    assert_near(pole_at(studio_draw(text, 1), 0, 0), 0.5, 0.005);
    assert_near(pole_at(studio_draw(text, -1), 0, 0), 0, 0.005);
}

static void distort_shifts_alpha_and_adds_none(void **state) {
    const Shot shot = {POLE HAZE "distortion = 0.3\n", .more.backdrop = MOTE_GL_BACKDROP_NONE};
    assert_near(pole_at(studio_shoot(shot), 0, 3), 0.3, 0.005);
    assert_near(pixels_sum(studio_shoot((Shot){HAZE, .more = shot.more}), 3), 0, 0);
}

static void the_overdraw_view_counts_both_sides(void **state) {
    const mote_gl_look counting = {.overdraw = true};
    const Image mesh = studio_shoot((Shot){ONE("a") "mesh = cube\nsize = 2\n", .more = counting});
    const Image sprites = studio_shoot((Shot){SQUARE("a") SQUARE("b"), .more = counting});
    assert_same_picture(mesh, sprites, 0);
}

static void slices_change_no_pixel(void **state) {
    const char *text =
        PERSPECTIVE "[template all]\nburst = 30\nshape = sphere\nsize = 0.6\n"
                    "[emitter a]\nextends = all\nmesh = rock\nblend = opaque\nlit = yes\n"
                    "[emitter b]\nextends = all\nsoft = 0.3\ncolor = red\n"
                    "[emitter c]\nextends = all\nblend = distort\n"
                    "[emitter d]\nextends = all\nblend = subtract\nalpha = 0.3\n"
                    "[emitter e]\nextends = all\nmesh = torus\nblend = alpha\nalpha = 0.3\n";
    assert_same_picture(studio_shoot((Shot){text}), studio_shoot((Shot){text, .slices = 37}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_covers_its_area),
        cmocka_unit_test(a_ring_thins_as_it_grows),
        cmocka_unit_test(every_copy_is_drawn_wherever_its_centre_lies),
        cmocka_unit_test(a_lit_sphere_follows_lamberts_cosine),
        cmocka_unit_test(faces_picks_a_side),
        cmocka_unit_test(back_faces_are_drawn_first),
        cmocka_unit_test(mirrored_and_plain_copies_mix_in_one_emitter),
        cmocka_unit_test(noise_has_no_seam_round_a_cylinder),
        cmocka_unit_test(opaque_things_hide_by_depth),
        cmocka_unit_test(opaque_cuts_out_below_half_alpha),
        cmocka_unit_test(opaque_sprites_of_a_flat_effect_go_in_file_order),
        cmocka_unit_test(soft_fades_in_front_of_opaque_things),
        cmocka_unit_test(soft_draws_no_line_round_what_it_meets),
        cmocka_unit_test(subtract_stops_at_black),
        cmocka_unit_test(subtract_leaves_alpha_alone),
        cmocka_unit_test(distort_shifts_by_the_slope),
        cmocka_unit_test(a_bubble_distorts_by_the_slope_of_its_rim),
        cmocka_unit_test(a_bubble_shows_neither_its_triangles_nor_its_poles),
        cmocka_unit_test(distort_moves_only_what_lies_behind_it),
        cmocka_unit_test(distort_shifts_alpha_and_adds_none),
        cmocka_unit_test(the_overdraw_view_counts_both_sides),
        cmocka_unit_test(slices_change_no_pixel),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
