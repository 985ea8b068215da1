/* Generated textures, against mathematics. */
#include "base/geometry.h"
#include "base/limits.h"
#include "core/ledger.h"
#include "core/playback.h"
#include "generate/patterns/glyphs.h"
#include "generate/patterns/pattern.h"

#define ROW_PITCH (sqrt(3) / 2)

typedef struct Painting {
    int width, height;
    size_t count;
    float *values;
} Painting;

static Pattern tiling(PatternType type, uint32_t across, uint32_t down) {
    return (Pattern){.type = type, .frequency = {across, down}, .detail = 3, .seed = 1};
}

static Pattern plates(Pattern pattern, double gap, double variation) {
    pattern.has_plates = true;
    pattern.gap = gap;
    pattern.variation = variation;
    return pattern;
}

static Pattern words(const char *text) {
    return (Pattern){.type = PATTERN_TEXT, .text = text};
}

static mote_pattern describe(Pattern pattern) {
    pattern_describe(&pattern);
    return pattern.described;
}

/* Also asserts that every value is written, and lies from 0 to 1. */
static Painting paint(Pattern pattern) {
    pattern_describe(&pattern);
    Painting painting = {.width = pattern.described.width, .height = pattern.described.height};
    assert_in_range(painting.width, 1, LIMIT_PATTERN_SIDE);
    assert_in_range(painting.height, 1, LIMIT_PATTERN_SIDE);
    painting.count = (size_t)painting.width * painting.height;
    painting.values = scratch_memory(painting.count * sizeof(float));
    for (size_t i = 0; i < painting.count; i++) painting.values[i] = NAN;
    assert_ok(mote_pattern_paint(&pattern.described, NULL, painting.values));
    size_t outside = 0;
    for (size_t i = 0; i < painting.count; i++)
        outside += !(painting.values[i] >= 0 && painting.values[i] <= 1);
    assert_int_equal(outside, 0);
    return painting;
}

static double at(Painting painting, int x, int y) {
    return painting.values[floor_remainder(y, painting.height) * painting.width +
                           floor_remainder(x, painting.width)];
}

static double share_below(Painting painting, double level) {
    size_t count = 0;
    for (size_t i = 0; i < painting.count; i++) count += painting.values[i] < level;
    return (double)count / painting.count;
}

static double mean_of(Painting painting) {
    double sum = 0;
    for (size_t i = 0; i < painting.count; i++) sum += painting.values[i];
    return sum / painting.count;
}

static bool are_alike(Painting a, Painting b) {
    return a.count == b.count && memcmp(a.values, b.values, a.count * sizeof(float)) == 0;
}

/* ---- Noise ---- */

static void noise_has_each_value_equally_often(void **state) {
    const uint32_t cases[][3] = {{4, 4, 3}, {1, 1, 1}, {24, 1, 3}, {3, 7, 5}, {1, 256, 8}};
    EACH(i, cases) {
        Pattern pattern = tiling(PATTERN_NOISE, cases[i][0], cases[i][1]);
        pattern.detail = cases[i][2];
        const Painting noise = paint(pattern);
        for (int tenth = 1; tenth < 10; tenth++)
            assert_near(share_below(noise, tenth / 10.0), tenth / 10.0, 0.003);
    }
}

/* How often a line of texels rises through a half, on average. */
static double rises_along(Painting painting, int across, int down) {
    double count = 0;
    for (int y = 0; y < painting.height; y++) {
        for (int x = 0; x < painting.width; x++)
            count += at(painting, x, y) < 0.5 && at(painting, x + across, y + down) >= 0.5;
    }
    return count / (across ? painting.height : painting.width);
}

/* A feature is no less than a bright or a dark patch, and no more than one of each. */
static void frequency_counts_the_features_along_each_axis(void **state) {
    Pattern pattern = tiling(PATTERN_NOISE, 32, 8);
    pattern.detail = 1;
    const Painting noise = paint(pattern);
    assert_near(rises_along(noise, 1, 0) / 32, 0.75, 0.25);
    assert_near(rises_along(noise, 1, 0) / rises_along(noise, 0, 1), 4, 0.4);
    pattern.detail = 4;
    assert_true(rises_along(paint(pattern), 1, 0) > 1.3 * rises_along(noise, 1, 0));
}

