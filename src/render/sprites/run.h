/* Draws a run: neighbouring entries of a chunk that share their state. It takes one draw call, with
 * the cheapest shader, filter and primitive that give its picture. */
#ifndef MOTE_RENDER_SPRITES_RUN_H
#define MOTE_RENDER_SPRITES_RUN_H

#include "render/driver/program.h"
#include "render/sprites/measure.h"
#include "render/sprites/records.h"
#include "render/sprites/state.h"

enum { QUAD_INDICES = 6 };

enum { UNIT_OUTLINES = UNIT_RECORDS + 1 }; /* a texture unit */

typedef enum Filter { FILTER_NEAREST, FILTER_BILINEAR, FILTER_MIPMAPS, FILTER_COUNT } Filter;

typedef struct Run {
    const DrawState *state; /* null if the run is mixed: see mixed.h */
    size_t count;
    size_t first_record; /* as if the chunk held only records of its size; or in the directory */
    Measures measures;
    bool is_mirrored; /* see entry_is_mirrored; false if the sides need no telling apart */
    bool mixes_images, mixes_mipmaps; /* some of a mixed run's entries read those */
    Entries streamed;                 /* its batch is null if the chunk has records */
    StreamPlaces places;              /* of those, once they are uploaded */
} Run;

/* Some of a run's entries. Every choice follows from the whole run, so drawing it in parts gives
 * the same pixels. */
typedef struct RunPart {
    const Run *run;
    const DrawPass *pass;
    size_t first, count;
    size_t *draw_calls; /* gains one for each that is made */
} RunPart;

typedef struct RunDrawer {
    ProgramVariants programs;
    uint64_t pass_number;
    GLuint samplers[FILTER_COUNT];
    float largest_point; /* in pixels */
} RunDrawer;

void run_drawer_create(RunDrawer *drawer);
void run_drawer_free(RunDrawer *drawer);

/* Call it before the first run of each pass. */
void run_begin_pass(RunDrawer *drawer);

/* The chunk and the indices of quads must be bound. Gives NULL, or else the cause of failure. */
const char *run_draw(RunDrawer *drawer, const RunPart *part);

/* For the other kinds of run. The first sets what shaders/sprite.glsl needs in the current program.
 * The second draws a quad for each of the part's entries, numbered from `first`. */
void run_set_pass_uniforms(GLuint program, const DrawPass *pass);
void run_draw_quads(const RunPart *part, size_t first);

#endif
