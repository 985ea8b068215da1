/* The host's colliders and its level. Most tests hold both to the same expectation. */
#include "core/levels.h"
#include "sim/instance.h"

/* Each takes more keys for its emitter, and then for its collider. */
#define DROP                                                                                       \
    "[params]\nb = 0.5\n[emitter drop]\nburst = 1\nlife = 60\ngravity = 0, -10, 0\ncolliders = "   \
    "c\n"                                                                                          \
    "%s\n[collider c]\ntype = plane\nbounce = $b\n%s\n"
#define DEBRIS                                                                                     \
    "[emitter]\nburst = 70\nlife = 60\nspread = 180\ngravity = 0, -10, 0\ncolliders = c\n"         \
    "size = 0.2\n%s\n[collider c]\ntype = plane\nbounce = 0.4\n%s\n"

/* A particle rests this near the level. */
#define MARGIN 1e-3

typedef enum Ground { BY_COLLIDER, BY_RAYS, GROUNDS } Ground;

static TestLevel level;

static mote_instance *over_floor(mote_instance *instance, Ground ground, float height) {
    const mote_collider floor = {MOTE_COLLIDER_PLANE, {0, height, 0}, {0, 2, 0}};
    level = (TestLevel){0};
    level_add_floor(&level, floor.position, 400);
    if (ground == BY_RAYS) level_enter(&level, instance);
    if (ground == BY_COLLIDER) assert_ok(mote_set_colliders(instance, &floor, 1));
    assert_ok(mote_set_file_colliders(instance, false));
    return instance;
}

static mote_instance *placed(mote_instance *instance, mote_placement placement) {
    assert_ok(mote_teleport(instance, &placement));
    return instance;
}

static mote_particle first_now(const mote_instance *instance) {
    const Crowd all = crowd_now(instance, 0);
    assert_true(all.count > 0);
    return all.at[0];
}

static void debris_from_a_ledge_bounces_on_the_worlds_floor(void **state) {
    const mote_placement placements[] = {{{3, 17, 4}, {0, 0, 0}, 1}, {{3, 17, 4}, {30, 50, 70}, 1}};
    for (Ground ground = 0; ground < GROUNDS; ground++) {
        EACH(i, placements) {
            mote_instance *instance = play(DROP "[emitter mark]\nparent = drop\nburst = 1\n"
                                                "trigger = collision\nlife = 99",
                                           "", "");
            placed(over_floor(instance, ground, -3), placements[i]);
            const Crowd marks = crowd_at(instance, 3, 1);
            assert_vector(first_now(instance).position, 3, 2, 4, MARGIN);
            assert_int_equal(marks.count, 1);
            assert_near(marks.at[0].age, 1, 1e-4);
            assert_vector(marks.at[0].position, 3, -3, 4, MARGIN);
            assert_vector(crowd_at(instance, 9, 0).at[0].position, 3, -3, 4, MARGIN);
        }
    }
}

static void a_scaled_ball_rests_on_its_radius(void **state) {
    for (Ground ground = 0; ground < GROUNDS; ground++) {
        mote_instance *instance = play(DROP, "size = 0.5\ncollision_size = 1", "");
        placed(over_floor(instance, ground, -3), (mote_placement){{1, 2, 3}, {0, 0, 0}, 4});
        assert_vector(only_particle(instance, 5).position, 1, -2, 3, 4 * MARGIN);
    }
}

static void the_files_colliders_count_until_they_are_replaced(void **state) {
    const mote_collider wall = {MOTE_COLLIDER_PLANE, {12, 0, 0}, {-1, 0, 0}};
    mote_instance *instance = play(DROP, "direction = 1, 0, 0\nspread = 0\nspeed = 2", "");
    assert_ok(mote_set_colliders(instance, &wall, 1));
    placed(instance, (mote_placement){{10, 5, 0}, {0, 0, 0}, 1});
    assert_vector(only_particle(instance, 2).position, 11, 5, 0, 1e-4);
    assert_ok(mote_move(instance, &(mote_placement){{-40, 6, 0}, {0, 45, 0}, 1}));
    advance_by(instance, 1);
    assert_vector(first_now(instance).position, 10, 6, 0, 1e-4);
    assert_ok(mote_set_file_colliders(instance, false));
    advance_by(instance, 1);
    assert_vector(first_now(instance).position, 9, 1, 0, 1e-3);
    assert_ok(mote_set_meeting(instance, 0, MOTE_MEET_NEVER));
    advance_by(instance, 1 / 60.0);
    assert_true(first_now(instance).position.y >= 6);
}

