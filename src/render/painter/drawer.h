/* Uploads a chunk and draws its runs, a slice of work at a time. Work is estimated before it is
 * issued, in units of what one pixel of a plain sprite costs. */
#ifndef MOTE_RENDER_PAINTER_DRAWER_H
#define MOTE_RENDER_PAINTER_DRAWER_H

#include "mote_gl.h"
#include "render/painter/chunk.h"
#include "render/surfaces/surface.h"

typedef struct Drawer {
    TextureStore textures;
    RunDrawer runs;
    MixedDrawer mixed;
    SurfaceDrawer surfaces;
    GLuint vertex_array, index_buffer;
    Records records;
    Chunk *chunk;

    /* The picture under way. */
    DrawPass pass;
    mote_gl_progress progress;
    size_t next_run, next_in_run, next_entry; /* where drawing goes on in the chunk */
} Drawer;

/* It keeps the chunk, which must be empty. */
void drawer_create(Drawer *drawer, Chunk *chunk);
void drawer_free(Drawer *drawer);

void drawer_begin(Drawer *drawer, const DrawPass *pass);

/* The rest go between these two. The first binds the pass's target, and the second turns off again
 * all that drawing turns on. */
void drawer_resume(const Drawer *drawer);
void drawer_pause(const Drawer *drawer);

void drawer_upload(Drawer *drawer);

/* Draws some of the next run, and stops once the picture's work reaches `limit`. This and
 * drawer_finish give NULL, or else the cause of failure. */
const char *drawer_draw(Drawer *drawer, double limit);

static inline bool drawer_has_drawn_chunk(const Drawer *drawer) {
    return drawer->next_run == drawer->chunk->run_count;
}

/* Call it after the picture's last chunk. */
const char *drawer_finish(Drawer *drawer);

#endif
