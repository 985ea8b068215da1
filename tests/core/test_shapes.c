/* Where particles are born and which way they leave. Tolerances are about four standard errors. */
#include "core/playback.h"

enum { MANY = 40000 };

static Crowd born(const char *keys) {
    return crowd_at(play("[emitter]\nburst = %d\n%s", MANY, keys), 0, 0);
}

static double share_within(Crowd all, double radius) {
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) count += length_of(all.at[i].position) < radius;
    return (double)count / (double)all.count;
}

static mote_vector mean_position(Crowd all) {
    double sum[3] = {0};
    for (size_t i = 0; i < all.count; i++) {
        sum[0] += all.at[i].position.x;
        sum[1] += all.at[i].position.y;
        sum[2] += all.at[i].position.z;
    }
    return (mote_vector){(float)(sum[0] / (double)all.count), (float)(sum[1] / (double)all.count),
                         (float)(sum[2] / (double)all.count)};
}

static void round_shapes_fill_evenly(void **state) {
    const struct {
        const char *keys;
        double radius, share;
    } cases[] = {{"shape = sphere", 0.5, 1.0 / 8},
                 {"shape = hemisphere", 0.5, 1.0 / 8},
                 {"shape = disc", 0.5, 1.0 / 4},
                 {"shape = disc\naxis = 1, 2, 3\nradius = 6", 3, 1.0 / 4},
                 {"shape = cylinder\nlength = 0", 0.5, 1.0 / 4},
                 {"shape = sphere\nradius = 3\ninner_radius = 1", 2, 7.0 / 26},
                 {"shape = disc\nradius = 3\ninner_radius = 1", 2, 3.0 / 8},
                 {"shape = sphere\n[effect]\ndimensions = 2", 0.5, 1.0 / 4},
                 {"shape = line\nlength = 4", 0.5, 1.0 / 4},
                 {"shape = box\nbox_size = 2, 2, 2", 1, M_PI / 6},
                 {"shape = sphere\nplacement = even", 0.5, 1.0 / 8}};
    EACH(i, cases)
    assert_near(share_within(born(cases[i].keys), cases[i].radius), cases[i].share, 0.01);
}

static void rings_and_shells_have_no_inside(void **state) {
    const char *cases[] = {"shape = disc\nradius = 2\ninner_radius = 2",
                           "shape = sphere\nradius = 2\ninner_radius = 2",
                           "shape = hemisphere\nradius = 2\nfill = edge"};
    EACH(i, cases) {
        const Crowd all = born(cases[i]);
        assert_near(share_within(all, 1.99999), 0, 0);
        assert_near(share_within(all, 2.00001), 1, 0);
    }
}

static void shapes_have_their_centroids(void **state) {
    assert_vector(mean_position(born("shape = sphere\nposition = 1, 2, 3")), 1, 2, 3, 0.01);
    assert_vector(mean_position(born("shape = hemisphere\naxis = -1, 0, 0")), -3.0 / 8, 0, 0, 0.01);
    assert_vector(mean_position(born("shape = disc\narc = 180")), 0, 0, -4 / (3 * M_PI), 0.01);
    assert_vector(
        mean_position(born("shape = disc\narc = 180\narc_start = 90\n[effect]\ndimensions = 2")),
        -4 / (3 * M_PI), 0, 0, 0.01);
    assert_vector(mean_position(born("shape = hemisphere\n[effect]\ndimensions = 2")), 0,
                  4 / (3 * M_PI), 0, 0.01);
}

static void the_axis_orients_a_shape(void **state) {
    const Crowd disc = born("shape = disc\naxis = 1, 1, 0"),
                tube = born("shape = cylinder\naxis = 0, 0, 1\nlength = 6\nfill = edge");
    const Crowd box = born("shape = box\nbox_size = 2, 4, 6\nfill = edge"),
                oval = born("shape = disc\nfill = edge\nshape_scale = 3, 1, 2");
    size_t on_x_faces = 0;
    for (size_t i = 0; i < MANY; i++) {
        const mote_vector p = box.at[i].position;
        assert_near(disc.at[i].position.x + disc.at[i].position.y, 0, 1e-6);
        assert_near(hypotf(tube.at[i].position.x, tube.at[i].position.y), 1, 1e-6);
        assert_near(tube.at[i].position.z, 0, 3);
        assert_near(hypotf(oval.at[i].position.x / 3, oval.at[i].position.z / 2), 1, 1e-6);
        assert_near(fmaxf(fabsf(p.x), fmaxf(fabsf(p.y) / 2, fabsf(p.z) / 3)), 1, 1e-6);
        on_x_faces += fabsf(p.x) == 1;
    }
    assert_near((double)on_x_faces / MANY, 24.0 / 44, 0.01);
}

