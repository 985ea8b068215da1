#include "app/player/playback/activity.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "app/system/os.h"

enum { BINS_PER_PAGE = 512, MOST_PARTICLES = 10000 };

/* A page of up to a minute is looked at on every tick, so that it misses no flash. */
enum { MOST_LOOKS_PER_BIN = 8 };

#define LONGEST_SECONDS 10.0 /* of real time, after which the rest is left unmeasured */
#define SEEK_WORK 1e5        /* particle-steps between looks at whether to stop */
#define AGE_SLACK 1e-4

typedef struct Measurement {
    atomic_bool is_cancelled;
    double deadline;
    mote_instance *instance;
    bool has_children;
    int looks_per_bin;
    Activity activity;
} Measurement;

static unsigned char *bins_of(const Activity *activity, size_t emitter) {
    return activity->kinds + emitter * activity->bin_count;
}

static double bin_start(const Activity *activity, size_t bin) {
    return activity->from + (double)bin * activity->bin_seconds;
}

TimeRange activity_reach(const Activity *activity) {
    return (TimeRange){activity->from, bin_start(activity, activity->measured)};
}

bool activity_next(const Activity *activity, size_t emitter, ActivityKind kind, size_t *bin,
                   TimeRange *times) {
    if (emitter >= activity->emitter_count) return false;
    const unsigned char *kinds = bins_of(activity, emitter);
    while (*bin < activity->measured && !(kinds[*bin] & kind)) ++*bin;
    const size_t first = *bin;
    while (*bin < activity->measured && kinds[*bin] & kind) ++*bin;
    *times = (TimeRange){bin_start(activity, first), bin_start(activity, *bin)};
    return *bin > first;
}

/* ---- On the task's thread ---- */

static bool may_go_on(const Measurement *measurement) {
    return !measurement->is_cancelled && os_seconds() < measurement->deadline;
}

static double look_seconds(const Measurement *measurement) {
    return measurement->activity.bin_seconds / measurement->looks_per_bin;
}

/* One that is born at the very end of a bin belongs to the next. */
static void note_birth(void *user, const mote_particle *particle) {
    const Measurement *measurement = user;
    const Activity *activity = &measurement->activity;
    if (particle->age > AGE_SLACK && particle->age <= look_seconds(measurement) + AGE_SLACK)
        bins_of(activity, particle->emitter)[activity->measured] |= ACTIVITY_BIRTHS;
}

static bool measure_bin(Measurement *measurement) {
    const Activity *activity = &measurement->activity;
    mote_instance *instance = measurement->instance;
    for (int look = 0; look < measurement->looks_per_bin; look++) {
        for (size_t emitter = 0; emitter < activity->emitter_count; emitter++) {
            if (mote_count(instance, emitter).live > 0)
                bins_of(activity, emitter)[activity->measured] |= ACTIVITY_ALIVE;
        }
        /* A long step goes a tick at a time, so that it can be given up. */
        for (double left = look_seconds(measurement); left > 1e-9;) {
            const double step = fmin(left, 1.0 / TICKS_PER_SECOND);
            if (!may_go_on(measurement) || mote_advance(instance, step) != MOTE_OK) return false;
            left -= step;
        }
        if (measurement->has_children) mote_each_particle(instance, note_birth, measurement);
    }
    return true;
}

static void measure(void *data) {
    Measurement *measurement = *(Measurement **)data;
    Activity *activity = &measurement->activity;
    mote_status status = mote_seek_begin(measurement->instance, activity->from);
    for (double progress = 0; status == MOTE_OK && progress < 1 && may_go_on(measurement);)
        status = mote_seek_continue(measurement->instance, SEEK_WORK, &progress);
    while (status == MOTE_OK && activity->measured < activity->bin_count &&
           measure_bin(measurement))
        activity->measured++;
    mote_instance_free(measurement->instance);
    measurement->instance = NULL;
}

/* ---- On the window's thread ---- */

static void free_measurement(ActivityMeter *meter) {
    if (meter->measurement) {
        mote_instance_free(meter->measurement->instance);
        free(meter->measurement->activity.kinds);
    }
    free(meter->measurement);
    task_release(meter->task);
    meter->measurement = NULL;
    meter->task = NULL;
}

/* An endless effect has its next page measured too, so that its lanes never go blank. */
static bool prepare(Measurement *measurement, const Playback *playback, TimeRange page) {
    Activity *activity = &measurement->activity;
    const double ticks = fmax(ceil((page.to - page.from) * TICKS_PER_SECOND - 1e-6), 1);
    const double ticks_per_bin = ceil(ticks / BINS_PER_PAGE);
    const size_t pages = mote_instance_settings(playback->instance)->endless ? 2 : 1;
    *activity = (Activity){.from = page.from,
                           .bin_seconds = ticks_per_bin / TICKS_PER_SECOND,
                           .bin_count = pages * (size_t)ceil(ticks / ticks_per_bin)};
    measurement->looks_per_bin = (int)fmin(ticks_per_bin, MOST_LOOKS_PER_BIN);
    measurement->deadline = os_seconds() + LONGEST_SECONDS;
    for (; mote_effect_emitter(playback->effect, activity->emitter_count);
         activity->emitter_count++) {
        mote_span span = {0};
        mote_spans(playback->instance, activity->emitter_count, 0, page.to + page.to, &span, 1);
        measurement->has_children |= span.is_forecast;
    }
    activity->kinds = calloc(activity->emitter_count + 1, activity->bin_count);

    mote_instance_options options = playback->options;
    options.thinned_to = MOST_PARTICLES;
    options.threads = 1;
    const SeekGoal goal = {playback->effect, &options, &playback->tuning, 0};
    return activity->kinds && seeker_create_instance(&goal, &measurement->instance) == MOTE_OK;
}

static void start(ActivityMeter *meter, const Playback *playback) {
    meter->variant = playback->variant;
    meter->page = playback_page(playback);
    meter->measurement = calloc(1, sizeof *meter->measurement);
    if (meter->measurement && prepare(meter->measurement, playback, meter->page))
        meter->task = task_start(measure, (void *)&meter->measurement, sizeof(Measurement *));
    if (meter->task) return;
    free_measurement(meter);
    meter->activity.measured = 0;
}

static bool collect(ActivityMeter *meter) {
    if (!meter->task || !task_wait(meter->task, 0)) return false;
    const bool is_wanted = !meter->measurement->is_cancelled;
    if (is_wanted) {
        const Activity old = meter->activity;
        meter->activity = meter->measurement->activity;
        meter->measurement->activity = old;
    }
    free_measurement(meter);
    return is_wanted;
}

bool activity_meter_poll(ActivityMeter *meter, const Playback *playback) {
    const bool is_new = collect(meter);
    if (!playback->instance || playback_is_seeking(playback)) return is_new;
    const TimeRange page = playback_page(playback);
    if (meter->variant == playback->variant && meter->page.from == page.from &&
        meter->page.to == page.to)
        return is_new;
    if (meter->task) {
        meter->measurement->is_cancelled = true;
        meter->page = (TimeRange){0, 0};
    } else {
        start(meter, playback);
    }
    return is_new;
}

void activity_meter_free(ActivityMeter *meter) {
    if (meter->task) {
        meter->measurement->is_cancelled = true;
        task_wait(meter->task, INFINITY);
    }
    free_measurement(meter);
    free(meter->activity.kinds);
    *meter = (ActivityMeter){0};
}
