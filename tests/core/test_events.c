/* Collisions and deaths as a list of events. */
#include "core/ledger.h"
#include "core/levels.h"

#define BOTH (MOTE_EVENT_COLLISION | MOTE_EVENT_DEATH)
#define DROP                                                                                       \
    "[emitter drop]\nburst = 1\nlife = 9\nposition = 0, 20, 0\ngravity = 0, -10, 0\nsize = 0.5\n"  \
    "colliders = c\n[collider c]\ntype = plane\n"
#define SPRAY                                                                                      \
    "[emitter spray]\nrate = 300\nlife = 0.3 .. 1\nposition = 0, 0.5, 0\nspread = 180\n"           \
    "speed = 1 .. 9\ngravity = 0, -10, 0\ncolliders = c\n[collider c]\ntype = plane\n"             \
    "[emitter puff]\nparent = spray\ntrigger = collision\nburst = 1\nlife = 0.001 .. 0.1\n"

typedef struct Heard {
    size_t count;
    mote_event at[4096];
} Heard;

static Heard heard, expected;

static mote_instance *listening(mote_instance *instance) {
    heard.count = 0;
    assert_ok(mote_listen(instance, MOTE_ALL_EMITTERS, BOTH));
    return instance;
}

/* Each event must come in order, in the very frame in which time passes it. */
static void hear_frames(mote_instance *instance, int frames, double seconds) {
    for (int frame = 0; frame < frames; frame++) {
        double earliest = mote_time(instance);
        assert_ok(mote_advance(instance, seconds));
        for (; mote_take_events(instance, &heard.at[heard.count], 1, NULL); heard.count++) {
            const double time = heard.at[heard.count].time;
            assert_true(time >= earliest && time <= mote_time(instance) && heard.count < 4095);
            earliest = time;
        }
    }
}

static void assert_heard_from(size_t first) {
    assert_int_equal(heard.count, expected.count - first);
    for (size_t i = 0; i < heard.count; i++) {
        const mote_event *a = &heard.at[i], *b = &expected.at[first + i];
        assert_true(a->kind == b->kind && a->emitter == b->emitter && a->id == b->id);
        assert_true(a->time == b->time && distance_between(a->position, b->position) == 0);
        assert_true(distance_between(a->velocity, b->velocity) == 0);
    }
}

static void expect_spray(void) {
    hear_frames(listening(play(SPRAY)), 120, 1 / 60.0);
    assert_true(heard.count > 1000);
    expected = heard;
}

static void a_drop_gives_each_bounce_and_then_only_its_death(void **state) {
    mote_instance *instance = listening(play(DROP "bounce = 0.5"));
    hear_frames(instance, 1000, 0.01);
    assert_in_range(heard.count, 7, 10);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(heard.at[i].kind, MOTE_EVENT_COLLISION);
        assert_near(heard.at[i].time, 6 - 4 * pow(0.5, i), 1e-4);
        assert_vector(heard.at[i].position, 0, 0, 0, 1e-5);
        assert_vector(heard.at[i].normal, 0, 1, 0, 0);
        assert_vector(heard.at[i].velocity, 0, -20 * pow(0.5, i), 0, 1e-3);
        assert_near(heard.at[i].size, 0.5, 0);
    }
    const mote_event *last = &heard.at[heard.count - 1];
    assert_int_equal(last->kind, MOTE_EVENT_DEATH);
    assert_near(last->time, 9, 1e-6);
    assert_vector(last->normal, 0, 0, 0, 0);
    assert_true(last->id == only_particle(instance, 1).id);
}

static void a_kill_gives_a_collision_and_a_death_in_world_space(void **state) {
    const char *spaces[] = {"world", "local"};
    EACH(i, spaces) {
        mote_instance *instance = listening(
            play("[emitter]\nburst = 1\nposition = 0, 1, 0\ndirection = 0, -1, 0\nspread = 0\n"
                 "speed = 8\nspace = %s\ncolliders = c\n[collider c]\ntype = plane\nkill = yes",
                 spaces[i]));
        assert_ok(mote_teleport(instance, &(mote_placement){{5, 6, 7}, {0, 0, 90}, 2}));
        hear_frames(instance, 2, 1);
        assert_int_equal(heard.count, 2);
        for (int k = 0; k < 2; k++) {
            assert_int_equal(heard.at[k].kind, k ? MOTE_EVENT_DEATH : MOTE_EVENT_COLLISION);
            assert_near(heard.at[k].time, 0.125, 1e-6);
            assert_vector(heard.at[k].position, 5, 6, 7, 1e-5);
            assert_vector(heard.at[k].normal, -1, 0, 0, 1e-6);
            assert_vector(heard.at[k].velocity, 16, 0, 0, 1e-4);
        }
    }
}