static void the_host_overrides_only_what_it_names(void **state) {
    const mote_response elastic = {MOTE_OVERRIDE_BOUNCE, .bounce = 1, .friction = 1, .kill = true},
                        deadly = {MOTE_OVERRIDE_KILL, .kill = true};
    for (Ground ground = 0; ground < GROUNDS; ground++) {
        mote_collider floor = {MOTE_COLLIDER_PLANE, {0, -5, 0}, {0, 1, 0}, .response = elastic};
        mote_instance *instance =
            over_floor(play(DROP, "direction = 1, 0, 0\nspread = 0\nspeed = 4", "friction = 0.25"),
                       ground, -5);
        level.response = elastic;
        assert_ok(mote_set_colliders(instance, &floor, ground == BY_COLLIDER));
        assert_vector(only_particle(instance, 2).position, 7, 0, 0, MARGIN);
        level.response = floor.response = deadly;
        assert_ok(mote_set_colliders(instance, &floor, ground == BY_COLLIDER));
        advance_by(instance, 0.95);
        assert_int_equal(mote_count(instance, 0).live, 1);
        advance_by(instance, 0.1);
        assert_int_equal(mote_count(instance, 0).live, 0);
    }
}

/* Without friction it goes g sin(30) t^2 / 2 down the slope. */
static void a_particle_slides_down_a_turned_box_or_a_ramp(void **state) {
    const float cosine = sqrtf(0.75F);
    const mote_collider slab = {
        MOTE_COLLIDER_BOX, {0.5F, -cosine, 0}, .size = {99, 2, 9}, .rotation = {0, 0, 30}};
    for (Ground ground = 0; ground < GROUNDS; ground++) {
        mote_instance *instance = play(DROP, "", "");
        level = (TestLevel){0};
        level_add_quad(&level, (mote_vector){-20 * cosine, -10, -5}, (mote_vector){0, 0, 10},
                       (mote_vector){40 * cosine, 20, 0});
        if (ground == BY_RAYS) level_enter(&level, instance);
        if (ground == BY_COLLIDER) assert_ok(mote_set_colliders(instance, &slab, 1));
        assert_ok(mote_set_file_colliders(instance, false));
        assert_vector(only_particle(instance, 2).position, -10 * cosine, -5, 0, 2 * MARGIN);
    }
}

static void a_particle_slides_off_a_ledge(void **state) {
    mote_instance *instance = play(DROP, "direction = 1, 0, 0\nspread = 0\nspeed = 1", "");
    level = (TestLevel){0};
    level_add_floor(&level, (mote_vector){0, 0, 0}, 2);
    level_enter(&level, instance);
    assert_vector(only_particle(instance, 0.99).position, 0.99, 0, 0, MARGIN);
    assert_vector(only_particle(instance, 2).position, 2, -5, 0, 0.2);
}

static void assert_drawn_within(mote_instance *instance, mote_vector centre, double reach) {
    const mote_batch *batch;
    const long rays = level.rays;
    assert_ok(mote_draw(instance, NULL, &batch));
    const Crowd all = crowd_now(instance, 0);
    assert_true(level.rays == rays && batch->count == 70 && all.count == 70);
    for (size_t i = 0; i < batch->count; i++) {
        assert_vector(all.at[i].position, batch->x[i], batch->y[i], batch->z[i], 0);
        assert_vector(all.at[i].position, centre.x, centre.y, centre.z, reach);
    }
}

