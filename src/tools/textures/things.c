/* Paints small objects, in greys that take a tint. */
#include "tools/textures/paint.h"

/* Falls towards the top of the picture, so the round end is there. */
Color paint_drop(Point at) {
    const double centre = 0.42, radius = 0.46;
    const double tail = saturate((centre - at.y) / 1.35);
    const double width = radius * (1 - smoothstep(0, 1.25, tail) / smoothstep(0, 1.25, 1));
    const double outside = at.y > centre ? hypot(at.x, at.y - centre) - radius : fabs(at.x) - width;
    const double glint = gaussian(hypot(at.x + 0.17, at.y - 0.58), 0.13);
    const double rim = gaussian(outside + 0.04, 0.11);
    const double body = 0.45 + 0.4 * rim + 0.2 * smoothstep(0.2, 0.8, at.y) + glint;
    return grey(0.82 + 0.15 * rim + glint,
                inside(outside, 0.04) * saturate(body) * smoothstep(1, 0.5, tail));
}

/* A scatter of droplets, which is a splash's worth in one sprite. */
Color paint_spray(Point at) {
    double cover = 0.14 * gaussian(radius_of(at), 0.42);
    for (int droplet = 0; droplet < 130; droplet++) {
        const double angle = TURN * noise_hash(droplet, 0, 5), far = noise_hash(droplet, 1, 5);
        const double size = 0.014 + 0.04 * pow(noise_hash(droplet, 2, 5), 4) * (1.2 - far);
        const double reach = 0.06 + 0.8 * far;
        const double distance = hypot(at.x - reach * cos(angle), at.y - reach * sin(angle));
        cover =
            screen(cover, (0.4 + 0.6 * noise_hash(droplet, 3, 5)) * inside(distance - size, 0.014));
    }
    return white(cover * round_window(at, 0.8));
}

/* A soap film: clear face on, coloured at the rim, with a window's reflection and its echo. */
Color paint_bubble(Point at) {
    const double radius = radius_of(at) / 0.92;
    const double grazing = 1 - sqrt(saturate(1 - square(radius)));
    const double film =
        TURN * (1.1 * grazing + 0.35 * at.y + 0.45 * noise_fractal(at.x * 1.2, at.y * 1.7, 4.5, 2));
    const Point lamp = rotated(at, -0.7);
    const double window =
        inside(hypot(lamp.x / 0.25, (radius - 0.68) / 0.1) - 1, 0.45) * smoothstep(0, 0.1, lamp.y);
    const double echo =
        0.45 * gaussian(lamp.x, 0.33) * gaussian(radius - 0.8, 0.05) * smoothstep(0, -0.1, lamp.y);
    const double glint = screen(0.95 * window, echo);
    const Color skin = {0.76 + 0.24 * cos(film), 0.78 + 0.22 * cos(film - 2.1),
                        0.84 + 0.16 * cos(film + 2.1),
                        0.04 + 0.3 * grazing + 0.66 * square(grazing)};
    Color result = mix_colors(skin, white(1), glint);
    result.alpha *= inside(radius - 1, 0.02);
    return result;
}

Color paint_snowflake(Point at) {
    static const struct {
        double root, length;
    } branches[] = {{0.3, 0.19}, {0.48, 0.25}, {0.66, 0.16}};
    const Point arm = folded(at, 6);
    double distance =
        fmin(distance_to_line(arm, 0, 0, 0, 0.88), distance_to_line(arm, 0, 0.19, 0.165, 0.095));
    for (int i = 0; i < 3; i++) {
        const double root = branches[i].root, length = branches[i].length;
        distance =
            fmin(distance, distance_to_line(arm, 0, root, 0.8 * length, root + 0.6 * length));
    }
    const double ice = inside(distance - 0.042 + 0.022 * arm.y, 0.016);
    return white(screen(ice, 0.25 * gaussian(distance, 0.09)) * round_window(at, 0.88));
}

