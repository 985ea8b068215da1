/* The forms in which the .def files beside this one list the language's keys, and the keys' ids.
 *
 * A key is written once, and its list is included three times. Each form below comes down to two
 * macros, which the includer defines:
 *
 *     KEY_ROW(id, word, ...)    here: a value of KeyId.  In keys.c: a KeyRow.
 *     KEY_FIELD(type, field)    in model.h: a field of the section's struct.
 *
 * A form's last arguments are the rest of the KeyRow, in the words that keys.c defines: a kind such
 * as RANGE("s"), bounds such as FROM_0, a default, and HELP. */
#ifndef MOTE_EFFECT_KEYS_ROWS_H
#define MOTE_EFFECT_KEYS_ROWS_H

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of fields. */

/* A key that fills a new field of its own name, whose type follows from its kind. */
#define FIELD_KEY(id, field, kind, ...) \
    KEY_FIELD(FIELD_TYPE_##kind, field) \
    MEMBER_KEY(id, #field, field, kind, __VA_ARGS__)

/* A key that fills a member that is declared elsewhere, as a keyword's enum is in model.h. */
#define MEMBER_KEY(id, word, member, ...) KEY_ROW(id, word, .first = FIELD(member), __VA_ARGS__)

/* A key that fills two such members, from the two parts of its KeyValue. */
#define PAIR_KEY(id, word, member, other, ...) \
    MEMBER_KEY(id, word, member, .second = FIELD(other), __VA_ARGS__)

/* A key whose text is a name or a path, which document/ looks up. It fills no field by itself. */
#define NAME_KEY(id, word, code, kind_word, ...) \
    KEY_ROW(id, word, IS(code, kind_word, ""), ANY, __VA_ARGS__)

/* A new Track, and the six keys that fill it: for size they are KEY_SIZE, KEY_SIZE_END,
 * KEY_SIZE_CHANGE, KEY_SIZE_EASE, KEY_SIZE_OVER_LIFE and KEY_SIZE_OVER_CYCLE. `bounds` is ANY,
 * CLAMPED or OPACITY. */
#define TRACK_KEYS(id, field, unit, bounds, ...) \
    KEY_FIELD(Track, field) \
    MEMBER_KEY(id, #field, field.start, RANGE(unit), bounds, __VA_ARGS__) \
    ENDING_ROWS(id, field, unit, bounds) \
    MULTIPLIER_ROWS(id, field, CURVE, MULTIPLIER_OF_##bounds)

/* The same for an angle, which no curve multiplies, and for a colour, which has no `_change`. */
#define ANGLE_KEYS(id, field, ...) \
    KEY_FIELD(Track, field) \
    MEMBER_KEY(id, #field, field.start, RANGE("degrees"), ANY, __VA_ARGS__) \
    ENDING_ROWS(id, field, "degrees", ANY)
#define COLOR_TRACK_KEYS(id, field, ...) \
    KEY_FIELD(ColorTrack, field) \
    MEMBER_KEY(id, #field, field.start, COLOR, __VA_ARGS__) \
    END_ROW(id, field, COLOR) \
    EASE_ROW(id, field) \
    MULTIPLIER_ROWS(id, field, GRADIENT)

/* The `_over_cycle` of a key that has no Track, in a new field of that name. */
#define OVER_CYCLE_KEY(id, stem) \
    KEY_FIELD(const Curve *, stem##_over_cycle) \
    OVER_CYCLE_ROW(id, stem, stem##_over_cycle, CURVE, FROM_0)

/* ---- The rows of the suffixes ---- */

#define END_ROW(id, key, ...) \
    MEMBER_KEY(id##_END, #key "_end", key.end, __VA_ARGS__, ABSENT, SUFFIX(id, SUFFIX_END), \
        HELP("A second " #key ", drawn independently and reached at death."))
#define EASE_ROW(id, key) \
    MEMBER_KEY(id##_EASE, #key "_ease", key.ease, CURVE, ANY, OTHERWISE("0, 1"), \
        SUFFIX(id, SUFFIX_EASE), \
        HELP("How far " #key " has gone from its first value (0) to its second (1), over life."))
#define ENDING_ROWS(id, key, unit, ...) \
    END_ROW(id, key, RANGE(unit), __VA_ARGS__, RIVAL(id##_CHANGE)) \
    MEMBER_KEY(id##_CHANGE, #key "_change", key.change, RANGE(unit), ANY, ABSENT, \
        SUFFIX(id, SUFFIX_CHANGE), RIVAL(id##_END), \
        HELP("Instead of " #key "_end: how much is added to " #key " by death.")) \
    EASE_ROW(id, key)
#define OVER_CYCLE_ROW(id, key, member, ...) \
    MEMBER_KEY(id##_OVER_CYCLE, #key "_over_cycle", member, __VA_ARGS__, ABSENT, \
        SUFFIX(id, SUFFIX_OVER_CYCLE), \
        HELP("Multiplies " #key " over the emitter's cycle; read at each birth."))
#define MULTIPLIER_ROWS(id, key, ...) \
    MEMBER_KEY(id##_OVER_LIFE, #key "_over_life", key.over_life, __VA_ARGS__, ABSENT, \
        SUFFIX(id, SUFFIX_OVER_LIFE), \
        HELP("Multiplies " #key " over each particle's life.")) \
    OVER_CYCLE_ROW(id, key, key.over_cycle, __VA_ARGS__)

/* NOLINTEND(bugprone-macro-parentheses) */

/* An emitter's key is KEY_ and its name, and any other has its section first: KEY_FORCE_RADIUS. */
typedef enum KeyId {
    KEY_NONE,
#define KEY_ROW(id, ...) id,
#define KEY_FIELD(type, field)
#include "effect/keys/effect.def"
#include "effect/keys/camera.def"
#include "effect/keys/light.def"
#include "effect/keys/emitter.def"
#include "effect/keys/surface.def"
#include "effect/keys/mesh.def"
#include "effect/keys/texture.def"
#include "effect/keys/force.def"
#include "effect/keys/collider.def"
#include "effect/keys/include.def"
#undef KEY_ROW
#undef KEY_FIELD
    KEY_ID_LIMIT
} KeyId;
/* clang-format on */

#endif
