/* The simulation's use of the host's allocator. */
#include "core/ledger.h"
#include "core/playback.h"
#include "golden/digest.h"

static mote_effect *load_with(Ledger *book, const char *text) {
    mote_load_options options = mote_load_defaults();
    options.allocator = ledger_allocator(book);
    options.surfaces = true;
    options.text = text;
    options.text_size = strlen(text);
    mote_effect *effect;
    assert_ok(mote_effect_load("test.ini", &options, &effect, NULL));
    return effect;
}

/* Does a bit of everything. Returns whether memory ran out. */
static bool exercise(mote_instance *instance, const mote_effect *effect) {
    const mote_placement away = {{3, 0, 0}, {0, 20, 0}, 1};
    const mote_batch *batch;
    mote_status results[9];
    results[0] = mote_advance(instance, 0.3);
    results[1] = mote_move(instance, &away);
    results[2] = mote_set_parameter(instance, "g", (double[]){-3}, 1);
    results[3] = mote_steer(instance, away.position, away.position);
    results[4] = mote_burst(instance, "a", 70);
    results[5] = mote_advance(instance, 0.3);
    results[6] = mote_draw(instance, NULL, &batch);
    results[7] = mote_swap(instance, effect);
    results[8] = mote_seek(instance, 0.4);
    bool has_failed = false;
    EACH(i, results) {
        assert_true(results[i] == MOTE_OK || results[i] == MOTE_ERROR_MEMORY);
        has_failed |= results[i] != MOTE_OK;
    }
    return has_failed;
}

static void each_allocation_may_fail(void **state) {
    const char *text = "[params]\ng = -1\n[emitter a]\nrate = 200\nlife = 0.05 .. 0.3\ngravity = "
                       "0, $g, 0\nmax_particles = 20\nrespawn = a\ntrail = 0.1\nlayer = l\n"
                       "[emitter b]\nparent = a\nrate = 30\nduration = 0.1\nconnect = yes\nforces "
                       "= f\nlayer = l\n[force f]\ntype = turbulence\n"
                       "[emitter c]\nrate = 30\nlife = 0.2\nspeed = 1\nmesh = cube | cone\nblend = "
                       "alpha\ndissolve = 0.5\ntrail = 0.1\ntrail_repeat = 1";
    for (int loops = 0; loops < 2; loops++) {
        Ledger book = {0};
        mote_effect *effect = load_with(&book, text);
        mote_instance_options options = mote_instance_defaults();
        options.loop = 0.25 * loops;
        const long held = book.live;
        for (long failure = 1, more = 1; more; failure++) {
            mote_instance *instance;
            book.calls = 0;
            book.fail_at = failure;
            const mote_status created = mote_instance_create(effect, &options, &instance);
            const bool has_failed = created == MOTE_ERROR_MEMORY || exercise(instance, effect);
            more = book.calls >= failure;
            assert_int_equal(has_failed, more);
            mote_instance_free(instance);
            assert_int_equal(book.live, held);
        }
        mote_effect_free(effect);
        assert_int_equal(book.live, 0);
    }
}

static void a_warm_instance_allocates_nothing_and_stays_small(void **state) {
    Ledger book = {0};
    mote_effect *effect =
        load_with(&book, "[emitter]\nrate = 100000\nlife = 1 .. 3\nspread = 25\nspeed = 5 .. "
                         "8\ngravity = 0, -4, 0\ndrag = 0.5\nsize_over_life = 2, 1");
    mote_instance *instance;
    const mote_batch *batch;
    assert_ok(mote_instance_create(effect, NULL, &instance));
    for (int frame = 0; frame < 420; frame++) {
        if (frame == 300) book.calls = 0;
        assert_ok(mote_advance(instance, 1.0 / 60));
        if (frame % 10 == 0) assert_ok(mote_draw(instance, NULL, &batch));
    }
    assert_int_equal(book.calls, 0);
    assert_true(book.peak <= 64 * mote_count(instance, 0).live);
    mote_instance_free(instance);
    mote_effect_free(effect);
}

static void the_default_limit_on_particles_holds_in_a_gigabyte(void **state) {
    Ledger book = {.cap = 1 << 30};
    mote_effect *effect =
        load_with(&book, "[emitter a]\nburst = 16777216\n[emitter b]\nburst = 0.05: 1");
    mote_instance *instance;
    assert_ok(mote_instance_create(effect, NULL, &instance));
    assert_int_equal(mote_count(instance, MOTE_ALL_EMITTERS).live, 1 << 24);
    assert_int_equal(mote_count(instance, MOTE_ALL_EMITTERS).dropped, 0);
    assert_int_equal(count_at(instance, 0.05, 1), 0);
    assert_int_equal(mote_count(instance, 1).over_limit, 1);
    mote_instance_free(instance);
    mote_effect_free(effect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(the_default_limit_on_particles_holds_in_a_gigabyte),
        cmocka_unit_test(a_warm_instance_allocates_nothing_and_stays_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
