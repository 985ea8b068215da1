#include "effect/keys/keys.h"

#include "base/limits.h"
#include "effect/text/unicode.h"

#include <stddef.h>

/* clang-format off */

/* ---- Where a key goes ---- */

#define IN(word, kind, title) .about.section = (word), .section = (kind), .about.topic = (title)
#define FIELD(type, field) .offset = offsetof(type, field), .size = sizeof(((type *)0)->field)
#define KEY(word, text) .about.name = (word), .about.help = (text)

#define EFFECT(field, text)   IN("effect", SECTION_EFFECT, "Effect"), FIELD(EffectFields, field), KEY(#field, text)
#define CAMERA(field, text)   IN("camera", SECTION_CAMERA, "Camera"), FIELD(CameraFields, field), KEY(#field, text)
#define FORCE(field, text)    IN("force", SECTION_FORCE, "Forces"), FIELD(ModelForce, field), KEY(#field, text)
#define COLLIDER(field, text) IN("collider", SECTION_COLLIDER, "Colliders"), FIELD(ModelCollider, field), KEY(#field, text)
#define INCLUDE(field, text)  IN("include", SECTION_INCLUDE, "Includes"), FIELD(ModelScope, field), KEY(#field, text)

/* An emitter's key: one that sees to its own fields, one that fills a field, one named as its field. */
#define SPECIAL(title, word, text)     IN("emitter", SECTION_EMITTER, title), KEY(word, text)
#define INTO(title, word, field, text) SPECIAL(title, word, text), .offset = offsetof(ModelEmitter, field)
#define EMITTER(title, field, text)    INTO(title, #field, field, text)
#define CHOICE(title, word, field, text) SPECIAL(title, word, text), FIELD(ModelEmitter, field)

/* ---- What it takes ---- */

#define IS(code, word, units) .kind = (code), .about.kind = (word), .about.unit = (units)
#define NUMBER(units) IS(KIND_NUMBER, "number", units)
#define RANGE(units)  IS(KIND_RANGE, "range", units)
#define POINT(units)  IS(KIND_POINT, "fixed vector", units)
#define VECTOR(units) IS(KIND_VECTOR, "vector", units)
#define CURVE         IS(KIND_CURVE, "curve", "")
#define COLOR         IS(KIND_COLOR, "colour", ""), ANY
#define GRADIENT      IS(KIND_GRADIENT, "gradient", ""), ANY
#define SWITCH        IS(KIND_SWITCH, "switch", ""), ANY
#define KEYWORD(list) IS(KIND_KEYWORD, "keyword", ""), .about.allowed = (list)

#define WITHIN(low, high, words) .least = (low), .most = (high), .about.allowed = (words)
#define ANY         WITHIN(-LIMIT_NUMBER, LIMIT_NUMBER, "")
#define FROM_0      WITHIN(0, LIMIT_NUMBER, "0 or more")
#define ABOVE_0     WITHIN(LIMIT_TINY, LIMIT_NUMBER, "above 0")
#define SHARE       WITHIN(0, 1, "0 to 1")
#define COUNT       WITHIN(0, LIMIT_NUMBER, "a whole number, 0 or more"), .is_whole = true
#define NOT_ZERO    WITHIN(-LIMIT_NUMBER, LIMIT_NUMBER, "not zero"), .is_direction = true
#define CLAMPED     FROM_0, .is_clamped = true
#define OPACITY     SHARE, .is_clamped = true
#define OR_WORDS(list) WITHIN(-LIMIT_NUMBER, LIMIT_NUMBER, list)

#define DEFAULT(text)    .about.fallback = (text), .has_default = true
#define OTHERWISE(words) .about.fallback = (words)
#define ABSENT           OTHERWISE("")

/* ---- Suffixes ---- */

/* NOLINTBEGIN(bugprone-macro-parentheses): these paste together names and lists of fields. */
#define SUFFIX(title, word, suffix, field, text) INTO(title, word suffix, field, text), .stem = word
#define EASE(title, word, field) \
    {SUFFIX(title, word, "_ease", field.ease, "How far " word " has gone from its first value (0) to its second (1), over life."), CURVE, ANY, OTHERWISE("0, 1")}
