/* A copy of the target's depth, for the shaders of soft and distorting surfaces. It has all the
 * target's samples, but on OpenGL ES only one. */
#ifndef MOTE_RENDER_SURFACES_SCENE_DEPTH_H
#define MOTE_RENDER_SURFACES_SCENE_DEPTH_H

#include "render/driver/gl.h"
#include "render/pass.h"

/* It starts zeroed. */
typedef struct SceneDepth {
    GLuint framebuffer, texture;
    GLenum format;
    int width, height, samples;
    bool is_current; /* clear this whenever the target's depth may have changed */
} SceneDepth;

/* Binds the copy to the active unit, and renews it first if it is not current. The pass's
 * framebuffer is bound afterwards. */
void scene_depth_bind(SceneDepth *depth, const DrawPass *pass);

void scene_depth_free(SceneDepth *depth);

#endif