/* ---- Tiling ---- */

/* The mean step from the column or the row before `line` to that one. */
static double step_into(Painting painting, int line, bool is_column) {
    const int length = is_column ? painting.height : painting.width;
    double sum = 0;
    for (int i = 0; i < length; i++) {
        sum += is_column ? fabs(at(painting, line, i) - at(painting, line - 1, i))
                         : fabs(at(painting, i, line) - at(painting, i, line - 1));
    }
    return sum / length;
}

static Painting halved(Painting from) {
    Painting to = {from.width / 2, from.height / 2, from.count / 4, scratch_memory(from.count)};
    for (size_t i = 0; i < to.count; i++) {
        const int x = 2 * (i % to.width), y = 2 * (i / to.width);
        to.values[i] =
            (at(from, x, y) + at(from, x + 1, y) + at(from, x, y + 1) + at(from, x + 1, y + 1)) / 4;
    }
    return to;
}

static void assert_seamless(Painting painting) {
    for (int is_column = 0; is_column < 2; is_column++) {
        const int lines = is_column ? painting.width : painting.height;
        assert_int_equal(lines & (lines - 1), 0);
        double steepest = 0;
        for (int line = 1; line < lines; line++)
            steepest = larger(steepest, step_into(painting, line, is_column));
        assert_true(step_into(painting, 0, is_column) <= 1.25 * steepest);
    }
}

static void the_seam_is_a_step_like_any_other_at_each_mipmap(void **state) {
    const uint32_t cases[][2] = {{4, 4}, {1, 2}, {3, 6}, {24, 2}};
    for (PatternType type = PATTERN_NOISE; type <= PATTERN_HEXAGONS; type++) {
        EACH(i, cases) {
            Painting level = paint(tiling(type, cases[i][0], cases[i][1]));
            for (; level.height >= 32; level = halved(level)) assert_seamless(level);
        }
    }
}

/* ---- Cells and hexagons ---- */

/* A hexagon's sides lie half a cell from its centre, and face every 60 degrees. */
static double distance_inside_hexagon(double x, double y) {
    double best = -INFINITY;
    for (int row = (int)(y / ROW_PITCH) - 1; row <= (int)(y / ROW_PITCH) + 1; row++) {
        const double across = fabs(remainder(x - (row % 2 ? 0 : 0.5), 1));
        const double down = fabs(y - (row + 0.5) * ROW_PITCH);
        best = larger(best, 0.5 - larger(across, across / 2 + down * ROW_PITCH));
    }
    return best;
}

static void a_hexagon_is_one_less_twice_the_distance_to_its_border(void **state) {
    const Painting hexagons = paint(tiling(PATTERN_HEXAGONS, 5, 6));
    double worst = 0;
    for (int y = 0; y < hexagons.height; y++) {
        for (int x = 0; x < hexagons.width; x++) {
            const double distance = distance_inside_hexagon(
                (x + 0.5) * 5 / hexagons.width, (y + 0.5) * 6 * ROW_PITCH / hexagons.height);
            worst = larger(worst, fabs(at(hexagons, x, y) - (1 - 2 * distance)));
        }
    }
    assert_near(worst, 0, 1e-4);
}

/* A true distance has a slope of 1 everywhere but on its ridges, and never more. */
static void a_cell_falls_by_two_for_each_cell_of_distance(void **state) {
    const Painting cells = paint(tiling(PATTERN_CELLS, 4, 7));
    size_t sloping = 0, right = 0;
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++) {
            const double across = (at(cells, x + 1, y) - at(cells, x, y)) * cells.width / 4;
            const double down = (at(cells, x, y + 1) - at(cells, x, y)) * cells.height / 7;
            assert_true(fabs(across) < 2.001 && fabs(down) < 2.001);
            sloping += at(cells, x, y) > 0;
            right += fabs(hypot(across, down) - 2) < 0.001;
        }
    }
    assert_true(right > 0.85 * sloping);
    assert_true(share_below(cells, 0.99) < 0.995);
}

