/* libGDX's 2D particle effects, in every version of its editor's format.
 *
 * read.c parses one emitter at a time, and the other files write it as the present runtime plays
 * it. Times here are still the file's milliseconds. */
#ifndef MOTE_APP_IMPORT_GDX_GDX_H
#define MOTE_APP_IMPORT_GDX_GDX_H

#include "app/import/common/polyline.h"

/* With L drawn from `low` and H from `high`, the value is L + (H - L) * curve, or L + H * curve if
 * it is relative. An inactive one is 0. */
typedef struct GdxValue {
    size_t line; /* of its heading */
    bool active;
    Interval low, high;
    bool relative;
    bool independent; /* drawn for each particle, not once a cycle */
    bool keyed;       /* the file has more than one key, be the curve flat or not */
    Polyline curve;
} GdxValue;

typedef enum GdxShape { GDX_POINT, GDX_LINE, GDX_SQUARE, GDX_ELLIPSE } GdxShape;
typedef enum GdxSide { GDX_BOTH, GDX_TOP, GDX_BOTTOM } GdxSide;
typedef enum GdxSpriteMode { GDX_SINGLE, GDX_RANDOM, GDX_ANIMATED } GdxSpriteMode;

typedef struct GdxEmitter {
    const char *name;
    size_t count_line, options_line, images_line;
    double min_count, max_count;
    GdxValue delay, duration, emission, life, life_offset;
    GdxValue x_offset, y_offset, spawn_width, spawn_height;
    GdxShape shape;
    bool edges;
    GdxSide side;
    GdxValue x_scale, y_scale, velocity, angle, rotation, wind, gravity, transparency;
    Polyline tint;
    bool attached, continuous, aligned, additive, premultiplied;
    GdxSpriteMode sprite_mode;
    const char *const *images;
    size_t image_count;
} GdxEmitter;

/* The source's trimmed lines, and how far reading has got. */
typedef struct GdxFile {
    ImportJob *job;
    const char **lines;
    size_t count, next;
    bool ends_in_newline;
} GdxFile;

bool gdx_recognizes(const char *text);

bool gdx_open(ImportJob *job, GdxFile *file);

/* False at the end of the file, or if the job has failed. */
bool gdx_read(GdxFile *file, GdxEmitter *emitter);

/* How the emitter's cycle was written, for the keys that change over it. */
typedef struct GdxCycle {
    unsigned repeat;   /* so many of the source's cycles make one */
    bool draws_once;   /* there are cycles to draw a value once in */
    const char *drawn; /* the keys so drawn, as a list; "" if there is none */
} GdxCycle;

/* Writes the timing keys. It first resolves the emitter's cycles of no length and its life offset,
 * which changes its curves, so it must come before the other keys. */
GdxCycle gdx_write_timing(ImportJob *job, GdxEmitter *emitter);

/* Notes that the source draws this key once a cycle. */
void gdx_draw_once(ImportJob *job, GdxCycle *cycle, const char *key);

/* Writes the position and the shape. */
void gdx_write_shape(ImportJob *job, const GdxEmitter *emitter, GdxCycle *cycle);

/* Whether particles leave the rim of an ellipse outwards, whatever the angle says. */
bool gdx_launches_outward(const GdxEmitter *emitter);

/* Reads the job's source and writes its emitters. */
void gdx_convert(ImportJob *job);

#endif
