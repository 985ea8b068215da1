/* Paints white shapes for additive blending, and ribbons. */
#include "tools/textures/paint.h"

/* Noise that depends on the direction from the centre, with no seam. */
static double noise_around(Point at, double frequency, double depth, int octaves) {
    const double scale = frequency / fmax(radius_of(at), 1e-6);
    return noise_fractal(at.x * scale + 5.3, at.y * scale + 2.7, depth, octaves);
}

/* A ray along y through the centre, tapering to a point at either end. */
static double spike(Point at, double length, double width) {
    const double remaining = saturate(1 - fabs(at.y) / length);
    return gaussian(at.x, width * (0.2 + square(remaining))) * remaining * sqrt(remaining);
}

Color paint_dot(Point at) {
    return white(square(saturate(1 - square(at.x) - square(at.y))));
}

/* Falls off with no edge to see, however large it is drawn. */
Color paint_glow(Point at) {
    const double radius = radius_of(at);
    return white(square(square(saturate(1 - square(radius)))) / (1 + 9 * square(radius)));
}

Color paint_ring(Point at) {
    const double offset = radius_of(at) - 0.82;
    return white((0.85 * gaussian(offset, 0.03) + 0.15 * gaussian(offset, 0.08)) *
                 round_window(at, 0.9));
}

/* A hard front with a streaked wake inside it. */
Color paint_shock(Point at) {
    const double radius = radius_of(at);
    const double behind = 0.9 + 0.012 * noise_around(at, 3, 0.5, 3) - radius;
    const double streaks = noise_around(at, 7, 1.5 + 1.2 * radius, 3);
    const double wake = exp(-fmax(behind, 0) / (0.075 + 0.04 * streaks)) * (0.55 + 0.2 * streaks);
    const double front =
        gaussian(behind - 0.008, 0.014) * (0.7 + 0.4 * noise_around(at, 2, 8.5, 2));
    return white(screen(wake, saturate(front)) * smoothstep(-0.025, 0.01, behind) *
                 smoothstep(0.3, 0.6, radius));
}

/* A hot point in a faint halo; stretched, it is a needle. */
Color paint_spark(Point at) {
    const double radius = radius_of(at);
    return white(screen(gaussian(radius, 0.3), 0.25 * gaussian(radius, 0.55)) *
                 round_window(at, 0.5));
}

Color paint_star(Point at) {
    const double arms = spike(folded(at, 4), 0.97, 0.075);
    const double between = 0.5 * spike(folded(rotated(at, TURN / 8), 4), 0.45, 0.05);
    const double core = screen(gaussian(radius_of(at), 0.12), 0.2 * gaussian(radius_of(at), 0.33));
    return white(screen(screen(arms, between), core) * round_window(at, 0.8));
}

/* A bright light seen through a lens: fine rays and one long level streak. */
Color paint_flare(Point at) {
    const double radius = radius_of(at);
    const double rays = smoothstep(-0.4, 0.9, noise_around(at, 4, 3.5, 3));
    const double halo = 0.7 * exp(-radius / (0.1 + 0.09 * rays));
    const double level = spike((Point){at.y, at.x, 0}, 0.97, 0.022);
    return white(screen(screen(gaussian(radius, 0.09), halo), 0.8 * level) * round_window(at, 0.5));
}

/* Uneven spikes, for muzzle flashes and impacts. */
Color paint_rays(Point at) {
    const int count = 22;
    double light = gaussian(radius_of(at), 0.17);
    for (int ray = 0; ray < count; ray++) {
        const Point along = rotated(at, (ray + 0.8 * noise_hash(ray, 0, 3)) * TURN / count);
        const double length = 0.42 + 0.55 * square(noise_hash(ray, 1, 3));
        const double width = 0.03 + 0.04 * noise_hash(ray, 2, 3);
        light = screen(light, 0.8 * spike(along, length, width) * smoothstep(0, 0.1, along.y));
    }
    return white(light * round_window(at, 0.8));
}

/* A head at the top and a tail that thins away. */
Color paint_streak(Point at) {
    const double along = saturate((at.y + 0.96) / 1.7);
    const double head = smoothstep(0.97, 0.7, at.y);
    const double width = (0.16 + 0.3 * along) * (0.5 + 0.5 * head);
    return white(gaussian(at.x, width) * along * sqrt(along) * head *
                 smoothstep(0.95, 0.6, fabs(at.x)));
}

/* A brushed crescent that leads counter-clockwise, for slashes and swirls. */
Color paint_arc(Point at) {
    const double along = atan2(-at.x, at.y) / TURN + 0.5, radius = radius_of(at);
    const double swell = smoothstep(0.1, 0.72, along) * smoothstep(0.86, 0.7, along);
    const double behind = 0.9 - radius;
    const double bristles = 0.7 + 0.45 * noise_fractal(radius * 22, along * 3, 0.5, 2);
    const double body =
        exp(-fmax(behind, 0) / (0.012 + 0.11 * swell)) * smoothstep(-0.04, 0.015, behind);
    return white(1.5 * body * bristles * swell * smoothstep(0.3, 0.6, radius));
}

Color paint_ribbon(Point at) {
    return white(square(1 - square(at.x)));
}

/* A ribbon with a thin core in a wide glow. */
Color paint_beam(Point at) {
    return white(screen(gaussian(at.x, 0.13), 0.2 * gaussian(at.x, 0.42)) *
                 smoothstep(0.98, 0.6, fabs(at.x)));
}
