#include "app/import/common/ini.h"

#include "app/import/common/text.h"

#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>

enum { KEY_WIDTH = 15, LINE_WIDTH = 100, MOST_DECIMALS = 6, SECTION_NAME_BYTES = 80 };

static double to_decimals(double value, int decimals) {
    double scale = 1;
    for (int i = 0; i < decimals && i < MOST_DECIMALS; i++) scale *= 10;
    return round(value * scale) / scale + 0.0; /* adding 0 turns -0 into 0 */
}

double ini_rounded(double value) {
    int whole_digits = 1 - MOST_DECIMALS;
    for (double bound = 1e-5; fabs(value) >= bound && whole_digits < 5; whole_digits++) bound *= 10;
    /* Editors store floats, so 138.16 arrives as 138.160004. */
    const double typed = to_decimals(value, whole_digits < 3 ? 4 - whole_digits : 5 - whole_digits);
    if (fabs(typed - value) <= 2e-7 * fabs(value)) return typed;
    return to_decimals(value, 4 - whole_digits);
}

IniText ini_number(double value) {
    IniText result;
    snprintf(result.text, sizeof result.text, "%.*f", MOST_DECIMALS, ini_rounded(value));
    size_t length = strlen(result.text);
    while (length > 1 && result.text[length - 1] == '0') length--;
    result.text[length - (result.text[length - 1] == '.')] = '\0';
    return result;
}

typedef enum IntervalStyle { AS_RANGE, AS_VARIANCE } IntervalStyle;

static IniText interval_text(Interval range, IntervalStyle style) {
    const bool ends = style == AS_RANGE;
    const double first = ini_rounded(ends ? range.low : interval_middle(range));
    const double second = ini_rounded(ends ? range.high : interval_half_width(range));
    if (second == (ends ? first : 0)) return ini_number(first);
    IniText result;
    snprintf(result.text, sizeof result.text, "%.24s %s %.24s", ini_number(first).text,
             ends ? ".." : "+-", ini_number(second).text);
    return result;
}

/* Whether the colour is three whole bytes, to within a float's and a typist's precision. */
static bool write_hex(const double value[3], IniText *result) {
    unsigned bytes[3];
    for (int i = 0; i < 3; i++) {
        const double level = clamp(value[i], 0, 1) * 255;
        if (fabs(level - round(level)) > 0.02) return false;
        bytes[i] = (unsigned)round(level);
    }
    snprintf(result->text, sizeof result->text, "#%02x%02x%02x", bytes[0], bytes[1], bytes[2]);
    return true;
}

Interval ini_fraction(Interval range) {
    const double middle = to_decimals(interval_middle(range), 3);
    return interval_within(interval_around(middle, to_decimals(interval_half_width(range), 3)), 0,
                           1);
}

IniText ini_color(const Interval components[3]) {
    Interval kept[3];
    double middle[3];
    bool varies = false;
    for (int i = 0; i < 3; i++) {
        kept[i] = ini_fraction(components[i]);
        middle[i] = interval_middle(components[i]);
        varies |= interval_varies(kept[i]);
    }
    IniText result;
    if (!varies && write_hex(middle, &result)) return result;
    snprintf(result.text, sizeof result.text, "%.30s, %.30s, %.30s",
             interval_text(kept[0], AS_VARIANCE).text, interval_text(kept[1], AS_VARIANCE).text,
             interval_text(kept[2], AS_VARIANCE).text);
    return result;
}

typedef struct SectionName {
    struct SectionName *next;
    char text[SECTION_NAME_BYTES + 16];
    unsigned duplicates;
} SectionName;

static SectionName *find_section(const ImportJob *job, const char *name) {
    SectionName *section = job->sections;
    while (section && strcasecmp(section->text, name) != 0) section = section->next;
    return section;
}

void ini_section(ImportJob *job, const char *wanted) {
    SectionName *section = job_allocate(job, sizeof *section);
    if (!section) return;
    char name[SECTION_NAME_BYTES];
    text_make_name(wanted, "_-", name, sizeof name);
    const char *start = !*name ? "emitter" : *name >= '0' && *name <= '9' ? "emitter_" : "";
    const int length = snprintf(section->text, sizeof section->text, "%s%s", start, name);
    SectionName *first = find_section(job, section->text);
    while (first && find_section(job, section->text)) {
        snprintf(section->text + length, sizeof section->text - (size_t)length, "_%u",
                 ++first->duplicates + 1);
    }
    section->next = job->sections;
    job->sections = section;
    fprintf(job->text, "\n[emitter %s]\n", section->text);
}

/* Gives the column at which the value starts. */
static size_t start_line(ImportJob *job, const char *key) {
    fprintf(job->text, "%-*s = ", KEY_WIDTH, key);
    return (strlen(key) > KEY_WIDTH ? strlen(key) : KEY_WIDTH) + 3;
}

void ini_line(ImportJob *job, const char *key, const char *format, ...) {
    start_line(job, key);
    va_list values;
    va_start(values, format);
    vfprintf(job->text, format, values);
    va_end(values);
    fputc('\n', job->text);
}

