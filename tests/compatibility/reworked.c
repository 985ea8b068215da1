/* A host that every release must compile and satisfy, unchanged. It exits with 0 if the built-ins
 * that were reworked since 0.1.0 still have the names that programs and scripts reach them by, and
 * if a host without surfaces can still draw all of each. */
#include <mote.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each has its path, and then its emitters and parameters. */
static const char *const released[][12] = {
    {"builtin:effects/explosion.ini", "ground-light", "shock", "dust", "smoke", "fireball",
     "debris", "debris-smoke", "sparks", "flash", "power"},
    {"builtin:effects/fire.ini", "firelight", "smoke", "logs", "flames", "heart", "embers", "heat",
     "wind"},
    {"builtin:effects/fountain.ini", "pool", "plume", "foam", "jets", "splashes", "froth",
     "ripples", "mist", "pressure", "water"},
    {"builtin:effects/heal.ini", "circle", "floor-light", "shafts", "spirals", "crosses", "glitter",
     "tint", "accent"},
    {"builtin:effects/laser.ini", "beam", "core", "coils", "rings", "muzzle", "impact", "sparks",
     "tint"},
    {"builtin:effects/missile.ini", "veils", "sparkles", "tail", "head", "tint", "core"},
    {"builtin:effects/rainbow.ini", "horizon", "red", "orange", "yellow", "green", "blue", "indigo",
     "violet", "glitter", "clouds"},
    {"builtin:effects/slash.ini", "blade", "flash", "ring", "sparks", "tint"}};

static bool has_name(const mote_effect *effect, const char *name) {
    for (size_t i = 0; mote_effect_emitter(effect, i); i++) {
        if (strcmp(mote_effect_emitter(effect, i), name) == 0) return true;
    }
    for (size_t i = 0; mote_effect_parameter(effect, i); i++) {
        if (strcmp(mote_effect_parameter(effect, i)->name, name) == 0) return true;
    }
    return false;
}

/* The first thing that is wrong, or NULL. An emitter that cannot be drawn brings a warning. */
static const char *find_fault(const char *const *names, bool surfaces) {
    mote_load_options options = mote_load_defaults();
    mote_effect *effect;
    mote_report *report;
    options.surfaces = surfaces;
    if (mote_effect_load(names[0], &options, &effect, &report) != MOTE_OK)
        return "it fails to load";
    const char *fault = mote_report_diagnostic(report, 0) ? "it brings a warning" : NULL;
    for (names++; *names && !fault; names++) fault = has_name(effect, *names) ? NULL : *names;
    mote_report_free(report);
    mote_effect_free(effect);
    return fault;
}

int main(void) {
    for (size_t i = 0; i < 2 * sizeof released / sizeof *released; i++) {
        const char *fault = find_fault(released[i / 2], i % 2);
        if (!fault) continue;
        fprintf(stderr, "%s: %s\n", released[i / 2][0], fault);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
