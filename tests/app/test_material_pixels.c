/* The ten steps of a material, in pixels against their formulas. A SQUARE has u = (1 + x) / 2 and
 * v = (1 - y) / 2. */
#include "app/studio.h"

#define RAMP "[texture ramp]\ntype = ramp\n"
#define PAINTED(texture) ONE("a") "size = 2\ntexture = " texture "\n"
#define NOISE "[texture noise]\ntype = noise\nfrequency = 8, 8\n"

static const double close_by = 0.006; /* a level and a half of 255 */

static void a_ramp_scrolls_with_age(void **state) {
    const Image picture = studio_shoot((Shot){RAMP "scroll = 1, 0\n" PAINTED("ramp"), 0.25});
    assert_near(studio_red(picture, 0, 0), 0.25, close_by);
    assert_near(studio_red(picture, -0.8, 0), 0.85, close_by);
    const Image down = studio_draw(RAMP "along = v\n" PAINTED("ramp"));
    assert_near(studio_red(down, 0.3, -0.5), 0.75, close_by);
}

static void maps_tile_shift_and_wrap(void **state) {
    const char *text = RAMP "tile = 2, 1\noffset = 0.25, 0\nwrap = %s\n" PAINTED("ramp");
    const struct {
        const char *wrap;
        double before, after; /* at -0.15 and 1.35 */
    } cases[] = {{"repeat", 0.85, 0.35}, {"clamp", 0, 1}, {"mirror", 0.15, 0.65}, {"none", 0, 0}};
    for (size_t i = 0; i < 4; i++) {
        const Image picture = studio_draw(text, cases[i].wrap);
        assert_near(studio_red(picture, -0.9, 0), cases[i].before, close_by);
        assert_near(studio_red(picture, -0.25, 0), 0.5, close_by);
        assert_near(studio_red(picture, 0.6, 0), cases[i].after, close_by);
    }
}

static void levels_give_each_value_a_new_one(void **state) {
    const Image picture = studio_draw(RAMP "levels = 0: 1, 0.5: 0, 1: 0.5\n" PAINTED("ramp"));
    assert_near(studio_red(picture, -0.6, 0), 0.6, close_by);
    assert_near(studio_red(picture, 0.6, 0), 0.3, close_by);
}

static void a_region_is_one_part_of_an_image(void **state) {
    studio_write_image("atlas.png", 2, 2, (uint32_t[]){0xff0000ff, 0x00ff00ff, 0x0000ffff, ~0U});
    const Image picture =
        studio_draw("[texture part]\nfile = atlas.png\nregion = 1, 0, 1, 1\n" PAINTED("part"));
    assert_near(studio_area(picture, 1), 4, 0.01);
    assert_near(studio_area(picture, 0) + studio_area(picture, 2), 0, 0);
}

static void a_step_that_changes_nothing_gives_the_plain_picture(void **state) {
    const char *const *looks =
        WORDS("texture = smoke\nblend = alpha\ncolor = #c08040\nrotation = 30", "texture = star",
              "texture = dot", "texture = leaf\nblend = multiply\ncolor = #40c040\nmirror = 1",
              "texture = fireball_sheet\nblend = screen",
              "texture = coin\nsheet = 8x1\nfilter = nearest");
    for (; *looks; looks++) {
        for (const char *const *hdr = WORDS("no", "yes"); *hdr; hdr++) {
            const char *text =
                scratch_text("[effect]\nbackground = #304050\nhdr = %s\n" ONE("a") "size = 3\n%s\n",
                             *hdr, *looks);
            const Image plain = studio_shoot((Shot){text, 0.31});
            const Image stepped =
                studio_shoot((Shot){scratch_text("%salpha_over_u = 1, 1", text), 0.31});
            assert_near(pixels_mean_difference(plain, stepped), 0, 0.3);
        }
    }
}

/* Corners that are all but empty leave nothing to trim. */
static Image draw_blot(const char *keys, uint32_t corners) {
    enum { SIDE = 32 };
    uint32_t pixels[SIDE][SIDE] = {{0}};
    for (int y = 6; y < 13; y++)
        for (int x = 17; x < 26; x++) pixels[y][x] = 0xffffffff;
    pixels[0][0] = pixels[SIDE - 1][SIDE - 1] = corners;
    studio_write_image("blot.png", SIDE, SIDE, pixels[0]);
    return studio_draw(RAMP "[texture blot]\nfile = blot.png\n%s\n", keys);
}

