// One instance is one shape of the overlay. Everything is in pixels, with y down.

layout(location = 0) in vec4 frame;  // centre, half of the size
layout(location = 1) in vec4 detail; // the unit vector along its width; then two numbers by kind
layout(location = 2) in vec4 color;
layout(location = 3) in int kind;

uniform vec2 screen;

out vec2 local;
flat out vec4 form; // half of the size, and the two numbers
flat out vec4 tint;
flat out int shape;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float fringe = kind == GLYPH ? 0.0 : 1.0; // room for the antialiased edge
    local = corner * (frame.zw + fringe);
    vec2 pixel = frame.xy + local.x * detail.xy + local.y * vec2(-detail.y, detail.x);
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    form = vec4(frame.zw, detail.zw);
    tint = color.abgr;
    shape = kind;
}
