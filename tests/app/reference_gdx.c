/* Plays a .p file as libGDX does, but for the life offset. */
#include "app/reference.h"

#include "app/run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEP = REFERENCE_STEP_MILLISECONDS, MOST_KEYS = 32 };

/* Those before X_OFFSET are drawn once a cycle, and the rest for each particle. */
enum {
    DELAY,
    DURATION,
    EMISSION,
    LIFE,
    WIDTH,
    HEIGHT,
    X_OFFSET,
    Y_OFFSET,
    X_SCALE,
    Y_SCALE,
    VELOCITY,
    ANGLE,
    ROTATION,
    WIND,
    GRAVITY,
    OPACITY,
    TINT,
    BLOCKS
};

typedef struct Block {
    bool active, relative, independent;
    double low[2], high[2], times[MOST_KEYS], values[3 * MOST_KEYS];
    int keys;
} Block;

typedef struct Settings {
    Block blocks[BLOCKS];
    int least, most;
    bool line, square, ellipse, edges, top, bottom, continuous, aligned;
} Settings;

typedef struct Drawn {
    double low, span;
} Drawn;

typedef struct Particle {
    int age, life;
    double x, y, heading, rotation;
    Drawn draws[BLOCKS];
} Particle;

typedef struct Emitter {
    const Settings *effect;
    uint64_t *random;
    Particle *pool;
    int count;
    Drawn draws[X_OFFSET];
    double waited, elapsed, saved; /* milliseconds */
    bool started;
} Emitter;

static double look_up(const char *text, const char *label, int index) {
    const char *wanted =
        index < 0 ? scratch_text("\n%s:", label) : scratch_text("\n%s%d:", label, index);
    const char *found = strstr(text, wanted);
    return found ? strtod(found + strlen(wanted), NULL) : 0;
}

static Block read_block(const char *emitter_text, const char *title) {
    const char *start = strstr(emitter_text, scratch_text("\n- %s -", title));
    if (!start) return (Block){.keys = 1};
    const char *text = scratch_text("%.*s", (int)(strstr(start + 1, "\n- ") - start), start);
    Block read = {.active = !strstr(text, "active: false"),
                  .relative = strstr(text, "relative: true") && strcmp(title, "Transparency") != 0,
                  .independent = strstr(text, "independent: true") != NULL,
                  .low = {look_up(text, "lowMin", -1), look_up(text, "lowMax", -1)},
                  .high = {look_up(text, "highMin", -1), look_up(text, "highMax", -1)},
                  .keys = (int)fmax(look_up(text, "timelineCount", -1), 1)};
    assert_true(read.keys <= MOST_KEYS);
    const bool is_tint = strcmp(title, "Tint") == 0;
    for (int i = 0; i < read.keys; i++) read.times[i] = look_up(text, "timeline", i);
    for (int i = 0; i < read.keys * (is_tint ? 3 : 1); i++) {
        read.values[is_tint ? i : 3 * i] = look_up(text, is_tint ? "colors" : "scaling", i);
    }
    return read;
}

static void read_settings(const char *text, Settings *read) {
    static const char *const titles[BLOCKS] = {
        "Delay",    "Duration", "Emission", "Life",         "Spawn Width", "Spawn Height",
        "X Offset", "Y Offset", "X Scale",  "Y Scale",      "Velocity",    "Angle",
        "Rotation", "Wind",     "Gravity",  "Transparency", "Tint"};
    *read = (Settings){.least = (int)look_up(text, "min", -1),
                       .most = (int)look_up(text, "max", -1),
                       .line = strstr(text, "shape: line") != NULL,
                       .square = strstr(text, "shape: square") != NULL,
                       .ellipse = strstr(text, "shape: ellipse") != NULL,
                       .edges = strstr(text, "edges: true") != NULL,
                       .top = strstr(text, "side: top") != NULL,
                       .bottom = strstr(text, "side: bottom") != NULL,
                       .continuous = strstr(text, "continuous: true") != NULL,
                       .aligned = strstr(text, "aligned: true") != NULL};
    for (int i = 0; i < BLOCKS; i++) read->blocks[i] = read_block(text, titles[i]);
    if (strstr(text, "- Scale -")) read->blocks[X_SCALE] = read_block(text, "Scale");
}

