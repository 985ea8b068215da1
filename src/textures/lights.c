#include "textures/painters.h"

shade paint_dot(spot at) {
    return white(square(saturate(1 - square(at.x) - square(at.y))));
}

shade paint_ribbon(spot at) {
    return white(square(1 - square(at.x)));
}
