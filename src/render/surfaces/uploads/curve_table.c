#include "render/surfaces/uploads/curve_table.h"

#include <math.h>

#define LARGEST_HALF_FLOAT 65504.0F

void curve_table_bind(CurveTable *table) {
    const bool is_new = table->texture == 0;
    if (is_new) glGenTextures(1, &table->texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, table->texture);
    if (!is_new) return;
    for (int level = 0; CURVE_TABLE_SAMPLES >> level > 0; level++) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA16F, CURVE_TABLE_SAMPLES >> level, 1,
                     CURVE_TABLE_LAYERS, 0, GL_RGBA, GL_FLOAT, NULL);
    }
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void sample_curve(const mote_curve *curve, bool is_gradient, float samples[][4]) {
    for (int i = 0; i < CURVE_TABLE_SAMPLES; i++) {
        const mote_color color = mote_curve_at(curve, (double)i / (CURVE_TABLE_SAMPLES - 1));
        const float weight = is_gradient ? color.alpha : 1;
        const float channels[4] = {color.red * weight, color.green * weight, color.blue * weight,
                                   color.alpha};
        for (int k = 0; k < 4; k++)
            samples[i][k] = fminf(fmaxf(channels[k], 0), LARGEST_HALF_FLOAT);
    }
}

static void upload_layer(int layer, const mote_curve *curve, bool is_gradient) {
    float samples[CURVE_TABLE_SAMPLES][4];
    sample_curve(curve, is_gradient, samples);
    for (int level = 0, count = CURVE_TABLE_SAMPLES; count > 0; level++, count /= 2) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, layer, count, 1, 1, GL_RGBA, GL_FLOAT,
                        samples);
        for (size_t i = 0; i < (size_t)count / 2; i++)
            for (int k = 0; k < 4; k++)
                samples[i][k] = (samples[2 * i][k] + samples[2 * i + 1][k]) / 2;
    }
}

int curve_table_find(CurveTable *table, const mote_curve *curve, bool is_gradient) {
    const uint64_t id = mote_curve_id(curve) + is_gradient;
    int oldest = 0;
    for (int layer = 0; layer < CURVE_TABLE_LAYERS; layer++) {
        if (table->used_at[layer] > 0 && table->ids[layer] == id) {
            table->used_at[layer] = ++table->uses;
            return layer;
        }
        if (table->used_at[layer] < table->used_at[oldest]) oldest = layer;
    }
    upload_layer(oldest, curve, is_gradient);
    table->ids[oldest] = id;
    table->used_at[oldest] = ++table->uses;
    return oldest;
}

void curve_table_free(CurveTable *table) {
    glDeleteTextures(1, &table->texture);
    *table = (CurveTable){0};
}
