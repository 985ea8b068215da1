/* Births on an image or a mesh. Tolerances on random shares are about four standard errors. */
#include "base/geometry.h"
#include "base/limits.h"
#include "core/ledger.h"
#include "core/loading.h"
#include "golden/digest.h"

#include <stdio.h>

enum { MANY = 40000 };

/* halves.png has the values 1 and 0.25, and quarters.png is red and blue over green and nothing. */
static const char *decode_image(void *user, const char *path, mote_image *image) {
    static const unsigned char halves[] = {255, 255, 255, 255, 0, 128, 0, 127};
    static const unsigned char quarters[] = {255, 0,   0, 255, 0,   0,   255, 255,
                                             0,   255, 0, 255, 255, 255, 255, 0};
    *image = strstr(path, "halves") ? (mote_image){halves, 2, 1} : (mote_image){quarters, 2, 2};
    if (strstr(path, "huge")) image->width = LIMIT_IMAGE_SIDE + 1;
    if (strstr(path, "vast")) image->width = image->height = LIMIT_IMAGE_SIDE;
    return strstr(path, "lost") ? "no such file" : NULL;
}

/* A triangle of area 4.5 on the left, and one of 0.5 on the right. */
static const char *decode_model(void *user, const char *path, mote_geometry *geometry) {
    static const uint32_t indices[] = {0, 1, 2, 3, 4, 5};
    static const mote_mesh_vertex vertices[] = {
        {{-4, 0, 0}, {0, 0, 1}, 0, 0}, {{-1, 0, 0}, {0, 0, 1}, 0, 0}, {{-4, 3, 0}, {0, 0, 1}, 0, 0},
        {{1, 0, 0}, {0, 0, 1}, 0, 0},  {{2, 0, 0}, {0, 0, 1}, 0, 0},  {{1, 1, 0}, {0, 0, 1}, 0, 0}};
    *geometry = (mote_geometry){vertices, indices, 6, 2};
    return NULL;
}

/* For a host that draws no surfaces. */
static mote_load_options options_for(const char *text) {
    static const mote_decoder decoder = {.model = decode_model, .image = decode_image};
    return (mote_load_options){.text = text, .text_size = strlen(text), .decoder = &decoder};
}

static const mote_effect *decoded_effect(const char *text) {
    mote_load_options options = options_for(text);
    options.allocator = lasting_allocator();
    expect_clean(load_with("test.ini", options));
    mote_effect *effect;
    assert_ok(mote_effect_load("test.ini", &options, &effect, NULL));
    return effect;
}

static mote_instance *burst_of(int count, const char *keys) {
    return instance_of(decoded_effect(scratch_text("[emitter]\nburst = %d\n%s", count, keys)),
                       NULL);
}

static Crowd born(int count, const char *keys) {
    const Crowd all = crowd_at(burst_of(count, keys), 0, 0);
    assert_int_equal(all.count, count);
    return all;
}

/* The share whose position, along a direction, is below a limit. */
static double share_below(Crowd all, Vector way, double limit) {
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++)
        count += vector_dot(vector_of_public(all.at[i].position), way) < limit;
    return (double)count / (double)all.count;
}

#define HALVES "shape = image\nimage = halves.png\n"
#define SECTION "shape = image\nimage = t\n[texture t]\n"
#define PAIR "shape = mesh\nshape_mesh = pair.obj\n"
#define WORD "shape = image\nimage = t\nplacement = even\n[texture t]\ntype = text\ntext = GO\n"

/* ---- Images ---- */