static void interval_line(ImportJob *job, const char *key, Interval range, IntervalStyle style,
                          double fallback) {
    if (ini_rounded(range.low) == fallback && ini_rounded(range.high) == fallback) return;
    ini_line(job, key, "%s", interval_text(range, style).text);
}

void ini_number_line(ImportJob *job, const char *key, double value, double fallback) {
    interval_line(job, key, interval_of(value), AS_RANGE, fallback);
}

void ini_range_line(ImportJob *job, const char *key, Interval range, double fallback) {
    interval_line(job, key, range, AS_RANGE, fallback);
}

void ini_variance_line(ImportJob *job, const char *key, Interval range, double fallback) {
    interval_line(job, key, range, AS_VARIANCE, fallback);
}

void ini_end_line(ImportJob *job, const char *key, Interval start, Interval end) {
    ini_variance_line(job, key, end, interval_varies(start) ? INI_ALWAYS : ini_rounded(start.low));
}

void ini_vector_line(ImportJob *job, const char *key, Interval x, Interval y) {
    const IniText x_text = interval_text(x, AS_RANGE), y_text = interval_text(y, AS_RANGE);
    if (strcmp(x_text.text, "0") == 0 && strcmp(y_text.text, "0") == 0) return;
    ini_line(job, key, "%s, %s", x_text.text, y_text.text);
}

void ini_color_line(ImportJob *job, const char *key, const Interval components[3]) {
    const IniText color = ini_color(components);
    if (strcmp(color.text, "#ffffff") != 0) ini_line(job, key, "%s", color.text);
}

static IniText curve_value(const double value[POLYLINE_CHANNELS], IniCurveKind kind) {
    IniText result;
    if (kind == INI_NUMBERS) {
        result = ini_number(to_decimals(value[0], fabs(value[0]) < 0.01 ? 5 : 3));
    } else if (kind == INI_POINTS) {
        snprintf(result.text, sizeof result.text, "(%.24s, %.24s)", ini_number(value[0]).text,
                 ini_number(value[1]).text);
    } else if (!write_hex(value, &result)) {
        snprintf(result.text, sizeof result.text, "rgb(%.0f, %.0f, %.0f)",
                 clamp(value[0], 0, 1) * 255, clamp(value[1], 0, 1) * 255,
                 clamp(value[2], 0, 1) * 255);
    }
    return result;
}

static bool is_evenly_spaced(Polyline curve) {
    for (size_t i = 1; i < curve.count; i++) {
        if (fabs(curve.keys[i].at - (double)i / (double)(curve.count - 1)) > 5e-4) return false;
    }
    return true;
}

void ini_curve_line(ImportJob *job, const char *key, Polyline curve, IniCurveKind kind,
                    unsigned repeat) {
    const bool even = is_evenly_spaced(curve);
    const size_t indent = start_line(job, key);
    size_t column = indent;
    if (repeat > 1) fprintf(job->text, "repeat %u ", repeat);
    for (size_t i = 0; i < curve.count; i++) {
        char item[2 * sizeof(IniText) + 2];
        snprintf(item, sizeof item, "%s%s%s",
                 even ? "" : ini_number(to_decimals(curve.keys[i].at, 3)).text, even ? "" : ": ",
                 curve_value(curve.keys[i].value, kind).text);
        if (i > 0 && column + strlen(item) + 3 > LINE_WIDTH) {
            fprintf(job->text, ",\n%*s", (int)indent, "");
            column = indent;
        } else if (i > 0) {
            fputs(", ", job->text);
        }
        fputs(item, job->text);
        column += strlen(item) + 2;
    }
    fputc('\n', job->text);
}

bool ini_can_hold(const char *path) {
    char copy[PATH_MAX], decoded[TEXT_GROWTH * PATH_MAX];
    const size_t length = strlen(path);
    if (length == 0 || length >= sizeof copy || strpbrk(path, "\"\\")) return false;
    memcpy(copy, path, length + 1);
    text_sanitize(copy);
    text_decode(copy, strlen(copy), decoded);
    /* The loader straightens curly quotes, which are U+2018 to U+201F. */
    for (const char *at = path; (at = strstr(at, "\xe2\x80")) != NULL; at += 2) {
        if (((unsigned char)at[2] & 0xf8) == 0x98) return false;
    }
    return strcmp(decoded, path) == 0;
}

void ini_path_line(ImportJob *job, const char *key, const char *path) {
    const char *quote = strpbrk(path, " ;#,|'=$") ? "\"" : "";
    ini_line(job, key, "%s%s%s", quote, path, quote);
}

void ini_blend_line(ImportJob *job, mote_blend blend) {
    static const char *const names[] = {[MOTE_BLEND_ALPHA] = "alpha",
                                        [MOTE_BLEND_PREMULTIPLIED] = "premultiplied",
                                        [MOTE_BLEND_MULTIPLY] = "multiply",
                                        [MOTE_BLEND_SCREEN] = "screen"};
    if (blend != MOTE_BLEND_ADDITIVE) ini_line(job, "blend", "%s", names[blend]);
}
