#include "app/reference.h"

#include "app/run.h"
#include "mote.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CHANCE 5.0 /* standard errors of one sample; two samples differ by 1.4 of them */

enum { MOST_TIMES = 8, FEWEST_RUNS = 6, MOST_RUNS = 600 };

/* Besides the plain ones, some that tie two together, which a mirror image would get wrong. */
enum {
    X,
    Y,
    DISTANCE,
    SKEW,
    WIDTH,
    HEIGHT,
    RIGHT_X,
    RIGHT_Y,
    RIGHT_OUT,
    RIGHT_AROUND,
    RED,
    GREEN,
    BLUE,
    ALPHA,
    MEASURES
};

/* `floor` stands in for the deviation of a measure that hardly varies. */
static const struct {
    const char *name;
    double floor;
} measures[MEASURES] = {{"x", 4},
                        {"y", 4},
                        {"distance", 4},
                        {"skew", 4},
                        {"width", 1},
                        {"height", 1},
                        {"right x", 0.1},
                        {"right y", 0.1},
                        {"right outward", 0.1},
                        {"right around", 0.1},
                        {"red", 0.05},
                        {"green", 0.05},
                        {"blue", 0.05},
                        {"alpha", 0.05}};

struct ReferenceSample {
    size_t live, count, room;
    double live_squared; /* summed over the runs */
    double *values[MEASURES];
};

double reference_draw(uint64_t *random, double low, double high) {
    *random = *random * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(*random >> 11) / 0x1p53;
}

static void add_visible(ReferenceSample *sample, ReferenceSprite sprite) {
    if (sprite.width < 0.01 || sprite.height < 0.01 || sprite.color[3] < 0.5 / 255) return;
    const double distance = hypot(sprite.x, sprite.y), far = distance + 1;
    const double right_x = cos(sprite.rotation * REFERENCE_RADIANS);
    const double right_y = sin(sprite.rotation * REFERENCE_RADIANS);
    const double values[MEASURES] = {sprite.x,
                                     sprite.y,
                                     distance,
                                     sprite.x * sprite.y / far,
                                     sprite.width,
                                     sprite.height,
                                     right_x,
                                     right_y,
                                     (right_x * sprite.x + right_y * sprite.y) / far,
                                     (right_y * sprite.x - right_x * sprite.y) / far,
                                     sprite.color[0],
                                     sprite.color[1],
                                     sprite.color[2],
                                     sprite.color[3]};
    const bool grows = sample->count == sample->room;
    if (grows) sample->room = 2 * sample->room + 1024;
    for (int i = 0; i < MEASURES; i++) {
        double *room = sample->values[i];
        if (grows) room = realloc(room, sample->room * sizeof *room);
        if (!room) abort();
        sample->values[i] = room;
        room[sample->count] = values[i];
    }
    sample->count++;
}

void reference_add(ReferenceSample *sample, ReferenceSprite sprite) {
    sample->live++;
    for (int i = 0; i < 4; i++) sprite.color[i] = fmin(fmax(sprite.color[i], 0), 1);
    add_visible(sample, sprite);
}

static void add_batch(ReferenceSample *sample, const mote_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        ReferenceSprite sprite = {.x = batch->x[i], .y = batch->y[i]};
        if (batch->size) {
            sprite.width = sprite.height = batch->size[i];
        } else {
            const double right_x = batch->right[0][i], right_y = batch->right[1][i];
            sprite.width = hypot(right_x, right_y);
            sprite.height = hypot((double)batch->up[0][i], (double)batch->up[1][i]);
            sprite.rotation = atan2(right_y, right_x) / REFERENCE_RADIANS;
        }
        for (int c = 0; c < 4; c++) sprite.color[c] = (batch->color[i] >> 8 * c & 0xff) / 255.0;
        if (batch->alpha) sprite.color[3] = batch->alpha[i];
        add_visible(sample, sprite);
    }
}

