/* The language's keys. One row each drives reading, defaults, range checks, suggestions, help and
 * the manual. A new key is a row in keys.c, a field in the model, and its behaviour. */
#ifndef MOTE_EFFECT_KEYS_KEYS_H
#define MOTE_EFFECT_KEYS_KEYS_H

#include "effect/model.h"
#include "effect/text/source.h"

typedef enum SectionKind {
    SECTION_EFFECT,
    SECTION_CAMERA,
    SECTION_PARAMS,
    SECTION_EMITTER,
    SECTION_TEMPLATE,
    SECTION_FORCE,
    SECTION_COLLIDER,
    SECTION_INCLUDE,
    SECTION_KINDS
} SectionKind;

/* Each selects a grammar, and the type of the field that it fills. */
typedef enum KeyKind {
    KIND_NUMBER,      /* double */
    KIND_RANGE,       /* RandomNumber */
    KIND_POINT,       /* double[3] */
    KIND_VECTOR,      /* RandomTuple */
    KIND_FIXED_COLOR, /* double[4] */
    KIND_COLOR,       /* RandomTuple */
    KIND_CURVE,       /* const curve * */
    KIND_GRADIENT,    /* const curve * */
    KIND_SWITCH,      /* bool */
    KIND_KEYWORD,     /* an enum in the order of `allowed`, or a bool for the second of two */
    KIND_SEED,        /* uint64_t */

    /* These belong to one key each, and fill several of an emitter's fields. */
    KIND_BURST,
    KIND_PATH,
    KIND_DIRECTION,
    KIND_FACING,
    KIND_PIVOT,
    KIND_SHEET,
    KIND_PER_CYCLE,

    /* From here on no parameter can change them, so they are settled once, on loading. */
    KIND_TEXT,
    KIND_FILE,
    KIND_TEXTURE,
    KIND_LAYER,
    KIND_EMITTER,
    KIND_BASE,
    KIND_FORCES,
    KIND_COLLIDERS
} KeyKind;

typedef struct KeyRow {
    mote_key about;
    const char *stem;  /* of a key with a suffix: "size" for size_end */
    const char *rival; /* a key that says the same thing another way */
    size_t offset, size;
    double least, most; /* for each of its numbers */
    SectionKind section;
    KeyKind kind;
    bool has_default;  /* about.fallback is in the language, and is read to give the default */
    bool is_clamped;   /* a range may reach outside, since each draw is clamped */
    bool is_whole;     /* a computed number is rounded */
    bool is_direction; /* it may not be zero */
    bool takes_forever;
    bool missing_z_is_1;
} KeyRow;

/* The fields of the sections that have no struct of their own in the model. */
typedef struct EffectFields {
    uint64_t seed;
    double duration, prewarm, background[4], dimensions, scale, bloom, exposure;
    bool hdr;
} EffectFields;

typedef struct CameraFields {
    double position[3], target[3], up[3], fov, height;
} CameraFields;

/* Each row in turn; NULL past the last. */
const KeyRow *keys_row_at(size_t index);

/* The key of this name in a kind of section, in any letter case and with `colour` for `color`. */
const KeyRow *keys_find(SectionKind section, Span name);

/* "emitter", "params" and so on. */
const char *keys_section_word(SectionKind section);

/* Its name without a suffix: "size" for both size and size_end. */
const char *keys_stem(const KeyRow *key);

/* Whether a key is `stem` followed by `suffix`. A null for either matches any. */
bool keys_match(const KeyRow *key, const char *stem, const char *suffix);

#endif
