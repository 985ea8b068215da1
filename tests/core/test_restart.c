/* mote_restart, and mote_placement_aim. */
#include "core/ledger.h"
#include "core/playback.h"
#include "golden/digest.h"

static const char busy[] =
    "[params]\ng = -1\n[emitter a]\nrate = 200\nlife = 0.2 .. 0.5\nspeed = 1 .. 2\nspread = 60\n"
    "gravity = 0, $g, 0\ntrail = 0.1\nrate_per_distance = 3\n"
    "[emitter b]\nparent = a\ntrigger = death\nrate = 30\nduration = 0.1\nconnect = yes\nforces = "
    "f\n"
    "[emitter c]\nparent = a\ntrigger = alive\nspace = local\nburst = 2\nlife = 0.2\n"
    "[emitter d]\nrate = 20\nlife = 0.5\nspeed = 1\nmesh = cube | cone\nblend = alpha\n"
    "[force f]\ntype = turbulence\n";

static const mote_placement here = {{3, 1, 0}, {10, 20, 30}, 2},
                            there = {{-5, 0, 2}, {0, 90, 0}, 1};

static mote_effect *load_with(Ledger *book) {
    const mote_load_options options = {.allocator = ledger_allocator(book),
                                       .surfaces = true,
                                       .text = busy,
                                       .text_size = sizeof busy - 1};
    mote_effect *effect;
    assert_ok(mote_effect_load("test.ini", &options, &effect, NULL));
    return effect;
}

static void adjust(mote_instance *instance) {
    assert_ok(mote_set_parameter(instance, "g", (double[]){-3}, 1));
    assert_ok(mote_steer(instance, (mote_vector){1, 0, 0}, (mote_vector){0, 0, 1}));
    assert_ok(mote_set_density(instance, 0.7F));
    assert_ok(mote_set_visible(instance, 2, false));
}

/* Returns a hash of all that it showed. */
static uint64_t play_through(mote_instance *instance) {
    uint64_t hash = digest(instance);
    for (int step = 0; step < 12; step++) {
        if (step == 3) assert_ok(mote_burst(instance, "a", 30));
        if (step == 6) assert_ok(mote_move(instance, &there));
        if (step == 8) assert_ok(mote_teleport(instance, &here));
        if (step == 10) assert_ok(mote_stop_within(instance, 0.3));
        assert_ok(mote_advance(instance, 0.11));
        hash = hash * 31 + digest(instance);
    }
    return hash;
}

static void a_restart_is_a_new_instance_with_the_same_settings(void **state) {
    const mote_effect *effect = surface_effect_of("%s", busy);
    const mote_placement placements[] = {here, {{7, 0, 0}, {0, 0, 0}, 1}, there};
    for (int loop = 0; loop < 2; loop++) {
        mote_instance_options options = mote_instance_defaults();
        options.loop = loop;
        mote_instance *used = instance_of(effect, &options);
        advance_by(used, 0.5);
        adjust(used);
        EACH(i, placements) {
            options.has_seed = true;
            options.seed = 40 + i / 2;
            mote_instance *fresh = instance_of(effect, &options);
            adjust(fresh);
            assert_ok(mote_teleport(fresh, &placements[i]));
            assert_ok(mote_burst(used, "a", 5));
            assert_ok(mote_restart(used, options.seed, &placements[i]));
            assert_int_equal(mote_instance_settings(used)->seed, options.seed);
            assert_int_equal(play_through(used), play_through(fresh));
        }
    }
}

static void playing_again_allocates_nothing(void **state) {
    Ledger book = {0};
    mote_effect *effect = load_with(&book);
    mote_instance *instance;
    assert_ok(mote_instance_create(effect, NULL, &instance));
    adjust(instance);
    assert_ok(mote_restart(instance, 1, NULL));
    play_through(instance);
    book.calls = 0;
    assert_ok(mote_restart(instance, 1, &(mote_placement){.scale = 1}));
    play_through(instance);
    assert_int_equal(book.calls, 0);
    for (uint64_t seed = 2; seed < 12; seed++) {
        const long before = book.calls;
        assert_ok(mote_restart(instance, seed, seed % 2 ? &here : &there));
        assert_int_equal(book.calls, before);
        play_through(instance);
    }
    assert_in_range(book.calls, 0, 10);
    mote_instance_free(instance);
    mote_effect_free(effect);
    assert_int_equal(book.live, 0);
}

