// Draws the grey squares that show what is transparent.

uniform float side; // in pixels
uniform vec2 shades;

out vec4 color;

void main() {
    ivec2 square = ivec2(gl_FragCoord.xy / side);
    color = vec4(vec3(shades[(square.x + square.y) & 1]), 1.0);
}
