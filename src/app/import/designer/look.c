/* Writes the colour, texture and blend of Particle Designer's particles. */
#include "app/import/designer/designer.h"

#include "app/import/common/ini.h"
#include "app/import/textures/texture.h"

#include <string.h>

/* Where light must outlast alpha, alpha stops at this: it hides next to nothing, yet can divide. */
#define LEAST_ALPHA 0.04

enum { ALPHA = 3, CHANNELS = 4, LIGHT_KEYS = 9 };

/* The nearest of mote's blends to a pair of blend factors, and what it takes to look the same. */
typedef struct BlendMatch {
    mote_blend blend;
    bool ignores_alpha; /* the particle's alpha plays no part, though the texture's does */
    bool keeps_light;   /* the particle's alpha thins what it hides, but not what it adds */
    bool blackens;      /* it only hides, as if it were black */
    bool exact;
} BlendMatch;

/* OpenGL's blend factors, by its numbers. */
enum {
    ZERO = 0,
    ONE = 1,
    SRC_COLOR = 768,
    ONE_MINUS_SRC_COLOR,
    SRC_ALPHA,
    ONE_MINUS_SRC_ALPHA,
    DST_ALPHA,
    ONE_MINUS_DST_ALPHA,
    DST_COLOR,
    ONE_MINUS_DST_COLOR,
    SRC_ALPHA_SATURATE
};

static const struct {
    int source, destination;
    BlendMatch match;
} exact_pairs[] = {
    {SRC_ALPHA, ONE, {.blend = MOTE_BLEND_ADDITIVE}},
    {ONE, ONE, {.blend = MOTE_BLEND_ADDITIVE, .ignores_alpha = true}},
    {SRC_ALPHA, ONE_MINUS_SRC_ALPHA, {.blend = MOTE_BLEND_ALPHA}},
    {ONE, ONE_MINUS_SRC_ALPHA, {.blend = MOTE_BLEND_ALPHA}},
    {ZERO, ONE_MINUS_SRC_ALPHA, {.blend = MOTE_BLEND_ALPHA, .blackens = true}},
    {ONE, ONE_MINUS_SRC_COLOR, {.blend = MOTE_BLEND_SCREEN, .ignores_alpha = true}},
    {ONE_MINUS_DST_COLOR, ONE, {.blend = MOTE_BLEND_SCREEN, .ignores_alpha = true}},
};

static int over_opaque_target(int factor) {
    if (factor == DST_ALPHA) return ONE;
    return factor == ONE_MINUS_DST_ALPHA || factor == SRC_ALPHA_SATURATE ? ZERO : factor;
}

static BlendMatch nearest_blend(int source, int destination) {
    const bool ignores_alpha = source != SRC_ALPHA;
    if (destination == ONE || destination == DST_COLOR) {
        return (BlendMatch){.blend = MOTE_BLEND_ADDITIVE, .ignores_alpha = ignores_alpha};
    }
    if (source == DST_COLOR || (source == ZERO && destination == SRC_COLOR)) {
        return (BlendMatch){.blend = MOTE_BLEND_MULTIPLY};
    }
    if (source == ONE_MINUS_DST_COLOR || destination == ONE_MINUS_SRC_COLOR) {
        return (BlendMatch){.blend = MOTE_BLEND_SCREEN, .ignores_alpha = ignores_alpha};
    }
    return (BlendMatch){.blend = MOTE_BLEND_ALPHA};
}

/* The frame buffer is taken to be opaque. Where the source factor is not the source's alpha, the
 * texture is taken to be premultiplied as it is loaded. */
static BlendMatch match_blend(int source, int destination) {
    /* The runtimes premultiply a particle's colour for ONE itself, not for what equals it. */
    const bool keeps_light = source == DST_ALPHA && destination == ONE_MINUS_SRC_ALPHA;
    source = over_opaque_target(source);
    destination = over_opaque_target(destination);
    for (size_t i = 0; i < COUNT_OF(exact_pairs); i++) {
        if (exact_pairs[i].source != source || exact_pairs[i].destination != destination) continue;
        BlendMatch match = exact_pairs[i].match;
        match.keeps_light = keeps_light;
        match.exact = true;
        return match;
    }
    return nearest_blend(source, destination);
}

typedef struct Colors {
    Interval start[CHANNELS], end[CHANNELS];
} Colors;

static Colors colors_of(const Designer *designer) {
    Colors colors;
    for (int i = 0; i < CHANNELS; i++) {
        const DesignerSetting *start = &designer->settings[DESIGNER_START_COLOR + i];
        const DesignerSetting *end = &designer->settings[DESIGNER_END_COLOR + i];
        colors.start[i] = interval_around(start->number, start[CHANNELS].number);
        colors.end[i] = interval_around(end->number, end[CHANNELS].number);
    }
    return colors;
}

