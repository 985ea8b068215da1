/* Setting a parameter revises the plan before. The reference is a load that has the same values in
 * its text, which takes them through the parser and the whole planner. */
#include "core/ledger.h"
#include "core/plan_comparison.h"
#include "core/playback.h"

#include "base/random.h"
#include "effect/keys/keys.h"
#include "plan/effect.h"
#include "sim/instance.h"

#include <stdio.h>

enum { MOST_PARAMETERS = 32 };

/* An instance, and all that has been set on it, as a load would be told. */
typedef struct Subject {
    const char *path;
    mote_load_options loading;
    mote_effect *effect;
    mote_instance *instance;
    const char *settings[MOST_PARAMETERS];
} Subject;

static bool start(Subject *subject, const char *path, mote_load_options loading) {
    *subject = (Subject){.path = path, .loading = loading};
    if (mote_effect_load(path, &loading, &subject->effect, NULL) != MOTE_OK) return false;
    assert_ok(mote_instance_create(subject->effect, NULL, &subject->instance));
    assert_ok(mote_advance(subject->instance, 1.0 / 60));
    return true;
}

static void finish(Subject *subject) {
    mote_instance_free(subject->instance);
    mote_effect_free(subject->effect);
}

static const EffectPlan *plan_of(const Subject *subject) {
    return simulation_latest_plan(&subject->instance->simulation);
}

/* ---- Setting ---- */

static mote_status load_reference(const Subject *subject, mote_effect **reference) {
    const char *given[MOST_PARAMETERS];
    mote_load_options loading = subject->loading;
    loading.allocator = (mote_allocator){0};
    loading.overrides = given;
    for (size_t i = 0; i < MOST_PARAMETERS; i++) {
        if (subject->settings[i]) given[loading.override_count++] = subject->settings[i];
    }
    return mote_effect_load(subject->path, &loading, reference, NULL);
}

/* Sets a parameter, and holds its status and the plan to a load's. */
static mote_status set_and_compare(Subject *subject, size_t index, const double value[4]) {
    const mote_parameter *parameter = mote_effect_parameter(subject->effect, index);
    const char *before = subject->settings[index];
    const char *text = scratch_text("%s=%.17g", parameter->name, value[0]);
    for (size_t i = 1; i < parameter->component_count && i < 4; i++)
        text = scratch_text("%s, %.17g", text, value[i]);
    subject->settings[index] = text;
    const char *label = scratch_text("%s, %s", subject->path, text);
    const mote_status status =
        mote_set_parameter(subject->instance, parameter->name, value, parameter->component_count);
    mote_effect *reference = NULL;
    if (load_reference(subject, &reference) != status) fail_msg("%s: the status differs", label);
    if (status != MOTE_OK) subject->settings[index] = before;
    if (status != MOTE_OK) assert_ok(load_reference(subject, &reference));
    compare_plans(plan_of(subject), reference->plan, label);
    mote_effect_free(reference);
    return status;
}

static void run_frame(const Subject *subject) {
    const mote_batch *batch;
    assert_ok(mote_advance(subject->instance, 1.0 / 60));
    assert_ok(mote_draw(subject->instance, NULL, &batch));
}

/* ---- Tests ---- */

static void try_built_in(const char *path, bool has_surfaces, size_t *sets, size_t *revisions) {
    mote_load_options loading = mote_load_defaults();
    loading.surfaces = has_surfaces;
    Subject subject;
    assert_true(start(&subject, path, loading));
    for (size_t i = 0; mote_effect_parameter(subject.effect, i); i++) {
        const mote_parameter *parameter = mote_effect_parameter(subject.effect, i);
        double value[4];
        for (size_t j = 0; j < 4; j++) value[j] = parameter->value[j] * 0.9 + (j < 3 ? 0.01 : 0.1);
        if (set_and_compare(&subject, i, value) != MOTE_OK) continue;
        ++*sets;
        *revisions += plan_of(&subject)->lineage != NULL;
        if (i % 3 != 1) run_frame(&subject);
    }
    finish(&subject);
}

