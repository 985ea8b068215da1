#include "render/painter/host_target.h"

#include "render/driver/gl.h"

/* It is 0 where nothing is attached. */
static GLint property_of(GLenum attachment, GLenum name) {
    GLint type = GL_NONE, value = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    if (type != GL_NONE)
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static bool holds_floats(GLenum attachment) {
    return property_of(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
}

/* OpenGL draws to a pair of a window's buffers, but describes only one of them. */
static GLenum color_attachment(void) {
    GLint buffer = GL_NONE;
    glGetIntegerv(GL_DRAW_BUFFER0, &buffer);
    if (buffer == GL_BACK && !gl_is_es()) return GL_BACK_LEFT;
    return buffer == GL_FRONT ? GL_FRONT_LEFT : (GLenum)buffer;
}

static GLenum color_format_of(GLenum attachment) {
    const GLint bits = property_of(attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    const bool has_alpha = property_of(attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    if (bits == 32) return has_alpha ? GL_RGBA32F : GL_RGB32F;
    if (bits == 16 && holds_floats(attachment)) return has_alpha ? GL_RGBA16F : GL_RGB16F;
    if (bits == 16) return has_alpha ? GL_RGBA16 : GL_RGB16;
    if (bits == 11) return GL_R11F_G11F_B10F;
    if (bits == 10) return GL_RGB10_A2;
    if (bits == 5) return has_alpha ? GL_RGB5_A1 : GL_RGB565;
    if (bits == 4) return GL_RGBA4;
    return has_alpha ? GL_RGBA8 : GL_RGB8;
}

static GLenum depth_format_of(bool is_window) {
    const GLenum depth = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    const GLint bits = property_of(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    if (bits == 0) return GL_NONE;
    const bool has_stencil =
        property_of(is_window ? GL_STENCIL : depth, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (holds_floats(depth)) return has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (bits == 24) return has_stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return bits == 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32;
}

static const char *describe_colors(DrawPass *pass) {
    const GLenum attachment = color_attachment();
    if (attachment == GL_NONE || !property_of(attachment, GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE))
        return "the framebuffer has no red, green and blue to draw into";
    const bool can_encode =
        property_of(attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    if (can_encode && !pass->linear && gl_is_es())
        return "on OpenGL ES, an sRGB framebuffer takes only linear light";
    pass->color_format = can_encode && pass->linear ? GL_SRGB8_ALPHA8 : color_format_of(attachment);
    pass->must_clamp = !pass->linear && !pass->overdraw && holds_floats(attachment);
    const bool has_bytes = pass->color_format == GL_RGBA8 || pass->color_format == GL_RGB8;
    pass->faintest = has_bytes ? 0.5F / UINT8_MAX : 0;
    return NULL;
}

const char *host_target_describe(DrawPass *pass) {
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return "the framebuffer is not complete";
    GLint framebuffer = 0, samples = 0, viewport[4] = {0};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_SAMPLES, &samples);
    glGetIntegerv(GL_VIEWPORT, viewport);
    pass->framebuffer = (GLuint)framebuffer;
    pass->samples = samples;
    for (int axis = 0; axis < 2; axis++) {
        pass->origin[axis] = (float)viewport[axis];
        pass->pixels[axis] = (float)viewport[2 + axis];
    }
    pass->depth_format = depth_format_of(framebuffer == 0);
    pass->has_depth = pass->depth_format != GL_NONE;
    return describe_colors(pass);
}
