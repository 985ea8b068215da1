/* Strips, held to the quads that they stand for; and the box around ribbons. */
#include "core/ledger.h"
#include "core/ribbon_quads.h"

#define SPRAY "[emitter]\nrate = 150\nlife = 0.2 .. 1\nspeed = 1 .. 5\nspread = 180\nsize = 0.05\n"

/* Between them these have curves, folds, round joins, rests, jumps, gaps and dead particles. */
static const char *const ribbons[] = {
    SPRAY
    "gravity = 0, -9, 0\ntrail = 0.1 .. 0.6\ncolor_over_life = white, red\nintensity = 2 .. 5",
    SPRAY "position = 0, 0.3, 0\ngravity = 0, -30, 0\ntrail = 0.4\ntrail_width = 0.002 | 0.3\n"
          "colliders = floor\n[collider floor]\ntype = plane\nbounce = 0.6\nfriction = 0.9",
    SPRAY "orbit = 300 .. 4000\ntrail = 0.3\ntrail_alpha_over_length = 1, 0, 0, 1\nblend = screen",
    SPRAY "space = local\nduration = 0.3\nloop = yes\npath = (0, 0, 0), (3, 0, 0)\ntrail = 0.8",
    SPRAY "size_end = 0.5\nsize_over_life = 1, 3, 0\ntrail = 3\ntrail_facing = 0, 1, 0\n"
          "trail_width_over_length = 0, 2\nalpha = 0.002",
    "[emitter]\nburst = 700\nlife = 9\nshape = box\nbox_size = 9, 9, 9\nsize = 0.1\nconnect = yes"};

static const mote_view view = {{1, 2, 12}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, false};

/* The two triangles of one quad. */
typedef struct Quad {
    mote_vertex vertices[6];
} Quad;

typedef struct Quads {
    Quad *at;
    size_t count, from_strips;
} Quads;

static bool is_ribbon(const mote_batch *batch) {
    return batch->along || batch->corners;
}

static Quads quads_of(mote_instance *instance, double time) {
    const mote_batch *first;
    assert_ok(mote_seek(instance, time));
    assert_ok(mote_draw(instance, &view, &first));
    size_t room = 1;
    for (const mote_batch *batch = first; batch; batch = batch->next) room += batch->count;
    Quads quads = {scratch_memory(room * sizeof(Quad))};
    for (const mote_batch *batch = first; batch && is_ribbon(batch); batch = batch->next) {
        const size_t count =
            mote_batch_triangles(batch, 0, batch->count, quads.at[quads.count].vertices) / 6;
        quads.count += count;
        if (!batch->along) continue;
        quads.from_strips += count;
        assert_true(batch->along[batch->count - 1] < 0 && batch->along[0] >= 0);
    }
    return quads;
}

static mote_instance *with_strips(mote_instance *instance) {
    assert_ok(mote_allow_strips(instance, true));
    return instance;
}

/* A strip may round red, green and blue to a byte. */
static bool are_alike(const Quad *a, const Quad *b) {
    for (int i = 0; i < 6; i++) {
        const mote_vertex p = a->vertices[i], q = b->vertices[i];
        if (distance_between(p.position, q.position) != 0 || p.u != q.u || p.v != q.v ||
            p.color.alpha != q.color.alpha || p.intensity != q.intensity ||
            fabsf(p.color.red - q.color.red) > 0.002 ||
            fabsf(p.color.green - q.color.green) > 0.002 ||
            fabsf(p.color.blue - q.color.blue) > 0.002)
            return false;
    }
    return true;
}

/* Each quad is the next of the strips, or else the next of those that follow them. */
static void strips_and_their_bends_are_the_same_quads(void **state) {
    EACH(i, ribbons) {
        const mote_effect *effect = effect_of("%s", ribbons[i]);
        const Quads plain = quads_of(instance_of(effect, NULL), 1.107),
                    found = quads_of(with_strips(instance_of(effect, NULL)), 1.107);
        assert_int_equal(plain.from_strips, 0);
        assert_int_equal(found.count, plain.count);
        assert_true(found.from_strips > 300);
        for (size_t at = 0, strip = 0, bend = found.from_strips; at < plain.count; at++) {
            if (strip < found.from_strips && are_alike(&plain.at[at], &found.at[strip])) {
                strip++;
            } else {
                assert_true(bend < found.count && are_alike(&plain.at[at], &found.at[bend++]));
            }
        }
    }
}

static void every_path_gives_the_same_strips(void **state) {
    const mote_simd sets[] = {MOTE_SIMD_BASELINE, MOTE_SIMD_AVX2, MOTE_SIMD_AVX512};
    EACH(i, ribbons) {
        const mote_effect *effect = effect_of("%s", ribbons[i]);
        mote_instance_options options = mote_instance_defaults();
        options.simd = MOTE_SIMD_OFF;
        const Quads expected = quads_of(with_strips(instance_of(effect, &options)), 2.5);
        EACH(set, sets) {
            options.simd = sets[set];
            options.threads = (unsigned)set + 2;
            const Quads found = quads_of(with_strips(instance_of(effect, &options)), 2.5);
            assert_int_equal(found.count, expected.count);
            assert_true(memcmp(found.at, expected.at, found.count * sizeof(Quad)) == 0);
        }
    }
}

