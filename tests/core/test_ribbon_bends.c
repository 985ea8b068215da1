/* How ribbons follow curves, and how often they cover each place at a bend. */
#include "core/ribbon_quads.h"

/* A circle of radius 1.6 in a picture 5 units and 500 pixels high, so a pixel is 0.01. */
static void a_fast_circle_is_round_within_a_pixel(void **state) {
    const struct {
        double orbit, trail;
    } cases[] = {{1500, 0.2}, {-2100, 0.1}, {1500, 0.03}, {90, 30}};
    EACH(which, cases) {
        mote_instance *instance =
            play("[emitter]\nburst = 0.004: 1\nlife = 99\nshape = disc\naxis = 0, 0, 1\nfill = "
                 "edge\nradius = 1.6\norbit = %g\ntrail = %g\ntrail_width = 0.01",
                 cases[which].orbit, cases[which].trail);
        for (int frame = 3; frame < 40; frame++) {
            const mote_batch *batch = batches_at(instance, frame * 26 / fabs(cases[which].orbit));
            for (const mote_vertex *quad = batch->corners; quad < batch->corners + 4 * batch->count;
                 quad += 4) {
                const mote_vector a = middle(quad), b = middle(quad + 2);
                assert_near(length_of(a), 1.6, 0.01);
                assert_near(hypotf(a.x + b.x, a.y + b.y) / 2, 1.6, 0.01);
            }
        }
    }
}

static void a_straight_trail_gains_no_segments(void **state) {
    const char *motions[] = {"", "gravity = 30, 60, 90", "drag = 4", "position = 900, -500, 0"};
    EACH(i, motions) {
        mote_instance *instance = play(
            "[emitter]\nburst = 1\nlife = 9\nvelocity = 10, 20, 30\ntrail = 0.5\n%s", motions[i]);
        assert_int_equal(batches_at(instance, 0.8)->count, 30);
        assert_int_equal(batches_at(instance, 0.808)->count, 31);
    }
}

/* The path is a V, or a corner that ends level. A spline through it would swing past both arms. */
static void a_bounce_keeps_its_arms_straight(void **state) {
    for (int start = 0; start < 20; start++) {
        const double height = 1 + floor(start / 2.0) * 0.02, bounce = start % 2;
        mote_instance *instance =
            play("[emitter]\nburst = 1\nposition = 0, %g, 0\nvelocity = 12, -12, 0\ntrail = "
                 "1\ntrail_width = 0.001\ncolliders = floor\n[collider floor]\ntype = "
                 "plane\nbounce = %g",
                 height, bounce);
        for (int frame = 20; frame < 60; frame++) {
            const mote_batch *batch = batches_at(instance, frame / 300.0);
            for (size_t i = 0; i < batch->count; i++) {
                const mote_vector at = middle(batch->corners + 4 * i);
                const double past = at.x - height;
                assert_true(at.y > -1e-4);
                if (fabs(past) > 0.2) assert_near(at.y, past < 0 ? -past : bounce * past, 2e-3);
            }
        }
    }
}

static double turn(mote_vector a, mote_vector b, double x, double y) {
    return ((double)b.x - a.x) * (y - a.y) - ((double)b.y - a.y) * (x - a.x);
}

static bool is_in_triangle(const mote_vertex *corners, double x, double y) {
    const double sides[] = {turn(corners[0].position, corners[1].position, x, y),
                            turn(corners[1].position, corners[2].position, x, y),
                            turn(corners[2].position, corners[0].position, x, y)};
    return sides[0] * sides[1] > 0 && sides[1] * sides[2] > 0;
}

static int layers_at(const mote_batch *batch, double x, double y) {
    int layers = 0;
    for (const mote_vertex *quad = batch->corners; quad < batch->corners + 4 * batch->count;
         quad += 4)
        layers += is_in_triangle(quad, x, y) + is_in_triangle(quad + 1, x, y);
    return layers;
}