static double curve_at(const Block *curve, int channel, double at) {
    const double *times = curve->times, *values = curve->values + channel;
    for (int i = 1; i < curve->keys; i++) {
        if (!(times[i] > at)) continue;
        const double share = (at - times[i - 1]) / (times[i] - times[i - 1]);
        return values[3 * (i - 1)] * (1 - share) + values[3 * i] * share;
    }
    return values[3 * (curve->keys - 1)];
}

static Drawn draw(const Emitter *source, int which) {
    const Block *range = &source->effect->blocks[which];
    double low = reference_draw(source->random, range->low[0], range->low[1]);
    double high = reference_draw(source->random, range->high[0], range->high[1]);
    if (which == EMISSION || which == LIFE) {
        low = trunc(low);
        high = trunc(high);
    }
    return (Drawn){low, range->relative ? high : high - low};
}

static double value_at(const Settings *effect, const Drawn *draws, int which, double at) {
    if (draws[which].span == 0) return draws[which].low;
    return draws[which].low + draws[which].span * curve_at(&effect->blocks[which], 0, at);
}

static void restart(Emitter *source) {
    source->elapsed -= source->draws[DURATION].low;
    source->waited = 0;
    for (int i = 0; i < X_OFFSET; i++) source->draws[i] = draw(source, i);
}

static void place(const Emitter *source, double progress, Particle *born) {
    const Settings *effect = source->effect;
    const double width = value_at(effect, source->draws, WIDTH, progress);
    const double height = value_at(effect, source->draws, HEIGHT, progress);
    double across = 0, up = 0;
    if (effect->line) {
        across = up = reference_draw(source->random, 0, 1);
    } else if (effect->ellipse && (width == 0 || height == 0)) {
        return;
    } else if (effect->edges) {
        const double turn = reference_draw(source->random, 0,
                                           effect->top      ? -179
                                           : effect->bottom ? 179
                                                            : 360);
        across = cos(turn * REFERENCE_RADIANS) / 2;
        up = sin(turn * REFERENCE_RADIANS) / 2;
        if (effect->blocks[ANGLE].keys == 1) born->heading = turn;
    } else if (effect->square || effect->ellipse) {
        do {
            across = reference_draw(source->random, -0.5, 0.5);
            up = reference_draw(source->random, -0.5, 0.5);
        } while (effect->ellipse && across * across + up * up > 0.25);
    }
    born->x += across * width;
    born->y += up * height;
}

static void give_birth(Emitter *source) {
    const Settings *effect = source->effect;
    if (source->count >= effect->most) return;
    const double progress = source->elapsed / source->draws[DURATION].low;
    Particle born = {0};
    if (effect->blocks[LIFE].independent) source->draws[LIFE] = draw(source, LIFE);
    /* A cycle of no length can make this NaN, which Java turns into the integer 0. */
    const double life = value_at(effect, source->draws, LIFE, progress);
    born.life = isfinite(life) ? (int)life : 0;
    for (int i = X_OFFSET; i < TINT; i++) born.draws[i] = draw(source, i);
    if (effect->blocks[ANGLE].keys == 1) born.heading = value_at(effect, born.draws, ANGLE, 0);
    if (effect->blocks[ROTATION].active) {
        born.rotation =
            value_at(effect, born.draws, ROTATION, 0) + (effect->aligned ? born.heading : 0);
    }
    born.x = born.draws[X_OFFSET].low;
    born.y = born.draws[Y_OFFSET].low;
    place(source, progress, &born);
    source->pool[source->count++] = born;
}

