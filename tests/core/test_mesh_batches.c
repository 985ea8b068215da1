/* Batches of meshes, against geometry: their axes, their choice, their order and their bounds. */
#include "core/playback.h"
#include "golden/digest.h"

#define ONE "[emitter]\nburst = 1\nlife = 10\nmesh = cube\n"
#define HALF_ROOT 0.70710678

static mote_vector element(const float *const *arrays, size_t index) {
    return (mote_vector){arrays[0][index], arrays[1][index], arrays[2][index]};
}

static mote_vector place(const mote_batch *batch, size_t index, mote_vector own) {
    float at[3] = {batch->x[index], batch->y[index], batch->z[index]};
    EACH(axis, at) {
        at[axis] += own.x * batch->right[axis][index] + own.y * batch->up[axis][index] +
                    own.z * batch->front[axis][index];
    }
    return (mote_vector){at[0], at[1], at[2]};
}

typedef struct Expected {
    const char *keys;
    double axes[3][3]; /* right, up and front */
} Expected;

static void expect_axes(const mote_batch *batch, const Expected *expected) {
    assert_non_null(batch->mesh);
    assert_non_null(batch->material);
    assert_null(batch->size);
    const float *const *found[] = {batch->right, batch->up, batch->front};
    EACH(i, found) {
        const double *axis = expected->axes[i];
        const mote_vector wanted = {(float)axis[0], (float)axis[1], (float)axis[2]};
        const mote_vector got = element(found[i], 0);
        if (!(distance_between(got, wanted) < 1e-4))
            fail_msg("axis %zu is %g, %g, %g with\n%s", i, got.x, got.y, got.z, expected->keys);
    }
}

/* At an age of 1, from the front. */
static void expect_each(const Expected *cases, size_t count) {
    for (size_t i = 0; i < count; i++)
        expect_axes(batches_at(play_surfaces(ONE "%s", cases[i].keys), 1), &cases[i]);
}