static void nothing_leaves_a_room_or_is_drawn_in_its_walls(void **state) {
    const char *keys[] = {"speed = 1 .. 30", "speed = 900", "speed = 9\ncollision_size = 1",
                          "speed = 9\ndrag = 1\nspeed_over_life = 0: 1, 0.01: 1, 0.01: 3, 1: 1"};
    const mote_vector centres[] = {{0, 0, 0}, {900, -700, 300}};
    EACH(i, keys) {
        EACH(k, centres) {
            mote_instance *instance = play(DEBRIS, keys[i], "");
            level = (TestLevel){0};
            level_add_room(&level, centres[k], 2);
            level_enter(&level, placed(instance, (mote_placement){centres[k], {10, 20, 30}, 1}));
            for (int frame = 0; frame < 90; frame++) {
                assert_ok(mote_advance(instance, 0.0191));
                assert_drawn_within(instance, centres[k], i == 2 ? 0.98 : 1);
            }
        }
    }
}

static float terrain_height(int strip) {
    return 0.02F * (float)(strip * strip) + (strip % 2 ? 0.1F : 0);
}

/* A valley of slopes and creases, far from the origin. */
static void debris_comes_to_rest_on_rough_ground(void **state) {
    const char *keys[] = {"speed = 3", "speed = 3\ncollision_size = 0.5"};
    level = (TestLevel){0};
    for (int i = -12; i < 12; i++)
        level_add_quad(&level, (mote_vector){200 + 0.5F * (float)i, terrain_height(i), -20},
                       (mote_vector){0, 0, 40},
                       (mote_vector){0.5F, terrain_height(i + 1) - terrain_height(i), 0});
    EACH(k, keys) {
        mote_instance *instance = play(DEBRIS, keys[k], "friction = 0.05");
        level_enter(&level, placed(instance, (mote_placement){{200, 1, 0}, {0, 0, 0}, 1}));
        const Crowd rested = crowd_at(instance, 14, 0);
        assert_ok(mote_listen(instance, 0, MOTE_EVENT_COLLISION));
        assert_ok(mote_advance(instance, 1.004));
        assert_int_equal(mote_take_events(instance, &(mote_event){0}, 1, NULL), 0);
        const Crowd later = crowd_now(instance, 0);
        for (size_t i = 0; i < later.count; i++) {
            const mote_vector at = later.at[i].position;
            const int strip = (int)floorf(2 * (at.x - 200));
            const double share = 2 * (at.x - 200) - strip,
                         ground = terrain_height(strip) * (1 - share) +
                                  terrain_height(strip + 1) * share;
            assert_near(at.y - ground, 0.052 * k + 0.001, k ? 0.005 : 0.001);
            assert_near(distance_between(at, rested.at[i].position), 0, 2e-5);
        }
    }
}

/* Three faces, each of which rises by a tenth away from the origin. */
static void debris_settles_in_a_shallow_pit(void **state) {
    const char *keys[] = {"speed = 1", "speed = 1\ncollision_size = 0.5"};
    level = (TestLevel){0};
    for (int i = 0; i < 3; i++) {
        const float x = 9 * cosf(2.0944F * (float)i), z = 9 * sinf(2.0944F * (float)i);
        level_add_quad(&level, (mote_vector){z - x, -0.9F, -x - z}, (mote_vector){-2 * z, 0, 2 * x},
                       (mote_vector){2 * x, 1.8F, 2 * z});
    }
    EACH(k, keys) {
        mote_instance *instance = play(DEBRIS, keys[k], "friction = 0.1");
        level_enter(&level, placed(instance, (mote_placement){{0.1F, 0.3F, 0}, {0, 0, 0}, 1}));
        const Crowd all = crowd_at(instance, 9, 0);
        for (size_t i = 0; i < 70; i++) {
            assert_vector(all.at[i].position, 0, 0.05 * k * sqrt(1.01), 0, MARGIN);
            assert_near(length_of(all.at[i].velocity), 0, 1e-4);
        }
    }
}

