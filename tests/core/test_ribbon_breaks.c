/* A ribbon breaks wherever its source jumps or pauses, and nowhere else. */
#include "core/ribbon_quads.h"

typedef struct Pieces {
    size_t count;   /* of unbroken ribbons, each of which has one head */
    double longest; /* of their segments */
} Pieces;

/* The ribbons must be thin, so that each segment is one quad. */
static Pieces pieces_of(mote_instance *instance) {
    Pieces pieces = {0};
    const mote_batch *batch;
    assert_ok(mote_draw(instance, NULL, &batch));
    for (; batch; batch = batch->next) {
        for (size_t i = 0; batch->corners && i < batch->count; i++) {
            const mote_vertex *quad = batch->corners + 4 * i;
            pieces.count += i == 0 || distance_between(middle(quad), middle(quad - 2)) > 1e-5;
            pieces.longest = fmax(distance_between(middle(quad), middle(quad + 2)), pieces.longest);
        }
    }
    return pieces;
}

static Pieces pieces_at(mote_instance *instance, double time) {
    assert_ok(mote_seek(instance, time));
    return pieces_of(instance);
}

#define LOOPING "[emitter a]\nsize = 0.001\nduration = 1\nloop = yes\n"
#define STRAND "rate = 60\nlife = 0.9\nvelocity = 0, 0, 1\nconnect = yes\n"
#define OPEN_PATH "path = (-1, 0, 0), (0, 1, 0), (1, 0, 0)\n"
#define CLOSED_PATH "path = smooth (-1, 0, 0), (0, 1, 0), (1, 0, 0), (-1, 0, 0)\n"
#define RIDER "space = local\nmax_particles = 1\nburst = 1\nlife = 1.9\n"

/* At 1.3 seconds the ribbon holds the births from 0.4 on. No true segment is longer than 0.15. */
static void a_strand_breaks_where_its_file_says(void **state) {
    const struct {
        const char *keys;
        size_t pieces;
    } cases[] = {{"", 1},
                 {OPEN_PATH, 2},
                 {CLOSED_PATH, 1},
                 {"space = local\n" OPEN_PATH, 1},
                 {"path = 0: (0, 0, 0), 0.6: (1, 0, 0), 0.6: (1, 5, 0), 1: (0, 5, 0)", 3},
                 {"path = repeat 4 (0, 0, 0), (1, 0, 0)", 5},
                 {"shape = disc\nfill = edge\narc = 0\nradius_over_cycle = 0, 1", 2},
                 {"shape = disc\nfill = edge\narc = 0\nradius_over_cycle = 0, 1, 0", 1},
                 {"position = 0 .. 99, 0, 0\nper_cycle = position", 2},
                 {"color = red | blue\nper_cycle = color", 1},
                 {"loop_gap = 0.2", 2},
                 {"rate_over_cycle = 0: 1, 0.6: 1, 0.6: 0, 0.8: 0, 0.8: 1", 2},
                 {"rate_over_cycle = 1, 2", 1}};
    EACH(i, cases) {
        const Pieces pieces = pieces_at(play(LOOPING STRAND "%s", cases[i].keys), 1.3);
        if (pieces.count != cases[i].pieces || pieces.longest > 0.15)
            fail_msg("%zu pieces, up to %g long: %s", pieces.count, pieces.longest, cases[i].keys);
    }
}

static void single_bursts_are_joined_across_cycles(void **state) {
    mote_instance *instance =
        play(LOOPING "burst = 1\nloop_gap = 1\nlife = 9\nspeed = 1\nconnect = yes");
    assert_int_equal(pieces_at(instance, 6.5).count, 1);
    assert_int_equal(batches_at(instance, 6.5)->count, 3);
}

static void a_strand_breaks_where_the_host_paused(void **state) {
    const char *spaces[] = {"world", "local"};
    EACH(i, spaces) {
        mote_instance *instance = play(LOOPING STRAND "space = %s", spaces[i]);
        advance_by(instance, 0.2);
        assert_ok(mote_set_emitting(instance, false));
        assert_ok(mote_set_emitting(instance, true));
        advance_by(instance, 0.1);
        assert_int_equal(pieces_of(instance).count, 1);
        assert_ok(mote_set_emitting(instance, false));
        advance_by(instance, 0.3);
        assert_ok(mote_set_emitting(instance, true));
        advance_by(instance, 0.2);
        assert_int_equal(pieces_of(instance).count, 2);
        assert_near(pieces_of(instance).longest, 1 / 60.0, 1e-5);
    }
}

#define FOLLOWER "[emitter tail]\nparent = a\ntrigger = alive\nsize = 0.001\n" STRAND