static bool leaves_unit(Interval range) {
    return range.low < -0.01 || range.high > 1.01;
}

static void warn_of_clamping(ImportJob *job, const Designer *designer, const Colors *colors) {
    for (int i = 0; i < CHANNELS && !designer->is_plist; i++) {
        if (!leaves_unit(colors->start[i]) && !leaves_unit(colors->end[i])) continue;
        const int key = leaves_unit(colors->start[i]) ? DESIGNER_START_COLOR : DESIGNER_END_COLOR;
        job_warn(
            job, designer->settings[key].line,
            "a colour can be drawn outside 0 to 1: it is clamped at birth here, as in cocos2d, "
            "but only on screen in Starling, so it may fade a little differently");
        return;
    }
}

static void write_colors(ImportJob *job, const Colors *colors) {
    const IniText start = ini_color(colors->start), end = ini_color(colors->end);
    ini_color_line(job, "color", colors->start);
    if (strcmp(start.text, end.text) != 0 || strstr(start.text, "+-")) {
        ini_line(job, "color_end", "%s", end.text);
    }
    const Interval first = ini_fraction(colors->start[ALPHA]),
                   last = ini_fraction(colors->end[ALPHA]);
    ini_variance_line(job, "alpha", first, 1);
    ini_end_line(job, "alpha_end", first, last);
}

/* Alpha blending multiplies the colour by alpha; an intensity of 1 / alpha undoes that. */
static void write_lasting_light(ImportJob *job, size_t line, Colors *colors) {
    const double first = clamp(interval_middle(colors->start[ALPHA]), LEAST_ALPHA, 1);
    const double last = clamp(interval_middle(colors->end[ALPHA]), LEAST_ALPHA, 1);
    if (first != last || interval_varies(colors->start[ALPHA]) ||
        interval_varies(colors->end[ALPHA])) {
        job_warn(job, line,
                 "this blend pair adds a particle's light whatever its alpha; an intensity "
                 "approximates that, at the mean alpha");
    }
    colors->start[ALPHA] = interval_of(first);
    colors->end[ALPHA] = interval_of(last);
    if (first == last) {
        ini_number_line(job, "intensity", 1 / first, 1);
        return;
    }
    PolylineKey keys[LIGHT_KEYS];
    for (int i = 0; i < LIGHT_KEYS; i++) {
        const double alpha = first * pow(last / first, (double)i / (LIGHT_KEYS - 1));
        keys[i] = (PolylineKey){.at = (alpha - first) / (last - first), .value = {1 / alpha}};
    }
    ini_curve_line(job, "intensity_over_life", (Polyline){LIGHT_KEYS, keys}, INI_NUMBERS, 1);
}

static TextureInfo write_texture(ImportJob *job, const Designer *designer) {
    const DesignerSetting *name = &designer->settings[DESIGNER_TEXTURE_NAME];
    const DesignerSetting *data = &designer->settings[DESIGNER_TEXTURE_DATA];
    const TextureRequest request = {.names = &name->text,
                                    .count = 1,
                                    .data = data->text,
                                    .data_first = !designer->is_plist,
                                    .line = data->line ? data->line : name->line};
    const TextureInfo texture = texture_write(job, &request);
    /* cocos2d squeezes any texture into a square. */
    if (!designer->is_plist) ini_number_line(job, "aspect", texture.aspect, 1);
    return texture;
}

void designer_write_look(ImportJob *job, const Designer *designer) {
    const DesignerSetting *source = &designer->settings[DESIGNER_BLEND_SOURCE];
    const DesignerSetting *destination = &designer->settings[DESIGNER_BLEND_DESTINATION];
    const BlendMatch match = match_blend((int)source->number, (int)destination->number);
    Colors colors = colors_of(designer);
    double brightest = 0;
    for (int i = 0; i < CHANNELS; i++) {
        if (i == ALPHA && match.ignores_alpha) colors.start[i] = colors.end[i] = interval_of(1);
        if (i != ALPHA && match.blackens) colors.start[i] = colors.end[i] = interval_of(0);
        if (i != ALPHA) brightest = fmax(brightest, fmax(colors.start[i].high, colors.end[i].high));
    }
    if (match.keeps_light) write_lasting_light(job, source->line, &colors);
    warn_of_clamping(job, designer, &colors);
    write_colors(job, &colors);
    texture_note_light(job, match.blend, brightest * write_texture(job, designer).brightness);
    if (!match.exact) {
        job_warn(job, source->line, "mote has no blend pair %d, %d, so the nearest blend is used",
                 (int)source->number, (int)destination->number);
    }
    ini_blend_line(job, match.blend);
}
