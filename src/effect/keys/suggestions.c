/* Guesses what a wrong word meant: first by other tools' names and affixes, then by spelling. */
#include "effect/keys/keys.h"

#include "base/spelling.h"

/* Other tools' names, `theirs`, are a list with commas. */
typedef struct KeySynonym {
    KeyId ours;
    const char *theirs;
} KeySynonym;

typedef struct WordSynonym {
    const char *ours, *theirs;
} WordSynonym;

/* A key stands for the keys of its name in every section. The first that a section has wins. */
static const KeySynonym key_synonyms[] = {
    {KEY_LIFE, "lifetime, lifespan, ttl, time_to_live, age, max_age"},
    {KEY_ALPHA_OVER_LIFE, "fade, fade_out, fade_in"},
    {KEY_ALPHA, "opacity, transparency"},
    {KEY_RATE, "emission, emission_rate, emit_rate, spawn_rate, birth_rate, per_second, frequency"},
    {KEY_BURST, "count, amount, number, particles, quantity"},
    {KEY_MAX_PARTICLES, "max, max_count, limit, capacity, pool"},
    {KEY_SIZE, "scale, width"},
    {KEY_SIZE_OVER_LIFE, "grow, shrink"},
    {KEY_COLOR, "tint, rgb"},
    {KEY_COLOR_OVER_LIFE, "gradient, ramp, color_ramp, colors, colours"},
    {KEY_INTENSITY, "brightness, glow, emissive"},
    {KEY_TEXTURE, "image, sprite, picture, material, file"},
    {KEY_SHEET, "atlas, flipbook, frames, tiles, grid, sprite_sheet"},
    {KEY_FRAME_RATE, "fps"},
    {KEY_BLEND, "blending, blend_mode, additive"},
    {KEY_GRAVITY, "acceleration, accel, buoyancy"},
    {KEY_DRAG, "damping, friction, resistance"},
    {KEY_SPREAD, "cone, cone_angle, spread_angle"},
    {KEY_DIRECTION, "dir, heading"},
    {KEY_POSITION, "pos, origin, offset, location, center, centre, eye, x, y, z"},
    {KEY_SPIN, "angular_velocity, rotation_speed, angular_speed"},
    {KEY_RADIAL_ACCEL, "radial_acceleration"},
    {KEY_TANGENTIAL_ACCEL, "tangential_acceleration"},
    {KEY_LOOP, "repeat, looping, continuous"},
    {KEY_DELAY, "start, start_time, wait"},
    {KEY_FACING, "billboard, align, orientation"},
    {KEY_PIVOT, "anchor"},
    {KEY_FORCES, "turbulence, noise, vortex, attractor"},
    {KEY_COLLIDERS, "collision, collide, bounce"},
    {KEY_EXTENDS, "template, base, inherits, inherit"},
    {KEY_INHERIT_SIZE, "inherit_scale"},
    {KEY_GOAL, "target, destination, homing"},
    {KEY_BOX_SIZE, "size, extents, box"},
    {KEY_SHAPE, "type"},
    {KEY_FORCE_TYPE, "shape, kind"},
    {KEY_FORCE_STRENGTH, "power, force, amount, intensity"},
    {KEY_COLLIDER_BOUNCE, "restitution, elasticity, bounciness"},
    {KEY_CAMERA_TARGET, "look_at, focus"},
    {KEY_CAMERA_FOV, "field_of_view"},
    {KEY_EFFECT_NAME, "title"},
    {KEY_EFFECT_BACKGROUND, "bg, background_color, clear_color, color"},
    {KEY_EFFECT_BLOOM, "glow"},
    {KEY_EFFECT_PREWARM, "warmup, preprocess"},
    {KEY_INCLUDE_FILE, "path, effect, source, model, image"},
    {KEY_MESH, "model, geometry"},
    {KEY_ALPHA_OVER_RIM, "fresnel, rim"},
    {KEY_LIT, "light, lighting, shaded"},
    {KEY_FACES, "cull, culling, double_sided"},
    {KEY_SOFT, "depth_fade, soft_particles"},
    {KEY_MESH_PROFILE, "points, path, outline"},
    {KEY_MESH_SIDES, "segments, slices"},
    {KEY_TEXTURE_DETAIL, "octaves"},
    {KEY_TEXTURE_TILE, "tiling, repeat, scale"},
    {KEY_TEXTURE_SCROLL, "speed, pan, velocity"},
};

/* How other tools vary a key's name, which is the `*`, and the suffix that says the same here. */
typedef struct Affix {
    const char *patterns, *suffix, *advice;
} Affix;

static const Affix affixes[] = {
    {"start_*, initial_*, particle_*, *_start", "", ""},
    {"end_*, final_*, finish_*", "_end", ""},
    {"*_over_life, *_over_lifetime, *_over_time, *_curve", "_over_life", ""},
    {"*_over_v", "_over_length", ""},
    {"*_min, *_max, min_*, max_*", "", " A range is written 1 .. 2"},
    {"*_variance, *_variation, *_random", "", " A variation is written 5 +- 2"},
    {"*_x, *_y, *_z", "", " A vector is written x, y, z"},
};