/* From the parabola x = drift t, y = -4.5 t t, for t near 0. */
static double distance_from_apex(double drift, double x, double y) {
    double least = INFINITY;
    for (int step = -400; step <= 400; step++) {
        const double t = step / 1000.0;
        least = fmin(least, hypot(x - drift * t, y + 4.5 * t * t));
    }
    return least;
}

static void check_apex(const mote_batch *batch, double drift) {
    for (int cell = 0; cell < 40 * 40; cell++) {
        const int column = cell % 40, row = cell / 40;
        const double x = (column - 19.37) * 0.0131, y = (row - 19.61) * 0.0127;
        const double distance = distance_from_apex(drift, x, y);
        const int layers = layers_at(batch, x, y);
        if (distance > 0.204) assert_int_equal(layers, 0);
        if (distance < 0.194) assert_in_range(layers, 1, y > 0.004 ? 1 : 2);
        if (fabs(x) > 0.2) assert_in_range(layers, 0, 1);
    }
}

/* Each is 0.4 wide, and has its apex at the origin after 0.7 seconds. */
static void a_tight_apex_is_covered_once_outside_and_at_most_twice(void **state) {
    const double drifts[] = {1.5, 0.4, -0.4, 0.1, 0.02, 1e-9};
    const char *kinds[] = {"burst = 0.004: 1\ntrail = 2", "burst = 1\ntrail = 2",
                           "rate = 200\nconnect = yes"};
    EACH(kind, kinds) {
        EACH(i, drifts) {
            mote_instance *instance =
                play("[emitter]\nlife = 9\nsize = 0.4\nposition = %g, -2.205, 0\nvelocity = %g, "
                     "6.3, 0\ngravity = 0, -9, 0\n%s",
                     -0.7 * drifts[i], drifts[i], kinds[kind]);
            check_apex(batches_at(instance, 1.309), drifts[i]);
        }
    }
}

/* The ribbon is a whole disc, and no more, though it is far wider than its circle. Its two ends, at
 * 180 degrees, are cut square to their segments, and so overlap inside the circle. */
static void a_ribbon_wider_than_its_circle_covers_a_disc_once(void **state) {
    const mote_batch *batch =
        batches_at(play("[emitter]\nburst = 1\nlife = 9\nshape = disc\naxis = 0, 0, 1\nfill = "
                        "edge\nradius = 0.1\narc = 0\norbit = 360\ntrail = 1\ntrail_width = 1"),
                   1.5);
    for (int degrees = -173; degrees < 174; degrees += 7) {
        for (int ring = 0; ring < 13; ring++) {
            const double radius = 0.02 + ring * 0.05, angle = degrees * 0.0174533;
            assert_in_range(layers_at(batch, radius * cos(angle), radius * sin(angle)),
                            radius < 0.6, (radius < 0.6) + (radius < 0.1));
        }
    }
}

/* On this circle of radius 0.1 the ribbon's middle is at u = 0.5, and u changes by 1 a unit. */
static void the_texture_keeps_its_place_inside_a_tight_bend(void **state) {
    const mote_batch *batch =
        batches_at(play("[emitter]\nburst = 1\nlife = 9\nshape = disc\naxis = 0, 0, 1\nfill = "
                        "edge\nradius = 0.1\norbit = 360\ntrail = 0.5\ntrail_width = 1"),
                   1.5);
    for (size_t i = 4; i < 4 * batch->count - 4; i++) {
        const mote_vertex *corner = &batch->corners[i];
        if (corner->v > 0.1 && corner->v < 0.9)
            assert_near(fabs(corner->u - 0.5), fabs(length_of(corner->position) - 0.1), 2e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_circle_is_round_within_a_pixel),
        cmocka_unit_test(a_straight_trail_gains_no_segments),
        cmocka_unit_test(a_bounce_keeps_its_arms_straight),
        cmocka_unit_test(a_tight_apex_is_covered_once_outside_and_at_most_twice),
        cmocka_unit_test(a_ribbon_wider_than_its_circle_covers_a_disc_once),
        cmocka_unit_test(the_texture_keeps_its_place_inside_a_tight_bend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