static void a_material_is_trimmed_only_where_it_shows_nothing(void **state) {
    const char *const *keys = WORDS(
        PAINTED("blot") "alpha_over_u = 1, 1", PAINTED("blot") "warp = ramp\nwarp_strength = -0.5",
        PAINTED("blot") "color_map = #400, white", "offset = 0.3, 0.4\n" PAINTED("blot"),
        "tile = 2, 2\n" PAINTED("blot"), "levels = 0.3, 1\n" PAINTED("blot"),
        "wrap = repeat\n" PAINTED("blot") "warp = ramp\nwarp_strength = 1.5");
    for (; *keys; keys++) {
        const Image trimmed = draw_blot(*keys, 0);
        assert_true(pixels_sum(trimmed, 0) > 0);
        assert_same_picture(trimmed, draw_blot(*keys, 0x00000001), 3);
    }
}

static void warp_moves_the_other_maps(void **state) {
    const Image picture = studio_draw(RAMP "[texture down]\ntype = ramp\nalong = v\n" //
                                      PAINTED("ramp") "warp = down\nwarp_strength = 0.4\n");
    assert_near(studio_red(picture, 0, -0.5), 0.5 + (0.75 - 0.5) * 0.4, close_by);
    assert_near(studio_red(picture, 0, 0.5), 0.5 + (0.25 - 0.5) * 0.4, close_by);
}

static void masks_and_curves_multiply(void **state) {
    studio_write_image("dim.png", 1, 1, (uint32_t[]){0x20cc4080});
    const Image masked = studio_draw(RAMP SQUARE("a") "mask = ramp, dim.png, ramp\n");
    assert_near(studio_red(masked, 0.6, 0), 0.8 * (0.8 * 128 / 255) * 0.8, close_by);

    const Image curved = studio_draw(SQUARE("a") "alpha_over_u = 0, 1\nalpha_over_v = 1, 0.5\n"
                                                 "color_over_u = #f00, #0f0\n"
                                                 "color_over_v = #fff, #0ff\n");
    assert_near(studio_red(curved, 0.5, 0.6), 0.75 * 0.9 * 0.25 * 0.8, close_by);
    assert_near(studio_channel(curved, 0.5, 0.6, 1), 0.75 * 0.9 * 0.75, close_by);
}

static void a_color_map_replaces_colour_and_alpha(void **state) {
    const Image picture = studio_draw("[effect]\nbackground = #0000ff\n" RAMP PAINTED("ramp") //
                                      "blend = alpha\nalpha_over_v = 1, 0\n"
                                      "color_map = 0: #ff000000, 0.5: #ff0000, 1: #00ff00\n");
    assert_near(studio_red(picture, 0, 0), 0.5, close_by);
    assert_near(studio_channel(picture, 0, 0, 2), 0.5, close_by);
    assert_near(studio_channel(picture, 0.8, 0.8, 1), 2 * 0.9 * 0.9 - 1, close_by);
}

static double share_left(double dissolve, const char *keys) {
    const char *text = NOISE SQUARE("a") "dissolve_texture = noise\ndissolve = %g\n%s";
    return studio_area(studio_draw(text, dissolve, keys), 0) / 4;
}

static void dissolve_removes_its_share(void **state) {
    assert_near(share_left(0.3, ""), 0.7, 0.01);
    assert_near(share_left(0.8, ""), 0.2, 0.01);
    const char *const *keys =
        WORDS("", "dissolve_softness = 0.4", "dissolve_softness = 1",
              "dissolve_edge = 0.2\ndissolve_color = blue",
              "dissolve_edge = 1\ndissolve_softness = 1\ndissolve_color = blue");
    for (; *keys; keys++) {
        assert_near(share_left(0, *keys), 1, 0);
        const Image gone =
            studio_draw(NOISE SQUARE("a") "dissolve_texture = noise\ndissolve = 1\n%s", *keys);
        assert_near(studio_area(gone, 0) + studio_area(gone, 2), 0, 0);
    }
}

/* The cut is at 0.5 * 1.3 - 0.3 = 0.35. */
static void the_cut_has_its_softness_and_its_edge(void **state) {
    const char *text = RAMP SQUARE("a") "color = #ff0000\ndissolve_texture = ramp\ndissolve = 0.5\n"
                                        "dissolve_color = #004000\ndissolve_intensity = 2\n%s";
    const Image soft = studio_draw(text, "dissolve_softness = 0.3");
    assert_near(studio_red(soft, 2 * 0.33 - 1, 0), 0, 0);
    assert_near(studio_red(soft, 2 * 0.45 - 1, 0), 1.0 / 3, close_by);
    assert_near(studio_red(soft, 2 * 0.67 - 1, 0), 1, 0);
    const Image edged = studio_draw(text, "dissolve_edge = 0.3");
    assert_near(studio_area(edged, 1), 4 * 0.3 * 128 / 255, 0.01);
    assert_near(studio_area(edged, 0), 4 * 0.35, 0.01);
}

