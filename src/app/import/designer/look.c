/* The colour, texture and blend of Particle Designer's particles. */
#include "app/import/designer/designer.h"

#include "app/import/common/ini.h"
#include "app/import/designer/blend.h"
#include "app/import/textures/texture.h"

#include <string.h>

/* Alpha stops here where light must outlast it: it hides next to nothing, and can be divided by. */
#define FAINTEST_COVER 0.04

enum { ALPHA = 3, CHANNELS = 4, LIGHT_KEYS = 9 };

typedef struct Colors {
    Interval start[CHANNELS], end[CHANNELS];
} Colors;

static Colors colors_of(const Designer *effect) {
    Colors found;
    for (int i = 0; i < CHANNELS; i++) {
        const DesignerSetting *start = &effect->settings[DESIGNER_START_COLOR + i];
        const DesignerSetting *end = &effect->settings[DESIGNER_END_COLOR + i];
        found.start[i] = interval_around(start->number, start[CHANNELS].number);
        found.end[i] = interval_around(end->number, end[CHANNELS].number);
    }
    return found;
}

static bool leaves_unit(Interval range) {
    return range.low < -0.01 || range.high > 1.01;
}

static double unit_middle(Interval range) {
    return fmin(fmax(interval_middle(range), 0), 1);
}

static void warn_of_clamping(ImportJob *job, const Designer *effect, const Colors *tint) {
    for (int i = 0; i < CHANNELS && !effect->is_plist; i++) {
        if (!leaves_unit(tint->start[i]) && !leaves_unit(tint->end[i])) continue;
        const int key = leaves_unit(tint->start[i]) ? DESIGNER_START_COLOR : DESIGNER_END_COLOR;
        job_warn(
            job, effect->settings[key].line,
            "a colour can be drawn outside 0 to 1: it is clamped at birth here, as in cocos2d, "
            "but only on screen in Starling, so it may fade a little differently");
        return;
    }
}

static void write_colors(ImportJob *job, const Colors *tint) {
    const IniWord start = ini_color(tint->start), end = ini_color(tint->end);
    ini_color_line(job, "color", tint->start);
    if (strcmp(start.text, end.text) != 0 || strstr(start.text, "+-")) {
        ini_line(job, "color_end", "%s", end.text);
    }
    const Interval first = ini_share(tint->start[ALPHA]), last = ini_share(tint->end[ALPHA]);
    ini_interval_line(job, "alpha", first, INI_VARIANCE, 1);
    ini_end_line(job, "alpha_end", first, last);
}

/* Alpha blending multiplies the colour by alpha; an intensity of 1 / alpha undoes that. */
static void write_lasting_light(ImportJob *job, size_t line, Colors *tint) {
    const double first = fmax(unit_middle(tint->start[ALPHA]), FAINTEST_COVER);
    const double last = fmax(unit_middle(tint->end[ALPHA]), FAINTEST_COVER);
    if (first != last || interval_varies(tint->start[ALPHA]) || interval_varies(tint->end[ALPHA])) {
        job_warn(job, line,
                 "this blend pair adds a particle's light whatever its alpha; an intensity "
                 "approximates that, at the mean alpha");
    }
    tint->start[ALPHA] = interval_of(first);
    tint->end[ALPHA] = interval_of(last);
    if (first == last) {
        ini_interval_line(job, "intensity", interval_of(1 / first), INI_ENDS, 1);
        return;
    }
    PolylineKey keys[LIGHT_KEYS];
    for (int i = 0; i < LIGHT_KEYS; i++) {
        const double alpha = first * pow(last / first, (double)i / (LIGHT_KEYS - 1));
        keys[i] = (PolylineKey){.at = (alpha - first) / (last - first), .value = {1 / alpha}};
    }
    ini_curve_line(job, "intensity_over_life", (Polyline){LIGHT_KEYS, keys}, INI_NUMBERS, 1);
}

static TextureFacts write_texture(ImportJob *job, const Designer *effect) {
    const DesignerSetting *name = &effect->settings[DESIGNER_TEXTURE_NAME];
    const DesignerSetting *data = &effect->settings[DESIGNER_TEXTURE_DATA];
    const TextureRequest request = {.names = &name->text,
                                    .count = 1,
                                    .data = data->text,
                                    .data_first = !effect->is_plist,
                                    .line = data->line ? data->line : name->line};
    const TextureFacts facts = texture_write(job, &request);
    /* cocos2d squeezes any texture into a square. */
    if (!effect->is_plist) ini_interval_line(job, "aspect", interval_of(facts.aspect), INI_ENDS, 1);
    return facts;
}

void designer_write_look(ImportJob *job, const Designer *effect) {
    const DesignerSetting *source = &effect->settings[DESIGNER_BLEND_SOURCE];
    const DesignerSetting *destination = &effect->settings[DESIGNER_BLEND_DESTINATION];
    const BlendMatch match = blend_find((int)source->number, (int)destination->number);
    Colors tint = colors_of(effect);
    double brightest = 0;
    for (int i = 0; i < CHANNELS; i++) {
        if (i == ALPHA && match.ignores_alpha) tint.start[i] = tint.end[i] = interval_of(1);
        if (i != ALPHA && match.blackens) tint.start[i] = tint.end[i] = interval_of(0);
        if (i != ALPHA) brightest = fmax(brightest, fmax(tint.start[i].high, tint.end[i].high));
    }
    if (match.keeps_light) write_lasting_light(job, source->line, &tint);
    warn_of_clamping(job, effect, &tint);
    write_colors(job, &tint);
    texture_note_light(job, match.blend, brightest * write_texture(job, effect).brightness);
    if (!match.exact) {
        job_warn(job, source->line, "mote has no blend pair %d, %d, so the nearest blend is used",
                 (int)source->number, (int)destination->number);
    }
    blend_write(job, match.blend);
}