static void spread_is_even_over_the_cap_about_any_axis(void **state) {
    const mote_vector axes[] = {{0, 1, 0},  {0, -1, 0}, {1, 0, 0},     {-1, 0, 0},       {0, 0, 1},
                                {0, 0, -1}, {1, 2, -3}, {1, 0.01F, 0}, {1e-8F, 0, 1e-8F}};
    const double spreads[] = {0.01, 45, 180};
    EACH(i, axes) EACH(j, spreads) {
        const mote_vector a = axes[i];
        const Crowd all = born(scratch_text("direction = %g, %g, %g\nspread = %g\nspeed = 3", a.x,
                                            a.y, a.z, spreads[j]));
        const double edge = cos(spreads[j] * M_PI / 180);
        double mean = 0;
        for (size_t k = 0; k < all.count; k++) {
            const mote_vector v = all.at[k].velocity;
            const double cosine = ((double)v.x * a.x + (double)v.y * a.y + (double)v.z * a.z) /
                                  (length_of(a) * length_of(v));
            assert_near(length_of(v), 3, 1e-5);
            assert_true(cosine >= edge - 1e-6);
            mean += cosine / MANY;
        }
        assert_near(mean, (1 + edge) / 2, 0.006 * (1 - edge));
    }
}

static void two_dimensions_stay_in_the_plane(void **state) {
    const char *shapes[] = {"point", "line", "box", "disc", "sphere", "hemisphere", "cylinder"};
    EACH(i, shapes) {
        const Crowd all = born(scratch_text(
            "shape = %s\nspread = 90\nspeed = 1\n[effect]\ndimensions = 2", shapes[i]));
        double mean = 0;
        for (size_t k = 0; k < all.count; k++) {
            assert_true(all.at[k].position.z == 0 && all.at[k].velocity.z == 0);
            mean += all.at[k].velocity.y / MANY;
        }
        assert_near(mean, 2 / M_PI, 0.007);
    }
}

static void outward_leaves_the_centre(void **state) {
    const Crowd all = born("shape = box\nposition = 5, 0, 0\ndirection = outward\nspeed = 2");
    for (size_t i = 0; i < 500; i++) {
        const mote_vector p = {all.at[i].position.x - 5, all.at[i].position.y,
                               all.at[i].position.z};
        assert_vector(all.at[i].velocity, 2 * p.x / length_of(p), 2 * p.y / length_of(p),
                      2 * p.z / length_of(p), 1e-4);
    }
    assert_vector(mean_position(crowd_at(
                      play("[emitter]\nburst = %d\ndirection = outward\nspeed = 2", MANY), 0.5, 0)),
                  0, 0, 0, 0.012);
}

static void even_placement_has_equal_gaps(void **state) {
    const Crowd ring = crowd_at(
        play("[emitter]\nburst = 12\nshape = disc\ninner_radius = 1\nplacement = even"), 0, 0);
    const Crowd line =
        crowd_at(play("[emitter]\nburst = 5\nshape = line\nlength = 4\nplacement = even"), 0, 0);
    const Crowd fan = crowd_at(play("[effect]\ndimensions = 2\n[emitter]\nburst = 3\nspread = "
                                    "90\nspeed = 1\nplacement = even"),
                               0, 0);
    for (size_t i = 0; i < 12; i++)
        assert_vector(ring.at[i].position, cos((double)i * M_PI / 6), 0, -sin((double)i * M_PI / 6),
                      1e-6);
    for (size_t i = 0; i < 5; i++) assert_vector(line.at[i].position, 0, (double)i - 2, 0, 1e-6);
    for (size_t i = 0; i < 3; i++)
        assert_vector(fan.at[i].velocity, 1 - (double)i, i == 1, 0, 1e-6);

    /* The closest two of 200 random points on a sphere are about 0.01 apart. */
    const char *sources[] = {"burst = 200", "rate = 200"};
    EACH(k, sources) {
        const Crowd cone = crowd_at(
            play("[emitter]\n%s\nspread = 180\nspeed = 1\nplacement = even", sources[k]), 0.999, 0);
        for (size_t i = 0; i < cone.count; i++) {
            for (size_t j = 0; j < i; j++)
                assert_true(distance_between(cone.at[i].velocity, cone.at[j].velocity) > 0.05);
        }
    }
}

