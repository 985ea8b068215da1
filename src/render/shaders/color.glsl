// Colour functions for any shader.

vec3 to_linear(vec3 value) {
    return mix(value / 12.92, pow((value + 0.055) / 1.055, vec3(2.4)), greaterThan(value, vec3(0.04045)));
}

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

// The same two for values up to 1, within 1/70 of a level. They are polynomials in a root, fitted
// at Chebyshev's nodes, since in software pow costs as much as a texture does.
vec3 unit_to_linear(vec3 value) {
    vec3 base = value * (1.0 / 1.055) + 0.055 / 1.055, root = sqrt(base), square = base * base;
    vec3 even = 0.04484653 - 0.52315421 * base - 0.08015581 * square;
    vec3 curve = square * (even + root * (1.2547193 + 0.30374419 * base));
    return mix(value * (1.0 / 12.92), curve, greaterThan(value, vec3(0.04045)));
}

vec3 unit_to_srgb(vec3 light) {
    vec3 root = sqrt(light);
    vec3 even = -0.06526901 + 1.10734036 * root + 0.0740153 * light;
    vec3 curve = even + sqrt(root) * (0.20156167 - 0.31764833 * root);
    return mix(light * 12.92, curve, greaterThan(light, vec3(0.0031308)));
}

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// The built-in dot, which has a radius of 1.
float dot_alpha(vec2 spot) {
    float inside = max(1.0 - dot(spot, spot), 0.0);
    return inside * inside;
}

// Its alpha as linear light, within 0.008.
float dot_as_light(float alpha) {
    return alpha * alpha * (0.75 + 0.25 * alpha);
}

// What a multiplying blend's colour, which holds its alpha, multiplies the target by. A transparent
// picture can only keep how much that darkens, as coverage.
vec4 as_multiplier(vec4 color) {
    vec3 factor = 1.0 - color.a + color.rgb;
    return vec4(factor, max(1.0 - dot(factor, vec3(0.2126, 0.7152, 0.0722)), 0.0));
}

// A half-float target overflows to infinity, and blending over that can give NaN.
vec3 finite(vec3 light) {
    return mix(vec3(65504.0), light, lessThan(light, vec3(65504.0)));
}
