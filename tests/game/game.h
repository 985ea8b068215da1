/* A game, for tests that know mote only by its installed headers and libraries. It has a context,
 * an OpenGL loader and a framebuffer of its own. MOTE_GL=es makes the context OpenGL ES. Pictures
 * last until the program ends. */
#ifndef MOTE_TESTS_GAME_H
#define MOTE_TESTS_GAME_H

#include "app/run.h"

#include <glad/gl.h>
#include <math.h>
#include <mote_gl.h>
#include <string.h>

extern mote_gl *gl;
extern bool game_is_es;
extern size_t game_draw_calls; /* that have come through game_loader's functions */

void *game_loader(const char *name);

/* Group set-up and tear-down for cmocka. */
int game_open(void **state);
int game_close(void **state);

typedef struct GameScreen {
    int width, height;
    GLenum color, depth; /* 0: GL_RGBA8, and no depth */
    int samples;
} GameScreen;

/* Binds a new framebuffer, with a viewport that covers it. It is black, at the furthest depth. */
void game_screen(GameScreen screen);

/* Fills a rectangle, in pixels from the lower left, with 0xRRGGBBAA and a depth. */
void game_fill(int left, int bottom, int width, int height, uint32_t rgba, float depth);

/* RGBA bytes, row by row from the bottom. */
typedef struct GamePicture {
    int width, height;
    uint8_t *bytes;
} GamePicture;

GamePicture game_read(void);
uint32_t game_pixel(GamePicture picture, int x, int y);
double game_psnr(GamePicture one, GamePicture other);

#define assert_game_pixel(picture, x, y, rgba, slack)                                              \
    check_game_pixel(game_pixel(picture, x, y), rgba, slack, __FILE__, __LINE__)
void check_game_pixel(uint32_t found, uint32_t wanted, int slack, const char *file, int line);

/* A parallel view along -z in which a unit is a pixel, and z from 100 to -100 is depth 0 to 1. */
mote_gl_frame game_flat_frame(void);

/* A view along -z from z = `distance`, of 90 degrees upwards, with planes at 1 and 100. */
mote_gl_frame game_deep_frame(float distance);

/* These fail the test on any error. The renderer owns the effect, and game_close the instance. */
mote_gl_effect *game_load(const char *text);
mote_instance *game_play(const mote_gl_effect *effect, float x, float y, float z, double time);
void game_draw(const mote_gl_frame *frame, mote_instance *const *drawn, size_t count);

/* The keys of one particle that stays as it is. */
#define ONE_STILL "burst = 1\nlife = forever\nspeed = 0\n"

#endif
