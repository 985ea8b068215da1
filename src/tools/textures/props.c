/* Paints objects in their own colours. */
#include "tools/textures/paint.h"

#include <stdbool.h>

/* The height of the moon's ground at a point of the unit sphere. */
static double moon_height(double x, double y, double z) {
    double height = 0.012 * noise_fractal(x * 6, y * 6, z * 6, 4);
    for (int crater = 0; crater < 90; crater++) {
        const double angle = TURN * noise_hash(crater, 0, 11), depth = noise_hash(crater, 1, 11);
        const double size = 0.035 + 0.17 * square(square(noise_hash(crater, 2, 11)));
        const double across = sqrt(1 - square(depth));
        if (fabs(z - depth) > 2 * size) continue;
        const double distance = sqrt(square(x - across * cos(angle)) +
                                     square(y - across * sin(angle)) + square(z - depth)) /
                                size;
        height +=
            size * (0.06 * gaussian(distance - 1, 0.25) - 0.13 * smoothstep(1, 0.45, distance));
    }
    return height;
}

Color paint_moon(Point at) {
    const double radius = radius_of(at) / 0.96, scale = 0.96 * fmax(radius, 1), step = 0.004;
    const double x = at.x / scale, y = at.y / scale, z = sqrt(saturate(1 - square(x) - square(y)));
    const double sun[3] = {-0.72, 0.42, 0.55};
    const double rise =
        moon_height(x + step * sun[0], y + step * sun[1], z + step * sun[2]) - moon_height(x, y, z);
    const double facing = x * sun[0] + y * sun[1] + z * sun[2];
    const double light =
        pow(saturate(facing - 0.8 * rise / step), 0.7) * smoothstep(-0.15, 0.3, facing);
    const double seas = smoothstep(-0.05, 0.35, noise_fractal(x * 1.5 + 3.1, y * 1.5, z * 1.5, 5));
    Color ground = mix_colors(lit(0x10141f, 1, 1), lit(0xe6e2da, 1 - 0.3 * seas, 1), light);
    ground.alpha = inside(radius - 1, 0.006);
    return ground;
}

static Color rocket_hull(Point at, double width) {
    const double across = at.x / fmax(width, 0.01);
    const double light = 0.5 + 0.45 * sqrt(saturate(1 - square(across))) - 0.2 * across;
    const double from_window = hypot(at.x, at.y - 0.22);
    if (from_window < 0.095) return lit(0x58c0f0, 0.7 + 3 * (at.y - 0.22 - at.x), 1);
    if (from_window < 0.13) return lit(0x59606e, light, 1);
    const double level = at.y - 0.03 * square(across);
    const bool painted = level > 0.52 || (level < -0.3 && level > -0.4);
    return lit(painted ? 0xe8402e : 0xf4f1ea, light, 1);
}

Color paint_rocket(Point at) {
    const double side = fabs(at.x);
    const double width = 0.26 * (1 - square((at.y + 0.04) / 0.98));
    const double fin_top = -0.14 - 2.3 * square(side), fin_bottom = -0.5 - 1.5 * square(side);
    if (side < 0.022 && at.y < -0.28 && at.y > -0.82) return lit(0xe8402e, at.x < 0 ? 1 : 0.6, 1);
    if (at.y > -0.62 && side < width) return rocket_hull(at, width);
    if (side > 0.15 && side < 0.5 && at.y < fin_top && at.y > fin_bottom)
        return lit(0xe8402e, at.x < 0 ? 0.92 : 0.6, 1);
    const bool nozzle = at.y <= -0.62 && at.y > -0.76 && side < 0.1 - 0.35 * (at.y + 0.62);
    return lit(0x59606e, 0.8 - 2.5 * at.x, nozzle ? 1 : 0);
}

/* Lays one charred log, glowing in its cracks where it nears the middle, over what is behind. */
static Color lay_log(Color behind, Point at, const double ends[4], int seed) {
    const double thickness = 0.085;
    const Point grain = rotated((Point){at.x - ends[0], at.y - ends[1], 0},
                                -atan2(ends[3] - ends[1], ends[2] - ends[0]));
    const double length = hypot(ends[2] - ends[0], ends[3] - ends[1]);
    const double bark = noise_fractal(grain.x * 7, grain.y * 34, seed + 0.5, 3);
    const double across = grain.y / thickness;
    const double end =
        hypot(grain.x / (0.62 * thickness), across); /* the sawn face is an ellipse */
    const double side = fmax(fabs(across) + 0.09 * bark - 1, fmax(-grain.x, grain.x - length) * 12);
    const double cover = inside(fmin(side, end - 1), 0.08);
    const double heat = gaussian(hypot(at.x, 1.3 * (at.y - 0.08)), 0.42);
    const double upward = ends[2] > ends[0] ? across : -across;
    const double light = (0.3 + 0.28 * bark + 0.5 * smoothstep(-0.7, 1, upward)) * (1 - 0.6 * heat);
    const double cracks = gaussian(noise_fractal(grain.x * 13, grain.y * 17, seed + 9.5, 2), 0.14);
    Color wood =
        mix_colors(lit(0x7a4424, light, 1), lit(0xff6a14, 1, 1), saturate(1.3 * cracks * heat));
    wood = mix_colors(wood, lit(0x6b4528, 0.62 + 0.1 * sin(17 * end) + 0.1 * upward, 1),
                      inside(end - 0.86, 0.08));
    return mix_colors(behind, wood, cover);
}

/* A campfire's wood, in a frame twice as wide as it is tall. */
Color paint_logs(Point at) {
    static const double logs[][4] = {{-0.84, -0.06, 0.1, 0.1},
                                     {0.85, -0.09, -0.1, 0.1},
                                     {-0.66, -0.27, 0.12, 0.24},
                                     {0.62, -0.29, -0.1, 0.26},
                                     {-0.16, -0.37, 0.05, 0.16}};
    at.y /= 2;
    Color picture = lit(0x20120a, 1, 0);
    for (int i = 0; i < 5; i++) picture = lay_log(picture, at, logs[i], 3 * i);
    return picture;
}

/* Half a turn of a coin, in 16 pixels and five flat colours. */
Color paint_coin(Point at) {
    const double pixel = 0.125, radius = 7 * pixel;
    const double turn = cos(0.5 * TURN * at.phase), edge = pixel * sin(0.5 * TURN * at.phase);
    const double width = fmax(fabs(turn) * radius, pixel), face = turn > 0 ? -edge : edge;
    const double swept = fmax(fabs(at.x) - edge, 0);
    if (hypot(swept / width, at.y / radius) > 1) return lit(0x6b3410, 1, 0);
    if (hypot(swept / fmax(width - pixel, 0.01), at.y / (radius - pixel)) > 1)
        return lit(0x6b3410, 1, 1);
    const double x = (at.x - face) / width, y = at.y / radius, from_centre = hypot(x, y);
    if (from_centre > 0.88) return lit(0xc87818, 1, 1);
    if (from_centre > 0.66) return lit(y > x ? 0xfff6c0 : 0xe89c20, 1, 1);
    if (fabs(x) < 0.2 && fabs(y) < 0.45) return lit(x < 0 ? 0xfff6c0 : 0xc87818, 1, 1);
    return lit(0xffd23c, 1, 1);
}