static void sizes_scale_the_axes(void **state) {
    static const Expected cases[] = {
        {"", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {"size = 2\naspect = 3", {{2, 0, 0}, {0, 6, 0}, {0, 0, 2}}},
        {"size = 2\nheight = 0\nheight_end = 5", {{2, 0, 0}, {0, 0.5, 0}, {0, 0, 2}}},
        {"size = 2\nmesh_scale = -1, 2, 3", {{-2, 0, 0}, {0, 4, 0}, {0, 0, 6}}},
        {"mirror = 1", {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {"velocity = 0, 0, 4\nstretch = 0.5", {{1, 0, 0}, {0, 1, 0}, {0, 0, 3}}},
        {"[effect]\nscale = 3", {{3, 0, 0}, {0, 3, 0}, {0, 0, 3}}}};
    expect_each(cases, sizeof cases / sizeof *cases);
}

static void facing_aims_y_by_the_shortest_turn(void **state) {
    static const Expected cases[] = {
        {"facing = 1, 0, 0", {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}},
        {"facing = 0, 0, 5", {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
        {"facing = 0, -1, 0", {{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
        {"facing = 1, 0, 1",
         {{0.5, -HALF_ROOT, -0.5}, {HALF_ROOT, 0, HALF_ROOT}, {-0.5, -HALF_ROOT, 0.5}}},
        {"facing = camera", {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
        {"[effect]\ndimensions = 2", {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
        {"facing = velocity\nvelocity = 1, 0, 0\ngravity = 0, -1, 0",
         {{-HALF_ROOT, -HALF_ROOT, 0}, {HALF_ROOT, -HALF_ROOT, 0}, {0, 0, 1}}},
        {"facing = launch\ndirection = -1, 0, 0\nspeed = 1\ngravity = 0, -9, 0",
         {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}},
        {"facing = velocity\ndirection = 0, 0, 1\nspeed = 1\nspeed_over_life = 0: 1, 0.05: 0",
         {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
        {"facing = velocity", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    expect_each(cases, sizeof cases / sizeof *cases);
}

static void rotation_and_spin_turn_it_about_its_own_y(void **state) {
    static const Expected cases[] = {
        {"rotation = 90", {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}},
        {"rotation = 30\nspin = 150\nmesh_scale = 2, 1, 1", {{-2, 0, 0}, {0, 1, 0}, {0, 0, -1}}},
        {"facing = camera\nspin = 90", {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}}};
    expect_each(cases, sizeof cases / sizeof *cases);
}

/* The parent's velocity is 3 along x. */
static void launch_leaves_out_added_and_inherited_velocity(void **state) {
    mote_instance *instance =
        play_surfaces("[emitter a]\nburst = 1\nlife = 9\nmesh = cube\n"
                      "parent = p\ntrigger = birth\nfacing = launch\nspeed = 1\n"
                      "inherit_velocity = 1\nvelocity = 0, 0, 2\n"
                      "[emitter p]\nburst = 1\nvelocity = 3, 0, 0\nvisible = no");
    const mote_batch *batch = batches_at(instance, 1);
    assert_vector(place(batch, 0, (mote_vector){0, 0, 0}), 3, 1, 2, 1e-5);
    assert_vector(element(batch->up, 0), 0, 1, 0, 1e-5);
}

static void upright_turns_z_to_the_eye(void **state) {
    const mote_view aside = {{8, 3, 0}, {0, 0, -1}, {0, 1, 0}, {-1, 0, 0}, false};
    const mote_batch *batch;
    assert_ok(mote_draw(play_surfaces(ONE "facing = upright"), &aside, &batch));
    expect_axes(batch, &(Expected){"upright", {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}});
    assert_ok(mote_draw(play_surfaces(ONE "facing = upright\nrotation = 90"), &aside, &batch));
    expect_axes(batch, &(Expected){"rotated about z", {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}});
}

/* A rotation's trace is 1 plus twice the cosine of its angle. */
static void tumble_is_a_rigid_turn_at_its_rate(void **state) {
    const mote_batch *batch =
        batches_at(play_surfaces("[emitter]\nburst = 40\nlife = 9\nmesh = cube\ntumble = 30"), 2);
    assert_int_equal(batch->count, 40);
    for (size_t i = 0; i < batch->count; i++) {
        const mote_vector x = element(batch->right, i), y = element(batch->up, i);
        assert_near(x.x + y.y + batch->front[2][i], 2, 1e-4);
        assert_vector(element(batch->front, i), x.y * y.z - x.z * y.y, x.z * y.x - x.x * y.z,
                      x.x * y.y - x.y * y.x, 1e-4);
    }
}

static void a_pivot_is_a_point_of_the_bounding_box(void **state) {
    static const struct {
        const char *keys;
        mote_vector own;
    } cases[] = {{"", {0, 0, 0}},
                 {"pivot = bottom", {0, 2, 0}},
                 {"pivot = centre", {0, 4, 0}},
                 {"pivot = 0.5, 0.25", {1, 5, 0}}};
    EACH(i, cases) {
        mote_instance *instance = play_surfaces(
            "[mesh m]\nprofile = (1, 2), (1, 6)\nsides = 4\n[emitter]\nburst = 1\nmesh = m\n"
            "position = 7, 8, 9\nsize = 3\nfacing = 1, 2, 3\nrotation = 20\n%s",
            cases[i].keys);
        assert_vector(place(batches_at(instance, 0.1), 0, cases[i].own), 7, 8, 9, 1e-4);
    }
}

/* A turn about y leaves the y axis alone, so that axis cannot be all that a particle keeps. */
static void a_host_and_an_include_turn_the_whole_mesh(void **state) {
    static const char *const keys[] = {"", "space = local", "facing = velocity\nspeed = 1"};
    const Expected turned = {"a placement", {{0, 0, -2}, {0, 2, 0}, {2, 0, 0}}};
    EACH(i, keys) {
        mote_instance *instance = play_surfaces(ONE "%s", keys[i]);
        assert_ok(mote_teleport(instance, &(mote_placement){{5, 0, 0}, {0, 90, 0}, 2}));
        const mote_batch *batch = batches_at(instance, 1);
        expect_axes(batch, &turned);
        assert_near(batch->x[0], 5, 1e-5);
        assert_near(batch->scale, 2, 0);
    }
    mote_instance *whole =
        play_surfaces("[include part]\nfile = %s\nrotation = 0, 90, 0\nscale = 2",
                      scratch_write(scratch_folder(), "part.ini", ONE));
    expect_axes(batches_at(whole, 1), &turned);
    assert_near(batches_at(whole, 1)->scale, 2, 0);
}

static void a_mesh_in_the_world_keeps_the_turn_of_its_birth(void **state) {
    mote_instance *instance = play_surfaces(ONE);
    const mote_batch *batch;
    advance_by(instance, 0.1);
    assert_ok(mote_move(instance, &(mote_placement){.rotation = {0, 90, 0}, .scale = 1}));
    advance_by(instance, 0.1);
    assert_ok(mote_draw(instance, NULL, &batch));
    expect_axes(batch, &(Expected){"a later turn", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}});
}

#define CHOICE "[emitter]\nburst = 4000\nmesh = cube | sphere @ 3\nshape = box\npivot = bottom\n"

static bool is_cube(const mote_batch *batch) {
    return batch->mesh->geometry.triangle_count == 12;
}

static void a_choice_of_meshes_follows_its_weights_in_a_batch_each(void **state) {
    const mote_batch *batch = batches_at(play_surfaces(CHOICE), 0.1);
    assert_true(is_cube(batch) && !is_cube(batch->next));
    assert_null(batch->next->next);
    assert_int_equal(batch->count + batch->next->count, 4000);
    assert_near((double)batch->count, 1000, 4 * sqrt(4000 * 0.25 * 0.75));
    assert_int_equal(mote_batch_triangles(batch, 0, 1, (mote_vertex[6]){0}), 0);
}

static void blended_meshes_keep_their_order_across_the_choice(void **state) {
    const size_t cubes = batches_at(play_surfaces(CHOICE), 0.1)->count;
    size_t sorted_cubes = 0, seen = 0;
    float last = -INFINITY;
    for (const mote_batch *batch = batches_at(play_surfaces(CHOICE "blend = alpha"), 0.1); batch;
         batch = batch->next) {
        for (size_t i = 0; i < batch->count; i++) {
            assert_true(batch->z[i] >= last);
            last = batch->z[i];
        }
        if (is_cube(batch)) sorted_cubes += batch->count;
    }
    assert_int_equal(sorted_cubes, cubes);

    mote_instance *unsorted = play_surfaces(CHOICE "blend = alpha\nsort = none");
    const Crowd crowd = crowd_at(unsorted, 0.1, 0);
    for (const mote_batch *batch = batches_at(unsorted, 0.1); batch; batch = batch->next) {
        for (size_t i = 0; i < batch->count; i++)
            assert_near(batch->z[i], crowd.at[seen++].position.z, 1e-6);
    }
    assert_int_equal(seen, 4000);
}

/* A digit for each batch's emitter, and a t before it for a trail. */
static const char *order_of(mote_instance *instance) {
    const char *order = "";
    for (const mote_batch *batch = batches_at(instance, 0.5); batch; batch = batch->next)
        order = scratch_text("%s%s%zu", order, batch->corners ? "t" : "", batch->emitter);
    return order;
}

#define MIXED                                                                                      \
    "[emitter a]\nburst = 1\n[emitter b]\nburst = 1\nblend = opaque\n[emitter c]\nburst = 1\n"     \
    "blend = opaque\nmesh = cube\nspeed = 1\ntrail = 1\n[emitter d]\nburst = 1\n"

static void what_writes_depth_comes_first(void **state) {
    assert_string_equal(order_of(play_surfaces(MIXED)), "1t2203");
    assert_string_equal(order_of(play_surfaces(MIXED "[effect]\ndimensions = 2")), "201t23");
}

static void a_host_without_surfaces_meets_none(void **state) {
    const mote_effect *effect = effect_of(
        MIXED "dissolve = 0.5\nspeed = 1\ntrail = 1\ntrail_repeat = 0.1\n[emitter e]\nburst = 1\n"
              "blend = distort\nposition = 90, 0, 0");
    mote_instance *instance = instance_of(effect, NULL);
    assert_string_equal(order_of(instance), "01t33");
    assert_int_equal(mote_count(instance, MOTE_ALL_EMITTERS).live, 5);
    for (const mote_batch *batch = batches_at(instance, 0.5); batch; batch = batch->next) {
        assert_true(!batch->material && !batch->mesh && batch->blend < MOTE_BLEND_OPAQUE);
        for (size_t i = 0; batch->corners && i < 4 * batch->count; i++)
            assert_near(batch->corners[i].v, 0.5, 0.5);
    }
    mote_vector low, high;
    assert_true(mote_bounds(instance, &low, &high) && high.x < 5);
    assert_null(mote_effect_material(effect, 0, NULL));
    assert_false(mote_effect_settings(effect)->has_meshes);
}

static void bounds_hold_every_vertex_and_not_much_more(void **state) {
    static const char *const keys[] = {
        "mesh = cube\nsize = 3\ntumble = 100", "mesh = far\nfacing = camera",
        "mesh = far | cone\npivot = 0.5, -2\nmesh_scale = -2, 1, 0.5\nheight = 4\nspin = 70",
        "mesh = cylinder\nfacing = velocity\nspeed = 1\nspread = 180\nstretch = 9"};
    EACH(which, keys) {
        mote_instance *instance = play_surfaces(
            "[mesh far]\nprofile = (1, 5), (2, 6)\n[emitter]\nburst = 50\n%s", keys[which]);
        const mote_batch *batch = batches_at(instance, 0.5);
        mote_vector low, high;
        assert_true(mote_bounds(instance, &low, &high));
        double furthest = 0;
        for (; batch; batch = batch->next) {
            const mote_geometry *geometry = &batch->mesh->geometry;
            for (size_t i = 0; i < batch->count * geometry->vertex_count; i++) {
                const mote_vector at =
                    place(batch, i % batch->count, geometry->vertices[i / batch->count].position);
                assert_true(at.x >= low.x && at.y >= low.y && at.z >= low.z);
                assert_true(at.x <= high.x && at.y <= high.y && at.z <= high.z);
                furthest = fmax(furthest, length_of(at));
            }
        }
        assert_true(high.x < 1.8 * furthest);
    }
}

#define BUSY                                                                                       \
    "[mesh m]\nprofile = (1, 0), (2, 0)\nprofile_end = (2, 0), (2, 1)\nsides = 3\n"                \
    "[texture t]\ntype = noise\noffset = 0..1, 0 | 0.5\nscroll = -1..1, 2\n"                       \
    "[emitter]\nrate = 30000\nlife = 0.5 .. 1\nspeed = 1\nspread = 180\nmesh = m | cube\n"         \
    "facing = velocity\ntexture = t\ndissolve = 0 .. 1\ntrail = 0.05\ntrail_texture = t\n"         \
    "trail_repeat = 0.1\ntrail_facing = -1..1, 1, 0\n"

static void large_batches_have_the_same_bits_on_threads_and_without_simd(void **state) {
    static const char *const orders[] = {"", "blend = alpha"};
    EACH(i, orders) {
        const mote_effect *effect = surface_effect_of(BUSY "%s", orders[i]);
        mote_instance_options options = mote_instance_defaults();
        mote_instance *alone = instance_of(effect, &options);
        options.threads = 3;
        options.simd = MOTE_SIMD_OFF;
        mote_instance *shared = instance_of(effect, &options);
        assert_ok(mote_advance(alone, 1.26));
        assert_ok(mote_seek(shared, 1.26));
        assert_int_equal(digest(alone), digest(shared));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_scale_the_axes),
        cmocka_unit_test(facing_aims_y_by_the_shortest_turn),
        cmocka_unit_test(rotation_and_spin_turn_it_about_its_own_y),
        cmocka_unit_test(launch_leaves_out_added_and_inherited_velocity),
        cmocka_unit_test(upright_turns_z_to_the_eye),
        cmocka_unit_test(tumble_is_a_rigid_turn_at_its_rate),
        cmocka_unit_test(a_pivot_is_a_point_of_the_bounding_box),
        cmocka_unit_test(a_host_and_an_include_turn_the_whole_mesh),
        cmocka_unit_test(a_mesh_in_the_world_keeps_the_turn_of_its_birth),
        cmocka_unit_test(a_choice_of_meshes_follows_its_weights_in_a_batch_each),
        cmocka_unit_test(blended_meshes_keep_their_order_across_the_choice),
        cmocka_unit_test(what_writes_depth_comes_first),
        cmocka_unit_test(a_host_without_surfaces_meets_none),
        cmocka_unit_test(bounds_hold_every_vertex_and_not_much_more),
        cmocka_unit_test(large_batches_have_the_same_bits_on_threads_and_without_simd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