static void births_are_as_dense_as_the_value(void **state) {
    const struct {
        const char *keys;
        double x, share;
    } cases[] = {{HALVES, 0, 0.8},
                 {HALVES "length = 8", -2, 0.4},
                 {HALVES "shape_scale = -1, 1", 0, 0.2},
                 {HALVES "[effect]\ndimensions = 2", 0, 0.8},
                 {SECTION "file = halves.png\nlevels = 1, 0.5", 0, 0.5 / (0.5 + 0.875)},
                 {SECTION "file = halves.png\ntile = 2, 1", -0.25, 0.4},
                 {SECTION "file = halves.png\ntile = 2, 1\nwrap = mirror", 0.25, 0.6},
                 {SECTION "file = halves.png\ntile = 2, 1\nwrap = none", -0.25, 0.8},
                 {SECTION "file = halves.png\ntile = 2, 1\nwrap = clamp", -0.25, 1 / 1.75},
                 {SECTION "file = quarters.png\nregion = 0, 1, 2, 1", 0, 1},
                 {SECTION "type = ramp", 0, 0.25},
                 {SECTION "type = hexagons", 0, 0.5},
                 {SECTION "type = text\ntext = HH", 0, 0.5}};
    EACH(i, cases)
    assert_near(share_below(born(MANY, cases[i].keys), VECTOR_X, cases[i].x), cases[i].share, 0.01);
}

static void even_births_hold_the_share_closely(void **state) {
    const char *keys = HALVES "placement = even";
    assert_near(share_below(born(5000, keys), VECTOR_X, 0), 0.8, 0.001);
    assert_near(share_below(born(500, keys), VECTOR_X, 0), 0.8, 0.015);
    mote_instance *stream =
        instance_of(decoded_effect(scratch_text("[emitter]\nrate = 2000\n%s", keys)), NULL);
    assert_near(share_below(crowd_at(stream, 3, 0), VECTOR_X, 0), 0.8, 0.003);
}

static void an_image_is_centred_and_keeps_its_proportions(void **state) {
    mote_vector low, high;
    assert_true(mote_bounds(burst_of(MANY, HALVES "length = 4\nsize = 1e-4"), &low, &high));
    assert_vector(low, -2, -1, 0, 0.005);
    assert_vector(high, 2, 1, 0, 0.005);
    const char *noise = "size = 1e-4\n" SECTION "type = noise\nfrequency = 24, 1";
    assert_true(mote_bounds(burst_of(MANY, noise), &low, &high));
    assert_vector(high, 0.5, 0.5, 0, 0.005);
}

static void the_top_points_along_the_axis(void **state) {
    const Crowd all = born(MANY, "shape = image\nimage = quarters.png\naxis = 0, 0, -1");
    assert_near(share_below(all, VECTOR_Z, 0), 2.0 / 3, 0.01);
    assert_near(share_below(all, VECTOR_X, 0), 2.0 / 3, 0.01);
    assert_near(share_below(all, VECTOR_Y, 1e-6) - share_below(all, VECTOR_Y, -1e-6), 1, 0);
}

/* Tilting the top to +x takes the heavier left to +y, with no flip on the way or beyond. */
static void an_image_stays_in_its_plane_as_it_tilts(void **state) {
    const char *axes[] = {"1, 0.1, 0", "1, 0.01, 0", "1, 0, 0", "1, -0.1, 0"};
    EACH(i, axes) {
        char keys[80];
        snprintf(keys, sizeof keys, "shape = image\nimage = quarters.png\naxis = %s", axes[i]);
        const Crowd all = born(MANY, keys);
        assert_near(share_below(all, VECTOR_Z, 1e-6) - share_below(all, VECTOR_Z, -1e-6), 1, 0);
        assert_near(share_below(all, VECTOR_Y, 0), 1.0 / 3, 0.04);
    }
}

static void image_color_multiplies_in_the_pixel(void **state) {
    const char *placements[] = {"random", "even"};
    EACH(placement, placements) {
        const Crowd all =
            born(300, scratch_text("shape = image\nimage = quarters.png\nimage_color = "
                                   "yes\ncolor = 1, 0.5, 0.25\nplacement = %s",
                                   placements[placement]));
        for (const mote_particle *each = all.at; each < all.at + all.count; each++) {
            const bool is_top = each->position.y > 0, is_left = each->position.x < 0;
            const mote_color color = each->color;
            assert_vector(((mote_vector){color.red, color.green, color.blue}), is_top && is_left,
                          0.5 * !is_top, 0.25 * !is_left, 1e-6);
            assert_near(color.alpha, 1, 0);
        }
    }
}

