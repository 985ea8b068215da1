/* libmote_gl in a 3D game. A click casts a bolt, which explodes where it meets the level and throws
 * rocks about. Save a change to bolt.ini or spell.ini while it runs, and it shows at once.
 *
 *     cc level.c room.c $(pkg-config --cflags --libs mote_gl sdl2 cglm) -lm -o level && ./level
 *
 * Every call to mote is in this file. room.c stands for the engine that a game already has.
 */
#include "room.h"

#include <SDL.h>
#include <mote_gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FLOOR, WALL, ALTAR, SOLID_COUNT };
static const char *const solid_names[SOLID_COUNT] = {"floor", "wall", "altar"};

/* The room draws the very boxes that particles collide with. */
static const mote_collider solids[SOLID_COUNT] = {
    {.type = MOTE_COLLIDER_BOX, .position = {0, -1, 0}, .size = {40, 2, 40}, .tag = FLOOR},
    {.type = MOTE_COLLIDER_BOX, .position = {2.5F, 1, -0.5F}, .size = {5, 2, 1}, .tag = WALL},
    {.type = MOTE_COLLIDER_BOX, .position = {-4.5F, 0.5F, 1.5F}, .size = {1, 1, 1}, .tag = ALTAR},
};
static const mote_vector caster = {-4.5F, 1.4F, 1.5F};

/* An effect, and the instances of it that take turns. */
enum { POOL_SIZE = 6 };
typedef struct Pool {
    const char *path;
    mote_gl_effect *effect;
    mote_instance **instances;
    uint64_t plays;
} Pool;

typedef struct Game {
    mote_gl *gl;
    Pool bolts, blasts;
    mote_instance *instances[2 * POOL_SIZE]; /* of both pools, so that one call draws them all */
} Game;

static void check(mote_status status) {
    if (status == MOTE_OK) return;
    fprintf(stderr, "mote: %s\n", mote_status_text(status));
    exit(EXIT_FAILURE);
}

/* Prints a file's errors and warnings, or why drawing failed, and passes the status on. */
static mote_status explain(const mote_gl *gl, mote_status status) {
    if (*mote_gl_message(gl)) fprintf(stderr, "%s\n", mote_gl_message(gl));
    return status;
}

/* ---- Pools ----------------------------------------------------------------------------------- */

/* The instances keep their world and their listening through every restart and reload. */
static mote_instance *idle_instance(const mote_effect *effect, const char *heard_emitter) {
    mote_instance *instance = NULL;
    check(mote_instance_create(effect, NULL, &instance));
    check(mote_set_colliders(instance, solids, SOLID_COUNT));
    check(mote_set_file_colliders(instance, false)); /* the file's floor is only for previews */
    for (size_t i = 0; mote_effect_emitter(effect, i); i++)
        if (strcmp(mote_effect_emitter(effect, i), heard_emitter) == 0)
            check(mote_listen(instance, i, MOTE_EVENT_COLLISION));
    check(mote_stop_within(instance, 0));
    return instance;
}

static Pool pool_load(mote_gl *gl, const char *path, const char *heard_emitter,
                      mote_instance **instances) {
    Pool pool = {.path = path, .instances = instances};
    check(explain(gl, mote_gl_load(gl, path, NULL, &pool.effect)));
    for (size_t i = 0; i < POOL_SIZE; i++)
        instances[i] = idle_instance(mote_gl_current(pool.effect), heard_emitter);
    return pool;
}

/* Plays the oldest instance again, with a new seed, and with its y axis pointing at `to`. */
static void pool_play(Pool *pool, mote_vector from, mote_vector to) {
    mote_placement placement = mote_placement_defaults();
    check(mote_placement_aim(&placement, &from, &to, NULL, NULL));
    check(mote_restart(pool->instances[pool->plays % POOL_SIZE], pool->plays, &placement));
    pool->plays++;
}

/* After a mistake in the file, the last good version plays on. What has finished is stopped first,
 * or a version that lasts longer would bring it back, and a bolt would hit twice. */
static void pool_reload(const mote_gl *gl, const Pool *pool) {
    if (!mote_gl_changed(pool->effect)) return;
    for (size_t i = 0; i < POOL_SIZE; i++)
        if (mote_finished(pool->instances[i])) check(mote_stop(pool->instances[i], 0));
    if (explain(gl, mote_gl_reload(pool->effect, pool->instances, POOL_SIZE)) == MOTE_OK)
        fprintf(stderr, "reloaded %s\n", pool->path);
}

/* ---- The game -------------------------------------------------------------------------------- */

/* A blast stands on the face that its bolt hit. */
static void explode(Game *game, const mote_event *hit) {
    const mote_vector at = hit->position, normal = hit->normal;
    pool_play(&game->blasts, at, (mote_vector){at.x + normal.x, at.y + normal.y, at.z + normal.z});
    fprintf(stderr, "a bolt hit the %s\n", solid_names[hit->tag]);
}

/* A real game would play a sound here, as loud as the rock is large and fast. */
static void knock(const mote_event *hit) {
    const mote_vector velocity = hit->velocity, normal = hit->normal;
    const float speed = -(velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z);
    if (speed * hit->size > 1.5F)
        fprintf(stderr, "a rock hit the %s at %.1f m/s\n", solid_names[hit->tag], (double)speed);
}

static void update(Game *game, double seconds) {
    pool_reload(game->gl, &game->bolts);
    pool_reload(game->gl, &game->blasts);
    for (size_t i = 0; i < SDL_arraysize(game->instances); i++)
        check(mote_advance(game->instances[i], seconds));

    mote_event hit;
    for (size_t i = 0; i < POOL_SIZE; i++) {
        while (mote_take_events(game->blasts.instances[i], &hit, 1, NULL)) knock(&hit);
        while (mote_take_events(game->bolts.instances[i], &hit, 1, NULL)) explode(game, &hit);
    }
}

/* The level comes first, since its depth is what hides particles and fades the soft ones. */
static void draw(const Game *game, const Room *room) {
    mote_gl_frame frame = mote_gl_frame_defaults();
    room_draw(room, frame.view, frame.projection);
    frame.light = &room_light;
    check(explain(game->gl,
                  mote_gl_draw(game->gl, &frame, game->instances, SDL_arraysize(game->instances))));
    room_show(room);
}

/* Returns false when it is time to quit. */
static bool handle_input(Game *game, const Room *room) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
        if (event.type == SDL_MOUSEBUTTONDOWN)
            pool_play(&game->bolts, caster, room_point_at(room, event.button.x, event.button.y));
    }
    return true;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv; /* SDL wants this signature */
    Room *room = room_open(solids, SOLID_COUNT);
    Game game = {0};
    check(mote_gl_create(SDL_GL_GetProcAddress, &game.gl));
    game.bolts = pool_load(game.gl, "bolt.ini", "head", game.instances);
    game.blasts = pool_load(game.gl, "spell.ini", "rocks", game.instances + POOL_SIZE);

    for (Uint64 before = SDL_GetPerformanceCounter(); handle_input(&game, room);) {
        const Uint64 now = SDL_GetPerformanceCounter();
        const double seconds = (double)(now - before) / (double)SDL_GetPerformanceFrequency();
        update(&game, SDL_min(seconds, 0.1)); /* a stall pauses the game */
        draw(&game, room);
        before = now;
    }

    for (size_t i = 0; i < SDL_arraysize(game.instances); i++)
        mote_instance_free(game.instances[i]);
    mote_gl_free(game.gl); /* and its effects, while the context is still there */
    room_close(room);
    return EXIT_SUCCESS;
}
