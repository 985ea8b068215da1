#include "app/import/screenful.h"

#include "app/import/common/interval.h"

/* The survey must stay quick, since it is part of every reload. */
enum { SURVEY_PARTICLES = 20000, SURVEY_EMITTERS = 64, SURVEY_MOMENTS = 24, SURVEY_SECONDS = 8 };

enum { SCREEN = 720, LARGEST_FRAMED = 1000, SPRITES_TO_A_SCREEN = 5, GRID = 50 }; /* pixels */

typedef struct Survey {
    Interval bounds[2]; /* of the visible particles, in x and y */
    double sizes, count;
    double births[2], birth_weight; /* the sum of positions, weighted towards the youngest */
} Survey;

static void survey_particle(void *user, const mote_particle *particle) {
    Survey *survey = user;
    if (particle->color.alpha < 0.05F || particle->size <= 0) return;
    const double at[2] = {particle->position.x, particle->position.y};
    const double youth = 1 / (particle->age + 0.01), weight = youth * youth * youth;
    for (int i = 0; i < 2; i++) {
        survey->bounds[i] =
            (Interval){fmin(survey->bounds[i].low, at[i]), fmax(survey->bounds[i].high, at[i])};
        survey->births[i] += at[i] * weight;
    }
    survey->birth_weight += weight;
    survey->sizes += particle->size;
    survey->count++;
}

static mote_status take_survey(const mote_effect *effect, Survey *survey) {
    const mote_settings *settings = mote_effect_settings(effect);
    const double length =
        fmin(settings->endless ? settings->settled : settings->duration, SURVEY_SECONDS);
    mote_instance_options options = mote_instance_defaults();
    options.max_particles = SURVEY_PARTICLES;
    mote_instance *instance = NULL;
    mote_status status = mote_instance_create(effect, &options, &instance);
    for (int i = 0; i < SURVEY_MOMENTS && status == MOTE_OK; i++) {
        status = mote_advance(instance, length / SURVEY_MOMENTS);
        mote_each_particle(instance, survey_particle, survey);
    }
    mote_instance_free(instance);
    return status;
}

const char *screenful_camera_section(ImportJob *job, const mote_effect *effect) {
    Survey survey = {.bounds = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}};
    if (mote_effect_emitter(effect, SURVEY_EMITTERS)) return "";
    if (take_survey(effect, &survey) == MOTE_ERROR_MEMORY) job_out_of_memory(job);
    if (survey.count == 0) return "";
    const double height =
        fmax(SCREEN, GRID * round(SPRITES_TO_A_SCREEN * survey.sizes / survey.count / GRID));
    const double extent =
        2 * fmax(interval_half_width(survey.bounds[0]), interval_half_width(survey.bounds[1]));
    if (extent <= height * LARGEST_FRAMED / SCREEN || height > LIMIT_NUMBER) return "";

    double target[2];
    for (int i = 0; i < 2; i++) {
        /* The camera moves towards the middle of the bounds, but keeps the births in sight. */
        const Interval near =
            interval_around(survey.births[i] / survey.birth_weight, 0.35 * height);
        const double middle = clamp(interval_middle(survey.bounds[i]), near.low, near.high);
        target[i] = GRID * round(middle / GRID) + 0.0;
        if (!(fabs(target[i]) <= LIMIT_NUMBER)) return "";
    }
    const bool centred = target[0] == 0 && target[1] == 0;
    return job_format(
        job, "\n[camera]\nheight          = %.0f  ; one screenful; particles fly further\n%s",
        height,
        centred ? "" : job_format(job, "target          = %.0f, %.0f\n", target[0], target[1]));
}
