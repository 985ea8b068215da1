// Covers a pixel by its distance to the shape's edge, or by the atlas for a glyph.

uniform sampler2D glyph_atlas;

in vec2 local;
flat in vec4 form;
flat in vec4 tint;
flat in int shape;

out vec4 pixel;

// form.z is the corners' radius; form.w is the width of the outline, or 0 to fill.
float box_coverage() {
    vec2 outside = abs(local) - form.xy + form.z;
    float distance = length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - form.z;
    float hollow = form.w > 0.0 ? clamp(0.5 - distance - form.w, 0.0, 1.0) : 0.0;
    return clamp(0.5 - distance, 0.0, 1.0) - hollow;
}

// The triangle points along its width.
float triangle_coverage() {
    vec2 normal = normalize(vec2(form.y, 2.0 * form.x));
    float side = dot(vec2(local.x - form.x, abs(local.y)), normal);
    return clamp(0.5 - max(side, -local.x - form.x), 0.0, 1.0);
}

// form.zw is the glyph's place in the atlas. Light strokes on a dark background look thin when
// they are blended as sRGB, so partial coverage is lifted.
float glyph_coverage() {
    float coverage = texelFetch(glyph_atlas, ivec2(form.zw + local + form.xy), 0).r;
    return coverage * (1.35 - 0.35 * coverage);
}

void main() {
    float coverage = shape == GLYPH      ? glyph_coverage()
                     : shape == TRIANGLE ? triangle_coverage()
                                         : box_coverage();
    pixel = vec4(tint.rgb, 1.0) * (tint.a * coverage);
}
