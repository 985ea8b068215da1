/* Makes, binds and reads framebuffers. */
#include "render/driver/target.h"

bool target_resize(RenderTarget *target, int width, int height, GLenum format) {
    if (target->texture && target->width == width && target->height == height &&
        target->format == format)
        return true;
    target_free(target);
    *target = (RenderTarget){.width = width, .height = height, .format = format};
    glGenTextures(1, &target->texture);
    glBindTexture(GL_TEXTURE_2D, target->texture);
    if (gl_is_es())
        glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    else
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    bool allocated = glGetError() == GL_NO_ERROR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    if (allocated && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    target_free(target);
    return false;
}

void target_free(RenderTarget *target) {
    if (target->framebuffer) glDeleteFramebuffers(1, &target->framebuffer);
    if (target->texture) glDeleteTextures(1, &target->texture);
    *target = (RenderTarget){0};
}

void target_bind(const RenderTarget *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(target->left, target->bottom, target->width, target->height);
}

static void flip_vertically(Image *image) {
    size_t row_bytes = (size_t)image->width * IMAGE_CHANNELS;
    for (int y = 0; y < image->height / 2; y++) {
        uint8_t *upper = image_pixel(image, 0, y);
        uint8_t *lower = image_pixel(image, 0, image->height - 1 - y);
        for (size_t i = 0; i < row_bytes; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}

void target_read(const RenderTarget *target, Image *image) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    flip_vertically(image);
    if (!target->framebuffer) image_make_opaque(image);
}
