/* The order of drawing, against the C library's sort of what was built unsorted. */
#include "batch/ranking.h"
#include "core/playback.h"
#include "golden/digest.h"

#include <stdlib.h>

static int compare_pairs(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Backwards, so that nothing can rely on the slices' order. */
static void run_backwards(void *user, mote_task *task, void *context, size_t count) {
    while (count > 0) task(context, --count);
}

static void check_ranking(size_t count, KeyRange range, unsigned thread_count) {
    Threads threads = {.count = thread_count, .slice_items = 4, .parallel_for = run_backwards};
    const Ranking ranking = {.keys = calloc(count, sizeof(uint32_t)),
                             .count = count,
                             .range = range,
                             .room = calloc(ranking_room(&threads, count), sizeof(uint32_t)),
                             .threads = &threads};
    uint64_t *pairs = calloc(count, sizeof *pairs);
    assert_true(ranking.keys && ranking.room && pairs);
    for (size_t i = 0; i < count; i++) {
        const uint64_t random = (i % 5 == 0 ? i / 50 : i) * 0x9E3779B97F4A7C15U >> 20;
        ranking.keys[i] = range.low + (uint32_t)(random % (range.high - range.low + UINT64_C(1)));
        pairs[i] = (uint64_t)ranking.keys[i] << 32 | i;
    }
    qsort(pairs, count, sizeof *pairs, compare_pairs);
    ranking_sort(&ranking);
    for (size_t i = 0; i < count; i++) assert_int_equal(ranking.keys[i], (uint32_t)pairs[i]);
    free(pairs);
    free(ranking.room);
    free(ranking.keys);
}

static void ranking_is_stable_for_any_range(void **state) {
    const size_t counts[] = {2, 3, 17, 64, 1000, 4096, 20001};
    const KeyRange ranges[] = {{7, 7},          {0, 1},         {4090, 4100},   {5, 4100},
                               {99, 1U << 24U}, {1, 1U << 25U}, {0, UINT32_MAX}};
    EACH(count, counts) EACH(range, ranges) {
        check_ranking(counts[count], ranges[range], 1);
        check_ranking(counts[count], ranges[range], 3);
    }
    /* So many items leave no room in a word for the widest digit. */
    check_ranking((1U << 20) + 1, (KeyRange){0, (1U << 24) - 1}, 1);
}

/* A sprite or a mesh, by a hash of all its numbers. */
typedef struct Drawn {
    uint64_t hash;
    size_t place;
    float depth;
} Drawn;

enum { MOST_DRAWN = 24000 };

static uint64_t hash_of(const mote_batch *batch, size_t index) {
    const void *arrays[] = {batch->x,     batch->y,        batch->z,     batch->size,
                            batch->color, batch->right[0], batch->up[2], batch->alpha,
                            batch->frame, batch->intensity};
    uint64_t hash = batch->emitter;
    EACH(i, arrays) {
        if (arrays[i]) digest_bytes(&hash, (const float *)arrays[i] + index, sizeof(float));
    }
    if (batch->material) digest_surface(&hash, batch, index);
    return hash;
}

static size_t list_drawn(const mote_effect *effect, const mote_instance_options *options,
                         Drawn *list) {
    const mote_view view = {{0.2F, 0, 0.5F}, {0.8F, 0, -0.6F}, {0, 1, 0}, {-0.6F, 0, -0.8F}, false};
    mote_instance *instance = instance_of(effect, options);
    const mote_batch *batch;
    assert_ok(mote_seek(instance, 0.5));
    assert_ok(mote_draw(instance, &view, &batch));
    size_t count = 0;
    for (; batch; batch = batch->next) {
        for (size_t i = 0; i < batch->count; i++, count++) {
            assert_true(count < MOST_DRAWN);
            const float depth = (batch->x[i] - 0.2F) * -0.6F + (batch->z[i] - 0.5F) * -0.8F;
            list[count] = (Drawn){hash_of(batch, i), count, depth};
        }
    }
    return count;
}

static int compare_depths(const void *first, const void *second) {
    const Drawn *a = first, *b = second;
    if (a->depth != b->depth) return a->depth < b->depth ? 1 : -1;
    return (a->place > b->place) - (a->place < b->place);
}

static void check_order(const mote_effect *unsorted, const mote_effect *sorted) {
    static Drawn expected[MOST_DRAWN], found[MOST_DRAWN];
    const size_t count = list_drawn(unsorted, NULL, expected);
    assert_true(count > 0);
    qsort(expected, count, sizeof *expected, compare_depths);
    for (unsigned i = 0; i < 4; i++) {
        mote_instance_options options = mote_instance_defaults();
        options.simd = (mote_simd)(MOTE_SIMD_OFF + i);
        options.threads = 1 + i % 2 * 2;
        options.parallel_for = run_backwards;
        assert_int_equal(list_drawn(sorted, &options, found), count);
        for (size_t j = 0; j < count; j++) assert_int_equal(found[j].hash, expected[j].hash);
    }
}

static const int bursts[] = {1, 5, 37, 150, 700, 9000};

#define ALONE "[emitter]\nburst = %d\nblend = alpha\ncolor = red .. blue\n%s\nsort = %s"

static void sprites_go_from_far_to_near(void **state) {
    const char *const keys[] = {
        "shape = sphere", "position = 0, -1 .. 1, 0",
        "position = (0, 0 .. 1, -9) | (0, 0, 0) | (0, 0 .. 1, 3)",
        "shape = box\nposition = 0, 0, -20\nrotation = 0 .. 90\nintensity = 1 .. 2",
        "shape = sphere\nmesh = cube | sphere\ndissolve = 0 .. 0.5"};
    EACH(burst, bursts) EACH(key, keys) {
        check_order(surface_effect_of(ALONE, bursts[burst], keys[key], "none"),
                    surface_effect_of(ALONE, bursts[burst], keys[key], "depth"));
    }
}

#define TOGETHER                                                                                   \
    "[template all]\nburst = %d\nshape = sphere\n%s\n[emitter a]\nextends = all\n"                 \
    "[emitter unseen]\nextends = all\nalpha = 0\n[emitter b]\nextends = all\nrotation = 0 .. 9\n"

static void a_layer_goes_from_far_to_near(void **state) {
    EACH(burst, bursts) {
        check_order(effect_of(TOGETHER, bursts[burst], "sort = none"),
                    effect_of(TOGETHER, bursts[burst], "layer = one"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranking_is_stable_for_any_range),
        cmocka_unit_test(sprites_go_from_far_to_near),
        cmocka_unit_test(a_layer_goes_from_far_to_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
