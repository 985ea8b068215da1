/* Effects made up at random from the table of keys, so that a new key is tried with all the others.
 * MOTE_RANDOM_EFFECTS=N tries more of them. */
#include "core/loading.h"
#include "core/playback.h"
#include "core/trial.h"
#include "effect/keys/keys.h"
#include "golden/digest.h"

#include <stdio.h>
#include <stdlib.h>

enum { USUAL_COUNT = 120, TEXT_BYTES = 1 << 16, KEYS_PER_EMITTER = 22 };

typedef struct Author {
    uint64_t state;
    char text[TEXT_BYTES];
    size_t length;
} Author;

static unsigned pick(Author *self, unsigned count) {
    self->state = self->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(self->state >> 33) % count;
}

PRINTF_LIKE(2) static void say(Author *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    self->length +=
        vsnprintf(self->text + self->length, TEXT_BYTES - self->length, format, arguments);
    va_end(arguments);
    assert_true(self->length < TEXT_BYTES);
}

/* Of a size that shows within a second or two. */
static void say_number(Author *self, const KeyRow *key) {
    const bool is_large = strstr(key->about.unit, "degrees") ||
                          strstr(key->about.name, "_particles") ||
                          strcmp(key->about.name, "rate") == 0;
    const double reach = is_large ? 120 : strcmp(key->about.unit, "s") == 0 ? 0.8 : 3;
    const double low = fmax(key->least, -reach), high = fmin(key->most, reach);
    const double number = low + (high - low) * (pick(self, 40) + (key->least > 0)) / 40;
    say(self, "%.6g", key->is_whole ? round(number) : number);
}

static void say_range(Author *self, const KeyRow *key) {
    static const char *const joints[] = {" .. ", " | "};
    say_number(self, key);
    if (pick(self, 2)) return;
    say(self, "%s", joints[pick(self, 2)]);
    say_number(self, key);
}

static void say_triple(Author *self, const KeyRow *key,
                       void (*say_part)(Author *, const KeyRow *)) {
    for (int i = 0; i < 3; i++) {
        say(self, i ? ", " : "(");
        say_part(self, key);
    }
    say(self, ")");
}

static void say_color(Author *self) {
    say(self, "#%06x%02x", pick(self, 1 << 24), 55 + pick(self, 200));
}

static void say_curve(Author *self, const KeyRow *key) {
    static const char *const styles[] = {
        "", "", "smooth ", "step ", "repeat 2.5 ", "ease_in ", "ease_in_out "};
    say(self, "%s", styles[pick(self, 7)]);
    for (unsigned left = 2 + pick(self, 4); left > 0; left--) {
        if (key->kind == KIND_CURVE) say_number(self, key);
        if (key->kind == KIND_GRADIENT) say_color(self);
        if (key->kind == KIND_PATH) say_triple(self, key, say_number);
        if (left > 1) say(self, ", ");
    }
}

static void say_word(Author *self, const char *list) {
    unsigned count = 1;
    for (const char *letter = list; *letter; letter++) count += *letter == ',';
    for (unsigned skipped = pick(self, count); skipped > 0; skipped--) list = strchr(list, ',') + 2;
    say(self, "%.*s", (int)strcspn(list, ","), list);
}

static void say_pair(Author *self, const KeyRow *key, void (*say_part)(Author *, const KeyRow *)) {
    say_part(self, key);
    say(self, ", ");
    say_part(self, key);
}

static void say_profile(Author *self) {
    for (int i = 0; i < 3; i++) say(self, "%s(0.%u, %d)", i ? ", " : "", 1 + pick(self, 9), i);
}