static void built_in_parameters_give_the_plan_of_a_load(void **state) {
    (void)state;
    size_t sets = 0, revisions = 0;
    for (const char *const *path = scratch_glob("effects/*.ini effects/*/*.ini"); *path; path++) {
        try_built_in(*path, false, &sets, &revisions);
        try_built_in(*path, true, &sets, &revisions);
    }
    assert_true(sets > 250 && revisions > sets * 9 / 10);
}

/* A value of the key's kind that follows from $p, or NULL if no parameter can reach it. */
static const char *text_for(const KeyRow *key) {
    switch (key->kind) {
    case KIND_NUMBER:
    case KIND_SEED:
    case KIND_PAIR: return "$p";
    case KIND_RANGE: return "$p .. $p * $p";
    case KIND_BURST: return "$p: 3, 0.7: 4 * $p";
    case KIND_CURVE: return "0: $p, 0.05: 0.5, 1: $p";
    case KIND_PATH: return "(0, 0, 0), ($p, 1, 0)";
    case KIND_COLOR: return "fade(red, $p) .. mix(red, #010203, $p)";
    case KIND_FIXED_COLOR: return "mix(red, blue, $p)";
    case KIND_PALETTE: return "mix(red, blue, $p), white";
    case KIND_GRADIENT: return "fade(#100, $p), mix(white, black, $p)";
    case KIND_POINT: return "$p, 2 * $p, 0";
    case KIND_VECTOR:
    case KIND_DIRECTION:
    case KIND_FACING:
    case KIND_PIVOT: return "$p, $p .. $p * $p";
    default: return NULL;
    }
}

/* The key in a section of its kind, which one emitter and its follower use. */
static const char *file_for(const KeyRow *key, const char *surroundings) {
    static const char *const sections[][2] = {
        {"effect", ""},
        {"camera", ""},
        {"light", ""},
        {"force f", "type = turbulence"},
        {"collider c", "type = plane"},
        {"texture t", "type = noise"},
        {"mesh m", "file = cube"},
        {"template base", "rate = 5\nlife = 1\nduration = 1.5\nloop = yes\nspin = 9\ntrail = 0.1"},
        {"emitter e", "extends = base"}};
    const char *text = "[params]\np = 0.25\n[emitter follower]\nparent = e\ntrigger = alive\n"
                       "rate_per_distance = 1\nlife = 0.1\nalpha_over_cycle = 1, 0\n";
    EACH(i, sections) {
        const bool is_last = i + 1 == COUNT_OF(sections);
        text = scratch_text("%s[%s]\n%s\n%s\n", text, sections[i][0], sections[i][1],
                            is_last ? surroundings : "");
        if (strncmp(sections[i][0], key->about.section, 4) == 0)
            text = scratch_text("%s%s = %s\n", text, key->about.name, text_for(key));
    }
    return text;
}

static void every_key_gives_the_plan_of_a_load(void **state) {
    (void)state;
    static const char *const surroundings[] = {"forces = f\ncolliders = c\nshape = disc",
                                               "mesh = m\ntexture = t\ntrail_texture = t",
                                               "connect = yes\ntrail =\ntexture = t"};
    static const double values[] = {0.5, 0.1, 1, 0, 2, -1, 40};
    const char *folder = scratch_folder();
    size_t taken = 0;
    for (size_t i = 0; keys_row_at(i); i++) {
        const KeyRow *key = keys_row_at(i);
        for (size_t j = 0; j < COUNT_OF(surroundings) && text_for(key); j++) {
            const char *name =
                scratch_text("%s-%s-%zu.ini", key->about.section, key->about.name, j);
            Subject subject;
            if (!start(&subject, scratch_write(folder, name, file_for(key, surroundings[j])),
                       surface_load_options()))
                continue;
            EACH(k, values)
            taken += set_and_compare(&subject, 0, (double[4]){values[k]}) == MOTE_OK;
            finish(&subject);
        }
    }
    assert_true(taken > 2000);
}

