/* Paints flames cut from noise. The sheet shows one whole life. */
#include "tools/textures/paint.h"

/* Bends space with eddies that climb the flame. */
static Point swirled(Point at, double time, double strength) {
    for (int pass = 0; pass < 3; pass++) {
        const double frequency = 1.3 + 1.3 * pass, reach = strength / (1 + 1.3 * pass);
        const double x = at.x * frequency + 7.7 * pass, y = (at.y - 1.3 * time) * frequency * 0.9;
        const double z = 0.7 * time + 3.4 * pass + 0.4;
        at.x += reach * noise_smooth(x, y, z);
        at.y += reach * 0.4 * noise_smooth(x + 31.4, y + 12.6, z);
    }
    return at;
}

/* One lick of flame, from its root to its tip. With age it lifts off and burns away from below. */
typedef struct Lick {
    double x, lean; /* where its root is, and how far aside its tip */
    double width;   /* half of it, at the widest */
    double top;     /* how high its tip ever gets */
    double end;     /* the age at which it is gone */
} Lick;

static double lick_light(const Lick *shape, Point at, double age, double strands) {
    const double spent = age / shape->end;
    if (spent >= 1) return 0;
    const double tip = shape->top - 0.2 * square(1 - spent);
    const double root = mix(-0.92, tip - 0.6, spent * sqrt(spent));
    const double along = (at.y - root) / (tip - root);
    if (along <= 0 || along >= 1) return 0;
    /* Round at the root while it is fed; pointed at both ends once it is free. */
    const double profile =
        pow(along, mix(0.5, 1.1, spent)) * pow(1 - along, 1.25) * mix(2.85, 5, spent);
    const double width = shape->width * (1 - 0.85 * spent * sqrt(spent));
    const double across = fabs(at.x - shape->x - shape->lean * (at.y + 0.9));
    const double depth = width * profile * (1 + 0.4 * strands) - across;
    const double rise = saturate(along + 0.5 * spent);
    /* Flame burns in thin sheets, which are brightest where they are seen edge on. */
    const double rim = exp(-fmax(depth, 0) / 0.09), folds = gaussian(strands - 0.15, 0.2);
    const double light =
        0.27 + 0.5 * rim * rise + 0.42 * folds + 0.22 * strands + 0.16 * (1 - rise);
    return saturate(light) * smoothstep(0, mix(0.22, 0.03, sqrt(rise)), depth) *
           smoothstep(0, 0.3, along) * smoothstep(1, 0.75, spent);
}

/* A tongue of flame, which splits into licks that burn away one by one. */
static Color tongue(Point at, double age) {
    static const Lick licks[] = {
        {0, 0, 0.42, 0.98, 1}, {-0.12, -0.24, 0.27, 0.62, 0.78}, {0.14, 0.26, 0.24, 0.42, 0.6}};
    const Point bent = swirled(at, age, mix(0.08, 0.33, smoothstep(-1.1, 0.5, at.y)));
    const double strands =
        noise_fractal(bent.x * 3 + 2.2, (bent.y - 1.5 * age) * 1.1, 1.1 * age + 5.5, 3);
    double light = 0;
    for (int i = 0; i < 3; i++)
        light = screen(light, (i ? 0.65 : 1) * lick_light(&licks[i], bent, age, strands));
    return white(light * smoothstep(0.95, 0.8, fabs(at.x)) * smoothstep(0.96, 0.84, fabs(at.y)));
}

Color paint_flame(Point at) {
    return tongue(at, 0.3);
}

Color paint_flame_sheet(Point at) {
    return tongue(at, at.phase);
}
