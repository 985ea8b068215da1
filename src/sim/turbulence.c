#include "sim/turbulence.h"

#include "base/random.h"
#include "plan/plan.h"

#define GOLDEN_ANGLE 137.50776405003785

/* At frequency 1 the longest wave is three units long and each next one this much shorter, so the
 * eddies, which are half a wave across, are around one unit. */
#define LOWEST_WAVE_NUMBER (1.0 / 3)
#define WAVE_NUMBER_STEP 1.135

/* Shorter waves are weaker, much as in real turbulence. */
#define STRENGTH_STEP 0.93

/* The root mean square of the kernels' wave profile, x (1/2 - |x|) from -1/2 to 1/2. */
#define PROFILE_RMS (0.09128709291752768 / 2)

enum { DRAW_HEADING, DRAW_TWIST, DRAW_PHASE, DRAW_RATE, DRAWS_PER_WAVE };

/* Spread over a half sphere, or a half circle, in an order that does not follow the wavelength. */
static Vector wave_heading(int index, double jitter, bool flat) {
    const double place = ((index * 5) % TURBULENCE_WAVES + jitter) / TURBULENCE_WAVES;
    const double angle = flat ? 180 * place : GOLDEN_ANGLE * index + 60 * jitter;
    const double height = flat ? 0 : place, across = sqrt(1 - height * height);
    return (Vector){across * cosine_of_degrees(angle), across * sine_of_degrees(angle), height};
}

/* The twists are spread evenly too, so that no axis gets more than its share of the push. */
static Vector wave_push(Vector heading, int index, double jitter, bool flat) {
    const Vector level = vector_unit((Vector){-heading.y, heading.x, 0}, (Vector){1, 0, 0});
    if (flat) return level;
    const double twist = 45 + 90 * index + 40 * (jitter - 0.5);
    return vector_add_scaled(vector_scale(level, cosine_of_degrees(twist)),
                             vector_cross(heading, level), sine_of_degrees(twist));
}

/* From the force's full name. */
static uint32_t key_of(const Program *design, const ModelForce *force, uint64_t seed) {
    const char *scope_name = design->model->scopes[force->scope].name;
    uint64_t hash = hash_combine(seed, design->scopes[force->scope].seed);
    if (scope_name) hash = hash_text(hash_text(hash, scope_name), ".");
    return (uint32_t)hash_text(hash, force->name);
}

void turbulence_create(Turbulence *field, const Program *design, uint32_t force, uint64_t seed) {
    const ModelForce *source = &design->model->forces[force];
    const ScopePlan *scope = &design->scopes[source->scope];
    const bool flat = design->model->scopes[source->scope].flat;
    const uint32_t key = key_of(design, source, seed);
    double power = 0, strength = 1, number = source->frequency * LOWEST_WAVE_NUMBER;
    for (int i = 0; i < TURBULENCE_WAVES; i++) power = 1 + power * STRENGTH_STEP * STRENGTH_STEP;
    field->loop_ticks = design->loop_ticks;
    for (int i = 0; i < TURBULENCE_WAVES; i++) {
        const uint32_t slot = (uint32_t)i * DRAWS_PER_WAVE;
        const Vector heading = wave_heading(i, random_share(key, slot + DRAW_HEADING), flat);
        const Vector push = wave_push(heading, i, random_share(key, slot + DRAW_TWIST), flat);
        vector_store(vector_scale(heading, number), field->waves[i].number);
        vector_store(vector_scale(push, strength / (sqrt(power) * PROFILE_RMS)),
                     field->waves[i].push);

        double rate =
            source->evolve * (0.25 + 0.5 * random_share(key, slot + DRAW_RATE)) / design->tick_rate;
        if (design->loop_ticks > 0)
            rate = floor(rate * (double)design->loop_ticks + 0.5) / (double)design->loop_ticks;
        field->phase_rate[i] = i % 2 ? rate : -rate;
        field->first_phase[i] = random_share(key, slot + DRAW_PHASE) -
                                field->phase_rate[i] * scope->start * design->tick_rate;
        strength *= STRENGTH_STEP;
        number *= WAVE_NUMBER_STEP;
    }
    field->reach = (float)smaller(0x1p21 / number, 1e6);
}

void turbulence_set_tick(Turbulence *field, int64_t tick) {
    if (field->loop_ticks > 0) tick = floor_remainder(tick, field->loop_ticks);
    for (int i = 0; i < TURBULENCE_WAVES; i++) {
        const double phase = field->first_phase[i] + field->phase_rate[i] * ((double)tick - 0.5);
        field->waves[i].phase = (float)(phase - floor(phase));
    }
}
