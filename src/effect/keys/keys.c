/* Expands the lists of keys into their table, and defines the words that their rows are made of. */
#include "effect/keys/keys.h"

#include "base/limits.h"
#include "effect/text/unicode.h"

#include <stddef.h>

/* clang-format off */

/* A row's kind. */
#define IS(code, word, units) .kind = (code), .about.kind = (word), .about.unit = (units)
#define NUMBER(units) IS(KIND_NUMBER, "number", units)
#define RANGE(units)  IS(KIND_RANGE, "range", units)
#define POINT(units)  IS(KIND_POINT, "fixed vector", units)
#define VECTOR(units) IS(KIND_VECTOR, "vector", units)
#define PAIR(units)   IS(KIND_PAIR, "one or two numbers", units)
#define RECTANGLE(units) IS(KIND_RECTANGLE, "four numbers", units)
#define CURVE         IS(KIND_CURVE, "curve", "")
#define SEED          IS(KIND_SEED, "number", "")

/* Kinds that bring their own bounds. */
#define COLOR         IS(KIND_COLOR, "colour", ""), ANY
#define FIXED_COLOR   IS(KIND_FIXED_COLOR, "fixed colour", ""), ANY
#define GRADIENT      IS(KIND_GRADIENT, "gradient", ""), ANY
#define PROFILE       IS(KIND_PROFILE, "points", "units"), ANY
#define SWITCH        IS(KIND_SWITCH, "switch", ""), ANY
#define KEYWORD(list) IS(KIND_KEYWORD, "keyword", ""), .about.allowed = (list)
#define TYPES(list)   KEYWORD(&list(COMMA_AND_WORD)[sizeof ", " - 1])
#define COMMA_AND_WORD(id, word) ", " word

/* Bounds. */
#define WITHIN(low, high, words) .least = (low), .most = (high), .about.allowed = (words)
#define ANY            WITHIN(-LIMIT_NUMBER, LIMIT_NUMBER, "")
#define OR_WORDS(list) WITHIN(-LIMIT_NUMBER, LIMIT_NUMBER, list)
#define NOT_ZERO       WITHIN(-LIMIT_NUMBER, LIMIT_NUMBER, "not zero"), .is_direction = true
#define FROM_0         WITHIN(0, LIMIT_NUMBER, "0 or more")
#define ABOVE_0        WITHIN(LIMIT_TINY, LIMIT_NUMBER, "above 0")
#define SHARE          WITHIN(0, 1, "0 to 1")
#define COUNT          WITHIN(0, LIMIT_NUMBER, "a whole number, 0 or more"), .is_whole = true
#define CLAMPED        FROM_0, .is_clamped = true
#define OPACITY        SHARE, .is_clamped = true
#define MULTIPLIER_OF_ANY     ANY
#define MULTIPLIER_OF_CLAMPED FROM_0
#define MULTIPLIER_OF_OPACITY FROM_0

/* Defaults. DEFAULT's text is read as a value. The others are only words for help, and leave the
 * field zero, or with UNLIMITED infinite. */
#define DEFAULT(text)    .about.fallback = (text), .has_default = true
#define OTHERWISE(words) .about.fallback = (words)
#define UNLIMITED(words) OTHERWISE(words), .is_unlimited = true
#define ABSENT           OTHERWISE("")

#define HELP(text)         .about.help = (text)
#define RIVAL(id)          .rival = (id)
#define SUFFIX(id, ending) .stem = (id), .suffix = (ending)

/* Each list is included with its SECTION and its STRUCT. */
#define IN(word, code) .about.section = (word), .section = (code)
/* NOLINTNEXTLINE(bugprone-sizeof-expression): some members are pointers. */
#define FIELD(member)  {offsetof(STRUCT, member), sizeof(((STRUCT *)0)->member)}
#define KEY_FIELD(type, field)
#define KEY_ROW(key, word, ...) \
    [key] = {.id = (key), .about.name = (word), .about.topic = KEY_TOPIC, SECTION, __VA_ARGS__},