static void an_edge_is_where_the_value_falls(void **state) {
    const Crowd all =
        born(MANY, "fill = edge\n" SECTION "file = quarters.png\nregion = 0, 0, 2, 1");
    size_t on_ends = 0;
    for (const mote_particle *each = all.at; each < all.at + all.count; each++) {
        on_ends += fabsf(each->position.x) > 0.495F;
        assert_true(fabsf(each->position.x) > 0.495F || fabsf(each->position.y) > 0.245F);
    }
    assert_near((double)on_ends / MANY, 1.0 / 3, 0.015);
}

static double closest_pair(Crowd all) {
    double closest = INFINITY;
    for (size_t i = 0; i < all.count; i++) {
        for (size_t j = 0; j < i; j++)
            closest = fmin(closest, distance_between(all.at[i].position, all.at[j].position));
    }
    return closest;
}

/* On a square lattice, neighbours would be the root of each one's area apart. At random, the
 * closest of 400 are about a thirtieth of that. */
static void an_even_burst_keeps_its_distance(void **state) {
    const struct {
        const char *keys;
        double area;
    } cases[] = {{SECTION "type = ramp\nlevels = 1, 1", 1},
                 {"shape_scale = 9, 1\n" SECTION "type = ramp\nlevels = 1, 1", 9},
                 {"shape = mesh\nshape_mesh = sphere", PI},
                 {PAIR, 5}};
    EACH(i, cases) {
        const Crowd all = born(400, scratch_text("placement = even\n%s", cases[i].keys));
        assert_true(closest_pair(all) > 0.5 * sqrt(cases[i].area / 400));
    }
}

/* ---- Meshes ---- */

static void births_go_by_area(void **state) {
    const Crowd all = born(MANY, PAIR);
    assert_near(share_below(all, VECTOR_X, 0), 0.9, 0.006);
    assert_near(share_below(all, VECTOR_X, -2.5), 0.9 * 0.75, 0.01);
    assert_near(share_below(all, VECTOR_Y, 1.5), 1 - 0.9 * 0.25, 0.01);
    assert_near(share_below(born(100, PAIR "placement = even"), VECTOR_X, 0), 0.9, 0.001);
}

/* A box of 4 by 1 by 1 has an area of 18, of which each end is 1. */
static void a_stretched_mesh_is_still_even(void **state) {
    const char *axes[] = {"0, 1, 0", "1, 0, 0"};
    EACH(i, axes) {
        const Crowd all = born(MANY, scratch_text("shape = mesh\nshape_mesh = cube\n"
                                                  "shape_scale = 4, 1, 1\naxis = %s",
                                                  axes[i]));
        assert_near(share_below(all, VECTOR_X, -1.9999), 1.0 / 18, 0.005);
    }
}

/* The normal of an ellipsoid is along x / a^2, y / b^2, z / c^2, even where it is mirrored. */
static void outward_is_the_normal(void **state) {
    const Crowd all = born(500, "shape = mesh\nshape_mesh = sphere\nshape_scale = -3, 1, 2\n"
                                "axis = 1, 2, 3\ndirection = outward\nspeed = 1");
    for (const mote_particle *each = all.at; each < all.at + all.count; each++) {
        const Vector at = vector_of_public(each->position);
        const Vector normal = vector_unit((Vector){at.x / 9, at.y, at.z / 4}, VECTOR_ZERO);
        assert_vector(each->velocity, normal.x, normal.y, normal.z, 1e-3);
    }
    const mote_batch *batch = batches_at(burst_of(20, PAIR "facing = outward\nsize = 1"), 0);
    assert_int_equal(batch->count, 20);
    for (size_t i = 0; i < batch->count; i++)
        assert_near(batch->right[0][i] * batch->up[1][i], 1, 1e-6);
}

