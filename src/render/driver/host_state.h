/* Borrows a context from the program that owns it. Whatever state drawing changes or relies on
 * belongs here. */
#ifndef MOTE_RENDER_DRIVER_HOST_STATE_H
#define MOTE_RENDER_DRIVER_HOST_STATE_H

#include "render/driver/gl.h"

/* Drawing may use the first HOST_UNITS texture units, which every driver has. */
enum { HOST_UNITS = 16, HOST_MOST_SWITCHES = 32, HOST_MOST_UNPACKING = 8 };

typedef struct HostUnit {
    GLint sampler, plane, array, buffer, multisampled;
} HostUnit;

typedef struct HostBindings {
    GLint program, vertex_array, draw_framebuffer, read_framebuffer, renderbuffer;
    GLint array_buffer, unpack_buffer, texture_buffer, active_unit;
    HostUnit units[HOST_UNITS];
} HostBindings;

typedef struct HostRaster {
    GLint viewport[4], scissor[4];
    GLint blend_factors[4], blend_equations[2];
    GLfloat blend_color[4];
    GLint depth_function, culled_face, front_face, polygon_modes[2];
    GLboolean color_mask[4], depth_mask;
} HostRaster;

typedef struct HostState {
    int context; /* its kind, which decides what state there is */
    bool switches[HOST_MOST_SWITCHES];
    GLint unpacking[HOST_MOST_UNPACKING];
    HostBindings bindings;
    HostRaster raster;
} HostState;

/* Notes the host's state, and then makes it plain: every test, blending and culling are off,
 * colours are written whole, unit 0 is active and pixels come from memory as they do by default.
 * The framebuffers and the viewport stay. It takes any errors that the host has left unread. */
void host_state_borrow(HostState *host);

void host_state_return(const HostState *host);

#endif
