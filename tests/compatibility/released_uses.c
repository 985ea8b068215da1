/* A host that every release must compile and satisfy, unchanged. It exits with 0 if the built-ins
 * of 0.1.0 still take the loop lengths and the parameter values that they took then, with surfaces
 * and without. */
#include <mote.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(list) (sizeof(list) / sizeof *(list))

/* Each looped in any multiple of its period. */
static const struct {
    const char *name;
    double period;
} loops[] = {
    {"bubbles", 0.01},      {"campsite", 0.01},  {"classic/fire", 0.01}, {"classic/fountain", 0.01},
    {"classic/rainbow", 5}, {"coin", 0.1},       {"confetti", 0.01},     {"explosion", 0.01},
    {"fire", 0.01},         {"fireflies", 0.01}, {"fireworks", 0.01},    {"flamethrower", 0.01},
    {"fountain", 0.01},     {"galaxy", 0.01},    {"heal", 0.01},         {"laser", 0.05},
    {"leaves", 0.01},       {"lightning", 1},    {"missile", 3},         {"portal", 0.01},
    {"rain", 0.01},         {"rainbow", 0.01},   {"rocket", 6},          {"slash", 0.01},
    {"smoke", 0.01},        {"snow", 0.01},      {"sparks", 2},          {"tornado", 5},
    {"warp", 0.01}};

/* Each took any value from its low end to its high end. */
static const struct {
    const char *name, *parameter;
    double low, high;
} numbers[] = {{"explosion", "power", 0, 10},     {"fire", "heat", 0, 10},
               {"fire", "wind", -10, 10},         {"fireflies", "count", 0, 10},
               {"fireworks", "shells", 0, 10},    {"flamethrower", "reach", 0, 10},
               {"fountain", "pressure", -10, 10}, {"leaves", "wind", -10, 10},
               {"rain", "drops", 0, 10},          {"rain", "wind", -10, 10},
               {"smoke", "wind", -10, 10},        {"snow", "amount", 0, 10},
               {"snow", "wind", -10, 10},         {"sparks", "bounce", 0, 1},
               {"warp", "speed", 0.1, 10}};

/* `setting` may be null. A `loop` of 0 is not checked. */
static bool takes(const char *name, const char *setting, double loop) {
    char path[64];
    bool is_taken = true;
    snprintf(path, sizeof path, "builtin:effects/%s.ini", name);
    for (int surfaces = 0; surfaces < 2 && is_taken; surfaces++) {
        mote_load_options options = mote_load_defaults();
        mote_effect *effect = NULL;
        options.surfaces = surfaces;
        options.overrides = &setting;
        options.override_count = setting != NULL;
        is_taken = mote_effect_load(path, &options, &effect, NULL) == MOTE_OK &&
                   (loop == 0 || mote_loop_check(effect, loop, 0, NULL) == MOTE_OK);
        mote_effect_free(effect);
    }
    if (!is_taken && setting) fprintf(stderr, "%s refuses %s\n", name, setting);
    if (!is_taken && !setting) fprintf(stderr, "%s refuses a loop of %g\n", name, loop);
    return is_taken;
}

static int count_refused_loops(void) {
    static const double lengths[] = {0.5, 1, 1.3, 2, 3, 5, 6};
    int refused = 0;
    for (size_t i = 0; i < COUNT(loops); i++) {
        for (size_t k = 0; k < COUNT(lengths); k++) {
            if (fabs(remainder(lengths[k], loops[i].period)) > 1e-9) continue;
            refused += !takes(loops[i].name, NULL, lengths[k]);
        }
    }
    return refused;
}

static int count_refused_values(void) {
    static const double values[] = {-10, -1, 0, 0.1, 1, 5, 10};
    int refused = 0;
    for (size_t i = 0; i < COUNT(numbers); i++) {
        for (size_t k = 0; k < COUNT(values); k++) {
            char setting[64];
            if (values[k] < numbers[i].low || values[k] > numbers[i].high) continue;
            snprintf(setting, sizeof setting, "%s=%g", numbers[i].parameter, values[k]);
            refused += !takes(numbers[i].name, setting, 0);
        }
    }
    return refused;
}

int main(void) {
    return count_refused_loops() + count_refused_values() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
