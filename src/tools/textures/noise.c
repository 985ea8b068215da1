/* Gradient and cellular noise, over an integer hash. */
#include "tools/textures/paint.h"

#include <stdint.h>

static uint32_t scramble(int first, int second, int third) {
    uint32_t bits = (uint32_t)first * 0x9e3779b1U + (uint32_t)second * 0x85ebca77U +
                    (uint32_t)third * 0xc2b2ae3dU + 0x27d4eb2fU;
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

double noise_hash(int first, int second, int third) {
    return scramble(first, second, third) / 4294967296.0;
}

static double signed_byte(uint32_t bits) {
    return (bits & 255) / 127.5 - 1;
}

static double fade(double share) {
    return share * share * share * (share * (share * 6 - 15) + 10);
}

double noise_smooth(double x, double y, double z) {
    const int cell_x = (int)floor(x), cell_y = (int)floor(y), cell_z = (int)floor(z);
    const double in_x = x - cell_x, in_y = y - cell_y, in_z = z - cell_z;
    double slopes[8];
    for (int corner = 0; corner < 8; corner++) {
        const int right = corner & 1, up = corner >> 1 & 1, back = corner >> 2;
        const uint32_t bits = scramble(cell_x + right, cell_y + up, cell_z + back);
        slopes[corner] = signed_byte(bits) * (in_x - right) + signed_byte(bits >> 8) * (in_y - up) +
                         signed_byte(bits >> 16) * (in_z - back);
    }
    const double across = fade(in_x), upward = fade(in_y);
    const double front =
        mix(mix(slopes[0], slopes[1], across), mix(slopes[2], slopes[3], across), upward);
    const double rear =
        mix(mix(slopes[4], slopes[5], across), mix(slopes[6], slopes[7], across), upward);
    return 1.6 * mix(front, rear, fade(in_z));
}

double noise_fractal(double x, double y, double z, int octaves) {
    double sum = 0, scale = 1;
    for (int octave = 0; octave < octaves; octave++) {
        const double shift = 17.37 * octave; /* keeps the octaves' lattices apart */
        sum += noise_smooth(x * scale + shift, y * scale - shift, z * scale + shift) / scale;
        scale *= 2;
    }
    return sum;
}

/* A triangle wave from 0 to 1 with rounded turns. */
static double sway(double time) {
    return smoothstep(0, 1, fabs(2 * (time - floor(time)) - 1));
}

double noise_billows(double x, double y, double time) {
    const int cell_x = (int)floor(x), cell_y = (int)floor(y);
    double sum = 0;
    for (int row = cell_y - 1; row <= cell_y + 1; row++) {
        for (int column = cell_x - 1; column <= cell_x + 1; column++) {
            const double to_x = column + 0.1 + 0.8 * sway(noise_hash(column, row, 1) + time) - x;
            const double to_y = row + 0.1 + 0.8 * sway(noise_hash(column, row, 2) + 0.7 * time) - y;
            const double dome = saturate(1 - square(to_x) - square(to_y));
            sum += square(square(square(square(dome))));
        }
    }
    /* The 16-norm is a maximum with softened creases. */
    return sqrt(sqrt(sqrt(sqrt(sum))));
}
