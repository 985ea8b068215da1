/* Parses a libGDX file, whose format is positional. As in libGDX, a value's label is not looked at,
 * except to tell the versions apart; but headings are, so that a lost line cannot shift every later
 * value. */
#include "app/import/gdx/gdx.h"

#include "app/import/common/text.h"
#include "app/system/files/path.h"

#include <string.h>
#include <strings.h>

/* A block may start with an `active` switch, and may have a high value and a curve. */
enum { OPTIONAL = 1, SCALED = 2 };

/* Whether a line is "- Title -", or "- Titles -". */
static bool is_heading(const char *line, const char *title) {
    line += strspn(line, " \t");
    if (*line++ != '-') return false;
    line += strspn(line, " \t");
    if (strncasecmp(line, title, strlen(title)) != 0) return false;
    line += strlen(title);
    return line[strspn(line, "sS \t")] == '-';
}

bool gdx_recognizes(const char *text) {
    text += strspn(text, " \t\n");
    if (is_heading(text, "Delay")) return true;
    text += strcspn(text, "\n");
    return is_heading(text + strspn(text, " \t\n"), "Delay");
}

bool gdx_open(ImportJob *job, GdxFile *file) {
    const size_t length = strlen(job->source);
    size_t most = 1;
    for (size_t i = 0; i < length; i++) most += job->source[i] == '\n';
    char *text = job_copy(job, job->source, length + 1);
    *file = (GdxFile){.job = job,
                      .lines = job_allocate(job, most * sizeof *file->lines),
                      .ends_in_newline = job->source[length - 1] == '\n'};
    if (!text || !file->lines) return false;
    while (*text) {
        char *end = text + strcspn(text, "\n"), *after = end + (*end == '\n');
        *end = '\0';
        file->lines[file->count++] = text_trim(text);
        text = after;
    }
    return true;
}

/* The next line that is not blank; "" at the end, or after a failure. Its number is next + 1. */
static const char *peek(GdxFile *file) {
    while (file->next < file->count && !*file->lines[file->next]) file->next++;
    return file->next < file->count && file->job->status == MOTE_OK ? file->lines[file->next] : "";
}

static bool is_next(GdxFile *file, const char *label) {
    return strncasecmp(peek(file), label, strlen(label)) == 0;
}

static bool fail_for_lack(GdxFile *file, const char *wanted) {
    const char *line = peek(file);
    if (!*line || (file->next + 1 == file->count && !file->ends_in_newline)) {
        return job_fail(file->job, file->count, "", "the file is cut off: '%s' is missing", wanted);
    }
    return job_fail(file->job, file->next + 1, "", "expected '%s', but found '%.60s'", wanted,
                    line);
}

/* Gives the heading's line. */
static size_t take_heading(GdxFile *file, const char *title) {
    if (is_heading(peek(file), title)) return ++file->next;
    return fail_for_lack(file, job_format(file->job, "- %s -", title));
}

/* Gives what follows the colon, or NULL after a failure. Only an image's path can be a whole file's
 * last line. */
static const char *take_value(GdxFile *file, const char *label) {
    const char *colon = strchr(peek(file), ':');
    if (!colon || (file->next + 1 == file->count && !file->ends_in_newline)) {
        fail_for_lack(file, label);
        return NULL;
    }
    file->next++;
    return colon + 1 + strspn(colon + 1, " \t");
}

static double take_number(GdxFile *file, const char *label) {
    const char *text = take_value(file, label);
    double number = 0;
    return text && job_read_number(file->job, text, label, file->next, &number) ? number : 0;
}

/* Gives the position of the value among `words`, which are written as "one, two". */
static int take_word(GdxFile *file, const char *label, const char *words) {
    const char *text = take_value(file, label);
    int position = 0;
    for (const char *word = words; text && *word; position++) {
        const size_t length = strcspn(word, ",");
        if (strlen(text) == length && strncasecmp(text, word, length) == 0) return position;
        word += length + strspn(word + length, ", ");
    }
    if (text) {
        job_fail(file->job, file->next, "", "%s must be one of %s, but is '%.40s'", label, words,
                 text);
    }
    return 0;
}

static bool take_switch(GdxFile *file, const char *label) {
    return take_word(file, label, "false, true");
}

static Interval take_interval(GdxFile *file, const char *least, const char *most) {
    const double first = take_number(file, least);
    return interval_between(first, take_number(file, most));
}

/* Reads a count and that many numbers. NULL after a failure. */
static const double *take_list(GdxFile *file, const char *label, const char *item, size_t *count) {
    const double stated = take_number(file, label);
    if (stated < 1 || stated > LIMIT_LIST_LENGTH || stated != floor(stated)) {
        job_fail(file->job, file->next, "", "%s must be a whole number from 1 to %d", label,
                 LIMIT_LIST_LENGTH);
        return NULL;
    }
    *count = (size_t)stated;
    double *numbers = job_allocate(file->job, *count * sizeof *numbers);
    for (size_t i = 0; numbers && i < *count; i++) numbers[i] = take_number(file, item);
    return file->job->status == MOTE_OK ? numbers : NULL;
}

/* Gives how many keys the file has. */
static size_t take_curve(GdxFile *file, size_t channels, Polyline *curve) {
    const char *label = channels == 1 ? "scalingCount" : "colorsCount";
    size_t value_count = 0, time_count = 0;
    const double *values =
        take_list(file, label, channels == 1 ? "scaling" : "colors", &value_count);
    const size_t line = file->next + 1;
    const double *times = take_list(file, "timelineCount", "timeline", &time_count);
    if (!values || !times) return 0;
    if (value_count < time_count * channels) {
        return job_fail(file->job, line, "", "timelineCount is %zu, so %s must be %zu, but is %zu",
                        time_count, label, time_count * channels, value_count);
    }
    *curve = polyline_from_lists(file->job, times, values, time_count, channels);
    return time_count;
}

