// Where a cell's mipmaps lie in its slot of the atlas of textures/atlas.h.

ivec2 slot_size(ivec2 cell) {
    return ivec2(cell.x + (cell.x + 1) / 2, cell.y + 16);
}

ivec2 level_size(ivec2 cell, int level) {
    return max(cell >> level, 1);
}

ivec2 level_corner(ivec2 cell, int level) {
    return level == 0 ? ivec2(0) : ivec2(cell.x, cell.y - (cell.y >> max(level - 1, 0)) + level - 1);
}

float last_level(vec2 cell) {
    return floor(log2(max(cell.x, cell.y) + 0.5));
}