#define ENDS(title, word, field, units, ...) \
    {SUFFIX(title, word, "_end", field.end, "A second " word ", drawn independently and reached at death."), RANGE(units), __VA_ARGS__, ABSENT, .rival = word "_change"}, \
    {SUFFIX(title, word, "_change", field.change, "Instead of " word "_end: how much is added to " word " by death."), RANGE(units), ANY, ABSENT, .rival = word "_end"}, \
    EASE(title, word, field)
#define OVER_CYCLE(title, word, field, ...) \
    {SUFFIX(title, word, "_over_cycle", field, "Multiplies " word " over the emitter's cycle; read at each birth."), __VA_ARGS__, ABSENT}
#define CURVES(title, word, field, ...) \
    {SUFFIX(title, word, "_over_life", field.over_life, "Multiplies " word " over each particle's life."), __VA_ARGS__, ABSENT}, \
    OVER_CYCLE(title, word, field.over_cycle, __VA_ARGS__)
#define SIGNED_SUFFIXES(title, word, field, units) \
    ENDS(title, word, field, units, ANY), CURVES(title, word, field, CURVE, ANY)
#define CLAMPED_SUFFIXES(title, word, field, units) \
    ENDS(title, word, field, units, CLAMPED), CURVES(title, word, field, CURVE, FROM_0)
#define DRIFT(letter, index) \
    {INTO("Motion", "drift_" letter, drift[index].start, "A velocity along " letter " that moves the particle but is not stored, so drag and bounces leave it alone."), RANGE("units/s"), ANY, DEFAULT("0")}, \
    SIGNED_SUFFIXES("Motion", "drift_" letter, drift[index], "units/s")
/* NOLINTEND(bugprone-macro-parentheses) */

