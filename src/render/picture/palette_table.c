#include "render/picture/palette_table.h"

#include "render/color.h"

#include <string.h>

/* The texture has a column for each colour. */
enum { ROW_SRGB, ROW_OKLAB, ROW_COUNT };

/* The matrices are Björn Ottosson's, as in to_oklab of shaders/palette.glsl. */
static void to_oklab(const float color[3], float lab[3]) {
    static const float to_cones[3][3] = {{0.4122214708F, 0.5363325363F, 0.0514459929F},
                                         {0.2119034982F, 0.6806995451F, 0.1073969566F},
                                         {0.0883024619F, 0.2817188376F, 0.6299787005F}};
    static const float to_lab[3][3] = {{0.2104542553F, 0.7936177850F, -0.0040720468F},
                                       {1.9779984951F, -2.4285922050F, 0.4505937099F},
                                       {0.0259040371F, 0.7827717662F, -0.8086757660F}};
    lab[0] = lab[1] = lab[2] = 0;
    for (int cone = 0; cone < 3; cone++) {
        float light = 0;
        for (int k = 0; k < 3; k++) light += to_cones[cone][k] * color_to_linear(color[k]);
        for (int k = 0; k < 3; k++) lab[k] += to_lab[k][cone] * cbrtf(light);
    }
}

static bool are_equal(const Palette *one, const Palette *other) {
    return one->count == other->count &&
           memcmp(one->colors, other->colors, one->count * sizeof *one->colors) == 0;
}

void palette_table_set(PaletteTable *table, const Palette *palette) {
    if (table->texture && are_equal(&table->palette, palette)) return;
    table->palette = *palette;
    float texels[ROW_COUNT][LIMIT_PALETTE_COLORS][4] = {0};
    for (size_t i = 0; i < palette->count; i++) {
        for (int k = 0; k < 3; k++)
            texels[ROW_SRGB][i][k] = (float)palette->colors[i][k] / UINT8_MAX;
        to_oklab(texels[ROW_SRGB][i], texels[ROW_OKLAB][i]);
    }
    if (!table->texture) glGenTextures(1, &table->texture);
    glBindTexture(GL_TEXTURE_2D, table->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, LIMIT_PALETTE_COLORS, ROW_COUNT, 0, GL_RGBA,
                 GL_FLOAT, texels);
}

void palette_table_free(PaletteTable *table) {
    if (table->texture) glDeleteTextures(1, &table->texture);
    table->texture = 0;
}
