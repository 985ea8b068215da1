// Colour functions for any shader.

vec3 to_linear(vec3 value) {
    return mix(value / 12.92, pow((value + 0.055) / 1.055, vec3(2.4)), greaterThan(value, vec3(0.04045)));
}

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// A half-float target overflows to infinity, and blending over that can give NaN.
vec3 finite(vec3 light) {
    return mix(vec3(65504.0), light, lessThan(light, vec3(65504.0)));
}
