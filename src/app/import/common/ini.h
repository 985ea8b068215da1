/* Writes the lines of an emitter section as a person would: short numbers, and no defaults. */
#ifndef MOTE_APP_IMPORT_COMMON_INI_H
#define MOTE_APP_IMPORT_COMMON_INI_H

#include "app/import/common/polyline.h"

/* Given as a key's default, this has its line always written. */
#define INI_ALWAYS NAN

/* A value's text, for passing straight to ini_line. */
typedef struct IniText {
    char text[96];
} IniText;

/* The number that ini_number writes: the value itself if it is short, else four digits of it. */
double ini_rounded(double value);

IniText ini_number(double value);

/* Rounds a colour component or an alpha to three decimals, and clamps a constant to 0 to 1. */
Interval ini_fraction(Interval range);

/* Writes a colour in hexadecimal if that is exact. Components are clamped to 0 to 1. */
IniText ini_color(const Interval components[3]);

/* Starts an emitter, with a name as like `wanted` as is allowed and not yet taken. */
void ini_section(ImportJob *job, const char *wanted);

void ini_line(ImportJob *job, const char *key, const char *format, ...) JOB_PRINTF(3);

/* Each is left out if it would say no more than the key's default, or 0, 0. A range is written as
 * "3 .. 7", and a variance as "5 +- 2". */
void ini_number_line(ImportJob *job, const char *key, double value, double fallback);
void ini_range_line(ImportJob *job, const char *key, Interval range, double fallback);
void ini_variance_line(ImportJob *job, const char *key, Interval range, double fallback);
void ini_vector_line(ImportJob *job, const char *key, Interval x, Interval y);
void ini_color_line(ImportJob *job, const char *key, const Interval components[3]);
void ini_blend_line(ImportJob *job, mote_blend blend);

/* Writes the `_end` key of a value that is drawn afresh, unless both ends are the same constant. */
void ini_end_line(ImportJob *job, const char *key, Interval start, Interval end);

typedef enum IniCurveKind { INI_NUMBERS, INI_POINTS, INI_COLORS } IniCurveKind;

/* Writes a curve of one, two or three channels, to be played `repeat` times. */
void ini_curve_line(ImportJob *job, const char *key, Polyline curve, IniCurveKind kind,
                    unsigned repeat);

/* Whether a path can be written as a value, and be read back as the same path. */
bool ini_can_hold(const char *path);
void ini_path_line(ImportJob *job, const char *key, const char *path);

#endif
