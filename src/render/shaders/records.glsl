// What a vertex shader needs to read records and to size them on screen. records_set_uniforms sets
// these uniforms.

uniform mat4 world_to_clip;
uniform mat3 world_to_pixels;
uniform vec2 screen_pixels, screen_origin; // the viewport's

#ifdef GL_ES
uniform usampler2D records;

uvec4 words_at(int texel) {
    return texelFetch(records, ivec2(texel & 1023, texel >> 10), 0);
}
#else
uniform usamplerBuffer records;

uvec4 words_at(int texel) {
    return texelFetch(records, texel);
}
#endif

vec4 floats_at(int texel) {
    return uintBitsToFloat(words_at(texel));
}

// How many pixels an edge in the world would span if it faced the camera, where w is 1.
float pixels_of(vec3 edge) {
    return length(world_to_pixels * edge);
}

// The same for a world unit of no particular direction.
float pixels_a_unit() {
    return length(transpose(world_to_pixels)[2]);
}

// Anything thinner than a pixel or two would twinkle as it passes between their centres. So it is
// widened by this factor, to `thinnest` pixels, and made fainter by as much.
float widening(float pixels, float thinnest) {
    return thinnest / clamp(pixels, 1e-6, thinnest);
}

// The sRGB values of a ScaledColor of sprites/pack.c.
vec3 unpack_color(uint word) {
    vec3 bytes = vec3(uvec3(word, word >> 8, word >> 16) & 0xffu);
    return bytes / 255.0 * uintBitsToFloat((127u - (word >> 24)) << 23);
}

// A flipbook's cell, the next cell, and how far a frame is from one to the other.
vec3 frames_at(float frame, vec2 grid) {
    float cell = floor(frame);
    return vec3(cell, cell + 1.0 < grid.x * grid.y ? cell + 1.0 : 0.0, frame - cell);
}
