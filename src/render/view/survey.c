#include "render/view/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOMENTS = 40, EXTRA_MOMENTS = 16 };

/* Of each moment's samples, some go to the emitters by their sizes, and some to all alike. */
enum { SAMPLES_BY_SIZE = 768, SAMPLES_FOR_ALL = 256 };

/* How many points may stand for each mesh, and for all of a batch's. */
enum { MOST_MESH_POINTS = 64, MESH_POINTS_A_BATCH = 4096 };

/* Particles and trail points. The limit holds where the thinning misjudges an effect. */
enum { FEWEST_PARTICLES = 250, MOST_PARTICLES = 16000, PARTICLE_LIMIT = 100000 };
enum {
    LIMIT_AN_EMITTER = 256
}; /* more, since thinning leaves each a particle or two, with trails */

static const double whole_work = 1.2e7, emitter_work = 256; /* particle-steps */
static const double ticks_a_second = 60, golden_step = 0.6180339887498949;

/* What may be lost on each side, of all that is seen and of any one emitter. */
static const double stray_share = 0.004, emitter_stray_share = 0.15;

/* A sprite, a ribbon segment or a point of a mesh. Its weight is how noticeable it is. */
typedef struct Sample {
    vec3 centre;
    float radius, weight;
    float key; /* for sorting */
    uint32_t emitter;
    bool is_first_sight; /* from the first moment at which its emitter was seen */
} Sample;

typedef struct SurveyedEmitter {
    double weight, lost; /* of all its samples, and of those beyond a side */
    bool is_crowd;       /* it has had more than one particle at once */

    /* These describe the present moment. */
    size_t entries;
    double step, due; /* each entry adds the first to the second, and is sampled when that is 1 */
    bool is_new;
} SurveyedEmitter;

static float alpha_of(const mote_batch *batch, size_t index) {
    return batch->alpha ? batch->alpha[index] : (float)(batch->color[index] >> 24) / UINT8_MAX;
}

float survey_corners(const mote_batch *batch, size_t index, vec3 corners[4]) {
    if (batch->corners) {
        const mote_vertex *segment = &batch->corners[4 * index];
        for (int k = 0; k < 4; k++) vector_to(segment[k].position, corners[k]);
        return (segment[0].color.alpha + segment[3].color.alpha) / 2;
    }
    vec3 centre = {batch->x[index], batch->y[index], batch->z[index]};
    vec3 right;
    vec3 up;
    vector_to(batch->view_right, right);
    vector_to(batch->view_up, up);
    for (int axis = 0; axis < 3; axis++) {
        float across = batch->size ? right[axis] * batch->size[index] : batch->right[axis][index];
        float along = batch->size ? up[axis] * batch->size[index] : batch->up[axis][index];
        for (int k = 0; k < 4; k++)
            corners[k][axis] =
                centre[axis] + ((k & 1 ? across : -across) + (k & 2 ? along : -along)) / 2;
    }
    return alpha_of(batch, index);
}

void survey_mesh_point(const mote_batch *batch, size_t index, mote_vector point, vec3 place) {
    const float *origin[3] = {batch->x, batch->y, batch->z};
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = origin[axis][index] + point.x * batch->right[axis][index] +
                      point.y * batch->up[axis][index] + point.z * batch->front[axis][index];
    }
}

void survey_mesh_vertex(const mote_batch *batch, size_t index, size_t vertex, vec3 place) {
    const mote_mesh *mesh = batch->mesh;
    survey_mesh_point(batch, index, mesh->geometry.vertices[vertex].position, place);
    if (!mesh->ends) return;
    size_t morph = (size_t)batch->material->value_index[MOTE_VALUE_MORPH];
    vec3 end;
    survey_mesh_point(batch, index, mesh->ends[vertex].position, end);
    glm_vec3_lerp(place, end,
                  batch->values[morph * batch->value_stride + index * batch->entry_stride], place);
}

static Sample sample_quad(const mote_batch *batch, size_t index) {
    vec3 corners[4];
    float alpha = survey_corners(batch, index, corners);
    float width = glm_vec3_distance(corners[0], corners[1]);
    float height = glm_vec3_distance(corners[0], corners[2]);
    Sample sample = {.radius = fmaxf(width, height) / 2, .weight = alpha * sqrtf(width * height)};
    glm_vec3_center(corners[0], corners[3], sample.centre);
    return sample;
}

/* A mesh may be flat, hollow or far from its origin, so it is known by some of its vertices. */
static size_t points_an_entry(const mote_batch *batch) {
    if (!batch->mesh || batch->count > MESH_POINTS_A_BATCH) return 1;
    return (size_t)fmin((double)MESH_POINTS_A_BATCH / (double)batch->count, MOST_MESH_POINTS);
}

