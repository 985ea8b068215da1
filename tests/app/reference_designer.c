/* Plays a .plist as cocos2d-x does, and a .pex as Starling does. */
#include "app/reference.h"

#include "app/run.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STEP (REFERENCE_STEP_MILLISECONDS / 1000.0)

/* Those from RADIUS on have a start and an end. */
enum {
    LIFE,
    ANGLE,
    SPEED,
    RADIAL,
    TANGENTIAL,
    ORBIT,
    RADIUS,
    SIZE,
    ROTATION,
    COLOR,
    VALUES = COLOR + 4
};

typedef struct Varied {
    double value, variance;
} Varied;

typedef struct Settings {
    bool cocos, circles, rotation_is_direction, ignores_alpha, refills;
    int pool;
    double rate, duration, flipped, gravity[2], box[2];
    Varied start[VALUES], end[VALUES];
} Settings;

typedef struct Particle {
    double age, x, y, vx, vy, start[VALUES], end[VALUES];
} Particle;

static char *lowered(const char *text) {
    char *copy = scratch_text("%s", text);
    for (char *at = copy; *at; at++) *at = (char)tolower((unsigned char)*at);
    return copy;
}

static double look_up(const char *text, const char *name, const char *part) {
    if (strstr(text, "<plist")) {
        const char *key = strstr(text, scratch_text("<key>%s%s</key>", name, part));
        const char *value = key ? strchr(strstr(key, "</key>") + 1, '<') : NULL;
        if (!value) return 0;
        return strncmp(value, "<true", 5) == 0 ? 1 : strtod(value + strcspn(value, ">") + 1, NULL);
    }
    const char *element = strstr(text, scratch_text("<%s ", name));
    const char *wanted = scratch_text(" %s=\"", *part ? part : "value");
    const char *value = element ? strstr(element, wanted) : NULL;
    return value && value < strchr(element, '>') ? strtod(value + strlen(wanted), NULL) : 0;
}

static Varied look_up_varied(const char *text, const char *name, const char *part) {
    const char *stem =
        strstr(name, "acceleration") ? scratch_text("%.*s", (int)strlen(name) - 7, name) : name;
    return (Varied){look_up(text, name, part),
                    look_up(text, scratch_text("%svariance", stem), part)};
}

static Settings read_settings(const char *text) {
    static const char *const names[VALUES][3] = {{"particlelifespan", "", ""},
                                                 {"angle", "", ""},
                                                 {"speed", "", ""},
                                                 {"radialacceleration", "", ""},
                                                 {"tangentialacceleration", "", ""},
                                                 {"rotatepersecond", "", ""},
                                                 {"maxradius", "minradius", ""},
                                                 {"startparticlesize", "finishparticlesize", ""},
                                                 {"rotationstart", "rotationend", ""},
                                                 {"startcolor", "finishcolor", "red"},
                                                 {"startcolor", "finishcolor", "green"},
                                                 {"startcolor", "finishcolor", "blue"},
                                                 {"startcolor", "finishcolor", "alpha"}};
    Settings read = {.cocos = strstr(text, "<plist") != NULL,
                     .circles = look_up(text, "emittertype", "") == 1,
                     .rotation_is_direction = look_up(text, "rotationisdir", "") != 0,
                     .ignores_alpha = look_up(text, "blendfuncsource", "") == 1 &&
                                      look_up(text, "blendfuncdestination", "") == 1,
                     .pool = (int)look_up(text, "maxparticles", ""),
                     .duration = look_up(text, "duration", ""),
                     .flipped = look_up(text, "ycoordflipped", ""),
                     .gravity = {look_up(text, "gravity", "x"), look_up(text, "gravity", "y")},
                     .box = {look_up(text, "sourcepositionvariance", "x"),
                             look_up(text, "sourcepositionvariance", "y")}};
    for (int i = 0; i < VALUES; i++) {
        read.start[i] = look_up_varied(text, names[i][0], names[i][2]);
        if (i >= RADIUS) read.end[i] = look_up_varied(text, names[i][1], names[i][2]);
    }
    const double lifespan = read.start[LIFE].value;
    read.rate = read.cocos ? read.pool / lifespan : (read.pool - 1) / fmax(lifespan, 0.01);
    read.refills = read.rate > 60 * read.pool;
    return read;
}

static double draw(uint64_t *random, Varied range) {
    return range.value + range.variance * reference_draw(random, -1, 1);
}

