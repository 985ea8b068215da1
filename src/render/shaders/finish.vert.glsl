// Covers the target for finish.frag.glsl, and hands on the numbers that every pixel needs. In
// software, a fragment pays far more for a uniform than for a flat input.

uniform vec2 picture_pixels, blended_pixels, glow_extent;
uniform float bloom, lowest_knee;

AFFINE out vec2 uv, position;
flat out vec2 blended_texel, glow_scale;
flat out float glow_gain, backdrop_knee;

void main() {
    uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    position = uv * picture_pixels;
    blended_texel = 1.0 / blended_pixels;
    glow_scale = glow_extent;
    glow_gain = bloom;
    backdrop_knee = lowest_knee;
}
