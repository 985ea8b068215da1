/* libGDX's 2D particle effects, in every version of its editor's format.
 *
 * gdx_read.c reads one emitter at a time, and the others write it as the present runtime plays it.
 * Times here are still the file's milliseconds. */
#ifndef MOTE_APP_IMPORT_GDX_H
#define MOTE_APP_IMPORT_GDX_H

#include "app/import/polyline.h"

/* With L drawn from `low` and H from `high`, the value is L + (H - L) * curve, or L + H * curve if
 * it is relative. An inactive one is 0. */
typedef struct gdx_value {
    size_t line; /* of its heading */
    bool active;
    interval low, high;
    bool relative;
    bool independent; /* drawn for each particle, not once a cycle */
    bool keyed;       /* the file has more than one key, be the curve flat or not */
    polyline curve;
} gdx_value;

typedef enum gdx_shape { GDX_POINT, GDX_LINE, GDX_SQUARE, GDX_ELLIPSE } gdx_shape;
typedef enum gdx_side { GDX_BOTH, GDX_TOP, GDX_BOTTOM } gdx_side;
typedef enum gdx_sprite_mode { GDX_SINGLE, GDX_RANDOM, GDX_ANIMATED } gdx_sprite_mode;

typedef struct gdx_emitter {
    const char *name;
    size_t count_line, options_line, images_line;
    double min_count, max_count;
    gdx_value delay, duration, emission, life, life_offset;
    gdx_value x_offset, y_offset, spawn_width, spawn_height;
    gdx_shape shape;
    bool edges;
    gdx_side side;
    gdx_value x_scale, y_scale, velocity, angle, rotation, wind, gravity, transparency;
    polyline tint;
    bool attached, continuous, aligned, additive, premultiplied;
    gdx_sprite_mode sprite_mode;
    const char *const *images;
    size_t image_count;
} gdx_emitter;

/* The source's trimmed lines, and how far reading has got. */
typedef struct gdx_file {
    import_job *job;
    const char **lines;
    size_t count, next;
    bool ends_in_newline;
} gdx_file;

bool gdx_recognizes(const char *text);

bool gdx_open(import_job *job, gdx_file *file);

/* False at the end of the file, or if the job has failed. */
bool gdx_read(gdx_file *file, gdx_emitter *emitter);

/* Reads the job's source and writes its emitters. */
void gdx_convert(import_job *job);

#endif