/* Seen from the front, a cone is a triangle, with three quarters of its area in its lower half. */
static void in_2d_a_mesh_is_its_silhouette(void **state) {
    const Crowd all = born(MANY, "shape = mesh\nshape_mesh = cone\n[effect]\ndimensions = 2");
    assert_near(share_below(all, VECTOR_Y, 0), 0.75, 0.01);
    assert_near(share_below(all, VECTOR_X, -0.25), 0.125, 0.007);
    for (size_t i = 0; i < all.count; i++) assert_near(all.at[i].position.z, 0, 0);
}

/* ---- Both ---- */

typedef struct Drawing {
    size_t count;
    double length;
} Drawing;

static void add_segment(void *user, mote_outline kind, mote_vector from, mote_vector to) {
    Drawing *drawing = user;
    drawing->count++;
    drawing->length += distance_between(from, to);
}

static Drawing outline_of(const char *keys) {
    Drawing drawing = {0};
    assert_ok(mote_each_outline(burst_of(1, keys), 0, 1, add_segment, &drawing));
    return drawing;
}

static void outlines_show_the_shape(void **state) {
    assert_near(outline_of(PAIR "shape_scale = 2, 2").length, 8 * (2 + sqrt(2)), 1e-4);
    /* The rectangle of 4 by 2, and the contour round its brighter square. */
    assert_near(outline_of(HALVES "length = 4").length, 12 + 8, 0.2);
    assert_in_range(outline_of(SECTION "type = noise\nfrequency = 90, 90").count, 500, 4100);
    /* Along each axis, a sphere of radius 0.5 is cut at 0, and at 0.2 and 0.4 to either side. */
    assert_near(outline_of("shape = mesh\nshape_mesh = sphere").length,
                3 * 2 * PI * (0.5 + 2 * sqrt(0.21) + 2 * 0.3), 0.3);
    const char *fine = "shape = mesh\nshape_mesh = m\n[mesh m]\nfile = torus\nsides = 1000";
    assert_in_range(outline_of(fine).count, 500, 4100);
}

static void every_path_gives_the_same_bits_and_a_loop_closes(void **state) {
    const mote_effect *effect = decoded_effect(
        "[emitter a]\nrate = 900\nimage_color = yes\nfacing = random\n" HALVES
        "[emitter b]\nrate = 700\ndirection = outward\nspeed = 1\nshape_scale = 1 .. 2, 1\n" PAIR
        "[emitter c]\nburst = 0: 37, 0.3: 61, 0.31: 5 .. 9\nduration = 0.5\nloop = yes\n" WORD);
    mote_instance *played = instance_of(effect, NULL);
    for (int i = 0; i < 16; i++) assert_ok(mote_advance(played, 0.125));
    mote_instance_options options = mote_instance_defaults();
    for (options.simd = MOTE_SIMD_OFF; options.simd <= MOTE_SIMD_AVX512; options.simd++) {
        mote_instance *sought = instance_of(effect, &options);
        assert_ok(mote_seek(sought, 2));
        assert_int_equal(digest(sought), digest(played));
    }
    options = mote_instance_defaults();
    options.loop = 1;
    mote_instance *looped = instance_of(effect, &options);
    const Crowd first = crowd_at(looped, 0.375, MOTE_ALL_EMITTERS);
    const Crowd again = crowd_at(looped, 1.375, MOTE_ALL_EMITTERS);
    assert_true(first.count > 1600 && first.count == again.count);
    for (size_t i = 0; i < first.count; i++)
        assert_near(distance_between(first.at[i].position, again.at[i].position), 0, 0);
}

static const char tunable[] =
    "[params]\nsize = 1\nfloor = 0\ntop = 1\ncount = 50\n"
    "[emitter a]\nrate = 4000\nlife = 0.5\nlength = $size\n" SECTION
    "type = ramp\nlevels = $floor, $top\n"
    "[emitter b]\nburst = $count\nplacement = even\nshape = mesh\nshape_mesh = torus\n"
    "shape_scale = $size, $size, $size\n";

