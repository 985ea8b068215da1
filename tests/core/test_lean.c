/* `lean` on meshes, sprites and their children, against geometry. */
#include "core/playback.h"

#define RING "[emitter ring]\nburst = 24\nlife = 4\nshape = disc\nfill = edge\nradius = 2\n"
#define ROOT_3 1.7320508

static mote_vector up_of(const mote_batch *batch, size_t i) {
    return (mote_vector){batch->up[0][i], batch->up[1][i], batch->up[2][i]};
}

/* At an age of 1, each top is `out` from the axis, on its own side, and `up` along it. */
static void expect_tops(const char *keys, double out, double up) {
    const mote_batch *batch = batches_at(play_surfaces(RING "mesh = cube\n%s", keys), 1);
    assert_int_equal(batch->count, 24);
    for (size_t i = 0; i < batch->count; i++) {
        const double x = batch->x[i], z = batch->z[i], radius = hypot(x, z);
        assert_vector(up_of(batch, i), out * x / radius, up, out * z / radius, 1e-5);
    }
}

static void a_mesh_leans_towards_the_side_of_its_birth(void **state) {
    expect_tops("lean = 30", 0.5, ROOT_3 / 2);
    expect_tops("lean = -60\nrotation = 0 .. 360\nspin = 50", -ROOT_3 / 2, 0.5);
    expect_tops("lean = 30\nshape_scale = 3, 1, 1", 0.5, ROOT_3 / 2);
    expect_tops("lean = -30\nfacing = outward", ROOT_3 / 2, 0.5);
}

static void lean_changes_over_life(void **state) {
    expect_tops("lean = 0\nlean_end = 120", 0.5, ROOT_3 / 2);
    expect_tops("lean = 90\nlean_over_life = 0, 4", 1, 0);
}

static void it_is_a_rigid_turn_about_the_rings_tangent(void **state) {
    const mote_batch *batch = batches_at(play_surfaces(RING "mesh = cube\nlean = 90"), 1);
    for (size_t i = 0; i < batch->count; i++) {
        const double c = (double)batch->x[i] / 2, s = (double)batch->z[i] / 2;
        const mote_vector right = {batch->right[0][i], batch->right[1][i], batch->right[2][i]};
        assert_vector(right, s * s, -c, -s * c, 1e-5);
    }
}

static void births_on_the_axis_lean_every_way(void **state) {
    const mote_batch *batch =
        batches_at(play_surfaces("[emitter]\nburst = 900\nlife = 4\nmesh = cube\nlean = 60"), 1);
    double x = 0, z = 0;
    for (size_t i = 0; i < batch->count; i++) {
        assert_near(batch->up[1][i], 0.5, 1e-5);
        x += (double)batch->up[0][i];
        z += (double)batch->up[2][i];
    }
    assert_near(hypot(x, z) / 900, 0, 0.07);
}

static void in_2d_a_sprite_leans_left_or_right(void **state) {
    const mote_batch *batch =
        batches_at(play("[effect]\ndimensions = 2\n" RING "size = 2\nlean = 30"), 1);
    assert_int_equal(batch->count, 24);
    for (size_t i = 0; i < batch->count; i++)
        assert_vector(up_of(batch, i), batch->x[i] > 0 ? 1 : -1, ROOT_3, 0, 1e-5);
}

/* It is 3 up its parent, which is a quarter of the way through a quarter turn a second. */
static void a_rider_swings_with_its_parents_lean(void **state) {
    mote_instance *instance =
        play("[emitter ring]\nburst = 1\nlife = 1\nshape = disc\nfill = edge\nradius = 2\n"
             "facing = 0, 1, 0\nlean = 0\nlean_end = 90\n[emitter tip]\nparent = ring\nburst = 1\n"
             "trigger = alive\nspace = local\ninherit_rotation = yes\nposition = 0, 3, 0");
    const mote_particle tip = crowd_at(instance, 0.25, 1).at[0];
    assert_near(hypotf(tip.position.x, tip.position.z), 2 + 3 * sin(M_PI / 8), 1e-5);
    assert_near(tip.position.y, 3 * cos(M_PI / 8), 1e-5);
    assert_near(tip.velocity.y, -3 * sin(M_PI / 8) * M_PI / 2, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_leans_towards_the_side_of_its_birth),
        cmocka_unit_test(lean_changes_over_life),
        cmocka_unit_test(it_is_a_rigid_turn_about_the_rings_tangent),
        cmocka_unit_test(births_on_the_axis_lean_every_way),
        cmocka_unit_test(in_2d_a_sprite_leans_left_or_right),
        cmocka_unit_test(a_rider_swings_with_its_parents_lean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
