/* Every built-in effect is fit to be copied: clean, described, framed, light, and ready for a game.
 */
#include "core/playback.h"

#define SPELLS                                                                                     \
    "aura", "beam", "dust", "frost", "geyser", "hit", "homing", "level-up", "meteor", "nova",      \
        "orbs", "pillar", "quake", "shield"

static const mote_builtin *effect_at(size_t index) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = mote_builtin_at(i)); i++)
        if (builtin->kind == MOTE_BUILTIN_EFFECT && index-- == 0) return builtin;
    return NULL;
}

/* It must load without a word. `setting` may be null. */
static mote_effect *load(const char *name, const char *setting) {
    const mote_load_options options = {
        .surfaces = true, .overrides = &setting, .override_count = setting != NULL};
    mote_effect *effect;
    mote_report *report;
    assert_ok(mote_effect_load(scratch_text("builtin:%s", name), &options, &effect, &report));
    const mote_diagnostic *first = mote_report_diagnostic(report, 0);
    if (first) fail_msg("%s:%zu: %s", first->place.file, first->place.line, first->message);
    mote_report_free(report);
    return effect;
}

static const mote_parameter *parameter_of(const mote_effect *effect, const char *name) {
    const mote_parameter *each;
    for (size_t i = 0; (each = mote_effect_parameter(effect, i)); i++)
        if (strcmp(each->name, name) == 0) return each;
    return NULL;
}

static void there_are_at_least_two_dozen_besides_the_classics(void **state) {
    assert_non_null(effect_at(24 + 3 - 1));
}

/* `mote list` and the gallery page show it. */
static void each_opens_with_one_sentence(void **state) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = effect_at(i)); i++) {
        const char *text = (const char *)builtin->bytes;
        const size_t length = strcspn(text, "\n");
        if (strncmp(text, "; ", 2) != 0 || length > 100 || text[length - 1] != '.')
            fail_msg("%s does not open with a sentence of one line", builtin->name);
    }
}

static size_t count_drawn(mote_instance *instance) {
    const mote_batch *batch;
    size_t drawn = 0;
    assert_ok(mote_draw(instance, NULL, &batch));
    for (; batch; batch = batch->next) drawn += batch->count;
    return drawn;
}

/* A software renderer keeps up with a few thousand particles, and not with many more. */
static void each_has_a_camera_and_plays_lightly(void **state) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = effect_at(i)); i++) {
        mote_effect *effect = load(builtin->name, NULL);
        mote_instance *instance = instance_of(effect, NULL);
        size_t most = 0;
        assert_true(mote_effect_settings(effect)->camera.given);
        for (int step = 0; step < 12; step++) {
            assert_ok(mote_advance(instance, 0.17));
            const size_t drawn = count_drawn(instance);
            most = drawn > most ? drawn : most;
        }
        if (most == 0 || most > 20000) fail_msg("%s draws %zu pieces", builtin->name, most);
        assert_int_equal(mote_count(instance, MOTE_ALL_EMITTERS).dropped, 0);
        mote_effect_free(effect);
    }
}

static void spells_have_a_colour_and_a_power_and_no_art(void **state) {
    const char *names[] = {SPELLS};
    EACH(i, names) {
        mote_effect *effect = load(names[i], "tint=red");
        const mote_parameter *power = parameter_of(effect, "power");
        const mote_texture *texture;
        assert_true(power && power->has_range);
        for (size_t k = 0; (texture = mote_effect_texture(effect, k)); k++)
            assert_non_null(texture->builtin);
        mote_effect_free(effect);
    }
}

static void each_loads_at_both_ends_of_every_range(void **state) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = effect_at(i)); i++) {
        mote_effect *effect = load(builtin->name, NULL);
        const mote_parameter *each;
        for (size_t k = 0; (each = mote_effect_parameter(effect, k)); k++) {
            if (!each->has_range) continue;
            mote_effect_free(load(builtin->name, scratch_text("%s=%g", each->name, each->low)));
            mote_effect_free(load(builtin->name, scratch_text("%s=%g", each->name, each->high)));
        }
        mote_effect_free(effect);
    }
}

