// Makes one corner of a sprite or a ribbon segment from the records of sprites/pack.c.
// A `spot` is a place on a sprite, from (-1, -1) at its top left to (1, 1) at its bottom right.

uniform usamplerBuffer records;
uniform mat4 world_to_clip;
uniform vec2 screen_pixels;
uniform bool linear, overdraw; // these and `faintest` are SpritePass's
uniform float faintest;

uniform bool single;    // one point or triangle around each sprite, not two triangles that fill it
uniform float thinnest; // in pixels
uniform float gain;     // multiplies light
uniform float ceiling;  // limits light
uniform vec4 visible;   // this and `texels` are Texture's
uniform vec2 texels;
uniform vec2 grid; // a flipbook's columns and rows

#if defined(RIBBON)
out vec4 tint;
out vec3 tapered_spot;
#elif defined(ORIENTED)
flat out vec4 tint;
out vec2 spot;
#else
flat out vec4 tint;
flat out vec3 square; // the centre in window pixels, and spots to a pixel
#endif
flat out vec3 frames; // the cell, the next cell, and how far from one to the other

// VALUE_STREAMS has a VALUE for each row of plan/streams.h. Both shaders read it as values.NAME.
#define VALUE(name, word, fallback) flat float name;
out Values { VALUE_STREAMS } values;
#undef VALUE

vec4 floats_at(int texel) {
    return uintBitsToFloat(texelFetch(records, texel));
}

// How many pixels a world unit covers where w is 1.
float pixels_a_unit() {
    return length(vec3(world_to_clip[0].y, world_to_clip[1].y, world_to_clip[2].y)) * screen_pixels.y / 2.0;
}

// Anything thinner than a pixel or two would twinkle as it passes between their centres. So it is
// widened by this factor, and made fainter by as much.
float widening(float pixels) {
    return thinnest / clamp(pixels, 1e-6, thinnest);
}

// `word` is a ScaledColor.
vec4 premultiplied(uint word, float alpha) {
    if (overdraw) return vec4(1.0);
    vec3 color = vec3(uvec3(word, word >> 8, word >> 16) & 0xffu) / 255.0;
    color *= uintBitsToFloat((127u - (word >> 24)) << 23);
    if (linear) color = to_linear(color);
    return vec4(clamp(color * (alpha * values.intensity * gain), 0.0, ceiling), alpha);
}

#ifdef RIBBON

// From one of a segment's ends' two corners to the other: the way in the world, and the change in u.
vec4 across_end(int end) {
    return vec4(floats_at(4 * end + 2).xyz - floats_at(4 * end).xyz,
                floats_at(4 * end + 3).z - floats_at(4 * end + 1).z);
}

void main() {
    vec4 corner = floats_at(2 * gl_VertexID);
    uvec4 rest = texelFetch(records, 2 * gl_VertexID + 1);

    // Inside a tight bend a segment spans only part of the ribbon, or none of it at one end.
    vec4 own = across_end(gl_VertexID >> 1), other = across_end((gl_VertexID >> 1) ^ 1);
    vec4 part = 64.0 * abs(own.w) < abs(other.w) ? other : own;
    vec3 across = part.w != 0.0 ? part.xyz / part.w : vec3(0.0);
    vec3 from_middle = across * (uintBitsToFloat(rest.z) - 0.5);

    float w = (world_to_clip * vec4(corner.xyz - from_middle, 1.0)).w;
    float wider = w > 0.0 ? widening(length(across) * pixels_a_unit() / w) : 1.0;
    gl_Position = world_to_clip * vec4(corner.xyz + from_middle * (wider - 1.0), 1.0);
    // A mote_vertex carries only its intensity, so the other values take their fallbacks.
#define VALUE(name, word, fallback) values.name = uintBitsToFloat(fallback);
    VALUE_STREAMS
    values.intensity = corner.w;
    tint = premultiplied(rest.x, uintBitsToFloat(rest.y) / wider);

    // The spot is scaled by the width and divided again for each fragment, or the texture of a
    // tapering segment would kink along its diagonal.
    float width = max(length(across) * wider, 1e-20);
    vec2 spot = uintBitsToFloat(rest.zw) * 2.0 - 1.0;
    tapered_spot = vec3(spot.x * width, spot.y, width);
    frames = vec3(0.0);
}

#else

// Whatever can show of the dot lies within this many spots of its centre.
float dot_radius() {
    float peak = max(brightest(tint.rgb), tint.a);
    return sqrt(max(1.0 - sqrt(faintest / max(peak, 1e-20)), 0.0));
}

