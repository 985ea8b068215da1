/* Lists the built-in textures, and samples their painters into bytes. */
#include "tools/textures/recipe.h"

const Recipe recipes[] = {
    {"arc.png", paint_arc, FORMAT_GREY_ALPHA, 256, 256, 1, 1, 1, 1},
    {"beam.png", paint_beam, FORMAT_GREY_ALPHA, 128, 4, 1, 1, 1, 1},
    {"bubble.png", paint_bubble, FORMAT_RGBA, 128, 128, 1, 1, 1, 1},
    {"coin.png", paint_coin, FORMAT_RGBA, 16, 16, 8, 1, 1, 1},
    {"dot.png", paint_dot, FORMAT_GREY_ALPHA, 128, 128, 1, 1, 1, 1},
    {"dot_on_black.bmp", paint_dot, FORMAT_RGB, 64, 64, 1, 1, 1, 1},
    {"drop.png", paint_drop, FORMAT_GREY_ALPHA, 64, 64, 1, 1, 1, 1},
    {"fireball_sheet.png", paint_fireball_sheet, FORMAT_GREY_ALPHA, 112, 112, 8, 8, 1, 3},
    {"flame.png", paint_flame, FORMAT_GREY_ALPHA, 256, 256, 1, 1, 1, 1},
    {"flame_sheet.png", paint_flame_sheet, FORMAT_GREY_ALPHA, 144, 144, 8, 8, 1, 1},
    {"flare.png", paint_flare, FORMAT_GREY_ALPHA, 256, 256, 1, 1, 1, 1},
    {"glow.png", paint_glow, FORMAT_GREY_ALPHA, 128, 128, 1, 1, 1, 1},
    {"leaf.png", paint_leaf, FORMAT_GREY_ALPHA, 128, 128, 1, 1, 1, 1},
    {"logs.png", paint_logs, FORMAT_RGBA, 256, 128, 1, 1, 1, 1},
    {"moon.png", paint_moon, FORMAT_RGBA, 320, 320, 1, 1, 1, 3},
    {"plus.png", paint_plus, FORMAT_GREY_ALPHA, 64, 64, 1, 1, 1, 1},
    {"rays.png", paint_rays, FORMAT_GREY_ALPHA, 256, 256, 1, 1, 1, 1},
    {"ribbon.png", paint_ribbon, FORMAT_GREY_ALPHA, 64, 4, 1, 1, 1, 1},
    {"ring.png", paint_ring, FORMAT_GREY_ALPHA, 256, 256, 1, 1, 1, 1},
    {"rocket.png", paint_rocket, FORMAT_RGBA, 192, 192, 1, 1, 4, 1},
    {"runes.png", paint_runes, FORMAT_GREY_ALPHA, 512, 512, 1, 1, 1, 5},
    {"shard.png", paint_shard, FORMAT_GREY_ALPHA, 64, 64, 1, 1, 3, 1},
    {"shock.png", paint_shock, FORMAT_GREY_ALPHA, 320, 320, 1, 1, 1, 1},
    {"smoke.png", paint_smoke, FORMAT_GREY_ALPHA, 192, 192, 1, 1, 1, 1},
    {"smoke_sheet.png", paint_smoke_sheet, FORMAT_GREY_ALPHA, 96, 96, 8, 8, 1, 3},
    {"snowflake.png", paint_snowflake, FORMAT_GREY_ALPHA, 128, 128, 1, 1, 1, 1},
    {"spark.png", paint_spark, FORMAT_GREY_ALPHA, 64, 64, 1, 1, 1, 1},
    {"spray.png", paint_spray, FORMAT_GREY_ALPHA, 128, 128, 1, 1, 1, 1},
    {"star.png", paint_star, FORMAT_GREY_ALPHA, 128, 128, 1, 1, 1, 1},
    {"streak.png", paint_streak, FORMAT_GREY_ALPHA, 32, 128, 1, 1, 1, 1},
    {"wisp.png", paint_wisp, FORMAT_GREY_ALPHA, 256, 256, 1, 1, 1, 1},
};

const size_t recipe_count = sizeof recipes / sizeof *recipes;

static Color sample_pixel(const Recipe *recipe, int column, int row) {
    const int frame = row / recipe->frame_height * recipe->columns + column / recipe->frame_width;
    const double left = column % recipe->frame_width, top = row % recipe->frame_height;
    const double weight = 1 / square(recipe->samples);
    Color sum = {0, 0, 0, 0};
    for (int down = 0; down < recipe->samples; down++) {
        for (int across = 0; across < recipe->samples; across++) {
            const Color sample = recipe->paint((Point){
                .x = 2 * (left + (across + 0.5) / recipe->samples) / recipe->frame_width - 1,
                .y = 1 - 2 * (top + (down + 0.5) / recipe->samples) / recipe->frame_height,
                .phase = (double)frame / (recipe->columns * recipe->rows),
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

void recipe_paint_pixel(const Recipe *recipe, int column, int row, uint8_t *pixel) {
    const Color color = sample_pixel(recipe, column, row);
    const RecipeFormat format = recipe->format;
    const double cover = format == FORMAT_RGB ? color.alpha : 1;
    pixel[0] = to_byte(color.red * cover, recipe->step);
    if (format != FORMAT_GREY_ALPHA) {
        pixel[1] = to_byte(color.green * cover, recipe->step);
        pixel[2] = to_byte(color.blue * cover, recipe->step);
    }
    if (format != FORMAT_RGB) pixel[format - 1] = to_byte(color.alpha, recipe->step);
}
