/* A game's level for tests: triangles, and a ray caster that works in floats as a game's would. */
#ifndef MOTE_TESTS_LEVELS_H
#define MOTE_TESTS_LEVELS_H

#include "core/playback.h"

#include <pthread.h>

enum { MOST_TRIANGLES = 80 };

typedef struct TestLevel {
    size_t count;
    mote_vector corners[MOST_TRIANGLES][3]; /* counter-clockwise from the open side */
    mote_response response;
    long rays, stray_rays; /* the second counts those cast by a thread other than `owner` */
    pthread_t owner;
} TestLevel;

/* Adds a parallelogram whose open side is along `first` x `second`. Its tag is its number from 1.
 */
void level_add_quad(TestLevel *level, mote_vector corner, mote_vector first, mote_vector second);

/* A level square, open upwards. */
void level_add_floor(TestLevel *level, mote_vector centre, float width);

/* A cube that is open inwards. */
void level_add_room(TestLevel *level, mote_vector centre, float width);

/* Makes the level stand in for the instance's own colliders. */
void level_enter(TestLevel *level, mote_instance *instance);

#endif