static void births_under_the_ground_come_up_and_those_on_it_are_spared(void **state) {
    for (Ground ground = 0; ground < GROUNDS; ground++) {
        mote_instance *instance =
            over_floor(play(DEBRIS, "shape = sphere\nspeed = 2", ""), ground, 7);
        placed(instance, (mote_placement){{3, 7, 0}, {0, 0, 0}, 1});
        for (int step = 0; step < 9; step++) {
            const Crowd all = crowd_at(instance, 0.03 * step, 0);
            for (size_t i = 0; i < 70; i++) assert_true(all.at[i].position.y >= 7);
        }
        instance = over_floor(play(DROP, "spread = 0\nspeed = 5", "kill = yes"), ground, 7);
        placed(instance, (mote_placement){{3, 7, 0}, {0, 0, 0}, 1});
        assert_int_equal(count_at(instance, 0.99, 0), 1);
        assert_int_equal(count_at(instance, 1.01, 0), 0);
    }
}

static void the_floor_stays_while_the_instance_moves(void **state) {
    const char *spaces[] = {"space = world", "space = local"};
    for (Ground ground = 0; ground < GROUNDS; ground++) {
        EACH(i, spaces) {
            mote_instance *instance = over_floor(play(DROP, spaces[i], ""), ground, -1);
            advance_by(instance, 3);
            for (int step = 1; step <= 60; step++) {
                const mote_vector to = {0.1F * (float)step, -0.05F * (float)step, 0};
                assert_ok(
                    mote_move(instance, &(mote_placement){to, {0, 3.0F * (float)step, 0}, 1}));
                assert_ok(mote_advance(instance, 1 / 60.0));
                assert_vector(first_now(instance).position, i ? to.x : 0, -1, 0, MARGIN);
            }
        }
    }
}

static void the_world_outlasts_swaps_parameters_and_seeks(void **state) {
    for (Ground ground = 0; ground < GROUNDS; ground++) {
        mote_instance *instance = over_floor(play(DROP, "", ""), ground, -5);
        assert_ok(mote_set_parameter(instance, "b", &(double){0.2}, 1));
        advance_by(instance, 0.5);
        assert_ok(mote_set_parameter(instance, "b", &(double){0.8}, 1));
        advance_by(instance, 1.3);
        assert_near(first_now(instance).position.y, -1.8, MARGIN);
        assert_ok(mote_swap(instance, effect_of(DROP, "size = 3", "")));
        assert_near(first_now(instance).position.y, -1.8, MARGIN);
        assert_near(only_particle(instance, 1.4).position.y, -2.6, MARGIN);
    }
}

static void an_emitter_without_colliders_can_be_made_to_meet_it(void **state) {
    const char *text = "[emitter a]\nburst = 1\nlife = 9\ngravity = 0, -10, 0\nfacing = velocity";
    for (Ground ground = 0; ground < GROUNDS; ground++) {
        mote_instance *instance = over_floor(play("%s", text), ground, -5);
        assert_near(only_particle(instance, 2).position.y, -20, 1e-4);
        assert_ok(mote_seek(instance, 0.5));
        assert_ok(mote_set_meeting(instance, 0, MOTE_MEET_AND_BOUNCE));
        advance_by(instance, 1);
        assert_near(first_now(instance).position.y, -3.75, MARGIN);
        assert_ok(mote_set_meeting(instance, MOTE_ALL_EMITTERS, MOTE_MEET_AND_DIE));
        assert_ok(mote_swap(instance, effect_of("%s\n[emitter new]\nburst = 1\nlife = 9\n"
                                                "gravity = 0, -10, 0",
                                                text)));
        assert_int_equal(count_at(instance, 0.99, MOTE_ALL_EMITTERS), 2);
        assert_int_equal(count_at(instance, 1.01, MOTE_ALL_EMITTERS), 0);
    }
}

static void a_seek_that_the_world_makes_too_long_gives_up(void **state) {
    mote_instance *instance = over_floor(play("[emitter]\nburst = 9\nlife = forever"), BY_RAYS, -5);
    assert_ok(mote_set_meeting(instance, 0, MOTE_MEET_AND_BOUNCE));
    instance->simulation.work_limit = 1e5;
    assert_int_equal(mote_seek(instance, 1e6), MOTE_ERROR_WORK);
}

