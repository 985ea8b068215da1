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

#ifdef STREAMED
// The texels are single words, of a batch's arrays in the order of records_upload_streams.
uniform ivec2 stream_places; // where the first starts, and how far on each next one is
const int STREAM_X = 0, STREAM_COLOR = 3, STREAM_SIZE = 4, STREAM_ALONG = 4, STREAM_ALPHA = 5,
          STREAM_RIGHT = 6, STREAM_UP = 9, STREAM_INTENSITY = 12, STREAM_FRAME = 13, STREAM_RGB = 14;

uint stream_word(int stream, int entry) {
    return words_at(stream_places.x + stream * stream_places.y + entry).x;
}

float stream_value(int stream, int entry) {
    return uintBitsToFloat(stream_word(stream, entry));
}

vec3 stream_vector(int stream, int entry) {
    return vec3(stream_value(stream, entry), stream_value(stream + 1, entry), stream_value(stream + 2, entry));
}

vec4 stream_color(int entry) {
    uint word = stream_word(STREAM_COLOR, entry);
    vec4 color = vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 0xffu) / 255.0;
#ifdef HAS_RGB
    color.rgb = stream_vector(STREAM_RGB, entry);
#endif
#ifdef HAS_ALPHA
    color.a = stream_value(STREAM_ALPHA, entry);
#endif
    return color;
}

float stream_intensity(int entry) {
#ifdef HAS_INTENSITY
    return stream_value(STREAM_INTENSITY, entry);
#else
    return 1.0;
#endif
}
#endif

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