static void say_value(Author *self, const KeyRow *key) {
    if (key->id == KEY_TRIGGER && pick(self, 2)) {
        say(self, "alive"); /* or there would be few riders */
        return;
    }
    const bool has_words = key->kind >= KIND_DIRECTION && key->kind <= KIND_PIVOT;
    const KeyKind kind = key->takes_radius && pick(self, 2) ? KIND_RANGE : key->kind;
    switch (has_words && pick(self, 3) == 0 ? KIND_VECTOR : kind) {
    case KIND_NUMBER:
    case KIND_SEED: say_number(self, key); break;
    case KIND_RANGE: say_range(self, key); break;
    case KIND_POINT: say_triple(self, key, say_number); break;
    case KIND_VECTOR: (key->is_uv ? say_pair : say_triple)(self, key, say_range); break;
    case KIND_PAIR: say_pair(self, key, say_number); break;
    case KIND_PROFILE: say_profile(self); break;
    case KIND_MESH: say_word(self, "cube, m0, m0 | crystal @ 2"); break;
    case KIND_TEXTURES: say(self, "t0, t1"); break;
    case KIND_FIXED_COLOR: say_color(self); break;
    case KIND_COLOR: say_word(self, "orange, red .. #00f8, gold | teal @ 2"); break;
    case KIND_CURVE:
    case KIND_GRADIENT:
    case KIND_PATH: say_curve(self, key); break;
    case KIND_SWITCH: say_word(self, "yes, no"); break;
    case KIND_BURST: say(self, "0: %u .. 9, 0.%u: 3", pick(self, 9), pick(self, 9)); break;
    case KIND_PALETTE: say(self, "navy, #f80, (1, 1, 0.5)"); break;
    case KIND_SHEET: say_word(self, "2x2, 3x2, 7x1"); break;
    case KIND_TEXTURE: say_word(self, "none, ring, smoke_sheet, t0, t1"); break;
    case KIND_EMITTER:
    case KIND_BASE: say_word(self, "e0, e1, e2"); break;
    case KIND_FORCES: say_word(self, "f0, f1"); break;
    case KIND_COLLIDERS: say_word(self, "c0, c1"); break;
    case KIND_FILE:
        say(self, key->section == SECTION_INCLUDE ? "classic/fountain" : "a.glsl");
        break;
    case KIND_TEXT:
    case KIND_LAYER: say(self, "some"); break;
    default: say_word(self, key->about.allowed); break;
    }
}

/* How often a key is written, out of 100. Those that make others matter come more often. */
static unsigned chance_of(const KeyRow *key) {
    static const char often[] =
        " rate burst duration shape speed forces colliders parent trigger loop trail trail_repeat "
        "space inherit_rotation inherit_size inherit_alpha ";
    char padded[64];
    snprintf(padded, sizeof padded, " %s ", key->about.name);
    if (strstr(" type profile text ", padded)) return 100;
    if (strstr(" file font region ", padded)) return 0;
    if (strstr(" mesh facing texture goal scatter ", padded)) return 35;
    if (strstr(" spin lean tumble gravity collision_size forces_over_life ", padded)) return 35;
    if (strstr(" image shape_mesh ", padded)) return 90;
    if (key->section != SECTION_EMITTER) return 40;
    return strstr(often, padded) ? 55 : KEYS_PER_EMITTER * 100 / 150;
}

static void say_section(Author *self, SectionKind kind, const char *header) {
    say(self, "[%s]\n", header);
    const KeyRow *key;
    for (size_t i = 0; (key = keys_row_at(i)); i++) {
        if (key->section != kind || pick(self, 100) >= chance_of(key)) continue;
        say(self, "%s = ", key->about.name);
        say_value(self, key);
        say(self, "\n");
    }
}

/* Blanks each line that the loader objects to, until it objects to none. */
static mote_effect *load_what_is_valid(Author *self, bool has_surfaces) {
    for (int round = 0; round < 20; round++) {
        mote_effect *effect;
        mote_report *report;
        mote_load_options options = surface_load_options();
        options.surfaces = has_surfaces;
        options.text = self->text;
        options.text_size = self->length;
        mote_effect_load("random.ini", &options, &effect, &report);
        const mote_diagnostic *each;
        for (size_t i = 0; (each = mote_report_diagnostic(report, i)); i++) {
            char *line = self->text;
            for (size_t number = 1; number < each->place.line; number++)
                line = strchr(line, '\n') + 1;
            if (each->severity == MOTE_SEVERITY_ERROR) *line = ';';
        }
        mote_report_free(report);
        if (effect) return effect;
    }
    fail_msg("it never became valid:\n%s", self->text);
    return NULL;
}

static mote_effect *make_effect(Author *self) {
    say_section(self, SECTION_EFFECT, "effect");
    static const char *const emitters[] = {"emitter e0", "emitter e1", "emitter e2"};
    EACH(i, emitters) say_section(self, SECTION_EMITTER, emitters[i]);
    for (int i = 0; i < 2; i++) {
        say_section(self, SECTION_FORCE, i ? "force f1" : "force f0");
        say_section(self, SECTION_COLLIDER, i ? "collider c1" : "collider c0");
        say_section(self, SECTION_TEXTURE, i ? "texture t1" : "texture t0");
    }
    say_section(self, SECTION_MESH, "mesh m0");
    return load_what_is_valid(self, pick(self, 4) > 0);
}

