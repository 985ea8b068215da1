/* Sprites are built by passes chosen for the keys. Whichever those are, each must be its particle,
 * whose values the other tests hold to mathematics. */
#include "core/playback.h"
#include "core/trial.h"
#include "golden/digest.h"

#define FOUNTAIN "[emitter]\nrate = 700\nlife = 0.5 .. 2\nspeed = 2 .. 5\nspread = 40\n"

static const char *const looks[] = {
    "",
    "size_over_life = 1, 3\ncolor_over_life = yellow, #f61, #400\nalpha_over_life = 1, 0.7, 0\n",
    "size_over_life = 0: 0, 0.004: 1, 1: 0\ncolor = orange\nalpha = 0.6\n",
    "size_over_life = 0: 1, 0.9999: 1, 1: 0\n",
    "alpha_over_life = step 1, 0.25\nsize_over_life = 2, 1\n",
    "color_over_life = #f00f, #0f08, #00f0\nsize_over_life = 0: 0, 0.3: 1, 1: 2\n",
    "color_over_life = red, gold, teal, white\nsize_over_life = 1, 0, 0, 2, 1\nalpha = 0 .. 1\n",
    "color_over_life = red, gold, teal, white, blue, navy\nsize_over_life = 1, 2, 0, 2, 1, 3, 1\n",
    "color = red .. #00f8\nsize = 1 .. 2\nalpha_over_life = 3, 0\ncolor_over_life = white, gray\n",
    "color_over_life = #ffff, #fff0\nalpha_over_life = 0, 1\n",
    "size = 1e9\nsize_over_life = 1, 1000\nalpha_over_life = 1e9, 0\n",
    "color = #210\ncolor_over_life = white, gray\nalpha = 0.001\n",
    "intensity = 2\nalpha_over_life = 2, 0\nalpha = 0.2 .. 0.9\n",
    "size_over_life = smooth 0, 1, 0\ncolor_end = red\n",
    "size_over_life = smooth 1.25, 0.75\ncolor_over_life = yellow, #f61, #400\n",
    "size = 1 .. 2\nsize_end = 0 .. 3\nsize_ease = smooth 0, 1\nalpha_over_life = 1, 0\n",
    "alpha = 0.5 .. 1\nalpha_end = 0\ncolor = red .. #00f8\ncolor_over_life = #ffff, #fff4\n",
    "color_over_life = smooth red, #ff08, teal, white, blue, navy\nintensity = 2\nsize = 1 .. 2\n",
    "alpha_over_life = smooth 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0\nsize_over_life = 1, 0, 2\n",
    "size_end = 3\ncolor = yellow\ncolor_end = #f008\n",
    "size_change = -0.05\ncolor = gold\ncolor_end = teal\nalpha_end = 0\nintensity = 2\n",
    "size_over_life = repeat 3 smooth 0, 1, 0\nalpha_over_life = repeat 2 1, 0.5\n",
};

static const char *const motions[] = {
    "",
    "gravity = 0, -4, 0\ndrag = 0.5\n",
    "gravity = 1, -4, 0\ndrag = 3\nwind = 0, 0, 2\nposition = 1, 2, 3\n",
    "shape = sphere\ngravity = 0, -4, 0\ndrag = 1.5\n",
    "drag = 1 .. 4\n",
    "drag = 2\nrotation = 0 .. 90\n",
    "gravity = 0, -30, 0\ndrag = 1\ncolliders = floor\n[collider floor]\ntype = plane\n",
    "forces = f\n[force f]\ntype = turbulence\n",
    "orbit = 90\nshape = disc\n",
};

static void check_color(uint32_t packed, mote_color color) {
    const float parts[] = {color.red, color.green, color.blue, color.alpha};
    EACH(i, parts) assert_near(packed >> 8 * i & 255, parts[i] * 255, 0.51);
}

static void check_fine_color(const mote_batch *batch, size_t index, mote_color color) {
    const float parts[] = {color.red, color.green, color.blue};
    EACH(i, parts) assert_near(batch->rgb[i][index], parts[i], 1e-6);
}

/* A particle that is within rounding of being invisible may be drawn or not. */
static void check_batch(const mote_instance *instance, const mote_batch *batch) {
    const Crowd all = crowd_now(instance, 0);
    assert_true(batch && !batch->next);
    size_t drawn = 0;
    for (const mote_particle *one = all.at; one < all.at + all.count; one++) {
        if (drawn == batch->count || batch->x[drawn] != one->position.x ||
            batch->y[drawn] != one->position.y || batch->z[drawn] != one->position.z) {
            assert_true(one->size < 1e-6 || one->color.alpha < (batch->alpha ? 2e-6 : 0.51 / 255));
            continue;
        }
        assert_true(one->size > 0 && one->color.alpha > (batch->alpha ? 0 : 0.49 / 255));
        if (batch->size) assert_near(batch->size[drawn], one->size, 2e-6 * (1 + one->size));
        if (batch->alpha) assert_near(batch->alpha[drawn], one->color.alpha, 1e-6);
        if (batch->rgb[0]) check_fine_color(batch, drawn, one->color);
        check_color(batch->color[drawn++], one->color);
    }
    assert_int_equal(drawn, batch->count);
}

