// Reads a corner of a ribbon's segment: from its record, or from the points of a strip.

struct RibbonCorner {
    vec3 position;     // once a thin ribbon has been widened
    vec3 across;       // from the ribbon's one edge to its other
    vec3 tapered_spot; // the spot's x times the width, its y, and that width
    vec3 color;
    float alpha, intensity;
};

RibbonCorner widened_corner(vec3 position, vec3 across, vec2 uv, vec4 color, float intensity, float thinnest) {
    vec3 from_middle = across * (uv.x - 0.5);
    float w = (world_to_clip * vec4(position - from_middle, 1.0)).w;
    float wider = w > 0.0 ? widening(pixels_of(across) / w, thinnest) : 1.0;

    // The spot is scaled by the width and divided again for each fragment, or the texture of a
    // tapering segment would kink along its diagonal.
    float width = max(length(across) * wider, 1e-20);
    vec2 spot = uv * 2.0 - 1.0;
    return RibbonCorner(position + from_middle * (wider - 1.0), across,
                        vec3(spot.x * width, spot.y, width), color.rgb, color.a / wider, intensity);
}

#ifdef STREAMED

// `segment` is the number of its first point, and `number` is from 0 to 3.
RibbonCorner ribbon_corner(int segment, int number, float thinnest) {
    int point = segment + (number >> 1);
    vec3 across = stream_vector(STREAM_RIGHT, point);
    vec2 uv = vec2(number & 1, abs(stream_value(STREAM_ALONG, point)));
    return widened_corner(stream_vector(STREAM_X, point) + across * (uv.x - 0.5), across, uv,
                          stream_color(point), stream_intensity(point), thinnest);
}

#else

// From one of a segment's ends' two corners to the other: the way in the world, and the change in u.
vec4 across_end(int texel) {
    return vec4(floats_at(texel + 2).xyz - floats_at(texel).xyz,
                floats_at(texel + 3).z - floats_at(texel + 1).z);
}

// `segment` is the first texel of the segment's record, which has two for each corner.
RibbonCorner ribbon_corner(int segment, int number, float thinnest) {
    vec4 corner = floats_at(segment + 2 * number);
    uvec4 rest = words_at(segment + 2 * number + 1);

    // Inside a tight bend a segment spans only part of the ribbon, or none of it at one end.
    int end = 2 * (number & 2);
    vec4 own = across_end(segment + end), other = across_end(segment + (end ^ 4));
    vec4 part = 64.0 * abs(own.w) < abs(other.w) ? other : own;
    vec3 across = part.w != 0.0 ? part.xyz / part.w : vec3(0.0);
    return widened_corner(corner.xyz, across, uintBitsToFloat(rest.zw),
                          vec4(unpack_color(rest.x), uintBitsToFloat(rest.y)), corner.w, thinnest);
}

#endif
