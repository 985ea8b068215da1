#include "render/driver/host_state.h"

#include <stddef.h>

/* Each kind of context is a bit, so that a piece of state can name those that have it. */
enum {
    ON_ES = 1 << 0,
    ON_OPENGL_3 = 1 << 1,
    ON_OPENGL_4_3 = 1 << 2,
    ON_DESKTOP = ON_OPENGL_3 | ON_OPENGL_4_3,
    ON_ALL = ON_ES | ON_DESKTOP
};

typedef struct Setting {
    GLenum name;
    int contexts;
    GLint plain;
} Setting;

static const Setting switches[] = {{GL_BLEND, ON_ALL, false},
                                   {GL_DITHER, ON_ALL, false},
                                   {GL_CULL_FACE, ON_ALL, false},
                                   {GL_DEPTH_TEST, ON_ALL, false},
                                   {GL_STENCIL_TEST, ON_ALL, false},
                                   {GL_SCISSOR_TEST, ON_ALL, false},
                                   {GL_POLYGON_OFFSET_FILL, ON_ALL, false},
                                   {GL_RASTERIZER_DISCARD, ON_ALL, false},
                                   {GL_SAMPLE_COVERAGE, ON_ALL, false},
                                   {GL_SAMPLE_ALPHA_TO_COVERAGE, ON_ALL, false},
                                   {GL_PRIMITIVE_RESTART_FIXED_INDEX, ON_ES | ON_OPENGL_4_3, false},
                                   {GL_PRIMITIVE_RESTART, ON_DESKTOP, false},
                                   {GL_PROGRAM_POINT_SIZE, ON_DESKTOP, true},
                                   {GL_MULTISAMPLE, ON_DESKTOP, true},
                                   {GL_SAMPLE_ALPHA_TO_ONE, ON_DESKTOP, false},
                                   {GL_SAMPLE_MASK, ON_DESKTOP, false},
                                   {GL_FRAMEBUFFER_SRGB, ON_DESKTOP, false},
                                   {GL_COLOR_LOGIC_OP, ON_DESKTOP, false},
                                   {GL_DEPTH_CLAMP, ON_DESKTOP, false},
                                   {GL_POLYGON_SMOOTH, ON_DESKTOP, false},
                                   {GL_CLIP_DISTANCE0, ON_DESKTOP, false},
                                   {GL_CLIP_DISTANCE1, ON_DESKTOP, false},
                                   {GL_CLIP_DISTANCE2, ON_DESKTOP, false},
                                   {GL_CLIP_DISTANCE3, ON_DESKTOP, false},
                                   {GL_CLIP_DISTANCE4, ON_DESKTOP, false},
                                   {GL_CLIP_DISTANCE5, ON_DESKTOP, false},
                                   {GL_CLIP_DISTANCE6, ON_DESKTOP, false},
                                   {GL_CLIP_DISTANCE7, ON_DESKTOP, false}};

static const Setting unpacking[] = {
    {GL_UNPACK_ALIGNMENT, ON_ALL, 4},     {GL_UNPACK_ROW_LENGTH, ON_ALL, 0},
    {GL_UNPACK_IMAGE_HEIGHT, ON_ALL, 0},  {GL_UNPACK_SKIP_PIXELS, ON_ALL, 0},
    {GL_UNPACK_SKIP_ROWS, ON_ALL, 0},     {GL_UNPACK_SKIP_IMAGES, ON_ALL, 0},
    {GL_UNPACK_SWAP_BYTES, ON_DESKTOP, 0}};

enum {
    SWITCH_COUNT = sizeof switches / sizeof *switches,
    UNPACKING_COUNT = sizeof unpacking / sizeof *unpacking
};
_Static_assert((int)SWITCH_COUNT <= HOST_MOST_SWITCHES, "HostState must hold every switch");
_Static_assert((int)UNPACKING_COUNT <= HOST_MOST_UNPACKING, "HostState must hold every setting");