static void choices_follow_their_weights(void **state) {
    const Crowd all = born("position = -1..1 @ 6 | 1..2 | -2..-1, 0, 0\nvelocity = (1, 0, 0) | (0, "
                           "2, 0) @ 3\ncolor = red .. blue");
    double along_x = 0;
    for (size_t i = 0; i < all.count; i++) {
        assert_near(all.at[i].velocity.x + all.at[i].velocity.y / 2, 1, 0);
        assert_near(all.at[i].color.red + all.at[i].color.blue, 1, 1e-6);
        along_x += all.at[i].velocity.x / MANY;
    }
    assert_near(along_x, 0.25, 0.01);
    assert_near(share_within(all, 1), 0.75, 0.01);
}

static void draws_are_independent_of_each_other(void **state) {
    const Crowd all = born("life = 1 .. 2\nsize = 1 .. 2\nvelocity = 1..2, 1..2, 1..2");
    double products[4] = {0};
    for (size_t i = 1; i < all.count; i++) {
        const mote_particle p = all.at[i];
        products[0] += (p.life - 1.5) * (p.size - 1.5);
        products[1] += (p.velocity.x - 1.5) * (p.velocity.y - 1.5);
        products[2] += (p.velocity.z - 1.5) * (p.life - 1.5);
        products[3] += (p.size - 1.5) * (all.at[i - 1].size - 1.5);
    }
    EACH(i, products) assert_near(products[i] * 12 / MANY, 0, 0.02);
}

static void an_edit_leaves_other_draws_alone(void **state) {
    const char *keys = "rate = 100\nlife = 1 .. 2\nshape = sphere\nspeed = 1 .. 2\nspread = 30\n";
    const Crowd before = crowd_at(play("[emitter a]\n%s", keys), 3, 0);
    const Crowd after =
        crowd_at(play("[emitter first]\nrate = 7\n[emitter a]\n%ssize = 1 .. 2\ntrail = "
                      "1\n[emitter c]\nparent = a\ntrigger = alive\nrate = 1",
                      keys),
                 3, 1);
    assert_int_equal(before.count, after.count);
    for (size_t i = 0; i < before.count; i++) {
        assert_true(before.at[i].id == after.at[i].id && before.at[i].life == after.at[i].life);
        assert_memory_equal(&before.at[i].position, &after.at[i].position, sizeof(mote_vector));
    }
}

static void keep_farthest_shape_point(void *user, mote_outline kind, mote_vector from,
                                      mote_vector to) {
    double *farthest = user;
    farthest[kind] = fmax(farthest[kind], fmax(length_of(from), length_of(to)));
}

static void outlines_have_the_sizes_of_what_they_show(void **state) {
    const char *shapes[] = {"disc\nradius = 3",        "sphere\nradius = 3",
                            "hemisphere\nradius = 3",  "line\nlength = 6",
                            "box\nbox_size = 2, 4, 4", "cylinder\nradius = 1.8\nlength = 4.8"};
    for (int dimensions = 2; dimensions <= 3; dimensions++) EACH(i, shapes) {
            double farthest[5] = {0};
            const mote_instance *instance =
                play("[effect]\nscale = 2\ndimensions = %d\n[emitter]\nrate = 1\nshape = %s\nspeed "
                     "= 1\nspread = 20\nduration = 1\npath = (0, 0, 0), (7, 0, 0)\n"
                     "forces = f\ncolliders = c\n[force f]\ntype = attractor\nradius = "
                     "5\n[collider c]\ntype = sphere\nradius = 4",
                     dimensions, shapes[i]);
            assert_ok(mote_each_outline(instance, 0, 1.5F, keep_farthest_shape_point, farthest));
            const double expected[] = {dimensions == 2 && i == 4 ? 2 * sqrt(5) : 6, 1.5, 14, 10, 8};
            EACH(kind, expected) assert_near(farthest[kind], expected[kind], 1e-5);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_shapes_fill_evenly),
        cmocka_unit_test(rings_and_shells_have_no_inside),
        cmocka_unit_test(shapes_have_their_centroids),
        cmocka_unit_test(the_axis_orients_a_shape),
        cmocka_unit_test(spread_is_even_over_the_cap_about_any_axis),
        cmocka_unit_test(two_dimensions_stay_in_the_plane),
        cmocka_unit_test(outward_leaves_the_centre),
        cmocka_unit_test(even_placement_has_equal_gaps),
        cmocka_unit_test(choices_follow_their_weights),
        cmocka_unit_test(draws_are_independent_of_each_other),
        cmocka_unit_test(an_edit_leaves_other_draws_alone),
        cmocka_unit_test(outlines_have_the_sizes_of_what_they_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
