/* The table of the language's keys. A key's row drives its reading, default, range check,
 * suggestions, help and manual entry. The rows are written in the .def files; see rows.h. */
#ifndef MOTE_EFFECT_KEYS_KEYS_H
#define MOTE_EFFECT_KEYS_KEYS_H

#include "effect/model.h"
#include "effect/text/phrase.h"

typedef enum SectionKind {
    SECTION_EFFECT,
    SECTION_CAMERA,
    SECTION_LIGHT,
    SECTION_PARAMS,
    SECTION_EMITTER,
    SECTION_TEMPLATE,
    SECTION_FORCE,
    SECTION_COLLIDER,
    SECTION_INCLUDE,
    SECTION_MESH,
    SECTION_TEXTURE,
    SECTION_KINDS
} SectionKind;

#define SECTION_WORDS                                                                              \
    "effect, camera, light, params, emitter, template, force, collider, include, mesh, texture"

/* Each selects a grammar, and the type of the field that it fills. */
typedef enum KeyKind {
    KIND_NUMBER,      /* double */
    KIND_RANGE,       /* RandomNumber */
    KIND_POINT,       /* FixedVector */
    KIND_VECTOR,      /* RandomTuple */
    KIND_FIXED_COLOR, /* FixedColor */
    KIND_COLOR,       /* RandomTuple */
    KIND_CURVE,       /* const Curve * */
    KIND_GRADIENT,    /* const Curve * */
    KIND_SWITCH,      /* bool */
    KIND_KEYWORD,     /* an enum in the order of `allowed`, or a bool for the second of two */
    KIND_SEED,        /* uint64_t */
    KIND_PAIR,        /* double[2], for u and v */
    KIND_RECTANGLE,   /* double[4] */
    KIND_PROFILE,     /* Profile */
    KIND_WRAP,        /* mote_wrap[2] */
    KIND_PALETTE,     /* ColorList, which is empty if the text names an image */

    /* These belong to one key of an emitter each, and most fill two fields. */
    KIND_BURST,
    KIND_PATH,
    KIND_DIRECTION,
    KIND_FACING,
    KIND_PIVOT,
    KIND_SHEET,
    KIND_PER_CYCLE,
    KIND_MESH, /* its names are settled on loading, and its weights are not */

    /* From here on no parameter can change them, so they are settled once, on loading. */
    KIND_TEXT,
    KIND_FILE,
    KIND_TEXTURE,
    KIND_TEXTURES,
    KIND_LAYER,
    KIND_EMITTER,
    KIND_BASE,
    KIND_FORCES,
    KIND_COLLIDERS
} KeyKind;

typedef enum KeySuffix {
    SUFFIX_NONE,
    SUFFIX_END,
    SUFFIX_CHANGE,
    SUFFIX_EASE,
    SUFFIX_OVER_LIFE,
    SUFFIX_OVER_CYCLE,
    SUFFIX_OVER_LENGTH
} KeySuffix;

/* Where a field lies within its section's struct, in bytes. The size is 0 if there is none. */
typedef struct KeyField {
    size_t offset, size;
} KeyField;

typedef struct KeyRow {
    mote_key about;
    KeyId id;
    KeyId stem; /* of a key with a suffix: KEY_SIZE for size_end */
    KeySuffix suffix;
    KeyId rival;            /* a key that says the same thing another way, or KEY_NONE */
    KeyId twin_of;          /* of a step of a trail's material: KEY_WARP for trail_warp */
    unsigned types;         /* a bit for each type of its section that it serves; 0 for all */
    KeyField first, second; /* the fields that it fills; few keys have a second */
    double least, most;     /* for each of its numbers */
    SectionKind section;
    KeyKind kind;
    bool has_default;  /* about.fallback is in the language, and is read to give the default */
    bool is_unlimited; /* its default is INFINITY */
    bool is_clamped;   /* a range may reach outside, since each draw is clamped */
    bool is_whole;     /* a computed number is rounded */
    bool is_direction; /* it may not be zero */
    bool is_uv;        /* a vector that has no third component */
    bool takes_radius; /* a vector that may be one number, for a ball */
    bool takes_forever;
    bool missing_z_is_1;
} KeyRow;

const KeyRow *keys_row(KeyId id);

/* Each row in turn; NULL past the last. */
const KeyRow *keys_row_at(size_t index);

/* The key of this name in a kind of section, in any letter case and with `colour` for `color`. */
const KeyRow *keys_find(SectionKind section, Span name);

/* "emitter", "params" and so on. */
const char *keys_section_word(SectionKind section);

/* The kind of section that a key's value may name, or SECTION_KINDS. */
SectionKind keys_named_section(const KeyRow *key);

/* A key without its suffix: KEY_SIZE for both size and size_end. */
static inline KeyId keys_stem(const KeyRow *key) {
    return key->stem != KEY_NONE ? key->stem : key->id;
}

/* How many channels the curve of a curve, a gradient or a path has. */
static inline unsigned keys_curve_channels(const KeyRow *key) {
    return key->kind == KIND_GRADIENT ? 4 : key->kind == KIND_PATH ? 3 : 1;
}

/* Whether it fills a step of an emitter's material, or of its trail's. */
static inline bool keys_is_step(const KeyRow *key) {
    const size_t offset = key->first.offset;
    return key->section == SECTION_EMITTER &&
           (offset - offsetof(ModelEmitter, steps) < sizeof(StepFields) ||
            offset - offsetof(ModelEmitter, trail_steps) < sizeof(StepFields));
}

/* The trail's twin of a key of steps.def or of `dissolve`, or KEY_NONE. */
KeyId keys_of_trail(KeyId step);

/* A list of keys to pass to a function. It ends in KEY_NONE, and a null one is empty. */
#define KEYS(...) ((const KeyId[]){__VA_ARGS__, KEY_NONE})

bool keys_include(const KeyId *keys, KeyId id);

/* ---- suggestions.c: what an unknown word was probably meant to be ---- */

typedef struct KeySuggestion {
    const KeyRow *key; /* of the same kind of section, or null */
    Phrase hint;
} KeySuggestion;

KeySuggestion suggest_key(SectionKind section, Span typed);

/* SECTION_KINDS if nothing is likely. */
SectionKind suggest_section(Span typed);

/* For a word that is not one of `allowed`, a list with commas: the likeliest of them, and a hint
 * that names it. Both are empty if none is likely. */
Phrase suggest_word(const char *allowed, Span typed);
Phrase suggest_keyword(const char *allowed, Span typed);

#endif
