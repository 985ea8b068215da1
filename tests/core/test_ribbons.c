/* Trails and connected ribbons. */
#include "core/ribbon_quads.h"

static void a_trail_covers_its_seconds_and_outlives_its_head(void **state) {
    const double cases[][3] = {
        {0.01, 0.09, 0}, {0.205, 2.04, 0}, {0.8, 7.99, 2.99}, {0.807, 8.06, 3.06}, {1.3, 10, 7.99}};
    const char *modes[] = {"", "speed_over_life = 1, 1"};
    EACH(mode, modes) {
        mote_instance *instance = play(
            "[emitter]\nburst = 0.001: 1\nvelocity = 10, 0, 0\ntrail = 0.5\ntrail_width = 2\n%s",
            modes[mode]);
        EACH(i, cases) {
            const mote_batch *batch = batches_at(instance, cases[i][0]);
            assert_vector(head_of(batch), cases[i][1], 0, 0, 1e-4);
            assert_vector(tail_of(batch), cases[i][2], 0, 0, 1e-4);
            assert_near(distance_between(batch->corners[0].position, batch->corners[1].position), 2,
                        1e-6);
            assert_near(batch->corners[4 * batch->count - 1].v, 1, 1e-6);
        }
        assert_null(batches_at(instance, 1.3)->next);
        assert_false(mote_finished(instance));
        assert_null(batches_at(instance, 1.502));
        assert_true(mote_finished(instance));
    }
}

static void a_long_trail_is_whole(void **state) {
    const mote_batch *batch = batches_at(
        play("[emitter]\nburst = 0.4: 1\nlife = 100\nvelocity = 1, 0, 0\ntrail = 30"), 50.41);
    assert_vector(head_of(batch), 50.01, 0, 0, 1e-4);
    assert_vector(tail_of(batch), 20.01, 0, 0, 1e-4);
}

static void reused_storage_never_shows_in_a_trail(void **state) {
    mote_instance *instance =
        play("[emitter]\nrate = 300\nlife = 0.01 .. 0.6\nposition = 100, 0, 0\nshape = "
             "sphere\nradius = 20\nspread = 180\nspeed = 3\ntrail = 0.05 .. 0.3");
    for (int frame = 1; frame < 150; frame++) {
        const mote_batch *batch = batches_at(instance, frame / 41.0);
        for (size_t i = 0; i < batch->count; i++) {
            const mote_vertex *quad = batch->corners + 4 * i;
            assert_true(distance_between(middle(quad), middle(quad + 2)) < 3 / 60.0 * 1.02 + 1e-4);
            assert_true(distance_between(middle(quad), (mote_vector){100, 0, 0}) < 22);
        }
    }
}

static void curves_run_along_a_trail(void **state) {
    const mote_batch *batch =
        batches_at(play("[emitter]\nburst = 1\nlife = 2\nvelocity = 1, 0, 0\nsize = "
                        "2\nalpha_over_life = 1, 0\ntrail = 1\ntrail_color = red\n"
                        "trail_width_over_length = 1, 0.5\ntrail_color_over_length = white, black"),
                   1.5);
    for (size_t i = 0; i < batch->count; i++) {
        const mote_vertex *quad = batch->corners + 4 * i;
        const double x = middle(quad).x, along = 1.5 - x;
        assert_near(quad->v, along, 1e-5);
        assert_near(distance_between(quad[0].position, quad[1].position), 2 - along, 1e-5);
        assert_near(quad->color.red, 1 - along, 1e-5);
        assert_near(quad->color.green, 0, 0);
        assert_near(quad->color.alpha, 1 - x / 2, 1e-5);
    }
}

/* The keys are read from a short table, from a long one, partly apart from it, and without it. */
static void each_point_looks_as_its_particle_did_there(void **state) {
    const char *const looks[] = {
        "size_over_life = 1, 3\ncolor = red .. blue\nalpha_over_life = 1, 0.2, 0.6",
        "size = 1 .. 2\ncolor_over_life = red, green, blue, white, red, #00ff0080\nalpha = 0.01",
        "size_over_life = smooth 1, 3, 2\nalpha_end = 0.1 .. 0.3\ncolor_over_life = red, #0000ff80",
        "size_over_life = 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2\ncolor_end = green"};
    EACH(look, looks) {
        const mote_effect *effect = effect_of(
            "[emitter]\nburst = 1\nlife = 2\nvelocity = 1, 0, 0\ntrail = 1.5\n%s", looks[look]);
        const mote_batch *batch = batches_at(instance_of(effect, NULL), 1.75);
        mote_instance *earlier = instance_of(effect, NULL);
        assert_in_range(batch->count, 89, 91);
        for (const mote_vertex *quad = batch->corners; quad < batch->corners + 4 * batch->count;
             quad += 4) {
            const mote_particle then = only_particle(earlier, middle(quad).x);
            assert_near(distance_between(quad[0].position, quad[1].position), then.size, 1e-5);
            assert_near(quad->color.red, then.color.red, 1e-5);
            assert_near(quad->color.green, then.color.green, 1e-5);
            assert_near(quad->color.blue, then.color.blue, 1e-5);
            assert_near(quad->color.alpha, then.color.alpha, 1e-5);
        }
    }
}

