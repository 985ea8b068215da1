// Works out the corners of sprites and ribbons that have no material.
// A `spot` is a place on a sprite, from (-1, -1) at its top left to (1, 1) at its bottom right.

uniform bool linear, overdraw; // these and `faintest` are DrawPass's
uniform float faintest;

// How a batch is drawn.
struct Style {
    bool is_dot, is_image;
    float thinnest; // in pixels
    float gain;     // multiplies light
    float ceiling;  // limits light
    vec4 visible;   // the box of Outlines
    vec2 texels;    // of a cell
    vec2 grid; // a flipbook's columns and rows
    vec2 shortest; // the least width and height of any of its sprites, in pixels; 0 if unknown
    bool is_exact; // no mipmap is read, and a pixel is covered just if its centre is
};

struct Sprite {
    vec3 centre, right, up;
    float size; // of a square
    vec3 color;
    float alpha, frame, intensity;
};

struct Corner {
    vec4 position, tint;
    vec2 spot;
};

#ifdef STREAMED

Sprite sprite_at(int entry) {
    Sprite sprite;
    sprite.centre = stream_vector(STREAM_X, entry);
#ifdef ORIENTED
    sprite.right = stream_vector(STREAM_RIGHT, entry);
    sprite.up = stream_vector(STREAM_UP, entry);
#else
    sprite.size = stream_value(STREAM_SIZE, entry);
#endif
    vec4 color = stream_color(entry);
    sprite.color = color.rgb;
    sprite.alpha = color.a;
    sprite.intensity = stream_intensity(entry);
#ifdef HAS_FRAME
    sprite.frame = stream_value(STREAM_FRAME, entry);
#else
    sprite.frame = 0.0;
#endif
    return sprite;
}

#else

// A square's record has no edges, and nothing reads what is given for them.
Sprite sprite_at(int texel) {
    vec4 place = floats_at(texel);
    uvec4 words = words_at(texel + 1);
    vec3 rest = uintBitsToFloat(words.yzw);
    return Sprite(place.xyz, floats_at(texel + 2).xyz, floats_at(texel + 3).xyz, place.w,
                  unpack_color(words.x), rest.x, rest.y, rest.z);
}

#endif

vec4 premultiplied(Style style, vec3 color, float alpha, float intensity) {
    if (overdraw) return vec4(1.0);
    if (linear) color = to_linear(color);
    return vec4(clamp(color * (alpha * intensity * style.gain), 0.0, style.ceiling), alpha);
}

vec2 spread_of(Style style, vec2 pixels) {
    return style.is_exact ? 0.5 / style.texels : mipmap_spread(style.texels, pixels);
}

// The least and greatest spots at which anything can show, for a sprite `pixels` wide and high.
vec4 trimmed(Style style, vec4 tint, float frame, vec2 pixels) {
    if (style.is_dot) {
        float peak = max(brightest(tint.rgb), tint.a);
        return sqrt(max(1.0 - sqrt(faintest / max(peak, 1e-20)), 0.0)) * vec4(-1.0, -1.0, 1.0, 1.0);
    }
    if (!style.is_image) return vec4(-1.0, -1.0, 1.0, 1.0);
#ifdef CELL_BOXES
    Outline outline = outline_of(frame);
    style.visible = vec4(outline.least.xy, outline.most.xy);
#endif
    return grown_box(style.visible, spread_of(style, pixels)) * 2.0 - 1.0;
}

vec2 octagon_spot(Style style, int vertex, float frame, vec2 pixels) {
    return octagon_corner(outline_of(frame), spread_of(style, pixels), vertex, pixels.x > pixels.y) * 2.0 - 1.0;
}

// If `single`, the corner is of one triangle around the bounds, and not of two that fill them.
vec2 corner_spot(Style style, int corner, vec4 bounds, bool single) {
    vec2 side = vec2(corner & 1, corner >> 1);
    if (style.is_dot && single)
        return bounds.z * (corner == 2 ? vec2(0.0, 2.0) : vec2(sqrt(3.0) * (side.x * 2.0 - 1.0), -1.0));
    return mix(bounds.xy, bounds.zw, single ? 2.0 * side : side);
}

vec2 on_screen(vec4 edge, vec4 centre) {
    return (edge.xy - centre.xy / centre.w * edge.w) / centre.w * screen_pixels / 2.0;
}

Corner oriented_corner(Style style, Sprite sprite, int number, bool single) {
    vec4 centre = world_to_clip * vec4(sprite.centre, 1.0);
    vec2 facing = vec2(pixels_of(sprite.right), pixels_of(sprite.up)) / max(centre.w, 1e-20);
    vec2 wider = vec2(widening(facing.x, style.thinnest), widening(facing.y, style.thinnest));
    vec4 right = world_to_clip * vec4(sprite.right * wider.x, 0.0);
    vec4 up = world_to_clip * vec4(sprite.up * wider.y, 0.0);
    vec4 tint = premultiplied(style, sprite.color, sprite.alpha / (wider.x * wider.y), sprite.intensity);

    // The size at the centre means little if depth varies much across the sprite.
    mat2 seen = mat2(on_screen(right, centre), on_screen(up, centre));
    vec2 pixels = abs(determinant(seen)) / max(vec2(length(seen[1]), length(seen[0])), 1e-6);
    if (!(abs(right.w) + abs(up.w) < 0.1 * centre.w)) pixels = vec2(0.0);
    pixels = max(pixels, style.shortest);
#ifdef OCTAGONS
    vec2 spot = octagon_spot(style, number, sprite.frame, pixels);
#else
    vec2 spot = corner_spot(style, number, trimmed(style, tint, sprite.frame, pixels), single);
#endif
    return Corner(centre + (spot.x * right - spot.y * up) / 2.0, tint, spot);
}
