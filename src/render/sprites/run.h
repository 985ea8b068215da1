/* Draws a run: neighbouring records that share their state. It takes one draw call, with the
 * cheapest shader, filter and primitive that give its picture. */
#ifndef MOTE_RENDER_SPRITES_RUN_H
#define MOTE_RENDER_SPRITES_RUN_H

#include "render/driver/program.h"
#include "render/sprites/records.h"
#include "render/textures/store.h"

enum { QUAD_INDICES = 6 };

/* Mipmaps start to be used at 1.4 texels a pixel rather than 1, which keeps sprites sharp. */
#define MIPMAP_BIAS (-0.5F)

typedef enum Filter { FILTER_NEAREST, FILTER_BILINEAR, FILTER_MIPMAPS, FILTER_COUNT } Filter;

typedef struct DrawState {
    RecordKind kind;
    size_t record_bytes;
    mote_blend blend;
    TextureEncoding encoding;
    bool is_dot, nearest;
    float square_scale[2];  /* of squares: see pack_square_scale */
    const Texture *texture; /* null for plain white, and for the dot, which the shader computes */

    /* With a material, the fields above from `encoding` on are unused: see surfaces/surface.h. */
    const mote_batch *surface; /* a batch that has the material, or null */
    bool is_mirrored;          /* see pack_is_mirrored; false if the sides need no telling apart */
} DrawState;

typedef struct Run {
    DrawState state;
    size_t first_record; /* as if the whole buffer held records of this kind */
    PackMeasures measures;
} Run;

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

/* Whether a batch reads an image as the built-in dot, smooth and whole. */
bool run_is_dot(const mote_batch *batch, const mote_texture *image);

/* How a batch reads an image that its flipbook cuts. */
TextureRequest run_texture_request(const mote_batch *batch, const mote_texture *image);

/* The state that a batch's records need. False if its texture cannot be made. */
bool run_find_state(TextureStore *textures, const mote_batch *batch, const DrawPass *pass,
                    DrawState *state);
bool run_has_state(const Run *run, const DrawState *state);

/* Draws the run's records from `first` to before `end`. Every choice follows from the whole run, so
 * drawing it in parts gives the same pixels. The records and the indices of quads must be bound.
 * False if the driver refuses the shader, whose log is then in `programs`. */
bool run_draw(RunDrawer *drawer, const Run *run, const DrawPass *pass, size_t first, size_t end);

#endif
