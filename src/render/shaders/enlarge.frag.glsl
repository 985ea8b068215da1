// Shows the grid of pixel art in its area of the target, with no smoothing.

uniform sampler2D grid;
uniform vec4 area;    // its lower left corner and its size, in the target's pixels
uniform bool encodes; // the target takes linear light, and stores it as sRGB

out vec4 color;

void main() {
    vec2 place = (gl_FragCoord.xy - area.xy) * vec2(textureSize(grid, 0)) / area.zw;
    if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(ivec2(place), textureSize(grid, 0)))) discard;
    color = texelFetch(grid, ivec2(place), 0);
    if (encodes) color.rgb = to_linear(color.rgb);
}