static void strips_come_only_where_order_does_not_show(void **state) {
    const struct {
        const char *keys;
        bool is_strip;
    } cases[] = {{"", true},
                 {"blend = multiply", true},
                 {"blend = alpha", false},
                 {"layer = all", false},
                 {"sort = depth", false},
                 {"trail_repeat = 1", false}};
    EACH(i, cases) {
        mote_instance *instance = with_strips(
            play_surfaces("[emitter]\nburst = 1\nspeed = 1\ntrail = 1\n%s", cases[i].keys));
        const mote_batch *batch = batches_at(instance, 0.5);
        assert_int_equal(batch->along != NULL, cases[i].is_strip);
        assert_int_equal(batch->corners == NULL, cases[i].is_strip);
        assert_null(batch->next->along);
    }
}

static void the_choice_lasts_through_a_swap_until_it_is_withdrawn(void **state) {
    mote_instance *instance = with_strips(play("[emitter]\nburst = 1"));
    assert_ok(mote_swap(instance, effect_of("%s", ribbons[0])));
    assert_non_null(batches_at(instance, 0.5)->along);
    assert_ok(mote_allow_strips(instance, false));
    assert_non_null(batches_at(instance, 0.5)->corners);
    assert_int_equal(mote_allow_strips(NULL, true), MOTE_ERROR_ARGUMENT);
}

static void a_draw_that_runs_out_of_memory_loses_nothing(void **state) {
    Ledger book = {0};
    mote_load_options options = mote_load_defaults();
    options.allocator = ledger_allocator(&book);
    options.text = ribbons[2];
    options.text_size = strlen(ribbons[2]);
    mote_effect *effect;
    assert_ok(mote_effect_load("test.ini", &options, &effect, NULL));
    const size_t expected = quads_of(play("%s", ribbons[2]), 0.4).count;
    for (long failure = 1, more = 1; more; failure++) {
        mote_instance *instance;
        const mote_batch *batch;
        assert_ok(mote_instance_create(effect, NULL, &instance));
        assert_ok(mote_seek(with_strips(instance), 0.4));
        book.fail_at = book.calls + failure;
        const mote_status status = mote_draw(instance, &view, &batch);
        more = book.calls >= book.fail_at;
        book.fail_at = 0;
        assert_int_equal(status, more ? MOTE_ERROR_MEMORY : MOTE_OK);
        assert_int_equal(quads_of(instance, 0.4).count, expected);
        mote_instance_free(instance);
    }
    mote_effect_free(effect);
    assert_int_equal(book.live, 0);
}

static void check_bounds(mote_instance *instance, double time) {
    const Quads quads = quads_of(instance, time);
    mote_vector low, high;
    assert_true(mote_bounds(instance, &low, &high) && quads.count > 0);
    for (size_t i = 0; i < 6 * quads.count; i++) {
        const mote_vector p = quads.at[i / 6].vertices[i % 6].position;
        assert_true(p.x >= low.x && p.y >= low.y && p.z >= low.z && p.x <= high.x &&
                    p.y <= high.y && p.z <= high.z);
    }
}

static void bounds_hold_every_ribbon(void **state) {
    const mote_placement placement = {{5, -2, 1}, {20, 30, 40}, 3};
    EACH(i, ribbons) {
        mote_instance *instance = play("%s", ribbons[i]);
        assert_ok(mote_teleport(instance, &placement));
        for (int frame = 1; frame < 4; frame++) check_bounds(instance, frame * 0.413);
    }
}

/* A circle of radius 1, whose knots are 40 degrees apart, so that it bulges 0.06 between them. */
static void bounds_hold_a_curve_between_its_knots_and_stay_close(void **state) {
    mote_instance *instance =
        play("[emitter]\nburst = 1\nlife = 9\nshape = disc\naxis = 0, 0, 1\nfill = edge\nradius = "
             "1\norbit = 2400\ntrail = 0.2\nsize = 0.001");
    for (int frame = 1; frame < 40; frame++) {
        mote_vector low, high;
        check_bounds(instance, frame * 0.013);
        assert_true(mote_bounds(instance, &low, &high) && high.x < 1.3 && low.y > -1.3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_and_their_bends_are_the_same_quads),
        cmocka_unit_test(every_path_gives_the_same_strips),
        cmocka_unit_test(strips_come_only_where_order_does_not_show),
        cmocka_unit_test(the_choice_lasts_through_a_swap_until_it_is_withdrawn),
        cmocka_unit_test(a_draw_that_runs_out_of_memory_loses_nothing),
        cmocka_unit_test(bounds_hold_every_ribbon),
        cmocka_unit_test(bounds_hold_a_curve_between_its_knots_and_stay_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
