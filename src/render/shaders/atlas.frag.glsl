// Copies every cell of a texture, and its mipmaps, into the atlas.

uniform sampler2DArray source;
uniform ivec2 corner; // of the first slot
uniform int columns;
uniform bool is_paired; // see Texture

out vec4 color;

void main() {
    ivec2 cell = textureSize(source, 0).xy;
    ivec2 place = ivec2(gl_FragCoord.xy) - corner;
    ivec2 slot = place / slot_size(cell);
    place -= slot * slot_size(cell);
    int level = 0;
    if (place.x >= cell.x) {
        for (int next = 1; next <= int(last_level(vec2(cell))); next++)
            if (place.y >= level_corner(cell, next).y) level = next;
    }
    place = clamp(place - level_corner(cell, level), ivec2(0), level_size(cell, level) - 1);
    color = texelFetch(source, ivec3(place, slot.y * columns + slot.x), level);
    if (is_paired) color = color.xxxz;
}