static GdxValue take_block(GdxFile *file, const char *title, unsigned form) {
    GdxValue value = {.line = take_heading(file, title), .curve = polyline_flat(file->job, 0)};
    value.active = !(form & OPTIONAL) || take_switch(file, "active");
    if (value.active) value.low = take_interval(file, "lowMin", "lowMax");
    if (value.active && ((form & SCALED) || is_next(file, "highMin"))) {
        value.high = take_interval(file, "highMin", "highMax");
        value.relative = take_switch(file, "relative");
        value.keyed = take_curve(file, 1, &value.curve) > 1;
    }
    if (is_next(file, "independent")) value.independent = take_switch(file, "independent");
    return value;
}

static void read_births(GdxFile *file, GdxEmitter *emitter) {
    emitter->delay = take_block(file, "Delay", OPTIONAL);
    emitter->duration = take_block(file, "Duration", 0);
    emitter->count_line = take_heading(file, "Count");
    emitter->min_count = floor(take_number(file, "min"));
    emitter->max_count = floor(take_number(file, "max"));
    emitter->emission = take_block(file, "Emission", SCALED);
    emitter->life = take_block(file, "Life", SCALED);
    emitter->life_offset = take_block(file, "Life Offset", OPTIONAL | SCALED);
    emitter->x_offset = take_block(file, "X Offset", OPTIONAL);
    emitter->y_offset = take_block(file, "Y Offset", OPTIONAL);
    take_heading(file, "Spawn Shape");
    emitter->shape = (GdxShape)take_word(file, "shape", "point, line, square, ellipse");
    if (emitter->shape == GDX_ELLIPSE) {
        emitter->edges = take_switch(file, "edges");
        emitter->side = (GdxSide)take_word(file, "side", "both, top, bottom");
    }
    emitter->spawn_width = take_block(file, "Spawn Width", SCALED);
    emitter->spawn_height = take_block(file, "Spawn Height", SCALED);
}

static void read_particles(GdxFile *file, GdxEmitter *emitter) {
    const bool one_scale = is_heading(peek(file), "Scale");
    emitter->x_scale = take_block(file, one_scale ? "Scale" : "X Scale", SCALED);
    if (!one_scale) emitter->y_scale = take_block(file, "Y Scale", OPTIONAL | SCALED);
    emitter->velocity = take_block(file, "Velocity", OPTIONAL | SCALED);
    emitter->angle = take_block(file, "Angle", OPTIONAL | SCALED);
    emitter->rotation = take_block(file, "Rotation", OPTIONAL | SCALED);
    emitter->wind = take_block(file, "Wind", OPTIONAL | SCALED);
    emitter->gravity = take_block(file, "Gravity", OPTIONAL | SCALED);
    take_heading(file, "Tint");
    take_curve(file, 3, &emitter->tint);
    emitter->transparency = take_block(file, "Transparency", SCALED);
    emitter->transparency.relative = false;
}

static void read_options(GdxFile *file, GdxEmitter *emitter) {
    emitter->options_line = take_heading(file, "Options");
    emitter->attached = take_switch(file, "attached");
    emitter->continuous = take_switch(file, "continuous");
    emitter->aligned = take_switch(file, "aligned");
    emitter->additive = take_switch(file, "additive");
    take_switch(file, "behind"); /* only a hint to the game */
    if (is_next(file, "premultipliedAlpha")) {
        emitter->premultiplied = take_switch(file, "premultipliedAlpha");
    }
    if (is_next(file, "spriteMode")) {
        emitter->sprite_mode =
            (GdxSpriteMode)take_word(file, "spriteMode", "single, random, animated");
    }
}

static bool starts_emitter(const GdxFile *file, size_t index) {
    return is_heading(file->lines[index], "Delay") ||
           (index + 1 < file->count && is_heading(file->lines[index + 1], "Delay"));
}

/* An editor ends the last path with a newline, and a person at least with a whole extension. */
static bool ends_too_soon(const GdxFile *file, size_t image_count) {
    if (file->next < file->count) return false;
    const char *name = text_base_name(file->lines[file->count - 1]);
    return image_count == 0 ||
           (!file->ends_in_newline && strlen(name + path_stem_length(name)) < 4);
}

static void read_images(GdxFile *file, GdxEmitter *emitter) {
    emitter->images_line = take_heading(file, "Image Path") + 1;
    emitter->images = file->lines + file->next;
    while (file->next < file->count && *file->lines[file->next] &&
           !starts_emitter(file, file->next)) {
        emitter->image_count++;
        file->next++;
    }
    if (ends_too_soon(file, emitter->image_count)) {
        job_fail(file->job, file->count, "", "the file is cut off in its image paths");
    }
}

bool gdx_read(GdxFile *file, GdxEmitter *emitter) {
    *emitter = (GdxEmitter){.name = peek(file)};
    if (!*emitter->name) return false;
    if (is_heading(emitter->name, "Delay")) {
        emitter->name = "";
    } else {
        file->next++;
    }
    read_births(file, emitter);
    read_particles(file, emitter);
    read_options(file, emitter);
    read_images(file, emitter);
    return file->job->status == MOTE_OK;
}
