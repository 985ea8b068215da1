#include "render/picture/depth_target.h"

enum { BUFFER_COLOR, BUFFER_DEPTH, BUFFER_COUNT };

/* OpenGL multisamples every format, but ES may leave out any of floats. */
bool depth_target_can_multisample(GLenum format) {
    GLint most = DEPTH_TARGET_SAMPLES;
    if (gl_is_es()) {
        most = 0;
        glGetInternalformativ(GL_RENDERBUFFER, format, GL_SAMPLES, 1, &most);
    }
    return most >= DEPTH_TARGET_SAMPLES;
}

static void attach_buffer(const DepthTarget *target, int buffer, GLenum attachment, GLenum format) {
    glBindRenderbuffer(GL_RENDERBUFFER, target->buffers[buffer]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER,
                                     target->is_multisampled ? DEPTH_TARGET_SAMPLES : 0, format,
                                     target->color.width, target->color.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, target->buffers[buffer]);
}

static void attach_texture(RenderTarget *color) {
    glGenTextures(1, &color->texture);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, color->texture);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, DEPTH_TARGET_SAMPLES, color->format,
                            color->width, color->height, GL_TRUE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D_MULTISAMPLE,
                           color->texture, 0);
}

bool depth_target_resize(DepthTarget *target, const RenderTarget *like, bool is_multisampled) {
    RenderTarget *color = &target->color;
    if (color->framebuffer && color->width == like->width && color->height == like->height &&
        color->format == like->format && target->is_multisampled == is_multisampled)
        return true;
    depth_target_free(target);
    *color = (RenderTarget){.width = like->width, .height = like->height, .format = like->format};
    target->is_multisampled = is_multisampled;
    glGenFramebuffers(1, &color->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, color->framebuffer);
    glGenRenderbuffers(BUFFER_COUNT, target->buffers);
    if (is_multisampled && !gl_is_es())
        attach_texture(color);
    else
        attach_buffer(target, BUFFER_COLOR, GL_COLOR_ATTACHMENT0, color->format);
    attach_buffer(target, BUFFER_DEPTH, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    if (glGetError() == GL_NO_ERROR &&
        glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    depth_target_free(target);
    return false;
}

void depth_target_free(DepthTarget *target) {
    if (target->color.framebuffer) glDeleteRenderbuffers(BUFFER_COUNT, target->buffers);
    target_free(&target->color);
    *target = (DepthTarget){0};
}

void depth_target_clear(const DepthTarget *target) {
    target_bind(&target->color);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
}

void depth_target_resolve(const DepthTarget *target, const RenderTarget *into) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->color.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, into->framebuffer);
    glBlitFramebuffer(0, 0, into->width, into->height, 0, 0, into->width, into->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
