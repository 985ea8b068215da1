// Lays the host's picture and depth into a target, for effects to be drawn over.

uniform sampler2D host_depth;
uniform vec4 viewport_bounds; // the least and greatest centres of the host's pixels
uniform float pixel_size;     // the host's pixels each way to one of ours

out vec4 color;

void main() {
    ivec2 pixel = ivec2(min(viewport_bounds.xy - 0.5 + gl_FragCoord.xy * pixel_size, viewport_bounds.zw));
    color = vec4(0.0);
#ifdef COLORS
    color = host_color_at(pixel);
#endif
#ifdef LINEAR
    color.rgb = unit_to_linear(color.rgb);
#endif
#ifdef DEPTH
    gl_FragDepth = texelFetch(host_depth, pixel, 0).r;
#endif
}
