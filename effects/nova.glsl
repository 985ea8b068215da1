// The plasma of nova.ini: a ball of flame that hollows out and burns away into threads.

// A smooth field about 0. Each pass bends space by waves twice as fine as the last.
float field(vec3 p) {
    p += 0.55 * sin(1.3 * p.yzx);
    p += 0.25 * sin(2.9 * p.zxy);
    p += 0.11 * sin(6.7 * p.yzx);
    return dot(sin(p), cos(p.zxy));
}

vec4 shade(Surface s) {
    vec2 p = 2.0 * s.uv - 1.0;
    float r = length(p), burnt = s.age / s.life;

    // The field changes fast round the centre and slowly away from it, which draws it into tongues.
    vec3 place = vec3(p / (r + 0.1) * 9.0, r * 6.0 - s.age * 3.0 + s.random * 40.0);
    float coarse = field(place), fine = field(2.3 * place.yxz);
    float threads = exp(-2.5 * abs(coarse + 0.45 * fine));

    // The heat lies in a ragged band, whose inside catches up with its outside as it cools.
    float ragged = r * (1.0 + 0.1 * coarse + 0.05 * fine);
    float outside = 1.0 - smoothstep(0.05 + 0.6 * burnt, 0.88, ragged);
    float inside = smoothstep(-0.25, 0.3, ragged - 0.9 * sqrt(burnt) + 0.3);
    float heat = outside * inside * (0.5 + 0.75 * threads) * (1.7 - 0.9 * burnt) - 0.75 * burnt;

    vec3 light = $shade.rgb * mix(0.3, 1.0, smoothstep(0.1, 0.3, heat));
    light = mix(light, $tint.rgb, smoothstep(0.3, 0.55, heat));
    light = mix(light, $hot.rgb, smoothstep(0.6, 0.9, heat));
    light += smoothstep(0.9, 1.3, heat);

    // s.color already holds the emitter's intensity.
    return vec4(light, smoothstep(0.06, 0.12, heat)) * s.color;
}
