/* The three classic effects keep the populations and statistics of the tutorial programs. */
#include "mote.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define MOST 2000

/* The live particles, each traced back to its birth. */
typedef struct Census {
    size_t count;
    double gravity[3];
    double decay[MOST], age[MOST], place[3][MOST], launch[3][MOST], color[3][MOST];
    double size;
} Census;

typedef struct Range {
    double low, high;
} Range;

static void record(void *user, const mote_particle *particle) {
    Census *seen = user;
    assert_in_range(seen->count, 0, MOST - 1);
    const size_t i = seen->count++;
    const double age = particle->age;
    const double position[3] = {particle->position.x, particle->position.y, particle->position.z};
    const double velocity[3] = {particle->velocity.x, particle->velocity.y, particle->velocity.z};
    const double color[3] = {particle->color.red, particle->color.green, particle->color.blue};
    for (int axis = 0; axis < 3; axis++) {
        seen->launch[axis][i] = velocity[axis] - seen->gravity[axis] * age;
        seen->place[axis][i] = position[axis] - (seen->launch[axis][i] + velocity[axis]) / 2 * age;
        seen->color[axis][i] = color[axis];
    }
    seen->age[i] = age;
    seen->decay[i] = 1 / particle->life;
    assert_float_equal(particle->size, seen->size, 1e-6);
    assert_float_equal(particle->color.alpha, 1 - age / particle->life, 0.005);
}

static mote_instance *start(const char *name) {
    mote_effect *effect;
    mote_instance *instance;
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, name);
    assert_non_null(builtin);
    assert_int_equal(mote_effect_load(builtin->path, NULL, &effect, NULL), MOTE_OK);
    assert_int_equal(mote_instance_create(effect, NULL, &instance), MOTE_OK);
    mote_effect_free(effect);
    return instance;
}

static void take_census(const char *name, double time, Census *seen) {
    mote_instance *instance = start(name);
    seen->count = 0;
    assert_int_equal(mote_seek(instance, time), MOTE_OK);
    assert_int_equal(mote_each_particle(instance, record, seen), MOTE_OK);
    mote_instance_free(instance);
}

/* Kolmogorov and Smirnov's test at ten points; a true sample fails it less than once in 10,000. */
static void expect_uniform(const Census *seen, const double *values, Range bounds) {
    for (size_t i = 0; i < seen->count; i++)
        assert_true(values[i] > bounds.low - 0.005 && values[i] < bounds.high + 0.005);
    for (int tenth = 1; tenth < 10 && bounds.low < bounds.high; tenth++) {
        double below = 0;
        for (size_t i = 0; i < seen->count; i++)
            below += values[i] < bounds.low + (bounds.high - bounds.low) * tenth / 10;
        assert_float_equal(below / (double)seen->count, tenth / 10.0,
                           2.3 / sqrt((double)seen->count));
    }
}

static void expect_launches(const Census *seen, Range x, Range y, Range z) {
    expect_uniform(seen, seen->launch[0], x);
    expect_uniform(seen, seen->launch[1], y);
    expect_uniform(seen, seen->launch[2], z);
}

static void expect_born_at(const Census *seen, double x, double y, double z) {
    expect_uniform(seen, seen->place[0], (Range){x, x});
    expect_uniform(seen, seen->place[1], (Range){y, y});
    expect_uniform(seen, seen->place[2], (Range){z, z});
}

/* Once settled, a particle is met in proportion to its life, so decay's logarithm is uniform. */
static void expect_settled_decay(const Census *seen, Range bounds) {
    double logarithms[MOST];
    for (size_t i = 0; i < seen->count; i++) logarithms[i] = log(seen->decay[i]);
    expect_uniform(seen, logarithms, (Range){log(bounds.low), log(bounds.high)});
}

static bool has_color(const Census *seen, size_t i, const double color[3]) {
    return fabs(seen->color[0][i] - color[0]) < 0.003 &&
           fabs(seen->color[1][i] - color[1]) < 0.003 && fabs(seen->color[2][i] - color[2]) < 0.003;
}

static void expect_palette(const Census *seen, const double (*colors)[3], size_t count) {
    const double expected = (double)seen->count / (double)count;
    size_t total = 0;
    for (size_t color = 0; color < count; color++) {
        size_t matches = 0;
        for (size_t i = 0; i < seen->count; i++) matches += has_color(seen, i, colors[color]);
        assert_float_equal(matches, expected, 4 * sqrt(expected));
        total += matches;
    }
    assert_int_equal(total, seen->count);
}

static void populations_never_change(void **state) {
    const struct {
        const char *name;
        uint64_t population;
    } classics[] = {{"classic/rainbow", 1000}, {"classic/fountain", 1000}, {"classic/fire", 2000}};
    for (size_t i = 0; i < 3; i++) {
        mote_instance *instance = start(classics[i].name);
        for (int step = 0; step < 900; step++) {
            assert_int_equal(mote_count(instance, MOTE_ALL_EMITTERS).live, classics[i].population);
            assert_int_equal(mote_advance(instance, 0.013), MOTE_OK);
        }
        mote_instance_free(instance);
    }
}

