/* Draws sprites and ribbons of many textures and blends in one call, in the order given.
 *
 * Light and what covers share the blend of premultiplied alpha, in which light has none. The images
 * are read from an atlas. The chunk holds each state once, as a style, and ends in a directory that
 * leads from an entry's number to its record and its style. */
#ifndef MOTE_RENDER_SPRITES_MIXED_H
#define MOTE_RENDER_SPRITES_MIXED_H

#include "render/sprites/run.h"
#include "render/textures/atlas.h"

/* One entry of the directory. Both are numbers of texels in the chunk. */
typedef struct MixedEntry {
    uint32_t record, style;
} MixedEntry;

typedef struct MixedStyle {
    float visible[4];
    float corner[2], texels[2]; /* of the first cell in the atlas */
    float grid[2], thinnest, gain;
    uint32_t flags, unused[3];
} MixedStyle;

typedef struct MixedDrawer {
    ProgramVariants programs;
    Atlas atlas;
} MixedDrawer;

MixedDrawer mixed_drawer_create(void);
void mixed_drawer_free(MixedDrawer *drawer);

/* Whether a state can be mixed, provided that the atlas holds its texture. Needs no OpenGL. */
bool mixed_takes(const DrawState *state, const DrawPass *pass);

/* A mixed run has no squares. */
static inline RecordKind mixed_kind(const DrawState *state) {
    return state->kind == RECORD_SQUARE ? RECORD_ORIENTED : state->kind;
}

MixedStyle mixed_style(const DrawState *state, const DrawPass *pass);

/* As run_draw, for a chunk whose directory starts at that texel. */
const char *mixed_draw(MixedDrawer *drawer, const RunPart *part, size_t directory);

#endif
