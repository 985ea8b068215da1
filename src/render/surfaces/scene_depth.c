#include "render/surfaces/scene_depth.h"

#include "render/surfaces/pass_copy.h"

void scene_depth_free(SceneDepth *depth) {
    glDeleteFramebuffers(1, &depth->framebuffer);
    glDeleteTextures(1, &depth->texture);
    *depth = (SceneDepth){0};
}

static GLenum pixel_type(GLenum format) {
    switch (format) {
    case GL_DEPTH24_STENCIL8: return GL_UNSIGNED_INT_24_8;
    case GL_DEPTH32F_STENCIL8: return GL_FLOAT_32_UNSIGNED_INT_24_8_REV;
    case GL_DEPTH_COMPONENT32F: return GL_FLOAT;
    default: return GL_UNSIGNED_INT;
    }
}

static bool has_stencil(GLenum format) {
    return format == GL_DEPTH24_STENCIL8 || format == GL_DEPTH32F_STENCIL8;
}

static GLenum target_of(const SceneDepth *depth) {
    return depth->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

static void allocate_plain(GLenum format, int width, int height) {
    /* A window's depth may be 32-bit integers, for which ES has only the format with no size. */
    const GLenum named = format == GL_DEPTH_COMPONENT32 && gl_is_es() ? GL_DEPTH_COMPONENT : format;
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)named, width, height, 0,
                 has_stencil(format) ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT, pixel_type(format),
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

/* Depth can be copied only to its own format. */
static void create(SceneDepth *depth, GLenum format, int width, int height, int samples) {
    *depth = (SceneDepth){.format = format, .width = width, .height = height, .samples = samples};
    const GLenum target = target_of(depth);
    glGenTextures(1, &depth->texture);
    glBindTexture(target, depth->texture);
    if (samples > 1)
        glTexImage2DMultisample(target, samples, format, width, height, GL_TRUE);
    else
        allocate_plain(format, width, height);
    glGenFramebuffers(1, &depth->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, depth->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER,
                           has_stencil(format) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                           target, depth->texture, 0);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

void scene_depth_bind(SceneDepth *depth, const DrawPass *pass) {
    if (!depth->is_current) {
        const PassExtent extent = pass_extent(pass);
        const int samples = gl_is_es() ? 0 : pass->samples;
        if (depth->format != pass->depth_format || depth->width != extent.right ||
            depth->height != extent.top || depth->samples != samples) {
            scene_depth_free(depth);
            create(depth, pass->depth_format, extent.right, extent.top, samples);
        }
        pass_copy(pass, depth->framebuffer, GL_DEPTH_BUFFER_BIT);
        depth->is_current = true;
    }
    glBindTexture(target_of(depth), depth->texture);
}
