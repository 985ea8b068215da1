#include "tools/textures/recipe.h"

#include <stdlib.h>

static Shade sample_pixel(const Recipe *texture, int column, int row) {
    const int frame =
        row / texture->frame_height * texture->columns + column / texture->frame_width;
    const double left = column % texture->frame_width, top = row % texture->frame_height;
    const double weight = 1 / square(texture->samples);
    Shade sum = {0, 0, 0, 0};
    for (int down = 0; down < texture->samples; down++) {
        for (int across = 0; across < texture->samples; across++) {
            const Shade sample = texture->paint((Spot){
                .x = 2 * (left + (across + 0.5) / texture->samples) / texture->frame_width - 1,
                .y = 1 - 2 * (top + (down + 0.5) / texture->samples) / texture->frame_height,
                .phase = (double)frame / (texture->columns * texture->rows),
            });
            sum.red += weight * saturate(sample.red);
            sum.green += weight * saturate(sample.green);
            sum.blue += weight * saturate(sample.blue);
            sum.alpha += weight * saturate(sample.alpha);
        }
    }
    return sum;
}

static uint8_t to_byte(double value, int step) {
    return (uint8_t)(step * lround(255 * value / step));
}

void recipe_paint_pixel(const Recipe *texture, int column, int row, uint8_t *pixel) {
    const Shade color = sample_pixel(texture, column, row);
    const RecipeFormat format = texture->format;
    const double cover = format == FORMAT_RGB ? color.alpha : 1;
    pixel[0] = to_byte(color.red * cover, texture->step);
    if (format != FORMAT_GREY_ALPHA) {
        pixel[1] = to_byte(color.green * cover, texture->step);
        pixel[2] = to_byte(color.blue * cover, texture->step);
    }
    if (format != FORMAT_RGB) pixel[format - 1] = to_byte(color.alpha, texture->step);
}

uint8_t *recipe_cook(const Recipe *texture) {
    const int width = texture->frame_width * texture->columns;
    const int height = texture->frame_height * texture->rows;
    uint8_t *pixels = calloc((size_t)width * (size_t)height, texture->format);
    if (!pixels) return NULL;
    uint8_t *pixel = pixels;
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++, pixel += texture->format)
            recipe_paint_pixel(texture, column, row, pixel);
    return pixels;
}
