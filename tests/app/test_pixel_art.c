/* The pixels of a grid, a palette and its dither, as the renderer draws them. */
#include "app/studio.h"

#define FLAT(name) ONE(name) "size = 4\ntexture = none\n"

static uint32_t rgba_at(Image picture, int x, int y) {
    const uint8_t *pixel = image_pixel(&picture, x, y);
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

static int count_of(Image picture, uint32_t rgba) {
    int count = 0;
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) count += rgba_at(picture, x, y) == rgba;
    return count;
}

/* One period of the dither, all covered by a plain square with these keys. */
static Image swatch(const char *effect_keys, const char *keys) {
    return studio_shoot((Shot){scratch_text("[effect]\n%s\n" FLAT("a") "%s\n", effect_keys, keys),
                               .pixels = 4, .more.backdrop = MOTE_GL_BACKDROP_NONE});
}

static void a_grid_is_enlarged_by_a_whole_factor_and_centred(void **state) {
    const char *rest = "background = #102030\nhdr = yes\nbloom = 1\n" ONE(
        "a") "size = 3\n"
             "position = 0.5, 0.75\ntexture = star\nrotation = 20\n";
    const Image small = studio_shoot(
        (Shot){scratch_text("[effect]\n%s", rest), .pixels = 16, .more.precise = true});
    const Image large = studio_shoot(
        (Shot){scratch_text("[effect]\npixels = 16x16\n%s", rest), .pixels = 55, .slices = 3});
    assert_true(pixels_sum(small, 0) > 16 * 16 * 0x10 + 500);
    /* Three times 16 leaves 7, of which 3 are on the left and 3 above. */
    for (int y = 0; y < 55; y++) {
        for (int x = 0; x < 55; x++) {
            const bool is_inside = x >= 3 && x < 51 && y >= 3 && y < 51;
            assert_pixel(large, x, y,
                         is_inside ? rgba_at(small, (x - 3) / 3, (y - 3) / 3) : 0x102030ff, 0);
        }
    }
}

/* The grid sees 4 units up and 8 across, at 2 pixels a unit, and is enlarged 4 times. */
static void a_grid_has_its_own_proportions(void **state) {
    const Image picture = studio_shoot(
        (Shot){"[effect]\npixels = 16x8\n" SQUARE("a") "position = 3, 1\n", .pixels = 64});
    assert_int_equal(count_of(picture, 0xffffffff), 16 * 16);
    assert_pixel(picture, 48, 16, 0xffffffff, 0);
    assert_pixel(picture, 63, 31, 0xffffffff, 0);
}

static void a_grid_smooths_no_edge(void **state) {
    const char *shapes[] = {
        ONE("a") "mesh = cube\nsize = 2\nfacing = 1, 2, 1\nblend = opaque\n",
        SQUARE("a") "rotation = 25\n",
        SQUARE("a") "dissolve = 0.4\ndissolve_texture = n\n[texture n]\ntype = noise\n",
        SQUARE("a") "mask = n\ncolor_map = 0: black, 0.43: black, 0.43: white, 1: white\n"
                    "[texture n]\ntype = ramp\n"};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        const Image picture = studio_shoot(
            (Shot){scratch_text("[effect]\npixels = 32x32\n%s", shapes[i]), .pixels = 32});
        assert_true(count_of(picture, 0xffffffff) > 50);
        assert_int_equal(count_of(picture, 0xffffffff) + count_of(picture, 0x000000ff), 32 * 32);
    }
}

static void a_soft_sprite_of_one_pixel_is_not_widened(void **state) {
    const Image picture = studio_shoot(
        (Shot){"[effect]\npixels = 4x4\n" ONE("a") "size = 1\nposition = 0.5, 0.5\n", .pixels = 4});
    assert_pixel(picture, 2, 1, 0xffffffff, 0);
    assert_int_equal(count_of(picture, 0x000000ff), 15);
}

/* A grey's lightness in Oklab is the cube root of its light, so half way is 1/8, or 99.1 in sRGB.
 */