static const char *write_family(void) {
    const char *folder = scratch_folder();
    scratch_write(folder, "inner.ini",
                  "[params]\nway = (0, 1, 0)\nk = 1 in 0 .. 3\nhalf = $k / 2\nhue = red\n"
                  "[force f]\ntype = turbulence\nstrength = $half\n"
                  "[emitter puff]\nrate = 60 * $half\nlife = 0.2 +- $half / 20\nforces = f\n"
                  "velocity = -$way * 2 + (1, 0)\ncolor = $hue @ 1 + $k | rgb(9, 99, 9)\n"
                  "color_map = smooth repeat 2 $hue, fade($hue, 0.5)\nintensity = $k\n");
    return scratch_write(
        folder, "outer.ini",
        "[params]\naim = (1, 2, 0)\npower = 1\ntint = #f80\nshade = mix($tint, black, $power / 2)\n"
        "reach = $aim.length * $power\nside = ($aim.y, 1, $reach)\n[effect]\nscale = 1 + $power\n"
        "[emitter bolts]\nrate = 30\nlife = 0.3\nduration = 0.1 .. 0.2\nloop = yes\n"
        "position = $aim\ngravity = $side | (0, -1, 0)\nspeed = $reach\norbit = 9 * $aim.z\n"
        "trail = 0.1 * $power\ntrail_color_over_length = $tint, $shade\ntrail_color_map = $shade\n"
        "[emitter sparks]\nparent = bolts\nburst = 3 * $power\nlife = 0.1\nwind = $aim\ndrag = 1\n"
        "size = 1 / $reach\ncolor_over_life = $tint, $shade\n"
        "[include a]\nfile = inner.ini\n$way = $side\n$k = 2 * $power\n$hue = $shade\n"
        "position = $aim\ndelay = $power / 9\n[include b]\nfile = inner.ini\n$hue = $tint\n"
        "[include c]\nfile = inner.ini\nrotation = 0, 90 * $power, 0\n");
}

/* Now and then a component is 0 or 1, or makes a mistake. */
static size_t draw_change(const Subject *subject, uint32_t step, double value[4]) {
    const size_t index = (size_t)(random_share(step, 0) * 6);
    const bool is_color = mote_effect_parameter(subject->effect, index)->component_count == 4;
    for (uint32_t i = 0; i < 4; i++) {
        const double share = random_share(step, i + 1), kind = random_share(step, i + 5);
        value[i] = kind < 0.15 ? 0 : kind < 0.3 ? 1 : is_color ? share : 1.8 * share - 0.1;
    }
    return index;
}

static void assert_same_particles(const Subject *a, const Subject *b) {
    const Crowd ours = crowd_now(a->instance, MOTE_ALL_EMITTERS),
                theirs = crowd_now(b->instance, MOTE_ALL_EMITTERS);
    assert_int_equal(ours.count, theirs.count);
    for (size_t i = 0; i < ours.count; i++) {
        assert_memory_equal(&ours.at[i].position, &theirs.at[i].position, sizeof(mote_vector));
        assert_memory_equal(&ours.at[i].color, &theirs.at[i].color, sizeof(mote_color));
    }
}

/* A thinned instance plans afresh for each change, and this limit is too high to thin it. */
static void random_changes_give_the_plans_and_particles_of_fresh_plans(void **state) {
    (void)state;
    Subject subject, fresh;
    assert_true(start(&subject, write_family(), surface_load_options()));
    assert_true(start(&fresh, subject.path, subject.loading));
    mote_instance_options thinned = mote_instance_defaults();
    thinned.thinned_to = 1000000000;
    mote_instance_free(fresh.instance);
    assert_ok(mote_instance_create(fresh.effect, &thinned, &fresh.instance));
    run_frame(&fresh);
    size_t refused = 0;
    for (uint32_t step = 0; step < 400; step++) {
        double value[4];
        const size_t index = draw_change(&subject, step, value);
        const mote_parameter *parameter = mote_effect_parameter(subject.effect, index);
        const mote_status status = set_and_compare(&subject, index, value);
        refused += status != MOTE_OK;
        assert_int_equal(
            mote_set_parameter(fresh.instance, parameter->name, value, parameter->component_count),
            status);
        assert_null(plan_of(&fresh)->lineage);
        if (random_share(step, 9) < 0.5) continue;
        mote_placement placement = mote_placement_defaults();
        placement.position.x = floorf((float)step / 100);
        assert_ok(mote_move(subject.instance, &placement));
        assert_ok(mote_move(fresh.instance, &placement));
        run_frame(&subject);
        run_frame(&fresh);
        assert_same_particles(&subject, &fresh);
    }
    assert_in_range(refused, 5, 200);
    finish(&subject);
    finish(&fresh);
}

