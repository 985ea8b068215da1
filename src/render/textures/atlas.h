/* One texture that holds copies of others, so that one draw call can read any of them.
 *
 * Cells need not be powers of two, so its own mipmaps would not line up with theirs. Instead each
 * cell has a slot, with its mipmaps in a column to its right, and shaders/atlas.glsl filters them.
 */
#ifndef MOTE_RENDER_TEXTURES_ATLAS_H
#define MOTE_RENDER_TEXTURES_ATLAS_H

#include "render/driver/program.h"
#include "render/driver/target.h"
#include "render/textures/texture.h"

typedef struct Atlas {
    RenderTarget target; /* empty until it is first needed */
    ProgramVariants copier;
    uint64_t generation;         /* it counts the times that the atlas has started afresh */
    int left, top, shelf_height; /* where the next texture goes */
    unsigned misses;             /* how often it has been full */
} Atlas;

Atlas atlas_create(void);
void atlas_free(Atlas *atlas);

/* Copies in those of the textures that it lacks, and to make room may drop any others. One that is
 * too large is left out. It needs a vertex array bound, and changes the framebuffer, the viewport
 * and the program. `draw_calls` gains one for each copy. Gives NULL, or else the cause of failure.
 */
const char *atlas_take(Atlas *atlas, Texture *const *textures, size_t count, size_t *draw_calls);

static inline bool atlas_holds(const Atlas *atlas, const Texture *texture) {
    return atlas->generation > 0 && texture->atlas_generation == atlas->generation;
}

#endif