static void a_loop_that_cannot_be_recorded_again_plays_on(void **state) {
    Ledger book = {0};
    mote_effect *effect = load_with(&book);
    mote_instance_options options = mote_instance_defaults();
    options.loop = 0.25;
    mote_instance *instance;
    assert_ok(mote_instance_create(effect, &options, &instance));
    const uint64_t before = digest(instance);
    for (long failure = 1;; failure += 3) {
        book.fail_at = book.calls + failure;
        const mote_status status = mote_restart(instance, 9, &here);
        if (status == MOTE_OK) break;
        assert_int_equal(status, MOTE_ERROR_MEMORY);
        assert_int_equal(digest(instance), before);
    }
    assert_int_equal(mote_effect_instances(effect), 1);
    assert_ptr_equal(mote_instance_effect(instance), effect);
    mote_instance_free(instance);
    assert_int_equal(mote_effect_instances(effect), 0);
    mote_effect_free(effect);
    assert_int_equal(book.live, 0);
}

/* Where a point of an effect is shown. */
static mote_vector placed(const mote_placement *placement, mote_vector point) {
    mote_instance *instance =
        play("[emitter]\nburst = 1\nposition = %g, %g, %g", point.x, point.y, point.z);
    assert_ok(mote_teleport(instance, placement));
    return only_particle(instance, 0).position;
}

static void an_aimed_axis_points_at_the_target(void **state) {
    const mote_vector ways[] = {
        {1, 0, 0},      {-1, 0, 0},       {0, 1, 0},        {0, -1, 0},
        {0, 0, 1},      {0, 0, -1},       {0.6F, 0, -0.8F}, {-0.48F, 0.6F, 0.64F},
        {1e-7F, -1, 0}, {2e-6F, 1e-6F, 1}};
    const mote_vector origin = {0, 0, 0};
    EACH(axis, ways) EACH(aim, ways) {
        const mote_vector to = {5 * ways[aim].x, 5 * ways[aim].y, 5 * ways[aim].z};
        mote_placement placement = {.scale = 5};
        assert_ok(mote_placement_aim(&placement, &origin, &to, &ways[axis], NULL));
        assert_vector(placed(&placement, ways[axis]), to.x, to.y, to.z, 2e-5);
    }
}

static void an_aim_keeps_the_effect_upright_or_in_its_plane(void **state) {
    const mote_vector from = {1, 2, 3}, x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    mote_placement placement = mote_placement_defaults();
    assert_ok(mote_placement_aim(&placement, &from, &(mote_vector){-3, 5, 3}, &x, NULL));
    assert_vector(placed(&placement, y), 1.6, 2.8, 3, 1e-6);
    assert_ok(mote_placement_aim(&placement, &from, &(mote_vector){0, 3, 3}, &x, &z));
    assert_vector(placement.rotation, 0, 0, 135, 1e-12);
    assert_ok(mote_placement_aim(&placement, &from, &(mote_vector){1, -7, 3}, NULL, NULL));
    assert_vector(placement.rotation, 0, 0, 180, 0);
    assert_ok(mote_placement_aim(&placement, &from, &(mote_vector){9, 2, 3}, NULL, NULL));
    assert_vector(placement.rotation, 0, 0, -90, 0);
    assert_ok(mote_placement_aim(&placement, &z, &z, NULL, NULL));
    assert_vector(placement.position, 0, 0, 1, 0);
    assert_vector(placement.rotation, 0, 0, -90, 0);
}

static void misuse_is_refused(void **state) {
    const mote_vector zero = {0, 0, 0}, x = {1, 0, 0}, lost = {NAN, 0, 0};
    mote_placement placement = here;
    const mote_status results[] = {
        mote_restart(NULL, 1, NULL),
        mote_restart(play("[emitter]\nrate = 1"), 1, &(mote_placement){.scale = 0}),
        mote_placement_aim(NULL, &zero, &x, NULL, NULL),
        mote_placement_aim(&placement, NULL, &x, NULL, NULL),
        mote_placement_aim(&placement, &zero, &lost, NULL, NULL),
        mote_placement_aim(&placement, &zero, &x, &zero, NULL),
        mote_placement_aim(&placement, &zero, &x, NULL, &lost)};
    EACH(i, results) assert_int_equal(results[i], MOTE_ERROR_ARGUMENT);
    assert_memory_equal(&placement, &here, sizeof here);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restart_is_a_new_instance_with_the_same_settings),
        cmocka_unit_test(playing_again_allocates_nothing),
        cmocka_unit_test(a_loop_that_cannot_be_recorded_again_plays_on),
        cmocka_unit_test(an_aimed_axis_points_at_the_target),
        cmocka_unit_test(an_aim_keeps_the_effect_upright_or_in_its_plane),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