/* Gives the number of runs. */
static unsigned play_converted(ReferenceTrial trial, ReferenceSample *const *samples) {
    mote_load_options loading = mote_load_defaults();
    loading.text = trial.converted;
    loading.text_size = strlen(trial.converted);
    mote_effect *effect = NULL;
    assert_int_equal(mote_effect_load("converted.ini", &loading, &effect, NULL), MOTE_OK);
    unsigned run = 0;
    for (size_t seen = 0; run < FEWEST_RUNS || (seen < trial.particles && run < MOST_RUNS); run++) {
        mote_instance_options options = mote_instance_defaults();
        options.has_seed = true;
        options.seed = run;
        mote_instance *instance = NULL;
        assert_int_equal(mote_instance_create(effect, &options, &instance), MOTE_OK);
        for (size_t i = 0; trial.milliseconds[i]; i++) {
            const double step = trial.milliseconds[i] / 1000.0 - mote_time(instance);
            const mote_batch *batch = NULL;
            assert_int_equal(mote_advance(instance, step), MOTE_OK);
            assert_int_equal(mote_draw(instance, NULL, &batch), MOTE_OK);
            for (; batch; batch = batch->next) add_batch(samples[i], batch);
            const size_t live = mote_count(instance, MOTE_ALL_EMITTERS).live;
            samples[i]->live += live;
            samples[i]->live_squared += (double)live * (double)live;
            seen += live;
        }
        mote_instance_free(instance);
    }
    mote_effect_free(effect);
    return run;
}

static int by_value(const void *first, const void *second) {
    const double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

/* The mean gap between like quantiles, which is the earth mover's distance. */
static const char *compare_measure(ReferenceSample *want, ReferenceSample *got, int measure,
                                   double tolerance) {
    double *wanted = want->values[measure], *found = got->values[measure];
    qsort(wanted, want->count, sizeof *wanted, by_value);
    qsort(found, got->count, sizeof *found, by_value);
    double gap = 0, mean = 0, found_mean = 0, square = 0;
    const double count = (double)want->count;
    for (size_t i = 0; i < want->count; i++) {
        const double other = found[(2 * i + 1) * got->count / (2 * want->count)];
        gap += fabs(wanted[i] - other) / count;
        mean += wanted[i] / count;
        found_mean += other / count;
        square += wanted[i] * wanted[i] / count;
    }
    const double deviation = sqrt(fmax(square - mean * mean, 0));
    if (gap <= tolerance * (deviation + measures[measure].floor)) return "";
    return scratch_text(" %s is off by %.3g (mean %.4g for %.4g, deviation %.3g);",
                        measures[measure].name, gap, found_mean, mean, deviation);
}

static const char *compare_moment(ReferenceTrial trial, unsigned runs, ReferenceSample *want,
                                  ReferenceSample *got) {
    const double wanted = (double)want->live / runs, found = (double)got->live / runs;
    const double scatter = sqrt(fmax(got->live_squared / runs - found * found, 0) / runs);
    const char *faults = "";
    if (fabs(found - wanted) > 1.01 + wanted * trial.tolerance / 2 + CHANCE * scatter) {
        faults = scratch_text(" %.1f particles for %.1f;", found, wanted);
    }
    if (want->count < 4 * (size_t)runs) return faults; /* too few to have a distribution */
    if (got->count == 0) return " nothing is drawn;";
    /* Particles that share a cycle's draws are not independent of each other. */
    const double draws = strstr(trial.converted, "\nper_cycle") ? 4.0 * runs : (double)want->count;
    const double tolerance = trial.tolerance + CHANCE / sqrt(draws);
    for (int measure = 0; measure < (trial.skips_color ? RED : MEASURES); measure++) {
        if (measure == HEIGHT && trial.skips_height) continue;
        faults = scratch_text("%s%s", faults, compare_measure(want, got, measure, tolerance));
    }
    return faults;
}

const char *reference_compare(ReferenceTrial trial) {
    ReferenceSample wanted[MOST_TIMES] = {{0}}, found[MOST_TIMES] = {{0}};
    ReferenceSample *want[MOST_TIMES], *got[MOST_TIMES];
    for (size_t i = 0; i < MOST_TIMES; i++) {
        want[i] = &wanted[i];
        got[i] = &found[i];
    }
    ReferenceStepper *step = trial.source[0] == '<' ? reference_designer : reference_gdx;
    const unsigned runs = play_converted(trial, got);
    step(trial.source, runs, trial.milliseconds, want);
    const char *report = "";
    for (size_t i = 0; trial.milliseconds[i]; i++) {
        const char *faults = compare_moment(trial, runs, want[i], got[i]);
        if (*faults)
            report = scratch_text("%sat %d ms:%s\n", report, trial.milliseconds[i], faults);
        for (int measure = 0; measure < MEASURES; measure++) {
            free(wanted[i].values[measure]);
            free(found[i].values[measure]);
        }
    }
    return report;
}
