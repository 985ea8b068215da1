/* A copy of the picture and the depth that a host has drawn, to go under the effects. */
#ifndef MOTE_RENDER_PICTURE_HOST_PICTURE_H
#define MOTE_RENDER_PICTURE_HOST_PICTURE_H

#include "render/driver/program.h"
#include "render/driver/target.h"
#include "render/surfaces/scene_depth.h"

typedef struct HostPicture {
    ProgramVariants programs;
    RenderTarget colors; /* each pixel lies where it does in the host's framebuffer */
    SceneDepth depth;
} HostPicture;

HostPicture host_picture_create(void);
void host_picture_free(HostPicture *picture);

/* What to take, and then to lay down. */
typedef struct HostLayers {
    const DrawPass *host; /* its framebuffer and viewport */
    bool has_colors;      /* if not, transparent black is laid */
    bool has_depth;
    bool linear;    /* lay the colours as linear light */
    int pixel_size; /* the host's pixels each way to one of the target's */
} HostLayers;

/* These two give NULL, or else the cause of failure. The second fills the bound target, and needs
 * a vertex array bound. */
const char *host_picture_take(HostPicture *picture, const HostLayers *layers);
const char *host_picture_lay(HostPicture *picture, const HostLayers *layers);

/* Gives the current program what shaders/host.glsl reads, on a texture unit. */
void host_picture_bind(const HostPicture *picture, GLuint program, GLuint unit);

#endif
