/* What a new scale does to the particles that an instance has left behind. */
#include "core/ledger.h"
#include "core/ribbon_quads.h"

static void move_to(mote_instance *instance, float x, float scale) {
    assert_ok(mote_move(instance, &(mote_placement){{x, 0, 0}, {0, 0, 0}, scale}));
}

/* It ends between two ticks, at x = 100. */
static mote_instance *carried(const char *text, mote_scaling scaling) {
    mote_instance *instance = play("%s", text);
    assert_ok(mote_set_scaling(instance, scaling));
    advance_by(instance, 0.1);
    move_to(instance, 100, 1);
    advance_by(instance, 0.5);
    assert_ok(mote_advance(instance, 0.007));
    return instance;
}

static void by_default_it_moves_them_away(void **state) {
    const char *text = "[emitter]\nburst = 1\nlife = 9\nsize = 1";
    mote_instance *away = carried(text, MOTE_SCALING_ABOUT_INSTANCE),
                  *left = carried(text, MOTE_SCALING_IN_PLACE);
    move_to(away, 100, 1.1F);
    move_to(left, 100, 1.1F);
    assert_vector(crowd_now(away, 0).at[0].position, -10, 0, 0, 1e-4);
    assert_vector(crowd_now(left, 0).at[0].position, 0, 0, 0, 1e-4);
    assert_near(crowd_now(left, 0).at[0].size, 1.1, 1e-6);
}

static void every_kind_of_flight_stays_in_place(void **state) {
#define FLYING "[emitter a]\nrate = 40\nlife = 9\nspeed = 2 .. 4\nspread = 80\n"
    const char *texts[] = {FLYING "gravity = 0, -9, 0\ndrag = 1",
                           FLYING "orbit = 90\nradial_accel = -1",
                           FLYING "scatter = 3",
                           FLYING "forces = f\n[force f]\ntype = turbulence",
                           FLYING "life_over_cycle = 1\nduration = 5\n[emitter b]\nparent = "
                                  "a\ntrigger = alive\nspace = local\nburst = 1\nlife = 9",
                           "[include i]\nfile = builtin:plain/explosion\nposition = 4, 5, "
                           "6\nrotation = 0, 40, 10\nscale = 2"};
    EACH(i, texts) {
        mote_instance *instance = carried(texts[i], MOTE_SCALING_IN_PLACE);
        const Crowd before = crowd_now(instance, MOTE_ALL_EMITTERS);
        move_to(instance, 100, 1.5F);
        move_to(instance, 100, 0.8F);
        const Crowd after = crowd_now(instance, MOTE_ALL_EMITTERS);
        assert_true(before.count > 20 && after.count == before.count);
        for (size_t j = 0; j < before.count; j++)
            assert_near(distance_between(before.at[j].position, after.at[j].position), 0, 0.01);
    }
}

static void later_children_are_born_where_their_parents_died(void **state) {
    mote_instance *instance =
        carried("[emitter a]\nburst = 1\nlife = 0.05\nposition = 0, 2, 0\n"
                "[emitter b]\nparent = a\ntrigger = death\nburst = 0.8: 1\nlife = 9\n"
                "[emitter c]\nparent = a\ntrigger = alive\nspace = local\nburst = 1\nlife = 9\n"
                "[emitter d]\nburst = 1\nlife = 9\nspace = local\nposition = 0, 2, 0",
                MOTE_SCALING_IN_PLACE);
    move_to(instance, 100, 2);
    advance_by(instance, 1);
    assert_vector(crowd_now(instance, 1).at[0].position, 0, 2, 0, 1e-4);
    assert_vector(crowd_now(instance, 2).at[0].position, 0, 2, 0, 1e-4);
    assert_vector(crowd_now(instance, 3).at[0].position, 100, 4, 0, 1e-4);
}

static void trails_stay_too(void **state) {
    mote_instance *instance =
        carried("[emitter]\nburst = 1\nlife = 9\nvelocity = 0, 10, 0\ntrail = 0.4\nsize = 1e-3",
                MOTE_SCALING_IN_PLACE);
    move_to(instance, 100, 2);
    const mote_batch *trail = NULL;
    assert_ok(mote_draw(instance, NULL, &trail));
    assert_vector(tail_of(trail), 0, 2.07, 0, 1e-3);
    assert_vector(head_of(trail), 0, 6.07, 0, 1e-3);
}

static void a_failure_changes_nothing(void **state) {
    static const char text[] = "[emitter]\nburst = 1\nlife = 9\nvelocity = 1, 0, 0";
    Ledger book = {0};
    const mote_load_options options = {
        .allocator = ledger_allocator(&book), .text = text, .text_size = sizeof text - 1};
    mote_effect *effect;
    mote_instance *instance;
    assert_ok(mote_effect_load("test.ini", &options, &effect, NULL));
    assert_ok(mote_instance_create(effect, NULL, &instance));
    assert_int_equal(mote_set_scaling(NULL, MOTE_SCALING_IN_PLACE), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_scaling(instance, (mote_scaling)2), MOTE_ERROR_ARGUMENT);
    assert_ok(mote_set_scaling(instance, MOTE_SCALING_IN_PLACE));
    advance_by(instance, 1);
    book.fail_at = book.calls + 2;
    assert_int_equal(mote_move(instance, &(mote_placement){.scale = 3}), MOTE_ERROR_MEMORY);
    assert_vector(crowd_now(instance, 0).at[0].position, 1, 0, 0, 1e-6);
    move_to(instance, 0, 3);
    advance_by(instance, 1);
    assert_vector(crowd_now(instance, 0).at[0].position, 1 + 3, 0, 0, 1e-5);
    mote_instance_free(instance);
    mote_effect_free(effect);
    assert_int_equal(book.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_it_moves_them_away),
        cmocka_unit_test(every_kind_of_flight_stays_in_place),
        cmocka_unit_test(later_children_are_born_where_their_parents_died),
        cmocka_unit_test(trails_stay_too),
        cmocka_unit_test(a_failure_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
