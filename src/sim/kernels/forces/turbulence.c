/* Curl noise, as a sum of plane waves that each push across their own direction of travel.
 *
 * Such a wave is the curl of another, so the sum has no sources or sinks, and particles swirl
 * without bunching. It needs no lattice and no table look-up, and it evolves by sliding each wave,
 * which a loop can make periodic exactly. The field's root-mean-square length is 1. */
#include "base/random.h"
#include "sim/kernels/forces/force.h"

enum { WAVES = 12 };

#define GOLDEN_ANGLE 137.50776405003785

/* At frequency 1 the longest wave is three units long and each next one this much shorter, so the
 * eddies, which are half a wave across, are around one unit. */
#define LOWEST_WAVE_NUMBER (1.0 / 3)
#define WAVE_NUMBER_STEP 1.135

/* Shorter waves are weaker, much as in real turbulence. */
#define STRENGTH_STEP 0.93

/* The root mean square of a wave's profile, x (1/2 - |x|) from -1/2 to 1/2. */
#define PROFILE_RMS (0.09128709291752768 / 2)

typedef struct Wave {
    float number[3]; /* turns of phase for each unit along x, y and z */
    float push[3];   /* for a profile that peaks at 1/16 */
    float phase;     /* turns, in the middle of the present tick */
} Wave;

typedef struct Turbulence {
    Wave waves[WAVES];
    float reach; /* beyond this a float cannot hold a phase, so the field stops changing */
    double first_phase[WAVES];
    double phase_rate[WAVES]; /* turns a tick */
    int64_t loop_ticks;
} Turbulence;

enum { RANDOM_HEADING, RANDOM_TWIST, RANDOM_PHASE, RANDOM_RATE, RANDOMS_PER_WAVE };

/* The headings are spread over a half sphere, or a half circle, in an order that does not follow
 * the wavelength. */
static Vector wave_heading(int index, double jitter, bool is_2d) {
    const double share = ((index * 5) % WAVES + jitter) / WAVES;
    const double angle = is_2d ? 180 * share : GOLDEN_ANGLE * index + 60 * jitter;
    const double height = is_2d ? 0 : share, across = sqrt(1 - height * height);
    return (Vector){across * cosine_of_degrees(angle), across * sine_of_degrees(angle), height};
}

/* The twists are spread evenly too, so that no axis gets more than its share of the push. */
static Vector wave_direction(Vector heading, int index, double jitter, bool is_2d) {
    const Vector level = vector_unit((Vector){-heading.y, heading.x, 0}, VECTOR_X);
    if (is_2d) return level;
    return vector_spoke(level, vector_cross(heading, level), 45 + 90 * index + 40 * (jitter - 0.5));
}

/* The key of the field's random numbers comes from the force's full name. */
static uint32_t random_key(const ForcePlan *force, uint64_t seed) {
    uint64_t hash = hash_combine(seed, force->scope->seed);
    if (force->scope->name) hash = hash_text(hash_text(hash, force->scope->name), ".");
    return (uint32_t)hash_text(hash, force->keys.name);
}

static void prepare(const Force *force, const EffectPlan *effect, uint64_t seed) {
    Turbulence *field = force->state;
    const ModelForce *keys = &force->plan->keys;
    const ScopePlan *scope = force->plan->scope;
    const uint32_t key = random_key(force->plan, seed);
    double power = 0, strength = 1, number = keys->frequency * LOWEST_WAVE_NUMBER;
    for (int i = 0; i < WAVES; i++) power = 1 + power * STRENGTH_STEP * STRENGTH_STEP;
    field->loop_ticks = effect->loop_ticks;
    for (int i = 0; i < WAVES; i++) {
        float randoms[RANDOMS_PER_WAVE];
        for (uint32_t j = 0; j < RANDOMS_PER_WAVE; j++)
            randoms[j] = random_share(key, (uint32_t)i * RANDOMS_PER_WAVE + j);
        const Vector heading = wave_heading(i, randoms[RANDOM_HEADING], scope->is_2d);
        const Vector direction = wave_direction(heading, i, randoms[RANDOM_TWIST], scope->is_2d);
        vector_store(vector_scale(heading, number), field->waves[i].number);
        vector_store(vector_scale(direction, strength / (sqrt(power) * PROFILE_RMS)),
                     field->waves[i].push);

        double rate = keys->evolve * (0.25 + 0.5 * randoms[RANDOM_RATE]) / effect->tick_rate;
        if (effect->loop_ticks > 0)
            rate = floor(rate * (double)effect->loop_ticks + 0.5) / (double)effect->loop_ticks;
        field->phase_rate[i] = i % 2 ? rate : -rate;
        field->first_phase[i] =
            randoms[RANDOM_PHASE] - field->phase_rate[i] * scope->start * effect->tick_rate;
        strength *= STRENGTH_STEP;
        number *= WAVE_NUMBER_STEP;
    }
    field->reach = (float)smaller(0x1p21 / number, 1e6);
}

static void begin_tick(const Force *force, int64_t tick) {
    Turbulence *field = force->state;
    if (field->loop_ticks > 0) tick = floor_remainder(tick, field->loop_ticks);
    for (int i = 0; i < WAVES; i++) {
        const double phase = field->first_phase[i] + field->phase_rate[i] * ((double)tick - 0.5);
        field->waves[i].phase = (float)(phase - floor(phase));
    }
}

/* In turns, from -1/2 to 1/2. `point` must be within the field's reach. */
WIDE_INLINE Wide wave_phase(const Wave *wave, Wide3 point) {
    return wide_off_whole((point.x * wave->number[0] + point.y * wave->number[1]) +
                          (point.z * wave->number[2] + wave->phase));
}

/* Two parabolas stand for a sine: any profile at all keeps the field free of sources. */
WIDE_INLINE Wide3 wave_push(const Wave *wave, Wide phase) {
    return wide3_scale(wide3_splat(wave->push), phase * (0.5F - wide_abs(phase)));
}

static void push(const Force *force, Wide3 *restrict offsets, size_t vectors,
                 Wide3 *restrict pushes) {
    const Turbulence *restrict field = force->state;
    Wide phases[FORCE_MOST_VECTORS][WAVES];
    for (size_t i = 0; i < vectors; i++) {
        const Wide3 point = wide3_clamp(offsets[i], field->reach);
#pragma GCC unroll 12
        for (int j = 0; j < WAVES; j++) phases[i][j] = wave_phase(&field->waves[j], point);
    }
    for (size_t i = 0; i < vectors; i++) {
        Wide3 sum = wave_push(&field->waves[0], phases[i][0]);
#pragma GCC unroll 12
        for (int j = 1; j < WAVES; j++)
            sum = wide3_add(sum, wave_push(&field->waves[j], phases[i][j]));
        pushes[i] = sum;
    }
}

const ForceKind FORCE_KIND(FORCE_TURBULENCE) = {.push = push,
                                                .outline = force_outline_sphere,
                                                .state_bytes = sizeof(Turbulence),
                                                .prepare = prepare,
                                                .begin_tick = begin_tick};
