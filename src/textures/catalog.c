#include "textures/painters.h"
#include "textures/recipe.h"

const recipe recipes[] = {
    {"dot.png", paint_dot, FORMAT_GREY_ALPHA, 128, 128, 1, 1, 1},
    {"ribbon.png", paint_ribbon, FORMAT_GREY_ALPHA, 64, 4, 1, 1, 1},
};

const size_t recipe_count = sizeof recipes / sizeof *recipes;
