// Makes one corner of a sprite or a ribbon segment from the records of pack.h.
// A `spot` is a place on a sprite, from (-1, -1) at its top left to (1, 1) at its bottom right.

uniform usamplerBuffer records;
uniform mat4 world_to_clip;
uniform vec2 screen_pixels;
uniform bool linear;
uniform bool counting;
uniform float faintest;

uniform bool triangles; // one triangle around each sprite, rather than two that fill it
uniform float thinnest; // in pixels
uniform float gain;
uniform float ceiling;
uniform vec4 visible;
uniform vec2 texels;
uniform vec2 grid;

#if defined(RIBBON)
out vec4 tint;
out vec3 tapered_spot;
#elif defined(ORIENTED)
flat out vec4 tint;
out vec2 spot;
#else
flat out vec4 tint;
noperspective out vec2 spot;
#endif
flat out vec3 frames; // the cell, the next cell, and how far from one to the other

vec4 floats_at(int texel) {
    return uintBitsToFloat(texelFetch(records, texel));
}

// At a w of 1.
float pixels_a_unit() {
    return length(vec3(world_to_clip[0].y, world_to_clip[1].y, world_to_clip[2].y)) * screen_pixels.y / 2.0;
}

// Anything thinner than a pixel or two would twinkle as it passes between their centres. So it is
// widened by this factor, and made fainter by as much.
float widening(float pixels) {
    return thinnest / clamp(pixels, 1e-6, thinnest);
}

vec4 premultiplied(vec3 color, float alpha, float intensity) {
    if (counting) return vec4(1.0);
    if (linear) color = to_linear(color);
    return vec4(clamp(color * (alpha * intensity * gain), 0.0, ceiling), alpha);
}

#ifdef RIBBON

void main() {
    vec4 corner = floats_at(2 * gl_VertexID);
    vec3 across = floats_at(2 * (gl_VertexID ^ 1)).xyz - corner.xyz;
    uvec4 rest = texelFetch(records, 2 * gl_VertexID + 1);
    vec4 color = vec4(uvec4(rest.x, rest.x >> 16, rest.y, rest.y >> 16) & 0xffffu) / 65535.0;

    float w = (world_to_clip * vec4(corner.xyz + across / 2.0, 1.0)).w;
    float wider = w > 0.0 ? widening(length(across) * pixels_a_unit() / w) : 1.0;
    gl_Position = world_to_clip * vec4(corner.xyz - across * (wider - 1.0) / 2.0, 1.0);
    tint = premultiplied(color.rgb, color.a / wider, corner.w);

    // Scaled by the width and divided again for each fragment, or the texture of a tapering
    // segment would kink along its diagonal.
    float width = max(length(across) * wider, 1e-20);
    vec2 spot = uintBitsToFloat(rest.zw) * 2.0 - 1.0;
    tapered_spot = vec3(spot.x * width, spot.y, width);
    frames = vec3(0.0);
}

#else

// The spot of this corner, drawn in as far as can be without losing anything. The sprite is
// `pixels` wide and high.
vec2 corner_spot(int corner, vec2 pixels) {
    vec2 side = vec2(corner & 1, corner >> 1);
#if defined(DOT)
    float peak = max(brightest(tint.rgb), tint.a);
    float radius = sqrt(max(1.0 - sqrt(faintest / max(peak, 1e-20)), 0.0));
    vec2 around_circle = corner == 2 ? vec2(0.0, 2.0) : vec2(sqrt(3.0) * (side.x * 2.0 - 1.0), -1.0);
    return radius * (triangles ? around_circle : side * 2.0 - 1.0);
#elif defined(IMAGE)
    // Filtering spreads what is visible by a texel and a half of the coarsest mipmap in use.
    vec2 density = texels / max(pixels, 1e-6);
    vec2 spread = 1.5 * max(2.0 * max(density.x, density.y), 1.0) / texels;
    vec2 low = max(visible.xy - spread, 0.0);
    vec2 high = clamp(visible.zw + spread, low, vec2(1.0));
    return mix(low, high, triangles ? 2.0 * side : side) * 2.0 - 1.0;
#else
    return side * 2.0 - 1.0;
#endif
}

vec2 on_screen(vec4 edge, vec4 centre) {
    return (edge.xy - centre.xy / centre.w * edge.w) / centre.w * screen_pixels / 2.0;
}

void main() {
    int item = triangles ? gl_VertexID / 3 : gl_VertexID >> 2;
    int corner = gl_VertexID - item * (triangles ? 3 : 4);
#ifdef ORIENTED
    int texel = 4 * item;
#else
    int texel = 2 * item;
#endif
    vec4 place = floats_at(texel);
    uvec4 rest = texelFetch(records, texel + 1);
    vec3 color = vec3(uvec3(rest.x, rest.x >> 8, rest.x >> 16) & 0xffu) / 255.0;
    vec4 centre = world_to_clip * vec4(place.xyz, 1.0);
    float scale = pixels_a_unit() / max(centre.w, 1e-20);

#ifdef ORIENTED
    vec3 right = floats_at(texel + 2).xyz;
    vec3 up = floats_at(texel + 3).xyz;
    vec2 wider = vec2(widening(length(right) * scale), widening(length(up) * scale));
    vec4 right_edge = world_to_clip * vec4(right * wider.x, 0.0);
    vec4 up_edge = world_to_clip * vec4(up * wider.y, 0.0);
    // Its width and height as seen, and none if its depth varies so much that they mean little.
    mat2 seen = mat2(on_screen(right_edge, centre), on_screen(up_edge, centre));
    vec2 pixels = abs(determinant(seen)) / max(vec2(length(seen[1]), length(seen[0])), 1e-6);
    if (!(abs(right_edge.w) + abs(up_edge.w) < 0.1 * centre.w)) pixels = vec2(0.0);
#else
    vec2 wider = vec2(widening(abs(place.w) * scale));
    vec2 pixels = abs(place.w) * scale * wider;
#endif

    tint = premultiplied(color, uintBitsToFloat(rest.y) / (wider.x * wider.y), uintBitsToFloat(rest.z));
    spot = corner_spot(corner, pixels);
#ifdef ORIENTED
    gl_Position = centre + (spot.x * right_edge - spot.y * up_edge) / 2.0;
#else
    vec2 offset = vec2(spot.x, -spot.y) * sign(place.w) * pixels / screen_pixels;
    gl_Position = centre + vec4(offset * centre.w, 0.0, 0.0);
#endif

    float frame = uintBitsToFloat(rest.w);
    float cell = floor(frame);
    frames = vec3(cell, cell + 1.0 < grid.x * grid.y ? cell + 1.0 : 0.0, frame - cell);
}

#endif