static void a_pixel_takes_the_nearest_colour_in_oklab(void **state) {
    const char *palette = "palette = black, white";
    assert_int_equal(count_of(swatch(palette, "blend = alpha\ncolor = #626262"), 0x000000ff), 16);
    assert_int_equal(count_of(swatch(palette, "blend = alpha\ncolor = #646464"), 0xffffffff), 16);
    for (int level = 0; level < 3; level++) {
        const Image picture = swatch("palette = #c86400, #c86401, #c86402\ndither = yes",
                                     scratch_text("blend = alpha\ncolor = #c8640%d", level));
        assert_int_equal(count_of(picture, 0xc86400ff + ((uint32_t)level << 8)), 16);
    }
}

static void matter_keeps_its_colour_down_to_half_alpha(void **state) {
    for (int hdr = 0; hdr < 2; hdr++) {
        const char *keys = scratch_text("hdr = %d\npalette = #c0c0c0, #909090, #606060", hdr);
        const char *grey = "blend = alpha\ncolor = #c0c0c0\nalpha = ";
        assert_int_equal(count_of(swatch(keys, scratch_text("%s0.5", grey)), 0xc0c0c0ff), 16);
        assert_int_equal(count_of(swatch(keys, scratch_text("%s0.48", grey)), 0), 16);
    }
}

static void light_goes_down_the_palette_and_ends_at_a_quarter(void **state) {
    const struct {
        const char *light;
        uint32_t shown;
    } cases[] = {{"#d00000", 0xd00000ff},
                 {"#a00000", 0xa00000ff},
                 {"#700000", 0x700000ff},
                 {"#420000", 0x700000ff},
                 {"#3d0000", 0}};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const Image picture =
            swatch(scratch_text("hdr = %zu\npalette = black, #700000, #a00000, #d00000", i % 2),
                   scratch_text("color = %s", cases[i / 2].light));
        assert_int_equal(count_of(picture, cases[i / 2].shown), 16);
    }
}

static void the_background_is_no_part_of_the_palette(void **state) {
    const char *text = "[effect]\npalette = white, orange, #802000\nbackground = #30a0f0\n"
                       "hdr = yes\nbloom = 1\ndither = yes\n" ONE("a") "size = 3\ncolor = orange\n";
    const Image alone = studio_shoot((Shot){text, .more.backdrop = MOTE_GL_BACKDROP_NONE});
    assert_true(count_of(alone, 0) > 1000 && count_of(alone, 0x802000ff) > 1000);
    assert_same_picture(studio_shoot((Shot){text}), pixels_over(alone, 0x30a0f0), 0);
}

static void dither_shows_coverage_as_a_share_of_pixels(void **state) {
    for (int sixteenths = 0; sixteenths <= 16; sixteenths++) {
        const Image picture = swatch("palette = white\ndither = yes",
                                     scratch_text("blend = alpha\nalpha = %d / 16", sixteenths));
        assert_int_equal(count_of(picture, 0xffffffff), sixteenths);
        assert_int_equal(count_of(picture, 0), 16 - sixteenths);
        for (int i = 0; sixteenths == 8 && i < 16; i++)
            assert_int_equal(rgba_at(picture, i % 4, i / 4), (i + i / 4) % 2 ? 0xffffffff : 0);
    }
}

/* The greys 34, 99 and 174 have lightnesses of 1/4, 1/2 and 3/4. */
static void dither_mixes_two_colours_in_proportion(void **state) {
    const char *keys = "palette = black, white\ndither = yes";
    const int greys[] = {34, 99, 174};
    for (int i = 0; i < 3; i++) {
        const char *grey =
            scratch_text("blend = alpha\ncolor = rgb(%d, %d, %d)\n", greys[i], greys[i], greys[i]);
        const Image whole = swatch(keys, grey);
        assert_int_equal(count_of(whole, 0xffffffff), 4 * (i + 1));
        const Image half = swatch(keys, scratch_text("%salpha = 0.5", grey));
        assert_int_equal(count_of(half, 0xffffffff), 2 * (i + 1));
        assert_int_equal(count_of(half, 0x000000ff), 8 - 2 * (i + 1));
    }
}

