/* Noise that is the same on every machine. Its features are about one unit across. */
#ifndef MOTE_TOOLS_TEXTURES_NOISE_H
#define MOTE_TOOLS_TEXTURES_NOISE_H

/* An arbitrary number from 0 to 1 for each triple. */
double noise_hash(int first, int second, int third);

/* Gradient noise, about -1 to 1. */
double noise_smooth(double x, double y, double z);

/* Octaves of gradient noise, each half the size and strength of the last; about -1 to 1. */
double noise_fractal(double x, double y, double z, int octaves);

/* Packed domes, from 0 in the creases to 1 on the crowns. They churn as `time` passes. */
double noise_billows(double x, double y, double time);

#endif
