/* Draws a run of sprites, with the cheapest shader, filter and primitive that give its picture.
 *
 * The vertex shader fetches the records itself. That is faster than instancing, which leaves most
 * of each wave of vertices empty, and it lets small sprites be one point or triangle each. */
#ifndef MOTE_RENDER_SHADING_H
#define MOTE_RENDER_SHADING_H

#include "render/pack.h"
#include "render/texture.h"

enum { UNIT_IMAGE, UNIT_RECORDS }; /* texture units */
enum { QUAD_INDICES = 6 };

/* What all the runs of one picture share. */
typedef struct sprite_pass {
    pack_screen screen;
    bool linear;    /* the target holds linear light, rather than sRGB values */
    float exposure; /* multiplies all light */
    float faintest; /* the target rounds anything below this to nothing */
    bool count;     /* add 1 for each fragment, instead of its colour */
} sprite_pass;

/* What the sprites of one draw call share. */
typedef struct style {
    pack_layout layout;
    mote_blend blend;
    texture_tone tone;
    bool is_dot, nearest;
    const texture *image; /* null: the dot, or plain white */
} style;

typedef struct run {
    style shared;
    size_t first_record;
    pack_measures measures;
} run;

typedef struct shading shading;

/* Null if memory runs out. Freeing null is allowed. */
shading *shading_create(void);
void shading_free(shading *shader);

/* The tone of texture that a blend needs, in a target that is linear or else sRGB. */
texture_tone shading_tone(mote_blend blend, bool linear);

/* The runs of one pass go between these, which leave UNIT_IMAGE active. */
void shading_begin(shading *shader);
void shading_end(void);

/* The records must be bound to UNIT_RECORDS, and the vertex array must hold QUAD_INDICES 16-bit
 * indices for every four vertices. False if the driver refuses the shader. */
bool shading_draw(shading *shader, const run *next, const sprite_pass *pass);

#endif
