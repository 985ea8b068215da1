#include "render/sprites/records.h"

enum { ROW_TEXELS = 1024, ROW_BYTES = ROW_TEXELS * TEXEL_BYTES }; /* as in records.glsl */

void records_create(Records *records) {
    *records = (Records){0};
    glGenTextures(1, &records->texture);
    if (!gl_is_es()) {
        glGenBuffers(1, &records->buffer);
        return;
    }
    glBindTexture(GL_TEXTURE_2D, records->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32UI, ROW_TEXELS, RECORDS_MOST_BYTES / ROW_BYTES);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void records_free(Records *records) {
    glDeleteTextures(1, &records->texture);
    glDeleteBuffers(1, &records->buffer);
}

static void bind_to_own_unit(const Records *records) {
    glActiveTexture(GL_TEXTURE0 + UNIT_RECORDS);
    glBindSampler(UNIT_RECORDS, 0);
    glBindTexture(records->buffer ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D, records->texture);
}

static void upload_rows(const unsigned char *bytes, size_t size) {
    const GLsizei rows = (GLsizei)(size / ROW_BYTES), rest = (GLsizei)(size % ROW_BYTES);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, ROW_TEXELS, rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    bytes);
    if (rest == 0) return;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest / TEXEL_BYTES, 1, GL_RGBA_INTEGER,
                    GL_UNSIGNED_INT, bytes + (size_t)rows * ROW_BYTES);
}

void records_upload(const Records *records, const void *bytes, size_t size) {
    bind_to_own_unit(records);
    if (records->buffer) {
        /* The buffer gets new storage, so the driver need not wait for draws that read the old. */
        glBindBuffer(GL_TEXTURE_BUFFER, records->buffer);
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, records->buffer);
    } else {
        upload_rows(bytes, size);
    }
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
}

void records_bind(const Records *records) {
    bind_to_own_unit(records);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
}

/* Its first two rows are the screen's axes, as long as the pixels that a unit covers. The third is
 * the line of sight, at their mean scale. */
static void find_world_to_pixels(const DrawPass *pass, mat3 world_to_pixels) {
    vec3 rows[3], sight;
    for (int i = 0; i < 3; i++) {
        rows[0][i] = pass->world_to_clip[i][0] * pass->pixels[0] / 2;
        rows[1][i] = pass->world_to_clip[i][1] * pass->pixels[1] / 2;
        sight[i] = pass->world_to_clip[i][3];
    }
    /* An off-centre projection adds some of w to x and y, which moves things without scaling. */
    const float sight_squared = glm_vec3_norm2(sight);
    for (int row = 0; row < 2 && sight_squared > 0; row++)
        glm_vec3_muladds(sight, -glm_vec3_dot(rows[row], sight) / sight_squared, rows[row]);
    const float mean = sqrtf(glm_vec3_norm(rows[0])) * sqrtf(glm_vec3_norm(rows[1]));
    glm_vec3_divs(rows[0], mean > 0 ? mean : 1, sight);
    glm_vec3_cross(sight, rows[1], rows[2]);
    glm_mat3_transpose_to(rows, world_to_pixels);
}

void records_set_uniforms(GLuint program, const DrawPass *pass) {
    mat3 world_to_pixels;
    find_world_to_pixels(pass, world_to_pixels);
    glUniform1i(glGetUniformLocation(program, "records"), UNIT_RECORDS);
    glUniformMatrix4fv(glGetUniformLocation(program, "world_to_clip"), 1, GL_FALSE,
                       pass->world_to_clip[0]);
    glUniformMatrix3fv(glGetUniformLocation(program, "world_to_pixels"), 1, GL_FALSE,
                       world_to_pixels[0]);
    glUniform2fv(glGetUniformLocation(program, "screen_pixels"), 1, pass->pixels);
    glUniform2fv(glGetUniformLocation(program, "screen_origin"), 1, pass->origin);
}