static void a_gap_takes_half_its_width_from_each_side_of_a_plate(void **state) {
    const double gaps[] = {0, 0.1, 0.5, 1};
    EACH(i, gaps) {
        const Painting hexagons = paint(plates(tiling(PATTERN_HEXAGONS, 5, 6), gaps[i], 0));
        assert_near(mean_of(hexagons), pow(1 - gaps[i], 2), 0.002);
        const Painting cells = paint(plates(tiling(PATTERN_CELLS, 5, 5), gaps[i], 0));
        const Painting distances = paint(tiling(PATTERN_CELLS, 5, 5));
        for (size_t j = 0; j < cells.count; j++) {
            const double inside = (1 - distances.values[j]) / 2 - gaps[i] / 2;
            if (fabs(inside) > 0.01 && distances.values[j] > 0)
                assert_true(cells.values[j] == (inside > 0));
        }
    }
}

static void variation_darkens_each_plate_evenly_by_up_to_its_share(void **state) {
    enum { CELLS = 20 };
    const Painting hexagons = paint(plates(tiling(PATTERN_HEXAGONS, CELLS, CELLS), 0.1, 0.6));
    float shades[CELLS * CELLS];
    EACH(i, shades) {
        const int row = i / CELLS, y = (row + 0.5) * hexagons.height / CELLS;
        const int x = (i % CELLS + (row % 2 ? 0 : 0.5)) * hexagons.width / CELLS;
        shades[i] = at(hexagons, x, y);
        assert_true(shades[i] >= 0.4 && shades[i] == at(hexagons, x - 12, y + 12));
    }
    /* A share of 400 even draws has a deviation of at most 0.025. */
    const Painting drawn = {.count = CELLS * CELLS, .values = shades};
    for (int quarter = 1; quarter < 4; quarter++)
        assert_near(share_below(drawn, 0.4 + 0.15 * quarter), quarter / 4.0, 0.08);
}

/* ---- Text ---- */

static bool is_empty_at_its_edges(Painting painting) {
    double sum = 0;
    for (int x = 0; x < painting.width; x++) sum += at(painting, x, 0) + at(painting, x, -1);
    for (int y = 0; y < painting.height; y++) sum += at(painting, 0, y) + at(painting, -1, y);
    return sum == 0;
}

static void each_character_has_a_whole_glyph_of_its_own(void **state) {
    Painting glyphs[GLYPH_LAST + 1];
    for (int character = GLYPH_FIRST; character <= GLYPH_LAST; character++) {
        Glyph glyph;
        glyph_trace(character, GLYPH_SMOOTH_STEPS, &glyph);
        assert_in_range(glyph.count, 1, GLYPH_MOST_SEGMENTS - 1);
        glyphs[character] = paint(words(scratch_text("%c", character)));
        assert_true(share_below(glyphs[character], 1) < 0.98);
        assert_true(is_empty_at_its_edges(glyphs[character]));
        for (int other = GLYPH_FIRST; other < character; other++)
            assert_false(are_alike(glyphs[other], glyphs[character]));
    }
}

/* An I is one stroke: a rectangle with half of the pen's ellipse at each end. */
static void a_stroke_covers_the_area_that_its_pen_sweeps(void **state) {
    const Painting letter = paint(words("I"));
    double width = 0;
    for (int x = 0; x < letter.width; x++) width += at(letter, x, letter.height / 2);
    const double radius = GLYPH_PEN_RADIUS, scale = width / (2 * radius);
    const double area = 2 * radius * GLYPH_CAP_HEIGHT + PI * radius * radius * GLYPH_PEN_ASPECT;
    assert_near(mean_of(letter) * letter.count / (scale * scale * area), 1, 0.005);
}

static void the_image_has_the_proportions_of_the_text(void **state) {
    const mote_pattern one = describe(words("H")), two = describe(words("HH"));
    assert_near(describe(words("HHHH")).width, one.width + 3.0 * (two.width - one.width), 3);
    assert_int_equal(two.height, one.height);
    assert_int_equal(describe(words("1")).height, describe(words("890")).height);
    assert_true(describe(words("H H")).width > two.width);
    assert_int_equal(describe(words("H\nHH")).width, two.width);
    assert_true(describe(words("H\nHH")).height > 2 * one.height);
    assert_int_equal(describe(words("H\n")).height, one.height);
}