static void emit(Emitter *source) {
    const Settings *effect = source->effect;
    if (source->waited < source->draws[DELAY].low) {
        source->waited += STEP;
        return;
    }
    if (!source->started) give_birth(source);
    source->started = true;
    if (source->elapsed < source->draws[DURATION].low) {
        source->elapsed += STEP;
    } else if (effect->continuous) {
        restart(source);
    } else {
        return;
    }
    source->saved += STEP;
    const double progress = source->elapsed / source->draws[DURATION].low;
    const double rate = value_at(effect, source->draws, EMISSION, progress);
    if (rate > 0) {
        const int due = (int)(source->saved * rate / 1000);
        for (int i = 0; i < due; i++) give_birth(source);
        source->saved -= due * 1000 / rate;
    }
    while (source->count < effect->least && source->count < effect->most) give_birth(source);
}

static void move(const Settings *effect, Particle *moving) {
    const double at = (double)moving->age / moving->life;
    const bool moves = effect->blocks[VELOCITY].active, steers = effect->blocks[ANGLE].keys > 1;
    if (steers) moving->heading = value_at(effect, moving->draws, ANGLE, at);
    if (effect->blocks[ROTATION].keys > 1 || (moves && effect->aligned && !steers)) {
        moving->rotation = value_at(effect, moving->draws, ROTATION, at) +
                           (moves && effect->aligned ? moving->heading : 0);
    }
    if (!moves) return;
    const double speed = value_at(effect, moving->draws, VELOCITY, at), seconds = STEP / 1000.0;
    const double heading = moving->heading * REFERENCE_RADIANS;
    moving->x += (speed * cos(heading) + value_at(effect, moving->draws, WIND, at)) * seconds;
    moving->y += (speed * sin(heading) + value_at(effect, moving->draws, GRAVITY, at)) * seconds;
}

static ReferenceSprite show(const Settings *effect, const Particle *shown) {
    const double at = (double)shown->age / shown->life;
    const Block *tint = &effect->blocks[TINT];
    return (ReferenceSprite){
        shown->x,
        shown->y,
        value_at(effect, shown->draws, X_SCALE, at),
        value_at(effect, shown->draws, effect->blocks[Y_SCALE].active ? Y_SCALE : X_SCALE, at),
        shown->rotation,
        {curve_at(tint, 0, at), curve_at(tint, 1, at), curve_at(tint, 2, at),
         value_at(effect, shown->draws, OPACITY, at)}};
}

static void play(Emitter source, const int *milliseconds, ReferenceSample *const *samples) {
    restart(&source);
    for (int time = STEP; *milliseconds; time += STEP) {
        emit(&source);
        for (int i = source.count; i-- > 0;) {
            source.pool[i].age += STEP;
            if (source.pool[i].age < source.pool[i].life) {
                move(source.effect, &source.pool[i]);
            } else {
                source.pool[i] = source.pool[--source.count];
            }
        }
        if (time < *milliseconds) continue;
        for (int i = 0; i < source.count; i++)
            reference_add(*samples, show(source.effect, &source.pool[i]));
        milliseconds++;
        samples++;
    }
}

void reference_gdx(const char *text, unsigned runs, const int *milliseconds,
                   ReferenceSample *const *samples) {
    Settings *effect = scratch_memory(sizeof *effect);
    uint64_t random = 1;
    while ((text = strstr(text, "\n- Delay -")) != NULL) {
        const char *end = strstr(text, "\n- Image Path");
        read_settings(scratch_text("%.*s\n- ", (int)(end - text), text), effect);
        const Emitter source = {.effect = effect,
                                .random = &random,
                                .pool = scratch_memory((effect->most + 1) * sizeof(Particle)),
                                .draws[DURATION].low = 1 /* as libGDX starts out */};
        for (unsigned run = 0; run < runs; run++) play(source, milliseconds, samples);
        text = end;
    }
}
