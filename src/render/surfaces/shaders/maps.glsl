// Reads a material's maps and curves. Colours here are sRGB, multiplied by their alpha, so the
// value of one is simply its brightest channel.

uniform sampler2DArray map_images[MAP_COUNT];
uniform vec2 map_tiles[MAP_COUNT];
uniform vec2 flipbook_grid;
uniform sampler2DArray curve_table;
uniform float curve_layers[CURVE_COUNT + MAP_COUNT]; // the curves, and then the maps' levels
uniform float edge_smoothing; // 1, or 0 to antialias nothing

// The curve is averaged over the stretch that the pixel crosses, which antialiases toon bands. The
// stretch shrinks at the ends, to keep them exact.
vec4 curve_at(int curve, float at) {
    if (!has_curve[curve]) return vec4(1.0);
    float stretch = min(0.6 * edge_smoothing * fwidth(at), min(at, 1.0 - at));
    float place = (clamp(at, 0.0, 1.0) * (CURVE_SAMPLES - 1.0) + 0.5) / CURVE_SAMPLES;
    float level = log2(max(stretch * CURVE_SAMPLES, 1.0));
    return textureLod(curve_table, vec3(place, 0.5, curve_layers[curve]), level);
}

float wrapped_place(float at, int wrap) {
    if (wrap == WRAP_REPEAT) return fract(at);
    return wrap == WRAP_MIRROR ? 1.0 - abs(1.0 - mod(at, 2.0)) : clamp(at, 0.0, 1.0);
}

// The edge fades over a pixel outside the map, so that a surface's own rim is never touched.
float share_inside(float at, float pixel, int wrap) {
    if (wrap != WRAP_NONE) return 1.0;
    return clamp((0.5 - abs(at - 0.5)) / max(pixel, 1e-6) + 1.0, 0.0, 1.0);
}

vec4 flipbook_cell(sampler2DArray image, vec2 at, float cell) {
    if (!IS_WHOLE_SHEET) return texture(image, vec3(at, cell), MIPMAP_BIAS);
    ivec2 wraps = map_wraps[MAP_TEXTURE];
    float row = floor((cell + 0.5) / flipbook_grid.x);
    vec2 inset = min(0.5 * flipbook_grid / vec2(textureSize(image, 0).xy), 0.5);
    at = clamp(vec2(wrapped_place(at.x, wraps.x), wrapped_place(at.y, wraps.y)), inset, 1.0 - inset);
    return textureLod(image, vec3((vec2(cell - row * flipbook_grid.x, row) + at) / flipbook_grid, 0.0), 0.0);
}

vec4 image_at(sampler2DArray image, int role, vec2 at) {
    if (role != MAP_TEXTURE || !IS_FLIPBOOK) return texture(image, vec3(at, 0.0), MIPMAP_BIAS);
    vec4 texel = flipbook_cell(image, at, flipbook_frames.x);
    if (!BLENDS_FRAMES) return texel;
    return mix(texel, flipbook_cell(image, at, flipbook_frames.y), flipbook_frames.z);
}

// The colour stays, and the alpha makes up the new value as far as it can.
vec4 with_value(vec4 texel, float value) {
    float former = brightest(texel.rgb);
    texel = former > 1e-4 ? texel * (value / former) : vec4(value);
    return vec4(texel.rgb, min(texel.a, 1.0));
}

// GLSL allows only a constant to pick a sampler, hence the macro.
#define READ_MAP(role, place) read_map(map_images[role], role, place)

// Pixels are also shaded just outside their triangle. A `place` is such a pixel's uv, whose rate of
// change picks the mipmap, and then the nearest uv that is on the surface.
vec4 read_map(sampler2DArray image, int role, vec4 place) {
    int source = map_sources[role];
    if (source == SOURCE_NONE) return vec4(1.0);
    ivec2 wraps = map_wraps[role];
    vec2 shift = vec2(particle_value(VALUE_SHIFT + 2 * role), particle_value(VALUE_SHIFT + 2 * role + 1));
    vec2 at = place.xy * map_tiles[role] - shift, held = place.zw * map_tiles[role] - shift;

    vec4 texel;
    if (source == SOURCE_RAMP_U) texel = vec4(wrapped_place(held.x, wraps.x));
    else if (source == SOURCE_RAMP_V) texel = vec4(wrapped_place(held.y, wraps.y));
    else if (source == SOURCE_PATTERN) texel = image_at(image, role, at).rrrr;
    else if (map_is_dot[role]) texel = vec4(dot_alpha(at * 2.0 - 1.0));
    else texel = image_at(image, role, at);

    if (has_curve[CURVE_COUNT + role]) {
        float value = clamp(curve_at(CURVE_COUNT + role, brightest(texel.rgb)).a, 0.0, 1.0);
        texel = source == SOURCE_IMAGE ? with_value(texel, value) : vec4(value);
    }
    vec2 pixel = edge_smoothing * fwidth(at);
    return texel * (share_inside(held.x, pixel.x, wraps.x) * share_inside(held.y, pixel.y, wraps.y));
}
