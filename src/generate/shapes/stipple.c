/* Patches start as equal stretches of the table. Neighbours then trade samples, one for one, until
 * each is compact: Balzer's capacity-constrained form of Lloyd's relaxation. */
#include "generate/shapes/stipple.h"

#include "base/random.h"
#include "generate/shapes/points.h"

enum { PATCH_SAMPLES = 32, MOST_ROUNDS = 16, STEP_SIZES = 11, FIRST_STEP_SAMPLES = 512 };

typedef struct Sampler {
    const ShapeTable *table;
    const ShapeStretch *stretch;
    double spacing; /* of the samples' first shares */
} Sampler;

typedef struct Sample {
    Vector at;
    float first, second;
} Sample;

typedef struct Patch {
    Vector centre;
    double reach;   /* of its furthest sample */
    int last_trade; /* the round */
    Sample *samples;
} Patch;

static double squared_distance(Vector a, Vector b) {
    const Vector between = vector_subtract(a, b);
    return vector_dot(between, between);
}

static void measure_patch(Patch *patch) {
    Vector sum = VECTOR_ZERO;
    for (int i = 0; i < PATCH_SAMPLES; i++) sum = vector_add(sum, patch->samples[i].at);
    patch->centre = vector_scale(sum, 1.0 / PATCH_SAMPLES);
    double furthest = 0;
    for (int i = 0; i < PATCH_SAMPLES; i++)
        furthest = larger(furthest, squared_distance(patch->samples[i].at, patch->centre));
    patch->reach = sqrt(furthest);
}

static Sample take_sample(const Sampler *sampler, double first, double second) {
    Sample sample = {.first = (float)clamp(first, 0, 1), .second = (float)clamp(second, 0, 1)};
    const TablePoint own = table_point(sampler->table, sample.first, sample.second, 0);
    sample.at = shape_stretch_apply(sampler->stretch, vector_of_lane(own.position));
    return sample;
}

/* The second shares go in steps of the golden ratio. */
static void start_patches(const Sampler *sampler, uint32_t count, Sample *samples, Patch *patches) {
    for (uint32_t i = 0; i < count * PATCH_SAMPLES; i++)
        samples[i] =
            take_sample(sampler, (i + 0.5) * sampler->spacing, (i * RANDOM_SLOT_STEP) * 0x1p-32);
    for (size_t i = 0; i < count; i++) {
        patches[i] = (Patch){.samples = &samples[i * PATCH_SAMPLES]};
        measure_patch(&patches[i]);
    }
}

static Sample *furthest_along(const Patch *patch, Vector way) {
    Sample *furthest = patch->samples;
    double most = -INFINITY;
    for (int i = 0; i < PATCH_SAMPLES; i++) {
        const double along = vector_dot(patch->samples[i].at, way);
        if (along <= most) continue;
        most = along;
        furthest = &patch->samples[i];
    }
    return furthest;
}

/* Swaps samples until a plane parts the two patches. */
static void trade(Patch *a, Patch *b, int round) {
    const Vector way = vector_subtract(b->centre, a->centre);
    int swaps = 0;
    for (; swaps < PATCH_SAMPLES; swaps++) {
        Sample *given = furthest_along(a, way), *taken = furthest_along(b, vector_scale(way, -1));
        if (vector_dot(given->at, way) <= vector_dot(taken->at, way)) break;
        const Sample kept = *given;
        *given = *taken;
        *taken = kept;
    }
    if (swaps == 0) return;
    a->last_trade = b->last_trade = round;
    measure_patch(a);
    measure_patch(b);
}

static void trade_with_neighbours(Patch *patches, uint32_t count, int round) {
    for (Patch *a = patches; a < patches + count; a++) {
        for (Patch *b = a + 1; b < patches + count; b++) {
            const double reach = a->reach + b->reach;
            if (squared_distance(a->centre, b->centre) >= reach * reach) continue;
            if (a->last_trade >= round - 1 || b->last_trade >= round - 1) trade(a, b, round);
        }
    }
}

static Sample nearer(Vector to, Sample a, Sample b) {
    return squared_distance(b.at, to) < squared_distance(a.at, to) ? b : a;
}

/* The centre itself may lie off the shape. So this takes the nearest sample, and then moves each of
 * its shares by ever smaller steps, wherever that brings it nearer. */
static Sample find_middle(const Sampler *sampler, const Patch *patch) {
    const Vector centre = patch->centre;
    Sample best = patch->samples[0];
    for (int i = 1; i < PATCH_SAMPLES; i++) best = nearer(centre, best, patch->samples[i]);
    for (int i = 0; i < 2 * STEP_SIZES; i++) {
        const double step = ldexp(i % 2 ? -0.25 : 0.25, -(i / 2));
        const double first = (double)best.first + step * FIRST_STEP_SAMPLES * sampler->spacing;
        best = nearer(centre, best, take_sample(sampler, first, best.second));
        best = nearer(centre, best, take_sample(sampler, best.first, (double)best.second + step));
    }
    return best;
}

Stipple stipple_build(const ShapeTable *table, const ShapeStretch *stretch, uint32_t count,
                      Arena *memory) {
    float *first = arena_allocate(memory, count, sizeof *first);
    float *second = arena_allocate(memory, count, sizeof *second);
    Sample *samples = arena_borrow(memory, count, PATCH_SAMPLES * sizeof *samples);
    Patch *patches = arena_borrow(memory, count, sizeof *patches);
    if (first && second && samples && patches) {
        const Sampler sampler = {table, stretch, 1.0 / (count * PATCH_SAMPLES)};
        start_patches(&sampler, count, samples, patches);
        for (int round = 1; round <= MOST_ROUNDS; round++)
            trade_with_neighbours(patches, count, round);
        for (uint32_t i = 0; i < count; i++) {
            const Sample middle = find_middle(&sampler, &patches[i]);
            first[i] = middle.first;
            second[i] = middle.second;
        }
    }
    memory_release(&memory->allocator, samples);
    memory_release(&memory->allocator, patches);
    return (Stipple){count, first, second};
}