static void lines_are_centred(void **state) {
    const Painting lines = paint(words("I\nHIH\nO"));
    double worst = 0;
    for (int y = 0; y < lines.height; y++) {
        for (int x = 0; x < lines.width; x++)
            worst = larger(worst, fabs(at(lines, x, y) - at(lines, -1 - x, y)));
    }
    assert_near(worst, 0, 0.02);
}

/* The margin is 21 texels, so half of the 20 that may be filled is a growth of 10. */
static void a_thickened_speck_is_a_disc(void **state) {
    static unsigned char pixels[43 * 43] = {[21 * 43 + 21] = 255};
    const Painting disc = paint((Pattern){.type = PATTERN_BITMAP,
                                          .bitmap = {.width = 43, .height = 43, .values = pixels},
                                          .thicken = 0.5});
    for (int y = 0; y < 43; y++) {
        for (int x = 0; x < 43; x++)
            assert_near(at(disc, x, y), clamp(10 + 1 - hypot(x - 21, y - 21), 0, 1), 1e-5);
    }
}

static void thickening_keeps_a_text_in_its_place_and_in_its_image(void **state) {
    Pattern bold = words("Wig,\n(A)");
    const Pattern plain = bold;
    bold.thicken = 1;
    const Painting thin = paint(plain), thick = paint(bold);
    assert_true(thick.width == thin.width && thick.height == thin.height);
    assert_true(is_empty_at_its_edges(thick) && describe(bold).id != describe(plain).id);
    for (size_t i = 0; i < thin.count; i++)
        assert_true(thin.values[i] == 0 || thick.values[i] == 1);
}

static void the_longest_texts_shrink_to_the_limit(void **state) {
    char wide[LIMIT_PATTERN_CHARACTERS + 1] = "", tall[sizeof wide] = "";
    for (int i = 0; i < LIMIT_PATTERN_CHARACTERS; i++) {
        wide[i] = 'W';
        tall[i] = i % 2 ? '\n' : '|';
    }
    const Painting paintings[] = {paint(words(wide)), paint(words(tall))};
    assert_near(paintings[0].width, LIMIT_PATTERN_SIDE, 1);
    assert_near(paintings[1].height, LIMIT_PATTERN_SIDE, 1);
    EACH(i, paintings)
    assert_true(is_empty_at_its_edges(paintings[i]) && mean_of(paintings[i]) > 0.05);
}

static void a_bitmap_is_kept_or_averaged_down_to_the_limit(void **state) {
    static unsigned char pixels[2 * 2 * LIMIT_PATTERN_SIDE];
    EACH(i, pixels) pixels[i] = i % 2 ? 255 : 51;
    const Painting kept = paint((Pattern){.type = PATTERN_BITMAP, .bitmap = {pixels, 3, 2}});
    assert_true(kept.width == 3 && kept.height == 2);
    assert_near(at(kept, 0, 0), 0.2, 1e-6);
    assert_near(at(kept, 0, 1), 1, 0);
    const Painting reduced =
        paint((Pattern){.type = PATTERN_BITMAP, .bitmap = {pixels, 2 * LIMIT_PATTERN_SIDE, 2}});
    assert_true(reduced.width == LIMIT_PATTERN_SIDE && reduced.height == 1);
    assert_near(at(reduced, -1, 0), 0.6, 1e-6);
}

/* ---- Sizes, ids and memory ---- */

static void each_axis_is_sized_by_its_own_frequency(void **state) {
    for (uint32_t frequency = 1; frequency <= LIMIT_PATTERN_FREQUENCY; frequency++) {
        const mote_pattern noise = describe(tiling(PATTERN_NOISE, frequency, 1));
        assert_in_range(noise.width, smaller(8 * 4 * frequency, LIMIT_PATTERN_SIDE),
                        LIMIT_PATTERN_SIDE);
        const mote_pattern cells = describe(tiling(PATTERN_CELLS, 1, frequency));
        assert_in_range(cells.height, smaller(48 * frequency, LIMIT_PATTERN_SIDE),
                        LIMIT_PATTERN_SIDE);
        assert_true(noise.height <= 256 && cells.width <= 512);
    }
    for (PatternType type = PATTERN_NOISE; type <= PATTERN_HEXAGONS; type++) {
        paint(tiling(type, LIMIT_PATTERN_FREQUENCY, 2));
        paint(tiling(type, 1, LIMIT_PATTERN_FREQUENCY));
    }
}

