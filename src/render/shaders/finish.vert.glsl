// Covers the target for finish.frag.glsl, and hands on the numbers that every pixel needs. In
// software, a fragment pays far more for a uniform than for a flat input.

uniform ivec2 origin; // of the viewport
uniform vec2 picture_pixels, blended_pixels, glow_extent;
uniform float bloom, lowest_knee;
uniform vec3 backdrop;
uniform sampler2D tiles; // the map of picture/tiles.h
uniform float tile_pixels;

flat out vec2 corner, picture_texel, blended_texel, glow_scale;
flat out float glow_gain, backdrop_knee;
flat out vec3 backdrop_color;

// A point, unlike two triangles, has no diagonal whose pixels are shaded twice. One that would
// reach past the viewport is moved in, so the quiet ones must be drawn first.
void cover_tile() {
    int columns = textureSize(tiles, 0).x;
    ivec2 tile = ivec2(gl_VertexID % columns, gl_VertexID / columns);
    vec2 centre = min(vec2(tile + 1) * tile_pixels, picture_pixels) - tile_pixels / 2.0;
    bool is_passed_over = texelFetch(tiles, tile, 0).r > 0.5;
#ifdef QUIET
    is_passed_over = !is_passed_over;
#endif
    gl_Position = vec4(centre / picture_pixels * 2.0 - 1.0, is_passed_over ? 2.0 : 0.0, 1.0);
    gl_PointSize = tile_pixels;
}

void main() {
#ifdef TILED
    cover_tile();
#else
    gl_Position = vec4(4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0, 0.0, 1.0);
#endif
    corner = vec2(origin);
    picture_texel = 1.0 / picture_pixels;
    blended_texel = 1.0 / blended_pixels;
    glow_scale = glow_extent;
    glow_gain = bloom;
    backdrop_knee = lowest_knee;
    backdrop_color = backdrop;
}
