// Downsamples or upsamples one level of the bloom pyramid.

uniform sampler2D source;
uniform vec2 source_texels;
uniform vec2 scale; // from our texture coordinates to the source's
uniform vec2 reach; // from the centre to each tap
uniform float weight;
uniform float middle; // of nine taps: the weight of the middle one of each row and column
uniform vec3 background; // as the source holds it
uniform sampler2D under; // the background, where that is a picture

AFFINE in vec2 uv;
out vec4 color;

// The first step keeps the light that glows. There is no threshold for a particle to flicker
// across: the share rises smoothly with brightness.
vec3 glowing(vec3 light, vec3 background) {
#ifdef SRGB
    light = max(min(light, 1.0) - background, 0.0);
    light *= light;
#else
    light = max(finite(light) - background, 0.0);
#endif
    float peak = brightest(light);
    float compression = 1.0 + peak / 64.0; // so that no lone spark can flood the picture
    return light * (peak / ((peak + 0.5) * compression));
}

vec3 tap(float x, float y) {
    vec2 at = uv * scale + reach * vec2(x, y);
    vec3 light = textureLod(source, at, 0.0).rgb;
#ifdef DARK_BORDER
    // Were the edge repeated instead, a spark would flare up as it left the picture.
    vec2 inside = clamp(min(at, 1.0 - at) * source_texels + 0.5, 0.0, 1.0);
    light *= inside.x * inside.y;
#endif
    return light;
}

void main() {
    vec3 corners = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
    vec3 edges = tap(-1.0, 0.0) + tap(1.0, 0.0) + tap(0.0, -1.0) + tap(0.0, 1.0);
#if defined(NINE_TAPS)
    float side = (1.0 - middle) / 2.0;
    vec3 mean = corners * (side * side) + edges * (side * middle) + tap(0.0, 0.0) * (middle * middle);
#elif defined(DIAMOND)
    vec3 mean = edges / 4.0;
#else
    vec3 mean = corners / 4.0;
#endif
#if defined(UNDER)
    vec2 at = uv * scale, slant = vec2(reach.x, -reach.y);
    vec4 sum = textureLod(under, at - reach, 0.0) + textureLod(under, at + slant, 0.0) +
               textureLod(under, at - slant, 0.0) + textureLod(under, at + reach, 0.0);
    mean = glowing(mean, sum.rgb / 4.0);
#elif defined(FIRST)
    mean = glowing(mean, background);
#endif
    color = vec4(mean * weight, 0.0);
}
