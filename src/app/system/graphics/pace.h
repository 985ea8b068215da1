/* Learns how much drawing the graphics driver gets through in a moment, and gives it a picture in
 * slices of that size. The same work takes a GPU a thousandth of the time that software takes. */
#ifndef MOTE_APP_SYSTEM_GRAPHICS_PACE_H
#define MOTE_APP_SYSTEM_GRAPHICS_PACE_H

#include "app/system/graphics/shot.h"

#define PACE_SLICE_SECONDS 0.02

/* The least is a few milliseconds in software. The most bounds the harm of an estimate that was
 * far too high for the sprites that the pace was learnt on, and is right for the next. */
#define PACE_LEAST_WORK 1e6
#define PACE_MOST_WORK 1e8

/* A zeroed pace starts with the least. */
typedef struct Pace {
    double work;
} Pace;

/* The work of the next slice. */
double pace_work(const Pace *pace);

/* Takes the time of a whole slice. The pace falls at once, and at most doubles. */
void pace_learn(Pace *pace, double seconds);

/* Draws the next slice of the renderer's picture. It waits for the driver only if more is to come,
 * so a picture of one slice never waits. False if the renderer fails. */
bool pace_draw_slice(Pace *pace, mote_gl *renderer);

#endif
