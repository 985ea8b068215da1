// Holds a pixel to a palette. picture/palette_table.c makes the table.

uniform sampler2D palette; // a column for each colour: in sRGB, and then in Oklab
uniform int palette_count;
uniform bool dithers;

// Distances in Oklab follow how different two colours look.
vec3 to_oklab(vec3 color) {
    const mat3 to_cones = mat3(0.4122214708, 0.5363325363, 0.0514459929,
                               0.2119034982, 0.6806995451, 0.1073969566,
                               0.0883024619, 0.2817188376, 0.6299787005);
    const mat3 to_lab = mat3(0.2104542553, 0.7936177850, -0.0040720468,
                             1.9779984951, -2.4285922050, 0.4505937099,
                             0.0259040371, 0.7827717662, -0.8086757660);
    return pow(max(to_linear(color) * to_cones, 1e-20), vec3(1.0 / 3.0)) * to_lab;
}

vec3 entry_lab(int entry) {
    return texelFetch(palette, ivec2(entry, 1), 0).rgb;
}

vec4 entry_color(int entry) {
    return vec4(texelFetch(palette, ivec2(entry, 0), 0).rgb, 1.0);
}

int nearest_entry(vec3 lab) {
    int nearest = 0;
    float least = 1e9;
    for (int entry = 0; entry < palette_count; entry++) {
        vec3 miss = entry_lab(entry) - lab;
        if (dot(miss, miss) >= least) continue;
        least = dot(miss, miss);
        nearest = entry;
    }
    return nearest;
}

// Picks the nearest entry, or the partner whose mixture with it comes closest. A mixture pays for
// its grain, so that neighbours in a ramp are preferred to colours that are far apart.
int dithered_entry(vec3 lab, int nearest, float threshold) {
    const float grain_weight = 0.1;
    vec3 base = entry_lab(nearest), wanted = lab - base;
    int partner = nearest;
    float least = dot(wanted, wanted), partner_share = 0.0;
    for (int entry = 0; entry < palette_count; entry++) {
        vec3 way = entry_lab(entry) - base;
        float share = clamp(dot(wanted, way) / max(dot(way, way), 1e-12), 0.0, 1.0);
        vec3 miss = wanted - share * way;
        float cost = dot(miss, miss) + grain_weight * share * (1.0 - share) * dot(way, way);
        if (cost >= least) continue;
        least = cost;
        partner = entry;
        partner_share = share;
    }
    // The later entry always takes the low thresholds, or the pattern would flip at half way.
    return (partner > nearest ? threshold : 1.0 - threshold) < partner_share ? partner : nearest;
}

// Bayer's 4x4 matrix, as the middles of 16 equal steps from 0 to 1.
float ordered_threshold(ivec2 pixel) {
    int odd = pixel.x ^ pixel.y;
    int rank = (odd & 1) << 3 | (pixel.y & 1) << 2 | (odd & 2) | (pixel.y & 2) >> 1;
    return (float(rank) + 0.5) / 16.0;
}

// An alpha of one half counts as opaque however it has been rounded.
const float HALF_COVERED = 0.497;

// `pixel` is sRGB, multiplied by its coverage, with any light added. Light covers twice as much as
// it is bright: so a glow goes down through the palette's darker colours as it fades to half, and
// ends at a quarter.
float covered_share(vec4 pixel) {
    return min(pixel.a + 2.0 * max(brightest(pixel.rgb) - pixel.a, 0.0), 1.0);
}

// For such a pixel, an opaque entry, or else all 0.
vec4 held_to_palette(vec4 pixel, ivec2 place) {
    float coverage = covered_share(pixel);
    float threshold = dithers ? ordered_threshold(place) : HALF_COVERED;
    if (coverage < threshold) return vec4(0.0);
    vec3 lab = to_oklab(clamp(pixel.rgb / coverage, 0.0, 1.0));
    int entry = nearest_entry(lab);
    // The pixels that are left have only the thresholds below the coverage.
    if (dithers) entry = dithered_entry(lab, entry, threshold / coverage);
    return entry_color(entry);
}
