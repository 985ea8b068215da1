#include "render/surfaces/uploads/patterns.h"

#include <stdlib.h>

typedef struct PaintedPattern {
    Cached cached;
    GLuint texture;
} PaintedPattern;

static void release_pattern(Cached *item) {
    glDeleteTextures(1, &((PaintedPattern *)item)->texture);
}

Cache patterns_create(void) {
    return (Cache){.release = release_pattern};
}

static size_t half_side(size_t side) {
    return side > 1 ? side / 2 : 1;
}

/* Each new texel is the mean of the old ones that fall in it: two each way, or three where a side
 * is odd. It never lies after them, so this works in place. */
static void halve(float *values, size_t width, size_t height) {
    const size_t columns = half_side(width), rows = half_side(height);
    for (size_t row = 0; row < rows; row++) {
        const size_t top = row * height / rows, bottom = (row + 1) * height / rows;
        for (size_t column = 0, left = 0; column < columns; column++) {
            const size_t right = width == 2 * columns ? left + 2 : (column + 1) * width / columns;
            float sum = 0;
            for (size_t y = top; y < bottom; y++)
                for (size_t x = left; x < right; x++) sum += values[y * width + x];
            values[row * columns + column] = sum / (float)((bottom - top) * (right - left));
            left = right;
        }
    }
}

/* Half floats, because a sharp dissolve shows the steps of bytes. OpenGL ES cannot make their
 * mipmaps itself. */
static GLuint upload(float *values, size_t width, size_t height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    for (int level = 0;; level++) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_R16F, (GLsizei)width, (GLsizei)height, 1, 0,
                     GL_RED, GL_FLOAT, values);
        if (width == 1 && height == 1) return texture;
        halve(values, width, height);
        width = half_side(width);
        height = half_side(height);
    }
}

GLuint patterns_find(Cache *patterns, const mote_pattern *pattern) {
    PaintedPattern *painted = cache_find(patterns, pattern->id);
    if (painted) return painted->texture;
    const size_t texels = (size_t)pattern->width * pattern->height;
    float *values = malloc(texels * sizeof *values);
    if (values && mote_pattern_paint(pattern, NULL, values) == MOTE_OK)
        painted = malloc(sizeof *painted);
    if (painted) {
        painted->texture = upload(values, pattern->width, pattern->height);
        cache_add(patterns, &painted->cached, pattern->id, 3 * texels);
    }
    free(values);
    return painted ? painted->texture : 0;
}
