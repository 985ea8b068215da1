#include "render/driver/data_texture.h"

#include <string.h>

enum { CHUNKS_APPENDED = 4 }; /* of the largest size, before a buffer is renewed */

static bool has_one_word(const DataTexture *data) {
    return data->texel_bytes == sizeof(GLuint);
}

static GLenum format_of(const DataTexture *data) {
    return has_one_word(data) ? GL_R32UI : GL_RGBA32UI;
}

void data_texture_create(DataTexture *data, size_t texel_bytes, size_t most_texels) {
    *data = (DataTexture){.texel_bytes = texel_bytes, .is_usable = true};
    glGenTextures(1, &data->texture);
    if (!gl_is_es()) {
        GLint limit = 0;
        glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &limit);
        data->is_usable = most_texels <= (size_t)limit;
        data->longest = CHUNKS_APPENDED * most_texels;
        if (data->longest > (size_t)limit) data->longest = most_texels;
        glGenBuffers(1, &data->buffer);
        return;
    }
    glBindTexture(GL_TEXTURE_2D, data->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format_of(data), DATA_ROW_TEXELS,
                   (GLsizei)(most_texels / DATA_ROW_TEXELS));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void data_texture_free(DataTexture *data) {
    glDeleteTextures(1, &data->texture);
    glDeleteBuffers(1, &data->buffer);
}

void data_texture_bind(const DataTexture *data) {
    glBindTexture(data->buffer ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D, data->texture);
}

/* A buffer gets new storage, so the driver need not wait for draws that read the old. */
void data_texture_renew(DataTexture *data, size_t texels) {
    data->length = data->used = texels;
    data_texture_bind(data);
    if (!data->buffer) return;
    glBindBuffer(GL_TEXTURE_BUFFER, data->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(texels * data->texel_bytes), NULL, GL_STREAM_DRAW);
    glTexBuffer(GL_TEXTURE_BUFFER, format_of(data), data->buffer);
}

size_t data_texture_append(DataTexture *data, size_t texels) {
    const bool fits = data->buffer && data->used + texels <= data->length;
    const size_t first = fits ? data->used : 0;
    if (fits) {
        data_texture_bind(data);
        glBindBuffer(GL_TEXTURE_BUFFER, data->buffer);
    } else {
        data_texture_renew(data, data->longest);
    }
    data->used = first + texels;
    return first;
}

/* No draw has read this room, so the driver need not wait for any. If it cannot give the room, it
 * leaves an error. */
static void write_buffer(size_t start, const void *bytes, size_t size) {
    void *room = glMapBufferRange(GL_TEXTURE_BUFFER, (GLintptr)start, (GLsizeiptr)size,
                                  GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!room) return;
    memcpy(room, bytes, size);
    glUnmapBuffer(GL_TEXTURE_BUFFER);
}

void data_texture_write(const DataTexture *data, size_t first, const void *texels, size_t count) {
    if (data->buffer) {
        write_buffer(first * data->texel_bytes, texels, count * data->texel_bytes);
        return;
    }
    const GLenum layout = has_one_word(data) ? GL_RED_INTEGER : GL_RGBA_INTEGER;
    const GLint top = (GLint)(first / DATA_ROW_TEXELS);
    const size_t rows = count / DATA_ROW_TEXELS, rest = count % DATA_ROW_TEXELS;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, DATA_ROW_TEXELS, (GLsizei)rows, layout,
                    GL_UNSIGNED_INT, texels);
    if (rest == 0) return;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top + (GLint)rows, (GLsizei)rest, 1, layout,
                    GL_UNSIGNED_INT, (const char *)texels + (count - rest) * data->texel_bytes);
}
