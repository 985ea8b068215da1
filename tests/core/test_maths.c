/* Our own elementary functions and sort, against the C library's. */
#include "base/sort.h"
#include "base/wide/maths.h"
#include "core/playback.h"

#include <stdlib.h>

static void sines_and_cosines(void **state) {
    for (int step = -20000; step <= 20000; step++) {
        const float degrees = (float)step * 0.0371F;
        const double radians = degrees * M_PI / 180, error = 2e-7 * (1 + fabs(radians));
        assert_near(wide_turn_by(degrees).sine, sin(radians), error);
        assert_near(wide_turn_by(degrees).cosine, cos(radians), error);
        assert_near(sine_of_degrees(degrees), sin(radians), 1e-14);
        assert_near(cosine_of_degrees(degrees), cos(radians), 1e-14);
    }
    for (int quarter = -8; quarter <= 8; quarter++)
        assert_near(wide_turn_by(90.0F * (float)quarter).sine, round(sin(quarter * M_PI / 2)), 0);
}

static void exponentials_and_cube_roots(void **state) {
    for (int step = 1; step <= 10000; step++) {
        const float x = (float)step * 0.006F, share = powf((float)step / 10000, 4);
        assert_near(wide_exp_minus(x) / exp(-(double)x), 1, 4e-7);
        assert_near(wide_cube_root(share) / cbrt((double)share), 1, 3e-7);
    }
}

static void rotations_go_about_x_then_y_then_z(void **state) {
    const Pose turn = {rotation_of_degrees((Vector){90, 90, 90}), {1, 2, 3}, 2},
               back = pose_inverse(&turn);
    assert_vector(vector_public(pose_transform(&turn, (Vector){0, 1, 0})), 1, 4, 3, 1e-7);
    assert_vector(vector_public(pose_rotate(&turn, (Vector){1, 0, 0})), 0, 0, -1, 1e-7);
    assert_vector(vector_public(pose_transform(&back, (Vector){1, 4, 3})), 0, 1, 0, 1e-7);
}

static void the_radix_sort_is_stable(void **state) {
    const mote_allocator allocator = {0};
    const float values[] = {-1e30F, -2.5F, -1e-40F, -0.0F, 0, 1e-40F, 1, 1.0000001F, 300, INFINITY};
    for (uint32_t count = 1; count < 5000; count *= 3) {
        Array buffer = {0};
        SortEntry *entries = sort_prepare(&buffer, &allocator, count);
        for (uint32_t i = 0; i < count; i++)
            entries[i] = (SortEntry){sort_key_falling(values[i * i * 7 / 3 % 10]), i};
        const SortEntry *sorted = sort_entries(entries, count);
        for (uint32_t i = 1; i < count; i++) {
            const uint32_t a = sorted[i - 1].item, b = sorted[i].item;
            const float first = values[a * a * 7 / 3 % 10], second = values[b * b * 7 / 3 % 10];
            assert_true(first > second || (first == second && a < b));
        }
        array_release(&buffer, &allocator);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_cosines),
        cmocka_unit_test(exponentials_and_cube_roots),
        cmocka_unit_test(rotations_go_about_x_then_y_then_z),
        cmocka_unit_test(the_radix_sort_is_stable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
