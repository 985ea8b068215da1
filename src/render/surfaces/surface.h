/* Draws the runs that have a material: meshes, and sprites and ribbons with any of its steps. */
#ifndef MOTE_RENDER_SURFACES_SURFACE_H
#define MOTE_RENDER_SURFACES_SURFACE_H

#include "render/sprites/run.h"
#include "render/surfaces/distortion.h"
#include "render/surfaces/maps.h"
#include "render/surfaces/scene_depth.h"

typedef struct SurfaceDrawer {
    Cache programs, meshes;
    MapBinder maps;
    SceneDepth depth;
    Distortion distortion;
    uint64_t pass_number;
} SurfaceDrawer;

void surface_drawer_create(SurfaceDrawer *drawer);
void surface_drawer_free(SurfaceDrawer *drawer);

/* Call it before the first run of each pass. */
void surface_begin_pass(SurfaceDrawer *drawer);

/* Whether a batch's meshes are drawn a side at a time, so that a run of them must be all mirrored
 * or all not. */
bool surface_tells_sides(const mote_batch *batch);

/* What run_draw does for a run without a material. It may change any state of drawing, but leaves
 * the pass's framebuffer bound. Gives NULL, or else the cause of failure. */
const char *surface_draw(SurfaceDrawer *drawer, TextureStore *textures, const RunPart *part);

#endif
