// Moves what has been drawn by the sum of the distortions over each pixel.

uniform sampler2D shifts, backdrop;
uniform vec4 viewport_bounds; // the least and greatest centres of the viewport's pixels

out vec4 color;

void main() {
    vec2 shift = texelFetch(shifts, ivec2(gl_FragCoord.xy), 0).xy;
    if (!(dot(shift, shift) > 1e-4)) discard;

    // Filtering is done here, since OpenGL ES cannot filter full floats.
    vec2 from = clamp(gl_FragCoord.xy - shift, viewport_bounds.xy, viewport_bounds.zw) - 0.5;
    ivec2 low = ivec2(from), high = min(low + 1, ivec2(viewport_bounds.zw));
    vec2 share = fract(from);
    vec4 below = mix(texelFetch(backdrop, low, 0), texelFetch(backdrop, ivec2(high.x, low.y), 0), share.x);
    vec4 above = mix(texelFetch(backdrop, ivec2(low.x, high.y), 0), texelFetch(backdrop, high, 0), share.x);
    color = mix(below, above, share.y);
}
