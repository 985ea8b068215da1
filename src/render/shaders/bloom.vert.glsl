// Covers a level of the bloom pyramid, and hands on what bloom.frag.glsl needs. In software, a
// fragment pays far more for a uniform than for a flat input.

uniform vec2 covered_texels; // of the source, that the target spans
uniform vec2 source_texels;
uniform float tap_reach, source_weight;
uniform vec3 source_background;

AFFINE out vec2 centre; // in the source, from 0 to 1
flat out vec2 texels, texel;
flat out vec2 reach; // from the centre to the outer taps
flat out float weight;
flat out vec3 background; // as the source holds it

void main() {
    vec2 uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    texels = source_texels;
    texel = 1.0 / source_texels;
    centre = uv * covered_texels * texel;
    reach = tap_reach * texel;
    weight = source_weight;
    background = source_background;
}
