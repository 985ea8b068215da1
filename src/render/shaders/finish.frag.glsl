// Finishes the blended particles: adds bloom, maps tones, averages samples, outlines them, and
// rounds to 8 bits or to a palette.

#ifdef MULTISAMPLE
uniform sampler2DMS blended; // with four samples
#else
uniform sampler2D blended; // unfiltered
#endif
uniform sampler2D bloom_glow;
uniform int samples; // blended pixels to one of ours, each way
uniform float bloom_fade; // the share of the picture over which it fades to the edges
uniform bool encodes; // the target takes linear light, and stores it as sRGB
uniform bool premultiplied, cut_out;
uniform vec3 outline;
uniform vec2 picture_pixels;

flat in vec2 corner, picture_texel, blended_texel, glow_scale;
flat in float glow_gain, backdrop_knee;
flat in vec3 backdrop_color;

out vec4 color;

float knee; // tone mapping leaves light up to this level alone

// The brightest channel rolls off from the knee to 1, and the others keep their proportions to it,
// so a colour keeps its hue. Only the light that is left over lifts them: first those that the
// colour has some of, as orange goes to yellow, and much later all of them, towards white.
//
// The roll-off is knee + room * over / (over + room), and what is left over is peak / shown - 1.
// They are multiplied out here, so that no division waits for another.
vec3 tone_map(vec3 light) {
    float peak = max(brightest(light), knee), over = peak - knee, room = max(1.0 - knee, 1e-4);
    float held = knee * room + over, shown = held / (over + room);
    float excess = over * over, lift = 0.85 * excess; // both times `held`
    vec3 tint = light * (held + lift) / (peak * held + light * lift);
    return shown * mix(tint, vec3(1.0), excess / (excess + 100.0 * held));
}

// Blue for one layer, through green, yellow and red, to white for 256.
vec3 heat_map(float layers) {
    const vec3 scale[6] = vec3[](vec3(0.1, 0.15, 0.6), vec3(0.0, 0.65, 0.7), vec3(0.3, 0.8, 0.1),
                                 vec3(1.0, 0.8, 0.0), vec3(0.95, 0.15, 0.1), vec3(1.0));
    float level = clamp(log2(max(layers, 1.0)) / 8.0, 0.0, 1.0) * 5.0;
    int below = min(int(level), 4);
    return layers < 0.5 ? vec3(0.0) : mix(scale[below], scale[below + 1], level - float(below));
}

#ifndef MULTISAMPLE
// In software, texelFetch costs three times as much as this.
vec4 blended_at(ivec2 place) {
    return textureLod(blended, (vec2(place) + 0.5) * blended_texel, 0.0);
}
#endif

// A blended pixel. In HDR its light has the glow added, and its tone mapped.
vec4 pixel_at(ivec2 place, vec3 glow) {
#if defined(QUIET) && defined(HDR)
    return vec4(backdrop_color + glow, 1.0);
#elif defined(QUIET)
    return vec4(backdrop_color, 1.0);
#elif defined(MULTISAMPLE)
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec4 one = texelFetch(blended, place, i);
        sum += vec4(tone_map(finite(one.rgb) + glow), one.a);
    }
    return sum / 4.0;
#elif defined(HDR)
    vec4 pixel = blended_at(place);
    return vec4(tone_map(finite(pixel.rgb) + glow), pixel.a);
#else
    return blended_at(place);
#endif
}

// Converts the light that a pixel's coverage can hold apart from the rest, which is only added. So
// a thing that is partly transparent keeps its own colour, and a glow looks as it does over black.
vec3 to_srgb_by_parts(vec3 light, float coverage) {
    vec3 held = light * min(coverage / max(brightest(light), 1e-9), 1.0);
    return coverage * to_srgb(held / max(coverage, 1e-9)) +
           (1.0 - coverage) * to_srgb((light - held) / max(1.0 - coverage, 1e-9));
}

// A blended pixel as sRGB, multiplied by its coverage.
vec4 to_display(ivec2 place, vec3 glow) {
    vec4 pixel = pixel_at(place, glow);
    float coverage = clamp(pixel.a, 0.0, 1.0);
#if defined(OVERDRAW)
    return vec4(heat_map(pixel.r), 1.0);
#elif defined(HDR) && (defined(PALETTE) || defined(OUTLINE))
    return vec4(to_srgb_by_parts(max(pixel.rgb, 0.0), coverage), coverage);
#elif defined(HDR)
    vec3 shown = unit_to_srgb(pixel.rgb);
#ifdef TRANSPARENT
    // The picture will be laid over its background in sRGB, not in linear light. This coverage
    // makes that come out the same over white as well as over black.
    vec3 gained = unit_to_srgb(min(pixel.rgb + 1.0 - coverage, 1.0)) - shown;
    coverage = 1.0 - min(gained.r, min(gained.g, gained.b));
#endif
    return vec4(shown, coverage);
#elif defined(BLOOM)
    vec3 light = unit_to_linear(min(pixel.rgb, 1.0));
    return vec4(unit_to_srgb(light + (1.0 - light) * glow / (1.0 + brightest(glow))), coverage);
#else
    return vec4(min(pixel.rgb, 1.0), coverage);
#endif
}

