// Makes one corner of a sprite or a ribbon segment from the records of sprites/pack.c.
// A `spot` is a place on a sprite, from (-1, -1) at its top left to (1, 1) at its bottom right.

uniform bool linear, overdraw; // these and `faintest` are DrawPass's
uniform float faintest;

uniform bool single;    // one point or triangle around each sprite, not two triangles that fill it
uniform float thinnest; // in pixels
uniform float gain;     // multiplies light
uniform float ceiling;  // limits light
uniform vec4 visible;   // this and `texels` are Texture's
uniform vec2 texels;
uniform vec2 grid;         // a flipbook's columns and rows
uniform vec2 square_scale; // see pack_square_scale

#if defined(RIBBON)
centroid out vec4 tint;
out vec3 tapered_spot;
#elif defined(ORIENTED)
flat out vec4 tint;
out vec2 spot;
#else
flat out vec4 tint;
flat out vec4 square; // the centre in window pixels, and spots to a pixel each way
#endif
flat out vec3 frames; // see frames_at

// `word` is a ScaledColor.
vec4 premultiplied(uint word, float alpha, float intensity) {
    if (overdraw) return vec4(1.0);
    vec3 color = unpack_color(word);
    if (linear) color = to_linear(color);
    return vec4(clamp(color * (alpha * intensity * gain), 0.0, ceiling), alpha);
}

#ifdef RIBBON

void main() {
    RibbonCorner corner = ribbon_corner(8 * (gl_VertexID >> 2), gl_VertexID & 3, thinnest);
    gl_Position = world_to_clip * vec4(corner.position, 1.0);
    tint = premultiplied(corner.color, corner.alpha, corner.intensity);
    tapered_spot = corner.tapered_spot;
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
    uvec4 words = words_at(texel + 1);
    tint = premultiplied(words.x, uintBitsToFloat(words.y) / widened, uintBitsToFloat(words.w));
    frames = frames_at(uintBitsToFloat(words.z), grid);
}

#ifdef ORIENTED

vec2 on_screen(vec4 edge, vec4 centre) {
    return (edge.xy - centre.xy / centre.w * edge.w) / centre.w * screen_pixels / 2.0;
}

void main() {
    int record = single ? gl_VertexID / 3 : gl_VertexID >> 2;
    int texel = 4 * record;
    vec4 centre = world_to_clip * vec4(floats_at(texel).xyz, 1.0);
    vec3 right = floats_at(texel + 2).xyz;
    vec3 up = floats_at(texel + 3).xyz;
    vec2 facing = vec2(pixels_of(right), pixels_of(up)) / max(centre.w, 1e-20);
    vec2 wider = vec2(widening(facing.x, thinnest), widening(facing.y, thinnest));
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
    int texel = (single ? gl_VertexID : gl_VertexID >> 2) * 2;
    vec4 place = floats_at(texel); // the centre and the size
    vec4 centre = world_to_clip * vec4(place.xyz, 1.0);
    vec2 sides = square_scale * (place.w / centre.w); // in pixels; below 0 where it is mirrored
    vec2 wider = vec2(widening(abs(sides.x), thinnest), widening(abs(sides.y), thinnest));
    sides *= wider;
    read_sprite(texel, wider.x * wider.y);

    vec2 middle = centre.xy / centre.w;
    square = vec4(screen_origin + (middle + 1.0) * screen_pixels / 2.0, 2.0 / sides);
    vec4 bounds = trimmed(abs(sides));
    vec2 shown = abs(sides) * (bounds.zw - bounds.xy) / 2.0;
    gl_PointSize = max(max(shown.x, shown.y), 1.0);
    vec2 spot = single ? (bounds.xy + bounds.zw) / 2.0 : corner_spot(gl_VertexID & 3, bounds);
    // A point vanishes whole once its centre leaves the screen. Held inside, it still covers its
    // part, as fragments find their spot from where they are. Quads need no clipping this way.
    vec2 position = clamp(middle + vec2(spot.x, -spot.y) * sides / screen_pixels, -1.0, 1.0);
    gl_Position = vec4(position, centre.z / centre.w, 1.0);
}

#endif
#endif
