// Downsamples, blurs or upsamples one level of the bloom pyramid. bloom.vert.glsl explains the
// inputs, and picture/bloom.c the filters.

uniform sampler2D source;
uniform sampler2D under; // the background, where that is a picture

AFFINE in vec2 centre;
flat in vec2 texels, texel, reach;
flat in float weight;
flat in vec3 background;

out vec4 color;

// The first step keeps the light that glows. There is no threshold for a particle to flicker
// across: the share rises smoothly with brightness.
vec3 glowing(vec3 light, vec3 ground) {
#ifdef SRGB
    light = max(min(light, 1.0) - ground, 0.0);
    light *= light;
#else
    light = max(finite(light) - ground, 0.0);
#endif
    float peak = brightest(light);
    float compression = 1.0 + peak / 64.0; // so that no lone spark can flood the picture
    return light * (peak / ((peak + 0.5) * compression));
}

// Were the edge repeated instead, a spark would flare up as it left the picture.
vec2 share_inside(vec2 at) {
#ifdef DARK_BORDER
    return clamp(min(at, 1.0 - at) * texels + 0.5, 0.0, 1.0);
#else
    return vec2(1.0);
#endif
}

vec3 tap(sampler2D image, float x, float y) {
    return textureLod(image, vec2(x, y), 0.0).rgb;
}

// The source holds the background rounded, perhaps to half floats.
bool is_background(vec3 light) {
#ifdef SRGB
    vec3 rounding = vec3(1e-5);
#else
    vec3 rounding = background / 1000.0 + 1e-7;
#endif
    return all(lessThan(abs(light - background), rounding));
}

// The taps lie at the corners of a box, and each of its sides has a weight.
vec3 four_taps(sampler2D image, vec2 low, vec2 high, vec2 of_low, vec2 of_high) {
    return (tap(image, low.x, low.y) * of_low.x + tap(image, high.x, low.y) * of_high.x) * of_low.y +
           (tap(image, low.x, high.y) * of_low.x + tap(image, high.x, high.y) * of_high.x) * of_high.y;
}

vec3 corners(sampler2D image) {
    vec2 low = centre - reach, high = centre + reach;
    return four_taps(image, low, high, share_inside(low), share_inside(high)) / 4.0;
}

// The binomial 1 5 10 10 5 1.
vec3 wide_down() {
    vec2 low = centre - reach, high = centre + reach;
    vec2 of_low = 0.1875 * share_inside(low), of_high = 0.1875 * share_inside(high);
    vec2 of_centre = 0.625 * share_inside(centre);
    vec3 row = tap(source, low.x, centre.y) * of_low.x + tap(source, centre.x, centre.y) * of_centre.x +
               tap(source, high.x, centre.y) * of_high.x;
    vec3 column = tap(source, centre.x, low.y) * of_low.y + tap(source, centre.x, high.y) * of_high.y;
    return four_taps(source, low, high, of_low, of_high) + row * of_centre.y + column * of_centre.x;
}

// The blur 1 2 1 of a bilinear enlargement spans four texels, so two taps each way give it exactly.
vec3 wide_up() {
    vec2 share = fract(centre * texels - 0.5), before = centre - share * texel;
    vec2 of_low = (3.0 - 2.0 * share) / 4.0, of_high = 1.0 - of_low;
    vec2 low = before - texel * (1.0 - share) / (4.0 * of_low);
    vec2 high = before + texel * (1.0 + share / (4.0 * of_high));
    return four_taps(source, low, high, of_low, of_high);
}

// The binomial 1 3 3 1 at two places two texels apart, from the six texels that they span.
mat2x3 two_binomials(vec3 a, vec3 b, vec3 c, vec3 d, vec3 e, vec3 f) {
    return mat2x3(a + d + 3.0 * (b + c), c + f + 3.0 * (d + e));
}

mat2x3 column_sums(sampler2D image, float column) {
    float x = centre.x + column * texel.x, y = centre.y, dy = texel.y;
    return two_binomials(tap(image, x, y - 2.5 * dy), tap(image, x, y - 1.5 * dy), tap(image, x, y - 0.5 * dy),
                         tap(image, x, y + 0.5 * dy), tap(image, x, y + 1.5 * dy), tap(image, x, y + 2.5 * dy));
}

// What `corners` would give for each quarter of this texel, from an image that is not filtered.
// It goes down the columns, so that all the rows are on their way from memory at once.
mat4x3 quarter_means(sampler2D image) {
    mat2x3 a = column_sums(image, -2.5), b = column_sums(image, -1.5), c = column_sums(image, -0.5);
    mat2x3 d = column_sums(image, 0.5), e = column_sums(image, 1.5), f = column_sums(image, 2.5);
    mat2x3 lower = two_binomials(a[0], b[0], c[0], d[0], e[0], f[0]);
    mat2x3 upper = two_binomials(a[1], b[1], c[1], d[1], e[1], f[1]);
    return mat4x3(lower[0], lower[1], upper[0], upper[1]) / 64.0;
}

// These two give the light that glows, and an alpha of 1 where the picture has changed. The mean of
// a fine pattern may be the background, so they also look at one of their taps.
vec4 glow_of_quarters() {
    mat4x3 light = quarter_means(source);
#ifdef UNDER
    mat4x3 ground = quarter_means(under);
#else
    mat4x3 ground = mat4x3(background, background, background, background);
#endif
    vec3 sum = vec3(0.0);
    bool is_plain = is_background(tap(source, centre.x + 0.5 * texel.x, centre.y + 0.5 * texel.y));
    for (int i = 0; i < 4; i++) {
        sum += glowing(light[i], ground[i]);
        is_plain = is_background(light[i]) && is_plain;
    }
    return vec4(sum / 4.0, !is_plain);
}

vec4 glow_of_corners() {
    vec3 light = corners(source), one = tap(source, centre.x + reach.x, centre.y + reach.y);
#ifdef UNDER
    vec3 ground = corners(under);
#else
    vec3 ground = background;
#endif
    return vec4(glowing(light, ground), !(is_background(light) && is_background(one)));
}

void main() {
#if defined(QUARTERS)
    color = glow_of_quarters();
#elif defined(FIRST)
    color = glow_of_corners();
#elif defined(WIDE_DOWN)
    color = vec4(wide_down(), 0.0);
#elif defined(WIDE_UP)
    color = vec4(wide_up() * weight, 0.0);
#elif defined(ONE_TAP)
    color = vec4(tap(source, centre.x, centre.y) * weight, 0.0);
#else
    color = vec4(corners(source), 0.0);
#endif
}