static const double twelve_colors[12][3] = {{1, .5, .5}, {1, .75, .5}, {1, 1, .5}, {.75, 1, .5},
                                            {.5, 1, .5}, {.5, 1, .75}, {.5, 1, 1}, {.5, .75, 1},
                                            {.5, .5, 1}, {.75, .5, 1}, {1, .5, 1}, {1, .5, .75}};

static void the_rainbow_starts_with_an_explosion(void **state) {
    static Census seen = {.gravity = {0, -1.44, 0}, .size = 1};
    take_census("classic/rainbow", 0.1, &seen);
    expect_born_at(&seen, 0, 0, 0);
    expect_launches(&seen, (Range){-7.8, 6.9}, (Range){-7.5, 7.2}, (Range){-7.5, 7.2});
    expect_uniform(&seen, seen.decay, (Range){0.15, 6.15});
    expect_palette(&seen, twelve_colors, 12);
}

static void the_rainbow_passes_twelve_colors_in_five_seconds(void **state) {
    static Census seen = {.gravity = {0, -1.44, 0}, .size = 1};
    const double time = 23;
    take_census("classic/rainbow", time, &seen);
    expect_born_at(&seen, 0, 0, 0);
    expect_launches(&seen, (Range){-0.96, 0.81}, (Range){-0.9, 0.87}, (Range){-0.9, 0.87});
    expect_settled_decay(&seen, (Range){0.15, 6.15});
    for (size_t i = 0; i < seen.count; i++) {
        const double turn = (time - seen.age[i]) * 12 / 5;
        if (fabs(turn - round(turn)) > 0.001)
            assert_true(has_color(&seen, i, twelve_colors[(int)turn % 12]));
    }
}

static void the_fountain_is_the_same_in_every_generation(void **state) {
    static Census seen = {.gravity = {0, 0, -2.5}, .size = 0.2};
    for (int settled = 0; settled < 2; settled++) {
        take_census("classic/fountain", settled ? 12 : 0.1, &seen);
        expect_born_at(&seen, 0, 0, 0);
        expect_launches(&seen, (Range){-0.5, 0.5}, (Range){-0.5, 0.5}, (Range){0.5, 1});
        for (int channel = 0; channel < 3; channel++)
            expect_uniform(&seen, seen.color[channel], (Range){0, 1});
        if (settled)
            expect_settled_decay(&seen, (Range){0.5, 2.5});
        else
            expect_uniform(&seen, seen.decay, (Range){0.5, 2.5});
    }
}

static const double fire_colors[4][3] = {{1, 128 / 255.0, 128 / 255.0},
                                         {1, 128 / 255.0, 64 / 255.0},
                                         {1, 161 / 255.0, 102 / 255.0},
                                         {1, 128 / 255.0, 51 / 255.0}};

static void the_fire_starts_with_a_flash(void **state) {
    static Census seen = {.gravity = {0, -0.048, 0}, .size = 1};
    take_census("classic/fire", 0.01, &seen);
    expect_born_at(&seen, 0, -3, 0);
    expect_launches(&seen, (Range){-2.6, 2.3}, (Range){-2.5, 7.4}, (Range){-2.5, 2.4});
    expect_uniform(&seen, seen.decay, (Range){18, 77.4});
    expect_palette(&seen, fire_colors, 1);
}

static void the_fire_is_densest_in_the_middle(void **state) {
    static Census seen = {.gravity = {0, -0.048, 0}, .size = 1};
    take_census("classic/fire", 8, &seen);
    expect_launches(&seen, (Range){-0.32, 0.27}, (Range){-2, 4.99}, (Range){-0.3, 0.29});
    expect_settled_decay(&seen, (Range){0.6, 6.54});
    expect_palette(&seen, fire_colors, 4);
    expect_uniform(&seen, seen.place[1], (Range){-3, -3});
    /* Stretching the middle to three times the width of the sides evens the density out. */
    for (int axis = 0; axis < 3; axis += 2) {
        double *places = seen.place[axis];
        for (size_t i = 0; i < seen.count; i++) places[i] += 2 * fmin(fmax(places[i], -1), 1);
        expect_uniform(&seen, places, (Range){-4, 4});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(populations_never_change),
        cmocka_unit_test(the_rainbow_starts_with_an_explosion),
        cmocka_unit_test(the_rainbow_passes_twelve_colors_in_five_seconds),
        cmocka_unit_test(the_fountain_is_the_same_in_every_generation),
        cmocka_unit_test(the_fire_starts_with_a_flash),
        cmocka_unit_test(the_fire_is_densest_in_the_middle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
