// Reads the copy of the host's picture.

uniform sampler2D host_colors;
uniform bool host_decodes; // its format is sRGB, so that a fetch gives linear light

// As sRGB values.
vec4 host_color_at(ivec2 pixel) {
    vec4 color = clamp(texelFetch(host_colors, pixel, 0), 0.0, 1.0);
    return vec4(host_decodes ? unit_to_srgb(color.rgb) : color.rgb, color.a);
}