static void dissolve_follows_life_and_its_curves(void **state) {
    const Shot aging = {RAMP SQUARE("a") "dissolve_texture = ramp\ndissolve_over_life = 0, 1\n",
                        0.25};
    assert_near(studio_area(studio_shoot(aging), 0), 3, 0.02);
    /* What is left at v is (1 - 0.2)(1 - v), whose mean is 0.4. */
    const char *text =
        RAMP SQUARE("a") "dissolve_texture = ramp\ndissolve = 0.2\ndissolve_over_v = 0, 1";
    assert_near(studio_area(studio_draw("%s", text), 0), 4 * 0.4, 0.02);
    /* Without a texture of its own it follows the surface's value, here u from 0.5 up. */
    assert_near(studio_area(studio_draw(RAMP PAINTED("ramp") "dissolve = 0.5"), 0), 2 * 0.75, 0.02);
}

static void the_rim_runs_from_the_middle_to_the_outline(void **state) {
    for (const char *const *keys = WORDS("mesh = sphere\nfaces = front", "texture = none"); *keys;
         keys++) {
        const Image picture = studio_draw(ONE("a") "size = 2\n%s\nalpha_over_rim = 0.5, 1\n"
                                                   "color_over_rim = #fff, #f00\n",
                                          *keys);
        assert_near(studio_red(picture, 0, 0), 0.5, close_by);
        assert_near(studio_red(picture, 0.48, 0.64), 0.7, 0.01);
        assert_near(studio_channel(picture, 0.48, 0.64, 1), 0.7 * 0.6, 0.01);
    }
}

#define SIDE_LIGHT "[light]\ndirection = -3, 0, -4\ncolor = #808080\nambient = #200000\n"

static void a_sprite_is_lit_as_a_ball(void **state) {
    const Image picture = studio_draw(SIDE_LIGHT SQUARE("a") "lit = yes\nrotation = 40\n");
    assert_near(studio_channel(picture, 0.6, 0, 1), 128.0 / 255, close_by);
    assert_near(studio_channel(picture, 0, 0.6, 1), 128.0 / 255 * 0.8 * 0.8, close_by);
    assert_near(studio_red(picture, -0.9, 0), 32.0 / 255, close_by);
}

static void a_normal_map_turns_with_its_sprite(void **state) {
    studio_write_image("up.png", 1, 1, (uint32_t[]){0x80cce6ff}); /* 0, 0.6, 0.8 */
    const char *text = SIDE_LIGHT SQUARE("a") "lit = yes\nnormal_map = up.png\nrotation = %d\n";
    assert_near(studio_channel(studio_draw(text, 0), 0.3, 0.3, 1), 0.5 * 0.64, 0.01);
    assert_near(studio_channel(studio_draw(text, -90), 0.3, 0.3, 1), 0.5, 0.01);
    assert_near(studio_channel(studio_draw(text, 90), 0.3, 0.3, 1), 0.5 * 0.28, 0.01);
}

/* At 0.75 s its head is at x = 1.5, and its tail at -1.5. */
#define TRAIL                                                                                      \
    ONE("a")                                                                                       \
    "position = -1.5, 0, 0\ndirection = 1, 0, 0\nspeed = 4\nsize = 1\nalpha = 1\n"                 \
    "texture = none\nheight = 0.001\ntrail = 0.75\ntrail_width = 1\n"                              \
    "trail_width_over_length = 1, 1\ntrail_alpha_over_length = 1, 1\n"

static void a_trail_has_a_material_of_its_own(void **state) {
    const char *along = RAMP "along = v\n" TRAIL "trail_texture = ramp\n";
    assert_near(studio_red(studio_shoot((Shot){along, 0.75}), -0.75, 0.2), 0.75, 0.01);
    const Shot lit = {"[light]\ndirection = 0, -3, -4\nambient = black\n" TRAIL
                      "trail_texture = none\ntrail_lit = yes\n",
                      0.75};
    assert_near(studio_red(studio_shoot(lit), 0, 0.3), 1, 0.01);
    assert_near(studio_red(studio_shoot(lit), 0, -0.3), 0.28, 0.01);
}

static void a_trails_texture_repeats_by_distance(void **state) {
    const char *text =
        RAMP "along = v\nwrap = repeat\n" TRAIL "trail_texture = ramp\ntrail_repeat = 0.8\n";
    const Image early = studio_shoot((Shot){text, 0.6}), late = studio_shoot((Shot){text, 0.75});
    assert_near(fabs(studio_red(late, -1.3, 0.2) - studio_red(late, -0.9, 0.2)), 0.5, 0.01);
    assert_near(studio_red(late, -1.3, 0.2), studio_red(late, 0.3, 0.2), 0.01);
    assert_near(studio_red(late, -1.3, 0.2), studio_red(early, -1.3, 0.2), 0.01);
}

