// Trims a sprite to what shows of its texture. textures/outline.h describes the table.
// Places here run from (0, 0) at a cell's top left to (1, 1) at its bottom right.

uniform sampler2D outlines;

const int OCTAGON_VERTICES = 18; // six triangles

struct Outline {
    vec4 least, most;
};

Outline outline_of(float frame) {
    int row = clamp(int(frame), 0, textureSize(outlines, 0).y - 1);
    return Outline(texelFetch(outlines, ivec2(0, row), 0), texelFetch(outlines, ivec2(1, row), 0));
}

// Filtering spreads what is visible by a texel and a half of the coarsest mipmap in use.
vec2 mipmap_spread(vec2 texels, vec2 pixels) {
    vec2 density = texels / max(pixels, 1e-6);
    return 1.5 * max(2.0 * max(density.x, density.y), 1.0) / texels;
}

// Left, top, right and bottom.
vec4 grown_box(vec4 box, vec2 spread) {
    return clamp(box + vec4(-spread, spread), 0.0, 1.0);
}

// Pixels along an edge that two triangles share are shaded twice, so those edges are kept short:
// they zigzag across the sprite's shorter side.
vec2 octagon_corner(Outline outline, vec2 spread, int vertex, bool is_wide) {
    vec4 box = grown_box(vec4(outline.least.xy, outline.most.xy), spread);
    vec2 least = max(outline.least.zw - (spread.x + spread.y), vec2(box.x + box.y, box.x - box.w));
    vec2 most = min(outline.most.zw + (spread.x + spread.y), vec2(box.z + box.w, box.z - box.y));
    int turn = vertex - 2 * (vertex / 3); // of the zigzag
    int corner = (((turn & 1) == 0 ? 8 - turn / 2 : (turn + 1) / 2) + (is_wide ? 2 : 0)) & 7;
    if (corner < 2) return vec2(corner == 0 ? least.x - box.y : most.y + box.y, box.y);
    if (corner < 4) return vec2(box.z, corner == 2 ? box.z - most.y : most.x - box.z);
    if (corner < 6) return vec2(corner == 4 ? most.x - box.w : least.y + box.w, box.w);
    return vec2(box.x, corner == 6 ? box.x - least.y : least.x - box.x);
}