static void parameters_change_the_shape(void **state) {
    mote_instance *instance = instance_of(decoded_effect(tunable), NULL);
    advance_by(instance, 0.1);
    assert_int_equal(mote_set_parameter(instance, "top", (double[]){0}, 1), MOTE_ERROR_INPUT);
    assert_ok(mote_set_parameter(instance, "floor", (double[]){1}, 1));
    assert_ok(mote_set_parameter(instance, "size", (double[]){4}, 1));
    advance_by(instance, 1);
    assert_near(share_below(crowd_now(instance, 0), VECTOR_X, -1), 0.25, 0.04);
}

/* What setting a parameter allocates at most, beyond what was held before. */
static size_t cost_of_setting(mote_instance *instance, Ledger *book, const char *name,
                              double value) {
    const size_t before = book->peak = book->bytes;
    assert_ok(mote_set_parameter(instance, name, &value, 1));
    return book->peak - before;
}

static void a_parameter_builds_only_what_it_changes(void **state) {
    enum { SMALLER_THAN_A_TABLE = 200 << 10 };
    Ledger book = {0};
    mote_load_options options = options_for(tunable);
    options.allocator = ledger_allocator(&book);
    mote_effect *effect;
    mote_instance *instance;
    assert_ok(mote_effect_load("test.ini", &options, &effect, NULL));
    assert_ok(mote_instance_create(effect, NULL, &instance));
    advance_by(instance, 0.1);
    assert_true(cost_of_setting(instance, &book, "size", 3) < SMALLER_THAN_A_TABLE);
    assert_true(cost_of_setting(instance, &book, "floor", 0.5) > SMALLER_THAN_A_TABLE);
    assert_true(cost_of_setting(instance, &book, "count", 900) > SMALLER_THAN_A_TABLE);
    for (int size = 1; size < 5; size++) {
        assert_true(cost_of_setting(instance, &book, "size", size) < SMALLER_THAN_A_TABLE);
        advance_by(instance, 0.1);
    }
    mote_instance_free(instance);
    mote_effect_free(effect);
    assert_int_equal(book.live, 0);
}

static void each_allocation_of_a_load_may_fail(void **state) {
    mote_load_options options =
        options_for("[emitter a]\nburst = 9\n" WORD "[emitter b]\nburst = 9\n" HALVES
                    "[emitter c]\nburst = 9\nplacement = even\nshape = mesh\nshape_mesh = rock");
    for (long failure = 1, more = 1; more; failure++) {
        Ledger book = {.fail_at = failure};
        options.allocator = ledger_allocator(&book);
        const mote_status status = mote_effect_load("test.ini", &options, NULL, NULL);
        more = book.calls >= failure;
        assert_int_equal(status, more ? MOTE_ERROR_MEMORY : MOTE_OK);
        assert_int_equal(book.live, 0);
    }
}

/* ---- Mistakes ---- */

/* The lines start on line 3. */
static Loaded load_lines(const char *lines) {
    return load_with("test.ini", options_for(scratch_text("[emitter]\nrate = 1\n%s", lines)));
}