/* For each emitter: its alphas, and its reds, greens, blues and sizes times those, all summed. */
typedef struct Light {
    double count[3], sums[3][5];
} Light;

static void add_light(Light *light, size_t emitter, mote_color color, float size) {
    const float parts[] = {1, color.red, color.green, color.blue, size / (1 + size)};
    light->count[emitter]++;
    EACH(i, parts) light->sums[emitter][i] += color.alpha * parts[i];
}

static void add_particle_light(void *light, const mote_particle *particle) {
    if (particle->size > 0) add_light(light, particle->emitter, particle->color, particle->size);
}

/* A faster pass that overlooks a key would draw something other than the particles. Each sprite may
 * be a byte's rounding off in its colour and in its alpha. */
static bool sprites_are_the_particles(mote_instance *instance) {
    Light particles = {0}, sprites = {0};
    bool are_squares[3] = {0};
    const mote_batch *batch;
    assert_ok(mote_each_particle(instance, add_particle_light, &particles));
    assert_ok(mote_draw(instance, NULL, &batch));
    for (; batch; batch = batch->next) {
        mote_batch as_sprites = *batch;
        as_sprites.mesh = NULL;
        for (size_t i = 0; i < batch->count && !batch->corners; i++) {
            mote_vertex corners[6];
            mote_batch_triangles(&as_sprites, i, 1, corners);
            add_light(&sprites, batch->emitter, corners->color, batch->size ? batch->size[i] : 0);
            are_squares[batch->emitter] = batch->size;
        }
    }
    EACH(emitter, are_squares) {
        for (int i = 0; sprites.count[emitter] > 0 && i < 4 + are_squares[emitter]; i++) {
            const double gap = fabs(sprites.sums[emitter][i] - particles.sums[emitter][i]);
            if (gap > particles.count[emitter] * 1.1 / 255) return false;
        }
    }
    return true;
}

typedef struct Outcome {
    uint64_t digest;
    mote_counts counts;
    const char *fault;
} Outcome;

/* With a `step` of 0 it seeks. Times are multiples of 1/256, so that the steps add up exactly. */
static Outcome reach(const mote_effect *effect, double time, double step, unsigned threads,
                     mote_simd simd) {
    mote_instance_options options = mote_instance_defaults();
    options.max_particles = 20000;
    options.threads = threads;
    options.simd = simd;
    mote_instance *instance;
    assert_ok(mote_instance_create(effect, &options, &instance));
    if (step == 0) assert_ok(mote_seek(instance, time));
    for (int i = 0; i * step < time && step > 0; i++)
        assert_ok(mote_advance(instance, fmin(step, time - i * step)));
    Outcome result = {digest(instance), mote_count(instance, MOTE_ALL_EMITTERS),
                      trial_inspect(instance)};
    if (!result.fault && !sprites_are_the_particles(instance))
        result.fault = "its sprites are not its particles";
    mote_instance_free(instance);
    return result;
}

static const char *find_fault(const mote_effect *effect, double time, int *lively) {
    const Outcome played = reach(effect, time, 3.0 / 256, 1, MOTE_SIMD_BEST);
    *lively += played.counts.live > 0;
    if (played.fault) return played.fault;
    if (reach(effect, time, 0, 1, MOTE_SIMD_BEST).digest != played.digest)
        return "seeking differs from playing";
    if (reach(effect, time, 0.25, 3, MOTE_SIMD_BEST).digest != played.digest)
        return "threads change it";
    return reach(effect, time, 0.25, 1, MOTE_SIMD_OFF).digest != played.digest ? "SIMD changes it"
                                                                               : NULL;
}

static void every_path_gives_the_same_finite_bits(void **state) {
    const char *wanted = getenv("MOTE_RANDOM_EFFECTS");
    const long count = wanted ? strtol(wanted, NULL, 10) : USUAL_COUNT;
    Author *self = scratch_memory(sizeof *self);
    int lively = 0, faults = 0;
    for (long seed = 0; seed < count; seed++) {
        self->state = (uint64_t)seed * 0x9E3779B97F4A7C15U;
        self->length = 0;
        mote_effect *effect = make_effect(self);
        const double time = (64 + pick(self, 640)) / 256.0;
        const char *fault = find_fault(effect, time, &lively);
        mote_effect_free(effect);
        if (fault)
            fprintf(stderr, "; effect %ld at %.10g s: %s\n%s\n", seed, time, fault, self->text);
        faults += fault != NULL;
    }
    assert_int_equal(faults, 0);
    assert_true(lively > count / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_gives_the_same_finite_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
