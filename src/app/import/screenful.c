#include "app/import/screenful.h"

#include "app/import/common/interval.h"

/* The survey must stay quick, since it is part of every reload. */
enum { SURVEY_PARTICLES = 20000, SURVEY_EMITTERS = 64, SURVEY_MOMENTS = 24, SURVEY_SECONDS = 8 };

enum { SCREEN = 720, LARGEST_FRAMED = 1000, SPRITES_TO_A_SCREEN = 5, GRID = 50 }; /* pixels */

typedef struct Survey {
    Interval reach[2];
    double sizes, count;
    double births[2], birth_weight; /* positions, weighted towards the youngest */
} Survey;

static void visit(void *user, const mote_particle *particle) {
    Survey *seen = user;
    if (particle->color.alpha < 0.05F || particle->size <= 0) return;
    const double at[2] = {particle->position.x, particle->position.y};
    const double youth = 1 / (particle->age + 0.01), weight = youth * youth * youth;
    for (int i = 0; i < 2; i++) {
        seen->reach[i] =
            (Interval){fmin(seen->reach[i].low, at[i]), fmax(seen->reach[i].high, at[i])};
        seen->births[i] += at[i] * weight;
    }
    seen->birth_weight += weight;
    seen->sizes += particle->size;
    seen->count++;
}

static mote_status take_survey(const mote_effect *effect, Survey *seen) {
    const mote_settings *settings = mote_effect_settings(effect);
    const double length =
        fmin(settings->endless ? settings->settled : settings->duration, SURVEY_SECONDS);
    mote_instance_options options = mote_instance_defaults();
    options.max_particles = SURVEY_PARTICLES;
    mote_instance *instance = NULL;
    mote_status status = mote_instance_create(effect, &options, &instance);
    for (int i = 0; i < SURVEY_MOMENTS && status == MOTE_OK; i++) {
        status = mote_advance(instance, length / SURVEY_MOMENTS);
        mote_each_particle(instance, visit, seen);
    }
    mote_instance_free(instance);
    return status;
}

const char *view_section(ImportJob *job, const mote_effect *effect) {
    Survey seen = {.reach = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}};
    if (mote_effect_emitter(effect, SURVEY_EMITTERS)) return "";
    if (take_survey(effect, &seen) == MOTE_ERROR_MEMORY) job_out_of_memory(job);
    if (seen.count == 0) return "";
    const double height =
        fmax(SCREEN, GRID * round(SPRITES_TO_A_SCREEN * seen.sizes / seen.count / GRID));
    const double extent = 2 * fmax(interval_reach(seen.reach[0]), interval_reach(seen.reach[1]));
    if (extent <= height * LARGEST_FRAMED / SCREEN || height > LIMIT_NUMBER) return "";

    double target[2];
    for (int i = 0; i < 2; i++) {
        /* Towards the middle of it all, as far as keeps the births in sight. */
        const Interval near = interval_around(seen.births[i] / seen.birth_weight, 0.35 * height);
        const double middle = fmin(fmax(interval_middle(seen.reach[i]), near.low), near.high);
        target[i] = GRID * round(middle / GRID) + 0.0;
        if (!(fabs(target[i]) <= LIMIT_NUMBER)) return "";
    }
    const bool centred = target[0] == 0 && target[1] == 0;
    return job_print(
        job, "\n[camera]\nheight          = %.0f  ; one screenful; particles fly further\n%s",
        height,
        centred ? "" : job_print(job, "target          = %.0f, %.0f\n", target[0], target[1]));
}
