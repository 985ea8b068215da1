#include "plan/attributes/precision.h"

#include "plan/attributes/values.h"

enum { LIFE_STEPS = 32, ALPHA_CHANNEL = 3 };

/* Six layers this strong reach white, by when their rounding has added up to three levels. */
#define FAINT (1.0 / 6)

/* A fade that covers less than this in a step leaves many neighbours on the same level. */
#define BRISK_STEP (2.0 / 255)

/* Below this share of its peak, an alpha may be no more than the rounding of a curve's zero. */
#define NEGLIGIBLE 1e-6

/* How strong a particle is at even steps of its life, from its birth to its death. */
typedef struct LifeProfile {
    double levels[LIFE_STEPS + 1];
} LifeProfile;

/* The errors of a range's draws cancel unless all of it is faint, so each alternative counts by its
 * top, and the faintest alternative stands for the choice. */
static double faintest_option(const RandomNumber *number) {
    double faintest = number->most;
    for (uint32_t i = 0; i < number->count; i++)
        faintest = smaller(faintest, number->options[i].high);
    return faintest;
}

static double option_channel(const TupleOption *option, unsigned channel) {
    return larger(option->component[channel].least, option->component[channel].most);
}

static double option_level(const TupleOption *option, bool of_alpha) {
    if (of_alpha) return option_channel(option, ALPHA_CHANNEL);
    return larger(option_channel(option, 0),
                  larger(option_channel(option, 1), option_channel(option, 2)));
}

static const TupleOption *faintest_color(const RandomTuple *color, bool of_alpha) {
    const TupleOption *faintest = color->options;
    for (uint32_t i = 1; i < color->count; i++) {
        if (option_level(&color->options[i], of_alpha) < option_level(faintest, of_alpha))
            faintest = &color->options[i];
    }
    return faintest;
}

static void scale_by(LifeProfile *profile, const Curve *curve, unsigned channel) {
    if (curve) curve_scale_evenly(curve, channel, LIFE_STEPS, profile->levels);
}

static void fill(LifeProfile *profile, double level) {
    for (int i = 0; i <= LIFE_STEPS; i++) profile->levels[i] = level;
}

static void ease_between(LifeProfile *profile, double start, double end, const Curve *ease) {
    fill(profile, start == end ? start : 1);
    if (start == end) return;
    scale_by(profile, ease, 0);
    for (int i = 0; i <= LIFE_STEPS; i++) {
        const double share = ease ? profile->levels[i] : (double)i / LIFE_STEPS;
        profile->levels[i] = start + (end - start) * share;
    }
}

/* A curve over the cycle is read as if it ran over life, which finds where it is faint too. */
static void profile_channel(LifeProfile *profile, const ColorTrack *track, unsigned channel) {
    const bool of_alpha = channel == ALPHA_CHANNEL;
    const TupleOption *start = faintest_color(&track->start, of_alpha);
    const TupleOption *end = track->end.count > 0 ? faintest_color(&track->end, of_alpha) : start;
    ease_between(profile, option_channel(start, channel), option_channel(end, channel),
                 track->ease);
    if (!of_alpha || (track->over_life && track->over_life->has_alpha))
        scale_by(profile, track->over_life, channel);
    scale_by(profile, track->over_cycle, channel);
}

/* Of the colour's brightest channel. */
static void profile_brightness(LifeProfile *profile, const ColorTrack *track) {
    if (track->end.count == 0 && !track->over_life && !track->over_cycle) {
        fill(profile, larger(0, option_level(faintest_color(&track->start, false), false)));
        return;
    }
    fill(profile, 0);
    for (unsigned channel = 0; channel < ALPHA_CHANNEL; channel++) {
        LifeProfile own;
        profile_channel(&own, track, channel);
        for (int i = 0; i <= LIFE_STEPS; i++)
            profile->levels[i] = larger(profile->levels[i], own.levels[i]);
    }
}

static void profile_alpha(LifeProfile *profile, const ModelEmitter *model) {
    const Track *alpha = &model->alpha;
    const double start = faintest_option(&alpha->start);
    double end = alpha->end.count > 0 ? faintest_option(&alpha->end) : start;
    if (alpha->change.count > 0) end += faintest_option(&alpha->change);
    ease_between(profile, start, end, alpha->ease);
    scale_by(profile, alpha->over_life, 0);
    scale_by(profile, alpha->over_cycle, 0);
    LifeProfile of_color;
    profile_channel(&of_color, &model->color, ALPHA_CHANNEL);
    for (int i = 0; i <= LIFE_STEPS; i++) profile->levels[i] *= larger(0, of_color.levels[i]);
}

/* Whether particles of every age are alive together. */
static bool is_steady_stream(const ModelEmitter *model) {
    return model->burst_count == 0 && model->min_particles == 0 && !model->rate_over_cycle &&
           !model->alpha.over_cycle && !model->color.over_cycle && model->decay.count == 0 &&
           model->duration.least >= model->life.most && isfinite(model->life.most);
}

/* In a steady stream that fades briskly, as many particles are rounded up as down. */
static bool rounding_adds_up(const LifeProfile *profile, bool is_steady) {
    for (int i = 0; i < LIFE_STEPS; i++) {
        const double low = smaller(profile->levels[i], profile->levels[i + 1]),
                     high = larger(profile->levels[i], profile->levels[i + 1]);
        if (low < FAINT && high > 0 && (!is_steady || high - low < BRISK_STEP)) return true;
    }
    return false;
}

/* As a colour is that is written in hexadecimal, and never changes. */
static bool is_whole_bytes(const ColorTrack *track) {
    if (track->end.count > 0 || track->over_life || track->over_cycle) return false;
    const TupleOption *color = faintest_color(&track->start, false);
    for (unsigned channel = 0; channel < ALPHA_CHANNEL; channel++) {
        const double level = 255 * option_channel(color, channel);
        if (fabs(level - floor(level + 0.5)) > 1e-4) return false;
    }
    return true;
}

/* Layers that cover come ever closer to their own colour, so only light adds up a colour's error.
 */
bool precision_needs_fine_color(const ModelEmitter *model) {
    const bool adds_light = model->blend == MOTE_BLEND_ADDITIVE ||
                            model->blend == MOTE_BLEND_SCREEN ||
                            model->blend == MOTE_BLEND_SUBTRACT;
    if (!adds_light || is_whole_bytes(&model->color)) return false;
    LifeProfile brightness;
    profile_brightness(&brightness, &model->color);
    return rounding_adds_up(&brightness, is_steady_stream(model));
}

bool precision_sees_same_alpha(const ColorTrack *a, const ColorTrack *b) {
    if (a->end.count > 0 || a->over_cycle) return false;
    if (a->over_life != b->over_life && (a->over_life->has_alpha || b->over_life->has_alpha))
        return false;
    return option_level(faintest_color(&a->start, true), true) ==
           option_level(faintest_color(&b->start, true), true);
}

Precision precision_choose(const ModelEmitter *model, bool is_amplified) {
    LifeProfile alpha;
    profile_alpha(&alpha, model);
    double peak = NEGLIGIBLE;
    for (int i = 0; i <= LIFE_STEPS; i++) peak = larger(peak, alpha.levels[i]);
    const bool is_fine = is_amplified || rounding_adds_up(&alpha, is_steady_stream(model));
    return (Precision){.has_fine_alpha = is_fine,
                       .has_fine_color = precision_needs_fine_color(model),
                       .faintest_alpha =
                           (float)(is_fine ? NEGLIGIBLE * smaller(peak, 1) : 0.501 / 255)};
}
