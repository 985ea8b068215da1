#include "app/import/designer/blend.h"

#include "app/import/common/ini.h"

enum {
    ZERO = 0,
    ONE = 1,
    SOURCE_COLOR = 768,
    INVERSE_SOURCE_COLOR,
    SOURCE_ALPHA,
    INVERSE_SOURCE_ALPHA,
    TARGET_ALPHA,
    INVERSE_TARGET_ALPHA,
    TARGET_COLOR,
    INVERSE_TARGET_COLOR,
    ALPHA_SATURATE
};

static const struct {
    int source, destination;
    BlendMatch match;
} exact_pairs[] = {
    {SOURCE_ALPHA, ONE, {.blend = MOTE_BLEND_ADDITIVE}},
    {ONE, ONE, {.blend = MOTE_BLEND_ADDITIVE, .ignores_alpha = true}},
    {SOURCE_ALPHA, INVERSE_SOURCE_ALPHA, {.blend = MOTE_BLEND_ALPHA}},
    {ONE, INVERSE_SOURCE_ALPHA, {.blend = MOTE_BLEND_ALPHA}},
    {ZERO, INVERSE_SOURCE_ALPHA, {.blend = MOTE_BLEND_ALPHA, .blackens = true}},
    {ONE, INVERSE_SOURCE_COLOR, {.blend = MOTE_BLEND_SCREEN, .ignores_alpha = true}},
    {INVERSE_TARGET_COLOR, ONE, {.blend = MOTE_BLEND_SCREEN, .ignores_alpha = true}},
};

static int over_opaque_target(int factor) {
    if (factor == TARGET_ALPHA) return ONE;
    return factor == INVERSE_TARGET_ALPHA || factor == ALPHA_SATURATE ? ZERO : factor;
}

static BlendMatch nearest(int source, int destination) {
    const bool ignores_alpha = source != SOURCE_ALPHA;
    if (destination == ONE || destination == TARGET_COLOR) {
        return (BlendMatch){.blend = MOTE_BLEND_ADDITIVE, .ignores_alpha = ignores_alpha};
    }
    if (source == TARGET_COLOR || (source == ZERO && destination == SOURCE_COLOR)) {
        return (BlendMatch){.blend = MOTE_BLEND_MULTIPLY};
    }
    if (source == INVERSE_TARGET_COLOR || destination == INVERSE_SOURCE_COLOR) {
        return (BlendMatch){.blend = MOTE_BLEND_SCREEN, .ignores_alpha = ignores_alpha};
    }
    return (BlendMatch){.blend = MOTE_BLEND_ALPHA};
}

BlendMatch blend_find(int source, int destination) {
    /* The runtimes premultiply a particle's colour for ONE itself, not for what equals it. */
    const bool keeps_light = source == TARGET_ALPHA && destination == INVERSE_SOURCE_ALPHA;
    source = over_opaque_target(source);
    destination = over_opaque_target(destination);
    for (size_t i = 0; i < sizeof exact_pairs / sizeof *exact_pairs; i++) {
        if (exact_pairs[i].source != source || exact_pairs[i].destination != destination) continue;
        BlendMatch match = exact_pairs[i].match;
        match.keeps_light = keeps_light;
        match.exact = true;
        return match;
    }
    return nearest(source, destination);
}

void blend_write(ImportJob *job, mote_blend blend) {
    static const char *const names[] = {[MOTE_BLEND_ALPHA] = "alpha",
                                        [MOTE_BLEND_PREMULTIPLIED] = "premultiplied",
                                        [MOTE_BLEND_MULTIPLY] = "multiply",
                                        [MOTE_BLEND_SCREEN] = "screen"};
    if (blend != MOTE_BLEND_ADDITIVE) ini_line(job, "blend", "%s", names[blend]);
}
