// Makes one corner of a sprite or a ribbon's segment, in a run that has one style.

uniform float thinnest, gain, ceiling; // these are Style's
uniform vec4 visible;
uniform vec2 texels, grid, shortest;
uniform bool is_exact;
uniform vec2 square_scale; // see DrawState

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

// SINGLE is one point or triangle around each sprite, in place of two triangles that fill it.
#ifdef SINGLE
const bool single = true;
#else
const bool single = false;
#endif

#if defined(OCTAGONS)
const int VERTICES = OCTAGON_VERTICES; // of each sprite
#elif defined(ORIENTED)
const int VERTICES = single ? 3 : 4;
#else
const int VERTICES = single ? 1 : 4;
#endif

const vec4 NOWHERE = vec4(0.0, 0.0, 2.0, 1.0); // it is clipped

Style run_style() {
    Style style = Style(false, false, thinnest, gain, ceiling, visible, texels, grid, shortest, is_exact && !single);
#if defined(DOT)
    style.is_dot = true;
#elif defined(IMAGE)
    style.is_image = true;
#endif
    return style;
}

// What sprite_at or ribbon_corner takes, for an entry whose record would have so many texels.
int address_of(int entry, int record_texels) {
#ifdef STREAMED
    return entry;
#else
    return entry * record_texels;
#endif
}

#if defined(RIBBON)

void main() {
    RibbonCorner corner = ribbon_corner(address_of(gl_VertexID >> 2, 8), gl_VertexID & 3, thinnest);
    gl_Position = world_to_clip * vec4(corner.position, 1.0);
#ifdef STREAMED
    if (stream_value(STREAM_ALONG, gl_VertexID >> 2) < 0.0) gl_Position = NOWHERE;
#endif
    tint = premultiplied(run_style(), corner.color, corner.alpha, corner.intensity);
    tapered_spot = corner.tapered_spot;
    frames = vec3(0.0);
}

#elif defined(ORIENTED)

void main() {
    int entry = int(uint(gl_VertexID) / uint(VERTICES));
    Sprite sprite = sprite_at(address_of(entry, 4));
    Corner corner = oriented_corner(run_style(), sprite, gl_VertexID - entry * VERTICES, single);
    gl_Position = corner.position;
    tint = corner.tint;
    spot = corner.spot;
    frames = frames_at(sprite.frame, grid);
}

#else

void main() {
    Style style = run_style();
    int entry = int(uint(gl_VertexID) / uint(VERTICES)), vertex = gl_VertexID - entry * VERTICES;
    Sprite sprite = sprite_at(address_of(entry, 2));
    vec4 centre = world_to_clip * vec4(sprite.centre, 1.0);
    vec2 sides = square_scale * (sprite.size / centre.w); // in pixels; below 0 where it is mirrored
    vec2 wider = vec2(widening(abs(sides.x), thinnest), widening(abs(sides.y), thinnest));
    sides *= wider;
    tint = premultiplied(style, sprite.color, sprite.alpha / (wider.x * wider.y), sprite.intensity);
    frames = frames_at(sprite.frame, grid);

    vec2 middle = centre.xy / centre.w;
    square = vec4(screen_origin + (middle + 1.0) * screen_pixels / 2.0, 2.0 / sides);
#ifdef OCTAGONS
    vec2 spot = octagon_spot(style, vertex, sprite.frame, abs(sides));
    vec2 position = middle + vec2(spot.x, -spot.y) * sides / screen_pixels;
#else
    vec4 bounds = trimmed(style, tint, sprite.frame, abs(sides));
    vec2 shown = abs(sides) * (bounds.zw - bounds.xy) / 2.0;
    gl_PointSize = max(max(shown.x, shown.y), 1.0);
    vec2 spot = single ? (bounds.xy + bounds.zw) / 2.0 : corner_spot(style, vertex, bounds, false);
    // A point vanishes whole once its centre leaves the screen. Held inside, it still covers its
    // part, as fragments find their spot from where they are. Quads need no clipping this way.
    vec2 position = clamp(middle + vec2(spot.x, -spot.y) * sides / screen_pixels, -1.0, 1.0);
#endif
    gl_Position = vec4(position, centre.z / centre.w, 1.0);
#ifdef STREAMED
    bool is_seen = centre.w > 0.0 && all(lessThan(abs(middle), 1.0 + abs(sides) / screen_pixels));
    if (!is_seen) gl_Position = NOWHERE;
#endif
}

#endif
