#include "app/player/viewport/quality.h"

#include <math.h>

static const double scales[] = {1, 0.85, 0.7, 0.6, 0.5, 0.42, 0.35, 0.3, 0.25};
enum { LOWEST_STEP = sizeof scales / sizeof *scales - 1 };

/* One slow frame may only have compiled a shader, so no decision rests on it. */
enum { FEWEST_SAMPLES = 3, FEWEST_CUTS = 2, MOST_FALSE_RISES = 5 };

/* The scale falls only once the fill is this far over its allowance, and rises only to a step that
 * would be this far under it. The gap keeps it from hunting. */
#define SLOW_MARGIN 1.15
#define ROOMY_MARGIN 0.8

#define FALL_AFTER_SECONDS 0.25
#define RISE_AFTER_SECONDS 1.0
#define FALSE_RISE_SECONDS 10.0 /* a rise that is undone within this time was a mistake */

/* Thinning aims at this time for the sprites, and changes only if it misses by this factor. It ends
 * once all of them would take less than the third. */
#define THINNED_SECONDS 0.05
#define THINNED_SLACK 1.6
#define UNTHINNED_SECONDS 0.1

#define LEAST_SHARE 1e-9

double quality_scale(const Quality *quality) {
    return scales[quality->step];
}

static double area_at(int step) {
    return scales[step] * scales[step];
}

/* How many times more it would have been to draw every entry. */
static double whole_over_drawn(const FrameCost *cost) {
    const double unthinned = cost->kept > 0 ? (double)cost->entries / (double)cost->kept : 1;
    return unthinned / fmax(cost->share, LEAST_SHARE);
}

/* ---- Resolution ---- */

static CostSample sample_of(const FrameCost *cost, int step) {
    const double whole = whole_over_drawn(cost);
    return (CostSample){(cost->passes + cost->fill * whole) / area_at(step),
                        cost->other + cost->setup * whole};
}

/* The finest step at which the fill is within its allowance. That is what the rest of the frame
 * leaves, but at least half of that rest: below it, a coarser picture would be little faster. */
static int step_for(CostSample sample, double margin) {
    const double allowance = fmax(QUALITY_FRAME_SECONDS - sample.fixed, sample.fixed / 2);
    int step = 0;
    while (step < LOWEST_STEP && sample.scaled * area_at(step) > margin * allowance) step++;
    return step;
}

/* The finest step that most of the samples allow. */
static int median_step(const Quality *quality, double margin) {
    const size_t count =
        quality->sample_count < QUALITY_SAMPLES ? quality->sample_count : QUALITY_SAMPLES;
    size_t votes[LOWEST_STEP + 1] = {0};
    for (size_t i = 0; i < count; i++) votes[step_for(quality->samples[i], margin)]++;
    int step = 0;
    for (size_t sum = votes[0]; 2 * sum < count; sum += votes[step]) step++;
    return step;
}

static void go_to_step(Quality *quality, int step) {
    if (step == quality->step) return;
    const bool rises = step < quality->step;
    if (!rises && quality->has_risen && quality->seconds_at_step < FALSE_RISE_SECONDS &&
        quality->false_rises < MOST_FALSE_RISES)
        quality->false_rises++;
    quality->step = step;
    quality->has_risen = rises;
    quality->sample_count = 0;
    quality->seconds_at_step = quality->seconds_too_slow = quality->seconds_with_room = 0;
}

void quality_keep_resolution(Quality *quality, bool keeps) {
    quality->keeps_resolution = keeps;
    if (keeps) go_to_step(quality, 0);
}

static void choose_step(Quality *quality, const FrameCost *cost) {
    const double seconds = cost->passes + cost->fill + cost->setup + cost->other;
    const CostSample sample = sample_of(cost, quality->step);
    quality->samples[quality->sample_count++ % QUALITY_SAMPLES] = sample;
    quality->seconds_at_step += seconds;
    const bool is_slow = median_step(quality, SLOW_MARGIN) > quality->step;
    const int roomy_step = median_step(quality, ROOMY_MARGIN);
    const bool has_room = roomy_step < quality->step;
    quality->seconds_too_slow = is_slow ? quality->seconds_too_slow + seconds : 0;
    quality->seconds_with_room = has_room ? quality->seconds_with_room + seconds : 0;
    if (quality->sample_count < FEWEST_SAMPLES && quality->cuts_in_a_row < FEWEST_CUTS) return;

    const double wait = quality->is_fresh ? 0 : ldexp(RISE_AFTER_SECONDS, quality->false_rises);
    quality->is_fresh = false;
    if (quality->seconds_too_slow >= FALL_AFTER_SECONDS) {
        go_to_step(quality, median_step(quality, 1));
    } else if (has_room && quality->seconds_with_room >= wait) {
        go_to_step(quality, roomy_step);
    }
}

/* ---- Thinning ---- */

/* `area` is that of the next picture over this one's. */
static void choose_thinning(Quality *quality, const FrameCost *cost, double area) {
    const double drawn = cost->fill * area + cost->setup;
    if (drawn * whole_over_drawn(cost) < UNTHINNED_SECONDS) {
        quality->most_in_batch = 0;
        return;
    }
    const double change = THINNED_SECONDS * fmax(cost->share, LEAST_SHARE) / drawn;
    if (change < THINNED_SLACK && change > 1 / THINNED_SLACK) return;
    const double largest = (double)cost->largest_batch;
    const double most =
        quality->most_in_batch > 0 ? fmin((double)quality->most_in_batch, largest) : largest;
    quality->most_in_batch = (size_t)fmax(round(fmin(most * change, largest)), 1);
}

void quality_record(Quality *quality, const FrameCost *cost) {
    const int step = quality->step;
    quality->cuts_in_a_row = cost->share < 1 ? quality->cuts_in_a_row + 1 : 0;
    if (!quality->keeps_resolution) choose_step(quality, cost);
    if (quality->most_in_batch > 0 || quality->cuts_in_a_row >= FEWEST_CUTS)
        choose_thinning(quality, cost, area_at(quality->step) / area_at(step));
}

void quality_fit(Quality *quality, const FrameCost *cost) {
    const int step = step_for(sample_of(cost, 0), 1);
    if (!quality->keeps_resolution && step > quality->step) go_to_step(quality, step);
    quality->most_in_batch = 0;
    choose_thinning(quality, cost, area_at(quality->step));
}

void quality_forget(Quality *quality) {
    *quality = (Quality){
        .keeps_resolution = quality->keeps_resolution, .step = quality->step, .is_fresh = true};
}
