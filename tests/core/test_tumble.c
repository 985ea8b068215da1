/* Tumble's axis and suffixes, and the turn that a dead particle keeps. */
#include "core/playback.h"
#include "sim/instance.h"
#include "sim/kernels/look.h"

#define CARD "[emitter]\nburst = 1\nsize = 1\nlife = 2\n"

static mote_vector right_of(const mote_batch *batch) {
    return (mote_vector){batch->right[0][0], batch->right[1][0], batch->right[2][0]};
}

/* A turn about +y takes +x towards -z. */
static void assert_tumbled_about_y(mote_instance *instance, double time, double degrees) {
    const double angle = degrees * PI / 180;
    assert_vector(right_of(batches_at(instance, time)), cos(angle), 0, -sin(angle), 2e-5);
}

static void a_given_axis_turns_sprites_and_meshes(void **state) {
    assert_tumbled_about_y(play(CARD "tumble = 30\ntumble_axis = 0, 5, 0"), 1, 30);
    assert_tumbled_about_y(play_surfaces(CARD "mesh = cube\ntumble = 30\ntumble_axis = 0, -1, 0"),
                           1, -30);
}

static void random_is_the_default_axis(void **state) {
    const mote_vector usual = right_of(batches_at(play(CARD "tumble = 70"), 1));
    assert_vector(right_of(batches_at(play(CARD "tumble = 70\ntumble_axis = random"), 1)), usual.x,
                  usual.y, usual.z, 0);
}

static void the_angle_is_the_area_under_the_rate(void **state) {
    const double times[] = {0.004, 0.5, 0.7371, 1.99};
    EACH(i, times) {
        const double time = times[i], ramp = time * time / 4; /* the area under time / life */
#define ABOUT_Y CARD "tumble_axis = 0, 1, 0\ntumble = 100\n"
        assert_tumbled_about_y(play(ABOUT_Y "tumble_end = 20"), time, 100 * time - 80 * ramp);
        assert_tumbled_about_y(play(ABOUT_Y "tumble_change = 50"), time, 100 * time + 50 * ramp);
        assert_tumbled_about_y(play(ABOUT_Y "tumble_end = 0\ntumble_ease = 1, 0"), time,
                               100 * ramp);
        assert_tumbled_about_y(play(ABOUT_Y "tumble_over_life = step 0: 1, 0.3666: 0"), time,
                               100 * fmin(time, 0.7332));
        assert_tumbled_about_y(play(ABOUT_Y "duration = 1\ntumble_over_cycle = 0.5, 1"), time,
                               50 * time);
    }
}

/* A quarter turn about z takes the file's x to the world's y. */
static void the_axis_is_the_files(void **state) {
    const char *spaces[] = {"world", "local"};
    EACH(i, spaces) {
        mote_instance *instance =
            play(CARD "tumble = 30\ntumble_axis = 1, 0, 0\nspace = %s", spaces[i]);
        const mote_placement placement = {.rotation = {0, 0, 90}, .scale = 1};
        assert_ok(mote_teleport(instance, &placement));
        assert_tumbled_about_y(instance, 1, 30);
    }
    const char *inner =
        scratch_write(scratch_folder(), "inner.ini", CARD "tumble = 30\ntumble_axis = 1, 0, 0");
    assert_tumbled_about_y(play("[include inner]\nfile = %s\nrotation = 0, 0, 90", inner), 1, 30);
}

/* Its trail keeps the dead particle in the pool. */
static void assert_last_turn(const char *keys, double degrees) {
    mote_instance *instance = play(CARD "trail = 2\nspin = 100\nspin_end = 0\ntumble = -100\n"
                                        "tumble_end = 0\nvelocity = 0, -1, 0\n%s",
                                   keys);
    const double times[] = {2.005, 2.1, 2.2345};
    EACH(i, times) {
        assert_ok(mote_seek(instance, times[i]));
        const Emitter *emitter = instance->simulation.emitters;
        const Lanes particle = lanes_at(emitter, pool_block(&emitter->pool, 0), 0);
        const Moment when = {(int64_t)ceil(times[i] * 60), 0.5F};
        const float age = lanes_death_age(particle);
        assert_near(look_rotation(particle, when, age, 1), degrees, 1e-3);
        assert_near(look_tumble(particle, when, age), -degrees, 1e-3);
    }
}

static void the_dead_keep_their_last_turn(void **state) {
    assert_last_turn("", 100);
    assert_last_turn("colliders = pit\n[collider pit]\ntype = plane\nposition = 0, -0.99, 0\n"
                     "kill = yes",
                     100 * 0.99 - 25 * 0.99 * 0.99);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_given_axis_turns_sprites_and_meshes),
        cmocka_unit_test(random_is_the_default_axis),
        cmocka_unit_test(the_angle_is_the_area_under_the_rate),
        cmocka_unit_test(the_axis_is_the_files),
        cmocka_unit_test(the_dead_keep_their_last_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
