/* Writes the lines of an emitter section as a person would: short numbers, and no defaults. */
#ifndef MOTE_APP_IMPORT_COMMON_INI_H
#define MOTE_APP_IMPORT_COMMON_INI_H

#include "app/import/common/polyline.h"

/* As a default: the line is always written. */
#define INI_ALWAYS NAN

typedef enum IniStyle {
    INI_ENDS,    /* 3 .. 7 */
    INI_VARIANCE /* 5 +- 2 */
} IniStyle;

/* A value's text, for passing straight to ini_line. */
typedef struct IniWord {
    char text[96];
} IniWord;

/* The number that ini_number writes: the value itself if it is short, else four digits of it. */
double ini_rounded(double value);

IniWord ini_number(double value);
IniWord ini_key(const char *key, const char *suffix);

/* A colour component or an alpha, to three decimals; a constant is clamped to 0 to 1. */
Interval ini_share(Interval range);

/* Hexadecimal if that is exact. Components are clamped to 0 to 1. */
IniWord ini_color(const Interval components[3]);

/* Starts an emitter, with a name as like `wanted` as is allowed and not yet taken. */
void ini_section(ImportJob *job, const char *wanted);

void ini_line(ImportJob *job, const char *key, const char *format, ...) JOB_FORMAT(3);

/* Each is left out if it would say no more than the key's default, or 0, 0. */
void ini_interval_line(ImportJob *job, const char *key, Interval range, IniStyle style,
                       double fallback);
void ini_vector_line(ImportJob *job, const char *key, Interval x, Interval y);
void ini_color_line(ImportJob *job, const char *key, const Interval components[3]);

/* The `_end` key of a value that is drawn afresh, unless both ends are the same constant. */
void ini_end_line(ImportJob *job, const char *key, Interval start, Interval end);

typedef enum IniCurveKind { INI_NUMBERS, INI_POINTS, INI_COLORS } IniCurveKind;

/* Writes a curve of one, two or three channels, to be played `repeat` times. */
void ini_curve_line(ImportJob *job, const char *key, Polyline shape, IniCurveKind kind,
                    unsigned repeat);

/* Whether a path can be written as a value, and be read back as the same path. */
bool ini_can_hold(const char *path);
void ini_path_line(ImportJob *job, const char *key, const char *path);

#endif