static Particle give_birth(const Settings *effect, uint64_t *random) {
    Particle born = {.x = draw(random, (Varied){0, effect->box[0]}),
                     .y = draw(random, (Varied){0, effect->box[1]})};
    for (int i = 0; i < VALUES; i++) {
        born.start[i] = draw(random, effect->start[i]);
        born.end[i] = draw(random, effect->end[i]);
        const double least = i == SIZE                     ? (effect->cocos ? 0 : 0.1)
                             : i >= COLOR && effect->cocos ? 0
                                                           : -INFINITY;
        const double most = i >= COLOR && effect->cocos ? 1 : INFINITY;
        born.start[i] = fmin(fmax(born.start[i], least), most);
        born.end[i] = fmin(fmax(born.end[i], least), most);
        if (effect->cocos && (i == SIZE || i == RADIUS) && effect->end[i].value == -1) {
            born.end[i] = born.start[i];
        }
    }
    born.vx = born.start[SPEED] * cos(born.start[ANGLE] * REFERENCE_RADIANS);
    born.vy = born.start[SPEED] * sin(born.start[ANGLE] * REFERENCE_RADIANS);
    if (effect->rotation_is_direction) {
        const double turn = -atan2(born.vy, born.vx) / REFERENCE_RADIANS - born.start[ROTATION];
        born.start[ROTATION] += turn;
        born.end[ROTATION] += turn;
    }
    return born;
}

static void move(const Settings *effect, Particle *moving) {
    const double distance = sqrt(moving->x * moving->x + moving->y * moving->y);
    const double out_x = distance > 0 ? moving->x / distance : 0;
    const double out_y = distance > 0 ? moving->y / distance : 0;
    const double radial = moving->start[RADIAL], tangential = moving->start[TANGENTIAL];
    const double flip = effect->cocos && effect->flipped == -1 ? -1 : 1;
    moving->vx += (effect->gravity[0] + radial * out_x - tangential * out_y) * STEP;
    moving->vy += (effect->gravity[1] + radial * out_y + tangential * out_x) * STEP;
    moving->x += moving->vx * STEP * flip;
    moving->y += moving->vy * STEP * flip;
    moving->age += STEP;
}

static ReferenceSprite show(const Settings *effect, const Particle *shown) {
    double now[VALUES];
    for (int i = 0; i < VALUES; i++) {
        now[i] =
            shown->start[i] + (shown->end[i] - shown->start[i]) * shown->age / shown->start[LIFE];
    }
    ReferenceSprite sprite = {
        shown->x,
        shown->y,
        now[SIZE],
        now[SIZE],
        -now[ROTATION],
        {now[COLOR], now[COLOR + 1], now[COLOR + 2], effect->ignores_alpha ? 1 : now[COLOR + 3]}};
    if (effect->circles) {
        const double phase =
            (shown->start[ANGLE] + shown->start[ORBIT] * shown->age) * REFERENCE_RADIANS;
        sprite.x = -cos(phase) * now[RADIUS];
        sprite.y = -sin(phase) * now[RADIUS] * (effect->cocos && effect->flipped == -1 ? -1 : 1);
    }
    if (!effect->cocos && effect->flipped != 1) sprite.y = -sprite.y;
    return sprite;
}

static void play(const Settings *effect, uint64_t *random, Particle *pool, const int *milliseconds,
                 ReferenceSample *const *samples) {
    int count = 0;
    double owed = effect->cocos ? 0 : 1; /* births; Starling's first is at once */
    for (int time = 0; *milliseconds;) {
        /* A pool that is refilled at once is so only once a frame. */
        const bool frame = time * 60 % 1000 < REFERENCE_STEP_MILLISECONDS * 60;
        const bool emitting = effect->duration < 0 || time < effect->duration * 1000;
        if (emitting && count < effect->pool && (!effect->refills || frame)) {
            owed += effect->refills ? effect->pool : effect->rate * STEP;
        }
        while (owed >= 1 && count < effect->pool) {
            pool[count++] = give_birth(effect, random);
            owed--;
        }
        if (!effect->cocos || effect->refills) owed -= floor(owed);
        time += REFERENCE_STEP_MILLISECONDS;
        for (int i = count; i-- > 0;) {
            move(effect, &pool[i]);
            if (pool[i].age >= pool[i].start[LIFE]) pool[i] = pool[--count];
        }
        if (time < *milliseconds) continue;
        for (int i = 0; i < count; i++) reference_add(*samples, show(effect, &pool[i]));
        milliseconds++;
        samples++;
    }
}

void reference_designer(const char *text, unsigned runs, const int *milliseconds,
                        ReferenceSample *const *samples) {
    const Settings effect = read_settings(lowered(text));
    Particle *pool = scratch_memory((effect.pool + 1) * sizeof *pool);
    uint64_t random = 1;
    for (unsigned run = 0; run < runs; run++) play(&effect, &random, pool, milliseconds, samples);
}