static void closed_form_deaths_come_before_the_instance_finishes(void **state) {
    mote_instance *instance = listening(play("[emitter]\nburst = 1\nlife = 0.755\nspread = 0\n"
                                             "direction = 1, 0, 0\nspeed = 2\ngravity = 0, -8, 0"));
    while (!mote_finished(instance)) hear_frames(instance, 1, 0.001);
    assert_int_equal(heard.count, 1);
    assert_near(heard.at[0].time, 0.755, 1e-6);
    assert_vector(heard.at[0].position, 1.51, -4 * 0.755 * 0.755, 0, 1e-5);
    assert_vector(heard.at[0].velocity, 2, -8 * 0.755, 0, 1e-5);
}

static void events_do_not_depend_on_frames_or_instructions(void **state) {
    expect_spray();
    const int frames[] = {1, 7, 512};
    EACH(i, frames) {
        mote_instance_options options = mote_instance_defaults();
        options.simd = i == 1 ? MOTE_SIMD_OFF : MOTE_SIMD_BEST;
        options.threads = 1 + (unsigned)i;
        mote_instance *instance = listening(instance_of(effect_of(SPRAY), &options));
        hear_frames(instance, frames[i], 2.0 / frames[i]);
        assert_heard_from(0);
    }
}

static void a_long_advance_misses_nothing(void **state) {
    hear_frames(listening(play("[emitter]\nrate = 10\nlife = 0.55")), 1, 100);
    assert_in_range(heard.count, 994, 995);
    for (size_t i = 1; i < heard.count; i++)
        assert_near(heard.at[i].time - heard.at[i - 1].time, 0.1, 1e-6);
}

static void seeks_and_prewarms_are_silent_up_to_their_goal(void **state) {
    expect_spray();
    const double goal = 1 + 1 / 256.0, starts[] = {0, 0.51, 1.001, 1.7};
    size_t first = 0;
    while (expected.at[first].time <= goal) first++;
    assert_true(expected.at[first].time < 61 / 60.0);
    EACH(i, starts) {
        mote_instance *instance = listening(play(SPRAY));
        assert_ok(mote_advance(instance, starts[i]));
        assert_ok(mote_seek(instance, goal));
        assert_int_equal(mote_take_events(instance, heard.at, 1, NULL), 0);
        hear_frames(instance, 1, 2 - goal);
        assert_heard_from(first);
    }
    mote_instance *warm = listening(play("[effect]\nprewarm = 1\n" SPRAY));
    assert_ok(mote_seek(warm, 0));
    hear_frames(warm, 1, 1);
    for (first = 0; expected.at[first].time <= 1;) first++;
    assert_int_equal(heard.count, expected.count - first);
}

static void a_swap_neither_repeats_nor_drops_any(void **state) {
    expect_spray();
    mote_instance *instance = listening(play(SPRAY));
    for (int i = 0; i < 16; i++) {
        assert_ok(mote_advance(instance, 0.125));
        assert_ok(mote_swap(instance, effect_of(SPRAY)));
        heard.count += mote_take_events(instance, &heard.at[heard.count], 4096 - heard.count, NULL);
    }
    assert_heard_from(0);
}

static void only_the_chosen_kinds_and_emitters_are_heard(void **state) {
    expect_spray();
    size_t count = 0;
    for (size_t i = 0; i < heard.count; i++) {
        if (heard.at[i].emitter == 0 && heard.at[i].kind == MOTE_EVENT_DEATH)
            expected.at[count++] = heard.at[i];
    }
    expected.count = count;
    heard.count = 0;
    mote_instance *instance = play(SPRAY);
    assert_ok(mote_listen(instance, 0, MOTE_EVENT_DEATH));
    hear_frames(instance, 2, 1);
    assert_heard_from(0);

    assert_ok(mote_swap(instance, effect_of("[emitter new]\nrate = 99\n" SPRAY)));
    heard.count = 0;
    hear_frames(instance, 1, 0.1);
    assert_true(heard.count > 10);
    for (size_t i = 0; i < heard.count; i++) assert_int_equal(heard.at[i].emitter, 1);
    assert_int_equal(mote_listen(instance, 3, BOTH), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_listen(instance, 0, 4), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_listen(NULL, 0, BOTH), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_take_events(instance, NULL, 1, NULL), 0);
}

static void past_the_cap_the_latest_are_counted_as_lost(void **state) {
    mote_instance *instance = listening(play("[emitter]\nburst = 20000\nlife = 0.501 .. 0.511"));
    assert_ok(mote_advance(instance, 1));
    uint64_t lost, all_lost = 0;
    size_t taken = 0;
    for (size_t count; (count = mote_take_events(instance, heard.at, 4096, &lost)) > 0;) {
        taken += count;
        all_lost += lost;
    }
    assert_int_equal(taken, MOTE_MAX_EVENTS);
    assert_int_equal(all_lost, 20000 - MOTE_MAX_EVENTS);
    assert_near(heard.at[4095].time, 0.501 + 0.01 * MOTE_MAX_EVENTS / 20000, 2e-4);
}