static const KeyRow rows[KEY_ID_LIMIT] = {
#define SECTION IN("effect", SECTION_EFFECT)
#define STRUCT EffectFields
#include "effect/keys/effect.def"
#undef SECTION
#undef STRUCT

#define SECTION IN("camera", SECTION_CAMERA)
#define STRUCT CameraFields
#include "effect/keys/camera.def"
#undef SECTION
#undef STRUCT

#define SECTION IN("light", SECTION_LIGHT)
#define STRUCT LightFields
#include "effect/keys/light.def"
#undef SECTION
#undef STRUCT

#define SECTION IN("emitter", SECTION_EMITTER)
#define STRUCT ModelEmitter
#include "effect/keys/emitter.def"
#include "effect/keys/surface.def"
#undef SECTION
#undef STRUCT

#define SECTION IN("mesh", SECTION_MESH)
#define STRUCT MeshFields
#include "effect/keys/mesh.def"
#undef SECTION
#undef STRUCT

#define SECTION IN("texture", SECTION_TEXTURE)
#define STRUCT TextureFields
#include "effect/keys/texture.def"
#undef SECTION
#undef STRUCT

#define SECTION IN("force", SECTION_FORCE)
#define STRUCT ModelForce
#include "effect/keys/force.def"
#undef SECTION
#undef STRUCT

#define SECTION IN("collider", SECTION_COLLIDER)
#define STRUCT ModelCollider
#include "effect/keys/collider.def"
#undef SECTION
#undef STRUCT

#define SECTION IN("include", SECTION_INCLUDE)
#define STRUCT ModelScope
#include "effect/keys/include.def"
#undef SECTION
#undef STRUCT
};
/* clang-format on */

const KeyRow *keys_row(KeyId id) {
    return &rows[id];
}

const KeyRow *keys_row_at(size_t index) {
    return index < KEY_ID_LIMIT - 1 ? &rows[index + 1] : NULL;
}

const mote_key *mote_key_at(size_t index) {
    const KeyRow *key = keys_row_at(index);
    return key ? &key->about : NULL;
}

/* Whether the typed text is the name, in any letter case and with `colour` for `color`. */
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
    for (size_t i = KEY_NONE + 1; i < KEY_ID_LIMIT; i++) {
        if (rows[i].section == section && spells(name, rows[i].about.name)) return &rows[i];
    }
    return NULL;
}

const char *keys_section_word(SectionKind section) {
    static const char *const words[SECTION_KINDS] = {"effect",  "camera",   "light",  "params",
                                                     "emitter", "template", "force",  "collider",
                                                     "include", "mesh",     "texture"};
    return words[section];
}

SectionKind keys_named_section(const KeyRow *key) {
    if (key->section != SECTION_EMITTER) return SECTION_KINDS;
    switch (key->kind) {
    case KIND_MESH: return SECTION_MESH;
    case KIND_TEXTURE:
    case KIND_TEXTURES: return SECTION_TEXTURE;
    case KIND_EMITTER: return SECTION_EMITTER;
    case KIND_BASE: return SECTION_TEMPLATE;
    case KIND_FORCES: return SECTION_FORCE;
    case KIND_COLLIDERS: return SECTION_COLLIDER;
    default: return SECTION_KINDS;
    }
}

KeyId keys_of_trail(KeyId step) {
    if (step == KEY_DISSOLVE) return KEY_TRAIL_DISSOLVE;
    KeyId id = KEY_TRAIL_WARP;
    while (id < KEY_ID_LIMIT && rows[id].twin_of != step) id++;
    return id < KEY_ID_LIMIT ? id : KEY_NONE;
}

bool keys_include(const KeyId *keys, KeyId id) {
    while (keys && *keys != KEY_NONE && *keys != id) keys++;
    return keys && *keys != KEY_NONE;
}