/* A game cannot tell which of the two it has been given. */
static void a_plain_version_has_the_same_parameters(void **state) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = effect_at(i)); i++) {
        const char *name = strstr(builtin->name, "plain/");
        if (!name) continue;
        mote_effect *plain = load(name, NULL), *full = load(name + strlen("plain/"), NULL);
        const mote_parameter *each;
        for (size_t k = 0; (each = mote_effect_parameter(full, k)); k++)
            if (!parameter_of(plain, each->name)) fail_msg("%s lacks $%s", name, each->name);
        mote_effect_free(plain);
        mote_effect_free(full);
    }
}

static void what_never_stops_loops_in_two_seconds(void **state) {
    const char *names[] = {"aura", "orbs", "shield"};
    EACH(i, names) {
        mote_effect *effect = load(names[i], NULL);
        assert_ok(mote_loop_check(effect, 2, 0, NULL));
        mote_effect_free(effect);
    }
}

static void a_weapon_may_aim_at_its_own_muzzle(void **state) {
    mote_effect_free(load("beam", "aim=0,0,0"));
    mote_effect_free(load("homing", "aim=0,0,0"));
}

static void the_beam_follows_its_aim_as_it_fires(void **state) {
    mote_effect *effect = load("beam", NULL);
    mote_instance *instance = instance_of(effect, NULL);
    size_t core = 0;
    while (strcmp(mote_effect_emitter(effect, core), "core") != 0) core++;
    advance_by(instance, 1);
    assert_ok(mote_set_parameter(instance, "aim", (const double[]){0, 5, 0}, 3));
    advance_by(instance, 0.05);
    const Crowd points = crowd_now(instance, core);
    double top = 0;
    for (const mote_particle *each = points.at; each < points.at + points.count; each++) {
        assert_near(each->position.x, 0, 1e-4);
        top = fmax(top, (double)each->position.y);
    }
    assert_near(top, 5, 1e-4);
    mote_effect_free(effect);
}

static void what_stands_on_the_ground_stays_above_it(void **state) {
    const char *names[] = {"aura",   "explosion", "fire",   "fountain", "frost",  "geyser",
                           "heal",   "level-up",  "meteor", "nova",     "pillar", "quake",
                           "shield", "lightning", "rain",   "smoke",    "sparks", "tornado"};
    EACH(i, names) {
        mote_effect *effect = load(names[i], NULL);
        mote_instance *instance = instance_of(effect, NULL);
        for (int step = 0; step < 30; step++) {
            assert_ok(mote_advance(instance, 0.13));
            const Crowd all = crowd_now(instance, MOTE_ALL_EMITTERS);
            for (const mote_particle *each = all.at; each < all.at + all.count; each++) {
                if (each->position.y < -1e-3F)
                    fail_msg("%s.%s sinks", names[i], mote_effect_emitter(effect, each->emitter));
            }
        }
        mote_effect_free(effect);
    }
}

static void scenery_can_be_left_out(void **state) {
    const char *names[] = {"campsite",   "fire",    "fireflies",       "nova",
                           "plain/fire", "rainbow", "rocket",          "explosion",
                           "fountain",   "laser",   "plain/explosion", "plain/fountain"};
    EACH(i, names) {
        mote_effect *whole = load(names[i], NULL), *bare = load(names[i], "scenery=0");
        const size_t left = count_at(instance_of(bare, NULL), 1, MOTE_ALL_EMITTERS);
        assert_in_range(left, 1, count_at(instance_of(whole, NULL), 1, MOTE_ALL_EMITTERS) - 1);
        mote_effect_free(whole);
        mote_effect_free(bare);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_are_at_least_two_dozen_besides_the_classics),
        cmocka_unit_test(each_opens_with_one_sentence),
        cmocka_unit_test(each_has_a_camera_and_plays_lightly),
        cmocka_unit_test(spells_have_a_colour_and_a_power_and_no_art),
        cmocka_unit_test(each_loads_at_both_ends_of_every_range),
        cmocka_unit_test(a_plain_version_has_the_same_parameters),
        cmocka_unit_test(what_never_stops_loops_in_two_seconds),
        cmocka_unit_test(a_weapon_may_aim_at_its_own_muzzle),
        cmocka_unit_test(the_beam_follows_its_aim_as_it_fires),
        cmocka_unit_test(what_stands_on_the_ground_stays_above_it),
        cmocka_unit_test(scenery_can_be_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