static void check_sprites(mote_instance *instance, double time) {
    check_batch(instance, batches_at(instance, time));
}

static void each_sprite_is_its_particle(void **state) {
    const mote_placement elsewhere = {{5, -2, 1}, {10, 20, 30}, 2}, aside = {{5, -2, 1}, {0}, 1};
    EACH(look, looks) EACH(motion, motions) {
        const mote_effect *effect = effect_of(FOUNTAIN "%s%s", looks[look], motions[motion]);
        mote_instance_options options = mote_instance_defaults();
        options.simd = (mote_simd)(MOTE_SIMD_OFF + (look + motion) % 4);
        mote_instance *instance = instance_of(effect, &options);
        check_sprites(instance, 2);
        check_sprites(instance, 2.0071);
        assert_ok(mote_teleport(instance, &aside));
        check_sprites(instance, 1.5);
        assert_ok(mote_teleport(instance, &elsewhere));
        check_sprites(instance, 1.25);
    }
}

/* Those that are alive may keep the end that they were born with, which the look table lacks. */
static void sprites_follow_a_new_end(void **state) {
    const char *const ends[] = {"size_end = $end", "size_end = $end .. 2", "alpha_end = $end / 4"};
    EACH(i, ends) {
        mote_instance *instance = play("[params]\nend = 1\n" FOUNTAIN "%s", ends[i]);
        advance_by(instance, 1);
        assert_ok(mote_set_parameter(instance, "end", &(double){2}, 1));
        advance_by(instance, 0.25);
        const mote_batch *batch;
        assert_ok(mote_draw(instance, NULL, &batch));
        check_batch(instance, batch);
    }
}

/* In a tiny effect's own units, the host's gravity is far beyond any that a file may give. */
static void squares_that_overflow_are_left_out(void **state) {
    const float scales[] = {1.1e-9F, 1, 1e3F, 1e9F};
    EACH(own, scales) EACH(hosts, scales) {
        mote_instance *instance =
            play("[effect]\nscale = %g\n[emitter]\nburst = 9\nlife = forever\nspeed = 1e9\n"
                 "gravity = 1e9, 0, 0\nsize = 1e9 | 1",
                 scales[own]);
        assert_ok(mote_teleport(instance, &(mote_placement){.scale = scales[hosts]}));
        assert_ok(mote_steer(instance, (mote_vector){0}, (mote_vector){0, -1e9F, 0}));
        assert_ok(mote_seek(instance, 1e7));
        assert_int_equal(mote_count(instance, 0).live, 9);
        assert_null(trial_inspect(instance));
    }
}

/* A slow emitter spawns a whole vector at once and keeps the rest for its next ticks. With one lane
 * there is no rest, so that shows what each birth should be after each kind of change. */
static uint64_t digest_under_a_host(mote_simd simd, int change, int tick) {
    mote_instance_options options = mote_instance_defaults();
    options.simd = simd;
    mote_instance *instance = instance_of(
        effect_of("[params]\npace = 3\n[emitter slow]\nrate = 50\nlife = 0.1 .. 0.6\n"
                  "speed = $pace .. 9\nspread = 30\nduration = 0.3\nloop = yes\nburst = 2"),
        &options);
    advance_by(instance, tick / 60.0);
    const mote_placement aside = {{1, 0, 0}, {0, 0, 40}, 1};
    if (change == 0) assert_ok(mote_set_parameter(instance, "pace", &(double){8}, 1));
    if (change == 1) assert_ok(mote_steer(instance, aside.position, (mote_vector){0}));
    if (change == 2) assert_ok(mote_steer(instance, (mote_vector){0}, aside.position));
    if (change == 3) assert_ok(mote_move(instance, &aside));
    if (change == 4) assert_ok(mote_burst(instance, "slow", 3));
    if (change == 5) assert_ok(mote_seek(instance, tick / 120.0));
    if (change == 6) assert_ok(mote_set_emitting(instance, false));
    advance_by(instance, 2 / 60.0);
    assert_ok(mote_set_emitting(instance, true));
    advance_by(instance, 3 / 60.0);
    return digest(instance);
}

static void births_spawned_ahead_follow_the_host(void **state) {
    for (int change = 0; change < 7; change++) {
        for (int tick = 1; tick < 40; tick++) {
            assert_int_equal(digest_under_a_host(MOTE_SIMD_BEST, change, tick),
                             digest_under_a_host(MOTE_SIMD_OFF, change, tick));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sprite_is_its_particle),
        cmocka_unit_test(sprites_follow_a_new_end),
        cmocka_unit_test(squares_that_overflow_are_left_out),
        cmocka_unit_test(births_spawned_ahead_follow_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
