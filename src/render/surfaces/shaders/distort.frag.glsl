// Moves what has been drawn by the sum of the distortions over each pixel.

uniform sampler2D shifts, backdrop; // unfiltered
uniform vec2 texel;
uniform vec4 viewport_bounds; // the least and greatest centres of the viewport's pixels

out vec4 color;

// In software, texelFetch costs three times as much as this.
vec4 fetch(sampler2D image, vec2 centre) {
    return textureLod(image, centre * texel, 0.0);
}

void main() {
    vec2 shift = fetch(shifts, gl_FragCoord.xy).xy;
    if (!(dot(shift, shift) > 1e-4)) discard;

    // Filtering is done here, since OpenGL ES cannot filter full floats.
    vec2 from = clamp(gl_FragCoord.xy - shift, viewport_bounds.xy, viewport_bounds.zw) - 0.5;
    vec2 low = floor(from) + 0.5, high = min(low + 1.0, viewport_bounds.zw), share = fract(from);
    vec4 below = mix(fetch(backdrop, low), fetch(backdrop, vec2(high.x, low.y)), share.x);
    vec4 above = mix(fetch(backdrop, vec2(low.x, high.y)), fetch(backdrop, high), share.x);
    color = mix(below, above, share.y);
}
