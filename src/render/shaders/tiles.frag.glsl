// Tells whether one tile is quiet, as picture/tiles.h describes.

uniform sampler2D changes, glow;
uniform float change_texels, glow_texels; // across a tile
uniform float most_glow;

out vec4 color;

// No texel of the tile, or within `margin` of it, is above this. Each tap is the mean of four.
vec4 bound_of(sampler2D image, float texels, float margin) {
    vec2 tile = floor(gl_FragCoord.xy), size = vec2(textureSize(image, 0));
    vec2 first = floor(tile * texels) - margin + 1.0;
    int taps = int(ceil(texels / 2.0) + margin);
    vec4 most = vec4(0.0);
    for (int y = 0; y < taps; y++) {
        for (int x = 0; x < taps; x++)
            most = max(most, textureLod(image, (first + 2.0 * vec2(x, y)) / size, 0.0));
    }
    return 4.0 * most;
}

// The glow is filtered, so a tile reads a little of it from outside.
void main() {
    bool is_unchanged = bound_of(changes, change_texels, 0.0).a < 0.5;
    color = vec4(is_unchanged && brightest(bound_of(glow, glow_texels, 1.0).rgb) <= most_glow);
}