/* `turn` tells the samples apart, and spreads them over the vertices. */
static Sample sample_mesh(const mote_batch *batch, size_t index, size_t turn) {
    const mote_mesh *mesh = batch->mesh;
    vec3 low;
    vec3 high;
    survey_mesh_point(batch, index, mesh->low, low);
    survey_mesh_point(batch, index, mesh->high, high);
    Sample sample = {.weight = alpha_of(batch, index) * glm_vec3_distance(low, high) /
                               (float)(2 * points_an_entry(batch))};
    double vertex = fmod((double)turn * golden_step, 1) * (double)mesh->geometry.vertex_count;
    survey_mesh_vertex(batch, index, (size_t)vertex, sample.centre);
    return sample;
}

static void add_sample(Survey *survey, const mote_batch *batch, size_t index, double stands_for) {
    SurveyedEmitter *emitter = &survey->emitters[batch->emitter];
    Sample sample =
        batch->mesh ? sample_mesh(batch, index, survey->count) : sample_quad(batch, index);
    sample.weight *= (float)stands_for;
    sample.emitter = (uint32_t)batch->emitter;
    sample.is_first_sight = emitter->is_new;
    if (!isfinite(sample.weight) || sample.weight <= 0) return;
    emitter->weight += sample.weight;
    survey->samples[survey->count++] = sample;
}

static size_t most_samples_a_moment(const Survey *survey) {
    return SAMPLES_BY_SIZE + SAMPLES_FOR_ALL + 2 * survey->emitter_count;
}

/* Each moment starts at another phase, or the same segment of every trail might be picked. */
static void share_out_samples(Survey *survey, const mote_instance *instance,
                              const mote_batch *batches, int moment) {
    size_t total = 0;
    for (size_t i = 0; i < survey->emitter_count; i++) survey->emitters[i].entries = 0;
    for (const mote_batch *batch = batches; batch; batch = batch->next) {
        survey->emitters[batch->emitter].entries += batch->count * points_an_entry(batch);
        total += batch->count * points_an_entry(batch);
    }
    double least = fmax((double)SAMPLES_FOR_ALL / (double)survey->emitter_count, 1);
    for (size_t i = 0; i < survey->emitter_count; i++) {
        SurveyedEmitter *emitter = &survey->emitters[i];
        if (emitter->entries == 0) continue;
        emitter->step = fmin(SAMPLES_BY_SIZE / (double)total + least / (double)emitter->entries, 1);
        emitter->due = fmod(moment * golden_step, 1);
        emitter->is_new = emitter->weight == 0;
        emitter->is_crowd =
            emitter->is_crowd || mote_thinning(instance, i) > 1 || mote_count(instance, i).live > 1;
    }
}

static void sample_batches(Survey *survey, const mote_instance *instance, const mote_batch *batch) {
    for (; batch; batch = batch->next) {
        SurveyedEmitter *emitter = &survey->emitters[batch->emitter];
        double stands_for = mote_thinning(instance, batch->emitter) / emitter->step;
        size_t points = points_an_entry(batch);
        for (size_t point = 0; point < batch->count * points; point++) {
            emitter->due += emitter->step;
            if (emitter->due < 1) continue;
            emitter->due -= 1;
            add_sample(survey, batch, point / points, stands_for);
        }
    }
}

/* A survey that is under way. */
typedef struct Surveyor {
    Survey *survey;
    mote_instance *instance;
    const mote_view *view;
    double slice_work, work_left;
    int moments; /* so far */
} Surveyor;

/* Seeks, unless that would use up the work that is left. */
static bool seek_within(Surveyor *surveyor, double time) {
    if (surveyor->work_left <= 0 || mote_seek_begin(surveyor->instance, time) != MOTE_OK)
        return false;
    for (double progress = 0; surveyor->work_left > 0;) {
        if (mote_seek_continue(surveyor->instance, surveyor->slice_work, &progress) != MOTE_OK)
            return false;
        if (progress >= 1) return true;
        surveyor->work_left -= surveyor->slice_work;
    }
    return false;
}

static bool visit(Surveyor *surveyor, double time) {
    const mote_batch *batches = NULL;
    if (!seek_within(surveyor, time) ||
        mote_draw(surveyor->instance, surveyor->view, &batches) != MOTE_OK)
        return false;
    share_out_samples(surveyor->survey, surveyor->instance, batches, surveyor->moments++);
    sample_batches(surveyor->survey, surveyor->instance, batches);
    return true;
}