static void the_hosts_tags_come_back(void **state) {
    TestLevel level = {0};
    level_add_floor(&level, (mote_vector){99, 0, 0}, 1);
    level_add_floor(&level, (mote_vector){0, -25, 0}, 9);
    const mote_collider ball = {MOTE_COLLIDER_SPHERE, {0, 13, 0}, .radius = 2, .tag = 1ULL << 60};
    mote_instance *instance = listening(play(DROP "kill = yes"));
    level_enter(&level, instance);
    hear_frames(instance, 4, 1);
    assert_ok(mote_set_colliders(instance, &ball, 1));
    assert_ok(mote_seek(instance, 0));
    hear_frames(instance, 4, 1);
    assert_int_equal(heard.count, 4);
    assert_true(heard.at[0].tag == 2 && heard.at[1].tag == 2 && heard.at[3].tag == ball.tag);
    assert_near(heard.at[0].time, 3, 1e-4);
    assert_vector(heard.at[0].position, 0, -25, 0, 1e-3);
    assert_near(heard.at[2].time, 1, 1e-5);
}

static void listening_changes_no_particle_of_any_built_in(void **state) {
    size_t events = 0;
    for (size_t i = 0; mote_builtin_at(i); i++) {
        const mote_builtin *builtin = mote_builtin_at(i);
        if (builtin->kind != MOTE_BUILTIN_EFFECT) continue;
        mote_effect *effect;
        assert_ok(mote_effect_load(builtin->path, NULL, &effect, NULL));
        mote_instance *deaf = instance_of(effect, NULL),
                      *keen = listening(instance_of(effect, NULL));
        assert_ok(mote_advance(deaf, 0.71));
        assert_ok(mote_advance(keen, 0.71));
        events += mote_take_events(keen, heard.at, 4096, NULL);
        const Crowd a = crowd_now(deaf, MOTE_ALL_EMITTERS), b = crowd_now(keen, MOTE_ALL_EMITTERS);
        assert_int_equal(a.count, b.count);
        for (size_t k = 0; k < a.count; k++)
            assert_near(distance_between(a.at[k].position, b.at[k].position), 0, 0);
        mote_effect_free(effect);
    }
    assert_true(events > 1000);
}

/* Returns whether any call was refused memory. */
static bool play_with_all(Ledger *ledger, long failure) {
    const mote_collider wall = {MOTE_COLLIDER_PLANE, {1, 0, 0}, {-1, 0, 0}};
    const char text[] = SPRAY;
    mote_load_options loading = mote_load_defaults();
    loading.allocator = ledger_allocator(ledger);
    loading.text = text;
    loading.text_size = sizeof text - 1;
    TestLevel level = {0};
    level_add_floor(&level, (mote_vector){0, 0, 0}, 50);
    mote_effect *effect;
    mote_instance *instance;
    assert_ok(mote_effect_load("a.ini", &loading, &effect, NULL));
    assert_ok(mote_instance_create(effect, NULL, &instance));
    level_enter(&level, listening(instance));
    ledger->fail_at = ledger->calls + failure;
    int refusals = mote_set_colliders(instance, &wall, 1) == MOTE_ERROR_MEMORY;
    refusals += mote_set_meeting(instance, 1, MOTE_MEET_AND_DIE) == MOTE_ERROR_MEMORY;
    refusals += mote_advance(instance, 0.21) == MOTE_ERROR_MEMORY;
    refusals += mote_swap(instance, effect) == MOTE_ERROR_MEMORY;
    assert_int_equal(refusals, ledger->calls >= ledger->fail_at);
    ledger->fail_at = 0;
    assert_ok(mote_advance(instance, 0.1));
    assert_true(mote_take_events(instance, heard.at, 4096, NULL) > 0);
    mote_instance_free(instance);
    mote_effect_free(effect);
    return refusals > 0;
}

static void each_failed_allocation_gives_a_status(void **state) {
    long failure = 1;
    for (bool was_refused = true; was_refused; failure++) {
        Ledger ledger = {0};
        was_refused = play_with_all(&ledger, failure);
        assert_int_equal(ledger.live, 0);
    }
    assert_true(failure > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_gives_each_bounce_and_then_only_its_death),
        cmocka_unit_test(a_kill_gives_a_collision_and_a_death_in_world_space),
        cmocka_unit_test(closed_form_deaths_come_before_the_instance_finishes),
        cmocka_unit_test(events_do_not_depend_on_frames_or_instructions),
        cmocka_unit_test(a_long_advance_misses_nothing),
        cmocka_unit_test(seeks_and_prewarms_are_silent_up_to_their_goal),
        cmocka_unit_test(a_swap_neither_repeats_nor_drops_any),
        cmocka_unit_test(only_the_chosen_kinds_and_emitters_are_heard),
        cmocka_unit_test(past_the_cap_the_latest_are_counted_as_lost),
        cmocka_unit_test(the_hosts_tags_come_back),
        cmocka_unit_test(listening_changes_no_particle_of_any_built_in),
        cmocka_unit_test(each_failed_allocation_gives_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
