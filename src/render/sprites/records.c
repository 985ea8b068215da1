#include "render/sprites/records.h"

/* ---- Records --------------------------------------------------------------------------------- */

void records_create(Records *records) {
    data_texture_create(&records->packed, TEXEL_BYTES, RECORDS_MOST_BYTES / TEXEL_BYTES);
    data_texture_create(&records->streams, sizeof(float),
                        (size_t)STREAM_COUNT * STREAM_MOST_VALUES);
}

void records_free(Records *records) {
    data_texture_free(&records->packed);
    data_texture_free(&records->streams);
}

void records_upload(Records *records, const void *bytes, size_t size) {
    glActiveTexture(GL_TEXTURE0 + UNIT_RECORDS);
    data_texture_renew(&records->packed, size / TEXEL_BYTES);
    data_texture_write(&records->packed, 0, bytes, size / TEXEL_BYTES);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
}

void records_bind(const Records *records, bool are_streams) {
    glActiveTexture(GL_TEXTURE0 + UNIT_RECORDS);
    data_texture_bind(are_streams ? &records->streams : &records->packed);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
}

/* ---- Streams --------------------------------------------------------------------------------- */

StreamPlaces records_upload_streams(Records *records, const Entries *entries) {
    const mote_batch *batch = entries->batch;
    const void *const arrays[STREAM_COUNT] = {batch->x,
                                              batch->y,
                                              batch->z,
                                              batch->color,
                                              batch->along ? batch->along : batch->size,
                                              batch->alpha,
                                              batch->right[0],
                                              batch->right[1],
                                              batch->right[2],
                                              batch->up[0],
                                              batch->up[1],
                                              batch->up[2],
                                              batch->intensity,
                                              batch->frame,
                                              batch->rgb[0],
                                              batch->rgb[1],
                                              batch->rgb[2]};
    size_t used = STREAM_COUNT;
    while (!arrays[used - 1]) used--;
    const size_t values = entries->count + (entries->kind == RECORD_RIBBON),
                 stride = (values + DATA_ROW_TEXELS - 1) / DATA_ROW_TEXELS * DATA_ROW_TEXELS;
    glActiveTexture(GL_TEXTURE0 + UNIT_RECORDS);
    const size_t first = data_texture_append(&records->streams, used * stride);
    for (size_t i = 0; i < used; i++) {
        if (!arrays[i]) continue;
        data_texture_write(&records->streams, first + i * stride,
                           (const char *)arrays[i] + entries->first * sizeof(float), values);
    }
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    return (StreamPlaces){(GLint)first, (GLint)stride};
}

/* ---- Uniforms -------------------------------------------------------------------------------- */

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
