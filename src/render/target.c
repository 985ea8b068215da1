#include "render/target.h"

bool target_resize(RenderTarget *surface, int width, int height, GLenum format) {
    if (surface->texture && surface->width == width && surface->height == height &&
        surface->format == format)
        return true;
    target_free(surface);
    *surface = (RenderTarget){.width = width, .height = height, .format = format};
    glGenTextures(1, &surface->texture);
    glBindTexture(GL_TEXTURE_2D, surface->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    bool allocated = glGetError() == GL_NO_ERROR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &surface->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface->texture,
                           0);
    if (allocated && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    target_free(surface);
    return false;
}

void target_free(RenderTarget *surface) {
    if (surface->framebuffer) glDeleteFramebuffers(1, &surface->framebuffer);
    if (surface->texture) glDeleteTextures(1, &surface->texture);
    *surface = (RenderTarget){0};
}

void target_bind(const RenderTarget *surface) {
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    glViewport(0, 0, surface->width, surface->height);
}

static void turn_upside_down(Image *picture) {
    size_t row_bytes = (size_t)picture->width * IMAGE_CHANNELS;
    for (int y = 0; y < picture->height / 2; y++) {
        uint8_t *upper = image_pixel(picture, 0, y);
        uint8_t *lower = image_pixel(picture, 0, picture->height - 1 - y);
        for (size_t i = 0; i < row_bytes; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}

void target_read(const RenderTarget *surface, Image *picture) {
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    glReadPixels(0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
    turn_upside_down(picture);
    if (surface->framebuffer) return;
    size_t size = image_bytes(picture);
    for (size_t i = 3; i < size; i += IMAGE_CHANNELS) picture->pixels[i] = UINT8_MAX;
}