static const WordSynonym word_synonyms[] = {
    {"disc", "circle, ring, ellipse, cone"},
    {"box", "cube, square, rectangle, rect"},
    {"sphere", "ball, circle"},
    {"hemisphere", "dome"},
    {"edge", "surface, shell, outline, rim"},
    {"solid", "volume"},
    {"additive", "add, lighter"},
    {"alpha", "normal, mix, blend, transparent"},
    {"smooth", "linear, bilinear"},
    {"nearest", "point, pixel"},
    {"world", "global"},
    {"outward", "out, radial"},
    {"camera", "billboard"},
    {"centre", "middle"},
    {"depth", "distance, yes"},
    {"collision", "hit, collide, bounce"},
    {"turbulence", "noise, curl"},
    {"cells", "voronoi, worley"},
    {"noise", "perlin, simplex, clouds"},
    {"ramp", "gradient"},
    {"mesh", "model, torus"},
    {"image", "text, word, picture, texture"},
    {"plane", "floor, ground, wall"},
    {"emitter", "particle, particles, system, source"},
    {"params", "parameters, variables, vars, constants"},
    {"effect", "settings, general, global, scene"},
    {"include", "import"},
    {"collider", "collision"},
};

/* Letter case and the marks between words count for nothing: lifeTime is life_time. */
static bool is_alike(Span typed, Span word) {
    for (;; typed.start++, word.start++) {
        while (typed.start < typed.end && spelling_fold(*typed.start) == '_') typed.start++;
        while (word.start < word.end && *word.start == '_') word.start++;
        if (typed.start == typed.end || word.start == word.end) break;
        if (spelling_fold(*typed.start) != *word.start) return false;
    }
    return typed.start == typed.end && word.start == word.end;
}

static bool is_listed(Span typed, const char *list) {
    for (Span rest = span_of_text(list); rest.start < rest.end;) {
        if (is_alike(typed, span_split(&rest, ','))) return true;
    }
    return false;
}

static const KeyRow *find_by_meaning(SectionKind section, Span typed) {
    const KeyRow *key = keys_find(section, typed);
    for (size_t i = 0; !key && i < COUNT_OF(key_synonyms); i++) {
        if (!is_listed(typed, key_synonyms[i].theirs)) continue;
        key = keys_find(section, span_of_text(keys_row(key_synonyms[i].ours)->about.name));
    }
    return key;
}

static const KeyRow *find_by_affix(SectionKind section, Span typed, const Affix *affix) {
    for (Span patterns = span_of_text(affix->patterns); patterns.start < patterns.end;) {
        Span after = span_split(&patterns, ',');
        const Span before = span_split(&after, '*');
        if (span_length(typed) <= span_length(before) + span_length(after)) continue;
        const Span stem = {NULL, typed.start + span_length(before), typed.end - span_length(after)};
        const bool matches = span_equals(span_part(typed, typed.start, stem.start), before) &&
                             span_equals(span_part(typed, stem.end, typed.end), after);
        if (!matches) continue;
        const KeyRow *key = find_by_meaning(section, stem);
        const Phrase name = phrase_excerpt(key ? span_of_text(key->about.name) : stem);
        key =
            keys_find(section, span_of_text(phrase_format("%s%s", name.text, affix->suffix).text));
        if (key) return key;
    }
    return NULL;
}

static const KeyRow *find_by_spelling(SectionKind section, Span typed) {
    Spelling search = spelling_start(typed.start, span_length(typed));
    for (size_t i = 0; keys_row_at(i); i++) {
        if (keys_row_at(i)->section == section) spelling_offer(&search, keys_row_at(i)->about.name);
    }
    return search.nearest ? keys_find(section, span_of_text(search.nearest)) : NULL;
}

static KeySuggestion suggestion_of(const KeyRow *key, const char *advice) {
    return (KeySuggestion){key, phrase_format("did you mean '%s'?%s", key->about.name, advice)};
}

KeySuggestion suggest_key(SectionKind section, Span typed) {
    if (section == SECTION_TEMPLATE) section = SECTION_EMITTER;
    const KeyRow *key = find_by_meaning(section, typed);
    if (key) return suggestion_of(key, "");
    for (size_t i = 0; i < COUNT_OF(affixes); i++) {
        key = find_by_affix(section, typed, &affixes[i]);
        if (key) return suggestion_of(key, affixes[i].advice);
    }
    for (unsigned other = 0; other < SECTION_KINDS; other++) {
        key = keys_find((SectionKind)other, typed);
        if (!key) continue;
        return (KeySuggestion){NULL, phrase_format("it is a key of [%s]", key->about.section)};
    }
    key = find_by_spelling(section, typed);
    if (key) return suggestion_of(key, "");
    return (KeySuggestion){NULL, phrase_format("'mote help keys' lists them all")};
}

/* The word of the list that is meant, or an empty span. */
static Span find_word(const char *list, Span typed) {
    for (size_t i = 0; i < COUNT_OF(word_synonyms); i++) {
        const Span ours = span_of_text(word_synonyms[i].ours);
        if (is_listed(typed, word_synonyms[i].theirs) && is_listed(ours, list)) return ours;
    }
    Spelling search = spelling_start(typed.start, span_length(typed));
    Span nearest = {0};
    for (Span rest = span_of_text(list); rest.start < rest.end;) {
        const Span word = span_split(&rest, ',');
        const size_t to_beat = search.to_beat;
        spelling_offer(&search, phrase_excerpt(word).text);
        if (search.to_beat < to_beat) nearest = word;
    }
    return nearest;
}

SectionKind suggest_section(Span typed) {
    const Span word = find_word(SECTION_WORDS, typed);
    return word.start ? (SectionKind)span_position_in(word, SECTION_WORDS) : SECTION_KINDS;
}

Phrase suggest_word(const char *allowed, Span typed) {
    const Span word = find_word(allowed, typed);
    return word.start ? phrase_excerpt(word) : (Phrase){{0}};
}

Phrase suggest_keyword(const char *allowed, Span typed) {
    const Phrase word = suggest_word(allowed, typed);
    return phrase_suggestion(*word.text ? word.text : NULL);
}