static void mistakes_have_their_line_and_fix(void **state) {
    const char *cases[][2] = {
        {"shape = image", ":3:~needs an 'image'~add image ="},
        {"shape = mesh", ":3:~needs a 'shape_mesh'~add shape_mesh ="},
        {"shape = image\nimage = none", ":4:~need a picture~shape = box"},
        {"shape = image\nimage = rng", ":4:~did you mean 'ring'"},
        {"shape = image\nimage = lost.png", ":4:~'lost.png': no such file"},
        {"shape = image\nimage = huge.png", ":4:~limit of 16384"},
        {"shape = image\nimage = vast.png", ":4:~limit of 67108864"},
        {SECTION "file = quarters.png\nregion = 1, 1, 1, 1", ":4:~transparent or black~white on"},
        {SECTION "file = quarters.png\nregion = 1, 1, 2, 1", ":7:~reaches to 3, 2~2x2 pixels"},
        {SECTION "type = noise\nlevels = 0, 0", ":4:~transparent or black~levels"},
        {SECTION "type = text\ntext = A\nfont = a.ttf", ":8:~reads no fonts"},
        {"shape = mesh\nshape_mesh = cube | cone", ":4:~one mesh~an emitter for each"},
        {HALVES "radius_end = 2", ":5:~needs a disc"}};
    EACH(i, cases) expect_error(load_lines(cases[i][0]), cases[i][1]);
    const Loaded flat = load_lines("shape = mesh\nshape_mesh = m\n[mesh m]\nfile = cone\narc = 0");
    assert_int_equal(flat.errors, 1);
    assert_non_null(strstr(flat.said, ":4:14: error: shape_mesh: 'm' has no area"));
    expect_error(load_text(numbered("[emitter e#]\nrate = 1\nshape = mesh\nshape_mesh = cube\n"
                                    "shape_scale = 1, 2 + #\n",
                                    LIMIT_SHAPE_TABLES + 1)),
                 "limit of 256");
}

static void idle_keys_bring_a_warning(void **state) {
    const char *cases[][2] = {{"image = lost.png", "without shape = image"},
                              {"shape_mesh = cube", "without shape = mesh"},
                              {PAIR "fill = edge", "'fill' has no effect on a mesh"},
                              {PAIR "length = 2", "'length' has no effect"},
                              {HALVES "radius = 2", "'radius' has no effect"},
                              {"image_color = yes\n" WORD, "which is white"},
                              {SECTION "type = noise\nscroll = 1, 0", "offset and scroll"}};
    EACH(i, cases) expect_warning(load_lines(cases[i][0]), cases[i][1]);
}

static void only_files_need_a_decoder(void **state) {
    expect_clean(load_text("[emitter]\nrate = 1\n" WORD));
    expect_clean(load_text("[emitter]\nrate = 1\nshape = mesh\nshape_mesh = m\n"
                           "[mesh m]\nprofile = (1, 0), (2, 1)"));
    expect_error(load_text("[emitter]\nrate = 1\n" HALVES), ":4:~reads no images~decoder");
    expect_error(load_text("[emitter]\nrate = 1\n" PAIR), ":4:~reads no models");
    const mote_report *report = load_lines(HALVES "texture = none").report;
    assert_string_equal(mote_report_file(report, 1), "halves.png");
    assert_null(mote_report_texture(report, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(births_are_as_dense_as_the_value),
        cmocka_unit_test(even_births_hold_the_share_closely),
        cmocka_unit_test(an_image_is_centred_and_keeps_its_proportions),
        cmocka_unit_test(the_top_points_along_the_axis),
        cmocka_unit_test(an_image_stays_in_its_plane_as_it_tilts),
        cmocka_unit_test(image_color_multiplies_in_the_pixel),
        cmocka_unit_test(an_edge_is_where_the_value_falls),
        cmocka_unit_test(an_even_burst_keeps_its_distance),
        cmocka_unit_test(births_go_by_area),
        cmocka_unit_test(a_stretched_mesh_is_still_even),
        cmocka_unit_test(outward_is_the_normal),
        cmocka_unit_test(in_2d_a_mesh_is_its_silhouette),
        cmocka_unit_test(outlines_show_the_shape),
        cmocka_unit_test(every_path_gives_the_same_bits_and_a_loop_closes),
        cmocka_unit_test(parameters_change_the_shape),
        cmocka_unit_test(a_parameter_builds_only_what_it_changes),
        cmocka_unit_test(each_allocation_of_a_load_may_fail),
        cmocka_unit_test(mistakes_have_their_line_and_fix),
        cmocka_unit_test(idle_keys_bring_a_warning),
        cmocka_unit_test(only_files_need_a_decoder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