/* Most of its life has no alpha at all, and not just a rounding's worth. */
static void a_trail_has_no_quads_where_it_has_faded(void **state) {
    const mote_batch *batch = batches_at(play("[emitter]\nburst = 1\nlife = 2\nvelocity = 1, 0, 0\n"
                                              "trail = 2\nalpha_over_life = 0: 0.7, 0.3: 0, 1: 0"),
                                         1.9);
    assert_near(head_of(batch).x, 0.6, 1.01 / 60);
}

/* Which side of a segment's middle line a corner lies on, seen from the front. */
static double side_of(const mote_vertex *quad, int corner) {
    const mote_vector from = middle(quad), to = middle(quad + 2), p = quad[corner].position;
    return ((double)(to.x - from.x) * (p.y - from.y) - (double)(to.y - from.y) * (p.x - from.x)) /
           distance_between(from, to);
}

static void bends_leave_no_gap_and_never_cross(void **state) {
    const mote_batch *batch =
        batches_at(play("[effect]\ndimensions = 2\n[emitter]\nburst = 300\nshape = box\nbox_size = "
                        "50, 50\nsize = 1\nconnect = yes"),
                   0);
    assert_int_equal(batch->count, 299);
    assert_null(batch->next);
    for (size_t i = 0; i < batch->count; i++) {
        const mote_vertex *quad = batch->corners + 4 * i;
        if (i > 0) assert_memory_equal(quad - 2, quad, 2 * sizeof *quad);
        assert_near(fabs(side_of(quad, 0)), 0.5, 1e-3);
        assert_near(side_of(quad, 2), side_of(quad, 0), 1e-3);
        assert_true(distance_between(quad[0].position, quad[1].position) <= sqrt(2) + 1e-4);
    }
}

static void connect_goes_in_birth_order(void **state) {
    const mote_batch *batch =
        batches_at(play("[emitter]\nrate = 10\nvelocity = 1, 0, 0\nconnect = yes"), 2.05);
    assert_int_equal(batch->count, 9);
    for (size_t i = 0; i < batch->count; i++)
        assert_near(middle(batch->corners + 4 * i).x, 0.05 + 0.1 * (double)i, 1e-6);
}

static void each_private_cycle_has_its_own_ribbon(void **state) {
    const mote_batch *batch =
        batches_at(play("[emitter a]\nburst = 6\nposition = -50..50, 0, 0\n[emitter b]\nparent = "
                        "a\ntrigger = alive\nrate = 10\nspeed = 1\nconnect = yes"),
                   0.45)
            ->next;
    assert_int_equal(batch->count, 6 * 4);
    for (size_t i = 0; i < batch->count; i++)
        assert_near(
            distance_between(middle(batch->corners + 4 * i), middle(batch->corners + 4 * i + 2)),
            0.1, 1e-5);
}

static void a_trail_in_a_layer_passes_behind_a_sprite(void **state) {
    const mote_batch *batch =
        batches_at(play("[emitter moon]\nburst = 1\nlayer = l\n[emitter rocket]\nburst = "
                        "1\nposition = 0, 0, -1\nvelocity = 1, 0, 4\ntrail = 1\nlayer = l"),
                   0.5);
    const size_t emitters[] = {1, 0, 1, 1};
    EACH(i, emitters) {
        assert_int_equal(batch->emitter, emitters[i]);
        assert_int_equal(batch->corners != NULL, i % 2 == 0);
        batch = batch->next;
    }
}

static void near_covers_far_between_trails_and_sprites(void **state) {
    mote_instance *instance =
        play("[emitter]\nburst = 0: 1, 0.05: 1\nduration = 0.1\nlife = 9\npath = (0, 0, 1), (0, 0, "
             "-3)\nvelocity = 3, 0, 0\ntrail = 1\nblend = alpha");
    const mote_batch *batch = batches_at(instance, 1);
    const double depths[] = {-1, -1, 1, 1};
    EACH(i, depths) {
        assert_int_equal(batch->corners != NULL, i % 2 == 0);
        assert_near(batch->corners ? batch->corners->position.z : *batch->z, depths[i], 1e-6);
        batch = batch->next;
    }
    assert_null(batch);
}