Color paint_leaf(Point at) {
    const double along = saturate((at.y + 0.66) / 1.58);
    const double across = at.x - 0.12 * (square(at.y) - 0.4);
    const double vein_phase = 6.5 * (along - 0.55 * fabs(across));
    const double saw = vein_phase - floor(vein_phase);
    const double width =
        0.5 * sin(0.5 * TURN * pow(along, 0.72)) * (1.02 - 0.22 * along) * (0.96 + 0.07 * saw);
    const double blade = inside(fabs(across) - width + 0.02, 0.02);
    const double rib = inside(fabs(across) - 0.022 + 0.014 * at.y, 0.015) *
                       smoothstep(-0.94, -0.9, at.y) * smoothstep(0.85, 0.5, at.y);
    const double veins = gaussian(saw - 0.5, 0.08);
    const double fold = mix(0.92, 0.74, smoothstep(-0.02, 0.02, across)) - 0.12 * across;
    const double mottle = 0.05 * noise_fractal(at.x * 4, at.y * 4, 0.5, 3);
    return grey(mix(fold + mottle - 0.13 * veins, 0.55, rib), fmax(blade, rib));
}

/* A chip of rock or glass, with a facet leaning towards each side. */
Color paint_shard(Point at) {
    static const struct {
        double angle, distance, light;
    } sides[] = {{0.45, 0.42, 0.8}, {1.9, 0.7, 0.92},  {2.75, 0.46, 1},
                 {3.7, 0.52, 0.66}, {4.9, 0.72, 0.42}, {5.8, 0.5, 0.55}};
    double outside = -1, light = 0;
    for (int i = 0; i < 6; i++) {
        const double beyond = rotated(at, -sides[i].angle).x - sides[i].distance;
        if (beyond > outside) {
            outside = beyond;
            light = sides[i].light;
        }
    }
    return grey(outside < -0.3 ? 0.74 : light, inside(outside, 0.025));
}

Color paint_plus(Point at) {
    const double distance = distance_to_line(folded(at, 4), 0, 0, 0, 0.42);
    return white(screen(inside(distance - 0.14, 0.04), 0.3 * gaussian(distance, 0.3)) *
                 round_window(at, 0.6));
}

/* The distance to the nearest of a band of made-up letters: a stave and three strokes each. */
static double distance_to_letters(Point at) {
    const int count = 24;
    const double place = (atan2(at.x, at.y) / TURN + 0.5) * count;
    const int letter = (int)place % count;
    const Point local = {(place - floor(place) - 0.5) * TURN / count * 0.8, radius_of(at) - 0.8, 0};
    const double stave = noise_hash(letter, 9, 7) < 0.5 ? -0.035 : 0;
    double distance = distance_to_line(local, stave, -0.055, stave, 0.055);
    for (int stroke = 0; stroke < 3; stroke++) {
        const double from = 0.055 * (floor(3 * noise_hash(letter, stroke, 8)) - 1);
        const double to = 0.036 * (floor(4 * noise_hash(letter, stroke, 9)) - 1.5);
        const double side = stave == 0 && stroke == 1 ? -0.04 : 0.04;
        distance = fmin(distance, distance_to_line(local, stave, from, side, to));
    }
    return distance;
}

/* A magic circle: letters between rings, around a seven-pointed star. */
Color paint_runes(Point at) {
    const double radius = radius_of(at);
    const Point arm = folded(at, 7);
    double distance = fmin(fabs(radius - 0.93) - 0.004, fabs(radius - 0.895));
    distance = fmin(distance, fmin(fabs(radius - 0.705), fabs(radius - 0.3)));
    distance = fmin(distance, fabs(hypot(arm.x, arm.y - 0.48) - 0.055));
    distance = fmin(distance, distance_to_line(arm, 0, 0.705, 0.687, -0.157));
    distance = fmin(distance, distance_to_line(arm, -0.551, 0.44, 0.551, 0.44) +
                                  smoothstep(0.05, 0.04, arm.x));
    distance = fmin(distance, distance_to_letters(at) - 0.002);
    return white(screen(inside(distance - 0.004, 0.006), 0.16 * gaussian(distance, 0.022)) *
                 round_window(at, 0.94));
}