static const KeyRow rows[] = {
    {IN("effect", SECTION_EFFECT, "Effect"), KEY("name", "The window's title."), IS(KIND_TEXT, "text", ""), ANY, OTHERWISE("the file's name")},
    {EFFECT(seed, "Picks one of the effect's random variations."), IS(KIND_SEED, "number", ""), COUNT, DEFAULT("1")},
    {EFFECT(duration, "The length of the timeline and of a render. It stops nothing."), NUMBER("s"), ABOVE_0, OTHERWISE("until the last particle dies, else 5")},
    {EFFECT(prewarm, "Time 0 shows what this time would have."), NUMBER("s"), FROM_0, DEFAULT("0")},
    {EFFECT(background, "The colour behind the effect."), IS(KIND_FIXED_COLOR, "fixed colour", ""), ANY, DEFAULT("black")},
    {EFFECT(dimensions, "2 keeps shapes, spread and forces in the xy plane, and makes the camera orthographic."), NUMBER(""), WITHIN(2, 3, "2, 3"), .is_whole = true, DEFAULT("3")},
    {EFFECT(scale, "Resizes the whole effect without changing its shape."), NUMBER(""), ABOVE_0, DEFAULT("1")},
    {EFFECT(hdr, "Blends linear light and tone-maps it, instead of blending sRGB values as 2D engines do."), SWITCH, DEFAULT("no")},
    {EFFECT(bloom, "How much bright parts glow. It works with or without hdr."), NUMBER(""), FROM_0, DEFAULT("0")},
    {EFFECT(exposure, "Multiplies the picture's brightness."), NUMBER(""), ABOVE_0, DEFAULT("1")},

    {CAMERA(position, "Where the camera stands."), POINT("units"), ANY, OTHERWISE("far enough to frame the effect")},
    {CAMERA(target, "The point that it looks at."), POINT("units"), ANY, DEFAULT("0, 0, 0")},
    {CAMERA(up, "The direction that is up in the picture."), POINT(""), NOT_ZERO, DEFAULT("0, 1, 0")},
    {CAMERA(fov, "The field of view from top to bottom."), NUMBER("degrees"), WITHIN(0.1, 179, "0.1 to 179"), DEFAULT("45")},
    {CAMERA(height, "Makes the view orthographic, and this tall."), NUMBER("units"), ABOVE_0, ABSENT},

    {EMITTER("Timing", rate, "Births a second while the cycle runs. The first comes at its start."), RANGE("1/s"), WITHIN(0, LIMIT_RATE, "0 to 1e8"), DEFAULT("0")},
    OVER_CYCLE("Timing", "rate", rate_over_cycle, CURVE, FROM_0),
    {SPECIAL("Timing", "burst", "Births at the start of each cycle, or a list of times into it: 0: 50, 0.2: 10 .. 20."), IS(KIND_BURST, "bursts", ""), FROM_0, OTHERWISE("0")},
    {EMITTER("Timing", rate_per_distance, "Births for each unit that the emitter travels."), RANGE("1/unit"), WITHIN(0, LIMIT_RATE, "0 to 1e8"), DEFAULT("0")},
    {EMITTER("Timing", delay, "The wait before the first cycle."), RANGE("s"), FROM_0, DEFAULT("0")},
    {EMITTER("Timing", duration, "The length of the cycle."), RANGE("s"), WITHIN(LIMIT_TINY, LIMIT_NUMBER, "above 0, or forever"), .takes_forever = true, DEFAULT("forever")},
    {EMITTER("Timing", loop, "Repeats the cycle. It needs a finite duration."), SWITCH, DEFAULT("no")},
    {EMITTER("Timing", loop_gap, "The pause between cycles."), RANGE("s"), FROM_0, DEFAULT("0")},
    {SPECIAL("Timing", "respawn", "Each death causes one birth from the named emitter, which may be this one, while that emitter's cycle runs."), IS(KIND_EMITTER, "name", ""), ANY, ABSENT},
    {EMITTER("Timing", max_particles, "Births beyond this many live particles are dropped and counted."), NUMBER(""), COUNT, OTHERWISE("as needed")},
    {EMITTER("Timing", min_particles, "While the cycle runs, each tick tops the live count up to this."), NUMBER(""), COUNT, DEFAULT("0")},
    {EMITTER("Timing", life, "How long a particle lives. One that draws 0 or less is never born."), RANGE("s"), WITHIN(0, LIMIT_NUMBER, "0 or more, or forever"), .is_clamped = true, .takes_forever = true, DEFAULT("1"), .rival = "decay"},
    OVER_CYCLE("Timing", "life", life_over_cycle, CURVE, FROM_0),
    {EMITTER("Timing", decay, "Instead of life: the share of it lost each second, so life is 1 / decay and 0 is forever."), RANGE("1/s"), FROM_0, ABSENT, .rival = "life"},
    {SPECIAL("Timing", "per_cycle", "Keys whose ranges and choices are drawn once a cycle instead of once a particle, as for a firework of one colour."), IS(KIND_PER_CYCLE, "keywords", ""), OR_WORDS("life, position, axis, radius, length, box_size, shape_scale, direction, angle, speed, size, color"), ABSENT},

    {EMITTER("Place", position, "The centre of the shape."), VECTOR("units"), ANY, DEFAULT("0, 0, 0")},
    {SPECIAL("Place", "path", "Points that the emitter follows over its cycle, added to position: (0, 0, 0), (1, 2, 0). With smooth it is a spline, closed if its ends meet."), IS(KIND_PATH, "path", "units"), ANY, ABSENT},
    {CHOICE("Place", "space", local, "With local, live particles are carried along when the emitter moves."), KEYWORD("world, local"), DEFAULT("world")},
    {CHOICE("Place", "shape", shape, "Where particles are born, evenly by length, area or volume."), KEYWORD("point, line, box, disc, sphere, hemisphere, cylinder"), DEFAULT("point")},
    {CHOICE("Place", "fill", on_edge, "With edge, births lie on a disc's rim, a sphere's shell, a cylinder's side or a box's faces (in 2D, its outline)."), KEYWORD("solid, edge"), DEFAULT("solid")},
    {CHOICE("Place", "placement", even, "With even, births are spaced evenly over the shape and the cone."), KEYWORD("random, even"), DEFAULT("random")},
    {EMITTER("Place", axis, "Orients the shape: a disc lies across it and a line along it. Orbits turn about it (in 2D, about z)."), VECTOR(""), NOT_ZERO, DEFAULT("0, 1, 0")},
    {EMITTER("Place", radius, "The radius of a disc, sphere, hemisphere or cylinder."), RANGE("units"), CLAMPED, DEFAULT("1")},
    {SUFFIX("Place", "radius", "_end", radius_end, "Adds the outward speed that brings the particle to this distance from the centre at death. It needs a round shape and a finite life."), RANGE("units"), CLAMPED, ABSENT},
    OVER_CYCLE("Place", "radius", radius_over_cycle, CURVE, FROM_0),
    {EMITTER("Place", inner_radius, "Leaves a hole in a round shape. Equal to radius, it gives a ring or a shell."), RANGE("units"), CLAMPED, DEFAULT("0")},
    {EMITTER("Place", arc, "How much of the turn about axis a round shape covers."), RANGE("degrees"), WITHIN(0, 360, "0 to 360"), DEFAULT("360")},
    {EMITTER("Place", arc_start, "Where the arc begins: from +x, counter-clockwise about axis."), RANGE("degrees"), ANY, DEFAULT("0")},
    {EMITTER("Place", length, "The full length of a line or cylinder, centred, along axis."), RANGE("units"), FROM_0, DEFAULT("1")},
    OVER_CYCLE("Place", "length", length_over_cycle, CURVE, FROM_0),
    {EMITTER("Place", box_size, "The full size of a box, centred."), VECTOR("units"), FROM_0, DEFAULT("1, 1, 1")},
    OVER_CYCLE("Place", "box_size", box_size_over_cycle, CURVE, FROM_0),
    {EMITTER("Place", shape_scale, "Stretches the shape along x, y and z, as a disc into an ellipse. A z left out is 1."), VECTOR(""), ANY, .missing_z_is_1 = true, DEFAULT("1, 1, 1")},

    {SPECIAL("Motion", "direction", "The middle of the launch cone: a vector, the axis, or outward from the shape's centre."), IS(KIND_DIRECTION, "vector or keyword", ""), OR_WORDS("axis, outward"), .is_direction = true, OTHERWISE("axis"), .rival = "angle"},
    {INTO("Motion", "angle", angle.start, "Instead of direction: a heading in the xy plane, counter-clockwise from +x. Its suffixes turn the launch velocity over life."), RANGE("degrees"), ANY, ABSENT, .rival = "direction"},
    ENDS("Motion", "angle", angle, "degrees", ANY),
    {EMITTER("Motion", spread, "The half-angle of the launch cone; 180 is every way."), RANGE("degrees"), WITHIN(0, 180, "0 to 180"), DEFAULT("0")},
    {INTO("Motion", "speed", speed.start, "The launch speed; below 0 it goes backwards. speed_over_life scales movement, not the stored velocity."), RANGE("units/s"), ANY, DEFAULT("0")},
    SIGNED_SUFFIXES("Motion", "speed", speed, "units/s"),
    {EMITTER("Motion", velocity, "Added to the launch velocity."), VECTOR("units/s"), ANY, DEFAULT("0, 0, 0")},
    {EMITTER("Motion", gravity, "A constant acceleration."), VECTOR("units/s^2"), ANY, DEFAULT("0, 0, 0")},
    {INTO("Motion", "drag", drag.start, "How fast the velocity approaches the wind's: dv/dt = gravity - drag * (v - wind)."), RANGE("1/s"), CLAMPED, DEFAULT("0")},
    CLAMPED_SUFFIXES("Motion", "drag", drag, "1/s"),
    {EMITTER("Motion", wind, "The velocity of the air. It acts through drag."), VECTOR("units/s"), ANY, DEFAULT("0, 0, 0")},
    {EMITTER("Motion", radial_accel, "Acceleration away from where the emitter was at the birth."), RANGE("units/s^2"), ANY, DEFAULT("0")},
    {EMITTER("Motion", tangential_accel, "Acceleration around that point, counter-clockwise about axis."), RANGE("units/s^2"), ANY, DEFAULT("0")},
    {INTO("Motion", "orbit", orbit.start, "Turns the particle, and its velocity, around that point, counter-clockwise about axis."), RANGE("degrees/s"), ANY, DEFAULT("0")},
    SIGNED_SUFFIXES("Motion", "orbit", orbit, "degrees/s"),
    DRIFT("x", 0),
    DRIFT("y", 1),
    DRIFT("z", 2),
    {SPECIAL("Motion", "forces", "The [force] sections that act on the particles."), IS(KIND_FORCES, "names", ""), ANY, ABSENT},
    {SPECIAL("Motion", "colliders", "The [collider] sections that the particles hit."), IS(KIND_COLLIDERS, "names", ""), ANY, ABSENT},

    {INTO("Sprite", "size", size.start, "The sprite's full width."), RANGE("units"), CLAMPED, DEFAULT("0.1")},
    CLAMPED_SUFFIXES("Sprite", "size", size, "units"),
    {INTO("Sprite", "aspect", aspect.start, "The sprite's height over its width."), RANGE(""), CLAMPED, DEFAULT("1"), .rival = "height"},
    CLAMPED_SUFFIXES("Sprite", "aspect", aspect, ""),
    {INTO("Sprite", "height", height.start, "Instead of aspect: the sprite's full height, whatever its width."), RANGE("units"), CLAMPED, ABSENT, .rival = "aspect"},
    CLAMPED_SUFFIXES("Sprite", "height", height, "units"),
    {SPECIAL("Sprite", "pivot", "The point of the sprite that sits on the particle, from its centre, in widths and heights: 0, -0.5 is the bottom."), IS(KIND_PIVOT, "vector or keyword", ""), OR_WORDS("centre, top, bottom, left, right"), DEFAULT("centre")},
    {INTO("Sprite", "rotation", rotation.start, "The sprite's angle at birth, counter-clockwise."), RANGE("degrees"), ANY, DEFAULT("0")},
    ENDS("Sprite", "rotation", rotation, "degrees", ANY),
    {INTO("Sprite", "spin", spin.start, "How fast the sprite turns, counter-clockwise."), RANGE("degrees/s"), ANY, DEFAULT("0")},
    SIGNED_SUFFIXES("Sprite", "spin", spin, "degrees/s"),
    {EMITTER("Sprite", tumble, "How fast the sprite turns about a random axis in 3D, as a leaf does."), RANGE("degrees/s"), ANY, DEFAULT("0")},
    {SPECIAL("Sprite", "facing", "The sprite faces the camera, points its top along its velocity or its launch heading, stands upright, or lies across a normal vector."), IS(KIND_FACING, "vector or keyword", ""), OR_WORDS("camera, velocity, upright, launch"), .is_direction = true, DEFAULT("camera")},
    {EMITTER("Sprite", mirror, "The share of the sprites that are flipped left to right."), NUMBER(""), SHARE, DEFAULT("0")},
    {EMITTER("Sprite", stretch, "Length added to the sprite for each unit of speed."), RANGE("s"), FROM_0, DEFAULT("0")},

    {INTO("Colour", "color", color.start, "Multiplies the texture."), COLOR, DEFAULT("white")},
    {SUFFIX("Colour", "color", "_end", color.end, "A second color, drawn independently and reached at death."), COLOR, ABSENT},
    EASE("Colour", "color", color),
    CURVES("Colour", "color", color, GRADIENT),
    {INTO("Colour", "alpha", alpha.start, "Opacity. It multiplies the colour's own."), RANGE(""), OPACITY, DEFAULT("1")},
    ENDS("Colour", "alpha", alpha, "", OPACITY),
    CURVES("Colour", "alpha", alpha, CURVE, FROM_0),
    {INTO("Colour", "intensity", intensity.start, "Multiplies red, green and blue, beyond 1 if need be."), RANGE(""), CLAMPED, DEFAULT("1")},
    CLAMPED_SUFFIXES("Colour", "intensity", intensity, ""),

    {SPECIAL("Drawing", "texture", "An image's path from this file, a built-in's name, or none for a plain square."), IS(KIND_TEXTURE, "texture", ""), ANY, OTHERWISE("dot")},
    {CHOICE("Drawing", "filter", nearest, "With nearest, pixel art stays sharp and flipbook frames are not blended."), KEYWORD("smooth, nearest"), DEFAULT("smooth")},
    {SPECIAL("Drawing", "sheet", "Cuts the texture into a flipbook of columns x rows, such as 4x2. It plays once over life, unless frame or frame_rate is given."), IS(KIND_SHEET, "grid", ""), WITHIN(1, LIMIT_LIST_LENGTH, "1 to 4096 each way"), OTHERWISE("8x8 for a built-in named *_sheet, else 1x1")},
    {EMITTER("Drawing", frame, "The cell to show, or to start from, counted from 0 row by row from the top left."), RANGE(""), FROM_0, ABSENT},
    {EMITTER("Drawing", frame_rate, "Plays the flipbook round and round at this rate."), RANGE("1/s"), FROM_0, ABSENT},
    {EMITTER("Drawing", frame_blend, "Fades each cell of a flipbook into the next. With no, it cuts, as drawn animation does."), SWITCH, DEFAULT("yes")},
    {CHOICE("Drawing", "blend", blend, "How a sprite combines with what is behind it."), KEYWORD("additive, alpha, premultiplied, multiply, screen"), DEFAULT("additive")},
    {CHOICE("Drawing", "sort", sort, "The order in which the emitter's particles are drawn."), KEYWORD("none, depth, oldest_on_top, newest_on_top"), OTHERWISE("depth with blend = alpha, else none")},
    {SPECIAL("Drawing", "layer", "Emitters draw in file order; those that name the same layer are sorted by depth together."), IS(KIND_LAYER, "name", ""), ANY, ABSENT},

    {EMITTER("Ribbons", trail, "Leaves a ribbon behind each particle that lasts this long. It outlives the particle."), RANGE("s"), FROM_0, DEFAULT("0")},
    {EMITTER("Ribbons", trail_width, "The ribbon's full width."), RANGE("units"), CLAMPED, OTHERWISE("the particle's size")},
    {SUFFIX("Ribbons", "trail_width", "_over_length", trail_width_over_length, "Multiplies the ribbon's width from its head (0) to its tail (1)."), CURVE, FROM_0, ABSENT},
    {EMITTER("Ribbons", trail_color, "The ribbon's colour."), COLOR, OTHERWISE("the particle's colour")},
    {SUFFIX("Ribbons", "trail_color", "_over_length", trail_color_over_length, "Multiplies the ribbon's colour from its head to its tail."), GRADIENT, ABSENT},
    {SUFFIX("Ribbons", "trail_alpha", "_over_length", trail_alpha_over_length, "Multiplies the ribbon's opacity from its head to its tail."), CURVE, FROM_0, ABSENT},
    {SPECIAL("Ribbons", "trail_texture", "The ribbon's image, with its top at the head."), IS(KIND_TEXTURE, "texture", ""), ANY, OTHERWISE("ribbon")},
    {EMITTER("Ribbons", connect, "Draws one ribbon through the particles in birth order instead of sprites, for beams and lightning. It uses texture if that is given."), SWITCH, DEFAULT("no")},

    {SPECIAL("Family", "parent", "Runs a private cycle of this emitter for each event of the named emitter's particles, where it happens."), IS(KIND_EMITTER, "name", ""), ANY, ABSENT},
    {CHOICE("Family", "trigger", trigger, "The event that starts the cycle. With alive, it follows the parent particle for its life."), KEYWORD("death, birth, collision, alive"), DEFAULT("death")},
    {EMITTER("Family", inherit_velocity, "The share of the parent particle's velocity, or of the moving emitter's, that is added at birth."), RANGE(""), ANY, DEFAULT("0")},
    {EMITTER("Family", inherit_color, "Multiplies color by the red, green and blue that the parent particle was born with."), SWITCH, DEFAULT("no")},
    {SPECIAL("Family", "extends", "Starts from the keys of another emitter or of a [template]. An empty value resets one of them."), IS(KIND_BASE, "name", ""), ANY, ABSENT},

    {FORCE(type, "A pull towards a point, a swirl about an axis, or curl noise. It must be given."), KEYWORD("attractor, vortex, turbulence"), ABSENT},
    {FORCE(strength, "The acceleration; below 0 it acts the other way."), NUMBER("units/s^2"), ANY, DEFAULT("1")},
    {FORCE(position, "The centre."), POINT("units"), ANY, DEFAULT("0, 0, 0")},
    {FORCE(axis, "The line that a vortex turns about, counter-clockwise."), POINT(""), NOT_ZERO, DEFAULT("0, 1, 0")},
    {FORCE(radius, "The distance at which the force has faded to nothing."), NUMBER("units"), ABOVE_0, OTHERWISE("unlimited")},
    {FORCE(frequency, "How fine the turbulence is: about this many eddies to a unit."), NUMBER("1/unit"), ABOVE_0, DEFAULT("1")},
    {FORCE(evolve, "How fast the turbulence changes."), NUMBER("1/s"), ANY, DEFAULT("0")},

    {COLLIDER(type, "The solid's shape; a plane is everything behind it. It must be given."), KEYWORD("plane, sphere, box"), ABSENT},
    {COLLIDER(position, "A point on the plane, or the centre."), POINT("units"), ANY, DEFAULT("0, 0, 0")},
    {COLLIDER(normal, "Points out of a plane, to the open side."), POINT(""), NOT_ZERO, DEFAULT("0, 1, 0")},
    {COLLIDER(radius, "A sphere's radius."), NUMBER("units"), ABOVE_0, DEFAULT("1")},
    {COLLIDER(box_size, "A box's full size."), POINT("units"), FROM_0, DEFAULT("1, 1, 1")},
    {COLLIDER(bounce, "The share of the speed into the surface that is kept."), NUMBER(""), SHARE, DEFAULT("0.5")},
    {COLLIDER(friction, "The share of the speed along the surface that is lost, at each bounce and each tick of sliding."), NUMBER(""), SHARE, DEFAULT("0")},
    {COLLIDER(kill, "Ends a particle on contact: its collision fires, then its death."), SWITCH, DEFAULT("no")},

    {IN("include", SECTION_INCLUDE, "Includes"), KEY("file", "An effect's path from this file, or a built-in's name. It must be given."), IS(KIND_FILE, "file", ""), ANY, ABSENT},
    {INCLUDE(position, "Where the included effect's origin goes."), POINT("units"), ANY, DEFAULT("0, 0, 0")},
    {INCLUDE(rotation, "Turns it counter-clockwise about x, then y, then z."), POINT("degrees"), ANY, DEFAULT("0, 0, 0")},
    {INCLUDE(scale, "Resizes it."), NUMBER(""), ABOVE_0, DEFAULT("1")},
    {INCLUDE(delay, "Starts it this much later."), NUMBER("s"), FROM_0, DEFAULT("0")},
};

