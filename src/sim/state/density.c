#include "sim/state/density.h"

#include "base/random.h"

/* So few particles are each a thing of their own, which would blink if some were left out. */
#define FEWEST_KEPT 3.0

#define LEAST_SHARE 0x1p-20

/* These stand in for what the keys do not tell: the length of an endless cycle, and the rate of
 * births by distance. */
#define LIKELY_SECONDS 10.0
#define LIKELY_CARRIED_RATE 1e3

/* ---- Shares ---- */

static double kept_of(double count, double share) {
    return larger(floor(count * share + 0.5), smaller(count, FEWEST_KEPT));
}

double density_of_burst(const Density *density, double count) {
    return density->is_thinned ? kept_of(count, density->of_bursts) : count;
}

/* A cap that is out of reach is left so, since a seek counts on that. */
double density_cap(const Density *density, const EmitterPlan *plan) {
    const double cap = plan->timing.max_particles;
    const bool is_in_reach = plan->forecast.population > cap || plan->forecast.is_respawned;
    return density->is_thinned && is_in_reach ? kept_of(cap, density->in_all) : cap;
}

/* The births of one clock's rates: how many a cycle has, and how many are alive together. */
typedef struct Flow {
    double births, crowd;
} Flow;

static Flow flow_of(const EmitterPlan *plan, double parent_life) {
    const TimingPlan *timing = &plan->timing;
    const bool follows = plan_has_parent(plan) && plan->family.trigger == TRIGGER_ALIVE;
    const double rate = timing->kept_share *
                        (larger(timing->rate.most, 0) +
                         (timing->rate_per_distance.most > 0) * LIKELY_CARRIED_RATE),
                 clock = smaller(follows ? parent_life : INFINITY, LIKELY_SECONDS),
                 cycle = smaller(timing->duration.most, clock),
                 life = plan->forecast.recycles ? INFINITY : plan->forecast.life;
    return (Flow){rate * cycle, rate * smaller(life, timing->loop ? clock : cycle)};
}

/* The share of a cycle's births that are kept, or NAN if it has none. */
static double share_of_cycle(const Density *density, const TimingPlan *timing, Flow flow) {
    double asked = flow.births + timing->min_particles,
           kept = flow.births * density->of_flow + density_of_burst(density, timing->min_particles);
    for (uint32_t i = 0; i < timing->burst_count; i++) {
        const double count = ceil(larger(timing->bursts[i].count.most, 0) * timing->kept_share);
        asked += count;
        kept += density_of_burst(density, count);
    }
    return asked > 0 ? kept / asked : NAN;
}

Density density_choose(const EmitterPlan *plan, double asked, double inherited,
                       double parent_life) {
    const Density whole = {inherited < 1, 1, 1, 1, (float)inherited};
    /* A ribbon's points are its shape. */
    if (plan->look.connect || asked >= inherited * NEARLY_ONE) return whole;
    const Flow flow = flow_of(plan, parent_life);
    const double least = larger(FEWEST_KEPT / larger(plan->timing.max_particles, 1), LEAST_SHARE),
                 share = smaller(larger(asked / inherited, least), 1);
    Density density = {.is_thinned = true,
                       .of_bursts = (float)share,
                       .of_flow =
                           (float)larger(share, FEWEST_KEPT / larger(flow.crowd, FEWEST_KEPT))};
    const double own = share_of_cycle(&density, &plan->timing, flow);
    /* What only the host fires may well come one at a time, so its children are thinned instead. */
    if (isnan(own) && !plan->forecast.is_respawned && plan->family.first_child != MODEL_NONE)
        return whole;
    density.of_own = (float)(isnan(own) ? share : own);
    density.in_all = (float)larger(inherited * density.of_own, LEAST_SHARE);
    return density;
}

/* ---- Births ---- */

static uint32_t mirror_bits(uint32_t word) {
    word = __builtin_bswap32(word);
    word = (word & 0x0F0F0F0FU) << 4 | (word >> 4 & 0x0F0F0F0FU);
    word = (word & 0x33333333U) << 2 | (word >> 2 & 0x33333333U);
    return (word & 0x55555555U) << 1 | (word >> 1 & 0x55555555U);
}

bool density_keeps(double share, uint64_t index) {
    return (double)mirror_bits((uint32_t)index) < share * 0x1p32;
}

/* Every second birth, as a series of its own, whose numbers follow on as an even placement needs.
 * Its ids differ from those of the whole series, some of which may still be alive. */
static BirthSeries halve(BirthSeries series) {
    series.id = hash_combine(series.id, 0);
    series.first = (series.first + 1) / 2;
    series.end = (series.end + 1) / 2;
    series.spacing *= 2;
    return series;
}

static void each_run_of_flow(double share, const Cycle *cycle, BirthSeries run,
                             SeriesVisitor *visit, void *context) {
    while (share <= 0.5 && run.first < run.end) {
        run = halve(run);
        share *= 2;
    }
    for (const uint64_t end = run.end; run.first < end; run.first = run.end + 1) {
        run.end = share < 1 ? run.first : end;
        while (run.end < end && density_keeps(share, run.end)) run.end++;
        if (run.end > run.first) visit(context, cycle, &run);
    }
}

void density_each_series(const Density *density, const Cycle *cycle, const BirthSeries *series,
                         SeriesVisitor *visit, void *context) {
    if (series->group == 0) {
        each_run_of_flow(density->of_flow, cycle, *series, visit, context);
        return;
    }
    const double count = density_of_burst(density, (double)series->group);
    const BirthSeries fewer = series_at_once(series->id, (uint64_t)count, series->start);
    visit(context, cycle, &fewer);
}