static void ids_are_equal_just_where_the_pictures_are(void **state) {
    const Pattern noise = tiling(PATTERN_NOISE, 4, 4), cells = tiling(PATTERN_CELLS, 4, 4);
    const Pattern hexagons = tiling(PATTERN_HEXAGONS, 4, 4);
    Pattern all[] = {noise,
                     noise,
                     cells,
                     hexagons,
                     plates(hexagons, 0.1, 0.5),
                     noise,
                     noise,
                     cells,
                     hexagons,
                     plates(hexagons, 0.1, 0.5),
                     plates(cells, 0, 0),
                     plates(cells, 0.1, 0),
                     tiling(PATTERN_NOISE, 4, 5),
                     tiling(PATTERN_NOISE, 5, 4),
                     words("ab"),
                     words("ba")};
    all[0].detail = 2;
    for (int i = 1; i < 5; i++) all[i].seed = 1 + (1ULL << 40);
    Painting paintings[COUNT_OF(all)];
    EACH(i, all) {
        paintings[i] = paint(all[i]);
        for (size_t j = 0; j < i; j++) {
            assert_int_equal(describe(all[i]).id == describe(all[j]).id,
                             are_alike(paintings[i], paintings[j]));
        }
    }
}

static void painting_survives_each_refused_allocation(void **state) {
    Pattern all[] = {tiling(PATTERN_NOISE, 2, 2), tiling(PATTERN_CELLS, 2, 2), words("mote")};
    long refusals = 0;
    EACH(i, all) {
        const Painting whole = paint(all[i]), again = paint(all[i]);
        pattern_describe(&all[i]);
        for (long call = 1;; call++, refusals++) {
            Ledger ledger = {.fail_at = call};
            const mote_allocator allocator = ledger_allocator(&ledger);
            const mote_status status =
                mote_pattern_paint(&all[i].described, &allocator, again.values);
            assert_int_equal(ledger.live, 0);
            assert_int_equal(status, ledger.calls < call ? MOTE_OK : MOTE_ERROR_MEMORY);
            if (status == MOTE_OK) break;
        }
        assert_true(are_alike(whole, again));
    }
    assert_true(refusals > 0);
    assert_int_equal(mote_pattern_paint(NULL, NULL, &(float){0}), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_pattern_paint(&all[0].described, NULL, NULL), MOTE_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_has_each_value_equally_often),
        cmocka_unit_test(frequency_counts_the_features_along_each_axis),
        cmocka_unit_test(the_seam_is_a_step_like_any_other_at_each_mipmap),
        cmocka_unit_test(a_hexagon_is_one_less_twice_the_distance_to_its_border),
        cmocka_unit_test(a_cell_falls_by_two_for_each_cell_of_distance),
        cmocka_unit_test(a_gap_takes_half_its_width_from_each_side_of_a_plate),
        cmocka_unit_test(variation_darkens_each_plate_evenly_by_up_to_its_share),
        cmocka_unit_test(each_character_has_a_whole_glyph_of_its_own),
        cmocka_unit_test(a_stroke_covers_the_area_that_its_pen_sweeps),
        cmocka_unit_test(the_image_has_the_proportions_of_the_text),
        cmocka_unit_test(lines_are_centred),
        cmocka_unit_test(a_thickened_speck_is_a_disc),
        cmocka_unit_test(thickening_keeps_a_text_in_its_place_and_in_its_image),
        cmocka_unit_test(the_longest_texts_shrink_to_the_limit),
        cmocka_unit_test(a_bitmap_is_kept_or_averaged_down_to_the_limit),
        cmocka_unit_test(each_axis_is_sized_by_its_own_frequency),
        cmocka_unit_test(ids_are_equal_just_where_the_pictures_are),
        cmocka_unit_test(painting_survives_each_refused_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