static void changes_before_the_first_advance_give_the_particles_of_a_load(void **state) {
    (void)state;
    Subject subject = {.path = write_family(), .loading = surface_load_options()}, loaded = {0};
    assert_ok(mote_effect_load(subject.path, &subject.loading, &subject.effect, NULL));
    assert_ok(mote_instance_create(subject.effect, NULL, &subject.instance));
    for (uint32_t step = 0; step < 30; step++) {
        double value[4];
        const size_t index = draw_change(&subject, step, value);
        set_and_compare(&subject, index, value);
    }
    assert_ok(load_reference(&subject, &loaded.effect));
    assert_ok(mote_instance_create(loaded.effect, NULL, &loaded.instance));
    advance_by(subject.instance, 0.5);
    advance_by(loaded.instance, 0.5);
    assert_true(mote_count(subject.instance, MOTE_ALL_EMITTERS).live > 0);
    assert_same_particles(&subject, &loaded);
    finish(&subject);
    finish(&loaded);
}

static mote_status steer(const Subject *subject, int frame) {
    const double share = 0.5 + frame % 7 / 100.0;
    const mote_status status =
        mote_set_parameter(subject->instance, "aim", (double[]){share, 2, 1}, 3);
    if (status != MOTE_OK) return status;
    return mote_set_parameter(subject->instance, "tint", (double[]){share, 1, 0}, 3);
}

static void a_stream_of_changes_allocates_nothing(void **state) {
    (void)state;
    Ledger book = {0};
    mote_load_options loading = surface_load_options();
    loading.allocator = ledger_allocator(&book);
    Subject subject;
    assert_true(start(&subject, write_family(), loading));
    long calls = 0;
    for (int frame = 0; frame < 400; frame++) {
        if (frame == 300) calls = book.calls;
        assert_ok(steer(&subject, frame));
        assert_ok(steer(&subject, frame + 1));
        run_frame(&subject);
    }
    assert_ok(steer(&subject, 400));
    assert_null(subject.instance->simulation.next_plan); /* those were the values that it had */
    assert_int_equal(book.calls, calls);
    finish(&subject);
    assert_int_equal(book.live, 0);
}

/* Every other time, the failure meets a plan that is waiting to take over. */
static void a_lack_of_memory_changes_nothing(void **state) {
    (void)state;
    const char *path = write_family();
    size_t failures = 0;
    for (size_t room = 0; room < 400000; room += 8000) {
        Ledger book = {0};
        mote_load_options loading = surface_load_options();
        loading.allocator = ledger_allocator(&book);
        Subject subject;
        assert_true(start(&subject, path, loading));
        if (room % 16000 == 0) assert_ok(set_and_compare(&subject, 1, (double[4]){0.5}));
        book.cap = book.bytes + room / (room % 16000 == 0 ? 50 : 1);
        const mote_status status =
            mote_set_parameter(subject.instance, "aim", (double[]){3, 2, 1}, 3);
        book.cap = 0;
        if (status == MOTE_OK) subject.settings[0] = "aim=3, 2, 1";
        if (status != MOTE_OK) assert_int_equal(status, MOTE_ERROR_MEMORY);
        failures += status != MOTE_OK;
        run_frame(&subject);
        assert_ok(set_and_compare(&subject, 2, (double[]){0, 1, 0, 1}));
        finish(&subject);
        assert_int_equal(book.live, 0);
    }
    assert_in_range(failures, 5, 49);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_parameters_give_the_plan_of_a_load),
        cmocka_unit_test(every_key_gives_the_plan_of_a_load),
        cmocka_unit_test(random_changes_give_the_plans_and_particles_of_fresh_plans),
        cmocka_unit_test(changes_before_the_first_advance_give_the_particles_of_a_load),
        cmocka_unit_test(a_stream_of_changes_allocates_nothing),
        cmocka_unit_test(a_lack_of_memory_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