/* clang-format on */

const KeyRow *keys_row_at(size_t index) {
    return index < COUNT_OF(rows) ? &rows[index] : NULL;
}

const mote_key *mote_key_at(size_t index) {
    return index < COUNT_OF(rows) ? &rows[index].about : NULL;
}

static bool spells(Span typed, const char *name) {
    for (const char *letter = name; typed.start < typed.end; typed.start++) {
        const char byte = unicode_lower(*typed.start);
        if (byte == 'u' && letter - name >= 4 && strncmp(letter - 4, "color", 5) == 0) continue;
        if (*letter == '\0' || byte != *letter++) return false;
        if (typed.start + 1 == typed.end) return *letter == '\0';
    }
    return false;
}

const KeyRow *keys_find(SectionKind section, Span name) {
    if (section == SECTION_TEMPLATE) section = SECTION_EMITTER;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].section == section && spells(name, rows[i].about.name)) return &rows[i];
    }
    return NULL;
}

const char *keys_section_word(SectionKind section) {
    static const char *const words[SECTION_KINDS] = {"effect",   "camera", "params",   "emitter",
                                                     "template", "force",  "collider", "include"};
    return words[section];
}

const char *keys_stem(const KeyRow *key) {
    return key->stem ? key->stem : key->about.name;
}

bool keys_match(const KeyRow *key, const char *stem, const char *suffix) {
    const char *own_stem = keys_stem(key);
    if (stem && strcmp(own_stem, stem) != 0) return false;
    return !suffix || strcmp(key->about.name + strlen(own_stem), suffix) == 0;
}