static void what_a_local_emitter_carries_breaks_when_it_jumps(void **state) {
    const char *ribbons[] = {"trail = 0.9", FOLLOWER};
    EACH(i, ribbons) {
        mote_instance *open = play(LOOPING RIDER OPEN_PATH "%s", ribbons[i]),
                      *closed = play(LOOPING RIDER CLOSED_PATH "%s", ribbons[i]);
        assert_int_equal(pieces_at(open, 1.3).count, 2);
        assert_int_equal(pieces_at(closed, 1.3).count, 1);
        for (int frame = 0; frame < 99; frame++)
            assert_true(pieces_at(open, 0.9 + frame * 0.011).longest < 0.06);
    }
}

static void a_trail_breaks_between_cycles_of_random_length(void **state) {
    mote_instance *instance =
        play("[emitter]\nsize = 0.001\nduration = 0.2 .. 0.4\nloop = yes\n" RIDER
             "path = (0, 0, 0), (1, 0, 0)\ntrail = 1.5");
    for (int frame = 0; frame < 99; frame++) {
        const Pieces pieces = pieces_at(instance, 1 + frame * 0.009);
        assert_true(pieces.count >= 3 && pieces.longest < 1 / 0.2 / 60 * 1.02);
    }
}

static void a_follower_breaks_when_the_host_teleports_its_local_parent(void **state) {
    mote_instance *instance = play(LOOPING RIDER FOLLOWER);
    mote_placement away = mote_placement_defaults();
    away.position.x = 50;
    advance_by(instance, 0.3);
    assert_ok(mote_teleport(instance, &away));
    advance_by(instance, 0.3);
    assert_int_equal(pieces_of(instance).count, 2);
    assert_near(pieces_of(instance).longest, 1 / 60.0, 1e-4);
}

static void a_trail_begins_where_a_collider_put_its_particle(void **state) {
    const double births[] = {0, 0.004, 0.1};
    EACH(i, births) {
        mote_instance *instance =
            play("[emitter]\nburst = %g: 1\nposition = 0, -2, 0\nvelocity = 1, 0, 0\ntrail = "
                 "1\ncolliders = floor\n[collider floor]\ntype = plane",
                 births[i]);
        assert_vector(tail_of(batches_at(instance, 0.5)), 0, 0, 0, 1e-4);
    }
}

/* A loop shows what play does, so it has as many ribbons. Each outlives a lap, and the delay puts
 * the loop's seam in the middle of a cycle. */
static void a_loop_breaks_ribbons_as_play_does(void **state) {
    const char *files[] = {
        LOOPING "delay = 0.3\nrate = 60\nlife = 2.5\nspeed = 1\nconnect = yes\n" OPEN_PATH,
        LOOPING "delay = 0.3\nrate = 60\nlife = 2.5\nspeed = 1\nconnect = yes\n" CLOSED_PATH,
        LOOPING "burst = 9\nshape = line\nplacement = even\nlife = 2.5\nspeed = 5\nconnect = yes",
        LOOPING "burst = 1\nlife = 2.5\nvelocity = 5, 0, 0\n" FOLLOWER,
        LOOPING "burst = 1\n[emitter b]\nparent = a\ntrigger = birth\nrate = 60\nduration = "
                "0.5\nlife = 2.5\nsize = 0.001\nspeed = 1\nconnect = yes",
        LOOPING "delay = 0.3\nburst = 1\nspace = local\nlife = 2.5\ntrail = 1.5\n" OPEN_PATH};
    mote_instance_options options = mote_instance_defaults();
    options.loop = 1;
    EACH(i, files) {
        const mote_effect *effect = effect_of("%s", files[i]);
        mote_instance *played = instance_of(effect, NULL), *looped = instance_of(effect, &options);
        for (int frame = 0; frame < 9; frame++) {
            const double time = 0.07 + frame * 0.22;
            const Pieces expected = pieces_at(played, 10 + time), found = pieces_at(looped, time);
            assert_int_equal(found.count, expected.count);
            assert_near(found.longest, expected.longest, 1e-4);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strand_breaks_where_its_file_says),
        cmocka_unit_test(single_bursts_are_joined_across_cycles),
        cmocka_unit_test(a_strand_breaks_where_the_host_paused),
        cmocka_unit_test(what_a_local_emitter_carries_breaks_when_it_jumps),
        cmocka_unit_test(a_trail_breaks_between_cycles_of_random_length),
        cmocka_unit_test(a_follower_breaks_when_the_host_teleports_its_local_parent),
        cmocka_unit_test(a_trail_begins_where_a_collider_put_its_particle),
        cmocka_unit_test(a_loop_breaks_ribbons_as_play_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
