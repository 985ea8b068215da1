/* A particle as its children see it: its place, its turn, its size and its alpha.
 *
 * Its turn is its rotation about its facing, then its tumble, then what it inherited. If it faces
 * the camera or stands upright, that rotation is about z. Otherwise the turn includes the shortest
 * one from +y to its facing. */
#ifndef MOTE_SIM_MOTION_STANCE_H
#define MOTE_SIM_MOTION_STANCE_H

#include "sim/kernels/flight.h"
#include "sim/kernels/lanes.h"

/* One particle at a moment of its life in the present tick. */
typedef struct Sighting {
    Lanes particle;
    Moment when;
    float age;
    WideMotion flight; /* as motion_at gives it */
} Sighting;

Sighting sighting_at(Lanes particle, Moment when);

/* The mount of a particle that rides must be at the same moment. The axes and their turning are
 * worked out only if some child inherits them. */
Stance stance_of(const Sighting *seen);

#endif