static void a_shader_sees_its_surface(void **state) {
    studio_write("a.glsl", "#version 300 es\nprecision highp float;\n"
                           "vec4 shade(Surface s) {\n"
                           "    if (s.uv.y < 0.25) return vec4(s.uv, s.position.x, 1.0);\n"
                           "    if (s.uv.y < 0.5) return vec4(s.age, s.life / 4.0, s.time, 1.0);\n"
                           "    if (s.uv.y < 0.75) return vec4(s.normal, 1.0);\n"
                           "    return vec4(s.color.rgb * $tint.rgb, s.color.a * $fade);\n"
                           "}\n");
    for (const char *const *hdr = WORDS("no", "yes"); *hdr; hdr++) {
        const char *text = scratch_text(
            "[effect]\nhdr = %s\n[params]\ntint = #ff8000\nfade = 2\n[emitter a]\nburst = 1\n"
            "delay = 0.25\nlife = 2\nsize = 2\ntexture = none\ncolor = #c0c0c0\nalpha = 0.5\n"
            "shader = a.glsl\n",
            *hdr);
        const Image picture = studio_shoot((Shot){text, 0.75});
        const double expected[4][5] = {{0.4, 0.6, 0.7, 0.2, 0.4},
                                       {0, 0.25, 0.5, 0.5, 0.75},
                                       {0.6, -0.1, 0.6, 0, sqrt(0.63)},
                                       {0, -0.75, 192.0 / 255, 96.0 / 255, 0}};
        for (int row = 0; row < 4; row++) {
            for (int channel = 0; channel < 3; channel++) {
                assert_near(studio_channel(picture, expected[row][0], expected[row][1], channel),
                            expected[row][2 + channel], 0.01);
            }
        }
    }
}

static void a_shader_displaces_a_mesh(void **state) {
    studio_write("a.glsl", "vec3 displace(Surface s) { return s.normal * s.age - vec3(9, 0, 0); }\n"
                           "vec4 shade(Surface s) {\n"
                           "    if (fwidth(s.uv.x) > 9.0 || gl_FragCoord.x < 0.0) discard;\n"
                           "    return s.color;\n"
                           "}\n");
    const Shot shot = {ONE("a") "mesh = sphere\nposition = 9, 0, 0\nshader = a.glsl\n", 0.5};
    assert_near(studio_area(studio_shoot(shot), 0), M_PI, 0.03);
}

static void a_shader_may_use_any_name(void **state) {
    studio_write("a.glsl", "const float distortion = 0.25, BLEND = 0.5;\n"
                           "#define IS_LIT 0.75\n"
                           "float brightest(float x) { return x; }\n"
                           "vec4 shade(Surface s) {\n"
                           "    float world_position = IS_LIT;\n"
                           "    return vec4(distortion, brightest(BLEND), world_position, 1.0);\n"
                           "}");
    assert_pixel(studio_draw(SQUARE("a") "shader = a.glsl"), 128, 128, 0x4080bfff, 1);
}

static void a_shaders_wild_values_spoil_no_other_pixel(void **state) {
    studio_write("a.glsl",
                 "vec4 shade(Surface s) { return vec4(-1.0, sqrt(s.age - 1.0), 0.0, 9.0); }");
    const Image picture = studio_draw("[effect]\nhdr = yes\nbloom = 1\nbackground = #404040\n" //
                                      SQUARE("a") "shader = a.glsl");
    assert_pixel(picture, 128, 128, 0x404040ff, 1);
    assert_pixel(picture, 10, 10, 0x404040ff, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ramp_scrolls_with_age),
        cmocka_unit_test(maps_tile_shift_and_wrap),
        cmocka_unit_test(levels_give_each_value_a_new_one),
        cmocka_unit_test(a_region_is_one_part_of_an_image),
        cmocka_unit_test(a_step_that_changes_nothing_gives_the_plain_picture),
        cmocka_unit_test(a_material_is_trimmed_only_where_it_shows_nothing),
        cmocka_unit_test(warp_moves_the_other_maps),
        cmocka_unit_test(masks_and_curves_multiply),
        cmocka_unit_test(a_color_map_replaces_colour_and_alpha),
        cmocka_unit_test(dissolve_removes_its_share),
        cmocka_unit_test(the_cut_has_its_softness_and_its_edge),
        cmocka_unit_test(dissolve_follows_life_and_its_curves),
        cmocka_unit_test(the_rim_runs_from_the_middle_to_the_outline),
        cmocka_unit_test(a_sprite_is_lit_as_a_ball),
        cmocka_unit_test(a_normal_map_turns_with_its_sprite),
        cmocka_unit_test(a_trail_has_a_material_of_its_own),
        cmocka_unit_test(a_trails_texture_repeats_by_distance),
        cmocka_unit_test(a_shader_sees_its_surface),
        cmocka_unit_test(a_shader_displaces_a_mesh),
        cmocka_unit_test(a_shader_may_use_any_name),
        cmocka_unit_test(a_shaders_wild_values_spoil_no_other_pixel),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
