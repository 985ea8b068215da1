// Reads a corner of a ribbon's segment, which sprites/pack.c packs as two texels.

struct RibbonCorner {
    vec3 position;     // once a thin ribbon has been widened
    vec3 across;       // from the ribbon's one edge to its other
    vec3 tapered_spot; // the spot's x times the width, its y, and that width
    uint color;        // a ScaledColor
    float alpha, intensity;
};

// From one of a segment's ends' two corners to the other: the way in the world, and the change in u.
vec4 across_end(int texel) {
    return vec4(floats_at(texel + 2).xyz - floats_at(texel).xyz,
                floats_at(texel + 3).z - floats_at(texel + 1).z);
}

// `segment` is the first texel of the segment's record, and `number` is from 0 to 3.
RibbonCorner ribbon_corner(int segment, int number, float thinnest) {
    vec4 corner = floats_at(segment + 2 * number);
    uvec4 rest = words_at(segment + 2 * number + 1);

    // Inside a tight bend a segment spans only part of the ribbon, or none of it at one end.
    int end = 2 * (number & 2);
    vec4 own = across_end(segment + end), other = across_end(segment + (end ^ 4));
    vec4 part = 64.0 * abs(own.w) < abs(other.w) ? other : own;
    vec3 across = part.w != 0.0 ? part.xyz / part.w : vec3(0.0);
    vec3 from_middle = across * (uintBitsToFloat(rest.z) - 0.5);

    float w = (world_to_clip * vec4(corner.xyz - from_middle, 1.0)).w;
    float wider = w > 0.0 ? widening(pixels_of(across) / w, thinnest) : 1.0;

    // The spot is scaled by the width and divided again for each fragment, or the texture of a
    // tapering segment would kink along its diagonal.
    float width = max(length(across) * wider, 1e-20);
    vec2 spot = uintBitsToFloat(rest.zw) * 2.0 - 1.0;
    return RibbonCorner(corner.xyz + from_middle * (wider - 1.0), across,
                        vec3(spot.x * width, spot.y, width), rest.x,
                        uintBitsToFloat(rest.y) / wider, corner.w);
}