static GLint integer_of(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static int context_kind(void) {
    if (gl_is_es()) return ON_ES;
    const int version = 10 * integer_of(GL_MAJOR_VERSION) + integer_of(GL_MINOR_VERSION);
    return version >= 43 ? ON_OPENGL_4_3 : ON_OPENGL_3;
}

static void set_switch(GLenum name, bool is_on) {
    (is_on ? glEnable : glDisable)(name);
}

/* ---- Bindings -------------------------------------------------------------------------------- */

static void borrow_bindings(HostBindings *bound, bool is_es) {
    *bound = (HostBindings){.program = integer_of(GL_CURRENT_PROGRAM),
                            .vertex_array = integer_of(GL_VERTEX_ARRAY_BINDING),
                            .draw_framebuffer = integer_of(GL_DRAW_FRAMEBUFFER_BINDING),
                            .read_framebuffer = integer_of(GL_READ_FRAMEBUFFER_BINDING),
                            .renderbuffer = integer_of(GL_RENDERBUFFER_BINDING),
                            .array_buffer = integer_of(GL_ARRAY_BUFFER_BINDING),
                            .unpack_buffer = integer_of(GL_PIXEL_UNPACK_BUFFER_BINDING),
                            .texture_buffer = is_es ? 0 : integer_of(GL_TEXTURE_BUFFER),
                            .active_unit = integer_of(GL_ACTIVE_TEXTURE)};
    for (GLuint unit = 0; unit < HOST_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        bound->units[unit] =
            (HostUnit){.sampler = integer_of(GL_SAMPLER_BINDING),
                       .plane = integer_of(GL_TEXTURE_BINDING_2D),
                       .array = integer_of(GL_TEXTURE_BINDING_2D_ARRAY),
                       .buffer = is_es ? 0 : integer_of(GL_TEXTURE_BINDING_BUFFER),
                       .multisampled = is_es ? 0 : integer_of(GL_TEXTURE_BINDING_2D_MULTISAMPLE)};
        if (bound->units[unit].sampler) glBindSampler(unit, 0);
    }
    glActiveTexture(GL_TEXTURE0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindVertexArray(0); /* the host's own keeps its buffer of indices */
}

static void return_bindings(const HostBindings *bound, bool is_es) {
    for (GLuint unit = 0; unit < HOST_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindSampler(unit, (GLuint)bound->units[unit].sampler);
        glBindTexture(GL_TEXTURE_2D, (GLuint)bound->units[unit].plane);
        glBindTexture(GL_TEXTURE_2D_ARRAY, (GLuint)bound->units[unit].array);
        if (is_es) continue;
        glBindTexture(GL_TEXTURE_BUFFER, (GLuint)bound->units[unit].buffer);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, (GLuint)bound->units[unit].multisampled);
    }
    glActiveTexture((GLenum)bound->active_unit);
    /* A program that was deleted while in use has gone once another took its place. */
    glUseProgram(glIsProgram((GLuint)bound->program) ? (GLuint)bound->program : 0);
    glBindVertexArray((GLuint)bound->vertex_array);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)bound->read_framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, (GLuint)bound->renderbuffer);
    glBindBuffer(GL_ARRAY_BUFFER, (GLuint)bound->array_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)bound->unpack_buffer);
    if (!is_es) glBindBuffer(GL_TEXTURE_BUFFER, (GLuint)bound->texture_buffer);
}

/* ---- Rasterizing and blending ---------------------------------------------------------------- */

static void borrow_raster(HostRaster *raster, bool is_es) {
    *raster = (HostRaster){
        .blend_factors = {integer_of(GL_BLEND_SRC_RGB), integer_of(GL_BLEND_DST_RGB),
                          integer_of(GL_BLEND_SRC_ALPHA), integer_of(GL_BLEND_DST_ALPHA)},
        .blend_equations = {integer_of(GL_BLEND_EQUATION_RGB), integer_of(GL_BLEND_EQUATION_ALPHA)},
        .depth_function = integer_of(GL_DEPTH_FUNC),
        .culled_face = integer_of(GL_CULL_FACE_MODE),
        .front_face = integer_of(GL_FRONT_FACE)};
    glGetFloatv(GL_BLEND_COLOR, raster->blend_color);
    glGetIntegerv(GL_VIEWPORT, raster->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, raster->scissor);
    glGetBooleanv(GL_COLOR_WRITEMASK, raster->color_mask);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &raster->depth_mask);
    glBlendEquation(GL_FUNC_ADD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glFrontFace(GL_CCW);
    if (is_es) return;
    glGetIntegerv(GL_POLYGON_MODE, raster->polygon_modes);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void return_raster(const HostRaster *raster, bool is_es) {
    const GLint *view = raster->viewport, *box = raster->scissor, *factors = raster->blend_factors;
    const GLfloat *color = raster->blend_color;
    const GLboolean *mask = raster->color_mask;
    glViewport(view[0], view[1], view[2], view[3]);
    glScissor(box[0], box[1], box[2], box[3]);
    glBlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2],
                        (GLenum)factors[3]);
    glBlendEquationSeparate((GLenum)raster->blend_equations[0], (GLenum)raster->blend_equations[1]);
    glBlendColor(color[0], color[1], color[2], color[3]);
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
    glDepthMask(raster->depth_mask);
    glDepthFunc((GLenum)raster->depth_function);
    glCullFace((GLenum)raster->culled_face);
    glFrontFace((GLenum)raster->front_face);
    if (!is_es) glPolygonMode(GL_FRONT_AND_BACK, (GLenum)raster->polygon_modes[0]);
}

/* ---- All of it ------------------------------------------------------------------------------- */

void host_state_borrow(HostState *host) {
    while (glGetError() != GL_NO_ERROR) continue;
    host->context = context_kind();
    for (size_t i = 0; i < SWITCH_COUNT; i++) {
        if (!(switches[i].contexts & host->context)) continue;
        host->switches[i] = glIsEnabled(switches[i].name);
        set_switch(switches[i].name, switches[i].plain);
    }
    for (size_t i = 0; i < UNPACKING_COUNT; i++) {
        if (!(unpacking[i].contexts & host->context)) continue;
        host->unpacking[i] = integer_of(unpacking[i].name);
        glPixelStorei(unpacking[i].name, unpacking[i].plain);
    }
    borrow_bindings(&host->bindings, host->context == ON_ES);
    borrow_raster(&host->raster, host->context == ON_ES);
}

void host_state_return(const HostState *host) {
    for (size_t i = 0; i < SWITCH_COUNT; i++)
        if (switches[i].contexts & host->context) set_switch(switches[i].name, host->switches[i]);
    for (size_t i = 0; i < UNPACKING_COUNT; i++) {
        if (unpacking[i].contexts & host->context)
            glPixelStorei(unpacking[i].name, host->unpacking[i]);
    }
    return_bindings(&host->bindings, host->context == ON_ES);
    return_raster(&host->raster, host->context == ON_ES);
}
