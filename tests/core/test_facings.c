/* `facing = outward` and `random`. Tolerances are about four standard errors. */
#include "base/geometry.h"
#include "core/loading.h"

enum { MANY = 20000 };

static Vector edge_of(const float *const edge[3], size_t i) {
    return (Vector){edge[0][i], edge[1][i], edge[2][i]};
}

/* What a sprite lies across, or where a mesh's y axis points. */
static Vector normal_of(const mote_batch *batch, size_t i) {
    const Vector up = edge_of(batch->up, i);
    return vector_unit(batch->mesh ? up : vector_cross(edge_of(batch->right, i), up), VECTOR_ZERO);
}

static const char *const kinds[] = {"", "mesh = cone"};

static void outward_is_from_the_centre_at_birth(void **state) {
    EACH(kind, kinds) {
        const mote_batch *batch =
            batches_at(play_surfaces("[emitter]\nburst = 200\nshape = box\nshape_scale = 1, 3, 2\n"
                                     "position = 5, 0, 0\nvelocity = 0, 0, 8\nfacing = outward\n%s",
                                     kinds[kind]),
                       0.5);
        assert_int_equal(batch->count, 200);
        for (size_t i = 0; i < batch->count; i++) {
            const Vector way =
                vector_unit((Vector){batch->x[i] - 5, batch->y[i], batch->z[i] - 4}, VECTOR_ZERO);
            assert_vector(vector_public(normal_of(batch, i)), way.x, way.y, way.z, 1e-4);
        }
    }
}

static void from_a_point_it_is_the_outward_direction(void **state) {
    const mote_batch *batch = batches_at(
        play("[emitter]\nburst = 50\ndirection = outward\nspeed = 2\nfacing = outward"), 0.5);
    assert_int_equal(batch->count, 50);
    for (size_t i = 0; i < batch->count; i++) {
        assert_vector(vector_public(normal_of(batch, i)), batch->x[i], batch->y[i], batch->z[i],
                      1e-5);
    }
}

/* Each component of an even direction is even from -1 to 1, so its mean square is a third. */
static void random_covers_the_sphere_evenly(void **state) {
    EACH(kind, kinds) {
        const mote_batch *batch = batches_at(
            play_surfaces("[emitter]\nburst = %d\nfacing = random\n%s", MANY, kinds[kind]), 0.1);
        assert_int_equal(batch->count, MANY);
        Vector mean = VECTOR_ZERO, squares = VECTOR_ZERO;
        for (size_t i = 0; i < MANY; i++) {
            const Vector n = normal_of(batch, i);
            mean = vector_add_scaled(mean, n, 1.0 / MANY);
            squares =
                vector_add_scaled(squares, (Vector){n.x * n.x, n.y * n.y, n.z * n.z}, 1.0 / MANY);
        }
        assert_vector(vector_public(mean), 0, 0, 0, 0.017);
        assert_vector(vector_public(squares), 1.0 / 3, 1.0 / 3, 1.0 / 3, 0.009);
    }
}

static void a_flat_sprite_cannot_face_outward(void **state) {
    expect_error(load_text("[effect]\ndimensions = 2\n[emitter]\nrate = 1\nfacing = outward"),
                 ":5:~edge-on~facing = launch");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outward_is_from_the_centre_at_birth),
        cmocka_unit_test(from_a_point_it_is_the_outward_direction),
        cmocka_unit_test(random_covers_the_sphere_evenly),
        cmocka_unit_test(a_flat_sprite_cannot_face_outward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