// The least and greatest spots at which anything can show, for a sprite `pixels` wide and high.
vec4 trimmed(vec2 pixels) {
#if defined(DOT)
    return dot_radius() * vec4(-1.0, -1.0, 1.0, 1.0);
#elif defined(IMAGE)
    // Filtering spreads what is visible by a texel and a half of the coarsest mipmap in use.
    vec2 density = texels / max(pixels, 1e-6);
    vec2 spread = 1.5 * max(2.0 * max(density.x, density.y), 1.0) / texels;
    vec2 low = max(visible.xy - spread, 0.0);
    return vec4(low, clamp(visible.zw + spread, low, vec2(1.0))) * 2.0 - 1.0;
#else
    return vec4(-1.0, -1.0, 1.0, 1.0);
#endif
}

vec2 corner_spot(int corner, vec4 bounds) {
    vec2 side = vec2(corner & 1, corner >> 1);
#ifdef DOT
    if (single) return bounds.z * (corner == 2 ? vec2(0.0, 2.0) : vec2(sqrt(3.0) * (side.x * 2.0 - 1.0), -1.0));
#endif
    return mix(bounds.xy, bounds.zw, single ? 2.0 * side : side);
}

// Sets the outputs that come from the record at this texel, for a sprite whose area was widened.
void read_sprite(int texel, float widened) {
#define VALUE(name, word, fallback) values.name = floats_at(texel + word / 4)[word % 4];
    VALUE_STREAMS
    uvec4 words = texelFetch(records, texel + 1);
    tint = premultiplied(words.x, uintBitsToFloat(words.y) / widened);
    float frame = uintBitsToFloat(words.z);
    float cell = floor(frame);
    frames = vec3(cell, cell + 1.0 < grid.x * grid.y ? cell + 1.0 : 0.0, frame - cell);
}

#ifdef ORIENTED

vec2 on_screen(vec4 edge, vec4 centre) {
    return (edge.xy - centre.xy / centre.w * edge.w) / centre.w * screen_pixels / 2.0;
}

void main() {
    int record = single ? gl_VertexID / 3 : gl_VertexID >> 2;
    int texel = record * (SPRITE_TEXELS + 2);
    vec4 centre = world_to_clip * vec4(floats_at(texel).xyz, 1.0);
    vec3 right = floats_at(texel + SPRITE_TEXELS).xyz;
    vec3 up = floats_at(texel + SPRITE_TEXELS + 1).xyz;
    float scale = pixels_a_unit() / max(centre.w, 1e-20);
    vec2 wider = vec2(widening(length(right) * scale), widening(length(up) * scale));
    vec4 right_edge = world_to_clip * vec4(right * wider.x, 0.0);
    vec4 up_edge = world_to_clip * vec4(up * wider.y, 0.0);
    read_sprite(texel, wider.x * wider.y);

    // The size on screen counts as 0 if depth varies so much across the sprite that it means little.
    mat2 seen = mat2(on_screen(right_edge, centre), on_screen(up_edge, centre));
    vec2 pixels = abs(determinant(seen)) / max(vec2(length(seen[1]), length(seen[0])), 1e-6);
    if (!(abs(right_edge.w) + abs(up_edge.w) < 0.1 * centre.w)) pixels = vec2(0.0);
    spot = corner_spot(gl_VertexID - record * (single ? 3 : 4), trimmed(pixels));
    gl_Position = centre + (spot.x * right_edge - spot.y * up_edge) / 2.0;
}

#else

void main() {
    int texel = (single ? gl_VertexID : gl_VertexID >> 2) * SPRITE_TEXELS;
    vec4 place = floats_at(texel); // the centre and the size
    vec4 centre = world_to_clip * vec4(place.xyz, 1.0);
    float pixels = abs(place.w) * pixels_a_unit() / centre.w;
    float wider = widening(pixels);
    pixels *= wider;
    read_sprite(texel, wider * wider);

    vec2 middle = centre.xy / centre.w;
    float width = sign(place.w) * pixels;
    square = vec3((middle + 1.0) * screen_pixels / 2.0, 2.0 / width);
    vec4 bounds = trimmed(vec2(pixels));
    gl_PointSize = max(pixels * max(bounds.z - bounds.x, bounds.w - bounds.y) / 2.0, 1.0);
    vec2 spot = single ? (bounds.xy + bounds.zw) / 2.0 : corner_spot(gl_VertexID & 3, bounds);
    // A point vanishes whole once its centre leaves the screen. Held inside, it still covers its
    // part, as fragments find their spot from where they are. Quads need no clipping this way.
    vec2 position = clamp(middle + vec2(spot.x, -spot.y) * width / screen_pixels, -1.0, 1.0);
    gl_Position = vec4(position, centre.z / centre.w, 1.0);
}

#endif
#endif