// Less than half a level either way, so that a flat colour stays exactly as it is.
float dither(ivec2 pixel) {
#if defined(HDR) || defined(BLOOM)
    const vec2 plastic = vec2(0.7548777, 0.5698403); // the most even of sequences in two dimensions
    return 0.76 * (fract(dot(vec2(pixel & 1023), plastic)) - 0.5);
#else
    return 0.0;
#endif
}

// `levels` is `exact` rounded to 0..255. Alpha is raised to hold the brightest channel, and the
// colour is the nearest to the true one that gives those very levels over black.
vec4 with_alpha(vec4 exact, vec3 levels) {
    float alpha = max(floor(exact.a * 255.0 + 0.51), brightest(levels));
    if (cut_out && alpha < 128.0) return vec4(0.0);
    if (premultiplied || alpha == 0.0) return vec4(levels, alpha);
    vec3 true_color = round(255.0 * exact.rgb / max(exact.a, brightest(exact.rgb)));
    if (cut_out) return vec4(true_color, 255.0);
    vec3 lowest = ceil((levels - 0.499) * 255.0 / alpha);
    vec3 highest = floor((levels + 0.499) * 255.0 / alpha);
    return vec4(clamp(true_color, lowest, highest), alpha);
}

// One of our pixels before it is rounded. `place` is its centre, from 0 to 1.
vec4 exact_at(ivec2 pixel, vec2 place) {
    vec3 glow = vec3(0.0);
#ifdef BLOOM
    glow = textureLod(bloom_glow, place * glow_scale, 0.0).rgb * glow_gain;
#endif
#ifdef CONTAINED
    vec2 fade = smoothstep(0.0, 1.0, min(place, 1.0 - place) / bloom_fade);
    glow *= pow(fade.x * fade.y, 2.0);
#endif
#ifdef SUPERSAMPLE
    vec4 exact = vec4(0.0);
    for (int y = 0; y < samples; y++) {
        for (int x = 0; x < samples; x++)
            exact += to_display(pixel * samples + ivec2(x, y), glow);
    }
    return exact / float(samples * samples);
#else
    return to_display(pixel, glow);
#endif
}

#ifdef OUTLINE
// Corners do not count, which keeps a slanted line one pixel thick.
bool touches_covered(ivec2 pixel) {
    const ivec2 sides[4] = ivec2[](ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1));
    float most = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 beside = clamp(pixel + sides[i], ivec2(0), ivec2(picture_pixels) - 1);
        most = max(most, covered_share(exact_at(beside, (vec2(beside) + 0.5) / picture_pixels)));
    }
    return most >= HALF_COVERED;
}

vec4 outline_color() {
#ifdef PALETTE
    return entry_color(nearest_entry(to_oklab(outline)));
#else
    return vec4(outline, 1.0);
#endif
}
#endif

vec4 finished(vec2 position) {
    ivec2 pixel = ivec2(position);
    knee = backdrop_knee;
#ifdef OVER_HOST
    vec4 host = host_color_at(ivec2(gl_FragCoord.xy));
    knee = max(knee, unit_to_linear(vec3(brightest(host.rgb))).x);
#endif
    vec4 exact = exact_at(pixel, position * picture_texel);
#ifdef OUTLINE
    if (covered_share(exact) < HALF_COVERED && touches_covered(pixel)) return outline_color();
#endif
    vec3 levels = floor(exact.rgb * 255.0 + (0.51 + dither(pixel)));
#if defined(PALETTE)
    vec4 entry = held_to_palette(exact, pixel);
    if (entry.a == 0.0) discard; // the backdrop is there already
    return entry;
#elif defined(TRANSPARENT)
    return with_alpha(exact, clamp(levels, 0.0, 255.0)) / 255.0;
#elif defined(OUTLINE)
    return vec4(levels / 255.0, exact.a); // it is blended over the backdrop
#elif defined(OVER_HOST)
    // What no effect has changed keeps all of the host's bits and samples.
    bool is_same = all(lessThan(abs(exact - host) * 255.0, vec4(0.12, 0.12, 0.12, 0.5)));
    if (is_same) discard;
    return vec4(levels / 255.0, exact.a);
#else
    return vec4(levels * (1.0 / 255.0), 1.0);
#endif
}

void main() {
    color = finished(gl_FragCoord.xy - corner);
#ifdef GL_ES
    if (encodes) color.rgb = to_linear(color.rgb);
#endif
}