/* A brief emitter can fall between two moments, so it is looked for just after it starts. */
static void visit_the_unseen(Surveyor *surveyor, double length) {
    const int last_moment = surveyor->moments + EXTRA_MOMENTS;
    for (size_t i = 0; i < surveyor->survey->emitter_count && surveyor->moments < last_moment;
         i++) {
        mote_span span;
        if (surveyor->survey->emitters[i].weight > 0 ||
            mote_spans(surveyor->instance, i, 0, length, &span, 1) == 0)
            continue;
        if (!visit(surveyor, fmax(span.from, 0) + 1 / ticks_a_second)) return;
    }
}

/* Surveys afresh, with an instance thinned to `size`, and returns the work that took. The moments
 * lie closer together at the start, where a flash may be over in a blink. */
static double survey_thinned(Survey *survey, const SurveyRequest *request, double size) {
    mote_instance_options options = request->options;
    options.thinned_to = (size_t)size;
    options.max_particles = PARTICLE_LIMIT + LIMIT_AN_EMITTER * survey->emitter_count;
    options.defers_replays = true; /* so that a prewarm counts as work */
    /* Work is counted in whole slices, so each must hold a few ticks. */
    Surveyor surveyor = {.survey = survey,
                         .view = &request->view,
                         .slice_work = fmax(4 * size, emitter_work * (double)survey->emitter_count),
                         .work_left = whole_work};
    if (mote_instance_create(request->effect, &options, &surveyor.instance) != MOTE_OK)
        return whole_work;
    survey->count = 0;
    memset(survey->emitters, 0, survey->emitter_count * sizeof *survey->emitters);
    for (int moment = 0; moment < MOMENTS; moment++) {
        if (!visit(&surveyor, request->length * pow((moment + 0.25) / (MOMENTS - 0.5), 1.5))) break;
    }
    visit_the_unseen(&surveyor, request->length);
    mote_instance_free(surveyor.instance);
    return whole_work - surveyor.work_left;
}

/* A very thin survey shows what the effect costs, prewarm and all, and so how full a one can be. */
Survey survey_effect(const SurveyRequest *request) {
    Survey survey = {0};
    while (mote_effect_emitter(request->effect, survey.emitter_count)) survey.emitter_count++;
    survey.samples =
        calloc((MOMENTS + EXTRA_MOMENTS) * most_samples_a_moment(&survey), sizeof(Sample));
    survey.emitters = calloc(survey.emitter_count + 1, sizeof(SurveyedEmitter));
    if (!survey.samples || !survey.emitters) return survey;
    double growth = whole_work / 2 / fmax(survey_thinned(&survey, request, FEWEST_PARTICLES), 1);
    if (growth > 2)
        survey_thinned(&survey, request, fmin(FEWEST_PARTICLES * growth, MOST_PARTICLES));
    return survey;
}

void survey_free(Survey *survey) {
    free(survey->samples);
    free(survey->emitters);
}

static int by_falling_key(const void *a, const void *b) {
    float first = ((const Sample *)a)->key;
    float second = ((const Sample *)b)->key;
    return (first < second) - (first > second);
}

/* A lone particle may fly off as any stray does, but the place where it starts is kept. */
static bool emitter_can_spare(SurveyedEmitter *emitter, const Sample *sample) {
    emitter->lost += sample->weight;
    return emitter->is_crowd ? emitter->lost <= emitter_stray_share * emitter->weight
                             : !sample->is_first_sight;
}

float survey_reach(Survey *survey, vec3 direction, float thickness) {
    double total = 0;
    for (size_t i = 0; i < survey->count; i++) {
        Sample *sample = &survey->samples[i];
        sample->key = glm_vec3_dot(sample->centre, direction) + thickness * sample->radius;
        total += sample->weight;
    }
    for (size_t i = 0; i < survey->emitter_count; i++) survey->emitters[i].lost = 0;
    qsort(survey->samples, survey->count, sizeof(Sample), by_falling_key);
    const Sample *sample = survey->samples;
    for (double lost = 0; sample + 1 < survey->samples + survey->count; sample++) {
        lost += sample->weight;
        if (lost > stray_share * total ||
            !emitter_can_spare(&survey->emitters[sample->emitter], sample))
            break;
    }
    return sample->key;
}

float survey_extent(Survey *survey, vec3 axis) {
    vec3 opposite;
    glm_vec3_negate_to(axis, opposite);
    return fmaxf(survey_reach(survey, axis, 0) + survey_reach(survey, opposite, 0), 0);
}
