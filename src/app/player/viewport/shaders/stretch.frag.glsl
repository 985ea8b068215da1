// Stretches a draft over the window.

uniform sampler2D picture;

AFFINE in vec2 uv;
out vec4 color;

void main() {
    color = textureLod(picture, uv, 0.0);
}