static void an_image_gives_its_opaque_colours(void **state) {
    studio_write_image("p.png", 3, 2,
                       (uint32_t[]){0xff0000ff, 0x00ff0080, 0x00ff0000, 0x20c0c0ff, 0xff0000ff, 0});
    assert_int_equal(count_of(swatch("palette = p.png", "color = lime"), 0x20c0c0ff), 16);
    assert_int_equal(count_of(swatch("palette = p.png", "color = #e02010"), 0xff0000ff), 16);
}

#define INKED "[effect]\npixels = 8x8\noutline = #0000f0\nbackground = #204020\n"

/* The square is 4 pixels wide, so each of its sides gets 4, and its corners none. */
static void an_outline_goes_round_what_is_covered(void **state) {
    for (const char *const *keys = WORDS("", "hdr = yes\n", "palette = #c00000, #0000f0\n"); *keys;
         keys++) {
        const char *text = scratch_text(INKED "%s" SQUARE("a") "color = #c00000\n", *keys);
        const Image picture = studio_shoot((Shot){text, .pixels = 8});
        assert_int_equal(count_of(picture, 0x0000f0ff), 16);
        assert_pixel(picture, 1, 2, 0x0000f0ff, 0);
        assert_pixel(picture, 1, 1, 0x204020ff, 0);
        const Image cut_out =
            studio_shoot((Shot){text, .pixels = 16, .more.backdrop = MOTE_GL_BACKDROP_NONE});
        assert_int_equal(count_of(cut_out, 0x0000f0ff), 4 * 16);
        assert_int_equal(count_of(cut_out, 0), 4 * (64 - 32));
    }
}

/* Together the squares are 6 pixels by 4, and touch the left edge. */
static void things_that_overlap_share_one_outline(void **state) {
    const char *text = INKED "palette = white, navy\n" SQUARE("a") SQUARE("b") "position = -1, 0\n";
    const Image picture = studio_shoot((Shot){text, .pixels = 8});
    assert_int_equal(count_of(picture, 0xffffffff), 24);
    assert_int_equal(count_of(picture, 0x000080ff), 6 + 6 + 4);
}

static void what_is_less_than_half_covered_has_no_outline(void **state) {
    const char *text = INKED SQUARE("a") "blend = alpha\ncolor = black\nalpha = %g\n";
    const Image faint = studio_shoot((Shot){scratch_text(text, 0.25), .pixels = 8});
    assert_int_equal(count_of(faint, 0x0000f0ff), 0);
    assert_pixel(faint, 3, 3, 0x183018ff, 1);
    const Image half = studio_shoot((Shot){scratch_text(text, 0.5), .pixels = 8});
    assert_int_equal(count_of(half, 0x0000f0ff), 16);
    assert_pixel(half, 3, 3, 0x102010ff, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_enlarged_by_a_whole_factor_and_centred),
        cmocka_unit_test(a_grid_has_its_own_proportions),
        cmocka_unit_test(a_grid_smooths_no_edge),
        cmocka_unit_test(a_soft_sprite_of_one_pixel_is_not_widened),
        cmocka_unit_test(a_pixel_takes_the_nearest_colour_in_oklab),
        cmocka_unit_test(matter_keeps_its_colour_down_to_half_alpha),
        cmocka_unit_test(light_goes_down_the_palette_and_ends_at_a_quarter),
        cmocka_unit_test(the_background_is_no_part_of_the_palette),
        cmocka_unit_test(dither_shows_coverage_as_a_share_of_pixels),
        cmocka_unit_test(dither_mixes_two_colours_in_proportion),
        cmocka_unit_test(an_image_gives_its_opaque_colours),
        cmocka_unit_test(an_outline_goes_round_what_is_covered),
        cmocka_unit_test(things_that_overlap_share_one_outline),
        cmocka_unit_test(what_is_less_than_half_covered_has_no_outline),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
