// Makes one corner of a sprite or a ribbon's segment, in a run where each has a style of its own.
// sprites/mixed.h describes the directory and the styles.

uniform int directory; // its first texel
uniform float ceiling;

centroid out vec4 tint;
out vec3 tapered_spot;
flat out vec4 slots; // in the atlas: the corners of the cell's and of the next cell's
flat out vec4 cell;  // its width and height, its last mipmap, and how far to blend to the next
flat out uint flags;

vec2 slot_corner(vec4 area, vec2 grid, float frame) {
    float row = floor((frame + 0.5) / grid.x);
    return area.xy + vec2(frame - row * grid.x, row) * vec2(slot_size(ivec2(area.zw)));
}

void main() {
    int entry = gl_VertexID >> 2, number = gl_VertexID & 3;
    uvec4 pair = words_at(directory + (entry >> 1));
    ivec2 texels = ivec2((entry & 1) == 0 ? pair.xy : pair.zw); // of its record and of its style
    vec4 area = floats_at(texels.y + 1), numbers = floats_at(texels.y + 2);
    flags = words_at(texels.y + 3).x;
    Style style = Style((flags & IS_DOT) != 0u, (flags & IS_IMAGE) != 0u, numbers.z, numbers.w,
                        ceiling, floats_at(texels.y), area.zw, numbers.xy, vec2(0.0), false);
    vec3 frames = vec3(0.0);
    if ((flags & IS_RIBBON) != 0u) {
        RibbonCorner corner = ribbon_corner(texels.x, number, style.thinnest);
        gl_Position = world_to_clip * vec4(corner.position, 1.0);
        tint = premultiplied(style, corner.color, corner.alpha, corner.intensity);
        tapered_spot = corner.tapered_spot;
    } else {
        Sprite sprite = sprite_at(texels.x);
        Corner corner = oriented_corner(style, sprite, number, false);
        gl_Position = corner.position;
        tint = corner.tint;
        tapered_spot = vec3(corner.spot, 1.0);
        frames = frames_at(sprite.frame, style.grid);
    }
    // With no alpha, the blend that covers only adds.
    if ((flags & ONLY_ADDS) != 0u) tint.a = 0.0;
    slots = vec4(slot_corner(area, style.grid, frames.x), slot_corner(area, style.grid, frames.y));
    cell = (flags & IS_NEAREST) != 0u ? vec4(area.zw, 0.0, 0.0) : vec4(area.zw, last_level(area.zw), frames.z);
}
