/* Writes the lines of an emitter section as a person would: short numbers, and no defaults. */
#ifndef MOTE_APP_IMPORT_INI_H
#define MOTE_APP_IMPORT_INI_H

#include "app/import/polyline.h"

/* As a default: the line is always written. */
#define INI_ALWAYS NAN

typedef enum ini_style {
    INI_ENDS,    /* 3 .. 7 */
    INI_VARIANCE /* 5 +- 2 */
} ini_style;

/* A value's text, for passing straight to ini_line. */
typedef struct ini_word {
    char text[96];
} ini_word;

/* The number that ini_number writes: the value itself if it is short, else four digits of it. */
double ini_rounded(double value);

ini_word ini_number(double value);
ini_word ini_key(const char *key, const char *suffix);

/* A colour component or an alpha, to three decimals; a constant is clamped to 0 to 1. */
interval ini_share(interval range);

/* Hexadecimal if that is exact. Components are clamped to 0 to 1. */
ini_word ini_color(const interval components[3]);

/* Starts an emitter, with a name as like `wanted` as is allowed and not yet taken. */
void ini_section(import_job *job, const char *wanted);

void ini_line(import_job *job, const char *key, const char *format, ...) JOB_FORMAT(3);

/* Each is left out if it would say no more than the key's default, or 0, 0. */
void ini_interval_line(import_job *job, const char *key, interval range, ini_style style,
                       double fallback);
void ini_vector_line(import_job *job, const char *key, interval x, interval y);
void ini_color_line(import_job *job, const char *key, const interval components[3]);

/* The `_end` key of a value that is drawn afresh, unless both ends are the same constant. */
void ini_end_line(import_job *job, const char *key, interval start, interval end);

typedef enum ini_curve_kind { INI_NUMBERS, INI_POINTS, INI_COLORS } ini_curve_kind;

/* Writes a curve of one, two or three channels, to be played `repeat` times. */
void ini_curve_line(import_job *job, const char *key, polyline shape, ini_curve_kind kind,
                    unsigned repeat);

/* Whether a path can be written as a value, and be read back as the same path. */
bool ini_can_hold(const char *path);
void ini_path_line(import_job *job, const char *key, const char *path);

#endif
