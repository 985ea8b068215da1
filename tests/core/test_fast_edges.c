/* The faster passes for edges, against the general one that test_facings.c holds to mathematics. A
 * `mirror` that is too small to flip anything turns them off. */
#include "core/playback.h"

#define FOUNTAIN                                                                                   \
    "[emitter]\nrate = 500\nlife = 0.5 .. 2\nspeed = 0 @ 1 | 2 .. 5 @ 9\nspread = 40\n"            \
    "size = 0.5 .. 1\nalpha_over_life = 1, 0\nmirror = %s\n%s\n%s"

static const char *const shapes[] = {
    "rotation = 0 .. 360",
    "spin = -90 .. 90\naspect = 0.5 .. 2\naspect_over_life = smooth 1, 3",
    "rotation = 10\nrotation_end = 0 .. 720\nheight = 1\nheight_end = 0",
    "spin = 200\nspin_over_life = 1, 0\nfacing = 1, 2, 3",
    "facing = 0, 1, 0\nintensity_over_life = 3, 1, 2",
    "mesh = cube | sphere\nrotation = 0 .. 360\nmesh_scale = 1 .. 2, 1, 3",
    "mesh = cube\nfacing = camera\nspin = 40\naspect = 2",
    "facing = velocity",
    "facing = velocity\nstretch = 0 .. 0.2\naspect = 0.1 .. 1",
};

static const char *const motions[] = {
    "",
    "gravity = 0, -4, 0\ndrag = 0.5",
    "drag = 20 .. 40\nshape = sphere",
    "gravity = 0, -30, 0\ncolliders = f\n[collider f]\ntype = plane\nbounce = 0\nfriction = 1",
    "orbit = 90\nshape = disc\nscatter = 1",
};

static void check_array(const float *found, const float *expected, size_t count, double error) {
    assert_int_equal(!found, !expected);
    for (size_t i = 0; found && i < count; i++)
        assert_near(found[i], expected[i], error * (1 + fabsf(expected[i])));
}

static void check_batch(const mote_batch *fast, const mote_batch *general) {
    const size_t count = general->count;
    assert_int_equal(fast->count, count);
    assert_memory_equal(fast->color, general->color, count * sizeof *fast->color);
    check_array(fast->x, general->x, count, 0);
    check_array(fast->y, general->y, count, 0);
    check_array(fast->z, general->z, count, 0);
    check_array(fast->intensity, general->intensity, count, 0);
    for (int axis = 0; axis < 3; axis++) {
        check_array(fast->right[axis], general->right[axis], count, 2e-6);
        check_array(fast->up[axis], general->up[axis], count, 2e-6);
        if (general->mesh) check_array(fast->front[axis], general->front[axis], count, 0);
    }
}

static void check_at(mote_instance *const *pair, double time, bool orthographic) {
    const mote_view view = {
        {3, 1, 6}, {0.8F, 0, -0.6F}, {0, 1, 0}, {-0.6F, 0, -0.8F}, orthographic};
    const mote_batch *batches[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(mote_seek(pair[i], time));
        assert_ok(mote_draw(pair[i], &view, &batches[i]));
        assert_non_null(batches[i]);
    }
    for (; batches[0] && batches[1]; batches[0] = batches[0]->next, batches[1] = batches[1]->next)
        check_batch(batches[0], batches[1]);
    assert_true(!batches[0] && !batches[1]);
}

static void faster_edges_are_the_general_ones(void **state) {
    const mote_placement elsewhere = {{5, -2, 1}, {10, 20, 30}, 2};
    EACH(shape, shapes) EACH(motion, motions) {
        mote_instance_options options = mote_instance_defaults();
        options.simd = (mote_simd)(MOTE_SIMD_OFF + (shape + motion) % 4);
        mote_instance *const pair[] = {
            instance_of(surface_effect_of(FOUNTAIN, "0", shapes[shape], motions[motion]), &options),
            instance_of(surface_effect_of(FOUNTAIN, "1e-12", shapes[shape], motions[motion]),
                        &options)};
        check_at(pair, 1.5, false);
        check_at(pair, 1.5071, true);
        for (int i = 0; i < 2; i++) assert_ok(mote_teleport(pair[i], &elsewhere));
        check_at(pair, 1.2571, false);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faster_edges_are_the_general_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
