/* A pooled instance that has been through all that a game does to one: a world, events, restarts,
 * stops, reloads, and a new parameter in every frame. */
#include "game/game.h"

enum { FLOOR = 1, WALL, FRAMES = 60, ROUNDS = 12 };

static const mote_collider solids[] = {
    {.type = MOTE_COLLIDER_BOX, .position = {0, -1, 0}, .size = {99, 2, 99}, .tag = FLOOR},
    {.type = MOTE_COLLIDER_BOX, .position = {0, 20, -2}, .size = {99, 40, 2}, .tag = WALL},
};

static mote_instance *enter_world(const mote_gl_effect *effect, uint64_t seed) {
    mote_instance_options options = mote_instance_defaults();
    options.has_seed = true;
    options.seed = seed;
    mote_instance *instance;
    assert_int_equal(mote_instance_create(mote_gl_current(effect), &options, &instance), MOTE_OK);
    assert_int_equal(mote_set_colliders(instance, solids, 2), MOTE_OK);
    assert_int_equal(mote_set_file_colliders(instance, false), MOTE_OK);
    assert_int_equal(mote_listen(instance, MOTE_ALL_EMITTERS, MOTE_EVENT_COLLISION), MOTE_OK);
    return instance;
}

/* On the floor and on the wall by turns. */
static mote_placement place_of(int round) {
    const mote_vector from[] = {{1, 0, 0}, {-1, 2, -1}}, to[] = {{1, 1, 0}, {-1, 2, 0}};
    mote_placement placement = mote_placement_defaults();
    assert_int_equal(mote_placement_aim(&placement, &from[round % 2], &to[round % 2], NULL, NULL),
                     MOTE_OK);
    return placement;
}

static void set_power(mote_instance *instance, int frame) {
    assert_int_equal(mote_set_parameter(instance, "power", &(double){1 + 0.005 * frame}, 1),
                     MOTE_OK);
}

/* Returns how many collisions there were. Each must be on the face that its tag names. */
static size_t play(mote_instance *instance, int frames) {
    size_t count = 0;
    for (int frame = 0; frame < frames; frame++) {
        set_power(instance, frame);
        assert_int_equal(mote_advance(instance, 1.0 / 30), MOTE_OK);
        for (mote_event hit; mote_take_events(instance, &hit, 1, NULL); count++) {
            assert_in_range(hit.tag, FLOOR, WALL);
            assert_float_equal(hit.tag == FLOOR ? hit.position.y : hit.position.z + 1, 0, 0.01);
            assert_float_equal(hit.tag == FLOOR ? hit.normal.y : hit.normal.z, 1, 0.001);
        }
    }
    return count;
}

static GamePicture picture_of(mote_instance *instance) {
    game_screen((GameScreen){64, 64, .depth = GL_DEPTH_COMPONENT24});
    const mote_gl_frame frame = game_deep_frame(8);
    game_draw(&frame, &instance, 1);
    return game_read();
}

/* Each round leaves it in another state. */
static void wear(mote_gl_effect *effect, mote_instance *instance, int round) {
    if (round % 3 == 1) assert_int_equal(mote_stop(instance, 0.3), MOTE_OK);
    if (round % 3 == 2) assert_int_equal(mote_stop_within(instance, 0), MOTE_OK);
    play(instance, 2);
    if (round % 4 < 2) assert_int_equal(mote_gl_reload(effect, &instance, 1), MOTE_OK);
    play(instance, round);
    picture_of(instance);
    if (round % 3 == 2) assert_true(mote_finished(instance));
}

static void a_restart_is_as_good_as_new_whatever_came_before(void **state) {
    mote_gl_effect *effect;
    assert_int_equal(mote_gl_load(gl, "builtin:effects/explosion.ini", NULL, &effect), MOTE_OK);
    mote_instance *pooled = enter_world(effect, 0);
    for (int round = 0; round < ROUNDS; round++) {
        wear(effect, pooled, round);
        const mote_placement placement = place_of(round);
        mote_instance *fresh = enter_world(effect, round);
        assert_int_equal(mote_teleport(fresh, &placement), MOTE_OK);
        assert_int_equal(mote_restart(pooled, round, &placement), MOTE_OK);

        const size_t collisions = play(fresh, FRAMES);
        assert_true(collisions > 20);
        assert_int_equal(play(pooled, FRAMES), collisions);
        const GamePicture wanted = picture_of(fresh);
        assert_true(game_psnr(wanted, picture_of(NULL)) < 40);
        assert_memory_equal(picture_of(pooled).bytes, wanted.bytes, (size_t)64 * 64 * 4);
        mote_instance_free(fresh);
    }
    mote_instance_free(pooled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restart_is_as_good_as_new_whatever_came_before),
    };
    return cmocka_run_group_tests(tests, game_open, game_close);
}
