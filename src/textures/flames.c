#include "textures/noise.h"
#include "textures/painters.h"

/* Bends space with eddies that climb the flame. */
static spot swirled(spot at, double time, double strength) {
    for (int pass = 0; pass < 3; pass++) {
        const double frequency = 1.3 + 1.3 * pass, reach = strength / (1 + 1.3 * pass);
        const double x = at.x * frequency + 7.7 * pass, y = (at.y - 1.3 * time) * frequency * 0.9;
        const double z = 0.7 * time + 3.4 * pass + 0.4;
        at.x += reach * noise_smooth(x, y, z);
        at.y += reach * 0.6 * noise_smooth(x + 31.4, y + 12.6, z);
    }
    return at;
}

/* Above 0 inside a drop of burning gas, up to 1 at its heart. With age it climbs and narrows. */
static double fuel_at(spot at, double age) {
    const double heart = mix(-0.36, 0.1, age), above = at.y - heart;
    const double length =
        above > 0 ? mix(1.05, 1.3, ramp(0, 0.3, age)) - 0.15 * age : mix(0.56, 1.05, age);
    const double width = mix(0.7, 0.52, age) * (1 - 0.4 * saturate(above / length));
    return 1 - hypot(at.x / width, above / length);
}

/* One tongue of flame, which swells, splits into licks and burns away. */
static shade tongue(spot at, double age) {
    const double height = saturate(ramp(-1.1, 0.5, at.y) + 0.6 * age);
    const spot bent = swirled(at, age, mix(0.07, 0.27, height));
    const double strands =
        noise_fractal(bent.x * 3.2 + 2.2, (bent.y - 1.5 * age) * 0.8, 1.1 * age + 5.5, 3);
    const double spent = 0.04 + 0.62 * square(age) + 0.5 * ramp(0.45, 1.1, at.y);
    const double fuel = fuel_at(bent, age) + strands * mix(0.1, 0.46, height) - spent;
    /* Flame burns in thin sheets, which are brightest where they are seen edge on. */
    const double folds = 0.3 * bell(strands - 0.15, 0.13) + 0.2 * bell(fuel - 0.1, 0.06);
    const double body = ramp(0, mix(0.6, 0.1, height), fuel);
    const double light = 0.2 + 0.66 * saturate(fuel * 1.15) + folds * height;
    const double window = ramp(0.95, 0.75, fabs(at.x)) * ramp(0.96, 0.72, fabs(at.y));
    return white(body * light * window * ramp(1, 0.85, age));
}

shade paint_flame(spot at) {
    return tongue(at, 0.4);
}

shade paint_flame_sheet(spot at) {
    return tongue(at, at.phase);
}
