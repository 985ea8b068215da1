// Gives the colour of a sprite or a ribbon, multiplied by its alpha. sprite.vert.glsl explains the
// inputs, and textures/texture.h the variants GATHERED, PAIRED and WHOLE_SHEET.

uniform sampler2DArray image;
uniform vec2 texels;
uniform vec2 grid;
uniform float mipmap_bias; // for ES, whose samplers have none

#if defined(RIBBON)
centroid in vec4 tint;
in vec3 tapered_spot;
#elif defined(ORIENTED)
flat in vec4 tint;
in vec2 spot;
#else
flat in vec4 tint;
flat in vec4 square;
#endif
flat in vec3 frames;

out vec4 color;

vec4 cell_at(vec2 uv, float cell) {
#if defined(GATHERED)
    vec2 place = clamp(uv, 0.0, 1.0) * texels + 0.5;
    vec4 four = texelFetch(image, ivec3(place, 0), 0);
    vec2 two = mix(four.xy, four.zw, fract(place.y));
    return vec4(mix(two.x, two.y, fract(place.x)));
#elif defined(WHOLE_SHEET)
    float row = floor((cell + 0.5) / grid.x);
    vec2 inset = min(0.5 / texels, 0.5);
    uv = (vec2(cell - row * grid.x, row) + clamp(uv, inset, 1.0 - inset)) / grid;
    cell = 0.0;
#endif
#ifdef GL_ES
    return texture(image, vec3(uv, cell), mipmap_bias);
#else
    return texture(image, vec3(uv, cell));
#endif
}

void main() {
#if defined(RIBBON)
    vec2 spot = vec2(tapered_spot.x / tapered_spot.z, tapered_spot.y);
#elif !defined(ORIENTED)
    vec2 spot = vec2(gl_FragCoord.x - square.x, square.y - gl_FragCoord.y) * square.zw;
#endif

#if defined(DOT)
    float alpha = dot_alpha(spot);
#ifdef EMISSIVE
    alpha = dot_as_light(alpha);
#endif
    color = tint * alpha;
#elif defined(IMAGE)
    vec2 uv = spot * 0.5 + 0.5;
    vec4 texel = cell_at(uv, frames.x);
#if defined(PAIRED) && defined(TWO_FRAMES)
    texel = mix(texel.xz, texel.yw, frames.z).xxxy;
#elif defined(PAIRED)
    texel = texel.xxxz;
#elif defined(TWO_FRAMES)
    texel = mix(texel, cell_at(uv, frames.y), frames.z);
#endif
    color = tint * texel;
#ifdef SINGLE
    if (max(abs(spot.x), abs(spot.y)) > 1.0) color = vec4(0.0);
#endif
#else
    color = tint;
#endif

#ifdef MULTIPLY
    color = as_multiplier(color);
#endif
#ifdef CLAMPED
    color = min(color, 1.0); // as a fixed-point target would
#endif
}
