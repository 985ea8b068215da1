/* Paints smoke, fireballs and wisps cut from noise. A sheet shows one whole life. */
#include "tools/textures/paint.h"

/* A puff of smoke as a relief map. */
typedef struct Puff {
    double depth; /* above 0 inside it, up to about 1 */
    double lumps; /* -1 in the deepest creases to about 0.5 on the crowns */
    double light; /* -1 to 1: how squarely the surface faces a lamp above */
} Puff;

static double lumps_at(double x, double y, double age, double detail) {
    const double large = noise_billows(x * 2.3 + 4.6, y * 2.3 + 1.2, 0.22 * age);
    const double medium = noise_billows(x * 5.1 + 11.3, y * 5.1 + 7.9, 0.4 * age);
    const double small = noise_billows(x * 11 + 23.1, y * 11 + 3.3, 0.6 * age);
    return 1.1 * (large - 0.8) + mix(0.3, 0.55, detail) * (medium - 0.8) +
           0.22 * detail * (small - 0.8);
}

/* The lumps spread from the centre and curl with age, so that the puff seems to roll outward.
 * `detail` is 0 for soft lumps and 1 for cauliflower. */
static Puff puff_at(Point at, double age, double detail) {
    const double growth = mix(0.8, 1.04, age * (2 - age)), curl = mix(0.04, 0.13, age);
    const double x =
        at.x / growth + curl * noise_fractal(at.x * 2.2 + 9.1, at.y * 2.2, age + 0.3, 3);
    const double y =
        at.y / growth + curl * noise_fractal(at.x * 2.2, at.y * 2.2 + 5.7, age + 7.3, 3);
    const double spread = 1.15 - 0.35 * age, step = 0.045;
    const double lumps = lumps_at(x * spread, y * spread, age, detail);
    const double slope =
        (lumps - lumps_at(x * spread - 0.4 * step, y * spread + step, age, detail)) / step;
    return (Puff){
        .depth = 1 - (square(x) + square(y)) / 0.74 + 0.75 * lumps,
        .lumps = lumps,
        .light = tanh(0.22 * slope + 0.8 * y - 0.2 * x),
    };
}

static double tatters_at(Point at, double age) {
    return noise_fractal(at.x * 2.6 + 1.9, at.y * 2.6 + 8.2, 0.8 * age + 2.5, 4);
}

/* Outside a puff, one flat grey packs smaller than shading that nobody sees. */
static double near_puff(double depth) {
    return smoothstep(-0.25, -0.05, depth);
}

static Color smoke(Point at, double age) {
    const Puff cloud = puff_at(at, age, 0.35);
    const double depth =
        cloud.depth + mix(0.14, 0.36, age) * tatters_at(at, age) - 0.4 * square(age);
    const double alpha = smoothstep(-0.08, mix(0.9, 1.4, age), depth) * round_window(at, 0.7);
    const double relief = mix(1, 0.55, age) * (0.22 * cloud.light + 0.14 * cloud.lumps);
    return grey(0.8 + relief * near_puff(depth), alpha * smoothstep(1, 0.7, age));
}

Color paint_smoke(Point at) {
    return smoke(at, 0.45);
}

Color paint_smoke_sheet(Point at) {
    return smoke(at, at.phase);
}

/* Fire, in white, that crusts over with soot from the crowns of its lumps inward, then thins. */
Color paint_fireball_sheet(Point at) {
    const double age = at.phase, tatters = tatters_at(at, age);
    const Puff cloud = puff_at(at, age, 1);
    const double depth = cloud.depth + mix(0.08, 0.3, age) * tatters - 0.5 * square(square(age));
    const double alpha =
        smoothstep(-0.03, mix(0.35, 1.2, square(age)), depth) * round_window(at, 0.8);
    const double veins = mix(0.9, 1.4, smoothstep(0, 0.3, age)) * cloud.lumps;
    const double heat =
        saturate(0.3 + 0.62 * saturate(cloud.depth) - veins + 0.12 * tatters - 1.1 * age);
    const double soot = 0.13 + 0.055 * cloud.light + 0.04 * cloud.lumps;
    return grey(mix(0.1, screen(soot, heat * sqrt(heat)), near_puff(depth)),
                alpha * smoothstep(1, 0.75, age));
}

/* Thin veils, for steam, nebulae and magic. */
Color paint_wisp(Point at) {
    Point bent = at;
    for (int pass = 0; pass < 4; pass++) {
        const double x = bent.x * (1.3 + 0.5 * pass), y = bent.y * (1.3 + 0.5 * pass);
        bent.x += 0.2 * noise_smooth(x, y, 2.5 + 3 * pass);
        bent.y += 0.2 * noise_smooth(x, y, 40.5 + 3 * pass);
    }
    const double field = noise_fractal(bent.x * 1.4 + 3.3, bent.y * 1.4, 6.4, 2);
    const double veil = smoothstep(-0.04, 0.03, field) * exp(-fabs(field) / 0.22);
    const double haze = 0.25 + 0.2 * tatters_at(bent, 0);
    return white(screen(0.85 * veil, haze) * smoothstep(0.95, 0.15, radius_of(bent)) *
                 round_window(at, 0.6));
}
