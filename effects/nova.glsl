// The shell of nova.ini: a bubble of plasma that burns away into threads, from its crown down.
// The pattern is worked out in space, from the normal, so it has no seam and no pinch at the pole.

// A smooth field about 0. Each pass bends space by waves twice as fine as the last.
float field(vec3 p, float t) {
    p += 0.45 * sin(1.3 * p.yzx + t);
    p += 0.18 * sin(2.9 * p.zxy - t * 1.5);
    p += 0.09 * sin(6.7 * p.yzx + t * 2.0);
    return dot(sin(p), cos(p.zxy));
}

vec4 shade(Surface s) {
    float n = abs(field(s.normal * 7.0 + s.random * 40.0, s.age * 3.0));

    // Holes open where the field is furthest from 0, and widen until only threads are left.
    float burnt = s.age / s.life * (1.0 + 0.6 * s.uv.y);
    float left = 2.4 * exp(-3.2 * burnt) - 0.14 * burnt - n;
    float skin = smoothstep(0.0, fwidth(n) * 1.5, left);

    // The skin is hottest at the hem of each hole, and along the threads that will outlast it.
    float heat = max(exp(-16.0 * max(left, 0.0)), 0.7 * exp(-12.0 * n));
    vec3 light = mix($shade.rgb * 0.45, $tint.rgb, heat) + 0.7 * pow(heat, 4.0);

    // s.color already holds the emitter's rim curve and intensity.
    return vec4(light, skin * mix(0.7, 1.0, heat)) * s.color;
}