static void rays_stay_on_the_calling_thread_and_change_no_bit(void **state) {
    const mote_collider crate = {
        MOTE_COLLIDER_BOX, {0, -0.4F, 0}, .size = {0.5F, 0.2F, 0.5F}, .rotation = {20, 30, 40}};
    const mote_effect *effect =
        effect_of("[emitter]\nburst = 9000\nspread = 180\nspeed = 9\ncolliders = c\n"
                  "[collider c]\ntype = sphere\nposition = 0, 1.3, 0");
    Crowd crowds[2];
    EACH(i, crowds) {
        mote_instance_options options = mote_instance_defaults();
        options.threads = i ? 4 : 1;
        options.simd = i ? MOTE_SIMD_BEST : MOTE_SIMD_OFF;
        mote_instance *instance = over_floor(instance_of(effect, &options), BY_RAYS, -0.5F);
        assert_ok(mote_set_file_colliders(instance, true));
        assert_ok(mote_set_colliders(instance, &crate, 1));
        crowds[i] = crowd_at(instance, 0.11, 0);
        assert_true(level.rays > 9000 && level.stray_rays == 0);
    }
    for (size_t i = 0; i < 9000; i++)
        assert_near(distance_between(crowds[0].at[i].position, crowds[1].at[i].position), 0, 0);
}

static bool cast_nonsense(void *user, const mote_ray *ray, mote_hit *hit) {
    *hit = *(const mote_hit *)user;
    return true;
}

static void impossible_colliders_are_refused_and_impossible_hits_miss(void **state) {
    const mote_collider bad[] = {
        {MOTE_COLLIDER_PLANE},
        {MOTE_COLLIDER_SPHERE},
        {MOTE_COLLIDER_SPHERE, {NAN, 0, 0}, .radius = 1},
        {MOTE_COLLIDER_BOX, .size = {1, -1, 1}},
        {MOTE_COLLIDER_BOX, .response = {MOTE_OVERRIDE_BOUNCE, .bounce = 2}},
        {(mote_collider_type)9}};
    mote_instance *instance = over_floor(play(DROP, "", ""), BY_COLLIDER, -5);
    EACH(i, bad) assert_int_equal(mote_set_colliders(instance, &bad[i], 1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_colliders(instance, NULL, 1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_ray_caster(NULL, cast_nonsense, NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_meeting(instance, 1, MOTE_MEET_NEVER), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_meeting(instance, 0, (mote_meeting)4), MOTE_ERROR_ARGUMENT);
    mote_hit hits[] = {
        {NAN, {0, 1, 0}}, {2, {0, 1, 0}}, {0.5F, {0, 0, 0}}, {0.5F, {0, INFINITY, 0}}};
    EACH(i, hits) {
        assert_ok(mote_set_ray_caster(instance, cast_nonsense, &hits[i]));
        assert_near(only_particle(instance, 1.5).position.y, -3.75, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(debris_from_a_ledge_bounces_on_the_worlds_floor),
        cmocka_unit_test(a_scaled_ball_rests_on_its_radius),
        cmocka_unit_test(the_files_colliders_count_until_they_are_replaced),
        cmocka_unit_test(the_host_overrides_only_what_it_names),
        cmocka_unit_test(a_particle_slides_down_a_turned_box_or_a_ramp),
        cmocka_unit_test(a_particle_slides_off_a_ledge),
        cmocka_unit_test(nothing_leaves_a_room_or_is_drawn_in_its_walls),
        cmocka_unit_test(debris_comes_to_rest_on_rough_ground),
        cmocka_unit_test(debris_settles_in_a_shallow_pit),
        cmocka_unit_test(births_under_the_ground_come_up_and_those_on_it_are_spared),
        cmocka_unit_test(the_floor_stays_while_the_instance_moves),
        cmocka_unit_test(the_world_outlasts_swaps_parameters_and_seeks),
        cmocka_unit_test(an_emitter_without_colliders_can_be_made_to_meet_it),
        cmocka_unit_test(a_seek_that_the_world_makes_too_long_gives_up),
        cmocka_unit_test(rays_stay_on_the_calling_thread_and_change_no_bit),
        cmocka_unit_test(impossible_colliders_are_refused_and_impossible_hits_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