/* Level with its sprite, a trail has the same depth, and rounding must not lift it on top. */
static void a_sprite_covers_its_own_level_trail(void **state) {
    mote_instance *instance =
        play("[emitter]\nburst = 1\nlife = 9\nposition = -3, 2, 0.7\nvelocity "
             "= 3, 1, 0\ngravity = 0, -3, 0\ntrail = 1\nblend = alpha");
    const mote_view view = {{0, 0, 5}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, false};
    for (int frame = 1; frame < 99; frame++) {
        const mote_batch *batch;
        assert_ok(mote_seek(instance, frame / 43.0));
        assert_ok(mote_draw(instance, &view, &batch));
        assert_true(batch->corners && !batch->next->corners && !batch->next->next);
    }
}

/* Each way of ending is at x = 1 after a second, and half of the trail has drained by 1.25. */
static void a_trail_stays_tapered_when_its_particle_dies_or_stops(void **state) {
    const char *endings[] = {
        "life = 1", "life = 2\nspeed_over_life = 0: 1, 0.5: 1, 0.5: 0",
        "life = 2\ncolliders = wall\n[collider wall]\ntype = plane\nposition = 1, 0, 0\nnormal = "
        "-1, 0, 0\nkill = yes",
        "life = 2\ncolliders = wall\n[collider wall]\ntype = plane\nposition = 1, 0, 0\nnormal = "
        "-1, 0, 0\nbounce = 0"};
    EACH(ending, endings) {
        const mote_batch *batch =
            batches_at(play("[emitter]\nburst = 1\nvelocity = 1, 0, 0\ntrail = 0.5\ntrail_width = "
                            "0.1\ntrail_width_over_length = 0, 1, 0\n%s",
                            endings[ending]),
                       1.25);
        assert_near(head_of(batch).x, 1, 1e-4);
        assert_near(tail_of(batch).x, 0.75, 1e-4);
        for (const mote_vertex *pair = batch->corners; pair < batch->corners + 4 * batch->count;
             pair += 2) {
            const double along = (1 - middle(pair).x) * 4;
            assert_near(pair->v, along, 1e-3);
            assert_near(distance_between(pair[0].position, pair[1].position),
                        0.1 * (1 - fabs(2 * along - 1)), 1e-4);
        }
    }
}

static void a_dead_particle_keeps_a_trail_longer_than_its_life(void **state) {
    mote_instance *instance =
        play("[emitter]\nburst = 1\nlife = 0.2\nvelocity = 5, 0, 0\ntrail = 9");
    const double times[] = {0.21, 0.28, 8.9};
    EACH(i, times) {
        assert_near(head_of(batches_at(instance, times[i])).x, 1, 1e-5);
        assert_near(tail_of(batches_at(instance, times[i])).x, 0, 1e-5);
    }
}

static void a_dead_local_particle_leaves_its_trail_behind(void **state) {
    const mote_batch *batch =
        batches_at(play("[emitter]\nburst = 1\nlife = 0.5\nduration = 2\nspace = local\npath = (0, "
                        "0, 0), (2, 0, 0)\ntrail = 1"),
                   1.2);
    assert_near(head_of(batch).x, 0.5, 1e-5);
    assert_near(tail_of(batch).x, 0.2, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trail_covers_its_seconds_and_outlives_its_head),
        cmocka_unit_test(a_long_trail_is_whole),
        cmocka_unit_test(reused_storage_never_shows_in_a_trail),
        cmocka_unit_test(curves_run_along_a_trail),
        cmocka_unit_test(each_point_looks_as_its_particle_did_there),
        cmocka_unit_test(a_trail_has_no_quads_where_it_has_faded),
        cmocka_unit_test(bends_leave_no_gap_and_never_cross),
        cmocka_unit_test(connect_goes_in_birth_order),
        cmocka_unit_test(each_private_cycle_has_its_own_ribbon),
        cmocka_unit_test(a_trail_in_a_layer_passes_behind_a_sprite),
        cmocka_unit_test(near_covers_far_between_trails_and_sprites),
        cmocka_unit_test(a_sprite_covers_its_own_level_trail),
        cmocka_unit_test(a_trail_stays_tapered_when_its_particle_dies_or_stops),
        cmocka_unit_test(a_dead_particle_keeps_a_trail_longer_than_its_life),
        cmocka_unit_test(a_dead_local_particle_leaves_its_trail_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
