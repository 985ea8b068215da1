// One step of the bloom pyramid: four filtered taps, which shrink or enlarge a picture smoothly.

uniform sampler2D source;
uniform vec2 reach; // from the centre to each tap
uniform float weight;
uniform vec3 background; // as the source holds it

noperspective in vec2 uv;
out vec4 color;

// The first step keeps the light that glows. There is no threshold for a particle to flicker
// across: the share rises smoothly with brightness.
vec3 glowing(vec3 light) {
    light = max(finite(light) - background, 0.0);
#ifdef SRGB
    light *= light;
#endif
    float peak = brightest(light);
    float compression = 1.0 + peak / 64.0; // so that no lone spark can flood the picture
    return light * (peak / ((peak + 0.5) * compression));
}

void main() {
    vec3 sum = textureLod(source, uv + reach, 0.0).rgb + textureLod(source, uv - reach, 0.0).rgb +
               textureLod(source, uv + vec2(reach.x, -reach.y), 0.0).rgb +
               textureLod(source, uv - vec2(reach.x, -reach.y), 0.0).rgb;
#ifdef FIRST
    color = vec4(glowing(sum / 4.0), 0.0);
#else
    color = vec4(sum * (weight / 4.0), 0.0);
#endif
}
