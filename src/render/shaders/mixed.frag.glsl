// Gives the colour of a sprite or a ribbon of mixed.vert.glsl, multiplied by its alpha.

uniform sampler2D image; // the atlas
uniform vec2 atlas_texel;
uniform float mipmap_bias;

centroid in vec4 tint;
in vec3 tapered_spot;
flat in vec4 slots, cell;
flat in uint flags;

out vec4 color;

vec4 level_at(vec2 uv, int level) {
    vec2 size = vec2(level_size(ivec2(cell.xy), level));
    vec2 place = clamp(uv * size, vec2(0.5), size - 0.5);
    if ((flags & IS_NEAREST) != 0u) place = floor(place) + 0.5;
    place += vec2(level_corner(ivec2(cell.xy), level));
    vec4 texel = textureLod(image, (slots.xy + place) * atlas_texel, 0.0);
#ifdef TWO_FRAMES
    texel = mix(texel, textureLod(image, (slots.zw + place) * atlas_texel, 0.0), cell.w);
#endif
    return texel;
}

vec4 filtered(vec2 uv) {
#ifdef MIPMAPS
    vec2 across = dFdx(uv) * cell.xy, up = dFdy(uv) * cell.xy;
    float squeeze = max(max(dot(across, across), dot(up, up)), 1e-20);
    float level = clamp(0.5 * log2(squeeze) + mipmap_bias, 0.0, cell.z);
    return mix(level_at(uv, int(level)), level_at(uv, int(ceil(level))), fract(level));
#else
    return level_at(uv, 0);
#endif
}

void main() {
    vec2 spot = vec2(tapered_spot.x / tapered_spot.z, tapered_spot.y);
    float shape = (flags & IS_DOT) != 0u ? dot_alpha(spot) : 1.0;
    if ((flags & IS_EMISSIVE) != 0u) shape = dot_as_light(shape);
#ifdef IMAGE
    vec4 texel = filtered(spot * 0.5 + 0.5);
    color = tint * ((flags & IS_IMAGE) != 0u ? texel : vec4(shape));
#else
    color = tint * shape;
#endif
}
